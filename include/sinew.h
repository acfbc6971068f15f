/* sinew: a fixed-point rigging core. MIT OR Apache-2.0.
 * Generated from src/ffi by `cargo xtask generate`.
 *
 * The library never allocates, keeps no state, and gives the same bits on every processor. Calls on
 * separate buffers are safe from any thread or interrupt.
 *
 * - Space is right-handed, and positive angles rotate +x towards +y. Coordinates lie strictly within
 *   +-16384, in any unit.
 * - A buffer is a pointer and a count of elements; null with a count of 0 is valid. Null, misaligned
 *   and oversized buffers are refused, and so is an output that overlaps another buffer. A single
 *   result that lies on an input is either refused in the same way or written last.
 * - A comment's "Buffers" give each one's length in elements. Its last sentence says how the call
 *   fails, by the names after SINEW_ERROR_. Any call can also fail with NULL_POINTER, MISALIGNED,
 *   OVERLAP, TOO_LARGE, INVALID_STRIDE, STRUCT_SIZE, UNKNOWN_CONSTANT or RESERVED_NOT_ZERO, where it
 *   takes such an argument.
 * - A refused call leaves its outputs as they were, unless its comment says otherwise. Its last
 *   argument, `error`, may be null.
 * - Fill an options struct with its `_init` function and then change what you need; null options
 *   mean the defaults. Options structs only grow at the end, and a library reads and writes only
 *   `struct_size` bytes of one, so a program keeps working with later releases.
 * - Switches are integers, 0 or 1. Set fields called `reserved` to 0.
 */

#ifndef SINEW_H
#define SINEW_H

#include <stddef.h>
#include <stdint.h>

#define SINEW_VERSION_MAJOR 0
#define SINEW_VERSION_MINOR 1
#define SINEW_VERSION_PATCH 1

/** This header's version, in the form that sinew_version() returns. */
#define SINEW_VERSION (SINEW_VERSION_MAJOR * 1000000 + SINEW_VERSION_MINOR * 1000 + SINEW_VERSION_PATCH)

