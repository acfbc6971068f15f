// Generated from src/ffi by `cargo xtask generate`.

import type { BlockOffset } from './allocation.js';
import type { Block } from './values.js';

/** What stands for a T on the way in: any field may be left out, and any list of numbers will do. */
export type Input<T> = T extends number | boolean | string | bigint | Block | BlockOffset ? T
  : T extends readonly number[] ? ArrayLike<number>
  : T extends readonly (infer Element)[] ? ArrayLike<Input<Element>>
  : { [Key in keyof T]?: Input<T[Key]> };

/** Memory that a call may write: a block, a place in one, or for `native` an address. */
export type Room = Block | BlockOffset | number;

/** Memory that a call reads, or values to be copied there for the call. */
export type Pointer<T> = Room | T | T[];

/** Each buffer's count, its elements for each one counted, and for a stream their type. */
export type Buffers = Record<string, [count: string, factor: number, element?: string]>;

export const choices: Record<string, { base: string, values: Record<string, number> }>;
export const structs: Record<string, { size: number, fields: Record<string, [string, number]>,
  buffers?: Buffers, isOptions?: true, isBundle?: true, isTuple?: true }>;
export const functions: Record<string, { parameters: Record<string, string>, buffers?: Buffers, result: string }>;

export const constants: {
  /** Refused: a required pointer is null. */
  readonly ERROR_NULL_POINTER: -1;
  /** Refused: a pointer or stride is not aligned for its type. */
  readonly ERROR_MISALIGNED: -2;
  /** Refused: an output overlaps another buffer. */
  readonly ERROR_OVERLAP: -3;
  /** Refused: struct_size is not a size that this library knows. */
  readonly ERROR_STRUCT_SIZE: -4;
  /** Refused: a constant is not one that this library knows. */
  readonly ERROR_UNKNOWN_CONSTANT: -5;
  /** Refused: a count or size is past the supported limit. */
  readonly ERROR_TOO_LARGE: -6;
  /** Refused: a buffer is too small. */
  readonly ERROR_BUFFER_TOO_SMALL: -7;
  /** Refused: buffers that belong together differ in length. */
  readonly ERROR_LENGTH_MISMATCH: -8;
  /** Refused: a stride is shorter than its element or row. */
  readonly ERROR_INVALID_STRIDE: -9;
  /** Refused: an index is out of range. */
  readonly ERROR_INDEX_OUT_OF_RANGE: -10;
  /** Refused: a number is outside its supported range. */
  readonly ERROR_OUT_OF_RANGE: -11;
  /** Refused: a number is NaN or infinite. */
  readonly ERROR_NOT_FINITE: -12;
  /** Refused: an option is outside its range. */
  readonly ERROR_INVALID_OPTION: -13;
  /** Refused: a direction or quaternion does not have length 1. */
  readonly ERROR_NOT_UNIT: -14;
  /** Refused: a direction or quaternion has length 0. */
  readonly ERROR_ZERO_LENGTH: -15;
  /** Refused: a transform has no inverse. */
  readonly ERROR_SINGULAR: -16;
  /** Refused: the last row of a matrix is not 0, 0, 0, 1. */
  readonly ERROR_NOT_AFFINE: -17;
  /** Refused: memory was not prepared for this input. */
  readonly ERROR_NOT_PREPARED: -18;
  /** Refused: a format version is not one that this library reads. */
  readonly ERROR_UNSUPPORTED_VERSION: -19;
  /** Refused: a list that needs an element has none. */
  readonly ERROR_EMPTY: -20;
  /** Refused: a fixed-capacity container is full. */
  readonly ERROR_CAPACITY_FULL: -21;
  /** Refused: two directions that must differ lie on one line. */
  readonly ERROR_PARALLEL: -22;
  /** Refused: something that must be unique appears twice. */
  readonly ERROR_DUPLICATE: -23;
  /** Refused: a reserved field is not 0. */
  readonly ERROR_RESERVED_NOT_ZERO: -24;
  /** Refused: a parent does not come before its child. */
  readonly ERROR_PARENT_ORDER: -30;
  /** Refused: the hierarchy has a cycle. */
  readonly ERROR_CYCLE: -31;
  /** Refused: a node is no longer in the skeleton. */
  readonly ERROR_NODE_GONE: -32;
  /** Refused: a node is a group or a stray, not a bone. */
  readonly ERROR_NOT_A_BONE: -33;
  /** Refused: a name is too long or is not valid text. */
  readonly ERROR_INVALID_NAME: -34;
  /** Refused: a bone is not a direct child of the one before it. */
  readonly ERROR_NOT_ADJACENT: -40;
  /** Refused: the upper segment has length 0. */
  readonly ERROR_UPPER_SEGMENT_ZERO: -41;
  /** Refused: the lower segment has length 0. */
  readonly ERROR_LOWER_SEGMENT_ZERO: -42;
  /** Refused: the chain has too few joints. */
  readonly ERROR_CHAIN_TOO_SHORT: -43;
  /** Refused: the chain has a link of length 0 or nothing that can move. */
  readonly ERROR_DEGENERATE_CHAIN: -44;
  /** Refused: a joint limit is not valid. */
  readonly ERROR_INVALID_LIMIT: -45;
  /** Refused: a joint does not descend from the one before it. */
  readonly ERROR_NOT_DESCENDANT: -46;
  /** Refused: a coupling is not valid. */
  readonly ERROR_INVALID_COUPLING: -47;
  /** Refused: couplings depend on each other in a cycle. */
  readonly ERROR_COUPLING_CYCLE: -48;
  /** Refused: a joint is a slide or a ball, where only hinges will do. */
  readonly ERROR_NOT_A_HINGE: -49;
  /** Refused: a servo's pulse range is empty or does not fit its period. */
  readonly ERROR_INVALID_PULSE_RANGE: -50;
  /** Refused: a servo's calibration is not valid. */
  readonly ERROR_INVALID_CALIBRATION: -51;
  /** Refused: a servo's curve is too short or its angles do not rise. */
  readonly ERROR_INVALID_CURVE: -52;
  /** Refused: an actuator's mix of joints is not valid. */
  readonly ERROR_INVALID_MIX: -53;
  /** Refused: a ring's hull needs at least 6 points. */
  readonly ERROR_TOO_FEW_HULL_POINTS: -60;
  /** Refused: a ring's inner scale must lie strictly between 0 and 1. */
  readonly ERROR_INNER_OUT_OF_RANGE: -61;
  /** Refused: a width, height or depth is not above 0 or is too large. */
  readonly ERROR_INVALID_SIZE: -62;
  /** Refused: a point lies outside the window. */
  readonly ERROR_OUTSIDE_WINDOW: -63;
  /** Refused: a hull point lies on the centre. */
  readonly ERROR_POINT_ON_CENTER: -64;
  /** Refused: a hull edge does not face the centre. */
  readonly ERROR_EDGE_FACES_AWAY: -65;
  /** Refused: the hull winds around the centre more than once. */
  readonly ERROR_HULL_WINDS_TWICE: -66;
  /** Refused: there is no control bone. */
  readonly ERROR_NO_CONTROL: -67;
  /** Refused: two controls lie at one angle. */
  readonly ERROR_DUPLICATE_CONTROL_ANGLE: -68;
  /** Refused: the bias ramp does not rise. */
  readonly ERROR_RAMP_NOT_RISING: -69;
  /** Refused: a ribbon needs at least 3 rows. */
  readonly ERROR_TOO_FEW_ROWS: -70;
  /** Refused: the mesh uses a control that the rig lacks. */
  readonly ERROR_MISSING_CONTROL: -71;
  /** Refused: the run lengths of the encoded vertices do not add up. */
  readonly ERROR_RUN_LENGTHS: -72;
  /** Refused: a vertex has no weight. */
  readonly ERROR_NO_WEIGHT: -73;
  /** Refused: a vertex's weights do not sum to 65535. */
  readonly ERROR_WEIGHT_SUM: -74;
  /** Refused: a vertex has more influences than its storage holds. */
  readonly ERROR_TOO_MANY_INFLUENCES: -75;
  /** Refused: the mesh has no extent. */
  readonly ERROR_DEGENERATE_MESH: -76;
  /** Refused: the skeleton does not lie in the mesh. */
  readonly ERROR_SKELETON_OUTSIDE_MESH: -77;
  /** Refused: the data is shorter than a PNG header. */
  readonly ERROR_PNG_TOO_SHORT: -80;
  /** Refused: the data does not start with the PNG signature. */
  readonly ERROR_PNG_SIGNATURE: -81;
  /** Refused: the first chunk of the PNG is not IHDR. */
  readonly ERROR_PNG_FIRST_CHUNK: -82;
  /** Refused: a field of the PNG header has a value that PNG does not allow. */
  readonly ERROR_PNG_FIELD: -83;
  /** Refused: the pixel format does not suit this operation. */
  readonly ERROR_UNSUPPORTED_FORMAT: -84;
  /** Refused: the density array does not match the volume's bounds. */
  readonly ERROR_DENSITY_MISMATCH: -85;
  /** Refused: the voxel size is not above 0. */
  readonly ERROR_INVALID_VOXEL_SIZE: -86;
  /** Refused: the density scale is negative. */
  readonly ERROR_NEGATIVE_DENSITY_SCALE: -87;
  /** Refused: vertex counts differ and there is no source map. */
  readonly ERROR_MISSING_SOURCE_MAP: -88;
  /** Refused: the atlas grid is not from 1 to 256 tiles a side. */
  readonly ERROR_INVALID_GRID: -90;
  /** Refused: the gutter leaves no room for a chart. */
  readonly ERROR_GUTTER_TOO_WIDE: -91;
  /** Refused: a joint has no tile in the atlas grid. */
  readonly ERROR_NO_TILE: -92;
  /** Refused: a UV lies outside its joint's tile. */
  readonly ERROR_OUTSIDE_TILE: -93;
  /** Refused: the TEXC stride is not 3. */
  readonly ERROR_TEXC_STRIDE: -94;
  /** Refused: the TEXC length does not match its vertex count. */
  readonly ERROR_TEXC_LENGTH: -95;
  /** Refused: the map is too small for its charts. */
  readonly ERROR_MAP_TOO_SMALL: -96;
  /** Refused: the data does not start as a sinew asset does. */
  readonly ERROR_ASSET_SIGNATURE: -100;
  /** Refused: the data ends before its stated length. */
  readonly ERROR_TRUNCATED: -101;
  /** Refused: the data is damaged: it does not match its checksum. */
  readonly ERROR_CHECKSUM: -102;
  /** Refused: the parts of the stored data do not fit together. */
  readonly ERROR_MALFORMED: -103;
  /** Refused: there is nothing of that name or kind. */
  readonly ERROR_ABSENT: -104;
  /** Done. */
  readonly OK: 0;
  /** The target cannot be reached. The outputs hold the best legal pose. */
  readonly OUT_OF_REACH: 1;
  /** The iterations ran out. The outputs hold the best legal pose. */
  readonly ITERATION_LIMIT: 2;
  /** The search found nothing, and wrote nothing. */
  readonly NOT_FOUND: 3;
  /** In a report: the solver was switched off. No call returns it. */
  readonly SKIPPED: 4;
  /** The index of a fault that lies in no one element. */
  readonly NO_INDEX: 4294967295;
  /** Plain integer code. */
  readonly CODE_PATH_SCALAR: 0;
  /** x86-64 with AVX2. */
  readonly CODE_PATH_AVX2: 1;
  /** 64-bit Arm with NEON. */
  readonly CODE_PATH_NEON: 2;
  /** A matrix with its translation at 12, 13 and 14, as in glTF, GLM, Unity and DirectXMath. */
  readonly COLUMN_MAJOR: 0;
  /** A matrix with its translation at 3, 7 and 11, as in NumPy. */
  readonly ROW_MAJOR: 1;
  /** Stream elements that are a sinew_fx or one float. */
  readonly ELEMENT_FX: 0;
  /** Stream elements that are a sinew_angle or one float. */
  readonly ELEMENT_ANGLE: 1;
  /** Stream elements that are a sinew_unit or one float. */
  readonly ELEMENT_UNIT: 2;
  /** Stream elements that are a sinew_vec2 or two floats. */
  readonly ELEMENT_VEC2: 3;
  /** Stream elements that are a sinew_vec3 or three floats. */
  readonly ELEMENT_VEC3: 4;
  /** Stream elements that are a sinew_dir2 or two floats. */
  readonly ELEMENT_DIR2: 5;
  /** Stream elements that are a sinew_dir3 or three floats. */
  readonly ELEMENT_DIR3: 6;
  /** Stream elements that are a sinew_quat or four floats. */
  readonly ELEMENT_QUAT: 7;
  /** Stream elements that are a Q8.24 factor of a matrix, as an int32_t, or one float. */
  readonly ELEMENT_FACTOR: 8;
  /** Three bytes: red, green, blue. */
  readonly FORMAT_RGB8: 1;
  /** Four bytes: red, green, blue, straight alpha. */
  readonly FORMAT_RGBA8: 2;
  /** One byte. It stores a colour's red, and reads as grey. */
  readonly FORMAT_R8: 3;
  /** One little-endian 16-bit word: five bits of red at the top, six of green, five of blue. */
  readonly FORMAT_RGB565: 4;
  /** The greatest width or height of an image. */
  readonly IMAGE_MAX_SIDE: 16384;
  /** Outside 0..1 a map shows itself again. */
  readonly WRAP_REPEAT: 0;
  /** Outside 0..1 a map shows its edge. */
  readonly WRAP_CLAMP: 1;
  /** Outside 0..1 a map shows itself again, mirrored every other time. */
  readonly WRAP_MIRROR: 2;
  /** The bytes that sinew_png_header_parse reads. */
  readonly PNG_HEADER_LEN: 26;
  /** The parent of a root. */
  readonly NO_PARENT: 65535;
  /** A joint that does not move. */
  readonly JOINT_FIXED: 0;
  /** A joint that rotates about its axis. */
  readonly JOINT_HINGE: 1;
  /** A joint that moves along its axis. */
  readonly JOINT_SLIDE: 2;
  /** A joint that twists about its axis, and then swings the axis within a cone. Its values are the x, y and z of one vector: the part along the axis is the twist, and the part across it is the swing's own axis times its angle. */
  readonly JOINT_BALL: 3;
  /** A joint that rotates any way but stays in place; for six degrees of freedom see SINEW_JOINT_FLOATING. Its values are a rotation vector: the axis times the angle. */
  readonly JOINT_FREE: 4;
  /** A joint that moves and rotates any way. Its values are three lengths that are added to its rest position, in its parent's space, and a rotation vector. */
  readonly JOINT_FLOATING: 5;
  /** The most couplings that an articulation can have. */
  readonly MAX_COUPLINGS: 256;
  /** world = parent * translate * rotate * scale, as in most engines. */
  readonly INHERIT_MATRIX: 0;
  /** Rotations add and scales multiply on each axis, so nothing shears. */
  readonly INHERIT_COMPONENTS: 1;
  /** The longest name of a bone, in bytes of UTF-8. */
  readonly NAME_MAX_LEN: 31;
  /** A bone whose every ancestor is a bone. */
  readonly NODE_BONE: 0;
  /** A plain grouping node. */
  readonly NODE_GROUP: 1;
  /** A bone with a group above it. It keeps its data, but has no index and is not posed. */
  readonly NODE_LEFT_OUT: 2;
  /** Before the start and after the end, the first and the last moment hold. */
  readonly PLAYBACK_ONCE: 0;
  /** It repeats without end, in both directions, and never drifts. */
  readonly PLAYBACK_LOOP: 1;
  /** The shortest arc, which stays smooth as the target passes near up. It suits eyes and necks. */
  readonly ROLL_SWING: 0;
  /** Yaw and then pitch, which keeps up as near the given up as it can be. It suits cameras. */
  readonly ROLL_UPRIGHT: 1;
  /** No limit: a ball joint. */
  readonly FABRIK_LIMIT_NONE: 0;
  /** The joint rotates only about `axis`, by `min` to `max` from its rest rotation. */
  readonly FABRIK_LIMIT_HINGE: 1;
  /** The bone from the joint to its first child stays within `max` of `axis`. */
  readonly FABRIK_LIMIT_CONE: 2;
  /** A joint that does not move: a bracket, or the tip at the end of the last link. */
  readonly CHAIN_JOINT_FIXED: 0;
  /** A joint that rotates about its axis. */
  readonly CHAIN_JOINT_HINGE: 1;
  /** A joint that moves along its axis. */
  readonly CHAIN_JOINT_SLIDE: 2;
  /** A joint that twists about its axis, and then swings the axis within a cone. Its values are the x, y and z of one vector: the part along the axis is the twist, and the part across it is the swing's own axis times its angle. */
  readonly CHAIN_JOINT_BALL: 3;
  /** The most joints that a chain can have. */
  readonly CHAIN_MAX_JOINTS: 1024;
  /** The joint's `offset` at `point`. */
  readonly GOAL_POSITION: 0;
  /** The joint's frame at `orientation`. */
  readonly GOAL_ORIENTATION: 1;
  /** The joint's `axis` along `direction`, with the spin about it free. */
  readonly GOAL_DIRECTION: 2;
  /** The joint's `axis` aimed from its `offset` at `point`, with the spin about it free. */
  readonly GOAL_AIM: 3;
  /** `middle` on the side of the line from `upper` to the joint on which `point` lies. */
  readonly GOAL_POLE: 4;
  /** A goal that is met as well as if there were none of low priority. */
  readonly PRIORITY_HIGH: 0;
  /** A goal that is met as well as it can be without disturbing one of high priority. */
  readonly PRIORITY_LOW: 1;
  /** The goal is within the tolerance. */
  readonly OUTCOME_REACHED: 0;
  /** The goal is beyond the joints that may move, whatever their limits. */
  readonly OUTCOME_TOO_FAR: 1;
  /** A joint at its limit holds the goal back. */
  readonly OUTCOME_HELD_BY_LIMITS: 2;
  /** The goal gave way to others, or has no weight. */
  readonly OUTCOME_HELD_BY_GOALS: 3;
  /** Another call may come nearer to the goal. */
  readonly OUTCOME_ITERATION_LIMIT: 4;
  /** The most goals that one call can take. */
  readonly MAX_GOALS: 256;
  /** The number of buckets in a histogram. */
  readonly HISTOGRAM_BUCKETS: 34;
  /** The most joints and eyes, together, that a gaze is spread over. */
  readonly MAX_GAZE_JOINTS: 16;
  /** The sum of a vertex's weights. */
  readonly FULL_WEIGHT: 65535;
  /** The most influences that a vertex can be skinned with. */
  readonly MAX_INFLUENCES: 8;
  /** The most control bones that a ring can have. */
  readonly RING_MAX_CONTROLS: 256;
  /** The weighted mean of the joints' matrices, as in glTF. It is the fastest. */
  readonly SKINNING_LINEAR: 0;
  /** The weighted mean of the joints' rigid motions, which keeps the girth of a twisted limb. Scale is blended linearly and applied first. */
  readonly SKINNING_DUAL_QUATERNION: 1;
  /** Each vertex takes the nearest bone beneath it, and that diffuses over the surface. */
  readonly BIND_METHOD_HEAT: 0;
  /** Weight falls with the distance through the voxelised body. It is softer, and needs less scratch. */
  readonly BIND_METHOD_GEODESIC: 1;
  /** The newest format of sinew_servo, and of the tables from `sinew export`, that this library reads. */
  readonly TABLE_VERSION: 1;
  /** The most points that a servo's curve can have. */
  readonly SERVO_MAX_CURVE_POINTS: 16;
  /** The most joints that one actuator can drive. */
  readonly ACTUATOR_MAX_MIX_TERMS: 8;
  /** In place of an output that is not known. That actuator then has no say in any joint's value. */
  readonly ACTUATOR_UNKNOWN_OUTPUT: 4294967295;
  /** The axis points towards the joint's children and runs through its surface, which v spans. */
  readonly CHART_AXIS_FITTED: 0;
  /** The axis runs from the parent to the joint, and v is clamped to that segment. */
  readonly CHART_AXIS_SEGMENT: 1;
  /** In place of a joint's index: no joint in particular. */
  readonly ANY_JOINT: 65535;
  /** An even speed. */
  readonly EASING_LINEAR: 0;
  /** 3t^2 - 2t^3, which starts and ends at rest. */
  readonly EASING_SMOOTHSTEP: 1;
  /** 10t^3 - 15t^4 + 6t^5, which also starts and ends with no acceleration, as a hand's reach does. */
  readonly EASING_MINIMUM_JERK: 2;
  /** Starts as t^2. */
  readonly EASING_QUADRATIC_IN: 3;
  /** Ends as t^2. */
  readonly EASING_QUADRATIC_OUT: 4;
  /** Starts and ends as t^2. */
  readonly EASING_QUADRATIC_IN_OUT: 5;
  /** Starts as t^3. */
  readonly EASING_CUBIC_IN: 6;
  /** Ends as t^3. */
  readonly EASING_CUBIC_OUT: 7;
  /** Starts and ends as t^3. */
  readonly EASING_CUBIC_IN_OUT: 8;
  /** Starts as t^4. */
  readonly EASING_QUARTIC_IN: 9;
  /** Ends as t^4. */
  readonly EASING_QUARTIC_OUT: 10;
  /** Starts and ends as t^4. */
  readonly EASING_QUARTIC_IN_OUT: 11;
  /** Starts as t^5. */
  readonly EASING_QUINTIC_IN: 12;
  /** Ends as t^5. */
  readonly EASING_QUINTIC_OUT: 13;
  /** Starts and ends as t^5. */
  readonly EASING_QUINTIC_IN_OUT: 14;
  /** Starts as a quarter of a cosine wave. */
  readonly EASING_SINE_IN: 15;
  /** Ends as a quarter of a cosine wave. */
  readonly EASING_SINE_OUT: 16;
  /** Starts and ends as a quarter of a cosine wave. */
  readonly EASING_SINE_IN_OUT: 17;
  /** Starts as a quarter of a circle. */
  readonly EASING_CIRCULAR_IN: 18;
  /** Ends as a quarter of a circle. */
  readonly EASING_CIRCULAR_OUT: 19;
  /** Starts and ends as a quarter of a circle. */
  readonly EASING_CIRCULAR_IN_OUT: 20;
  /** Starts as ten doublings. */
  readonly EASING_EXPONENTIAL_IN: 21;
  /** Ends as ten doublings. */
  readonly EASING_EXPONENTIAL_OUT: 22;
  /** Starts and ends as ten doublings. */
  readonly EASING_EXPONENTIAL_IN_OUT: 23;
  /** Draws back before it starts. */
  readonly EASING_BACK_IN: 24;
  /** Swings past the end. */
  readonly EASING_BACK_OUT: 25;
  /** Draws back, and swings past the end. */
  readonly EASING_BACK_IN_OUT: 26;
  /** Starts as a spring. */
  readonly EASING_ELASTIC_IN: 27;
  /** Ends as a spring. */
  readonly EASING_ELASTIC_OUT: 28;
  /** Starts and ends as a spring. */
  readonly EASING_ELASTIC_IN_OUT: 29;
  /** Starts as a ball that bounces. */
  readonly EASING_BOUNCE_IN: 30;
  /** Ends as a ball that bounces. */
  readonly EASING_BOUNCE_OUT: 31;
  /** Starts and ends as a ball that bounces. */
  readonly EASING_BOUNCE_IN_OUT: 32;
  /** Channels that blend separately: albedo, specular, gloss. */
  readonly MAP_COLOR: 0;
  /** Tangent-space normals, each channel as 127.5 * (n + 1). Painted texels have length 1, and keep their alpha. */
  readonly MAP_NORMAL: 1;
  /** Covers what the map holds. */
  readonly BLEND_NORMAL: 0;
  /** Darkens it. A normal map is covered. */
  readonly BLEND_MULTIPLY: 1;
  /** Lightens it, up to 255. A normal is tilted by the value's x and y. */
  readonly BLEND_ADD: 2;
  /** Takes away alpha and keeps the colour. A map without alpha goes to 0, a normal map to flat. */
  readonly BLEND_ERASE: 3;
  /** The widest padding, in texels. */
  readonly MAX_PADDING: 32;
  /** The texel that the point is in. */
  readonly FILTER_NEAREST: 0;
  /** The four nearest texels, by distance and by their alpha. */
  readonly FILTER_BILINEAR: 1;
  /** No vertex shows black. */
  readonly ALERT_NONE: 0;
  /** Vertices with no weight for the joint shown are black. */
  readonly ALERT_ACTIVE: 1;
  /** Vertices with no weight for any joint are black. */
  readonly ALERT_ALL: 2;
  /** A joint of the rig. */
  readonly ITEM_JOINT: 0;
  /** A robot's link. Its index is that of the joint that carries it. */
  readonly ITEM_LINK: 1;
  /** One of the file's meshes. Its index is that of its submesh. */
  readonly ITEM_MESH: 2;
  /** A texture map. */
  readonly ITEM_TEXTURE: 3;
  /** A morph target. Its index is that of its weight, and of its curve in each clip. */
  readonly ITEM_MORPH_TARGET: 4;
  /** A clip. */
  readonly ITEM_CLIP: 5;
  /** An event of any clip, or a cue of any show. */
  readonly ITEM_EVENT: 6;
  /** An actuator. */
  readonly ITEM_ACTUATOR: 7;
  /** A show. */
  readonly ITEM_SHOW: 8;
  /** A robot's chain, which has the name of the link at its tip. */
  readonly ITEM_CHAIN: 9;
  /** In place of a texture's index: there is none. */
  readonly NO_TEXTURE: 4294967295;
};

export type Code = 'nullPointer' | 'misaligned' | 'overlap' | 'structSize' | 'unknownConstant' | 'tooLarge' | 'bufferTooSmall' | 'lengthMismatch' | 'invalidStride' | 'indexOutOfRange' | 'outOfRange' | 'notFinite' | 'invalidOption' | 'notUnit' | 'zeroLength' | 'singular' | 'notAffine' | 'notPrepared' | 'unsupportedVersion' | 'empty' | 'capacityFull' | 'parallel' | 'duplicate' | 'reservedNotZero' | 'parentOrder' | 'cycle' | 'nodeGone' | 'notABone' | 'invalidName' | 'notAdjacent' | 'upperSegmentZero' | 'lowerSegmentZero' | 'chainTooShort' | 'degenerateChain' | 'invalidLimit' | 'notDescendant' | 'invalidCoupling' | 'couplingCycle' | 'notAHinge' | 'invalidPulseRange' | 'invalidCalibration' | 'invalidCurve' | 'invalidMix' | 'tooFewHullPoints' | 'innerOutOfRange' | 'invalidSize' | 'outsideWindow' | 'pointOnCenter' | 'edgeFacesAway' | 'hullWindsTwice' | 'noControl' | 'duplicateControlAngle' | 'rampNotRising' | 'tooFewRows' | 'missingControl' | 'runLengths' | 'noWeight' | 'weightSum' | 'tooManyInfluences' | 'degenerateMesh' | 'skeletonOutsideMesh' | 'pngTooShort' | 'pngSignature' | 'pngFirstChunk' | 'pngField' | 'unsupportedFormat' | 'densityMismatch' | 'invalidVoxelSize' | 'negativeDensityScale' | 'missingSourceMap' | 'invalidGrid' | 'gutterTooWide' | 'noTile' | 'outsideTile' | 'texcStride' | 'texcLength' | 'mapTooSmall' | 'assetSignature' | 'truncated' | 'checksum' | 'malformed' | 'absent' | 'ok' | 'outOfReach' | 'iterationLimit' | 'notFound' | 'skipped';
export type CodePath = 'scalar' | 'avx2' | 'neon';
export type MatrixOrder = 'columnMajor' | 'rowMajor';
export type Element = 'fx' | 'angle' | 'unit' | 'vec2' | 'vec3' | 'dir2' | 'dir3' | 'quat' | 'factor';
export type Format = 'rgb8' | 'rgba8' | 'r8' | 'rgb565';
export type Wrap = 'repeat' | 'clamp' | 'mirror';
export type JointKind = 'fixed' | 'hinge' | 'slide' | 'ball' | 'free' | 'floating';
export type Inherit = 'matrix' | 'components';
export type NodeRole = 'bone' | 'group' | 'leftOut';
export type Playback = 'once' | 'loop';
export type Roll = 'swing' | 'upright';
export type FabrikLimitKind = 'none' | 'hinge' | 'cone';
export type ChainJointKind = 'fixed' | 'hinge' | 'slide' | 'ball';
export type GoalKind = 'position' | 'orientation' | 'direction' | 'aim' | 'pole';
export type Priority = 'high' | 'low';
export type GoalOutcome = 'reached' | 'tooFar' | 'heldByLimits' | 'heldByGoals' | 'iterationLimit';
export type Skinning = 'linear' | 'dualQuaternion';
export type BindMethod = 'heat' | 'geodesic';
export type ChartAxis = 'fitted' | 'segment';
export type Easing = 'linear' | 'smoothstep' | 'minimumJerk' | 'quadraticIn' | 'quadraticOut' | 'quadraticInOut' | 'cubicIn' | 'cubicOut' | 'cubicInOut' | 'quarticIn' | 'quarticOut' | 'quarticInOut' | 'quinticIn' | 'quinticOut' | 'quinticInOut' | 'sineIn' | 'sineOut' | 'sineInOut' | 'circularIn' | 'circularOut' | 'circularInOut' | 'exponentialIn' | 'exponentialOut' | 'exponentialInOut' | 'backIn' | 'backOut' | 'backInOut' | 'elasticIn' | 'elasticOut' | 'elasticInOut' | 'bounceIn' | 'bounceOut' | 'bounceInOut';
export type MapKind = 'color' | 'normal';
export type Blend = 'normal' | 'multiply' | 'add' | 'erase';
export type Filter = 'nearest' | 'bilinear';
export type Alert = 'none' | 'active' | 'all';
export type Item = 'joint' | 'link' | 'mesh' | 'texture' | 'morphTarget' | 'clip' | 'event' | 'actuator' | 'show' | 'chain';

/** Where a refused call found its fault. It is written only on a refusal. */
export interface Error {
  /** What was wrong or what `index` counts, such as "mix" or "joint": static text for people, which may be empty and whose wording can change. */
  subject: Pointer<string>;
  /** The status that the call returned. */
  status: Code;
  /** The offending element, counted from 0, or SINEW_NO_INDEX. */
  index: number;
}

/** One attribute of each vertex, to read. The function or struct that takes it names the element type and gives the count. */
export interface Stream {
  /** The first element. */
  data: Pointer<number>;
  /** The bytes from one element to the next; 0 means packed. */
  stride: number;
}

/** One attribute of each vertex, to write. Streams of equal stride may interleave in one buffer. */
export interface StreamMut {
  /** The first element. */
  data: Room;
  /** The bytes from one element to the next; 0 means packed. */
  stride: number;
}

/** A point or an offset in the plane. */
export type Vec2 = [x: number, y: number];

/** A direction in the plane: a vector of length 1. */
export type Dir2 = [x: number, y: number];

/** A point or an offset in space. */
export type Vec3 = [x: number, y: number, z: number];

/** A direction in space: a vector of length 1. */
export type Dir3 = [x: number, y: number, z: number];

