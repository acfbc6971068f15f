//! The ring: a picture whose outside is nailed down while its inside moves, for a mouth or an eye.

use super::controls::Controls;
use super::corners;
use super::outline::Ring;
use super::output::{FlatCounts, FlatMeshMut, Writer, scaled};
use crate::error::{ErrorKind, Result, ensure};
use crate::math::kernel::ONE;
use crate::math::work::V2;
use crate::math::{Angle, Fx, Unit};
use crate::mesh::{Influence, MAX_INFLUENCES};

/// Holds one side of a ring still, as a jaw leaves the upper lip.
///
/// The controls' weight at a vertex is multiplied by the smoothstep of its place on a ramp, which runs from the
/// centre along (−sin axis, cos axis): for an axis of 0, downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct RingBias {
    /// The direction of the line between the still side and the moving one.
    pub axis: Angle,
    /// The offset from the centre up to which nothing moves; strictly within ±16384.
    pub ramp_start: Fx,
    /// The greater offset from which the weight is whole.
    pub ramp_end: Fx,
}

/// The options of [`build_ring`]; all are off by default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct RingOptions {
    /// Holds one side still.
    pub bias: Option<RingBias>,
    /// Appends the window's corners, clockwise from the top left, and a triangle for each that the
    /// rim cuts off, so that the mesh covers the whole picture.
    pub cover_corners: bool,
    /// Divides the centre equally among the controls. Otherwise it counts as lying at angle 0.
    pub even_hub: bool,
}

impl RingOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self { bias: None, cover_corners: false, even_hub: false }
    }
}

/// The vertices of a ring with this many hull points.
pub const fn ring_vertices_len(hull_count: usize, cover_corners: bool) -> usize {
    hull_count.saturating_mul(3).saturating_add(if cover_corners { 5 } else { 1 })
}

/// The triangles of a ring, at most: a corner that the rim meets needs none.
pub const fn ring_triangles_len(hull_count: usize, cover_corners: bool) -> usize {
    hull_count.saturating_mul(5).saturating_add(if cover_corners { 4 } else { 0 })
}

/// Builds a ring: the rim on the window's edge, the hull, the inner ring and the centre, in that
/// order. The rim and the hull follow the anchor alone. Triangles wind as the hull does.
///
/// ```
/// use sinew::math::{Unit, Vec2};
/// use sinew::mesh::{FlatMeshMut, InfluencesMut, Ring, RingOptions, Uv, build_ring};
///
/// let lips = [(56, 16), (44, 26), (20, 26), (8, 16), (20, 6), (44, 6)].map(|(x, y)| Vec2::from_ints(x, y));
/// let ring = Ring::new(Vec2::from_ints(64, 32), &lips, Vec2::from_ints(32, 16), Unit::from_ratio(1, 2));
///
/// let (mut positions, mut uvs, mut triangles) = ([Vec2::ZERO; 19], [Uv::default(); 19], [[0; 3]; 30]);
/// let (mut joints, mut weights) = ([[0; 4]; 19], [[0; 4]; 19]);
/// let influences = InfluencesMut::new(&mut joints, &mut weights)?;
/// let mut mesh = FlatMeshMut::new(&mut positions, &mut uvs, influences, &mut triangles);
/// build_ring(&ring, &RingOptions::new(), &mut mesh)?;
/// assert_eq!((joints[18], weights[18]), ([1, 0, 0, 0], [65535, 0, 0, 0]));
/// # Ok::<(), sinew::Error>(())
/// ```
///
/// # Errors
/// In this order: `TooFewHullPoints`, `InnerOutOfRange`, `InvalidSize`, `OutsideWindow`,
/// `PointOnCenter`, `EdgeFacesAway`, `HullWindsTwice`, `NoControl`, `DuplicateControlAngle`,
/// `RampNotRising`. Also `TooLarge`, `OutOfRange` for the ramp, `MissingControl`, `BufferTooSmall`,
/// and `TooManyInfluences` if an even hub needs more slots than a vertex has.
#[inline(never)]
pub fn build_ring(
    ring: &Ring<'_>,
    options: &RingOptions,
    mesh: &mut FlatMeshMut<'_>,
) -> Result<FlatCounts> {
    let winding = ring.check_outline()?;
    let controls = Controls::new(ring.control_angles)?;
    let ramp = options.bias.as_ref().map(Ramp::new).transpose()?;
    let biased = |weight, offset| ramp.as_ref().map_or(weight, |ramp| ramp.apply(weight, offset));
    let hub_weight = biased(ONE, V2::ZERO);
    let hub_fits = !options.even_hub || controls.even_len(hub_weight) <= mesh.slots();
    ensure(hub_fits, ErrorKind::TooManyInfluences.of(&c"even_hub"))?;
    let (count, covered) = (ring.hull.len(), options.cover_corners);
    let needs = (ring_vertices_len(count, covered), ring_triangles_len(count, covered));
    let mut writer = Writer::new(mesh, ring.size, (ring.joints, ring.control_angles.len()), needs)?;

    ring.hull.iter().for_each(|&point| writer.pinned(ring.rim(point)));
    ring.hull.iter().for_each(|&point| writer.pinned(point));
    let weight = ONE - ring.inner.smoothstep().0;
    for &point in ring.hull {
        let offset = ring.spoke(point).scaled(ring.inner.0);
        let mut knots = controls.enclosing(ring.spoke(point).angle(), biased(weight, offset));
        writer.vertex((V2::from(ring.center) + offset).to_vec(), &mut knots);
    }
    if options.even_hub {
        let mut knots = [Influence::default(); MAX_INFLUENCES + 1];
        controls.evenly(hub_weight, &mut knots);
        writer.vertex(ring.center, &mut knots);
    } else {
        writer.vertex(ring.center, &mut controls.enclosing(Angle::ZERO, hub_weight));
    }

    let n = count as u32;
    for strip in 0..3 {
        let (outer, inner) = (strip * n, (strip + 1) * n);
        for i in 0..n {
            let j = if i + 1 == n { 0 } else { i + 1 };
            match strip {
                2 => writer.triangle([outer + i, outer + j, inner]),
                _ => writer.quad([outer + i, outer + j, inner + j, inner + i]),
            }
        }
    }
    if covered {
        corners::cover(ring, winding, &mut writer);
    }
    Ok(writer.finish(n))
}

/// A checked [`RingBias`].
struct Ramp {
    direction: V2,
    start: i32,
    end: i32,
}

impl Ramp {
    fn new(bias: &RingBias) -> Result<Self> {
        let RingBias { axis, ramp_start, ramp_end } = *bias;
        ensure(ramp_start < ramp_end, ErrorKind::RampNotRising.of(&c"bias"))?;
        ensure(ramp_start.in_range() && ramp_end.in_range(), ErrorKind::OutOfRange.of(&c"bias"))?;
        let (sin, cos) = axis.sin_cos();
        Ok(Self { direction: V2::new(-sin.0, cos.0), start: ramp_start.0, end: ramp_end.0 })
    }

    /// What is left of a Q2.30 weight at an offset from the centre.
    #[inline(never)]
    fn apply(&self, weight: i32, offset: V2) -> i32 {
        let along = offset.dot(self.direction).max(self.start).min(self.end);
        let place = Unit(scaled(ONE, along - self.start, self.end - self.start));
        (Unit(weight) * place.smoothstep()).0
    }
}