#ifdef __cplusplus
extern "C" {
#endif

/* ================================================================================================
 * Statuses, versions and streams
 */

/** Refused: a required pointer is null. */
#define SINEW_ERROR_NULL_POINTER (-1)

/** Refused: a pointer or stride is not aligned for its type. */
#define SINEW_ERROR_MISALIGNED (-2)

/** Refused: an output overlaps another buffer. */
#define SINEW_ERROR_OVERLAP (-3)

/** Refused: struct_size is not a size that this library knows. */
#define SINEW_ERROR_STRUCT_SIZE (-4)

/** Refused: a constant is not one that this library knows. */
#define SINEW_ERROR_UNKNOWN_CONSTANT (-5)

/** Refused: a count or size is past the supported limit. */
#define SINEW_ERROR_TOO_LARGE (-6)

/** Refused: a buffer is too small. */
#define SINEW_ERROR_BUFFER_TOO_SMALL (-7)

/** Refused: buffers that belong together differ in length. */
#define SINEW_ERROR_LENGTH_MISMATCH (-8)

/** Refused: a stride is shorter than its element or row. */
#define SINEW_ERROR_INVALID_STRIDE (-9)

/** Refused: an index is out of range. */
#define SINEW_ERROR_INDEX_OUT_OF_RANGE (-10)

/** Refused: a number is outside its supported range. */
#define SINEW_ERROR_OUT_OF_RANGE (-11)

/** Refused: a number is NaN or infinite. */
#define SINEW_ERROR_NOT_FINITE (-12)

/** Refused: an option is outside its range. */
#define SINEW_ERROR_INVALID_OPTION (-13)

/** Refused: a direction or quaternion does not have length 1. */
#define SINEW_ERROR_NOT_UNIT (-14)

/** Refused: a direction or quaternion has length 0. */
#define SINEW_ERROR_ZERO_LENGTH (-15)

/** Refused: a transform has no inverse. */
#define SINEW_ERROR_SINGULAR (-16)

/** Refused: the last row of a matrix is not 0, 0, 0, 1. */
#define SINEW_ERROR_NOT_AFFINE (-17)

/** Refused: memory was not prepared for this input. */
#define SINEW_ERROR_NOT_PREPARED (-18)

/** Refused: a format version is not one that this library reads. */
#define SINEW_ERROR_UNSUPPORTED_VERSION (-19)

/** Refused: a list that needs an element has none. */
#define SINEW_ERROR_EMPTY (-20)

/** Refused: a fixed-capacity container is full. */
#define SINEW_ERROR_CAPACITY_FULL (-21)

/** Refused: two directions that must differ lie on one line. */
#define SINEW_ERROR_PARALLEL (-22)

/** Refused: something that must be unique appears twice. */
#define SINEW_ERROR_DUPLICATE (-23)

/** Refused: a reserved field is not 0. */
#define SINEW_ERROR_RESERVED_NOT_ZERO (-24)

/** Refused: a parent does not come before its child. */
#define SINEW_ERROR_PARENT_ORDER (-30)

/** Refused: the hierarchy has a cycle. */
#define SINEW_ERROR_CYCLE (-31)

/** Refused: a node is no longer in the skeleton. */
#define SINEW_ERROR_NODE_GONE (-32)

/** Refused: a node is a group or a stray, not a bone. */
#define SINEW_ERROR_NOT_A_BONE (-33)

/** Refused: a name is too long or is not valid text. */
#define SINEW_ERROR_INVALID_NAME (-34)

/** Refused: a bone is not a direct child of the one before it. */
#define SINEW_ERROR_NOT_ADJACENT (-40)

/** Refused: the upper segment has length 0. */
#define SINEW_ERROR_UPPER_SEGMENT_ZERO (-41)

/** Refused: the lower segment has length 0. */
#define SINEW_ERROR_LOWER_SEGMENT_ZERO (-42)

/** Refused: the chain has too few joints. */
#define SINEW_ERROR_CHAIN_TOO_SHORT (-43)

/** Refused: the chain has a link of length 0 or nothing that can move. */
#define SINEW_ERROR_DEGENERATE_CHAIN (-44)

/** Refused: a joint limit is not valid. */
#define SINEW_ERROR_INVALID_LIMIT (-45)

/** Refused: a joint does not descend from the one before it. */
#define SINEW_ERROR_NOT_DESCENDANT (-46)

/** Refused: a coupling is not valid. */
#define SINEW_ERROR_INVALID_COUPLING (-47)

/** Refused: couplings depend on each other in a cycle. */
#define SINEW_ERROR_COUPLING_CYCLE (-48)

/** Refused: a joint is a slide or a ball, where only hinges will do. */
#define SINEW_ERROR_NOT_A_HINGE (-49)

/** Refused: a servo's pulse range is empty or does not fit its period. */
#define SINEW_ERROR_INVALID_PULSE_RANGE (-50)

/** Refused: a servo's calibration is not valid. */
#define SINEW_ERROR_INVALID_CALIBRATION (-51)

/** Refused: a servo's curve is too short or its angles do not rise. */
#define SINEW_ERROR_INVALID_CURVE (-52)

/** Refused: an actuator's mix of joints is not valid. */
#define SINEW_ERROR_INVALID_MIX (-53)

/** Refused: a ring's hull needs at least 6 points. */
#define SINEW_ERROR_TOO_FEW_HULL_POINTS (-60)

/** Refused: a ring's inner scale must lie strictly between 0 and 1. */
#define SINEW_ERROR_INNER_OUT_OF_RANGE (-61)

/** Refused: a width, height or depth is not above 0 or is too large. */
#define SINEW_ERROR_INVALID_SIZE (-62)

/** Refused: a point lies outside the window. */
#define SINEW_ERROR_OUTSIDE_WINDOW (-63)

/** Refused: a hull point lies on the centre. */
#define SINEW_ERROR_POINT_ON_CENTER (-64)

/** Refused: a hull edge does not face the centre. */
#define SINEW_ERROR_EDGE_FACES_AWAY (-65)

/** Refused: the hull winds around the centre more than once. */
#define SINEW_ERROR_HULL_WINDS_TWICE (-66)

/** Refused: there is no control bone. */
#define SINEW_ERROR_NO_CONTROL (-67)

/** Refused: two controls lie at one angle. */
#define SINEW_ERROR_DUPLICATE_CONTROL_ANGLE (-68)

/** Refused: the bias ramp does not rise. */
#define SINEW_ERROR_RAMP_NOT_RISING (-69)

/** Refused: a ribbon needs at least 3 rows. */
#define SINEW_ERROR_TOO_FEW_ROWS (-70)

/** Refused: the mesh uses a control that the rig lacks. */
#define SINEW_ERROR_MISSING_CONTROL (-71)

/** Refused: the run lengths of the encoded vertices do not add up. */
#define SINEW_ERROR_RUN_LENGTHS (-72)

/** Refused: a vertex has no weight. */
#define SINEW_ERROR_NO_WEIGHT (-73)

/** Refused: a vertex's weights do not sum to 65535. */
#define SINEW_ERROR_WEIGHT_SUM (-74)

/** Refused: a vertex has more influences than its storage holds. */
#define SINEW_ERROR_TOO_MANY_INFLUENCES (-75)

/** Refused: the mesh has no extent. */
#define SINEW_ERROR_DEGENERATE_MESH (-76)

/** Refused: the skeleton does not lie in the mesh. */
#define SINEW_ERROR_SKELETON_OUTSIDE_MESH (-77)

/** Refused: the data is shorter than a PNG header. */
#define SINEW_ERROR_PNG_TOO_SHORT (-80)

/** Refused: the data does not start with the PNG signature. */
#define SINEW_ERROR_PNG_SIGNATURE (-81)

/** Refused: the first chunk of the PNG is not IHDR. */
#define SINEW_ERROR_PNG_FIRST_CHUNK (-82)

/** Refused: a field of the PNG header has a value that PNG does not allow. */
#define SINEW_ERROR_PNG_FIELD (-83)

/** Refused: the pixel format does not suit this operation. */
#define SINEW_ERROR_UNSUPPORTED_FORMAT (-84)

/** Refused: the density array does not match the volume's bounds. */
#define SINEW_ERROR_DENSITY_MISMATCH (-85)

/** Refused: the voxel size is not above 0. */
#define SINEW_ERROR_INVALID_VOXEL_SIZE (-86)

/** Refused: the density scale is negative. */
#define SINEW_ERROR_NEGATIVE_DENSITY_SCALE (-87)

/** Refused: vertex counts differ and there is no source map. */
#define SINEW_ERROR_MISSING_SOURCE_MAP (-88)

/** Refused: the atlas grid is not from 1 to 256 tiles a side. */
#define SINEW_ERROR_INVALID_GRID (-90)

/** Refused: the gutter leaves no room for a chart. */
#define SINEW_ERROR_GUTTER_TOO_WIDE (-91)

/** Refused: a joint has no tile in the atlas grid. */
#define SINEW_ERROR_NO_TILE (-92)

/** Refused: a UV lies outside its joint's tile. */
#define SINEW_ERROR_OUTSIDE_TILE (-93)

/** Refused: the TEXC stride is not 3. */
#define SINEW_ERROR_TEXC_STRIDE (-94)

/** Refused: the TEXC length does not match its vertex count. */
#define SINEW_ERROR_TEXC_LENGTH (-95)

/** Refused: the map is too small for its charts. */
#define SINEW_ERROR_MAP_TOO_SMALL (-96)

/** Refused: the data does not start as a sinew asset does. */
#define SINEW_ERROR_ASSET_SIGNATURE (-100)

/** Refused: the data ends before its stated length. */
#define SINEW_ERROR_TRUNCATED (-101)

/** Refused: the data is damaged: it does not match its checksum. */
#define SINEW_ERROR_CHECKSUM (-102)

/** Refused: the parts of the stored data do not fit together. */
#define SINEW_ERROR_MALFORMED (-103)

/** Refused: there is nothing of that name or kind. */
#define SINEW_ERROR_ABSENT (-104)

/** Done. */
#define SINEW_OK 0

/** The target cannot be reached. The outputs hold the best legal pose. */
#define SINEW_OUT_OF_REACH 1

/** The iterations ran out. The outputs hold the best legal pose. */
#define SINEW_ITERATION_LIMIT 2

/** The search found nothing, and wrote nothing. */
#define SINEW_NOT_FOUND 3

/** In a report: the solver was switched off. No call returns it. */
#define SINEW_SKIPPED 4

/** The index of a fault that lies in no one element. */
#define SINEW_NO_INDEX 4294967295

/** Plain integer code. */
#define SINEW_CODE_PATH_SCALAR 0

/** x86-64 with AVX2. */
#define SINEW_CODE_PATH_AVX2 1

/** 64-bit Arm with NEON. */
#define SINEW_CODE_PATH_NEON 2

/** What a call returns: 0 when done, above 0 when done but short, and below 0 when refused. */
typedef int32_t sinew_status;

/** Where a refused call found its fault. It is written only on a refusal. */
typedef struct sinew_error {
    /** What was wrong or what `index` counts, such as "mix" or "joint": static text for people,
     * which may be empty and whose wording can change. */
    const char *subject;
    /** The status that the call returned. */
    sinew_status status;
    /** The offending element, counted from 0, or SINEW_NO_INDEX. */
    uint32_t index;
    /** Written as 0. */
    uint32_t reserved[2];
} sinew_error;

/** One attribute of each vertex, to read. The function or struct that takes it names the element
 * type and gives the count. */
typedef struct sinew_stream {
    /** The first element. */
    const void *data;
    /** The bytes from one element to the next; 0 means packed. */
    size_t stride;
} sinew_stream;

/** One attribute of each vertex, to write. Streams of equal stride may interleave in one buffer. */
typedef struct sinew_stream_mut {
    /** The first element. */
    void *data;
    /** The bytes from one element to the next; 0 means packed. */
    size_t stride;
} sinew_stream_mut;

/** The library's version as major * 1000000 + minor * 1000 + patch, to compare with SINEW_VERSION.
 * Never fails. */
uint32_t sinew_version(void);

/** Static text that describes a status. It is never null.
 * Never fails. */
const char *sinew_status_str(sinew_status status);

/** The SINEW_CODE_PATH_* that operations with a vector form take here. All give the same bits.
 * Never fails. */
uint32_t sinew_code_path(void);

/** Whether a call was refused. */
#define SINEW_FAILED(status) ((status) < 0)

/** Whether a call wrote its outputs: it was not refused, and found what it looked for. */
#define SINEW_HAS_RESULT(status) ((uint32_t)(status) <= (uint32_t)SINEW_ITERATION_LIMIT)

/* ================================================================================================
 * Vectors, rotations and matrices
 *
 * In this section `out` may be one of the inputs.
 */

/** A Q16.16 number: a length, position or scale in any unit. 65536 is 1. */
typedef int32_t sinew_fx;

/** A point or an offset in the plane. */
typedef struct sinew_vec2 {
    sinew_fx x;
    sinew_fx y;
} sinew_vec2;

/** A Q2.30 number: a sine, or a component of a direction or quaternion. 1073741824 is 1. */
typedef int32_t sinew_unit;

/** A direction in the plane: a vector of length 1. */
typedef struct sinew_dir2 {
    sinew_unit x;
    sinew_unit y;
} sinew_dir2;

/** A point or an offset in space. */
typedef struct sinew_vec3 {
    sinew_fx x;
    sinew_fx y;
    sinew_fx z;
} sinew_vec3;

/** A direction in space: a vector of length 1. */
typedef struct sinew_dir3 {
    sinew_unit x;
    sinew_unit y;
    sinew_unit z;
} sinew_dir3;

/** An angle in Q8.24 turns: 16777216 is a full turn. Positive angles rotate +x towards +y. */
typedef int32_t sinew_angle;

/** A rotation, as a quaternion of length 1. `w` is the scalar part: the identity is 0, 0, 0, 1. */
typedef struct sinew_quat {
    sinew_unit x;
    sinew_unit y;
    sinew_unit z;
    sinew_unit w;
} sinew_quat;

/** A placement in the plane: scale first, then rotate, then move. */
typedef struct sinew_transform2 {
    /** The origin, in the parent's space; strictly within +-16384. */
    sinew_vec2 position;
    /** The rotation from the parent's axes. */
    sinew_angle rotation;
    /** The scale along each own axis, within +-128; a negative one mirrors. */
    sinew_vec2 scale;
} sinew_transform2;

/** An affine map of the plane, acting on column vectors. */
typedef struct sinew_affine2 {
    /** Each row is two Q8.24 factors (16777216 is 1) and then a Q16.16 translation. */
    int32_t rows[2][3];
} sinew_affine2;

/** A placement in space: scale first, then rotate, then move. */
typedef struct sinew_transform3 {
    /** The origin, in the parent's space; strictly within +-16384. */
    sinew_vec3 position;
    /** The rotation from the parent's axes; of length 1. */
    sinew_quat rotation;
    /** The scale along each own axis, within +-128; a negative one mirrors. */
    sinew_vec3 scale;
} sinew_transform3;

/** An affine map of space, acting on column vectors. */
typedef struct sinew_affine3 {
    /** Each row is three Q8.24 factors (16777216 is 1) and then a Q16.16 translation. */
    int32_t rows[3][4];
} sinew_affine3;

/** The length of a vector, saturated.
 * Fails only as any call can. */
sinew_status sinew_vec2_length(const sinew_vec2 *vector, sinew_fx *out, sinew_error *error);

/** The direction of a vector that is not zero.
 * Can fail with ZERO_LENGTH, or as any call can. */
sinew_status sinew_vec2_direction(const sinew_vec2 *vector,
                                  sinew_dir2 *out,
                                  sinew_error *error);

/** The dot product, saturated.
 * Fails only as any call can. */
sinew_status sinew_vec2_dot(const sinew_vec2 *a,
                            const sinew_vec2 *b,
                            sinew_fx *out,
                            sinew_error *error);

/** The cross product, saturated.
 * Fails only as any call can. */
sinew_status sinew_vec2_cross(const sinew_vec2 *a,
                              const sinew_vec2 *b,
                              sinew_fx *out,
                              sinew_error *error);

/** The length of a vector, saturated.
 * Fails only as any call can. */
sinew_status sinew_vec3_length(const sinew_vec3 *vector, sinew_fx *out, sinew_error *error);

/** The direction of a vector that is not zero.
 * Can fail with ZERO_LENGTH, or as any call can. */
sinew_status sinew_vec3_direction(const sinew_vec3 *vector,
                                  sinew_dir3 *out,
                                  sinew_error *error);

/** The dot product, saturated.
 * Fails only as any call can. */
sinew_status sinew_vec3_dot(const sinew_vec3 *a,
                            const sinew_vec3 *b,
                            sinew_fx *out,
                            sinew_error *error);

/** The cross product, saturated.
 * Fails only as any call can. */
sinew_status sinew_vec3_cross(const sinew_vec3 *a,
                              const sinew_vec3 *b,
                              sinew_vec3 *out,
                              sinew_error *error);

/** A vector rotated about the origin, saturated.
 * Fails only as any call can. */
sinew_status sinew_vec2_rotate(const sinew_vec2 *vector,
                               sinew_angle angle,
                               sinew_vec2 *out,
                               sinew_error *error);

/** The right-handed rotation about an axis of any length but 0.
 * Can fail with ZERO_LENGTH, or as any call can. */
sinew_status sinew_quat_from_axis_angle(const sinew_dir3 *axis,
                                        sinew_angle angle,
                                        sinew_quat *out,
                                        sinew_error *error);

/** The shortest rotation from one direction to another.
 * Can fail with ZERO_LENGTH, or as any call can. */
sinew_status sinew_quat_from_arc(const sinew_dir3 *from,
                                 const sinew_dir3 *to,
                                 sinew_quat *out,
                                 sinew_error *error);

/** The axis of a rotation; +x for the identity.
 * Can fail with NOT_UNIT, or as any call can. */
sinew_status sinew_quat_axis(const sinew_quat *rotation,
                             sinew_dir3 *out,
                             sinew_error *error);

/** The angle of a rotation about its axis, from 0 to 180 degrees.
 * Can fail with NOT_UNIT, or as any call can. */
sinew_status sinew_quat_angle(const sinew_quat *rotation,
                              sinew_angle *out,
                              sinew_error *error);

/** The same rotation at length 1.
 * Can fail with ZERO_LENGTH, or as any call can. */
sinew_status sinew_quat_normalize(const sinew_quat *rotation,
                                  sinew_quat *out,
                                  sinew_error *error);

/** The opposite rotation.
 * Fails only as any call can. */
sinew_status sinew_quat_inverse(const sinew_quat *rotation,
                                sinew_quat *out,
                                sinew_error *error);

/** The rotation `first`, and then `second`.
 * Can fail with OUT_OF_RANGE, or as any call can. */
sinew_status sinew_quat_mul(const sinew_quat *second,
                            const sinew_quat *first,
                            sinew_quat *out,
                            sinew_error *error);

/** The rotation a fraction `t` of the way from `a` to `b`, by the short way.
 * Fails only as any call can. */
sinew_status sinew_quat_slerp(const sinew_quat *a,
                              const sinew_quat *b,
                              sinew_fx t,
                              sinew_quat *out,
                              sinew_error *error);

/** A vector, rotated and saturated.
 * Can fail with NOT_UNIT, or as any call can. */
sinew_status sinew_quat_rotate(const sinew_quat *rotation,
                               const sinew_vec3 *vector,
                               sinew_vec3 *out,
                               sinew_error *error);

/** The matrix of a placement.
 * Can fail with OUT_OF_RANGE, or as any call can. */
sinew_status sinew_transform2_to_affine(const sinew_transform2 *transform,
                                        sinew_affine2 *out,
                                        sinew_error *error);

/** The map `first`, and then `second`.
 * Can fail with OUT_OF_RANGE, or as any call can. */
sinew_status sinew_affine2_mul(const sinew_affine2 *second,
                               const sinew_affine2 *first,
                               sinew_affine2 *out,
                               sinew_error *error);

/** The map that undoes `matrix`, if there is one that fits.
 * Can fail with SINGULAR, or as any call can. */
sinew_status sinew_affine2_inverse(const sinew_affine2 *matrix,
                                   sinew_affine2 *out,
                                   sinew_error *error);

/** Where a point goes.
 * Can fail with OUT_OF_RANGE, or as any call can. */
sinew_status sinew_affine2_transform_point(const sinew_affine2 *matrix,
                                           const sinew_vec2 *point,
                                           sinew_vec2 *out,
                                           sinew_error *error);

/** What an offset becomes, saturated. The translation plays no part.
 * Fails only as any call can. */
sinew_status sinew_affine2_transform_vector(const sinew_affine2 *matrix,
                                            const sinew_vec2 *offset,
                                            sinew_vec2 *out,
                                            sinew_error *error);

/** The matrix of a placement.
 * Can fail with NOT_UNIT, OUT_OF_RANGE, or as any call can. */
sinew_status sinew_transform3_to_affine(const sinew_transform3 *transform,
                                        sinew_affine3 *out,
                                        sinew_error *error);

/** The placement of a matrix. A mirror becomes a negative x scale, and shear is dropped.
 * Can fail with SINGULAR, or as any call can. */
sinew_status sinew_transform3_from_affine(const sinew_affine3 *matrix,
                                          sinew_transform3 *out,
                                          sinew_error *error);

/** The map `first`, and then `second`.
 * Can fail with OUT_OF_RANGE, or as any call can. */
sinew_status sinew_affine3_mul(const sinew_affine3 *second,
                               const sinew_affine3 *first,
                               sinew_affine3 *out,
                               sinew_error *error);

/** The map that undoes `matrix`, if there is one that fits.
 * Can fail with SINGULAR, or as any call can. */
sinew_status sinew_affine3_inverse(const sinew_affine3 *matrix,
                                   sinew_affine3 *out,
                                   sinew_error *error);

/** Where a point goes.
 * Can fail with OUT_OF_RANGE, or as any call can. */
sinew_status sinew_affine3_transform_point(const sinew_affine3 *matrix,
                                           const sinew_vec3 *point,
                                           sinew_vec3 *out,
                                           sinew_error *error);

/** What an offset becomes, saturated. The translation plays no part.
 * Fails only as any call can. */
sinew_status sinew_affine3_transform_vector(const sinew_affine3 *matrix,
                                            const sinew_vec3 *offset,
                                            sinew_vec3 *out,
                                            sinew_error *error);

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

/* ================================================================================================
 * Numbers
 *
 * Arithmetic rounds to nearest and saturates. Add and subtract with C's own operators.
 */

/** The product.
 * Never fails. */
sinew_fx sinew_fx_mul(sinew_fx a, sinew_fx b);

/** The quotient. Dividing by 0 saturates by the sign of `a`, and 0 / 0 is 0.
 * Never fails. */
sinew_fx sinew_fx_div(sinew_fx a, sinew_fx b);

/** The square root, and 0 for a negative number.
 * Never fails. */
sinew_fx sinew_fx_sqrt(sinew_fx value);

/** e to a power, within 1e-4 (relative above 1).
 * Never fails. */
sinew_fx sinew_fx_exp(sinew_fx exponent);

/** A power, within 1e-4 (relative above 1). A negative base counts as 0.
 * Never fails. */
sinew_fx sinew_fx_pow(sinew_fx base, sinew_fx exponent);

/** The value a fraction `t` of the way from `a` to `b`, which may be two angles as well.
 * Never fails. */
sinew_fx sinew_fx_lerp(sinew_fx a, sinew_fx b, sinew_fx t);

/** 3t^2 - 2t^3, with t clamped to 0..1.
 * Never fails. */
sinew_fx sinew_fx_smoothstep(sinew_fx t);

/** A length times a sine or a component of a direction.
 * Never fails. */
sinew_fx sinew_fx_mul_unit(sinew_fx length, sinew_unit factor);

/** An angle given in degrees.
 * Never fails. */
sinew_angle sinew_angle_from_degrees(sinew_fx degrees);

/** An angle given in radians.
 * Never fails. */
sinew_angle sinew_angle_from_radians(sinew_fx radians);

/** An angle in degrees.
 * Never fails. */
sinew_fx sinew_angle_to_degrees(sinew_angle angle);

/** An angle in radians.
 * Never fails. */
sinew_fx sinew_angle_to_radians(sinew_angle angle);

/** The same direction, above -180 and up to 180 degrees.
 * Never fails. */
sinew_angle sinew_angle_wrap(sinew_angle angle);

/** The sine, within 1e-8.
 * Never fails. */
sinew_unit sinew_angle_sin(sinew_angle angle);

/** The cosine, within 1e-8.
 * Never fails. */
sinew_unit sinew_angle_cos(sinew_angle angle);

/** The direction of (x, y), from -180 to 180 degrees, within 5e-7 rad; 0 at the origin.
 * Never fails. */
sinew_angle sinew_angle_atan2(sinew_fx y, sinew_fx x);

/** 1 as a sinew_fx. */
#define SINEW_FX_ONE 65536

/** 1 as a sinew_unit. */
#define SINEW_UNIT_ONE 1073741824

/** A full turn as a sinew_angle. */
#define SINEW_TURN 16777216

/** The nearest int32_t to a constant. With these four the compiler does the work, so they bring no
 * floating point into a program; for values known only at run time use the conversions. */
#define SINEW_ROUND(x) ((int32_t)((x) < 0 ? (x) - 0.5 : (x) + 0.5))

/** A constant sinew_fx: SINEW_FX(0.25). */
#define SINEW_FX(x) SINEW_ROUND((x) * 65536.0)

/** A constant sinew_unit: SINEW_UNIT(0.7071068). */
#define SINEW_UNIT(x) SINEW_ROUND((x) * 1073741824.0)

/** A constant sinew_angle, in degrees: SINEW_DEG(90). */
#define SINEW_DEG(x) SINEW_ROUND((x) * 16777216.0 / 360.0)

/* ================================================================================================
 * Floats
 *
 * Conversions from floats refuse NaN, infinities and numbers out of range. Angles are radians.
 * Directions and quaternions (x, y, z, w) are normalised.
 */

/** A matrix with its translation at 12, 13 and 14, as in glTF, GLM, Unity and DirectXMath. */
#define SINEW_COLUMN_MAJOR 0

/** A matrix with its translation at 3, 7 and 11, as in NumPy. */
#define SINEW_ROW_MAJOR 1

/** Stream elements that are a sinew_fx or one float. */
#define SINEW_ELEMENT_FX 0

/** Stream elements that are a sinew_angle or one float. */
#define SINEW_ELEMENT_ANGLE 1

/** Stream elements that are a sinew_unit or one float. */
#define SINEW_ELEMENT_UNIT 2

/** Stream elements that are a sinew_vec2 or two floats. */
#define SINEW_ELEMENT_VEC2 3

/** Stream elements that are a sinew_vec3 or three floats. */
#define SINEW_ELEMENT_VEC3 4

/** Stream elements that are a sinew_dir2 or two floats. */
#define SINEW_ELEMENT_DIR2 5

/** Stream elements that are a sinew_dir3 or three floats. */
#define SINEW_ELEMENT_DIR3 6

/** Stream elements that are a sinew_quat or four floats. */
#define SINEW_ELEMENT_QUAT 7

/** Stream elements that are a Q8.24 factor of a matrix, as an int32_t, or one float. */
#define SINEW_ELEMENT_FACTOR 8

/** The nearest number.
 * Can fail with NOT_FINITE, OUT_OF_RANGE, or as any call can. */
sinew_status sinew_fx_from_f32(float value, sinew_fx *out, sinew_error *error);

/** The nearest float.
 * Never fails. */
float sinew_fx_to_f32(sinew_fx value);

/** The nearest angle.
 * Can fail with NOT_FINITE, OUT_OF_RANGE, or as any call can. */
sinew_status sinew_angle_from_f32(float radians, sinew_angle *out, sinew_error *error);

/** The nearest float, in radians.
 * Never fails. */
float sinew_angle_to_f32(sinew_angle value);

/** The nearest Q2.30 number.
 * Can fail with NOT_FINITE, OUT_OF_RANGE, or as any call can. */
sinew_status sinew_unit_from_f32(float value, sinew_unit *out, sinew_error *error);

/** The nearest float.
 * Never fails. */
float sinew_unit_to_f32(sinew_unit value);

/** The nearest point to three floats.
 * Can fail with NOT_FINITE, OUT_OF_RANGE, or as any call can. */
sinew_status sinew_vec3_from_f32(const float *floats, sinew_vec3 *out, sinew_error *error);

/** A point as three floats.
 * Fails only as any call can. */
sinew_status sinew_vec3_to_f32(const sinew_vec3 *value, float *out, sinew_error *error);

/** The nearest rotation to four floats.
 * Can fail with NOT_FINITE, OUT_OF_RANGE, ZERO_LENGTH, or as any call can. */
sinew_status sinew_quat_from_f32(const float *floats, sinew_quat *out, sinew_error *error);

/** A rotation as four floats.
 * Fails only as any call can. */
sinew_status sinew_quat_to_f32(const sinew_quat *value, float *out, sinew_error *error);

/** The nearest map to a 4 x 4 matrix of sixteen floats.
 * Can fail with NOT_AFFINE, NOT_FINITE, OUT_OF_RANGE, or as any call can. */
sinew_status sinew_affine3_from_f32(const float *floats,
                                    uint32_t order,
                                    sinew_affine3 *out,
                                    sinew_error *error);

/** A map as a 4 x 4 matrix of sixteen floats.
 * Fails only as any call can. */
sinew_status sinew_affine3_to_f32(const sinew_affine3 *value,
                                  uint32_t order,
                                  float *out,
                                  sinew_error *error);

/** Converts `count` elements of the kind SINEW_ELEMENT_* from floats, or none of them.
 * Buffers: floats[count], out[count].
 * Can fail with NOT_FINITE, OUT_OF_RANGE, ZERO_LENGTH, or as any call can. */
sinew_status sinew_stream_from_f32(uint32_t element,
                                   const sinew_stream *floats,
                                   const sinew_stream_mut *out,
                                   size_t count,
                                   sinew_error *error);

/** Converts `count` elements of the kind SINEW_ELEMENT_* to floats.
 * Buffers: values[count], out[count].
 * Fails only as any call can. */
sinew_status sinew_stream_to_f32(uint32_t element,
                                 const sinew_stream *values,
                                 const sinew_stream_mut *out,
                                 size_t count,
                                 sinew_error *error);

/* ================================================================================================
 * Doubles
 *
 * The same conversions for doubles. A float and the double of equal value give the same bits. A
 * direction or quaternion that was converted to doubles comes back with its very bits, unless
 * floats could hold each of its parts: those are always normalised.
 */

/** The nearest number.
 * Can fail with NOT_FINITE, OUT_OF_RANGE, or as any call can. */
sinew_status sinew_fx_from_f64(double value, sinew_fx *out, sinew_error *error);

/** The nearest double.
 * Never fails. */
double sinew_fx_to_f64(sinew_fx value);

/** The nearest angle.
 * Can fail with NOT_FINITE, OUT_OF_RANGE, or as any call can. */
sinew_status sinew_angle_from_f64(double radians, sinew_angle *out, sinew_error *error);

/** The nearest double, in radians.
 * Never fails. */
double sinew_angle_to_f64(sinew_angle value);

/** The nearest Q2.30 number.
 * Can fail with NOT_FINITE, OUT_OF_RANGE, or as any call can. */
sinew_status sinew_unit_from_f64(double value, sinew_unit *out, sinew_error *error);

/** The nearest double.
 * Never fails. */
double sinew_unit_to_f64(sinew_unit value);

/** The nearest point to three doubles.
 * Can fail with NOT_FINITE, OUT_OF_RANGE, or as any call can. */
sinew_status sinew_vec3_from_f64(const double *floats, sinew_vec3 *out, sinew_error *error);

/** A point as three doubles.
 * Fails only as any call can. */
sinew_status sinew_vec3_to_f64(const sinew_vec3 *value, double *out, sinew_error *error);

/** The nearest rotation to four doubles.
 * Can fail with NOT_FINITE, OUT_OF_RANGE, ZERO_LENGTH, or as any call can. */
sinew_status sinew_quat_from_f64(const double *floats, sinew_quat *out, sinew_error *error);

/** A rotation as four doubles.
 * Fails only as any call can. */
sinew_status sinew_quat_to_f64(const sinew_quat *value, double *out, sinew_error *error);

/** The nearest map to a 4 x 4 matrix of sixteen doubles.
 * Can fail with NOT_AFFINE, NOT_FINITE, OUT_OF_RANGE, or as any call can. */
sinew_status sinew_affine3_from_f64(const double *floats,
                                    uint32_t order,
                                    sinew_affine3 *out,
                                    sinew_error *error);

/** A map as a 4 x 4 matrix of sixteen doubles.
 * Fails only as any call can. */
sinew_status sinew_affine3_to_f64(const sinew_affine3 *value,
                                  uint32_t order,
                                  double *out,
                                  sinew_error *error);

/** Converts `count` elements of the kind SINEW_ELEMENT_* from doubles, or none of them.
 * Buffers: floats[count], out[count].
 * Can fail with NOT_FINITE, OUT_OF_RANGE, ZERO_LENGTH, or as any call can. */
sinew_status sinew_stream_from_f64(uint32_t element,
                                   const sinew_stream *floats,
                                   const sinew_stream_mut *out,
                                   size_t count,
                                   sinew_error *error);

/** Converts `count` elements of the kind SINEW_ELEMENT_* to doubles.
 * Buffers: values[count], out[count].
 * Fails only as any call can. */
sinew_status sinew_stream_to_f64(uint32_t element,
                                 const sinew_stream *values,
                                 const sinew_stream_mut *out,
                                 size_t count,
                                 sinew_error *error);

/* ================================================================================================
 * Images
 */

/** Three bytes: red, green, blue. */
#define SINEW_FORMAT_RGB8 1

/** Four bytes: red, green, blue, straight alpha. */
#define SINEW_FORMAT_RGBA8 2

/** One byte. It stores a colour's red, and reads as grey. */
#define SINEW_FORMAT_R8 3

/** One little-endian 16-bit word: five bits of red at the top, six of green, five of blue. */
#define SINEW_FORMAT_RGB565 4

/** The greatest width or height of an image. */
#define SINEW_IMAGE_MAX_SIDE 16384

/** A row-major image in the caller's bytes. Row 0 is the top one.
 * Buffers: pixels[size]. */
typedef struct sinew_image {
    /** The first row. An image that a call only reads may be in flash. */
    uint8_t *pixels;
    /** The number of bytes at `pixels`. */
    size_t size;
    /** The bytes from one row to the next; 0 means packed. */
    uint32_t stride;
    /** The number of columns, from 1 to SINEW_IMAGE_MAX_SIDE. */
    uint32_t width;
    /** The number of rows, from 1 to SINEW_IMAGE_MAX_SIDE. */
    uint32_t height;
    /** One of SINEW_FORMAT_*. */
    uint32_t format;
} sinew_image;

/** A colour as stored bytes, with straight (not premultiplied) alpha. */
typedef struct sinew_color {
    uint8_t r;
    uint8_t g;
    uint8_t b;
    uint8_t a;
} sinew_color;

/** A run of full-width rows of a picture: one thread's part, or all that a display with no
 * frame buffer holds at once. A picture made band by band has the same bytes as one made whole. */
typedef struct sinew_band {
    /** The band's own pixels. */
    sinew_image rows;
    /** The row of the picture at which they start. */
    uint32_t top;
    /** The number of rows in the picture; 0 means that the band is all of it. */
    uint32_t picture_height;
} sinew_band;

/** Stores one colour in every pixel.
 * Can fail with BUFFER_TOO_SMALL, INVALID_SIZE, or as any call can. */
sinew_status sinew_image_fill(const sinew_image *image,
                              const sinew_color *color,
                              sinew_error *error);

/** The colour of one pixel.
 * Can fail with BUFFER_TOO_SMALL, INDEX_OUT_OF_RANGE, INVALID_SIZE, or as any call can. */
sinew_status sinew_image_get(const sinew_image *image,
                             uint32_t x,
                             uint32_t y,
                             sinew_color *out,
                             sinew_error *error);

/* ================================================================================================
 * The edges of a texture
 */

/** Outside 0..1 a map shows itself again. */
#define SINEW_WRAP_REPEAT 0

/** Outside 0..1 a map shows its edge. */
#define SINEW_WRAP_CLAMP 1

/** Outside 0..1 a map shows itself again, mirrored every other time. */
#define SINEW_WRAP_MIRROR 2

/* ================================================================================================
 * The PNG header
 */

/** The bytes that sinew_png_header_parse reads. */
#define SINEW_PNG_HEADER_LEN 26

/** The header of a PNG file. */
typedef struct sinew_png_header {
    /** In pixels, at least 1. */
    uint32_t width;
    /** In pixels, at least 1. */
    uint32_t height;
    /** The bits in each sample or palette index: 1, 2, 4, 8 or 16. */
    uint32_t bit_depth;
    /** PNG's own number: 0 grey, 2 RGB, 3 indexed, 4 grey and alpha, 6 RGBA. */
    uint32_t color_type;
    /** 1 for types 4 and 6, else 0. */
    uint32_t has_alpha;
    /** Written as 0. */
    uint32_t reserved;
} sinew_png_header;

/** Reads the size and format of a PNG picture from the start of its file.
 * Buffers: bytes[byte_count].
 * Can fail with PNG_FIELD, PNG_FIRST_CHUNK, PNG_SIGNATURE, PNG_TOO_SHORT, or as any call can. */
sinew_status sinew_png_header_parse(const uint8_t *bytes,
                                    size_t byte_count,
                                    sinew_png_header *out,
                                    sinew_error *error);

/* ================================================================================================
 * Voxel grids
 */

/** Where the voxels of a grid lie. Voxel `i` is centred on `i * voxel_size`. */
typedef struct sinew_voxel_grid {
    /** The first voxel along x, y and z. */
    int32_t min[3];
    /** The last voxel along x, y and z, included. */
    int32_t max[3];
    /** The side of a voxel, above 0. The whole grid lies strictly within +-16384. */
    sinew_fx voxel_size;
} sinew_voxel_grid;

/** A density for each voxel of a grid: x runs fastest, then y, then z.
 * Buffers: densities[density_count]. */
typedef struct sinew_voxels {
    /** The densities. */
    const sinew_fx *densities;
    /** Their number: what sinew_voxel_grid_densities_len gives. */
    size_t density_count;
    /** Where the voxels lie. */
    sinew_voxel_grid grid;
    /** Must be 0. */
    uint32_t reserved;
} sinew_voxels;

/** The number of densities that a grid holds, saturated; 0 for a null or misaligned pointer.
 * Never fails. */
size_t sinew_voxel_grid_densities_len(const sinew_voxel_grid *grid);

/* ================================================================================================
 * 3D rigs and poses
 *
 * A rig is a constant array of joints, each parent before its children. A pose is an array of
 * local transforms, one for each joint. A rest scale under 1/256 that is no power of two is refused
 * above a bone of 64 or longer, since a sinew_fx cannot hold it: multiply it into the positions.
 */

/** The parent of a root. */
#define SINEW_NO_PARENT 65535

/** One joint of a 3D rig. */
typedef struct sinew_joint3 {
    /** The index of an earlier joint, or 65535 (`NO_PARENT`) for a root. */
    uint16_t parent;
    /** Must be 0. */
    uint16_t reserved;
    /** The joint at rest, in its parent's space; for a root, in model space. */
    sinew_transform3 rest;
} sinew_joint3;

/** The joints of a skin in the mesh's own space, in any order, for binding and unwrapping.
 * Buffers: parents[joint_count], frames[joint_count]. */
typedef struct sinew_bind_pose {
    /** Each joint's parent, or SINEW_NO_PARENT. */
    const uint16_t *parents;
    /** Each joint's map from its own space to the mesh's: the inverse of its inverse bind matrix. */
    const sinew_affine3 *frames;
    /** The number of joints, from 1 to 65535. */
    size_t joint_count;
} sinew_bind_pose;

/** Writes every joint's rest transform to `pose`.
 * Buffers: joints[joint_count], pose[joint_count].
 * Can fail with OUT_OF_RANGE, PARENT_ORDER, or as any call can. */
sinew_status sinew_rig3_rest_pose(const sinew_joint3 *joints,
                                  size_t joint_count,
                                  sinew_transform3 *pose,
                                  sinew_error *error);

/** Writes each joint's matrix in model space to `world`. A joint that is out of range or whose
 * rotation is not of length 1 may leave the matrices partly written.
 * Buffers: joints[joint_count], pose[joint_count], world[joint_count].
 * Can fail with NOT_UNIT, OUT_OF_RANGE, PARENT_ORDER, or as any call can. */
sinew_status sinew_rig3_forward_kinematics(const sinew_joint3 *joints,
                                           size_t joint_count,
                                           const sinew_transform3 *pose,
                                           sinew_affine3 *world,
                                           sinew_error *error);

/** One joint's matrix in model space. Its last bits can differ from forward kinematics'.
 * Buffers: joints[joint_count], pose[joint_count].
 * Can fail with INDEX_OUT_OF_RANGE, NOT_UNIT, OUT_OF_RANGE, PARENT_ORDER, or as any call can. */
sinew_status sinew_rig3_world_matrix(const sinew_joint3 *joints,
                                     size_t joint_count,
                                     const sinew_transform3 *pose,
                                     uint16_t joint,
                                     sinew_affine3 *out,
                                     sinew_error *error);

/** An initialiser for an unrotated joint at a constant position in its parent's space. */
#define SINEW_JOINT3(parent, x, y, z) {(parent), 0, SINEW_TRANSFORM3_AT(x, y, z)}

/* ================================================================================================
 * Prepared rigs
 *
 * A prepared rig is checked and ordered once, for work in every frame, and an asset holds one ready.
 * A frame runs forward kinematics, lets IK change a few joints, updates what lies under them, and
 * makes the skinning matrices. After a transform or a matrix that is refused, the outputs may be
 * partly written.
 */

/** A rig from an asset or from sinew_rig3_prepare. Calls look only at its header: words that have
 * changed since give wrong results, and do no other harm.
 * Buffers: words[word_count]. */
typedef struct sinew_prepared_rig {
    /** Its block, which may be in flash. */
    const uint32_t *words;
    /** The length of the block. */
    size_t word_count;
} sinew_prepared_rig;

/** The words that sinew_rig3_prepare needs.
 * Never fails. */
size_t sinew_prepared_rig_len(size_t joint_count);

/** Checks a rig and prepares it into `words`, which then make a sinew_prepared_rig.
 * Buffers: joints[joint_count], words[word_count].
 * Can fail with BUFFER_TOO_SMALL, OUT_OF_RANGE, PARENT_ORDER, or as any call can. */
sinew_status sinew_rig3_prepare(const sinew_joint3 *joints,
                                size_t joint_count,
                                uint32_t *words,
                                size_t word_count,
                                sinew_error *error);

/** Checks all of a prepared rig that was stored, and gives the number of its joints.
 * Can fail with MALFORMED, NOT_PREPARED, OUT_OF_RANGE, PARENT_ORDER, TRUNCATED,
 * UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_prepared_rig_check(const sinew_prepared_rig *rig,
                                      uint32_t *out,
                                      sinew_error *error);

/** Writes every joint's rest transform to `pose`.
 * Buffers: pose[joint_count].
 * Can fail with LENGTH_MISMATCH, MALFORMED, NOT_PREPARED, TRUNCATED, UNSUPPORTED_VERSION, or as
 * any call can. */
sinew_status sinew_prepared_rig_rest_pose(const sinew_prepared_rig *rig,
                                          sinew_transform3 *pose,
                                          size_t joint_count,
                                          sinew_error *error);

/** Writes each joint's matrix in model space to `world`: the bits of sinew_rig3_forward_kinematics,
 * sooner.
 * Buffers: pose[joint_count], world[joint_count].
 * Can fail with LENGTH_MISMATCH, MALFORMED, NOT_PREPARED, NOT_UNIT, OUT_OF_RANGE, TRUNCATED,
 * UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_prepared_rig_forward_kinematics(const sinew_prepared_rig *rig,
                                                   const sinew_transform3 *pose,
                                                   size_t joint_count,
                                                   sinew_affine3 *world,
                                                   sinew_error *error);

/** Brings `world` up to date after the pose has changed at the `changed` joints or under them, as it
 * does in IK. It writes no other matrix, and leaves what forward kinematics would.
 * Buffers: pose[joint_count], world[joint_count], changed[changed_count].
 * Can fail with INDEX_OUT_OF_RANGE, LENGTH_MISMATCH, MALFORMED, NOT_PREPARED, NOT_UNIT,
 * OUT_OF_RANGE, TRUNCATED, UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_prepared_rig_update_subtrees(const sinew_prepared_rig *rig,
                                                const sinew_transform3 *pose,
                                                size_t joint_count,
                                                sinew_affine3 *world,
                                                const uint16_t *changed,
                                                size_t changed_count,
                                                sinew_error *error);

/** Writes `world[used[i]]` times `inverse_binds[i]` to `matrices[i]`: the palette of a mesh, as a GPU
 * or sinew_palette_prepare takes it. With a `used_count` of 0, the mesh uses every joint in order.
 * Buffers: world[joint_count], used[used_count], inverse_binds[matrix_count],
 * matrices[matrix_count].
 * Can fail with INDEX_OUT_OF_RANGE, LENGTH_MISMATCH, OUT_OF_RANGE, or as any call can. */
sinew_status sinew_skinning_matrices(const sinew_affine3 *world,
                                     size_t joint_count,
                                     const uint32_t *used,
                                     size_t used_count,
                                     const sinew_affine3 *inverse_binds,
                                     size_t matrix_count,
                                     sinew_affine3 *matrices,
                                     sinew_error *error);

/** From a pose to a mesh's palette in one call, for a frame with no IK: forward kinematics into
 * `world`, and then sinew_skinning_matrices.
 * Buffers: pose[joint_count], world[joint_count], used[used_count], inverse_binds[matrix_count],
 * matrices[matrix_count].
 * Can fail with INDEX_OUT_OF_RANGE, LENGTH_MISMATCH, MALFORMED, NOT_PREPARED, NOT_UNIT,
 * OUT_OF_RANGE, TRUNCATED, UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_prepared_rig_pose_to_skinning_matrices(const sinew_prepared_rig *rig,
                                                          const sinew_transform3 *pose,
                                                          size_t joint_count,
                                                          sinew_affine3 *world,
                                                          const uint32_t *used,
                                                          size_t used_count,
                                                          const sinew_affine3 *inverse_binds,
                                                          size_t matrix_count,
                                                          sinew_affine3 *matrices,
                                                          sinew_error *error);

/** The words that sinew_rig3_prepare needs. */
#define SINEW_PREPARED_RIG_LEN(joint_count) (2 + 15 * (size_t)(joint_count))

/* ================================================================================================
 * Articulations
 *
 * An articulation adds degrees of freedom, limits and couplings to a 3D rig. Its values are an
 * array in the order of the joints: a sinew_angle for a hinge, a sinew_fx for a slide, three angles
 * for a ball or a free joint, and three lengths and then three angles for a floating one.
 */

/** A joint that does not move. */
#define SINEW_JOINT_FIXED 0

/** A joint that rotates about its axis. */
#define SINEW_JOINT_HINGE 1

/** A joint that moves along its axis. */
#define SINEW_JOINT_SLIDE 2

/** A joint that twists about its axis, and then swings the axis within a cone. Its values are the
 * x, y and z of one vector: the part along the axis is the twist, and the part across it is the
 * swing's own axis times its angle. */
#define SINEW_JOINT_BALL 3

/** A joint that rotates any way but stays in place; for six degrees of freedom see
 * SINEW_JOINT_FLOATING. Its values are a rotation vector: the axis times the angle. */
#define SINEW_JOINT_FREE 4

/** A joint that moves and rotates any way. Its values are three lengths that are added to its rest
 * position, in its parent's space, and a rotation vector. */
#define SINEW_JOINT_FLOATING 5

/** The most couplings that an articulation can have. */
#define SINEW_MAX_COUPLINGS 256

/** The value of one degree of freedom: an angle in Q8.24 turns for a hinge or a ball, and a length
 * in Q16.16 for a slide. */
typedef int32_t sinew_joint_value;

/** Makes one value follow another: follower = `offset` + leader * `follower_travel` /
 * `leader_travel`. Couplings with the same follower add up.
 *
 * It serves for URDF's mimic joints, a finger on one tendon, or an eyelid that follows its eye.
 * The follower's limits hold back a hinge or a slide that leads it. Behind any other leader it
 * stops at its limits, and the leader goes on. */
typedef struct sinew_coupling {
    /** The index of the value that follows, which is that of a hinge or a slide. */
    uint16_t follower;
    /** The index of the value that leads. It may follow others in turn. */
    uint16_t leader;
    /** How far the follower moves while the leader moves by `leader_travel`. */
    sinew_joint_value follower_travel;
    /** Above 0. */
    sinew_joint_value leader_travel;
    /** The follower's value when the leader's is 0. */
    sinew_joint_value offset;
} sinew_coupling;

/** The degrees of freedom and the limits of one joint. The motion follows the joint's rest
 * transform, so values of 0 are the rest pose. */
typedef struct sinew_joint_motion {
    /** 0 fixed, 1 hinge, 2 slide, 3 ball, 4 free or 5 floating. */
    uint32_t kind;
    /** The axis of a hinge, a slide or a ball, in the joint's own frame; of any length but 0. */
    sinew_dir3 axis;
    /** The least angle of a hinge, travel of a slide or twist of a ball, which lies within +-180 degrees;
     * 0 for other joints. */
    sinew_joint_value min;
    /** The greatest, at least `min`. A hinge whose limits are the least and the greatest 32-bit
     * numbers has none. */
    sinew_joint_value max;
    /** How far a ball may swing its axis, from 0 degrees to 180 degrees; 0 for other joints. */
    sinew_angle cone;
    /** Must be 0. */
    uint32_t reserved;
} sinew_joint_motion;

/** A rig with degrees of freedom, limits and couplings. Every call checks it.
 * Buffers: joints[joint_count], motions[joint_count], couplings[coupling_count]. */
typedef struct sinew_articulation {
    /** The rig. */
    const sinew_joint3 *joints;
    /** How each joint moves. */
    const sinew_joint_motion *motions;
    /** The number of joints. */
    size_t joint_count;
    /** In the order that sinew_couplings_sort gives. */
    const sinew_coupling *couplings;
    /** The number of couplings, which may be 0. */
    size_t coupling_count;
} sinew_articulation;

/** Puts couplings in the order that an articulation needs: those of one follower together, and
 * before any in which it leads. After a cycle, the error's index is that of a coupling on it, in the
 * array as it is left.
 * Buffers: couplings[coupling_count].
 * Can fail with COUPLING_CYCLE, or as any call can. */
sinew_status sinew_couplings_sort(sinew_coupling *couplings,
                                  size_t coupling_count,
                                  sinew_error *error);

/** The legal rotation nearest to `from_rest`, which is what follows the joint's rest rotation. One
 * that is legal but for rounding keeps its bits, and zero counts as no rotation.
 * Can fail with INVALID_LIMIT, ZERO_LENGTH, or as any call can. */
sinew_status sinew_joint_motion_limit_rotation(const sinew_joint_motion *motion,
                                               const sinew_quat *from_rest,
                                               sinew_quat *out,
                                               sinew_error *error);

/** Checks an articulation, as every other call does too, and gives the number of its values.
 * Can fail with COUPLING_CYCLE, INDEX_OUT_OF_RANGE, INVALID_COUPLING, INVALID_LIMIT,
 * OUT_OF_RANGE, PARENT_ORDER, ZERO_LENGTH, or as any call can. */
sinew_status sinew_articulation_value_count(const sinew_articulation *articulation,
                                            uint32_t *out,
                                            sinew_error *error);

/** The index of a joint's first value: the number of those before it.
 * Can fail with COUPLING_CYCLE, INDEX_OUT_OF_RANGE, INVALID_COUPLING, INVALID_LIMIT,
 * OUT_OF_RANGE, PARENT_ORDER, ZERO_LENGTH, or as any call can. */
sinew_status sinew_articulation_first_value(const sinew_articulation *articulation,
                                            uint16_t joint,
                                            uint32_t *out,
                                            sinew_error *error);

/** Writes the values in the middle of every range that limits and couplings leave. They are 0 where
 * there are no limits.
 * Buffers: values[value_count].
 * Can fail with COUPLING_CYCLE, INDEX_OUT_OF_RANGE, INVALID_COUPLING, INVALID_LIMIT,
 * OUT_OF_RANGE, PARENT_ORDER, LENGTH_MISMATCH, ZERO_LENGTH, or as any call can. */
sinew_status sinew_articulation_mid_range(const sinew_articulation *articulation,
                                          sinew_joint_value *values,
                                          size_t value_count,
                                          sinew_error *error);

/** Moves each joint that is outside its limits to the nearest legal value, and sets each follower
 * from its leaders. A hinge with less than a turn of range goes by direction.
 * Buffers: values[value_count].
 * Can fail with COUPLING_CYCLE, INDEX_OUT_OF_RANGE, INVALID_COUPLING, INVALID_LIMIT,
 * OUT_OF_RANGE, PARENT_ORDER, LENGTH_MISMATCH, ZERO_LENGTH, or as any call can. */
sinew_status sinew_articulation_apply_limits(const sinew_articulation *articulation,
                                             sinew_joint_value *values,
                                             size_t value_count,
                                             sinew_error *error);

/** Writes the pose of these values. Limits and couplings are not applied. A joint or a value that is
 * out of range may leave the pose partly written.
 * Buffers: values[value_count], pose[joint_count].
 * Can fail with COUPLING_CYCLE, INDEX_OUT_OF_RANGE, INVALID_COUPLING, INVALID_LIMIT,
 * OUT_OF_RANGE, PARENT_ORDER, LENGTH_MISMATCH, NOT_UNIT, ZERO_LENGTH, or as any call can. */
sinew_status sinew_articulation_to_pose(const sinew_articulation *articulation,
                                        const sinew_joint_value *values,
                                        size_t value_count,
                                        sinew_transform3 *pose,
                                        size_t joint_count,
                                        sinew_error *error);

/** Writes the values that come nearest to a pose: what a joint cannot do is dropped. Limits and
 * couplings are not applied. A joint that is out of range may leave the values partly
 * written.
 * Buffers: pose[joint_count], values[value_count].
 * Can fail with COUPLING_CYCLE, INDEX_OUT_OF_RANGE, INVALID_COUPLING, INVALID_LIMIT,
 * OUT_OF_RANGE, PARENT_ORDER, LENGTH_MISMATCH, NOT_UNIT, ZERO_LENGTH, or as any call can. */
sinew_status sinew_articulation_to_values(const sinew_articulation *articulation,
                                          const sinew_transform3 *pose,
                                          size_t joint_count,
                                          sinew_joint_value *values,
                                          size_t value_count,
                                          sinew_error *error);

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

/* ================================================================================================
 * 2D rigs and poses
 *
 * A rig is a constant array of bones, each parent before its children. A pose is an array with one
 * element for each bone: write its fields to set a transform, a pose angle or a length.
 */

/** world = parent * translate * rotate * scale, as in most engines. */
#define SINEW_INHERIT_MATRIX 0

/** Rotations add and scales multiply on each axis, so nothing shears. */
#define SINEW_INHERIT_COMPONENTS 1

/** The longest name of a bone, in bytes of UTF-8. */
#define SINEW_NAME_MAX_LEN 31

/** One bone of a 2D rig. It lies along its own +x. */
typedef struct sinew_bone2 {
    /** The index of an earlier bone, or 65535 (`NO_PARENT`) for a child of the skeleton itself. */
    uint16_t parent;
    /** 1 if the two limits below apply, else 0. */
    uint16_t limited;
    /** The bone at rest, in its parent's space. */
    sinew_transform2 rest;
    /** The length that a new pose starts with, in the bone's own space. */
    sinew_fx length;
    /** The least that CCD lets the bone's rotation and pose angle add up to. */
    sinew_angle min_angle;
    /** The most; not below `min_angle`. The range may span 180 degrees. */
    sinew_angle max_angle;
    /** Must be 0. */
    uint32_t reserved;
} sinew_bone2;

/** One bone of a 2D pose. */
typedef struct sinew_bone_pose2 {
    /** The bone in its parent's space. Solvers change its rotation and nothing else. */
    sinew_transform2 local;
    /** The pose angle, which adds to the rotation and which solvers leave alone. */
    sinew_angle angle;
    /** The bone's tip is where a child at (length, 0) would sit; strictly within +-16384. */
    sinew_fx length;
} sinew_bone_pose2;

/** A name of up to 31 bytes of UTF-8. */
typedef struct sinew_bone_name {
    /** The text, and then a 0. */
    uint8_t text[32];
} sinew_bone_name;

/** A node's handle. It means that node through every edit and is never used again; 0 is no node. */
typedef uint32_t sinew_node_id;

/** Room for one node of an editor. Its fields are the library's own. */
typedef struct sinew_node2 {
    sinew_node_id id;
    uint16_t is_group;
    uint16_t mark;
    uint16_t place;
    uint16_t span;
    sinew_bone_name name;
} sinew_node2;

/** A 2D rig, its pose and its place in the world.
 * Buffers: bones[bone_count], pose[bone_count], nodes[bone_count]. */
typedef struct sinew_skeleton2 {
    /** The rig. */
    const sinew_bone2 *bones;
    /** The pose, with one element for each bone. */
    sinew_bone_pose2 *pose;
    /** Null for a constant rig; sinew_editor2_skeleton sets it. */
    const sinew_node2 *nodes;
    /** The number of bones, up to 65535. */
    size_t bone_count;
    /** Where the skeleton lies in the world. Its roots inherit from this. */
    sinew_transform2 transform;
    /** A SINEW_INHERIT_* constant. */
    uint32_t inheritance;
} sinew_skeleton2;

/** An offset as a length and a direction. */
typedef struct sinew_polar {
    /** The length, saturated. */
    sinew_fx length;
    /** The direction, from -180 to 180 degrees; 0 for a length of 0. */
    sinew_angle angle;
} sinew_polar;

/** Starts a pose: every bone at rest, at its rig's length.
 * Buffers: bones[bone_count], pose[bone_count].
 * Can fail with INVALID_LIMIT, PARENT_ORDER, or as any call can. */
sinew_status sinew_rig2_rest_pose(const sinew_bone2 *bones,
                                  size_t bone_count,
                                  sinew_bone_pose2 *pose,
                                  sinew_error *error);

/** Puts bones back to their rest transforms and zeroes their pose angles; lengths stay. It takes any
 * run of bones: for bone i alone, pass `bones + i`, 1 and `pose + i`.
 * Buffers: bones[bone_count], pose[bone_count].
 * Fails only as any call can. */
sinew_status sinew_rig2_reset(const sinew_bone2 *bones,
                              size_t bone_count,
                              sinew_bone_pose2 *pose,
                              sinew_error *error);

/** Takes each bone's position, rotation and scale as its rest transform, and zeroes its pose angle.
 * It takes any run of bones, as sinew_rig2_reset does.
 * Buffers: bones[bone_count], pose[bone_count].
 * Fails only as any call can. */
sinew_status sinew_rig2_capture_rest(sinew_bone2 *bones,
                                     size_t bone_count,
                                     sinew_bone_pose2 *pose,
                                     sinew_error *error);

/** Writes the index of the first of `names` that is `name`, or returns SINEW_NOT_FOUND.
 * Buffers: names[name_count].
 * Can fail with INVALID_NAME, or as any call can. */
sinew_status sinew_rig2_find(const sinew_bone_name *names,
                             size_t name_count,
                             const char *name,
                             uint16_t *bone,
                             sinew_error *error);

/** Writes each bone's world matrix to `world`, which has an element for each. A bone that is out of
 * range may leave the matrices partly written.
 * Buffers: world[skeleton.bone_count].
 * Can fail with INDEX_OUT_OF_RANGE, INVALID_LIMIT, OUT_OF_RANGE, PARENT_ORDER, or as any call
 * can. */
sinew_status sinew_skeleton2_forward_kinematics(const sinew_skeleton2 *skeleton,
                                                sinew_affine2 *world,
                                                sinew_error *error);

/** One bone's world matrix. Its last bits can differ from forward kinematics'.
 * Can fail with INDEX_OUT_OF_RANGE, INVALID_LIMIT, OUT_OF_RANGE, PARENT_ORDER, or as any call
 * can. */
sinew_status sinew_skeleton2_world_matrix(const sinew_skeleton2 *skeleton,
                                          uint16_t bone,
                                          sinew_affine2 *out,
                                          sinew_error *error);

/** Where a bone's tip lies in the world.
 * Can fail with INDEX_OUT_OF_RANGE, INVALID_LIMIT, OUT_OF_RANGE, PARENT_ORDER, or as any call
 * can. */
sinew_status sinew_skeleton2_world_tip(const sinew_skeleton2 *skeleton,
                                       uint16_t bone,
                                       sinew_vec2 *out,
                                       sinew_error *error);

/** The world length and direction of an offset in a bone's space.
 * Can fail with INDEX_OUT_OF_RANGE, INVALID_LIMIT, OUT_OF_RANGE, PARENT_ORDER, or as any call
 * can. */
sinew_status sinew_skeleton2_world_offset(const sinew_skeleton2 *skeleton,
                                          uint16_t bone,
                                          const sinew_vec2 *offset,
                                          sinew_polar *out,
                                          sinew_error *error);

/** An initialiser for an unrotated bone at a constant position in its parent's space. */
#define SINEW_BONE2(parent, x, y, length) \
    {(parent), 0, SINEW_TRANSFORM2_AT(x, y), SINEW_FX(length), 0, 0, 0}

/** The same with angle limits, in degrees. */
#define SINEW_BONE2_LIMITED(parent, x, y, length, min, max) \
    {(parent), 1, SINEW_TRANSFORM2_AT(x, y), SINEW_FX(length), SINEW_DEG(min), SINEW_DEG(max), 0}

/** An initialiser for a skeleton at the world's origin, with matrix inheritance. */
#define SINEW_SKELETON2(bones, pose, bone_count) \
    {(bones), (pose), NULL, (bone_count), SINEW_TRANSFORM2_AT(0, 0), SINEW_INHERIT_MATRIX}

/* ================================================================================================
 * Editing a 2D skeleton
 *
 * Nodes are bones or plain groups. Bone indices are the depth-first pre-order of the bones whose
 * every ancestor is a bone, so an edit can change them; a sinew_node_id lasts. As a parent, 0 is the
 * skeleton itself. Each call takes time linear in the nodes.
 */

/** A bone whose every ancestor is a bone. */
#define SINEW_NODE_BONE 0

/** A plain grouping node. */
#define SINEW_NODE_GROUP 1

/** A bone with a group above it. It keeps its data, but has no index and is not posed. */
#define SINEW_NODE_LEFT_OUT 2

/** An editor's counters, to read only. All zero is an empty skeleton. */
typedef struct sinew_editor2_state {
    /** The nodes in use: bones, groups and what lies under groups. */
    uint16_t node_count;
    /** The skeleton's bones, which are the first elements of each array. */
    uint16_t bone_count;
    /** Moves whenever a bone joins or leaves the skeleton, or moves within it. */
    uint32_t revision;
    /** The handles given out so far. */
    uint32_t issued;
    uint32_t reserved;
} sinew_editor2_state;

/** A 2D skeleton whose nodes come and go, in three arrays of the caller's.
 * Buffers: bones[capacity], pose[capacity], nodes[capacity]. */
typedef struct sinew_editor2 {
    /** The rig, by bone index. Only the editor may change a parent. */
    sinew_bone2 *bones;
    /** The pose, by bone index. */
    sinew_bone_pose2 *pose;
    /** The editor's own records. */
    sinew_node2 *nodes;
    /** The elements in each array: the most nodes there can be. */
    size_t capacity;
    /** The counts and the revision; all zero at first. */
    sinew_editor2_state state;
} sinew_editor2;

/** What an editor knows of a node. */
typedef struct sinew_node2_info {
    /** Its name. */
    sinew_bone_name name;
    /** Its parent, or 0 for the skeleton itself. */
    sinew_node_id parent;
    /** A SINEW_NODE_* constant. */
    uint16_t role;
    /** For SINEW_NODE_BONE its index, which holds until the revision moves; else 65535. */
    uint16_t index;
    /** Written as 0. */
    uint32_t reserved[2];
} sinew_node2_info;

/** Adds a bone, at rest, as the last child of `parent`. `name` may be empty and may repeat. `node`,
 * which may be null, gets the handle.
 * Can fail with CAPACITY_FULL, INVALID_LIMIT, INVALID_NAME, NODE_GONE, NOT_PREPARED,
 * PARENT_ORDER, or as any call can. */
sinew_status sinew_editor2_add_bone(sinew_editor2 *editor,
                                    sinew_node_id parent,
                                    const char *name,
                                    const sinew_transform2 *rest,
                                    sinew_fx length,
                                    sinew_node_id *node,
                                    sinew_error *error);

/** Adds a grouping node, which never renumbers a bone. `node`, which may be null, gets the handle.
 * Can fail with CAPACITY_FULL, INVALID_LIMIT, INVALID_NAME, NODE_GONE, NOT_PREPARED,
 * PARENT_ORDER, or as any call can. */
sinew_status sinew_editor2_add_group(sinew_editor2 *editor,
                                     sinew_node_id parent,
                                     const char *name,
                                     sinew_node_id *node,
                                     sinew_error *error);

/** Removes a node and everything under it.
 * Can fail with INVALID_LIMIT, NODE_GONE, NOT_PREPARED, PARENT_ORDER, or as any call can. */
sinew_status sinew_editor2_remove(sinew_editor2 *editor,
                                  sinew_node_id node,
                                  sinew_error *error);

/** Makes a node, with everything under it, the last child of `parent`. Local transforms stay, and a
 * cycle is refused.
 * Can fail with CYCLE, INVALID_LIMIT, NODE_GONE, NOT_PREPARED, PARENT_ORDER, or as any call can. */
sinew_status sinew_editor2_reparent(sinew_editor2 *editor,
                                    sinew_node_id node,
                                    sinew_node_id parent,
                                    sinew_error *error);

/** Gives a node another name.
 * Can fail with INVALID_LIMIT, INVALID_NAME, NODE_GONE, NOT_PREPARED, PARENT_ORDER, or as any
 * call can. */
sinew_status sinew_editor2_rename(sinew_editor2 *editor,
                                  sinew_node_id node,
                                  const char *name,
                                  sinew_error *error);

/** Sets a bone's rest transform. Its pose stays until it is reset.
 * Can fail with INVALID_LIMIT, NODE_GONE, NOT_A_BONE, NOT_PREPARED, PARENT_ORDER, or as any call
 * can. */
sinew_status sinew_editor2_set_rest(sinew_editor2 *editor,
                                    sinew_node_id node,
                                    const sinew_transform2 *rest,
                                    sinew_error *error);

/** Gives a bone angle limits if `limited` is 1, or frees it if 0.
 * Can fail with INVALID_LIMIT, NODE_GONE, NOT_A_BONE, NOT_PREPARED, PARENT_ORDER, or as any call
 * can. */
sinew_status sinew_editor2_set_limits(sinew_editor2 *editor,
                                      sinew_node_id node,
                                      uint32_t limited,
                                      sinew_angle min_angle,
                                      sinew_angle max_angle,
                                      sinew_error *error);

/** Writes the handle of the first node with this name, bones first, or returns SINEW_NOT_FOUND.
 * Can fail with INVALID_LIMIT, INVALID_NAME, NOT_PREPARED, PARENT_ORDER, or as any call can. */
sinew_status sinew_editor2_find(sinew_editor2 *editor,
                                const char *name,
                                sinew_node_id *node,
                                sinew_error *error);

/** Writes the handle of a node by its place: below `state.bone_count` that is a bone index, and the
 * other nodes follow, up to `state.node_count`.
 * Can fail with INDEX_OUT_OF_RANGE, INVALID_LIMIT, NOT_PREPARED, PARENT_ORDER, or as any call
 * can. */
sinew_status sinew_editor2_node(sinew_editor2 *editor,
                                uint16_t index,
                                sinew_node_id *node,
                                sinew_error *error);

/** Writes a node's name, parent, role and bone index.
 * Can fail with INVALID_LIMIT, NODE_GONE, NOT_PREPARED, PARENT_ORDER, or as any call can. */
sinew_status sinew_editor2_info(sinew_editor2 *editor,
                                sinew_node_id node,
                                sinew_node2_info *info,
                                sinew_error *error);

/** Lists the topmost of the bones that a group above them leaves out of the skeleton. There are
 * fewer than `state.node_count`; with a capacity of 0 it only counts them.
 * Buffers: strays[stray_capacity].
 * Can fail with BUFFER_TOO_SMALL, INVALID_LIMIT, NOT_PREPARED, PARENT_ORDER, or as any call can. */
sinew_status sinew_editor2_strays(sinew_editor2 *editor,
                                  sinew_node_id *strays,
                                  size_t stray_capacity,
                                  size_t *stray_count,
                                  sinew_error *error);

/** Points `skeleton` at the editor's bones, and leaves its transform and inheritance alone. Call it
 * again when the revision has moved.
 * Can fail with INVALID_LIMIT, NOT_PREPARED, PARENT_ORDER, or as any call can. */
sinew_status sinew_editor2_skeleton(sinew_editor2 *editor,
                                    sinew_skeleton2 *skeleton,
                                    sinew_error *error);

/** An initialiser for an empty editor over three arrays of `capacity` elements each. */
#define SINEW_EDITOR2(bones, pose, nodes, capacity) {(bones), (pose), (nodes), (capacity), {0, 0, 0, 0, 0}}

/* ================================================================================================
 * Playing once or in a loop
 *
 * Time is in microseconds, and may be negative. To play backwards, let it fall.
 */

/** Before the start and after the end, the first and the last moment hold. */
#define SINEW_PLAYBACK_ONCE 0

/** It repeats without end, in both directions, and never drifts. */
#define SINEW_PLAYBACK_LOOP 1

/* ================================================================================================
 * Clips
 *
 * A clip is a compressed animation of every joint of a rig. Sampling keeps no state: a pose depends
 * on the time alone, so a game can roll back, and one clip serves any number of characters and threads.
 */

/** A stored clip, as an asset gives it.
 * Buffers: words[word_count]. */
typedef struct sinew_clip {
    /** The stored form. Calls check its header alone, and stay within it whatever the rest holds. */
    const uint32_t *words;
    /** The number of words. */
    size_t word_count;
} sinew_clip;

/** Checks all of a clip that was stored apart from an asset, which checks its own.
 * Can fail with MALFORMED, TRUNCATED, UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_clip_check(const sinew_clip *clip, sinew_error *error);

/** The time of a clip's last key, in microseconds. The first is at 0.
 * Can fail with MALFORMED, TRUNCATED, UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_clip_duration_us(const sinew_clip *clip,
                                    int64_t *out,
                                    sinew_error *error);

/** The number of joints in the pose that a clip fills.
 * Can fail with MALFORMED, TRUNCATED, UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_clip_joint_count(const sinew_clip *clip, size_t *out, sinew_error *error);

/** Writes every joint's local transform at a time to `pose`.
 * Buffers: pose[joint_count].
 * Can fail with LENGTH_MISMATCH, MALFORMED, TRUNCATED, UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_clip_sample(const sinew_clip *clip,
                               int64_t time_us,
                               uint32_t playback,
                               sinew_transform3 *pose,
                               size_t joint_count,
                               sinew_error *error);

/* ================================================================================================
 * Root motion
 *
 * A clip that travels can move the character instead: add its root motion to the character's place
 * in each frame, and show the pose in place. `root` is the rig's root, or the hips if that stays behind.
 */

/** Which of a root joint's motion moves the whole character. */
typedef struct sinew_root_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** The vertical, in model space; +y by default. Motion along it stays in the pose. */
    sinew_dir3 up;
    /** Whether the joint's rotation about `up` turns the character; 1 by default. Give 0 for hips
     * that only sway, and for a cartwheel, which has no heading when upside down. */
    uint32_t extract_heading;
} sinew_root_options;

/** How a character moves between two times: first along `translation`, and then about itself. */
typedef struct sinew_root_motion {
    /** The move along the ground, in the character's model space as it is at the first time. */
    sinew_vec3 translation;
    /** The right-handed rotation about `up`, within half a turn. */
    sinew_angle heading;
} sinew_root_motion;

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_root_options_init(sinew_root_options *options, size_t size);

/** How the joint `root` moves the character from one time to another, which may be earlier or any
 * number of laps away.
 * Buffers: joints[joint_count].
 * Can fail with INDEX_OUT_OF_RANGE, LENGTH_MISMATCH, MALFORMED, NOT_UNIT, OUT_OF_RANGE,
 * PARENT_ORDER, SINGULAR, TRUNCATED, UNSUPPORTED_VERSION, ZERO_LENGTH, or as any call can. */
sinew_status sinew_clip_root_motion(const sinew_clip *clip,
                                    const sinew_joint3 *joints,
                                    size_t joint_count,
                                    uint16_t root,
                                    const sinew_root_options *options,
                                    int64_t from_us,
                                    int64_t to_us,
                                    uint32_t playback,
                                    sinew_root_motion *out,
                                    sinew_error *error);

/** Samples a clip without its root motion: the joint `root` stays over the place where it starts. It
 * still rises, falls and leans. A refusal may leave the plain sample in `pose`.
 * Buffers: joints[joint_count], pose[joint_count].
 * Can fail with INDEX_OUT_OF_RANGE, LENGTH_MISMATCH, MALFORMED, NOT_UNIT, OUT_OF_RANGE,
 * PARENT_ORDER, SINGULAR, TRUNCATED, UNSUPPORTED_VERSION, ZERO_LENGTH, or as any call can. */