/** A rotation, as a quaternion of length 1. `w` is the scalar part: the identity is 0, 0, 0, 1. */
export type Quat = [x: number, y: number, z: number, w: number];

/** A placement in the plane: scale first, then rotate, then move. */
export interface Transform2 {
  /** The origin, in the parent's space; strictly within ±16384. */
  position: Vec2;
  /** The rotation from the parent's axes. */
  rotation: number;
  /** The scale along each own axis, within ±128; a negative one mirrors. */
  scale: Vec2;
}

/** An affine map of the plane, acting on column vectors. */
export interface Affine2 {
  /** Each row is two Q8.24 factors (16777216 is 1) and then a Q16.16 translation. */
  rows: number[][];
}

/** A placement in space: scale first, then rotate, then move. */
export interface Transform3 {
  /** The origin, in the parent's space; strictly within ±16384. */
  position: Vec3;
  /** The rotation from the parent's axes; of length 1. */
  rotation: Quat;
  /** The scale along each own axis, within ±128; a negative one mirrors. */
  scale: Vec3;
}

/** An affine map of space, acting on column vectors. */
export interface Affine3 {
  /** Each row is three Q8.24 factors (16777216 is 1) and then a Q16.16 translation. */
  rows: number[][];
}

/** A colour as stored bytes, with straight (not premultiplied) alpha. */
export type Color = [r: number, g: number, b: number, a: number];

/** A row-major image in the caller's bytes. Row 0 is the top one. */
export interface Image {
  /** The first row. An image that a call only reads may be in flash. */
  pixels: Room;
  /** The number of bytes at `pixels`. */
  size: number;
  /** The bytes from one row to the next; 0 means packed. */
  stride: number;
  /** The number of columns, from 1 to SINEW_IMAGE_MAX_SIDE. */
  width: number;
  /** The number of rows, from 1 to SINEW_IMAGE_MAX_SIDE. */
  height: number;
  /** One of SINEW_FORMAT_*. */
  format: Format;
}

/** A run of full-width rows of a picture: one thread's part, or all that a display with no frame buffer holds at once. A picture made band by band has the same bytes as one made whole. */
export interface Band {
  /** The band's own pixels. */
  rows: Image;
  /** The row of the picture at which they start. */
  top: number;
  /** The number of rows in the picture; 0 means that the band is all of it. */
  pictureHeight: number;
}

/** The header of a PNG file. */
export interface PngHeader {
  /** In pixels, at least 1. */
  width: number;
  /** In pixels, at least 1. */
  height: number;
  /** The bits in each sample or palette index: 1, 2, 4, 8 or 16. */
  bitDepth: number;
  /** PNG's own number: 0 grey, 2 RGB, 3 indexed, 4 grey and alpha, 6 RGBA. */
  colorType: number;
  /** 1 for types 4 and 6, else 0. */
  hasAlpha: boolean;
}

/** Where the voxels of a grid lie. Voxel `i` is centred on `i × voxel_size`. */
export interface VoxelGrid {
  /** The first voxel along x, y and z. */
  min: number[];
  /** The last voxel along x, y and z, included. */
  max: number[];
  /** The side of a voxel, above 0. The whole grid lies strictly within ±16384. */
  voxelSize: number;
}

/** A density for each voxel of a grid: x runs fastest, then y, then z. */
export interface Voxels {
  /** The densities. */
  densities: Pointer<number>;
  /** Their number: what sinew_voxel_grid_densities_len gives. */
  densityCount: number;
  /** Where the voxels lie. */
  grid: VoxelGrid;
}

/** One joint of a 3D rig. */
export interface Joint3 {
  /** The index of an earlier joint, or 65535 (`NO_PARENT`) for a root. */
  parent: number;
  /** The joint at rest, in its parent's space; for a root, in model space. */
  rest: Transform3;
}

/** The joints of a skin in the mesh's own space, in any order, for binding and unwrapping. */
export interface BindPose {
  /** Each joint's parent, or SINEW_NO_PARENT. */
  parents: Pointer<number>;
  /** Each joint's map from its own space to the mesh's: the inverse of its inverse bind matrix. */
  frames: Pointer<Affine3>;
  /** The number of joints, from 1 to 65535. */
  jointCount: number;
}

/** A rig from an asset or from sinew_rig3_prepare. Calls look only at its header: words that have changed since give wrong results, and do no other harm. */
export interface PreparedRig {
  /** Its block, which may be in flash. */
  words: Pointer<number>;
  /** The length of the block. */
  wordCount: number;
}

/** The degrees of freedom and the limits of one joint. The motion follows the joint's rest transform, so values of 0 are the rest pose. */
export interface JointMotion {
  /** 0 fixed, 1 hinge, 2 slide, 3 ball, 4 free or 5 floating. */
  kind: JointKind;
  /** The axis of a hinge, a slide or a ball, in the joint's own frame; of any length but 0. */
  axis: Dir3;
  /** The least angle of a hinge, travel of a slide or twist of a ball, which lies within ±180°; 0 for other joints. */
  min: number;
  /** The greatest, at least `min`. A hinge whose limits are the least and the greatest 32-bit numbers has none. */
  max: number;
  /** How far a ball may swing its axis, from 0° to 180°; 0 for other joints. */
  cone: number;
}

/** Makes one value follow another: follower = `offset` + leader × `follower_travel` / `leader_travel`. Couplings with the same follower add up.  It serves for URDF's mimic joints, a finger on one tendon, or an eyelid that follows its eye. The follower's limits hold back a hinge or a slide that leads it. Behind any other leader it stops at its limits, and the leader goes on. */
export interface Coupling {
  /** The index of the value that follows, which is that of a hinge or a slide. */
  follower: number;
  /** The index of the value that leads. It may follow others in turn. */
  leader: number;
  /** How far the follower moves while the leader moves by `leader_travel`. */
  followerTravel: number;
  /** Above 0. */
  leaderTravel: number;
  /** The follower's value when the leader's is 0. */
  offset: number;
}

/** A rig with degrees of freedom, limits and couplings. Every call checks it. */
export interface Articulation {
  /** The rig. */
  joints: Pointer<Joint3>;
  /** How each joint moves. */
  motions: Pointer<JointMotion>;
  /** The number of joints. */
  jointCount: number;
  /** In the order that sinew_couplings_sort gives. */
  couplings: Pointer<Coupling>;
  /** The number of couplings, which may be 0. */
  couplingCount: number;
}

/** One bone of a 2D rig. It lies along its own +x. */
export interface Bone2 {
  /** The index of an earlier bone, or 65535 (`NO_PARENT`) for a child of the skeleton itself. */
  parent: number;
  /** 1 if the two limits below apply, else 0. */
  limited: boolean;
  /** The bone at rest, in its parent's space. */
  rest: Transform2;
  /** The length that a new pose starts with, in the bone's own space. */
  length: number;
  /** The least that CCD lets the bone's rotation and pose angle add up to. */
  minAngle: number;
  /** The most; not below `min_angle`. The range may span 180 degrees. */
  maxAngle: number;
}

/** One bone of a 2D pose. */
export interface BonePose2 {
  /** The bone in its parent's space. Solvers change its rotation and nothing else. */
  local: Transform2;
  /** The pose angle, which adds to the rotation and which solvers leave alone. */
  angle: number;
  /** The bone's tip is where a child at (length, 0) would sit; strictly within ±16384. */
  length: number;
}

/** A name of up to 31 bytes of UTF-8. */
export interface BoneName {
  /** The text, and then a 0. */
  text: number[];
}

/** Room for one node of an editor. Its fields are the library's own. */
export interface Node2 {
  id: number;
  isGroup: number;
  mark: number;
  place: number;
  span: number;
  name: BoneName;
}

/** An offset as a length and a direction. */
export interface Polar {
  /** The length, saturated. */
  length: number;
  /** The direction, from -180 to 180 degrees; 0 for a length of 0. */
  angle: number;
}

/** A 2D rig, its pose and its place in the world. */
export interface Skeleton2 {
  /** The rig. */
  bones: Pointer<Bone2>;
  /** The pose, with one element for each bone. */
  pose: Room;
  /** Null for a constant rig; sinew_editor2_skeleton sets it. */
  nodes: Pointer<Node2>;
  /** The number of bones, up to 65535. */
  boneCount: number;
  /** Where the skeleton lies in the world. Its roots inherit from this. */
  transform: Transform2;
  /** A SINEW_INHERIT_* constant. */
  inheritance: Inherit;
}

/** An editor's counters, to read only. All zero is an empty skeleton. */
export interface Editor2State {
  /** The nodes in use: bones, groups and what lies under groups. */
  nodeCount: number;
  /** The skeleton's bones, which are the first elements of each array. */
  boneCount: number;
  /** Moves whenever a bone joins or leaves the skeleton, or moves within it. */
  revision: number;
  /** The handles given out so far. */
  issued: number;
}

/** A 2D skeleton whose nodes come and go, in three arrays of the caller's. */
export interface Editor2 {
  /** The rig, by bone index. Only the editor may change a parent. */
  bones: Room;
  /** The pose, by bone index. */
  pose: Room;
  /** The editor's own records. */
  nodes: Room;
  /** The elements in each array: the most nodes there can be. */
  capacity: number;
  /** The counts and the revision; all zero at first. */
  state: Editor2State;
}

/** What an editor knows of a node. */
export interface Node2Info {
  /** Its name. */
  name: BoneName;
  /** Its parent, or 0 for the skeleton itself. */
  parent: number;
  /** A SINEW_NODE_* constant. */
  role: NodeRole;
  /** For SINEW_NODE_BONE its index, which holds until the revision moves; else 65535. */
  index: number;
}

/** A stored clip, as an asset gives it. */
export interface Clip {
  /** The stored form. Calls check its header alone, and stay within it whatever the rest holds. */
  words: Pointer<number>;
  /** The number of words. */
  wordCount: number;
}

/** How a character moves between two times: first along `translation`, and then about itself. */
export interface RootMotion {
  /** The move along the ground, in the character's model space as it is at the first time. */
  translation: Vec3;
  /** The right-handed rotation about `up`, within half a turn. */
  heading: number;
}

/** Which of a root joint's motion moves the whole character. */
export interface RootOptions {
  /** The vertical, in model space; +y by default. Motion along it stays in the pose. */
  up: Dir3;
  /** Whether the joint's rotation about `up` turns the character; 1 by default. Give 0 for hips that only sway, and for a cartwheel, which has no heading when upside down. */
  extractHeading: boolean;
}

/** Stored curves, as an asset gives them. */
export interface Curves {
  /** The stored form. */
  words: Pointer<number>;
  /** The number of words. */
  wordCount: number;
}

/** A named moment: a footstep in a clip, or a cue in a show. */
export interface Event {
  /** Microseconds from the start of its clip or show. */
  timeUs: number;
  /** The index of its name among the asset's event names, which all clips and shows share. */
  nameIndex: number;
}

/** Stored events, as an asset gives them. */
export interface Events {
  /** The stored form. */
  words: Pointer<number>;
  /** The number of words. */
  wordCount: number;
}

/** A pose, and how much of it to take. */
export interface Layer {
  /** One transform for each joint. */
  pose: Pointer<Transform3>;
  /** The number of joints. */
  jointCount: number;
  /** The weight of the whole layer. */
  weight: number;
  /** A factor of the weight for each joint, which is held between 0 and 1. */
  mask: Pointer<number>;
  /** The number of joints, or 0 for no mask. */
  maskCount: number;
}

/** Options for sinew_blend. */
export interface BlendOptions {
  /** Where a joint's weights sum to less than this, its rest transform makes up the difference. Above 0 and at most 1. Default 0.1. */
  restThreshold: number;
  /** 1 keeps to plain integer code, which gives the same bits as the vector paths. Default 0. */
  forceScalar: boolean;
}

/** How near a solver came to its target, and at what cost. */
export interface IkReport {
  /** What the solver returned: SINEW_OK when the target was reached, else SINEW_OUT_OF_REACH or SINEW_ITERATION_LIMIT. */
  status: Code;
  /** What is left between the tip and the target, in the target's space; saturated. */
  distance: number;
  /** The iterations used; 0 for a solver in closed form. */
  iterations: number;
}

/** The pose of a limb in the plane. */
export interface TwoBone2Result {
  /** The upper segment's direction from +x, above -180 and up to 180 degrees. */
  upper: number;
  /** The lower segment's angle from the upper: 0 to -180 degrees, or flipped 0 to 180. */
  lower: number;
  /** Its distance is how far the target lies outside the limb's reach. */
  report: IkReport;
}

/** The options of sinew_two_bone2_solve_pose. */
export interface TwoBone2Options {
  /** 1 puts the upper segment at a negative angle from the line from root to target, not a positive one. Under matrix inheritance that is judged in the upper bone's parent's space. */
  flip: boolean;
  /** From 0, the incoming pose, to 1, the solved one (the default). */
  mix: number;
}

/** The options of sinew_ccd2_solve. */
export interface Ccd2Options {
  /** The bones that rotate, from the tip bone upwards: 1 to 65535, and 2 by default. The chain stops at the skeleton. */
  chainLength: number;
  /** The most rounds over the chain, at least 1; 10 by default. */
  maxIterations: number;
  /** The world distance that counts as reached; 1 by default, which suits pixels. */
  tolerance: number;
  /** From 0, the incoming pose, to 1, the solved one (the default). */
  mix: number;
}

/** One entry of a modifier stack: a solver, its bones and its target. After its skeleton is edited it still means the same bones, or it is refused. The fields after `enabled` are the library's own. */
export interface Modifier2 {
  /** Where the tip should go, in world space. */
  target: Vec2;
  /** From 0, the incoming pose, to 1, the solved one. */
  mix: number;
  /** 1 to run, 0 to be skipped. */
  enabled: boolean;
  solver: number;
  chainLength: number;
  tip: number;
  chainDigest: number;
  flip: boolean;
  maxIterations: number;
  tolerance: number;
}

/** The three joints of a limb, such as shoulder, elbow and wrist, in the target's space. */
export interface Limb3 {
  /** The joint that stays where it is. */
  root: Vec3;
  /** The joint that bends. */
  mid: Vec3;
  /** The joint that goes to the target. */
  tip: Vec3;
  /** The length from `root` to `mid`, or 0 to measure it. Give it when results are fed back, so that rounding cannot build up. */
  upperLength: number;
  /** The length from `mid` to `tip`, or 0 to measure it. */
  lowerLength: number;
}

/** How a limb reaches. */
export interface TwoBone3Options {
  /** Whether `pole` is used. With no pole, or one on the line from the root to the target, the limb's plane follows the tip along the shortest arc. */
  usePole: boolean;
  /** A point, in the target's space, that the mid joint bends towards. */
  pole: Vec3;
  /** The axis about which a positive rotation bends a limb that comes in straight: in the target's space for sinew_two_bone3_solve, and in the mid joint's own space otherwise. With 0, 0, 0, the default, a straight limb bends in the plane of the target. */
  hingeAxis: Dir3;
  /** A rotation of the bend plane about the line from the root to the target. */
  twist: number;
  /** The last fraction of the reach, from 0 (the default) to 1, in which the tip falls behind the target so that the limb does not snap straight. */
  soften: number;
  /** How much of the solution to apply, from 0 to 1, the default. */
  mix: number;
  /** Whether the mid joint stays on its present side when the pole comes to lie on the other. */
  keepSide: boolean;
}

/** A solved limb, in the target's space. */
export interface TwoBone3Result {
  /** The rotation of the upper bone: its new orientation is upper * old. */
  upper: Quat;
  /** The whole rotation of the lower bone, with what it inherits: its new orientation is lower * old. */
  lower: Quat;
  /** The new mid joint. */
  mid: Vec3;
  /** The new tip. */
  tip: Vec3;
  /** How near the tip came. */
  report: IkReport;
}

/** The rotations that solve a limb, each in its joint's own space: the new local rotation is old * rotation. */
export interface Limb3Turns {
  /** The rotation of the root joint. */
  upper: Quat;
  /** The rotation of the mid joint. */
  lower: Quat;
  /** How near the tip came. */
  report: IkReport;
}

/** The angles of a pan-tilt mount. */
export interface PanTilt {
  /** The right-handed rotation about up: positive is to the looker's own left. */
  yaw: number;
  /** The tilt from forward: positive is towards up. */
  pitch: number;
}

/** Which way something faces before it is rotated. Neither direction needs length 1. */
export interface Gaze {
  /** The direction of the line of sight. Limits are measured from it. */
  forward: Dir3;
  /** The axis of yaw. It need not be at right angles to `forward`. */
  up: Dir3;
}

/** How something looks at a target. */
export interface LookAtOptions {
  /** A SINEW_ROLL_*; swing by default. A limit on yaw or pitch makes it upright. */
  roll: Roll;
  /** The largest angle from forward, from 0 to half a turn, the default. Where they conflict, the limits on yaw and pitch prevail. */
  maxAngle: number;
  /** Whether the yaw is held from `min_yaw` to `max_yaw`. */
  limitYaw: boolean;
  /** The least yaw, within +-32 turns. The range may span half a turn, or more than a turn. */
  minYaw: number;
  /** The greatest yaw. */
  maxYaw: number;
  /** Whether the pitch is held from `min_pitch` to `max_pitch`. */
  limitPitch: boolean;
  /** The least pitch. */
  minPitch: number;
  /** The greatest pitch. */
  maxPitch: number;
  /** Where an upright mount stands now, such as the last result. The yaw takes the short way from there, `mix` blends from there, and it stays there when the target gives no direction. */
  present: PanTilt;
  /** Where the line of sight starts, from the pivot and in the space of the gaze. */
  eyeOffset: Vec3;
  /** How much of the rotation to make, from 0 to 1, the default. */
  mix: number;
}

/** A rotation towards a target. */
export interface LookAtResult {
  /** The rotation that was found. The function that gives it says in which space. */
  rotation: Quat;
  /** The same as yaw and pitch, when the roll is upright or either is limited; otherwise 0. */
  angles: PanTilt;
  /** How far the target is from the line of sight. */
  report: IkReport;
}

/** How a joint may rotate. Its axis is held in the space that the joint rotates in, which its parent carries, and does not need length 1. */
export interface FabrikLimit {
  /** A SINEW_FABRIK_LIMIT_*. */
  kind: FabrikLimitKind;
  /** The axis of a hinge or a cone. */
  axis: Dir3;
  /** A hinge's least angle from the rest rotation, within ±32 turns; 0 for a cone. */
  min: number;
  /** A hinge's greatest angle, or a cone's half-angle, from 0 to half a turn. */
  max: number;
}

/** One joint of a FABRIK tree. Its orientation is its parent's, times `frame`, times its rotation. */
export interface FabrikJoint {
  /** The index of an earlier joint; 65535 (`NO_PARENT`) for the first, which is the root. */
  parent: number;
  /** Where the joint sits in its parent's space: the bone's rest direction times its length. A joint at 0 lets one branch of a fork rotate on its own. The root's is not used. */
  offset: Vec3;
  /** The space that the joint rotates in, from its parent's: usually no rotation. For the root it is the tree's frame in the targets' space. */
  frame: Quat;
  /** The rotation from which a hinge's angle and a ball's twist are measured. */
  rest: Quat;
  /** How the joint may rotate. An end has no limit, as it has nothing to rotate. */
  limit: FabrikLimit;
}

/** How FABRIK searches. */
export interface FabrikOptions {
  /** The most iterations, at least 1. The default is 10. */
  maxIterations: number;
  /** How near each end must come to its target. The default is 0.001; one below sinew_ik_least_tolerance is raised to that. */
  tolerance: number;
  /** Whether the root may be dragged along, as a rope's or a snake's is. */
  freeRoot: boolean;
}

/** How a joint is aimed. */
export interface AimOptions {
  /** A SINEW_ROLL_*; swing by default. */
  roll: Roll;
  /** Where the line of sight starts, in the joint's own space. */
  eyeOffset: Vec3;
  /** The weight of the aimed rotation in a blend with the present one, from 0 to 1, the default. */
  mix: number;
}

/** One joint of a chain. Its frame is the one before it, moved to `position`, rotated by `rotation` and then moved by the joint's values. The last joint's frame is the tip. */
export interface ChainJoint {
  /** 0 fixed, 1 hinge, 2 slide or 3 ball. */
  kind: ChainJointKind;
  /** The origin, in the frame of the joint before, or for the first joint in the chain's space; strictly within ±16384. */
  position: Vec3;
  /** The rotation from the axes of the joint before; of length 1. */
  rotation: Quat;
  /** What the joint rotates about or moves along, in its own frame; of any length but 0. */
  axis: Dir3;
  /** The least angle of a hinge, travel of a slide or twist of a ball. A twist lies within ±180°. */
  min: number;
  /** The greatest, at least `min`. A hinge whose limits are the least and the greatest 32-bit numbers has none. */
  max: number;
  /** How far a ball may swing its axis, from 0° to 180°; 0 for other joints. */
  cone: number;
}

/** The options of sinew_chain_solve. */
export interface ChainOptions {
  /** The most steps to take, restarts included; 100 by default. With 0 the pose is only brought within its limits and measured. */
  maxIterations: number;
  /** The distance that counts as reached, not negative; 0.001 by default. One below sinew_ik_least_tolerance is raised to it. */
  tolerance: number;
  /** The angle from the target's orientation that counts as reached, not negative; 0.002 rad by default. One below 0.00002 rad is raised to that. */
  angleTolerance: number;
  /** The most that a hinge, or each value of a ball, may rotate in one call; 0, the default, sets no bound. */
  maxTurn: number;
  /** The most that a slide may travel in one call; 0, the default, sets no bound. */
  maxTravel: number;
  /** 1 to start again from other poses, in a fixed sequence, when the search stalls. That reaches more targets, but the pose may jump; 0 by default. */
  restarts: boolean;
}

/** What follows from a chain's joints. */
export interface ChainInfo {
  /** The number of values in a pose. */
  valueCount: number;
  /** The lengths of the links and the travel of the slides, added up. */
  reach: number;
}

/** The words that sinew_chain_prepare wrote, or that an asset holds. */
export interface PreparedChain {
  /** The words, which must not change. */
  words: Pointer<number>;
  /** Their number. */
  wordCount: number;
}

/** What a prepared chain holds. It points into the chain's words. */
export interface PreparedChainParts {
  /** The joints, for any call that takes a chain's joints. */
  joints: Pointer<ChainJoint>;
  /** For each, the joint of the rig that it stands for, or SINEW_NO_PARENT. */
  sources: Pointer<number>;
  /** The number of joints. */
  jointCount: number;
  /** What follows from them. */
  info: ChainInfo;
}

/** One goal for an end effector, which may be any joint. Targets are in model space. A full pose is two goals, a position and an orientation. Fields that its kind does not use are not read. */
export interface Goal {
  /** 0 position, 1 orientation, 2 direction, 3 aim or 4 pole. */
  kind: GoalKind;
  /** 0 high or 1 low. */
  priority: Priority;
  /** The end effector; for a pole, the end of the limb, such as the wrist. */
  joint: number;
  /** For a pole, the start of the limb, such as the shoulder. */
  upper: number;
  /** For a pole, the joint that bends, such as the elbow. */
  middle: number;
  /** What its squared error counts for among the goals of its priority; not negative, and usually 1. With 0, as in a zeroed struct, the goal is only measured and moves nothing. */
  weight: number;
  /** The point that a position places, or that an aim looks from, in the joint's frame. */
  offset: Vec3;
  /** The axis of a direction or an aim, in the joint's frame; of any length but 0. */
  axis: Dir3;
  /** The target of a position, an aim or a pole; strictly within ±16384. */
  point: Vec3;
  /** The target of a direction; of any length but 0. */
  direction: Dir3;
  /** The target of an orientation; of length 1. */
  orientation: Quat;
}

/** The options of sinew_body_solve. */
export interface BodyOptions {
  /** The most steps that any joint takes, restarts included; 100 by default. With 0 the pose is only brought within its limits and measured. */
  maxIterations: number;
  /** The distance that counts as reached, not negative; 0.001 by default. One below sinew_ik_least_tolerance is raised to it. The solver goes on past it, to the precision of its numbers, so that slow motion has no steps. */
  tolerance: number;
  /** The angle that counts as reached, not negative; 0.002 rad by default. One below 0.00002 rad is raised to that. */
  angleTolerance: number;
  /** The most that a joint, or each value of a ball, may rotate in one call; 0, the default, sets no bound. */
  maxTurn: number;
  /** The most that a slide, or a floating joint along each axis, may travel in one call; 0, the default, sets no bound. */
  maxTravel: number;
  /** 1 to start the joints of the worst goal again from other poses, in a fixed sequence, when the search stalls. That reaches more goals, but the pose may jump; 0 by default. */
  restarts: boolean;
}

/** What a body is asked to do. */
export interface BodyRequest {
  /** The goals. */
  goals: Pointer<Goal>;
  /** The number of goals. */
  goalCount: number;
  /** The values to stay as near to as the goals allow. A fixed posture keeps a body with freedom to spare from drifting. */
  posture: Pointer<number>;
  /** The number of the articulation's values, or 0 to stay near the incoming pose. */
  postureCount: number;
  /** Joints that keep their incoming values, once those are within limits and couplings. */
  locked: Pointer<number>;
  /** The number of locked joints, which may be 0. */
  lockedCount: number;
}

/** How near one goal came. */
export interface GoalReport {
  /** A SINEW_OUTCOME_*. It is not a sinew_status, and the numbers differ. */
  outcome: GoalOutcome;
  /** What is left of a position's error, saturated; 0 for other goals. */
  distance: number;
  /** What is left of any other goal's error; 0 for a position. */
  angle: number;
}

/** A histogram of 32-bit samples. All zeros is an empty one. Counts and the sum saturate. */
export interface Histogram {
  /** The sum of the samples. */
  sum: bigint;
  /** The number of samples. */
  count: number;
  /** The least sample, or 0 when there is none. */
  min: number;
  /** The greatest sample, or 0 when there is none. */
  max: number;
  /** The samples in each bucket. Bucket 0 holds 0, bucket 1 holds 1, and each later bucket i holds what is above the one before and at most 2^(i - 1). */
  buckets: number[];
}

/** What a run of solves cost and how they ended. All zeros is an empty one. Counts saturate. */
export interface Telemetry {
  /** The iterations of each solve that was not refused. */
  iterations: Histogram;
  /** The duration of each solve that was not refused, in ticks of the caller's clock. */
  duration: Histogram;
  /** The solves that reached their target. */
  reached: number;
  /** The solves whose target was out of reach. */
  outOfReach: number;
  /** The solves whose iterations ran out. */
  iterationLimit: number;
  /** The calls that refused their input. */
  refused: number;
}

/** Three joints of a rig, each below the one before it. Twist joints may lie between. */
export interface Leg {
  /** The joint that swings the leg. */
  hip: number;
  /** The hinge. */
  knee: number;
  /** The joint that carries the foot. */
  ankle: number;
  /** The axis, in the knee's own space, about which a positive rotation bends it. With 0, 0, 0 it is that of the knee's bend in the rig's rest pose. */
  kneeAxis: Dir3;
  /** The knee's least bend, from 0 for a straight leg. */
  minBend: number;
  /** The knee's greatest bend, up to half a turn for a leg that is folded flat. */
  maxBend: number;
}

/** The ground straight below or above one animated ankle, in model space. */
export interface Ground {
  /** Its coordinate along up. */
  height: number;
  /** The way that it faces. It does not need length 1. */
  normal: Dir3;
}

/** A joint of the spine or the neck, or the head, and its part in a gaze. */
export interface GazeJoint {
  /** Its index in the rig. */
  joint: number;
  /** Its part of the rotation, from 0 to 1. Only the ratios between weights count. */
  weight: number;
  /** The most yaw that it adds to the animation, either way; up to half a turn. */
  maxYaw: number;
  /** The most pitch that it adds to the animation, either way; up to half a turn. */
  maxPitch: number;
}

/** A joint below the head that looks at the target by itself. */
export interface Eye {
  /** Its index in the rig. */
  joint: number;
  /** Which way it faces, in its own space. */
  gaze: Gaze;
  /** The most yaw from its rest rotation, either way; up to half a turn. */
  maxYaw: number;
  /** The most pitch from its rest rotation, either way; up to half a turn. */
  maxPitch: number;
}

/** How feet are planted. */
export interface FeetOptions {
  /** The direction of heights, in model space; +y by default. */
  up: Dir3;
  /** The height of the flat floor that the animation was made on; 0 by default. */
  floor: number;
  /** The steepest slope that a foot lies flat on, from 0 to 80 degrees; 45 by default. */
  maxSlope: number;
  /** How far the pelvis may be lowered. By default only the knees' ranges limit that. */
  maxDrop: number;
  /** How much of the ground's height and slope to follow, from 0 to 1, the default. */
  mix: number;
}

/** What planting did. */
export interface FeetResult {
  /** How far the pelvis moved along up: negative where it was lowered. */
  pelvisOffset: number;
  /** How far the farthest ankle is from its place. */
  report: IkReport;
}

/** How a gaze is spread. */
export interface GazeOptions {
  /** The way that the head faces, in its own space; +z by default. */
  forward: Dir3;
  /** Where its line of sight starts, in its own space; its pivot by default. */
  eyeOffset: Vec3;
  /** The axis of yaw, in model space; +y by default. */
  up: Dir3;
  /** The eyes' part of the rotation, beside the joints' weights; 0.25 by default. */
  eyeWeight: number;
  /** The yaw past which the gaze eases back into the animation, so that the head does not snap round when the target passes behind it; 135 degrees by default. Half a turn never does. */
  fadeYaw: number;
  /** How much of the gaze to make, from 0 to 1, the default. */
  mix: number;
}

/** Positions, and triangles whose front is counter-clockwise. Any triangle soup will do. */
export interface Mesh {
  /** A sinew_vec3 for each vertex, strictly within +-16384. */
  positions: Stream | Block;
  /** The number of vertices. */
  vertexCount: number;
  /** Three vertex indices for each triangle. */
  indices: Pointer<number>;
  /** The number of triangles. */
  triangleCount: number;
}

/** The influences of every vertex, in sets of four as glTF holds them. Each stream's element is four uint16_t. A vertex's weights sum to 65535, and an unused slot has weight 0. */
export interface Influences {
  /** The first four joints. */
  joints: Stream | Block;
  /** Their weights. */
  weights: Stream | Block;
  /** Four more joints; null if there are none. */
  secondJoints: Stream | Block;
  /** Their weights; null if there are none. */
  secondWeights: Stream | Block;
}

/** Room for the influences of every vertex, laid out as in sinew_influences. */
export interface InfluencesMut {
  /** The first four joints. */
  joints: StreamMut | Block;
  /** Their weights. */
  weights: StreamMut | Block;
  /** Four more joints; null to keep to four. */
  secondJoints: StreamMut | Block;
  /** Their weights; null to keep to four. */
  secondWeights: StreamMut | Block;
}

/** Holds one side of a ring still, as a jaw leaves the upper lip.  The controls' weight at a vertex is multiplied by the smoothstep of its place on a ramp, which runs from the centre along (−sin axis, cos axis): for an axis of 0, downwards. */
export interface RingBias {
  /** The direction of the line between the still side and the moving one. */
  axis: number;
  /** The offset from the centre up to which nothing moves; strictly within ±16384. */
  rampStart: number;
  /** The greater offset from which the weight is whole. */
  rampEnd: number;
}

