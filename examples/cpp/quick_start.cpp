// An arm reaches for a point.

#include <cstdio>
#include <sinew.hpp>

using namespace sinew::literals;

// Shoulder, elbow and hand, in metres. The rig is constant, so it can sit in flash.
constexpr sinew::Joint3 arm[] = {
    sinew::joint3(sinew::no_parent, {}),
    sinew::joint3(0, {0_fx, 0.35_fx, 0_fx}),
    sinew::joint3(1, {0_fx, 0.30_fx, 0_fx}),
};

int main() {
    sinew::Transform3 pose[3];
    sinew::Affine3 world[3];

    sinew::Status status = sinew::rig3_rest_pose(arm, pose);
    if (status) status = sinew::two_bone3_solve_pose(arm, 0, 1, 2, {0.3_fx, 0.4_fx, 0.1_fx}, pose);
    if (status) status = sinew::rig3_forward_kinematics(arm, pose, world);
    if (!status) {
        std::fprintf(stderr, "%s: %s\n", status.subject(), status.message());
        return 1;
    }
    const auto [x, y, z] = *sinew::vec3_to_f32(world[2].translation());
    std::printf("hand at %.3f %.3f %.3f\n", x, y, z);
}