sinew_status sinew_clip_sample_in_place(const sinew_clip *clip,
                                        const sinew_joint3 *joints,
                                        size_t joint_count,
                                        uint16_t root,
                                        const sinew_root_options *options,
                                        int64_t time_us,
                                        uint32_t playback,
                                        sinew_transform3 *pose,
                                        sinew_error *error);

/* ================================================================================================
 * Scalar curves
 *
 * A clip's morph weights: one curve for each of the asset's morph targets, with keys at any times.
 * Sampling keeps no state.
 */

/** Stored curves, as an asset gives them.
 * Buffers: words[word_count]. */
typedef struct sinew_curves {
    /** The stored form. */
    const uint32_t *words;
    /** The number of words. */
    size_t word_count;
} sinew_curves;

/** The number of curves.
 * Can fail with MALFORMED, TRUNCATED, UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_curves_count(const sinew_curves *curves,
                                uint32_t *out,
                                sinew_error *error);

/** Writes each curve's value at a time. Before a curve's first key and after its last, that key's
 * value holds.
 * Buffers: values[value_count].
 * Can fail with LENGTH_MISMATCH, MALFORMED, TRUNCATED, UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_curves_sample(const sinew_curves *curves,
                                 int64_t time_us,
                                 uint32_t playback,
                                 sinew_fx *values,
                                 size_t value_count,
                                 sinew_error *error);

/* ================================================================================================
 * Events
 *
 * The named moments of a clip, such as its footsteps. Ask each frame for those between the last
 * frame's time and this one's, and each pass gives each event once: across a loop's end, over
 * several loops, and backwards.
 */

/** Stored events, as an asset gives them.
 * Buffers: words[word_count]. */
typedef struct sinew_events {
    /** The stored form. */
    const uint32_t *words;
    /** The number of words. */
    size_t word_count;
} sinew_events;

/** A named moment: a footstep in a clip, or a cue in a show. */
typedef struct sinew_event {
    /** Microseconds from the start of its clip or show. */
    uint32_t time_us;
    /** The index of its name among the asset's event names, which all clips and shows share. */
    uint32_t name_index;
} sinew_event;

/** The number of events that sinew_events_between gives.
 * Can fail with MALFORMED, TRUNCATED, UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_events_count_between(const sinew_events *events,
                                        int64_t from_us,
                                        int64_t to_us,
                                        uint32_t playback,
                                        uint32_t *out,
                                        sinew_error *error);

/** Writes the events that a play head passes from one time to another, in the order that it meets
 * them, and their `count`. Going forwards, an event fires in the step that reaches its time; going
 * backwards, in the step that leaves it. One at time 0 counts as just after 0.
 * Buffers: fired[capacity].
 * Can fail with BUFFER_TOO_SMALL, MALFORMED, TRUNCATED, UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_events_between(const sinew_events *events,
                                  int64_t from_us,
                                  int64_t to_us,
                                  uint32_t playback,
                                  sinew_event *fired,
                                  size_t capacity,
                                  uint32_t *count,
                                  sinew_error *error);

/* ================================================================================================
 * Blending poses
 *
 * Rotations take the short way, and come out at length 1. Transforms are not checked here: forward
 * kinematics refuses those that are wrong.
 */

/** Options for sinew_blend. */
typedef struct sinew_blend_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** Where a joint's weights sum to less than this, its rest transform makes up the difference.
     * Above 0 and at most 1. Default 0.1. */
    sinew_fx rest_threshold;
    /** 1 keeps to plain integer code, which gives the same bits as the vector paths. Default 0. */
    uint32_t force_scalar;
} sinew_blend_options;

/** A pose, and how much of it to take.
 * Buffers: pose[joint_count], mask[mask_count]. */
typedef struct sinew_layer {
    /** One transform for each joint. */
    const sinew_transform3 *pose;
    /** The number of joints. */
    size_t joint_count;
    /** The weight of the whole layer. */
    sinew_fx weight;
    /** Must be 0. */
    uint32_t reserved;
    /** A factor of the weight for each joint, which is held between 0 and 1. */
    const sinew_fx *mask;
    /** The number of joints, or 0 for no mask. */
    size_t mask_count;
} sinew_layer;

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_blend_options_init(sinew_blend_options *options, size_t size);

/** Writes the weighted mean of any number of layers to `pose`. No weight may be negative, and only
 * their ratios matter, unless they sum to less than the rest threshold.
 * Buffers: layers[layer_count], pose[joint_count].
 * Can fail with INVALID_OPTION, LENGTH_MISMATCH, MALFORMED, NOT_PREPARED, OUT_OF_RANGE,
 * TRUNCATED, UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_blend(const sinew_prepared_rig *rig,
                         const sinew_layer *layers,
                         size_t layer_count,
                         const sinew_blend_options *options,
                         sinew_transform3 *pose,
                         size_t joint_count,
                         sinew_error *error);

/** Moves `pose` towards a layer, in place, by the layer's weight from 0 to 1. With a mask this lays one
 * part of a body over another, and other joints keep their bits.
 * Buffers: pose[joint_count].
 * Can fail with LENGTH_MISMATCH, OUT_OF_RANGE, or as any call can. */
sinew_status sinew_cross_fade(sinew_transform3 *pose,
                              size_t joint_count,
                              const sinew_layer *layer,
                              sinew_error *error);

/** The weight of a fade that began `elapsed_us` ago: 0 until then, 1 from `duration_us` on, and a
 * smoothstep between.
 * Never fails. */
sinew_fx sinew_fade_weight(int64_t elapsed_us, uint32_t duration_us);

/** Turns `pose` into its difference from `reference`, in place, for sinew_apply_additive.
 * Buffers: pose[joint_count], reference[joint_count].
 * Fails only as any call can. */
sinew_status sinew_make_additive(sinew_transform3 *pose,
                                 size_t joint_count,
                                 const sinew_transform3 *reference,
                                 sinew_error *error);

/** Lays a difference that sinew_make_additive made on top of `pose`, in place. The layer's weight is
 * from -1 to 1, and a negative one takes the difference away.
 * Buffers: pose[joint_count].
 * Can fail with LENGTH_MISMATCH, OUT_OF_RANGE, or as any call can. */
sinew_status sinew_apply_additive(sinew_transform3 *pose,
                                  size_t joint_count,
                                  const sinew_layer *layer,
                                  sinew_error *error);

/** Sets a mask to a `weight` from 0 to 1 at a joint and all its descendants, and leaves the rest.
 * Buffers: mask[joint_count].
 * Can fail with INDEX_OUT_OF_RANGE, LENGTH_MISMATCH, MALFORMED, NOT_PREPARED, OUT_OF_RANGE,
 * TRUNCATED, UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_mask_subtree(const sinew_prepared_rig *rig,
                                uint16_t joint,
                                sinew_fx weight,
                                sinew_fx *mask,
                                size_t joint_count,
                                sinew_error *error);

/* ================================================================================================
 * What every IK solver reports
 *
 * Missing a target is not an error. A solver then returns SINEW_OUT_OF_REACH or
 * SINEW_ITERATION_LIMIT, and its outputs hold the best legal pose that it found.
 */

/** How near a solver came to its target, and at what cost. */
typedef struct sinew_ik_report {
    /** What the solver returned: SINEW_OK when the target was reached, else SINEW_OUT_OF_REACH or
     * SINEW_ITERATION_LIMIT. */
    sinew_status status;
    /** What is left between the tip and the target, in the target's space; saturated. */
    sinew_fx distance;
    /** The iterations used; 0 for a solver in closed form. */
    uint32_t iterations;
    /** Written as 0. */
    uint32_t reserved[3];
} sinew_ik_report;

/** The finest distance that solvers can tell from 0 on a limb of this reach: 0.00001 * `reach`,
 * rounded down, and 4 least significant bits. A smaller tolerance is raised to it.
 * Never fails. */
sinew_fx sinew_ik_least_tolerance(sinew_fx reach);

/* ================================================================================================
 * 2D two-bone IK and CCD
 *
 * Targets are in world space. Both solvers work under mirrored and non-uniform scale, and change
 * only rotations. Their `report`, which may be null, is of the pose as written, after `mix`.
 */

/** The pose of a limb in the plane. */
typedef struct sinew_two_bone2_result {
    /** The upper segment's direction from +x, above -180 and up to 180 degrees. */
    sinew_angle upper;
    /** The lower segment's angle from the upper: 0 to -180 degrees, or flipped 0 to 180. */
    sinew_angle lower;
    /** Its distance is how far the target lies outside the limb's reach. */
    sinew_ik_report report;
    /** Written as 0. */
    uint32_t reserved[2];
} sinew_two_bone2_result;

/** The options of sinew_two_bone2_solve_pose. */
typedef struct sinew_two_bone2_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** 1 puts the upper segment at a negative angle from the line from root to target, not a
     * positive one. Under matrix inheritance that is judged in the upper bone's parent's space. */
    uint32_t flip;
    /** From 0, the incoming pose, to 1, the solved one (the default). */
    sinew_fx mix;
} sinew_two_bone2_options;

/** The options of sinew_ccd2_solve. */
typedef struct sinew_ccd2_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** The bones that rotate, from the tip bone upwards: 1 to 65535, and 2 by default. The chain stops
     * at the skeleton. */
    uint32_t chain_length;
    /** The most rounds over the chain, at least 1; 10 by default. */
    uint32_t max_iterations;
    /** The world distance that counts as reached; 1 by default, which suits pixels. */
    sinew_fx tolerance;
    /** From 0, the incoming pose, to 1, the solved one (the default). */
    sinew_fx mix;
} sinew_ccd2_options;

/** Bends a limb that is rooted at the origin, with no skeleton: the cheapest solver. The upper
 * segment lies at a positive angle from the line to the target, or with `flip` at a negative one.
 * A target too far or too near gives the closest pose, and SINEW_OUT_OF_REACH.
 * Can fail with LOWER_SEGMENT_ZERO, OUT_OF_RANGE, UPPER_SEGMENT_ZERO, or as any call can. */
sinew_status sinew_two_bone2_solve(sinew_fx upper_length,
                                   sinew_fx lower_length,
                                   const sinew_vec2 *target,
                                   uint32_t flip,
                                   sinew_two_bone2_result *out,
                                   sinew_error *error);

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_two_bone2_options_init(sinew_two_bone2_options *options, size_t size);

/** Rotates `upper` and its child `lower` so that the lower's tip meets the target, or comes as near as
 * it can. The upper segment runs to where the lower bone sits. Angle limits play no part.
 * Can fail with INDEX_OUT_OF_RANGE, INVALID_LIMIT, INVALID_OPTION, LOWER_SEGMENT_ZERO,
 * NOT_ADJACENT, OUT_OF_RANGE, PARENT_ORDER, SINGULAR, UPPER_SEGMENT_ZERO, or as any call can. */
sinew_status sinew_two_bone2_solve_pose(const sinew_skeleton2 *skeleton,
                                        uint16_t upper,
                                        uint16_t lower,
                                        const sinew_vec2 *target,
                                        const sinew_two_bone2_options *options,
                                        sinew_ik_report *report,
                                        sinew_error *error);

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_ccd2_options_init(sinew_ccd2_options *options, size_t size);

/** The words of scratch that sinew_ccd2_solve needs for a chain of this many bones.
 * Never fails. */
size_t sinew_ccd2_scratch_len(size_t chain_length);

/** Rotates each bone from `tip` upwards in turn, to swing that bone's tip towards the target. Bones
 * with limits end within them, and a pose that cannot be bettered keeps its bits.
 * Buffers: scratch[scratch_len].
 * Can fail with BUFFER_TOO_SMALL, CHAIN_TOO_SHORT, DEGENERATE_CHAIN, INDEX_OUT_OF_RANGE,
 * INVALID_LIMIT, INVALID_OPTION, OUT_OF_RANGE, PARENT_ORDER, SINGULAR, or as any call can. */
sinew_status sinew_ccd2_solve(const sinew_skeleton2 *skeleton,
                              uint16_t tip,
                              const sinew_vec2 *target,
                              const sinew_ccd2_options *options,
                              uint32_t *scratch,
                              size_t scratch_len,
                              sinew_ik_report *report,
                              sinew_error *error);

/** sinew_ccd2_scratch_len, for a static array of uint32_t. */
#define SINEW_CCD2_SCRATCH_LEN(chain_length) ((chain_length) * 10)

/* ================================================================================================
 * The 2D modifier stack
 *
 * A stack is a plain array of modifiers: add, remove and reorder them as array elements, and write
 * `target`, `mix` and `enabled` at any time.
 */

/** One entry of a modifier stack: a solver, its bones and its target. After its skeleton is edited
 * it still means the same bones, or it is refused. The fields after `enabled` are the library's
 * own. */
typedef struct sinew_modifier2 {
    /** Where the tip should go, in world space. */
    sinew_vec2 target;
    /** From 0, the incoming pose, to 1, the solved one. */
    sinew_fx mix;
    /** 1 to run, 0 to be skipped. */
    uint32_t enabled;
    uint16_t solver;
    uint16_t chain_length;
    uint32_t tip;
    uint32_t chain_digest;
    uint32_t flip;
    uint32_t max_iterations;
    sinew_fx tolerance;
    /** Must be 0. */
    uint32_t reserved[2];
} sinew_modifier2;

/** Makes a modifier that runs sinew_two_bone2_solve_pose on the bones that have these indices now.
 * Can fail with INDEX_OUT_OF_RANGE, INVALID_LIMIT, INVALID_OPTION, NOT_ADJACENT, PARENT_ORDER,
 * or as any call can. */
sinew_status sinew_modifier2_two_bone(const sinew_skeleton2 *skeleton,
                                      uint16_t upper,
                                      uint16_t lower,
                                      const sinew_vec2 *target,
                                      const sinew_two_bone2_options *options,
                                      sinew_modifier2 *out,
                                      sinew_error *error);

/** Makes a modifier that runs sinew_ccd2_solve on the bones that form the chain from `tip` now.
 * Can fail with CHAIN_TOO_SHORT, INDEX_OUT_OF_RANGE, INVALID_LIMIT, INVALID_OPTION,
 * PARENT_ORDER, or as any call can. */
sinew_status sinew_modifier2_ccd(const sinew_skeleton2 *skeleton,
                                 uint16_t tip,
                                 const sinew_vec2 *target,
                                 const sinew_ccd2_options *options,
                                 sinew_modifier2 *out,
                                 sinew_error *error);

/** The words of scratch that sinew_modifiers2_run needs for a skeleton of `bone_count` bones whose
 * longest CCD chain has `chain_length`.
 * Never fails. */
size_t sinew_modifiers2_scratch_len(size_t bone_count, size_t chain_length);

/** Runs the enabled modifiers in order, and returns the status of the first that missed its target,
 * if any did. `reports` is null or has an element for each modifier; one that is off gets
 * SINEW_SKIPPED.
 *
 * A refusal gives the modifier's index: SINEW_ERROR_NODE_GONE if its tip bone has left the skeleton,
 * SINEW_ERROR_NOT_ADJACENT if another of its bones is no longer above that one. The whole pose is
 * then as it was, but earlier reports have been written.
 * Buffers: modifiers[modifier_count], scratch[scratch_len], reports[modifier_count].
 * Can fail with BUFFER_TOO_SMALL, CHAIN_TOO_SHORT, DEGENERATE_CHAIN, INDEX_OUT_OF_RANGE,
 * INVALID_LIMIT, INVALID_OPTION, LOWER_SEGMENT_ZERO, NODE_GONE, NOT_ADJACENT, NOT_PREPARED,
 * OUT_OF_RANGE, PARENT_ORDER, SINGULAR, UPPER_SEGMENT_ZERO, or as any call can. */
sinew_status sinew_modifiers2_run(const sinew_skeleton2 *skeleton,
                                  const sinew_modifier2 *modifiers,
                                  size_t modifier_count,
                                  uint32_t *scratch,
                                  size_t scratch_len,
                                  sinew_ik_report *reports,
                                  sinew_error *error);

/** sinew_modifiers2_scratch_len, for a static array of uint32_t. */
#define SINEW_MODIFIERS2_SCRATCH_LEN(bone_count, chain_length) ((bone_count) + (chain_length) * 10)

/* ================================================================================================
 * 3D two-bone IK
 *
 * An arm or a leg, in closed form: on bare positions, on an engine's own world matrices, or on a
 * rig's pose. A limb that already lies as asked is left exactly as it is.
 */

/** How a limb reaches. */
typedef struct sinew_two_bone3_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** Whether `pole` is used. With no pole, or one on the line from the root to the target, the
     * limb's plane follows the tip along the shortest arc. */
    uint32_t use_pole;
    /** A point, in the target's space, that the mid joint bends towards. */
    sinew_vec3 pole;
    /** The axis about which a positive rotation bends a limb that comes in straight: in the target's
     * space for sinew_two_bone3_solve, and in the mid joint's own space otherwise. With 0, 0, 0,
     * the default, a straight limb bends in the plane of the target. */
    sinew_dir3 hinge_axis;
    /** A rotation of the bend plane about the line from the root to the target. */
    sinew_angle twist;
    /** The last fraction of the reach, from 0 (the default) to 1, in which the tip falls behind the
     * target so that the limb does not snap straight. */
    sinew_fx soften;
    /** How much of the solution to apply, from 0 to 1, the default. */
    sinew_fx mix;
    /** Whether the mid joint stays on its present side when the pole comes to lie on the other. */
    uint32_t keep_side;
} sinew_two_bone3_options;

/** The three joints of a limb, such as shoulder, elbow and wrist, in the target's space. */
typedef struct sinew_limb3 {
    /** The joint that stays where it is. */
    sinew_vec3 root;
    /** The joint that bends. */
    sinew_vec3 mid;
    /** The joint that goes to the target. */
    sinew_vec3 tip;
    /** The length from `root` to `mid`, or 0 to measure it. Give it when results are fed back, so
     * that rounding cannot build up. */
    sinew_fx upper_length;
    /** The length from `mid` to `tip`, or 0 to measure it. */
    sinew_fx lower_length;
} sinew_limb3;

/** A solved limb, in the target's space. */
typedef struct sinew_two_bone3_result {
    /** The rotation of the upper bone: its new orientation is upper * old. */
    sinew_quat upper;
    /** The whole rotation of the lower bone, with what it inherits: its new orientation is lower * old. */
    sinew_quat lower;
    /** The new mid joint. */
    sinew_vec3 mid;
    /** The new tip. */
    sinew_vec3 tip;
    /** How near the tip came. */
    sinew_ik_report report;
    /** Written as 0. */
    uint32_t reserved[2];
} sinew_two_bone3_result;

/** The rotations that solve a limb, each in its joint's own space: the new local rotation is
 * old * rotation. */
typedef struct sinew_limb3_turns {
    /** The rotation of the root joint. */
    sinew_quat upper;
    /** The rotation of the mid joint. */
    sinew_quat lower;
    /** How near the tip came. */
    sinew_ik_report report;
    /** Written as 0. */
    uint32_t reserved[2];
} sinew_limb3_turns;

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_two_bone3_options_init(sinew_two_bone3_options *options, size_t size);

/** Brings a limb's tip to `target`, or as near as it can come.
 * Can fail with INVALID_OPTION, LOWER_SEGMENT_ZERO, OUT_OF_RANGE, UPPER_SEGMENT_ZERO,
 * ZERO_LENGTH, or as any call can. */
sinew_status sinew_two_bone3_solve(const sinew_limb3 *limb,
                                   const sinew_vec3 *target,
                                   const sinew_two_bone3_options *options,
                                   sinew_two_bone3_result *out,
                                   sinew_error *error);

/** sinew_two_bone3_solve with no option but a pole, which may be null, and the same result to the
 * last bit. Firmware that calls only this links no twist, softening or mix.
 * Can fail with LOWER_SEGMENT_ZERO, OUT_OF_RANGE, UPPER_SEGMENT_ZERO, or as any call can. */
sinew_status sinew_two_bone3_solve_lean(const sinew_limb3 *limb,
                                        const sinew_vec3 *target,
                                        const sinew_vec3 *pole,
                                        sinew_two_bone3_result *out,
                                        sinew_error *error);

/** For an engine with a skeleton of its own: from the matrices of the root and mid joints and the
 * tip's position, all in the target's space, to changes for the local rotations. Other joints may lie
 * between the three. The matrices may mirror, but must scale all axes alike, and so must each of
 * the two joints' own scales, signs included.
 * Can fail with INVALID_OPTION, LOWER_SEGMENT_ZERO, OUT_OF_RANGE, SINGULAR, UPPER_SEGMENT_ZERO,
 * ZERO_LENGTH, or as any call can. */
sinew_status sinew_two_bone3_solve_local(const sinew_affine3 *root,
                                         const sinew_affine3 *mid,
                                         const sinew_vec3 *tip,
                                         const sinew_vec3 *target,
                                         const sinew_two_bone3_options *options,
                                         sinew_limb3_turns *out,
                                         sinew_error *error);

/** sinew_two_bone3_solve_local for many limbs, such as the legs of a crowd, with the same result to
 * the last bit. `poles` and `mixes`, unless null, take the place of those of the options. The status
 * is SINEW_OK if every limb reached. An error names the limb; those before it have been written.
 * Buffers: roots[limb_count], mids[limb_count], tips[limb_count], targets[limb_count],
 * poles[limb_count], mixes[limb_count], out[limb_count].
 * Can fail with INVALID_OPTION, LOWER_SEGMENT_ZERO, OUT_OF_RANGE, SINGULAR, UPPER_SEGMENT_ZERO,
 * ZERO_LENGTH, or as any call can. */
sinew_status sinew_two_bone3_solve_batch(const sinew_affine3 *roots,
                                         size_t limb_count,
                                         const sinew_affine3 *mids,
                                         const sinew_vec3 *tips,
                                         const sinew_vec3 *targets,
                                         const sinew_vec3 *poles,
                                         const sinew_fx *mixes,
                                         const sinew_two_bone3_options *options,
                                         sinew_limb3_turns *out,
                                         sinew_error *error);

/** sinew_two_bone3_solve_local within a frame: rotates the joints `root` and `mid` of `pose`, given
 * the matrices in model space that forward kinematics made of it. Those of `root` and of all under
 * it are then out of date. Each of the three must descend from the one before it; with no rig, only
 * their order is checked. `report` may be null.
 * Buffers: world[joint_count], pose[joint_count].
 * Can fail with INDEX_OUT_OF_RANGE, INVALID_OPTION, LOWER_SEGMENT_ZERO, NOT_DESCENDANT,
 * NOT_UNIT, OUT_OF_RANGE, SINGULAR, UPPER_SEGMENT_ZERO, ZERO_LENGTH, or as any call can. */
sinew_status sinew_two_bone3_solve_world(const sinew_affine3 *world,
                                         size_t joint_count,
                                         uint16_t root,
                                         uint16_t mid,
                                         uint16_t tip,
                                         const sinew_vec3 *target,
                                         const sinew_two_bone3_options *options,
                                         sinew_transform3 *pose,
                                         sinew_ik_report *report,
                                         sinew_error *error);

/** Rotates the joints `root` and `mid` of a pose so that `tip` comes to `target`, which like the pole
 * is in model space. Each of the three descends from the one before it; twist bones may lie
 * between, and any joint may be mirrored or scaled. `report` may be null.
 * Buffers: joints[joint_count], pose[joint_count].
 * Can fail with INDEX_OUT_OF_RANGE, INVALID_OPTION, LOWER_SEGMENT_ZERO, NOT_DESCENDANT,
 * NOT_UNIT, OUT_OF_RANGE, PARENT_ORDER, SINGULAR, UPPER_SEGMENT_ZERO, ZERO_LENGTH, or as any
 * call can. */
sinew_status sinew_two_bone3_solve_pose(const sinew_joint3 *joints,
                                        size_t joint_count,
                                        uint16_t root,
                                        uint16_t mid,
                                        uint16_t tip,
                                        const sinew_vec3 *target,
                                        const sinew_two_bone3_options *options,
                                        sinew_transform3 *pose,
                                        sinew_ik_report *report,
                                        sinew_error *error);

/* ================================================================================================
 * Look-at
 *
 * Rotates a head, an eye, a camera or a turret towards a point: on a bare position, on an engine's
 * own world matrix, or on a rig's pose. A target on the pivot changes nothing.
 */

/** The shortest arc, which stays smooth as the target passes near up. It suits eyes and necks. */
#define SINEW_ROLL_SWING 0

/** Yaw and then pitch, which keeps up as near the given up as it can be. It suits cameras. */
#define SINEW_ROLL_UPRIGHT 1

/** The angles of a pan-tilt mount. */
typedef struct sinew_pan_tilt {
    /** The right-handed rotation about up: positive is to the looker's own left. */
    sinew_angle yaw;
    /** The tilt from forward: positive is towards up. */
    sinew_angle pitch;
} sinew_pan_tilt;

/** How something looks at a target. */
typedef struct sinew_look_at_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** A SINEW_ROLL_*; swing by default. A limit on yaw or pitch makes it upright. */
    uint32_t roll;
    /** The largest angle from forward, from 0 to half a turn, the default. Where they conflict, the
     * limits on yaw and pitch prevail. */
    sinew_angle max_angle;
    /** Whether the yaw is held from `min_yaw` to `max_yaw`. */
    uint32_t limit_yaw;
    /** The least yaw, within +-32 turns. The range may span half a turn, or more than a turn. */
    sinew_angle min_yaw;
    /** The greatest yaw. */
    sinew_angle max_yaw;
    /** Whether the pitch is held from `min_pitch` to `max_pitch`. */
    uint32_t limit_pitch;
    /** The least pitch. */
    sinew_angle min_pitch;
    /** The greatest pitch. */
    sinew_angle max_pitch;
    /** Where an upright mount stands now, such as the last result. The yaw takes the short way
     * from there, `mix` blends from there, and it stays there when the target gives no direction. */
    sinew_pan_tilt present;
    /** Where the line of sight starts, from the pivot and in the space of the gaze. */
    sinew_vec3 eye_offset;
    /** How much of the rotation to make, from 0 to 1, the default. */
    sinew_fx mix;
} sinew_look_at_options;

/** Which way something faces before it is rotated. Neither direction needs length 1. */
typedef struct sinew_gaze {
    /** The direction of the line of sight. Limits are measured from it. */
    sinew_dir3 forward;
    /** The axis of yaw. It need not be at right angles to `forward`. */
    sinew_dir3 up;
} sinew_gaze;

/** A rotation towards a target. */
typedef struct sinew_look_at_result {
    /** The rotation that was found. The function that gives it says in which space. */
    sinew_quat rotation;
    /** The same as yaw and pitch, when the roll is upright or either is limited; otherwise 0. */
    sinew_pan_tilt angles;
    /** How far the target is from the line of sight. */
    sinew_ik_report report;
    /** Written as 0. */
    uint32_t reserved[2];
} sinew_look_at_result;

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_look_at_options_init(sinew_look_at_options *options, size_t size);

/** The rotation about `position` that points `gaze` at `target`, all in one space: the new orientation
 * is rotation * old. Limits are measured from the gaze, so give the neutral one each time.
 * Can fail with INVALID_LIMIT, INVALID_OPTION, OUT_OF_RANGE, PARALLEL, ZERO_LENGTH, or as any
 * call can. */
sinew_status sinew_look_at_solve(const sinew_vec3 *position,
                                 const sinew_gaze *gaze,
                                 const sinew_vec3 *target,
                                 const sinew_look_at_options *options,
                                 sinew_look_at_result *out,
                                 sinew_error *error);

/** The angles of a pan-tilt mount: those of an upright sinew_look_at_solve with no option but the eye
 * offset, which may be null, to the last bit. Firmware that calls only this links no limit, mix or
 * quaternion, and leaves the limits to its servos.
 * Can fail with OUT_OF_RANGE, PARALLEL, ZERO_LENGTH, or as any call can. */
sinew_status sinew_look_at_solve_angles(const sinew_vec3 *position,
                                        const sinew_gaze *gaze,
                                        const sinew_vec3 *target,
                                        const sinew_vec3 *eye_offset,
                                        sinew_pan_tilt *out,
                                        sinew_error *error);

/** For an engine with a skeleton of its own. `joint` is the joint's matrix in the target's space.
 * The gaze, the eye offset and the result are in the joint's own space: the new local rotation is
 * old * rotation. The matrix may mirror, but must scale all axes alike, and so must the joint's
 * own scale, signs included.
 * Can fail with INVALID_LIMIT, INVALID_OPTION, NOT_UNIT, OUT_OF_RANGE, PARALLEL, SINGULAR,
 * ZERO_LENGTH, or as any call can. */
sinew_status sinew_look_at_solve_local(const sinew_affine3 *joint,
                                       const sinew_gaze *gaze,
                                       const sinew_vec3 *target,
                                       const sinew_look_at_options *options,
                                       sinew_look_at_result *out,
                                       sinew_error *error);

/** Rotates one joint of a pose so that its gaze points at `target`, which is in model space. The gaze
 * and the eye offset are in the joint's own space, and any joint may be mirrored or scaled. The
 * rotation, its limits and its angles start from the joint's rest rotation; `mix` then blends from the
 * rotation that came in. `out` may be null; its rotation is the joint's new local one.
 * Buffers: joints[joint_count], pose[joint_count].
 * Can fail with INDEX_OUT_OF_RANGE, INVALID_LIMIT, INVALID_OPTION, NOT_UNIT, OUT_OF_RANGE,
 * PARALLEL, PARENT_ORDER, SINGULAR, ZERO_LENGTH, or as any call can. */
sinew_status sinew_look_at_solve_pose(const sinew_joint3 *joints,
                                      size_t joint_count,
                                      uint16_t joint,
                                      const sinew_gaze *gaze,
                                      const sinew_vec3 *target,
                                      const sinew_look_at_options *options,
                                      sinew_transform3 *pose,
                                      sinew_look_at_result *out,
                                      sinew_error *error);

/* ================================================================================================
 * FABRIK
 *
 * For ropes, tails and trees with several targets. Lengths and limits hold in every result, and a
 * pose that is already within the tolerance keeps its bits. With limits, FABRIK can come to rest
 * short of a target that could be reached: sinew_chain_solve is the better solver for a limited
 * chain.
 */

/** No limit: a ball joint. */
#define SINEW_FABRIK_LIMIT_NONE 0

/** The joint rotates only about `axis`, by `min` to `max` from its rest rotation. */
#define SINEW_FABRIK_LIMIT_HINGE 1

/** The bone from the joint to its first child stays within `max` of `axis`. */
#define SINEW_FABRIK_LIMIT_CONE 2

/** How FABRIK searches. */
typedef struct sinew_fabrik_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** The most iterations, at least 1. The default is 10. */
    uint32_t max_iterations;
    /** How near each end must come to its target. The default is 0.001; one below
     * sinew_ik_least_tolerance is raised to that. */
    sinew_fx tolerance;
    /** Whether the root may be dragged along, as a rope's or a snake's is. */
    uint32_t free_root;
} sinew_fabrik_options;

/** How a joint may rotate. Its axis is held in the space that the joint rotates in, which its parent
 * carries, and does not need length 1. */
typedef struct sinew_fabrik_limit {
    /** A SINEW_FABRIK_LIMIT_*. */
    uint32_t kind;
    /** The axis of a hinge or a cone. */
    sinew_dir3 axis;
    /** A hinge's least angle from the rest rotation, within +-32 turns; 0 for a cone. */
    sinew_angle min;
    /** A hinge's greatest angle, or a cone's half-angle, from 0 to half a turn. */
    sinew_angle max;
    /** Must be 0. */
    uint32_t reserved[2];
} sinew_fabrik_limit;

/** One joint of a FABRIK tree. Its orientation is its parent's, times `frame`, times its rotation. */
typedef struct sinew_fabrik_joint {
    /** The index of an earlier joint; 65535 (`NO_PARENT`) for the first, which is the root. */
    uint16_t parent;
    /** Must be 0. */
    uint16_t reserved;
    /** Where the joint sits in its parent's space: the bone's rest direction times its length. A
     * joint at 0 lets one branch of a fork rotate on its own. The root's is not used. */
    sinew_vec3 offset;
    /** The space that the joint rotates in, from its parent's: usually no rotation. For the root it
     * is the tree's frame in the targets' space. */
    sinew_quat frame;
    /** The rotation from which a hinge's angle and a ball's twist are measured. */
    sinew_quat rest;
    /** How the joint may rotate. An end has no limit, as it has nothing to rotate. */
    sinew_fabrik_limit limit;
} sinew_fabrik_joint;

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_fabrik_options_init(sinew_fabrik_options *options, size_t size);

/** The words of scratch that sinew_fabrik_solve needs; saturated.
 * Never fails. */
size_t sinew_fabrik_scratch_len(size_t joint_count);

/** Moves a chain of bare points, from the root to the tip, so that the tip meets `target`. There is
 * one length for each bone, one fewer than there are joints. `turns` is null or has `length_count`
 * elements, and takes the shortest rotation from each bone's old direction to its new one. `report`
 * may be null.
 * Buffers: lengths[length_count], scratch[scratch_len], joints[joint_count],
 * turns[length_count].
 * Can fail with BUFFER_TOO_SMALL, CHAIN_TOO_SHORT, DEGENERATE_CHAIN, INVALID_OPTION,
 * LENGTH_MISMATCH, OUT_OF_RANGE, or as any call can. */
sinew_status sinew_fabrik_solve(const sinew_fx *lengths,
                                size_t length_count,
                                const sinew_vec3 *target,
                                const sinew_fabrik_options *options,
                                uint32_t *scratch,
                                size_t scratch_len,
                                sinew_vec3 *joints,
                                size_t joint_count,
                                sinew_quat *turns,
                                sinew_ik_report *report,
                                sinew_error *error);

/** The words of scratch that sinew_fabrik_tree_solve needs; saturated.
 * Never fails. */
size_t sinew_fabrik_tree_scratch_len(size_t joint_count);

/** Rotates the joints of a chain or a tree so that each end meets its target. An end is a joint with
 * no child, and there is one target for each, in the order of the joints. `rotations` holds each
 * joint's local rotation, before and after. The first of `positions` is where the root is; all
 * `joint_count` are written. `report` may be null; its distance is the largest.
 * Buffers: joints[joint_count], targets[target_count], scratch[scratch_len],
 * positions[joint_count], rotations[joint_count].
 * Can fail with BUFFER_TOO_SMALL, CHAIN_TOO_SHORT, DEGENERATE_CHAIN, INVALID_LIMIT,
 * INVALID_OPTION, LENGTH_MISMATCH, NOT_UNIT, OUT_OF_RANGE, PARENT_ORDER, or as any call can. */
sinew_status sinew_fabrik_tree_solve(const sinew_fabrik_joint *joints,
                                     size_t joint_count,
                                     const sinew_vec3 *targets,
                                     size_t target_count,
                                     const sinew_fabrik_options *options,
                                     uint32_t *scratch,
                                     size_t scratch_len,
                                     sinew_vec3 *positions,
                                     sinew_quat *rotations,
                                     sinew_ik_report *report,
                                     sinew_error *error);

/** Builds the arguments of sinew_fabrik_tree_solve, in model space, from some joints of a posed rig.
 * `world` is the pose's forward kinematics. `bones` lists the root and then joints that descend
 * from it, each after its listed ancestors; joints left out between them stay rigid. A bone's
 * parent may be mirrored, but must be scaled alike on all axes. `limits` may be null; its axes are
 * in the space of each bone's parent in the rig. It and the outputs have `bone_count` elements.
 * Buffers: joints[joint_count], pose[joint_count], world[joint_count], bones[bone_count],
 * limits[bone_count], tree[bone_count], positions[bone_count], rotations[bone_count].
 * Can fail with CHAIN_TOO_SHORT, DUPLICATE, INDEX_OUT_OF_RANGE, INVALID_LIMIT, NOT_DESCENDANT,
 * NOT_UNIT, OUT_OF_RANGE, PARENT_ORDER, or as any call can. */
sinew_status sinew_fabrik_from_pose(const sinew_joint3 *joints,
                                    size_t joint_count,
                                    const sinew_transform3 *pose,
                                    const sinew_affine3 *world,
                                    const uint16_t *bones,
                                    size_t bone_count,
                                    const sinew_fabrik_limit *limits,
                                    sinew_fabrik_joint *tree,
                                    sinew_vec3 *positions,
                                    sinew_quat *rotations,
                                    sinew_error *error);

/** Writes a solved tree that sinew_fabrik_from_pose built into the pose: each bone's local rotation,
 * and the first bone's local position if the root has moved. `positions` and `rotations` have
 * `bone_count` elements.
 * Buffers: joints[joint_count], bones[bone_count], positions[bone_count], rotations[bone_count],
 * pose[joint_count].
 * Can fail with INDEX_OUT_OF_RANGE, NOT_UNIT, OUT_OF_RANGE, PARENT_ORDER, SINGULAR, or as any
 * call can. */
sinew_status sinew_fabrik_to_pose(const sinew_joint3 *joints,
                                  size_t joint_count,
                                  const uint16_t *bones,
                                  size_t bone_count,
                                  const sinew_vec3 *positions,
                                  const sinew_quat *rotations,
                                  sinew_transform3 *pose,
                                  sinew_error *error);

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

/* ================================================================================================
 * Aim
 *
 * Look-at with no limits, at a fraction of the time and the flash. A target on the joint changes
 * nothing. The status is SINEW_OUT_OF_REACH if the target is so near the joint that the line of
 * sight, which starts at the eye, cannot meet it.
 */

/** How a joint is aimed. */
typedef struct sinew_aim_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** A SINEW_ROLL_*; swing by default. */
    uint32_t roll;
    /** Where the line of sight starts, in the joint's own space. */
    sinew_vec3 eye_offset;
    /** The weight of the aimed rotation in a blend with the present one, from 0 to 1, the default. */
    sinew_fx mix;
} sinew_aim_options;

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_aim_options_init(sinew_aim_options *options, size_t size);

