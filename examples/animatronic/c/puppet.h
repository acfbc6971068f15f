/* A head and an arm on eight servos that follow a target. Lengths are in metres; x is forward, y to
 * the puppet's left and z up. Nothing here touches hardware. */

#ifndef PUPPET_H
#define PUPPET_H

#include <sinew.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PUPPET_SERVOS 8
#define PUPPET_FRAME_US 20000
#define PUPPET_SHOW_FRAMES 500

/* What the puppet should do now. */
typedef struct puppet_cue {
    /* What to look at and reach for. */
    sinew_vec3 target;
    /* How far open the jaw is, from 0 to 1. */
    sinew_fx jaw;
} puppet_cue;

/* Starts as all zeros. */
typedef struct puppet_state {
    sinew_servo_state servos[PUPPET_SERVOS];
    /* The arm's last solution, from which the next one starts. */
    sinew_joint_value arm[3];
    /* What to send in this frame. */
    sinew_servo_pulse pulses[PUPPET_SERVOS];
} puppet_state;

/* Moves on by one frame and writes `puppet->pulses`. */
sinew_status puppet_step(puppet_state *puppet, const puppet_cue *cue, sinew_error *error);

/* A show of ten seconds that stands in for a camera and a microphone. */
puppet_cue puppet_show(uint32_t frame);

#ifdef __cplusplus
}
#endif

#endif
