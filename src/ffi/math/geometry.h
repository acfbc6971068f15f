/** Initialisers from constants: `sinew_vec3 tip = SINEW_VEC3(0, 0.45, 0);`. */
#define SINEW_VEC2(x, y) {SINEW_FX(x), SINEW_FX(y)}
#define SINEW_VEC3(x, y, z) {SINEW_FX(x), SINEW_FX(y), SINEW_FX(z)}
#define SINEW_DIR3(x, y, z) {SINEW_UNIT(x), SINEW_UNIT(y), SINEW_UNIT(z)}
#define SINEW_QUAT(x, y, z, w) {SINEW_UNIT(x), SINEW_UNIT(y), SINEW_UNIT(z), SINEW_UNIT(w)}
#define SINEW_QUAT_IDENTITY {0, 0, 0, SINEW_UNIT_ONE}
#define SINEW_AFFINE2_IDENTITY {{{16777216, 0, 0}, {0, 16777216, 0}}}
#define SINEW_AFFINE3_IDENTITY {{{16777216, 0, 0, 0}, {0, 16777216, 0, 0}, {0, 0, 16777216, 0}}}

/** Initialisers for an unrotated, unscaled placement at a constant position. */
#define SINEW_TRANSFORM2_AT(x, y) {SINEW_VEC2(x, y), 0, SINEW_VEC2(1, 1)}
#define SINEW_TRANSFORM3_AT(x, y, z) {SINEW_VEC3(x, y, z), SINEW_QUAT_IDENTITY, SINEW_VEC3(1, 1, 1)}
