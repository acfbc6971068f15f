/** Initialisers for limits. `axis` is a SINEW_DIR3, and angles are constants in degrees. */
#define SINEW_FABRIK_NO_LIMIT {SINEW_FABRIK_LIMIT_NONE, {0, 0, 0}, 0, 0, {0, 0}}
#define SINEW_FABRIK_HINGE(axis, min, max) \
    {SINEW_FABRIK_LIMIT_HINGE, axis, SINEW_DEG(min), SINEW_DEG(max), {0, 0}}
#define SINEW_FABRIK_CONE(axis, half_angle) \
    {SINEW_FABRIK_LIMIT_CONE, axis, 0, SINEW_DEG(half_angle), {0, 0}}

/** An initialiser for an unrotated joint:
 * `SINEW_FABRIK_JOINT(0, SINEW_VEC3(0, 0.4, 0), SINEW_FABRIK_CONE(SINEW_DIR3(0, 1, 0), 30))`. */
#define SINEW_FABRIK_JOINT(parent, offset, limit) \
    {(parent), 0, offset, SINEW_QUAT_IDENTITY, SINEW_QUAT_IDENTITY, limit}

/** sinew_fabrik_scratch_len and sinew_fabrik_tree_scratch_len as constants. */
#define SINEW_FABRIK_SCRATCH_LEN(joint_count) (7 * (size_t)(joint_count))
#define SINEW_FABRIK_TREE_SCRATCH_LEN(joint_count) (25 * (size_t)(joint_count))
