//! The mapping from space to a joint's chart.

use super::{Layout, UvRect};
use crate::error::{ErrorKind, Result, ensure};
use crate::math::kernel::{ONE, Reciprocal, atan2, mul, mul_unsigned, round_unit, shrink};
use crate::math::work::{V2, V3};
use crate::math::{Angle, Dir3, Fx, Unit, Vec3};
use crate::mesh::Uv;

/// A full turn about the axis, which is the width of a chart.
pub(super) const TURN: i32 = Angle::TURN.to_bits();

/// A cylinder with rounded ends, from which one joint's chart is unrolled.
///
/// u is the right-handed angle about the axis, from the cut. v follows a meridian from pole to
/// pole: over the first cap by latitude, along the axis by distance, and over the second cap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct Cylinder {
    /// Where the straight part starts on the axis, in the mesh's space.
    pub start: Vec3,
    /// The direction in which v grows, of length 1.
    pub axis: Dir3,
    /// The direction from the axis in which u is 0, of length 1 and at right angles to the axis.
    pub cut: Dir3,
    /// The length of the straight part; 0 or more.
    pub length: Fx,
    /// The length of the meridian over each cap; 0 or more. At 0, v is clamped to the straight part.
    pub cap_length: Fx,
    /// The fraction of the meridian that lies at the chart's top edge, from 0 to 1.
    pub top: Unit,
    /// The fraction at its bottom edge, from `top` to 1. Both are 0 for a joint that has no chart.
    pub bottom: Unit,
    /// Must be 0.
    pub(crate) reserved: [u32; 2],
}

/// A place in the atlas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
#[non_exhaustive]
pub struct AtlasPoint {
    /// The coordinate in the whole atlas.
    pub uv: Uv,
    /// The joint in whose chart it lies.
    pub joint: u16,
    /// Written as 0.
    pub(crate) reserved: u16,
}

/// Maps one point of the rest pose to the chart of `joint`, or without one to that of the nearest
/// straight part.
///
/// # Errors
/// `OutOfRange` for the point; `IndexOutOfRange`, `NoTile`; `Empty` if no joint has a chart; a
/// cylinder's faults as for [`Charts::new`](super::Charts::new).
pub fn map_point(
    cylinders: &[Cylinder],
    layout: Layout,
    point: Vec3,
    joint: Option<u16>,
) -> Result<AtlasPoint> {
    ensure(point.in_range(), ErrorKind::OutOfRange.of(&c"point"))?;
    check_all(cylinders)?;
    let joint = joint.or_else(|| nearest(cylinders, point));
    let joint = joint.ok_or(ErrorKind::Empty.of(&c"charts"))?;
    let cylinder = cylinders.get(usize::from(joint));
    let unroller = Unroller::of(cylinder.ok_or(ErrorKind::IndexOutOfRange.of(&c"joint"))?);
    let spot = unroller.spot(point);
    let uv = unroller.uv_in(layout.chart(joint)?, spot.turn, spot.meridian);
    Ok(AtlasPoint { uv, joint, reserved: 0 })
}

pub(super) fn check_all(cylinders: &[Cylinder]) -> Result<()> {
    ensure(cylinders.len() <= u16::MAX.into(), ErrorKind::TooLarge.of(&c"cylinders"))?;
    let fault = |(index, cylinder): (usize, &Cylinder)| Some((index, cylinder.fault()?));
    let found = cylinders.iter().enumerate().find_map(fault);
    found.map_or(Ok(()), |(index, kind)| Err(kind.at(&c"cylinder", index)))
}

/// The joint with a chart whose straight part is nearest. A mere point loses a tie.
pub(super) fn nearest(cylinders: &[Cylinder], point: Vec3) -> Option<u16> {
    let charted = cylinders.iter().enumerate().filter(|(_, cylinder)| cylinder.bottom.0 > 0);
    let rank =
        |cylinder: &Cylinder| (cylinder.half_gap(point).length_squared(), cylinder.length.0 == 0);
    charted.min_by_key(|(_, cylinder)| rank(cylinder)).map(|(joint, _)| joint as u16)
}

impl Cylinder {
    /// A cylinder with no caps, whose chart spans all of it.
    pub const fn new(start: Vec3, axis: Dir3, cut: Dir3, length: Fx) -> Self {
        let (cap_length, top, bottom) = (Fx::ZERO, Unit::ZERO, Unit::ONE);
        Self { start, axis, cut, length, cap_length, top, bottom, reserved: [0; 2] }
    }

    /// The distance of a point from the axis's straight part, saturated. Where two parts of the
    /// surface overlap in the chart, the farther one is the outer one.
    ///
    /// # Errors
    /// `OutOfRange` for the point; the cylinder's faults as for [`Charts::new`](super::Charts::new).
    pub fn distance(&self, point: Vec3) -> Result<Fx> {
        ensure(point.in_range(), ErrorKind::OutOfRange.of(&c"point"))?;
        self.fault().map_or(Ok(()), |kind| Err(kind.of(&c"cylinder")))?;
        Ok(Fx::saturating_from_unsigned(self.half_gap(point).length().saturating_mul(2)))
    }

