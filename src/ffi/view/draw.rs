//! Drawing triangles
//!
//! Triangles that share an edge leave no crack and hit no pixel twice. A pixel's colour is the
//! product of the texture, the vertex colours and the options' colour.
//!
//! @choice Filter = SINEW_FILTER_*

use crate::error::{ErrorKind, Result, ensure};
use crate::ffi::base::{sinew_error, sinew_status, sinew_stream};
use crate::ffi::boundary::{
    Claims, Options, arguments, borrow, flag, in_place_mut, init_options, read, read_optional,
    read_options, run,
};
use crate::ffi::image::pixels::{sinew_band, sinew_image};
use crate::ffi::image::wrap::{SINEW_WRAP_CLAMP, wrap};
use crate::ffi::mesh::views::sinew_mesh;
use crate::image::Color;
use crate::math::{Fx, Vec2};
use crate::view::{self, Appearance, Camera, DrawOptions, Filter, Lighting, Uvs};

/// The texel that the point is in.
pub const SINEW_FILTER_NEAREST: u32 = 0;
/// The four nearest texels, by distance and by their alpha.
pub const SINEW_FILTER_BILINEAR: u32 = 1;

/// A texture and vertex attributes. Leave null whatever is not wanted.
///
/// @buffers uvs[] of sinew_uv, tiled_uvs[] of sinew_vec2, colors[] of sinew_color
/// @buffers normals[] of sinew_dir3
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_appearance {
    /// The texture, which needs either `uvs` or `tiled_uvs`.
    pub texture: *const sinew_image,
    /// A sinew_uv for each vertex.
    pub uvs: sinew_stream,
    /// A sinew_vec2 for each vertex, 1 to the texture's side, which may lie outside it.
    pub tiled_uvs: sinew_stream,
    /// A sinew_color for each vertex.
    pub colors: sinew_stream,
    /// A sinew_dir3 for each vertex, for lighting. For none, or a zero one, the face's own is used.
    pub normals: sinew_stream,
}

/// Fills in a plain appearance, which is too large to return on a small stack. Takes four claims.
unsafe fn borrow_appearance<'a, const N: usize>(
    given: *const sinew_appearance,
    claims: &mut Claims<N>,
    count: usize,
    appearance: &mut Appearance<'a>,
) -> Result<()> {
    if given.is_null() {
        return Ok(());
    }
    unsafe {
        let given = borrow(given, &c"appearance")?;
        if !given.texture.is_null() {
            appearance.texture =
                Some(borrow(given.texture, &c"texture")?.borrow(claims, &c"texture")?);
            appearance.uvs = Some(if given.tiled_uvs.data.is_null() {
                Uvs::Q16(claims.stream(given.uvs, count, &c"uvs")?)
            } else {
                ensure(given.uvs.data.is_null(), ErrorKind::Duplicate.of(&c"uvs"))?;
                Uvs::Tiled(claims.stream(given.tiled_uvs, count, &c"tiled_uvs")?)
            });
        }
        if !given.colors.data.is_null() {
            appearance.colors = Some(claims.stream(given.colors, count, &c"colors")?);
        }
        if !given.normals.data.is_null() {
            appearance.normals = Some(claims.stream(given.normals, count, &c"normals")?);
        }
        Ok(())
    }
}

/// Options for drawing triangles.
///
/// @switches blend, cull_back_faces
/// @choices filter: Filter, wrap_u: Wrap, wrap_v: Wrap
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_draw_options {
    /// The size of this struct in bytes, which its `_init` function sets.
    pub struct_size: u32,
    /// Multiplies every pixel. White by default.
    pub color: Color,
    /// One of SINEW_FILTER_*. Nearest by default.
    pub filter: u32,
    /// One of SINEW_WRAP_*, along u. Clamped by default.
    pub wrap_u: u32,
    /// One of SINEW_WRAP_*, along v. Clamped by default.
    pub wrap_v: u32,
    /// 1, the default, lays a pixel over the picture by its alpha; 0 replaces the picture's.
    pub blend: u32,
    /// A pixel whose alpha is below this fraction, from 0 to 1, is not drawn. 0 by default.
    pub alpha_cutoff: Fx,
    /// 1 skips triangles that run clockwise as they are seen. 0 by default.
    pub cull_back_faces: u32,
}

impl Options for sinew_draw_options {
    const DEFAULT: Self = Self {
        struct_size: 0,
        color: DrawOptions::new().color,
        filter: SINEW_FILTER_NEAREST,
        wrap_u: SINEW_WRAP_CLAMP,
        wrap_v: SINEW_WRAP_CLAMP,
        blend: DrawOptions::new().blend as u32,
        alpha_cutoff: DrawOptions::new().alpha_cutoff,
        cull_back_faces: DrawOptions::new().cull_back_faces as u32,
    };
}

