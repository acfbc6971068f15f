// Weights and skinning. A call poses as many vertices, from `first` on, as `out` holds.

#ifndef SINEW_SKINNING_HPP
#define SINEW_SKINNING_HPP

#include "views.hpp"

namespace sinew {
namespace detail {

template <class Position, class Direction, class C> struct VertexStreams {
    Stream<Position> positions{};
    Stream<Direction> normals{}, tangents{};

    constexpr size_t size() const { return positions.size(); }
    constexpr bool lengths_match() const { return absent_or(normals, size()) && absent_or(tangents, size()); }
    constexpr C c() const { return {positions.c(), normals.c(), tangents.c()}; }
};

} // namespace detail

/// A mesh's positions at rest, and optionally its normals and tangents.
using Vertices = detail::VertexStreams<const Vec3, const Dir3, sinew_vertices>;

/// Room for posed positions, and optionally normals and tangents.
using VerticesMut = detail::VertexStreams<Vec3, Dir3, sinew_vertices_mut>;

/// The same in floats.
using FloatVerticesMut = detail::VertexStreams<Floats<3>, Floats<3>, sinew_vertices_mut>;

/// What a prepared mesh is made from.
struct MeshSource {
    Vertices rest{};
    /// They name joints by their places in `inverse_binds`.
    Influences influences{};
    Span<const Affine3> inverse_binds{};
    /// Each joint's index in the rig; empty if they are the rig's joints in order.
    Span<const uint16_t> joints{};
    /// The source of each prepared vertex, as from skinning_order(); empty to keep their order.
    Span<const uint32_t> order{};

