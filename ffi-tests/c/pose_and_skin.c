/* The first stage of tools/calls/scenario.txt, as a user of C would write it.
 * It must print the same digest. */

#include <sinew.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define PACKED(data) {(data), 0}
#define NO_STREAM {NULL, 0}
#define MUST(call) must((call), #call)

static sinew_error error;
static uint32_t digest = 2166136261u;

static void must(sinew_status status, const char *call) {
    if (SINEW_FAILED(status)) {
        fprintf(stderr, "%s\n%s: %s\n", call, error.subject, sinew_status_str(status));
        exit(1);
    }
}

static void hash(const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) {
        digest = (digest ^ ((const uint8_t *)data)[i]) * 16777619u;
    }
}

static void report(const char *stage) { printf("%s %08lx\n", stage, (unsigned long)digest); }

/* A square tube: four rings of four vertices, one at each joint. */
static sinew_vec3 tube[16];
static uint16_t tube_joints[16][4], tube_weights[16][4];
static const sinew_influences tube_influences = {PACKED(tube_joints), PACKED(tube_weights),
                                                 NO_STREAM, NO_STREAM};

static void build_tube(void) {
    static const int corners[4][2] = {{1, 1}, {1, -1}, {-1, -1}, {-1, 1}};
    for (uint32_t i = 0; i < 16; i++) {
        const uint16_t ring = (uint16_t)(i / 4);
        tube[i].x = corners[i % 4][0] * SINEW_FX_ONE;
        tube[i].y = ring * 4 * SINEW_FX_ONE;
        tube[i].z = corners[i % 4][1] * SINEW_FX_ONE;
        tube_joints[i][0] = ring;
        tube_joints[i][1] = ring ? ring - 1 : 0;
        tube_weights[i][0] = ring ? 25535 : 65535;
        tube_weights[i][1] = ring ? 40000 : 0;
    }
}

static void pose_and_skin(void) {
    static const sinew_joint3 arm[4] = {SINEW_JOINT3(SINEW_NO_PARENT, 0, 0, 0),
                                        SINEW_JOINT3(0, 0, 4, 0), SINEW_JOINT3(1, 0, 4, 0),
                                        SINEW_JOINT3(2, 0, 4, 0)};
    const sinew_vec3 hand_target = SINEW_VEC3(3, 5, 1), gaze_target = SINEW_VEC3(9, 7, -2);
    const sinew_gaze gaze = {SINEW_DIR3(0, 1, 0), SINEW_DIR3(0, 0, 1)};
    sinew_transform3 pose[4];
    sinew_affine3 world[4], inverse_bind[4];
    sinew_two_bone3_options reach;

    MUST(sinew_rig3_rest_pose(arm, 4, pose, &error));
    MUST(sinew_two_bone3_options_init(&reach, sizeof reach));
    reach.use_pole = 1;
    reach.pole = (sinew_vec3)SINEW_VEC3(0, 2, 9);
    MUST(sinew_two_bone3_solve_pose(arm, 4, 0, 1, 2, &hand_target, &reach, pose, NULL, &error));
    MUST(sinew_look_at_solve_pose(arm, 4, 2, &gaze, &gaze_target, NULL, pose, NULL, &error));
    MUST(sinew_rig3_forward_kinematics(arm, 4, pose, world, &error));
    hash(world, sizeof world);

    const uint32_t skinnings[] = {SINEW_SKINNING_LINEAR, SINEW_SKINNING_DUAL_QUATERNION};
    uint32_t palette[SINEW_PALETTE_LEN(4)];
    sinew_vec3 posed[16];
    const sinew_vertices rest = {PACKED(tube), NO_STREAM, NO_STREAM};
    const sinew_vertices_mut out = {PACKED(posed), NO_STREAM, NO_STREAM};
    for (int joint = 0; joint < 4; joint++) {
        inverse_bind[joint] = (sinew_affine3)SINEW_AFFINE3_IDENTITY;
        inverse_bind[joint].rows[1][3] = -4 * joint * SINEW_FX_ONE;
    }
    for (size_t i = 0; i < COUNT(skinnings); i++) {
        MUST(sinew_palette_prepare(world, inverse_bind, 4, skinnings[i], palette, COUNT(palette),
                                   &error));
        MUST(sinew_skin3(palette, COUNT(palette), &tube_influences, &rest, 16, 0, 16, NULL, &out,
                         &error));
        hash(posed, sizeof posed);
    }
}

int main(void) {
    build_tube();
    pose_and_skin();
    report("skin");
    return 0;
}