/** The rotation that points a joint's gaze at `target`. `joint` is the joint's matrix in the target's
 * space; it may mirror, but must scale all axes alike. The gaze and the result are in the joint's
 * own space: the new local rotation is old * rotation.
 * Can fail with INVALID_OPTION, OUT_OF_RANGE, PARALLEL, SINGULAR, ZERO_LENGTH, or as any call
 * can. */
sinew_status sinew_aim_solve(const sinew_affine3 *joint,
                             const sinew_gaze *gaze,
                             const sinew_vec3 *target,
                             const sinew_aim_options *options,
                             sinew_quat *out,
                             sinew_error *error);

/** sinew_aim_solve within a frame: rotates one joint of `pose`, given the matrices in model space
 * that forward kinematics made of it. Those of that joint and of all under it are then out of date.
 * Buffers: world[joint_count], pose[joint_count].
 * Can fail with INDEX_OUT_OF_RANGE, INVALID_OPTION, NOT_UNIT, OUT_OF_RANGE, PARALLEL, SINGULAR,
 * ZERO_LENGTH, or as any call can. */
sinew_status sinew_aim_solve_world(const sinew_affine3 *world,
                                   size_t joint_count,
                                   uint16_t joint,
                                   const sinew_gaze *gaze,
                                   const sinew_vec3 *target,
                                   const sinew_aim_options *options,
                                   sinew_transform3 *pose,
                                   sinew_error *error);

/* ================================================================================================
 * The chain solver
 *
 * A chain is a constant array of joints from a base to a tip. Its pose is an array of values in the
 * order of the joints: a sinew_angle for a hinge, a sinew_fx for a slide, three sinew_angles for a
 * ball and nothing for a fixed joint.
 */

/** A joint that does not move: a bracket, or the tip at the end of the last link. */
#define SINEW_CHAIN_JOINT_FIXED 0

/** A joint that rotates about its axis. */
#define SINEW_CHAIN_JOINT_HINGE 1

/** A joint that moves along its axis. */
#define SINEW_CHAIN_JOINT_SLIDE 2

/** A joint that twists about its axis, and then swings the axis within a cone. Its values are the
 * x, y and z of one vector: the part along the axis is the twist, and the part across it is the
 * swing's own axis times its angle. */
#define SINEW_CHAIN_JOINT_BALL 3

/** The most joints that a chain can have. */
#define SINEW_CHAIN_MAX_JOINTS 1024

/** The options of sinew_chain_solve. */
typedef struct sinew_chain_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** The most steps to take, restarts included; 100 by default. With 0 the pose is only brought
     * within its limits and measured. */
    uint32_t max_iterations;
    /** The distance that counts as reached, not negative; 0.001 by default. One below
     * sinew_ik_least_tolerance is raised to it. */
    sinew_fx tolerance;
    /** The angle from the target's orientation that counts as reached, not negative; 0.002 rad by
     * default. One below 0.00002 rad is raised to that. */
    sinew_angle angle_tolerance;
    /** The most that a hinge, or each value of a ball, may rotate in one call; 0, the default, sets no
     * bound. */
    sinew_angle max_turn;
    /** The most that a slide may travel in one call; 0, the default, sets no bound. */
    sinew_fx max_travel;
    /** 1 to start again from other poses, in a fixed sequence, when the search stalls. That reaches
     * more targets, but the pose may jump; 0 by default. */
    uint32_t restarts;
} sinew_chain_options;

/** One joint of a chain. Its frame is the one before it, moved to `position`, rotated by `rotation`
 * and then moved by the joint's values. The last joint's frame is the tip. */
typedef struct sinew_chain_joint {
    /** 0 fixed, 1 hinge, 2 slide or 3 ball. */
    uint32_t kind;
    /** The origin, in the frame of the joint before, or for the first joint in the chain's space;
     * strictly within +-16384. */
    sinew_vec3 position;
    /** The rotation from the axes of the joint before; of length 1. */
    sinew_quat rotation;
    /** What the joint rotates about or moves along, in its own frame; of any length but 0. */
    sinew_dir3 axis;
    /** The least angle of a hinge, travel of a slide or twist of a ball. A twist lies within +-180 degrees. */
    sinew_joint_value min;
    /** The greatest, at least `min`. A hinge whose limits are the least and the greatest 32-bit
     * numbers has none. */
    sinew_joint_value max;
    /** How far a ball may swing its axis, from 0 degrees to 180 degrees; 0 for other joints. */
    sinew_angle cone;
    /** Must be 0. */
    uint32_t reserved[3];
} sinew_chain_joint;

/** What follows from a chain's joints. */
typedef struct sinew_chain_info {
    /** The number of values in a pose. */
    uint32_t value_count;
    /** The lengths of the links and the travel of the slides, added up. */
    sinew_fx reach;
    /** Written as 0. */
    uint32_t reserved[2];
} sinew_chain_info;

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_chain_options_init(sinew_chain_options *options, size_t size);

/** The words of scratch that sinew_chain_solve needs for a pose of this many values; saturated.
 * Never fails. */
size_t sinew_chain_scratch_len(size_t value_count);

/** Checks a chain, as every other call does too, and describes it.
 * Buffers: joints[joint_count].
 * Can fail with CHAIN_TOO_SHORT, DEGENERATE_CHAIN, INVALID_LIMIT, NOT_UNIT, OUT_OF_RANGE,
 * ZERO_LENGTH, or as any call can. */
sinew_status sinew_chain_check(const sinew_chain_joint *joints,
                               size_t joint_count,
                               sinew_chain_info *out,
                               sinew_error *error);

/** Writes the pose in the middle of every joint's range, which is 0 for an unlimited hinge.
 * Buffers: joints[joint_count], values[value_count].
 * Can fail with CHAIN_TOO_SHORT, DEGENERATE_CHAIN, INVALID_LIMIT, LENGTH_MISMATCH, NOT_UNIT,
 * OUT_OF_RANGE, ZERO_LENGTH, or as any call can. */
sinew_status sinew_chain_mid_range(const sinew_chain_joint *joints,
                                   size_t joint_count,
                                   sinew_joint_value *values,
                                   size_t value_count,
                                   sinew_error *error);

/** Moves each joint that is outside its limits to the nearest legal value. A hinge with less than a
 * turn of range goes by direction: for 135 to 225 degrees, -170 becomes 190.
 * Buffers: joints[joint_count], values[value_count].
 * Can fail with CHAIN_TOO_SHORT, DEGENERATE_CHAIN, INVALID_LIMIT, LENGTH_MISMATCH, NOT_UNIT,
 * OUT_OF_RANGE, ZERO_LENGTH, or as any call can. */
sinew_status sinew_chain_apply_limits(const sinew_chain_joint *joints,
                                      size_t joint_count,
                                      sinew_joint_value *values,
                                      size_t value_count,
                                      sinew_error *error);

/** The tip's position and rotation in the chain's space. Limits are not applied.
 * Buffers: joints[joint_count], values[value_count].
 * Can fail with CHAIN_TOO_SHORT, DEGENERATE_CHAIN, INVALID_LIMIT, LENGTH_MISMATCH, NOT_UNIT,
 * OUT_OF_RANGE, ZERO_LENGTH, or as any call can. */
sinew_status sinew_chain_tip(const sinew_chain_joint *joints,
                             size_t joint_count,
                             const sinew_joint_value *values,
                             size_t value_count,
                             sinew_transform3 *out,
                             sinew_error *error);

/** Writes each joint's frame in the chain's space to `frames`, which has `joint_count` elements.
 * Limits are not applied. A frame out of range may leave the frames before it written.
 * Buffers: joints[joint_count], values[value_count], frames[joint_count].
 * Can fail with CHAIN_TOO_SHORT, DEGENERATE_CHAIN, INVALID_LIMIT, LENGTH_MISMATCH, NOT_UNIT,
 * OUT_OF_RANGE, ZERO_LENGTH, or as any call can. */
sinew_status sinew_chain_forward_kinematics(const sinew_chain_joint *joints,
                                            size_t joint_count,
                                            const sinew_joint_value *values,
                                            size_t value_count,
                                            sinew_transform3 *frames,
                                            sinew_error *error);

/** Moves `values`, starting from the pose that they hold, so that the tip comes to `position` in the
 * chain's space, and its frame to `orientation` unless that is null. `options` and `report` may be
 * null. A pose outside its limits is first brought within them; from there the result is never
 * farther from the target. A miss is SINEW_ITERATION_LIMIT whenever another call may come nearer.
 * Buffers: joints[joint_count], scratch[scratch_len], values[value_count].
 * Can fail with BUFFER_TOO_SMALL, CHAIN_TOO_SHORT, DEGENERATE_CHAIN, INVALID_LIMIT,
 * INVALID_OPTION, LENGTH_MISMATCH, NOT_UNIT, OUT_OF_RANGE, ZERO_LENGTH, or as any call can. */
sinew_status sinew_chain_solve(const sinew_chain_joint *joints,
                               size_t joint_count,
                               const sinew_vec3 *position,
                               const sinew_quat *orientation,
                               const sinew_chain_options *options,
                               uint32_t *scratch,
                               size_t scratch_len,
                               sinew_joint_value *values,
                               size_t value_count,
                               sinew_ik_report *report,
                               sinew_error *error);

/** sinew_chain_solve for a chain of hinges and fixed joints, and a position alone, with the same
 * result to the last bit. Firmware that calls only this links no slide, ball, orientation or
 * restart, so `restarts` must be 0.
 * Buffers: joints[joint_count], scratch[scratch_len], values[value_count].
 * Can fail with BUFFER_TOO_SMALL, CHAIN_TOO_SHORT, DEGENERATE_CHAIN, INVALID_LIMIT,
 * INVALID_OPTION, LENGTH_MISMATCH, NOT_A_HINGE, NOT_UNIT, OUT_OF_RANGE, ZERO_LENGTH, or as any
 * call can. */
sinew_status sinew_hinge_chain_solve(const sinew_chain_joint *joints,
                                     size_t joint_count,
                                     const sinew_vec3 *position,
                                     const sinew_chain_options *options,
                                     uint32_t *scratch,
                                     size_t scratch_len,
                                     sinew_joint_value *values,
                                     size_t value_count,
                                     sinew_ik_report *report,
                                     sinew_error *error);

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

/* ================================================================================================
 * A chain out of an articulation
 */

/** Writes the chain from joint `base`, or from model space for SINEW_NO_PARENT, to joint `tip`, and
 * its number of rows to `out`: one for each moving joint on the way, and a fixed one for the tip.
 * `sources` receives the rig's joint for each row. One more than the rig has joints is always
 * `capacity` enough. A free, floating or scaled joint on the way is refused, as are a ball on the
 * way towards a root and two coupled joints; the arrays may then be partly written.
 * Buffers: joints[capacity], sources[capacity].
 * Can fail with BUFFER_TOO_SMALL, CHAIN_TOO_SHORT, COUPLING_CYCLE, DEGENERATE_CHAIN, DUPLICATE,
 * INDEX_OUT_OF_RANGE, INVALID_COUPLING, INVALID_LIMIT, NOT_UNIT, OUT_OF_RANGE, PARENT_ORDER,
 * ZERO_LENGTH, or as any call can. */
sinew_status sinew_chain_cut(const sinew_articulation *articulation,
                             uint16_t base,
                             uint16_t tip,
                             sinew_chain_joint *joints,
                             size_t capacity,
                             uint16_t *sources,
                             uint32_t *out,
                             sinew_error *error);

/* ================================================================================================
 * A chain that is checked once
 *
 * Prepare a chain's joints, or take the chain that an asset holds ready.
 */

/** The words that sinew_chain_prepare wrote, or that an asset holds.
 * Buffers: words[word_count]. */
typedef struct sinew_prepared_chain {
    /** The words, which must not change. */
    const uint32_t *words;
    /** Their number. */
    size_t word_count;
} sinew_prepared_chain;

/** What a prepared chain holds. It points into the chain's words.
 * Buffers: joints[joint_count], sources[joint_count]. */
typedef struct sinew_prepared_chain_parts {
    /** The joints, for any call that takes a chain's joints. */
    const sinew_chain_joint *joints;
    /** For each, the joint of the rig that it stands for, or SINEW_NO_PARENT. */
    const uint32_t *sources;
    /** The number of joints. */
    size_t joint_count;
    /** What follows from them. */
    sinew_chain_info info;
} sinew_prepared_chain_parts;

/** The words that a prepared chain of this many joints takes; saturated.
 * Never fails. */
size_t sinew_prepared_chain_len(size_t joint_count);

/** Checks a chain, and writes it to the first sinew_prepared_chain_len of `words`. `sources` are
 * those that sinew_chain_cut gave, or null.
 * Buffers: joints[joint_count], sources[joint_count], words[word_count].
 * Can fail with BUFFER_TOO_SMALL, CHAIN_TOO_SHORT, DEGENERATE_CHAIN, INVALID_LIMIT, NOT_UNIT,
 * OUT_OF_RANGE, ZERO_LENGTH, or as any call can. */
sinew_status sinew_chain_prepare(const sinew_chain_joint *joints,
                                 size_t joint_count,
                                 const uint16_t *sources,
                                 uint32_t *words,
                                 size_t word_count,
                                 sinew_error *error);

/** Checks a prepared chain wholly, and gives its parts.
 * Can fail with CHAIN_TOO_SHORT, CHECKSUM, DEGENERATE_CHAIN, INVALID_LIMIT, MALFORMED,
 * NOT_PREPARED, NOT_UNIT, OUT_OF_RANGE, ZERO_LENGTH, or as any call can. */
sinew_status sinew_prepared_chain_inspect(const sinew_prepared_chain *chain,
                                          sinew_prepared_chain_parts *out,
                                          sinew_error *error);

/** sinew_chain_solve, with no check of the joints.
 * Buffers: scratch[scratch_len], values[value_count].
 * Can fail with BUFFER_TOO_SMALL, CHECKSUM, DEGENERATE_CHAIN, INVALID_OPTION, LENGTH_MISMATCH,
 * MALFORMED, NOT_PREPARED, NOT_UNIT, OUT_OF_RANGE, or as any call can. */
sinew_status sinew_prepared_chain_solve(const sinew_prepared_chain *chain,
                                        const sinew_vec3 *position,
                                        const sinew_quat *orientation,
                                        const sinew_chain_options *options,
                                        uint32_t *scratch,
                                        size_t scratch_len,
                                        sinew_joint_value *values,
                                        size_t value_count,
                                        sinew_ik_report *report,
                                        sinew_error *error);

/** sinew_prepared_chain_len as a constant. */
#define SINEW_PREPARED_CHAIN_LEN(joint_count) (6 + 18 * (size_t)(joint_count))

/* ================================================================================================
 * The body solver
 *
 * It meets any number of goals on one articulation. Goals in conflict give way by priority and then
 * by weight, and what freedom is left keeps the pose near a preferred posture.
 */

/** The joint's `offset` at `point`. */
#define SINEW_GOAL_POSITION 0

/** The joint's frame at `orientation`. */
#define SINEW_GOAL_ORIENTATION 1

/** The joint's `axis` along `direction`, with the spin about it free. */
#define SINEW_GOAL_DIRECTION 2

/** The joint's `axis` aimed from its `offset` at `point`, with the spin about it free. */
#define SINEW_GOAL_AIM 3

/** `middle` on the side of the line from `upper` to the joint on which `point` lies. */
#define SINEW_GOAL_POLE 4

/** A goal that is met as well as if there were none of low priority. */
#define SINEW_PRIORITY_HIGH 0

/** A goal that is met as well as it can be without disturbing one of high priority. */
#define SINEW_PRIORITY_LOW 1

/** The goal is within the tolerance. */
#define SINEW_OUTCOME_REACHED 0

/** The goal is beyond the joints that may move, whatever their limits. */
#define SINEW_OUTCOME_TOO_FAR 1

/** A joint at its limit holds the goal back. */
#define SINEW_OUTCOME_HELD_BY_LIMITS 2

/** The goal gave way to others, or has no weight. */
#define SINEW_OUTCOME_HELD_BY_GOALS 3

/** Another call may come nearer to the goal. */
#define SINEW_OUTCOME_ITERATION_LIMIT 4

/** The most goals that one call can take. */
#define SINEW_MAX_GOALS 256

/** The options of sinew_body_solve. */
typedef struct sinew_body_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** The most steps that any joint takes, restarts included; 100 by default. With 0 the pose is
     * only brought within its limits and measured. */
    uint32_t max_iterations;
    /** The distance that counts as reached, not negative; 0.001 by default. One below
     * sinew_ik_least_tolerance is raised to it. The solver goes on past it, to the precision of its
     * numbers, so that slow motion has no steps. */
    sinew_fx tolerance;
    /** The angle that counts as reached, not negative; 0.002 rad by default. One below 0.00002 rad
     * is raised to that. */
    sinew_angle angle_tolerance;
    /** The most that a joint, or each value of a ball, may rotate in one call; 0, the default, sets
     * no bound. */
    sinew_angle max_turn;
    /** The most that a slide, or a floating joint along each axis, may travel in one call; 0, the
     * default, sets no bound. */
    sinew_fx max_travel;
    /** 1 to start the joints of the worst goal again from other poses, in a fixed sequence, when the
     * search stalls. That reaches more goals, but the pose may jump; 0 by default. */
    uint32_t restarts;
} sinew_body_options;

/** One goal for an end effector, which may be any joint. Targets are in model space. A full pose is
 * two goals, a position and an orientation. Fields that its kind does not use are not read. */
typedef struct sinew_goal {
    /** 0 position, 1 orientation, 2 direction, 3 aim or 4 pole. */
    uint32_t kind;
    /** 0 high or 1 low. */
    uint32_t priority;
    /** The end effector; for a pole, the end of the limb, such as the wrist. */
    uint16_t joint;
    /** For a pole, the start of the limb, such as the shoulder. */
    uint16_t upper;
    /** For a pole, the joint that bends, such as the elbow. */
    uint16_t middle;
    /** Must be 0. */
    uint16_t reserved;
    /** What its squared error counts for among the goals of its priority; not negative, and
     * usually 1. With 0, as in a zeroed struct, the goal is only measured and moves nothing. */
    sinew_fx weight;
    /** The point that a position places, or that an aim looks from, in the joint's frame. */
    sinew_vec3 offset;
    /** The axis of a direction or an aim, in the joint's frame; of any length but 0. */
    sinew_dir3 axis;
    /** The target of a position, an aim or a pole; strictly within +-16384. */
    sinew_vec3 point;
    /** The target of a direction; of any length but 0. */
    sinew_dir3 direction;
    /** The target of an orientation; of length 1. */
    sinew_quat orientation;
} sinew_goal;

/** What a body is asked to do.
 * Buffers: goals[goal_count], posture[posture_count], locked[locked_count]. */
typedef struct sinew_body_request {
    /** The goals. */
    const sinew_goal *goals;
    /** The number of goals. */
    size_t goal_count;
    /** The values to stay as near to as the goals allow. A fixed posture keeps a body with freedom
     * to spare from drifting. */
    const sinew_joint_value *posture;
    /** The number of the articulation's values, or 0 to stay near the incoming pose. */
    size_t posture_count;
    /** Joints that keep their incoming values, once those are within limits and couplings. */
    const uint16_t *locked;
    /** The number of locked joints, which may be 0. */
    size_t locked_count;
} sinew_body_request;

/** How near one goal came. */
typedef struct sinew_goal_report {
    /** A SINEW_OUTCOME_*. It is not a sinew_status, and the numbers differ. */
    uint32_t outcome;
    /** What is left of a position's error, saturated; 0 for other goals. */
    sinew_fx distance;
    /** What is left of any other goal's error; 0 for a position. */
    sinew_angle angle;
    /** Written as 0. */
    uint32_t reserved;
} sinew_goal_report;

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_body_options_init(sinew_body_options *options, size_t size);

/** The words of scratch that sinew_body_solve and sinew_body_solve_pose need; saturated.
 * Never fails. */
size_t sinew_body_scratch_len(size_t joint_count, size_t value_count, size_t goal_count);

/** Moves `values`, starting from the pose that they hold, so that the articulation meets the goals.
 * They are first brought within limits and couplings, and stay there. `report_count` is the number
 * of goals, or 0. `options` and `report` may be null. It returns SINEW_OK if every goal that has a
 * weight is reached, and the report has the largest distance that is left of their positions.
 * Buffers: scratch[scratch_len], values[value_count], goal_reports[report_count].
 * Can fail with COUPLING_CYCLE, INDEX_OUT_OF_RANGE, INVALID_COUPLING, INVALID_LIMIT,
 * OUT_OF_RANGE, PARENT_ORDER, BUFFER_TOO_SMALL, INVALID_OPTION, LENGTH_MISMATCH, NOT_DESCENDANT,
 * NOT_UNIT, ZERO_LENGTH, or as any call can. */
sinew_status sinew_body_solve(const sinew_articulation *articulation,
                              const sinew_body_request *request,
                              const sinew_body_options *options,
                              uint32_t *scratch,
                              size_t scratch_len,
                              sinew_joint_value *values,
                              size_t value_count,
                              sinew_goal_report *goal_reports,
                              size_t report_count,
                              sinew_ik_report *report,
                              sinew_error *error);

/** sinew_body_solve over a pose, such as a frame of an animation, which is then the default posture.
 * Only what the joints' degrees of freedom can change is changed.
 * Buffers: scratch[scratch_len], pose[joint_count], goal_reports[report_count].
 * Can fail with COUPLING_CYCLE, INDEX_OUT_OF_RANGE, INVALID_COUPLING, INVALID_LIMIT,
 * OUT_OF_RANGE, PARENT_ORDER, BUFFER_TOO_SMALL, INVALID_OPTION, LENGTH_MISMATCH, NOT_DESCENDANT,
 * NOT_UNIT, ZERO_LENGTH, or as any call can. */
sinew_status sinew_body_solve_pose(const sinew_articulation *articulation,
                                   const sinew_body_request *request,
                                   const sinew_body_options *options,
                                   uint32_t *scratch,
                                   size_t scratch_len,
                                   sinew_transform3 *pose,
                                   size_t joint_count,
                                   sinew_goal_report *goal_reports,
                                   size_t report_count,
                                   sinew_ik_report *report,
                                   sinew_error *error);

/** sinew_body_scratch_len as a constant. */
#define SINEW_BODY_SCRATCH_LEN(joint_count, value_count, goal_count) \
    (27 * (size_t)(joint_count) + 25 * (size_t)(value_count) + \
     (size_t)(goal_count) * (23 + 3 * (size_t)(value_count) + 9 * (size_t)(goal_count)))

/* ================================================================================================
 * IK telemetry
 *
 * Counts and histograms of solves, in a struct that the caller owns. Zero it to start.
 */

/** The number of buckets in a histogram. */
#define SINEW_HISTOGRAM_BUCKETS 34

/** A histogram of 32-bit samples. All zeros is an empty one. Counts and the sum saturate. */
typedef struct sinew_histogram {
    /** The sum of the samples. */
    uint64_t sum;
    /** The number of samples. */
    uint32_t count;
    /** The least sample, or 0 when there is none. */
    uint32_t min;
    /** The greatest sample, or 0 when there is none. */
    uint32_t max;
    /** Must be 0. */
    uint32_t reserved;
    /** The samples in each bucket. Bucket 0 holds 0, bucket 1 holds 1, and each later bucket i
     * holds what is above the one before and at most 2^(i - 1). */
    uint32_t buckets[34];
} sinew_histogram;

/** What a run of solves cost and how they ended. All zeros is an empty one. Counts saturate. */
typedef struct sinew_telemetry {
    /** The iterations of each solve that was not refused. */
    sinew_histogram iterations;
    /** The duration of each solve that was not refused, in ticks of the caller's clock. */
    sinew_histogram duration;
    /** The solves that reached their target. */
    uint32_t reached;
    /** The solves whose target was out of reach. */
    uint32_t out_of_reach;
    /** The solves whose iterations ran out. */
    uint32_t iteration_limit;
    /** The calls that refused their input. */
    uint32_t refused;
    /** Must be 0. */
    uint32_t reserved[4];
} sinew_telemetry;

/** Adds one call: the `status` that a solver returned, its `report`, and the `ticks` that it took on
 * any clock. After a refusal `report` is not read, and may be null.
 * Fails only as any call can. */
sinew_status sinew_telemetry_record(sinew_status status,
                                    const sinew_ik_report *report,
                                    uint32_t ticks,
                                    sinew_telemetry *telemetry,
                                    sinew_error *error);

/** Adds all that `other` saw to `telemetry`.
 * Fails only as any call can. */
sinew_status sinew_telemetry_merge(const sinew_telemetry *other,
                                   sinew_telemetry *telemetry,
                                   sinew_error *error);

/** The greatest sample that a bucket of a histogram holds.
 * Never fails. */
uint32_t sinew_histogram_upper_bound(uint32_t bucket);

/* ================================================================================================
 * Feet and gaze
 *
 * What a character does on top of its animation: standing on uneven ground, and looking at a point.
 * Neither keeps any state, so give each the freshly animated pose of every frame. Joints may be
 * mirrored. A strong non-uniform scale makes them miss, and the report says by how much.
 */

/** The most joints and eyes, together, that a gaze is spread over. */
#define SINEW_MAX_GAZE_JOINTS 16

/** How feet are planted. */
typedef struct sinew_feet_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** The direction of heights, in model space; +y by default. */
    sinew_dir3 up;
    /** The height of the flat floor that the animation was made on; 0 by default. */
    sinew_fx floor;
    /** The steepest slope that a foot lies flat on, from 0 to 80 degrees; 45 by default. */
    sinew_angle max_slope;
    /** How far the pelvis may be lowered. By default only the knees' ranges limit that. */
    sinew_fx max_drop;
    /** How much of the ground's height and slope to follow, from 0 to 1, the default. */
    sinew_fx mix;
} sinew_feet_options;

/** Three joints of a rig, each below the one before it. Twist joints may lie between. */
typedef struct sinew_leg {
    /** The joint that swings the leg. */
    uint16_t hip;
    /** The hinge. */
    uint16_t knee;
    /** The joint that carries the foot. */
    uint16_t ankle;
    /** Must be 0. */
    uint16_t reserved;
    /** The axis, in the knee's own space, about which a positive rotation bends it. With 0, 0, 0 it
     * is that of the knee's bend in the rig's rest pose. */
    sinew_dir3 knee_axis;
    /** The knee's least bend, from 0 for a straight leg. */
    sinew_angle min_bend;
    /** The knee's greatest bend, up to half a turn for a leg that is folded flat. */
    sinew_angle max_bend;
} sinew_leg;

/** The ground straight below or above one animated ankle, in model space. */
typedef struct sinew_ground {
    /** Its coordinate along up. */
    sinew_fx height;
    /** The way that it faces. It does not need length 1. */
    sinew_dir3 normal;
} sinew_ground;

/** What planting did. */
typedef struct sinew_feet_result {
    /** How far the pelvis moved along up: negative where it was lowered. */
    sinew_fx pelvis_offset;
    /** How far the farthest ankle is from its place. */
    sinew_ik_report report;
    /** Written as 0. */
    uint32_t reserved[3];
} sinew_feet_result;

/** How a gaze is spread. */
typedef struct sinew_gaze_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** The way that the head faces, in its own space; +z by default. */
    sinew_dir3 forward;
    /** Where its line of sight starts, in its own space; its pivot by default. */
    sinew_vec3 eye_offset;
    /** The axis of yaw, in model space; +y by default. */
    sinew_dir3 up;
    /** The eyes' part of the rotation, beside the joints' weights; 0.25 by default. */
    sinew_fx eye_weight;
    /** The yaw past which the gaze eases back into the animation, so that the head does not snap
     * round when the target passes behind it; 135 degrees by default. Half a turn never does. */
    sinew_angle fade_yaw;
    /** How much of the gaze to make, from 0 to 1, the default. */
    sinew_fx mix;
} sinew_gaze_options;

/** A joint of the spine or the neck, or the head, and its part in a gaze. */
typedef struct sinew_gaze_joint {
    /** Its index in the rig. */
    uint16_t joint;
    /** Must be 0. */
    uint16_t reserved;
    /** Its part of the rotation, from 0 to 1. Only the ratios between weights count. */
    sinew_fx weight;
    /** The most yaw that it adds to the animation, either way; up to half a turn. */
    sinew_angle max_yaw;
    /** The most pitch that it adds to the animation, either way; up to half a turn. */
    sinew_angle max_pitch;
} sinew_gaze_joint;

/** A joint below the head that looks at the target by itself. */
typedef struct sinew_eye {
    /** Its index in the rig. */
    uint16_t joint;
    /** Must be 0. */
    uint16_t reserved;
    /** Which way it faces, in its own space. */
    sinew_gaze gaze;
    /** The most yaw from its rest rotation, either way; up to half a turn. */
    sinew_angle max_yaw;
    /** The most pitch from its rest rotation, either way; up to half a turn. */
    sinew_angle max_pitch;
} sinew_eye;

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_feet_options_init(sinew_feet_options *options, size_t size);

/** Fits an animated pose to the ground: moves the joint `pelvis` along up, and rotates the hip, the
 * knee and the ankle of each leg below it. Every point of a foot then lies as far from its ground's
 * plane as the animation has it from the floor. Knees stay in their ranges: where that leaves no way,
 * a swinging foot loses lift, and then the foot on the lowest ground hangs above it. `distances` takes
 * each ankle's distance from its place. It and `out` may be null.
 * Buffers: joints[joint_count], legs[leg_count], grounds[leg_count], pose[joint_count],
 * distances[leg_count].
 * Can fail with DUPLICATE, EMPTY, INDEX_OUT_OF_RANGE, INVALID_LIMIT, INVALID_OPTION,
 * LOWER_SEGMENT_ZERO, NOT_DESCENDANT, NOT_UNIT, OUT_OF_RANGE, PARALLEL, PARENT_ORDER, SINGULAR,
 * UPPER_SEGMENT_ZERO, ZERO_LENGTH, or as any call can. */
sinew_status sinew_feet_plant(const sinew_joint3 *joints,
                              size_t joint_count,
                              uint16_t pelvis,
                              const sinew_leg *legs,
                              size_t leg_count,
                              const sinew_ground *grounds,
                              const sinew_feet_options *options,
                              sinew_transform3 *pose,
                              sinew_fx *distances,
                              sinew_feet_result *out,
                              sinew_error *error);

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_gaze_options_init(sinew_gaze_options *options, size_t size);

/** Makes an animated pose look at `target`, which is in model space. `spine` runs up the spine and
 * the neck, each joint below the one before it in the rig, and ends with the head. The yaw and the
 * pitch that the head lacks are divided among them by their weights, within their limits, and added
 * to the animation. Each eye, of which there may be none, then looks at the target by itself.
 * `report` may be null; it is that of the worst eye, or with none that of the head.
 * Buffers: joints[joint_count], spine[spine_count], eyes[eye_count], pose[joint_count].
 * Can fail with EMPTY, INDEX_OUT_OF_RANGE, INVALID_LIMIT, INVALID_OPTION, NOT_DESCENDANT,
 * NOT_UNIT, OUT_OF_RANGE, PARALLEL, PARENT_ORDER, SINGULAR, ZERO_LENGTH, or as any call can. */
sinew_status sinew_gaze_spread(const sinew_joint3 *joints,
                               size_t joint_count,
                               const sinew_gaze_joint *spine,
                               size_t spine_count,
                               const sinew_eye *eyes,
                               size_t eye_count,
                               const sinew_vec3 *target,
                               const sinew_gaze_options *options,
                               sinew_transform3 *pose,
                               sinew_ik_report *report,
                               sinew_error *error);

/** An initialiser for a leg whose knee bends as it does in the rest pose, by `min` to `max`, which
 * are constants in degrees. */
#define SINEW_LEG(hip, knee, ankle, min, max) \
    {(hip), (knee), (ankle), 0, {0, 0, 0}, SINEW_DEG(min), SINEW_DEG(max)}

/** An initialiser for a joint of a gaze, from constants: `SINEW_GAZE_JOINT(5, 0.5, 45, 35)`. */
#define SINEW_GAZE_JOINT(joint, weight, max_yaw, max_pitch) \
    {(joint), 0, SINEW_FX(weight), SINEW_DEG(max_yaw), SINEW_DEG(max_pitch)}

/* ================================================================================================
 * Meshes and influences
 */

/** The sum of a vertex's weights. */
#define SINEW_FULL_WEIGHT 65535

/** The most influences that a vertex can be skinned with. */
#define SINEW_MAX_INFLUENCES 8

/** Positions, and triangles whose front is counter-clockwise. Any triangle soup will do.
 * Buffers: positions[vertex_count], indices[3*triangle_count]. */
typedef struct sinew_mesh {
    /** A sinew_vec3 for each vertex, strictly within +-16384. */
    sinew_stream positions;
    /** The number of vertices. */
    size_t vertex_count;
    /** Three vertex indices for each triangle. */
    const uint32_t *indices;
    /** The number of triangles. */
    size_t triangle_count;
} sinew_mesh;

/** The influences of every vertex, in sets of four as glTF holds them. Each stream's element is four
 * uint16_t. A vertex's weights sum to 65535, and an unused slot has weight 0. */
typedef struct sinew_influences {
    /** The first four joints. */
    sinew_stream joints;
    /** Their weights. */
    sinew_stream weights;
    /** Four more joints; null if there are none. */
    sinew_stream second_joints;
    /** Their weights; null if there are none. */
    sinew_stream second_weights;
} sinew_influences;

/** Room for the influences of every vertex, laid out as in sinew_influences. */
typedef struct sinew_influences_mut {
    /** The first four joints. */
    sinew_stream_mut joints;
    /** Their weights. */
    sinew_stream_mut weights;
    /** Four more joints; null to keep to four. */
    sinew_stream_mut second_joints;
    /** Their weights; null to keep to four. */
    sinew_stream_mut second_weights;
} sinew_influences_mut;

/* ================================================================================================
 * Ring and ribbon meshes
 *
 * Weighted meshes for a flat picture, in its pixels with y down. A ring's outside is nailed to an
 * anchor bone while control bones move its inside; a ribbon is a strip that a chain swings.
 */

/** The most control bones that a ring can have. */
#define SINEW_RING_MAX_CONTROLS 256

/** Holds one side of a ring still, as a jaw leaves the upper lip.
 *
 * The controls' weight at a vertex is multiplied by the smoothstep of its place on a ramp, which runs from the
 * centre along (-sin axis, cos axis): for an axis of 0, downwards. */
typedef struct sinew_ring_bias {
    /** The direction of the line between the still side and the moving one. */
    sinew_angle axis;
    /** The offset from the centre up to which nothing moves; strictly within +-16384. */
    sinew_fx ramp_start;
    /** The greater offset from which the weight is whole. */
    sinew_fx ramp_end;
} sinew_ring_bias;

/** The options of sinew_ring_build; all are off by default. */
typedef struct sinew_ring_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** 1 appends the window's corners, clockwise from the top left, and a triangle for each that the
     * rim cuts off, so that the mesh covers the whole picture. */
    uint32_t cover_corners;
    /** 1 shares the centre equally among the controls. Otherwise it counts as lying at angle 0. */
    uint32_t even_hub;
    /** 1 if `bias` applies. */
    uint32_t biased;
    /** Holds one side still. */
    sinew_ring_bias bias;
} sinew_ring_options;

/** An outline within a window.
 * Buffers: hull[hull_count], control_angles[control_count], joints[joint_count]. */
typedef struct sinew_ring {
    /** The seam between what stays and what moves: points once round the centre, either way, with
     * every edge facing it. */
    const sinew_vec2 *hull;
    /** At least 6. */
    size_t hull_count;
    /** Each control bone's direction from the centre, modulo a turn. It may be null for one control. */
    const sinew_angle *control_angles;
    /** From 1 to SINEW_RING_MAX_CONTROLS. */
    size_t control_count;
    /** The joint of the anchor and then of each control; null means 0, 1, 2 and on. */
    const uint16_t *joints;
    /** The elements of `joints`. */
    size_t joint_count;
    /** The window's width and height, above 0 and below 16384. */
    sinew_vec2 size;
    /** The point that moves most. */
    sinew_vec2 center;
    /** The size of the inner ring as a share of the hull's, strictly between 0 and 1. */
    sinew_unit inner;
    /** Must be 0. */
    uint32_t reserved;
} sinew_ring;

/** Room for a ring or a ribbon.
 * Buffers: positions[vertex_capacity], uvs[vertex_capacity], influences[vertex_capacity],
 * indices[3*triangle_capacity]. */
typedef struct sinew_flat_mesh_mut {
    /** A sinew_vec2 for each vertex, in the window's pixels. */
    sinew_stream_mut positions;
    /** A sinew_uv for each vertex. */
    sinew_stream_mut uvs;
    /** Each vertex's influences: the anchor first, and none of weight 0. */
    sinew_influences_mut influences;
    /** The vertices that each stream has room for. */
    size_t vertex_capacity;
    /** Three vertex indices for each triangle. */
    uint32_t *indices;
    /** The triangles that `indices` has room for. */
    size_t triangle_capacity;
} sinew_flat_mesh_mut;

/** How much of its buffers a flat mesh took. */
typedef struct sinew_flat_counts {
    /** The vertices written. */
    uint32_t vertex_count;
    /** The triangles written. */
    uint32_t triangle_count;
    /** The leading vertices that form the outline: a ring's rim, or all of a ribbon. */
    uint32_t hull_count;
    /** Written as 0. */
    uint32_t reserved;
} sinew_flat_counts;

/** A strip two vertices wide, down a window whose top edge is at the anchor.
 * Buffers: joints[joint_count]. */
typedef struct sinew_ribbon {
    /** The joint of the anchor and then of each control; null means 0, 1, 2 and on. */
    const uint16_t *joints;
    /** The elements of `joints`. */
    size_t joint_count;
    /** The window's width and height, above 0 and below 16384. */
    sinew_vec2 size;
    /** The evenly spaced rows, from 3 to 32768. */
    uint32_t rows;
    /** The control bones, from 1 to 65534. The bottom row follows the last. */
    uint32_t control_count;
    /** Must be 0. */
    uint32_t reserved[2];
} sinew_ribbon;

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_ring_options_init(sinew_ring_options *options, size_t size);

