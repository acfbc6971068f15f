// The first stage of tools/calls/scenario.txt, as a user of C++ would write it.
// It must print the same digest.

#include "../../examples/cpp/must.hpp"

using namespace sinew;

namespace {

uint32_t digest = 2166136261u;
constexpr Vec3 link = {0_fx, 4_fx, 0_fx};

template <class Array> void hash(const Array &array) {
    const auto *bytes = reinterpret_cast<const uint8_t *>(std::data(array));
    for (const uint8_t byte : Span(bytes, std::size(array) * sizeof array[0])) digest = (digest ^ byte) * 16777619u;
}

void report(const char *stage) { std::printf("%s %08lx\n", stage, static_cast<unsigned long>(digest)); }

// A square tube: four rings of four vertices, one at each joint.
struct Tube {
    struct Vertex {
        Vec3 position;
        Slots joints, weights;
    } vertices[16] = {};
    uint32_t indices[24 * 3] = {};

    constexpr Tube() {
        for (uint16_t i = 0; i < 16; i++) {
            const auto ring = static_cast<uint16_t>(i / 4), before = static_cast<uint16_t>(ring ? ring - 1 : 0);
            vertices[i] = {{i % 4 < 2 ? 1_fx : -1_fx, 4_fx * ring, (i + 1) % 4 < 2 ? 1_fx : -1_fx},
                           {ring, before},
                           ring ? Slots{25535, 40000} : Slots{full_weight}};
        }
        uint32_t *corner = indices;
        for (uint32_t here = 0; here < 12; here++) {
            const uint32_t next = here / 4 * 4 + (here + 1) % 4;
            for (const uint32_t vertex : {here, next, next + 4, here, next + 4, here + 4}) *corner++ = vertex;
        }
    }
};

constexpr Tube tube;
const Mesh mesh = {{tube.vertices, &Tube::Vertex::position}, tube.indices};
const Influences influences = {{tube.vertices, &Tube::Vertex::joints}, {tube.vertices, &Tube::Vertex::weights}};

// The inverse of each joint's frame at rest.
std::array<Affine3, 4> inverse_bind() {
    std::array<Affine3, 4> frames;
    for (int joint = 0; joint < 4; joint++) {
        frames[joint] = must(transform3_to_affine({{0_fx, 4_fx * -joint, 0_fx}}));
    }
    return frames;
}

void pose_and_skin() {
    constexpr Joint3 arm[] = {joint3(no_parent, {}), joint3(0, link), joint3(1, link), joint3(2, link)};
    Transform3 pose[4];
    Affine3 world[4];
    TwoBone3Options reach;
    reach.use_pole = true;
    reach.pole = {0_fx, 2_fx, 9_fx};
    must(rig3_rest_pose(arm, pose));
    must(two_bone3_solve_pose(arm, 0, 1, 2, {3_fx, 5_fx, 1_fx}, pose, reach));
    must(look_at_solve_pose(arm, 2, {y_axis, z_axis}, {9_fx, 7_fx, -2_fx}, pose));
    must(rig3_forward_kinematics(arm, pose, world));
    hash(world);

    for (const Skinning skinning : {Skinning::linear, Skinning::dual_quaternion}) {
        uint32_t palette[SINEW_PALETTE_LEN(4)];
        Vec3 posed[16];
        must(palette_prepare(world, inverse_bind(), skinning, palette));
        must(skin3(palette, influences, {mesh.positions}, {posed}));
        hash(posed);
    }
}

} // namespace

int main() {
    pose_and_skin();
    report("skin");
}
