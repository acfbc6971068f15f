//! Carrying a map from a mesh's old texture coordinates to its new ones.

use crate::Stream;
use crate::atlas::{corners_of, in_pixels};
use crate::error::{ErrorKind, Result, ensure};
use crate::image::coverage::Coverage;
use crate::image::{Band, Color, Image, Wrap};
use crate::math::kernel::{ONE, leading_zeros, mul, round_unit};
use crate::math::{Fx, Unit, Vec2};
use crate::mesh::Uv;

/// The options of [`transfer_texture`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct TransferOptions {
    /// How the old map wraps from side to side.
    pub wrap_u: Wrap,
    /// How it wraps from top to bottom.
    pub wrap_v: Wrap,
    /// Whether a texel is the mean of four bilinear samples (the default), or one.
    pub supersample: bool,
    /// Whether a texel is a copy of the nearest old one, so that no new colours appear.
    pub nearest: bool,
    /// Whether a texel that a triangle's edge crosses, but whose centre no triangle covers, takes
    /// the colour at that edge. Parts thinner than a texel then keep their own colours.
    pub conservative: bool,
}

impl TransferOptions {
    /// The defaults.
    pub const fn new() -> Self {
        let (wrap_u, wrap_v) = (Wrap::Repeat, Wrap::Repeat);
        Self { wrap_u, wrap_v, supersample: true, nearest: false, conservative: false }
    }
}

impl Default for TransferOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// Triangles with two sets of texture coordinates, checked once.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct TransferMesh<'a> {
    old_uvs: Stream<'a, Vec2>,
    new_uvs: Stream<'a, Uv>,
    heights: Stream<'a, Fx>,
    triangles: &'a [[u32; 3]],
}

impl<'a> TransferMesh<'a> {
    /// The view. Old coordinates are fractions of the old map, and may lie outside 0..1.
    ///
    /// # Errors
    /// `LengthMismatch`; `IndexOutOfRange` with the triangle's index.
    pub fn new(
        old_uvs: impl Into<Stream<'a, Vec2>>,
        new_uvs: impl Into<Stream<'a, Uv>>,
        triangles: &'a [[u32; 3]],
    ) -> Result<Self> {
        let (old_uvs, new_uvs) = (old_uvs.into(), new_uvs.into());
        ensure(old_uvs.len() == new_uvs.len(), ErrorKind::LengthMismatch.of(&c"new uvs"))?;
        let dangles = |corners: &[u32; 3]| corners.iter().any(|&at| at as usize >= new_uvs.len());
        match triangles.iter().position(dangles) {
            Some(triangle) => Err(ErrorKind::IndexOutOfRange.at(&c"triangle", triangle)),
            None => Ok(Self { old_uvs, new_uvs, heights: Stream::default(), triangles }),
        }
    }

    /// The same with a height for each vertex, such as its
    /// [`Cylinder::distance`](crate::atlas::Cylinder::distance). Where triangles overlap in the new
    /// map the higher one shows, and of equals the first.
    ///
    /// # Errors
    /// `LengthMismatch`.
    pub fn with_heights(self, heights: impl Into<Stream<'a, Fx>>) -> Result<Self> {
        let heights = heights.into();
        ensure(heights.len() == self.new_uvs.len(), ErrorKind::LengthMismatch.of(&c"heights"))?;
        Ok(Self { heights, ..self })
    }
}

pub(super) fn check_written(band: &Band<'_>, written: &[u16]) -> Result<()> {
    let texels = band.bounds().width as usize * band.bounds().height as usize;
    ensure(written.len() == texels, ErrorKind::LengthMismatch.of(&c"written"))
}

/// Draws `old_map`, as it lies on the mesh, into a band of the new map.
///
/// `written` has a word for each texel of the band, all 0 before the first call. It remembers which
/// texels hold what height, so that one call for each material makes one map.
/// [`pad_charts`](super::pad_charts) and [`fill_gutters`](super::fill_gutters) then finish it.
///
/// # Errors
/// `LengthMismatch`.
pub fn transfer_texture(
    old_map: &Image<'_>,
    mesh: &TransferMesh<'_>,
    options: &TransferOptions,
    written: &mut [u16],
    new_map: &mut Band<'_>,
) -> Result<()> {
    draw(mesh, options, written, new_map, |sample| filtered(old_map, sample.old_uv, options))
}