/** The vertices of a ring with this many hull points.
 * Never fails. */
size_t sinew_ring_vertices_len(size_t hull_count, uint32_t cover_corners);

/** The triangles of a ring, at most: a corner that the rim meets needs none.
 * Never fails. */
size_t sinew_ring_triangles_len(size_t hull_count, uint32_t cover_corners);

/** Builds a ring: the rim on the window's edge, the hull, the inner ring and the centre, in that
 * order. The rim and the hull follow the anchor alone. `counts` may be null.
 * Can fail with BUFFER_TOO_SMALL, DUPLICATE_CONTROL_ANGLE, EDGE_FACES_AWAY, HULL_WINDS_TWICE,
 * INNER_OUT_OF_RANGE, INVALID_SIZE, MISSING_CONTROL, NO_CONTROL, OUT_OF_RANGE, OUTSIDE_WINDOW,
 * POINT_ON_CENTER, RAMP_NOT_RISING, TOO_FEW_HULL_POINTS, TOO_MANY_INFLUENCES, or as any call
 * can. */
sinew_status sinew_ring_build(const sinew_ring *ring,
                              const sinew_ring_options *options,
                              const sinew_flat_mesh_mut *mesh,
                              sinew_flat_counts *counts,
                              sinew_error *error);

/** The vertices of a ribbon.
 * Never fails. */
size_t sinew_ribbon_vertices_len(size_t rows);

/** The triangles of a ribbon.
 * Never fails. */
size_t sinew_ribbon_triangles_len(size_t rows);

/** Builds a ribbon. Its vertices run down the left side and up the right, and the two of a row blend
 * alike between the bones before and after that row. `counts` may be null.
 * Can fail with BUFFER_TOO_SMALL, INVALID_SIZE, MISSING_CONTROL, NO_CONTROL, TOO_FEW_ROWS, or as
 * any call can. */
sinew_status sinew_ribbon_build(const sinew_ribbon *ribbon,
                                const sinew_flat_mesh_mut *mesh,
                                sinew_flat_counts *counts,
                                sinew_error *error);

/** The sizing functions of rings and ribbons, for static arrays. A triangle takes three indices. */
#define SINEW_RING_VERTICES_LEN(hull_count, cover_corners) ((hull_count) * 3 + 1 + (cover_corners) * 4)
#define SINEW_RING_TRIANGLES_LEN(hull_count, cover_corners) ((hull_count) * 5 + (cover_corners) * 4)
#define SINEW_RIBBON_VERTICES_LEN(rows) ((rows) * 2)
#define SINEW_RIBBON_TRIANGLES_LEN(rows) (((rows) - 1) * 2)

/* ================================================================================================
 * The weighted-vertex encoding
 *
 * The layout of Spine's mesh attachments, as int32_t words. Each vertex is its number of bones and
 * then, for each bone, the bone's index, the vertex's x and y in that bone's setup space as
 * sinew_fx, and the weight out of 65535.
 */

/** One of a mesh's joints, as it stood when the mesh was bound. */
typedef struct sinew_setup_bone2 {
    /** Its world matrix. */
    sinew_affine2 world;
    /** The index that the encoded words give it. */
    uint16_t index;
    /** Must be 0. */
    uint16_t reserved;
} sinew_setup_bone2;

/** Where a mesh and its bones stood when they were bound.
 * Buffers: bones[bone_count]. */
typedef struct sinew_setup_pose2 {
    /** Joint j of the mesh's influences is `bones[j]`. */
    const sinew_setup_bone2 *bones;
    /** The number of bones, up to 65535. */
    size_t bone_count;
    /** Takes the mesh's positions to the world. For a picture in a world whose y is up, it has a y
     * scale of -1. */
    sinew_affine2 placement;
} sinew_setup_pose2;

/** The words that vertices with this many influences in all encode to.
 * Never fails. */
size_t sinew_weighted_vertices_len(size_t vertex_count, size_t influence_count);

/** Encodes vertices whose `positions` are sinew_vec2, and writes how many words that took.
 * Buffers: positions[vertex_count], influences[vertex_count], words[word_capacity].
 * Can fail with BUFFER_TOO_SMALL, INDEX_OUT_OF_RANGE, MISSING_CONTROL, OUT_OF_RANGE, SINGULAR,
 * WEIGHT_SUM, or as any call can. */
sinew_status sinew_weighted_vertices_encode(const sinew_stream *positions,
                                            const sinew_influences *influences,
                                            size_t vertex_count,
                                            const sinew_setup_pose2 *setup,
                                            int32_t *words,
                                            size_t word_capacity,
                                            size_t *word_count,
                                            sinew_error *error);

/** The number of vertices in encoded words.
 * Buffers: words[word_count].
 * Can fail with RUN_LENGTHS, or as any call can. */
sinew_status sinew_weighted_vertices_count(const int32_t *words,
                                           size_t word_count,
                                           size_t *out,
                                           sinew_error *error);

/** Decodes words to sinew_vec2 `positions` in the mesh's own space and influences, and writes how
 * many vertices they hold. A position is the weighted mean of what its bones say.
 * Buffers: words[word_count], positions[vertex_capacity], influences[vertex_capacity].
 * Can fail with BUFFER_TOO_SMALL, MISSING_CONTROL, OUT_OF_RANGE, RUN_LENGTHS, SINGULAR,
 * TOO_MANY_INFLUENCES, WEIGHT_SUM, or as any call can. */
sinew_status sinew_weighted_vertices_decode(const int32_t *words,
                                            size_t word_count,
                                            const sinew_setup_pose2 *setup,
                                            const sinew_stream_mut *positions,
                                            const sinew_influences_mut *influences,
                                            size_t vertex_capacity,
                                            size_t *vertex_count,
                                            sinew_error *error);

/** sinew_weighted_vertices_len, for a static array of int32_t. */
#define SINEW_WEIGHTED_VERTICES_LEN(vertex_count, influence_count) ((vertex_count) + (influence_count) * 4)

/* ================================================================================================
 * Influence clean-up
 */

/** One joint's pull on a vertex. */
typedef struct sinew_influence {
    /** The joint's index. */
    uint16_t joint;
    /** Its weight, out of 65535. */
    uint16_t weight;
} sinew_influence;

/** Makes one vertex's influences fit for skinning. The weights in `raw` may be on any scale.
 * Repeated joints are merged, the strongest `slot_count` (1 to 8) are kept, and their weights are
 * rounded by largest remainder to sum to exactly 65535. `out` lists them strongest first, and then
 * zeros; the nullable `kept` gets how many there are.
 * Buffers: raw[raw_count], out[slot_count].
 * Can fail with INVALID_OPTION, NO_WEIGHT, or as any call can. */
sinew_status sinew_influences_clean(const sinew_influence *raw,
                                    size_t raw_count,
                                    sinew_influence *out,
                                    size_t slot_count,
                                    size_t *kept,
                                    sinew_error *error);

/** As sinew_influences_clean, to `slot_count` joints and byte weights that sum to exactly 255.
 * Buffers: raw[raw_count], joints[slot_count], weights[slot_count].
 * Can fail with INVALID_OPTION, NO_WEIGHT, or as any call can. */
sinew_status sinew_influences_clean_u8(const sinew_influence *raw,
                                       size_t raw_count,
                                       uint16_t *joints,
                                       uint8_t *weights,
                                       size_t slot_count,
                                       size_t *kept,
                                       sinew_error *error);

/** Checks that each vertex's weights sum to 65535, on joints below `joint_count`. A refusal gives
 * the vertex's index.
 * Buffers: influences[vertex_count].
 * Can fail with INDEX_OUT_OF_RANGE, WEIGHT_SUM, or as any call can. */
sinew_status sinew_influences_check(const sinew_influences *influences,
                                    size_t vertex_count,
                                    size_t joint_count,
                                    sinew_error *error);

/* ================================================================================================
 * 2D skinning
 *
 * Each matrix takes the mesh at rest to where its joint holds it. The inputs cover all
 * `vertex_count` vertices; a call poses `count` of them from `first` on, and `out` covers just those.
 * An unknown joint, weights that do not sum to 65535 or a position out of range is found as it works,
 * when the vertices before it have been written.
 */

/** Poses a sinew_vec2 for each vertex by linear blending, to within 1 LSB.
 * Buffers: matrices[joint_count], influences[vertex_count], positions[vertex_count], out[count].
 * Can fail with INDEX_OUT_OF_RANGE, OUT_OF_RANGE, WEIGHT_SUM, or as any call can. */
sinew_status sinew_skin2(const sinew_affine2 *matrices,
                         size_t joint_count,
                         const sinew_influences *influences,
                         const sinew_stream *positions,
                         size_t vertex_count,
                         size_t first,
                         size_t count,
                         const sinew_stream_mut *out,
                         sinew_error *error);

/** As sinew_skin2, to two floats for each vertex.
 * Buffers: matrices[joint_count], influences[vertex_count], positions[vertex_count], out[count].
 * Can fail with INDEX_OUT_OF_RANGE, OUT_OF_RANGE, WEIGHT_SUM, or as any call can. */
sinew_status sinew_skin2_to_f32(const sinew_affine2 *matrices,
                                size_t joint_count,
                                const sinew_influences *influences,
                                const sinew_stream *positions,
                                size_t vertex_count,
                                size_t first,
                                size_t count,
                                const sinew_stream_mut *out,
                                sinew_error *error);

/** Poses a sinew_dir2 for each vertex that runs along an outline; 0 where the blend vanishes.
 * Buffers: matrices[joint_count], influences[vertex_count], tangents[vertex_count], out[count].
 * Can fail with INDEX_OUT_OF_RANGE, WEIGHT_SUM, or as any call can. */
sinew_status sinew_skin2_tangents(const sinew_affine2 *matrices,
                                  size_t joint_count,
                                  const sinew_influences *influences,
                                  const sinew_stream *tangents,
                                  size_t vertex_count,
                                  size_t first,
                                  size_t count,
                                  const sinew_stream_mut *out,
                                  sinew_error *error);

/** Poses a sinew_dir2 for each vertex that stays at right angles to an outline, on its own side.
 * Buffers: matrices[joint_count], influences[vertex_count], normals[vertex_count], out[count].
 * Can fail with INDEX_OUT_OF_RANGE, WEIGHT_SUM, or as any call can. */
sinew_status sinew_skin2_normals(const sinew_affine2 *matrices,
                                 size_t joint_count,
                                 const sinew_influences *influences,
                                 const sinew_stream *normals,
                                 size_t vertex_count,
                                 size_t first,
                                 size_t count,
                                 const sinew_stream_mut *out,
                                 sinew_error *error);

/* ================================================================================================
 * 3D skinning
 *
 * Prepare a pose's palette once, then skin any meshes and ranges with it, from any threads.
 */

/** The weighted mean of the joints' matrices, as in glTF. It is the fastest. */
#define SINEW_SKINNING_LINEAR 0

/** The weighted mean of the joints' rigid motions, which keeps the girth of a twisted limb. Scale is
 * blended linearly and applied first. */
#define SINEW_SKINNING_DUAL_QUATERNION 1

/** Options for sinew_skin3. */
typedef struct sinew_skin3_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** 1 keeps to plain integer code, which gives the same bits as the vector paths. Default 0. */
    uint32_t force_scalar;
} sinew_skin3_options;

/** A mesh's vertices at rest. */
typedef struct sinew_vertices {
    /** A sinew_vec3 for each vertex, strictly within +-16384. */
    sinew_stream positions;
    /** A sinew_dir3 for each vertex; null if there are none. */
    sinew_stream normals;
    /** A sinew_dir3 for each vertex; null if there are none. Step over a handedness with the stride. */
    sinew_stream tangents;
} sinew_vertices;

/** Room for posed vertices: elements as in sinew_vertices, or three floats for sinew_skin3_to_f32. */
typedef struct sinew_vertices_mut {
    /** Positions. */
    sinew_stream_mut positions;
    /** Normals, of length 1 within 2e-4, or 0 where the blend vanishes; null to leave them out. */
    sinew_stream_mut normals;
    /** Tangents, likewise. */
    sinew_stream_mut tangents;
} sinew_vertices_mut;

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_skin3_options_init(sinew_skin3_options *options, size_t size);

/** The words that a palette of this many joints takes.
 * Never fails. */
size_t sinew_palette_len(size_t joint_count);

/** Prepares a pose for skinning with one of SINEW_SKINNING_*. `world` holds each joint's matrix in
 * model space, and `inverse_bind` its inverse bind matrix; if that is null, `world` holds their
 * products. A product that is out of range or has a factor past +-127 is found as it works, and
 * leaves no palette.
 * Buffers: world[joint_count], inverse_bind[joint_count], palette[palette_len].
 * Can fail with BUFFER_TOO_SMALL, EMPTY, OUT_OF_RANGE, or as any call can. */
sinew_status sinew_palette_prepare(const sinew_affine3 *world,
                                   const sinew_affine3 *inverse_bind,
                                   size_t joint_count,
                                   uint32_t skinning,
                                   uint32_t *palette,
                                   size_t palette_len,
                                   sinew_error *error);

/** Poses `count` vertices from `first` on. The inputs cover all `vertex_count` vertices, and `out`
 * just those posed. A coordinate is within 1 LSB + 1e-6 * (F * (|x| + |y| + |z|) + T) of the exact
 * linear blend, where F is the largest factor in the palette (at least 1) and T the largest
 * translation. An unknown joint, weights that do not sum to 65535 or a position out of range is
 * found as it works, when the vertices before it have been written.
 * Buffers: palette[palette_len], influences[vertex_count], rest[vertex_count], out[count].
 * Can fail with INDEX_OUT_OF_RANGE, LENGTH_MISMATCH, NOT_PREPARED, OUT_OF_RANGE, WEIGHT_SUM, or
 * as any call can. */
sinew_status sinew_skin3(const uint32_t *palette,
                         size_t palette_len,
                         const sinew_influences *influences,
                         const sinew_vertices *rest,
                         size_t vertex_count,
                         size_t first,
                         size_t count,
                         const sinew_skin3_options *options,
                         const sinew_vertices_mut *out,
                         sinew_error *error);

/** As sinew_skin3, to the nearest floats of the same results.
 * Buffers: palette[palette_len], influences[vertex_count], rest[vertex_count], out[count].
 * Can fail with INDEX_OUT_OF_RANGE, LENGTH_MISMATCH, NOT_PREPARED, OUT_OF_RANGE, WEIGHT_SUM, or
 * as any call can. */
sinew_status sinew_skin3_to_f32(const uint32_t *palette,
                                size_t palette_len,
                                const sinew_influences *influences,
                                const sinew_vertices *rest,
                                size_t vertex_count,
                                size_t first,
                                size_t count,
                                const sinew_skin3_options *options,
                                const sinew_vertices_mut *out,
                                sinew_error *error);

/** sinew_palette_len as a constant expression. */
#define SINEW_PALETTE_LEN(joint_count) (40u * (joint_count) + 56u)

/* ================================================================================================
 * Prepared meshes
 *
 * A prepared mesh is checked once, and packed so that it skins fastest. An asset holds its meshes so.
 * Each frame, make its palette from the rig's matrices, and then skin any ranges from any threads.
 */

/** What a prepared mesh is made from.
 * Buffers: rest[vertex_count], influences[vertex_count], order[vertex_count],
 * inverse_binds[joint_count], joints[joint_count]. */
typedef struct sinew_mesh_source {
    /** The vertices at rest. */
    sinew_vertices rest;
    /** They name joints by their places in `inverse_binds`. */
    sinew_influences influences;
    /** The source of each prepared vertex, as from sinew_skinning_order; null to keep their order. */
    const uint32_t *order;
    /** The number of vertices. */
    size_t vertex_count;
    /** Each joint's map from the mesh's space to its own. */
    const sinew_affine3 *inverse_binds;
    /** Each joint's index in the rig; null if they are the rig's joints in order. */
    const uint16_t *joints;
    /** The number of joints, from 1 to 65535. */
    size_t joint_count;
} sinew_mesh_source;

/** A prepared mesh: one of an asset's, or what sinew_mesh_prepare wrote.
 * Buffers: words[word_count]. */
typedef struct sinew_prepared_mesh {
    /** Its stored form, which is the same on every processor. */
    const uint32_t *words;
    /** The number of words. */
    size_t word_count;
} sinew_prepared_mesh;

/** What a prepared mesh holds. */
typedef struct sinew_prepared_mesh_info {
    /** The number of vertices. */
    uint32_t vertex_count;
    /** The number of joints in its palette. */
    uint32_t joint_count;
    /** Whether it can pose normals. */
    uint32_t has_normals;
    /** Whether it can pose tangents. */
    uint32_t has_tangents;
    /** Written as 0. */
    uint32_t reserved[4];
} sinew_prepared_mesh_info;

/** Writes the order in which a mesh skins fastest: the index of each vertex in turn. Whatever else is
 * indexed by vertex, such as its triangles and UVs, must then follow that order.
 * Buffers: influences[vertex_count], order[vertex_count].
 * Can fail with LENGTH_MISMATCH, or as any call can. */
sinew_status sinew_skinning_order(const sinew_influences *influences,
                                  uint32_t *order,
                                  size_t vertex_count,
                                  sinew_error *error);

/** Checks a mesh, and gives the words that its prepared form takes.
 * Can fail with EMPTY, INDEX_OUT_OF_RANGE, LENGTH_MISMATCH, OUT_OF_RANGE, WEIGHT_SUM, or as any
 * call can. */
sinew_status sinew_prepared_mesh_word_count(const sinew_mesh_source *source,
                                            size_t *out,
                                            sinew_error *error);

/** Checks a mesh, and packs it into `words`.
 * Buffers: words[word_count].
 * Can fail with BUFFER_TOO_SMALL, EMPTY, INDEX_OUT_OF_RANGE, LENGTH_MISMATCH, OUT_OF_RANGE,
 * WEIGHT_SUM, or as any call can. */
sinew_status sinew_mesh_prepare(const sinew_mesh_source *source,
                                uint32_t *words,
                                size_t word_count,
                                sinew_error *error);

/** Checks the joints and weights of a prepared mesh, and says what it holds. The calls below look only
 * at its header: words that this refuses give them wrong numbers, and no worse.
 * Can fail with MALFORMED, NOT_PREPARED, or as any call can. */
sinew_status sinew_prepared_mesh_check(const sinew_prepared_mesh *mesh,
                                       sinew_prepared_mesh_info *out,
                                       sinew_error *error);

/** The words that the palette of a prepared mesh of this many joints takes; 0 unless `skinning` is one
 * of SINEW_SKINNING_*.
 * Never fails. */
size_t sinew_mesh_palette_len(size_t joint_count, uint32_t skinning);

/** Makes this mesh's palette with one of SINEW_SKINNING_*, in sinew_mesh_palette_len words. `world`
 * holds the matrix in model space of every joint of the rig. A joint is out of range if it scales its
 * vertices by about 100 or more, or takes a corner of the cube about itself that holds them out of
 * range. That, or a missing joint, is found as it works, and leaves no palette.
 * Buffers: world[joint_count], palette[palette_len].
 * Can fail with BUFFER_TOO_SMALL, INDEX_OUT_OF_RANGE, NOT_PREPARED, OUT_OF_RANGE, or as any call
 * can. */
sinew_status sinew_prepared_mesh_palette(const sinew_prepared_mesh *mesh,
                                         const sinew_affine3 *world,
                                         size_t joint_count,
                                         uint32_t skinning,
                                         uint32_t *palette,
                                         size_t palette_len,
                                         sinew_error *error);

/** Poses `count` vertices from `first` on, with this mesh's own palette; `out` covers just those.
 * Buffers: palette[palette_len], out[count].
 * Can fail with INDEX_OUT_OF_RANGE, LENGTH_MISMATCH, NOT_PREPARED, or as any call can. */
sinew_status sinew_prepared_mesh_skin(const sinew_prepared_mesh *mesh,
                                      const uint32_t *palette,
                                      size_t palette_len,
                                      size_t first,
                                      size_t count,
                                      const sinew_skin3_options *options,
                                      const sinew_vertices_mut *out,
                                      sinew_error *error);

/** As sinew_prepared_mesh_skin, to the nearest floats of the same results.
 * Buffers: palette[palette_len], out[count].
 * Can fail with INDEX_OUT_OF_RANGE, LENGTH_MISMATCH, NOT_PREPARED, or as any call can. */
sinew_status sinew_prepared_mesh_skin_to_f32(const sinew_prepared_mesh *mesh,
                                             const uint32_t *palette,
                                             size_t palette_len,
                                             size_t first,
                                             size_t count,
                                             const sinew_skin3_options *options,
                                             const sinew_vertices_mut *out,
                                             sinew_error *error);

/** sinew_mesh_palette_len as a constant expression. */
#define SINEW_MESH_PALETTE_LEN(joint_count, skinning) \
    (((skinning) == SINEW_SKINNING_LINEAR ? 32u : 72u) * (joint_count) + 8u)

/* ================================================================================================
 * Automatic binding
 *
 * sinew_bind does the whole job. To share it among threads, call sinew_bind_prepare, give each
 * thread a copy of the scratch and some of the joints for sinew_bind_measure, sinew_bind_merge the
 * copies into one, and sinew_bind_write any ranges of vertices. The weights do not depend on the split.
 */

/** Each vertex takes the nearest bone beneath it, and that diffuses over the surface. */
#define SINEW_BIND_METHOD_HEAT 0

/** Weight falls with the distance through the voxelised body. It is softer, and needs less scratch. */
#define SINEW_BIND_METHOD_GEODESIC 1

/** Options for sinew_bind. */
typedef struct sinew_bind_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** Voxels along the mesh's longest side, from 8 to 512. To the geodesic method, parts closer
     * than two voxels can count as joined. Default 128. */
    uint32_t resolution;
    /** How fast a joint's weight falls, from 1 (soft) to 16 (stiff). Default 4. */
    sinew_fx falloff;
    /** Voxels, from 0 to 64, by which the blend at each joint is widened. Default 1. */
    sinew_fx smoothing;
    /** The most joints for a vertex, from 1 to 8. Default 4. */
    uint32_t max_influences;
    /** Default SINEW_BIND_METHOD_HEAT. */
    uint32_t method;
    /** Whether the heat method keeps loose pieces, such as eyes and buckles, from bending. Default 1. */
    uint32_t rigid_pieces;
} sinew_bind_options;

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_bind_options_init(sinew_bind_options *options, size_t size);

/** The words of scratch that binding a mesh takes; 0 for input that sinew_bind would refuse.
 * Never fails. */
size_t sinew_bind_scratch_len(const sinew_mesh *mesh,
                              size_t joint_count,
                              const sinew_bind_options *options);

/** The voxels that binding lays over a mesh, in the mesh's space.
 * Can fail with DEGENERATE_MESH, INDEX_OUT_OF_RANGE, INVALID_OPTION, OUT_OF_RANGE, or as any
 * call can. */
sinew_status sinew_bind_grid(const sinew_mesh *mesh,
                             const sinew_bind_options *options,
                             sinew_voxel_grid *out,
                             sinew_error *error);

/** Weights any triangle soup to a skeleton, by the method that the options name.
 * Every vertex gets weights, strongest first, and vertices at one position get the same ones. The
 * joints in `left_out` get none, and nor do controls.
 * Buffers: left_out[left_out_count], scratch[scratch_len], out[mesh.vertex_count].
 * Can fail with BUFFER_TOO_SMALL, CYCLE, DEGENERATE_MESH, EMPTY, INDEX_OUT_OF_RANGE,
 * INVALID_OPTION, NO_WEIGHT, OUT_OF_RANGE, SKELETON_OUTSIDE_MESH, TOO_MANY_INFLUENCES, or as any
 * call can. */
sinew_status sinew_bind(const sinew_mesh *mesh,
                        const sinew_bind_pose *pose,
                        const uint16_t *left_out,
                        size_t left_out_count,
                        const sinew_bind_options *options,
                        uint32_t *scratch,
                        size_t scratch_len,
                        const sinew_influences_mut *out,
                        sinew_error *error);

/** The first stage of sinew_bind: voxelises the mesh and lays the bones in it. The scratch then holds
 * all that the later stages need.
 * Buffers: left_out[left_out_count], scratch[scratch_len].
 * Can fail with BUFFER_TOO_SMALL, CYCLE, DEGENERATE_MESH, EMPTY, INDEX_OUT_OF_RANGE,
 * INVALID_OPTION, OUT_OF_RANGE, SKELETON_OUTSIDE_MESH, or as any call can. */
sinew_status sinew_bind_prepare(const sinew_mesh *mesh,
                                const sinew_bind_pose *pose,
                                const uint16_t *left_out,
                                size_t left_out_count,
                                const sinew_bind_options *options,
                                uint32_t *scratch,
                                size_t scratch_len,
                                sinew_error *error);

/** As sinew_bind_prepare, where the joints in `deforming` are never taken for controls.
 * Buffers: left_out[left_out_count], deforming[deforming_count], scratch[scratch_len].
 * Can fail with BUFFER_TOO_SMALL, CYCLE, DEGENERATE_MESH, EMPTY, INDEX_OUT_OF_RANGE,
 * INVALID_OPTION, OUT_OF_RANGE, SKELETON_OUTSIDE_MESH, or as any call can. */
sinew_status sinew_bind_prepare_with_deforming(const sinew_mesh *mesh,
                                               const sinew_bind_pose *pose,
                                               const uint16_t *left_out,
                                               size_t left_out_count,
                                               const uint16_t *deforming,
                                               size_t deforming_count,
                                               const sinew_bind_options *options,
                                               uint32_t *scratch,
                                               size_t scratch_len,
                                               sinew_error *error);

/** Writes, for each joint of bound or prepared scratch, 1 if it was found to be a control and so
 * gets no weight, and otherwise 0.
 * Buffers: scratch[scratch_len], is_control[joint_count].
 * Can fail with INVALID_OPTION, LENGTH_MISMATCH, NOT_PREPARED, or as any call can. */
sinew_status sinew_bind_controls(const uint32_t *scratch,
                                 size_t scratch_len,
                                 uint8_t *is_control,
                                 size_t joint_count,
                                 sinew_error *error);

/** Measures the influence of `count` joints, from `first` on, into prepared scratch.
 * Buffers: scratch[scratch_len].
 * Can fail with INDEX_OUT_OF_RANGE, INVALID_OPTION, NOT_PREPARED, or as any call can. */
sinew_status sinew_bind_measure(size_t first,
                                size_t count,
                                uint32_t *scratch,
                                size_t scratch_len,
                                sinew_error *error);

/** Takes the joints that were measured in `other`, a copy of the prepared scratch, into `scratch`.
 * Buffers: other[other_len], scratch[scratch_len].
 * Can fail with INVALID_OPTION, NOT_PREPARED, or as any call can. */
sinew_status sinew_bind_merge(const uint32_t *other,
                              size_t other_len,
                              uint32_t *scratch,
                              size_t scratch_len,
                              sinew_error *error);

/** Writes the influences of `count` vertices, from `first` on, once every joint has been measured.
 * `out` covers just those vertices.
 * Buffers: scratch[scratch_len], out[count].
 * Can fail with INDEX_OUT_OF_RANGE, INVALID_OPTION, NO_WEIGHT, NOT_PREPARED,
 * TOO_MANY_INFLUENCES, or as any call can. */
sinew_status sinew_bind_write(const uint32_t *scratch,
                              size_t scratch_len,
                              size_t first,
                              size_t count,
                              const sinew_influences_mut *out,
                              sinew_error *error);

/** Writes the voxelised mesh in bound or prepared scratch as one density for each voxel of
 * sinew_bind_grid: 1 in the body, 0.5 in loose parts that no bone leads to, and 0 outside.
 * Buffers: scratch[scratch_len], densities[density_count].
 * Can fail with DENSITY_MISMATCH, INVALID_OPTION, NOT_PREPARED, or as any call can. */
sinew_status sinew_bind_densities(const uint32_t *scratch,
                                  size_t scratch_len,
                                  sinew_fx *densities,
                                  size_t density_count,
                                  sinew_error *error);

/* ================================================================================================
 * Weights from other weights
 */

/** Options for sinew_copy_weights. */
typedef struct sinew_copy_weights_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** The gap from the body at which weights are smoothed over a length as great as the gap. Well
     * within it they are copied as they are. Default 0, which means 1/32 of the body's longest side. */
    sinew_fx close_distance;
    /** The most joints for a vertex, from 1 to 8. Default 4. */
    uint32_t max_influences;
} sinew_copy_weights_options;

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_copy_weights_options_init(sinew_copy_weights_options *options,
                                             size_t size);

/** The words of scratch that copying weights takes; 0 for input that sinew_copy_weights would refuse.
 * Never fails. */
size_t sinew_copy_weights_scratch_len(const sinew_mesh *body,
                                      const sinew_mesh *mesh,
                                      const sinew_copy_weights_options *options);

/** Gives `mesh` the weights of the `body` under it, which lies in the same space. Where the two are
 * close, a vertex gets the weights of the nearest place on the body; further away they are filled
 * in smoothly.
 * Buffers: weights[body.vertex_count], scratch[scratch_len], out[mesh.vertex_count].
 * Can fail with BUFFER_TOO_SMALL, DEGENERATE_MESH, EMPTY, INDEX_OUT_OF_RANGE, INVALID_OPTION,
 * OUT_OF_RANGE, TOO_MANY_INFLUENCES, WEIGHT_SUM, or as any call can. */
sinew_status sinew_copy_weights(const sinew_mesh *body,
                                const sinew_influences *weights,
                                const sinew_mesh *mesh,
                                const sinew_copy_weights_options *options,
                                uint32_t *scratch,
                                size_t scratch_len,
                                const sinew_influences_mut *out,
                                sinew_error *error);

/** Gives the joints in `kept` exactly the weights that they have in `old`, and scales the other
 * joints in `weights` to what that leaves. Bind with the kept joints left out, and then call this.
 * A vertex gets at most `max_influences` joints, unless its kept ones and one other are more.
 * Buffers: old[vertex_count], kept[kept_count], weights[vertex_count].
 * Can fail with INDEX_OUT_OF_RANGE, INVALID_OPTION, TOO_MANY_INFLUENCES, WEIGHT_SUM, or as any
 * call can. */
sinew_status sinew_keep_weights(const sinew_influences *old,
                                size_t vertex_count,
                                const uint16_t *kept,
                                size_t kept_count,
                                uint32_t max_influences,
                                const sinew_influences_mut *weights,
                                sinew_error *error);

/** Gives some vertices wholly to the joint that has the most weight on them, so that they move as
 * one and do not bend. `weights` covers just those vertices.
 * Buffers: weights[vertex_count].
 * Can fail with INDEX_OUT_OF_RANGE, NO_WEIGHT, or as any call can. */
sinew_status sinew_make_rigid(size_t vertex_count,
                              const sinew_influences_mut *weights,
                              sinew_error *error);

/* ================================================================================================
 * Servo calibration
 *
 * A rig of servos is a constant array of sinew_servo, written with SINEW_SERVO or by
 * `sinew export`. No input gives a pulse outside a servo's `min_us`..`max_us`.
 */

/** The newest format of sinew_servo, and of the tables from `sinew export`, that this library reads. */
#define SINEW_TABLE_VERSION 1

/** The most points that a servo's curve can have. */
#define SINEW_SERVO_MAX_CURVE_POINTS 16

/** A measured point: the pulse that puts the joint at an angle. */
typedef struct sinew_servo_curve_point {
    /** The joint's angle. */
    sinew_angle angle;
    /** The pulse, in microseconds. */
    uint16_t pulse_us;
    /** Must be 0. */
    uint16_t reserved;
} sinew_servo_curve_point;

/** One servo and the joint that it drives.
 *
 * The joint's angle is clamped to `min_angle`..`max_angle`. The servo's own angle is then
 * zero +- ratio * the joint's, and the pulse is min_us + (max_us - min_us) * that / travel +
 * trim_us, clamped to `min_us`..`max_us`. */
typedef struct sinew_servo {
    /** The format of this row, which is 1. */
    uint16_t version;
    /** The caller's number for the output, such as a pin. It is copied to each pulse. */
    uint16_t channel;
    /** The shortest pulse ever sent, in microseconds; above 0. */
    uint16_t min_us;
    /** The longest pulse ever sent, in microseconds; above `min_us`. */
    uint16_t max_us;
    /** How far the servo rotates from the shortest pulse to the longest; above 0. */
    sinew_angle travel;
    /** The servo's angle, counted from the shortest pulse, when the joint is at 0. */
    sinew_angle zero;
    /** The servo's turns for each turn of the joint; above 0. */
    sinew_fx ratio;
    /** 1 if a longer pulse lowers the joint's angle, otherwise 0. */
    uint16_t reversed;
    /** Microseconds added to every pulse; smaller in size than `max_us` - `min_us`. */
    int16_t trim_us;
    /** The joint's lower limit. */
    sinew_angle min_angle;
    /** The joint's upper limit; not below `min_angle`. */
    sinew_angle max_angle;
    /** The joint's angle at the first pulse; it is clamped to the limits. */
    sinew_angle park;
    /** The joint's greatest speed, as an angle a second; 0 for no limit. */
    sinew_angle max_speed;
    /** The joint's greatest acceleration, as an angle a second squared; 0 for no limit. */
    sinew_angle max_acceleration;
    /** The points of `curve` in use: 0, or from 2 to 16. */
    uint32_t curve_count;
    /** Measured points, by rising angle. Straight lines between them take the place of `travel`,
     * `zero`, `ratio` and `reversed`; past the first or the last point its pulse holds. */
    sinew_servo_curve_point curve[16];
    /** Must be 0. */
    uint32_t reserved[2];
} sinew_servo;

/** What to send on one channel in this frame. */
typedef struct sinew_servo_pulse {
    /** The servo's channel. */
    uint16_t channel;
    /** The width to the nearest microsecond; 0 means no pulse. */
    uint16_t microseconds;
    /** The width in 256ths of a microsecond, for timers with finer ticks. */
    uint32_t fine_width;
    /** The servo's shortest pulse, in microseconds. */
    uint16_t min_us;
    /** The servo's longest pulse, in microseconds. */
    uint16_t max_us;
    /** Written as 0. */
    uint32_t reserved;
} sinew_servo_pulse;

/** Checks a table, as every function that takes one does: its version, pulse ranges, curves,
 * calibrations and limits. The error's index is the servo's.
 * Buffers: servos[servo_count].
 * Can fail with INVALID_CALIBRATION, INVALID_CURVE, INVALID_LIMIT, INVALID_PULSE_RANGE,
 * UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_servo_check(const sinew_servo *servos,
                               size_t servo_count,
                               sinew_error *error);

/** The pulse for a joint angle, at once and with no limit on speed.
 * Can fail with INVALID_CALIBRATION, INVALID_CURVE, INVALID_LIMIT, INVALID_PULSE_RANGE,
 * UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_servo_pulse_at(const sinew_servo *servo,
                                  sinew_angle angle,
                                  sinew_servo_pulse *out,
                                  sinew_error *error);

/** The joint's angle at a level from 0, its lower limit, to 1, its upper one: how far open a jaw or
 * an eyelid is. The level is clamped.
 * Can fail with INVALID_CALIBRATION, INVALID_CURVE, INVALID_LIMIT, INVALID_PULSE_RANGE,
 * UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_servo_angle_at(const sinew_servo *servo,
                                  sinew_fx level,
                                  sinew_angle *out,
                                  sinew_error *error);

/** The joint angles that the pulse range reaches, whatever the limits say; with a curve, from its
 * first point to its last. A solver's limits should lie inside.
 * Can fail with INVALID_CALIBRATION, INVALID_CURVE, INVALID_LIMIT, INVALID_PULSE_RANGE,
 * UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_servo_reach(const sinew_servo *servo,
                               sinew_angle *min_angle,
                               sinew_angle *max_angle,
                               sinew_error *error);

/** A pulse's width for a timer that counts `period_ticks` (1 to 2^31 - 1) in `period_us` (1 to
 * 1000000), or 0 for no pulse. It is the nearest count that lies inside the servo's range; a range
 * that is longer than the period or holds no whole tick is refused.
 * Can fail with INVALID_OPTION, INVALID_PULSE_RANGE, or as any call can. */
sinew_status sinew_servo_pulse_ticks(const sinew_servo_pulse *pulse,
                                     uint32_t period_us,
                                     uint32_t period_ticks,
                                     uint32_t *out,
                                     sinew_error *error);

/** An initialiser for a sinew_servo from constants. Angles are in degrees, and a negative `ratio`
 * means reversed. A servo of 180 degrees that drives its joint directly has `zero` 90, `ratio` 1. */
#define SINEW_SERVO(channel, min_us, max_us, travel, zero, ratio, trim_us, min_angle, max_angle,   \
                    park, max_speed, max_acceleration)                                             \
    {SINEW_TABLE_VERSION, (channel), (min_us), (max_us), SINEW_DEG(travel), SINEW_DEG(zero),       \
     SINEW_FX((ratio) < 0 ? -(ratio) : (ratio)), (ratio) < 0, (trim_us), SINEW_DEG(min_angle),     \
     SINEW_DEG(max_angle), SINEW_DEG(park), SINEW_DEG(max_speed), SINEW_DEG(max_acceleration), 0,  \
     {{0, 0, 0}}, {0, 0}}

/** An initialiser for a sinew_servo with a linkage. After `point_count` come that many
 * SINEW_SERVO_POINT, by rising angle. */
