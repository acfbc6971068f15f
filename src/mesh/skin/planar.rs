//! Skinning in the plane. It needs no palette, and little flash.

use core::ops::Range;

use super::linear::for_each_influence;
use super::spatial::check_range;
use crate::error::{ErrorKind, Result, ensure};
use crate::math::kernel::{mul, round_shift};
use crate::math::work::V2;
use crate::math::{Affine2, Dir2, Vec2};
use crate::mesh::Influences;
use crate::{Stream, StreamMut};

/// Poses the vertices in `range` by linear blending. `out` covers just that range.
///
/// Each matrix takes the mesh at rest to where its joint holds it: the joint's world matrix times
/// the inverse of its world matrix at binding. A coordinate is within 1 LSB of the exact blend,
/// and a vertex whose joints agree goes exactly where [`Affine2::transform_point`] puts it.
///
/// ```
/// use sinew::math::{Affine2, Vec2};
/// use sinew::mesh::{Influences, skin2};
///
/// let matrices = [Affine2::IDENTITY, Affine2::from_translation(Vec2::from_ints(0, 5))];
/// let influences = Influences::new(&[[0, 1, 0, 0]], &[[52428, 13107, 0, 0]])?;
/// let mut posed = [Vec2::ZERO];
/// skin2(&matrices, &influences, &[Vec2::from_ints(1, 0)], 0..1, &mut posed)?;
/// assert_eq!(posed, [Vec2::from_ints(1, 1)]);
/// # Ok::<(), sinew::Error>(())
/// ```
///
/// # Errors
/// `LengthMismatch`, or `IndexOutOfRange` for the range. Then, once the work has begun and with the
/// vertex's index in the mesh: `IndexOutOfRange` for a joint, `WeightSum`, or `OutOfRange` for a
/// position that is out of range or that one of its joints takes there. The vertices before that
/// one have been written.
pub fn skin2<'a, 'b>(
    matrices: &[Affine2],
    influences: &Influences<'_>,
    positions: impl Into<Stream<'a, Vec2>>,
    range: Range<usize>,
    out: impl Into<StreamMut<'b, Vec2>>,
) -> Result<()> {
    each(influences, positions.into(), range, out.into(), |vertex, start| {
        place(matrices, influences, vertex, start)
    })
}

/// As [`skin2`], to the nearest floats of the same results.
///
/// # Errors
/// As for [`skin2`].
#[cfg(feature = "float")]
pub fn skin2_to_f32<'a, 'b>(
    matrices: &[Affine2],
    influences: &Influences<'_>,
    positions: impl Into<Stream<'a, Vec2>>,
    range: Range<usize>,
    out: impl Into<StreamMut<'b, [f32; 2]>>,
) -> Result<()> {
    each(influences, positions.into(), range, out.into(), |vertex, start| {
        place(matrices, influences, vertex, start).map(crate::math::FloatEdge::to_f32)
    })
}

/// As [`skin2`], for directions along an outline. They come out at length 1, or as 0 where the
/// blend vanishes.
///
/// # Errors
/// As for [`skin2`], but never `OutOfRange`.
pub fn skin2_tangents<'a, 'b>(
    matrices: &[Affine2],
    influences: &Influences<'_>,
    tangents: impl Into<Stream<'a, Dir2>>,
    range: Range<usize>,
    out: impl Into<StreamMut<'b, Dir2>>,
) -> Result<()> {
    each(influences, tangents.into(), range, out.into(), |vertex, tangent| {
        blend_direction(matrices, influences, vertex, |matrix| image(matrix, tangent))
    })
}

/// As [`skin2_tangents`], for directions that stay at right angles to an outline, on their own side.
///
/// # Errors
/// As for [`skin2_tangents`].
pub fn skin2_normals<'a, 'b>(
    matrices: &[Affine2],
    influences: &Influences<'_>,
    normals: impl Into<Stream<'a, Dir2>>,
    range: Range<usize>,
    out: impl Into<StreamMut<'b, Dir2>>,
) -> Result<()> {
    each(influences, normals.into(), range, out.into(), |vertex, normal| {
        blend_direction(matrices, influences, vertex, |matrix| {
            let [x, y] = image(matrix, Dir2::new(-normal.y, normal.x));
            if matrix.is_mirrored() { [-y, x] } else { [y, -x] }
        })
    })
}

fn each<T: Copy, U: Copy>(
    influences: &Influences<'_>,
    rest: Stream<'_, T>,
    range: Range<usize>,
    mut out: StreamMut<'_, U>,
    pose: impl Fn(usize, T) -> Result<U>,
) -> Result<()> {
    check_range(influences, rest.len(), &range, out.len())?;
    for (index, vertex) in range.enumerate() {
        let Some(value) = rest.get(vertex) else { break };
        out.set(index, pose(vertex, value)?);
    }
    Ok(())
}

fn place(
    matrices: &[Affine2],
    influences: &Influences<'_>,
    vertex: usize,
    start: Vec2,
) -> Result<Vec2> {
    let (mut sums, mut in_range) = ([0; 2], start.in_range());
    for_each_influence(influences, vertex, |joint, weight, _| {
        let point = matrices.get(joint)?.transform_point(start);
        in_range &= point.in_range();
        sums = [sums[0] + mul(point.x.0, weight), sums[1] + mul(point.y.0, weight)];
        Some(())
    })?;
    ensure(in_range, ErrorKind::OutOfRange.at(&c"vertex", vertex))?;
    // 1/65535 = 2⁻¹⁶ + 2⁻³² + 2⁻⁴⁸ + …
    Ok(Vec2::from_bits(sums.map(|sum| round_shift(sum + (sum >> 16) + (sum >> 32), 16) as i32)))
}

/// A direction's image, within ±2⁴³.
fn image(matrix: &Affine2, direction: Dir2) -> [i64; 2] {
    matrix.rows.map(|[x, y, _]| (mul(x, direction.x.0) >> 20) + (mul(y, direction.y.0) >> 20))
}

fn blend_direction(
    matrices: &[Affine2],
    influences: &Influences<'_>,
    vertex: usize,
    image: impl Fn(&Affine2) -> [i64; 2],
) -> Result<Dir2> {
    let mut sums = [0; 2];
    for_each_influence(influences, vertex, |joint, weight, _| {
        let [x, y] = image(matrices.get(joint)?);
        sums = [sums[0] + x * i64::from(weight), sums[1] + y * i64::from(weight)];
        Some(())
    })?;
    Ok(V2::along(sums).direction().map_or(Dir2::ZERO, V2::to_dir))
}