    constexpr bool lengths_match() const {
        return rest.lengths_match() && influences.covers(rest.size()) && detail::absent_or(order, rest.size()) &&
               detail::absent_or(joints, inverse_binds.size());
    }
    sinew_mesh_source c() const {
        return {rest.c(), influences.c(), to_c(order), rest.size(), to_c(inverse_binds), to_c(joints), inverse_binds.size()};
    }
};

namespace detail {

/// An array of a result, which is null where it is absent.
template <class T, class C> Span<const T> lent(const C *first, size_t count) {
    return {reinterpret_cast<const T *>(first), first ? count : 0};
}

template <class Export, class Out>
Status skin_prepared(Export function, const PreparedMesh &mesh, Span<const uint32_t> palette, const Out &out,
                     size_t first, const Skin3Options &options) {
    if (!out.lengths_match()) return mismatch("out");
    return call(function, to_c(&mesh), palette.data(), palette.size(), first, out.size(), to_c(&options),
                address(out.c()));
}

template <class Export, class In, class Out>
Status skin_flat(Export function, Span<const Affine2> matrices, const Influences &influences, Stream<In> rest,
                 Stream<Out> out, size_t first) {
    if (!influences.covers(rest.size())) return mismatch("influences");
    return call(function, to_c(matrices), matrices.size(), address(influences.c()), &rest.c(), rest.size(), first,
                out.size(), &out.c());
}

template <class Export, class Out>
Status skin_solid(Export function, Span<const uint32_t> palette, const Influences &influences, const Vertices &rest,
                  const Out &out, size_t first, const Skin3Options &options) {
    if (!rest.lengths_match()) return mismatch("rest");
    if (!influences.covers(rest.size())) return mismatch("influences");
    if (!out.lengths_match()) return mismatch("out");
    return call(function, palette.data(), palette.size(), address(influences.c()), address(rest.c()), rest.size(),
                first, out.size(), to_c(&options), address(out.c()));
}

template <class Export, class... Rest>
Status bind_start(Export function, const Mesh &mesh, const BindPose &pose, Span<const uint16_t> left_out,
                  const BindOptions &options, Span<uint32_t> scratch, Rest... rest) {
    if (!mesh.lengths_match()) return mismatch("mesh");
    if (!pose.lengths_match()) return mismatch("pose");
    return call(function, address(mesh.c()), address(pose.c()), left_out.data(), left_out.size(), to_c(&options),
                scratch.data(), scratch.size(), rest...);
}

} // namespace detail

/// Poses points in the plane by linear blending.
inline Status skin2(Span<const Affine2> matrices, const Influences &influences, Stream<const Vec2> positions,
                    Stream<Vec2> out, size_t first = 0) {
    return detail::skin_flat(sinew_skin2, matrices, influences, positions, out, first);
}

/// As skin2(), to floats.
inline Status skin2_to_f32(Span<const Affine2> matrices, const Influences &influences, Stream<const Vec2> positions,
                           Stream<Floats<2>> out, size_t first = 0) {
    return detail::skin_flat(sinew_skin2_to_f32, matrices, influences, positions, out, first);
}

/// Poses directions that run along an outline.
inline Status skin2_tangents(Span<const Affine2> matrices, const Influences &influences, Stream<const Dir2> tangents,
                             Stream<Dir2> out, size_t first = 0) {
    return detail::skin_flat(sinew_skin2_tangents, matrices, influences, tangents, out, first);
}

/// Poses directions that stay at right angles to an outline.
inline Status skin2_normals(Span<const Affine2> matrices, const Influences &influences, Stream<const Dir2> normals,
                            Stream<Dir2> out, size_t first = 0) {
    return detail::skin_flat(sinew_skin2_normals, matrices, influences, normals, out, first);
}

/// Prepares a pose for skinning. If `inverse_bind` is empty, `world` holds the products.
inline Status palette_prepare(Span<const Affine3> world, Span<const Affine3> inverse_bind, Skinning skinning,
                              Span<uint32_t> palette) {
    if (!detail::absent_or(inverse_bind, world.size())) return detail::mismatch("inverse_bind");
    return detail::call(sinew_palette_prepare, to_c(world), to_c(inverse_bind), world.size(),
                        static_cast<uint32_t>(skinning), palette.data(), palette.size());
}

/// Poses vertices in space.
inline Status skin3(Span<const uint32_t> palette, const Influences &influences, const Vertices &rest,
                    const VerticesMut &out, size_t first = 0, const Skin3Options &options = {}) {
    return detail::skin_solid(sinew_skin3, palette, influences, rest, out, first, options);
}

/// As skin3(), to the nearest floats of the same results.
inline Status skin3_to_f32(Span<const uint32_t> palette, const Influences &influences, const Vertices &rest,
                           const FloatVerticesMut &out, size_t first = 0, const Skin3Options &options = {}) {
    return detail::skin_solid(sinew_skin3_to_f32, palette, influences, rest, out, first, options);
}

/// Writes the order in which a mesh skins fastest: the index of each vertex in turn.
inline Status skinning_order(const Influences &influences, Span<uint32_t> order) {
    if (!influences.covers(order.size())) return detail::mismatch("order");
    return detail::call(sinew_skinning_order, detail::address(influences.c()), order.data(), order.size());
}

/// Checks a mesh, and gives the words that its prepared form takes.
inline Result<size_t> prepared_mesh_word_count(const MeshSource &source) {
    if (!source.lengths_match()) return detail::mismatch("source");
    return detail::fetch<size_t>(sinew_prepared_mesh_word_count, detail::address(source.c()), detail::here);
}

/// Checks a mesh, and packs it into `words`.
inline Status mesh_prepare(const MeshSource &source, Span<uint32_t> words) {
    if (!source.lengths_match()) return detail::mismatch("source");
    return detail::call(sinew_mesh_prepare, detail::address(source.c()), words.data(), words.size());
}

/// Poses a prepared mesh's vertices.
inline Status prepared_mesh_skin(const PreparedMesh &mesh, Span<const uint32_t> palette, const VerticesMut &out,
                                 size_t first = 0, const Skin3Options &options = {}) {
    return detail::skin_prepared(sinew_prepared_mesh_skin, mesh, palette, out, first, options);
}

/// As prepared_mesh_skin(), to the nearest floats of the same results.
inline Status prepared_mesh_skin_to_f32(const PreparedMesh &mesh, Span<const uint32_t> palette,
                                        const FloatVerticesMut &out, size_t first = 0,
                                        const Skin3Options &options = {}) {
    return detail::skin_prepared(sinew_prepared_mesh_skin_to_f32, mesh, palette, out, first, options);
}

/// Weights any triangle soup to a skeleton. The joints in `left_out` get no weight.
inline Status bind(const Mesh &mesh, const BindPose &pose, Span<const uint16_t> left_out, Span<uint32_t> scratch,
                   const InfluencesMut &out, const BindOptions &options = {}) {
    if (!out.covers(mesh.positions.size())) return detail::mismatch("out");
    return detail::bind_start(sinew_bind, mesh, pose, left_out, options, scratch, detail::address(out.c()));
}

/// The first stage of bind(): voxelises the mesh and lays the bones in it.
inline Status bind_prepare(const Mesh &mesh, const BindPose &pose, Span<const uint16_t> left_out,
                           Span<uint32_t> scratch, const BindOptions &options = {}) {
    return detail::bind_start(sinew_bind_prepare, mesh, pose, left_out, options, scratch);
}

/// As bind_prepare(), where the joints in `deforming` are never taken for controls.
inline Status bind_prepare_with_deforming(const Mesh &mesh, const BindPose &pose, Span<const uint16_t> left_out,
                                          Span<const uint16_t> deforming, Span<uint32_t> scratch,
                                          const BindOptions &options = {}) {
    if (!mesh.lengths_match()) return detail::mismatch("mesh");
    if (!pose.lengths_match()) return detail::mismatch("pose");
    return detail::call(sinew_bind_prepare_with_deforming, detail::address(mesh.c()), detail::address(pose.c()),
                        left_out.data(), left_out.size(), deforming.data(), deforming.size(), to_c(&options),
                        scratch.data(), scratch.size());
}

/// The last stage of bind(), once every joint has been measured.
inline Status bind_write(Span<const uint32_t> scratch, const InfluencesMut &out, size_t first = 0) {
    if (!out.covers(out.size())) return detail::mismatch("out");
    return detail::call(sinew_bind_write, scratch.data(), scratch.size(), first, out.size(), detail::address(out.c()));
}

/// Gives `mesh` the weights of the `body` under it, filled in smoothly where the two are far apart.
inline Status copy_weights(const Mesh &body, const Influences &weights, const Mesh &mesh, Span<uint32_t> scratch,
                           const InfluencesMut &out, const CopyWeightsOptions &options = {}) {
    if (!body.lengths_match()) return detail::mismatch("body");
    if (!weights.covers(body.positions.size())) return detail::mismatch("weights");
    if (!mesh.lengths_match()) return detail::mismatch("mesh");
    if (!out.covers(mesh.positions.size())) return detail::mismatch("out");
    return detail::call(sinew_copy_weights, detail::address(body.c()), detail::address(weights.c()),
                        detail::address(mesh.c()), to_c(&options), scratch.data(), scratch.size(),
                        detail::address(out.c()));
}

/// Gives the `kept` joints their `old` weights, and scales the others in `weights` to what is left.
inline Status keep_weights(const Influences &old, Span<const uint16_t> kept, const InfluencesMut &weights,
                           uint32_t most_influences = 4) {
    if (!old.covers(old.size())) return detail::mismatch("old");
    if (!weights.covers(old.size())) return detail::mismatch("weights");
    return detail::call(sinew_keep_weights, detail::address(old.c()), old.size(), kept.data(), kept.size(),
                        most_influences, detail::address(weights.c()));
}

/// Gives the vertices that `weights` covers wholly to the joint that has the most weight on them.
inline Status make_rigid(const InfluencesMut &weights) {
    if (!weights.covers(weights.size())) return detail::mismatch("weights");
    return detail::call(sinew_make_rigid, weights.size(), detail::address(weights.c()));
}

/// Checks that each vertex's weights sum to 65535, on joints below `joint_count`.
inline Status influences_check(const Influences &influences, size_t joint_count) {
    if (!influences.covers(influences.size())) return detail::mismatch("influences");
    return detail::call(sinew_influences_check, detail::address(influences.c()), influences.size(), joint_count);
}

/// As influences_clean(), to byte weights that sum to 255. It gives how many were kept.
inline Result<size_t> influences_clean_u8(Span<const Influence> raw, Span<uint16_t> joints, Span<uint8_t> weights) {
    if (weights.size() != joints.size()) return detail::mismatch("weights");
    return detail::fetch<size_t>(sinew_influences_clean_u8, to_c(raw), raw.size(), joints.data(), weights.data(),
                                 joints.size(), detail::here);
}

/// Encodes weighted vertices, and gives how many words that took.
inline Result<size_t> weighted_vertices_encode(Stream<const Vec2> positions, const Influences &influences,
                                               const SetupPose2 &setup, Span<int32_t> words) {
    if (!influences.covers(positions.size())) return detail::mismatch("influences");
    return detail::fetch<size_t>(sinew_weighted_vertices_encode, &positions.c(), detail::address(influences.c()),
                                 positions.size(), to_c(&setup), words.data(), words.size(), detail::here);
}

/// Decodes words, and gives how many vertices they hold.
inline Result<size_t> weighted_vertices_decode(Span<const int32_t> words, const SetupPose2 &setup,
                                               Stream<Vec2> positions, const InfluencesMut &influences) {
    if (!influences.covers(positions.size())) return detail::mismatch("influences");
    return detail::fetch<size_t>(sinew_weighted_vertices_decode, words.data(), words.size(), to_c(&setup),
                                 &positions.c(), detail::address(influences.c()), positions.size(), detail::here);
}

} // namespace sinew

#endif