impl sinew_draw_options {
    fn checked(self) -> Result<DrawOptions> {
        Ok(DrawOptions {
            color: self.color,
            filter: match self.filter {
                SINEW_FILTER_NEAREST => Filter::Nearest,
                SINEW_FILTER_BILINEAR => Filter::Bilinear,
                _ => return Err(ErrorKind::UnknownConstant.of(&c"filter")),
            },
            wrap_u: wrap(self.wrap_u, &c"wrap_u")?,
            wrap_v: wrap(self.wrap_v, &c"wrap_v")?,
            blend: flag(self.blend, &c"blend")?,
            alpha_cutoff: self.alpha_cutoff,
            cull_back_faces: flag(self.cull_back_faces, &c"cull_back_faces")?,
        })
    }
}

#[inline(never)]
unsafe fn read_draw_options(options: *const sinew_draw_options) -> Result<DrawOptions> {
    unsafe { read_options(options) }?.checked()
}

/// Writes the defaults; `size` is sizeof *options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_draw_options_init(
    options: *mut sinew_draw_options,
    size: usize,
) -> sinew_status {
    unsafe { init_options(options, size) }
}

/// Draws triangles in order. `points` holds a sinew_vec2 for each vertex, in pixels from the top
/// left of the picture, whose first pixel has its centre at (0.5, 0.5). `appearance` may be null,
/// and so may `pixel_count`, which takes the number of pixels written.
///
/// @buffers points[vertex_count] of sinew_vec2, indices[3 * triangle_count]
/// @buffers appearance[vertex_count]
/// @fails BufferTooSmall, Duplicate, IndexOutOfRange, InvalidOption, InvalidSize, OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_draw_triangles2(
    points: *const sinew_stream,
    vertex_count: usize,
    indices: *const u32,
    triangle_count: usize,
    appearance: *const sinew_appearance,
    options: *const sinew_draw_options,
    band: *const sinew_band,
    pixel_count: *mut u32,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut look = Appearance::new();
            let to_fill = &mut look;
            let mut given = arguments(move |claims| {
                let points =
                    claims.stream::<Vec2>(read(points, &c"points")?, vertex_count, &c"points")?;
                let triangles = claims.slice(indices.cast(), triangle_count, &c"indices")?;
                borrow_appearance(appearance, claims, vertex_count, to_fill)?;
                let options = read_draw_options(options)?;
                let band = borrow(band, &c"band")?.borrow_mut(claims)?;
                Ok((
                    points,
                    triangles,
                    options,
                    band,
                    claims.optional_out(pixel_count, &c"pixel_count")?,
                ))
            });
            let (points, triangles, options, band, pixel_count) = in_place_mut(&mut given)?;
            view::draw_triangles2(*points, triangles, &look, options, band)
                .map(|count| pixel_count.write(count))
        })
    }
}

/// The number of depths for a band of this size, saturated.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_depth_len(width: u32, rows: u32) -> usize {
    view::depth_len(width, rows)
}

/// Draws a mesh as a camera sees it. `depth` holds, row by row, the distance ahead of the camera of
/// what each pixel of the band shows: exactly sinew_depth_len of them, filled with INT32_MAX
/// first, or null to draw in order. With null `lighting`, colours are stored as they are.
/// `appearance` may be null, and so may `pixel_count`, which takes the number of pixels written.
///
/// @buffers appearance[mesh.vertex_count], depth[depth_len]
/// @fails BufferTooSmall, Duplicate, IndexOutOfRange, InvalidOption, InvalidSize, LengthMismatch
/// @fails NotUnit, OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_draw_triangles3(
    mesh: *const sinew_mesh,
    appearance: *const sinew_appearance,
    camera: *const Camera,
    lighting: *const Lighting,
    options: *const sinew_draw_options,
    depth: *mut Fx,
    depth_len: usize,
    band: *const sinew_band,
    pixel_count: *mut u32,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut look = Appearance::new();
            let to_fill = &mut look;
            let mut given = arguments(move |claims| {
                let mesh = read(mesh, &c"mesh")?.borrow_unchecked(claims)?;
                borrow_appearance(appearance, claims, mesh.positions().len(), to_fill)?;
                let scene = (read(camera, &c"camera")?, read_optional(lighting, &c"lighting")?);
                let options = read_draw_options(options)?;
                ensure(!depth.is_null() || depth_len == 0, ErrorKind::NullPointer.of(&c"depth"))?;
                let depth = claims.optional_slice_mut(depth, depth_len, &c"depth")?;
                let band = borrow(band, &c"band")?.borrow_mut(claims)?;
                let pixel_count = claims.optional_out(pixel_count, &c"pixel_count")?;
                Ok((mesh.checked()?, scene, options, depth, band, pixel_count))
            });
            let (mesh, (camera, lighting), options, depth, band, pixel_count) =
                in_place_mut(&mut given)?;
            view::draw_triangles3(
                mesh,
                &look,
                camera,
                lighting.as_ref(),
                options,
                depth.take(),
                band,
            )
            .map(|count| pixel_count.write(count))
        })
    }
}
