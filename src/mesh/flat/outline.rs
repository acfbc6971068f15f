//! A ring's outline: its checks, and the rays from its centre.

use super::output::{check_size, scaled};
use crate::error::{ErrorKind, Result, ensure};
use crate::math::kernel::{ONE, mul};
use crate::math::work::V2;
use crate::math::{Angle, Fx, Unit, Vec2};

const MIN_HULL: usize = 6;
/// Every index of a hull this long still fits 32 bits.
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
    /// The size of the inner ring as a fraction of the hull's, strictly between 0 and 1.
    pub inner: Unit,
    /// Each control bone's direction from the centre, modulo a turn. By default there is one.
    pub control_angles: &'a [Angle],
    /// The joint of the anchor and then of each control. Empty, the default, means 0, 1, 2 and on.
    pub joints: &'a [u16],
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
        let margin =
            |along: i32, center: i32, side: Fx| if along < 0 { center } else { side.0 - center };
        let (margin_x, margin_y) =
            (margin(spoke.x, center.x, self.size.x), margin(spoke.y, center.y, self.size.y));
        let (run, rise) = (spoke.x.abs(), spoke.y.abs());
        let (part, whole) = if mul(margin_x, rise) < mul(margin_y, run) {
            (margin_x, run)
        } else {
            (margin_y, rise)
        };
        (center + spoke.map(|along| scaled(along, part, whole))).to_vec()
    }

    /// Checks all but the controls, and returns the hull's winding: 1 from +x towards +y, or −1.
    pub(super) fn check_outline(&self) -> Result<i64> {
        ensure(self.hull.len() >= MIN_HULL, ErrorKind::TooFewHullPoints.of(&c"hull"))?;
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
