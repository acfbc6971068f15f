//! The ribbon: a strip that a chain of bones swings, for a tail or a strap.

use super::output::{FlatCounts, FlatMeshMut, Writer, check_size, scaled};
use crate::error::{ErrorKind, Result, ensure};
use crate::math::{Fx, Vec2};
use crate::mesh::{FULL_WEIGHT, Influence};

/// With this many rows, a row's place along the longest chain still fits 32 bits.
const MAX_ROWS: u32 = 32768;

/// A strip two vertices wide, down a window whose top edge is at the anchor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct Ribbon<'a> {
    /// The window's width and height, above 0 and below 16384.
    pub size: Vec2,
    /// The evenly spaced rows, from 3 to 32768.
    pub rows: u32,
    /// The control bones, from 1 to 65534. The bottom row follows the last.
    pub control_count: u32,
    /// The joint of the anchor and then of each control. Empty, the default, means 0, 1, 2 and on.
    pub joints: &'a [u16],
}

impl Ribbon<'_> {
    /// A ribbon whose joints count from 0.
    pub const fn new(size: Vec2, rows: u32, control_count: u32) -> Self {
        Self { size, rows, control_count, joints: &[] }
    }
}

/// The vertices of a ribbon.
pub const fn ribbon_vertices_len(rows: usize) -> usize {
    rows.saturating_mul(2)
}

/// The triangles of a ribbon.
pub const fn ribbon_triangles_len(rows: usize) -> usize {
    ribbon_vertices_len(rows.saturating_sub(1))
}

/// Builds a ribbon. Its vertices run down the left side and up the right, and the two of a row
/// blend alike between the bones before and after that row.
///
/// ```
/// use sinew::math::Vec2;
/// use sinew::mesh::{FlatMeshMut, InfluencesMut, Ribbon, Uv, build_ribbon};
///
/// let (mut positions, mut uvs, mut triangles) = ([Vec2::ZERO; 10], [Uv::default(); 10], [[0; 3]; 8]);
/// let (mut joints, mut weights) = ([[0; 4]; 10], [[0; 4]; 10]);
/// let influences = InfluencesMut::new(&mut joints, &mut weights)?;
/// let mut mesh = FlatMeshMut::new(&mut positions, &mut uvs, influences, &mut triangles);
/// build_ribbon(&Ribbon::new(Vec2::from_ints(16, 80), 5, 2), &mut mesh)?;
/// assert_eq!(positions[3], Vec2::from_ints(0, 60));
/// assert_eq!((joints[3], weights[3]), ([1, 2, 0, 0], [32767, 32768, 0, 0]));
/// # Ok::<(), sinew::Error>(())
/// ```
///
/// # Errors
/// `InvalidSize`, `TooFewRows`, `NoControl`, `TooLarge`, `MissingControl` or `BufferTooSmall`.
pub fn build_ribbon(ribbon: &Ribbon<'_>, mesh: &mut FlatMeshMut<'_>) -> Result<FlatCounts> {
    let Ribbon { size, rows, control_count, joints } = *ribbon;
    check_size(size)?;
    ensure(rows >= 3, ErrorKind::TooFewRows.of(&c"rows"))?;
    ensure(control_count > 0, ErrorKind::NoControl.of(&c"control_count"))?;
    ensure(rows <= MAX_ROWS, ErrorKind::TooLarge.of(&c"rows"))?;
    ensure(control_count < u16::MAX.into(), ErrorKind::TooLarge.of(&c"control_count"))?;
    let needs = (ribbon_vertices_len(rows as usize), ribbon_triangles_len(rows as usize));
    let mut writer = Writer::new(mesh, size, (joints, control_count as usize), needs)?;

    let (gaps, last) = (rows - 1, 2 * rows - 1);
    for vertex in 0..2 * rows {
        let (row, x) = if vertex < rows { (vertex, Fx::ZERO) } else { (last - vertex, size.x) };
        let y = Fx(scaled(size.y.0, row as i32, gaps as i32));
        let knot = (row * control_count).checked_div(gaps).unwrap_or(0);
        let past = row * control_count - knot * gaps;
        let later = scaled(FULL_WEIGHT.into(), past as i32, gaps as i32) as u16;
        let knots = &mut [
            Influence { joint: knot as u16, weight: FULL_WEIGHT - later },
            Influence { joint: knot as u16 + 1, weight: later },
        ];
        writer.vertex(Vec2::new(x, y), knots);
    }
    for row in 0..gaps {
        writer.quad([row, row + 1, last - row - 1, last - row]);
    }
    Ok(writer.finish(2 * rows))
}
