// The solver and servo calls that have optional or paired arguments.

#ifndef SINEW_MOTION_HPP
#define SINEW_MOTION_HPP

#include "functions.hpp"

namespace sinew {

/// Writes each bone's world matrix.
inline Status skeleton2_forward_kinematics(const Skeleton2 &skeleton, Span<Affine2> world) {
    if (!skeleton.lengths_match()) return detail::mismatch("skeleton");
    if (world.size() != skeleton.bones.size()) return detail::mismatch("world");
    return detail::call(sinew_skeleton2_forward_kinematics, detail::address(skeleton.c()), to_c(world));
}

/// Points `skeleton` at the editor's bones. Call it again when the revision has moved.
inline Status editor2_skeleton(Editor2 &editor, Skeleton2 &skeleton) {
    sinew_skeleton2 raw = skeleton.c();
    const Status status = detail::call(sinew_editor2_skeleton, to_c(&editor), &raw);
    if (status) {
        skeleton.bones = {editor.bones, raw.bone_count};
        skeleton.pose = {editor.pose, raw.bone_count};
        skeleton.nodes = {editor.nodes, raw.bone_count};
    }
    return status;
}

/// Runs the enabled modifiers in order. `reports` is empty or has an element for each.
inline Status modifiers2_run(const Skeleton2 &skeleton, Span<const Modifier2> modifiers, Span<uint32_t> scratch,
                             Span<IkReport> reports = {}) {
    if (!skeleton.lengths_match()) return detail::mismatch("skeleton");
    if (!detail::absent_or(reports, modifiers.size())) return detail::mismatch("reports");
    return detail::call(sinew_modifiers2_run, detail::address(skeleton.c()), to_c(modifiers), modifiers.size(),
                        scratch.data(), scratch.size(), to_c(reports));
}

/// Moves a chain of bare points so that the last meets `target`. `turns` is empty or has an element
/// for each length.
inline Result<IkReport> fabrik_solve(Span<const Fx> lengths, const Vec3 &target, Span<uint32_t> scratch,
                                     Span<Vec3> joints, Span<Quat> turns = {}, const FabrikOptions &options = {}) {
    if (!detail::absent_or(turns, lengths.size())) return detail::mismatch("turns");
    return detail::fetch<IkReport>(sinew_fabrik_solve, to_c(lengths), lengths.size(), to_c(&target), to_c(&options),
                                   scratch.data(), scratch.size(), to_c(joints), joints.size(), to_c(turns),
                                   detail::here);
}

/// Builds the arguments of fabrik_tree_solve() from some joints of a posed rig. `limits` may be empty.
inline Status fabrik_from_pose(Span<const Joint3> joints, Span<const Transform3> pose, Span<const Affine3> world,
                               Span<const uint16_t> bones, Span<const FabrikLimit> limits, Span<FabrikJoint> tree,
                               Span<Vec3> positions, Span<Quat> rotations) {
    if (pose.size() != joints.size()) return detail::mismatch("pose");
    if (world.size() != joints.size()) return detail::mismatch("world");
    if (!detail::absent_or(limits, bones.size())) return detail::mismatch("limits");
    if (tree.size() != bones.size()) return detail::mismatch("tree");
    if (positions.size() != bones.size()) return detail::mismatch("positions");
    if (rotations.size() != bones.size()) return detail::mismatch("rotations");
    return detail::call(sinew_fabrik_from_pose, to_c(joints), joints.size(), to_c(pose), to_c(world), bones.data(),
                        bones.size(), to_c(limits), to_c(tree), to_c(positions), to_c(rotations));
}

/// Writes a solved tree that fabrik_from_pose() built into the pose.
inline Status fabrik_to_pose(Span<const Joint3> joints, Span<const uint16_t> bones, Span<const Vec3> positions,
                             Span<const Quat> rotations, Span<Transform3> pose) {
    if (positions.size() != bones.size()) return detail::mismatch("positions");
    if (rotations.size() != bones.size()) return detail::mismatch("rotations");
    if (pose.size() != joints.size()) return detail::mismatch("pose");
    return detail::call(sinew_fabrik_to_pose, to_c(joints), joints.size(), bones.data(), bones.size(),
                        to_c(positions), to_c(rotations), to_c(pose));
}

/// Where a chain's tip should go, and optionally which way its frame should face.
struct ChainTarget {
    Vec3 position;
    Quat orientation{};
    bool oriented = false;

