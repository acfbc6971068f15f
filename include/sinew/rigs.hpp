// Constant rigs, cameras and servos, in place of the initialiser macros of sinew.h.

#ifndef SINEW_RIGS_HPP
#define SINEW_RIGS_HPP

#include "types.hpp"

namespace sinew {

/// An unrotated joint at a position in its parent's space.
constexpr Joint3 joint3(uint16_t parent, Vec3 position) { return {parent, 0, {position}}; }

/// An unrotated bone at a position in its parent's space.
constexpr Bone2 bone2(uint16_t parent, Vec2 position, Fx length) { return {parent, 0, {position}, length}; }

/// The same with angle limits.
constexpr Bone2 bone2(uint16_t parent, Vec2 position, Fx length, Angle min_angle, Angle max_angle) {
    return {parent, 1, {position}, length, min_angle, max_angle};
}

/// A joint that turns only about `axis`.
constexpr FabrikLimit fabrik_hinge(Dir3 axis, Angle min, Angle max) { return {FabrikLimitKind::hinge, axis, min, max}; }

/// A joint whose bone stays within `half_angle` of `axis`.
constexpr FabrikLimit fabrik_cone(Dir3 axis, Angle half_angle) { return {FabrikLimitKind::cone, axis, {}, half_angle}; }

/// An unrotated joint of a FABRIK tree, by default a free one.
constexpr FabrikJoint fabrik_joint(uint16_t parent, Vec3 offset, FabrikLimit limit = {}) {
    return {parent, 0, offset, {}, {}, limit};
}

/// A joint that does not move: a bracket, or the tip.
constexpr ChainJoint chain_fixed(Vec3 position) { return {ChainJointKind::fixed, position}; }

/// A joint that turns about `axis`, by default without limit.
constexpr ChainJoint chain_hinge(Vec3 position, Dir3 axis, Angle min = Angle::from_bits(INT32_MIN),
                                 Angle max = Angle::from_bits(INT32_MAX)) {
    return {ChainJointKind::hinge, position, {}, axis, min, max};
}

/// A joint that moves along `axis`.
constexpr ChainJoint chain_slide(Vec3 position, Dir3 axis, Fx min, Fx max) {
    return {ChainJointKind::slide, position, {}, axis, min, max};
}

/// A joint that twists about `axis`, and swings it within `cone`.
constexpr ChainJoint chain_ball(Vec3 position, Dir3 axis, Angle cone, Angle min_twist, Angle max_twist) {
    return {ChainJointKind::ball, position, {}, axis, min_twist, max_twist, cone};
}

/// A joint of an articulation that rotates about `axis`, by default without limit.
constexpr JointMotion motion_hinge(Dir3 axis, Angle min = Angle::from_bits(INT32_MIN),
                                   Angle max = Angle::from_bits(INT32_MAX)) {
    return {JointKind::hinge, axis, min, max};
}

/// One that moves along `axis`.
constexpr JointMotion motion_slide(Dir3 axis, Fx min, Fx max) { return {JointKind::slide, axis, min, max}; }

/// One that twists about `axis`, and swings it within `cone`.
constexpr JointMotion motion_ball(Dir3 axis, Angle cone, Angle min_twist, Angle max_twist) {
    return {JointKind::ball, axis, min_twist, max_twist, cone};
}

/// A leg whose knee bends as it does in the rest pose.
constexpr Leg leg(uint16_t hip, uint16_t knee, uint16_t ankle, Angle min_bend = {}, Angle max_bend = 150_deg) {
    return {hip, knee, ankle, 0, {}, min_bend, max_bend};
}

/// A joint of the spine or the neck, or the head, and its part in a gaze.
constexpr GazeJoint gaze_joint(uint16_t joint, Fx weight, Angle max_yaw, Angle max_pitch) {
    return {joint, 0, weight, max_yaw, max_pitch};
}

/// A servo that turns its joint directly, over all its travel, with the joint's 0 in the middle. Its
/// speed has no limit until `max_speed` or `max_acceleration` is set.
constexpr Servo servo(uint16_t channel, uint16_t min_us, uint16_t max_us, Angle travel) {
    const Angle half = Angle::from_bits(travel.bits / 2);
    return {table_version, channel, min_us, max_us, travel, half, 1_fx, 0, 0, -half, half};
}

/// A perspective camera that looks down -z.
constexpr Camera camera_perspective(Vec3 position, Angle field_of_view) {
    return {position, {}, field_of_view, {}, 0.01_fx};
}

/// An orthographic camera that looks down -z, and shows `height` from top to bottom.
constexpr Camera camera_orthographic(Vec3 position, Fx height) { return {position, {}, {}, height}; }

} // namespace sinew

#endif
