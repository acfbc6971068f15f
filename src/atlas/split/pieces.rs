//! One triangle, cut into pieces that each lie flat in a chart.
//!
//! Most triangles are one piece. One across the cut is clipped there. One that the axis passes
//! through has no angle at that place, and becomes a fan whose every blade has a tip of its own.

use heapless::Vec;

use crate::atlas::cylinder::{Spot, TURN, Unroller};
use crate::math::Vec3;
use crate::math::kernel::{mul_unit, ratio, shrink};
use crate::math::work::V2;
use crate::mesh::FULL_WEIGHT;

/// A corner this near the cut lies on it, which spares a sliver.
const SNAP: i32 = TURN >> 13;
/// On a cap, an edge that spans more than this passes over the pole.
const WIDEST: i32 = TURN / 12 * 5;

/// A place in a triangle and in its chart.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::atlas) struct Point {
    /// Each corner's weight, out of 65535.
    pub weights: [u16; 3],
    /// Whether it is the tip of a blade, whose angle no other triangle has.
    pub is_tip: bool,
    /// From 0 to [`TURN`] in a finished piece.
    pub turn: i32,
    pub meridian: i32,
}

/// The pieces of a triangle, wound as it is.
///
/// There are at most four pieces on eleven points, and one more of each for each of the six
/// splits that neighbours can ask for.
pub(in crate::atlas) struct Pieces {
    positions: [Vec3; 3],
    points: Vec<Point, { Pieces::MOST_POINTS }>,
    triangles: Vec<[u8; 3], 10>,
}

/// The shorter way round.
fn turn_between(from: i32, to: i32) -> i32 {
    let turn = to - from;
    turn - TURN * (i32::from(turn > TURN / 2) - i32::from(turn < -TURN / 2))
}

/// `values`, starting from the one at `first`.
pub(super) fn rotated<T: Copy>([a, b, c]: [T; 3], first: usize) -> [T; 3] {
    match first {
        0 => [a, b, c],
        1 => [b, c, a],
        _ => [c, a, b],
    }
}

/// The weights of the point that is `weight` of the way along an edge. Edge i starts at corner i.
fn on_edge(edge: usize, weight: u16) -> [u16; 3] {
    rotated([FULL_WEIGHT - weight, weight, 0], if edge == 0 { 0 } else { 3 - edge })
}

/// `part` of `whole` as a weight, strictly between none and all.
fn inner_weight(part: i64, whole: i64) -> u16 {
    mul_unit(FULL_WEIGHT.into(), ratio(part, whole, 30)).clamp(1, i32::from(FULL_WEIGHT) - 1) as u16
}

fn lerp(from: i32, to: i32, part: i32, whole: i32) -> i32 {
    from + mul_unit(to - from, ratio(part.into(), whole.into(), 30))
}

impl Pieces {
    pub const MOST_POINTS: usize = 17;