    /// Half the offset of a point from the straight part, so that the longest one fits.
    fn half_gap(&self, point: Vec3) -> V3 {
        let offset = (V3::from(point) - V3::from(self.start)).map(|length| length >> 1);
        let axis = V3::from(self.axis);
        offset - axis.scaled(round_unit(offset.dot_wide(axis)).min(self.length.0 >> 1).max(0))
    }

    fn fault(&self) -> Option<ErrorKind> {
        const SLACK: u64 = 1 << 50;
        let (axis, cut) = (V3::from(self.axis), V3::from(self.cut));
        let is_unit = |direction: V3| direction.length_squared().abs_diff(1 << 60) < SLACK;
        let spans = 0 <= self.top.0 && self.top <= self.bottom && self.bottom.0 <= ONE;
        if self.reserved != [0; 2] {
            Some(ErrorKind::ReservedNotZero)
        } else if !(self.start.in_range() && self.length.0 >= 0 && self.cap_length.0 >= 0 && spans)
        {
            Some(ErrorKind::OutOfRange)
        } else if !(is_unit(axis) && is_unit(cut)) {
            Some(ErrorKind::NotUnit)
        } else {
            (axis.dot_wide(cut).unsigned_abs() >= SLACK).then_some(ErrorKind::Parallel)
        }
    }
}

/// A valid cylinder, prepared for mapping many points.
pub(super) struct Unroller<'a> {
    cylinder: &'a Cylinder,
    /// The direction a quarter turn on from the cut.
    side: V3,
    per_meridian: Option<Reciprocal>,
    per_span: Option<Reciprocal>,
}

/// A point as a cylinder sees it. Its lengths are `Fx` with 28 more fraction bits.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    /// The offset from the axis, towards the cut and a quarter turn on.
    pub across: [i64; 2],
    pub radius: i64,
    pub along: i64,
    /// From 0 up to [`TURN`].
    pub turn: i32,
    /// The fraction of the meridian, in Q2.30.
    pub meridian: i32,
}

impl<'a> Unroller<'a> {
    pub fn of(cylinder: &'a Cylinder) -> Self {
        let meridian = i64::from(cylinder.length.0) + 2 * i64::from(cylinder.cap_length.0);
        Self {
            cylinder,
            side: V3::from(cylinder.axis).cross(cylinder.cut.into()),
            per_meridian: Reciprocal::of(meridian as u64),
            per_span: Reciprocal::of((cylinder.bottom.0 - cylinder.top.0) as u64),
        }
    }

    pub fn spot(&self, point: Vec3) -> Spot {
        let offset = V3::from(point) - V3::from(self.cylinder.start);
        let towards = |direction: V3| offset.dot_wide(direction) >> 2;
        let across = [towards(self.cylinder.cut.into()), towards(self.side)];
        let along = towards(self.cylinder.axis.into());
        let ([x, y], shift) = shrink(across);
        let radius = i64::from(V2::new(x, y).length()) << shift;
        let (turn, meridian) = (atan2(y, x) & (TURN - 1), self.meridian(along, radius));
        Spot { across, radius, along, turn, meridian }
    }

    /// How far a place on the axis lies past an end of the straight part; negative before it.
    pub fn beyond(&self, along: i64) -> i64 {
        along - along.min(i64::from(self.cylinder.length.0) << 28).max(0)
    }

    pub fn meridian(&self, along: i64, radius: i64) -> i32 {
        let (beyond, cap) = (self.beyond(along), self.cylinder.cap_length.0);
        let ([rise, run], _) = shrink([beyond, radius]);
        let latitude = if beyond == 0 { 0 } else { atan2(rise, run) };
        // A quarter turn is 2²², so this is `Fx` with 22 more fraction bits.
        let walked = mul(cap, TURN / 4 + latitude) + ((along - beyond) >> 6);
        self.per_meridian.map_or(0, |whole| whole.times_wide(walked, 8).clamp(0, ONE.into()) as i32)
    }

    /// The coordinate of an angle from 0 to a full turn and a fraction of the meridian.
    pub fn uv_in(&self, chart: UvRect, turn: i32, meridian: i32) -> Uv {
        let from_top = meridian - self.cylinder.top.0;
        let down = self.per_span.map_or(0, |span| span.times(from_top, 24).clamp(0, TURN.into()));
        let inside = |start: u32, side: u32, fraction: u32| {
            (start + (((mul_unsigned(fraction, side) + (1 << 23)) >> 24) as u32).min(side - 1))
                as u16
        };
        let u = inside(chart.u, chart.width, turn as u32);
        Uv::new(u, inside(chart.v, chart.height, down as u32))
    }
}