#define SINEW_SERVO_CURVE(channel, min_us, max_us, trim_us, min_angle, max_angle, park, max_speed, \
                          max_acceleration, point_count, ...)                                      \
    {SINEW_TABLE_VERSION, (channel), (min_us), (max_us), 0, 0, SINEW_FX_ONE, 0, (trim_us),         \
     SINEW_DEG(min_angle), SINEW_DEG(max_angle), SINEW_DEG(park), SINEW_DEG(max_speed),            \
     SINEW_DEG(max_acceleration), (point_count), {__VA_ARGS__}, {0, 0}}

/** A measured point: the joint is at `degrees` when its servo gets `pulse_us`. */
#define SINEW_SERVO_POINT(degrees, pulse_us) {SINEW_DEG(degrees), (pulse_us), 0}

/* ================================================================================================
 * Joints in motion
 *
 * Each joint of an actuator rig has a sinew_joint_state, which starts as all zeros: off. Start them,
 * give them goals whenever you like, and call sinew_actuator_rig_update once a frame. To act on some
 * of the joints only, pass the address of the first and their count.
 */

/** One joint's motion. All zeros is a joint that is off and has no goal. */
typedef struct sinew_joint_state {
    /** The library's own: use the functions to read and change it. */
    uint64_t opaque[19];
} sinew_joint_state;

/** What a joint is doing. */
typedef struct sinew_joint_report {
    /** The position that the last output stood for. A joint that is not on counts as parked. */
    sinew_joint_value position;
    /** The mean velocity in the last update, for each second. */
    sinew_joint_value velocity;
    /** The goal that was last given, or the position if there is none. */
    sinew_joint_value goal;
    /** 1 if the joint is being driven. */
    uint32_t is_on;
    /** 1 if it has nothing left to do: it is at rest as near to its goal as it may go, or stopped, or
     * off. */
    uint32_t is_settled;
    /** Written as 0. */
    uint32_t reserved[3];
} sinew_joint_report;

/** Starts every joint that is off, at its parked position: the first `delay_us` after the next
 * update, and each of the others `stagger_us` after the one before, to spare the power supply.
 * Buffers: states[state_count].
 * Fails only as any call can. */
sinew_status sinew_joints_start(uint32_t delay_us,
                                uint32_t stagger_us,
                                sinew_joint_state *states,
                                size_t state_count,
                                sinew_error *error);

/** Switches each joint on at once, at rest where it was measured to be, and with no goal. From
 * outside its limits, it moves only towards them.
 * Buffers: values[count], states[count].
 * Fails only as any call can. */
sinew_status sinew_joints_start_at(const sinew_joint_value *values,
                                   size_t count,
                                   sinew_joint_state *states,
                                   sinew_error *error);

/** Gives each joint a sample of a moving goal: where it should be at the end of the next update.
 * Give each sample once. While the samples keep within a joint's limits it is on them, with no lag;
 * updates between samples carry their motion on.
 * Buffers: values[count], states[count].
 * Fails only as any call can. */
sinew_status sinew_joints_follow(const sinew_joint_value *values,
                                 size_t count,
                                 sinew_joint_state *states,
                                 sinew_error *error);

/** Gives each joint a place to stop, which it heads for as quickly as its limits allow. A joint that
 * is not on yet keeps the goal until it is.
 * Buffers: values[count], states[count].
 * Fails only as any call can. */
sinew_status sinew_joints_set_goals(const sinew_joint_value *values,
                                    size_t count,
                                    sinew_joint_state *states,
                                    sinew_error *error);

/** Brakes each joint as hard as its limits allow, and then holds it still.
 * Buffers: states[state_count].
 * Fails only as any call can. */
sinew_status sinew_joints_stop(sinew_joint_state *states,
                               size_t state_count,
                               sinew_error *error);

/** Ends the output of each joint's actuators, and forgets its goal.
 * Buffers: states[state_count].
 * Fails only as any call can. */
sinew_status sinew_joints_switch_off(sinew_joint_state *states,
                                     size_t state_count,
                                     sinew_error *error);

/** What one joint is doing.
 * Fails only as any call can. */
sinew_status sinew_joint_inspect(const sinew_joint_state *state,
                                 sinew_joint_report *out,
                                 sinew_error *error);

/* ================================================================================================
 * Servo motion
 *
 * Each servo has a sinew_servo_state, which starts as all zeros: off. Start them, give them goals
 * whenever you like, and call sinew_servo_update once a frame. To act on some of the servos only,
 * pass the address of the first and their count.
 */

/** One servo's motion. All zeros is a servo that is off and has no goal. The fields are the
 * library's own: use the functions to read and change them. */
typedef struct sinew_servo_state {
    int64_t position;
    int64_t velocity;
    uint64_t pace;
    sinew_angle goal;
    uint32_t wait_us;
    uint16_t power;
    uint16_t has_goal;
    uint32_t reserved[3];
} sinew_servo_state;

/** What a servo is doing. */
typedef struct sinew_servo_report {
    /** The joint angle that the last pulse stood for; 0 while the servo is not on. */
    sinew_angle angle;
    /** The joint's velocity, as an angle a second. */
    sinew_angle velocity;
    /** 1 if the servo is getting pulses. */
    uint32_t is_on;
    /** 1 if it has nothing left to do: it is at rest on its goal, or stopped, or off. */
    uint32_t is_settled;
    /** Written as 0. */
    uint32_t reserved[4];
} sinew_servo_report;

/** Starts every servo that is off, at its parked angle: the first `delay_us` after the next update,
 * and each of the others `stagger_us` after the one before, to spare the power supply.
 * Buffers: states[state_count].
 * Fails only as any call can. */
sinew_status sinew_servo_start(uint32_t delay_us,
                               uint32_t stagger_us,
                               sinew_servo_state *states,
                               size_t state_count,
                               sinew_error *error);

/** Gives each servo a joint angle to head for, from whatever motion it has. Goals are clamped to
 * the limits, and a servo that is not on yet keeps its goal until it is.
 * Buffers: goals[goal_count], states[goal_count].
 * Fails only as any call can. */
sinew_status sinew_servo_set_goals(const sinew_angle *goals,
                                   size_t goal_count,
                                   sinew_servo_state *states,
                                   sinew_error *error);

/** Gives each servo whose index is in `members` its angle from `goals`, and slows the quicker ones
 * so that all arrive together: as soon as the slowest can, but not before `least_us`. A servo that
 * is not on yet only keeps its goal. `duration_us`, which may be null, takes the move's time.
 * A member of 65535, which stands for a joint with no servo, is skipped with its goal.
 * Buffers: servos[servo_count], members[member_count], goals[member_count], states[servo_count].
 * Can fail with INDEX_OUT_OF_RANGE, INVALID_CALIBRATION, INVALID_CURVE, INVALID_LIMIT,
 * INVALID_PULSE_RANGE, UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_servo_move_together(const sinew_servo *servos,
                                       size_t servo_count,
                                       const uint16_t *members,
                                       size_t member_count,
                                       const sinew_angle *goals,
                                       uint32_t least_us,
                                       sinew_servo_state *states,
                                       uint32_t *duration_us,
                                       sinew_error *error);

/** Brakes each servo as hard as its limit on acceleration allows, and then holds it still.
 * Buffers: states[state_count].
 * Fails only as any call can. */
sinew_status sinew_servo_stop(sinew_servo_state *states,
                              size_t state_count,
                              sinew_error *error);

/** Ends each servo's pulses and forgets its goal. Most servos then go limp.
 * Buffers: states[state_count].
 * Fails only as any call can. */
sinew_status sinew_servo_switch_off(sinew_servo_state *states,
                                    size_t state_count,
                                    sinew_error *error);

/** Moves every servo on by `elapsed_us`, which may be any time, and writes its pulse. `states` and
 * `pulses` have one element for each servo.
 * Buffers: servos[servo_count], states[servo_count], pulses[servo_count].
 * Can fail with INVALID_CALIBRATION, INVALID_CURVE, INVALID_LIMIT, INVALID_PULSE_RANGE,
 * UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_servo_update(const sinew_servo *servos,
                                size_t servo_count,
                                uint32_t elapsed_us,
                                sinew_servo_state *states,
                                sinew_servo_pulse *pulses,
                                sinew_error *error);

/** What one servo is doing.
 * Fails only as any call can. */
sinew_status sinew_servo_inspect(const sinew_servo_state *state,
                                 sinew_servo_report *out,
                                 sinew_error *error);

/* ================================================================================================
 * Actuator rigs
 *
 * A robot's joints with their limits, and the servos and slides that drive them. `sinew bake` and
 * `sinew export` write a rig from a servo file, and sinew_actuator_rig_prepare from structs. Its
 * joints each have a sinew_joint_state, and its actuators a sinew_actuator_output.
 */

/** The most joints that one actuator can drive. */
#define SINEW_ACTUATOR_MAX_MIX_TERMS 8

/** In place of an output that is not known. That actuator then has no say in any joint's value. */
#define SINEW_ACTUATOR_UNKNOWN_OUTPUT 4294967295

/** A joint's limits. They are angles for a hinge and lengths for a slide. */
typedef struct sinew_motion_limits {
    /** The lower limit. */
    sinew_joint_value min;
    /** The upper limit; not below `min`. */
    sinew_joint_value max;
    /** Where the joint starts when nothing measures it; it is clamped to the limits. */
    sinew_joint_value park;
    /** The greatest speed, for each second; 0 for no limit. */
    sinew_joint_value max_speed;
    /** The greatest acceleration, for each second squared; 0 for no limit. */
    sinew_joint_value max_acceleration;
    /** Joints with the same number slow as one when a limit binds; 0 for a joint on its own. */
    uint32_t group;
    /** The greatest jerk, for each second cubed, in the raw bits of a joint's value but with more
     * range; 0 for no limit. */
    int64_t max_jerk;
    /** 1 if the joint's values are lengths, and 0 if they are angles. It changes no motion. */
    uint32_t is_slide;
    /** Must be 0. */
    uint32_t reserved[3];
} sinew_motion_limits;

/** One joint's part in an actuator's position. */
typedef struct sinew_mix_term {
    /** The joint's index. */
    uint32_t joint;
    /** How far the actuator moves for each unit that the joint does; negative if it is reversed. */
    sinew_fx weight;
} sinew_mix_term;

/** A servo, a bus servo or a linear actuator.
 *
 * Its position is the sum of its joints' values, each times its weight. Its output is min_output +
 * (max_output - min_output) * (zero + position) / travel + trim, clamped to that range. */
typedef struct sinew_actuator {
    /** The caller's number for the output, such as a pin or a bus id. It is copied to each output. */
    uint16_t channel;
    /** 1 if the output is a bus servo's counts, and 0 if it is a pulse's microseconds. */
    uint16_t is_in_counts;
    /** The least output ever sent; above 0 for a pulse. */
    uint16_t min_output;
    /** The greatest output ever sent; above `min_output`. */
    uint16_t max_output;
    /** How far the actuator moves from the least output to the greatest; above 0. */
    sinew_joint_value travel;
    /** How far it has moved from the least output when its position is 0. */
    sinew_joint_value zero;
    /** Added to every output; smaller in size than the range. */
    int16_t trim;
    /** The terms of `mix` in use, from 1 to 8. */
    uint16_t mix_count;
    /** The joints that it drives. */
    sinew_mix_term mix[8];
    /** The points of `curve` in use: 0, or from 2 to 16. */
    uint32_t curve_count;
    /** Measured outputs, by rising position. Straight lines between them take the place of `travel`
     * and `zero`. */
    sinew_servo_curve_point curve[16];
    /** Must be 0. */
    uint32_t reserved[2];
} sinew_actuator;

/** A stored actuator rig, as an asset or `sinew export` gives it.
 * Buffers: words[word_count]. */
typedef struct sinew_actuator_rig {
    /** The stored form. */
    const uint32_t *words;
    /** The number of words. */
    size_t word_count;
} sinew_actuator_rig;

/** The sizes of an actuator rig. */
typedef struct sinew_actuator_rig_info {
    /** The number of joints, coupled ones included, and so of states. */
    uint32_t joint_count;
    /** The number of actuators, and so of outputs. */
    uint32_t actuator_count;
    /** The words that the rig uses. */
    uint32_t word_count;
    /** Written as 0. */
    uint32_t reserved;
} sinew_actuator_rig_info;

/** What to send to one actuator in this frame. */
typedef struct sinew_actuator_output {
    /** The actuator's channel. */
    uint16_t channel;
    /** 1 if there is something to send, which is when all of the actuator's joints are on. */
    uint16_t is_on;
    /** The nearest microsecond or count; 0 while it is off. */
    uint16_t value;
    /** 1 for a bus servo's counts, and 0 for a pulse's microseconds. */
    uint16_t is_in_counts;
    /** The pulse, for a timer with finer ticks. It is off for a bus servo. */
    sinew_servo_pulse pulse;
} sinew_actuator_output;

/** The words that are enough for any rig with this many joints and actuators; saturated.
 * Never fails. */
size_t sinew_actuator_rig_len(size_t joint_count, size_t actuator_count);

/** Writes a rig to the front of `words`, which may be partly written after a refusal. A joint's
 * limits are narrowed to the travel of any actuator that drives it alone, and to the limits of the
 * joints that it leads. A coupled joint has one leader; an actuator's mix serves for more.
 * Buffers: joints[joint_count], couplings[coupling_count], actuators[actuator_count],
 * words[word_count].
 * Can fail with BUFFER_TOO_SMALL, COUPLING_CYCLE, INVALID_CALIBRATION, INVALID_COUPLING,
 * INVALID_CURVE, INVALID_LIMIT, INVALID_MIX, INVALID_PULSE_RANGE, or as any call can. */
sinew_status sinew_actuator_rig_prepare(const sinew_motion_limits *joints,
                                        size_t joint_count,
                                        const sinew_coupling *couplings,
                                        size_t coupling_count,
                                        const sinew_actuator *actuators,
                                        size_t actuator_count,
                                        uint32_t *words,
                                        size_t word_count,
                                        sinew_error *error);

/** Checks all of a rig's words, and gives its sizes. Other calls look only at its header.
 * Can fail with MALFORMED, TRUNCATED, UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_actuator_rig_check(const sinew_actuator_rig *rig,
                                      sinew_actuator_rig_info *out,
                                      sinew_error *error);

/** A joint's limits, narrowed to what its own actuators and the joints coupled to it allow.
 * Can fail with INDEX_OUT_OF_RANGE, MALFORMED, TRUNCATED, UNSUPPORTED_VERSION, or as any call
 * can. */
sinew_status sinew_actuator_rig_limits(const sinew_actuator_rig *rig,
                                       uint32_t joint,
                                       sinew_motion_limits *out,
                                       sinew_error *error);

/** Switches every joint on where it is, from what each actuator reports in microseconds or counts.
 * The next outputs repeat those, so nothing jumps. A joint with no actuator is parked, and one whose
 * actuators are all SINEW_ACTUATOR_UNKNOWN_OUTPUT is switched off.
 * Buffers: measured[actuator_count], states[joint_count].
 * Can fail with LENGTH_MISMATCH, MALFORMED, TRUNCATED, UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_actuator_rig_start_from(const sinew_actuator_rig *rig,
                                           const uint32_t *measured,
                                           size_t actuator_count,
                                           sinew_joint_state *states,
                                           size_t joint_count,
                                           sinew_error *error);

/** Writes the joints' values at which the actuators have these outputs, which are in 256ths of a
 * microsecond or a count. Joint limits are not applied. A joint with no actuator is parked.
 * Buffers: fine_outputs[actuator_count], values[joint_count].
 * Can fail with LENGTH_MISMATCH, MALFORMED, TRUNCATED, UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_actuator_rig_positions_at(const sinew_actuator_rig *rig,
                                             const uint32_t *fine_outputs,
                                             size_t actuator_count,
                                             sinew_joint_value *values,
                                             size_t joint_count,
                                             sinew_error *error);

/** Moves every joint on by `dt_us`, which may be any time, and writes each actuator's output.
 * Buffers: states[joint_count], outputs[actuator_count].
 * Can fail with LENGTH_MISMATCH, MALFORMED, TRUNCATED, UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_actuator_rig_update(const sinew_actuator_rig *rig,
                                       uint32_t dt_us,
                                       sinew_joint_state *states,
                                       size_t joint_count,
                                       sinew_actuator_output *outputs,
                                       size_t actuator_count,
                                       sinew_error *error);

/** sinew_actuator_rig_update with the same results, for a rig that has no groups and no limit on
 * jerk. Firmware that calls only this leaves their code out.
 * Buffers: states[joint_count], outputs[actuator_count].
 * Can fail with INVALID_LIMIT, LENGTH_MISMATCH, MALFORMED, TRUNCATED, UNSUPPORTED_VERSION, or as
 * any call can. */
sinew_status sinew_actuator_rig_update_lean(const sinew_actuator_rig *rig,
                                            uint32_t dt_us,
                                            sinew_joint_state *states,
                                            size_t joint_count,
                                            sinew_actuator_output *outputs,
                                            size_t actuator_count,
                                            sinew_error *error);

/* ================================================================================================
 * The atlas layout
 */

/** A square grid with one tile for each joint. Joint j owns tile (j % grid, j / grid), which is
 * 65536 / grid UV units wide. Its chart is the tile inset by the gutter; across it u wraps. */
typedef struct sinew_layout {
    /** The number of tiles a side, from 1 to 256. */
    uint32_t grid;
    /** The gutter in UV units, less than half a tile. */
    uint32_t gutter;
} sinew_layout;

/** A square of the atlas in UV units, of which the whole atlas has 65536 a side. */
typedef struct sinew_uv_rect {
    /** The left edge. */
    uint32_t u;
    /** The top edge. */
    uint32_t v;
    /** The width. For a chart it is the period of u. */
    uint32_t width;
    /** The height. */
    uint32_t height;
} sinew_uv_rect;

/** A q16 texture coordinate: uv * 65536, capped at 65535. A GPU's UNORM16 divides by 65535 instead. */
typedef struct sinew_uv {
    /** Rightwards from the left edge. */
    uint16_t u;
    /** Downwards from the top edge. */
    uint16_t v;
} sinew_uv;

/** A rectangle of pixels, counted from the top left. It is empty if a side is 0. */
typedef struct sinew_rect {
    /** The first column. */
    uint32_t x;
    /** The first row. */
    uint32_t y;
    /** The number of columns. */
    uint32_t width;
    /** The number of rows. */
    uint32_t height;
} sinew_rect;

/** The smallest grid with a tile for each joint.
 * Never fails. */
uint32_t sinew_layout_grid_for(uint16_t joint_count);

/** The gutter in UV units that spans `texels` of an image `side` texels wide, rounded up.
 * Never fails. */
uint32_t sinew_layout_gutter_for(uint16_t texels, uint32_t side);

/** The tile of a joint.
 * Can fail with GUTTER_TOO_WIDE, INVALID_GRID, NO_TILE, or as any call can. */
sinew_status sinew_layout_tile(const sinew_layout *layout,
                               uint16_t joint,
                               sinew_uv_rect *out,
                               sinew_error *error);

/** The chart of a joint: its tile without the gutter.
 * Can fail with GUTTER_TOO_WIDE, INVALID_GRID, NO_TILE, or as any call can. */
sinew_status sinew_layout_chart(const sinew_layout *layout,
                                uint16_t joint,
                                sinew_uv_rect *out,
                                sinew_error *error);

/** The joint whose tile holds a coordinate. Past the last tile it returns SINEW_NOT_FOUND and
 * writes nothing.
 * Can fail with GUTTER_TOO_WIDE, INVALID_GRID, or as any call can. */
sinew_status sinew_layout_joint_at(const sinew_layout *layout,
                                   const sinew_uv *uv,
                                   uint16_t *out,
                                   sinew_error *error);

/** The texels of a `width` x `height` image whose centres a tile or a chart holds.
 * Fails only as any call can. */
sinew_status sinew_uv_rect_texels(const sinew_uv_rect *rect,
                                  uint32_t width,
                                  uint32_t height,
                                  sinew_rect *out,
                                  sinew_error *error);

/* ================================================================================================
 * Unwrapping
 *
 * sinew_charts_fit gives each triangle a joint and each joint a cylinder. sinew_unwrap turns those
 * into a drawable mesh, whose size sinew_unwrap_count tells beforehand.
 */

/** The axis points towards the joint's children and runs through its surface, which v spans. */
#define SINEW_CHART_AXIS_FITTED 0

/** The axis runs from the parent to the joint, and v is clamped to that segment. */
#define SINEW_CHART_AXIS_SEGMENT 1

/** In place of a joint's index: no joint in particular. */
#define SINEW_ANY_JOINT 65535

/** The options of sinew_charts_fit. */
typedef struct sinew_chart_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** One of SINEW_CHART_AXIS_*; fitted by default. */
    uint32_t axis;
    /** How finely a fitted axis is moved to leave more surface usable, from 0 to 8; 4 by default. */
    uint32_t refinement;
} sinew_chart_options;

/** A cylinder with rounded ends, from which one joint's chart is unrolled.
 *
 * u is the right-handed angle about the axis, from the cut. v follows a meridian from pole to
 * pole: over the first cap by latitude, along the axis by distance, and over the second cap. */
typedef struct sinew_cylinder {
    /** Where the straight part starts on the axis, in the mesh's space. */
    sinew_vec3 start;
    /** The direction in which v grows, of length 1. */
    sinew_dir3 axis;
    /** The direction from the axis in which u is 0, of length 1 and at right angles to the axis. */
    sinew_dir3 cut;
    /** The length of the straight part; 0 or more. */
    sinew_fx length;
    /** The length of the meridian over each cap; 0 or more. At 0, v is clamped to the straight part. */
    sinew_fx cap_length;
    /** The fraction of the meridian that lies at the chart's top edge, from 0 to 1. */
    sinew_unit top;
    /** The fraction at its bottom edge, from `top` to 1. Both are 0 for a joint that has no chart. */
    sinew_unit bottom;
    /** Must be 0. */
    uint32_t reserved[2];
} sinew_cylinder;

/** What sinew_charts_fit writes. A caller may edit both lists or bring its own.
 * Buffers: cylinders[joint_count]. */
typedef struct sinew_charts {
    /** A cylinder for each joint. */
    const sinew_cylinder *cylinders;
    /** The number of joints. */
    size_t joint_count;
    /** The joint of each of the mesh's triangles. */
    const uint16_t *owners;
} sinew_charts;

/** How large an unwrapped mesh is. */
typedef struct sinew_unwrap_counts {
    /** The number of vertices. */
    uint32_t vertex_count;
    /** The number of triangles. */
    uint32_t triangle_count;
    /** Written as 0. */
    uint32_t reserved[2];
} sinew_unwrap_counts;

/** A vertex of an unwrapped mesh. Any attribute of it is the weighted blend of its sources'. */
typedef struct sinew_atlas_vertex {
    /** Vertices of the original mesh, the one with the largest weight first. One with no weight
     * repeats the first. */
    uint32_t sources[3];
    /** Their barycentric weights, out of 65535. The first has all unless a split made this vertex. */
    uint16_t shares[3];
    /** The joint in whose chart it lies. */
    uint16_t joint;
    /** Its coordinate in the whole atlas. */
    sinew_uv uv;
} sinew_atlas_vertex;

/** A place in the atlas. */
typedef struct sinew_atlas_point {
    /** The coordinate in the whole atlas. */
    sinew_uv uv;
    /** The joint in whose chart it lies. */
    uint16_t joint;
    /** Written as 0. */
    uint16_t reserved;
} sinew_atlas_point;

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_chart_options_init(sinew_chart_options *options, size_t size);

/** The scratch words for sinew_charts_fit, sinew_unwrap_count and sinew_unwrap.
 * Never fails. */
size_t sinew_unwrap_scratch_len(size_t vertex_count, size_t triangle_count, size_t joint_count);

/** Writes a cylinder for each joint of `pose` and the joint of each triangle of `mesh`.
 *
 * With `vertex_joints`, one for each vertex, a triangle goes to the joint of two of its corners, or
 * else of its first. With only `influences` it goes to its strongest joint. With both null each
 * vertex goes to the nearest segment from a parent to its joint.
 *
 * The cut lies towards the joint's own +x, or its +z where the axis is within 45 degrees of x.
 * Buffers: influences[mesh.vertex_count], vertex_joints[mesh.vertex_count],
 * scratch[scratch_len], cylinders[pose.joint_count], owners[mesh.triangle_count].
 * Can fail with BUFFER_TOO_SMALL, CYCLE, EMPTY, INDEX_OUT_OF_RANGE, INVALID_OPTION,
 * OUT_OF_RANGE, WEIGHT_SUM, or as any call can. */
sinew_status sinew_charts_fit(const sinew_mesh *mesh,
                              const sinew_bind_pose *pose,
                              const sinew_influences *influences,
                              const uint16_t *vertex_joints,
                              const sinew_chart_options *options,
                              uint32_t *scratch,
                              size_t scratch_len,
                              sinew_cylinder *cylinders,
                              uint16_t *owners,
                              sinew_error *error);

/** The exact size of what sinew_unwrap writes, which is the same for every layout.
 * Buffers: charts[mesh.triangle_count], scratch[scratch_len].
 * Can fail with BUFFER_TOO_SMALL, INDEX_OUT_OF_RANGE, NO_TILE, NOT_UNIT, OUT_OF_RANGE, PARALLEL,
 * or as any call can. */
sinew_status sinew_unwrap_count(const sinew_mesh *mesh,
                                const sinew_charts *charts,
                                uint32_t *scratch,
                                size_t scratch_len,
                                sinew_unwrap_counts *out,
                                sinew_error *error);

/** Writes the mesh with atlas coordinates to the start of the outputs, and its size to `out`.
 *
 * The surface is unchanged and every triangle lies inside one chart. Triangles across a cut or
 * around a pole are split, and so are their neighbours. They come joint by joint, with three
 * `indices` each; the nullable `source_triangles` takes the index that each had in the original.
 * Buffers: charts[mesh.triangle_count], scratch[scratch_len], vertices[vertex_capacity],
 * indices[3*triangle_capacity], source_triangles[triangle_capacity].
 * Can fail with BUFFER_TOO_SMALL, GUTTER_TOO_WIDE, INDEX_OUT_OF_RANGE, INVALID_GRID, NO_TILE,
 * NOT_UNIT, OUT_OF_RANGE, PARALLEL, or as any call can. */
sinew_status sinew_unwrap(const sinew_mesh *mesh,
                          const sinew_charts *charts,
                          const sinew_layout *layout,
                          uint32_t *scratch,
                          size_t scratch_len,
                          sinew_atlas_vertex *vertices,
                          size_t vertex_capacity,
                          uint32_t *indices,
                          uint32_t *source_triangles,
                          size_t triangle_capacity,
                          sinew_unwrap_counts *out,
                          sinew_error *error);

/** Maps one point of the rest pose to the chart of `joint`, or for SINEW_ANY_JOINT to that of the
 * nearest cylinder.
 * Buffers: cylinders[joint_count].
 * Can fail with EMPTY, GUTTER_TOO_WIDE, INDEX_OUT_OF_RANGE, INVALID_GRID, NO_TILE, NOT_UNIT,
 * OUT_OF_RANGE, PARALLEL, or as any call can. */
sinew_status sinew_charts_map_point(const sinew_cylinder *cylinders,
                                    size_t joint_count,
                                    const sinew_layout *layout,
                                    const sinew_vec3 *point,
                                    uint16_t joint,
                                    sinew_atlas_point *out,
                                    sinew_error *error);

/** The distance of a point from the straight part of a cylinder's axis, saturated.
 * Can fail with NOT_UNIT, OUT_OF_RANGE, PARALLEL, or as any call can. */
sinew_status sinew_cylinder_distance(const sinew_cylinder *cylinder,
                                     const sinew_vec3 *point,
                                     sinew_fx *out,
                                     sinew_error *error);

/** sinew_unwrap_scratch_len as a constant expression. */
#define SINEW_UNWRAP_SCRATCH_LEN(vertex_count, triangle_count, joint_count) \
    (2 * (vertex_count) + 4 * (triangle_count) + 4 * (joint_count) + 12)

/* ================================================================================================
 * Carrying attributes to an unwrapped mesh
 *
 * Each call reads an attribute of the original's `source_count` vertices, and writes it for each
 * of `vertices`, which may be any run of what sinew_unwrap wrote.
 */

/** Carries a sinew_vec3, such as the position.
 * Buffers: vertices[vertex_count], source[source_count], out[vertex_count].
 * Can fail with INDEX_OUT_OF_RANGE, WEIGHT_SUM, or as any call can. */
sinew_status sinew_carry_vec3(const sinew_atlas_vertex *vertices,
                              size_t vertex_count,
                              const sinew_stream *source,
                              size_t source_count,
                              const sinew_stream_mut *out,
                              sinew_error *error);

/** Carries a sinew_vec2, such as the old texture coordinates.
 * Buffers: vertices[vertex_count], source[source_count], out[vertex_count].
 * Can fail with INDEX_OUT_OF_RANGE, WEIGHT_SUM, or as any call can. */
sinew_status sinew_carry_vec2(const sinew_atlas_vertex *vertices,
                              size_t vertex_count,
                              const sinew_stream *source,
                              size_t source_count,
                              const sinew_stream_mut *out,
                              sinew_error *error);

/** Carries a sinew_dir3, such as the normal. A blend is brought back to length 1.
 * Buffers: vertices[vertex_count], source[source_count], out[vertex_count].
 * Can fail with INDEX_OUT_OF_RANGE, WEIGHT_SUM, or as any call can. */
sinew_status sinew_carry_dir3(const sinew_atlas_vertex *vertices,
                              size_t vertex_count,
                              const sinew_stream *source,
                              size_t source_count,
                              const sinew_stream_mut *out,
                              sinew_error *error);

/** Carries joints and weights, strongest first, keeping as many as `out` has slots for.
 * Buffers: vertices[vertex_count], source[source_count], out[vertex_count].
 * Can fail with INDEX_OUT_OF_RANGE, INVALID_OPTION, NO_WEIGHT, WEIGHT_SUM, or as any call can. */
sinew_status sinew_carry_influences(const sinew_atlas_vertex *vertices,
                                    size_t vertex_count,
                                    const sinew_influences *source,
                                    size_t source_count,
                                    const sinew_influences_mut *out,
                                    sinew_error *error);

/* ================================================================================================
 * The packed atlas, and the measure of any UVs
 *
 * sinew_atlas_pack gives any mesh UVs on which nothing overlaps. sinew_atlas_measure_uvs tells
 * whether the UVs that it has can be painted on.
 */

/** The options of sinew_atlas_pack. */
typedef struct sinew_pack_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** The side of the map in texels; 1024 by default. */
    uint32_t size;
    /** The least gap between two charts in texels, up to 256; 4 by default. A spacing of 2^(n+1)
     * keeps other charts out of bilinear samples at mip levels 0 to n. */
    uint32_t spacing;
} sinew_pack_options;

/** A vertex of a packed mesh. Every attribute but its UV is that of its source. */
typedef struct sinew_packed_vertex {
    /** The vertex of the old mesh that it copies. */
    uint32_t source;
    /** The chart that it is in, counted from 0. */
    uint32_t chart;
    /** Its place in the map. */
    sinew_uv uv;
} sinew_packed_vertex;

/** How large a packed mesh is. */
typedef struct sinew_pack_counts {
    /** The vertices written. */
    uint32_t vertex_count;
    /** The charts that they lie in. */
    uint32_t chart_count;
    /** Written as 0. */
    uint32_t reserved[2];
} sinew_pack_counts;

/** How UVs suit painting. The first three are separate fractions of the surface's area. */
typedef struct sinew_uv_quality {
    /** On texels that another place has too, as where UVs are mirrored. Paint shows twice there. */
    sinew_fx overlapped;
    /** In triangles that reach outside the map. */
    sinew_fx outside;
    /** In triangles that are squeezed to a line or a point, as on a palette. */
    sinew_fx collapsed;
    /** The least stretch from surface to UV, at the 5th percentile by area, times the root of the
     * surface's area. A perfect atlas has 1, and no UVs are given more. */
    sinew_fx density;
    /** Whether under 1% of the surface is overlapped, outside or collapsed. */
    uint32_t paintable;
    /** Written as 0. */
    uint32_t reserved[3];
} sinew_uv_quality;

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_pack_options_init(sinew_pack_options *options, size_t size);

/** The scratch words for sinew_atlas_pack.
 * Never fails. */
size_t sinew_atlas_pack_scratch_len(size_t vertex_count, size_t triangle_count, uint32_t size);

/** Cuts a mesh into charts with little stretch, none a mirror image, and packs them into one map.
 *
 * `indices` gets the mesh's triangles in their order, corner for corner, as indices of `vertices`;
 * three of those for each triangle are always enough. Each copies one old vertex. Vertices at one
 * position count as one, and a face with no area collapses onto a UV beside it.
 *
 * The nullable `importance` has a number from 1/16 to 16 for each triangle: where it is twice as
 * large, a length gets twice the texels.
 *
 * With SINEW_ERROR_MAP_TOO_SMALL, the error's index is a size that will do.
 * Buffers: importance[mesh.triangle_count], scratch[scratch_len], vertices[vertex_capacity],
 * indices[3*mesh.triangle_count].
 * Can fail with BUFFER_TOO_SMALL, DEGENERATE_MESH, INDEX_OUT_OF_RANGE, INVALID_OPTION,
 * INVALID_SIZE, MAP_TOO_SMALL, OUT_OF_RANGE, or as any call can. */
sinew_status sinew_atlas_pack(const sinew_mesh *mesh,
                              const sinew_fx *importance,
                              const sinew_pack_options *options,
                              uint32_t *scratch,
                              size_t scratch_len,
                              sinew_packed_vertex *vertices,
                              size_t vertex_capacity,
                              uint32_t *indices,
                              sinew_pack_counts *out,
                              sinew_error *error);

/** The scratch words for sinew_atlas_measure_uvs; 0 for a size that it refuses.
 * Never fails. */
size_t sinew_uv_quality_scratch_len(uint32_t size);

/** Measures the UVs of the triangles that share one map, judging overlap at `size` x `size` texels.
 * `uvs` are fractions of the map, and may lie outside it.
 * Buffers: uvs[mesh.vertex_count], scratch[scratch_len].
 * Can fail with BUFFER_TOO_SMALL, INDEX_OUT_OF_RANGE, INVALID_SIZE, OUT_OF_RANGE, or as any call
 * can. */
sinew_status sinew_atlas_measure_uvs(const sinew_mesh *mesh,
                                     const sinew_stream *uvs,
                                     uint32_t size,
                                     uint32_t *scratch,
                                     size_t scratch_len,
                                     sinew_uv_quality *out,
                                     sinew_error *error);

/* ================================================================================================
 * Unwrapped meshes and their quality
 */

/** A mesh, at rest or posed, with the atlas coordinates of its vertices. A triangle belongs to the
 * joint whose tile holds all three of its corners.
 * Buffers: uvs[mesh.vertex_count]. */
typedef struct sinew_atlas_mesh {
    /** The positions and triangles. */
    sinew_mesh mesh;
    /** A sinew_uv for each vertex. */
    sinew_stream uvs;
    /** The layout that it was unwrapped with. */
    sinew_layout layout;
} sinew_atlas_mesh;

/** Fractions of a mesh's surface by area, each from 0 to 1. */
typedef struct sinew_atlas_quality {
    /** In triangles that are not flipped and have at least a tenth of their fair part of their tile. */
    sinew_fx usable;
    /** On texels that another part of the chart has too, where paint shows twice. */
    sinew_fx overlapped;
    /** Written as 0. */
    uint32_t reserved[2];
} sinew_atlas_quality;

/** The scratch words for sinew_atlas_measure_quality; 0 for a grid that is not valid.
 * Never fails. */
size_t sinew_atlas_quality_scratch_len(uint32_t grid, uint32_t side);

/** Measures an atlas on its rest pose, judging overlap on a map of `side` x `side` texels.
 * Buffers: scratch[scratch_len].
 * Can fail with BUFFER_TOO_SMALL, GUTTER_TOO_WIDE, INDEX_OUT_OF_RANGE, INVALID_GRID,
 * INVALID_SIZE, NO_TILE, OUT_OF_RANGE, OUTSIDE_TILE, or as any call can. */
sinew_status sinew_atlas_measure_quality(const sinew_atlas_mesh *surface,
                                         uint32_t side,
                                         uint32_t *scratch,
                                         size_t scratch_len,
                                         sinew_atlas_quality *out,
                                         sinew_error *error);

/* ================================================================================================
 * The TEXC section
 *
 * Little-endian 32-bit words: vertex count, 3, grid, 0; then u, v and joint for each vertex.
 */

/** What the start of a TEXC section says. */
typedef struct sinew_texc_header {
    /** The number of vertices. */
    uint32_t vertex_count;
    /** The number of tiles a side. */
    uint32_t grid;
    /** Written as 0. */
    uint32_t reserved[2];
} sinew_texc_header;

/** The bytes in the TEXC section of a mesh.
 * Never fails. */
size_t sinew_texc_len(size_t vertex_count);

/** Writes the section for a stream of sinew_uv to the start of `bytes`. A vertex's joint is the one
 * whose tile holds it.
 * Buffers: uvs[vertex_count], bytes[byte_capacity].
 * Can fail with BUFFER_TOO_SMALL, GUTTER_TOO_WIDE, INVALID_GRID, OUTSIDE_TILE, or as any call
 * can. */
sinew_status sinew_texc_write(const sinew_stream *uvs,
                              size_t vertex_count,
                              const sinew_layout *layout,
                              uint8_t *bytes,
                              size_t byte_capacity,
                              sinew_error *error);

/** Checks a whole section and writes its header, and its vertices unless `vertices` is null.
 * Buffers: bytes[byte_count], vertices[vertex_capacity].
 * Can fail with BUFFER_TOO_SMALL, GUTTER_TOO_WIDE, INVALID_GRID, NO_TILE, OUT_OF_RANGE,
 * OUTSIDE_TILE, TEXC_LENGTH, TEXC_STRIDE, UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_texc_read(const uint8_t *bytes,
                             size_t byte_count,
                             sinew_atlas_point *vertices,
                             size_t vertex_capacity,
                             sinew_texc_header *out,
                             sinew_error *error);

/** sinew_texc_len as a constant expression. */
#define SINEW_TEXC_LEN(vertex_count) (12 * (vertex_count) + 16)

