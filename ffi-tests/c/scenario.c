/* The scenario of examples/scenario through the C ABI. It must print the same digests. */

#include <sinew.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define PACKED(data) {(data), 0}
#define NO_STREAM {NULL, 0}
#define MUST(call) must((call), #call)

static sinew_error error;
static uint32_t digest = 2166136261u;
static uint8_t texels[32 * 32 * 3];
static const sinew_image texture = {texels, sizeof texels, 0, 32, 32, SINEW_FORMAT_RGB8};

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

static void hash_word(uint32_t word) { hash(&word, sizeof word); }

static void report(const char *stage) { printf("%s %08lx\n", stage, (unsigned long)digest); }

/* A square tube: four rings of four vertices, one at each joint. */
static sinew_vec3 tube[16];
static uint16_t tube_joints[16][4], tube_weights[16][4];
static uint32_t tube_indices[24][3];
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
    for (uint32_t i = 0; i < 24; i++) {
        const uint32_t here = i / 2, next = here / 4 * 4 + (here + 1) % 4;
        tube_indices[i][0] = here;
        tube_indices[i][1] = i % 2 ? next + 4 : next;
        tube_indices[i][2] = i % 2 ? here + 4 : next + 4;
    }
}

/* Each joint's frame at rest, or with a sign of -1 its inverse. */
static void bind_frames(int sign, sinew_affine3 frames[4]) {
    for (int joint = 0; joint < 4; joint++) {
        frames[joint] = (sinew_affine3)SINEW_AFFINE3_IDENTITY;
        frames[joint].rows[1][3] = sign * 4 * joint * SINEW_FX_ONE;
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
    bind_frames(-1, inverse_bind);
    for (size_t i = 0; i < COUNT(skinnings); i++) {
        MUST(sinew_palette_prepare(world, inverse_bind, 4, skinnings[i], palette, COUNT(palette),
                                   &error));
        MUST(sinew_skin3(palette, COUNT(palette), &tube_influences, &rest, 16, 0, 16, NULL, &out,
                         &error));
        hash(posed, sizeof posed);
    }
}

static void unwrap_and_paint(void) {
    const uint16_t parents[4] = {SINEW_NO_PARENT, 0, 1, 2};
    const sinew_layout layout = {2, 2048};
    const sinew_mesh mesh = {PACKED(tube), 16, tube_indices[0], 24};
    sinew_affine3 frames[4];
    sinew_cylinder cylinders[4];
    sinew_atlas_vertex vertices[96];
    sinew_unwrap_counts size;
    uint16_t owners[24];
    uint32_t scratch[SINEW_UNWRAP_SCRATCH_LEN(16, 24, 4)], indices[96 * 3];
    const sinew_bind_pose pose = {parents, frames, 4};
    const sinew_charts charts = {cylinders, 4, owners};

    bind_frames(1, frames);
    MUST(sinew_charts_fit(&mesh, &pose, &tube_influences, NULL, NULL, scratch, COUNT(scratch),
                          cylinders, owners, &error));
    MUST(sinew_unwrap(&mesh, &charts, &layout, scratch, COUNT(scratch), vertices, 96, indices, NULL,
                      96, &size, &error));
    for (uint32_t i = 0; i < size.vertex_count; i++) {
        hash_word(vertices[i].joint);
        hash_word(vertices[i].uv.u);
        hash_word(vertices[i].uv.v);
    }

    const sinew_map map = {texture, SINEW_MAP_COLOR, 0};
    const sinew_canvas canvas = {&map, 1, NULL, 0, NULL, 0, layout};
    const sinew_color orange = {255, 128, 32, 255};
    const sinew_vec2 upper = SINEW_VEC2(18, 7), lower = SINEW_VEC2(18, 24);
    sinew_brush_options brush;
    uint32_t counts[2];
    MUST(sinew_brush_options_init(&brush, sizeof brush));
    brush.radius = SINEW_FX(6);
    brush.hardness = SINEW_FX(0.5);
    MUST(sinew_paint_dab(1, &upper, &orange, 1, &brush, &canvas, &counts[0], &error));
    MUST(sinew_paint_seam_bleed(3, &lower, &orange, 1, &brush, &canvas, &counts[1], &error));
    hash(counts, sizeof counts);
    hash(texels, sizeof texels);
}

static void solve_by_fabrik(void) {
    static const sinew_fabrik_joint tail[4] = {
        SINEW_FABRIK_JOINT(SINEW_NO_PARENT, SINEW_VEC3(0, 0, 0), SINEW_FABRIK_CONE(SINEW_DIR3(0, 1, 0), 45)),
        SINEW_FABRIK_JOINT(0, SINEW_VEC3(0, 4, 0), SINEW_FABRIK_CONE(SINEW_DIR3(0, 1, 0), 45)),
        SINEW_FABRIK_JOINT(1, SINEW_VEC3(0, 4, 0), SINEW_FABRIK_CONE(SINEW_DIR3(0, 1, 0), 45)),
        SINEW_FABRIK_JOINT(2, SINEW_VEC3(0, 4, 0), SINEW_FABRIK_NO_LIMIT)};
    const sinew_fx lengths[3] = {SINEW_FX(4), SINEW_FX(4), SINEW_FX(4)};
    const sinew_vec3 target = SINEW_VEC3(3, 9, 2);
    sinew_vec3 positions[4] = {SINEW_VEC3(0, 0, 0), SINEW_VEC3(0, 4, 0), SINEW_VEC3(0, 8, 0),
                               SINEW_VEC3(0, 12, 0)};
    sinew_quat rotations[4] = {SINEW_QUAT_IDENTITY, SINEW_QUAT_IDENTITY, SINEW_QUAT_IDENTITY,
                               SINEW_QUAT_IDENTITY};
    uint32_t scratch[SINEW_FABRIK_TREE_SCRATCH_LEN(4)];

    MUST(sinew_fabrik_solve(lengths, 3, &target, NULL, scratch, COUNT(scratch), positions, 4, NULL,
                            NULL, &error));
    hash(positions, sizeof positions);
    MUST(sinew_fabrik_tree_solve(tail, 4, &target, 1, NULL, scratch, COUNT(scratch), positions,
                                 rotations, NULL, &error));
    hash(positions, sizeof positions);
}

static void solve_chains(void) {
    static const sinew_chain_joint arm[4] = {
        SINEW_CHAIN_HINGE(SINEW_VEC3(0, 0, 0), SINEW_DIR3(0, 0, 1), -90, 90),
        SINEW_CHAIN_HINGE(SINEW_VEC3(0, 4, 0), SINEW_DIR3(1, 0, 0), -90, 90),
        SINEW_CHAIN_HINGE(SINEW_VEC3(0, 4, 0), SINEW_DIR3(0, 0, 1), -90, 90),
        SINEW_CHAIN_FIXED(SINEW_VEC3(0, 4, 0))};
    static const sinew_servo servos[3] = {
        SINEW_SERVO(0, 500, 2500, 180, 90, 1, 0, -90, 90, 0, 180, 720),
        SINEW_SERVO(1, 500, 2500, 180, 90, 1, 0, -90, 90, 0, 180, 720),
        SINEW_SERVO(2, 500, 2500, 180, 90, 1, 0, -90, 90, 0, 180, 720)};
    static sinew_servo_state states[3];
    const sinew_vec3 target = SINEW_VEC3(3, 9, 2);
    uint32_t scratch[SINEW_CHAIN_SCRATCH_LEN(3)];
    sinew_joint_value values[3] = {0, 0, 0};
    sinew_servo_pulse pulses[3];

    MUST(sinew_chain_solve(arm, 4, &target, NULL, NULL, scratch, COUNT(scratch), values, 3, NULL,
                           &error));
    hash(values, sizeof values);
    MUST(sinew_servo_start(0, 20000, states, 3, &error));
    MUST(sinew_servo_set_goals(values, 3, states, &error));
    for (int frame = 0; frame < 25; frame++) {
        MUST(sinew_servo_update(servos, 3, 20000, states, pulses, &error));
        for (int i = 0; i < 3; i++) {
            hash_word(pulses[i].microseconds);
        }
    }
}

enum { FLAT_VERTICES = SINEW_RING_VERTICES_LEN(6, 0), FLAT_TRIANGLES = SINEW_RING_TRIANGLES_LEN(6, 0) };

static sinew_vec2 flat_rest[FLAT_VERTICES];
static sinew_uv flat_uvs[FLAT_VERTICES];
static uint16_t flat_joints[FLAT_VERTICES][4], flat_weights[FLAT_VERTICES][4];
static uint32_t flat_indices[FLAT_TRIANGLES * 3];

static void draw(const sinew_affine2 matrices[4], const sinew_flat_counts *counts) {
    static uint8_t screen[24 * 24 * 2];
    sinew_vec2 posed[FLAT_VERTICES];
    const size_t count = counts->vertex_count;
    const sinew_influences influences = {PACKED(flat_joints), PACKED(flat_weights), NO_STREAM,
                                         NO_STREAM};
    const sinew_stream rest = PACKED(flat_rest), points = PACKED(posed);
    const sinew_stream_mut out = PACKED(posed);
    const sinew_appearance appearance = {&texture, PACKED(flat_uvs), NO_STREAM, NO_STREAM, NO_STREAM};
    const sinew_band band = {{screen, sizeof screen, 0, 24, 24, SINEW_FORMAT_RGB565}, 0, 0};

    MUST(sinew_skin2(matrices, 4, &influences, &rest, count, 0, count, &out, &error));
    hash(posed, count * sizeof posed[0]);
    MUST(sinew_draw_triangles2(&points, count, flat_indices, counts->triangle_count, &appearance,
                               NULL, &band, NULL, &error));
    hash(screen, sizeof screen);
}

static void pose_and_draw(void) {
    static const sinew_bone2 bones[4] = {SINEW_BONE2(SINEW_NO_PARENT, 0, 0, 4),
                                         SINEW_BONE2(0, 4, 0, 4), SINEW_BONE2(1, 4, 0, 4),
                                         SINEW_BONE2(2, 4, 0, 4)};
    static const sinew_vec2 hull[6] = {SINEW_VEC2(20, 12), SINEW_VEC2(16, 18), SINEW_VEC2(8, 18),
                                       SINEW_VEC2(4, 12),  SINEW_VEC2(8, 6),   SINEW_VEC2(16, 6)};
    const sinew_vec2 wrist = SINEW_VEC2(7, 1), tip = SINEW_VEC2(12, 4);
    sinew_bone_pose2 pose[4];
    sinew_affine2 world[4];
    uint32_t scratch[SINEW_CCD2_SCRATCH_LEN(2)];
    const sinew_skeleton2 skeleton = SINEW_SKELETON2(bones, pose, 4);

    MUST(sinew_rig2_rest_pose(bones, 4, pose, &error));
    MUST(sinew_two_bone2_solve_pose(&skeleton, 0, 1, &wrist, NULL, NULL, &error));
    MUST(sinew_ccd2_solve(&skeleton, 3, &tip, NULL, scratch, COUNT(scratch), NULL, &error));
    MUST(sinew_skeleton2_forward_kinematics(&skeleton, world, &error));
    hash(world, sizeof world);

    const sinew_ring ring = {.hull = hull, .hull_count = 6, .control_count = 1,
                             .size = SINEW_VEC2(24, 24), .center = SINEW_VEC2(12, 12),
                             .inner = SINEW_UNIT(0.5)};
    const sinew_ribbon ribbon = {.size = SINEW_VEC2(24, 24), .rows = 5, .control_count = 3};
    const sinew_flat_mesh_mut mesh = {PACKED(flat_rest), PACKED(flat_uvs),
                                      {PACKED(flat_joints), PACKED(flat_weights), NO_STREAM, NO_STREAM},
                                      FLAT_VERTICES, flat_indices, FLAT_TRIANGLES};
    sinew_flat_counts counts;
    MUST(sinew_ring_build(&ring, NULL, &mesh, &counts, &error));
    draw(world, &counts);
    MUST(sinew_ribbon_build(&ribbon, &mesh, &counts, &error));
    draw(world, &counts);
}

int main(void) {
    build_tube();
    pose_and_skin();
    report("skin");
    unwrap_and_paint();
    report("paint");
    solve_by_fabrik();
    solve_chains();
    report("chains");
    pose_and_draw();
    report("digest");
    return 0;
}