/// A place on a triangle, of which [`transfer_with`] asks the colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct TransferSample {
    /// The triangle's index in the [`TransferMesh`].
    pub triangle: usize,
    /// Each corner's weight. They sum to 1.
    pub barycentric: [Unit; 3],
    /// The old texture coordinate there.
    pub old_uv: Vec2,
}

/// [`transfer_texture`] with a function in place of the old map, which can bake in vertex colours
/// or bring normals to new tangent frames. A texel is the mean of its samples.
///
/// # Errors
/// `LengthMismatch`.
pub fn transfer_with(
    mesh: &TransferMesh<'_>,
    options: &TransferOptions,
    written: &mut [u16],
    new_map: &mut Band<'_>,
    mut shade: impl FnMut(TransferSample) -> Color,
) -> Result<()> {
    draw(mesh, options, written, new_map, |sample| widened(shade(sample)))
}

/// The colour of a map at a texture coordinate, wrapped and filtered as a transfer would.
#[inline]
pub fn sample_texture(map: &Image<'_>, uv: Vec2, options: &TransferOptions) -> Color {
    mean([filtered(map, uv, options); 4])
}

/// The rank of a texel that a triangle touches without covering its centre.
const TOUCHED: u16 = 1;

/// `shade` gives channels with 16 fraction bits.
#[inline(never)]
fn draw(
    mesh: &TransferMesh<'_>,
    options: &TransferOptions,
    written: &mut [u16],
    new_map: &mut Band<'_>,
    mut shade: impl FnMut(TransferSample) -> [u32; 4],
) -> Result<()> {
    check_written(new_map, written)?;
    let (band, picture) = (new_map.bounds(), new_map.picture());
    let supersample = options.supersample && !options.nearest;
    for (triangle, &vertices) in mesh.triangles.iter().enumerate() {
        let Some(new_uvs) = corners_of(mesh.new_uvs, vertices) else { continue };
        let corners @ [a, b, c] = in_pixels(new_uvs, picture);
        let (top, bottom) = (a.y.min(b.y).min(c.y).floor(), a.y.max(b.y).max(c.y).floor());
        if (bottom as u32) < band.y || top as u32 >= band.bottom() {
            continue;
        }
        let old_uvs = corners_of(mesh.old_uvs, vertices).unwrap_or_default();
        let heights = corners_of(mesh.heights, vertices).unwrap_or_default();
        let mut sample = |weights: [i32; 3]| {
            let old_uv = mix_points(old_uvs, weights);
            shade(TransferSample { triangle, barycentric: weights.map(Unit), old_uv })
        };
        let mut takes = |x: u32, y: u32, rank: u16| {
            let row = y.checked_sub(band.y).filter(|_| band.contains(x, y));
            let word = row.and_then(|row| written.get_mut((row * band.width + x) as usize));
            word.filter(|word| **word < rank).map(|word| *word = rank).is_some()
        };

        let coverage = Coverage::new(corners);
        if let Some(coverage) = coverage {
            let shifted = SUBSAMPLES
                .map(|by| supersample.then(|| Coverage::new(corners.map(|at| at + by))).flatten());
            for (y, columns) in coverage.spans(band) {
                for x in columns {
                    let weights = coverage.shares(x, y);
                    if takes(x, y, rank(mix(heights, weights))) {
                        let color = match &shifted {
                            [Some(a), Some(b), Some(c), Some(d)] => {
                                mean([a, b, c, d].map(|at| sample(at.shares(x, y))))
                            }
                            _ => mean([sample(weights); 4]),
                        };
                        new_map.set(x, y, color);
                    }
                }
            }
        }
        let mut touch = |weights: [i32; 3]| {
            let at = mix_points(corners, weights);
            let (x, y) = (at.x.floor() as u32, at.y.floor() as u32);
            if takes(x, y, TOUCHED) {
                new_map.set(x, y, mean([sample(weights); 4]));
            }
        };
        // A part too small to cover a texel's centre still leaves its colour.
        touch([ONE / 3, ONE / 3, ONE - ONE / 3 * 2]);
        if options.conservative && coverage.is_some() {
            along_edges(corners, &mut touch);
        }
    }
    Ok(())
}

