/* Written by `sinew export`. Change the URDF or the servo file, and export again.
 * Units of length in a metre: 1. */

#ifndef RIG_3_ODD_TABLES_H
#define RIG_3_ODD_TABLES_H

#include <sinew.h>

#define RIG_3_ODD_TABLE_VERSION 1
#if RIG_3_ODD_TABLE_VERSION > SINEW_TABLE_VERSION
#error "these tables need a newer sinew"
#endif

#ifdef __GNUC__
#define RIG_3_ODD_TABLE __attribute__((unused)) static const
#else
#define RIG_3_ODD_TABLE static const
#endif

#define RIG_3_ODD_SERVO_COUNT 4
#define RIG_3_ODD_SERVO_ARM_1 0
#define RIG_3_ODD_SERVO_ARM_1_2 1
#define RIG_3_ODD_SERVO_ERROR 2
#define RIG_3_ODD_SERVO_COUNT_2 3
RIG_3_ODD_TABLE char *const RIG_3_ODD_SERVO_NAMES[] = {"arm-1", "arm_1", "\"*/ \?\?/ \\ //\012#error\342\200\256", "count"};
RIG_3_ODD_TABLE sinew_servo RIG_3_ODD_SERVOS[] = {
    /* RIG_3_ODD_SERVO_ARM_1: channel 4, 1000 to 2000 us, -90 to 90 degrees */
    {1, 4, 1000, 2000, 8388608, 4194304, 65536, 0, 0,
     -4194304, 4194304, 0, 5340354, 0, 0, {{0, 0, 0}}, {0, 0}},
    /* RIG_3_ODD_SERVO_ARM_1_2: channel 2, 500 to 2500 us, -28.65 to 28.65 degrees */
    {1, 2, 500, 2500, 12582912, 4660338, 131072, 1, -15,
     -1335088, 1335088, 466034, 4194304, 16777216, 0, {{0, 0, 0}}, {0, 0}},
    /* RIG_3_ODD_SERVO_ERROR: channel 7, 900 to 2100 us, 0 to 28.65 degrees */
    {1, 7, 900, 2100, 0, 0, 65536, 0, 0,
     0, 1335088, 0, 0, 0, 3, {{0, 2000, 0}, {466034, 1500, 0}, {1398101, 1000, 0}}, {0, 0}},
    /* RIG_3_ODD_SERVO_COUNT_2: channel 0, 1000 to 2000 us, -45 to 45 degrees */
    {1, 0, 1000, 2000, 4194304, 2097152, 65536, 0, 0,
     -2097152, 2097152, 0, 0, 0, 0, {{0, 0, 0}}, {0, 0}},
};

#define RIG_3_ODD_CHAIN_TIP_JOINT_COUNT 5
#define RIG_3_ODD_CHAIN_TIP_VALUE_COUNT 4
RIG_3_ODD_TABLE char *const RIG_3_ODD_CHAIN_TIP_NAMES[] = {"arm-1", "arm_1", "\"*/ \?\?/ \\ //\012#error\342\200\256", "count"};
RIG_3_ODD_TABLE uint16_t RIG_3_ODD_CHAIN_TIP_SERVOS[] = {0, 1, 2, 3};
RIG_3_ODD_TABLE sinew_chain_joint RIG_3_ODD_CHAIN_TIP[] = {
    /* a hinge at (0.0000, 0.0000, 0.1000), -90 to 90 degrees */
    {1, {0, 0, 6554}, {0, 0, 0, 1073741824},
     {0, 0, 1073741824}, -4194304, 4194304, 0, {0, 0, 0}},
    /* a hinge at (0.2000, 0.0000, 0.0000), -28.65 to 28.65 degrees */
    {1, {13107, 0, 0}, {759250125, 0, 0, 759250125},
     {0, 1073741824, 0}, -1335088, 1335088, 0, {0, 0, 0}},
    /* a hinge at (0.1000, 0.0000, 0.0000), 0 to 28.65 degrees */
    {1, {6554, 0, 0}, {0, 0, 0, 1073741824},
     {0, 0, 1073741824}, 0, 1335088, 0, {0, 0, 0}},
    /* a hinge at (0.0500, 0.0000, 0.0000), -45 to 45 degrees */
    {1, {3277, 0, 0}, {0, 0, 0, 1073741824},
     {1073741824, 0, 0}, -2097152, 2097152, 0, {0, 0, 0}},
    /* the tip at (0.0000, 0.0000, 0.0000) */
    {0, {0, 0, 0}, {0, 0, 0, 1073741824},
     {0, 0, 0}, 0, 0, 0, {0, 0, 0}},
};

#define RIG_3_ODD_CHAIN_TIP_NAMES_2_JOINT_COUNT 3
#define RIG_3_ODD_CHAIN_TIP_NAMES_2_VALUE_COUNT 2
RIG_3_ODD_TABLE char *const RIG_3_ODD_CHAIN_TIP_NAMES_2_NAMES[] = {"\350\202\2511", "rail"};
RIG_3_ODD_TABLE sinew_chain_joint RIG_3_ODD_CHAIN_TIP_NAMES_2[] = {
    /* a hinge at (0.0000, 0.1000, 0.0000), with no limits */
    {1, {0, 6554, 0}, {0, 0, 0, 1073741824},
     {0, 0, 1073741824}, -2147483647 - 1, 2147483647, 0, {0, 0, 0}},
    /* a slide at (0.0000, 0.0000, 0.0000), 0.0000 to 0.2500 */
    {2, {0, 0, 0}, {0, 0, 0, 1073741824},
     {1073741824, 0, 0}, 0, 16384, 0, {0, 0, 0}},
    /* the tip at (0.0000, 0.0000, 0.0200) */
    {0, {0, 0, 1311}, {0, 0, 0, 1073741824},
     {0, 0, 0}, 0, 0, 0, {0, 0, 0}},
};

#undef RIG_3_ODD_TABLE

#endif