    pub const fn new() -> Self {
        Self { positions: [Vec3::ZERO; 3], points: Vec::new(), triangles: Vec::new() }
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// Each piece, as indices of points.
    pub fn triangles(&self) -> &[[u8; 3]] {
        &self.triangles
    }

    pub fn point(&self, index: u8) -> Point {
        self.points.get(usize::from(index)).copied().unwrap_or_default()
    }

    /// Replaces the pieces with those of another triangle.
    pub fn cut(&mut self, unroller: &Unroller<'_>, positions: [Vec3; 3]) {
        self.positions = positions;
        self.points.clear();
        self.triangles.clear();
        let mut corners = [Point::default(); 3];
        match self.survey(unroller, &mut corners) {
            Some(pole) => self.fan(&corners, pole),
            None => self.clip(&mut corners),
        }
    }

    /// Places the corners, and gives the weights and the meridian of a pole in the triangle.
    #[inline(never)]
    fn survey(&self, unroller: &Unroller<'_>, corners: &mut [Point; 3]) -> Option<([u16; 3], i32)> {
        let [a, b, c] = self.positions;
        let spots = [unroller.spot(a), unroller.spot(b), unroller.spot(c)];
        for (index, (corner, &Spot { turn, meridian, .. })) in
            corners.iter_mut().zip(&spots).enumerate()
        {
            let turn = if (SNAP..TURN - SNAP).contains(&turn) { turn } else { 0 };
            *corner = Point { weights: on_edge(index, 0), is_tip: false, turn, meridian };
        }
        let pole = self.pole(unroller, &spots, corners.each_ref().map(|corner| corner.turn))?;
        Some((pole, unroller.meridian(along_at(&spots, pole), 0)))
    }

    /// Where the axis meets the triangle, or all but meets it on a cap.
    fn pole(
        &self,
        unroller: &Unroller<'_>,
        spots: &[Spot; 3],
        turns: [i32; 3],
    ) -> Option<[u16; 3]> {
        let radii = spots.each_ref().map(|spot| spot.radius);
        let on_cap = |weights: [u16; 3]| unroller.beyond(along_at(spots, weights)) != 0;
        let at_corner = (0..3).find_map(|corner| {
            let ([own, next, last], weights) = (rotated(radii, corner), on_edge(corner, 0));
            (own == 0 || own < next.min(last) / 8 && on_cap(weights)).then_some(weights)
        });
        let span = |edge| {
            let [from, to, _] = rotated(turns, edge);
            turn_between(from, to)
        };
        let on_an_edge = || {
            (0..3).filter(|&edge| span(edge).abs() > WIDEST).find_map(|edge| {
                let [from, to, _] = rotated(radii, edge);
                Some(self.dividing(edge, from, to)).filter(|&weights| on_cap(weights))
            })
        };
        let inside = || ((0..3).map(span).sum::<i32>() != 0).then(|| pierced_at(spots));
        at_corner.or_else(on_an_edge).or_else(inside)
    }

    /// The point that divides an edge as `before` to `after`. The triangle on the other side finds
    /// the very same one, since both measure from the lesser position.
    fn dividing(&self, edge: usize, before: i64, after: i64) -> [u16; 3] {
        let [from, to, _] = rotated(self.positions, edge);
        if from.to_bits() < to.to_bits() {
            on_edge(edge, inner_weight(before, before + after))
        } else {
            on_edge(edge, FULL_WEIGHT - inner_weight(after, before + after))
        }
    }

    /// Where an edge passes the cut, which lies at [`TURN`], if it does.
    fn crossing(&self, edge: usize, from: &Point, to: &Point) -> Option<Point> {
        (from.turn.min(to.turn) < TURN && from.turn.max(to.turn) > TURN).then(|| {
            let (before, after) = ((TURN - from.turn).abs(), (to.turn - TURN).abs());
            let weights = self.dividing(edge, before.into(), after.into());
            let meridian = lerp(from.meridian, to.meridian, before, before + after);
            Point { weights, is_tip: false, turn: TURN, meridian }
        })
    }

    #[inline(never)]
    fn clip(&mut self, corners: &mut [Point; 3]) {
        unroll(corners);
        if corners.iter().all(|corner| corner.turn <= TURN) {
            return self.add(corners.each_ref());
        }
        for side in [0..=TURN, TURN..=2 * TURN] {
            let mut outline = Vec::<Point, 4>::new();
            for edge in 0..3 {
                let [from, to, _] = rotated(corners.each_ref(), edge);
                if side.contains(&from.turn) {
                    let _ = outline.push(*from);
                }
                if let Some(point) = self.crossing(edge, from, to) {
                    let _ = outline.push(point);
                }
            }
            let Some((first, rest)) = outline.split_first() else { continue };
            for (second, third) in rest.iter().zip(rest.iter().skip(1)) {
                self.add([first, second, third]);
            }
        }
    }

    #[inline(never)]
    fn fan(&mut self, corners: &[Point; 3], (pole, meridian): ([u16; 3], i32)) {
        for edge in (0..3).filter(|&edge| rotated(pole, edge)[2] > 0) {
            let [&from, &to, _] = rotated(corners.each_ref(), edge);
            let mut ends = [from, to];
            unroll(&mut ends);
            let [from, to] = &ends;
            let crossing = self.crossing(edge, from, to);
            let mut blade = |from: &Point, to: &Point| {
                let turn = (from.turn + to.turn) / 2;
                self.add([from, to, &Point { weights: pole, is_tip: true, turn, meridian }]);
            };
            blade(from, crossing.as_ref().unwrap_or(to));
            if let Some(crossing) = &crossing {
                blade(crossing, to);
            }
        }
    }

    /// Adds a piece that lies on one side of the cut.
    fn add(&mut self, piece: [&Point; 3]) {
        let lap = if piece.iter().any(|point| point.turn > TURN) { TURN } else { 0 };
        let piece = piece.map(|point| self.index_of(Point { turn: point.turn - lap, ..*point }));
        let _ = self.triangles.push(piece);
    }

    fn index_of(&mut self, point: Point) -> u8 {
        let index = self.points.iter().position(|known| *known == point).unwrap_or_else(|| {
            let _ = self.points.push(point);
            self.points.len().saturating_sub(1)
        });
        index as u8
    }

    /// Each place inside an edge of the triangle where two pieces meet, as the edge and a weight.
    pub fn edge_splits(&self) -> impl Iterator<Item = (usize, u16)> {
        self.points.iter().filter_map(|point| {
            (0..3).find_map(|edge| match rotated(point.weights, edge) {
                [1..=FULL_WEIGHT, weight @ 1..=FULL_WEIGHT, 0] => Some((edge, weight)),
                _ => None,
            })
        })
    }

    /// Makes two pieces meet at `weight` of the way along an edge, unless two already do.
    pub fn split_edge(&mut self, edge: usize, weight: u16) {
        let along = |index: u8| match rotated(self.point(index).weights, edge) {
            [_, along, 0] => Some(i32::from(along)),
            _ => None,
        };
        let mut sides =
            (0..self.triangles.len()).flat_map(|piece| (0..3).map(move |side| (piece, side)));
        let found = sides.find_map(|(piece, side)| {
            let corners = rotated(*self.triangles.get(piece)?, side);
            let (start, end) = (along(corners[0])?, along(corners[1])?);
            let part = i32::from(weight) - start;
            (0 < part && part < end - start).then_some((piece, corners, part, end - start))
        });
        let Some((piece, [first, second, third], part, whole)) = found else { return };
        let (from, to) = (self.point(first), self.point(second));
        let middle = self.index_of(Point {
            weights: on_edge(edge, weight),
            is_tip: false,
            turn: lerp(from.turn, to.turn, part, whole).clamp(0, TURN),
            meridian: lerp(from.meridian, to.meridian, part, whole),
        });
        if self.triangles.push([middle, second, third]).is_ok() {
            self.triangles
                .get_mut(piece)
                .into_iter()
                .for_each(|kept| *kept = [first, middle, third]);
        }
    }
}

/// Makes the points' angles follow on from each other, the least within the first turn.
fn unroll(points: &mut [Point]) {
    let mut before = None;
    for point in points.iter_mut() {
        let own = point.turn;
        point.turn = before.map_or(own, |(own_before, at)| at + turn_between(own_before, own));
        before = Some((own, point.turn));
    }
    let lap = if points.iter().any(|point| point.turn < 0) { TURN } else { 0 };
    points.iter_mut().for_each(|point| point.turn += lap);
}

/// How far along the axis a place in the triangle lies.
fn along_at(spots: &[Spot; 3], weights: [u16; 3]) -> i64 {
    spots.iter().zip(weights).map(|(spot, weight)| (spot.along >> 16) * i64::from(weight)).sum()
}

/// The place where the axis passes through a triangle, kept off its edges.
fn pierced_at(spots: &[Spot; 3]) -> [u16; 3] {
    let ([ax, ay, bx, by, cx, cy], _) =
        shrink(core::array::from_fn(|index| spots[index / 2].across[index % 2]));
    let (a, b, c) = (V2::new(ax, ay), V2::new(bx, by), V2::new(cx, cy));
    let [facing_a, facing_b, facing_c] =
        [b.cross_wide(c), c.cross_wide(a), a.cross_wide(b)].map(i64::abs);
    let whole = facing_a + facing_b + facing_c;
    let first = inner_weight(facing_a, whole).min(FULL_WEIGHT - 2);
    let second = inner_weight(facing_b, whole).min(FULL_WEIGHT - 1 - first);
    [first, second, FULL_WEIGHT - first - second]
}
