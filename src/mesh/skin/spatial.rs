//! Skinning in space.

use core::ops::Range;

use super::dual::Rigid;
use super::linear::{Blended, unit};
use super::{Palette, Vertices, VerticesMut};
use crate::error::{ErrorKind, Result, ensure};
use crate::math::Vec3;
use crate::mesh::Influences;
use crate::simd::skin::{self as kernels, BLOCK, Triple};
use crate::{CodePath, Stream};

/// Options for [`skin3`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct Skin3Options {
    /// Keeps to plain integer code, which gives the same bits as the vector paths.
    pub force_scalar: bool,
}

impl Skin3Options {
    /// The defaults.
    pub const fn new() -> Self {
        Self { force_scalar: false }
    }
}

/// Poses the vertices in `range`. `out` covers just that range, so that threads can share a mesh,
/// and gets normals and tangents if it has room for them.
///
/// A coordinate is within 1 LSB + 1e-6 × (*F* × (|x| + |y| + |z|) + *T*) of the exact linear blend,
/// where *F* is the palette's largest factor (at least 1) and *T* its largest translation. A vertex
/// whose joints all have the identity matrix does not move at all. Normals follow the inverse
/// transpose; they and tangents come out at length 1 within 2e-4, or as 0 where the blend vanishes.
/// They may go in at any length up to 2.
///
/// ```
/// use sinew::math::{Affine3, Vec3};
/// use sinew::mesh::*;
///
/// let matrices = [Affine3::IDENTITY, Affine3::from_translation(Vec3::from_ints(0, 5, 0))];
/// let mut words = [0; palette_len(2)];
/// let palette = Palette::new(&matrices, Skinning::Linear, &mut words)?;
///
/// let rest = [Vec3::from_ints(1, 0, 0)];
/// let influences = Influences::new(&[[0, 1, 0, 0]], &[[52428, 13107, 0, 0]])?;
/// let mut posed = [Vec3::ZERO];
/// let out = &mut VerticesMut::new(&mut posed);
/// skin3(&palette, &influences, &Vertices::new(&rest), 0..1, &Skin3Options::new(), out)?;
/// assert_eq!(posed, [Vec3::from_ints(1, 1, 0)]);
/// # Ok::<(), sinew::Error>(())
/// ```
///
/// # Errors
/// `LengthMismatch`, or `IndexOutOfRange` for the range. Then, once the work has begun and with the
/// vertex's index in the mesh: `IndexOutOfRange` for a joint, `WeightSum`, or `OutOfRange` for a
/// position before or after. The vertices before that one have been written.
pub fn skin3(
    palette: &Palette<'_>,
    influences: &Influences<'_>,
    rest: &Vertices<'_>,
    range: Range<usize>,
    options: &Skin3Options,
    out: &mut VerticesMut<'_>,
) -> Result<()> {
    skin(palette, influences, rest, range, options, out)
}

/// As [`skin3`], to the nearest floats of the same results: straight into a GPU's vertex buffer.
///
/// # Errors
/// As for [`skin3`].
#[cfg(feature = "float")]
pub fn skin3_to_f32(
    palette: &Palette<'_>,
    influences: &Influences<'_>,
    rest: &Vertices<'_>,
    range: Range<usize>,
    options: &Skin3Options,
    out: &mut VerticesMut<'_, [f32; 3], [f32; 3]>,
) -> Result<()> {
    skin(palette, influences, rest, range, options, out)
}

/// Checks that `range` lies in a mesh of `len` vertices, and that an output covers just it.
pub(super) fn check_range(
    influences: &Influences<'_>,
    len: usize,
    range: &Range<usize>,
    out_len: usize,
) -> Result<()> {
    ensure(influences.len() == len, ErrorKind::LengthMismatch.of(&c"influences"))?;
    ensure(range.start <= range.end && range.end <= len, ErrorKind::IndexOutOfRange.of(&c"range"))?;
    ensure(out_len == range.len(), ErrorKind::LengthMismatch.of(&c"out"))
}

