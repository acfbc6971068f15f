// Painting and drawing.

#ifndef SINEW_PICTURES_HPP
#define SINEW_PICTURES_HPP

#include "views.hpp"

namespace sinew {

/// The `count` rows of a picture from `top` on, or as many as there are: one thread's part.
constexpr Band band_of(const Image &picture, uint32_t top, uint32_t count) {
    Image rows = picture;
    rows.height = top < picture.height ? static_cast<uint32_t>(detail::least(count, picture.height - top)) : 0;
    rows.pixels = picture.pixels.subspan(top * picture.row_len(), rows.height * picture.row_len());
    return {rows, top, picture.height};
}

/// Adds to a built index of pick_index_with_joints_len() words the joint with the most weight on each
/// triangle, so that hits and `joint` options work on any texture coordinates.
inline Status pick_index_assign_joints(const Mesh &mesh, const Influences &influences, Span<uint32_t> index) {
    if (!mesh.lengths_match()) return detail::mismatch("mesh");
    if (!influences.covers(mesh.positions.size())) return detail::mismatch("influences");
    return detail::call(sinew_pick_index_assign_joints, detail::address(mesh.c()), detail::address(influences.c()),
                        index.data(), index.size());
}

/// A texture and vertex attributes. Leave empty whatever is not wanted.
struct Appearance {
    /// It needs either `uvs` or `tiled_uvs`.
    Image texture{};
    Stream<const Uv> uvs{};
    /// 1 is the texture's side, and they may lie outside it.
    Stream<const Vec2> tiled_uvs{};
    Stream<const Color> colors{};
    /// For lighting. Without them each face's own is used.
    Stream<const Dir3> normals{};

    constexpr bool covers(size_t count) const {
        return detail::absent_or(uvs, count) && detail::absent_or(tiled_uvs, count) &&
               detail::absent_or(colors, count) && detail::absent_or(normals, count);
    }
    sinew_appearance c() const {
        const bool textured = texture.width != 0 || !texture.pixels.empty();
        return {textured ? to_c(&texture) : nullptr, uvs.c(), tiled_uvs.c(), colors.c(), normals.c()};
    }
};

/// Where a ray starts, and which way it goes.
struct Ray {
    Vec3 origin{};
    Dir3 direction{};
};

/// The ray through a place in a picture of this size, given in pixels from its top left.
inline Result<Ray> camera_ray(const Camera &camera, const Vec2 &pixel, uint32_t width, uint32_t height) {
    Ray ray;
    return {detail::call(sinew_camera_ray, to_c(&camera), to_c(&pixel), width, height, to_c(&ray.origin),
                         to_c(&ray.direction)),
            ray};
}

/// Draws triangles in order, and gives the number of pixels written.
inline Result<uint32_t> draw_triangles2(Stream<const Vec2> points, Span<const uint32_t> indices,
                                        const Appearance &appearance, const Band &band,
                                        const DrawOptions &options = {}) {
    if (indices.size() % 3 != 0) return detail::mismatch("indices");
    if (!appearance.covers(points.size())) return detail::mismatch("appearance");
    return detail::fetch<uint32_t>(sinew_draw_triangles2, &points.c(), points.size(), indices.data(),
                                   indices.size() / 3, detail::address(appearance.c()), to_c(&options), to_c(&band),
                                   detail::here);
}

/// What a depth buffer is filled with before the first mesh is drawn.
inline constexpr Fx farthest = Fx::from_bits(INT32_MAX);

/// Draws a mesh as a camera sees it, and gives the number of pixels written. With null `lighting`
/// colours are stored as they are, and with an empty `depth` triangles are drawn in order.
inline Result<uint32_t> draw_triangles3(const Mesh &mesh, const Appearance &appearance, const Camera &camera,
                                        const Lighting *lighting, Span<Fx> depth, const Band &band,
                                        const DrawOptions &options = {}) {
    if (!mesh.lengths_match()) return detail::mismatch("mesh");
    if (!appearance.covers(mesh.positions.size())) return detail::mismatch("appearance");
    return detail::fetch<uint32_t>(sinew_draw_triangles3, detail::address(mesh.c()), detail::address(appearance.c()),
                                   to_c(&camera), to_c(lighting), to_c(&options), to_c(depth), depth.size(),
                                   to_c(&band), detail::here);
}

/// Writes one joint's weights as colours, for as many drawn vertices from `first` on as `colors` holds.
inline Status overlay_colors(const WeightOverlay &overlay, uint16_t joint, Stream<Color> colors, size_t first = 0,
                             const OverlayOptions &options = {}) {
    if (!overlay.lengths_match()) return detail::mismatch("overlay");
    return detail::call(sinew_overlay_colors, detail::address(overlay.c()), joint, first, colors.size(),
                        to_c(&options), &colors.c());
}

} // namespace sinew

#endif
