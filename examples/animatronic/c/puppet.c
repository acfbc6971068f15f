#include "puppet.h"

#ifdef PUPPET_EXPORTED
#include "rig_exported.h"
#else
#include "rig_by_hand.h"
#endif

#define COUNT(array) (sizeof(array) / sizeof(array)[0])
#define TRY(call)                                \
    do {                                         \
        sinew_status status = (call);            \
        if (SINEW_FAILED(status)) return status; \
    } while (0)

static const sinew_gaze AHEAD = {SINEW_DIR3(1, 0, 0), SINEW_DIR3(0, 0, 1)};
static const uint32_t STAGGER_US = 100000;

/* Points a pan servo, and the tilt servo after it, at a target. */
static sinew_status aim(const sinew_vec3 *pivot, const sinew_vec3 *target, sinew_fx eye_height,
                        sinew_servo_state *pan, sinew_error *error) {
    sinew_look_at_options options;
    sinew_look_at_result turn;
    TRY(sinew_look_at_options_init(&options, sizeof options));
    options.roll = SINEW_ROLL_UPRIGHT;
    options.eye_offset.z = eye_height;
    TRY(sinew_look_at_solve(pivot, &AHEAD, target, &options, &turn, error));
    sinew_angle goals[] = {turn.angles.yaw, turn.angles.pitch};
    return sinew_servo_set_goals(goals, 2, pan, error);
}

static sinew_status turn_head(puppet_state *puppet, const sinew_vec3 *target, sinew_error *error) {
    sinew_vec3 pivot = RIG_CHAIN_FACE[0].position;
    pivot.z += RIG_CHAIN_FACE[1].position.z;
    return aim(&pivot, target, RIG_CHAIN_FACE[2].position.z, &puppet->servos[RIG_SERVO_PAN], error);
}

/* The eyes work from where the head is now, so they get there first and come back as it follows. */
static sinew_status turn_eyes(puppet_state *puppet, const sinew_vec3 *target, sinew_error *error) {
    sinew_servo_report pan, tilt;
    TRY(sinew_servo_inspect(&puppet->servos[RIG_SERVO_PAN], &pan, error));
    TRY(sinew_servo_inspect(&puppet->servos[RIG_SERVO_TILT], &tilt, error));
    sinew_joint_value neck[] = {pan.angle, tilt.angle};
    sinew_transform3 face;
    TRY(sinew_chain_tip(RIG_CHAIN_FACE, COUNT(RIG_CHAIN_FACE), neck, 2, &face, error));

    sinew_quat to_face;
    sinew_vec3 origin = {0, 0, 0};
    sinew_vec3 seen = {target->x - face.position.x, target->y - face.position.y,
                       target->z - face.position.z};
    TRY(sinew_quat_inverse(&face.rotation, &to_face, error));
    TRY(sinew_quat_rotate(&to_face, &seen, &seen, error));
    return aim(&origin, &seen, 0, &puppet->servos[RIG_SERVO_EYES_PAN], error);
}

/* A target out of reach is no failure: the arm comes as near as its limits allow. */
static sinew_status reach(puppet_state *puppet, const sinew_vec3 *target, sinew_error *error) {
    static const uint16_t arm[] = {RIG_SERVO_SHOULDER_PAN, RIG_SERVO_SHOULDER_LIFT, RIG_SERVO_ELBOW};
    uint32_t scratch[SINEW_CHAIN_SCRATCH_LEN(COUNT(arm))];
    sinew_chain_options options;
    TRY(sinew_chain_options_init(&options, sizeof options));
    options.max_iterations = 8; /* bounds the frame's work; the next frame carries on */
    TRY(sinew_chain_solve(RIG_CHAIN_HAND, COUNT(RIG_CHAIN_HAND), target, NULL, &options, scratch,
                          COUNT(scratch), puppet->arm, COUNT(arm), NULL, error));
    return sinew_servo_move_together(RIG_SERVOS, PUPPET_SERVOS, arm, COUNT(arm), puppet->arm, 0,
                                     puppet->servos, NULL, error);
}

sinew_status puppet_step(puppet_state *puppet, const puppet_cue *cue, sinew_error *error) {
    sinew_angle jaw;
    /* This does nothing to servos that have been started. */
    TRY(sinew_servo_start(0, STAGGER_US, puppet->servos, PUPPET_SERVOS, error));
    TRY(turn_head(puppet, &cue->target, error));
    TRY(turn_eyes(puppet, &cue->target, error));
    TRY(sinew_servo_angle_at(&RIG_SERVOS[RIG_SERVO_JAW], cue->jaw, &jaw, error));
    TRY(sinew_servo_set_goals(&jaw, 1, &puppet->servos[RIG_SERVO_JAW], error));
    TRY(reach(puppet, &cue->target, error));
    return sinew_servo_update(RIG_SERVOS, PUPPET_SERVOS, PUPPET_FRAME_US, puppet->servos,
                              puppet->pulses, error);
}

/* A sine wave that repeats after `period` frames. */
static sinew_fx wave(uint32_t frame, uint32_t period, sinew_fx size) {
    sinew_angle phase = (sinew_angle)(frame % period * (SINEW_TURN / period));
    return sinew_fx_mul_unit(size, sinew_angle_sin(phase));
}

puppet_cue puppet_show(uint32_t frame) {
    /* The target hovers about each in turn. The third is past the limits of the neck and the arm. */
    static const sinew_vec3 perches[] = {SINEW_VEC3(0.3, -0.05, 0.22), SINEW_VEC3(0.2, -0.25, 0.33),
                                         SINEW_VEC3(0.02, 0.4, 0.3), SINEW_VEC3(0.28, 0.02, 0.15)};
    uint32_t perch = frame / (PUPPET_SHOW_FRAMES / COUNT(perches)) % COUNT(perches);
    puppet_cue cue = {perches[perch], 0};
    cue.target.y += wave(frame, 100, SINEW_FX(0.04));
    cue.target.z += wave(frame, 50, SINEW_FX(0.015));
    if (perch % 2 == 1) cue.jaw = wave(frame, 25, SINEW_FX_ONE);
    return cue;
}
