/* Written by `sinew export`. Change the URDF or the servo file, and export again.
 * Units of length in a metre: 1. */

#ifndef RIG_TABLES_H
#define RIG_TABLES_H

#include <sinew.h>

#define RIG_TABLE_VERSION 1
#if RIG_TABLE_VERSION > SINEW_TABLE_VERSION
#error "these tables need a newer sinew"
#endif

#ifdef __GNUC__
#define RIG_TABLE __attribute__((unused)) static const
#else
#define RIG_TABLE static const
#endif

#define RIG_SERVO_COUNT 8
#define RIG_SERVO_PAN 0
#define RIG_SERVO_TILT 1
#define RIG_SERVO_EYES_PAN 2
#define RIG_SERVO_EYES_TILT 3
#define RIG_SERVO_JAW 4
#define RIG_SERVO_SHOULDER_PAN 5
#define RIG_SERVO_SHOULDER_LIFT 6
#define RIG_SERVO_ELBOW 7
RIG_TABLE char *const RIG_SERVO_NAMES[] = {"pan", "tilt", "eyes_pan", "eyes_tilt", "jaw", "shoulder_pan", "shoulder_lift", "elbow"};
RIG_TABLE sinew_servo RIG_SERVOS[] = {
    /* RIG_SERVO_PAN: channel 0, 500 to 2500 us, -80 to 80 degrees */
    {1, 0, 500, 2500, 8388608, 4194304, 65536, 0, 0,
     -3728270, 3728270, 0, 4194304, 11184811, 0, {{0, 0, 0}}, {0, 0}},
    /* RIG_SERVO_TILT: channel 1, 500 to 2500 us, -35 to 40 degrees */
    {1, 1, 500, 2500, 8388608, 4194304, 65536, 1, 20,
     -1631118, 1864135, 0, 2796203, 11184811, 0, {{0, 0, 0}}, {0, 0}},
    /* RIG_SERVO_EYES_PAN: channel 2, 600 to 2400 us, -30 to 30 degrees */
    {1, 2, 600, 2400, 8388608, 4194304, 98304, 0, 0,
     -1398101, 1398101, 0, 18641351, 279620267, 0, {{0, 0, 0}}, {0, 0}},
    /* RIG_SERVO_EYES_TILT: channel 3, 600 to 2400 us, -20 to 20 degrees */
    {1, 3, 600, 2400, 8388608, 4194304, 98304, 0, 0,
     -932067, 932067, 0, 18641351, 279620267, 0, {{0, 0, 0}}, {0, 0}},
    /* RIG_SERVO_JAW: channel 4, 1100 to 1900 us, 0 to 25 degrees */
    {1, 4, 1100, 1900, 0, 0, 65536, 0, 0,
     0, 1165084, 0, 13981013, 279620267, 4, {{0, 1150, 0}, {466034, 1380, 0}, {932068, 1660, 0}, {1165084, 1850, 0}}, {0, 0}},
    /* RIG_SERVO_SHOULDER_PAN: channel 5, 500 to 2500 us, -60 to 75 degrees */
    {1, 5, 500, 2500, 8388608, 4194304, 65536, 0, 0,
     -2796202, 3495253, 0, 4194304, 13981013, 0, {{0, 0, 0}}, {0, 0}},
    /* RIG_SERVO_SHOULDER_LIFT: channel 6, 500 to 2500 us, -80 to 60 degrees */
    {1, 6, 500, 2500, 8388608, 4194304, 65536, 0, 0,
     -3728270, 2796202, -3495253, 4194304, 13981013, 0, {{0, 0, 0}}, {0, 0}},
    /* RIG_SERVO_ELBOW: channel 7, 500 to 2500 us, 5 to 140 degrees */
    {1, 7, 500, 2500, 8388608, 932068, 65536, 0, 0,
     233017, 6524473, 1398101, 5592405, 18641351, 0, {{0, 0, 0}}, {0, 0}},
};

#define RIG_CHAIN_FACE_JOINT_COUNT 3
#define RIG_CHAIN_FACE_VALUE_COUNT 2
RIG_TABLE char *const RIG_CHAIN_FACE_NAMES[] = {"pan", "tilt"};
RIG_TABLE uint16_t RIG_CHAIN_FACE_SERVOS[] = {0, 1};
RIG_TABLE sinew_chain_joint RIG_CHAIN_FACE[] = {
    /* a hinge at (0.0000, 0.0000, 0.2000), -80 to 80 degrees */
    {1, {0, 0, 13107}, {0, 0, 0, 1073741824},
     {0, 0, 1073741824}, -3728270, 3728270, 0, {0, 0, 0}},
    /* a hinge at (0.0000, 0.0000, 0.0500), -35 to 40 degrees */
    {1, {0, 0, 3277}, {0, 0, 0, 1073741824},
     {0, -1073741824, 0}, -1631118, 1864135, 0, {0, 0, 0}},
    /* the tip at (0.0600, 0.0000, 0.0400) */
    {0, {3932, 0, 2621}, {0, 0, 0, 1073741824},
     {0, 0, 0}, 0, 0, 0, {0, 0, 0}},
};

#define RIG_CHAIN_HAND_JOINT_COUNT 4
#define RIG_CHAIN_HAND_VALUE_COUNT 3
RIG_TABLE char *const RIG_CHAIN_HAND_NAMES[] = {"shoulder_pan", "shoulder_lift", "elbow"};
RIG_TABLE uint16_t RIG_CHAIN_HAND_SERVOS[] = {5, 6, 7};
RIG_TABLE sinew_chain_joint RIG_CHAIN_HAND[] = {
    /* a hinge at (0.0000, -0.1000, 0.1500), -60 to 75 degrees */
    {1, {0, -6554, 9830}, {0, 0, 0, 1073741824},
     {0, 0, 1073741824}, -2796202, 3495253, 0, {0, 0, 0}},
    /* a hinge at (0.0200, 0.0000, 0.0000), -80 to 60 degrees */
    {1, {1311, 0, 0}, {0, 0, 0, 1073741824},
     {0, -1073741824, 0}, -3728270, 2796202, 0, {0, 0, 0}},
    /* a hinge at (0.1800, 0.0000, 0.0000), 5 to 140 degrees */
    {1, {11796, 0, 0}, {0, 0, 0, 1073741824},
     {0, -1073741824, 0}, 233017, 6524473, 0, {0, 0, 0}},
    /* the tip at (0.1800, 0.0000, 0.0000) */
    {0, {11796, 0, 0}, {0, 0, 0, 1073741824},
     {0, 0, 0}, 0, 0, 0, {0, 0, 0}},
};

#undef RIG_TABLE

#endif
