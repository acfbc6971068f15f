//! The ring: a picture whose outside is nailed down while its inside moves, for a mouth or an eye.

use super::controls::Controls;
use super::corners;
use super::output::{FlatCounts, FlatMeshMut, Writer, check_size, scaled};
use crate::error::{ErrorKind, Result, ensure};
use crate::math::kernel::{ONE, mul};
use crate::math::work::V2;
use crate::math::{Angle, Fx, Unit, Vec2};
use crate::mesh::{Influence, MAX_INFLUENCES};

/// Every index of a hull this long still fits 32 bits, with room to spare.
const MAX_HULL: usize = 1 << 24;

/// An outline within a window, in pixels with y down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct Ring<'a> {
    /// The window's width and height, above 0 and below 16384.
    pub size: Vec2,
    /// The seam between what stays and what moves: 6 or more points once round the centre, either
    /// way, with every edge facing it.
    pub hull: &'a [Vec2],
    /// The point that moves most.
    pub center: Vec2,
    /// The size of the inner ring as a share of the hull's, strictly between 0 and 1.
    pub inner: Unit,
    /// Each control bone's direction from the centre, modulo a turn. By default there is one.
    pub control_angles: &'a [Angle],
    /// The joint of the anchor and then of each control. Empty, the default, means 0, 1, 2 and on.
    pub joints: &'a [u16],
}

/// Holds one side of a ring still, as a jaw leaves the upper lip.
///
/// A vertex's share is multiplied by the smoothstep of its place on a ramp, which runs from the
/// centre along (−sin axis, cos axis): for an axis of 0, downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct RingBias {
    /// The direction of the line between the still side and the moving one.
    pub axis: Angle,
    /// The offset from the centre up to which nothing moves; strictly within ±16384.
    pub ramp_start: Fx,
    /// The greater offset from which the share is whole.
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
    /// Shares the centre equally among the controls. Otherwise it counts as lying at angle 0.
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
    let biased = |share, offset| ramp.as_ref().map_or(share, |ramp| ramp.apply(share, offset));
    let hub_share = biased(ONE, V2::ZERO);
    let hub_fits = !options.even_hub || controls.even_len(hub_share) <= mesh.slots();
    ensure(hub_fits, ErrorKind::TooManyInfluences.of(&c"even_hub"))?;
    let (count, covered) = (ring.hull.len(), options.cover_corners);
    let needs = (ring_vertices_len(count, covered), ring_triangles_len(count, covered));
    let mut writer = Writer::new(mesh, ring.size, (ring.joints, ring.control_angles.len()), needs)?;

    ring.hull.iter().for_each(|&point| writer.pinned(ring.rim(point)));
    ring.hull.iter().for_each(|&point| writer.pinned(point));
    let share = ONE - ring.inner.smoothstep().0;
    for &point in ring.hull {
        let offset = ring.spoke(point).scaled(ring.inner.0);
        let mut knots = controls.enclosing(ring.spoke(point).angle(), biased(share, offset));
        writer.vertex((V2::from(ring.center) + offset).to_vec(), &mut knots);
    }
    if options.even_hub {
        let mut knots = [Influence::default(); MAX_INFLUENCES + 1];
        controls.evenly(hub_share, &mut knots);
        writer.vertex(ring.center, &mut knots);
    } else {
        writer.vertex(ring.center, &mut controls.enclosing(Angle::ZERO, hub_share));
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

impl<'a> Ring<'a> {
    /// A ring with one control, whose joints count from 0.
    pub const fn new(size: Vec2, hull: &'a [Vec2], center: Vec2, inner: Unit) -> Self {
        Self { size, hull, center, inner, control_angles: &[Angle::ZERO], joints: &[] }
    }

    /// The way from the centre to a point in the window.
    pub(super) fn spoke(&self, point: Vec2) -> V2 {
        V2::from(point) - self.center.into()
    }

    /// Each hull point with the next.
    pub(super) fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> + use<'a> {
        let hull = self.hull;
        hull.iter().enumerate().map(move |(index, &point)| {
            (point, hull.get(index + 1).or(hull.first()).copied().unwrap_or(point))
        })
    }

    /// The cross product of two points' spokes.
    #[inline(never)]
    pub(super) fn sweep(&self, from: Vec2, to: Vec2) -> i64 {
        self.spoke(from).cross_wide(self.spoke(to))
    }

    /// Where the ray from the centre through a point leaves the window.
    #[inline(never)]
    pub(super) fn rim(&self, point: Vec2) -> Vec2 {
        let (center, spoke) = (V2::from(self.center), self.spoke(point));
        let room =
            |along: i32, center: i32, side: Fx| if along < 0 { center } else { side.0 - center };
        let (room_x, room_y) =
            (room(spoke.x, center.x, self.size.x), room(spoke.y, center.y, self.size.y));
        let (run, rise) = (spoke.x.abs(), spoke.y.abs());
        let (part, whole) =
            if mul(room_x, rise) < mul(room_y, run) { (room_x, run) } else { (room_y, rise) };
        (center + spoke.map(|along| scaled(along, part, whole))).to_vec()
    }

    /// Checks all but the controls, and returns the hull's winding: 1 from +x towards +y, or −1.
    fn check_outline(&self) -> Result<i64> {
        ensure(self.hull.len() >= 6, ErrorKind::TooFewHullPoints.of(&c"hull"))?;
        ensure(self.hull.len() <= MAX_HULL, ErrorKind::TooLarge.of(&c"hull"))?;
        ensure(self.inner.0 > 0 && self.inner.0 < ONE, ErrorKind::InnerOutOfRange.of(&c"inner"))?;
        check_size(self.size)?;
        let outside = |point: &Vec2| point.max(Vec2::ZERO).min(self.size) != *point;
        if let Some(index) = self.hull.iter().position(outside) {
            return Err(ErrorKind::OutsideWindow.at(&c"hull point", index));
        }
        ensure(!outside(&self.center), ErrorKind::OutsideWindow.of(&c"center"))?;
        if let Some(index) = self.hull.iter().position(|&point| point == self.center) {
            return Err(ErrorKind::PointOnCenter.at(&c"hull point", index));
        }

        // Most edges set the winding, so that the blame falls on one that goes against it.
        let above = |point: Vec2| (point.y, point.x) < (self.center.y, self.center.x);
        let (mut votes, mut laps, mut first_against) = (0_i32, 0_u32, [None; 2]);
        for (index, (from, to)) in self.edges().enumerate() {
            let facing = self.sweep(from, to).signum() as i32;
            for (first, winding) in first_against.iter_mut().zip([-1, 1]) {
                *first = first.or((facing != winding).then_some(index));
            }
            votes += facing;
            laps += u32::from(above(from) && !above(to));
        }
        if let Some(index) = first_against[usize::from(votes >= 0)] {
            return Err(ErrorKind::EdgeFacesAway.at(&c"hull edge", index));
        }
        ensure(laps == 1, ErrorKind::HullWindsTwice.of(&c"hull"))
            .map(|()| if votes < 0 { -1 } else { 1 })
    }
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

    /// What is left of a Q2.30 share at an offset from the centre.
    #[inline(never)]
    fn apply(&self, share: i32, offset: V2) -> i32 {
        let along = offset.dot(self.direction).max(self.start).min(self.end);
        let place = Unit(scaled(ONE, along - self.start, self.end - self.start));
        (Unit(share) * place.smoothstep()).0
    }
}
