/** An initialiser for an unrotated joint at a constant position in its parent's space. */
#define SINEW_JOINT3(parent, x, y, z) {(parent), 0, SINEW_TRANSFORM3_AT(x, y, z)}
