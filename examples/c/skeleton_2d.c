/* Bends a constant 2D rig towards a target. */

#include <sinew.h>

int main(void) {
    static const sinew_bone2 bones[] = {SINEW_BONE2(SINEW_NO_PARENT, 0, 0, 50), SINEW_BONE2(0, 50, 0, 40)};
    static sinew_bone_pose2 pose[2];
    static const sinew_skeleton2 arm = SINEW_SKELETON2(bones, pose, 2);

    sinew_vec2 target = SINEW_VEC2(60, 20);
    sinew_affine2 world[2];
    sinew_rig2_rest_pose(bones, 2, pose, NULL);
    sinew_status status = sinew_two_bone2_solve_pose(&arm, 0, 1, &target, NULL, NULL, NULL);
    sinew_skeleton2_forward_kinematics(&arm, world, NULL);
    return status;
}
