// The functions of sinew.h, typed.
// Generated from src/ffi by `cargo xtask generate`.

#ifndef SINEW_FUNCTIONS_HPP
#define SINEW_FUNCTIONS_HPP

#include "views.hpp"

namespace sinew {

/// The library's version as major * 1000000 + minor * 1000 + patch, to compare with SINEW_VERSION.
inline uint32_t version() {
    return sinew_version();
}

/// Static text that describes a status.
inline const char *status_str(Code status) {
    return sinew_status_str(static_cast<sinew_status>(status));
}

/// The SINEW_CODE_PATH_* that operations with a vector form take here.
inline CodePath code_path() {
    return static_cast<CodePath>(sinew_code_path());
}

/// The length of a vector, saturated.
inline Result<Fx> vec2_length(const Vec2 &vector) {
    return detail::fetch<Fx>(sinew_vec2_length, to_c(&vector), detail::here);
}

/// The direction of a vector that is not zero.
inline Result<Dir2> vec2_direction(const Vec2 &vector) {
    return detail::fetch<Dir2>(sinew_vec2_direction, to_c(&vector), detail::here);
}

/// The dot product, saturated.
inline Result<Fx> vec2_dot(const Vec2 &a, const Vec2 &b) {
    return detail::fetch<Fx>(sinew_vec2_dot, to_c(&a), to_c(&b), detail::here);
}

/// The cross product, saturated.
inline Result<Fx> vec2_cross(const Vec2 &a, const Vec2 &b) {
    return detail::fetch<Fx>(sinew_vec2_cross, to_c(&a), to_c(&b), detail::here);
}

/// The length of a vector, saturated.
inline Result<Fx> vec3_length(const Vec3 &vector) {
    return detail::fetch<Fx>(sinew_vec3_length, to_c(&vector), detail::here);
}

/// The direction of a vector that is not zero.
inline Result<Dir3> vec3_direction(const Vec3 &vector) {
    return detail::fetch<Dir3>(sinew_vec3_direction, to_c(&vector), detail::here);
}

/// The dot product, saturated.
inline Result<Fx> vec3_dot(const Vec3 &a, const Vec3 &b) {
    return detail::fetch<Fx>(sinew_vec3_dot, to_c(&a), to_c(&b), detail::here);
}

/// The cross product, saturated.
inline Result<Vec3> vec3_cross(const Vec3 &a, const Vec3 &b) {
    return detail::fetch<Vec3>(sinew_vec3_cross, to_c(&a), to_c(&b), detail::here);
}

/// A vector rotated about the origin, saturated.
inline Result<Vec2> vec2_rotate(const Vec2 &vector, Angle angle) {
    return detail::fetch<Vec2>(sinew_vec2_rotate, to_c(&vector), angle.bits, detail::here);
}

/// The right-handed rotation about an axis of any length but 0.
inline Result<Quat> quat_from_axis_angle(const Dir3 &axis, Angle angle) {
    return detail::fetch<Quat>(sinew_quat_from_axis_angle, to_c(&axis), angle.bits, detail::here);
}

/// The shortest rotation from one direction to another.
inline Result<Quat> quat_from_arc(const Dir3 &from, const Dir3 &to) {
    return detail::fetch<Quat>(sinew_quat_from_arc, to_c(&from), to_c(&to), detail::here);
}

/// The axis of a rotation; +x for the identity.
inline Result<Dir3> quat_axis(const Quat &rotation) {
    return detail::fetch<Dir3>(sinew_quat_axis, to_c(&rotation), detail::here);
}

/// The angle of a rotation about its axis, from 0 to 180 degrees.
inline Result<Angle> quat_angle(const Quat &rotation) {
    return detail::fetch<Angle>(sinew_quat_angle, to_c(&rotation), detail::here);
}

/// The same rotation at length 1.
inline Result<Quat> quat_normalize(const Quat &rotation) {
    return detail::fetch<Quat>(sinew_quat_normalize, to_c(&rotation), detail::here);
}

/// The opposite rotation.
inline Result<Quat> quat_inverse(const Quat &rotation) {
    return detail::fetch<Quat>(sinew_quat_inverse, to_c(&rotation), detail::here);
}

/// The rotation `first`, and then `second`.
inline Result<Quat> quat_mul(const Quat &second, const Quat &first) {
    return detail::fetch<Quat>(sinew_quat_mul, to_c(&second), to_c(&first), detail::here);
}

/// The rotation a fraction `t` of the way from `a` to `b`, by the short way.
inline Result<Quat> quat_slerp(const Quat &a, const Quat &b, Fx t) {
    return detail::fetch<Quat>(sinew_quat_slerp, to_c(&a), to_c(&b), t.bits, detail::here);
}

/// A vector, rotated and saturated.
inline Result<Vec3> quat_rotate(const Quat &rotation, const Vec3 &vector) {
    return detail::fetch<Vec3>(sinew_quat_rotate, to_c(&rotation), to_c(&vector), detail::here);
}

/// The matrix of a placement.
inline Result<Affine2> transform2_to_affine(const Transform2 &transform) {
    return detail::fetch<Affine2>(sinew_transform2_to_affine, to_c(&transform), detail::here);
}

/// The map `first`, and then `second`.
inline Result<Affine2> affine2_mul(const Affine2 &second, const Affine2 &first) {
    return detail::fetch<Affine2>(sinew_affine2_mul, to_c(&second), to_c(&first), detail::here);
}

/// The map that undoes `matrix`, if there is one that fits.
inline Result<Affine2> affine2_inverse(const Affine2 &matrix) {
    return detail::fetch<Affine2>(sinew_affine2_inverse, to_c(&matrix), detail::here);
}

/// Where a point goes.
inline Result<Vec2> affine2_transform_point(const Affine2 &matrix, const Vec2 &point) {
    return detail::fetch<Vec2>(sinew_affine2_transform_point, to_c(&matrix), to_c(&point), detail::here);
}

/// What an offset becomes, saturated.
inline Result<Vec2> affine2_transform_vector(const Affine2 &matrix, const Vec2 &offset) {
    return detail::fetch<Vec2>(sinew_affine2_transform_vector, to_c(&matrix), to_c(&offset), detail::here);
}

/// The matrix of a placement.
inline Result<Affine3> transform3_to_affine(const Transform3 &transform) {
    return detail::fetch<Affine3>(sinew_transform3_to_affine, to_c(&transform), detail::here);
}

/// The placement of a matrix.
inline Result<Transform3> transform3_from_affine(const Affine3 &matrix) {
    return detail::fetch<Transform3>(sinew_transform3_from_affine, to_c(&matrix), detail::here);
}

/// The map `first`, and then `second`.
inline Result<Affine3> affine3_mul(const Affine3 &second, const Affine3 &first) {
    return detail::fetch<Affine3>(sinew_affine3_mul, to_c(&second), to_c(&first), detail::here);
}

/// The map that undoes `matrix`, if there is one that fits.
inline Result<Affine3> affine3_inverse(const Affine3 &matrix) {
    return detail::fetch<Affine3>(sinew_affine3_inverse, to_c(&matrix), detail::here);
}

/// Where a point goes.
inline Result<Vec3> affine3_transform_point(const Affine3 &matrix, const Vec3 &point) {
    return detail::fetch<Vec3>(sinew_affine3_transform_point, to_c(&matrix), to_c(&point), detail::here);
}

/// What an offset becomes, saturated.
inline Result<Vec3> affine3_transform_vector(const Affine3 &matrix, const Vec3 &offset) {
    return detail::fetch<Vec3>(sinew_affine3_transform_vector, to_c(&matrix), to_c(&offset), detail::here);
}

/// The product.
inline Fx fx_mul(Fx a, Fx b) {
    return Fx::from_bits(sinew_fx_mul(a.bits, b.bits));
}

/// The quotient.
inline Fx fx_div(Fx a, Fx b) {
    return Fx::from_bits(sinew_fx_div(a.bits, b.bits));
}

/// The square root, and 0 for a negative number.
inline Fx fx_sqrt(Fx value) {
    return Fx::from_bits(sinew_fx_sqrt(value.bits));
}

/// e to a power, within 1e-4 (relative above 1).
inline Fx fx_exp(Fx exponent) {
    return Fx::from_bits(sinew_fx_exp(exponent.bits));
}

/// A power, within 1e-4 (relative above 1).
inline Fx fx_pow(Fx base, Fx exponent) {
    return Fx::from_bits(sinew_fx_pow(base.bits, exponent.bits));
}

/// The value a fraction `t` of the way from `a` to `b`, which may be two angles as well.
inline Fx fx_lerp(Fx a, Fx b, Fx t) {
    return Fx::from_bits(sinew_fx_lerp(a.bits, b.bits, t.bits));
}

/// 3t^2 - 2t^3, with t clamped to 0..1.
inline Fx fx_smoothstep(Fx t) {
    return Fx::from_bits(sinew_fx_smoothstep(t.bits));
}

/// A length times a sine or a component of a direction.
inline Fx fx_mul_unit(Fx length, Unit factor) {
    return Fx::from_bits(sinew_fx_mul_unit(length.bits, factor.bits));
}

/// An angle given in degrees.
inline Angle angle_from_degrees(Fx degrees) {
    return Angle::from_bits(sinew_angle_from_degrees(degrees.bits));
}

/// An angle given in radians.
inline Angle angle_from_radians(Fx radians) {
    return Angle::from_bits(sinew_angle_from_radians(radians.bits));
}

/// An angle in degrees.
inline Fx angle_to_degrees(Angle angle) {
    return Fx::from_bits(sinew_angle_to_degrees(angle.bits));
}

/// An angle in radians.
inline Fx angle_to_radians(Angle angle) {
    return Fx::from_bits(sinew_angle_to_radians(angle.bits));
}

/// The same direction, above -180 and up to 180 degrees.
inline Angle angle_wrap(Angle angle) {
    return Angle::from_bits(sinew_angle_wrap(angle.bits));
}

/// The sine, within 1e-8.
inline Unit angle_sin(Angle angle) {
    return Unit::from_bits(sinew_angle_sin(angle.bits));
}

/// The cosine, within 1e-8.
inline Unit angle_cos(Angle angle) {
    return Unit::from_bits(sinew_angle_cos(angle.bits));
}

/// The direction of (x, y), from -180 to 180 degrees, within 5e-7 rad; 0 at the origin.
inline Angle angle_atan2(Fx y, Fx x) {
    return Angle::from_bits(sinew_angle_atan2(y.bits, x.bits));
}

/// The nearest number.
inline Result<Fx> fx_from_f32(float value) {
    return detail::fetch<Fx>(sinew_fx_from_f32, value, detail::here);
}

/// The nearest float.
inline float fx_to_f32(Fx value) {
    return sinew_fx_to_f32(value.bits);
}

/// The nearest angle.
inline Result<Angle> angle_from_f32(float radians) {
    return detail::fetch<Angle>(sinew_angle_from_f32, radians, detail::here);
}

/// The nearest float, in radians.
inline float angle_to_f32(Angle value) {
    return sinew_angle_to_f32(value.bits);
}

/// The nearest Q2.30 number.
inline Result<Unit> unit_from_f32(float value) {
    return detail::fetch<Unit>(sinew_unit_from_f32, value, detail::here);
}

/// The nearest float.
inline float unit_to_f32(Unit value) {
    return sinew_unit_to_f32(value.bits);
}

/// The nearest number.
inline Result<Fx> fx_from_f64(double value) {
    return detail::fetch<Fx>(sinew_fx_from_f64, value, detail::here);
}

/// The nearest double.
inline double fx_to_f64(Fx value) {
    return sinew_fx_to_f64(value.bits);
}

/// The nearest angle.
inline Result<Angle> angle_from_f64(double radians) {
    return detail::fetch<Angle>(sinew_angle_from_f64, radians, detail::here);
}

/// The nearest double, in radians.
inline double angle_to_f64(Angle value) {
    return sinew_angle_to_f64(value.bits);
}

/// The nearest Q2.30 number.
inline Result<Unit> unit_from_f64(double value) {
    return detail::fetch<Unit>(sinew_unit_from_f64, value, detail::here);
}

/// The nearest double.
inline double unit_to_f64(Unit value) {
    return sinew_unit_to_f64(value.bits);
}

/// Stores one colour in every pixel.
inline Status image_fill(const Image &image, const Color &color) {
    return detail::call(sinew_image_fill, to_c(&image), to_c(&color));
}

/// The colour of one pixel.
inline Result<Color> image_get(const Image &image, uint32_t x, uint32_t y) {
    return detail::fetch<Color>(sinew_image_get, to_c(&image), x, y, detail::here);
}

/// Reads the size and format of a PNG picture from the start of its file.
inline Result<PngHeader> png_header_parse(Span<const uint8_t> bytes) {
    return detail::fetch<PngHeader>(sinew_png_header_parse, to_c(bytes), bytes.size(), detail::here);
}

/// The number of densities that a grid holds, saturated; 0 for a null or misaligned pointer.
inline size_t voxel_grid_densities_len(const VoxelGrid &grid) {
    return sinew_voxel_grid_densities_len(to_c(&grid));
}

/// Writes every joint's rest transform to `pose`.
inline Status rig3_rest_pose(Span<const Joint3> joints, Span<Transform3> pose) {
    if (pose.size() != joints.size()) return detail::mismatch("pose");
    return detail::call(sinew_rig3_rest_pose, to_c(joints), joints.size(), to_c(pose));
}

/// Writes each joint's matrix in model space to `world`.
inline Status rig3_forward_kinematics(Span<const Joint3> joints, Span<const Transform3> pose, Span<Affine3> world) {
    if (pose.size() != joints.size()) return detail::mismatch("pose");
    if (world.size() != joints.size()) return detail::mismatch("world");
    return detail::call(sinew_rig3_forward_kinematics, to_c(joints), joints.size(), to_c(pose), to_c(world));
}

/// One joint's matrix in model space.
inline Result<Affine3> rig3_world_matrix(Span<const Joint3> joints, Span<const Transform3> pose, uint16_t joint) {
    if (pose.size() != joints.size()) return detail::mismatch("pose");
    return detail::fetch<Affine3>(sinew_rig3_world_matrix, to_c(joints), joints.size(), to_c(pose), joint,
                                  detail::here);
}

/// The words that sinew_rig3_prepare needs.
inline size_t prepared_rig_len(size_t joint_count) {
    return sinew_prepared_rig_len(joint_count);
}

/// Checks a rig and prepares it into `words`, which then make a sinew_prepared_rig.
inline Status rig3_prepare(Span<const Joint3> joints, Span<uint32_t> words) {
    return detail::call(sinew_rig3_prepare, to_c(joints), joints.size(), to_c(words), words.size());
}

/// Checks all of a prepared rig that was stored, and gives the number of its joints.
inline Result<uint32_t> prepared_rig_check(const PreparedRig &rig) {
    return detail::fetch<uint32_t>(sinew_prepared_rig_check, to_c(&rig), detail::here);
}

/// Writes every joint's rest transform to `pose`.
inline Status prepared_rig_rest_pose(const PreparedRig &rig, Span<Transform3> pose) {
    return detail::call(sinew_prepared_rig_rest_pose, to_c(&rig), to_c(pose), pose.size());
}

/// Writes each joint's matrix in model space to `world`: the bits of sinew_rig3_forward_kinematics, sooner.
inline Status prepared_rig_forward_kinematics(const PreparedRig &rig, Span<const Transform3> pose,
                                              Span<Affine3> world) {
    if (world.size() != pose.size()) return detail::mismatch("world");
    return detail::call(sinew_prepared_rig_forward_kinematics, to_c(&rig), to_c(pose), pose.size(), to_c(world));
}

/// Brings `world` up to date after the pose has changed at the `changed` joints or under them, as it does in IK.
inline Status prepared_rig_update_subtrees(const PreparedRig &rig, Span<const Transform3> pose, Span<Affine3> world,
                                           Span<const uint16_t> changed) {
    if (world.size() != pose.size()) return detail::mismatch("world");
    return detail::call(sinew_prepared_rig_update_subtrees, to_c(&rig), to_c(pose), pose.size(), to_c(world),
                        to_c(changed), changed.size());
}

/// Writes `world[used[i]]` times `inverse_binds[i]` to `matrices[i]`: the palette of a mesh, as a GPU or
/// sinew_palette_prepare takes it.
inline Status skinning_matrices(Span<const Affine3> world, Span<const uint32_t> used,
                                Span<const Affine3> inverse_binds, Span<Affine3> matrices) {
    if (matrices.size() != inverse_binds.size()) return detail::mismatch("matrices");
    return detail::call(sinew_skinning_matrices, to_c(world), world.size(), to_c(used), used.size(),
                        to_c(inverse_binds), inverse_binds.size(), to_c(matrices));
}

/// From a pose to a mesh's palette in one call, for a frame with no IK: forward kinematics into `world`, and then
/// sinew_skinning_matrices.
inline Status prepared_rig_pose_to_skinning_matrices(const PreparedRig &rig, Span<const Transform3> pose,
                                                     Span<Affine3> world, Span<const uint32_t> used,
                                                     Span<const Affine3> inverse_binds, Span<Affine3> matrices) {
    if (world.size() != pose.size()) return detail::mismatch("world");
    if (matrices.size() != inverse_binds.size()) return detail::mismatch("matrices");
    return detail::call(sinew_prepared_rig_pose_to_skinning_matrices, to_c(&rig), to_c(pose), pose.size(),
                        to_c(world), to_c(used), used.size(), to_c(inverse_binds), inverse_binds.size(),
                        to_c(matrices));
}

/// Puts couplings in the order that an articulation needs: those of one follower together, and before any in which it
/// leads.
inline Status couplings_sort(Span<Coupling> couplings) {
    return detail::call(sinew_couplings_sort, to_c(couplings), couplings.size());
}

/// The legal rotation nearest to `from_rest`, which is what follows the joint's rest rotation.
inline Result<Quat> joint_motion_limit_rotation(const JointMotion &motion, const Quat &from_rest) {
    return detail::fetch<Quat>(sinew_joint_motion_limit_rotation, to_c(&motion), to_c(&from_rest), detail::here);
}

/// Checks an articulation, as every other call does too, and gives the number of its values.
inline Result<uint32_t> articulation_value_count(const Articulation &articulation) {
    if (!articulation.lengths_match()) return detail::mismatch("articulation");
    return detail::fetch<uint32_t>(sinew_articulation_value_count, detail::address(articulation.c()), detail::here);
}

/// The index of a joint's first value: the number of those before it.
inline Result<uint32_t> articulation_first_value(const Articulation &articulation, uint16_t joint) {
    if (!articulation.lengths_match()) return detail::mismatch("articulation");
    return detail::fetch<uint32_t>(sinew_articulation_first_value, detail::address(articulation.c()), joint,
                                   detail::here);
}

/// Writes the values in the middle of every range that limits and couplings leave.
inline Status articulation_mid_range(const Articulation &articulation, Span<JointValue> values) {
    if (!articulation.lengths_match()) return detail::mismatch("articulation");
    return detail::call(sinew_articulation_mid_range, detail::address(articulation.c()), to_c(values), values.size());
}

/// Moves each joint that is outside its limits to the nearest legal value, and sets each follower from its leaders.
inline Status articulation_apply_limits(const Articulation &articulation, Span<JointValue> values) {
    if (!articulation.lengths_match()) return detail::mismatch("articulation");
    return detail::call(sinew_articulation_apply_limits, detail::address(articulation.c()), to_c(values),
                        values.size());
}

/// Writes the pose of these values.
inline Status articulation_to_pose(const Articulation &articulation, Span<const JointValue> values,
                                   Span<Transform3> pose) {
    if (!articulation.lengths_match()) return detail::mismatch("articulation");
    return detail::call(sinew_articulation_to_pose, detail::address(articulation.c()), to_c(values), values.size(),
                        to_c(pose), pose.size());
}

/// Writes the values that come nearest to a pose: what a joint cannot do is dropped.
inline Status articulation_to_values(const Articulation &articulation, Span<const Transform3> pose,
                                     Span<JointValue> values) {
    if (!articulation.lengths_match()) return detail::mismatch("articulation");
    return detail::call(sinew_articulation_to_values, detail::address(articulation.c()), to_c(pose), pose.size(),
                        to_c(values), values.size());
}

/// Starts a pose: every bone at rest, at its rig's length.
inline Status rig2_rest_pose(Span<const Bone2> bones, Span<BonePose2> pose) {
    if (pose.size() != bones.size()) return detail::mismatch("pose");
    return detail::call(sinew_rig2_rest_pose, to_c(bones), bones.size(), to_c(pose));
}

/// Puts bones back to their rest transforms and zeroes their pose angles; lengths stay.
inline Status rig2_reset(Span<const Bone2> bones, Span<BonePose2> pose) {
    if (pose.size() != bones.size()) return detail::mismatch("pose");
    return detail::call(sinew_rig2_reset, to_c(bones), bones.size(), to_c(pose));
}

/// Takes each bone's position, rotation and scale as its rest transform, and zeroes its pose angle.
inline Status rig2_capture_rest(Span<Bone2> bones, Span<BonePose2> pose) {
    if (pose.size() != bones.size()) return detail::mismatch("pose");
    return detail::call(sinew_rig2_capture_rest, to_c(bones), bones.size(), to_c(pose));
}

/// Writes the index of the first of `names` that is `name`, or returns SINEW_NOT_FOUND.
inline Result<uint16_t> rig2_find(Span<const BoneName> names, const char *name) {
    return detail::fetch<uint16_t>(sinew_rig2_find, to_c(names), names.size(), name, detail::here);
}

/// One bone's world matrix.
inline Result<Affine2> skeleton2_world_matrix(const Skeleton2 &skeleton, uint16_t bone) {
    if (!skeleton.lengths_match()) return detail::mismatch("skeleton");
    return detail::fetch<Affine2>(sinew_skeleton2_world_matrix, detail::address(skeleton.c()), bone, detail::here);
}

/// Where a bone's tip lies in the world.
inline Result<Vec2> skeleton2_world_tip(const Skeleton2 &skeleton, uint16_t bone) {
    if (!skeleton.lengths_match()) return detail::mismatch("skeleton");
    return detail::fetch<Vec2>(sinew_skeleton2_world_tip, detail::address(skeleton.c()), bone, detail::here);
}

/// The world length and direction of an offset in a bone's space.
inline Result<Polar> skeleton2_world_offset(const Skeleton2 &skeleton, uint16_t bone, const Vec2 &offset) {
    if (!skeleton.lengths_match()) return detail::mismatch("skeleton");
    return detail::fetch<Polar>(sinew_skeleton2_world_offset, detail::address(skeleton.c()), bone, to_c(&offset),
                                detail::here);
}

/// Adds a bone, at rest, as the last child of `parent`.
inline Result<NodeId> editor2_add_bone(Editor2 &editor, NodeId parent, const char *name, const Transform2 &rest,
                                       Fx length) {
    return detail::fetch<NodeId>(sinew_editor2_add_bone, to_c(&editor), parent, name, to_c(&rest), length.bits,
                                 detail::here);
}

/// Adds a grouping node, which never renumbers a bone.
inline Result<NodeId> editor2_add_group(Editor2 &editor, NodeId parent, const char *name) {
    return detail::fetch<NodeId>(sinew_editor2_add_group, to_c(&editor), parent, name, detail::here);
}

/// Removes a node and everything under it.
inline Status editor2_remove(Editor2 &editor, NodeId node) {
    return detail::call(sinew_editor2_remove, to_c(&editor), node);
}

/// Makes a node, with everything under it, the last child of `parent`.
inline Status editor2_reparent(Editor2 &editor, NodeId node, NodeId parent) {
    return detail::call(sinew_editor2_reparent, to_c(&editor), node, parent);
}

/// Gives a node another name.
inline Status editor2_rename(Editor2 &editor, NodeId node, const char *name) {
    return detail::call(sinew_editor2_rename, to_c(&editor), node, name);
}

/// Sets a bone's rest transform.
inline Status editor2_set_rest(Editor2 &editor, NodeId node, const Transform2 &rest) {
    return detail::call(sinew_editor2_set_rest, to_c(&editor), node, to_c(&rest));
}

/// Gives a bone angle limits if `limited` is 1, or frees it if 0.
inline Status editor2_set_limits(Editor2 &editor, NodeId node, bool limited, Angle min_angle, Angle max_angle) {
    return detail::call(sinew_editor2_set_limits, to_c(&editor), node, uint32_t{limited}, min_angle.bits,
                        max_angle.bits);
}

/// Writes the handle of the first node with this name, bones first, or returns SINEW_NOT_FOUND.
inline Result<NodeId> editor2_find(Editor2 &editor, const char *name) {
    return detail::fetch<NodeId>(sinew_editor2_find, to_c(&editor), name, detail::here);
}

/// Writes the handle of a node by its place: below `state.bone_count` that is a bone index, and the other nodes follow,
/// up to `state.node_count`.
inline Result<NodeId> editor2_node(Editor2 &editor, uint16_t index) {
    return detail::fetch<NodeId>(sinew_editor2_node, to_c(&editor), index, detail::here);
}

/// Writes a node's name, parent, role and bone index.
inline Result<Node2Info> editor2_info(Editor2 &editor, NodeId node) {
    return detail::fetch<Node2Info>(sinew_editor2_info, to_c(&editor), node, detail::here);
}

/// Lists the topmost of the bones that a group above them leaves out of the skeleton.
inline Result<size_t> editor2_strays(Editor2 &editor, Span<NodeId> strays) {
    return detail::fetch<size_t>(sinew_editor2_strays, to_c(&editor), to_c(strays), strays.size(), detail::here);
}

/// Checks all of a clip that was stored apart from an asset, which checks its own.
inline Status clip_check(const Clip &clip) {
    return detail::call(sinew_clip_check, to_c(&clip));
}

/// The time of a clip's last key, in microseconds.
inline Result<int64_t> clip_duration_us(const Clip &clip) {
    return detail::fetch<int64_t>(sinew_clip_duration_us, to_c(&clip), detail::here);
}

/// The number of joints in the pose that a clip fills.
inline Result<size_t> clip_joint_count(const Clip &clip) {
    return detail::fetch<size_t>(sinew_clip_joint_count, to_c(&clip), detail::here);
}

/// Writes every joint's local transform at a time to `pose`.
inline Status clip_sample(const Clip &clip, int64_t time_us, Playback playback, Span<Transform3> pose) {
    return detail::call(sinew_clip_sample, to_c(&clip), time_us, static_cast<uint32_t>(playback), to_c(pose),
                        pose.size());
}

/// How the joint `root` moves the character from one time to another, which may be earlier or any number of laps away.
inline Result<RootMotion> clip_root_motion(const Clip &clip, Span<const Joint3> joints, uint16_t root,
                                           int64_t from_us, int64_t to_us, Playback playback,
                                           const RootOptions &options = {}) {
    return detail::fetch<RootMotion>(sinew_clip_root_motion, to_c(&clip), to_c(joints), joints.size(), root,
                                     to_c(&options), from_us, to_us, static_cast<uint32_t>(playback), detail::here);
}

/// Samples a clip without its root motion: the joint `root` stays over the place where it starts.
inline Status clip_sample_in_place(const Clip &clip, Span<const Joint3> joints, uint16_t root, int64_t time_us,
                                   Playback playback, Span<Transform3> pose, const RootOptions &options = {}) {
    if (pose.size() != joints.size()) return detail::mismatch("pose");
    return detail::call(sinew_clip_sample_in_place, to_c(&clip), to_c(joints), joints.size(), root, to_c(&options),
                        time_us, static_cast<uint32_t>(playback), to_c(pose));
}

/// The number of curves.
inline Result<uint32_t> curves_count(const Curves &curves) {
    return detail::fetch<uint32_t>(sinew_curves_count, to_c(&curves), detail::here);
}

/// Writes each curve's value at a time.
inline Status curves_sample(const Curves &curves, int64_t time_us, Playback playback, Span<Fx> values) {
    return detail::call(sinew_curves_sample, to_c(&curves), time_us, static_cast<uint32_t>(playback), to_c(values),
                        values.size());
}

/// The number of events that sinew_events_between gives.
inline Result<uint32_t> events_count_between(const Events &events, int64_t from_us, int64_t to_us, Playback playback) {
    return detail::fetch<uint32_t>(sinew_events_count_between, to_c(&events), from_us, to_us,
                                   static_cast<uint32_t>(playback), detail::here);
}

/// Writes the events that a play head passes from one time to another, in the order that it meets them, and their
/// `count`.
inline Result<uint32_t> events_between(const Events &events, int64_t from_us, int64_t to_us, Playback playback,
                                       Span<Event> fired) {
    return detail::fetch<uint32_t>(sinew_events_between, to_c(&events), from_us, to_us,
                                   static_cast<uint32_t>(playback), to_c(fired), fired.size(), detail::here);
}

/// Writes the weighted mean of any number of layers to `pose`.
inline Status blend(const PreparedRig &rig, Span<const Layer> layers, Span<Transform3> pose,
                    const BlendOptions &options = {}) {
    return detail::call(sinew_blend, to_c(&rig), to_c(layers), layers.size(), to_c(&options), to_c(pose), pose.size());
}

/// Moves `pose` towards a layer, in place, by the layer's weight from 0 to 1.
inline Status cross_fade(Span<Transform3> pose, const Layer &layer) {
    return detail::call(sinew_cross_fade, to_c(pose), pose.size(), to_c(&layer));
}

/// The weight of a fade that began `elapsed_us` ago: 0 until then, 1 from `duration_us` on, and a smoothstep between.
inline Fx fade_weight(int64_t elapsed_us, uint32_t duration_us) {
    return Fx::from_bits(sinew_fade_weight(elapsed_us, duration_us));
}

/// Turns `pose` into its difference from `reference`, in place, for sinew_apply_additive.
inline Status make_additive(Span<Transform3> pose, Span<const Transform3> reference) {
    if (reference.size() != pose.size()) return detail::mismatch("reference");
    return detail::call(sinew_make_additive, to_c(pose), pose.size(), to_c(reference));
}

/// Lays a difference that sinew_make_additive made on top of `pose`, in place.
inline Status apply_additive(Span<Transform3> pose, const Layer &layer) {
    return detail::call(sinew_apply_additive, to_c(pose), pose.size(), to_c(&layer));
}

/// Sets a mask to a `weight` from 0 to 1 at a joint and all its descendants, and leaves the rest.
inline Status mask_subtree(const PreparedRig &rig, uint16_t joint, Fx weight, Span<Fx> mask) {
    return detail::call(sinew_mask_subtree, to_c(&rig), joint, weight.bits, to_c(mask), mask.size());
}

/// The finest distance that solvers can tell from 0 on a limb of this reach: 0.00001 * `reach`, rounded down, and 4
/// least significant bits.
inline Fx ik_least_tolerance(Fx reach) {
    return Fx::from_bits(sinew_ik_least_tolerance(reach.bits));
}

/// Bends a limb that is rooted at the origin, with no skeleton: the cheapest solver.
inline Result<TwoBone2Result> two_bone2_solve(Fx upper_length, Fx lower_length, const Vec2 &target, bool flip) {
    return detail::fetch<TwoBone2Result>(sinew_two_bone2_solve, upper_length.bits, lower_length.bits, to_c(&target),
                                         uint32_t{flip}, detail::here);
}

/// Rotates `upper` and its child `lower` so that the lower's tip meets the target, or comes as near as it can.
inline Result<IkReport> two_bone2_solve_pose(const Skeleton2 &skeleton, uint16_t upper, uint16_t lower,
                                             const Vec2 &target, const TwoBone2Options &options = {}) {
    if (!skeleton.lengths_match()) return detail::mismatch("skeleton");
    return detail::fetch<IkReport>(sinew_two_bone2_solve_pose, detail::address(skeleton.c()), upper, lower,
                                   to_c(&target), to_c(&options), detail::here);
}

/// The words of scratch that sinew_ccd2_solve needs for a chain of this many bones.
inline size_t ccd2_scratch_len(size_t chain_length) {
    return sinew_ccd2_scratch_len(chain_length);
}

/// Rotates each bone from `tip` upwards in turn, to swing that bone's tip towards the target.
inline Result<IkReport> ccd2_solve(const Skeleton2 &skeleton, uint16_t tip, const Vec2 &target,
                                   Span<uint32_t> scratch, const Ccd2Options &options = {}) {
    if (!skeleton.lengths_match()) return detail::mismatch("skeleton");
    return detail::fetch<IkReport>(sinew_ccd2_solve, detail::address(skeleton.c()), tip, to_c(&target),
                                   to_c(&options), to_c(scratch), scratch.size(), detail::here);
}

/// Makes a modifier that runs sinew_two_bone2_solve_pose on the bones that have these indices now.
inline Result<Modifier2> modifier2_two_bone(const Skeleton2 &skeleton, uint16_t upper, uint16_t lower,
                                            const Vec2 &target, const TwoBone2Options &options = {}) {
    if (!skeleton.lengths_match()) return detail::mismatch("skeleton");
    return detail::fetch<Modifier2>(sinew_modifier2_two_bone, detail::address(skeleton.c()), upper, lower,
                                    to_c(&target), to_c(&options), detail::here);
}

/// Makes a modifier that runs sinew_ccd2_solve on the bones that form the chain from `tip` now.
inline Result<Modifier2> modifier2_ccd(const Skeleton2 &skeleton, uint16_t tip, const Vec2 &target,
                                       const Ccd2Options &options = {}) {
    if (!skeleton.lengths_match()) return detail::mismatch("skeleton");
    return detail::fetch<Modifier2>(sinew_modifier2_ccd, detail::address(skeleton.c()), tip, to_c(&target),
                                    to_c(&options), detail::here);
}

/// The words of scratch that sinew_modifiers2_run needs for a skeleton of `bone_count` bones whose longest CCD chain
/// has `chain_length`.
inline size_t modifiers2_scratch_len(size_t bone_count, size_t chain_length) {
    return sinew_modifiers2_scratch_len(bone_count, chain_length);
}

/// Brings a limb's tip to `target`, or as near as it can come.
inline Result<TwoBone3Result> two_bone3_solve(const Limb3 &limb, const Vec3 &target,
                                              const TwoBone3Options &options = {}) {
    return detail::fetch<TwoBone3Result>(sinew_two_bone3_solve, to_c(&limb), to_c(&target), to_c(&options),
                                         detail::here);
}

/// For an engine with a skeleton of its own: from the matrices of the root and mid joints and the tip's position, all
/// in the target's space, to changes for the local rotations.
inline Result<Limb3Turns> two_bone3_solve_local(const Affine3 &root, const Affine3 &mid, const Vec3 &tip,
                                                const Vec3 &target, const TwoBone3Options &options = {}) {
    return detail::fetch<Limb3Turns>(sinew_two_bone3_solve_local, to_c(&root), to_c(&mid), to_c(&tip), to_c(&target),
                                     to_c(&options), detail::here);
}

/// sinew_two_bone3_solve_local within a frame: rotates the joints `root` and `mid` of `pose`, given the matrices in
/// model space that forward kinematics made of it.
inline Result<IkReport> two_bone3_solve_world(Span<const Affine3> world, uint16_t root, uint16_t mid, uint16_t tip,
                                              const Vec3 &target, Span<Transform3> pose,
                                              const TwoBone3Options &options = {}) {
    if (pose.size() != world.size()) return detail::mismatch("pose");
    return detail::fetch<IkReport>(sinew_two_bone3_solve_world, to_c(world), world.size(), root, mid, tip,
                                   to_c(&target), to_c(&options), to_c(pose), detail::here);
}

/// Rotates the joints `root` and `mid` of a pose so that `tip` comes to `target`, which like the pole is in model
/// space.
inline Result<IkReport> two_bone3_solve_pose(Span<const Joint3> joints, uint16_t root, uint16_t mid, uint16_t tip,
                                             const Vec3 &target, Span<Transform3> pose,
                                             const TwoBone3Options &options = {}) {
    if (pose.size() != joints.size()) return detail::mismatch("pose");
    return detail::fetch<IkReport>(sinew_two_bone3_solve_pose, to_c(joints), joints.size(), root, mid, tip,
                                   to_c(&target), to_c(&options), to_c(pose), detail::here);
}

/// The rotation about `position` that points `gaze` at `target`, all in one space: the new orientation is rotation *
/// old.
inline Result<LookAtResult> look_at_solve(const Vec3 &position, const Gaze &gaze, const Vec3 &target,
                                          const LookAtOptions &options = {}) {
    return detail::fetch<LookAtResult>(sinew_look_at_solve, to_c(&position), to_c(&gaze), to_c(&target),
                                       to_c(&options), detail::here);
}

/// The angles of a pan-tilt mount: those of an upright sinew_look_at_solve with no option but the eye offset, which may
/// be null, to the last bit.
inline Result<PanTilt> look_at_solve_angles(const Vec3 &position, const Gaze &gaze, const Vec3 &target,
                                            const Vec3 &eye_offset) {
    return detail::fetch<PanTilt>(sinew_look_at_solve_angles, to_c(&position), to_c(&gaze), to_c(&target),
                                  to_c(&eye_offset), detail::here);
}

/// For an engine with a skeleton of its own.
inline Result<LookAtResult> look_at_solve_local(const Affine3 &joint, const Gaze &gaze, const Vec3 &target,
                                                const LookAtOptions &options = {}) {
    return detail::fetch<LookAtResult>(sinew_look_at_solve_local, to_c(&joint), to_c(&gaze), to_c(&target),
                                       to_c(&options), detail::here);
}

/// Rotates one joint of a pose so that its gaze points at `target`, which is in model space.
inline Result<LookAtResult> look_at_solve_pose(Span<const Joint3> joints, uint16_t joint, const Gaze &gaze,
                                               const Vec3 &target, Span<Transform3> pose,
                                               const LookAtOptions &options = {}) {
    if (pose.size() != joints.size()) return detail::mismatch("pose");
    return detail::fetch<LookAtResult>(sinew_look_at_solve_pose, to_c(joints), joints.size(), joint, to_c(&gaze),
                                       to_c(&target), to_c(&options), to_c(pose), detail::here);
}

/// The words of scratch that sinew_fabrik_solve needs; saturated.
inline size_t fabrik_scratch_len(size_t joint_count) {
    return sinew_fabrik_scratch_len(joint_count);
}

/// The words of scratch that sinew_fabrik_tree_solve needs; saturated.
inline size_t fabrik_tree_scratch_len(size_t joint_count) {
    return sinew_fabrik_tree_scratch_len(joint_count);
}

/// Rotates the joints of a chain or a tree so that each end meets its target.
inline Result<IkReport> fabrik_tree_solve(Span<const FabrikJoint> joints, Span<const Vec3> targets,
                                          Span<uint32_t> scratch, Span<Vec3> positions, Span<Quat> rotations,
                                          const FabrikOptions &options = {}) {
    if (positions.size() != joints.size()) return detail::mismatch("positions");
    if (rotations.size() != joints.size()) return detail::mismatch("rotations");
    return detail::fetch<IkReport>(sinew_fabrik_tree_solve, to_c(joints), joints.size(), to_c(targets),
                                   targets.size(), to_c(&options), to_c(scratch), scratch.size(), to_c(positions),
                                   to_c(rotations), detail::here);
}

/// The rotation that points a joint's gaze at `target`.
inline Result<Quat> aim_solve(const Affine3 &joint, const Gaze &gaze, const Vec3 &target,
                              const AimOptions &options = {}) {
    return detail::fetch<Quat>(sinew_aim_solve, to_c(&joint), to_c(&gaze), to_c(&target), to_c(&options),
                               detail::here);
}

/// sinew_aim_solve within a frame: rotates one joint of `pose`, given the matrices in model space that forward
/// kinematics made of it.
inline Status aim_solve_world(Span<const Affine3> world, uint16_t joint, const Gaze &gaze, const Vec3 &target,
                              Span<Transform3> pose, const AimOptions &options = {}) {
    if (pose.size() != world.size()) return detail::mismatch("pose");
    return detail::call(sinew_aim_solve_world, to_c(world), world.size(), joint, to_c(&gaze), to_c(&target),
                        to_c(&options), to_c(pose));
}

/// The words of scratch that sinew_chain_solve needs for a pose of this many values; saturated.
inline size_t chain_scratch_len(size_t value_count) {
    return sinew_chain_scratch_len(value_count);
}

/// Checks a chain, as every other call does too, and describes it.
inline Result<ChainInfo> chain_check(Span<const ChainJoint> joints) {
    return detail::fetch<ChainInfo>(sinew_chain_check, to_c(joints), joints.size(), detail::here);
}

/// Writes the pose in the middle of every joint's range, which is 0 for an unlimited hinge.
inline Status chain_mid_range(Span<const ChainJoint> joints, Span<JointValue> values) {
    return detail::call(sinew_chain_mid_range, to_c(joints), joints.size(), to_c(values), values.size());
}

/// Moves each joint that is outside its limits to the nearest legal value.
inline Status chain_apply_limits(Span<const ChainJoint> joints, Span<JointValue> values) {
    return detail::call(sinew_chain_apply_limits, to_c(joints), joints.size(), to_c(values), values.size());
}

/// The tip's position and rotation in the chain's space.
inline Result<Transform3> chain_tip(Span<const ChainJoint> joints, Span<const JointValue> values) {
    return detail::fetch<Transform3>(sinew_chain_tip, to_c(joints), joints.size(), to_c(values), values.size(),
                                     detail::here);
}

/// Writes each joint's frame in the chain's space to `frames`, which has `joint_count` elements.
inline Status chain_forward_kinematics(Span<const ChainJoint> joints, Span<const JointValue> values,
                                       Span<Transform3> frames) {
    if (frames.size() != joints.size()) return detail::mismatch("frames");
    return detail::call(sinew_chain_forward_kinematics, to_c(joints), joints.size(), to_c(values), values.size(),
                        to_c(frames));
}

/// sinew_chain_solve for a chain of hinges and fixed joints, and a position alone, with the same result to the last
/// bit.
inline Result<IkReport> hinge_chain_solve(Span<const ChainJoint> joints, const Vec3 &position, Span<uint32_t> scratch,
                                          Span<JointValue> values, const ChainOptions &options = {}) {
    return detail::fetch<IkReport>(sinew_hinge_chain_solve, to_c(joints), joints.size(), to_c(&position),
                                   to_c(&options), to_c(scratch), scratch.size(), to_c(values), values.size(),
                                   detail::here);
}

/// Writes the chain from joint `base`, or from model space for SINEW_NO_PARENT, to joint `tip`, and its number of rows
/// to `out`: one for each moving joint on the way, and a fixed one for the tip.
inline Result<uint32_t> chain_cut(const Articulation &articulation, uint16_t base, uint16_t tip,
                                  Span<ChainJoint> joints, Span<uint16_t> sources) {
    if (!articulation.lengths_match()) return detail::mismatch("articulation");
    if (sources.size() != joints.size()) return detail::mismatch("sources");
    return detail::fetch<uint32_t>(sinew_chain_cut, detail::address(articulation.c()), base, tip, to_c(joints),
                                   joints.size(), to_c(sources), detail::here);
}

/// The words that a prepared chain of this many joints takes; saturated.
inline size_t prepared_chain_len(size_t joint_count) {
    return sinew_prepared_chain_len(joint_count);
}

/// Checks a prepared chain wholly, and gives its parts.
inline Result<PreparedChainParts> prepared_chain_inspect(const PreparedChain &chain) {
    return detail::fetch<PreparedChainParts>(sinew_prepared_chain_inspect, to_c(&chain), detail::here);
}

/// The words of scratch that sinew_body_solve and sinew_body_solve_pose need; saturated.
inline size_t body_scratch_len(size_t joint_count, size_t value_count, size_t goal_count) {
    return sinew_body_scratch_len(joint_count, value_count, goal_count);
}

/// Moves `values`, starting from the pose that they hold, so that the articulation meets the goals.
inline Result<IkReport> body_solve(const Articulation &articulation, const BodyRequest &request,
                                   Span<uint32_t> scratch, Span<JointValue> values, Span<GoalReport> goal_reports,
                                   const BodyOptions &options = {}) {
    if (!articulation.lengths_match()) return detail::mismatch("articulation");
    return detail::fetch<IkReport>(sinew_body_solve, detail::address(articulation.c()), detail::address(request.c()),
                                   to_c(&options), to_c(scratch), scratch.size(), to_c(values), values.size(),
                                   to_c(goal_reports), goal_reports.size(), detail::here);
}

/// sinew_body_solve over a pose, such as a frame of an animation, which is then the default posture.
inline Result<IkReport> body_solve_pose(const Articulation &articulation, const BodyRequest &request,
                                        Span<uint32_t> scratch, Span<Transform3> pose, Span<GoalReport> goal_reports,
                                        const BodyOptions &options = {}) {
    if (!articulation.lengths_match()) return detail::mismatch("articulation");
    return detail::fetch<IkReport>(sinew_body_solve_pose, detail::address(articulation.c()),
                                   detail::address(request.c()), to_c(&options), to_c(scratch), scratch.size(),
                                   to_c(pose), pose.size(), to_c(goal_reports), goal_reports.size(), detail::here);
}

/// Adds all that `other` saw to `telemetry`.
inline Status telemetry_merge(const Telemetry &other, Telemetry &telemetry) {
    return detail::call(sinew_telemetry_merge, to_c(&other), to_c(&telemetry));
}

/// The greatest sample that a bucket of a histogram holds.
inline uint32_t histogram_upper_bound(uint32_t bucket) {
    return sinew_histogram_upper_bound(bucket);
}

/// Fits an animated pose to the ground: moves the joint `pelvis` along up, and rotates the hip, the knee and the ankle
/// of each leg below it.
inline Result<FeetResult> feet_plant(Span<const Joint3> joints, uint16_t pelvis, Span<const Leg> legs,
                                     Span<const Ground> grounds, Span<Transform3> pose, Span<Fx> distances,
                                     const FeetOptions &options = {}) {
    if (grounds.size() != legs.size()) return detail::mismatch("grounds");
    if (pose.size() != joints.size()) return detail::mismatch("pose");
    if (distances.size() != legs.size()) return detail::mismatch("distances");
    return detail::fetch<FeetResult>(sinew_feet_plant, to_c(joints), joints.size(), pelvis, to_c(legs), legs.size(),
                                     to_c(grounds), to_c(&options), to_c(pose), to_c(distances), detail::here);
}

/// Makes an animated pose look at `target`, which is in model space.
inline Result<IkReport> gaze_spread(Span<const Joint3> joints, Span<const GazeJoint> spine, Span<const Eye> eyes,
                                    const Vec3 &target, Span<Transform3> pose, const GazeOptions &options = {}) {
    if (pose.size() != joints.size()) return detail::mismatch("pose");
    return detail::fetch<IkReport>(sinew_gaze_spread, to_c(joints), joints.size(), to_c(spine), spine.size(),
                                   to_c(eyes), eyes.size(), to_c(&target), to_c(&options), to_c(pose), detail::here);
}

/// The vertices of a ring with this many hull points.
inline size_t ring_vertices_len(size_t hull_count, bool cover_corners) {
    return sinew_ring_vertices_len(hull_count, uint32_t{cover_corners});
}

/// The triangles of a ring, at most: a corner that the rim meets needs none.
inline size_t ring_triangles_len(size_t hull_count, bool cover_corners) {
    return sinew_ring_triangles_len(hull_count, uint32_t{cover_corners});
}

/// Builds a ring: the rim on the window's edge, the hull, the inner ring and the centre, in that order.
inline Result<FlatCounts> ring_build(const Ring &ring, const FlatMeshMut &mesh, const RingOptions &options = {}) {
    if (!mesh.lengths_match()) return detail::mismatch("mesh");
    return detail::fetch<FlatCounts>(sinew_ring_build, detail::address(ring.c()), to_c(&options),
                                     detail::address(mesh.c()), detail::here);
}

/// The vertices of a ribbon.
inline size_t ribbon_vertices_len(size_t rows) {
    return sinew_ribbon_vertices_len(rows);
}

/// The triangles of a ribbon.
inline size_t ribbon_triangles_len(size_t rows) {
    return sinew_ribbon_triangles_len(rows);
}

/// Builds a ribbon.
inline Result<FlatCounts> ribbon_build(const Ribbon &ribbon, const FlatMeshMut &mesh) {
    if (!mesh.lengths_match()) return detail::mismatch("mesh");
    return detail::fetch<FlatCounts>(sinew_ribbon_build, to_c(&ribbon), detail::address(mesh.c()), detail::here);
}

/// The words that vertices with this many influences in all encode to.
inline size_t weighted_vertices_len(size_t vertex_count, size_t influence_count) {
    return sinew_weighted_vertices_len(vertex_count, influence_count);
}

/// The number of vertices in encoded words.
inline Result<size_t> weighted_vertices_count(Span<const int32_t> words) {
    return detail::fetch<size_t>(sinew_weighted_vertices_count, to_c(words), words.size(), detail::here);
}

/// Makes one vertex's influences fit for skinning.
inline Result<size_t> influences_clean(Span<const Influence> raw, Span<Influence> out) {
    return detail::fetch<size_t>(sinew_influences_clean, to_c(raw), raw.size(), to_c(out), out.size(), detail::here);
}

/// The words that a palette of this many joints takes.
inline size_t palette_len(size_t joint_count) {
    return sinew_palette_len(joint_count);
}

/// Checks the joints and weights of a prepared mesh, and says what it holds.
inline Result<PreparedMeshInfo> prepared_mesh_check(const PreparedMesh &mesh) {
    return detail::fetch<PreparedMeshInfo>(sinew_prepared_mesh_check, to_c(&mesh), detail::here);
}

/// The words that the palette of a prepared mesh of this many joints takes; 0 unless `skinning` is one of
/// SINEW_SKINNING_*.
inline size_t mesh_palette_len(size_t joint_count, Skinning skinning) {
    return sinew_mesh_palette_len(joint_count, static_cast<uint32_t>(skinning));
}

/// Makes this mesh's palette with one of SINEW_SKINNING_*, in sinew_mesh_palette_len words.
inline Status prepared_mesh_palette(const PreparedMesh &mesh, Span<const Affine3> world, Skinning skinning,
                                    Span<uint32_t> palette) {
    return detail::call(sinew_prepared_mesh_palette, to_c(&mesh), to_c(world), world.size(),
                        static_cast<uint32_t>(skinning), to_c(palette), palette.size());
}

/// The words of scratch that binding a mesh takes; 0 for input that sinew_bind would refuse.
inline size_t bind_scratch_len(const Mesh &mesh, size_t joint_count, const BindOptions &options = {}) {
    return sinew_bind_scratch_len(detail::address(mesh.c()), joint_count, to_c(&options));
}

/// The voxels that binding lays over a mesh, in the mesh's space.
inline Result<VoxelGrid> bind_grid(const Mesh &mesh, const BindOptions &options = {}) {
    if (!mesh.lengths_match()) return detail::mismatch("mesh");
    return detail::fetch<VoxelGrid>(sinew_bind_grid, detail::address(mesh.c()), to_c(&options), detail::here);
}

/// Writes, for each joint of bound or prepared scratch, 1 if it was found to be a control and so gets no weight, and
/// otherwise 0.
inline Status bind_controls(Span<const uint32_t> scratch, Span<uint8_t> is_control) {
    return detail::call(sinew_bind_controls, to_c(scratch), scratch.size(), to_c(is_control), is_control.size());
}

/// Measures the influence of `count` joints, from `first` on, into prepared scratch.
inline Status bind_measure(size_t first, size_t count, Span<uint32_t> scratch) {
    return detail::call(sinew_bind_measure, first, count, to_c(scratch), scratch.size());
}

/// Takes the joints that were measured in `other`, a copy of the prepared scratch, into `scratch`.
inline Status bind_merge(Span<const uint32_t> other, Span<uint32_t> scratch) {
    return detail::call(sinew_bind_merge, to_c(other), other.size(), to_c(scratch), scratch.size());
}

/// Writes the voxelised mesh in bound or prepared scratch as one density for each voxel of sinew_bind_grid: 1 in the
/// body, 0.5 in loose parts that no bone leads to, and 0 outside.
inline Status bind_densities(Span<const uint32_t> scratch, Span<Fx> densities) {
    return detail::call(sinew_bind_densities, to_c(scratch), scratch.size(), to_c(densities), densities.size());
}

/// The words of scratch that copying weights takes; 0 for input that sinew_copy_weights would refuse.
inline size_t copy_weights_scratch_len(const Mesh &body, const Mesh &mesh, const CopyWeightsOptions &options = {}) {
    return sinew_copy_weights_scratch_len(detail::address(body.c()), detail::address(mesh.c()), to_c(&options));
}

/// Checks a table, as every function that takes one does: its version, pulse ranges, curves, calibrations and limits.
inline Status servo_check(Span<const Servo> servos) {
    return detail::call(sinew_servo_check, to_c(servos), servos.size());
}

/// The pulse for a joint angle, at once and with no limit on speed.
inline Result<ServoPulse> servo_pulse_at(const Servo &servo, Angle angle) {
    return detail::fetch<ServoPulse>(sinew_servo_pulse_at, to_c(&servo), angle.bits, detail::here);
}

/// The joint's angle at a level from 0, its lower limit, to 1, its upper one: how far open a jaw or an eyelid is.
inline Result<Angle> servo_angle_at(const Servo &servo, Fx level) {
    return detail::fetch<Angle>(sinew_servo_angle_at, to_c(&servo), level.bits, detail::here);
}

/// A pulse's width for a timer that counts `period_ticks` (1 to 2^31 - 1) in `period_us` (1 to 1000000), or 0 for no
/// pulse.
inline Result<uint32_t> servo_pulse_ticks(const ServoPulse &pulse, uint32_t period_us, uint32_t period_ticks) {
    return detail::fetch<uint32_t>(sinew_servo_pulse_ticks, to_c(&pulse), period_us, period_ticks, detail::here);
}

/// Starts every joint that is off, at its parked position: the first `delay_us` after the next update, and each of the
/// others `stagger_us` after the one before, to spare the power supply.
inline Status joints_start(uint32_t delay_us, uint32_t stagger_us, Span<JointState> states) {
    return detail::call(sinew_joints_start, delay_us, stagger_us, to_c(states), states.size());
}

/// Switches each joint on at once, at rest where it was measured to be, and with no goal.
inline Status joints_start_at(Span<const JointValue> values, Span<JointState> states) {
    if (states.size() != values.size()) return detail::mismatch("states");
    return detail::call(sinew_joints_start_at, to_c(values), values.size(), to_c(states));
}

/// Gives each joint a sample of a moving goal: where it should be at the end of the next update.
inline Status joints_follow(Span<const JointValue> values, Span<JointState> states) {
    if (states.size() != values.size()) return detail::mismatch("states");
    return detail::call(sinew_joints_follow, to_c(values), values.size(), to_c(states));
}

/// Gives each joint a place to stop, which it heads for as quickly as its limits allow.
inline Status joints_set_goals(Span<const JointValue> values, Span<JointState> states) {
    if (states.size() != values.size()) return detail::mismatch("states");
    return detail::call(sinew_joints_set_goals, to_c(values), values.size(), to_c(states));
}

/// Brakes each joint as hard as its limits allow, and then holds it still.
inline Status joints_stop(Span<JointState> states) {
    return detail::call(sinew_joints_stop, to_c(states), states.size());
}

/// Ends the output of each joint's actuators, and forgets its goal.
inline Status joints_switch_off(Span<JointState> states) {
    return detail::call(sinew_joints_switch_off, to_c(states), states.size());
}

/// What one joint is doing.
inline Result<JointReport> joint_inspect(const JointState &state) {
    return detail::fetch<JointReport>(sinew_joint_inspect, to_c(&state), detail::here);
}

/// Starts every servo that is off, at its parked angle: the first `delay_us` after the next update, and each of the
/// others `stagger_us` after the one before, to spare the power supply.
inline Status servo_start(uint32_t delay_us, uint32_t stagger_us, Span<ServoState> states) {
    return detail::call(sinew_servo_start, delay_us, stagger_us, to_c(states), states.size());
}

/// Gives each servo a joint angle to head for, from whatever motion it has.
inline Status servo_set_goals(Span<const Angle> goals, Span<ServoState> states) {
    if (states.size() != goals.size()) return detail::mismatch("states");
    return detail::call(sinew_servo_set_goals, to_c(goals), goals.size(), to_c(states));
}

/// Brakes each servo as hard as its limit on acceleration allows, and then holds it still.
inline Status servo_stop(Span<ServoState> states) {
    return detail::call(sinew_servo_stop, to_c(states), states.size());
}

/// Ends each servo's pulses and forgets its goal.
inline Status servo_switch_off(Span<ServoState> states) {
    return detail::call(sinew_servo_switch_off, to_c(states), states.size());
}

/// Moves every servo on by `elapsed_us`, which may be any time, and writes its pulse.
inline Status servo_update(Span<const Servo> servos, uint32_t elapsed_us, Span<ServoState> states,
                           Span<ServoPulse> pulses) {
    if (states.size() != servos.size()) return detail::mismatch("states");
    if (pulses.size() != servos.size()) return detail::mismatch("pulses");
    return detail::call(sinew_servo_update, to_c(servos), servos.size(), elapsed_us, to_c(states), to_c(pulses));
}

/// What one servo is doing.
inline Result<ServoReport> servo_inspect(const ServoState &state) {
    return detail::fetch<ServoReport>(sinew_servo_inspect, to_c(&state), detail::here);
}

/// The words that are enough for any rig with this many joints and actuators; saturated.
inline size_t actuator_rig_len(size_t joint_count, size_t actuator_count) {
    return sinew_actuator_rig_len(joint_count, actuator_count);
}

/// Writes a rig to the front of `words`, which may be partly written after a refusal.
inline Status actuator_rig_prepare(Span<const MotionLimits> joints, Span<const Coupling> couplings,
                                   Span<const Actuator> actuators, Span<uint32_t> words) {
    return detail::call(sinew_actuator_rig_prepare, to_c(joints), joints.size(), to_c(couplings), couplings.size(),
                        to_c(actuators), actuators.size(), to_c(words), words.size());
}

/// Checks all of a rig's words, and gives its sizes.
inline Result<ActuatorRigInfo> actuator_rig_check(const ActuatorRig &rig) {
    return detail::fetch<ActuatorRigInfo>(sinew_actuator_rig_check, to_c(&rig), detail::here);
}

/// A joint's limits, narrowed to what its own actuators and the joints coupled to it allow.
inline Result<MotionLimits> actuator_rig_limits(const ActuatorRig &rig, uint32_t joint) {
    return detail::fetch<MotionLimits>(sinew_actuator_rig_limits, to_c(&rig), joint, detail::here);
}

/// Switches every joint on where it is, from what each actuator reports in microseconds or counts.
inline Status actuator_rig_start_from(const ActuatorRig &rig, Span<const uint32_t> measured, Span<JointState> states) {
    return detail::call(sinew_actuator_rig_start_from, to_c(&rig), to_c(measured), measured.size(), to_c(states),
                        states.size());
}

/// Writes the joints' values at which the actuators have these outputs, which are in 256ths of a microsecond or a
/// count.
inline Status actuator_rig_positions_at(const ActuatorRig &rig, Span<const uint32_t> fine_outputs,
                                        Span<JointValue> values) {
    return detail::call(sinew_actuator_rig_positions_at, to_c(&rig), to_c(fine_outputs), fine_outputs.size(),
                        to_c(values), values.size());
}

/// Moves every joint on by `dt_us`, which may be any time, and writes each actuator's output.
inline Status actuator_rig_update(const ActuatorRig &rig, uint32_t dt_us, Span<JointState> states,
                                  Span<ActuatorOutput> outputs) {
    return detail::call(sinew_actuator_rig_update, to_c(&rig), dt_us, to_c(states), states.size(), to_c(outputs),
                        outputs.size());
}

/// sinew_actuator_rig_update with the same results, for a rig that has no groups and no limit on jerk.
inline Status actuator_rig_update_lean(const ActuatorRig &rig, uint32_t dt_us, Span<JointState> states,
                                       Span<ActuatorOutput> outputs) {
    return detail::call(sinew_actuator_rig_update_lean, to_c(&rig), dt_us, to_c(states), states.size(), to_c(outputs),
                        outputs.size());
}

/// The smallest grid with a tile for each joint.
inline uint32_t layout_grid_for(uint16_t joint_count) {
    return sinew_layout_grid_for(joint_count);
}

/// The gutter in UV units that spans `texels` of an image `side` texels wide, rounded up.
inline uint32_t layout_gutter_for(uint16_t texels, uint32_t side) {
    return sinew_layout_gutter_for(texels, side);
}

/// The tile of a joint.
inline Result<UvRect> layout_tile(const Layout &layout, uint16_t joint) {
    return detail::fetch<UvRect>(sinew_layout_tile, to_c(&layout), joint, detail::here);
}

/// The chart of a joint: its tile without the gutter.
inline Result<UvRect> layout_chart(const Layout &layout, uint16_t joint) {
    return detail::fetch<UvRect>(sinew_layout_chart, to_c(&layout), joint, detail::here);
}

/// The joint whose tile holds a coordinate.
inline Result<uint16_t> layout_joint_at(const Layout &layout, const Uv &uv) {
    return detail::fetch<uint16_t>(sinew_layout_joint_at, to_c(&layout), to_c(&uv), detail::here);
}

/// The texels of a `width` x `height` image whose centres a tile or a chart holds.
inline Result<Rect> uv_rect_texels(const UvRect &rect, uint32_t width, uint32_t height) {
    return detail::fetch<Rect>(sinew_uv_rect_texels, to_c(&rect), width, height, detail::here);
}

/// The scratch words for sinew_charts_fit, sinew_unwrap_count and sinew_unwrap.
inline size_t unwrap_scratch_len(size_t vertex_count, size_t triangle_count, size_t joint_count) {
    return sinew_unwrap_scratch_len(vertex_count, triangle_count, joint_count);
}

/// Maps one point of the rest pose to the chart of `joint`, or for SINEW_ANY_JOINT to that of the nearest cylinder.
inline Result<AtlasPoint> charts_map_point(Span<const Cylinder> cylinders, const Layout &layout, const Vec3 &point,
                                           uint16_t joint) {
    return detail::fetch<AtlasPoint>(sinew_charts_map_point, to_c(cylinders), cylinders.size(), to_c(&layout),
                                     to_c(&point), joint, detail::here);
}

/// The distance of a point from the straight part of a cylinder's axis, saturated.
inline Result<Fx> cylinder_distance(const Cylinder &cylinder, const Vec3 &point) {
    return detail::fetch<Fx>(sinew_cylinder_distance, to_c(&cylinder), to_c(&point), detail::here);
}

/// The scratch words for sinew_atlas_pack.
inline size_t atlas_pack_scratch_len(size_t vertex_count, size_t triangle_count, uint32_t size) {
    return sinew_atlas_pack_scratch_len(vertex_count, triangle_count, size);
}

/// The scratch words for sinew_atlas_measure_uvs; 0 for a size that it refuses.
inline size_t uv_quality_scratch_len(uint32_t size) {
    return sinew_uv_quality_scratch_len(size);
}

/// The scratch words for sinew_atlas_measure_quality; 0 for a grid that is not valid.
inline size_t atlas_quality_scratch_len(uint32_t grid, uint32_t side) {
    return sinew_atlas_quality_scratch_len(grid, side);
}

/// Measures an atlas on its rest pose, judging overlap on a map of `side` x `side` texels.
inline Result<AtlasQuality> atlas_measure_quality(const AtlasMesh &surface, uint32_t side, Span<uint32_t> scratch) {
    if (!surface.lengths_match()) return detail::mismatch("surface");
    return detail::fetch<AtlasQuality>(sinew_atlas_measure_quality, detail::address(surface.c()), side, to_c(scratch),
                                       scratch.size(), detail::here);
}

/// The bytes in the TEXC section of a mesh.
inline size_t texc_len(size_t vertex_count) {
    return sinew_texc_len(vertex_count);
}

/// Checks a whole section and writes its header, and its vertices unless `vertices` is null.
inline Result<TexcHeader> texc_read(Span<const uint8_t> bytes, Span<AtlasPoint> vertices) {
    return detail::fetch<TexcHeader>(sinew_texc_read, to_c(bytes), bytes.size(), to_c(vertices), vertices.size(),
                                     detail::here);
}

/// Fades each joint from the show to a value in `fade_us`, as for eyes that follow a target.
inline Status show_channels_take_over(Span<const JointValue> values, uint32_t fade_us, Span<ShowChannel> channels) {
    if (channels.size() != values.size()) return detail::mismatch("channels");
    return detail::call(sinew_show_channels_take_over, to_c(values), values.size(), fade_us, to_c(channels));
}

/// sinew_show_channels_take_over with levels from 0, a joint's lower limit, to 1, its upper one: how far a sound opens
/// a jaw.
inline Status show_channels_take_over_at_levels(Span<const Fx> levels, uint32_t fade_us, Span<ShowChannel> channels) {
    if (channels.size() != levels.size()) return detail::mismatch("channels");
    return detail::call(sinew_show_channels_take_over_at_levels, to_c(levels), levels.size(), fade_us, to_c(channels));
}

/// Fades each joint back to the show in `fade_us`.
inline Status show_channels_release(uint32_t fade_us, Span<ShowChannel> channels) {
    return detail::call(sinew_show_channels_release, fade_us, to_c(channels), channels.size());
}

/// Adds an offset to whatever else each joint is told, until it is set to 0: a head that turns towards someone and
/// still nods as the show says.
inline Status show_channels_set_offsets(Span<const JointValue> offsets, Span<ShowChannel> channels) {
    if (channels.size() != offsets.size()) return detail::mismatch("channels");
    return detail::call(sinew_show_channels_set_offsets, to_c(offsets), offsets.size(), to_c(channels));
}

/// Checks all of the words, as sinew_asset_shows has, and gives the number of shows.
inline Result<uint32_t> shows_check(const Shows &shows) {
    return detail::fetch<uint32_t>(sinew_shows_check, to_c(&shows), detail::here);
}

/// The length and the sizes of one show.
inline Result<ShowInfo> show_inspect(const Shows &shows, uint32_t show) {
    return detail::fetch<ShowInfo>(sinew_show_inspect, to_c(&shows), show, detail::here);
}

/// Writes a show's pose at a time, which is clamped, with each joint within its limits: where to start the joints, or
/// send them, before the show plays.
inline Status show_pose(const Shows &shows, uint32_t show, const ActuatorRig &rig, int64_t time_us,
                        Span<JointValue> values) {
    return detail::call(sinew_show_pose, to_c(&shows), show, to_c(&rig), time_us, to_c(values), values.size());
}

/// Starts a show from its beginning, and cross-fades to it in `fade_us` from whatever the joints were doing.
inline Status show_player_play(ShowPlayer &player, const Shows &shows, uint32_t show, Playback playback,
                               uint32_t fade_us) {
    return detail::call(sinew_show_player_play, to_c(&player), to_c(&shows), show, static_cast<uint32_t>(playback),
                        fade_us);
}

/// Cross-fades in `fade_us` to another time of the show, which is clamped to its length.
inline Status show_player_seek(ShowPlayer &player, const Shows &shows, int64_t time_us, uint32_t fade_us) {
    return detail::call(sinew_show_player_seek, to_c(&player), to_c(&shows), time_us, fade_us);
}

/// Ends the show where it is.
inline Status show_player_stop(ShowPlayer &player) {
    return detail::call(sinew_show_player_stop, to_c(&player));
}

/// Cross-fades to the parked pose in `fade_us`, after which the player is idle.
inline Status show_player_park(ShowPlayer &player, uint32_t fade_us) {
    return detail::call(sinew_show_player_park, to_c(&player), fade_us);
}

/// Moves on by `dt_us`, which may be any time: gives each joint the goal that the shows and its channel make, and then
/// does sinew_actuator_rig_update.
inline Status show_player_update(ShowPlayer &player, const Shows &shows, const ActuatorRig &rig, uint32_t dt_us,
                                 Span<ShowChannel> channels, Span<JointState> states, Span<ActuatorOutput> outputs) {
    return detail::call(sinew_show_player_update, to_c(&player), to_c(&shows), to_c(&rig), dt_us, to_c(channels),
                        channels.size(), to_c(states), states.size(), to_c(outputs), outputs.size());
}

/// sinew_show_player_update with the same results, for a rig that has no groups and no limit on jerk.
inline Status show_player_update_lean(ShowPlayer &player, const Shows &shows, const ActuatorRig &rig, uint32_t dt_us,
                                      Span<ShowChannel> channels, Span<JointState> states,
                                      Span<ActuatorOutput> outputs) {
    return detail::call(sinew_show_player_update_lean, to_c(&player), to_c(&shows), to_c(&rig), dt_us, to_c(channels),
                        channels.size(), to_c(states), states.size(), to_c(outputs), outputs.size());
}

/// Writes the cues that the show has passed, in order, and their `count`.
inline Result<uint32_t> show_player_take_cues(ShowPlayer &player, const Shows &shows, Span<Event> cues) {
    return detail::fetch<uint32_t>(sinew_show_player_take_cues, to_c(&player), to_c(&shows), to_c(cues), cues.size(),
                                   detail::here);
}

/// What a player is doing.
inline Result<ShowPlayerReport> show_player_inspect(const ShowPlayer &player) {
    return detail::fetch<ShowPlayerReport>(sinew_show_player_inspect, to_c(&player), detail::here);
}

/// The fraction of the way that is done at a fraction of the time, which is clamped to 0..1.
inline Result<Fx> easing_at(Easing easing, Fx time) {
    return detail::fetch<Fx>(sinew_easing_at, static_cast<uint32_t>(easing), time.bits, detail::here);
}

/// Writes the members' values at a fraction of the way, which is clamped to +-2.
inline Status joint_path_pose_at(const JointPath &path, Fx progress, Span<JointValue> values) {
    return detail::call(sinew_joint_path_pose_at, to_c(&path), progress.bits, to_c(values), values.size());
}

/// Fills `waypoints` with poses for a path on which a chain's tip goes straight from where `start` puts it to
/// `position`, and rotates evenly to `orientation` unless that is null.
inline Result<IkReport> plan_line(Span<const ChainJoint> joints, Span<const JointValue> start, const Vec3 &position,
                                  const Quat &orientation, Span<uint32_t> scratch, Span<JointValue> waypoints,
                                  const ChainOptions &options = {}) {
    return detail::fetch<IkReport>(sinew_plan_line, to_c(joints), joints.size(), to_c(start), start.size(),
                                   to_c(&position), to_c(&orientation), to_c(&options), to_c(scratch), scratch.size(),
                                   to_c(waypoints), waypoints.size(), detail::here);
}

/// Plans a move along `path`, from rest to rest.
inline Result<TimedMove> timed_move_start(const ActuatorRig &rig, const JointPath &path, uint32_t duration_us,
                                          Easing easing) {
    return detail::fetch<TimedMove>(sinew_timed_move_start, to_c(&rig), to_c(&path), duration_us,
                                    static_cast<uint32_t>(easing), detail::here);
}

/// Moves on by `dt_us`, and gives the path's joints their goals for a sinew_actuator_rig_update of the same time.
inline Status timed_move_update(const JointPath &path, uint32_t dt_us, TimedMove &timed_move, Span<JointState> states) {
    return detail::call(sinew_timed_move_update, to_c(&path), dt_us, to_c(&timed_move), to_c(states), states.size());
}

/// Brakes as hard as the limits allow, on the path.
inline Status timed_move_stop(TimedMove &timed_move) {
    return detail::call(sinew_timed_move_stop, to_c(&timed_move));
}

/// How far a move has come.
inline Result<TimedMoveReport> timed_move_inspect(const TimedMove &timed_move) {
    return detail::fetch<TimedMoveReport>(sinew_timed_move_inspect, to_c(&timed_move), detail::here);
}

/// The bytes of a stroke mask for maps of this size, whose texels add up to `bytes_per_texel`.
inline size_t paint_mask_len(uint32_t width, uint32_t height, size_t bytes_per_texel) {
    return sinew_paint_mask_len(width, height, bytes_per_texel);
}

/// Ends the stroke in some areas, such as the rectangles that it changed.
inline Status canvas_clear_mask(const Canvas &canvas, Span<const Rect> areas) {
    return detail::call(sinew_canvas_clear_mask, to_c(&canvas), to_c(areas), areas.size());
}

/// The position of a texture coordinate.
inline Result<Vec2> canvas_uv_position(const Canvas &canvas, const Uv &uv) {
    return detail::fetch<Vec2>(sinew_canvas_uv_position, to_c(&canvas), to_c(&uv), detail::here);
}

/// The position at fractions from 0 to 1 across and down a joint's chart.
inline Result<Vec2> canvas_chart_position(const Canvas &canvas, uint16_t joint, const Vec2 &shares) {
    return detail::fetch<Vec2>(sinew_canvas_chart_position, to_c(&canvas), joint, to_c(&shares), detail::here);
}

/// Paints the texels of a joint's tile that lie within the brush's radius of `center`, measured around the cylinder,
/// each once.
inline Result<uint32_t> paint_dab(uint16_t joint, const Vec2 &center, Span<const Color> values, const Canvas &canvas,
                                  const BrushOptions &brush = {}) {
    return detail::fetch<uint32_t>(sinew_paint_dab, joint, to_c(&center), to_c(values), values.size(), to_c(&brush),
                                   to_c(&canvas), detail::here);
}

/// The part of a dab that is within the radius by flat distance.
inline Result<uint32_t> paint_planar_dab(uint16_t joint, const Vec2 &center, Span<const Color> values,
                                         const Canvas &canvas, const BrushOptions &brush = {}) {
    return detail::fetch<uint32_t>(sinew_paint_planar_dab, joint, to_c(&center), to_c(values), values.size(),
                                   to_c(&brush), to_c(&canvas), detail::here);
}

/// The rest of a dab: exactly the texels that sinew_paint_planar_dab() misses.
inline Result<uint32_t> paint_seam_bleed(uint16_t joint, const Vec2 &center, Span<const Color> values,
                                         const Canvas &canvas, const BrushOptions &brush = {}) {
    return detail::fetch<uint32_t>(sinew_paint_seam_bleed, joint, to_c(&center), to_c(values), values.size(),
                                   to_c(&brush), to_c(&canvas), detail::here);
}

/// Paints dabs along the line through `points`.
inline Result<StrokeResult> paint_stroke(uint16_t joint, Span<const StrokePoint> points, Span<const Color> values,
                                         const Canvas &canvas, const BrushOptions &brush = {},
                                         const StrokeOptions &options = {}) {
    return detail::fetch<StrokeResult>(sinew_paint_stroke, joint, to_c(points), points.size(), to_c(values),
                                       values.size(), to_c(&brush), to_c(&options), to_c(&canvas), detail::here);
}

/// The words in the picking index of a mesh.
inline size_t pick_index_len(size_t triangle_count) {
    return sinew_pick_index_len(triangle_count);
}

/// Builds the picking index of a mesh.
inline Status pick_index_build(const Mesh &mesh, Span<uint32_t> index) {
    if (!mesh.lengths_match()) return detail::mismatch("mesh");
    return detail::call(sinew_pick_index_build, detail::address(mesh.c()), to_c(index), index.size());
}

/// Brings an index up to date with a new pose of the mesh that it was built for, in linear time.
inline Status pick_index_refit(const Mesh &mesh, Span<uint32_t> index) {
    if (!mesh.lengths_match()) return detail::mismatch("mesh");
    return detail::call(sinew_pick_index_refit, detail::address(mesh.c()), to_c(index), index.size());
}

/// The words in a picking index that also holds the joint of each triangle.
inline size_t pick_index_with_joints_len(size_t triangle_count) {
    return sinew_pick_index_with_joints_len(triangle_count);
}

/// The first place that a ray meets.
inline Result<Hit> pick_ray(const Picker &picker, const Vec3 &origin, const Dir3 &direction,
                            const PickOptions &options = {}) {
    if (!picker.lengths_match()) return detail::mismatch("picker");
    return detail::fetch<Hit>(sinew_pick_ray, detail::address(picker.c()), to_c(&origin), to_c(&direction),
                              to_c(&options), detail::here);
}

/// The place nearest to a point.
inline Result<Hit> pick_nearest(const Picker &picker, const Vec3 &point, const PickOptions &options = {}) {
    if (!picker.lengths_match()) return detail::mismatch("picker");
    return detail::fetch<Hit>(sinew_pick_nearest, detail::address(picker.c()), to_c(&point), to_c(&options),
                              detail::here);
}

/// The words in the coverage of maps of this size: exactly one for each texel.
inline size_t surface_coverage_len(uint32_t width, uint32_t height) {
    return sinew_surface_coverage_len(width, height);
}

/// Notes which texels of `width` x `height` maps the mesh covers.
inline Status surface_coverage_build(const AtlasMesh &surface, uint32_t width, uint32_t height,
                                     Span<uint16_t> coverage) {
    if (!surface.lengths_match()) return detail::mismatch("surface");
    return detail::call(sinew_surface_coverage_build, detail::address(surface.c()), width, height, to_c(coverage),
                        coverage.size());
}

/// Paints the surface around `center`, blending each texel once.
inline Result<uint32_t> paint_surface_dab(const Picker &picker, const Vec3 &center, Span<const Color> values,
                                          Span<uint16_t> coverage, const Canvas &canvas,
                                          const BrushOptions &brush = {}, const SurfaceOptions &options = {}) {
    if (!picker.lengths_match()) return detail::mismatch("picker");
    return detail::fetch<uint32_t>(sinew_paint_surface_dab, detail::address(picker.c()), to_c(&center), to_c(values),
                                   values.size(), to_c(&brush), to_c(&options), to_c(coverage), coverage.size(),
                                   to_c(&canvas), detail::here);
}

/// Paints dabs along the straight lines between `points`.
inline Result<StrokeResult> paint_surface_stroke(const Picker &picker, Span<const SurfacePoint> points,
                                                 Span<const Color> values, Span<uint16_t> coverage,
                                                 const Canvas &canvas, const BrushOptions &brush = {},
                                                 const SurfaceOptions &options = {}, const StrokeOptions &stroke = {}) {
    if (!picker.lengths_match()) return detail::mismatch("picker");
    return detail::fetch<StrokeResult>(sinew_paint_surface_stroke, detail::address(picker.c()), to_c(points),
                                       points.size(), to_c(values), values.size(), to_c(&brush), to_c(&options),
                                       to_c(&stroke), to_c(coverage), coverage.size(), to_c(&canvas), detail::here);
}

/// The words in the padded coverage of maps of this size: a little more than one for each texel.
inline size_t padded_coverage_len(uint32_t width, uint32_t height) {
    return sinew_padded_coverage_len(width, height);
}

/// Notes which texels of `width` x `height` maps the mesh covers, and gives each texel around its charts to the nearest
/// of those.
inline Status padded_coverage_build(const AtlasMesh &surface, uint32_t width, uint32_t height,
                                    Span<uint16_t> coverage, const PaddingOptions &options = {}) {
    if (!surface.lengths_match()) return detail::mismatch("surface");
    return detail::call(sinew_padded_coverage_build, detail::address(surface.c()), width, height, to_c(&options),
                        to_c(coverage), coverage.size());
}

/// The words of a prepared decal image of this size: about four for every three pixels.
inline size_t decal_image_len(uint32_t width, uint32_t height) {
    return sinew_decal_image_len(width, height);
}

/// Prepares an image to be projected at any size.
inline Status decal_image_build(const Image &image, Span<uint32_t> words) {
    return detail::call(sinew_decal_image_build, to_c(&image), to_c(words), words.size());
}

/// Projects a decal with one layer for each map from a box around `center`.
inline Result<uint32_t> paint_decal(const Picker &picker, const Vec3 &center, const Dir3 &direction, const Dir3 &up,
                                    Span<const DecalLayer> layers, Span<const uint32_t> shape,
                                    Span<uint16_t> coverage, const Canvas &canvas, const DecalOptions &options = {}) {
    if (!picker.lengths_match()) return detail::mismatch("picker");
    return detail::fetch<uint32_t>(sinew_paint_decal, detail::address(picker.c()), to_c(&center), to_c(&direction),
                                   to_c(&up), to_c(layers), layers.size(), to_c(shape), shape.size(), to_c(&options),
                                   to_c(coverage), coverage.size(), to_c(&canvas), detail::here);
}

/// Draws `old_map`, as it lies on the mesh, into a band of the new map.
inline Status texture_transfer(const Image &old_map, const TransferMesh &mesh, Span<uint16_t> written,
                               const Band &new_map, const TransferOptions &options = {}) {
    if (!mesh.lengths_match()) return detail::mismatch("mesh");
    return detail::call(sinew_texture_transfer, to_c(&old_map), detail::address(mesh.c()), to_c(&options),
                        to_c(written), written.size(), to_c(&new_map));
}

/// Gives each texel in the charts of `count` joints from `first` on that no transfer wrote the colour of the nearest
/// one that it did.
inline Status texture_pad_charts(const Layout &layout, size_t first, size_t count, Span<uint16_t> written,
                                 const Band &map) {
    return detail::call(sinew_texture_pad_charts, to_c(&layout), first, count, to_c(written), written.size(),
                        to_c(&map));
}

/// Fills the gutters of `count` joints from `first` on from their charts, wrapping u and clamping v, so that bilinear
/// sampling shows no seam and no neighbour.
inline Status texture_fill_gutters(const Layout &layout, size_t first, size_t count, const Band &map) {
    return detail::call(sinew_texture_fill_gutters, to_c(&layout), first, count, to_c(&map));
}

/// The camera rotated towards `target`, with its top as near `up` as it can be.
inline Result<Camera> camera_look_at(const Camera &camera, const Vec3 &target, const Dir3 &up) {
    return detail::fetch<Camera>(sinew_camera_look_at, to_c(&camera), to_c(&target), to_c(&up), detail::here);
}

/// Where a point shows in a picture of this size: x and y in pixels from its top left, and z the depth.
inline Result<Vec3> camera_project(const Camera &camera, const Vec3 &point, uint32_t width, uint32_t height) {
    return detail::fetch<Vec3>(sinew_camera_project, to_c(&camera), to_c(&point), width, height, detail::here);
}

/// A warm key, a cool fill and a rim light that follow a camera, on a satin surface.
inline Result<Lighting> lighting_studio(const Camera &camera) {
    return detail::fetch<Lighting>(sinew_lighting_studio, to_c(&camera), detail::here);
}

/// The number of depths for a band of this size, saturated.
inline size_t depth_len(uint32_t width, uint32_t rows) {
    return sinew_depth_len(width, rows);
}

/// The sRGB colour of a weight out of 65535: dark blue, then cyan, green and yellow, to red.
inline Result<Color> weight_color(uint16_t weight) {
    return detail::fetch<Color>(sinew_weight_color, weight, detail::here);
}

/// A 64-bit hash of all that the colours depend on.
inline Result<uint64_t> overlay_digest(const WeightOverlay &overlay, uint16_t joint,
                                       const OverlayOptions &options = {}) {
    if (!overlay.lengths_match()) return detail::mismatch("overlay");
    return detail::fetch<uint64_t>(sinew_overlay_digest, detail::address(overlay.c()), joint, to_c(&options),
                                   detail::here);
}

/// The light along one ray, which may start inside the volume.
inline Result<Radiance> volume_march(const Voxels &voxels, const Vec3 &origin, const Dir3 &direction,
                                     const VolumeOptions &options = {}) {
    return detail::fetch<Radiance>(sinew_volume_march, to_c(&voxels), to_c(&origin), to_c(&direction), to_c(&options),
                                   detail::here);
}

/// Stores every pixel of a band as clamped sRGB bytes.
inline Status volume_draw(const Voxels &voxels, const Camera &camera, const Band &band,
                          const VolumeOptions &options = {}) {
    return detail::call(sinew_volume_draw, to_c(&voxels), to_c(&camera), to_c(&options), to_c(&band));
}

/// Writes `row_count` rows of a picture of this size, from `first_row` on, in linear light.
inline Status volume_draw_linear(const Voxels &voxels, const Camera &camera, uint32_t width, uint32_t height,
                                 uint32_t first_row, uint32_t row_count, Span<Radiance> out,
                                 const VolumeOptions &options = {}) {
    return detail::call(sinew_volume_draw_linear, to_c(&voxels), to_c(&camera), width, height, first_row, row_count,
                        to_c(&options), to_c(out), out.size());
}

/// Linear light as clamped sRGB bytes, still premultiplied.
inline Result<Color> radiance_to_srgb(const Radiance &radiance) {
    return detail::fetch<Color>(sinew_radiance_to_srgb, to_c(&radiance), detail::here);
}

/// Checks the header, the checksum and the table of sections of a file that starts at a multiple of 4 bytes.
inline Result<Asset> asset_open(Span<const uint8_t> bytes) {
    return detail::fetch<Asset>(sinew_asset_open, to_c(bytes), bytes.size(), detail::here);
}

/// How many items of a kind there are.
inline Result<uint32_t> asset_count(const Asset &asset, Item kind) {
    return detail::fetch<uint32_t>(sinew_asset_count, to_c(&asset), static_cast<uint32_t>(kind), detail::here);
}

/// The index of the item with this name, in time linear in the names.
inline Result<uint32_t> asset_find(const Asset &asset, Item kind, const char *name) {
    return detail::fetch<uint32_t>(sinew_asset_find, to_c(&asset), static_cast<uint32_t>(kind), name, detail::here);
}

/// The index of the joint with this name, as solvers take it.
inline Result<uint16_t> asset_joint(const Asset &asset, const char *name) {
    return detail::fetch<uint16_t>(sinew_asset_joint, to_c(&asset), name, detail::here);
}

/// The mesh with only what skinning needs.
inline Result<PreparedMesh> asset_prepared_mesh(const Asset &asset) {
    return detail::fetch<PreparedMesh>(sinew_asset_prepared_mesh, to_c(&asset), detail::here);
}

/// A texture map, by the index that a part gives.
inline Result<Image> asset_texture(const Asset &asset, uint32_t index) {
    return detail::fetch<Image>(sinew_asset_texture, to_c(&asset), index, detail::here);
}

/// A clip.
inline Result<Clip> asset_clip(const Asset &asset, const char *name) {
    return detail::fetch<Clip>(sinew_asset_clip, to_c(&asset), name, detail::here);
}

/// The morph weights of the clip with this name: one curve for each of the asset's morph targets.
inline Result<Curves> asset_curves(const Asset &asset, const char *name) {
    return detail::fetch<Curves>(sinew_asset_curves, to_c(&asset), name, detail::here);
}

/// The events of the clip with this name, which may be none.
inline Result<Events> asset_events(const Asset &asset, const char *name) {
    return detail::fetch<Events>(sinew_asset_events, to_c(&asset), name, detail::here);
}

/// The chain from the robot's root to the link with this name.
inline Result<PreparedChain> asset_chain(const Asset &asset, const char *name) {
    return detail::fetch<PreparedChain>(sinew_asset_chain, to_c(&asset), name, detail::here);
}

/// The robot's moving joints, which are the first of the rig, with their limits and actuators.
inline Result<ActuatorRig> asset_actuators(const Asset &asset) {
    return detail::fetch<ActuatorRig>(sinew_asset_actuators, to_c(&asset), detail::here);
}

/// All the shows, in the order of the names of SINEW_ITEM_SHOW.
inline Result<Shows> asset_shows(const Asset &asset) {
    return detail::fetch<Shows>(sinew_asset_shows, to_c(&asset), detail::here);
}

} // namespace sinew

#endif
