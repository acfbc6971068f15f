/** Initialisers for unrotated joints. `position` is a SINEW_VEC3 and `axis` a SINEW_DIR3; angles are
 * constants in degrees, and a slide's limits constant lengths:
 * `SINEW_CHAIN_HINGE(SINEW_VEC3(0, 0.12, 0), SINEW_DIR3(1, 0, 0), 0, 150)`. */
#define SINEW_CHAIN_FIXED(position) \
    {SINEW_CHAIN_JOINT_FIXED, position, SINEW_QUAT_IDENTITY, {0, 0, 0}, 0, 0, 0, {0, 0, 0}}
#define SINEW_CHAIN_HINGE(position, axis, min, max) \
    {SINEW_CHAIN_JOINT_HINGE, position, SINEW_QUAT_IDENTITY, axis, SINEW_DEG(min), SINEW_DEG(max), 0, {0, 0, 0}}
#define SINEW_CHAIN_UNLIMITED_HINGE(position, axis) \
    {SINEW_CHAIN_JOINT_HINGE, position, SINEW_QUAT_IDENTITY, axis, -2147483647 - 1, 2147483647, 0, {0, 0, 0}}
#define SINEW_CHAIN_SLIDE(position, axis, min, max) \
    {SINEW_CHAIN_JOINT_SLIDE, position, SINEW_QUAT_IDENTITY, axis, SINEW_FX(min), SINEW_FX(max), 0, {0, 0, 0}}
#define SINEW_CHAIN_BALL(position, axis, cone, min_twist, max_twist) \
    {SINEW_CHAIN_JOINT_BALL, position, SINEW_QUAT_IDENTITY, axis, SINEW_DEG(min_twist), SINEW_DEG(max_twist), \
     SINEW_DEG(cone), {0, 0, 0}}

/** sinew_chain_scratch_len as a constant. */
#define SINEW_CHAIN_SCRATCH_LEN(value_count) (12 * (size_t)(value_count))
