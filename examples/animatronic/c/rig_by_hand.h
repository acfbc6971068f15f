/* The puppet's rig, written by hand. rig_exported.h is the same rig from `sinew export`. */

#include <sinew.h>

enum {
    RIG_SERVO_PAN, RIG_SERVO_TILT, RIG_SERVO_EYES_PAN, RIG_SERVO_EYES_TILT, RIG_SERVO_JAW,
    RIG_SERVO_SHOULDER_PAN, RIG_SERVO_SHOULDER_LIFT, RIG_SERVO_ELBOW
};

static const sinew_servo RIG_SERVOS[] = {
    /*      channel, pulses,  travel, zero, ratio, trim, limits, park, speed, acceleration */
    SINEW_SERVO(0, 500, 2500,    180,   90,     1,    0, -80,  80,   0,  90,  240),
    SINEW_SERVO(1, 500, 2500,    180,   90,    -1,   20, -35,  40,   0,  60,  240),
    SINEW_SERVO(2, 600, 2400,    180,   90,   1.5,    0, -30,  30,   0, 400, 6000),
    SINEW_SERVO(3, 600, 2400,    180,   90,   1.5,    0, -20,  20,   0, 400, 6000),
    SINEW_SERVO_CURVE(4, 1100, 1900,                  0,   0,  25,   0, 300, 6000, 4,
                      SINEW_SERVO_POINT(0, 1150), SINEW_SERVO_POINT(10, 1380),
                      SINEW_SERVO_POINT(20, 1660), SINEW_SERVO_POINT(25, 1850)),
    SINEW_SERVO(5, 500, 2500,    180,   90,     1,    0, -60,  75,   0,  90,  300),
    SINEW_SERVO(6, 500, 2500,    180,   90,     1,    0, -80,  60, -75,  90,  300),
    SINEW_SERVO(7, 500, 2500,    180,   20,     1,    0,   5, 140,  30, 120,  400),
};

/* From the base to the point between the eyes. */
static const sinew_chain_joint RIG_CHAIN_FACE[] = {
    SINEW_CHAIN_HINGE(SINEW_VEC3(0, 0, 0.2), SINEW_DIR3(0, 0, 1), -80, 80),
    SINEW_CHAIN_HINGE(SINEW_VEC3(0, 0, 0.05), SINEW_DIR3(0, -1, 0), -35, 40),
    SINEW_CHAIN_FIXED(SINEW_VEC3(0.06, 0, 0.04)),
};

static const sinew_chain_joint RIG_CHAIN_HAND[] = {
    SINEW_CHAIN_HINGE(SINEW_VEC3(0, -0.1, 0.15), SINEW_DIR3(0, 0, 1), -60, 75),
    SINEW_CHAIN_HINGE(SINEW_VEC3(0.02, 0, 0), SINEW_DIR3(0, -1, 0), -80, 60),
    SINEW_CHAIN_HINGE(SINEW_VEC3(0.18, 0, 0), SINEW_DIR3(0, -1, 0), 5, 140),
    SINEW_CHAIN_FIXED(SINEW_VEC3(0.18, 0, 0)),
};
