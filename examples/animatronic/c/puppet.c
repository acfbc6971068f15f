#include "puppet.h"

#include "puppet_asset.h"

#define TRY(call)                                \
    do {                                         \
        sinew_status status = (call);            \
        if (SINEW_FAILED(status)) return status; \
    } while (0)

/* The joints that move, and the fixed ones of the face and the wrist. */
#define ALL_JOINTS (PUPPET_SERVOS + 2)

static const sinew_gaze AHEAD = {SINEW_DIR3(1, 0, 0), SINEW_DIR3(0, 0, 1)};
static const uint32_t STAGGER_US = 100000, START_US = 1000000, GLANCE_US = 300000, JAW_US = 100000;

sinew_status puppet_start(puppet_state *puppet, sinew_error *error) {
    sinew_asset *asset = &puppet->asset;
    uint32_t greet;
    TRY(sinew_asset_open((const uint8_t *)PUPPET_ASSET, sizeof PUPPET_ASSET, asset, error));
    TRY(sinew_asset_actuators(asset, &puppet->rig, error));
    TRY(sinew_asset_shows(asset, &puppet->shows, error));
    TRY(sinew_asset_find(asset, SINEW_ITEM_SHOW, "greet", &greet, error));
    TRY(sinew_joints_start(0, STAGGER_US, puppet->joints, PUPPET_SERVOS, error));
    TRY(sinew_show_player_play(&puppet->player, &puppet->shows, greet, SINEW_PLAYBACK_LOOP,
                               START_US, error));

    TRY(sinew_asset_articulation(asset, &puppet->body, error));
    TRY(sinew_asset_joint(asset, "face_plate", &puppet->face, error));
    TRY(sinew_asset_joint(asset, "eyes_pan", &puppet->eyes, error));
    return sinew_asset_joint(asset, "jaw", &puppet->jaw, error);
}

/* A point as the face sees it, from wherever the show has the head now. */
static sinew_status seen_by_face(const puppet_state *puppet, const sinew_vec3 *point,
                                 sinew_vec3 *seen, sinew_error *error) {
    sinew_joint_value values[PUPPET_SERVOS];
    sinew_transform3 pose[ALL_JOINTS];
    sinew_affine3 face;
    for (int joint = 0; joint < PUPPET_SERVOS; joint++) {
        sinew_joint_report report;
        TRY(sinew_joint_inspect(&puppet->joints[joint], &report, error));
        values[joint] = report.position;
    }
    TRY(sinew_articulation_to_pose(&puppet->body, values, PUPPET_SERVOS, pose, ALL_JOINTS, error));
    TRY(sinew_rig3_world_matrix(puppet->body.joints, ALL_JOINTS, pose, puppet->face, &face, error));
    TRY(sinew_affine3_inverse(&face, &face, error));
    return sinew_affine3_transform_point(&face, point, seen, error);
}

static sinew_status steer_eyes(puppet_state *puppet, const puppet_senses *senses, sinew_error *error) {
    sinew_show_channel *eyes = &puppet->channels[puppet->eyes];
    sinew_vec3 origin = {0, 0, 0}, seen;
    sinew_look_at_options options;
    sinew_look_at_result look;
    if (!senses->sees_target) return sinew_show_channels_release(GLANCE_US, eyes, 2, error);

    TRY(seen_by_face(puppet, &senses->target, &seen, error));
    TRY(sinew_look_at_options_init(&options, sizeof options));
    options.roll = SINEW_ROLL_UPRIGHT;
    TRY(sinew_look_at_solve(&origin, &AHEAD, &seen, &options, &look, error));
    sinew_joint_value gaze[] = {look.angles.yaw, look.angles.pitch};
    return sinew_show_channels_take_over(gaze, 2, GLANCE_US, eyes, error);
}

static sinew_status steer_jaw(puppet_state *puppet, sinew_fx loudness, sinew_error *error) {
    sinew_show_channel *jaw = &puppet->channels[puppet->jaw];
    return loudness > 0 ? sinew_show_channels_take_over_at_levels(&loudness, 1, JAW_US, jaw, error)
                        : sinew_show_channels_release(JAW_US, jaw, 1, error);
}

sinew_status puppet_step(puppet_state *puppet, const puppet_senses *senses, sinew_error *error) {
    sinew_event cue;
    sinew_item_name name = {NULL, 0};
    uint32_t cue_count;
    TRY(steer_eyes(puppet, senses, error));
    TRY(steer_jaw(puppet, senses->loudness, error));
    TRY(sinew_show_player_update(&puppet->player, &puppet->shows, &puppet->rig, PUPPET_FRAME_US,
                                 puppet->channels, PUPPET_SERVOS, puppet->joints, PUPPET_SERVOS,
                                 puppet->outputs, PUPPET_SERVOS, error));
    TRY(sinew_show_player_take_cues(&puppet->player, &puppet->shows, &cue, 1, &cue_count, error));
    if (cue_count == 1) TRY(sinew_asset_name(&puppet->asset, SINEW_ITEM_EVENT, cue.name_index, &name, error));
    puppet->cue = (const char *)name.text;
    return SINEW_OK;
}

/* A sine wave that repeats after `period` frames. */
static sinew_fx wave(uint32_t frame, uint32_t period, sinew_fx size) {
    sinew_angle phase = (sinew_angle)(frame % period * (SINEW_TURN / period));
    return sinew_fx_mul_unit(size, sinew_angle_sin(phase));
}

puppet_senses puppet_pretend(uint32_t frame) {
    /* A visitor strolls to and fro, and steps out of sight for a while. Later a voice speaks. */
    uint32_t second = frame % PUPPET_SHOW_FRAMES / 50;
    puppet_senses senses = {0, SINEW_VEC3(1, 0, 0.3), 0};
    senses.sees_target = (second >= 10 && second < 25) || (second >= 33 && second < 56);
    senses.target.y = wave(frame, 600, SINEW_FX(0.25));
    if (second >= 42 && second < 47) senses.loudness = SINEW_FX(0.375) + wave(frame, 20, SINEW_FX(0.25));
    return senses;
}
