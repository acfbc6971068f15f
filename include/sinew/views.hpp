// What borrows several arrays at once. Calls refuse one whose lengths do not match.

#ifndef SINEW_VIEWS_HPP
#define SINEW_VIEWS_HPP

#include "status.hpp"
#include "types.hpp"

namespace sinew {
namespace detail {

template <class T> using Read = Stream<const T>;

constexpr size_t least(size_t a, size_t b) { return a < b ? a : b; }

template <template <class> class Attribute, class C> struct InfluenceStreams {
    Attribute<Slots> joints{}, weights{}, second_joints{}, second_weights{};

    constexpr size_t size() const { return joints.size(); }
    constexpr bool covers(size_t count) const {
        return size() == count && weights.size() == count && absent_or(second_joints, count) &&
               absent_or(second_weights, count);
    }
    constexpr C c() const { return {joints.c(), weights.c(), second_joints.c(), second_weights.c()}; }
};

} // namespace detail

/// Four joints and weights for each vertex, and optionally four more. They sum to 65535.
using Influences = detail::InfluenceStreams<detail::Read, sinew_influences>;

/// Where influences are written.
using InfluencesMut = detail::InfluenceStreams<Stream, sinew_influences_mut>;

/// Positions, and three indices for each triangle, whose front is counter-clockwise.
struct Mesh {
    Stream<const Vec3> positions{};
    Span<const uint32_t> indices{};

    constexpr size_t triangle_count() const { return indices.size() / 3; }
    constexpr bool lengths_match() const { return indices.size() % 3 == 0; }
    sinew_mesh c() const { return {positions.c(), positions.size(), indices.data(), triangle_count()}; }
};

/// The joints of a skin in the mesh's own space: each one's parent and its frame.
struct BindPose {
    Span<const uint16_t> parents{};
    Span<const Affine3> frames{};

    constexpr bool lengths_match() const { return parents.size() == frames.size(); }
    sinew_bind_pose c() const { return {parents.data(), to_c(frames), frames.size()}; }
};

/// A 3D rig with a motion for each joint, and any couplings.
struct Articulation {
    Span<const Joint3> joints{};
    Span<const JointMotion> motions{};
    Span<const Coupling> couplings{};

    constexpr bool lengths_match() const { return joints.size() == motions.size(); }
    sinew_articulation c() const {
        return {to_c(joints), to_c(motions), joints.size(), to_c(couplings), couplings.size()};
    }
};

/// A body's goals, and any posture to stay near and joints to lock.
struct BodyRequest {
    Span<const Goal> goals{};
    Span<const JointValue> posture{};
    Span<const uint16_t> locked{};

    sinew_body_request c() const {
        return {to_c(goals), goals.size(), to_c(posture), posture.size(), locked.data(), locked.size()};
    }
};

/// A 2D rig, its pose and its place in the world.
struct Skeleton2 {
    Span<const Bone2> bones{};
    Span<BonePose2> pose{};
    Transform2 transform{};
    Inherit inheritance = Inherit::matrix;
    /// Empty for a constant rig; editor2_skeleton() sets it.
    Span<const Node2> nodes{};

    constexpr bool lengths_match() const {
        return pose.size() == bones.size() && detail::absent_or(nodes, bones.size());
    }
    sinew_skeleton2 c() const {
        const sinew_transform2 placement = {{transform.position.x.bits, transform.position.y.bits},
                                            transform.rotation.bits,
                                            {transform.scale.x.bits, transform.scale.y.bits}};
        return {to_c(bones), to_c(pose), to_c(nodes), bones.size(), placement, static_cast<uint32_t>(inheritance)};
    }
};

/// A 2D skeleton whose nodes come and go. It holds as many as the shortest of its three arrays.
struct Editor2 {
    using CType = sinew_editor2;

    Bone2 *bones;
    BonePose2 *pose;
    Node2 *nodes;
    size_t capacity;
    Editor2State state{};

    constexpr Editor2(Span<Bone2> bone_room, Span<BonePose2> pose_room, Span<Node2> node_room)
        : bones(bone_room.data()), pose(pose_room.data()), nodes(node_room.data()),
          capacity(detail::least(bone_room.size(), detail::least(pose_room.size(), node_room.size()))) {}
};

/// An outline within a window, for ring_build().
struct Ring {
    /// The seam between what stays and what moves: at least 6 points, once round the centre.
    Span<const Vec2> hull{};
    /// The window's width and height.
    Vec2 size{};
    /// The point that moves most.
    Vec2 center{};
    /// The size of the inner ring as a fraction of the hull's, strictly between 0 and 1.
    Unit inner{};
    /// Each control bone's direction from the centre; empty for one control.
    Span<const Angle> control_angles{};
    /// The joint of the anchor and then of each control; empty means 0, 1, 2 and on.
    Span<const uint16_t> joints{};

    sinew_ring c() const {
        return {to_c(hull), hull.size(), to_c(control_angles), control_angles.empty() ? 1 : control_angles.size(),
                joints.data(), joints.size(), {size.x.bits, size.y.bits}, {center.x.bits, center.y.bits},
                inner.bits, 0};
    }
};

/// Where a ring or a ribbon is written: streams of one length, and three indices for each triangle.
struct FlatMeshMut {
    Stream<Vec2> positions{};
    Stream<Uv> uvs{};
    InfluencesMut influences{};
    Span<uint32_t> indices{};

    constexpr bool lengths_match() const { return uvs.size() == positions.size() && influences.covers(uvs.size()); }
    sinew_flat_mesh_mut c() const {
        return {positions.c(), uvs.c(), influences.c(), positions.size(), indices.data(), indices.size() / 3};
    }
};

/// A mesh, at rest or posed, with the atlas coordinates of its vertices.
struct AtlasMesh {
    Mesh mesh{};
    Stream<const Uv> uvs{};
    Layout layout{};

    constexpr bool lengths_match() const { return mesh.lengths_match() && uvs.size() == mesh.positions.size(); }
    sinew_atlas_mesh c() const { return {mesh.c(), uvs.c(), {layout.grid, layout.gutter}}; }
};

/// An unwrapped mesh, with a picking index that was built or refitted for its present positions.
struct Picker {
    AtlasMesh surface{};
    Span<const uint32_t> index{};

    constexpr bool lengths_match() const { return surface.lengths_match(); }
    sinew_picker c() const { return {surface.c(), index.data(), index.size()}; }
};

/// Triangles with two sets of texture coordinates. Where they overlap the higher one shows.
struct TransferMesh {
    Stream<const Vec2> old_uvs{};
    Stream<const Uv> new_uvs{};
    Span<const uint32_t> indices{};
    /// Optional.
    Stream<const Fx> heights{};

    constexpr bool lengths_match() const {
        return old_uvs.size() == new_uvs.size() && detail::absent_or(heights, new_uvs.size()) &&
               indices.size() % 3 == 0;
    }
    sinew_transfer_mesh c() const {
        return {old_uvs.c(), new_uvs.c(), heights.c(), new_uvs.size(), indices.data(), indices.size() / 3};
    }
};

/// Weights, and the drawn vertices that show them.
struct WeightOverlay {
    Influences influences{};
    /// The vertex that each drawn one was made from; empty if they are the same.
    Stream<const uint32_t> sources{};

    constexpr bool lengths_match() const { return influences.covers(influences.size()); }
    sinew_weight_overlay c() const {
        return {influences.c(), influences.size(), sources.c(), sources.empty() ? influences.size() : sources.size()};
    }
};

} // namespace sinew

#endif
