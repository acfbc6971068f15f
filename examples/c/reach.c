/* A baked robot reaches for a point within its limits, and gives the counts for its bus servos. */

#include <sinew.h>
#include <stdio.h>
#include <stdlib.h>

#include "arm.h" /* written by `sinew bake arm.urdf --servos servos.toml --lang c -o arm.h` */

enum { JOINTS = 3, SERVOS = 3, FRAME_US = 20000, FRAMES = 100 };

/* Makes a call whose last argument is &e. A missed target is no failure. */
#define TRY(call) (SINEW_FAILED(call) ? quit(e.subject, sinew_status_str(e.status)) : (void)0)

static void quit(const char *subject, const char *cause) {
    fprintf(stderr, "%s: %s\n", subject, cause);
    exit(1);
}

int main(void) {
    sinew_error e;
    sinew_asset asset;
    sinew_actuator_rig rig;
    sinew_prepared_chain chain;
    sinew_prepared_chain_parts parts;
    sinew_joint_value values[JOINTS];
    uint32_t scratch[SINEW_CHAIN_SCRATCH_LEN(JOINTS)];
    const size_t scratch_len = sizeof scratch / sizeof *scratch;
    sinew_joint_state states[JOINTS] = {0};
    sinew_actuator_output outputs[SERVOS];
    sinew_ik_report report;

    /* Take the servos, and the chain that ends in the hand. */
    TRY(sinew_asset_open((const uint8_t *)ARM_ASSET, sizeof ARM_ASSET, &asset, &e));
    TRY(sinew_asset_actuators(&asset, &rig, &e));
    TRY(sinew_asset_chain(&asset, "hand", &chain, &e));
    TRY(sinew_prepared_chain_inspect(&chain, &parts, &e));
    const size_t n = parts.info.value_count;

    /* Solve for a point, and make each value the goal of its joint. */
    const sinew_vec3 target = SINEW_VEC3(0.15, 0.1, 0.2);
    TRY(sinew_chain_mid_range(parts.joints, parts.joint_count, values, n, &e));
    TRY(sinew_prepared_chain_solve(&chain, &target, NULL, NULL, scratch, scratch_len, values, n, &report, &e));
    for (size_t i = 0; i < n; i++) TRY(sinew_joints_set_goals(&values[i], 1, &states[parts.sources[i]], &e));

    /* Move there within the limits. Firmware sends the outputs in each frame. */
    TRY(sinew_joints_start(0, 0, states, JOINTS, &e));
    for (int frame = 0; frame < FRAMES; frame++) {
        TRY(sinew_actuator_rig_update(&rig, FRAME_US, states, JOINTS, outputs, SERVOS, &e));
    }

    for (int i = 0; i < SERVOS; i++) printf("servo %d: %d\n", outputs[i].channel, outputs[i].value);
    return report.status != SINEW_OK;
}
