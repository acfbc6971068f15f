/* An arm reaches for a point. */

#include <sinew.h>
#include <stdio.h>

/* Shoulder, elbow and hand, in metres. The rig is constant, so it can sit in flash. */
static const sinew_joint3 arm[3] = {
    SINEW_JOINT3(SINEW_NO_PARENT, 0, 0, 0),
    SINEW_JOINT3(0, 0, 0.35, 0),
    SINEW_JOINT3(1, 0, 0.30, 0),
};

int main(void) {
    const sinew_vec3 target = SINEW_VEC3(0.3, 0.4, 0.1);
    sinew_transform3 pose[3];
    sinew_affine3 hand;
    sinew_error error;

    if (SINEW_FAILED(sinew_rig3_rest_pose(arm, 3, pose, &error)) ||
        SINEW_FAILED(sinew_two_bone3_solve_pose(arm, 3, 0, 1, 2, &target, NULL, pose, NULL, &error)) ||
        SINEW_FAILED(sinew_rig3_world_matrix(arm, 3, pose, 2, &hand, &error))) {
        fprintf(stderr, "%s: %s\n", error.subject, sinew_status_str(error.status));
        return 1;
    }
    printf("hand at %.3f %.3f %.3f\n", sinew_fx_to_f32(hand.rows[0][3]),
           sinew_fx_to_f32(hand.rows[1][3]), sinew_fx_to_f32(hand.rows[2][3]));
    return 0;
}