/* ================================================================================================
 * Live control over a show
 *
 * Each joint of a show has a sinew_show_channel, which starts as all zeros: left to the show. To act
 * on some of the joints only, pass the address of the first and their count.
 */

/** One joint's live control, and what a player remembers of the joint. */
typedef struct sinew_show_channel {
    /** The library's own: use the functions to change it. */
    uint32_t opaque[8];
} sinew_show_channel;

/** Fades each joint from the show to a value in `fade_us`, as for eyes that follow a target. Call it
 * again whenever the values change: the fade goes on from where it is.
 * Buffers: values[count], channels[count].
 * Fails only as any call can. */
sinew_status sinew_show_channels_take_over(const sinew_joint_value *values,
                                           size_t count,
                                           uint32_t fade_us,
                                           sinew_show_channel *channels,
                                           sinew_error *error);

/** sinew_show_channels_take_over with levels from 0, a joint's lower limit, to 1, its upper one: how
 * far a sound opens a jaw. The levels are clamped.
 * Buffers: levels[count], channels[count].
 * Fails only as any call can. */
sinew_status sinew_show_channels_take_over_at_levels(const sinew_fx *levels,
                                                     size_t count,
                                                     uint32_t fade_us,
                                                     sinew_show_channel *channels,
                                                     sinew_error *error);

/** Fades each joint back to the show in `fade_us`.
 * Buffers: channels[count].
 * Fails only as any call can. */
sinew_status sinew_show_channels_release(uint32_t fade_us,
                                         sinew_show_channel *channels,
                                         size_t count,
                                         sinew_error *error);

/** Adds an offset to whatever else each joint is told, until it is set to 0: a head that turns
 * towards someone and still nods as the show says.
 * Buffers: offsets[count], channels[count].
 * Fails only as any call can. */
sinew_status sinew_show_channels_set_offsets(const sinew_joint_value *offsets,
                                             size_t count,
                                             sinew_show_channel *channels,
                                             sinew_error *error);

/* ================================================================================================
 * Shows
 *
 * A robot's stored performances, which `sinew bake --show` makes: a curve for each joint of its
 * actuator rig, and cues. A show is known by its index, which sinew_asset_find gives for its name.
 */

/** All of a robot's stored shows, as an asset gives them.
 * Buffers: words[word_count]. */
typedef struct sinew_shows {
    /** The stored form. */
    const uint32_t *words;
    /** The number of words. */
    size_t word_count;
} sinew_shows;

/** The sizes of one show. */
typedef struct sinew_show_info {
    /** How long it lasts. */
    int64_t duration_us;
    /** The number of joints, with those that it leaves parked. */
    uint32_t joint_count;
    /** The number of its cues. */
    uint32_t cue_count;
    /** The words that it takes. */
    uint32_t word_count;
    /** Written as 0. */
    uint32_t reserved;
} sinew_show_info;

/** Checks all of the words, as sinew_asset_shows has, and gives the number of shows. Other calls
 * look only at the headers.
 * Can fail with MALFORMED, TRUNCATED, UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_shows_check(const sinew_shows *shows, uint32_t *out, sinew_error *error);

/** The length and the sizes of one show.
 * Can fail with INDEX_OUT_OF_RANGE, MALFORMED, TRUNCATED, UNSUPPORTED_VERSION, or as any call
 * can. */
sinew_status sinew_show_inspect(const sinew_shows *shows,
                                uint32_t show,
                                sinew_show_info *out,
                                sinew_error *error);

/** Writes a show's pose at a time, which is clamped, with each joint within its limits: where to
 * start the joints, or send them, before the show plays.
 * Buffers: values[joint_count].
 * Can fail with INDEX_OUT_OF_RANGE, LENGTH_MISMATCH, MALFORMED, TRUNCATED, UNSUPPORTED_VERSION,
 * or as any call can. */
sinew_status sinew_show_pose(const sinew_shows *shows,
                             uint32_t show,
                             const sinew_actuator_rig *rig,
                             int64_t time_us,
                             sinew_joint_value *values,
                             size_t joint_count,
                             sinew_error *error);

/* ================================================================================================
 * Playing shows
 *
 * A sinew_show_player starts as all zeros: idle. Start the joints, play a show, and call
 * sinew_show_player_update once a frame in place of sinew_actuator_rig_update. Whatever the shows and
 * the channels ask for goes through the rig's limits. An idle player moves only the joints that have
 * live control, and the others are the caller's.
 */

/** What is playing, what is fading out, and which cues are due. */
typedef struct sinew_show_player {
    /** The library's own: use the functions to read and change it. */
    uint32_t opaque[16];
} sinew_show_player;

/** What a player is doing. */
typedef struct sinew_show_player_report {
    /** The time in the show, within one lap. It keeps its value after a stop. */
    int64_t time_us;
    /** 1 if a show is playing, or its last pose is being held. */
    uint32_t has_show;
    /** That show's index, or else 0. */
    uint32_t show;
    /** 1 if it has been started, and has not ended or been stopped. */
    uint32_t is_playing;
    /** 1 if a cross-fade is under way. */
    uint32_t is_fading;
    /** Written as 0. */
    uint32_t reserved[2];
} sinew_show_player_report;

/** Starts a show from its beginning, and cross-fades to it in `fade_us` from whatever the joints were
 * doing. An earlier show plays on as it fades out, but fires no more cues.
 * Can fail with INDEX_OUT_OF_RANGE, MALFORMED, TRUNCATED, UNSUPPORTED_VERSION, or as any call
 * can. */
sinew_status sinew_show_player_play(sinew_show_player *player,
                                    const sinew_shows *shows,
                                    uint32_t show,
                                    uint32_t playback,
                                    uint32_t fade_us,
                                    sinew_error *error);

/** Cross-fades in `fade_us` to another time of the show, which is clamped to its length. Cues fire
 * again from just after that time.
 * Can fail with ABSENT, INDEX_OUT_OF_RANGE, MALFORMED, TRUNCATED, UNSUPPORTED_VERSION, or as any
 * call can. */
sinew_status sinew_show_player_seek(sinew_show_player *player,
                                    const sinew_shows *shows,
                                    int64_t time_us,
                                    uint32_t fade_us,
                                    sinew_error *error);

/** Ends the show where it is. The joints brake as their limits allow, and the player is idle.
 * Fails only as any call can. */
sinew_status sinew_show_player_stop(sinew_show_player *player, sinew_error *error);

/** Cross-fades to the parked pose in `fade_us`, after which the player is idle.
 * Fails only as any call can. */
sinew_status sinew_show_player_park(sinew_show_player *player,
                                    uint32_t fade_us,
                                    sinew_error *error);

/** Moves on by `dt_us`, which may be any time: gives each joint the goal that the shows and its
 * channel make, and then does sinew_actuator_rig_update. There is a channel for each joint.
 * Buffers: channels[channel_count], states[joint_count], outputs[actuator_count].
 * Can fail with INDEX_OUT_OF_RANGE, LENGTH_MISMATCH, MALFORMED, TRUNCATED, UNSUPPORTED_VERSION,
 * or as any call can. */
sinew_status sinew_show_player_update(sinew_show_player *player,
                                      const sinew_shows *shows,
                                      const sinew_actuator_rig *rig,
                                      uint32_t dt_us,
                                      sinew_show_channel *channels,
                                      size_t channel_count,
                                      sinew_joint_state *states,
                                      size_t joint_count,
                                      sinew_actuator_output *outputs,
                                      size_t actuator_count,
                                      sinew_error *error);

/** sinew_show_player_update with the same results, for a rig that has no groups and no limit on jerk.
 * Firmware that calls only this leaves their code out.
 * Buffers: channels[channel_count], states[joint_count], outputs[actuator_count].
 * Can fail with INDEX_OUT_OF_RANGE, INVALID_LIMIT, LENGTH_MISMATCH, MALFORMED, TRUNCATED,
 * UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_show_player_update_lean(sinew_show_player *player,
                                           const sinew_shows *shows,
                                           const sinew_actuator_rig *rig,
                                           uint32_t dt_us,
                                           sinew_show_channel *channels,
                                           size_t channel_count,
                                           sinew_joint_state *states,
                                           size_t joint_count,
                                           sinew_actuator_output *outputs,
                                           size_t actuator_count,
                                           sinew_error *error);

/** Writes the cues that the show has passed, in order, and their `count`. Each is given once, however
 * long a step was, and those that do not fit wait for the next call. Starting, seeking or stopping
 * drops them. Their names are SINEW_ITEM_EVENT's.
 * Buffers: cues[capacity].
 * Can fail with MALFORMED, TRUNCATED, UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_show_player_take_cues(sinew_show_player *player,
                                         const sinew_shows *shows,
                                         sinew_event *cues,
                                         size_t capacity,
                                         uint32_t *count,
                                         sinew_error *error);

/** What a player is doing.
 * Fails only as any call can. */
sinew_status sinew_show_player_inspect(const sinew_show_player *player,
                                       sinew_show_player_report *out,
                                       sinew_error *error);

/* ================================================================================================
 * Easings
 *
 * How a move spreads its way over its time. Each OUT is its IN played backwards.
 */

/** An even speed. */
#define SINEW_EASING_LINEAR 0

/** 3t^2 - 2t^3, which starts and ends at rest. */
#define SINEW_EASING_SMOOTHSTEP 1

/** 10t^3 - 15t^4 + 6t^5, which also starts and ends with no acceleration, as a hand's reach does. */
#define SINEW_EASING_MINIMUM_JERK 2

/** Starts as t^2. */
#define SINEW_EASING_QUADRATIC_IN 3

/** Ends as t^2. */
#define SINEW_EASING_QUADRATIC_OUT 4

/** Starts and ends as t^2. */
#define SINEW_EASING_QUADRATIC_IN_OUT 5

/** Starts as t^3. */
#define SINEW_EASING_CUBIC_IN 6

/** Ends as t^3. */
#define SINEW_EASING_CUBIC_OUT 7

/** Starts and ends as t^3. */
#define SINEW_EASING_CUBIC_IN_OUT 8

/** Starts as t^4. */
#define SINEW_EASING_QUARTIC_IN 9

/** Ends as t^4. */
#define SINEW_EASING_QUARTIC_OUT 10

/** Starts and ends as t^4. */
#define SINEW_EASING_QUARTIC_IN_OUT 11

/** Starts as t^5. */
#define SINEW_EASING_QUINTIC_IN 12

/** Ends as t^5. */
#define SINEW_EASING_QUINTIC_OUT 13

/** Starts and ends as t^5. */
#define SINEW_EASING_QUINTIC_IN_OUT 14

/** Starts as a quarter of a cosine wave. */
#define SINEW_EASING_SINE_IN 15

/** Ends as a quarter of a cosine wave. */
#define SINEW_EASING_SINE_OUT 16

/** Starts and ends as a quarter of a cosine wave. */
#define SINEW_EASING_SINE_IN_OUT 17

/** Starts as a quarter of a circle. */
#define SINEW_EASING_CIRCULAR_IN 18

/** Ends as a quarter of a circle. */
#define SINEW_EASING_CIRCULAR_OUT 19

/** Starts and ends as a quarter of a circle. */
#define SINEW_EASING_CIRCULAR_IN_OUT 20

/** Starts as ten doublings. */
#define SINEW_EASING_EXPONENTIAL_IN 21

/** Ends as ten doublings. */
#define SINEW_EASING_EXPONENTIAL_OUT 22

/** Starts and ends as ten doublings. */
#define SINEW_EASING_EXPONENTIAL_IN_OUT 23

/** Draws back before it starts. */
#define SINEW_EASING_BACK_IN 24

/** Swings past the end. */
#define SINEW_EASING_BACK_OUT 25

/** Draws back, and swings past the end. */
#define SINEW_EASING_BACK_IN_OUT 26

/** Starts as a spring. */
#define SINEW_EASING_ELASTIC_IN 27

/** Ends as a spring. */
#define SINEW_EASING_ELASTIC_OUT 28

/** Starts and ends as a spring. */
#define SINEW_EASING_ELASTIC_IN_OUT 29

/** Starts as a ball that bounces. */
#define SINEW_EASING_BOUNCE_IN 30

/** Ends as a ball that bounces. */
#define SINEW_EASING_BOUNCE_OUT 31

/** Starts and ends as a ball that bounces. */
#define SINEW_EASING_BOUNCE_IN_OUT 32

/** The fraction of the way that is done at a fraction of the time, which is clamped to 0..1. BACK
 * and ELASTIC leave that range on the way.
 * Fails only as any call can. */
sinew_status sinew_easing_at(uint32_t easing, sinew_fx time, sinew_fx *out, sinew_error *error);

/* ================================================================================================
 * Timed moves and straight lines
 *
 * A sinew_joint_path says where some joints of an actuator rig go, and sinew_plan_line makes one for
 * a tip. A sinew_timed_move takes them along it. Where a limit binds, the whole move slows, so the
 * joints stay on the path.
 */

/** The way that some joints take together. With two waypoints it is straight. With more it rounds
 * each corner, and so never leaves limits that the waypoints keep to.
 * Buffers: members[member_count], waypoints[value_count]. */
typedef struct sinew_joint_path {
    /** The joints' indices in the actuator rig. */
    const uint16_t *members;
    /** The number of members; at least 1. */
    size_t member_count;
    /** From 2 to 4096 poses, one after another, with a value for each member. They are passed at even
     * steps of the way. */
    const sinew_joint_value *waypoints;
    /** The number of values in all the waypoints. */
    size_t value_count;
} sinew_joint_path;

/** A move along a path. All zeros is one that has finished. */
typedef struct sinew_timed_move {
    /** The library's own: use the functions to read and change it. */
    uint64_t opaque[24];
} sinew_timed_move;

/** How far a move has come. */
typedef struct sinew_timed_move_report {
    /** The fraction of the way that is done. */
    sinew_fx progress;
    /** 1 if it has come to rest, at the end or after a stop. */
    uint32_t is_finished;
    /** Written as 0. */
    uint32_t reserved[2];
} sinew_timed_move_report;

/** Writes the members' values at a fraction of the way, which is clamped to +-2. Past its ends
 * a path goes straight on.
 * Buffers: values[value_count].
 * Can fail with EMPTY, LENGTH_MISMATCH, or as any call can. */
sinew_status sinew_joint_path_pose_at(const sinew_joint_path *path,
                                      sinew_fx progress,
                                      sinew_joint_value *values,
                                      size_t value_count,
                                      sinew_error *error);

/** Fills `waypoints` with poses for a path on which a chain's tip goes straight from where `start`
 * puts it to `position`, and rotates evenly to `orientation` unless that is null. `capacity` is a
 * multiple of `value_count`; 17 poses suit a line as long as a link or two. `scratch` is as for
 * sinew_chain_solve. `options` and `report` may be null. The report's distance is the farthest that
 * the tip strays from the line, and the status is SINEW_OK only if that is within the options'
 * tolerances. After a refusal the waypoints may be partly written.
 * Buffers: joints[joint_count], start[value_count], scratch[scratch_len], waypoints[capacity].
 * Can fail with BUFFER_TOO_SMALL, CHAIN_TOO_SHORT, DEGENERATE_CHAIN, INVALID_LIMIT,
 * INVALID_OPTION, LENGTH_MISMATCH, NOT_UNIT, OUT_OF_RANGE, ZERO_LENGTH, or as any call can. */
sinew_status sinew_plan_line(const sinew_chain_joint *joints,
                             size_t joint_count,
                             const sinew_joint_value *start,
                             size_t value_count,
                             const sinew_vec3 *position,
                             const sinew_quat *orientation,
                             const sinew_chain_options *options,
                             uint32_t *scratch,
                             size_t scratch_len,
                             sinew_joint_value *waypoints,
                             size_t capacity,
                             sinew_ik_report *report,
                             sinew_error *error);

/** Plans a move along `path`, from rest to rest. It takes `duration_us`, or longer where a joint's
 * limits need that; 0 is as quick as they allow. Joints that are not at rest on the first waypoint
 * catch up with the path, within their limits.
 * Can fail with EMPTY, INDEX_OUT_OF_RANGE, LENGTH_MISMATCH, MALFORMED, TRUNCATED,
 * UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_timed_move_start(const sinew_actuator_rig *rig,
                                    const sinew_joint_path *path,
                                    uint32_t duration_us,
                                    uint32_t easing,
                                    sinew_timed_move *out,
                                    sinew_error *error);

/** Moves on by `dt_us`, and gives the path's joints their goals for a sinew_actuator_rig_update of
 * the same time. `path` is the one that it was planned for. Once it has finished it leaves the
 * joints alone.
 * Buffers: states[state_count].
 * Can fail with EMPTY, INDEX_OUT_OF_RANGE, LENGTH_MISMATCH, or as any call can. */
sinew_status sinew_timed_move_update(const sinew_joint_path *path,
                                     uint32_t dt_us,
                                     sinew_timed_move *timed_move,
                                     sinew_joint_state *states,
                                     size_t state_count,
                                     sinew_error *error);

/** Brakes as hard as the limits allow, on the path. Go on with updates until it has finished.
 * Fails only as any call can. */
sinew_status sinew_timed_move_stop(sinew_timed_move *timed_move, sinew_error *error);

/** How far a move has come.
 * Fails only as any call can. */
sinew_status sinew_timed_move_inspect(const sinew_timed_move *timed_move,
                                      sinew_timed_move_report *out,
                                      sinew_error *error);

/* ================================================================================================
 * The canvas and the brush
 *
 * A canvas is any number of maps of one size under an atlas layout. Positions on it are in texels
 * from the top left, so texel (0, 0) has its centre at (0.5, 0.5). A call that paints takes one
 * value for each map. A value's alpha scales the opacity on its map, so alpha 0 skips that map.
 */

/** Channels that blend separately: albedo, specular, gloss. */
#define SINEW_MAP_COLOR 0

/** Tangent-space normals, each channel as 127.5 * (n + 1). Painted texels have length 1, and keep
 * their alpha. */
#define SINEW_MAP_NORMAL 1

/** Covers what the map holds. */
#define SINEW_BLEND_NORMAL 0

/** Darkens it. A normal map is covered. */
#define SINEW_BLEND_MULTIPLY 1

/** Lightens it, up to 255. A normal is tilted by the value's x and y. */
#define SINEW_BLEND_ADD 2

/** Takes away alpha and keeps the colour. A map without alpha goes to 0, a normal map to flat. */
#define SINEW_BLEND_ERASE 3

/** A round brush. At distance d its coverage is smoothstep((r^2 - d^2) / (r^2 - c^2)), where r is
 * the radius and c the radius of the solid core. */
typedef struct sinew_brush_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** In texels, or in the mesh's units on a surface; from 0 to below 16384. The default is 1. */
    sinew_fx radius;
    /** The core's fraction of the radius, from 0 to 1. The default is 1, a hard brush. */
    sinew_fx hardness;
    /** From 0 to 1, the default. */
    sinew_fx opacity;
    /** Whether the core ends at least one texel inside the rim; off by default. */
    uint32_t smooth_edge;
    /** One of SINEW_BLEND_*; SINEW_BLEND_NORMAL by default. */
    uint32_t blend;
    /** Whether to leave vector instructions unused. The result is the same. */
    uint32_t force_scalar;
    /** Whether, on a joint's chart, the gutter above and below is painted as the nearest row of the
     * chart is, so that it follows the paint. Off by default, the disc just runs on into it. */
    uint32_t fill_gutter;
} sinew_brush_options;

/** One image of a map set. */
typedef struct sinew_map {
    /** The texels. */
    sinew_image image;
    /** One of SINEW_MAP_*. */
    uint32_t kind;
    /** Must be 0. */
    uint32_t reserved;
} sinew_map;

/** What a brush paints on.
 * Buffers: maps[map_count], mask[mask_len], changed[changed_count]. */
typedef struct sinew_canvas {
    /** The maps, all of one width and height. They are painted in turn, so they may share a buffer. */
    const sinew_map *maps;
    /** The number of maps, at least 1. */
    size_t map_count;
    /** Null, or a stroke mask, which starts as zeros. Until sinew_canvas_clear_mask(), all dabs make
     * one stroke: each texel is blended once, at the highest alpha that any of them gives it. Keep
     * the values and the blend mode for that long. */
    uint8_t *mask;
    /** The bytes at `mask`: at least sinew_paint_mask_len(). */
    size_t mask_len;
    /** A list to which each call adds the rectangles that it changes. An empty rectangle is a free
     * slot, so zero the list to start afresh. Rectangles that touch are joined, and so are the
     * nearest when the list is full. */
    sinew_rect *changed;
    /** The number of slots at `changed`, which may be 0. Two keep the sides of a cut apart. */
    size_t changed_count;
    /** The layout of the tiles. */
    sinew_layout layout;
} sinew_canvas;

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_brush_options_init(sinew_brush_options *options, size_t size);

/** The bytes of a stroke mask for maps of this size, whose texels add up to `bytes_per_texel`.
 * Never fails. */
size_t sinew_paint_mask_len(uint32_t width, uint32_t height, size_t bytes_per_texel);

/** Ends the stroke in some areas, such as the rectangles that it changed. They may be the canvas's
 * own list.
 * Buffers: areas[area_count].
 * Can fail with BUFFER_TOO_SMALL, EMPTY, GUTTER_TOO_WIDE, INVALID_GRID, INVALID_SIZE,
 * LENGTH_MISMATCH, UNSUPPORTED_FORMAT, or as any call can. */
sinew_status sinew_canvas_clear_mask(const sinew_canvas *canvas,
                                     const sinew_rect *areas,
                                     size_t area_count,
                                     sinew_error *error);

/** The position of a texture coordinate.
 * Can fail with BUFFER_TOO_SMALL, EMPTY, GUTTER_TOO_WIDE, INVALID_GRID, INVALID_SIZE,
 * LENGTH_MISMATCH, UNSUPPORTED_FORMAT, or as any call can. */
sinew_status sinew_canvas_uv_position(const sinew_canvas *canvas,
                                      const sinew_uv *uv,
                                      sinew_vec2 *out,
                                      sinew_error *error);

/** The position at fractions from 0 to 1 across and down a joint's chart.
 * Can fail with BUFFER_TOO_SMALL, EMPTY, GUTTER_TOO_WIDE, INVALID_GRID, INVALID_SIZE,
 * LENGTH_MISMATCH, NO_TILE, OUT_OF_RANGE, UNSUPPORTED_FORMAT, or as any call can. */
sinew_status sinew_canvas_chart_position(const sinew_canvas *canvas,
                                         uint16_t joint,
                                         const sinew_vec2 *shares,
                                         sinew_vec2 *out,
                                         sinew_error *error);

/** sinew_paint_mask_len() as a constant expression. */
#define SINEW_PAINT_MASK_LEN(width, height, bytes_per_texel) \
    ((size_t)(width) * (size_t)(height) * ((size_t)(bytes_per_texel) + 2))

/* ================================================================================================
 * Dabs and strokes
 *
 * A joint's chart is a cylinder cut open: paint that leaves one side comes in at the other. No
 * byte outside the joint's tile changes. `texel_count` and `result` may be null.
 */

/** How a stroke lays its dabs. */
typedef struct sinew_stroke_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** The distance between dabs in radii, above 0; 0.25 by default. Dabs are at least a quarter of
     * a texel apart. */
    sinew_fx spacing;
    /** The distance in texels before the first dab; 0 by default. To go on from an earlier call,
     * start at its last point and pass its result's `lead`. */
    sinew_fx lead;
    /** Whether pressure scales the radius; on by default. */
    uint32_t pressure_scales_radius;
    /** Whether pressure scales the opacity; off by default. */
    uint32_t pressure_scales_opacity;
    /** Whether the last point gets a dab however near the one before is; on by default. Turn it off
     * for a stroke that will go on. */
    uint32_t finish;
    /** Whether dabs are whole; on by default. Off, they are planar and the stroke tears at the cut. */
    uint32_t seam_bleed;
} sinew_stroke_options;

/** One point of a stroke. */
typedef struct sinew_stroke_point {
    /** In texels from the top left of the maps. */
    sinew_vec2 position;
    /** From 0 to 1. */
    sinew_fx pressure;
    /** Must be 0. */
    uint32_t reserved;
} sinew_stroke_point;

/** What a stroke did. */
typedef struct sinew_stroke_result {
    /** The number of dabs, saturated. */
    uint32_t dab_count;
    /** The sum of their numbers of texels, saturated. */
    uint32_t texel_count;
    /** The distance in texels from the last point to where the next dab would fall. */
    sinew_fx lead;
    /** Written as 0. */
    uint32_t reserved;
} sinew_stroke_result;

/** Paints the texels of a joint's tile that lie within the brush's radius of `center`, measured
 * around the cylinder, each once. Nothing wraps in v.
 * Buffers: values[value_count].
 * Can fail with BUFFER_TOO_SMALL, EMPTY, GUTTER_TOO_WIDE, INVALID_GRID, INVALID_OPTION,
 * INVALID_SIZE, LENGTH_MISMATCH, NO_TILE, OUT_OF_RANGE, UNSUPPORTED_FORMAT, or as any call can. */
sinew_status sinew_paint_dab(uint16_t joint,
                             const sinew_vec2 *center,
                             const sinew_color *values,
                             size_t value_count,
                             const sinew_brush_options *brush,
                             const sinew_canvas *canvas,
                             uint32_t *texel_count,
                             sinew_error *error);

/** The part of a dab that is within the radius by flat distance. Alone, it tears at the cut.
 * Buffers: values[value_count].
 * Can fail with BUFFER_TOO_SMALL, EMPTY, GUTTER_TOO_WIDE, INVALID_GRID, INVALID_OPTION,
 * INVALID_SIZE, LENGTH_MISMATCH, NO_TILE, OUT_OF_RANGE, UNSUPPORTED_FORMAT, or as any call can. */
sinew_status sinew_paint_planar_dab(uint16_t joint,
                                    const sinew_vec2 *center,
                                    const sinew_color *values,
                                    size_t value_count,
                                    const sinew_brush_options *brush,
                                    const sinew_canvas *canvas,
                                    uint32_t *texel_count,
                                    sinew_error *error);

/** The rest of a dab: exactly the texels that sinew_paint_planar_dab() misses.
 * Buffers: values[value_count].
 * Can fail with BUFFER_TOO_SMALL, EMPTY, GUTTER_TOO_WIDE, INVALID_GRID, INVALID_OPTION,
 * INVALID_SIZE, LENGTH_MISMATCH, NO_TILE, OUT_OF_RANGE, UNSUPPORTED_FORMAT, or as any call can. */
sinew_status sinew_paint_seam_bleed(uint16_t joint,
                                    const sinew_vec2 *center,
                                    const sinew_color *values,
                                    size_t value_count,
                                    const sinew_brush_options *brush,
                                    const sinew_canvas *canvas,
                                    uint32_t *texel_count,
                                    sinew_error *error);

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_stroke_options_init(sinew_stroke_options *options, size_t size);

/** Paints dabs along the line through `points`. Between two points it goes the short way round, so
 * a ring takes at least three. Without a mask the dabs build up where they overlap.
 * Buffers: points[point_count], values[value_count].
 * Can fail with BUFFER_TOO_SMALL, EMPTY, GUTTER_TOO_WIDE, INVALID_GRID, INVALID_OPTION,
 * INVALID_SIZE, LENGTH_MISMATCH, NO_TILE, OUT_OF_RANGE, UNSUPPORTED_FORMAT, or as any call can. */
sinew_status sinew_paint_stroke(uint16_t joint,
                                const sinew_stroke_point *points,
                                size_t point_count,
                                const sinew_color *values,
                                size_t value_count,
                                const sinew_brush_options *brush,
                                const sinew_stroke_options *options,
                                const sinew_canvas *canvas,
                                sinew_stroke_result *result,
                                sinew_error *error);

/* ================================================================================================
 * Picking
 *
 * An index in the caller's memory, a BVH, takes a point or a ray to a triangle and a texel in logarithmic
 * time. Build it once, and refit it after each pose. A pick checks only the triangles that it
 * visits, and passes over one that is out of range or not inside one tile.
 */

/** What a pick may find. */
typedef struct sinew_pick_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** The farthest that it looks, 0 or more. The default, INT32_MAX, sets no limit. */
    sinew_fx max_distance;
    /** Whether to pass over triangles seen from behind; off by default. */
    uint32_t front_only;
    /** The one joint whose triangles count, or SINEW_ANY_JOINT, the default. */
    uint32_t joint;
} sinew_pick_options;

/** An unwrapped mesh, at rest or posed, with its picking index.
 * Buffers: index[index_len]. */
typedef struct sinew_picker {
    /** The mesh. */
    sinew_atlas_mesh surface;
    /** An index that was built or refitted for its present positions. */
    const uint32_t *index;
    /** The words at `index`. */
    size_t index_len;
} sinew_picker;

/** A place on the surface. */
typedef struct sinew_hit {
    /** The index of the triangle. */
    uint32_t triangle;
    /** Its barycentric coordinates: the weights of the three corners, which sum to 1. */
    sinew_unit shares[3];
    /** The place, in the space of the mesh's positions. */
    sinew_vec3 position;
    /** The direction of the triangle's front; zero if it has no area. */
    sinew_dir3 normal;
    /** The distance from the point or the ray's origin, saturated. */
    sinew_fx distance;
    /** The atlas coordinate. In a map w texels wide it lies in column u * w / 65536, rounded down. */
    sinew_uv uv;
    /** The joint in whose tile that is, or the triangle's own if the index has joints assigned. */
    uint16_t joint;
    /** Written as 0. */
    uint16_t reserved[5];
} sinew_hit;

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_pick_options_init(sinew_pick_options *options, size_t size);

/** The words in the picking index of a mesh.
 * Never fails. */
size_t sinew_pick_index_len(size_t triangle_count);

/** Builds the picking index of a mesh.
 * Buffers: index[index_len].
 * Can fail with BUFFER_TOO_SMALL, INDEX_OUT_OF_RANGE, OUT_OF_RANGE, or as any call can. */
sinew_status sinew_pick_index_build(const sinew_mesh *mesh,
                                    uint32_t *index,
                                    size_t index_len,
                                    sinew_error *error);

/** Brings an index up to date with a new pose of the mesh that it was built for, in linear time.
 * Buffers: index[index_len].
 * Can fail with BUFFER_TOO_SMALL, INDEX_OUT_OF_RANGE, NOT_PREPARED, OUT_OF_RANGE, or as any call
 * can. */
sinew_status sinew_pick_index_refit(const sinew_mesh *mesh,
                                    uint32_t *index,
                                    size_t index_len,
                                    sinew_error *error);

/** The words in a picking index that also holds the joint of each triangle.
 * Never fails. */
size_t sinew_pick_index_with_joints_len(size_t triangle_count);

/** Adds to a built index of sinew_pick_index_with_joints_len() words the joint with the most weight
 * on each triangle. A hit then names that joint, and every `joint` option means it, in place of the
 * joint of a tile. Refitting keeps the joints, and building again forgets them.
 * Buffers: influences[mesh.vertex_count], index[index_len].
 * Can fail with BUFFER_TOO_SMALL, INDEX_OUT_OF_RANGE, NOT_PREPARED, OUT_OF_RANGE, or as any call
 * can. */
sinew_status sinew_pick_index_assign_joints(const sinew_mesh *mesh,
                                            const sinew_influences *influences,
                                            uint32_t *index,
                                            size_t index_len,
                                            sinew_error *error);

/** The first place that a ray meets. The direction may have any length. On a miss it returns
 * SINEW_NOT_FOUND and writes nothing.
 * Can fail with BUFFER_TOO_SMALL, GUTTER_TOO_WIDE, INVALID_GRID, INVALID_OPTION, NO_TILE,
 * NOT_PREPARED, OUT_OF_RANGE, ZERO_LENGTH, or as any call can. */
sinew_status sinew_pick_ray(const sinew_picker *picker,
                            const sinew_vec3 *origin,
                            const sinew_dir3 *direction,
                            const sinew_pick_options *options,
                            sinew_hit *hit,
                            sinew_error *error);

/** The place nearest to a point. With none in reach it returns SINEW_NOT_FOUND and writes nothing.
 * Can fail with BUFFER_TOO_SMALL, GUTTER_TOO_WIDE, INVALID_GRID, INVALID_OPTION, NO_TILE,
 * NOT_PREPARED, OUT_OF_RANGE, or as any call can. */
sinew_status sinew_pick_nearest(const sinew_picker *picker,
                                const sinew_vec3 *point,
                                const sinew_pick_options *options,
                                sinew_hit *hit,
                                sinew_error *error);

/* ================================================================================================
 * The surface brush
 *
 * It paints all of the surface within the brush's radius, which is in the mesh's units. A dab is
 * round on the body and runs on across every seam. A texel is written only through a triangle that
 * the brush touches. `coverage` is plain or padded. `texel_count` and `result` may be null.
 */

/** Which part of the surface a brush paints. */
typedef struct sinew_surface_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** The direction in which the paint travels, such as a ray's. Faces turned away from where it
     * comes from are skipped. With zeros, the default, all are painted. */
    sinew_dir3 direction;
    /** The one joint whose triangles are painted, or SINEW_ANY_JOINT, the default. */
    uint32_t joint;
    /** Whether each dab first moves to the nearest place on the surface; off by default. */
    uint32_t snap;
    /** Whether a stroke blends each texel once, at the highest alpha that any of its dabs gives it, as
     * through a mask but for this call only. Its `texel_count` then counts each once. Off by default. */
    uint32_t single_coat;
} sinew_surface_options;

/** One point of a stroke on the surface. */
typedef struct sinew_surface_point {
    /** In the space of the mesh's positions. */
    sinew_vec3 position;
    /** From 0 to 1. */
    sinew_fx pressure;
    /** Must be 0. */
    uint32_t reserved;
} sinew_surface_point;

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_surface_options_init(sinew_surface_options *options, size_t size);

/** The words in the coverage of maps of this size: exactly one for each texel.
 * Never fails. */
size_t sinew_surface_coverage_len(uint32_t width, uint32_t height);

/** Notes which texels of `width` x `height` maps the mesh covers. It holds for every pose. The
 * brush works in these words, and leaves them as they were. Paint runs on two texels past a chart;
 * maps with mip levels need sinew_padded_coverage_build() instead.
 * Buffers: coverage[coverage_len].
 * Can fail with GUTTER_TOO_WIDE, INDEX_OUT_OF_RANGE, INVALID_GRID, INVALID_SIZE,
 * LENGTH_MISMATCH, NO_TILE, OUT_OF_RANGE, or as any call can. */
sinew_status sinew_surface_coverage_build(const sinew_atlas_mesh *surface,
                                          uint32_t width,
                                          uint32_t height,
                                          uint16_t *coverage,
                                          size_t coverage_len,
                                          sinew_error *error);

/** Paints the surface around `center`, blending each texel once.
 * Buffers: values[value_count], coverage[coverage_len].
 * Can fail with BUFFER_TOO_SMALL, EMPTY, GUTTER_TOO_WIDE, INVALID_GRID, INVALID_OPTION,
 * INVALID_SIZE, LENGTH_MISMATCH, NO_TILE, NOT_PREPARED, OUT_OF_RANGE, UNSUPPORTED_FORMAT,
 * ZERO_LENGTH, or as any call can. */
sinew_status sinew_paint_surface_dab(const sinew_picker *picker,
                                     const sinew_vec3 *center,
                                     const sinew_color *values,
                                     size_t value_count,
                                     const sinew_brush_options *brush,
                                     const sinew_surface_options *options,
                                     uint16_t *coverage,
                                     size_t coverage_len,
                                     const sinew_canvas *canvas,
                                     uint32_t *texel_count,
                                     sinew_error *error);

/** Paints dabs along the straight lines between `points`. In `stroke`, `lead` is in the mesh's units
 * and `seam_bleed` plays no part. Without a mask the dabs build up where they overlap.
 * Buffers: points[point_count], values[value_count], coverage[coverage_len].
 * Can fail with BUFFER_TOO_SMALL, EMPTY, GUTTER_TOO_WIDE, INVALID_GRID, INVALID_OPTION,
 * INVALID_SIZE, LENGTH_MISMATCH, NO_TILE, NOT_PREPARED, OUT_OF_RANGE, UNSUPPORTED_FORMAT,
 * ZERO_LENGTH, or as any call can. */
sinew_status sinew_paint_surface_stroke(const sinew_picker *picker,
                                        const sinew_surface_point *points,
                                        size_t point_count,
                                        const sinew_color *values,
                                        size_t value_count,
                                        const sinew_brush_options *brush,
                                        const sinew_surface_options *options,
                                        const sinew_stroke_options *stroke,
                                        uint16_t *coverage,
                                        size_t coverage_len,
                                        const sinew_canvas *canvas,
                                        sinew_stroke_result *result,
                                        sinew_error *error);

/* ================================================================================================
 * Padding that follows the paint
 *
 * Padded coverage serves wherever the surface brush takes coverage, and decals need it. Each texel
 * around a chart is then painted just as the chart's nearest texel is, and is reported as changed.
 * For texture coordinates that are not a grid, use a layout with a grid of 1 and a gutter of 0.
 */

/** The widest padding, in texels. */
#define SINEW_MAX_PADDING 32

/** How far paint runs on past a chart. */
typedef struct sinew_padding_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** In texels, up to SINEW_MAX_PADDING; 8 by default. 2, 4, 8 and 16 keep old colour out of
     * bilinear samples down to mip levels 0, 1, 2 and 3. */
    uint32_t width;
    /** How the maps are sampled from side to side. Under SINEW_WRAP_REPEAT, padding that leaves one
     * edge comes in at the other. The default is SINEW_WRAP_CLAMP. */
    uint32_t wrap_u;
    /** The same from top to bottom. */
    uint32_t wrap_v;
} sinew_padding_options;

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_padding_options_init(sinew_padding_options *options, size_t size);