/** How much of its buffers a flat mesh took. */
export interface FlatCounts {
  /** The vertices written. */
  vertexCount: number;
  /** The triangles written. */
  triangleCount: number;
  /** The leading vertices that form the outline: a ring's rim, or all of a ribbon. */
  hullCount: number;
}

/** Room for a ring or a ribbon. */
export interface FlatMeshMut {
  /** A sinew_vec2 for each vertex, in the window's pixels. */
  positions: StreamMut | Block;
  /** A sinew_uv for each vertex. */
  uvs: StreamMut | Block;
  /** Each vertex's influences: the anchor first, and none of weight 0. */
  influences: InfluencesMut;
  /** The vertices that each stream has room for. */
  vertexCapacity: number;
  /** Three vertex indices for each triangle. */
  indices: Room;
  /** The triangles that `indices` has room for. */
  triangleCapacity: number;
}

/** An outline within a window. */
export interface Ring {
  /** The seam between what stays and what moves: points once round the centre, either way, with every edge facing it. */
  hull: Pointer<Vec2>;
  /** At least 6. */
  hullCount: number;
  /** Each control bone's direction from the centre, modulo a turn. It may be null for one control. */
  controlAngles: Pointer<number>;
  /** From 1 to SINEW_RING_MAX_CONTROLS. */
  controlCount: number;
  /** The joint of the anchor and then of each control; null means 0, 1, 2 and on. */
  joints: Pointer<number>;
  /** The elements of `joints`. */
  jointCount: number;
  /** The window's width and height, above 0 and below 16384. */
  size: Vec2;
  /** The point that moves most. */
  center: Vec2;
  /** The size of the inner ring as a share of the hull's, strictly between 0 and 1. */
  inner: number;
}

/** The options of sinew_ring_build; all are off by default. */
export interface RingOptions {
  /** 1 appends the window's corners, clockwise from the top left, and a triangle for each that the rim cuts off, so that the mesh covers the whole picture. */
  coverCorners: boolean;
  /** 1 shares the centre equally among the controls. Otherwise it counts as lying at angle 0. */
  evenHub: boolean;
  /** 1 if `bias` applies. */
  biased: boolean;
  /** Holds one side still. */
  bias: RingBias;
}

/** A strip two vertices wide, down a window whose top edge is at the anchor. */
export interface Ribbon {
  /** The joint of the anchor and then of each control; null means 0, 1, 2 and on. */
  joints: Pointer<number>;
  /** The elements of `joints`. */
  jointCount: number;
  /** The window's width and height, above 0 and below 16384. */
  size: Vec2;
  /** The evenly spaced rows, from 3 to 32768. */
  rows: number;
  /** The control bones, from 1 to 65534. The bottom row follows the last. */
  controlCount: number;
}

/** One of a mesh's joints, as it stood when the mesh was bound. */
export interface SetupBone2 {
  /** Its world matrix. */
  world: Affine2;
  /** The index that the encoded words give it. */
  index: number;
}

/** Where a mesh and its bones stood when they were bound. */
export interface SetupPose2 {
  /** Joint j of the mesh's influences is `bones[j]`. */
  bones: Pointer<SetupBone2>;
  /** The number of bones, up to 65535. */
  boneCount: number;
  /** Takes the mesh's positions to the world. For a picture in a world whose y is up, it has a y scale of -1. */
  placement: Affine2;
}

/** One joint's pull on a vertex. */
export interface Influence {
  /** The joint's index. */
  joint: number;
  /** Its weight, out of 65535. */
  weight: number;
}

/** A mesh's vertices at rest. */
export interface Vertices {
  /** A sinew_vec3 for each vertex, strictly within +-16384. */
  positions: Stream | Block;
  /** A sinew_dir3 for each vertex; null if there are none. */
  normals: Stream | Block;
  /** A sinew_dir3 for each vertex; null if there are none. Step over a handedness with the stride. */
  tangents: Stream | Block;
}

/** Room for posed vertices: elements as in sinew_vertices, or three floats for sinew_skin3_to_f32. */
export interface VerticesMut {
  /** Positions. */
  positions: StreamMut | Block;
  /** Normals, of length 1 within 2e-4, or 0 where the blend vanishes; null to leave them out. */
  normals: StreamMut | Block;
  /** Tangents, likewise. */
  tangents: StreamMut | Block;
}

/** Options for sinew_skin3. */
export interface Skin3Options {
  /** 1 keeps to plain integer code, which gives the same bits as the vector paths. Default 0. */
  forceScalar: boolean;
}

/** A prepared mesh: one of an asset's, or what sinew_mesh_prepare wrote. */
export interface PreparedMesh {
  /** Its stored form, which is the same on every processor. */
  words: Pointer<number>;
  /** The number of words. */
  wordCount: number;
}

/** What a prepared mesh is made from. */
export interface MeshSource {
  /** The vertices at rest. */
  rest: Vertices;
  /** They name joints by their places in `inverse_binds`. */
  influences: Influences;
  /** The source of each prepared vertex, as from sinew_skinning_order; null to keep their order. */
  order: Pointer<number>;
  /** The number of vertices. */
  vertexCount: number;
  /** Each joint's map from the mesh's space to its own. */
  inverseBinds: Pointer<Affine3>;
  /** Each joint's index in the rig; null if they are the rig's joints in order. */
  joints: Pointer<number>;
  /** The number of joints, from 1 to 65535. */
  jointCount: number;
}

/** What a prepared mesh holds. */
export interface PreparedMeshInfo {
  /** The number of vertices. */
  vertexCount: number;
  /** The number of joints in its palette. */
  jointCount: number;
  /** Whether it can pose normals. */
  hasNormals: boolean;
  /** Whether it can pose tangents. */
  hasTangents: boolean;
}

/** Options for sinew_bind. */
export interface BindOptions {
  /** Voxels along the mesh's longest side, from 8 to 512. To the geodesic method, parts closer than two voxels can count as joined. Default 128. */
  resolution: number;
  /** How fast a joint's weight falls, from 1 (soft) to 16 (stiff). Default 4. */
  falloff: number;
  /** Voxels, from 0 to 64, by which the blend at each joint is widened. Default 1. */
  smoothing: number;
  /** The most joints for a vertex, from 1 to 8. Default 4. */
  maxInfluences: number;
  /** Default SINEW_BIND_METHOD_HEAT. */
  method: BindMethod;
  /** Whether the heat method keeps loose pieces, such as eyes and buckles, from bending. Default 1. */
  rigidPieces: boolean;
}

/** Options for sinew_copy_weights. */
export interface CopyWeightsOptions {
  /** The gap from the body at which weights are smoothed over a length as great as the gap. Well within it they are copied as they are. Default 0, which means 1/32 of the body's longest side. */
  closeDistance: number;
  /** The most joints for a vertex, from 1 to 8. Default 4. */
  maxInfluences: number;
}

/** A measured point: the pulse that puts the joint at an angle. */
export interface ServoCurvePoint {
  /** The joint's angle. */
  angle: number;
  /** The pulse, in microseconds. */
  pulseUs: number;
}

/** One servo and the joint that it drives.  The joint's angle is clamped to `min_angle`..`max_angle`. The servo's own angle is then zero ± ratio × the joint's, and the pulse is min_us + (max_us − min_us) × that / travel + trim_us, clamped to `min_us`..`max_us`. */
export interface Servo {
  /** The format of this row, which is 1. */
  version: number;
  /** The caller's number for the output, such as a pin. It is copied to each pulse. */
  channel: number;
  /** The shortest pulse ever sent, in microseconds; above 0. */
  minUs: number;
  /** The longest pulse ever sent, in microseconds; above `min_us`. */
  maxUs: number;
  /** How far the servo rotates from the shortest pulse to the longest; above 0. */
  travel: number;
  /** The servo's angle, counted from the shortest pulse, when the joint is at 0. */
  zero: number;
  /** The servo's turns for each turn of the joint; above 0. */
  ratio: number;
  /** 1 if a longer pulse lowers the joint's angle, otherwise 0. */
  reversed: boolean;
  /** Microseconds added to every pulse; smaller in size than `max_us` − `min_us`. */
  trimUs: number;
  /** The joint's lower limit. */
  minAngle: number;
  /** The joint's upper limit; not below `min_angle`. */
  maxAngle: number;
  /** The joint's angle at the first pulse; it is clamped to the limits. */
  park: number;
  /** The joint's greatest speed, as an angle a second; 0 for no limit. */
  maxSpeed: number;
  /** The joint's greatest acceleration, as an angle a second squared; 0 for no limit. */
  maxAcceleration: number;
  /** The points of `curve` in use: 0, or from 2 to 16. */
  curveCount: number;
  /** Measured points, by rising angle. Straight lines between them take the place of `travel`, `zero`, `ratio` and `reversed`; past the first or the last point its pulse holds. */
  curve: ServoCurvePoint[];
}

/** What to send on one channel in this frame. */
export interface ServoPulse {
  /** The servo's channel. */
  channel: number;
  /** The width to the nearest microsecond; 0 means no pulse. */
  microseconds: number;
  /** The width in 256ths of a microsecond, for timers with finer ticks. */
  fineWidth: number;
  /** The servo's shortest pulse, in microseconds. */
  minUs: number;
  /** The servo's longest pulse, in microseconds. */
  maxUs: number;
}

/** One joint's motion. All zeros is a joint that is off and has no goal. */
export interface JointState {
  /** The library's own: use the functions to read and change it. */
  opaque: bigint[];
}

/** What a joint is doing. */
export interface JointReport {
  /** The position that the last output stood for. A joint that is not on counts as parked. */
  position: number;
  /** The mean velocity in the last update, for each second. */
  velocity: number;
  /** The goal that was last given, or the position if there is none. */
  goal: number;
  /** 1 if the joint is being driven. */
  isOn: boolean;
  /** 1 if it has nothing left to do: it is at rest as near to its goal as it may go, or stopped, or off. */
  isSettled: boolean;
}

/** One servo's motion. All zeros is a servo that is off and has no goal. The fields are the library's own: use the functions to read and change them. */
export interface ServoState {
  position: bigint;
  velocity: bigint;
  pace: bigint;
  goal: number;
  waitUs: number;
  power: number;
  hasGoal: number;
}

/** What a servo is doing. */
export interface ServoReport {
  /** The joint angle that the last pulse stood for; 0 while the servo is not on. */
  angle: number;
  /** The joint's velocity, as an angle a second. */
  velocity: number;
  /** 1 if the servo is getting pulses. */
  isOn: boolean;
  /** 1 if it has nothing left to do: it is at rest on its goal, or stopped, or off. */
  isSettled: boolean;
}

/** A joint's limits. They are angles for a hinge and lengths for a slide. */
export interface MotionLimits {
  /** The lower limit. */
  min: number;
  /** The upper limit; not below `min`. */
  max: number;
  /** Where the joint starts when nothing measures it; it is clamped to the limits. */
  park: number;
  /** The greatest speed, for each second; 0 for no limit. */
  maxSpeed: number;
  /** The greatest acceleration, for each second squared; 0 for no limit. */
  maxAcceleration: number;
  /** Joints with the same number slow as one when a limit binds; 0 for a joint on its own. */
  group: number;
  /** The greatest jerk, for each second cubed, in the raw bits of a joint's value but with more range; 0 for no limit. */
  maxJerk: bigint;
  /** 1 if the joint's values are lengths, and 0 if they are angles. It changes no motion. */
  isSlide: boolean;
}

/** One joint's part in an actuator's position. */
export interface MixTerm {
  /** The joint's index. */
  joint: number;
  /** How far the actuator moves for each unit that the joint does; negative if it is reversed. */
  weight: number;
}

/** A servo, a bus servo or a linear actuator.  Its position is the sum of its joints' values, each times its weight. Its output is min_output + (max_output − min_output) × (zero + position) / travel + trim, clamped to that range. */
export interface Actuator {
  /** The caller's number for the output, such as a pin or a bus id. It is copied to each output. */
  channel: number;
  /** 1 if the output is a bus servo's counts, and 0 if it is a pulse's microseconds. */
  isInCounts: boolean;
  /** The least output ever sent; above 0 for a pulse. */
  minOutput: number;
  /** The greatest output ever sent; above `min_output`. */
  maxOutput: number;
  /** How far the actuator moves from the least output to the greatest; above 0. */
  travel: number;
  /** How far it has moved from the least output when its position is 0. */
  zero: number;
  /** Added to every output; smaller in size than the range. */
  trim: number;
  /** The terms of `mix` in use, from 1 to 8. */
  mixCount: number;
  /** The joints that it drives. */
  mix: MixTerm[];
  /** The points of `curve` in use: 0, or from 2 to 16. */
  curveCount: number;
  /** Measured outputs, by rising position. Straight lines between them take the place of `travel` and `zero`. */
  curve: ServoCurvePoint[];
}

/** What to send to one actuator in this frame. */
export interface ActuatorOutput {
  /** The actuator's channel. */
  channel: number;
  /** 1 if there is something to send, which is when all of the actuator's joints are on. */
  isOn: boolean;
  /** The nearest microsecond or count; 0 while it is off. */
  value: number;
  /** 1 for a bus servo's counts, and 0 for a pulse's microseconds. */
  isInCounts: boolean;
  /** The pulse, for a timer with finer ticks. It is off for a bus servo. */
  pulse: ServoPulse;
}

/** A stored actuator rig, as an asset or `sinew export` gives it. */
export interface ActuatorRig {
  /** The stored form. */
  words: Pointer<number>;
  /** The number of words. */
  wordCount: number;
}

/** The sizes of an actuator rig. */
export interface ActuatorRigInfo {
  /** The number of joints, coupled ones included, and so of states. */
  jointCount: number;
  /** The number of actuators, and so of outputs. */
  actuatorCount: number;
  /** The words that the rig uses. */
  wordCount: number;
}

/** A square of the atlas in UV units, of which the whole atlas has 65536 a side. */
export interface UvRect {
  /** The left edge. */
  u: number;
  /** The top edge. */
  v: number;
  /** The width. For a chart it is the period of u. */
  width: number;
  /** The height. */
  height: number;
}

/** A q16 texture coordinate: uv × 65536, capped at 65535. A GPU's UNORM16 divides by 65535 instead. */
export type Uv = [u: number, v: number];

/** A rectangle of pixels, counted from the top left. It is empty if a side is 0. */
export interface Rect {
  /** The first column. */
  x: number;
  /** The first row. */
  y: number;
  /** The number of columns. */
  width: number;
  /** The number of rows. */
  height: number;
}

/** A square grid with one tile for each joint. Joint j owns tile (j % grid, j / grid), which is 65536 / grid UV units wide. Its chart is the tile inset by the gutter; across it u wraps. */
export interface Layout {
  /** The number of tiles a side, from 1 to 256. */
  grid: number;
  /** The gutter in UV units, less than half a tile. */
  gutter: number;
}

/** A cylinder with rounded ends, from which one joint's chart is unrolled.  u is the right-handed angle about the axis, from the cut. v follows a meridian from pole to pole: over the first cap by latitude, along the axis by distance, and over the second cap. */
export interface Cylinder {
  /** Where the straight part starts on the axis, in the mesh's space. */
  start: Vec3;
  /** The direction in which v grows, of length 1. */
  axis: Dir3;
  /** The direction from the axis in which u is 0, of length 1 and at right angles to the axis. */
  cut: Dir3;
  /** The length of the straight part; 0 or more. */
  length: number;
  /** The length of the meridian over each cap; 0 or more. At 0, v is clamped to the straight part. */
  capLength: number;
  /** The fraction of the meridian that lies at the chart's top edge, from 0 to 1. */
  top: number;
  /** The fraction at its bottom edge, from `top` to 1. Both are 0 for a joint that has no chart. */
  bottom: number;
}

/** How large an unwrapped mesh is. */
export interface UnwrapCounts {
  /** The number of vertices. */
  vertexCount: number;
  /** The number of triangles. */
  triangleCount: number;
}

/** A vertex of an unwrapped mesh. Any attribute of it is the weighted blend of its sources'. */
export interface AtlasVertex {
  /** Vertices of the original mesh, the one with the largest weight first. One with no weight repeats the first. */
  sources: number[];
  /** Their barycentric weights, out of 65535. The first has all unless a split made this vertex. */
  shares: number[];
  /** The joint in whose chart it lies. */
  joint: number;
  /** Its coordinate in the whole atlas. */
  uv: Uv;
}

/** A place in the atlas. */
export interface AtlasPoint {
  /** The coordinate in the whole atlas. */
  uv: Uv;
  /** The joint in whose chart it lies. */
  joint: number;
}

/** The options of sinew_charts_fit. */
export interface ChartOptions {
  /** One of SINEW_CHART_AXIS_*; fitted by default. */
  axis: ChartAxis;
  /** How finely a fitted axis is moved to leave more surface usable, from 0 to 8; 4 by default. */
  refinement: number;
}

/** What sinew_charts_fit writes. A caller may edit both lists or bring its own. */
export interface Charts {
  /** A cylinder for each joint. */
  cylinders: Pointer<Cylinder>;
  /** The number of joints. */
  jointCount: number;
  /** The joint of each of the mesh's triangles. */
  owners: Pointer<number>;
}

/** A vertex of a packed mesh. Every attribute but its UV is that of its source. */
export interface PackedVertex {
  /** The vertex of the old mesh that it copies. */
  source: number;
  /** The chart that it is in, counted from 0. */
  chart: number;
  /** Its place in the map. */
  uv: Uv;
}

/** How large a packed mesh is. */
export interface PackCounts {
  /** The vertices written. */
  vertexCount: number;
  /** The charts that they lie in. */
  chartCount: number;
}

/** How UVs suit painting. The first three are separate fractions of the surface's area. */
export interface UvQuality {
  /** On texels that another place has too, as where UVs are mirrored. Paint shows twice there. */
  overlapped: number;
  /** In triangles that reach outside the map. */
  outside: number;
  /** In triangles that are squeezed to a line or a point, as on a palette. */
  collapsed: number;
  /** The least stretch from surface to UV, at the 5th percentile by area, times the root of the surface's area. A perfect atlas has 1, and no UVs are given more. */
  density: number;
  /** Whether under 1% of the surface is overlapped, outside or collapsed. */
  paintable: boolean;
}

/** The options of sinew_atlas_pack. */
export interface PackOptions {
  /** The side of the map in texels; 1024 by default. */
  size: number;
  /** The least gap between two charts in texels, up to 256; 4 by default. A spacing of 2^(n+1) keeps other charts out of bilinear samples at mip levels 0 to n. */
  spacing: number;
}

/** Fractions of a mesh's surface by area, each from 0 to 1. */
export interface AtlasQuality {
  /** In triangles that are not flipped and have at least a tenth of their fair part of their tile. */
  usable: number;
  /** On texels that another part of the chart has too, where paint shows twice. */
  overlapped: number;
}

/** A mesh, at rest or posed, with the atlas coordinates of its vertices. A triangle belongs to the joint whose tile holds all three of its corners. */
export interface AtlasMesh {
  /** The positions and triangles. */
  mesh: Mesh;
  /** A sinew_uv for each vertex. */
  uvs: Stream | Block;
  /** The layout that it was unwrapped with. */
  layout: Layout;
}

/** What the start of a TEXC section says. */
export interface TexcHeader {
  /** The number of vertices. */
  vertexCount: number;
  /** The number of tiles a side. */
  grid: number;
}

/** One joint's live control, and what a player remembers of the joint. */
export interface ShowChannel {
  /** The library's own: use the functions to change it. */
  opaque: number[];
}

/** All of a robot's stored shows, as an asset gives them. */
export interface Shows {
  /** The stored form. */
  words: Pointer<number>;
  /** The number of words. */
  wordCount: number;
}

/** The sizes of one show. */
export interface ShowInfo {
  /** How long it lasts. */
  durationUs: bigint;
  /** The number of joints, with those that it leaves parked. */
  jointCount: number;
  /** The number of its cues. */
  cueCount: number;
  /** The words that it takes. */
  wordCount: number;
}

/** What is playing, what is fading out, and which cues are due. */
export interface ShowPlayer {
  /** The library's own: use the functions to read and change it. */
  opaque: number[];
}

/** What a player is doing. */
export interface ShowPlayerReport {
  /** The time in the show, within one lap. It keeps its value after a stop. */
  timeUs: bigint;
  /** 1 if a show is playing, or its last pose is being held. */
  hasShow: boolean;
  /** That show's index, or else 0. */
  show: number;
  /** 1 if it has been started, and has not ended or been stopped. */
  isPlaying: boolean;
  /** 1 if a cross-fade is under way. */
  isFading: boolean;
}

/** The way that some joints take together. With two waypoints it is straight. With more it rounds each corner, and so never leaves limits that the waypoints keep to. */
export interface JointPath {
  /** The joints' indices in the actuator rig. */
  members: Pointer<number>;
  /** The number of members; at least 1. */
  memberCount: number;
  /** From 2 to 4096 poses, one after another, with a value for each member. They are passed at even steps of the way. */
  waypoints: Pointer<number>;
  /** The number of values in all the waypoints. */
  valueCount: number;
}

/** A move along a path. All zeros is one that has finished. */
export interface TimedMove {
  /** The library's own: use the functions to read and change it. */
  opaque: bigint[];
}

/** How far a move has come. */
export interface TimedMoveReport {
  /** The fraction of the way that is done. */
  progress: number;
  /** 1 if it has come to rest, at the end or after a stop. */
  isFinished: boolean;
}

/** One image of a map set. */
export interface Map {
  /** The texels. */
  image: Image;
  /** One of SINEW_MAP_*. */
  kind: MapKind;
}

/** What a brush paints on. */
export interface Canvas {
  /** The maps, all of one width and height. They are painted in turn, so they may share a buffer. */
  maps: Pointer<Map>;
  /** The number of maps, at least 1. */
  mapCount: number;
  /** Null, or a stroke mask, which starts as zeros. Until sinew_canvas_clear_mask(), all dabs make one stroke: each texel is blended once, at the highest alpha that any of them gives it. Keep the values and the blend mode for that long. */
  mask: Room;
  /** The bytes at `mask`: at least sinew_paint_mask_len(). */
  maskLen: number;
  /** A list to which each call adds the rectangles that it changes. An empty rectangle is a free slot, so zero the list to start afresh. Rectangles that touch are joined, and so are the nearest when the list is full. */
  changed: Room;
  /** The number of slots at `changed`, which may be 0. Two keep the sides of a cut apart. */
  changedCount: number;
  /** The layout of the tiles. */
  layout: Layout;
}

/** A round brush. At distance d its coverage is smoothstep((r^2 - d^2) / (r^2 - c^2)), where r is the radius and c the radius of the solid core. */
export interface BrushOptions {
  /** In texels, or in the mesh's units on a surface; from 0 to below 16384. The default is 1. */
  radius: number;
  /** The core's fraction of the radius, from 0 to 1. The default is 1, a hard brush. */
  hardness: number;
  /** From 0 to 1, the default. */
  opacity: number;
  /** Whether the core ends at least one texel inside the rim; off by default. */
  smoothEdge: boolean;
  /** One of SINEW_BLEND_*; SINEW_BLEND_NORMAL by default. */
  blend: Blend;
  /** Whether to leave vector instructions unused. The result is the same. */
  forceScalar: boolean;
  /** Whether, on a joint's chart, the gutter above and below is painted as the nearest row of the chart is, so that it follows the paint. Off by default, the disc just runs on into it. */
  fillGutter: boolean;
}

/** One point of a stroke. */
export interface StrokePoint {
  /** In texels from the top left of the maps. */
  position: Vec2;
  /** From 0 to 1. */
  pressure: number;
}

/** What a stroke did. */
export interface StrokeResult {
  /** The number of dabs, saturated. */
  dabCount: number;
  /** The sum of their numbers of texels, saturated. */
  texelCount: number;
  /** The distance in texels from the last point to where the next dab would fall. */
  lead: number;
}

/** How a stroke lays its dabs. */
export interface StrokeOptions {
  /** The distance between dabs in radii, above 0; 0.25 by default. Dabs are at least a quarter of a texel apart. */
  spacing: number;
  /** The distance in texels before the first dab; 0 by default. To go on from an earlier call, start at its last point and pass its result's `lead`. */
  lead: number;
  /** Whether pressure scales the radius; on by default. */
  pressureScalesRadius: boolean;
  /** Whether pressure scales the opacity; off by default. */
  pressureScalesOpacity: boolean;
  /** Whether the last point gets a dab however near the one before is; on by default. Turn it off for a stroke that will go on. */
  finish: boolean;
  /** Whether dabs are whole; on by default. Off, they are planar and the stroke tears at the cut. */
  seamBleed: boolean;
}

/** A place on the surface. */
export interface Hit {
  /** The index of the triangle. */
  triangle: number;
  /** Its barycentric coordinates: the weights of the three corners, which sum to 1. */
  shares: number[];
  /** The place, in the space of the mesh's positions. */
  position: Vec3;
  /** The direction of the triangle's front; zero if it has no area. */
  normal: Dir3;
  /** The distance from the point or the ray's origin, saturated. */
  distance: number;
  /** The atlas coordinate. In a map w texels wide it lies in column u * w / 65536, rounded down. */
  uv: Uv;
  /** The joint in whose tile that is, or the triangle's own if the index has joints assigned. */
  joint: number;
}

/** An unwrapped mesh, at rest or posed, with its picking index. */
export interface Picker {
  /** The mesh. */
  surface: AtlasMesh;
  /** An index that was built or refitted for its present positions. */
  index: Pointer<number>;
  /** The words at `index`. */
  indexLen: number;
}

/** What a pick may find. */
export interface PickOptions {
  /** The farthest that it looks, 0 or more. The default, INT32_MAX, sets no limit. */
  maxDistance: number;
  /** Whether to pass over triangles seen from behind; off by default. */
  frontOnly: boolean;
  /** The one joint whose triangles count, or SINEW_ANY_JOINT, the default. */
  joint: number;
}

/** One point of a stroke on the surface. */
export interface SurfacePoint {
  /** In the space of the mesh's positions. */
  position: Vec3;
  /** From 0 to 1. */
  pressure: number;
}

/** Which part of the surface a brush paints. */
export interface SurfaceOptions {
  /** The direction in which the paint travels, such as a ray's. Faces turned away from where it comes from are skipped. With zeros, the default, all are painted. */
  direction: Dir3;
  /** The one joint whose triangles are painted, or SINEW_ANY_JOINT, the default. */
  joint: number;
  /** Whether each dab first moves to the nearest place on the surface; off by default. */
  snap: boolean;
  /** Whether a stroke blends each texel once, at the highest alpha that any of its dabs gives it, as through a mask but for this call only. Its `texel_count` then counts each once. Off by default. */
  singleCoat: boolean;
}

/** How far paint runs on past a chart. */
export interface PaddingOptions {
  /** In texels, up to SINEW_MAX_PADDING; 8 by default. 2, 4, 8 and 16 keep old colour out of bilinear samples down to mip levels 0, 1, 2 and 3. */
  width: number;
  /** How the maps are sampled from side to side. Under SINEW_WRAP_REPEAT, padding that leaves one edge comes in at the other. The default is SINEW_WRAP_CLAMP. */
  wrapU: Wrap;
  /** The same from top to bottom. */
  wrapV: Wrap;
}

/** What a decal puts on one map: an image, a plain value, or an image tinted by a value. On a normal map, x and y go right and up in the image, however the map lies on the body. */
export interface DecalLayer {
  /** What sinew_decal_image_build() wrote, or null for plain white. It fills the decal whatever its own size. */
  image: Pointer<number>;
  /** The words at `image`. */
  imageLen: number;
  /** What the image is multiplied by: 255 in every channel leaves it as it is. Its alpha scales the opacity, so alpha 0 skips the map. */
  value: Color;
}

/** The size of a decal's box, and how it is blended. Lengths are in the mesh's units, below 16384. */
export interface DecalOptions {
  /** Above 0; 1 by default. */
  width: number;
  /** With 0, the default, the shape keeps its proportions. */
  height: number;
  /** The length of the box along the direction. With 0, the default, it is the width. */
  depth: number;
  /** From 0 to 1, the default. */
  opacity: number;
  /** One of SINEW_BLEND_*; SINEW_BLEND_NORMAL by default. */
  blend: Blend;
  /** The one joint whose triangles are painted, or SINEW_ANY_JOINT, the default. */
  joint: number;
}

/** The options of sinew_texture_transfer. */
export interface TransferOptions {
  /** How the old map wraps from side to side: one of SINEW_WRAP_*; it repeats by default. */
  wrapU: Wrap;
  /** How it wraps from top to bottom. */
  wrapV: Wrap;
  /** 1 (the default) makes a texel the mean of four bilinear samples; 0 takes one. */
  supersample: boolean;
  /** Whether a texel is a copy of the nearest old one, so that no new colours appear; off by default. */
  nearest: boolean;
  /** Whether a texel that a triangle's edge crosses, but whose centre no triangle covers, takes the colour at that edge, so that parts thinner than a texel keep their colours; off by default. */
  conservative: boolean;
}

/** Triangles with two sets of texture coordinates. */
export interface TransferMesh {
  /** A sinew_vec2 for each vertex: fractions of the old map, which may lie outside 0..1. */
  oldUvs: Stream | Block;
  /** A sinew_uv for each vertex. */
  newUvs: Stream | Block;
  /** A sinew_fx for each vertex, such as its sinew_cylinder_distance, or null. Where triangles overlap in the new map the higher one shows, and of equals the first. */
  heights: Stream | Block;
  /** The number of vertices. */
  vertexCount: number;
  /** Three vertex indices for each triangle. */
  indices: Pointer<number>;
  /** The number of triangles. */
  triangleCount: number;
}

/** A view of space. As in glTF, it looks down its own −z, with +y up and +x to the right. Pixels are square, so a wider picture shows more. */
export interface Camera {
  /** The eye, or the middle of an orthographic view; strictly within ±16384. */
  position: Vec3;
  /** The rotation from the camera's axes to the world's; of length 1. */
  rotation: Quat;
  /** The angle from the picture's top to its bottom, from 0.1° to 179°; 0 for an orthographic view. */
  fieldOfView: number;
  /** The length that an orthographic view shows from top to bottom, above 0. Otherwise unused. */
  height: number;
  /** Triangles are cut off nearer than this, which is not below 0. */
  nearDistance: number;
}

/** A distant light. */
export interface Light {
  /** The way towards the light, in the mesh's space; zero switches it off. */
  direction: Dir3;
  /** Linear red, green and blue, from 0 to 16. At 1, a surface that faces it shows its own colour. */
  color: Vec3;
}

/** The light on a surface, and how the surface answers it. Colours are linear red, green and blue, from 0 to 16. A surface is lit on whichever side is seen. */
export interface Lighting {
  /** Usually a key, a fill and a rim light. */
  lights: Light[];
  /** Soft light, in full on what faces its way and fading to none on what faces away. */
  sky: Light;
  /** Light from every side. */
  ambient: Vec3;
  /** Light that the surface gives off. */
  emission: Vec3;
  /** The strength of highlights, from 0 to 1. */
  specular: number;
  /** How tight they are: Blinn's exponent, not below 0. */
  shininess: number;
}

