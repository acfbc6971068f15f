// Unwrapping and packing a mesh, and carrying its attributes to the result.

#ifndef SINEW_ATLAS_HPP
#define SINEW_ATLAS_HPP

#include "views.hpp"

namespace sinew {

/// What charts_fit() writes: a cylinder for each joint, and the joint of each triangle.
struct Charts {
    Span<const Cylinder> cylinders{};
    Span<const uint16_t> owners{};

    constexpr bool covers(const Mesh &mesh) const { return mesh.indices.size() == 3 * owners.size(); }
    sinew_charts c() const { return {to_c(cylinders), cylinders.size(), owners.data()}; }
};

/// Writes a cylinder for each joint and the joint of each triangle. Triangles go by `vertex_joints`,
/// or if that is empty by `influences`, or if those are too by the nearest bone.
inline Status charts_fit(const Mesh &mesh, const BindPose &pose, const Influences &influences,
                         Span<const uint16_t> vertex_joints, Span<uint32_t> scratch, Span<Cylinder> cylinders,
                         Span<uint16_t> owners, const ChartOptions &options = {}) {
    const bool weighted = !influences.covers(0);
    if (!pose.lengths_match()) return detail::mismatch("pose");
    if (weighted && !influences.covers(mesh.positions.size())) return detail::mismatch("influences");
    if (!detail::absent_or(vertex_joints, mesh.positions.size())) return detail::mismatch("vertex_joints");
    if (cylinders.size() != pose.frames.size()) return detail::mismatch("cylinders");
    if (!Charts{cylinders, owners}.covers(mesh)) return detail::mismatch("owners");
    const sinew_influences weights = influences.c();
    return detail::call(sinew_charts_fit, detail::address(mesh.c()), detail::address(pose.c()),
                        weighted ? &weights : nullptr, vertex_joints.data(), to_c(&options), scratch.data(),
                        scratch.size(), to_c(cylinders), owners.data());
}

/// The exact size of what unwrap() writes.
inline Result<UnwrapCounts> unwrap_count(const Mesh &mesh, const Charts &charts, Span<uint32_t> scratch) {
    if (!charts.covers(mesh)) return detail::mismatch("owners");
    return detail::fetch<UnwrapCounts>(sinew_unwrap_count, detail::address(mesh.c()), detail::address(charts.c()),
                                     scratch.data(), scratch.size(), detail::here);
}

/// Writes the mesh with atlas coordinates to the start of the outputs. `source_triangles` is empty
/// or has an element for each three `indices`.
inline Result<UnwrapCounts> unwrap(const Mesh &mesh, const Charts &charts, const Layout &layout, Span<uint32_t> scratch,
                                 Span<AtlasVertex> vertices, Span<uint32_t> indices,
                                 Span<uint32_t> source_triangles = {}) {
    if (!charts.covers(mesh)) return detail::mismatch("owners");
    if (!detail::absent_or(source_triangles, indices.size() / 3)) return detail::mismatch("source_triangles");
    return detail::fetch<UnwrapCounts>(sinew_unwrap, detail::address(mesh.c()), detail::address(charts.c()),
                                     to_c(&layout), scratch.data(), scratch.size(), to_c(vertices), vertices.size(),
                                     indices.data(), source_triangles.data(), indices.size() / 3, detail::here);
}

/// Writes a packed mesh: each new vertex to the start of `vertices`, and the same triangles to `indices`.
/// `importance` is empty or has an element for each triangle.
inline Result<PackCounts> atlas_pack(const Mesh &mesh, Span<const Fx> importance, Span<uint32_t> scratch,
                                     Span<PackedVertex> vertices, Span<uint32_t> indices,
                                     const PackOptions &options = {}) {
    if (!detail::absent_or(importance, mesh.indices.size() / 3)) return detail::mismatch("importance");
    if (indices.size() != mesh.indices.size()) return detail::mismatch("indices");
    return detail::fetch<PackCounts>(sinew_atlas_pack, detail::address(mesh.c()), to_c(importance), to_c(&options),
                                     scratch.data(), scratch.size(), to_c(vertices), vertices.size(), indices.data(),
                                     detail::here);
}

/// Whether the UVs of the triangles that share one map can be painted on.
inline Result<UvQuality> atlas_measure_uvs(const Mesh &mesh, Stream<const Vec2> uvs, uint32_t size,
                                           Span<uint32_t> scratch) {
    if (uvs.size() != mesh.positions.size()) return detail::mismatch("uvs");
    return detail::fetch<UvQuality>(sinew_atlas_measure_uvs, detail::address(mesh.c()), &uvs.c(), size, scratch.data(),
                                    scratch.size(), detail::here);
}

namespace detail {

template <class Export, class Source, class Out>
Status carry(Export function, Span<const AtlasVertex> vertices, const Source &source, const Out &out) {
    if (out.size() != vertices.size()) return mismatch("out");
    return call(function, to_c(vertices), vertices.size(), address(source.c()), source.size(), address(out.c()));
}

} // namespace detail

/// Carries a point of each vertex, such as its position.
inline Status carry_vec3(Span<const AtlasVertex> vertices, Stream<const Vec3> source, Stream<Vec3> out) {
    return detail::carry(sinew_carry_vec3, vertices, source, out);
}

/// Carries a point in the plane, such as the old texture coordinates.
inline Status carry_vec2(Span<const AtlasVertex> vertices, Stream<const Vec2> source, Stream<Vec2> out) {
    return detail::carry(sinew_carry_vec2, vertices, source, out);
}

/// Carries a direction, such as the normal.
inline Status carry_dir3(Span<const AtlasVertex> vertices, Stream<const Dir3> source, Stream<Dir3> out) {
    return detail::carry(sinew_carry_dir3, vertices, source, out);
}

/// Carries joints and weights, strongest first.
inline Status carry_influences(Span<const AtlasVertex> vertices, const Influences &source, const InfluencesMut &out) {
    if (!source.covers(source.size())) return detail::mismatch("source");
    if (!out.covers(out.size())) return detail::mismatch("out");
    return detail::carry(sinew_carry_influences, vertices, source, out);
}

/// Writes the TEXC section to the start of `bytes`.
inline Status texc_write(Stream<const Uv> uvs, const Layout &layout, Span<uint8_t> bytes) {
    return detail::call(sinew_texc_write, &uvs.c(), uvs.size(), to_c(&layout), bytes.data(), bytes.size());
}

} // namespace sinew

#endif