    constexpr ChainTarget(Vec3 place) : position(place) {}
    constexpr ChainTarget(Vec3 place, Quat facing) : position(place), orientation(facing), oriented(true) {}
};

/// Moves `values`, starting from the pose that they hold, so that the tip comes to the target.
inline Result<IkReport> chain_solve(Span<const ChainJoint> joints, const ChainTarget &target, Span<uint32_t> scratch,
                                    Span<JointValue> values, const ChainOptions &options = {}) {
    return detail::fetch<IkReport>(sinew_chain_solve, to_c(joints), joints.size(), to_c(&target.position),
                                   target.oriented ? to_c(&target.orientation) : nullptr, to_c(&options),
                                   scratch.data(), scratch.size(), to_c(values), values.size(), detail::here);
}

/// Checks a chain and writes it to `words`. `sources` is empty, or those that chain_cut() gave.
inline Status chain_prepare(Span<const ChainJoint> joints, Span<const uint16_t> sources, Span<uint32_t> words) {
    if (!detail::absent_or(sources, joints.size())) return detail::mismatch("sources");
    return detail::call(sinew_chain_prepare, to_c(joints), joints.size(), sources.data(), words.data(), words.size());
}

/// chain_solve() with no check of the joints.
inline Result<IkReport> prepared_chain_solve(const PreparedChain &chain, const ChainTarget &target,
                                             Span<uint32_t> scratch, Span<JointValue> values,
                                             const ChainOptions &options = {}) {
    return detail::fetch<IkReport>(sinew_prepared_chain_solve, to_c(&chain), to_c(&target.position),
                                   target.oriented ? to_c(&target.orientation) : nullptr, to_c(&options),
                                   scratch.data(), scratch.size(), to_c(values), values.size(), detail::here);
}

/// two_bone3_solve() with no option but a pole, which may be null.
inline Result<TwoBone3Result> two_bone3_solve_lean(const Limb3 &limb, const Vec3 &target, const Vec3 *pole) {
    return detail::fetch<TwoBone3Result>(sinew_two_bone3_solve_lean, to_c(&limb), to_c(&target), to_c(pole),
                                         detail::here);
}

/// two_bone3_solve_local() for many limbs. `poles` and `mixes` are empty, or have one for each.
inline Status two_bone3_solve_batch(Span<const Affine3> roots, Span<const Affine3> mids, Span<const Vec3> tips,
                                    Span<const Vec3> targets, Span<const Vec3> poles, Span<const Fx> mixes,
                                    Span<Limb3Turns> out, const TwoBone3Options &options = {}) {
    if (mids.size() != roots.size()) return detail::mismatch("mids");
    if (tips.size() != roots.size()) return detail::mismatch("tips");
    if (targets.size() != roots.size()) return detail::mismatch("targets");
    if (!detail::absent_or(poles, roots.size())) return detail::mismatch("poles");
    if (!detail::absent_or(mixes, roots.size())) return detail::mismatch("mixes");
    if (out.size() != roots.size()) return detail::mismatch("out");
    return detail::call(sinew_two_bone3_solve_batch, to_c(roots), roots.size(), to_c(mids), to_c(tips), to_c(targets),
                        to_c(poles), to_c(mixes), to_c(&options), to_c(out));
}

/// Adds one solve, and the `ticks` that it took on any clock.
inline Status telemetry_record(const Result<IkReport> &solve, uint32_t ticks, Telemetry &telemetry) {
    return detail::call(sinew_telemetry_record, static_cast<sinew_status>(solve.code()), to_c(&*solve), ticks,
                        to_c(&telemetry));
}

/// The least and the greatest of some angles.
struct AngleRange {
    Angle min{}, max{};
};

/// The joint angles that a servo's pulse range reaches, whatever its limits say.
inline Result<AngleRange> servo_reach(const Servo &servo) {
    AngleRange range;
    return {detail::call(sinew_servo_reach, to_c(&servo), to_c(&range.min), to_c(&range.max)), range};
}

/// servo_set_goals() from the pose of a chain of hinges.
inline Status servo_set_goals(Span<const JointValue> goals, Span<ServoState> states) {
    return servo_set_goals(Span<const Angle>(reinterpret_cast<const Angle *>(goals.data()), goals.size()), states);
}

/// Sends the servos in `members` to their `goals` so that all arrive together, and gives the move's
/// time in microseconds.
inline Result<uint32_t> servo_move_together(Span<const Servo> servos, Span<const uint16_t> members,
                                            Span<const Angle> goals, uint32_t least_us, Span<ServoState> states) {
    if (goals.size() != members.size()) return detail::mismatch("goals");
    if (states.size() != servos.size()) return detail::mismatch("states");
    return detail::fetch<uint32_t>(sinew_servo_move_together, to_c(servos), servos.size(), members.data(),
                                   members.size(), to_c(goals), least_us, to_c(states), detail::here);
}

} // namespace sinew

#endif