/** A texture and vertex attributes. Leave null whatever is not wanted. */
export interface Appearance {
  /** The texture, which needs either `uvs` or `tiled_uvs`. */
  texture: Pointer<Image>;
  /** A sinew_uv for each vertex. */
  uvs: Stream | Block;
  /** A sinew_vec2 for each vertex, 1 to the texture's side, which may lie outside it. */
  tiledUvs: Stream | Block;
  /** A sinew_color for each vertex. */
  colors: Stream | Block;
  /** A sinew_dir3 for each vertex, for lighting. For none, or a zero one, the face's own is used. */
  normals: Stream | Block;
}

/** Options for drawing triangles. */
export interface DrawOptions {
  /** Multiplies every pixel. White by default. */
  color: Color;
  /** One of SINEW_FILTER_*. Nearest by default. */
  filter: Filter;
  /** One of SINEW_WRAP_*, along u. Clamped by default. */
  wrapU: Wrap;
  /** One of SINEW_WRAP_*, along v. Clamped by default. */
  wrapV: Wrap;
  /** 1, the default, lays a pixel over the picture by its alpha; 0 replaces the picture's. */
  blend: boolean;
  /** A pixel whose alpha is below this fraction, from 0 to 1, is not drawn. 0 by default. */
  alphaCutoff: number;
  /** 1 skips triangles that run clockwise as they are seen. 0 by default. */
  cullBackFaces: boolean;
}

/** Weights, and the drawn vertices that show them. */
export interface WeightOverlay {
  /** The weights, which need not sum to anything. */
  influences: Influences;
  /** The number of vertices in `influences`. */
  vertexCount: number;
  /** A uint32_t for each drawn vertex: the vertex that it was made from. Null if they are the same. */
  sources: Stream | Block;
  /** The number of drawn vertices. */
  drawnCount: number;
}

/** Options for a weight overlay. */
export interface OverlayOptions {
  /** One of SINEW_ALERT_*. None by default. */
  alert: Alert;
}

/** Linear light, premultiplied. Emission can take the colour past 1, and past alpha. */
export interface Radiance {
  /** Red, green and blue. */
  color: Vec3;
  /** The fraction of the background that is hidden, from 0 to 1. */
  alpha: number;
}

/** Options for a volume. */
export interface VolumeOptions {
  /** The linear colour of an opaque depth of it. White by default. */
  color: Vec3;
  /** The linear light given off for each unit of density and of world length. None by default. */
  emission: Vec3;
  /** What is absorbed for each unit of density and of world length; not negative. 1 by default. */
  densityScale: number;
  /** From the grid's space to the world's. The identity by default. */
  transform: Affine3;
}

/** An asset that sinew_asset_open has checked. */
export interface Asset {
  /** The file. */
  words: Pointer<number>;
  /** The words in it. */
  wordCount: number;
}

/** A name in an asset. */
export interface ItemName {
  /** UTF-8. A 0 follows it, so it is a C string too. */
  text: Pointer<number>;
  /** Its bytes, without the 0. */
  length: number;
}

/** An asset's joints, and what else its mesh and its clips share. */
export interface BakedRig {
  /** The rig, ready for the work of every frame. */
  prepared: PreparedRig;
  /** Its joints, parents first. */
  joints: Pointer<Joint3>;
  /** For each joint, the map from the mesh's space to its own; null if there is no mesh. */
  inverseBinds: Pointer<Affine3>;
  /** The number of joints. */
  jointCount: number;
  /** The weight of each morph target where no clip plays. */
  morphWeights: Pointer<number>;
  /** The number of morph targets. */
  morphTargetCount: number;
  /** The asset's units of length in a metre: 1, unless the model's size or `--scale` asked otherwise. */
  unitsPerMeter: number;
}

/** What one morph target adds to one vertex at a weight of 1. */
export interface MorphOffset {
  /** The vertex. A mesh's offsets are in the order of their vertices. */
  vertex: number;
  /** The target, among all those of the asset: the index of its weight. */
  target: number;
  /** What is added to the position. */
  position: Vec3;
  /** What is added to the normal, which is then brought back to length 1. */
  normal: Vec3;
}

/** A run of a mesh's triangles that has one material. */
export interface MeshPart {
  /** Its first triangle. */
  firstTriangle: number;
  /** The number of its triangles. */
  triangleCount: number;
  /** The index of its base colour map, in sRGB, or 4294967295 (`NO_TEXTURE`). */
  texture: number;
  /** Likewise of its normal map. */
  normalMap: number;
  /** Likewise of its map of roughness, in green, and metalness, in blue. */
  metallicRoughnessMap: number;
  /** The sRGB colour that multiplies its texture. */
  color: Color;
  /** The alpha below which it is cut away. */
  alphaCutoff: number;
  /** Its filter, wrapping, blending and culling, which its draw options unpack. */
  style: number;
}

/** One of the source file's meshes, such as a body or a shield, as runs of the asset's one mesh. Its triangles use only its own vertices. */
export interface Submesh {
  /** Its first vertex. */
  firstVertex: number;
  /** The number of its vertices. */
  vertexCount: number;
  /** Its first triangle. */
  firstTriangle: number;
  /** The number of its triangles. */
  triangleCount: number;
  /** Its first part. */
  firstPart: number;
  /** The number of its parts. */
  partCount: number;
}

/** A mesh's vertices at rest, and what its morph targets add to them. */
export interface MorphTargets {
  /** The positions at rest. */
  positions: Pointer<Vec3>;
  /** The normals at rest; null if there are none. */
  normals: Pointer<Dir3>;
  /** The number of vertices. */
  vertexCount: number;
  /** In the order of their vertices. */
  offsets: Pointer<MorphOffset>;
  /** The number of offsets, which is 0 for a mesh that has no morph target. */
  offsetCount: number;
}

/** All of a character's meshes as one, in its bind pose. Each array is packed, so a stream of it is `{array, 0}`, and is null if the mesh lacks it. Its joints are those of the asset's rig; a rigid mesh, such as a helmet, has one joint for all its vertices. */
export interface BakedMesh {
  /** The same vertices, in the form that skins fastest. */
  prepared: PreparedMesh;
  /** A position for each vertex. */
  positions: Pointer<Vec3>;
  /** A normal for each vertex. */
  normals: Pointer<Dir3>;
  /** Where each vertex lies in the maps, clamped to their edges. */
  uvs: Pointer<Uv>;
  /** The same unclamped, only if some lie outside the maps. Draw with these then. */
  tiledUvs: Pointer<Vec2>;
  /** An sRGB colour for each vertex. */
  colors: Pointer<Color>;
  /** Four joints for each vertex. */
  joints: Pointer<number>;
  /** Their weights. */
  weights: Pointer<number>;
  /** Four more joints for each vertex. */
  secondJoints: Pointer<number>;
  /** Their weights. */
  secondWeights: Pointer<number>;
  /** The number of vertices. */
  vertexCount: number;
  /** Three vertices for each triangle, anticlockwise in the rest pose. */
  indices: Pointer<number>;
  /** The number of triangles. */
  triangleCount: number;
  /** The runs of triangles that each have one material. */
  parts: Pointer<MeshPart>;
  /** The number of parts. */
  partCount: number;
  /** The file's own meshes, in the order of the names of SINEW_ITEM_MESH. */
  submeshes: Pointer<Submesh>;
  /** The number of submeshes. */
  submeshCount: number;
  /** For sinew_morph_targets_apply. */
  morph: MorphTargets;
  /** The layout of the UVs, for picking and painting. */
  layout: Layout;
}

/** Each struct by its name. */
export interface Structs {
  error: Error;
  stream: Stream;
  stream_mut: StreamMut;
  vec2: Vec2;
  dir2: Dir2;
  vec3: Vec3;
  dir3: Dir3;
  quat: Quat;
  transform2: Transform2;
  affine2: Affine2;
  transform3: Transform3;
  affine3: Affine3;
  color: Color;
  image: Image;
  band: Band;
  png_header: PngHeader;
  voxel_grid: VoxelGrid;
  voxels: Voxels;
  joint3: Joint3;
  bind_pose: BindPose;
  prepared_rig: PreparedRig;
  joint_motion: JointMotion;
  coupling: Coupling;
  articulation: Articulation;
  bone2: Bone2;
  bone_pose2: BonePose2;
  bone_name: BoneName;
  node2: Node2;
  polar: Polar;
  skeleton2: Skeleton2;
  editor2_state: Editor2State;
  editor2: Editor2;
  node2_info: Node2Info;
  clip: Clip;
  root_motion: RootMotion;
  root_options: RootOptions;
  curves: Curves;
  event: Event;
  events: Events;
  layer: Layer;
  blend_options: BlendOptions;
  ik_report: IkReport;
  two_bone2_result: TwoBone2Result;
  two_bone2_options: TwoBone2Options;
  ccd2_options: Ccd2Options;
  modifier2: Modifier2;
  limb3: Limb3;
  two_bone3_options: TwoBone3Options;
  two_bone3_result: TwoBone3Result;
  limb3_turns: Limb3Turns;
  pan_tilt: PanTilt;
  gaze: Gaze;
  look_at_options: LookAtOptions;
  look_at_result: LookAtResult;
  fabrik_limit: FabrikLimit;
  fabrik_joint: FabrikJoint;
  fabrik_options: FabrikOptions;
  aim_options: AimOptions;
  chain_joint: ChainJoint;
  chain_options: ChainOptions;
  chain_info: ChainInfo;
  prepared_chain: PreparedChain;
  prepared_chain_parts: PreparedChainParts;
  goal: Goal;
  body_options: BodyOptions;
  body_request: BodyRequest;
  goal_report: GoalReport;
  histogram: Histogram;
  telemetry: Telemetry;
  leg: Leg;
  ground: Ground;
  gaze_joint: GazeJoint;
  eye: Eye;
  feet_options: FeetOptions;
  feet_result: FeetResult;
  gaze_options: GazeOptions;
  mesh: Mesh;
  influences: Influences;
  influences_mut: InfluencesMut;
  ring_bias: RingBias;
  flat_counts: FlatCounts;
  flat_mesh_mut: FlatMeshMut;
  ring: Ring;
  ring_options: RingOptions;
  ribbon: Ribbon;
  setup_bone2: SetupBone2;
  setup_pose2: SetupPose2;
  influence: Influence;
  vertices: Vertices;
  vertices_mut: VerticesMut;
  skin3_options: Skin3Options;
  prepared_mesh: PreparedMesh;
  mesh_source: MeshSource;
  prepared_mesh_info: PreparedMeshInfo;
  bind_options: BindOptions;
  copy_weights_options: CopyWeightsOptions;
  servo_curve_point: ServoCurvePoint;
  servo: Servo;
  servo_pulse: ServoPulse;
  joint_state: JointState;
  joint_report: JointReport;
  servo_state: ServoState;
  servo_report: ServoReport;
  motion_limits: MotionLimits;
  mix_term: MixTerm;
  actuator: Actuator;
  actuator_output: ActuatorOutput;
  actuator_rig: ActuatorRig;
  actuator_rig_info: ActuatorRigInfo;
  uv_rect: UvRect;
  uv: Uv;
  rect: Rect;
  layout: Layout;
  cylinder: Cylinder;
  unwrap_counts: UnwrapCounts;
  atlas_vertex: AtlasVertex;
  atlas_point: AtlasPoint;
  chart_options: ChartOptions;
  charts: Charts;
  packed_vertex: PackedVertex;
  pack_counts: PackCounts;
  uv_quality: UvQuality;
  pack_options: PackOptions;
  atlas_quality: AtlasQuality;
  atlas_mesh: AtlasMesh;
  texc_header: TexcHeader;
  show_channel: ShowChannel;
  shows: Shows;
  show_info: ShowInfo;
  show_player: ShowPlayer;
  show_player_report: ShowPlayerReport;
  joint_path: JointPath;
  timed_move: TimedMove;
  timed_move_report: TimedMoveReport;
  map: Map;
  canvas: Canvas;
  brush_options: BrushOptions;
  stroke_point: StrokePoint;
  stroke_result: StrokeResult;
  stroke_options: StrokeOptions;
  hit: Hit;
  picker: Picker;
  pick_options: PickOptions;
  surface_point: SurfacePoint;
  surface_options: SurfaceOptions;
  padding_options: PaddingOptions;
  decal_layer: DecalLayer;
  decal_options: DecalOptions;
  transfer_options: TransferOptions;
  transfer_mesh: TransferMesh;
  camera: Camera;
  light: Light;
  lighting: Lighting;
  appearance: Appearance;
  draw_options: DrawOptions;
  weight_overlay: WeightOverlay;
  overlay_options: OverlayOptions;
  radiance: Radiance;
  volume_options: VolumeOptions;
  asset: Asset;
  item_name: ItemName;
  baked_rig: BakedRig;
  morph_offset: MorphOffset;
  mesh_part: MeshPart;
  submesh: Submesh;
  morph_targets: MorphTargets;
  baked_mesh: BakedMesh;
}

