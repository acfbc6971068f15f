/* Solves a limited arm for one target. */

#include <sinew.h>

static const sinew_chain_joint ARM[] = {
    SINEW_CHAIN_UNLIMITED_HINGE(SINEW_VEC3(0, 0, 0), SINEW_DIR3(0, 1, 0)),
    SINEW_CHAIN_HINGE(SINEW_VEC3(0, 0.06, 0), SINEW_DIR3(1, 0, 0), -90, 90),
    SINEW_CHAIN_HINGE(SINEW_VEC3(0, 0.12, 0), SINEW_DIR3(1, 0, 0), 0, 150),
    SINEW_CHAIN_FIXED(SINEW_VEC3(0, 0.13, 0)),
};

int main(void) {
    sinew_joint_value values[3];
    uint32_t scratch[SINEW_CHAIN_SCRATCH_LEN(3)];
    const sinew_vec3 target = SINEW_VEC3(0.1, 0.12, 0.1);

    sinew_chain_mid_range(ARM, 4, values, 3, NULL);
    return sinew_chain_solve(ARM, 4, &target, NULL, NULL, scratch, SINEW_CHAIN_SCRATCH_LEN(3),
                             values, 3, NULL, NULL);
}
