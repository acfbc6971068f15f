//! Triangles in space, with depth and lighting.

use super::appearance::{Appearance, DrawOptions};
use super::camera::{Camera, Lens};
use super::clip::{Corner, Polygon, clip};
use super::flat::visible;
use super::lighting::{Lighting, Shader};
use super::pixel::{color_at, store};
use super::span::{Ramp, mix};
use crate::error::{ErrorKind, Result, ensure};
use crate::image::Band;
use crate::math::kernel::{ONE, Reciprocal, mul, ratio, round_shift, saturate};
use crate::math::work::V3;
use crate::math::{Fx, Vec3};
use crate::mesh::Mesh;

/// The number of depths for a band of this size, saturated.
pub const fn depth_len(width: u32, rows: u32) -> usize {
    (width as usize).saturating_mul(rows as usize)
}

/// Draws a mesh as a camera sees it, and returns the number of pixels written, saturated.
///
/// `depth` holds, row by row, the distance ahead of the camera of what each pixel of the band
/// shows. Fill it with [`Fx::MAX`] first; a pixel is drawn only if it is nearer. With none,
/// triangles are drawn in order. With no `lighting`, colours are stored as they are.
///
/// # Errors
/// `LengthMismatch`; `InvalidOption`; or what [`Camera::project`] gives.
#[inline(never)]
pub fn draw_triangles3(
    mesh: &Mesh<'_>,
    appearance: &Appearance<'_>,
    camera: &Camera,
    lighting: Option<&Lighting>,
    options: &DrawOptions,
    depth: Option<&mut [Fx]>,
    band: &mut Band<'_>,
) -> Result<u32> {
    options.check()?;
    appearance.check(mesh.positions().len())?;
    let (picture, rows) = (band.picture(), band.bounds());
    let matches =
        depth.as_ref().is_none_or(|depth| depth.len() == depth_len(rows.width, rows.height));
    ensure(matches, ErrorKind::LengthMismatch.of(&c"depth"))?;
    let lens = Lens::new(camera, picture.width, picture.height);
    let lens = lens.as_ref().map_err(|&fault| fault)?;
    let shader = lighting.map(|lighting| Shader::new(lighting, -lens.axes[2]));
    let shader =
        shader.as_ref().map(|shader| shader.as_ref().map_err(|&fault| fault)).transpose()?;
    let mut pass = Pass { lens, shader, appearance, options, depth, written: 0 };
    for (index, vertices) in mesh.triangles().iter().enumerate() {
        let Some(positions) = mesh.corners(index) else { continue };
        let mut polygon = Polygon::new();
        clip(lens, positions.map(|position| lens.seen(position)), &mut polygon);
        if let [first, rest @ ..] = &polygon[..] {
            for (second, third) in rest.iter().zip(rest.iter().skip(1)) {
                pass.draw([first, second, third], vertices, &positions, band);
            }
        }
    }
    Ok(pass.written)
}

struct Pass<'a> {
    lens: &'a Lens,
    shader: Option<&'a Shader>,
    appearance: &'a Appearance<'a>,
    options: &'a DrawOptions,
    depth: Option<&'a mut [Fx]>,
    written: u32,
}

impl Pass<'_> {
    /// Draws a piece of the triangle that has these vertices and positions.
    #[inline(never)]
    fn draw(
        &mut self,
        piece: [&Corner; 3],
        vertices: &[u32; 3],
        positions: &[Vec3; 3],
        band: &mut Band<'_>,
    ) {
        let pixels = piece.map(|corner| self.lens.pixel(corner.seen));
        let Some(coverage) = &visible(pixels, self.options, band) else { return };
        let varying = on_piece(&self.appearance.at_corners(vertices), piece);
        let [a, b, c] = pixels.map(crate::math::work::V2::from);
        let whole = self.normals(vertices, positions, (b - a).cross_wide(c - a) > 0);
        let normals = on_piece(&whole, piece);
        let ws = piece.map(|corner| self.lens.w(corner.seen).max(1));
        let nearness =
            ws.map(|w| ratio(ws[0].min(ws[1]).min(ws[2]).into(), w.into(), 30).clamp(1, ONE));

        let (rows, mut ramp) = (band.bounds(), Ramp::ZERO);
        for (y, columns) in coverage.spans(rows) {
            ramp.start(&columns, |x| coverage.shares(x, y));
            for x in columns {
                let barycentric = perspective_correct(ramp.advance(), nearness);
                let depth =
                    (0..3).map(|corner| mul(piece[corner].seen.z, barycentric[corner])).sum();
                let depth = Fx(saturate(round_shift(depth, 29)).min(i32::MAX - 1));
                let place = depth_len(rows.width, y - rows.y) + x as usize;
                let stored = self.depth.as_deref_mut().and_then(|depths| depths.get_mut(place));
                if stored.as_ref().is_some_and(|stored| **stored <= depth) {
                    continue;
                }
                let Some(color) =
                    color_at(self.appearance, self.options, &mix(&varying, barycentric))
                else {
                    continue;
                };
                let color = self
                    .shader
                    .map_or(color, |shader| shader.lit(color, mix(&normals, barycentric)));
                store(band, x, y, color, self.options.blend);
                stored.into_iter().for_each(|stored| *stored = depth);
                self.written = self.written.saturating_add(1);
            }
        }
    }

    /// Each corner's normal on the side that is seen, where lighting needs it.
    #[inline(never)]
    fn normals(
        &self,
        vertices: &[u32; 3],
        positions: &[Vec3; 3],
        from_behind: bool,
    ) -> [[i32; 3]; 3] {
        if self.shader.is_none() {
            return [[0; 3]; 3];
        }
        let [a, b, c] = positions.map(V3::from);
        let face = V3::along((b - a).cross_wide(c - a)).direction().unwrap_or_default();
        let face = if from_behind { -face } else { face };
        let normals = vertices.map(|vertex| {
            let given = self.appearance.normals.and_then(|normals| normals.get(vertex as usize));
            given.and_then(|normal| V3::from(normal).direction()).unwrap_or(face)
        });
        // Going by the normals and not the winding lights a mirrored mesh rightly too.
        let turned_away = normals.iter().map(|normal| normal.dot_wide(face)).sum::<i64>() < 0;
        normals.map(|normal| (if turned_away { -normal } else { normal }).to_array())
    }
}

/// The values at the corners of a piece, from those of the whole triangle.
#[inline(never)]
fn on_piece<const N: usize>(whole: &[[i32; N]; 3], piece: [&Corner; 3]) -> [[i32; N]; 3] {
    piece.map(|corner| mix(whole, corner.barycentric()))
}

/// Perspective-correct barycentric coordinates, from those in the picture and each corner's 1/w.
#[inline]
fn perspective_correct(barycentric: [i32; 3], nearness: [i32; 3]) -> [i32; 3] {
    let near = |corner: usize| mul(barycentric[corner % 3].clamp(0, ONE), nearness[corner % 3]);
    let [a, b, c] = [near(0), near(1), near(2)];
    let Some(total) = Reciprocal::of((a + b + c) as u64) else { return [ONE, 0, 0] };
    let [first, second] = [a, b].map(|part| total.times_wide(part, 30).min(ONE.into()) as i32);
    let second = second.min(ONE - first);
    [first, second, ONE - first - second]
}