/** The words in the padded coverage of maps of this size: a little more than one for each texel.
 * Never fails. */
size_t sinew_padded_coverage_len(uint32_t width, uint32_t height);

/** Notes which texels of `width` x `height` maps the mesh covers, and gives each texel around its
 * charts to the nearest of those. It holds for every pose. Painting works in these words, and leaves
 * them as they were.
 * Buffers: coverage[coverage_len].
 * Can fail with GUTTER_TOO_WIDE, INDEX_OUT_OF_RANGE, INVALID_GRID, INVALID_OPTION, INVALID_SIZE,
 * LENGTH_MISMATCH, NO_TILE, OUT_OF_RANGE, or as any call can. */
sinew_status sinew_padded_coverage_build(const sinew_atlas_mesh *surface,
                                         uint32_t width,
                                         uint32_t height,
                                         const sinew_padding_options *options,
                                         uint16_t *coverage,
                                         size_t coverage_len,
                                         sinew_error *error);

/** sinew_padded_coverage_len() as a constant expression. */
#define SINEW_PADDED_COVERAGE_LEN(width, height) \
    ((size_t)(width) * (size_t)(height) + (((size_t)(width) + 255) / 256) * (((size_t)(height) + 15) / 16) + 6)

/* ================================================================================================
 * Decals
 *
 * A decal is a box from which images are projected onto the surface inside it, at rest or posed,
 * across every seam. Each image is prepared once as a mip chain, so a large one on few texels is
 * filtered, and costs no more than a small one.
 */

/** The size of a decal's box, and how it is blended. Lengths are in the mesh's units, below 16384. */
typedef struct sinew_decal_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** Above 0; 1 by default. */
    sinew_fx width;
    /** With 0, the default, the shape keeps its proportions. */
    sinew_fx height;
    /** The length of the box along the direction. With 0, the default, it is the width. */
    sinew_fx depth;
    /** From 0 to 1, the default. */
    sinew_fx opacity;
    /** One of SINEW_BLEND_*; SINEW_BLEND_NORMAL by default. */
    uint32_t blend;
    /** The one joint whose triangles are painted, or SINEW_ANY_JOINT, the default. */
    uint32_t joint;
} sinew_decal_options;

/** What a decal puts on one map: an image, a plain value, or an image tinted by a value. On a normal
 * map, x and y go right and up in the image, however the map lies on the body.
 * Buffers: image[image_len]. */
typedef struct sinew_decal_layer {
    /** What sinew_decal_image_build() wrote, or null for plain white. It fills the decal whatever its
     * own size. */
    const uint32_t *image;
    /** The words at `image`. */
    size_t image_len;
    /** What the image is multiplied by: 255 in every channel leaves it as it is. Its alpha scales the
     * opacity, so alpha 0 skips the map. */
    sinew_color value;
    /** Must be 0. */
    uint32_t reserved;
} sinew_decal_layer;

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_decal_options_init(sinew_decal_options *options, size_t size);

/** The words of a prepared decal image of this size: about four for every three pixels.
 * Never fails. */
size_t sinew_decal_image_len(uint32_t width, uint32_t height);

/** Prepares an image to be projected at any size. The image itself is not needed after that.
 * Buffers: words[word_count].
 * Can fail with BUFFER_TOO_SMALL, INVALID_SIZE, or as any call can. */
sinew_status sinew_decal_image_build(const sinew_image *image,
                                     uint32_t *words,
                                     size_t word_count,
                                     sinew_error *error);

/** Projects a decal with one layer for each map from a box around `center`. Seen along `direction`,
 * with `up` upwards, it is upright and not mirrored; faces turned away are skipped. No layer is more
 * opaque than the prepared image `shape`, or if that is null the first that a layer has. `coverage`
 * is padded coverage. A decal does not go through the mask, so end a stroke before it. `texel_count`
 * may be null.
 * Buffers: layers[layer_count], shape[shape_len], coverage[coverage_len].
 * Can fail with BUFFER_TOO_SMALL, EMPTY, GUTTER_TOO_WIDE, INVALID_GRID, INVALID_OPTION,
 * INVALID_SIZE, LENGTH_MISMATCH, NO_TILE, NOT_PREPARED, OUT_OF_RANGE, PARALLEL,
 * UNSUPPORTED_FORMAT, ZERO_LENGTH, or as any call can. */
sinew_status sinew_paint_decal(const sinew_picker *picker,
                               const sinew_vec3 *center,
                               const sinew_dir3 *direction,
                               const sinew_dir3 *up,
                               const sinew_decal_layer *layers,
                               size_t layer_count,
                               const uint32_t *shape,
                               size_t shape_len,
                               const sinew_decal_options *options,
                               uint16_t *coverage,
                               size_t coverage_len,
                               const sinew_canvas *canvas,
                               uint32_t *texel_count,
                               sinew_error *error);

/* ================================================================================================
 * Texture transfer and gutters
 */

/** The options of sinew_texture_transfer. */
typedef struct sinew_transfer_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** How the old map wraps from side to side: one of SINEW_WRAP_*; it repeats by default. */
    uint32_t wrap_u;
    /** How it wraps from top to bottom. */
    uint32_t wrap_v;
    /** 1 (the default) makes a texel the mean of four bilinear samples; 0 takes one. */
    uint32_t supersample;
    /** Whether a texel is a copy of the nearest old one, so that no new colours appear; off by default. */
    uint32_t nearest;
    /** Whether a texel that a triangle's edge crosses, but whose centre no triangle covers, takes the
     * colour at that edge, so that parts thinner than a texel keep their colours; off by default. */
    uint32_t conservative;
} sinew_transfer_options;

/** Triangles with two sets of texture coordinates.
 * Buffers: old_uvs[vertex_count], new_uvs[vertex_count], heights[vertex_count],
 * indices[3*triangle_count]. */
typedef struct sinew_transfer_mesh {
    /** A sinew_vec2 for each vertex: fractions of the old map, which may lie outside 0..1. */
    sinew_stream old_uvs;
    /** A sinew_uv for each vertex. */
    sinew_stream new_uvs;
    /** A sinew_fx for each vertex, such as its sinew_cylinder_distance, or null. Where triangles
     * overlap in the new map the higher one shows, and of equals the first. */
    sinew_stream heights;
    /** The number of vertices. */
    size_t vertex_count;
    /** Three vertex indices for each triangle. */
    const uint32_t *indices;
    /** The number of triangles. */
    size_t triangle_count;
} sinew_transfer_mesh;

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_transfer_options_init(sinew_transfer_options *options, size_t size);

/** Draws `old_map`, as it lies on the mesh, into a band of the new map.
 *
 * `written` has a word for each texel of the band, all 0 before the first call. It remembers which
 * texels hold what height, so that one call for each material makes one map.
 * sinew_texture_pad_charts and sinew_texture_fill_gutters then finish it.
 * Buffers: written[written_len].
 * Can fail with BUFFER_TOO_SMALL, INDEX_OUT_OF_RANGE, INVALID_SIZE, LENGTH_MISMATCH,
 * OUT_OF_RANGE, or as any call can. */
sinew_status sinew_texture_transfer(const sinew_image *old_map,
                                    const sinew_transfer_mesh *mesh,
                                    const sinew_transfer_options *options,
                                    uint16_t *written,
                                    size_t written_len,
                                    const sinew_band *new_map,
                                    sinew_error *error);

/** Gives each texel in the charts of `count` joints from `first` on that no transfer wrote the
 * colour of the nearest one that it did. `written` is what the transfer left for this band, and is
 * used up. Each of the tiles must lie in the band.
 * Buffers: written[written_len].
 * Can fail with BUFFER_TOO_SMALL, GUTTER_TOO_WIDE, INDEX_OUT_OF_RANGE, INVALID_GRID,
 * INVALID_SIZE, LENGTH_MISMATCH, NO_TILE, OUT_OF_RANGE, or as any call can. */
sinew_status sinew_texture_pad_charts(const sinew_layout *layout,
                                      size_t first,
                                      size_t count,
                                      uint16_t *written,
                                      size_t written_len,
                                      const sinew_band *map,
                                      sinew_error *error);

/** Fills the gutters of `count` joints from `first` on from their charts, wrapping u and clamping
 * v, so that bilinear sampling shows no seam and no neighbour. Each of the tiles must lie in the
 * band.
 * Can fail with BUFFER_TOO_SMALL, GUTTER_TOO_WIDE, INDEX_OUT_OF_RANGE, INVALID_GRID,
 * INVALID_SIZE, NO_TILE, OUT_OF_RANGE, or as any call can. */
sinew_status sinew_texture_fill_gutters(const sinew_layout *layout,
                                        size_t first,
                                        size_t count,
                                        const sinew_band *map,
                                        sinew_error *error);

/* ================================================================================================
 * Cameras and lighting
 */

/** A view of space. As in glTF, it looks down its own -z, with +y up and +x to the right. Pixels
 * are square, so a wider picture shows more. */
typedef struct sinew_camera {
    /** The eye, or the middle of an orthographic view; strictly within +-16384. */
    sinew_vec3 position;
    /** The rotation from the camera's axes to the world's; of length 1. */
    sinew_quat rotation;
    /** The angle from the picture's top to its bottom, from 0.1 degrees to 179 degrees; 0 for an orthographic view. */
    sinew_angle field_of_view;
    /** The length that an orthographic view shows from top to bottom, above 0. Otherwise unused. */
    sinew_fx height;
    /** Triangles are cut off nearer than this, which is not below 0. */
    sinew_fx near_distance;
    /** Must be 0. */
    uint32_t reserved[2];
} sinew_camera;

/** A distant light. */
typedef struct sinew_light {
    /** The way towards the light, in the mesh's space; zero switches it off. */
    sinew_dir3 direction;
    /** Linear red, green and blue, from 0 to 16. At 1, a surface that faces it shows its own colour. */
    sinew_vec3 color;
} sinew_light;

/** The light on a surface, and how the surface answers it. Colours are linear red, green and blue,
 * from 0 to 16. A surface is lit on whichever side is seen. */
typedef struct sinew_lighting {
    /** Usually a key, a fill and a rim light. */
    sinew_light lights[3];
    /** Soft light, in full on what faces its way and fading to none on what faces away. */
    sinew_light sky;
    /** Light from every side. */
    sinew_vec3 ambient;
    /** Light that the surface gives off. */
    sinew_vec3 emission;
    /** The strength of highlights, from 0 to 1. */
    sinew_fx specular;
    /** How tight they are: Blinn's exponent, not below 0. */
    sinew_fx shininess;
    /** Must be 0. */
    uint32_t reserved[4];
} sinew_lighting;

/** The camera rotated towards `target`, with its top as near `up` as it can be. `out` may be `camera`.
 * Can fail with OUT_OF_RANGE, PARALLEL, ZERO_LENGTH, or as any call can. */
sinew_status sinew_camera_look_at(const sinew_camera *camera,
                                  const sinew_vec3 *target,
                                  const sinew_dir3 *up,
                                  sinew_camera *out,
                                  sinew_error *error);

/** Where a point shows in a picture of this size: x and y in pixels from its top left, and z the
 * depth. SINEW_NOT_FOUND, with `out` as it was, for one that is too near or over 8191 pixels from
 * the middle.
 * Can fail with INVALID_OPTION, INVALID_SIZE, NOT_UNIT, OUT_OF_RANGE, or as any call can. */
sinew_status sinew_camera_project(const sinew_camera *camera,
                                  const sinew_vec3 *point,
                                  uint32_t width,
                                  uint32_t height,
                                  sinew_vec3 *out,
                                  sinew_error *error);

/** The ray through a place in a picture of this size, given in pixels from its top left.
 * Can fail with INVALID_OPTION, INVALID_SIZE, NOT_UNIT, OUT_OF_RANGE, or as any call can. */
sinew_status sinew_camera_ray(const sinew_camera *camera,
                              const sinew_vec2 *pixel,
                              uint32_t width,
                              uint32_t height,
                              sinew_vec3 *origin,
                              sinew_dir3 *direction,
                              sinew_error *error);

/** A warm key, a cool fill and a rim light that follow a camera, on a satin surface.
 * Can fail with NOT_UNIT, or as any call can. */
sinew_status sinew_lighting_studio(const sinew_camera *camera,
                                   sinew_lighting *out,
                                   sinew_error *error);

/** An initialiser for a perspective camera at a constant position, looking down -z. */
#define SINEW_CAMERA_PERSPECTIVE(x, y, z, degrees) {SINEW_VEC3(x, y, z), SINEW_QUAT_IDENTITY, SINEW_DEG(degrees), 0, SINEW_FX(0.01), {0, 0}}
/** An initialiser for an orthographic camera at a constant position, looking down -z. */
#define SINEW_CAMERA_ORTHOGRAPHIC(x, y, z, height) {SINEW_VEC3(x, y, z), SINEW_QUAT_IDENTITY, 0, SINEW_FX(height), 0, {0, 0}}

/* ================================================================================================
 * Drawing triangles
 *
 * Triangles that share an edge leave no crack and hit no pixel twice. A pixel's colour is the
 * product of the texture, the vertex colours and the options' colour.
 */

/** The texel that the point is in. */
#define SINEW_FILTER_NEAREST 0

/** The four nearest texels, by distance and by their alpha. */
#define SINEW_FILTER_BILINEAR 1

/** Options for drawing triangles. */
typedef struct sinew_draw_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** Multiplies every pixel. White by default. */
    sinew_color color;
    /** One of SINEW_FILTER_*. Nearest by default. */
    uint32_t filter;
    /** One of SINEW_WRAP_*, along u. Clamped by default. */
    uint32_t wrap_u;
    /** One of SINEW_WRAP_*, along v. Clamped by default. */
    uint32_t wrap_v;
    /** 1, the default, lays a pixel over the picture by its alpha; 0 replaces the picture's. */
    uint32_t blend;
    /** A pixel whose alpha is below this fraction, from 0 to 1, is not drawn. 0 by default. */
    sinew_fx alpha_cutoff;
    /** 1 skips triangles that run clockwise as they are seen. 0 by default. */
    uint32_t cull_back_faces;
} sinew_draw_options;

/** A texture and vertex attributes. Leave null whatever is not wanted. */
typedef struct sinew_appearance {
    /** The texture, which needs either `uvs` or `tiled_uvs`. */
    const sinew_image *texture;
    /** A sinew_uv for each vertex. */
    sinew_stream uvs;
    /** A sinew_vec2 for each vertex, 1 to the texture's side, which may lie outside it. */
    sinew_stream tiled_uvs;
    /** A sinew_color for each vertex. */
    sinew_stream colors;
    /** A sinew_dir3 for each vertex, for lighting. For none, or a zero one, the face's own is used. */
    sinew_stream normals;
} sinew_appearance;

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_draw_options_init(sinew_draw_options *options, size_t size);

/** Draws triangles in order. `points` holds a sinew_vec2 for each vertex, in pixels from the top
 * left of the picture, whose first pixel has its centre at (0.5, 0.5). `appearance` may be null,
 * and so may `pixel_count`, which takes the number of pixels written.
 * Buffers: points[vertex_count], indices[3*triangle_count], appearance[vertex_count].
 * Can fail with BUFFER_TOO_SMALL, DUPLICATE, INDEX_OUT_OF_RANGE, INVALID_OPTION, INVALID_SIZE,
 * OUT_OF_RANGE, or as any call can. */
sinew_status sinew_draw_triangles2(const sinew_stream *points,
                                   size_t vertex_count,
                                   const uint32_t *indices,
                                   size_t triangle_count,
                                   const sinew_appearance *appearance,
                                   const sinew_draw_options *options,
                                   const sinew_band *band,
                                   uint32_t *pixel_count,
                                   sinew_error *error);

/** The number of depths for a band of this size, saturated.
 * Never fails. */
size_t sinew_depth_len(uint32_t width, uint32_t rows);

/** Draws a mesh as a camera sees it. `depth` holds, row by row, the distance ahead of the camera of
 * what each pixel of the band shows: exactly sinew_depth_len of them, filled with INT32_MAX
 * first, or null to draw in order. With null `lighting`, colours are stored as they are.
 * `appearance` may be null, and so may `pixel_count`, which takes the number of pixels written.
 * Buffers: appearance[mesh.vertex_count], depth[depth_len].
 * Can fail with BUFFER_TOO_SMALL, DUPLICATE, INDEX_OUT_OF_RANGE, INVALID_OPTION, INVALID_SIZE,
 * LENGTH_MISMATCH, NOT_UNIT, OUT_OF_RANGE, or as any call can. */
sinew_status sinew_draw_triangles3(const sinew_mesh *mesh,
                                   const sinew_appearance *appearance,
                                   const sinew_camera *camera,
                                   const sinew_lighting *lighting,
                                   const sinew_draw_options *options,
                                   sinew_fx *depth,
                                   size_t depth_len,
                                   const sinew_band *band,
                                   uint32_t *pixel_count,
                                   sinew_error *error);

/** sinew_depth_len, for a static array. */
#define SINEW_DEPTH_LEN(width, rows) ((size_t)(width) * (size_t)(rows))

/* ================================================================================================
 * Weight overlay
 *
 * One joint's weights as colours, on Blender's weight-paint ramp.
 */

/** No vertex shows black. */
#define SINEW_ALERT_NONE 0

/** Vertices with no weight for the joint shown are black. */
#define SINEW_ALERT_ACTIVE 1

/** Vertices with no weight for any joint are black. */
#define SINEW_ALERT_ALL 2

/** Options for a weight overlay. */
typedef struct sinew_overlay_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** One of SINEW_ALERT_*. None by default. */
    uint32_t alert;
} sinew_overlay_options;

/** Weights, and the drawn vertices that show them.
 * Buffers: influences[vertex_count], sources[drawn_count]. */
typedef struct sinew_weight_overlay {
    /** The weights, which need not sum to anything. */
    sinew_influences influences;
    /** The number of vertices in `influences`. */
    size_t vertex_count;
    /** A uint32_t for each drawn vertex: the vertex that it was made from. Null if they are the same. */
    sinew_stream sources;
    /** The number of drawn vertices. */
    size_t drawn_count;
} sinew_weight_overlay;

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_overlay_options_init(sinew_overlay_options *options, size_t size);

/** The sRGB colour of a weight out of 65535: dark blue, then cyan, green and yellow, to red.
 * Fails only as any call can. */
sinew_status sinew_weight_color(uint16_t weight, sinew_color *out, sinew_error *error);

/** Writes a sinew_color for each of `count` drawn vertices from `first` on. `colors` covers just those.
 * Buffers: colors[count].
 * Can fail with INDEX_OUT_OF_RANGE, MISSING_SOURCE_MAP, or as any call can. */
sinew_status sinew_overlay_colors(const sinew_weight_overlay *overlay,
                                  uint16_t joint,
                                  size_t first,
                                  size_t count,
                                  const sinew_overlay_options *options,
                                  const sinew_stream_mut *colors,
                                  sinew_error *error);

/** A 64-bit hash of all that the colours depend on. While it stays the same, they need not be made
 * or uploaded again. It can change between releases.
 * Can fail with INDEX_OUT_OF_RANGE, MISSING_SOURCE_MAP, or as any call can. */
sinew_status sinew_overlay_digest(const sinew_weight_overlay *overlay,
                                  uint16_t joint,
                                  const sinew_overlay_options *options,
                                  uint64_t *out,
                                  sinew_error *error);

/* ================================================================================================
 * Volumes
 *
 * Rays are marched in steps of half a voxel, with the true remainder last, until less than a
 * thousandth of the background shows. Densities are trilinear, and count as 0 where negative.
 */

/** Options for a volume. */
typedef struct sinew_volume_options {
    /** The size of this struct in bytes, which its `_init` function sets. */
    uint32_t struct_size;
    /** The linear colour of an opaque depth of it. White by default. */
    sinew_vec3 color;
    /** The linear light given off for each unit of density and of world length. None by default. */
    sinew_vec3 emission;
    /** What is absorbed for each unit of density and of world length; not negative. 1 by default. */
    sinew_fx density_scale;
    /** From the grid's space to the world's. The identity by default. */
    sinew_affine3 transform;
} sinew_volume_options;

/** Linear light, premultiplied. Emission can take the colour past 1, and past alpha. */
typedef struct sinew_radiance {
    /** Red, green and blue. */
    sinew_vec3 color;
    /** The fraction of the background that is hidden, from 0 to 1. */
    sinew_fx alpha;
} sinew_radiance;

/** Writes the defaults; `size` is sizeof *options.
 * Fails only as any call can. */
sinew_status sinew_volume_options_init(sinew_volume_options *options, size_t size);

/** The light along one ray, which may start inside the volume.
 * Can fail with DENSITY_MISMATCH, INVALID_VOXEL_SIZE, NEGATIVE_DENSITY_SCALE, OUT_OF_RANGE,
 * SINGULAR, ZERO_LENGTH, or as any call can. */
sinew_status sinew_volume_march(const sinew_voxels *voxels,
                                const sinew_vec3 *origin,
                                const sinew_dir3 *direction,
                                const sinew_volume_options *options,
                                sinew_radiance *out,
                                sinew_error *error);

/** Stores every pixel of a band as clamped sRGB bytes. They are premultiplied, so a format with no
 * alpha shows the volume against black.
 * Can fail with BUFFER_TOO_SMALL, DENSITY_MISMATCH, INVALID_OPTION, INVALID_SIZE,
 * INVALID_VOXEL_SIZE, NEGATIVE_DENSITY_SCALE, NOT_UNIT, OUT_OF_RANGE, SINGULAR, or as any call
 * can. */
sinew_status sinew_volume_draw(const sinew_voxels *voxels,
                               const sinew_camera *camera,
                               const sinew_volume_options *options,
                               const sinew_band *band,
                               sinew_error *error);

/** Writes `row_count` rows of a picture of this size, from `first_row` on, in linear light. `out`
 * has one element for each pixel of just those rows.
 * Buffers: out[out_count].
 * Can fail with DENSITY_MISMATCH, INVALID_OPTION, INVALID_SIZE, INVALID_VOXEL_SIZE,
 * LENGTH_MISMATCH, NEGATIVE_DENSITY_SCALE, NOT_UNIT, OUT_OF_RANGE, SINGULAR, or as any call can. */
sinew_status sinew_volume_draw_linear(const sinew_voxels *voxels,
                                      const sinew_camera *camera,
                                      uint32_t width,
                                      uint32_t height,
                                      uint32_t first_row,
                                      uint32_t row_count,
                                      const sinew_volume_options *options,
                                      sinew_radiance *out,
                                      size_t out_count,
                                      sinew_error *error);

/** Linear light as clamped sRGB bytes, still premultiplied.
 * Fails only as any call can. */
sinew_status sinew_radiance_to_srgb(const sinew_radiance *radiance,
                                    sinew_color *out,
                                    sinew_error *error);

/* ================================================================================================
 * Assets
 *
 * An asset is a character or a robot as `sinew bake` writes it. Open it where it lies, in flash or
 * RAM, and take its parts: they point into it, so it must outlive them. Each call finds a section
 * and checks it, so make them beforehand and not in the frame. Where a call takes the name of a
 * clip or a chain, "" is the first.
 */

/** A joint of the rig. */
#define SINEW_ITEM_JOINT 0

/** A robot's link. Its index is that of the joint that carries it. */
#define SINEW_ITEM_LINK 1

/** One of the file's meshes. Its index is that of its submesh. */
#define SINEW_ITEM_MESH 2

/** A texture map. */
#define SINEW_ITEM_TEXTURE 3

/** A morph target. Its index is that of its weight, and of its curve in each clip. */
#define SINEW_ITEM_MORPH_TARGET 4

/** A clip. */
#define SINEW_ITEM_CLIP 5

/** An event of any clip, or a cue of any show. */
#define SINEW_ITEM_EVENT 6

/** An actuator. */
#define SINEW_ITEM_ACTUATOR 7

/** A show. */
#define SINEW_ITEM_SHOW 8

/** A robot's chain, which has the name of the link at its tip. */
#define SINEW_ITEM_CHAIN 9

/** An asset that sinew_asset_open has checked.
 * Buffers: words[word_count]. */
typedef struct sinew_asset {
    /** The file. */
    const uint32_t *words;
    /** The words in it. */
    size_t word_count;
} sinew_asset;

/** A name in an asset.
 * Buffers: text[length]. */
typedef struct sinew_item_name {
    /** UTF-8. A 0 follows it, so it is a C string too. */
    const uint8_t *text;
    /** Its bytes, without the 0. */
    size_t length;
} sinew_item_name;

/** Checks the header, the checksum and the table of sections of a file that starts at a multiple of
 * 4 bytes. `size` may reach past its end, as that of a partition of flash does. A file that is no
 * asset, is newer than this library, is cut short or is damaged each has its own status.
 * Buffers: bytes[size].
 * Can fail with ASSET_SIGNATURE, CHECKSUM, MALFORMED, TRUNCATED, UNSUPPORTED_VERSION, or as any
 * call can. */
sinew_status sinew_asset_open(const uint8_t *bytes,
                              size_t size,
                              sinew_asset *out,
                              sinew_error *error);

/** How many items of a kind there are.
 * Can fail with MALFORMED, NOT_PREPARED, UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_asset_count(const sinew_asset *asset,
                               uint32_t kind,
                               uint32_t *out,
                               sinew_error *error);

/** The name of an item.
 * Can fail with INDEX_OUT_OF_RANGE, INVALID_NAME, MALFORMED, NOT_PREPARED, UNSUPPORTED_VERSION,
 * or as any call can. */
sinew_status sinew_asset_name(const sinew_asset *asset,
                              uint32_t kind,
                              uint32_t index,
                              sinew_item_name *out,
                              sinew_error *error);

/** The index of the item with this name, in time linear in the names.
 * Can fail with ABSENT, INVALID_NAME, MALFORMED, NOT_PREPARED, UNSUPPORTED_VERSION, or as any
 * call can. */
sinew_status sinew_asset_find(const sinew_asset *asset,
                              uint32_t kind,
                              const char *name,
                              uint32_t *out,
                              sinew_error *error);

/** The index of the joint with this name, as solvers take it.
 * Can fail with ABSENT, INVALID_NAME, MALFORMED, NOT_PREPARED, UNSUPPORTED_VERSION, or as any
 * call can. */
sinew_status sinew_asset_joint(const sinew_asset *asset,
                               const char *name,
                               uint16_t *out,
                               sinew_error *error);

/* ================================================================================================
 * An asset's rig
 */

/** An asset's joints, and what else its mesh and its clips share.
 * Buffers: joints[joint_count], inverse_binds[joint_count], morph_weights[morph_target_count]. */
typedef struct sinew_baked_rig {
    /** The rig, ready for the work of every frame. */
    sinew_prepared_rig prepared;
    /** Its joints, parents first. */
    const sinew_joint3 *joints;
    /** For each joint, the map from the mesh's space to its own; null if there is no mesh. */
    const sinew_affine3 *inverse_binds;
    /** The number of joints. */
    size_t joint_count;
    /** The weight of each morph target where no clip plays. */
    const sinew_fx *morph_weights;
    /** The number of morph targets. */
    size_t morph_target_count;
    /** The asset's units of length in a metre: 1, unless the model's size or `--scale` asked otherwise. */
    sinew_fx units_per_meter;
    /** Written as 0. */
    uint32_t reserved;
} sinew_baked_rig;

/** The rig.
 * Can fail with ABSENT, MALFORMED, NOT_PREPARED, OUT_OF_RANGE, PARENT_ORDER, TRUNCATED,
 * UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_asset_rig(const sinew_asset *asset,
                             sinew_baked_rig *out,
                             sinew_error *error);

/** The rig with its limits and couplings: a robot's, or those of `sinew bake --limits`. A robot's
 * moving joints come first, so that each has the index of its value.
 * Can fail with COUPLING_CYCLE, INDEX_OUT_OF_RANGE, INVALID_COUPLING, INVALID_LIMIT,
 * LENGTH_MISMATCH, MALFORMED, ABSENT, NOT_PREPARED, OUT_OF_RANGE, PARENT_ORDER, TRUNCATED,
 * UNSUPPORTED_VERSION, ZERO_LENGTH, or as any call can. */
sinew_status sinew_asset_articulation(const sinew_asset *asset,
                                      sinew_articulation *out,
                                      sinew_error *error);

/* ================================================================================================
 * An asset's mesh and maps
 */

/** In place of a texture's index: there is none. */
#define SINEW_NO_TEXTURE 4294967295

/** A run of a mesh's triangles that has one material. */
typedef struct sinew_mesh_part {
    /** Its first triangle. */
    uint32_t first_triangle;
    /** The number of its triangles. */
    uint32_t triangle_count;
    /** The index of its base colour map, in sRGB, or 4294967295 (`NO_TEXTURE`). */
    uint32_t texture;
    /** Likewise of its normal map. */
    uint32_t normal_map;
    /** Likewise of its map of roughness, in green, and metalness, in blue. */
    uint32_t metallic_roughness_map;
    /** The sRGB colour that multiplies its texture. */
    sinew_color color;
    /** The alpha below which it is cut away. */
    sinew_fx alpha_cutoff;
    /** Its filter, wrapping, blending and culling, which its draw options unpack. */
    uint32_t style;
} sinew_mesh_part;

/** One of the source file's meshes, such as a body or a shield, as runs of the asset's one mesh.
 * Its triangles use only its own vertices. */
typedef struct sinew_submesh {
    /** Its first vertex. */
    uint32_t first_vertex;
    /** The number of its vertices. */
    uint32_t vertex_count;
    /** Its first triangle. */
    uint32_t first_triangle;
    /** The number of its triangles. */
    uint32_t triangle_count;
    /** Its first part. */
    uint32_t first_part;
    /** The number of its parts. */
    uint32_t part_count;
} sinew_submesh;

/** What one morph target adds to one vertex at a weight of 1. */
typedef struct sinew_morph_offset {
    /** The vertex. A mesh's offsets are in the order of their vertices. */
    uint32_t vertex;
    /** The target, among all those of the asset: the index of its weight. */
    uint32_t target;
    /** What is added to the position. */
    sinew_vec3 position;
    /** What is added to the normal, which is then brought back to length 1. */
    sinew_vec3 normal;
} sinew_morph_offset;

/** A mesh's vertices at rest, and what its morph targets add to them.
 * Buffers: positions[vertex_count], normals[vertex_count], offsets[offset_count]. */
typedef struct sinew_morph_targets {
    /** The positions at rest. */
    const sinew_vec3 *positions;
    /** The normals at rest; null if there are none. */
    const sinew_dir3 *normals;
    /** The number of vertices. */
    size_t vertex_count;
    /** In the order of their vertices. */
    const sinew_morph_offset *offsets;
    /** The number of offsets, which is 0 for a mesh that has no morph target. */
    size_t offset_count;
} sinew_morph_targets;

/** All of a character's meshes as one, in its bind pose. Each array is packed, so a stream of it is
 * `{array, 0}`, and is null if the mesh lacks it. Its joints are those of the asset's rig; a rigid
 * mesh, such as a helmet, has one joint for all its vertices.
 * Buffers: positions[vertex_count], normals[vertex_count], uvs[vertex_count],
 * tiled_uvs[vertex_count], colors[vertex_count], joints[4*vertex_count],
 * weights[4*vertex_count], second_joints[4*vertex_count], second_weights[4*vertex_count],
 * indices[3*triangle_count], parts[part_count], submeshes[submesh_count]. */
typedef struct sinew_baked_mesh {
    /** The same vertices, in the form that skins fastest. */
    sinew_prepared_mesh prepared;
    /** A position for each vertex. */
    const sinew_vec3 *positions;
    /** A normal for each vertex. */
    const sinew_dir3 *normals;
    /** Where each vertex lies in the maps, clamped to their edges. */
    const sinew_uv *uvs;
    /** The same unclamped, only if some lie outside the maps. Draw with these then. */
    const sinew_vec2 *tiled_uvs;
    /** An sRGB colour for each vertex. */
    const sinew_color *colors;
    /** Four joints for each vertex. */
    const uint16_t *joints;
    /** Their weights. */
    const uint16_t *weights;
    /** Four more joints for each vertex. */
    const uint16_t *second_joints;
    /** Their weights. */
    const uint16_t *second_weights;
    /** The number of vertices. */
    size_t vertex_count;
    /** Three vertices for each triangle, anticlockwise in the rest pose. */
    const uint32_t *indices;
    /** The number of triangles. */
    size_t triangle_count;
    /** The runs of triangles that each have one material. */
    const sinew_mesh_part *parts;
    /** The number of parts. */
    size_t part_count;
    /** The file's own meshes, in the order of the names of SINEW_ITEM_MESH. */
    const sinew_submesh *submeshes;
    /** The number of submeshes. */
    size_t submesh_count;
    /** For sinew_morph_targets_apply. */
    sinew_morph_targets morph;
    /** The layout of the UVs, for picking and painting. */
    sinew_layout layout;
} sinew_baked_mesh;

/** The mesh with only what skinning needs. Every vertex is checked.
 * Can fail with ABSENT, MALFORMED, NOT_PREPARED, TRUNCATED, UNSUPPORTED_VERSION, or as any call
 * can. */
sinew_status sinew_asset_prepared_mesh(const sinew_asset *asset,
                                       sinew_prepared_mesh *out,
                                       sinew_error *error);

/** The whole mesh. Every vertex, triangle and part is checked.
 * Can fail with ABSENT, INDEX_OUT_OF_RANGE, MALFORMED, NOT_PREPARED, OUT_OF_RANGE, TRUNCATED,
 * UNSUPPORTED_VERSION, WEIGHT_SUM, or as any call can. */
sinew_status sinew_asset_mesh(const sinew_asset *asset,
                              sinew_baked_mesh *out,
                              sinew_error *error);

/** A texture map, by the index that a part gives. Its pixels are the asset's own: to paint, copy them.
 * Can fail with ABSENT, BUFFER_TOO_SMALL, INVALID_SIZE, MALFORMED, NOT_PREPARED,
 * UNSUPPORTED_FORMAT, UNSUPPORTED_VERSION, or as any call can. */
sinew_status sinew_asset_texture(const sinew_asset *asset,
                                 uint32_t index,
                                 sinew_image *out,
                                 sinew_error *error);

/** The options that draw a part as its material asks. Pass `sizeof *options`, as to
 * sinew_draw_options_init.
 * Fails only as any call can. */
sinew_status sinew_mesh_part_draw_options(const sinew_mesh_part *part,
                                          sinew_draw_options *options,
                                          size_t size,
                                          sinew_error *error);

/** Writes a mesh's vertices at rest with its morph targets added, ready for sinew_skin3. `weights`
 * has one for each of the asset's targets, and `normals` may be null. Positions saturate.
 * Buffers: weights[weight_count], positions[targets.vertex_count],
 * normals[targets.vertex_count].
 * Can fail with INDEX_OUT_OF_RANGE, LENGTH_MISMATCH, or as any call can. */
sinew_status sinew_morph_targets_apply(const sinew_morph_targets *targets,
                                       const sinew_fx *weights,
                                       size_t weight_count,
                                       sinew_vec3 *positions,
                                       sinew_dir3 *normals,
                                       sinew_error *error);

/* ================================================================================================
 * An asset's clips
 */

/** A clip. It poses every joint of the rig.
 * Can fail with ABSENT, INVALID_NAME, MALFORMED, NOT_PREPARED, TRUNCATED, UNSUPPORTED_VERSION,
 * or as any call can. */
sinew_status sinew_asset_clip(const sinew_asset *asset,
                              const char *name,
                              sinew_clip *out,
                              sinew_error *error);

/** The morph weights of the clip with this name: one curve for each of the asset's morph targets.
 * Can fail with ABSENT, INVALID_NAME, MALFORMED, NOT_PREPARED, TRUNCATED, UNSUPPORTED_VERSION,
 * or as any call can. */
sinew_status sinew_asset_curves(const sinew_asset *asset,
                                const char *name,
                                sinew_curves *out,
                                sinew_error *error);

/** The events of the clip with this name, which may be none. Their names are SINEW_ITEM_EVENT's.
 * Can fail with ABSENT, INVALID_NAME, MALFORMED, NOT_PREPARED, TRUNCATED, UNSUPPORTED_VERSION,
 * or as any call can. */
sinew_status sinew_asset_events(const sinew_asset *asset,
                                const char *name,
                                sinew_events *out,
                                sinew_error *error);

/* ================================================================================================
 * An asset's robot
 */

/** The chain from the robot's root to the link with this name. Its sources are joints of the rig,
 * and so of the actuators.
 * Can fail with ABSENT, CHAIN_TOO_SHORT, CHECKSUM, DEGENERATE_CHAIN, INVALID_LIMIT,
 * INVALID_NAME, MALFORMED, NOT_PREPARED, NOT_UNIT, OUT_OF_RANGE, TRUNCATED, UNSUPPORTED_VERSION,
 * ZERO_LENGTH, or as any call can. */
sinew_status sinew_asset_chain(const sinew_asset *asset,
                               const char *name,
                               sinew_prepared_chain *out,
                               sinew_error *error);

/** The robot's moving joints, which are the first of the rig, with their limits and actuators. An
 * asset has them if it was baked with servos or shows.
 * Can fail with ABSENT, MALFORMED, NOT_PREPARED, TRUNCATED, UNSUPPORTED_VERSION, or as any call
 * can. */
sinew_status sinew_asset_actuators(const sinew_asset *asset,
                                   sinew_actuator_rig *out,
                                   sinew_error *error);

/** All the shows, in the order of the names of SINEW_ITEM_SHOW. Their cues have the names of
 * SINEW_ITEM_EVENT.
 * Can fail with ABSENT, MALFORMED, NOT_PREPARED, TRUNCATED, UNSUPPORTED_VERSION, or as any call
 * can. */
sinew_status sinew_asset_shows(const sinew_asset *asset, sinew_shows *out, sinew_error *error);

#ifdef __cplusplus
} /* extern "C" */
#endif

#endif /* SINEW_H */
