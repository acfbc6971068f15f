/** An initialiser for an unrotated bone at a constant position in its parent's space. */
#define SINEW_BONE2(parent, x, y, length) \
    {(parent), 0, SINEW_TRANSFORM2_AT(x, y), SINEW_FX(length), 0, 0, 0}

/** The same with angle limits, in degrees. */
#define SINEW_BONE2_LIMITED(parent, x, y, length, min, max) \
    {(parent), 1, SINEW_TRANSFORM2_AT(x, y), SINEW_FX(length), SINEW_DEG(min), SINEW_DEG(max), 0}

/** An initialiser for a skeleton at the world's origin, with matrix inheritance. */
#define SINEW_SKELETON2(bones, pose, bone_count) \
    {(bones), (pose), NULL, (bone_count), SINEW_TRANSFORM2_AT(0, 0), SINEW_INHERIT_MATRIX}