/// Visits places on a triangle's edges, at most half a texel apart, by their barycentric weights.
fn along_edges([a, b, c]: [Vec2; 3], visit: &mut dyn FnMut([i32; 3])) {
    for (edge, run) in [b - a, c - b, a - c].into_iter().enumerate() {
        let steps = (run.x.0.unsigned_abs().max(run.y.0.unsigned_abs()) >> 15) as i32 + 1;
        let stride = ONE.checked_div(steps).unwrap_or(0);
        for along in (0..steps).map(|step| step * stride + stride / 2) {
            visit(match edge {
                0 => [ONE - along, along, 0],
                1 => [0, ONE - along, along],
                _ => [along, 0, ONE - along],
            });
        }
    }
}

/// A rotated grid within a texel.
const SUBSAMPLES: [Vec2; 4] = [
    Vec2::from_millis(125, 375),
    Vec2::from_millis(375, -125),
    Vec2::from_millis(-125, -375),
    Vec2::from_millis(-375, 125),
];

/// The blend by Q2.30 weights that sum to 1.
#[inline]
fn mix([a, b, c]: [Fx; 3], weights: [i32; 3]) -> i32 {
    round_unit(mul(a.0, weights[0]) + mul(b.0, weights[1]) + mul(c.0, weights[2]))
}

#[inline]
fn mix_points([a, b, c]: [Vec2; 3], weights: [i32; 3]) -> Vec2 {
    Vec2::from_bits([mix([a.x, b.x, c.x], weights), mix([a.y, b.y, c.y], weights)])
}

/// A height's exponent and leading bits, which keep its order. It is above [`TOUCHED`].
fn rank(height: i32) -> u16 {
    let height = height.max(2) as u32;
    let zeros = leading_zeros(height);
    ((31 - zeros) << 11 | (height << zeros >> 20) & 0x7ff) as u16
}

/// The mean of samples whose channels have 16 fraction bits.
#[inline]
fn mean([a, b, c, d]: [[u32; 4]; 4]) -> Color {
    Color::from_array(core::array::from_fn(|i| {
        ((a[i] + b[i] + c[i] + d[i] + (1 << 17)) >> 18) as u8
    }))
}

impl Wrap {
    /// A Q16.16 coordinate, brought into 0..=1.
    #[inline]
    fn within(self, at: i32) -> u32 {
        (match self {
            Self::Repeat => at & 0xffff,
            Self::Clamp => at.clamp(0, 0x1_0000),
            Self::Mirror => 0x1_0000 - ((at & 0x1_ffff) - 0x1_0000).abs(),
        }) as u32
    }

    /// The two texels around a Q16.16 coordinate, and the second's weight out of 256.
    #[inline]
    fn texels(self, at: i32, side: u32) -> (u32, u32, u32) {
        // Counted from the centre of the texel before the first.
        let place = (self.within(at) * side + 0x8080) >> 8;
        let (second, last) = (place >> 8, side - 1);
        let (before_first, after_last) = if self == Self::Repeat { (last, 0) } else { (0, last) };
        let first = second.checked_sub(1).unwrap_or(before_first);
        (first, if second > last { after_last } else { second }, place & 0xff)
    }
}

#[inline]
fn widened(color: Color) -> [u32; 4] {
    color.to_array().map(|channel| u32::from(channel) << 16)
}

/// The map's channels at a texture coordinate, with 16 fraction bits.
#[inline]
fn filtered(map: &Image<'_>, uv: Vec2, options: &TransferOptions) -> [u32; 4] {
    let [u, v] = uv.to_bits();
    if options.nearest {
        let texel = |wrap: Wrap, at: i32, side: u32| ((wrap.within(at) * side) >> 16).min(side - 1);
        let (x, y) =
            (texel(options.wrap_u, u, map.width()), texel(options.wrap_v, v, map.height()));
        return widened(map.get(x, y).unwrap_or_default());
    }
    let (left, right, across) = options.wrap_u.texels(u, map.width());
    let (top, bottom, down) = options.wrap_v.texels(v, map.height());
    let mut sums = [0; 4];
    for (y, row_weight) in [(top, 256 - down), (bottom, down)] {
        for (x, weight) in [(left, 256 - across), (right, across)] {
            let channels = map.get(x, y).unwrap_or_default().to_array();
            for (sum, channel) in sums.iter_mut().zip(channels) {
                *sum += u32::from(channel) * weight * row_weight;
            }
        }
    }
    sums
}