/** Each function's arguments, what it can write, and what it returns. */
export interface Functions {
  /** The library's version as major * 1000000 + minor * 1000 + patch, to compare with SINEW_VERSION. */
  version: { takes: {  }, writes: {  }, returns: number };
  /** Static text that describes a status. It is never null. */
  status_str: { takes: { status: Code }, writes: {  }, returns: string };
  /** The SINEW_CODE_PATH_* that operations with a vector form take here. All give the same bits. */
  code_path: { takes: {  }, writes: {  }, returns: CodePath };
  /** The length of a vector, saturated. */
  vec2_length: { takes: { vector: Pointer<Vec2>, out: Room }, writes: { out: number }, returns: Code };
  /** The direction of a vector that is not zero. */
  vec2_direction: { takes: { vector: Pointer<Vec2>, out: Room }, writes: { out: Dir2 }, returns: Code };
  /** The dot product, saturated. */
  vec2_dot: { takes: { a: Pointer<Vec2>, b: Pointer<Vec2>, out: Room }, writes: { out: number }, returns: Code };
  /** The cross product, saturated. */
  vec2_cross: { takes: { a: Pointer<Vec2>, b: Pointer<Vec2>, out: Room }, writes: { out: number }, returns: Code };
  /** The length of a vector, saturated. */
  vec3_length: { takes: { vector: Pointer<Vec3>, out: Room }, writes: { out: number }, returns: Code };
  /** The direction of a vector that is not zero. */
  vec3_direction: { takes: { vector: Pointer<Vec3>, out: Room }, writes: { out: Dir3 }, returns: Code };
  /** The dot product, saturated. */
  vec3_dot: { takes: { a: Pointer<Vec3>, b: Pointer<Vec3>, out: Room }, writes: { out: number }, returns: Code };
  /** The cross product, saturated. */
  vec3_cross: { takes: { a: Pointer<Vec3>, b: Pointer<Vec3>, out: Room }, writes: { out: Vec3 }, returns: Code };
  /** A vector rotated about the origin, saturated. */
  vec2_rotate: { takes: { vector: Pointer<Vec2>, angle: number, out: Room }, writes: { out: Vec2 }, returns: Code };
  /** The right-handed rotation about an axis of any length but 0. */
  quat_from_axis_angle: { takes: { axis: Pointer<Dir3>, angle: number, out: Room }, writes: { out: Quat }, returns: Code };
  /** The shortest rotation from one direction to another. */
  quat_from_arc: { takes: { from: Pointer<Dir3>, to: Pointer<Dir3>, out: Room }, writes: { out: Quat }, returns: Code };
  /** The axis of a rotation; +x for the identity. */
  quat_axis: { takes: { rotation: Pointer<Quat>, out: Room }, writes: { out: Dir3 }, returns: Code };
  /** The angle of a rotation about its axis, from 0 to 180 degrees. */
  quat_angle: { takes: { rotation: Pointer<Quat>, out: Room }, writes: { out: number }, returns: Code };
  /** The same rotation at length 1. */
  quat_normalize: { takes: { rotation: Pointer<Quat>, out: Room }, writes: { out: Quat }, returns: Code };
  /** The opposite rotation. */
  quat_inverse: { takes: { rotation: Pointer<Quat>, out: Room }, writes: { out: Quat }, returns: Code };
  /** The rotation `first`, and then `second`. */
  quat_mul: { takes: { second: Pointer<Quat>, first: Pointer<Quat>, out: Room }, writes: { out: Quat }, returns: Code };
  /** The rotation a fraction `t` of the way from `a` to `b`, by the short way. */
  quat_slerp: { takes: { a: Pointer<Quat>, b: Pointer<Quat>, t: number, out: Room }, writes: { out: Quat }, returns: Code };
  /** A vector, rotated and saturated. */
  quat_rotate: { takes: { rotation: Pointer<Quat>, vector: Pointer<Vec3>, out: Room }, writes: { out: Vec3 }, returns: Code };
  /** The matrix of a placement. */
  transform2_to_affine: { takes: { transform: Pointer<Transform2>, out: Room }, writes: { out: Affine2 }, returns: Code };
  /** The map `first`, and then `second`. */
  affine2_mul: { takes: { second: Pointer<Affine2>, first: Pointer<Affine2>, out: Room }, writes: { out: Affine2 }, returns: Code };
  /** The map that undoes `matrix`, if there is one that fits. */
  affine2_inverse: { takes: { matrix: Pointer<Affine2>, out: Room }, writes: { out: Affine2 }, returns: Code };
  /** Where a point goes. */
  affine2_transform_point: { takes: { matrix: Pointer<Affine2>, point: Pointer<Vec2>, out: Room }, writes: { out: Vec2 }, returns: Code };
  /** What an offset becomes, saturated. The translation plays no part. */
  affine2_transform_vector: { takes: { matrix: Pointer<Affine2>, offset: Pointer<Vec2>, out: Room }, writes: { out: Vec2 }, returns: Code };
  /** The matrix of a placement. */
  transform3_to_affine: { takes: { transform: Pointer<Transform3>, out: Room }, writes: { out: Affine3 }, returns: Code };
  /** The placement of a matrix. A mirror becomes a negative x scale, and shear is dropped. */
  transform3_from_affine: { takes: { matrix: Pointer<Affine3>, out: Room }, writes: { out: Transform3 }, returns: Code };
  /** The map `first`, and then `second`. */
  affine3_mul: { takes: { second: Pointer<Affine3>, first: Pointer<Affine3>, out: Room }, writes: { out: Affine3 }, returns: Code };
  /** The map that undoes `matrix`, if there is one that fits. */
  affine3_inverse: { takes: { matrix: Pointer<Affine3>, out: Room }, writes: { out: Affine3 }, returns: Code };
  /** Where a point goes. */
  affine3_transform_point: { takes: { matrix: Pointer<Affine3>, point: Pointer<Vec3>, out: Room }, writes: { out: Vec3 }, returns: Code };
  /** What an offset becomes, saturated. The translation plays no part. */
  affine3_transform_vector: { takes: { matrix: Pointer<Affine3>, offset: Pointer<Vec3>, out: Room }, writes: { out: Vec3 }, returns: Code };
  /** The product. */
  fx_mul: { takes: { a: number, b: number }, writes: {  }, returns: number };
  /** The quotient. Dividing by 0 saturates by the sign of `a`, and 0 / 0 is 0. */
  fx_div: { takes: { a: number, b: number }, writes: {  }, returns: number };
  /** The square root, and 0 for a negative number. */
  fx_sqrt: { takes: { value: number }, writes: {  }, returns: number };
  /** e to a power, within 1e-4 (relative above 1). */
  fx_exp: { takes: { exponent: number }, writes: {  }, returns: number };
  /** A power, within 1e-4 (relative above 1). A negative base counts as 0. */
  fx_pow: { takes: { base: number, exponent: number }, writes: {  }, returns: number };
  /** The value a fraction `t` of the way from `a` to `b`, which may be two angles as well. */
  fx_lerp: { takes: { a: number, b: number, t: number }, writes: {  }, returns: number };
  /** 3t^2 - 2t^3, with t clamped to 0..1. */
  fx_smoothstep: { takes: { t: number }, writes: {  }, returns: number };
  /** A length times a sine or a component of a direction. */
  fx_mul_unit: { takes: { length: number, factor: number }, writes: {  }, returns: number };
  /** An angle given in degrees. */
  angle_from_degrees: { takes: { degrees: number }, writes: {  }, returns: number };
  /** An angle given in radians. */
  angle_from_radians: { takes: { radians: number }, writes: {  }, returns: number };
  /** An angle in degrees. */
  angle_to_degrees: { takes: { angle: number }, writes: {  }, returns: number };
  /** An angle in radians. */
  angle_to_radians: { takes: { angle: number }, writes: {  }, returns: number };
  /** The same direction, above -180 and up to 180 degrees. */
  angle_wrap: { takes: { angle: number }, writes: {  }, returns: number };
  /** The sine, within 1e-8. */
  angle_sin: { takes: { angle: number }, writes: {  }, returns: number };
  /** The cosine, within 1e-8. */
  angle_cos: { takes: { angle: number }, writes: {  }, returns: number };
  /** The direction of (x, y), from -180 to 180 degrees, within 5e-7 rad; 0 at the origin. */
  angle_atan2: { takes: { y: number, x: number }, writes: {  }, returns: number };
  /** The nearest number. */
  fx_from_f32: { takes: { value: number, out: Room }, writes: { out: number }, returns: Code };
  /** The nearest float. */
  fx_to_f32: { takes: { value: number }, writes: {  }, returns: number };
  /** The nearest angle. */
  angle_from_f32: { takes: { radians: number, out: Room }, writes: { out: number }, returns: Code };
  /** The nearest float, in radians. */
  angle_to_f32: { takes: { value: number }, writes: {  }, returns: number };
  /** The nearest Q2.30 number. */
  unit_from_f32: { takes: { value: number, out: Room }, writes: { out: number }, returns: Code };
  /** The nearest float. */
  unit_to_f32: { takes: { value: number }, writes: {  }, returns: number };
  /** The nearest point to three floats. */
  vec3_from_f32: { takes: { floats: Pointer<number>, out: Room }, writes: { out: Vec3 }, returns: Code };
  /** A point as three floats. */
  vec3_to_f32: { takes: { value: Pointer<Vec3>, out: Room }, writes: { out: number }, returns: Code };
  /** The nearest rotation to four floats. */
  quat_from_f32: { takes: { floats: Pointer<number>, out: Room }, writes: { out: Quat }, returns: Code };
  /** A rotation as four floats. */
  quat_to_f32: { takes: { value: Pointer<Quat>, out: Room }, writes: { out: number }, returns: Code };
  /** The nearest map to a 4 x 4 matrix of sixteen floats. */
  affine3_from_f32: { takes: { floats: Pointer<number>, order: MatrixOrder, out: Room }, writes: { out: Affine3 }, returns: Code };
  /** A map as a 4 x 4 matrix of sixteen floats. */
  affine3_to_f32: { takes: { value: Pointer<Affine3>, order: MatrixOrder, out: Room }, writes: { out: number }, returns: Code };
  /** Converts `count` elements of the kind SINEW_ELEMENT_* from floats, or none of them. */
  stream_from_f32: { takes: { element: Element, floats: Pointer<Stream | Block>, out: Pointer<StreamMut | Block>, count: number }, writes: {  }, returns: Code };
  /** Converts `count` elements of the kind SINEW_ELEMENT_* to floats. */
  stream_to_f32: { takes: { element: Element, values: Pointer<Stream | Block>, out: Pointer<StreamMut | Block>, count: number }, writes: {  }, returns: Code };
  /** The nearest number. */
  fx_from_f64: { takes: { value: number, out: Room }, writes: { out: number }, returns: Code };
  /** The nearest double. */
  fx_to_f64: { takes: { value: number }, writes: {  }, returns: number };
  /** The nearest angle. */
  angle_from_f64: { takes: { radians: number, out: Room }, writes: { out: number }, returns: Code };
  /** The nearest double, in radians. */
  angle_to_f64: { takes: { value: number }, writes: {  }, returns: number };
  /** The nearest Q2.30 number. */
  unit_from_f64: { takes: { value: number, out: Room }, writes: { out: number }, returns: Code };
  /** The nearest double. */
  unit_to_f64: { takes: { value: number }, writes: {  }, returns: number };
  /** The nearest point to three doubles. */
  vec3_from_f64: { takes: { floats: Pointer<number>, out: Room }, writes: { out: Vec3 }, returns: Code };
  /** A point as three doubles. */
  vec3_to_f64: { takes: { value: Pointer<Vec3>, out: Room }, writes: { out: number }, returns: Code };
  /** The nearest rotation to four doubles. */
  quat_from_f64: { takes: { floats: Pointer<number>, out: Room }, writes: { out: Quat }, returns: Code };
  /** A rotation as four doubles. */
  quat_to_f64: { takes: { value: Pointer<Quat>, out: Room }, writes: { out: number }, returns: Code };
  /** The nearest map to a 4 x 4 matrix of sixteen doubles. */
  affine3_from_f64: { takes: { floats: Pointer<number>, order: MatrixOrder, out: Room }, writes: { out: Affine3 }, returns: Code };
  /** A map as a 4 x 4 matrix of sixteen doubles. */
  affine3_to_f64: { takes: { value: Pointer<Affine3>, order: MatrixOrder, out: Room }, writes: { out: number }, returns: Code };
  /** Converts `count` elements of the kind SINEW_ELEMENT_* from doubles, or none of them. */
  stream_from_f64: { takes: { element: Element, floats: Pointer<Stream | Block>, out: Pointer<StreamMut | Block>, count: number }, writes: {  }, returns: Code };
  /** Converts `count` elements of the kind SINEW_ELEMENT_* to doubles. */
  stream_to_f64: { takes: { element: Element, values: Pointer<Stream | Block>, out: Pointer<StreamMut | Block>, count: number }, writes: {  }, returns: Code };
  /** Stores one colour in every pixel. */
  image_fill: { takes: { image: Pointer<Image>, color: Pointer<Color> }, writes: {  }, returns: Code };
  /** The colour of one pixel. */
  image_get: { takes: { image: Pointer<Image>, x: number, y: number, out: Room }, writes: { out: Color }, returns: Code };
  /** Reads the size and format of a PNG picture from the start of its file. */
  png_header_parse: { takes: { bytes: Pointer<number>, byteCount: number, out: Room }, writes: { out: PngHeader }, returns: Code };
  /** The number of densities that a grid holds, saturated; 0 for a null or misaligned pointer. */
  voxel_grid_densities_len: { takes: { grid: Pointer<VoxelGrid> }, writes: {  }, returns: number };
  /** Writes every joint's rest transform to `pose`. */
  rig3_rest_pose: { takes: { joints: Pointer<Joint3>, jointCount: number, pose: Room }, writes: { pose: Transform3 }, returns: Code };
  /** Writes each joint's matrix in model space to `world`. A joint that is out of range or whose rotation is not of length 1 may leave the matrices partly written. */
  rig3_forward_kinematics: { takes: { joints: Pointer<Joint3>, jointCount: number, pose: Pointer<Transform3>, world: Room }, writes: { world: Affine3 }, returns: Code };
  /** One joint's matrix in model space. Its last bits can differ from forward kinematics'. */
  rig3_world_matrix: { takes: { joints: Pointer<Joint3>, jointCount: number, pose: Pointer<Transform3>, joint: number, out: Room }, writes: { out: Affine3 }, returns: Code };
  /** The words that sinew_rig3_prepare needs. */
  prepared_rig_len: { takes: { jointCount: number }, writes: {  }, returns: number };
  /** Checks a rig and prepares it into `words`, which then make a sinew_prepared_rig. */
  rig3_prepare: { takes: { joints: Pointer<Joint3>, jointCount: number, words: Room, wordCount: number }, writes: { words: number }, returns: Code };
  /** Checks all of a prepared rig that was stored, and gives the number of its joints. */
  prepared_rig_check: { takes: { rig: Pointer<PreparedRig>, out: Room }, writes: { out: number }, returns: Code };
  /** Writes every joint's rest transform to `pose`. */
  prepared_rig_rest_pose: { takes: { rig: Pointer<PreparedRig>, pose: Room, jointCount: number }, writes: { pose: Transform3 }, returns: Code };
  /** Writes each joint's matrix in model space to `world`: the bits of sinew_rig3_forward_kinematics, sooner. */
  prepared_rig_forward_kinematics: { takes: { rig: Pointer<PreparedRig>, pose: Pointer<Transform3>, jointCount: number, world: Room }, writes: { world: Affine3 }, returns: Code };
  /** Brings `world` up to date after the pose has changed at the `changed` joints or under them, as it does in IK. It writes no other matrix, and leaves what forward kinematics would. */
  prepared_rig_update_subtrees: { takes: { rig: Pointer<PreparedRig>, pose: Pointer<Transform3>, jointCount: number, world: Room, changed: Pointer<number>, changedCount: number }, writes: { world: Affine3 }, returns: Code };
  /** Writes `world[used[i]]` times `inverse_binds[i]` to `matrices[i]`: the palette of a mesh, as a GPU or sinew_palette_prepare takes it. With a `used_count` of 0, the mesh uses every joint in order. */
  skinning_matrices: { takes: { world: Pointer<Affine3>, jointCount: number, used: Pointer<number>, usedCount: number, inverseBinds: Pointer<Affine3>, matrixCount: number, matrices: Room }, writes: { matrices: Affine3 }, returns: Code };
  /** From a pose to a mesh's palette in one call, for a frame with no IK: forward kinematics into `world`, and then sinew_skinning_matrices. */
  prepared_rig_pose_to_skinning_matrices: { takes: { rig: Pointer<PreparedRig>, pose: Pointer<Transform3>, jointCount: number, world: Room, used: Pointer<number>, usedCount: number, inverseBinds: Pointer<Affine3>, matrixCount: number, matrices: Room }, writes: { world: Affine3, matrices: Affine3 }, returns: Code };
  /** Puts couplings in the order that an articulation needs: those of one follower together, and before any in which it leads. After a cycle, the error's index is that of a coupling on it, in the array as it is left. */
  couplings_sort: { takes: { couplings: Room, couplingCount: number }, writes: { couplings: Coupling }, returns: Code };
  /** The legal rotation nearest to `from_rest`, which is what follows the joint's rest rotation. One that is legal but for rounding keeps its bits, and zero counts as no rotation. */
  joint_motion_limit_rotation: { takes: { motion: Pointer<JointMotion>, fromRest: Pointer<Quat>, out: Room }, writes: { out: Quat }, returns: Code };
  /** Checks an articulation, as every other call does too, and gives the number of its values. */
  articulation_value_count: { takes: { articulation: Pointer<Articulation>, out: Room }, writes: { out: number }, returns: Code };
  /** The index of a joint's first value: the number of those before it. */
  articulation_first_value: { takes: { articulation: Pointer<Articulation>, joint: number, out: Room }, writes: { out: number }, returns: Code };
  /** Writes the values in the middle of every range that limits and couplings leave. They are 0 where there are no limits. */
  articulation_mid_range: { takes: { articulation: Pointer<Articulation>, values: Room, valueCount: number }, writes: { values: number }, returns: Code };
  /** Moves each joint that is outside its limits to the nearest legal value, and sets each follower from its leaders. A hinge with less than a turn of range goes by direction. */
  articulation_apply_limits: { takes: { articulation: Pointer<Articulation>, values: Room, valueCount: number }, writes: { values: number }, returns: Code };
  /** Writes the pose of these values. Limits and couplings are not applied. A joint or a value that is out of range may leave the pose partly written. */
  articulation_to_pose: { takes: { articulation: Pointer<Articulation>, values: Pointer<number>, valueCount: number, pose: Room, jointCount: number }, writes: { pose: Transform3 }, returns: Code };
  /** Writes the values that come nearest to a pose: what a joint cannot do is dropped. Limits and couplings are not applied. A joint that is out of range may leave the values partly written. */
  articulation_to_values: { takes: { articulation: Pointer<Articulation>, pose: Pointer<Transform3>, jointCount: number, values: Room, valueCount: number }, writes: { values: number }, returns: Code };
  /** Starts a pose: every bone at rest, at its rig's length. */
  rig2_rest_pose: { takes: { bones: Pointer<Bone2>, boneCount: number, pose: Room }, writes: { pose: BonePose2 }, returns: Code };
  /** Puts bones back to their rest transforms and zeroes their pose angles; lengths stay. It takes any run of bones: for bone i alone, pass `bones + i`, 1 and `pose + i`. */
  rig2_reset: { takes: { bones: Pointer<Bone2>, boneCount: number, pose: Room }, writes: { pose: BonePose2 }, returns: Code };
  /** Takes each bone's position, rotation and scale as its rest transform, and zeroes its pose angle. It takes any run of bones, as sinew_rig2_reset does. */
  rig2_capture_rest: { takes: { bones: Room, boneCount: number, pose: Room }, writes: { bones: Bone2, pose: BonePose2 }, returns: Code };
  /** Writes the index of the first of `names` that is `name`, or returns SINEW_NOT_FOUND. */
  rig2_find: { takes: { names: Pointer<BoneName>, nameCount: number, name: Pointer<string>, bone: Room }, writes: { bone: number }, returns: Code };
  /** Writes each bone's world matrix to `world`, which has an element for each. A bone that is out of range may leave the matrices partly written. */
  skeleton2_forward_kinematics: { takes: { skeleton: Pointer<Skeleton2>, world: Room }, writes: { world: Affine2 }, returns: Code };
  /** One bone's world matrix. Its last bits can differ from forward kinematics'. */
  skeleton2_world_matrix: { takes: { skeleton: Pointer<Skeleton2>, bone: number, out: Room }, writes: { out: Affine2 }, returns: Code };
  /** Where a bone's tip lies in the world. */
  skeleton2_world_tip: { takes: { skeleton: Pointer<Skeleton2>, bone: number, out: Room }, writes: { out: Vec2 }, returns: Code };
  /** The world length and direction of an offset in a bone's space. */
  skeleton2_world_offset: { takes: { skeleton: Pointer<Skeleton2>, bone: number, offset: Pointer<Vec2>, out: Room }, writes: { out: Polar }, returns: Code };
  /** Adds a bone, at rest, as the last child of `parent`. `name` may be empty and may repeat. `node`, which may be null, gets the handle. */
  editor2_add_bone: { takes: { editor: Room, parent: number, name: Pointer<string>, rest: Pointer<Transform2>, length: number, node: Room }, writes: { editor: Editor2, node: number }, returns: Code };
  /** Adds a grouping node, which never renumbers a bone. `node`, which may be null, gets the handle. */
  editor2_add_group: { takes: { editor: Room, parent: number, name: Pointer<string>, node: Room }, writes: { editor: Editor2, node: number }, returns: Code };
  /** Removes a node and everything under it. */
  editor2_remove: { takes: { editor: Room, node: number }, writes: { editor: Editor2 }, returns: Code };
  /** Makes a node, with everything under it, the last child of `parent`. Local transforms stay, and a cycle is refused. */
  editor2_reparent: { takes: { editor: Room, node: number, parent: number }, writes: { editor: Editor2 }, returns: Code };
  /** Gives a node another name. */
  editor2_rename: { takes: { editor: Room, node: number, name: Pointer<string> }, writes: { editor: Editor2 }, returns: Code };
  /** Sets a bone's rest transform. Its pose stays until it is reset. */
  editor2_set_rest: { takes: { editor: Room, node: number, rest: Pointer<Transform2> }, writes: { editor: Editor2 }, returns: Code };
  /** Gives a bone angle limits if `limited` is 1, or frees it if 0. */
  editor2_set_limits: { takes: { editor: Room, node: number, limited: boolean, minAngle: number, maxAngle: number }, writes: { editor: Editor2 }, returns: Code };
  /** Writes the handle of the first node with this name, bones first, or returns SINEW_NOT_FOUND. */
  editor2_find: { takes: { editor: Room, name: Pointer<string>, node: Room }, writes: { editor: Editor2, node: number }, returns: Code };
  /** Writes the handle of a node by its place: below `state.bone_count` that is a bone index, and the other nodes follow, up to `state.node_count`. */
  editor2_node: { takes: { editor: Room, index: number, node: Room }, writes: { editor: Editor2, node: number }, returns: Code };
  /** Writes a node's name, parent, role and bone index. */
  editor2_info: { takes: { editor: Room, node: number, info: Room }, writes: { editor: Editor2, info: Node2Info }, returns: Code };
  /** Lists the topmost of the bones that a group above them leaves out of the skeleton. There are fewer than `state.node_count`; with a capacity of 0 it only counts them. */
  editor2_strays: { takes: { editor: Room, strays: Room, strayCapacity: number, strayCount: Room }, writes: { editor: Editor2, strays: number, strayCount: number }, returns: Code };
  /** Points `skeleton` at the editor's bones, and leaves its transform and inheritance alone. Call it again when the revision has moved. */
  editor2_skeleton: { takes: { editor: Room, skeleton: Room }, writes: { editor: Editor2, skeleton: Skeleton2 }, returns: Code };
  /** Checks all of a clip that was stored apart from an asset, which checks its own. */
  clip_check: { takes: { clip: Pointer<Clip> }, writes: {  }, returns: Code };
  /** The time of a clip's last key, in microseconds. The first is at 0. */
  clip_duration_us: { takes: { clip: Pointer<Clip>, out: Room }, writes: { out: bigint }, returns: Code };
  /** The number of joints in the pose that a clip fills. */
  clip_joint_count: { takes: { clip: Pointer<Clip>, out: Room }, writes: { out: number }, returns: Code };
  /** Writes every joint's local transform at a time to `pose`. */
  clip_sample: { takes: { clip: Pointer<Clip>, timeUs: bigint, playback: Playback, pose: Room, jointCount: number }, writes: { pose: Transform3 }, returns: Code };
  /** Writes the defaults; `size` is sizeof *options. */
  root_options_init: { takes: { options: Room, size: number }, writes: { options: RootOptions }, returns: Code };
  /** How the joint `root` moves the character from one time to another, which may be earlier or any number of laps away. */
  clip_root_motion: { takes: { clip: Pointer<Clip>, joints: Pointer<Joint3>, jointCount: number, root: number, options: Pointer<RootOptions>, fromUs: bigint, toUs: bigint, playback: Playback, out: Room }, writes: { out: RootMotion }, returns: Code };
  /** Samples a clip without its root motion: the joint `root` stays over the place where it starts. It still rises, falls and leans. A refusal may leave the plain sample in `pose`. */
  clip_sample_in_place: { takes: { clip: Pointer<Clip>, joints: Pointer<Joint3>, jointCount: number, root: number, options: Pointer<RootOptions>, timeUs: bigint, playback: Playback, pose: Room }, writes: { pose: Transform3 }, returns: Code };
  /** The number of curves. */
  curves_count: { takes: { curves: Pointer<Curves>, out: Room }, writes: { out: number }, returns: Code };
  /** Writes each curve's value at a time. Before a curve's first key and after its last, that key's value holds. */
  curves_sample: { takes: { curves: Pointer<Curves>, timeUs: bigint, playback: Playback, values: Room, valueCount: number }, writes: { values: number }, returns: Code };
  /** The number of events that sinew_events_between gives. */
  events_count_between: { takes: { events: Pointer<Events>, fromUs: bigint, toUs: bigint, playback: Playback, out: Room }, writes: { out: number }, returns: Code };
  /** Writes the events that a play head passes from one time to another, in the order that it meets them, and their `count`. Going forwards, an event fires in the step that reaches its time; going backwards, in the step that leaves it. One at time 0 counts as just after 0. */
  events_between: { takes: { events: Pointer<Events>, fromUs: bigint, toUs: bigint, playback: Playback, fired: Room, capacity: number, count: Room }, writes: { fired: Event, count: number }, returns: Code };
  /** Writes the defaults; `size` is sizeof *options. */
  blend_options_init: { takes: { options: Room, size: number }, writes: { options: BlendOptions }, returns: Code };
  /** Writes the weighted mean of any number of layers to `pose`. No weight may be negative, and only their ratios matter, unless they sum to less than the rest threshold. */
  blend: { takes: { rig: Pointer<PreparedRig>, layers: Pointer<Layer>, layerCount: number, options: Pointer<BlendOptions>, pose: Room, jointCount: number }, writes: { pose: Transform3 }, returns: Code };
  /** Moves `pose` towards a layer, in place, by the layer's weight from 0 to 1. With a mask this lays one part of a body over another, and other joints keep their bits. */
  cross_fade: { takes: { pose: Room, jointCount: number, layer: Pointer<Layer> }, writes: { pose: Transform3 }, returns: Code };
  /** The weight of a fade that began `elapsed_us` ago: 0 until then, 1 from `duration_us` on, and a smoothstep between. */
  fade_weight: { takes: { elapsedUs: bigint, durationUs: number }, writes: {  }, returns: number };
  /** Turns `pose` into its difference from `reference`, in place, for sinew_apply_additive. */
  make_additive: { takes: { pose: Room, jointCount: number, reference: Pointer<Transform3> }, writes: { pose: Transform3 }, returns: Code };
  /** Lays a difference that sinew_make_additive made on top of `pose`, in place. The layer's weight is from -1 to 1, and a negative one takes the difference away. */
  apply_additive: { takes: { pose: Room, jointCount: number, layer: Pointer<Layer> }, writes: { pose: Transform3 }, returns: Code };
  /** Sets a mask to a `weight` from 0 to 1 at a joint and all its descendants, and leaves the rest. */
  mask_subtree: { takes: { rig: Pointer<PreparedRig>, joint: number, weight: number, mask: Room, jointCount: number }, writes: { mask: number }, returns: Code };
  /** The finest distance that solvers can tell from 0 on a limb of this reach: 0.00001 * `reach`, rounded down, and 4 least significant bits. A smaller tolerance is raised to it. */
  ik_least_tolerance: { takes: { reach: number }, writes: {  }, returns: number };
  /** Bends a limb that is rooted at the origin, with no skeleton: the cheapest solver. The upper segment lies at a positive angle from the line to the target, or with `flip` at a negative one. A target too far or too near gives the closest pose, and SINEW_OUT_OF_REACH. */
  two_bone2_solve: { takes: { upperLength: number, lowerLength: number, target: Pointer<Vec2>, flip: boolean, out: Room }, writes: { out: TwoBone2Result }, returns: Code };
  /** Writes the defaults; `size` is sizeof *options. */
  two_bone2_options_init: { takes: { options: Room, size: number }, writes: { options: TwoBone2Options }, returns: Code };
  /** Rotates `upper` and its child `lower` so that the lower's tip meets the target, or comes as near as it can. The upper segment runs to where the lower bone sits. Angle limits play no part. */
  two_bone2_solve_pose: { takes: { skeleton: Pointer<Skeleton2>, upper: number, lower: number, target: Pointer<Vec2>, options: Pointer<TwoBone2Options>, report: Room }, writes: { report: IkReport }, returns: Code };
  /** Writes the defaults; `size` is sizeof *options. */
  ccd2_options_init: { takes: { options: Room, size: number }, writes: { options: Ccd2Options }, returns: Code };
  /** The words of scratch that sinew_ccd2_solve needs for a chain of this many bones. */
  ccd2_scratch_len: { takes: { chainLength: number }, writes: {  }, returns: number };
  /** Rotates each bone from `tip` upwards in turn, to swing that bone's tip towards the target. Bones with limits end within them, and a pose that cannot be bettered keeps its bits. */
  ccd2_solve: { takes: { skeleton: Pointer<Skeleton2>, tip: number, target: Pointer<Vec2>, options: Pointer<Ccd2Options>, scratch: Room, scratchLen: number, report: Room }, writes: { scratch: number, report: IkReport }, returns: Code };
  /** Makes a modifier that runs sinew_two_bone2_solve_pose on the bones that have these indices now. */
  modifier2_two_bone: { takes: { skeleton: Pointer<Skeleton2>, upper: number, lower: number, target: Pointer<Vec2>, options: Pointer<TwoBone2Options>, out: Room }, writes: { out: Modifier2 }, returns: Code };
  /** Makes a modifier that runs sinew_ccd2_solve on the bones that form the chain from `tip` now. */
  modifier2_ccd: { takes: { skeleton: Pointer<Skeleton2>, tip: number, target: Pointer<Vec2>, options: Pointer<Ccd2Options>, out: Room }, writes: { out: Modifier2 }, returns: Code };
  /** The words of scratch that sinew_modifiers2_run needs for a skeleton of `bone_count` bones whose longest CCD chain has `chain_length`. */
  modifiers2_scratch_len: { takes: { boneCount: number, chainLength: number }, writes: {  }, returns: number };
  /** Runs the enabled modifiers in order, and returns the status of the first that missed its target, if any did. `reports` is null or has an element for each modifier; one that is off gets SINEW_SKIPPED.  A refusal gives the modifier's index: SINEW_ERROR_NODE_GONE if its tip bone has left the skeleton, SINEW_ERROR_NOT_ADJACENT if another of its bones is no longer above that one. The whole pose is then as it was, but earlier reports have been written. */
  modifiers2_run: { takes: { skeleton: Pointer<Skeleton2>, modifiers: Pointer<Modifier2>, modifierCount: number, scratch: Room, scratchLen: number, reports: Room }, writes: { scratch: number, reports: IkReport }, returns: Code };
  /** Writes the defaults; `size` is sizeof *options. */
  two_bone3_options_init: { takes: { options: Room, size: number }, writes: { options: TwoBone3Options }, returns: Code };
  /** Brings a limb's tip to `target`, or as near as it can come. */
  two_bone3_solve: { takes: { limb: Pointer<Limb3>, target: Pointer<Vec3>, options: Pointer<TwoBone3Options>, out: Room }, writes: { out: TwoBone3Result }, returns: Code };
  /** sinew_two_bone3_solve with no option but a pole, which may be null, and the same result to the last bit. Firmware that calls only this links no twist, softening or mix. */
  two_bone3_solve_lean: { takes: { limb: Pointer<Limb3>, target: Pointer<Vec3>, pole: Pointer<Vec3>, out: Room }, writes: { out: TwoBone3Result }, returns: Code };
  /** For an engine with a skeleton of its own: from the matrices of the root and mid joints and the tip's position, all in the target's space, to changes for the local rotations. Other joints may lie between the three. The matrices may mirror, but must scale all axes alike, and so must each of the two joints' own scales, signs included. */
  two_bone3_solve_local: { takes: { root: Pointer<Affine3>, mid: Pointer<Affine3>, tip: Pointer<Vec3>, target: Pointer<Vec3>, options: Pointer<TwoBone3Options>, out: Room }, writes: { out: Limb3Turns }, returns: Code };
  /** sinew_two_bone3_solve_local for many limbs, such as the legs of a crowd, with the same result to the last bit. `poles` and `mixes`, unless null, take the place of those of the options. The status is SINEW_OK if every limb reached. An error names the limb; those before it have been written. */
  two_bone3_solve_batch: { takes: { roots: Pointer<Affine3>, limbCount: number, mids: Pointer<Affine3>, tips: Pointer<Vec3>, targets: Pointer<Vec3>, poles: Pointer<Vec3>, mixes: Pointer<number>, options: Pointer<TwoBone3Options>, out: Room }, writes: { out: Limb3Turns }, returns: Code };
  /** sinew_two_bone3_solve_local within a frame: rotates the joints `root` and `mid` of `pose`, given the matrices in model space that forward kinematics made of it. Those of `root` and of all under it are then out of date. Each of the three must descend from the one before it; with no rig, only their order is checked. `report` may be null. */
  two_bone3_solve_world: { takes: { world: Pointer<Affine3>, jointCount: number, root: number, mid: number, tip: number, target: Pointer<Vec3>, options: Pointer<TwoBone3Options>, pose: Room, report: Room }, writes: { pose: Transform3, report: IkReport }, returns: Code };
  /** Rotates the joints `root` and `mid` of a pose so that `tip` comes to `target`, which like the pole is in model space. Each of the three descends from the one before it; twist bones may lie between, and any joint may be mirrored or scaled. `report` may be null. */
  two_bone3_solve_pose: { takes: { joints: Pointer<Joint3>, jointCount: number, root: number, mid: number, tip: number, target: Pointer<Vec3>, options: Pointer<TwoBone3Options>, pose: Room, report: Room }, writes: { pose: Transform3, report: IkReport }, returns: Code };
  /** Writes the defaults; `size` is sizeof *options. */
  look_at_options_init: { takes: { options: Room, size: number }, writes: { options: LookAtOptions }, returns: Code };
  /** The rotation about `position` that points `gaze` at `target`, all in one space: the new orientation is rotation * old. Limits are measured from the gaze, so give the neutral one each time. */
  look_at_solve: { takes: { position: Pointer<Vec3>, gaze: Pointer<Gaze>, target: Pointer<Vec3>, options: Pointer<LookAtOptions>, out: Room }, writes: { out: LookAtResult }, returns: Code };
  /** The angles of a pan-tilt mount: those of an upright sinew_look_at_solve with no option but the eye offset, which may be null, to the last bit. Firmware that calls only this links no limit, mix or quaternion, and leaves the limits to its servos. */
  look_at_solve_angles: { takes: { position: Pointer<Vec3>, gaze: Pointer<Gaze>, target: Pointer<Vec3>, eyeOffset: Pointer<Vec3>, out: Room }, writes: { out: PanTilt }, returns: Code };
  /** For an engine with a skeleton of its own. `joint` is the joint's matrix in the target's space. The gaze, the eye offset and the result are in the joint's own space: the new local rotation is old * rotation. The matrix may mirror, but must scale all axes alike, and so must the joint's own scale, signs included. */
  look_at_solve_local: { takes: { joint: Pointer<Affine3>, gaze: Pointer<Gaze>, target: Pointer<Vec3>, options: Pointer<LookAtOptions>, out: Room }, writes: { out: LookAtResult }, returns: Code };
  /** Rotates one joint of a pose so that its gaze points at `target`, which is in model space. The gaze and the eye offset are in the joint's own space, and any joint may be mirrored or scaled. The rotation, its limits and its angles start from the joint's rest rotation; `mix` then blends from the rotation that came in. `out` may be null; its rotation is the joint's new local one. */
  look_at_solve_pose: { takes: { joints: Pointer<Joint3>, jointCount: number, joint: number, gaze: Pointer<Gaze>, target: Pointer<Vec3>, options: Pointer<LookAtOptions>, pose: Room, out: Room }, writes: { pose: Transform3, out: LookAtResult }, returns: Code };
  /** Writes the defaults; `size` is sizeof *options. */
  fabrik_options_init: { takes: { options: Room, size: number }, writes: { options: FabrikOptions }, returns: Code };
  /** The words of scratch that sinew_fabrik_solve needs; saturated. */
  fabrik_scratch_len: { takes: { jointCount: number }, writes: {  }, returns: number };
  /** Moves a chain of bare points, from the root to the tip, so that the tip meets `target`. There is one length for each bone, one fewer than there are joints. `turns` is null or has `length_count` elements, and takes the shortest rotation from each bone's old direction to its new one. `report` may be null. */
  fabrik_solve: { takes: { lengths: Pointer<number>, lengthCount: number, target: Pointer<Vec3>, options: Pointer<FabrikOptions>, scratch: Room, scratchLen: number, joints: Room, jointCount: number, turns: Room, report: Room }, writes: { scratch: number, joints: Vec3, turns: Quat, report: IkReport }, returns: Code };
  /** The words of scratch that sinew_fabrik_tree_solve needs; saturated. */
  fabrik_tree_scratch_len: { takes: { jointCount: number }, writes: {  }, returns: number };
  /** Rotates the joints of a chain or a tree so that each end meets its target. An end is a joint with no child, and there is one target for each, in the order of the joints. `rotations` holds each joint's local rotation, before and after. The first of `positions` is where the root is; all `joint_count` are written. `report` may be null; its distance is the largest. */
  fabrik_tree_solve: { takes: { joints: Pointer<FabrikJoint>, jointCount: number, targets: Pointer<Vec3>, targetCount: number, options: Pointer<FabrikOptions>, scratch: Room, scratchLen: number, positions: Room, rotations: Room, report: Room }, writes: { scratch: number, positions: Vec3, rotations: Quat, report: IkReport }, returns: Code };
  /** Builds the arguments of sinew_fabrik_tree_solve, in model space, from some joints of a posed rig. `world` is the pose's forward kinematics. `bones` lists the root and then joints that descend from it, each after its listed ancestors; joints left out between them stay rigid. A bone's parent may be mirrored, but must be scaled alike on all axes. `limits` may be null; its axes are in the space of each bone's parent in the rig. It and the outputs have `bone_count` elements. */
  fabrik_from_pose: { takes: { joints: Pointer<Joint3>, jointCount: number, pose: Pointer<Transform3>, world: Pointer<Affine3>, bones: Pointer<number>, boneCount: number, limits: Pointer<FabrikLimit>, tree: Room, positions: Room, rotations: Room }, writes: { tree: FabrikJoint, positions: Vec3, rotations: Quat }, returns: Code };
  /** Writes a solved tree that sinew_fabrik_from_pose built into the pose: each bone's local rotation, and the first bone's local position if the root has moved. `positions` and `rotations` have `bone_count` elements. */
  fabrik_to_pose: { takes: { joints: Pointer<Joint3>, jointCount: number, bones: Pointer<number>, boneCount: number, positions: Pointer<Vec3>, rotations: Pointer<Quat>, pose: Room }, writes: { pose: Transform3 }, returns: Code };
  /** Writes the defaults; `size` is sizeof *options. */
  aim_options_init: { takes: { options: Room, size: number }, writes: { options: AimOptions }, returns: Code };
  /** The rotation that points a joint's gaze at `target`. `joint` is the joint's matrix in the target's space; it may mirror, but must scale all axes alike. The gaze and the result are in the joint's own space: the new local rotation is old * rotation. */
  aim_solve: { takes: { joint: Pointer<Affine3>, gaze: Pointer<Gaze>, target: Pointer<Vec3>, options: Pointer<AimOptions>, out: Room }, writes: { out: Quat }, returns: Code };
  /** sinew_aim_solve within a frame: rotates one joint of `pose`, given the matrices in model space that forward kinematics made of it. Those of that joint and of all under it are then out of date. */
  aim_solve_world: { takes: { world: Pointer<Affine3>, jointCount: number, joint: number, gaze: Pointer<Gaze>, target: Pointer<Vec3>, options: Pointer<AimOptions>, pose: Room }, writes: { pose: Transform3 }, returns: Code };
  /** Writes the defaults; `size` is sizeof *options. */
  chain_options_init: { takes: { options: Room, size: number }, writes: { options: ChainOptions }, returns: Code };
  /** The words of scratch that sinew_chain_solve needs for a pose of this many values; saturated. */
  chain_scratch_len: { takes: { valueCount: number }, writes: {  }, returns: number };
  /** Checks a chain, as every other call does too, and describes it. */
  chain_check: { takes: { joints: Pointer<ChainJoint>, jointCount: number, out: Room }, writes: { out: ChainInfo }, returns: Code };
  /** Writes the pose in the middle of every joint's range, which is 0 for an unlimited hinge. */
  chain_mid_range: { takes: { joints: Pointer<ChainJoint>, jointCount: number, values: Room, valueCount: number }, writes: { values: number }, returns: Code };
  /** Moves each joint that is outside its limits to the nearest legal value. A hinge with less than a turn of range goes by direction: for 135 to 225 degrees, -170 becomes 190. */
  chain_apply_limits: { takes: { joints: Pointer<ChainJoint>, jointCount: number, values: Room, valueCount: number }, writes: { values: number }, returns: Code };
  /** The tip's position and rotation in the chain's space. Limits are not applied. */
  chain_tip: { takes: { joints: Pointer<ChainJoint>, jointCount: number, values: Pointer<number>, valueCount: number, out: Room }, writes: { out: Transform3 }, returns: Code };
  /** Writes each joint's frame in the chain's space to `frames`, which has `joint_count` elements. Limits are not applied. A frame out of range may leave the frames before it written. */
  chain_forward_kinematics: { takes: { joints: Pointer<ChainJoint>, jointCount: number, values: Pointer<number>, valueCount: number, frames: Room }, writes: { frames: Transform3 }, returns: Code };
  /** Moves `values`, starting from the pose that they hold, so that the tip comes to `position` in the chain's space, and its frame to `orientation` unless that is null. `options` and `report` may be null. A pose outside its limits is first brought within them; from there the result is never farther from the target. A miss is SINEW_ITERATION_LIMIT whenever another call may come nearer. */
  chain_solve: { takes: { joints: Pointer<ChainJoint>, jointCount: number, position: Pointer<Vec3>, orientation: Pointer<Quat>, options: Pointer<ChainOptions>, scratch: Room, scratchLen: number, values: Room, valueCount: number, report: Room }, writes: { scratch: number, values: number, report: IkReport }, returns: Code };
  /** sinew_chain_solve for a chain of hinges and fixed joints, and a position alone, with the same result to the last bit. Firmware that calls only this links no slide, ball, orientation or restart, so `restarts` must be 0. */
  hinge_chain_solve: { takes: { joints: Pointer<ChainJoint>, jointCount: number, position: Pointer<Vec3>, options: Pointer<ChainOptions>, scratch: Room, scratchLen: number, values: Room, valueCount: number, report: Room }, writes: { scratch: number, values: number, report: IkReport }, returns: Code };
  /** Writes the chain from joint `base`, or from model space for SINEW_NO_PARENT, to joint `tip`, and its number of rows to `out`: one for each moving joint on the way, and a fixed one for the tip. `sources` receives the rig's joint for each row. One more than the rig has joints is always `capacity` enough. A free, floating or scaled joint on the way is refused, as are a ball on the way towards a root and two coupled joints; the arrays may then be partly written. */
  chain_cut: { takes: { articulation: Pointer<Articulation>, base: number, tip: number, joints: Room, capacity: number, sources: Room, out: Room }, writes: { joints: ChainJoint, sources: number, out: number }, returns: Code };
  /** The words that a prepared chain of this many joints takes; saturated. */
  prepared_chain_len: { takes: { jointCount: number }, writes: {  }, returns: number };
  /** Checks a chain, and writes it to the first sinew_prepared_chain_len of `words`. `sources` are those that sinew_chain_cut gave, or null. */
  chain_prepare: { takes: { joints: Pointer<ChainJoint>, jointCount: number, sources: Pointer<number>, words: Room, wordCount: number }, writes: { words: number }, returns: Code };
  /** Checks a prepared chain wholly, and gives its parts. */
  prepared_chain_inspect: { takes: { chain: Pointer<PreparedChain>, out: Room }, writes: { out: PreparedChainParts }, returns: Code };
  /** sinew_chain_solve, with no check of the joints. */
  prepared_chain_solve: { takes: { chain: Pointer<PreparedChain>, position: Pointer<Vec3>, orientation: Pointer<Quat>, options: Pointer<ChainOptions>, scratch: Room, scratchLen: number, values: Room, valueCount: number, report: Room }, writes: { scratch: number, values: number, report: IkReport }, returns: Code };
  /** Writes the defaults; `size` is sizeof *options. */
  body_options_init: { takes: { options: Room, size: number }, writes: { options: BodyOptions }, returns: Code };
  /** The words of scratch that sinew_body_solve and sinew_body_solve_pose need; saturated. */
  body_scratch_len: { takes: { jointCount: number, valueCount: number, goalCount: number }, writes: {  }, returns: number };
  /** Moves `values`, starting from the pose that they hold, so that the articulation meets the goals. They are first brought within limits and couplings, and stay there. `report_count` is the number of goals, or 0. `options` and `report` may be null. It returns SINEW_OK if every goal that has a weight is reached, and the report has the largest distance that is left of their positions. */
  body_solve: { takes: { articulation: Pointer<Articulation>, request: Pointer<BodyRequest>, options: Pointer<BodyOptions>, scratch: Room, scratchLen: number, values: Room, valueCount: number, goalReports: Room, reportCount: number, report: Room }, writes: { scratch: number, values: number, goalReports: GoalReport, report: IkReport }, returns: Code };
  /** sinew_body_solve over a pose, such as a frame of an animation, which is then the default posture. Only what the joints' degrees of freedom can change is changed. */
  body_solve_pose: { takes: { articulation: Pointer<Articulation>, request: Pointer<BodyRequest>, options: Pointer<BodyOptions>, scratch: Room, scratchLen: number, pose: Room, jointCount: number, goalReports: Room, reportCount: number, report: Room }, writes: { scratch: number, pose: Transform3, goalReports: GoalReport, report: IkReport }, returns: Code };
  /** Adds one call: the `status` that a solver returned, its `report`, and the `ticks` that it took on any clock. After a refusal `report` is not read, and may be null. */
  telemetry_record: { takes: { status: Code, report: Pointer<IkReport>, ticks: number, telemetry: Room }, writes: { telemetry: Telemetry }, returns: Code };
  /** Adds all that `other` saw to `telemetry`. */
  telemetry_merge: { takes: { other: Pointer<Telemetry>, telemetry: Room }, writes: { telemetry: Telemetry }, returns: Code };
  /** The greatest sample that a bucket of a histogram holds. */
  histogram_upper_bound: { takes: { bucket: number }, writes: {  }, returns: number };
  /** Writes the defaults; `size` is sizeof *options. */
  feet_options_init: { takes: { options: Room, size: number }, writes: { options: FeetOptions }, returns: Code };
  /** Fits an animated pose to the ground: moves the joint `pelvis` along up, and rotates the hip, the knee and the ankle of each leg below it. Every point of a foot then lies as far from its ground's plane as the animation has it from the floor. Knees stay in their ranges: where that leaves no way, a swinging foot loses lift, and then the foot on the lowest ground hangs above it. `distances` takes each ankle's distance from its place. It and `out` may be null. */
  feet_plant: { takes: { joints: Pointer<Joint3>, jointCount: number, pelvis: number, legs: Pointer<Leg>, legCount: number, grounds: Pointer<Ground>, options: Pointer<FeetOptions>, pose: Room, distances: Room, out: Room }, writes: { pose: Transform3, distances: number, out: FeetResult }, returns: Code };
  /** Writes the defaults; `size` is sizeof *options. */
  gaze_options_init: { takes: { options: Room, size: number }, writes: { options: GazeOptions }, returns: Code };
  /** Makes an animated pose look at `target`, which is in model space. `spine` runs up the spine and the neck, each joint below the one before it in the rig, and ends with the head. The yaw and the pitch that the head lacks are divided among them by their weights, within their limits, and added to the animation. Each eye, of which there may be none, then looks at the target by itself. `report` may be null; it is that of the worst eye, or with none that of the head. */
  gaze_spread: { takes: { joints: Pointer<Joint3>, jointCount: number, spine: Pointer<GazeJoint>, spineCount: number, eyes: Pointer<Eye>, eyeCount: number, target: Pointer<Vec3>, options: Pointer<GazeOptions>, pose: Room, report: Room }, writes: { pose: Transform3, report: IkReport }, returns: Code };
  /** Writes the defaults; `size` is sizeof *options. */
  ring_options_init: { takes: { options: Room, size: number }, writes: { options: RingOptions }, returns: Code };
  /** The vertices of a ring with this many hull points. */
  ring_vertices_len: { takes: { hullCount: number, coverCorners: boolean }, writes: {  }, returns: number };
  /** The triangles of a ring, at most: a corner that the rim meets needs none. */
  ring_triangles_len: { takes: { hullCount: number, coverCorners: boolean }, writes: {  }, returns: number };
  /** Builds a ring: the rim on the window's edge, the hull, the inner ring and the centre, in that order. The rim and the hull follow the anchor alone. `counts` may be null. */
  ring_build: { takes: { ring: Pointer<Ring>, options: Pointer<RingOptions>, mesh: Pointer<FlatMeshMut>, counts: Room }, writes: { counts: FlatCounts }, returns: Code };
  /** The vertices of a ribbon. */
  ribbon_vertices_len: { takes: { rows: number }, writes: {  }, returns: number };
  /** The triangles of a ribbon. */
  ribbon_triangles_len: { takes: { rows: number }, writes: {  }, returns: number };
  /** Builds a ribbon. Its vertices run down the left side and up the right, and the two of a row blend alike between the bones before and after that row. `counts` may be null. */
  ribbon_build: { takes: { ribbon: Pointer<Ribbon>, mesh: Pointer<FlatMeshMut>, counts: Room }, writes: { counts: FlatCounts }, returns: Code };
  /** The words that vertices with this many influences in all encode to. */
  weighted_vertices_len: { takes: { vertexCount: number, influenceCount: number }, writes: {  }, returns: number };
  /** Encodes vertices whose `positions` are sinew_vec2, and writes how many words that took. */
  weighted_vertices_encode: { takes: { positions: Pointer<Stream | Block>, influences: Pointer<Influences>, vertexCount: number, setup: Pointer<SetupPose2>, words: Room, wordCapacity: number, wordCount: Room }, writes: { words: number, wordCount: number }, returns: Code };
  /** The number of vertices in encoded words. */
  weighted_vertices_count: { takes: { words: Pointer<number>, wordCount: number, out: Room }, writes: { out: number }, returns: Code };
  /** Decodes words to sinew_vec2 `positions` in the mesh's own space and influences, and writes how many vertices they hold. A position is the weighted mean of what its bones say. */
  weighted_vertices_decode: { takes: { words: Pointer<number>, wordCount: number, setup: Pointer<SetupPose2>, positions: Pointer<StreamMut | Block>, influences: Pointer<InfluencesMut>, vertexCapacity: number, vertexCount: Room }, writes: { vertexCount: number }, returns: Code };
  /** Makes one vertex's influences fit for skinning. The weights in `raw` may be on any scale. Repeated joints are merged, the strongest `slot_count` (1 to 8) are kept, and their weights are rounded by largest remainder to sum to exactly 65535. `out` lists them strongest first, and then zeros; the nullable `kept` gets how many there are. */
  influences_clean: { takes: { raw: Pointer<Influence>, rawCount: number, out: Room, slotCount: number, kept: Room }, writes: { out: Influence, kept: number }, returns: Code };
  /** As sinew_influences_clean, to `slot_count` joints and byte weights that sum to exactly 255. */
  influences_clean_u8: { takes: { raw: Pointer<Influence>, rawCount: number, joints: Room, weights: Room, slotCount: number, kept: Room }, writes: { joints: number, weights: number, kept: number }, returns: Code };
  /** Checks that each vertex's weights sum to 65535, on joints below `joint_count`. A refusal gives the vertex's index. */
  influences_check: { takes: { influences: Pointer<Influences>, vertexCount: number, jointCount: number }, writes: {  }, returns: Code };
  /** Poses a sinew_vec2 for each vertex by linear blending, to within 1 LSB. */
  skin2: { takes: { matrices: Pointer<Affine2>, jointCount: number, influences: Pointer<Influences>, positions: Pointer<Stream | Block>, vertexCount: number, first: number, count: number, out: Pointer<StreamMut | Block> }, writes: {  }, returns: Code };
  /** As sinew_skin2, to two floats for each vertex. */
  skin2_to_f32: { takes: { matrices: Pointer<Affine2>, jointCount: number, influences: Pointer<Influences>, positions: Pointer<Stream | Block>, vertexCount: number, first: number, count: number, out: Pointer<StreamMut | Block> }, writes: {  }, returns: Code };
  /** Poses a sinew_dir2 for each vertex that runs along an outline; 0 where the blend vanishes. */
  skin2_tangents: { takes: { matrices: Pointer<Affine2>, jointCount: number, influences: Pointer<Influences>, tangents: Pointer<Stream | Block>, vertexCount: number, first: number, count: number, out: Pointer<StreamMut | Block> }, writes: {  }, returns: Code };
  /** Poses a sinew_dir2 for each vertex that stays at right angles to an outline, on its own side. */
  skin2_normals: { takes: { matrices: Pointer<Affine2>, jointCount: number, influences: Pointer<Influences>, normals: Pointer<Stream | Block>, vertexCount: number, first: number, count: number, out: Pointer<StreamMut | Block> }, writes: {  }, returns: Code };
  /** Writes the defaults; `size` is sizeof *options. */
  skin3_options_init: { takes: { options: Room, size: number }, writes: { options: Skin3Options }, returns: Code };
  /** The words that a palette of this many joints takes. */
  palette_len: { takes: { jointCount: number }, writes: {  }, returns: number };
  /** Prepares a pose for skinning with one of SINEW_SKINNING_*. `world` holds each joint's matrix in model space, and `inverse_bind` its inverse bind matrix; if that is null, `world` holds their products. A product that is out of range or has a factor past +-127 is found as it works, and leaves no palette. */
  palette_prepare: { takes: { world: Pointer<Affine3>, inverseBind: Pointer<Affine3>, jointCount: number, skinning: Skinning, palette: Room, paletteLen: number }, writes: { palette: number }, returns: Code };
  /** Poses `count` vertices from `first` on. The inputs cover all `vertex_count` vertices, and `out` just those posed. A coordinate is within 1 LSB + 1e-6 * (F * (|x| + |y| + |z|) + T) of the exact linear blend, where F is the largest factor in the palette (at least 1) and T the largest translation. An unknown joint, weights that do not sum to 65535 or a position out of range is found as it works, when the vertices before it have been written. */
  skin3: { takes: { palette: Pointer<number>, paletteLen: number, influences: Pointer<Influences>, rest: Pointer<Vertices>, vertexCount: number, first: number, count: number, options: Pointer<Skin3Options>, out: Pointer<VerticesMut> }, writes: {  }, returns: Code };
  /** As sinew_skin3, to the nearest floats of the same results. */
  skin3_to_f32: { takes: { palette: Pointer<number>, paletteLen: number, influences: Pointer<Influences>, rest: Pointer<Vertices>, vertexCount: number, first: number, count: number, options: Pointer<Skin3Options>, out: Pointer<VerticesMut> }, writes: {  }, returns: Code };
  /** Writes the order in which a mesh skins fastest: the index of each vertex in turn. Whatever else is indexed by vertex, such as its triangles and UVs, must then follow that order. */
  skinning_order: { takes: { influences: Pointer<Influences>, order: Room, vertexCount: number }, writes: { order: number }, returns: Code };
  /** Checks a mesh, and gives the words that its prepared form takes. */
  prepared_mesh_word_count: { takes: { source: Pointer<MeshSource>, out: Room }, writes: { out: number }, returns: Code };
  /** Checks a mesh, and packs it into `words`. */
  mesh_prepare: { takes: { source: Pointer<MeshSource>, words: Room, wordCount: number }, writes: { words: number }, returns: Code };
  /** Checks the joints and weights of a prepared mesh, and says what it holds. The calls below look only at its header: words that this refuses give them wrong numbers, and no worse. */
  prepared_mesh_check: { takes: { mesh: Pointer<PreparedMesh>, out: Room }, writes: { out: PreparedMeshInfo }, returns: Code };
  /** The words that the palette of a prepared mesh of this many joints takes; 0 unless `skinning` is one of SINEW_SKINNING_*. */
  mesh_palette_len: { takes: { jointCount: number, skinning: Skinning }, writes: {  }, returns: number };
  /** Makes this mesh's palette with one of SINEW_SKINNING_*, in sinew_mesh_palette_len words. `world` holds the matrix in model space of every joint of the rig. A joint is out of range if it scales its vertices by about 100 or more, or takes a corner of the cube about itself that holds them out of range. That, or a missing joint, is found as it works, and leaves no palette. */
  prepared_mesh_palette: { takes: { mesh: Pointer<PreparedMesh>, world: Pointer<Affine3>, jointCount: number, skinning: Skinning, palette: Room, paletteLen: number }, writes: { palette: number }, returns: Code };
  /** Poses `count` vertices from `first` on, with this mesh's own palette; `out` covers just those. */
  prepared_mesh_skin: { takes: { mesh: Pointer<PreparedMesh>, palette: Pointer<number>, paletteLen: number, first: number, count: number, options: Pointer<Skin3Options>, out: Pointer<VerticesMut> }, writes: {  }, returns: Code };
  /** As sinew_prepared_mesh_skin, to the nearest floats of the same results. */
  prepared_mesh_skin_to_f32: { takes: { mesh: Pointer<PreparedMesh>, palette: Pointer<number>, paletteLen: number, first: number, count: number, options: Pointer<Skin3Options>, out: Pointer<VerticesMut> }, writes: {  }, returns: Code };
  /** Writes the defaults; `size` is sizeof *options. */
  bind_options_init: { takes: { options: Room, size: number }, writes: { options: BindOptions }, returns: Code };
  /** The words of scratch that binding a mesh takes; 0 for input that sinew_bind would refuse. */
  bind_scratch_len: { takes: { mesh: Pointer<Mesh>, jointCount: number, options: Pointer<BindOptions> }, writes: {  }, returns: number };
  /** The voxels that binding lays over a mesh, in the mesh's space. */
  bind_grid: { takes: { mesh: Pointer<Mesh>, options: Pointer<BindOptions>, out: Room }, writes: { out: VoxelGrid }, returns: Code };
  /** Weights any triangle soup to a skeleton, by the method that the options name. Every vertex gets weights, strongest first, and vertices at one position get the same ones. The joints in `left_out` get none, and nor do controls. */
  bind: { takes: { mesh: Pointer<Mesh>, pose: Pointer<BindPose>, leftOut: Pointer<number>, leftOutCount: number, options: Pointer<BindOptions>, scratch: Room, scratchLen: number, out: Pointer<InfluencesMut> }, writes: { scratch: number }, returns: Code };
  /** The first stage of sinew_bind: voxelises the mesh and lays the bones in it. The scratch then holds all that the later stages need. */
  bind_prepare: { takes: { mesh: Pointer<Mesh>, pose: Pointer<BindPose>, leftOut: Pointer<number>, leftOutCount: number, options: Pointer<BindOptions>, scratch: Room, scratchLen: number }, writes: { scratch: number }, returns: Code };
  /** As sinew_bind_prepare, where the joints in `deforming` are never taken for controls. */
  bind_prepare_with_deforming: { takes: { mesh: Pointer<Mesh>, pose: Pointer<BindPose>, leftOut: Pointer<number>, leftOutCount: number, deforming: Pointer<number>, deformingCount: number, options: Pointer<BindOptions>, scratch: Room, scratchLen: number }, writes: { scratch: number }, returns: Code };
  /** Writes, for each joint of bound or prepared scratch, 1 if it was found to be a control and so gets no weight, and otherwise 0. */
  bind_controls: { takes: { scratch: Pointer<number>, scratchLen: number, isControl: Room, jointCount: number }, writes: { isControl: number }, returns: Code };
  /** Measures the influence of `count` joints, from `first` on, into prepared scratch. */
  bind_measure: { takes: { first: number, count: number, scratch: Room, scratchLen: number }, writes: { scratch: number }, returns: Code };
  /** Takes the joints that were measured in `other`, a copy of the prepared scratch, into `scratch`. */
  bind_merge: { takes: { other: Pointer<number>, otherLen: number, scratch: Room, scratchLen: number }, writes: { scratch: number }, returns: Code };
  /** Writes the influences of `count` vertices, from `first` on, once every joint has been measured. `out` covers just those vertices. */
  bind_write: { takes: { scratch: Pointer<number>, scratchLen: number, first: number, count: number, out: Pointer<InfluencesMut> }, writes: {  }, returns: Code };
  /** Writes the voxelised mesh in bound or prepared scratch as one density for each voxel of sinew_bind_grid: 1 in the body, 0.5 in loose parts that no bone leads to, and 0 outside. */
  bind_densities: { takes: { scratch: Pointer<number>, scratchLen: number, densities: Room, densityCount: number }, writes: { densities: number }, returns: Code };
  /** Writes the defaults; `size` is sizeof *options. */
  copy_weights_options_init: { takes: { options: Room, size: number }, writes: { options: CopyWeightsOptions }, returns: Code };
  /** The words of scratch that copying weights takes; 0 for input that sinew_copy_weights would refuse. */
  copy_weights_scratch_len: { takes: { body: Pointer<Mesh>, mesh: Pointer<Mesh>, options: Pointer<CopyWeightsOptions> }, writes: {  }, returns: number };
  /** Gives `mesh` the weights of the `body` under it, which lies in the same space. Where the two are close, a vertex gets the weights of the nearest place on the body; further away they are filled in smoothly. */
  copy_weights: { takes: { body: Pointer<Mesh>, weights: Pointer<Influences>, mesh: Pointer<Mesh>, options: Pointer<CopyWeightsOptions>, scratch: Room, scratchLen: number, out: Pointer<InfluencesMut> }, writes: { scratch: number }, returns: Code };
  /** Gives the joints in `kept` exactly the weights that they have in `old`, and scales the other joints in `weights` to what that leaves. Bind with the kept joints left out, and then call this. A vertex gets at most `max_influences` joints, unless its kept ones and one other are more. */
  keep_weights: { takes: { old: Pointer<Influences>, vertexCount: number, kept: Pointer<number>, keptCount: number, maxInfluences: number, weights: Pointer<InfluencesMut> }, writes: {  }, returns: Code };
  /** Gives some vertices wholly to the joint that has the most weight on them, so that they move as one and do not bend. `weights` covers just those vertices. */
  make_rigid: { takes: { vertexCount: number, weights: Pointer<InfluencesMut> }, writes: {  }, returns: Code };
  /** Checks a table, as every function that takes one does: its version, pulse ranges, curves, calibrations and limits. The error's index is the servo's. */
  servo_check: { takes: { servos: Pointer<Servo>, servoCount: number }, writes: {  }, returns: Code };
  /** The pulse for a joint angle, at once and with no limit on speed. */
  servo_pulse_at: { takes: { servo: Pointer<Servo>, angle: number, out: Room }, writes: { out: ServoPulse }, returns: Code };
  /** The joint's angle at a level from 0, its lower limit, to 1, its upper one: how far open a jaw or an eyelid is. The level is clamped. */
  servo_angle_at: { takes: { servo: Pointer<Servo>, level: number, out: Room }, writes: { out: number }, returns: Code };
  /** The joint angles that the pulse range reaches, whatever the limits say; with a curve, from its first point to its last. A solver's limits should lie inside. */
  servo_reach: { takes: { servo: Pointer<Servo>, minAngle: Room, maxAngle: Room }, writes: { minAngle: number, maxAngle: number }, returns: Code };
  /** A pulse's width for a timer that counts `period_ticks` (1 to 2^31 - 1) in `period_us` (1 to 1000000), or 0 for no pulse. It is the nearest count that lies inside the servo's range; a range that is longer than the period or holds no whole tick is refused. */
  servo_pulse_ticks: { takes: { pulse: Pointer<ServoPulse>, periodUs: number, periodTicks: number, out: Room }, writes: { out: number }, returns: Code };
  /** Starts every joint that is off, at its parked position: the first `delay_us` after the next update, and each of the others `stagger_us` after the one before, to spare the power supply. */
  joints_start: { takes: { delayUs: number, staggerUs: number, states: Room, stateCount: number }, writes: { states: JointState }, returns: Code };
  /** Switches each joint on at once, at rest where it was measured to be, and with no goal. From outside its limits, it moves only towards them. */
  joints_start_at: { takes: { values: Pointer<number>, count: number, states: Room }, writes: { states: JointState }, returns: Code };
  /** Gives each joint a sample of a moving goal: where it should be at the end of the next update. Give each sample once. While the samples keep within a joint's limits it is on them, with no lag; updates between samples carry their motion on. */
  joints_follow: { takes: { values: Pointer<number>, count: number, states: Room }, writes: { states: JointState }, returns: Code };
  /** Gives each joint a place to stop, which it heads for as quickly as its limits allow. A joint that is not on yet keeps the goal until it is. */
  joints_set_goals: { takes: { values: Pointer<number>, count: number, states: Room }, writes: { states: JointState }, returns: Code };
  /** Brakes each joint as hard as its limits allow, and then holds it still. */
  joints_stop: { takes: { states: Room, stateCount: number }, writes: { states: JointState }, returns: Code };
  /** Ends the output of each joint's actuators, and forgets its goal. */
  joints_switch_off: { takes: { states: Room, stateCount: number }, writes: { states: JointState }, returns: Code };
  /** What one joint is doing. */
  joint_inspect: { takes: { state: Pointer<JointState>, out: Room }, writes: { out: JointReport }, returns: Code };
  /** Starts every servo that is off, at its parked angle: the first `delay_us` after the next update, and each of the others `stagger_us` after the one before, to spare the power supply. */
  servo_start: { takes: { delayUs: number, staggerUs: number, states: Room, stateCount: number }, writes: { states: ServoState }, returns: Code };
  /** Gives each servo a joint angle to head for, from whatever motion it has. Goals are clamped to the limits, and a servo that is not on yet keeps its goal until it is. */
  servo_set_goals: { takes: { goals: Pointer<number>, goalCount: number, states: Room }, writes: { states: ServoState }, returns: Code };
  /** Gives each servo whose index is in `members` its angle from `goals`, and slows the quicker ones so that all arrive together: as soon as the slowest can, but not before `least_us`. A servo that is not on yet only keeps its goal. `duration_us`, which may be null, takes the move's time. A member of 65535, which stands for a joint with no servo, is skipped with its goal. */
  servo_move_together: { takes: { servos: Pointer<Servo>, servoCount: number, members: Pointer<number>, memberCount: number, goals: Pointer<number>, leastUs: number, states: Room, durationUs: Room }, writes: { states: ServoState, durationUs: number }, returns: Code };
  /** Brakes each servo as hard as its limit on acceleration allows, and then holds it still. */
  servo_stop: { takes: { states: Room, stateCount: number }, writes: { states: ServoState }, returns: Code };
  /** Ends each servo's pulses and forgets its goal. Most servos then go limp. */
  servo_switch_off: { takes: { states: Room, stateCount: number }, writes: { states: ServoState }, returns: Code };
  /** Moves every servo on by `elapsed_us`, which may be any time, and writes its pulse. `states` and `pulses` have one element for each servo. */
  servo_update: { takes: { servos: Pointer<Servo>, servoCount: number, elapsedUs: number, states: Room, pulses: Room }, writes: { states: ServoState, pulses: ServoPulse }, returns: Code };
  /** What one servo is doing. */
  servo_inspect: { takes: { state: Pointer<ServoState>, out: Room }, writes: { out: ServoReport }, returns: Code };
  /** The words that are enough for any rig with this many joints and actuators; saturated. */
  actuator_rig_len: { takes: { jointCount: number, actuatorCount: number }, writes: {  }, returns: number };
  /** Writes a rig to the front of `words`, which may be partly written after a refusal. A joint's limits are narrowed to the travel of any actuator that drives it alone, and to the limits of the joints that it leads. A coupled joint has one leader; an actuator's mix serves for more. */
  actuator_rig_prepare: { takes: { joints: Pointer<MotionLimits>, jointCount: number, couplings: Pointer<Coupling>, couplingCount: number, actuators: Pointer<Actuator>, actuatorCount: number, words: Room, wordCount: number }, writes: { words: number }, returns: Code };
  /** Checks all of a rig's words, and gives its sizes. Other calls look only at its header. */
  actuator_rig_check: { takes: { rig: Pointer<ActuatorRig>, out: Room }, writes: { out: ActuatorRigInfo }, returns: Code };
  /** A joint's limits, narrowed to what its own actuators and the joints coupled to it allow. */
  actuator_rig_limits: { takes: { rig: Pointer<ActuatorRig>, joint: number, out: Room }, writes: { out: MotionLimits }, returns: Code };
  /** Switches every joint on where it is, from what each actuator reports in microseconds or counts. The next outputs repeat those, so nothing jumps. A joint with no actuator is parked, and one whose actuators are all SINEW_ACTUATOR_UNKNOWN_OUTPUT is switched off. */
  actuator_rig_start_from: { takes: { rig: Pointer<ActuatorRig>, measured: Pointer<number>, actuatorCount: number, states: Room, jointCount: number }, writes: { states: JointState }, returns: Code };
  /** Writes the joints' values at which the actuators have these outputs, which are in 256ths of a microsecond or a count. Joint limits are not applied. A joint with no actuator is parked. */
  actuator_rig_positions_at: { takes: { rig: Pointer<ActuatorRig>, fineOutputs: Pointer<number>, actuatorCount: number, values: Room, jointCount: number }, writes: { values: number }, returns: Code };
  /** Moves every joint on by `dt_us`, which may be any time, and writes each actuator's output. */
  actuator_rig_update: { takes: { rig: Pointer<ActuatorRig>, dtUs: number, states: Room, jointCount: number, outputs: Room, actuatorCount: number }, writes: { states: JointState, outputs: ActuatorOutput }, returns: Code };
  /** sinew_actuator_rig_update with the same results, for a rig that has no groups and no limit on jerk. Firmware that calls only this leaves their code out. */
  actuator_rig_update_lean: { takes: { rig: Pointer<ActuatorRig>, dtUs: number, states: Room, jointCount: number, outputs: Room, actuatorCount: number }, writes: { states: JointState, outputs: ActuatorOutput }, returns: Code };
  /** The smallest grid with a tile for each joint. */
  layout_grid_for: { takes: { jointCount: number }, writes: {  }, returns: number };
  /** The gutter in UV units that spans `texels` of an image `side` texels wide, rounded up. */
  layout_gutter_for: { takes: { texels: number, side: number }, writes: {  }, returns: number };
  /** The tile of a joint. */
  layout_tile: { takes: { layout: Pointer<Layout>, joint: number, out: Room }, writes: { out: UvRect }, returns: Code };
  /** The chart of a joint: its tile without the gutter. */
  layout_chart: { takes: { layout: Pointer<Layout>, joint: number, out: Room }, writes: { out: UvRect }, returns: Code };
  /** The joint whose tile holds a coordinate. Past the last tile it returns SINEW_NOT_FOUND and writes nothing. */
  layout_joint_at: { takes: { layout: Pointer<Layout>, uv: Pointer<Uv>, out: Room }, writes: { out: number }, returns: Code };
  /** The texels of a `width` x `height` image whose centres a tile or a chart holds. */
  uv_rect_texels: { takes: { rect: Pointer<UvRect>, width: number, height: number, out: Room }, writes: { out: Rect }, returns: Code };
  /** Writes the defaults; `size` is sizeof *options. */
  chart_options_init: { takes: { options: Room, size: number }, writes: { options: ChartOptions }, returns: Code };
  /** The scratch words for sinew_charts_fit, sinew_unwrap_count and sinew_unwrap. */
  unwrap_scratch_len: { takes: { vertexCount: number, triangleCount: number, jointCount: number }, writes: {  }, returns: number };
  /** Writes a cylinder for each joint of `pose` and the joint of each triangle of `mesh`.  With `vertex_joints`, one for each vertex, a triangle goes to the joint of two of its corners, or else of its first. With only `influences` it goes to its strongest joint. With both null each vertex goes to the nearest segment from a parent to its joint.  The cut lies towards the joint's own +x, or its +z where the axis is within 45 degrees of x. */
  charts_fit: { takes: { mesh: Pointer<Mesh>, pose: Pointer<BindPose>, influences: Pointer<Influences>, vertexJoints: Pointer<number>, options: Pointer<ChartOptions>, scratch: Room, scratchLen: number, cylinders: Room, owners: Room }, writes: { scratch: number, cylinders: Cylinder, owners: number }, returns: Code };
  /** The exact size of what sinew_unwrap writes, which is the same for every layout. */
  unwrap_count: { takes: { mesh: Pointer<Mesh>, charts: Pointer<Charts>, scratch: Room, scratchLen: number, out: Room }, writes: { scratch: number, out: UnwrapCounts }, returns: Code };
  /** Writes the mesh with atlas coordinates to the start of the outputs, and its size to `out`.  The surface is unchanged and every triangle lies inside one chart. Triangles across a cut or around a pole are split, and so are their neighbours. They come joint by joint, with three `indices` each; the nullable `source_triangles` takes the index that each had in the original. */
  unwrap: { takes: { mesh: Pointer<Mesh>, charts: Pointer<Charts>, layout: Pointer<Layout>, scratch: Room, scratchLen: number, vertices: Room, vertexCapacity: number, indices: Room, sourceTriangles: Room, triangleCapacity: number, out: Room }, writes: { scratch: number, vertices: AtlasVertex, indices: number, sourceTriangles: number, out: UnwrapCounts }, returns: Code };
  /** Maps one point of the rest pose to the chart of `joint`, or for SINEW_ANY_JOINT to that of the nearest cylinder. */
  charts_map_point: { takes: { cylinders: Pointer<Cylinder>, jointCount: number, layout: Pointer<Layout>, point: Pointer<Vec3>, joint: number, out: Room }, writes: { out: AtlasPoint }, returns: Code };
  /** The distance of a point from the straight part of a cylinder's axis, saturated. */
  cylinder_distance: { takes: { cylinder: Pointer<Cylinder>, point: Pointer<Vec3>, out: Room }, writes: { out: number }, returns: Code };
  /** Carries a sinew_vec3, such as the position. */
  carry_vec3: { takes: { vertices: Pointer<AtlasVertex>, vertexCount: number, source: Pointer<Stream | Block>, sourceCount: number, out: Pointer<StreamMut | Block> }, writes: {  }, returns: Code };
  /** Carries a sinew_vec2, such as the old texture coordinates. */
  carry_vec2: { takes: { vertices: Pointer<AtlasVertex>, vertexCount: number, source: Pointer<Stream | Block>, sourceCount: number, out: Pointer<StreamMut | Block> }, writes: {  }, returns: Code };
  /** Carries a sinew_dir3, such as the normal. A blend is brought back to length 1. */
  carry_dir3: { takes: { vertices: Pointer<AtlasVertex>, vertexCount: number, source: Pointer<Stream | Block>, sourceCount: number, out: Pointer<StreamMut | Block> }, writes: {  }, returns: Code };
  /** Carries joints and weights, strongest first, keeping as many as `out` has slots for. */
  carry_influences: { takes: { vertices: Pointer<AtlasVertex>, vertexCount: number, source: Pointer<Influences>, sourceCount: number, out: Pointer<InfluencesMut> }, writes: {  }, returns: Code };
  /** Writes the defaults; `size` is sizeof *options. */
  pack_options_init: { takes: { options: Room, size: number }, writes: { options: PackOptions }, returns: Code };
  /** The scratch words for sinew_atlas_pack. */
  atlas_pack_scratch_len: { takes: { vertexCount: number, triangleCount: number, size: number }, writes: {  }, returns: number };
  /** Cuts a mesh into charts with little stretch, none a mirror image, and packs them into one map.  `indices` gets the mesh's triangles in their order, corner for corner, as indices of `vertices`; three of those for each triangle are always enough. Each copies one old vertex. Vertices at one position count as one, and a face with no area collapses onto a UV beside it.  The nullable `importance` has a number from 1/16 to 16 for each triangle: where it is twice as large, a length gets twice the texels.  With SINEW_ERROR_MAP_TOO_SMALL, the error's index is a size that will do. */
  atlas_pack: { takes: { mesh: Pointer<Mesh>, importance: Pointer<number>, options: Pointer<PackOptions>, scratch: Room, scratchLen: number, vertices: Room, vertexCapacity: number, indices: Room, out: Room }, writes: { scratch: number, vertices: PackedVertex, indices: number, out: PackCounts }, returns: Code };
  /** The scratch words for sinew_atlas_measure_uvs; 0 for a size that it refuses. */
  uv_quality_scratch_len: { takes: { size: number }, writes: {  }, returns: number };
  /** Measures the UVs of the triangles that share one map, judging overlap at `size` x `size` texels. `uvs` are fractions of the map, and may lie outside it. */
  atlas_measure_uvs: { takes: { mesh: Pointer<Mesh>, uvs: Pointer<Stream | Block>, size: number, scratch: Room, scratchLen: number, out: Room }, writes: { scratch: number, out: UvQuality }, returns: Code };
  /** The scratch words for sinew_atlas_measure_quality; 0 for a grid that is not valid. */
  atlas_quality_scratch_len: { takes: { grid: number, side: number }, writes: {  }, returns: number };
  /** Measures an atlas on its rest pose, judging overlap on a map of `side` x `side` texels. */
  atlas_measure_quality: { takes: { surface: Pointer<AtlasMesh>, side: number, scratch: Room, scratchLen: number, out: Room }, writes: { scratch: number, out: AtlasQuality }, returns: Code };
  /** The bytes in the TEXC section of a mesh. */
  texc_len: { takes: { vertexCount: number }, writes: {  }, returns: number };
  /** Writes the section for a stream of sinew_uv to the start of `bytes`. A vertex's joint is the one whose tile holds it. */
  texc_write: { takes: { uvs: Pointer<Stream | Block>, vertexCount: number, layout: Pointer<Layout>, bytes: Room, byteCapacity: number }, writes: { bytes: number }, returns: Code };
  /** Checks a whole section and writes its header, and its vertices unless `vertices` is null. */
  texc_read: { takes: { bytes: Pointer<number>, byteCount: number, vertices: Room, vertexCapacity: number, out: Room }, writes: { vertices: AtlasPoint, out: TexcHeader }, returns: Code };
  /** Fades each joint from the show to a value in `fade_us`, as for eyes that follow a target. Call it again whenever the values change: the fade goes on from where it is. */
  show_channels_take_over: { takes: { values: Pointer<number>, count: number, fadeUs: number, channels: Room }, writes: { channels: ShowChannel }, returns: Code };
  /** sinew_show_channels_take_over with levels from 0, a joint's lower limit, to 1, its upper one: how far a sound opens a jaw. The levels are clamped. */
  show_channels_take_over_at_levels: { takes: { levels: Pointer<number>, count: number, fadeUs: number, channels: Room }, writes: { channels: ShowChannel }, returns: Code };
  /** Fades each joint back to the show in `fade_us`. */
  show_channels_release: { takes: { fadeUs: number, channels: Room, count: number }, writes: { channels: ShowChannel }, returns: Code };
  /** Adds an offset to whatever else each joint is told, until it is set to 0: a head that turns towards someone and still nods as the show says. */
  show_channels_set_offsets: { takes: { offsets: Pointer<number>, count: number, channels: Room }, writes: { channels: ShowChannel }, returns: Code };
  /** Checks all of the words, as sinew_asset_shows has, and gives the number of shows. Other calls look only at the headers. */
  shows_check: { takes: { shows: Pointer<Shows>, out: Room }, writes: { out: number }, returns: Code };
  /** The length and the sizes of one show. */
  show_inspect: { takes: { shows: Pointer<Shows>, show: number, out: Room }, writes: { out: ShowInfo }, returns: Code };
  /** Writes a show's pose at a time, which is clamped, with each joint within its limits: where to start the joints, or send them, before the show plays. */
  show_pose: { takes: { shows: Pointer<Shows>, show: number, rig: Pointer<ActuatorRig>, timeUs: bigint, values: Room, jointCount: number }, writes: { values: number }, returns: Code };
  /** Starts a show from its beginning, and cross-fades to it in `fade_us` from whatever the joints were doing. An earlier show plays on as it fades out, but fires no more cues. */
  show_player_play: { takes: { player: Room, shows: Pointer<Shows>, show: number, playback: Playback, fadeUs: number }, writes: { player: ShowPlayer }, returns: Code };
  /** Cross-fades in `fade_us` to another time of the show, which is clamped to its length. Cues fire again from just after that time. */
  show_player_seek: { takes: { player: Room, shows: Pointer<Shows>, timeUs: bigint, fadeUs: number }, writes: { player: ShowPlayer }, returns: Code };
  /** Ends the show where it is. The joints brake as their limits allow, and the player is idle. */
  show_player_stop: { takes: { player: Room }, writes: { player: ShowPlayer }, returns: Code };
  /** Cross-fades to the parked pose in `fade_us`, after which the player is idle. */
  show_player_park: { takes: { player: Room, fadeUs: number }, writes: { player: ShowPlayer }, returns: Code };
  /** Moves on by `dt_us`, which may be any time: gives each joint the goal that the shows and its channel make, and then does sinew_actuator_rig_update. There is a channel for each joint. */
  show_player_update: { takes: { player: Room, shows: Pointer<Shows>, rig: Pointer<ActuatorRig>, dtUs: number, channels: Room, channelCount: number, states: Room, jointCount: number, outputs: Room, actuatorCount: number }, writes: { player: ShowPlayer, channels: ShowChannel, states: JointState, outputs: ActuatorOutput }, returns: Code };
  /** sinew_show_player_update with the same results, for a rig that has no groups and no limit on jerk. Firmware that calls only this leaves their code out. */
  show_player_update_lean: { takes: { player: Room, shows: Pointer<Shows>, rig: Pointer<ActuatorRig>, dtUs: number, channels: Room, channelCount: number, states: Room, jointCount: number, outputs: Room, actuatorCount: number }, writes: { player: ShowPlayer, channels: ShowChannel, states: JointState, outputs: ActuatorOutput }, returns: Code };
  /** Writes the cues that the show has passed, in order, and their `count`. Each is given once, however long a step was, and those that do not fit wait for the next call. Starting, seeking or stopping drops them. Their names are SINEW_ITEM_EVENT's. */
  show_player_take_cues: { takes: { player: Room, shows: Pointer<Shows>, cues: Room, capacity: number, count: Room }, writes: { player: ShowPlayer, cues: Event, count: number }, returns: Code };
  /** What a player is doing. */
  show_player_inspect: { takes: { player: Pointer<ShowPlayer>, out: Room }, writes: { out: ShowPlayerReport }, returns: Code };
  /** The fraction of the way that is done at a fraction of the time, which is clamped to 0..1. BACK and ELASTIC leave that range on the way. */
  easing_at: { takes: { easing: Easing, time: number, out: Room }, writes: { out: number }, returns: Code };
  /** Writes the members' values at a fraction of the way, which is clamped to +-2. Past its ends a path goes straight on. */
  joint_path_pose_at: { takes: { path: Pointer<JointPath>, progress: number, values: Room, valueCount: number }, writes: { values: number }, returns: Code };
  /** Fills `waypoints` with poses for a path on which a chain's tip goes straight from where `start` puts it to `position`, and rotates evenly to `orientation` unless that is null. `capacity` is a multiple of `value_count`; 17 poses suit a line as long as a link or two. `scratch` is as for sinew_chain_solve. `options` and `report` may be null. The report's distance is the farthest that the tip strays from the line, and the status is SINEW_OK only if that is within the options' tolerances. After a refusal the waypoints may be partly written. */
  plan_line: { takes: { joints: Pointer<ChainJoint>, jointCount: number, start: Pointer<number>, valueCount: number, position: Pointer<Vec3>, orientation: Pointer<Quat>, options: Pointer<ChainOptions>, scratch: Room, scratchLen: number, waypoints: Room, capacity: number, report: Room }, writes: { scratch: number, waypoints: number, report: IkReport }, returns: Code };
  /** Plans a move along `path`, from rest to rest. It takes `duration_us`, or longer where a joint's limits need that; 0 is as quick as they allow. Joints that are not at rest on the first waypoint catch up with the path, within their limits. */
  timed_move_start: { takes: { rig: Pointer<ActuatorRig>, path: Pointer<JointPath>, durationUs: number, easing: Easing, out: Room }, writes: { out: TimedMove }, returns: Code };
  /** Moves on by `dt_us`, and gives the path's joints their goals for a sinew_actuator_rig_update of the same time. `path` is the one that it was planned for. Once it has finished it leaves the joints alone. */
  timed_move_update: { takes: { path: Pointer<JointPath>, dtUs: number, timedMove: Room, states: Room, stateCount: number }, writes: { timedMove: TimedMove, states: JointState }, returns: Code };
  /** Brakes as hard as the limits allow, on the path. Go on with updates until it has finished. */
  timed_move_stop: { takes: { timedMove: Room }, writes: { timedMove: TimedMove }, returns: Code };
  /** How far a move has come. */
  timed_move_inspect: { takes: { timedMove: Pointer<TimedMove>, out: Room }, writes: { out: TimedMoveReport }, returns: Code };
  /** Writes the defaults; `size` is sizeof *options. */
  brush_options_init: { takes: { options: Room, size: number }, writes: { options: BrushOptions }, returns: Code };
  /** The bytes of a stroke mask for maps of this size, whose texels add up to `bytes_per_texel`. */
  paint_mask_len: { takes: { width: number, height: number, bytesPerTexel: number }, writes: {  }, returns: number };
  /** Ends the stroke in some areas, such as the rectangles that it changed. They may be the canvas's own list. */
  canvas_clear_mask: { takes: { canvas: Pointer<Canvas>, areas: Pointer<Rect>, areaCount: number }, writes: {  }, returns: Code };
  /** The position of a texture coordinate. */
  canvas_uv_position: { takes: { canvas: Pointer<Canvas>, uv: Pointer<Uv>, out: Room }, writes: { out: Vec2 }, returns: Code };
  /** The position at fractions from 0 to 1 across and down a joint's chart. */
  canvas_chart_position: { takes: { canvas: Pointer<Canvas>, joint: number, shares: Pointer<Vec2>, out: Room }, writes: { out: Vec2 }, returns: Code };
  /** Paints the texels of a joint's tile that lie within the brush's radius of `center`, measured around the cylinder, each once. Nothing wraps in v. */
  paint_dab: { takes: { joint: number, center: Pointer<Vec2>, values: Pointer<Color>, valueCount: number, brush: Pointer<BrushOptions>, canvas: Pointer<Canvas>, texelCount: Room }, writes: { texelCount: number }, returns: Code };
  /** The part of a dab that is within the radius by flat distance. Alone, it tears at the cut. */
  paint_planar_dab: { takes: { joint: number, center: Pointer<Vec2>, values: Pointer<Color>, valueCount: number, brush: Pointer<BrushOptions>, canvas: Pointer<Canvas>, texelCount: Room }, writes: { texelCount: number }, returns: Code };
  /** The rest of a dab: exactly the texels that sinew_paint_planar_dab() misses. */
  paint_seam_bleed: { takes: { joint: number, center: Pointer<Vec2>, values: Pointer<Color>, valueCount: number, brush: Pointer<BrushOptions>, canvas: Pointer<Canvas>, texelCount: Room }, writes: { texelCount: number }, returns: Code };
  /** Writes the defaults; `size` is sizeof *options. */
  stroke_options_init: { takes: { options: Room, size: number }, writes: { options: StrokeOptions }, returns: Code };
  /** Paints dabs along the line through `points`. Between two points it goes the short way round, so a ring takes at least three. Without a mask the dabs build up where they overlap. */
  paint_stroke: { takes: { joint: number, points: Pointer<StrokePoint>, pointCount: number, values: Pointer<Color>, valueCount: number, brush: Pointer<BrushOptions>, options: Pointer<StrokeOptions>, canvas: Pointer<Canvas>, result: Room }, writes: { result: StrokeResult }, returns: Code };
  /** Writes the defaults; `size` is sizeof *options. */
  pick_options_init: { takes: { options: Room, size: number }, writes: { options: PickOptions }, returns: Code };
  /** The words in the picking index of a mesh. */
  pick_index_len: { takes: { triangleCount: number }, writes: {  }, returns: number };
  /** Builds the picking index of a mesh. */
  pick_index_build: { takes: { mesh: Pointer<Mesh>, index: Room, indexLen: number }, writes: { index: number }, returns: Code };
  /** Brings an index up to date with a new pose of the mesh that it was built for, in linear time. */
  pick_index_refit: { takes: { mesh: Pointer<Mesh>, index: Room, indexLen: number }, writes: { index: number }, returns: Code };
  /** The words in a picking index that also holds the joint of each triangle. */
  pick_index_with_joints_len: { takes: { triangleCount: number }, writes: {  }, returns: number };
  /** Adds to a built index of sinew_pick_index_with_joints_len() words the joint with the most weight on each triangle. A hit then names that joint, and every `joint` option means it, in place of the joint of a tile. Refitting keeps the joints, and building again forgets them. */
  pick_index_assign_joints: { takes: { mesh: Pointer<Mesh>, influences: Pointer<Influences>, index: Room, indexLen: number }, writes: { index: number }, returns: Code };
  /** The first place that a ray meets. The direction may have any length. On a miss it returns SINEW_NOT_FOUND and writes nothing. */
  pick_ray: { takes: { picker: Pointer<Picker>, origin: Pointer<Vec3>, direction: Pointer<Dir3>, options: Pointer<PickOptions>, hit: Room }, writes: { hit: Hit }, returns: Code };
  /** The place nearest to a point. With none in reach it returns SINEW_NOT_FOUND and writes nothing. */
  pick_nearest: { takes: { picker: Pointer<Picker>, point: Pointer<Vec3>, options: Pointer<PickOptions>, hit: Room }, writes: { hit: Hit }, returns: Code };
  /** Writes the defaults; `size` is sizeof *options. */
  surface_options_init: { takes: { options: Room, size: number }, writes: { options: SurfaceOptions }, returns: Code };
  /** The words in the coverage of maps of this size: exactly one for each texel. */
  surface_coverage_len: { takes: { width: number, height: number }, writes: {  }, returns: number };
  /** Notes which texels of `width` x `height` maps the mesh covers. It holds for every pose. The brush works in these words, and leaves them as they were. Paint runs on two texels past a chart; maps with mip levels need sinew_padded_coverage_build() instead. */
  surface_coverage_build: { takes: { surface: Pointer<AtlasMesh>, width: number, height: number, coverage: Room, coverageLen: number }, writes: { coverage: number }, returns: Code };
  /** Paints the surface around `center`, blending each texel once. */
  paint_surface_dab: { takes: { picker: Pointer<Picker>, center: Pointer<Vec3>, values: Pointer<Color>, valueCount: number, brush: Pointer<BrushOptions>, options: Pointer<SurfaceOptions>, coverage: Room, coverageLen: number, canvas: Pointer<Canvas>, texelCount: Room }, writes: { coverage: number, texelCount: number }, returns: Code };
  /** Paints dabs along the straight lines between `points`. In `stroke`, `lead` is in the mesh's units and `seam_bleed` plays no part. Without a mask the dabs build up where they overlap. */
  paint_surface_stroke: { takes: { picker: Pointer<Picker>, points: Pointer<SurfacePoint>, pointCount: number, values: Pointer<Color>, valueCount: number, brush: Pointer<BrushOptions>, options: Pointer<SurfaceOptions>, stroke: Pointer<StrokeOptions>, coverage: Room, coverageLen: number, canvas: Pointer<Canvas>, result: Room }, writes: { coverage: number, result: StrokeResult }, returns: Code };
  /** Writes the defaults; `size` is sizeof *options. */
  padding_options_init: { takes: { options: Room, size: number }, writes: { options: PaddingOptions }, returns: Code };
  /** The words in the padded coverage of maps of this size: a little more than one for each texel. */
  padded_coverage_len: { takes: { width: number, height: number }, writes: {  }, returns: number };
  /** Notes which texels of `width` x `height` maps the mesh covers, and gives each texel around its charts to the nearest of those. It holds for every pose. Painting works in these words, and leaves them as they were. */
  padded_coverage_build: { takes: { surface: Pointer<AtlasMesh>, width: number, height: number, options: Pointer<PaddingOptions>, coverage: Room, coverageLen: number }, writes: { coverage: number }, returns: Code };
  /** Writes the defaults; `size` is sizeof *options. */
  decal_options_init: { takes: { options: Room, size: number }, writes: { options: DecalOptions }, returns: Code };
  /** The words of a prepared decal image of this size: about four for every three pixels. */
  decal_image_len: { takes: { width: number, height: number }, writes: {  }, returns: number };
  /** Prepares an image to be projected at any size. The image itself is not needed after that. */
  decal_image_build: { takes: { image: Pointer<Image>, words: Room, wordCount: number }, writes: { words: number }, returns: Code };
  /** Projects a decal with one layer for each map from a box around `center`. Seen along `direction`, with `up` upwards, it is upright and not mirrored; faces turned away are skipped. No layer is more opaque than the prepared image `shape`, or if that is null the first that a layer has. `coverage` is padded coverage. A decal does not go through the mask, so end a stroke before it. `texel_count` may be null. */
  paint_decal: { takes: { picker: Pointer<Picker>, center: Pointer<Vec3>, direction: Pointer<Dir3>, up: Pointer<Dir3>, layers: Pointer<DecalLayer>, layerCount: number, shape: Pointer<number>, shapeLen: number, options: Pointer<DecalOptions>, coverage: Room, coverageLen: number, canvas: Pointer<Canvas>, texelCount: Room }, writes: { coverage: number, texelCount: number }, returns: Code };
  /** Writes the defaults; `size` is sizeof *options. */
  transfer_options_init: { takes: { options: Room, size: number }, writes: { options: TransferOptions }, returns: Code };
  /** Draws `old_map`, as it lies on the mesh, into a band of the new map.  `written` has a word for each texel of the band, all 0 before the first call. It remembers which texels hold what height, so that one call for each material makes one map. sinew_texture_pad_charts and sinew_texture_fill_gutters then finish it. */
  texture_transfer: { takes: { oldMap: Pointer<Image>, mesh: Pointer<TransferMesh>, options: Pointer<TransferOptions>, written: Room, writtenLen: number, newMap: Pointer<Band> }, writes: { written: number }, returns: Code };
  /** Gives each texel in the charts of `count` joints from `first` on that no transfer wrote the colour of the nearest one that it did. `written` is what the transfer left for this band, and is used up. Each of the tiles must lie in the band. */
  texture_pad_charts: { takes: { layout: Pointer<Layout>, first: number, count: number, written: Room, writtenLen: number, map: Pointer<Band> }, writes: { written: number }, returns: Code };
  /** Fills the gutters of `count` joints from `first` on from their charts, wrapping u and clamping v, so that bilinear sampling shows no seam and no neighbour. Each of the tiles must lie in the band. */
  texture_fill_gutters: { takes: { layout: Pointer<Layout>, first: number, count: number, map: Pointer<Band> }, writes: {  }, returns: Code };
  /** The camera rotated towards `target`, with its top as near `up` as it can be. `out` may be `camera`. */
  camera_look_at: { takes: { camera: Pointer<Camera>, target: Pointer<Vec3>, up: Pointer<Dir3>, out: Room }, writes: { out: Camera }, returns: Code };
  /** Where a point shows in a picture of this size: x and y in pixels from its top left, and z the depth. SINEW_NOT_FOUND, with `out` as it was, for one that is too near or over 8191 pixels from the middle. */
  camera_project: { takes: { camera: Pointer<Camera>, point: Pointer<Vec3>, width: number, height: number, out: Room }, writes: { out: Vec3 }, returns: Code };
  /** The ray through a place in a picture of this size, given in pixels from its top left. */
  camera_ray: { takes: { camera: Pointer<Camera>, pixel: Pointer<Vec2>, width: number, height: number, origin: Room, direction: Room }, writes: { origin: Vec3, direction: Dir3 }, returns: Code };
  /** A warm key, a cool fill and a rim light that follow a camera, on a satin surface. */
  lighting_studio: { takes: { camera: Pointer<Camera>, out: Room }, writes: { out: Lighting }, returns: Code };
  /** Writes the defaults; `size` is sizeof *options. */
  draw_options_init: { takes: { options: Room, size: number }, writes: { options: DrawOptions }, returns: Code };
  /** Draws triangles in order. `points` holds a sinew_vec2 for each vertex, in pixels from the top left of the picture, whose first pixel has its centre at (0.5, 0.5). `appearance` may be null, and so may `pixel_count`, which takes the number of pixels written. */
  draw_triangles2: { takes: { points: Pointer<Stream | Block>, vertexCount: number, indices: Pointer<number>, triangleCount: number, appearance: Pointer<Appearance>, options: Pointer<DrawOptions>, band: Pointer<Band>, pixelCount: Room }, writes: { pixelCount: number }, returns: Code };
  /** The number of depths for a band of this size, saturated. */
  depth_len: { takes: { width: number, rows: number }, writes: {  }, returns: number };
  /** Draws a mesh as a camera sees it. `depth` holds, row by row, the distance ahead of the camera of what each pixel of the band shows: exactly sinew_depth_len of them, filled with INT32_MAX first, or null to draw in order. With null `lighting`, colours are stored as they are. `appearance` may be null, and so may `pixel_count`, which takes the number of pixels written. */
  draw_triangles3: { takes: { mesh: Pointer<Mesh>, appearance: Pointer<Appearance>, camera: Pointer<Camera>, lighting: Pointer<Lighting>, options: Pointer<DrawOptions>, depth: Room, depthLen: number, band: Pointer<Band>, pixelCount: Room }, writes: { depth: number, pixelCount: number }, returns: Code };
  /** Writes the defaults; `size` is sizeof *options. */
  overlay_options_init: { takes: { options: Room, size: number }, writes: { options: OverlayOptions }, returns: Code };
  /** The sRGB colour of a weight out of 65535: dark blue, then cyan, green and yellow, to red. */
  weight_color: { takes: { weight: number, out: Room }, writes: { out: Color }, returns: Code };
  /** Writes a sinew_color for each of `count` drawn vertices from `first` on. `colors` covers just those. */
  overlay_colors: { takes: { overlay: Pointer<WeightOverlay>, joint: number, first: number, count: number, options: Pointer<OverlayOptions>, colors: Pointer<StreamMut | Block> }, writes: {  }, returns: Code };
  /** A 64-bit hash of all that the colours depend on. While it stays the same, they need not be made or uploaded again. It can change between releases. */
  overlay_digest: { takes: { overlay: Pointer<WeightOverlay>, joint: number, options: Pointer<OverlayOptions>, out: Room }, writes: { out: bigint }, returns: Code };
  /** Writes the defaults; `size` is sizeof *options. */
  volume_options_init: { takes: { options: Room, size: number }, writes: { options: VolumeOptions }, returns: Code };
  /** The light along one ray, which may start inside the volume. */
  volume_march: { takes: { voxels: Pointer<Voxels>, origin: Pointer<Vec3>, direction: Pointer<Dir3>, options: Pointer<VolumeOptions>, out: Room }, writes: { out: Radiance }, returns: Code };
  /** Stores every pixel of a band as clamped sRGB bytes. They are premultiplied, so a format with no alpha shows the volume against black. */
  volume_draw: { takes: { voxels: Pointer<Voxels>, camera: Pointer<Camera>, options: Pointer<VolumeOptions>, band: Pointer<Band> }, writes: {  }, returns: Code };
  /** Writes `row_count` rows of a picture of this size, from `first_row` on, in linear light. `out` has one element for each pixel of just those rows. */
  volume_draw_linear: { takes: { voxels: Pointer<Voxels>, camera: Pointer<Camera>, width: number, height: number, firstRow: number, rowCount: number, options: Pointer<VolumeOptions>, out: Room, outCount: number }, writes: { out: Radiance }, returns: Code };
  /** Linear light as clamped sRGB bytes, still premultiplied. */
  radiance_to_srgb: { takes: { radiance: Pointer<Radiance>, out: Room }, writes: { out: Color }, returns: Code };
  /** Checks the header, the checksum and the table of sections of a file that starts at a multiple of 4 bytes. `size` may reach past its end, as that of a partition of flash does. A file that is no asset, is newer than this library, is cut short or is damaged each has its own status. */
  asset_open: { takes: { bytes: Pointer<number>, size: number, out: Room }, writes: { out: Asset }, returns: Code };
  /** How many items of a kind there are. */
  asset_count: { takes: { asset: Pointer<Asset>, kind: Item, out: Room }, writes: { out: number }, returns: Code };
  /** The name of an item. */
  asset_name: { takes: { asset: Pointer<Asset>, kind: Item, index: number, out: Room }, writes: { out: ItemName }, returns: Code };
  /** The index of the item with this name, in time linear in the names. */
  asset_find: { takes: { asset: Pointer<Asset>, kind: Item, name: Pointer<string>, out: Room }, writes: { out: number }, returns: Code };
  /** The index of the joint with this name, as solvers take it. */
  asset_joint: { takes: { asset: Pointer<Asset>, name: Pointer<string>, out: Room }, writes: { out: number }, returns: Code };
  /** The rig. */
  asset_rig: { takes: { asset: Pointer<Asset>, out: Room }, writes: { out: BakedRig }, returns: Code };
  /** The rig with its limits and couplings: a robot's, or those of `sinew bake --limits`. A robot's moving joints come first, so that each has the index of its value. */
  asset_articulation: { takes: { asset: Pointer<Asset>, out: Room }, writes: { out: Articulation }, returns: Code };
  /** The mesh with only what skinning needs. Every vertex is checked. */
  asset_prepared_mesh: { takes: { asset: Pointer<Asset>, out: Room }, writes: { out: PreparedMesh }, returns: Code };
  /** The whole mesh. Every vertex, triangle and part is checked. */
  asset_mesh: { takes: { asset: Pointer<Asset>, out: Room }, writes: { out: BakedMesh }, returns: Code };
  /** A texture map, by the index that a part gives. Its pixels are the asset's own: to paint, copy them. */
  asset_texture: { takes: { asset: Pointer<Asset>, index: number, out: Room }, writes: { out: Image }, returns: Code };
  /** The options that draw a part as its material asks. Pass `sizeof *options`, as to sinew_draw_options_init. */
  mesh_part_draw_options: { takes: { part: Pointer<MeshPart>, options: Room, size: number }, writes: { options: DrawOptions }, returns: Code };
  /** Writes a mesh's vertices at rest with its morph targets added, ready for sinew_skin3. `weights` has one for each of the asset's targets, and `normals` may be null. Positions saturate. */
  morph_targets_apply: { takes: { targets: Pointer<MorphTargets>, weights: Pointer<number>, weightCount: number, positions: Room, normals: Room }, writes: { positions: Vec3, normals: Dir3 }, returns: Code };
  /** A clip. It poses every joint of the rig. */
  asset_clip: { takes: { asset: Pointer<Asset>, name: Pointer<string>, out: Room }, writes: { out: Clip }, returns: Code };
  /** The morph weights of the clip with this name: one curve for each of the asset's morph targets. */
  asset_curves: { takes: { asset: Pointer<Asset>, name: Pointer<string>, out: Room }, writes: { out: Curves }, returns: Code };
  /** The events of the clip with this name, which may be none. Their names are SINEW_ITEM_EVENT's. */
  asset_events: { takes: { asset: Pointer<Asset>, name: Pointer<string>, out: Room }, writes: { out: Events }, returns: Code };
  /** The chain from the robot's root to the link with this name. Its sources are joints of the rig, and so of the actuators. */
  asset_chain: { takes: { asset: Pointer<Asset>, name: Pointer<string>, out: Room }, writes: { out: PreparedChain }, returns: Code };
  /** The robot's moving joints, which are the first of the rig, with their limits and actuators. An asset has them if it was baked with servos or shows. */
  asset_actuators: { takes: { asset: Pointer<Asset>, out: Room }, writes: { out: ActuatorRig }, returns: Code };
  /** All the shows, in the order of the names of SINEW_ITEM_SHOW. Their cues have the names of SINEW_ITEM_EVENT. */
  asset_shows: { takes: { asset: Pointer<Asset>, out: Room }, writes: { out: Shows }, returns: Code };
}

