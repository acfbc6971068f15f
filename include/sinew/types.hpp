// The structs of sinew.h, typed.
// Generated from src/ffi by `cargo xtask generate`.

#ifndef SINEW_TYPES_HPP
#define SINEW_TYPES_HPP

#include "geometry.hpp"
#include "image.hpp"

namespace sinew {

/// A node's handle; 0 is no node.
using NodeId = sinew_node_id;

/// A direction in the plane: a vector of length 1.
struct Dir2 {
    using CType = sinew_dir2;
    Unit x{};
    Unit y{};
};

/// A colour as stored bytes, with straight (not premultiplied) alpha.
struct Color {
    using CType = sinew_color;
    uint8_t r{};
    uint8_t g{};
    uint8_t b{};
    uint8_t a{};
};

/// A run of full-width rows of a picture: one thread's part, or all that a display with no
/// frame buffer holds at once. A picture made band by band has the same bytes as one made whole.
struct Band {
    using CType = sinew_band;
    /// The band's own pixels.
    Image rows{};
    /// The row of the picture at which they start.
    uint32_t top{};
    /// The number of rows in the picture; 0 means that the band is all of it.
    uint32_t picture_height{};
};

/// The header of a PNG file.
struct PngHeader {
    using CType = sinew_png_header;
    /// In pixels, at least 1.
    uint32_t width{};
    /// In pixels, at least 1.
    uint32_t height{};
    /// The bits in each sample or palette index: 1, 2, 4, 8 or 16.
    uint32_t bit_depth{};
    /// PNG's own number: 0 grey, 2 RGB, 3 indexed, 4 grey and alpha, 6 RGBA.
    uint32_t color_type{};
    /// 1 for types 4 and 6, else 0.
    uint32_t has_alpha{};
    /// Written as 0.
    uint32_t reserved{};
};

/// Where the voxels of a grid lie. Voxel `i` is centred on `i × voxel_size`.
struct VoxelGrid {
    using CType = sinew_voxel_grid;
    /// The first voxel along x, y and z.
    int32_t min[3]{};
    /// The last voxel along x, y and z, included.
    int32_t max[3]{};
    /// The side of a voxel, above 0. The whole grid lies strictly within ±16384.
    Fx voxel_size{};
};

/// A density for each voxel of a grid: x runs fastest, then y, then z.
struct Voxels {
    using CType = sinew_voxels;
    /// The densities.
    Span<const Fx> densities{};
    /// Where the voxels lie.
    VoxelGrid grid{};
    /// Must be 0.
    uint32_t reserved{};
};

/// One joint of a 3D rig.
struct Joint3 {
    using CType = sinew_joint3;
    /// The index of an earlier joint, or 65535 (`NO_PARENT`) for a root.
    uint16_t parent{};
    /// Must be 0.
    uint16_t reserved{};
    /// The joint at rest, in its parent's space; for a root, in model space.
    Transform3 rest{};
};

/// A rig from an asset or from sinew_rig3_prepare. Calls look only at its header: words that have
/// changed since give wrong results, and do no other harm.
struct PreparedRig {
    using CType = sinew_prepared_rig;
    /// Its block, which may be in flash.
    Span<const uint32_t> words{};
};

/// The degrees of freedom and the limits of one joint. The motion follows the joint's rest
/// transform, so values of 0 are the rest pose.
struct JointMotion {
    using CType = sinew_joint_motion;
    /// 0 fixed, 1 hinge, 2 slide, 3 ball, 4 free or 5 floating.
    JointKind kind{};
    /// The axis of a hinge, a slide or a ball, in the joint's own frame; of any length but 0.
    Dir3 axis{};
    /// The least angle of a hinge, travel of a slide or twist of a ball, which lies within ±180°;
    /// 0 for other joints.
    JointValue min{};
    /// The greatest, at least `min`. A hinge whose limits are the least and the greatest 32-bit
    /// numbers has none.
    JointValue max{};
    /// How far a ball may swing its axis, from 0° to 180°; 0 for other joints.
    Angle cone{};
    /// Must be 0.
    uint32_t reserved{};
};

/// Makes one value follow another: follower = `offset` + leader × `follower_travel` /
/// `leader_travel`. Couplings with the same follower add up.
///
/// It serves for URDF's mimic joints, a finger on one tendon, or an eyelid that follows its eye.
/// The follower's limits hold back a hinge or a slide that leads it. Behind any other leader it
/// stops at its limits, and the leader goes on.
struct Coupling {
    using CType = sinew_coupling;
    /// The index of the value that follows, which is that of a hinge or a slide.
    uint16_t follower{};
    /// The index of the value that leads. It may follow others in turn.
    uint16_t leader{};
    /// How far the follower moves while the leader moves by `leader_travel`.
    JointValue follower_travel{};
    /// Above 0.
    JointValue leader_travel{};
    /// The follower's value when the leader's is 0.
    JointValue offset{};
};

/// One bone of a 2D rig. It lies along its own +x.
struct Bone2 {
    using CType = sinew_bone2;
    /// The index of an earlier bone, or 65535 (`NO_PARENT`) for a child of the skeleton itself.
    uint16_t parent{};
    /// 1 if the two limits below apply, else 0.
    uint16_t limited{};
    /// The bone at rest, in its parent's space.
    Transform2 rest{};
    /// The length that a new pose starts with, in the bone's own space.
    Fx length{};
    /// The least that CCD lets the bone's rotation and pose angle add up to.
    Angle min_angle{};
    /// The most; not below `min_angle`. The range may span 180 degrees.
    Angle max_angle{};
    /// Must be 0.
    uint32_t reserved{};
};

/// One bone of a 2D pose.
struct BonePose2 {
    using CType = sinew_bone_pose2;
    /// The bone in its parent's space. Solvers change its rotation and nothing else.
    Transform2 local{};
    /// The pose angle, which adds to the rotation and which solvers leave alone.
    Angle angle{};
    /// The bone's tip is where a child at (length, 0) would sit; strictly within ±16384.
    Fx length{};
};

/// A name of up to 31 bytes of UTF-8.
struct BoneName {
    using CType = sinew_bone_name;
    /// The text, and then a 0.
    uint8_t text[32]{};
};

/// Room for one node of an editor. Its fields are the library's own.
struct Node2 {
    using CType = sinew_node2;
    NodeId id{};
    uint16_t is_group{};
    uint16_t mark{};
    uint16_t place{};
    uint16_t span{};
    BoneName name{};
};

/// An offset as a length and a direction.
struct Polar {
    using CType = sinew_polar;
    /// The length, saturated.
    Fx length{};
    /// The direction, from -180 to 180 degrees; 0 for a length of 0.
    Angle angle{};
};

/// An editor's counters, to read only. All zero is an empty skeleton.
struct Editor2State {
    using CType = sinew_editor2_state;
    /// The nodes in use: bones, groups and what lies under groups.
    uint16_t node_count{};
    /// The skeleton's bones, which are the first elements of each array.
    uint16_t bone_count{};
    /// Moves whenever a bone joins or leaves the skeleton, or moves within it.
    uint32_t revision{};
    /// The handles given out so far.
    uint32_t issued{};
    uint32_t reserved{};
};

/// What an editor knows of a node.
struct Node2Info {
    using CType = sinew_node2_info;
    /// Its name.
    BoneName name{};
    /// Its parent, or 0 for the skeleton itself.
    NodeId parent{};
    /// A SINEW_NODE_* constant.
    NodeRole role{};
    /// For SINEW_NODE_BONE its index, which holds until the revision moves; else 65535.
    uint16_t index{};
    /// Written as 0.
    uint32_t reserved[2]{};
};

/// A stored clip, as an asset gives it.
struct Clip {
    using CType = sinew_clip;
    /// The stored form. Calls check its header alone, and stay within it whatever the rest holds.
    Span<const uint32_t> words{};
};

/// How a character moves between two times: first along `translation`, and then about itself.
struct RootMotion {
    using CType = sinew_root_motion;
    /// The move along the ground, in the character's model space as it is at the first time.
    Vec3 translation{};
    /// The right-handed rotation about `up`, within half a turn.
    Angle heading{};
};

/// Which of a root joint's motion moves the whole character.
struct RootOptions {
    using CType = sinew_root_options;
    RootOptions() { sinew_root_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// The vertical, in model space; +y by default. Motion along it stays in the pose.
    Dir3 up{};
    /// Whether the joint's rotation about `up` turns the character; 1 by default. Give 0 for hips
    /// that only sway, and for a cartwheel, which has no heading when upside down.
    uint32_t extract_heading{};
};

/// Stored curves, as an asset gives them.
struct Curves {
    using CType = sinew_curves;
    /// The stored form.
    Span<const uint32_t> words{};
};

/// A named moment: a footstep in a clip, or a cue in a show.
struct Event {
    using CType = sinew_event;
    /// Microseconds from the start of its clip or show.
    uint32_t time_us{};
    /// The index of its name among the asset's event names, which all clips and shows share.
    uint32_t name_index{};
};

/// Stored events, as an asset gives them.
struct Events {
    using CType = sinew_events;
    /// The stored form.
    Span<const uint32_t> words{};
};

/// A pose, and how much of it to take.
struct Layer {
    using CType = sinew_layer;
    /// One transform for each joint.
    Span<const Transform3> pose{};
    /// The weight of the whole layer.
    Fx weight{};
    /// Must be 0.
    uint32_t reserved{};
    /// A factor of the weight for each joint, which is held between 0 and 1.
    Span<const Fx> mask{};
};

/// Options for sinew_blend.
struct BlendOptions {
    using CType = sinew_blend_options;
    BlendOptions() { sinew_blend_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// Where a joint's weights sum to less than this, its rest transform makes up the difference.
    /// Above 0 and at most 1. Default 0.1.
    Fx rest_threshold{};
    /// 1 keeps to plain integer code, which gives the same bits as the vector paths. Default 0.
    uint32_t force_scalar{};
};

/// How near a solver came to its target, and at what cost.
struct IkReport {
    using CType = sinew_ik_report;
    /// What the solver returned: SINEW_OK when the target was reached, else SINEW_OUT_OF_REACH or
    /// SINEW_ITERATION_LIMIT.
    Code status{};
    /// What is left between the tip and the target, in the target's space; saturated.
    Fx distance{};
    /// The iterations used; 0 for a solver in closed form.
    uint32_t iterations{};
    /// Written as 0.
    uint32_t reserved[3]{};
};

/// The pose of a limb in the plane.
struct TwoBone2Result {
    using CType = sinew_two_bone2_result;
    /// The upper segment's direction from +x, above -180 and up to 180 degrees.
    Angle upper{};
    /// The lower segment's angle from the upper: 0 to -180 degrees, or flipped 0 to 180.
    Angle lower{};
    /// Its distance is how far the target lies outside the limb's reach.
    IkReport report{};
    /// Written as 0.
    uint32_t reserved[2]{};
};

/// The options of sinew_two_bone2_solve_pose.
struct TwoBone2Options {
    using CType = sinew_two_bone2_options;
    TwoBone2Options() { sinew_two_bone2_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// 1 puts the upper segment at a negative angle from the line from root to target, not a
    /// positive one. Under matrix inheritance that is judged in the upper bone's parent's space.
    uint32_t flip{};
    /// From 0, the incoming pose, to 1, the solved one (the default).
    Fx mix{};
};

/// The options of sinew_ccd2_solve.
struct Ccd2Options {
    using CType = sinew_ccd2_options;
    Ccd2Options() { sinew_ccd2_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// The bones that rotate, from the tip bone upwards: 1 to 65535, and 2 by default. The chain stops
    /// at the skeleton.
    uint32_t chain_length{};
    /// The most rounds over the chain, at least 1; 10 by default.
    uint32_t max_iterations{};
    /// The world distance that counts as reached; 1 by default, which suits pixels.
    Fx tolerance{};
    /// From 0, the incoming pose, to 1, the solved one (the default).
    Fx mix{};
};

/// One entry of a modifier stack: a solver, its bones and its target. After its skeleton is edited
/// it still means the same bones, or it is refused. The fields after `enabled` are the library's
/// own.
struct Modifier2 {
    using CType = sinew_modifier2;
    /// Where the tip should go, in world space.
    Vec2 target{};
    /// From 0, the incoming pose, to 1, the solved one.
    Fx mix{};
    /// 1 to run, 0 to be skipped.
    uint32_t enabled{};
    uint16_t solver{};
    uint16_t chain_length{};
    uint32_t tip{};
    uint32_t chain_digest{};
    uint32_t flip{};
    uint32_t max_iterations{};
    Fx tolerance{};
    /// Must be 0.
    uint32_t reserved[2]{};
};

/// The three joints of a limb, such as shoulder, elbow and wrist, in the target's space.
struct Limb3 {
    using CType = sinew_limb3;
    /// The joint that stays where it is.
    Vec3 root{};
    /// The joint that bends.
    Vec3 mid{};
    /// The joint that goes to the target.
    Vec3 tip{};
    /// The length from `root` to `mid`, or 0 to measure it. Give it when results are fed back, so
    /// that rounding cannot build up.
    Fx upper_length{};
    /// The length from `mid` to `tip`, or 0 to measure it.
    Fx lower_length{};
};

/// How a limb reaches.
struct TwoBone3Options {
    using CType = sinew_two_bone3_options;
    TwoBone3Options() { sinew_two_bone3_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// Whether `pole` is used. With no pole, or one on the line from the root to the target, the
    /// limb's plane follows the tip along the shortest arc.
    uint32_t use_pole{};
    /// A point, in the target's space, that the mid joint bends towards.
    Vec3 pole{};
    /// The axis about which a positive rotation bends a limb that comes in straight: in the target's
    /// space for sinew_two_bone3_solve, and in the mid joint's own space otherwise. With 0, 0, 0,
    /// the default, a straight limb bends in the plane of the target.
    Dir3 hinge_axis{};
    /// A rotation of the bend plane about the line from the root to the target.
    Angle twist{};
    /// The last fraction of the reach, from 0 (the default) to 1, in which the tip falls behind the
    /// target so that the limb does not snap straight.
    Fx soften{};
    /// How much of the solution to apply, from 0 to 1, the default.
    Fx mix{};
    /// Whether the mid joint stays on its present side when the pole comes to lie on the other.
    uint32_t keep_side{};
};

/// A solved limb, in the target's space.
struct TwoBone3Result {
    using CType = sinew_two_bone3_result;
    /// The rotation of the upper bone: its new orientation is upper * old.
    Quat upper{};
    /// The whole rotation of the lower bone, with what it inherits: its new orientation is lower * old.
    Quat lower{};
    /// The new mid joint.
    Vec3 mid{};
    /// The new tip.
    Vec3 tip{};
    /// How near the tip came.
    IkReport report{};
    /// Written as 0.
    uint32_t reserved[2]{};
};

/// The rotations that solve a limb, each in its joint's own space: the new local rotation is
/// old * rotation.
struct Limb3Turns {
    using CType = sinew_limb3_turns;
    /// The rotation of the root joint.
    Quat upper{};
    /// The rotation of the mid joint.
    Quat lower{};
    /// How near the tip came.
    IkReport report{};
    /// Written as 0.
    uint32_t reserved[2]{};
};

/// The angles of a pan-tilt mount.
struct PanTilt {
    using CType = sinew_pan_tilt;
    /// The right-handed rotation about up: positive is to the looker's own left.
    Angle yaw{};
    /// The tilt from forward: positive is towards up.
    Angle pitch{};
};

/// Which way something faces before it is rotated. Neither direction needs length 1.
struct Gaze {
    using CType = sinew_gaze;
    /// The direction of the line of sight. Limits are measured from it.
    Dir3 forward{};
    /// The axis of yaw. It need not be at right angles to `forward`.
    Dir3 up{};
};

/// How something looks at a target.
struct LookAtOptions {
    using CType = sinew_look_at_options;
    LookAtOptions() { sinew_look_at_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// A SINEW_ROLL_*; swing by default. A limit on yaw or pitch makes it upright.
    Roll roll{};
    /// The largest angle from forward, from 0 to half a turn, the default. Where they conflict, the
    /// limits on yaw and pitch prevail.
    Angle max_angle{};
    /// Whether the yaw is held from `min_yaw` to `max_yaw`.
    uint32_t limit_yaw{};
    /// The least yaw, within +-32 turns. The range may span half a turn, or more than a turn.
    Angle min_yaw{};
    /// The greatest yaw.
    Angle max_yaw{};
    /// Whether the pitch is held from `min_pitch` to `max_pitch`.
    uint32_t limit_pitch{};
    /// The least pitch.
    Angle min_pitch{};
    /// The greatest pitch.
    Angle max_pitch{};
    /// Where an upright mount stands now, such as the last result. The yaw takes the short way
    /// from there, `mix` blends from there, and it stays there when the target gives no direction.
    PanTilt present{};
    /// Where the line of sight starts, from the pivot and in the space of the gaze.
    Vec3 eye_offset{};
    /// How much of the rotation to make, from 0 to 1, the default.
    Fx mix{};
};

/// A rotation towards a target.
struct LookAtResult {
    using CType = sinew_look_at_result;
    /// The rotation that was found. The function that gives it says in which space.
    Quat rotation{};
    /// The same as yaw and pitch, when the roll is upright or either is limited; otherwise 0.
    PanTilt angles{};
    /// How far the target is from the line of sight.
    IkReport report{};
    /// Written as 0.
    uint32_t reserved[2]{};
};

/// How a joint may rotate. Its axis is held in the space that the joint rotates in, which its parent
/// carries, and does not need length 1.
struct FabrikLimit {
    using CType = sinew_fabrik_limit;
    /// A SINEW_FABRIK_LIMIT_*.
    FabrikLimitKind kind{};
    /// The axis of a hinge or a cone.
    Dir3 axis{};
    /// A hinge's least angle from the rest rotation, within ±32 turns; 0 for a cone.
    Angle min{};
    /// A hinge's greatest angle, or a cone's half-angle, from 0 to half a turn.
    Angle max{};
    /// Must be 0.
    uint32_t reserved[2]{};
};

/// One joint of a FABRIK tree. Its orientation is its parent's, times `frame`, times its rotation.
struct FabrikJoint {
    using CType = sinew_fabrik_joint;
    /// The index of an earlier joint; 65535 (`NO_PARENT`) for the first, which is the root.
    uint16_t parent{};
    /// Must be 0.
    uint16_t reserved{};
    /// Where the joint sits in its parent's space: the bone's rest direction times its length. A
    /// joint at 0 lets one branch of a fork rotate on its own. The root's is not used.
    Vec3 offset{};
    /// The space that the joint rotates in, from its parent's: usually no rotation. For the root it
    /// is the tree's frame in the targets' space.
    Quat frame{};
    /// The rotation from which a hinge's angle and a ball's twist are measured.
    Quat rest{};
    /// How the joint may rotate. An end has no limit, as it has nothing to rotate.
    FabrikLimit limit{};
};

/// How FABRIK searches.
struct FabrikOptions {
    using CType = sinew_fabrik_options;
    FabrikOptions() { sinew_fabrik_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// The most iterations, at least 1. The default is 10.
    uint32_t max_iterations{};
    /// How near each end must come to its target. The default is 0.001; one below
    /// sinew_ik_least_tolerance is raised to that.
    Fx tolerance{};
    /// Whether the root may be dragged along, as a rope's or a snake's is.
    uint32_t free_root{};
};

/// How a joint is aimed.
struct AimOptions {
    using CType = sinew_aim_options;
    AimOptions() { sinew_aim_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// A SINEW_ROLL_*; swing by default.
    Roll roll{};
    /// Where the line of sight starts, in the joint's own space.
    Vec3 eye_offset{};
    /// The weight of the aimed rotation in a blend with the present one, from 0 to 1, the default.
    Fx mix{};
};

/// One joint of a chain. Its frame is the one before it, moved to `position`, rotated by `rotation`
/// and then moved by the joint's values. The last joint's frame is the tip.
struct ChainJoint {
    using CType = sinew_chain_joint;
    /// 0 fixed, 1 hinge, 2 slide or 3 ball.
    ChainJointKind kind{};
    /// The origin, in the frame of the joint before, or for the first joint in the chain's space;
    /// strictly within ±16384.
    Vec3 position{};
    /// The rotation from the axes of the joint before; of length 1.
    Quat rotation{};
    /// What the joint rotates about or moves along, in its own frame; of any length but 0.
    Dir3 axis{};
    /// The least angle of a hinge, travel of a slide or twist of a ball. A twist lies within ±180°.
    JointValue min{};
    /// The greatest, at least `min`. A hinge whose limits are the least and the greatest 32-bit
    /// numbers has none.
    JointValue max{};
    /// How far a ball may swing its axis, from 0° to 180°; 0 for other joints.
    Angle cone{};
    /// Must be 0.
    uint32_t reserved[3]{};
};

/// The options of sinew_chain_solve.
struct ChainOptions {
    using CType = sinew_chain_options;
    ChainOptions() { sinew_chain_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// The most steps to take, restarts included; 100 by default. With 0 the pose is only brought
    /// within its limits and measured.
    uint32_t max_iterations{};
    /// The distance that counts as reached, not negative; 0.001 by default. One below
    /// sinew_ik_least_tolerance is raised to it.
    Fx tolerance{};
    /// The angle from the target's orientation that counts as reached, not negative; 0.002 rad by
    /// default. One below 0.00002 rad is raised to that.
    Angle angle_tolerance{};
    /// The most that a hinge, or each value of a ball, may rotate in one call; 0, the default, sets no
    /// bound.
    Angle max_turn{};
    /// The most that a slide may travel in one call; 0, the default, sets no bound.
    Fx max_travel{};
    /// 1 to start again from other poses, in a fixed sequence, when the search stalls. That reaches
    /// more targets, but the pose may jump; 0 by default.
    uint32_t restarts{};
};

/// What follows from a chain's joints.
struct ChainInfo {
    using CType = sinew_chain_info;
    /// The number of values in a pose.
    uint32_t value_count{};
    /// The lengths of the links and the travel of the slides, added up.
    Fx reach{};
    /// Written as 0.
    uint32_t reserved[2]{};
};

/// The words that sinew_chain_prepare wrote, or that an asset holds.
struct PreparedChain {
    using CType = sinew_prepared_chain;
    /// The words, which must not change.
    Span<const uint32_t> words{};
};

/// What a prepared chain holds. It points into the chain's words.
struct PreparedChainParts {
    using CType = sinew_prepared_chain_parts;
    /// The joints, for any call that takes a chain's joints.
    const ChainJoint * joints{};
    /// For each, the joint of the rig that it stands for, or SINEW_NO_PARENT.
    Span<const uint32_t> sources{};
    /// What follows from them.
    ChainInfo info{};
};

/// One goal for an end effector, which may be any joint. Targets are in model space. A full pose is
/// two goals, a position and an orientation. Fields that its kind does not use are not read.
struct Goal {
    using CType = sinew_goal;
    /// 0 position, 1 orientation, 2 direction, 3 aim or 4 pole.
    GoalKind kind{};
    /// 0 high or 1 low.
    Priority priority{};
    /// The end effector; for a pole, the end of the limb, such as the wrist.
    uint16_t joint{};
    /// For a pole, the start of the limb, such as the shoulder.
    uint16_t upper{};
    /// For a pole, the joint that bends, such as the elbow.
    uint16_t middle{};
    /// Must be 0.
    uint16_t reserved{};
    /// What its squared error counts for among the goals of its priority; not negative, and
    /// usually 1. With 0, as in a zeroed struct, the goal is only measured and moves nothing.
    Fx weight{};
    /// The point that a position places, or that an aim looks from, in the joint's frame.
    Vec3 offset{};
    /// The axis of a direction or an aim, in the joint's frame; of any length but 0.
    Dir3 axis{};
    /// The target of a position, an aim or a pole; strictly within ±16384.
    Vec3 point{};
    /// The target of a direction; of any length but 0.
    Dir3 direction{};
    /// The target of an orientation; of length 1.
    Quat orientation{};
};

/// The options of sinew_body_solve.
struct BodyOptions {
    using CType = sinew_body_options;
    BodyOptions() { sinew_body_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// The most steps that any joint takes, restarts included; 100 by default. With 0 the pose is
    /// only brought within its limits and measured.
    uint32_t max_iterations{};
    /// The distance that counts as reached, not negative; 0.001 by default. One below
    /// sinew_ik_least_tolerance is raised to it. The solver goes on past it, to the precision of its
    /// numbers, so that slow motion has no steps.
    Fx tolerance{};
    /// The angle that counts as reached, not negative; 0.002 rad by default. One below 0.00002 rad
    /// is raised to that.
    Angle angle_tolerance{};
    /// The most that a joint, or each value of a ball, may rotate in one call; 0, the default, sets
    /// no bound.
    Angle max_turn{};
    /// The most that a slide, or a floating joint along each axis, may travel in one call; 0, the
    /// default, sets no bound.
    Fx max_travel{};
    /// 1 to start the joints of the worst goal again from other poses, in a fixed sequence, when the
    /// search stalls. That reaches more goals, but the pose may jump; 0 by default.
    uint32_t restarts{};
};

/// How near one goal came.
struct GoalReport {
    using CType = sinew_goal_report;
    /// A SINEW_OUTCOME_*. It is not a sinew_status, and the numbers differ.
    GoalOutcome outcome{};
    /// What is left of a position's error, saturated; 0 for other goals.
    Fx distance{};
    /// What is left of any other goal's error; 0 for a position.
    Angle angle{};
    /// Written as 0.
    uint32_t reserved{};
};

/// A histogram of 32-bit samples. All zeros is an empty one. Counts and the sum saturate.
struct Histogram {
    using CType = sinew_histogram;
    /// The sum of the samples.
    uint64_t sum{};
    /// The number of samples.
    uint32_t count{};
    /// The least sample, or 0 when there is none.
    uint32_t min{};
    /// The greatest sample, or 0 when there is none.
    uint32_t max{};
    /// Must be 0.
    uint32_t reserved{};
    /// The samples in each bucket. Bucket 0 holds 0, bucket 1 holds 1, and each later bucket i
    /// holds what is above the one before and at most 2^(i - 1).
    uint32_t buckets[34]{};
};

/// What a run of solves cost and how they ended. All zeros is an empty one. Counts saturate.
struct Telemetry {
    using CType = sinew_telemetry;
    /// The iterations of each solve that was not refused.
    Histogram iterations{};
    /// The duration of each solve that was not refused, in ticks of the caller's clock.
    Histogram duration{};
    /// The solves that reached their target.
    uint32_t reached{};
    /// The solves whose target was out of reach.
    uint32_t out_of_reach{};
    /// The solves whose iterations ran out.
    uint32_t iteration_limit{};
    /// The calls that refused their input.
    uint32_t refused{};
    /// Must be 0.
    uint32_t reserved[4]{};
};

/// Three joints of a rig, each below the one before it. Twist joints may lie between.
struct Leg {
    using CType = sinew_leg;
    /// The joint that swings the leg.
    uint16_t hip{};
    /// The hinge.
    uint16_t knee{};
    /// The joint that carries the foot.
    uint16_t ankle{};
    /// Must be 0.
    uint16_t reserved{};
    /// The axis, in the knee's own space, about which a positive rotation bends it. With 0, 0, 0 it
    /// is that of the knee's bend in the rig's rest pose.
    Dir3 knee_axis{};
    /// The knee's least bend, from 0 for a straight leg.
    Angle min_bend{};
    /// The knee's greatest bend, up to half a turn for a leg that is folded flat.
    Angle max_bend{};
};

/// The ground straight below or above one animated ankle, in model space.
struct Ground {
    using CType = sinew_ground;
    /// Its coordinate along up.
    Fx height{};
    /// The way that it faces. It does not need length 1.
    Dir3 normal{};
};

/// A joint of the spine or the neck, or the head, and its part in a gaze.
struct GazeJoint {
    using CType = sinew_gaze_joint;
    /// Its index in the rig.
    uint16_t joint{};
    /// Must be 0.
    uint16_t reserved{};
    /// Its part of the rotation, from 0 to 1. Only the ratios between weights count.
    Fx weight{};
    /// The most yaw that it adds to the animation, either way; up to half a turn.
    Angle max_yaw{};
    /// The most pitch that it adds to the animation, either way; up to half a turn.
    Angle max_pitch{};
};

/// A joint below the head that looks at the target by itself.
struct Eye {
    using CType = sinew_eye;
    /// Its index in the rig.
    uint16_t joint{};
    /// Must be 0.
    uint16_t reserved{};
    /// Which way it faces, in its own space.
    Gaze gaze{};
    /// The most yaw from its rest rotation, either way; up to half a turn.
    Angle max_yaw{};
    /// The most pitch from its rest rotation, either way; up to half a turn.
    Angle max_pitch{};
};

/// How feet are planted.
struct FeetOptions {
    using CType = sinew_feet_options;
    FeetOptions() { sinew_feet_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// The direction of heights, in model space; +y by default.
    Dir3 up{};
    /// The height of the flat floor that the animation was made on; 0 by default.
    Fx floor{};
    /// The steepest slope that a foot lies flat on, from 0 to 80 degrees; 45 by default.
    Angle max_slope{};
    /// How far the pelvis may be lowered. By default only the knees' ranges limit that.
    Fx max_drop{};
    /// How much of the ground's height and slope to follow, from 0 to 1, the default.
    Fx mix{};
};

/// What planting did.
struct FeetResult {
    using CType = sinew_feet_result;
    /// How far the pelvis moved along up: negative where it was lowered.
    Fx pelvis_offset{};
    /// How far the farthest ankle is from its place.
    IkReport report{};
    /// Written as 0.
    uint32_t reserved[3]{};
};

/// How a gaze is spread.
struct GazeOptions {
    using CType = sinew_gaze_options;
    GazeOptions() { sinew_gaze_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// The way that the head faces, in its own space; +z by default.
    Dir3 forward{};
    /// Where its line of sight starts, in its own space; its pivot by default.
    Vec3 eye_offset{};
    /// The axis of yaw, in model space; +y by default.
    Dir3 up{};
    /// The eyes' part of the rotation, beside the joints' weights; 0.25 by default.
    Fx eye_weight{};
    /// The yaw past which the gaze eases back into the animation, so that the head does not snap
    /// round when the target passes behind it; 135 degrees by default. Half a turn never does.
    Angle fade_yaw{};
    /// How much of the gaze to make, from 0 to 1, the default.
    Fx mix{};
};

/// Holds one side of a ring still, as a jaw leaves the upper lip.
///
/// The controls' weight at a vertex is multiplied by the smoothstep of its place on a ramp, which runs from the
/// centre along (−sin axis, cos axis): for an axis of 0, downwards.
struct RingBias {
    using CType = sinew_ring_bias;
    /// The direction of the line between the still side and the moving one.
    Angle axis{};
    /// The offset from the centre up to which nothing moves; strictly within ±16384.
    Fx ramp_start{};
    /// The greater offset from which the weight is whole.
    Fx ramp_end{};
};

/// How much of its buffers a flat mesh took.
struct FlatCounts {
    using CType = sinew_flat_counts;
    /// The vertices written.
    uint32_t vertex_count{};
    /// The triangles written.
    uint32_t triangle_count{};
    /// The leading vertices that form the outline: a ring's rim, or all of a ribbon.
    uint32_t hull_count{};
    /// Written as 0.
    uint32_t reserved{};
};

/// The options of sinew_ring_build; all are off by default.
struct RingOptions {
    using CType = sinew_ring_options;
    RingOptions() { sinew_ring_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// 1 appends the window's corners, clockwise from the top left, and a triangle for each that the
    /// rim cuts off, so that the mesh covers the whole picture.
    uint32_t cover_corners{};
    /// 1 shares the centre equally among the controls. Otherwise it counts as lying at angle 0.
    uint32_t even_hub{};
    /// 1 if `bias` applies.
    uint32_t biased{};
    /// Holds one side still.
    RingBias bias{};
};

/// A strip two vertices wide, down a window whose top edge is at the anchor.
struct Ribbon {
    using CType = sinew_ribbon;
    /// The joint of the anchor and then of each control; null means 0, 1, 2 and on.
    Span<const uint16_t> joints{};
    /// The window's width and height, above 0 and below 16384.
    Vec2 size{};
    /// The evenly spaced rows, from 3 to 32768.
    uint32_t rows{};
    /// The control bones, from 1 to 65534. The bottom row follows the last.
    uint32_t control_count{};
    /// Must be 0.
    uint32_t reserved[2]{};
};

/// One of a mesh's joints, as it stood when the mesh was bound.
struct SetupBone2 {
    using CType = sinew_setup_bone2;
    /// Its world matrix.
    Affine2 world{};
    /// The index that the encoded words give it.
    uint16_t index{};
    /// Must be 0.
    uint16_t reserved{};
};

/// Where a mesh and its bones stood when they were bound.
struct SetupPose2 {
    using CType = sinew_setup_pose2;
    /// Joint j of the mesh's influences is `bones[j]`.
    Span<const SetupBone2> bones{};
    /// Takes the mesh's positions to the world. For a picture in a world whose y is up, it has a y
    /// scale of -1.
    Affine2 placement{};
};

/// One joint's pull on a vertex.
struct Influence {
    using CType = sinew_influence;
    /// The joint's index.
    uint16_t joint{};
    /// Its weight, out of 65535.
    uint16_t weight{};
};

/// Options for sinew_skin3.
struct Skin3Options {
    using CType = sinew_skin3_options;
    Skin3Options() { sinew_skin3_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// 1 keeps to plain integer code, which gives the same bits as the vector paths. Default 0.
    uint32_t force_scalar{};
};

/// A prepared mesh: one of an asset's, or what sinew_mesh_prepare wrote.
struct PreparedMesh {
    using CType = sinew_prepared_mesh;
    /// Its stored form, which is the same on every processor.
    Span<const uint32_t> words{};
};

/// What a prepared mesh holds.
struct PreparedMeshInfo {
    using CType = sinew_prepared_mesh_info;
    /// The number of vertices.
    uint32_t vertex_count{};
    /// The number of joints in its palette.
    uint32_t joint_count{};
    /// Whether it can pose normals.
    uint32_t has_normals{};
    /// Whether it can pose tangents.
    uint32_t has_tangents{};
    /// Written as 0.
    uint32_t reserved[4]{};
};

/// Options for sinew_bind.
struct BindOptions {
    using CType = sinew_bind_options;
    BindOptions() { sinew_bind_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// Voxels along the mesh's longest side, from 8 to 512. To the geodesic method, parts closer
    /// than two voxels can count as joined. Default 128.
    uint32_t resolution{};
    /// How fast a joint's weight falls, from 1 (soft) to 16 (stiff). Default 4.
    Fx falloff{};
    /// Voxels, from 0 to 64, by which the blend at each joint is widened. Default 1.
    Fx smoothing{};
    /// The most joints for a vertex, from 1 to 8. Default 4.
    uint32_t max_influences{};
    /// Default SINEW_BIND_METHOD_HEAT.
    BindMethod method{};
    /// Whether the heat method keeps loose pieces, such as eyes and buckles, from bending. Default 1.
    uint32_t rigid_pieces{};
};

/// Options for sinew_copy_weights.
struct CopyWeightsOptions {
    using CType = sinew_copy_weights_options;
    CopyWeightsOptions() { sinew_copy_weights_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// The gap from the body at which weights are smoothed over a length as great as the gap. Well
    /// within it they are copied as they are. Default 0, which means 1/32 of the body's longest side.
    Fx close_distance{};
    /// The most joints for a vertex, from 1 to 8. Default 4.
    uint32_t max_influences{};
};

/// A measured point: the pulse that puts the joint at an angle.
struct ServoCurvePoint {
    using CType = sinew_servo_curve_point;
    /// The joint's angle.
    Angle angle{};
    /// The pulse, in microseconds.
    uint16_t pulse_us{};
    /// Must be 0.
    uint16_t reserved{};
};

/// One servo and the joint that it drives.
///
/// The joint's angle is clamped to `min_angle`..`max_angle`. The servo's own angle is then
/// zero ± ratio × the joint's, and the pulse is min_us + (max_us − min_us) × that / travel +
/// trim_us, clamped to `min_us`..`max_us`.
struct Servo {
    using CType = sinew_servo;
    /// The format of this row, which is 1.
    uint16_t version{};
    /// The caller's number for the output, such as a pin. It is copied to each pulse.
    uint16_t channel{};
    /// The shortest pulse ever sent, in microseconds; above 0.
    uint16_t min_us{};
    /// The longest pulse ever sent, in microseconds; above `min_us`.
    uint16_t max_us{};
    /// How far the servo rotates from the shortest pulse to the longest; above 0.
    Angle travel{};
    /// The servo's angle, counted from the shortest pulse, when the joint is at 0.
    Angle zero{};
    /// The servo's turns for each turn of the joint; above 0.
    Fx ratio{};
    /// 1 if a longer pulse lowers the joint's angle, otherwise 0.
    uint16_t reversed{};
    /// Microseconds added to every pulse; smaller in size than `max_us` − `min_us`.
    int16_t trim_us{};
    /// The joint's lower limit.
    Angle min_angle{};
    /// The joint's upper limit; not below `min_angle`.
    Angle max_angle{};
    /// The joint's angle at the first pulse; it is clamped to the limits.
    Angle park{};
    /// The joint's greatest speed, as an angle a second; 0 for no limit.
    Angle max_speed{};
    /// The joint's greatest acceleration, as an angle a second squared; 0 for no limit.
    Angle max_acceleration{};
    /// The points of `curve` in use: 0, or from 2 to 16.
    uint32_t curve_count{};
    /// Measured points, by rising angle. Straight lines between them take the place of `travel`,
    /// `zero`, `ratio` and `reversed`; past the first or the last point its pulse holds.
    ServoCurvePoint curve[16]{};
    /// Must be 0.
    uint32_t reserved[2]{};
};

/// What to send on one channel in this frame.
struct ServoPulse {
    using CType = sinew_servo_pulse;
    /// The servo's channel.
    uint16_t channel{};
    /// The width to the nearest microsecond; 0 means no pulse.
    uint16_t microseconds{};
    /// The width in 256ths of a microsecond, for timers with finer ticks.
    uint32_t fine_width{};
    /// The servo's shortest pulse, in microseconds.
    uint16_t min_us{};
    /// The servo's longest pulse, in microseconds.
    uint16_t max_us{};
    /// Written as 0.
    uint32_t reserved{};
};

/// One joint's motion. All zeros is a joint that is off and has no goal.
struct JointState {
    using CType = sinew_joint_state;
    /// The library's own: use the functions to read and change it.
    uint64_t opaque[19]{};
};

/// What a joint is doing.
struct JointReport {
    using CType = sinew_joint_report;
    /// The position that the last output stood for. A joint that is not on counts as parked.
    JointValue position{};
    /// The mean velocity in the last update, for each second.
    JointValue velocity{};
    /// The goal that was last given, or the position if there is none.
    JointValue goal{};
    /// 1 if the joint is being driven.
    uint32_t is_on{};
    /// 1 if it has nothing left to do: it is at rest as near to its goal as it may go, or stopped, or
    /// off.
    uint32_t is_settled{};
    /// Written as 0.
    uint32_t reserved[3]{};
};

/// One servo's motion. All zeros is a servo that is off and has no goal. The fields are the
/// library's own: use the functions to read and change them.
struct ServoState {
    using CType = sinew_servo_state;
    int64_t position{};
    int64_t velocity{};
    uint64_t pace{};
    Angle goal{};
    uint32_t wait_us{};
    uint16_t power{};
    uint16_t has_goal{};
    uint32_t reserved[3]{};
};

/// What a servo is doing.
struct ServoReport {
    using CType = sinew_servo_report;
    /// The joint angle that the last pulse stood for; 0 while the servo is not on.
    Angle angle{};
    /// The joint's velocity, as an angle a second.
    Angle velocity{};
    /// 1 if the servo is getting pulses.
    uint32_t is_on{};
    /// 1 if it has nothing left to do: it is at rest on its goal, or stopped, or off.
    uint32_t is_settled{};
    /// Written as 0.
    uint32_t reserved[4]{};
};

/// A joint's limits. They are angles for a hinge and lengths for a slide.
struct MotionLimits {
    using CType = sinew_motion_limits;
    /// The lower limit.
    JointValue min{};
    /// The upper limit; not below `min`.
    JointValue max{};
    /// Where the joint starts when nothing measures it; it is clamped to the limits.
    JointValue park{};
    /// The greatest speed, for each second; 0 for no limit.
    JointValue max_speed{};
    /// The greatest acceleration, for each second squared; 0 for no limit.
    JointValue max_acceleration{};
    /// Joints with the same number slow as one when a limit binds; 0 for a joint on its own.
    uint32_t group{};
    /// The greatest jerk, for each second cubed, in the raw bits of a joint's value but with more
    /// range; 0 for no limit.
    int64_t max_jerk{};
    /// 1 if the joint's values are lengths, and 0 if they are angles. It changes no motion.
    uint32_t is_slide{};
    /// Must be 0.
    uint32_t reserved[3]{};
};

/// One joint's part in an actuator's position.
struct MixTerm {
    using CType = sinew_mix_term;
    /// The joint's index.
    uint32_t joint{};
    /// How far the actuator moves for each unit that the joint does; negative if it is reversed.
    Fx weight{};
};

/// A servo, a bus servo or a linear actuator.
///
/// Its position is the sum of its joints' values, each times its weight. Its output is min_output +
/// (max_output − min_output) × (zero + position) / travel + trim, clamped to that range.
struct Actuator {
    using CType = sinew_actuator;
    /// The caller's number for the output, such as a pin or a bus id. It is copied to each output.
    uint16_t channel{};
    /// 1 if the output is a bus servo's counts, and 0 if it is a pulse's microseconds.
    uint16_t is_in_counts{};
    /// The least output ever sent; above 0 for a pulse.
    uint16_t min_output{};
    /// The greatest output ever sent; above `min_output`.
    uint16_t max_output{};
    /// How far the actuator moves from the least output to the greatest; above 0.
    JointValue travel{};
    /// How far it has moved from the least output when its position is 0.
    JointValue zero{};
    /// Added to every output; smaller in size than the range.
    int16_t trim{};
    /// The terms of `mix` in use, from 1 to 8.
    uint16_t mix_count{};
    /// The joints that it drives.
    MixTerm mix[8]{};
    /// The points of `curve` in use: 0, or from 2 to 16.
    uint32_t curve_count{};
    /// Measured outputs, by rising position. Straight lines between them take the place of `travel`
    /// and `zero`.
    ServoCurvePoint curve[16]{};
    /// Must be 0.
    uint32_t reserved[2]{};
};

/// What to send to one actuator in this frame.
struct ActuatorOutput {
    using CType = sinew_actuator_output;
    /// The actuator's channel.
    uint16_t channel{};
    /// 1 if there is something to send, which is when all of the actuator's joints are on.
    uint16_t is_on{};
    /// The nearest microsecond or count; 0 while it is off.
    uint16_t value{};
    /// 1 for a bus servo's counts, and 0 for a pulse's microseconds.
    uint16_t is_in_counts{};
    /// The pulse, for a timer with finer ticks. It is off for a bus servo.
    ServoPulse pulse{};
};

/// A stored actuator rig, as an asset or `sinew export` gives it.
struct ActuatorRig {
    using CType = sinew_actuator_rig;
    /// The stored form.
    Span<const uint32_t> words{};
};

/// The sizes of an actuator rig.
struct ActuatorRigInfo {
    using CType = sinew_actuator_rig_info;
    /// The number of joints, coupled ones included, and so of states.
    uint32_t joint_count{};
    /// The number of actuators, and so of outputs.
    uint32_t actuator_count{};
    /// The words that the rig uses.
    uint32_t word_count{};
    /// Written as 0.
    uint32_t reserved{};
};

/// A square of the atlas in UV units, of which the whole atlas has 65536 a side.
struct UvRect {
    using CType = sinew_uv_rect;
    /// The left edge.
    uint32_t u{};
    /// The top edge.
    uint32_t v{};
    /// The width. For a chart it is the period of u.
    uint32_t width{};
    /// The height.
    uint32_t height{};
};

/// A q16 texture coordinate: uv × 65536, capped at 65535. A GPU's UNORM16 divides by 65535 instead.
struct Uv {
    using CType = sinew_uv;
    /// Rightwards from the left edge.
    uint16_t u{};
    /// Downwards from the top edge.
    uint16_t v{};
};

/// A rectangle of pixels, counted from the top left. It is empty if a side is 0.
struct Rect {
    using CType = sinew_rect;
    /// The first column.
    uint32_t x{};
    /// The first row.
    uint32_t y{};
    /// The number of columns.
    uint32_t width{};
    /// The number of rows.
    uint32_t height{};
};

/// A square grid with one tile for each joint. Joint j owns tile (j % grid, j / grid), which is
/// 65536 / grid UV units wide. Its chart is the tile inset by the gutter; across it u wraps.
struct Layout {
    using CType = sinew_layout;
    /// The number of tiles a side, from 1 to 256.
    uint32_t grid{};
    /// The gutter in UV units, less than half a tile.
    uint32_t gutter{};
};

/// A cylinder with rounded ends, from which one joint's chart is unrolled.
///
/// u is the right-handed angle about the axis, from the cut. v follows a meridian from pole to
/// pole: over the first cap by latitude, along the axis by distance, and over the second cap.
struct Cylinder {
    using CType = sinew_cylinder;
    /// Where the straight part starts on the axis, in the mesh's space.
    Vec3 start{};
    /// The direction in which v grows, of length 1.
    Dir3 axis{};
    /// The direction from the axis in which u is 0, of length 1 and at right angles to the axis.
    Dir3 cut{};
    /// The length of the straight part; 0 or more.
    Fx length{};
    /// The length of the meridian over each cap; 0 or more. At 0, v is clamped to the straight part.
    Fx cap_length{};
    /// The fraction of the meridian that lies at the chart's top edge, from 0 to 1.
    Unit top{};
    /// The fraction at its bottom edge, from `top` to 1. Both are 0 for a joint that has no chart.
    Unit bottom{};
    /// Must be 0.
    uint32_t reserved[2]{};
};

/// How large an unwrapped mesh is.
struct UnwrapCounts {
    using CType = sinew_unwrap_counts;
    /// The number of vertices.
    uint32_t vertex_count{};
    /// The number of triangles.
    uint32_t triangle_count{};
    /// Written as 0.
    uint32_t reserved[2]{};
};

/// A vertex of an unwrapped mesh. Any attribute of it is the weighted blend of its sources'.
struct AtlasVertex {
    using CType = sinew_atlas_vertex;
    /// Vertices of the original mesh, the one with the largest weight first. One with no weight
    /// repeats the first.
    uint32_t sources[3]{};
    /// Their barycentric weights, out of 65535. The first has all unless a split made this vertex.
    uint16_t shares[3]{};
    /// The joint in whose chart it lies.
    uint16_t joint{};
    /// Its coordinate in the whole atlas.
    Uv uv{};
};

/// A place in the atlas.
struct AtlasPoint {
    using CType = sinew_atlas_point;
    /// The coordinate in the whole atlas.
    Uv uv{};
    /// The joint in whose chart it lies.
    uint16_t joint{};
    /// Written as 0.
    uint16_t reserved{};
};

/// The options of sinew_charts_fit.
struct ChartOptions {
    using CType = sinew_chart_options;
    ChartOptions() { sinew_chart_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// One of SINEW_CHART_AXIS_*; fitted by default.
    ChartAxis axis{};
    /// How finely a fitted axis is moved to leave more surface usable, from 0 to 8; 4 by default.
    uint32_t refinement{};
};

/// A vertex of a packed mesh. Every attribute but its UV is that of its source.
struct PackedVertex {
    using CType = sinew_packed_vertex;
    /// The vertex of the old mesh that it copies.
    uint32_t source{};
    /// The chart that it is in, counted from 0.
    uint32_t chart{};
    /// Its place in the map.
    Uv uv{};
};

/// How large a packed mesh is.
struct PackCounts {
    using CType = sinew_pack_counts;
    /// The vertices written.
    uint32_t vertex_count{};
    /// The charts that they lie in.
    uint32_t chart_count{};
    /// Written as 0.
    uint32_t reserved[2]{};
};

/// How UVs suit painting. The first three are separate fractions of the surface's area.
struct UvQuality {
    using CType = sinew_uv_quality;
    /// On texels that another place has too, as where UVs are mirrored. Paint shows twice there.
    Fx overlapped{};
    /// In triangles that reach outside the map.
    Fx outside{};
    /// In triangles that are squeezed to a line or a point, as on a palette.
    Fx collapsed{};
    /// The least stretch from surface to UV, at the 5th percentile by area, times the root of the
    /// surface's area. A perfect atlas has 1, and no UVs are given more.
    Fx density{};
    /// Whether under 1% of the surface is overlapped, outside or collapsed.
    uint32_t paintable{};
    /// Written as 0.
    uint32_t reserved[3]{};
};

/// The options of sinew_atlas_pack.
struct PackOptions {
    using CType = sinew_pack_options;
    PackOptions() { sinew_pack_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// The side of the map in texels; 1024 by default.
    uint32_t size{};
    /// The least gap between two charts in texels, up to 256; 4 by default. A spacing of 2^(n+1)
    /// keeps other charts out of bilinear samples at mip levels 0 to n.
    uint32_t spacing{};
};

/// Fractions of a mesh's surface by area, each from 0 to 1.
struct AtlasQuality {
    using CType = sinew_atlas_quality;
    /// In triangles that are not flipped and have at least a tenth of their fair part of their tile.
    Fx usable{};
    /// On texels that another part of the chart has too, where paint shows twice.
    Fx overlapped{};
    /// Written as 0.
    uint32_t reserved[2]{};
};

/// What the start of a TEXC section says.
struct TexcHeader {
    using CType = sinew_texc_header;
    /// The number of vertices.
    uint32_t vertex_count{};
    /// The number of tiles a side.
    uint32_t grid{};
    /// Written as 0.
    uint32_t reserved[2]{};
};

/// One joint's live control, and what a player remembers of the joint.
struct ShowChannel {
    using CType = sinew_show_channel;
    /// The library's own: use the functions to change it.
    uint32_t opaque[8]{};
};

/// All of a robot's stored shows, as an asset gives them.
struct Shows {
    using CType = sinew_shows;
    /// The stored form.
    Span<const uint32_t> words{};
};

/// The sizes of one show.
struct ShowInfo {
    using CType = sinew_show_info;
    /// How long it lasts.
    int64_t duration_us{};
    /// The number of joints, with those that it leaves parked.
    uint32_t joint_count{};
    /// The number of its cues.
    uint32_t cue_count{};
    /// The words that it takes.
    uint32_t word_count{};
    /// Written as 0.
    uint32_t reserved{};
};

/// What is playing, what is fading out, and which cues are due.
struct ShowPlayer {
    using CType = sinew_show_player;
    /// The library's own: use the functions to read and change it.
    uint32_t opaque[16]{};
};

/// What a player is doing.
struct ShowPlayerReport {
    using CType = sinew_show_player_report;
    /// The time in the show, within one lap. It keeps its value after a stop.
    int64_t time_us{};
    /// 1 if a show is playing, or its last pose is being held.
    uint32_t has_show{};
    /// That show's index, or else 0.
    uint32_t show{};
    /// 1 if it has been started, and has not ended or been stopped.
    uint32_t is_playing{};
    /// 1 if a cross-fade is under way.
    uint32_t is_fading{};
    /// Written as 0.
    uint32_t reserved[2]{};
};

/// The way that some joints take together. With two waypoints it is straight. With more it rounds
/// each corner, and so never leaves limits that the waypoints keep to.
struct JointPath {
    using CType = sinew_joint_path;
    /// The joints' indices in the actuator rig.
    Span<const uint16_t> members{};
    /// From 2 to 4096 poses, one after another, with a value for each member. They are passed at even
    /// steps of the way.
    Span<const JointValue> waypoints{};
};

/// A move along a path. All zeros is one that has finished.
struct TimedMove {
    using CType = sinew_timed_move;
    /// The library's own: use the functions to read and change it.
    uint64_t opaque[24]{};
};

/// How far a move has come.
struct TimedMoveReport {
    using CType = sinew_timed_move_report;
    /// The fraction of the way that is done.
    Fx progress{};
    /// 1 if it has come to rest, at the end or after a stop.
    uint32_t is_finished{};
    /// Written as 0.
    uint32_t reserved[2]{};
};

/// One image of a map set.
struct Map {
    using CType = sinew_map;
    /// The texels.
    Image image{};
    /// One of SINEW_MAP_*.
    MapKind kind{};
    /// Must be 0.
    uint32_t reserved{};
};

/// What a brush paints on.
struct Canvas {
    using CType = sinew_canvas;
    /// The maps, all of one width and height. They are painted in turn, so they may share a buffer.
    Span<const Map> maps{};
    /// Null, or a stroke mask, which starts as zeros. Until sinew_canvas_clear_mask(), all dabs make
    /// one stroke: each texel is blended once, at the highest alpha that any of them gives it. Keep
    /// the values and the blend mode for that long.
    Span<uint8_t> mask{};
    /// A list to which each call adds the rectangles that it changes. An empty rectangle is a free
    /// slot, so zero the list to start afresh. Rectangles that touch are joined, and so are the
    /// nearest when the list is full.
    Span<Rect> changed{};
    /// The layout of the tiles.
    Layout layout{};
};

/// A round brush. At distance d its coverage is smoothstep((r^2 - d^2) / (r^2 - c^2)), where r is
/// the radius and c the radius of the solid core.
struct BrushOptions {
    using CType = sinew_brush_options;
    BrushOptions() { sinew_brush_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// In texels, or in the mesh's units on a surface; from 0 to below 16384. The default is 1.
    Fx radius{};
    /// The core's fraction of the radius, from 0 to 1. The default is 1, a hard brush.
    Fx hardness{};
    /// From 0 to 1, the default.
    Fx opacity{};
    /// Whether the core ends at least one texel inside the rim; off by default.
    uint32_t smooth_edge{};
    /// One of SINEW_BLEND_*; SINEW_BLEND_NORMAL by default.
    Blend blend{};
    /// Whether to leave vector instructions unused. The result is the same.
    uint32_t force_scalar{};
    /// Whether, on a joint's chart, the gutter above and below is painted as the nearest row of the
    /// chart is, so that it follows the paint. Off by default, the disc just runs on into it.
    uint32_t fill_gutter{};
};

/// One point of a stroke.
struct StrokePoint {
    using CType = sinew_stroke_point;
    /// In texels from the top left of the maps.
    Vec2 position{};
    /// From 0 to 1.
    Fx pressure{};
    /// Must be 0.
    uint32_t reserved{};
};

/// What a stroke did.
struct StrokeResult {
    using CType = sinew_stroke_result;
    /// The number of dabs, saturated.
    uint32_t dab_count{};
    /// The sum of their numbers of texels, saturated.
    uint32_t texel_count{};
    /// The distance in texels from the last point to where the next dab would fall.
    Fx lead{};
    /// Written as 0.
    uint32_t reserved{};
};

/// How a stroke lays its dabs.
struct StrokeOptions {
    using CType = sinew_stroke_options;
    StrokeOptions() { sinew_stroke_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// The distance between dabs in radii, above 0; 0.25 by default. Dabs are at least a quarter of
    /// a texel apart.
    Fx spacing{};
    /// The distance in texels before the first dab; 0 by default. To go on from an earlier call,
    /// start at its last point and pass its result's `lead`.
    Fx lead{};
    /// Whether pressure scales the radius; on by default.
    uint32_t pressure_scales_radius{};
    /// Whether pressure scales the opacity; off by default.
    uint32_t pressure_scales_opacity{};
    /// Whether the last point gets a dab however near the one before is; on by default. Turn it off
    /// for a stroke that will go on.
    uint32_t finish{};
    /// Whether dabs are whole; on by default. Off, they are planar and the stroke tears at the cut.
    uint32_t seam_bleed{};
};

/// A place on the surface.
struct Hit {
    using CType = sinew_hit;
    /// The index of the triangle.
    uint32_t triangle{};
    /// Its barycentric coordinates: the weights of the three corners, which sum to 1.
    Unit shares[3]{};
    /// The place, in the space of the mesh's positions.
    Vec3 position{};
    /// The direction of the triangle's front; zero if it has no area.
    Dir3 normal{};
    /// The distance from the point or the ray's origin, saturated.
    Fx distance{};
    /// The atlas coordinate. In a map w texels wide it lies in column u * w / 65536, rounded down.
    Uv uv{};
    /// The joint in whose tile that is, or the triangle's own if the index has joints assigned.
    uint16_t joint{};
    /// Written as 0.
    uint16_t reserved[5]{};
};

/// What a pick may find.
struct PickOptions {
    using CType = sinew_pick_options;
    PickOptions() { sinew_pick_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// The farthest that it looks, 0 or more. The default, INT32_MAX, sets no limit.
    Fx max_distance{};
    /// Whether to pass over triangles seen from behind; off by default.
    uint32_t front_only{};
    /// The one joint whose triangles count, or SINEW_ANY_JOINT, the default.
    uint32_t joint{};
};

/// One point of a stroke on the surface.
struct SurfacePoint {
    using CType = sinew_surface_point;
    /// In the space of the mesh's positions.
    Vec3 position{};
    /// From 0 to 1.
    Fx pressure{};
    /// Must be 0.
    uint32_t reserved{};
};

/// Which part of the surface a brush paints.
struct SurfaceOptions {
    using CType = sinew_surface_options;
    SurfaceOptions() { sinew_surface_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// The direction in which the paint travels, such as a ray's. Faces turned away from where it
    /// comes from are skipped. With zeros, the default, all are painted.
    Dir3 direction{};
    /// The one joint whose triangles are painted, or SINEW_ANY_JOINT, the default.
    uint32_t joint{};
    /// Whether each dab first moves to the nearest place on the surface; off by default.
    uint32_t snap{};
    /// Whether a stroke blends each texel once, at the highest alpha that any of its dabs gives it, as
    /// through a mask but for this call only. Its `texel_count` then counts each once. Off by default.
    uint32_t single_coat{};
};

/// How far paint runs on past a chart.
struct PaddingOptions {
    using CType = sinew_padding_options;
    PaddingOptions() { sinew_padding_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// In texels, up to SINEW_MAX_PADDING; 8 by default. 2, 4, 8 and 16 keep old colour out of
    /// bilinear samples down to mip levels 0, 1, 2 and 3.
    uint32_t width{};
    /// How the maps are sampled from side to side. Under SINEW_WRAP_REPEAT, padding that leaves one
    /// edge comes in at the other. The default is SINEW_WRAP_CLAMP.
    Wrap wrap_u{};
    /// The same from top to bottom.
    Wrap wrap_v{};
};

/// What a decal puts on one map: an image, a plain value, or an image tinted by a value. On a normal
/// map, x and y go right and up in the image, however the map lies on the body.
struct DecalLayer {
    using CType = sinew_decal_layer;
    /// What sinew_decal_image_build() wrote, or null for plain white. It fills the decal whatever its
    /// own size.
    Span<const uint32_t> image{};
    /// What the image is multiplied by: 255 in every channel leaves it as it is. Its alpha scales the
    /// opacity, so alpha 0 skips the map.
    Color value{};
    /// Must be 0.
    uint32_t reserved{};
};

/// The size of a decal's box, and how it is blended. Lengths are in the mesh's units, below 16384.
struct DecalOptions {
    using CType = sinew_decal_options;
    DecalOptions() { sinew_decal_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// Above 0; 1 by default.
    Fx width{};
    /// With 0, the default, the shape keeps its proportions.
    Fx height{};
    /// The length of the box along the direction. With 0, the default, it is the width.
    Fx depth{};
    /// From 0 to 1, the default.
    Fx opacity{};
    /// One of SINEW_BLEND_*; SINEW_BLEND_NORMAL by default.
    Blend blend{};
    /// The one joint whose triangles are painted, or SINEW_ANY_JOINT, the default.
    uint32_t joint{};
};

/// The options of sinew_texture_transfer.
struct TransferOptions {
    using CType = sinew_transfer_options;
    TransferOptions() { sinew_transfer_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// How the old map wraps from side to side: one of SINEW_WRAP_*; it repeats by default.
    Wrap wrap_u{};
    /// How it wraps from top to bottom.
    Wrap wrap_v{};
    /// 1 (the default) makes a texel the mean of four bilinear samples; 0 takes one.
    uint32_t supersample{};
    /// Whether a texel is a copy of the nearest old one, so that no new colours appear; off by default.
    uint32_t nearest{};
    /// Whether a texel that a triangle's edge crosses, but whose centre no triangle covers, takes the
    /// colour at that edge, so that parts thinner than a texel keep their colours; off by default.
    uint32_t conservative{};
};

/// A view of space. As in glTF, it looks down its own −z, with +y up and +x to the right. Pixels
/// are square, so a wider picture shows more.
struct Camera {
    using CType = sinew_camera;
    /// The eye, or the middle of an orthographic view; strictly within ±16384.
    Vec3 position{};
    /// The rotation from the camera's axes to the world's; of length 1.
    Quat rotation{};
    /// The angle from the picture's top to its bottom, from 0.1° to 179°; 0 for an orthographic view.
    Angle field_of_view{};
    /// The length that an orthographic view shows from top to bottom, above 0. Otherwise unused.
    Fx height{};
    /// Triangles are cut off nearer than this, which is not below 0.
    Fx near_distance{};
    /// Must be 0.
    uint32_t reserved[2]{};
};

/// A distant light.
struct Light {
    using CType = sinew_light;
    /// The way towards the light, in the mesh's space; zero switches it off.
    Dir3 direction{};
    /// Linear red, green and blue, from 0 to 16. At 1, a surface that faces it shows its own colour.
    Vec3 color{};
};

/// The light on a surface, and how the surface answers it. Colours are linear red, green and blue,
/// from 0 to 16. A surface is lit on whichever side is seen.
struct Lighting {
    using CType = sinew_lighting;
    /// Usually a key, a fill and a rim light.
    Light lights[3]{};
    /// Soft light, in full on what faces its way and fading to none on what faces away.
    Light sky{};
    /// Light from every side.
    Vec3 ambient{};
    /// Light that the surface gives off.
    Vec3 emission{};
    /// The strength of highlights, from 0 to 1.
    Fx specular{};
    /// How tight they are: Blinn's exponent, not below 0.
    Fx shininess{};
    /// Must be 0.
    uint32_t reserved[4]{};
};

/// Options for drawing triangles.
struct DrawOptions {
    using CType = sinew_draw_options;
    DrawOptions() { sinew_draw_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// Multiplies every pixel. White by default.
    Color color{};
    /// One of SINEW_FILTER_*. Nearest by default.
    Filter filter{};
    /// One of SINEW_WRAP_*, along u. Clamped by default.
    Wrap wrap_u{};
    /// One of SINEW_WRAP_*, along v. Clamped by default.
    Wrap wrap_v{};
    /// 1, the default, lays a pixel over the picture by its alpha; 0 replaces the picture's.
    uint32_t blend{};
    /// A pixel whose alpha is below this fraction, from 0 to 1, is not drawn. 0 by default.
    Fx alpha_cutoff{};
    /// 1 skips triangles that run clockwise as they are seen. 0 by default.
    uint32_t cull_back_faces{};
};

/// Options for a weight overlay.
struct OverlayOptions {
    using CType = sinew_overlay_options;
    OverlayOptions() { sinew_overlay_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// One of SINEW_ALERT_*. None by default.
    Alert alert{};
};

/// Linear light, premultiplied. Emission can take the colour past 1, and past alpha.
struct Radiance {
    using CType = sinew_radiance;
    /// Red, green and blue.
    Vec3 color{};
    /// The fraction of the background that is hidden, from 0 to 1.
    Fx alpha{};
};

/// Options for a volume.
struct VolumeOptions {
    using CType = sinew_volume_options;
    VolumeOptions() { sinew_volume_options_init(to_c(this), sizeof *this); }
    /// The size of this struct in bytes, which its `_init` function sets.
    uint32_t struct_size{};
    /// The linear colour of an opaque depth of it. White by default.
    Vec3 color{};
    /// The linear light given off for each unit of density and of world length. None by default.
    Vec3 emission{};
    /// What is absorbed for each unit of density and of world length; not negative. 1 by default.
    Fx density_scale{};
    /// From the grid's space to the world's. The identity by default.
    Affine3 transform{};
};

/// An asset that sinew_asset_open has checked.
struct Asset {
    using CType = sinew_asset;
    /// The file.
    Span<const uint32_t> words{};
};

/// What one morph target adds to one vertex at a weight of 1.
struct MorphOffset {
    using CType = sinew_morph_offset;
    /// The vertex. A mesh's offsets are in the order of their vertices.
    uint32_t vertex{};
    /// The target, among all those of the asset: the index of its weight.
    uint32_t target{};
    /// What is added to the position.
    Vec3 position{};
    /// What is added to the normal, which is then brought back to length 1.
    Vec3 normal{};
};

/// A run of a mesh's triangles that has one material.
struct MeshPart {
    using CType = sinew_mesh_part;
    /// Its first triangle.
    uint32_t first_triangle{};
    /// The number of its triangles.
    uint32_t triangle_count{};
    /// The index of its base colour map, in sRGB, or 4294967295 (`NO_TEXTURE`).
    uint32_t texture{};
    /// Likewise of its normal map.
    uint32_t normal_map{};
    /// Likewise of its map of roughness, in green, and metalness, in blue.
    uint32_t metallic_roughness_map{};
    /// The sRGB colour that multiplies its texture.
    Color color{};
    /// The alpha below which it is cut away.
    Fx alpha_cutoff{};
    /// Its filter, wrapping, blending and culling, which its draw options unpack.
    uint32_t style{};
};

/// One of the source file's meshes, such as a body or a shield, as runs of the asset's one mesh.
/// Its triangles use only its own vertices.
struct Submesh {
    using CType = sinew_submesh;
    /// Its first vertex.
    uint32_t first_vertex{};
    /// The number of its vertices.
    uint32_t vertex_count{};
    /// Its first triangle.
    uint32_t first_triangle{};
    /// The number of its triangles.
    uint32_t triangle_count{};
    /// Its first part.
    uint32_t first_part{};
    /// The number of its parts.
    uint32_t part_count{};
};

} // namespace sinew

#endif
