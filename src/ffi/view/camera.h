/** An initialiser for a perspective camera at a constant position, looking down -z. */
#define SINEW_CAMERA_PERSPECTIVE(x, y, z, degrees) {SINEW_VEC3(x, y, z), SINEW_QUAT_IDENTITY, SINEW_DEG(degrees), 0, SINEW_FX(0.01), {0, 0}}
/** An initialiser for an orthographic camera at a constant position, looking down -z. */
#define SINEW_CAMERA_ORTHOGRAPHIC(x, y, z, height) {SINEW_VEC3(x, y, z), SINEW_QUAT_IDENTITY, 0, SINEW_FX(height), 0, {0, 0}}