fn skin<P: Triple, D: Triple>(
    palette: &Palette<'_>,
    influences: &Influences<'_>,
    rest: &Vertices<'_>,
    range: Range<usize>,
    options: &Skin3Options,
    out: &mut VerticesMut<'_, P, D>,
) -> Result<()> {
    let (mut rest, len) = (*rest, range.len());
    check_range(influences, rest.positions.len(), &range, out.positions.len())?;
    let pairs = rest.directions.iter_mut().zip(&out.directions);
    for ((from, to), name) in pairs.zip([&c"normals", &c"tangents"]) {
        let whole = from.len() == rest.positions.len() && to.len() == len;
        ensure(whole || to.is_empty(), ErrorKind::LengthMismatch.of(name))?;
        *from = if to.is_empty() { Stream::default() } else { *from };
    }

    let vector = !options.force_scalar
        && palette.motions.is_empty()
        && CodePath::detect() != CodePath::Scalar;
    let mut done = 0;
    while done < len {
        let mut stop = len;
        if vector {
            done = run_kernels(palette, influences, &rest, &range, out, done);
            // What a kernel leaves is the last few vertices, or has one that needs a closer look.
            stop = len.min(done + 4 * BLOCK);
        }
        for index in done..stop {
            let (position, directions) =
                pose_vertex(palette, influences, &rest, range.start + index)?;
            out.positions.set(index, P::from_fixed(position.to_bits(), 16));
            for (out, direction) in out.directions.iter_mut().zip(directions) {
                if !out.is_empty() {
                    out.set(index, D::from_fixed(unit(direction), 30));
                }
            }
        }
        done = stop;
    }
    Ok(())
}

fn run_kernels<P: Triple, D: Triple>(
    palette: &Palette<'_>,
    influences: &Influences<'_>,
    rest: &Vertices<'_>,
    range: &Range<usize>,
    out: &mut VerticesMut<'_, P, D>,
    start: usize,
) -> usize {
    fn cut<'a, T: Copy>(stream: Stream<'a, T>, range: &Range<usize>) -> Stream<'a, T> {
        stream.slice(range.clone()).unwrap_or_default()
    }
    let [joints, weights] =
        [influences.joints, influences.weights].map(|sets| sets.map(|set| cut(set, range)));
    let rest = (cut(rest.positions, range), rest.directions.map(|stream| cut(stream, range)));
    kernels::skin(
        palette.tables,
        (joints, weights),
        rest,
        (&mut out.positions, &mut out.directions),
        start,
    )
}

/// A vertex's position, and its normal and tangent before they are normalised.
#[inline]
fn pose_vertex(
    palette: &Palette<'_>,
    influences: &Influences<'_>,
    rest: &Vertices<'_>,
    vertex: usize,
) -> Result<(Vec3, [[i32; 3]; 2])> {
    let (tables, out_of_range) = (&palette.tables, ErrorKind::OutOfRange.at(&c"vertex", vertex));
    let start = rest.positions.get(vertex).filter(|start| start.in_range()).ok_or(out_of_range)?;
    let mut matrix = Blended::of(tables.points, influences, vertex)?;
    let point = matrix.place(start.to_bits(), tables);
    let mut directions = [[0; 3]; 2];
    if let Some(tangent) = rest.directions[1].get(vertex) {
        directions[1] = matrix.transform_direction(tangent.to_bits());
    }
    if let Some(normal) = rest.directions[0].get(vertex) {
        if !core::ptr::eq(tables.points, tables.normals) {
            matrix = Blended::of(tables.normals, influences, vertex)?;
        }
        directions[0] = matrix.transform_direction(normal.to_bits());
    }
    if palette.motions.is_empty() {
        return Ok((Vec3::in_range_from_wide(point).ok_or(out_of_range)?, directions));
    }
    let rigid = Rigid::of(palette.motions, palette.extra_bits as i32 - 1, influences, vertex)?;
    Ok((
        rigid.place(point).ok_or(out_of_range)?,
        directions.map(|direction| rigid.transform_direction(direction)),
    ))
}
