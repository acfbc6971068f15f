//! Filling the corners of the window that a ring's rim cuts off.

use super::outline::Ring;
use super::output::Writer;
use crate::math::work::V2;
use crate::math::{Fx, Vec2};

/// Appends the four corners, and a triangle for each that lies beyond the rim. One edge of the rim
/// can cut off up to three, which then form a fan about that edge's end.
pub(super) fn cover(ring: &Ring<'_>, winding: i64, writer: &mut Writer<'_, '_>) {
    let corner = |index: u32| {
        let (right, bottom) = (matches!(index, 1 | 2), index >= 2);
        let along = |far: bool, side: Fx| if far { side } else { Fx::ZERO };
        Vec2::new(along(right, ring.size.x), along(bottom, ring.size.y))
    };
    let n = ring.hull.len() as u32;
    let first_corner = 3 * n + 1;
    for index in 0..4 {
        writer.pinned(corner(index));
        let ahead = |from, to| ring.sweep(from, to).signum() == winding;
        let within = |(from, to), index| ahead(from, corner(index)) && ahead(corner(index), to);
        let Some((i, edge)) = (0..n).zip(ring.edges()).find(|&(_, edge)| within(edge, index))
        else {
            continue;
        };

        let (start, end) = (ring.rim(edge.0), ring.rim(edge.1));
        let earlier = (index + if winding > 0 { 3 } else { 1 }) % 4;
        let (from, from_vertex) = if within(edge, earlier) && corner(earlier) != start {
            (corner(earlier), first_corner + earlier)
        } else {
            (start, i)
        };
        // Rounding can put the rim on a corner that the ray just misses.
        let side = |point: Vec2| V2::from(point) - from.into();
        if side(corner(index)).cross_wide(side(end)) != 0 {
            writer.triangle([
                from_vertex,
                first_corner + index,
                if i + 1 == n { 0 } else { i + 1 },
            ]);
        }
    }
}
