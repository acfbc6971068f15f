// The constants of sinew.h.
// Generated from src/ffi by `cargo xtask generate`.

#ifndef SINEW_CONSTANTS_HPP
#define SINEW_CONSTANTS_HPP

#include "../sinew.h"

namespace sinew {

enum class Code : int32_t {
    /// Refused: a required pointer is null.
    null_pointer = SINEW_ERROR_NULL_POINTER,
    /// Refused: a pointer or stride is not aligned for its type.
    misaligned = SINEW_ERROR_MISALIGNED,
    /// Refused: an output overlaps another buffer.
    overlap = SINEW_ERROR_OVERLAP,
    /// Refused: struct_size is not a size that this library knows.
    struct_size = SINEW_ERROR_STRUCT_SIZE,
    /// Refused: a constant is not one that this library knows.
    unknown_constant = SINEW_ERROR_UNKNOWN_CONSTANT,
    /// Refused: a count or size is past the supported limit.
    too_large = SINEW_ERROR_TOO_LARGE,
    /// Refused: a buffer is too small.
    buffer_too_small = SINEW_ERROR_BUFFER_TOO_SMALL,
    /// Refused: buffers that belong together differ in length.
    length_mismatch = SINEW_ERROR_LENGTH_MISMATCH,
    /// Refused: a stride is shorter than its element or row.
    invalid_stride = SINEW_ERROR_INVALID_STRIDE,
    /// Refused: an index is out of range.
    index_out_of_range = SINEW_ERROR_INDEX_OUT_OF_RANGE,
    /// Refused: a number is outside its supported range.
    out_of_range = SINEW_ERROR_OUT_OF_RANGE,
    /// Refused: a number is NaN or infinite.
    not_finite = SINEW_ERROR_NOT_FINITE,
    /// Refused: an option is outside its range.
    invalid_option = SINEW_ERROR_INVALID_OPTION,
    /// Refused: a direction or quaternion does not have length 1.
    not_unit = SINEW_ERROR_NOT_UNIT,
    /// Refused: a direction or quaternion has length 0.
    zero_length = SINEW_ERROR_ZERO_LENGTH,
    /// Refused: a transform has no inverse.
    singular = SINEW_ERROR_SINGULAR,
    /// Refused: the last row of a matrix is not 0, 0, 0, 1.
    not_affine = SINEW_ERROR_NOT_AFFINE,
    /// Refused: memory was not prepared for this input.
    not_prepared = SINEW_ERROR_NOT_PREPARED,
    /// Refused: a format version is not one that this library reads.
    unsupported_version = SINEW_ERROR_UNSUPPORTED_VERSION,
    /// Refused: a list that needs an element has none.
    empty = SINEW_ERROR_EMPTY,
    /// Refused: a fixed-capacity container is full.
    capacity_full = SINEW_ERROR_CAPACITY_FULL,
    /// Refused: two directions that must differ lie on one line.
    parallel = SINEW_ERROR_PARALLEL,
    /// Refused: something that must be unique appears twice.
    duplicate = SINEW_ERROR_DUPLICATE,
    /// Refused: a reserved field is not 0.
    reserved_not_zero = SINEW_ERROR_RESERVED_NOT_ZERO,
    /// Refused: a parent does not come before its child.
    parent_order = SINEW_ERROR_PARENT_ORDER,
    /// Refused: the hierarchy has a cycle.
    cycle = SINEW_ERROR_CYCLE,
    /// Refused: a node is no longer in the skeleton.
    node_gone = SINEW_ERROR_NODE_GONE,
    /// Refused: a node is a group or a stray, not a bone.
    not_a_bone = SINEW_ERROR_NOT_A_BONE,
    /// Refused: a name is too long or is not valid text.
    invalid_name = SINEW_ERROR_INVALID_NAME,
    /// Refused: a bone is not a direct child of the one before it.
    not_adjacent = SINEW_ERROR_NOT_ADJACENT,
    /// Refused: the upper segment has length 0.
    upper_segment_zero = SINEW_ERROR_UPPER_SEGMENT_ZERO,
    /// Refused: the lower segment has length 0.
    lower_segment_zero = SINEW_ERROR_LOWER_SEGMENT_ZERO,
    /// Refused: the chain has too few joints.
    chain_too_short = SINEW_ERROR_CHAIN_TOO_SHORT,
    /// Refused: the chain has a link of length 0 or nothing that can move.
    degenerate_chain = SINEW_ERROR_DEGENERATE_CHAIN,
    /// Refused: a joint limit is not valid.
    invalid_limit = SINEW_ERROR_INVALID_LIMIT,
    /// Refused: a joint does not descend from the one before it.
    not_descendant = SINEW_ERROR_NOT_DESCENDANT,
    /// Refused: a coupling is not valid.
    invalid_coupling = SINEW_ERROR_INVALID_COUPLING,
    /// Refused: couplings depend on each other in a cycle.
    coupling_cycle = SINEW_ERROR_COUPLING_CYCLE,
    /// Refused: a joint is a slide or a ball, where only hinges will do.
    not_a_hinge = SINEW_ERROR_NOT_A_HINGE,
    /// Refused: a servo's pulse range is empty or does not fit its period.
    invalid_pulse_range = SINEW_ERROR_INVALID_PULSE_RANGE,
    /// Refused: a servo's calibration is not valid.
    invalid_calibration = SINEW_ERROR_INVALID_CALIBRATION,
    /// Refused: a servo's curve is too short or its angles do not rise.
    invalid_curve = SINEW_ERROR_INVALID_CURVE,
    /// Refused: an actuator's mix of joints is not valid.
    invalid_mix = SINEW_ERROR_INVALID_MIX,
    /// Refused: a ring's hull needs at least 6 points.
    too_few_hull_points = SINEW_ERROR_TOO_FEW_HULL_POINTS,
    /// Refused: a ring's inner scale must lie strictly between 0 and 1.
    inner_out_of_range = SINEW_ERROR_INNER_OUT_OF_RANGE,
    /// Refused: a width, height or depth is not above 0 or is too large.
    invalid_size = SINEW_ERROR_INVALID_SIZE,
    /// Refused: a point lies outside the window.
    outside_window = SINEW_ERROR_OUTSIDE_WINDOW,
    /// Refused: a hull point lies on the centre.
    point_on_center = SINEW_ERROR_POINT_ON_CENTER,
    /// Refused: a hull edge does not face the centre.
    edge_faces_away = SINEW_ERROR_EDGE_FACES_AWAY,
    /// Refused: the hull winds around the centre more than once.
    hull_winds_twice = SINEW_ERROR_HULL_WINDS_TWICE,
    /// Refused: there is no control bone.
    no_control = SINEW_ERROR_NO_CONTROL,
    /// Refused: two controls lie at one angle.
    duplicate_control_angle = SINEW_ERROR_DUPLICATE_CONTROL_ANGLE,
    /// Refused: the bias ramp does not rise.
    ramp_not_rising = SINEW_ERROR_RAMP_NOT_RISING,
    /// Refused: a ribbon needs at least 3 rows.
    too_few_rows = SINEW_ERROR_TOO_FEW_ROWS,
    /// Refused: the mesh uses a control that the rig lacks.
    missing_control = SINEW_ERROR_MISSING_CONTROL,
    /// Refused: the run lengths of the encoded vertices do not add up.
    run_lengths = SINEW_ERROR_RUN_LENGTHS,
    /// Refused: a vertex has no weight.
    no_weight = SINEW_ERROR_NO_WEIGHT,
    /// Refused: a vertex's weights do not sum to 65535.
    weight_sum = SINEW_ERROR_WEIGHT_SUM,
    /// Refused: a vertex has more influences than its storage holds.
    too_many_influences = SINEW_ERROR_TOO_MANY_INFLUENCES,
    /// Refused: the mesh has no extent.
    degenerate_mesh = SINEW_ERROR_DEGENERATE_MESH,
    /// Refused: the skeleton does not lie in the mesh.
    skeleton_outside_mesh = SINEW_ERROR_SKELETON_OUTSIDE_MESH,
    /// Refused: the data is shorter than a PNG header.
    png_too_short = SINEW_ERROR_PNG_TOO_SHORT,
    /// Refused: the data does not start with the PNG signature.
    png_signature = SINEW_ERROR_PNG_SIGNATURE,
    /// Refused: the first chunk of the PNG is not IHDR.
    png_first_chunk = SINEW_ERROR_PNG_FIRST_CHUNK,
    /// Refused: a field of the PNG header has a value that PNG does not allow.
    png_field = SINEW_ERROR_PNG_FIELD,
    /// Refused: the pixel format does not suit this operation.
    unsupported_format = SINEW_ERROR_UNSUPPORTED_FORMAT,
    /// Refused: the density array does not match the volume's bounds.
    density_mismatch = SINEW_ERROR_DENSITY_MISMATCH,
    /// Refused: the voxel size is not above 0.
    invalid_voxel_size = SINEW_ERROR_INVALID_VOXEL_SIZE,
    /// Refused: the density scale is negative.
    negative_density_scale = SINEW_ERROR_NEGATIVE_DENSITY_SCALE,
    /// Refused: vertex counts differ and there is no source map.
    missing_source_map = SINEW_ERROR_MISSING_SOURCE_MAP,
    /// Refused: the atlas grid is not from 1 to 256 tiles a side.
    invalid_grid = SINEW_ERROR_INVALID_GRID,
    /// Refused: the gutter leaves no room for a chart.
    gutter_too_wide = SINEW_ERROR_GUTTER_TOO_WIDE,
    /// Refused: a joint has no tile in the atlas grid.
    no_tile = SINEW_ERROR_NO_TILE,
    /// Refused: a UV lies outside its joint's tile.
    outside_tile = SINEW_ERROR_OUTSIDE_TILE,
    /// Refused: the TEXC stride is not 3.
    texc_stride = SINEW_ERROR_TEXC_STRIDE,
    /// Refused: the TEXC length does not match its vertex count.
    texc_length = SINEW_ERROR_TEXC_LENGTH,
    /// Refused: the map is too small for its charts.
    map_too_small = SINEW_ERROR_MAP_TOO_SMALL,
    /// Refused: the data does not start as a sinew asset does.
    asset_signature = SINEW_ERROR_ASSET_SIGNATURE,
    /// Refused: the data ends before its stated length.
    truncated = SINEW_ERROR_TRUNCATED,
    /// Refused: the data is damaged: it does not match its checksum.
    checksum = SINEW_ERROR_CHECKSUM,
    /// Refused: the parts of the stored data do not fit together.
    malformed = SINEW_ERROR_MALFORMED,
    /// Refused: there is nothing of that name or kind.
    absent = SINEW_ERROR_ABSENT,
    /// Done.
    ok = SINEW_OK,
    /// The target cannot be reached. The outputs hold the best legal pose.
    out_of_reach = SINEW_OUT_OF_REACH,
    /// The iterations ran out. The outputs hold the best legal pose.
    iteration_limit = SINEW_ITERATION_LIMIT,
    /// The search found nothing, and wrote nothing.
    not_found = SINEW_NOT_FOUND,
    /// In a report: the solver was switched off. No call returns it.
    skipped = SINEW_SKIPPED,
};

enum class CodePath : uint32_t {
    /// Plain integer code.
    scalar = SINEW_CODE_PATH_SCALAR,
    /// x86-64 with AVX2.
    avx2 = SINEW_CODE_PATH_AVX2,
    /// 64-bit Arm with NEON.
    neon = SINEW_CODE_PATH_NEON,
};

enum class MatrixOrder : uint32_t {
    /// A matrix with its translation at 12, 13 and 14, as in glTF, GLM, Unity and DirectXMath.
    column_major = SINEW_COLUMN_MAJOR,
    /// A matrix with its translation at 3, 7 and 11, as in NumPy.
    row_major = SINEW_ROW_MAJOR,
};

enum class Element : uint32_t {
    /// Stream elements that are a sinew_fx or one float.
    fx = SINEW_ELEMENT_FX,
    /// Stream elements that are a sinew_angle or one float.
    angle = SINEW_ELEMENT_ANGLE,
    /// Stream elements that are a sinew_unit or one float.
    unit = SINEW_ELEMENT_UNIT,
    /// Stream elements that are a sinew_vec2 or two floats.
    vec2 = SINEW_ELEMENT_VEC2,
    /// Stream elements that are a sinew_vec3 or three floats.
    vec3 = SINEW_ELEMENT_VEC3,
    /// Stream elements that are a sinew_dir2 or two floats.
    dir2 = SINEW_ELEMENT_DIR2,
    /// Stream elements that are a sinew_dir3 or three floats.
    dir3 = SINEW_ELEMENT_DIR3,
    /// Stream elements that are a sinew_quat or four floats.
    quat = SINEW_ELEMENT_QUAT,
    /// Stream elements that are a Q8.24 factor of a matrix, as an int32_t, or one float.
    factor = SINEW_ELEMENT_FACTOR,
};

enum class Format : uint32_t {
    /// Three bytes: red, green, blue.
    rgb8 = SINEW_FORMAT_RGB8,
    /// Four bytes: red, green, blue, straight alpha.
    rgba8 = SINEW_FORMAT_RGBA8,
    /// One byte. It stores a colour's red, and reads as grey.
    r8 = SINEW_FORMAT_R8,
    /// One little-endian 16-bit word: five bits of red at the top, six of green, five of blue.
    rgb565 = SINEW_FORMAT_RGB565,
};

enum class Wrap : uint32_t {
    /// Outside 0..1 a map shows itself again.
    repeat = SINEW_WRAP_REPEAT,
    /// Outside 0..1 a map shows its edge.
    clamp = SINEW_WRAP_CLAMP,
    /// Outside 0..1 a map shows itself again, mirrored every other time.
    mirror = SINEW_WRAP_MIRROR,
};

enum class JointKind : uint32_t {
    /// A joint that does not move.
    fixed = SINEW_JOINT_FIXED,
    /// A joint that rotates about its axis.
    hinge = SINEW_JOINT_HINGE,
    /// A joint that moves along its axis.
    slide = SINEW_JOINT_SLIDE,
    /// A joint that twists about its axis, and then swings the axis within a cone. Its values are the
    /// x, y and z of one vector: the part along the axis is the twist, and the part across it is the
    /// swing's own axis times its angle.
    ball = SINEW_JOINT_BALL,
    /// A joint that rotates any way but stays in place; for six degrees of freedom see
    /// SINEW_JOINT_FLOATING. Its values are a rotation vector: the axis times the angle.
    free = SINEW_JOINT_FREE,
    /// A joint that moves and rotates any way. Its values are three lengths that are added to its rest
    /// position, in its parent's space, and a rotation vector.
    floating = SINEW_JOINT_FLOATING,
};

enum class Inherit : uint32_t {
    /// world = parent * translate * rotate * scale, as in most engines.
    matrix = SINEW_INHERIT_MATRIX,
    /// Rotations add and scales multiply on each axis, so nothing shears.
    components = SINEW_INHERIT_COMPONENTS,
};

enum class NodeRole : uint16_t {
    /// A bone whose every ancestor is a bone.
    bone = SINEW_NODE_BONE,
    /// A plain grouping node.
    group = SINEW_NODE_GROUP,
    /// A bone with a group above it. It keeps its data, but has no index and is not posed.
    left_out = SINEW_NODE_LEFT_OUT,
};

enum class Playback : uint32_t {
    /// Before the start and after the end, the first and the last moment hold.
    once = SINEW_PLAYBACK_ONCE,
    /// It repeats without end, in both directions, and never drifts.
    loop = SINEW_PLAYBACK_LOOP,
};

enum class Roll : uint32_t {
    /// The shortest arc, which stays smooth as the target passes near up. It suits eyes and necks.
    swing = SINEW_ROLL_SWING,
    /// Yaw and then pitch, which keeps up as near the given up as it can be. It suits cameras.
    upright = SINEW_ROLL_UPRIGHT,
};

enum class FabrikLimitKind : uint32_t {
    /// No limit: a ball joint.
    none = SINEW_FABRIK_LIMIT_NONE,
    /// The joint rotates only about `axis`, by `min` to `max` from its rest rotation.
    hinge = SINEW_FABRIK_LIMIT_HINGE,
    /// The bone from the joint to its first child stays within `max` of `axis`.
    cone = SINEW_FABRIK_LIMIT_CONE,
};

enum class ChainJointKind : uint32_t {
    /// A joint that does not move: a bracket, or the tip at the end of the last link.
    fixed = SINEW_CHAIN_JOINT_FIXED,
    /// A joint that rotates about its axis.
    hinge = SINEW_CHAIN_JOINT_HINGE,
    /// A joint that moves along its axis.
    slide = SINEW_CHAIN_JOINT_SLIDE,
    /// A joint that twists about its axis, and then swings the axis within a cone. Its values are the
    /// x, y and z of one vector: the part along the axis is the twist, and the part across it is the
    /// swing's own axis times its angle.
    ball = SINEW_CHAIN_JOINT_BALL,
};

enum class GoalKind : uint32_t {
    /// The joint's `offset` at `point`.
    position = SINEW_GOAL_POSITION,
    /// The joint's frame at `orientation`.
    orientation = SINEW_GOAL_ORIENTATION,
    /// The joint's `axis` along `direction`, with the spin about it free.
    direction = SINEW_GOAL_DIRECTION,
    /// The joint's `axis` aimed from its `offset` at `point`, with the spin about it free.
    aim = SINEW_GOAL_AIM,
    /// `middle` on the side of the line from `upper` to the joint on which `point` lies.
    pole = SINEW_GOAL_POLE,
};

enum class Priority : uint32_t {
    /// A goal that is met as well as if there were none of low priority.
    high = SINEW_PRIORITY_HIGH,
    /// A goal that is met as well as it can be without disturbing one of high priority.
    low = SINEW_PRIORITY_LOW,
};

enum class GoalOutcome : uint32_t {
    /// The goal is within the tolerance.
    reached = SINEW_OUTCOME_REACHED,
    /// The goal is beyond the joints that may move, whatever their limits.
    too_far = SINEW_OUTCOME_TOO_FAR,
    /// A joint at its limit holds the goal back.
    held_by_limits = SINEW_OUTCOME_HELD_BY_LIMITS,
    /// The goal gave way to others, or has no weight.
    held_by_goals = SINEW_OUTCOME_HELD_BY_GOALS,
    /// Another call may come nearer to the goal.
    iteration_limit = SINEW_OUTCOME_ITERATION_LIMIT,
};

enum class Skinning : uint32_t {
    /// The weighted mean of the joints' matrices, as in glTF. It is the fastest.
    linear = SINEW_SKINNING_LINEAR,
    /// The weighted mean of the joints' rigid motions, which keeps the girth of a twisted limb. Scale is
    /// blended linearly and applied first.
    dual_quaternion = SINEW_SKINNING_DUAL_QUATERNION,
};

enum class BindMethod : uint32_t {
    /// Each vertex takes the nearest bone beneath it, and that diffuses over the surface.
    heat = SINEW_BIND_METHOD_HEAT,
    /// Weight falls with the distance through the voxelised body. It is softer, and needs less scratch.
    geodesic = SINEW_BIND_METHOD_GEODESIC,
};

enum class ChartAxis : uint32_t {
    /// The axis points towards the joint's children and runs through its surface, which v spans.
    fitted = SINEW_CHART_AXIS_FITTED,
    /// The axis runs from the parent to the joint, and v is clamped to that segment.
    segment = SINEW_CHART_AXIS_SEGMENT,
};

enum class Easing : uint32_t {
    /// An even speed.
    linear = SINEW_EASING_LINEAR,
    /// 3t^2 - 2t^3, which starts and ends at rest.
    smoothstep = SINEW_EASING_SMOOTHSTEP,
    /// 10t^3 - 15t^4 + 6t^5, which also starts and ends with no acceleration, as a hand's reach does.
    minimum_jerk = SINEW_EASING_MINIMUM_JERK,
    /// Starts as t^2.
    quadratic_in = SINEW_EASING_QUADRATIC_IN,
    /// Ends as t^2.
    quadratic_out = SINEW_EASING_QUADRATIC_OUT,
    /// Starts and ends as t^2.
    quadratic_in_out = SINEW_EASING_QUADRATIC_IN_OUT,
    /// Starts as t^3.
    cubic_in = SINEW_EASING_CUBIC_IN,
    /// Ends as t^3.
    cubic_out = SINEW_EASING_CUBIC_OUT,
    /// Starts and ends as t^3.
    cubic_in_out = SINEW_EASING_CUBIC_IN_OUT,
    /// Starts as t^4.
    quartic_in = SINEW_EASING_QUARTIC_IN,
    /// Ends as t^4.
    quartic_out = SINEW_EASING_QUARTIC_OUT,
    /// Starts and ends as t^4.
    quartic_in_out = SINEW_EASING_QUARTIC_IN_OUT,
    /// Starts as t^5.
    quintic_in = SINEW_EASING_QUINTIC_IN,
    /// Ends as t^5.
    quintic_out = SINEW_EASING_QUINTIC_OUT,
    /// Starts and ends as t^5.
    quintic_in_out = SINEW_EASING_QUINTIC_IN_OUT,
    /// Starts as a quarter of a cosine wave.
    sine_in = SINEW_EASING_SINE_IN,
    /// Ends as a quarter of a cosine wave.
    sine_out = SINEW_EASING_SINE_OUT,
    /// Starts and ends as a quarter of a cosine wave.
    sine_in_out = SINEW_EASING_SINE_IN_OUT,
    /// Starts as a quarter of a circle.
    circular_in = SINEW_EASING_CIRCULAR_IN,
    /// Ends as a quarter of a circle.
    circular_out = SINEW_EASING_CIRCULAR_OUT,
    /// Starts and ends as a quarter of a circle.
    circular_in_out = SINEW_EASING_CIRCULAR_IN_OUT,
    /// Starts as ten doublings.
    exponential_in = SINEW_EASING_EXPONENTIAL_IN,
    /// Ends as ten doublings.
    exponential_out = SINEW_EASING_EXPONENTIAL_OUT,
    /// Starts and ends as ten doublings.
    exponential_in_out = SINEW_EASING_EXPONENTIAL_IN_OUT,
    /// Draws back before it starts.
    back_in = SINEW_EASING_BACK_IN,
    /// Swings past the end.
    back_out = SINEW_EASING_BACK_OUT,
    /// Draws back, and swings past the end.
    back_in_out = SINEW_EASING_BACK_IN_OUT,
    /// Starts as a spring.
    elastic_in = SINEW_EASING_ELASTIC_IN,
    /// Ends as a spring.
    elastic_out = SINEW_EASING_ELASTIC_OUT,
    /// Starts and ends as a spring.
    elastic_in_out = SINEW_EASING_ELASTIC_IN_OUT,
    /// Starts as a ball that bounces.
    bounce_in = SINEW_EASING_BOUNCE_IN,
    /// Ends as a ball that bounces.
    bounce_out = SINEW_EASING_BOUNCE_OUT,
    /// Starts and ends as a ball that bounces.
    bounce_in_out = SINEW_EASING_BOUNCE_IN_OUT,
};

enum class MapKind : uint32_t {
    /// Channels that blend separately: albedo, specular, gloss.
    color = SINEW_MAP_COLOR,
    /// Tangent-space normals, each channel as 127.5 * (n + 1). Painted texels have length 1, and keep
    /// their alpha.
    normal = SINEW_MAP_NORMAL,
};

enum class Blend : uint32_t {
    /// Covers what the map holds.
    normal = SINEW_BLEND_NORMAL,
    /// Darkens it. A normal map is covered.
    multiply = SINEW_BLEND_MULTIPLY,
    /// Lightens it, up to 255. A normal is tilted by the value's x and y.
    add = SINEW_BLEND_ADD,
    /// Takes away alpha and keeps the colour. A map without alpha goes to 0, a normal map to flat.
    erase = SINEW_BLEND_ERASE,
};

enum class Filter : uint32_t {
    /// The texel that the point is in.
    nearest = SINEW_FILTER_NEAREST,
    /// The four nearest texels, by distance and by their alpha.
    bilinear = SINEW_FILTER_BILINEAR,
};

enum class Alert : uint32_t {
    /// No vertex shows black.
    none = SINEW_ALERT_NONE,
    /// Vertices with no weight for the joint shown are black.
    active = SINEW_ALERT_ACTIVE,
    /// Vertices with no weight for any joint are black.
    all = SINEW_ALERT_ALL,
};

enum class Item : uint32_t {
    /// A joint of the rig.
    joint = SINEW_ITEM_JOINT,
    /// A robot's link. Its index is that of the joint that carries it.
    link = SINEW_ITEM_LINK,
    /// One of the file's meshes. Its index is that of its submesh.
    mesh = SINEW_ITEM_MESH,
    /// A texture map.
    texture = SINEW_ITEM_TEXTURE,
    /// A morph target. Its index is that of its weight, and of its curve in each clip.
    morph_target = SINEW_ITEM_MORPH_TARGET,
    /// A clip.
    clip = SINEW_ITEM_CLIP,
    /// An event of any clip, or a cue of any show.
    event = SINEW_ITEM_EVENT,
    /// An actuator.
    actuator = SINEW_ITEM_ACTUATOR,
    /// A show.
    show = SINEW_ITEM_SHOW,
    /// A robot's chain, which has the name of the link at its tip.
    chain = SINEW_ITEM_CHAIN,
};

/// The index of a fault that lies in no one element.
inline constexpr uint32_t no_index = SINEW_NO_INDEX;

/// The greatest width or height of an image.
inline constexpr uint32_t image_max_side = SINEW_IMAGE_MAX_SIDE;

/// The bytes that sinew_png_header_parse reads.
inline constexpr uint32_t png_header_len = SINEW_PNG_HEADER_LEN;

/// The parent of a root.
inline constexpr uint16_t no_parent = SINEW_NO_PARENT;

/// The most couplings that an articulation can have.
inline constexpr uint32_t max_couplings = SINEW_MAX_COUPLINGS;

/// The longest name of a bone, in bytes of UTF-8.
inline constexpr uint32_t name_max_len = SINEW_NAME_MAX_LEN;

/// The most joints that a chain can have.
inline constexpr uint32_t chain_max_joints = SINEW_CHAIN_MAX_JOINTS;

/// The most goals that one call can take.
inline constexpr uint32_t max_goals = SINEW_MAX_GOALS;

/// The number of buckets in a histogram.
inline constexpr uint32_t histogram_buckets = SINEW_HISTOGRAM_BUCKETS;

/// The most joints and eyes, together, that a gaze is spread over.
inline constexpr uint32_t max_gaze_joints = SINEW_MAX_GAZE_JOINTS;

/// The sum of a vertex's weights.
inline constexpr uint16_t full_weight = SINEW_FULL_WEIGHT;

/// The most influences that a vertex can be skinned with.
inline constexpr uint32_t max_influences = SINEW_MAX_INFLUENCES;

/// The most control bones that a ring can have.
inline constexpr uint32_t ring_max_controls = SINEW_RING_MAX_CONTROLS;

/// The newest format of sinew_servo, and of the tables from `sinew export`, that this library reads.
inline constexpr uint16_t table_version = SINEW_TABLE_VERSION;

/// The most points that a servo's curve can have.
inline constexpr uint32_t servo_max_curve_points = SINEW_SERVO_MAX_CURVE_POINTS;

/// The most joints that one actuator can drive.
inline constexpr uint32_t actuator_max_mix_terms = SINEW_ACTUATOR_MAX_MIX_TERMS;

/// In place of an output that is not known. That actuator then has no say in any joint's value.
inline constexpr uint32_t actuator_unknown_output = SINEW_ACTUATOR_UNKNOWN_OUTPUT;

/// In place of a joint's index: no joint in particular.
inline constexpr uint16_t any_joint = SINEW_ANY_JOINT;

/// The widest padding, in texels.
inline constexpr uint32_t max_padding = SINEW_MAX_PADDING;

/// In place of a texture's index: there is none.
inline constexpr uint32_t no_texture = SINEW_NO_TEXTURE;

} // namespace sinew

#endif