/** The module's own exports: sinew.h, with addresses for pointers. */
export interface Exports {
  sinew_version(): number;
  sinew_status_str(status: number): number;
  sinew_code_path(): number;
  sinew_vec2_length(vector: number, out: number, error: number): number;
  sinew_vec2_direction(vector: number, out: number, error: number): number;
  sinew_vec2_dot(a: number, b: number, out: number, error: number): number;
  sinew_vec2_cross(a: number, b: number, out: number, error: number): number;
  sinew_vec3_length(vector: number, out: number, error: number): number;
  sinew_vec3_direction(vector: number, out: number, error: number): number;
  sinew_vec3_dot(a: number, b: number, out: number, error: number): number;
  sinew_vec3_cross(a: number, b: number, out: number, error: number): number;
  sinew_vec2_rotate(vector: number, angle: number, out: number, error: number): number;
  sinew_quat_from_axis_angle(axis: number, angle: number, out: number, error: number): number;
  sinew_quat_from_arc(from: number, to: number, out: number, error: number): number;
  sinew_quat_axis(rotation: number, out: number, error: number): number;
  sinew_quat_angle(rotation: number, out: number, error: number): number;
  sinew_quat_normalize(rotation: number, out: number, error: number): number;
  sinew_quat_inverse(rotation: number, out: number, error: number): number;
  sinew_quat_mul(second: number, first: number, out: number, error: number): number;
  sinew_quat_slerp(a: number, b: number, t: number, out: number, error: number): number;
  sinew_quat_rotate(rotation: number, vector: number, out: number, error: number): number;
  sinew_transform2_to_affine(transform: number, out: number, error: number): number;
  sinew_affine2_mul(second: number, first: number, out: number, error: number): number;
  sinew_affine2_inverse(matrix: number, out: number, error: number): number;
  sinew_affine2_transform_point(matrix: number, point: number, out: number, error: number): number;
  sinew_affine2_transform_vector(matrix: number, offset: number, out: number, error: number): number;
  sinew_transform3_to_affine(transform: number, out: number, error: number): number;
  sinew_transform3_from_affine(matrix: number, out: number, error: number): number;
  sinew_affine3_mul(second: number, first: number, out: number, error: number): number;
  sinew_affine3_inverse(matrix: number, out: number, error: number): number;
  sinew_affine3_transform_point(matrix: number, point: number, out: number, error: number): number;
  sinew_affine3_transform_vector(matrix: number, offset: number, out: number, error: number): number;
  sinew_fx_mul(a: number, b: number): number;
  sinew_fx_div(a: number, b: number): number;
  sinew_fx_sqrt(value: number): number;
  sinew_fx_exp(exponent: number): number;
  sinew_fx_pow(base: number, exponent: number): number;
  sinew_fx_lerp(a: number, b: number, t: number): number;
  sinew_fx_smoothstep(t: number): number;
  sinew_fx_mul_unit(length: number, factor: number): number;
  sinew_angle_from_degrees(degrees: number): number;
  sinew_angle_from_radians(radians: number): number;
  sinew_angle_to_degrees(angle: number): number;
  sinew_angle_to_radians(angle: number): number;
  sinew_angle_wrap(angle: number): number;
  sinew_angle_sin(angle: number): number;
  sinew_angle_cos(angle: number): number;
  sinew_angle_atan2(y: number, x: number): number;
  sinew_fx_from_f32(value: number, out: number, error: number): number;
  sinew_fx_to_f32(value: number): number;
  sinew_angle_from_f32(radians: number, out: number, error: number): number;
  sinew_angle_to_f32(value: number): number;
  sinew_unit_from_f32(value: number, out: number, error: number): number;
  sinew_unit_to_f32(value: number): number;
  sinew_vec3_from_f32(floats: number, out: number, error: number): number;
  sinew_vec3_to_f32(value: number, out: number, error: number): number;
  sinew_quat_from_f32(floats: number, out: number, error: number): number;
  sinew_quat_to_f32(value: number, out: number, error: number): number;
  sinew_affine3_from_f32(floats: number, order: number, out: number, error: number): number;
  sinew_affine3_to_f32(value: number, order: number, out: number, error: number): number;
  sinew_stream_from_f32(element: number, floats: number, out: number, count: number, error: number): number;
  sinew_stream_to_f32(element: number, values: number, out: number, count: number, error: number): number;
  sinew_fx_from_f64(value: number, out: number, error: number): number;
  sinew_fx_to_f64(value: number): number;
  sinew_angle_from_f64(radians: number, out: number, error: number): number;
  sinew_angle_to_f64(value: number): number;
  sinew_unit_from_f64(value: number, out: number, error: number): number;
  sinew_unit_to_f64(value: number): number;
  sinew_vec3_from_f64(floats: number, out: number, error: number): number;
  sinew_vec3_to_f64(value: number, out: number, error: number): number;
  sinew_quat_from_f64(floats: number, out: number, error: number): number;
  sinew_quat_to_f64(value: number, out: number, error: number): number;
  sinew_affine3_from_f64(floats: number, order: number, out: number, error: number): number;
  sinew_affine3_to_f64(value: number, order: number, out: number, error: number): number;
  sinew_stream_from_f64(element: number, floats: number, out: number, count: number, error: number): number;
  sinew_stream_to_f64(element: number, values: number, out: number, count: number, error: number): number;
  sinew_image_fill(image: number, color: number, error: number): number;
  sinew_image_get(image: number, x: number, y: number, out: number, error: number): number;
  sinew_png_header_parse(bytes: number, byte_count: number, out: number, error: number): number;
  sinew_voxel_grid_densities_len(grid: number): number;
  sinew_rig3_rest_pose(joints: number, joint_count: number, pose: number, error: number): number;
  sinew_rig3_forward_kinematics(joints: number, joint_count: number, pose: number, world: number, error: number): number;
  sinew_rig3_world_matrix(joints: number, joint_count: number, pose: number, joint: number, out: number, error: number): number;
  sinew_prepared_rig_len(joint_count: number): number;
  sinew_rig3_prepare(joints: number, joint_count: number, words: number, word_count: number, error: number): number;
  sinew_prepared_rig_check(rig: number, out: number, error: number): number;
  sinew_prepared_rig_rest_pose(rig: number, pose: number, joint_count: number, error: number): number;
  sinew_prepared_rig_forward_kinematics(rig: number, pose: number, joint_count: number, world: number, error: number): number;
  sinew_prepared_rig_update_subtrees(rig: number, pose: number, joint_count: number, world: number, changed: number, changed_count: number, error: number): number;
  sinew_skinning_matrices(world: number, joint_count: number, used: number, used_count: number, inverse_binds: number, matrix_count: number, matrices: number, error: number): number;
  sinew_prepared_rig_pose_to_skinning_matrices(rig: number, pose: number, joint_count: number, world: number, used: number, used_count: number, inverse_binds: number, matrix_count: number, matrices: number, error: number): number;
  sinew_couplings_sort(couplings: number, coupling_count: number, error: number): number;
  sinew_joint_motion_limit_rotation(motion: number, from_rest: number, out: number, error: number): number;
  sinew_articulation_value_count(articulation: number, out: number, error: number): number;
  sinew_articulation_first_value(articulation: number, joint: number, out: number, error: number): number;
  sinew_articulation_mid_range(articulation: number, values: number, value_count: number, error: number): number;
  sinew_articulation_apply_limits(articulation: number, values: number, value_count: number, error: number): number;
  sinew_articulation_to_pose(articulation: number, values: number, value_count: number, pose: number, joint_count: number, error: number): number;
  sinew_articulation_to_values(articulation: number, pose: number, joint_count: number, values: number, value_count: number, error: number): number;
  sinew_rig2_rest_pose(bones: number, bone_count: number, pose: number, error: number): number;
  sinew_rig2_reset(bones: number, bone_count: number, pose: number, error: number): number;
  sinew_rig2_capture_rest(bones: number, bone_count: number, pose: number, error: number): number;
  sinew_rig2_find(names: number, name_count: number, name: number, bone: number, error: number): number;
  sinew_skeleton2_forward_kinematics(skeleton: number, world: number, error: number): number;
  sinew_skeleton2_world_matrix(skeleton: number, bone: number, out: number, error: number): number;
  sinew_skeleton2_world_tip(skeleton: number, bone: number, out: number, error: number): number;
  sinew_skeleton2_world_offset(skeleton: number, bone: number, offset: number, out: number, error: number): number;
  sinew_editor2_add_bone(editor: number, parent: number, name: number, rest: number, length: number, node: number, error: number): number;
  sinew_editor2_add_group(editor: number, parent: number, name: number, node: number, error: number): number;
  sinew_editor2_remove(editor: number, node: number, error: number): number;
  sinew_editor2_reparent(editor: number, node: number, parent: number, error: number): number;
  sinew_editor2_rename(editor: number, node: number, name: number, error: number): number;
  sinew_editor2_set_rest(editor: number, node: number, rest: number, error: number): number;
  sinew_editor2_set_limits(editor: number, node: number, limited: number, min_angle: number, max_angle: number, error: number): number;
  sinew_editor2_find(editor: number, name: number, node: number, error: number): number;
  sinew_editor2_node(editor: number, index: number, node: number, error: number): number;
  sinew_editor2_info(editor: number, node: number, info: number, error: number): number;
  sinew_editor2_strays(editor: number, strays: number, stray_capacity: number, stray_count: number, error: number): number;
  sinew_editor2_skeleton(editor: number, skeleton: number, error: number): number;
  sinew_clip_check(clip: number, error: number): number;
  sinew_clip_duration_us(clip: number, out: number, error: number): number;
  sinew_clip_joint_count(clip: number, out: number, error: number): number;
  sinew_clip_sample(clip: number, time_us: bigint, playback: number, pose: number, joint_count: number, error: number): number;
  sinew_root_options_init(options: number, size: number): number;
  sinew_clip_root_motion(clip: number, joints: number, joint_count: number, root: number, options: number, from_us: bigint, to_us: bigint, playback: number, out: number, error: number): number;
  sinew_clip_sample_in_place(clip: number, joints: number, joint_count: number, root: number, options: number, time_us: bigint, playback: number, pose: number, error: number): number;
  sinew_curves_count(curves: number, out: number, error: number): number;
  sinew_curves_sample(curves: number, time_us: bigint, playback: number, values: number, value_count: number, error: number): number;
  sinew_events_count_between(events: number, from_us: bigint, to_us: bigint, playback: number, out: number, error: number): number;
  sinew_events_between(events: number, from_us: bigint, to_us: bigint, playback: number, fired: number, capacity: number, count: number, error: number): number;
  sinew_blend_options_init(options: number, size: number): number;
  sinew_blend(rig: number, layers: number, layer_count: number, options: number, pose: number, joint_count: number, error: number): number;
  sinew_cross_fade(pose: number, joint_count: number, layer: number, error: number): number;
  sinew_fade_weight(elapsed_us: bigint, duration_us: number): number;
  sinew_make_additive(pose: number, joint_count: number, reference: number, error: number): number;
  sinew_apply_additive(pose: number, joint_count: number, layer: number, error: number): number;
  sinew_mask_subtree(rig: number, joint: number, weight: number, mask: number, joint_count: number, error: number): number;
  sinew_ik_least_tolerance(reach: number): number;
  sinew_two_bone2_solve(upper_length: number, lower_length: number, target: number, flip: number, out: number, error: number): number;
  sinew_two_bone2_options_init(options: number, size: number): number;
  sinew_two_bone2_solve_pose(skeleton: number, upper: number, lower: number, target: number, options: number, report: number, error: number): number;
  sinew_ccd2_options_init(options: number, size: number): number;
  sinew_ccd2_scratch_len(chain_length: number): number;
  sinew_ccd2_solve(skeleton: number, tip: number, target: number, options: number, scratch: number, scratch_len: number, report: number, error: number): number;
  sinew_modifier2_two_bone(skeleton: number, upper: number, lower: number, target: number, options: number, out: number, error: number): number;
  sinew_modifier2_ccd(skeleton: number, tip: number, target: number, options: number, out: number, error: number): number;
  sinew_modifiers2_scratch_len(bone_count: number, chain_length: number): number;
  sinew_modifiers2_run(skeleton: number, modifiers: number, modifier_count: number, scratch: number, scratch_len: number, reports: number, error: number): number;
  sinew_two_bone3_options_init(options: number, size: number): number;
  sinew_two_bone3_solve(limb: number, target: number, options: number, out: number, error: number): number;
  sinew_two_bone3_solve_lean(limb: number, target: number, pole: number, out: number, error: number): number;
  sinew_two_bone3_solve_local(root: number, mid: number, tip: number, target: number, options: number, out: number, error: number): number;
  sinew_two_bone3_solve_batch(roots: number, limb_count: number, mids: number, tips: number, targets: number, poles: number, mixes: number, options: number, out: number, error: number): number;
  sinew_two_bone3_solve_world(world: number, joint_count: number, root: number, mid: number, tip: number, target: number, options: number, pose: number, report: number, error: number): number;
  sinew_two_bone3_solve_pose(joints: number, joint_count: number, root: number, mid: number, tip: number, target: number, options: number, pose: number, report: number, error: number): number;
  sinew_look_at_options_init(options: number, size: number): number;
  sinew_look_at_solve(position: number, gaze: number, target: number, options: number, out: number, error: number): number;
  sinew_look_at_solve_angles(position: number, gaze: number, target: number, eye_offset: number, out: number, error: number): number;
  sinew_look_at_solve_local(joint: number, gaze: number, target: number, options: number, out: number, error: number): number;
  sinew_look_at_solve_pose(joints: number, joint_count: number, joint: number, gaze: number, target: number, options: number, pose: number, out: number, error: number): number;
  sinew_fabrik_options_init(options: number, size: number): number;
  sinew_fabrik_scratch_len(joint_count: number): number;
  sinew_fabrik_solve(lengths: number, length_count: number, target: number, options: number, scratch: number, scratch_len: number, joints: number, joint_count: number, turns: number, report: number, error: number): number;
  sinew_fabrik_tree_scratch_len(joint_count: number): number;
  sinew_fabrik_tree_solve(joints: number, joint_count: number, targets: number, target_count: number, options: number, scratch: number, scratch_len: number, positions: number, rotations: number, report: number, error: number): number;
  sinew_fabrik_from_pose(joints: number, joint_count: number, pose: number, world: number, bones: number, bone_count: number, limits: number, tree: number, positions: number, rotations: number, error: number): number;
  sinew_fabrik_to_pose(joints: number, joint_count: number, bones: number, bone_count: number, positions: number, rotations: number, pose: number, error: number): number;
  sinew_aim_options_init(options: number, size: number): number;
  sinew_aim_solve(joint: number, gaze: number, target: number, options: number, out: number, error: number): number;
  sinew_aim_solve_world(world: number, joint_count: number, joint: number, gaze: number, target: number, options: number, pose: number, error: number): number;
  sinew_chain_options_init(options: number, size: number): number;
  sinew_chain_scratch_len(value_count: number): number;
  sinew_chain_check(joints: number, joint_count: number, out: number, error: number): number;
  sinew_chain_mid_range(joints: number, joint_count: number, values: number, value_count: number, error: number): number;
  sinew_chain_apply_limits(joints: number, joint_count: number, values: number, value_count: number, error: number): number;
  sinew_chain_tip(joints: number, joint_count: number, values: number, value_count: number, out: number, error: number): number;
  sinew_chain_forward_kinematics(joints: number, joint_count: number, values: number, value_count: number, frames: number, error: number): number;
  sinew_chain_solve(joints: number, joint_count: number, position: number, orientation: number, options: number, scratch: number, scratch_len: number, values: number, value_count: number, report: number, error: number): number;
  sinew_hinge_chain_solve(joints: number, joint_count: number, position: number, options: number, scratch: number, scratch_len: number, values: number, value_count: number, report: number, error: number): number;
  sinew_chain_cut(articulation: number, base: number, tip: number, joints: number, capacity: number, sources: number, out: number, error: number): number;
  sinew_prepared_chain_len(joint_count: number): number;
  sinew_chain_prepare(joints: number, joint_count: number, sources: number, words: number, word_count: number, error: number): number;
  sinew_prepared_chain_inspect(chain: number, out: number, error: number): number;
  sinew_prepared_chain_solve(chain: number, position: number, orientation: number, options: number, scratch: number, scratch_len: number, values: number, value_count: number, report: number, error: number): number;
  sinew_body_options_init(options: number, size: number): number;
  sinew_body_scratch_len(joint_count: number, value_count: number, goal_count: number): number;
  sinew_body_solve(articulation: number, request: number, options: number, scratch: number, scratch_len: number, values: number, value_count: number, goal_reports: number, report_count: number, report: number, error: number): number;
  sinew_body_solve_pose(articulation: number, request: number, options: number, scratch: number, scratch_len: number, pose: number, joint_count: number, goal_reports: number, report_count: number, report: number, error: number): number;
  sinew_telemetry_record(status: number, report: number, ticks: number, telemetry: number, error: number): number;
  sinew_telemetry_merge(other: number, telemetry: number, error: number): number;
  sinew_histogram_upper_bound(bucket: number): number;
  sinew_feet_options_init(options: number, size: number): number;
  sinew_feet_plant(joints: number, joint_count: number, pelvis: number, legs: number, leg_count: number, grounds: number, options: number, pose: number, distances: number, out: number, error: number): number;
  sinew_gaze_options_init(options: number, size: number): number;
  sinew_gaze_spread(joints: number, joint_count: number, spine: number, spine_count: number, eyes: number, eye_count: number, target: number, options: number, pose: number, report: number, error: number): number;
  sinew_ring_options_init(options: number, size: number): number;
  sinew_ring_vertices_len(hull_count: number, cover_corners: number): number;
  sinew_ring_triangles_len(hull_count: number, cover_corners: number): number;
  sinew_ring_build(ring: number, options: number, mesh: number, counts: number, error: number): number;
  sinew_ribbon_vertices_len(rows: number): number;
  sinew_ribbon_triangles_len(rows: number): number;
  sinew_ribbon_build(ribbon: number, mesh: number, counts: number, error: number): number;
  sinew_weighted_vertices_len(vertex_count: number, influence_count: number): number;
  sinew_weighted_vertices_encode(positions: number, influences: number, vertex_count: number, setup: number, words: number, word_capacity: number, word_count: number, error: number): number;
  sinew_weighted_vertices_count(words: number, word_count: number, out: number, error: number): number;
  sinew_weighted_vertices_decode(words: number, word_count: number, setup: number, positions: number, influences: number, vertex_capacity: number, vertex_count: number, error: number): number;
  sinew_influences_clean(raw: number, raw_count: number, out: number, slot_count: number, kept: number, error: number): number;
  sinew_influences_clean_u8(raw: number, raw_count: number, joints: number, weights: number, slot_count: number, kept: number, error: number): number;
  sinew_influences_check(influences: number, vertex_count: number, joint_count: number, error: number): number;
  sinew_skin2(matrices: number, joint_count: number, influences: number, positions: number, vertex_count: number, first: number, count: number, out: number, error: number): number;
  sinew_skin2_to_f32(matrices: number, joint_count: number, influences: number, positions: number, vertex_count: number, first: number, count: number, out: number, error: number): number;
  sinew_skin2_tangents(matrices: number, joint_count: number, influences: number, tangents: number, vertex_count: number, first: number, count: number, out: number, error: number): number;
  sinew_skin2_normals(matrices: number, joint_count: number, influences: number, normals: number, vertex_count: number, first: number, count: number, out: number, error: number): number;
  sinew_skin3_options_init(options: number, size: number): number;
  sinew_palette_len(joint_count: number): number;
  sinew_palette_prepare(world: number, inverse_bind: number, joint_count: number, skinning: number, palette: number, palette_len: number, error: number): number;
  sinew_skin3(palette: number, palette_len: number, influences: number, rest: number, vertex_count: number, first: number, count: number, options: number, out: number, error: number): number;
  sinew_skin3_to_f32(palette: number, palette_len: number, influences: number, rest: number, vertex_count: number, first: number, count: number, options: number, out: number, error: number): number;
  sinew_skinning_order(influences: number, order: number, vertex_count: number, error: number): number;
  sinew_prepared_mesh_word_count(source: number, out: number, error: number): number;
  sinew_mesh_prepare(source: number, words: number, word_count: number, error: number): number;
  sinew_prepared_mesh_check(mesh: number, out: number, error: number): number;
  sinew_mesh_palette_len(joint_count: number, skinning: number): number;
  sinew_prepared_mesh_palette(mesh: number, world: number, joint_count: number, skinning: number, palette: number, palette_len: number, error: number): number;
  sinew_prepared_mesh_skin(mesh: number, palette: number, palette_len: number, first: number, count: number, options: number, out: number, error: number): number;
  sinew_prepared_mesh_skin_to_f32(mesh: number, palette: number, palette_len: number, first: number, count: number, options: number, out: number, error: number): number;
  sinew_bind_options_init(options: number, size: number): number;
  sinew_bind_scratch_len(mesh: number, joint_count: number, options: number): number;
  sinew_bind_grid(mesh: number, options: number, out: number, error: number): number;
  sinew_bind(mesh: number, pose: number, left_out: number, left_out_count: number, options: number, scratch: number, scratch_len: number, out: number, error: number): number;
  sinew_bind_prepare(mesh: number, pose: number, left_out: number, left_out_count: number, options: number, scratch: number, scratch_len: number, error: number): number;
  sinew_bind_prepare_with_deforming(mesh: number, pose: number, left_out: number, left_out_count: number, deforming: number, deforming_count: number, options: number, scratch: number, scratch_len: number, error: number): number;
  sinew_bind_controls(scratch: number, scratch_len: number, is_control: number, joint_count: number, error: number): number;
  sinew_bind_measure(first: number, count: number, scratch: number, scratch_len: number, error: number): number;
  sinew_bind_merge(other: number, other_len: number, scratch: number, scratch_len: number, error: number): number;
  sinew_bind_write(scratch: number, scratch_len: number, first: number, count: number, out: number, error: number): number;
  sinew_bind_densities(scratch: number, scratch_len: number, densities: number, density_count: number, error: number): number;
  sinew_copy_weights_options_init(options: number, size: number): number;
  sinew_copy_weights_scratch_len(body: number, mesh: number, options: number): number;
  sinew_copy_weights(body: number, weights: number, mesh: number, options: number, scratch: number, scratch_len: number, out: number, error: number): number;
  sinew_keep_weights(old: number, vertex_count: number, kept: number, kept_count: number, max_influences: number, weights: number, error: number): number;
  sinew_make_rigid(vertex_count: number, weights: number, error: number): number;
  sinew_servo_check(servos: number, servo_count: number, error: number): number;
  sinew_servo_pulse_at(servo: number, angle: number, out: number, error: number): number;
  sinew_servo_angle_at(servo: number, level: number, out: number, error: number): number;
  sinew_servo_reach(servo: number, min_angle: number, max_angle: number, error: number): number;
  sinew_servo_pulse_ticks(pulse: number, period_us: number, period_ticks: number, out: number, error: number): number;
  sinew_joints_start(delay_us: number, stagger_us: number, states: number, state_count: number, error: number): number;
  sinew_joints_start_at(values: number, count: number, states: number, error: number): number;
  sinew_joints_follow(values: number, count: number, states: number, error: number): number;
  sinew_joints_set_goals(values: number, count: number, states: number, error: number): number;
  sinew_joints_stop(states: number, state_count: number, error: number): number;
  sinew_joints_switch_off(states: number, state_count: number, error: number): number;
  sinew_joint_inspect(state: number, out: number, error: number): number;
  sinew_servo_start(delay_us: number, stagger_us: number, states: number, state_count: number, error: number): number;
  sinew_servo_set_goals(goals: number, goal_count: number, states: number, error: number): number;
  sinew_servo_move_together(servos: number, servo_count: number, members: number, member_count: number, goals: number, least_us: number, states: number, duration_us: number, error: number): number;
  sinew_servo_stop(states: number, state_count: number, error: number): number;
  sinew_servo_switch_off(states: number, state_count: number, error: number): number;
  sinew_servo_update(servos: number, servo_count: number, elapsed_us: number, states: number, pulses: number, error: number): number;
  sinew_servo_inspect(state: number, out: number, error: number): number;
  sinew_actuator_rig_len(joint_count: number, actuator_count: number): number;
  sinew_actuator_rig_prepare(joints: number, joint_count: number, couplings: number, coupling_count: number, actuators: number, actuator_count: number, words: number, word_count: number, error: number): number;
  sinew_actuator_rig_check(rig: number, out: number, error: number): number;
  sinew_actuator_rig_limits(rig: number, joint: number, out: number, error: number): number;
  sinew_actuator_rig_start_from(rig: number, measured: number, actuator_count: number, states: number, joint_count: number, error: number): number;
  sinew_actuator_rig_positions_at(rig: number, fine_outputs: number, actuator_count: number, values: number, joint_count: number, error: number): number;
  sinew_actuator_rig_update(rig: number, dt_us: number, states: number, joint_count: number, outputs: number, actuator_count: number, error: number): number;
  sinew_actuator_rig_update_lean(rig: number, dt_us: number, states: number, joint_count: number, outputs: number, actuator_count: number, error: number): number;
  sinew_layout_grid_for(joint_count: number): number;
  sinew_layout_gutter_for(texels: number, side: number): number;
  sinew_layout_tile(layout: number, joint: number, out: number, error: number): number;
  sinew_layout_chart(layout: number, joint: number, out: number, error: number): number;
  sinew_layout_joint_at(layout: number, uv: number, out: number, error: number): number;
  sinew_uv_rect_texels(rect: number, width: number, height: number, out: number, error: number): number;
  sinew_chart_options_init(options: number, size: number): number;
  sinew_unwrap_scratch_len(vertex_count: number, triangle_count: number, joint_count: number): number;
  sinew_charts_fit(mesh: number, pose: number, influences: number, vertex_joints: number, options: number, scratch: number, scratch_len: number, cylinders: number, owners: number, error: number): number;
  sinew_unwrap_count(mesh: number, charts: number, scratch: number, scratch_len: number, out: number, error: number): number;
  sinew_unwrap(mesh: number, charts: number, layout: number, scratch: number, scratch_len: number, vertices: number, vertex_capacity: number, indices: number, source_triangles: number, triangle_capacity: number, out: number, error: number): number;
  sinew_charts_map_point(cylinders: number, joint_count: number, layout: number, point: number, joint: number, out: number, error: number): number;
  sinew_cylinder_distance(cylinder: number, point: number, out: number, error: number): number;
  sinew_carry_vec3(vertices: number, vertex_count: number, source: number, source_count: number, out: number, error: number): number;
  sinew_carry_vec2(vertices: number, vertex_count: number, source: number, source_count: number, out: number, error: number): number;
  sinew_carry_dir3(vertices: number, vertex_count: number, source: number, source_count: number, out: number, error: number): number;
  sinew_carry_influences(vertices: number, vertex_count: number, source: number, source_count: number, out: number, error: number): number;
  sinew_pack_options_init(options: number, size: number): number;
  sinew_atlas_pack_scratch_len(vertex_count: number, triangle_count: number, size: number): number;
  sinew_atlas_pack(mesh: number, importance: number, options: number, scratch: number, scratch_len: number, vertices: number, vertex_capacity: number, indices: number, out: number, error: number): number;
  sinew_uv_quality_scratch_len(size: number): number;
  sinew_atlas_measure_uvs(mesh: number, uvs: number, size: number, scratch: number, scratch_len: number, out: number, error: number): number;
  sinew_atlas_quality_scratch_len(grid: number, side: number): number;
  sinew_atlas_measure_quality(surface: number, side: number, scratch: number, scratch_len: number, out: number, error: number): number;
  sinew_texc_len(vertex_count: number): number;
  sinew_texc_write(uvs: number, vertex_count: number, layout: number, bytes: number, byte_capacity: number, error: number): number;
  sinew_texc_read(bytes: number, byte_count: number, vertices: number, vertex_capacity: number, out: number, error: number): number;
  sinew_show_channels_take_over(values: number, count: number, fade_us: number, channels: number, error: number): number;
  sinew_show_channels_take_over_at_levels(levels: number, count: number, fade_us: number, channels: number, error: number): number;
  sinew_show_channels_release(fade_us: number, channels: number, count: number, error: number): number;
  sinew_show_channels_set_offsets(offsets: number, count: number, channels: number, error: number): number;
  sinew_shows_check(shows: number, out: number, error: number): number;
  sinew_show_inspect(shows: number, show: number, out: number, error: number): number;
  sinew_show_pose(shows: number, show: number, rig: number, time_us: bigint, values: number, joint_count: number, error: number): number;
  sinew_show_player_play(player: number, shows: number, show: number, playback: number, fade_us: number, error: number): number;
  sinew_show_player_seek(player: number, shows: number, time_us: bigint, fade_us: number, error: number): number;
  sinew_show_player_stop(player: number, error: number): number;
  sinew_show_player_park(player: number, fade_us: number, error: number): number;
  sinew_show_player_update(player: number, shows: number, rig: number, dt_us: number, channels: number, channel_count: number, states: number, joint_count: number, outputs: number, actuator_count: number, error: number): number;
  sinew_show_player_update_lean(player: number, shows: number, rig: number, dt_us: number, channels: number, channel_count: number, states: number, joint_count: number, outputs: number, actuator_count: number, error: number): number;
  sinew_show_player_take_cues(player: number, shows: number, cues: number, capacity: number, count: number, error: number): number;
  sinew_show_player_inspect(player: number, out: number, error: number): number;
  sinew_easing_at(easing: number, time: number, out: number, error: number): number;
  sinew_joint_path_pose_at(path: number, progress: number, values: number, value_count: number, error: number): number;
  sinew_plan_line(joints: number, joint_count: number, start: number, value_count: number, position: number, orientation: number, options: number, scratch: number, scratch_len: number, waypoints: number, capacity: number, report: number, error: number): number;
  sinew_timed_move_start(rig: number, path: number, duration_us: number, easing: number, out: number, error: number): number;
  sinew_timed_move_update(path: number, dt_us: number, timed_move: number, states: number, state_count: number, error: number): number;
  sinew_timed_move_stop(timed_move: number, error: number): number;
  sinew_timed_move_inspect(timed_move: number, out: number, error: number): number;
  sinew_brush_options_init(options: number, size: number): number;
  sinew_paint_mask_len(width: number, height: number, bytes_per_texel: number): number;
  sinew_canvas_clear_mask(canvas: number, areas: number, area_count: number, error: number): number;
  sinew_canvas_uv_position(canvas: number, uv: number, out: number, error: number): number;
  sinew_canvas_chart_position(canvas: number, joint: number, shares: number, out: number, error: number): number;
  sinew_paint_dab(joint: number, center: number, values: number, value_count: number, brush: number, canvas: number, texel_count: number, error: number): number;
  sinew_paint_planar_dab(joint: number, center: number, values: number, value_count: number, brush: number, canvas: number, texel_count: number, error: number): number;
  sinew_paint_seam_bleed(joint: number, center: number, values: number, value_count: number, brush: number, canvas: number, texel_count: number, error: number): number;
  sinew_stroke_options_init(options: number, size: number): number;
  sinew_paint_stroke(joint: number, points: number, point_count: number, values: number, value_count: number, brush: number, options: number, canvas: number, result: number, error: number): number;
  sinew_pick_options_init(options: number, size: number): number;
  sinew_pick_index_len(triangle_count: number): number;
  sinew_pick_index_build(mesh: number, index: number, index_len: number, error: number): number;
  sinew_pick_index_refit(mesh: number, index: number, index_len: number, error: number): number;
  sinew_pick_index_with_joints_len(triangle_count: number): number;
  sinew_pick_index_assign_joints(mesh: number, influences: number, index: number, index_len: number, error: number): number;
  sinew_pick_ray(picker: number, origin: number, direction: number, options: number, hit: number, error: number): number;
  sinew_pick_nearest(picker: number, point: number, options: number, hit: number, error: number): number;
  sinew_surface_options_init(options: number, size: number): number;
  sinew_surface_coverage_len(width: number, height: number): number;
  sinew_surface_coverage_build(surface: number, width: number, height: number, coverage: number, coverage_len: number, error: number): number;
  sinew_paint_surface_dab(picker: number, center: number, values: number, value_count: number, brush: number, options: number, coverage: number, coverage_len: number, canvas: number, texel_count: number, error: number): number;
  sinew_paint_surface_stroke(picker: number, points: number, point_count: number, values: number, value_count: number, brush: number, options: number, stroke: number, coverage: number, coverage_len: number, canvas: number, result: number, error: number): number;
  sinew_padding_options_init(options: number, size: number): number;
  sinew_padded_coverage_len(width: number, height: number): number;
  sinew_padded_coverage_build(surface: number, width: number, height: number, options: number, coverage: number, coverage_len: number, error: number): number;
  sinew_decal_options_init(options: number, size: number): number;
  sinew_decal_image_len(width: number, height: number): number;
  sinew_decal_image_build(image: number, words: number, word_count: number, error: number): number;
  sinew_paint_decal(picker: number, center: number, direction: number, up: number, layers: number, layer_count: number, shape: number, shape_len: number, options: number, coverage: number, coverage_len: number, canvas: number, texel_count: number, error: number): number;
  sinew_transfer_options_init(options: number, size: number): number;
  sinew_texture_transfer(old_map: number, mesh: number, options: number, written: number, written_len: number, new_map: number, error: number): number;
  sinew_texture_pad_charts(layout: number, first: number, count: number, written: number, written_len: number, map: number, error: number): number;
  sinew_texture_fill_gutters(layout: number, first: number, count: number, map: number, error: number): number;
  sinew_camera_look_at(camera: number, target: number, up: number, out: number, error: number): number;
  sinew_camera_project(camera: number, point: number, width: number, height: number, out: number, error: number): number;
  sinew_camera_ray(camera: number, pixel: number, width: number, height: number, origin: number, direction: number, error: number): number;
  sinew_lighting_studio(camera: number, out: number, error: number): number;
  sinew_draw_options_init(options: number, size: number): number;
  sinew_draw_triangles2(points: number, vertex_count: number, indices: number, triangle_count: number, appearance: number, options: number, band: number, pixel_count: number, error: number): number;
  sinew_depth_len(width: number, rows: number): number;
  sinew_draw_triangles3(mesh: number, appearance: number, camera: number, lighting: number, options: number, depth: number, depth_len: number, band: number, pixel_count: number, error: number): number;
  sinew_overlay_options_init(options: number, size: number): number;
  sinew_weight_color(weight: number, out: number, error: number): number;
  sinew_overlay_colors(overlay: number, joint: number, first: number, count: number, options: number, colors: number, error: number): number;
  sinew_overlay_digest(overlay: number, joint: number, options: number, out: number, error: number): number;
  sinew_volume_options_init(options: number, size: number): number;
  sinew_volume_march(voxels: number, origin: number, direction: number, options: number, out: number, error: number): number;
  sinew_volume_draw(voxels: number, camera: number, options: number, band: number, error: number): number;
  sinew_volume_draw_linear(voxels: number, camera: number, width: number, height: number, first_row: number, row_count: number, options: number, out: number, out_count: number, error: number): number;
  sinew_radiance_to_srgb(radiance: number, out: number, error: number): number;
  sinew_asset_open(bytes: number, size: number, out: number, error: number): number;
  sinew_asset_count(asset: number, kind: number, out: number, error: number): number;
  sinew_asset_name(asset: number, kind: number, index: number, out: number, error: number): number;
  sinew_asset_find(asset: number, kind: number, name: number, out: number, error: number): number;
  sinew_asset_joint(asset: number, name: number, out: number, error: number): number;
  sinew_asset_rig(asset: number, out: number, error: number): number;
  sinew_asset_articulation(asset: number, out: number, error: number): number;
  sinew_asset_prepared_mesh(asset: number, out: number, error: number): number;
  sinew_asset_mesh(asset: number, out: number, error: number): number;
  sinew_asset_texture(asset: number, index: number, out: number, error: number): number;
  sinew_mesh_part_draw_options(part: number, options: number, size: number, error: number): number;
  sinew_morph_targets_apply(targets: number, weights: number, weight_count: number, positions: number, normals: number, error: number): number;
  sinew_asset_clip(asset: number, name: number, out: number, error: number): number;
  sinew_asset_curves(asset: number, name: number, out: number, error: number): number;
  sinew_asset_events(asset: number, name: number, out: number, error: number): number;
  sinew_asset_chain(asset: number, name: number, out: number, error: number): number;
  sinew_asset_actuators(asset: number, out: number, error: number): number;
  sinew_asset_shows(asset: number, out: number, error: number): number;
}
