/** Initialisers for a sinew_joint_motion. `axis` is a SINEW_DIR3; angles are constants in degrees,
 * and a slide's limits constant lengths: `SINEW_MOTION_HINGE(SINEW_DIR3(1, 0, 0), 0, 150)`. */
#define SINEW_MOTION_FIXED {SINEW_JOINT_FIXED, {0, 0, 0}, 0, 0, 0, 0}
#define SINEW_MOTION_HINGE(axis, min, max) {SINEW_JOINT_HINGE, axis, SINEW_DEG(min), SINEW_DEG(max), 0, 0}
#define SINEW_MOTION_UNLIMITED_HINGE(axis) {SINEW_JOINT_HINGE, axis, -2147483647 - 1, 2147483647, 0, 0}
#define SINEW_MOTION_SLIDE(axis, min, max) {SINEW_JOINT_SLIDE, axis, SINEW_FX(min), SINEW_FX(max), 0, 0}
#define SINEW_MOTION_BALL(axis, cone, min_twist, max_twist) \
    {SINEW_JOINT_BALL, axis, SINEW_DEG(min_twist), SINEW_DEG(max_twist), SINEW_DEG(cone), 0}
#define SINEW_MOTION_FREE {SINEW_JOINT_FREE, {0, 0, 0}, 0, 0, 0, 0}
#define SINEW_MOTION_FLOATING {SINEW_JOINT_FLOATING, {0, 0, 0}, 0, 0, 0, 0}
