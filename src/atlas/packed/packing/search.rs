//! Placing all the pieces at one scale, and the search for the greatest scale at which they fit.

use super::cells::Cells;
use super::occupancy::{Occupancy, Place};
use super::pieces::Pieces;
use super::silhouette::{Frame, SCALE_BITS, Silhouette};
use crate::atlas::packed::table::{Ranked, Record, Table};
use crate::math::kernel::{mul, ratio, shift_by, shrink};
use crate::math::work::V2;
use crate::mesh::Uv;

/// The hundredths of the map that charts and their margins usually fill.
const USUAL_FILL: i64 = 76;
/// The search first steps by the scale over this, and ends within the scale over the second.
const FIRST_STEP: i32 = 24;
const PRECISION: i32 = 64;
const MOST_TRIES: u32 = 24;
/// So many of the largest pieces are each tried in the whole map. The rest go on from where the
/// last one went, and start again when they are smaller by a part in `RESTART_SHRINKAGE`.
const THOROUGH_PIECES: u32 = 128;
const RESTART_SHRINKAGE: u32 = 16;
/// A piece with more cells than this, which fills under three quarters of its silhouette, leaves
/// its hollows free for others.
const LEAST_HOLLOW_CELLS: u32 = 1024;

pub(in crate::atlas::packed) const fn scratch_words(triangles: u64, size: u64) -> u64 {
    Pieces::words(triangles)
        + (Ranked::WORDS as u64 + 2) * triangles
        + Occupancy::words(size)
        + 4 * Silhouette::words(size)
}

/// A piece's place and its quarter turns, as one word. A map has at most 2¹⁴ cells a side.
fn encode(at: Place, turns: u32) -> u32 {
    turns << 28 | at.y << 14 | at.x
}

fn decode(word: u32) -> (Place, u32) {
    (Place { x: word & 0x3fff, y: word >> 14 & 0x3fff }, word >> 28)
}

/// Where each piece lies in the map.
pub(in crate::atlas::packed) struct Arrangement<'a> {
    cells: Cells,
    scale: i32,
    places: Table<'a, u32>,
}

impl<'a> Arrangement<'a> {
    #[inline(never)]
    pub fn new(pieces: &Pieces<'_, '_>, cells: Cells, mut scratch: &'a mut [u32]) -> Self {
        let mut best = Self { cells, scale: 0, places: Table::take(&mut scratch, pieces.count) };
        let mut packer = Packer::new(pieces, cells, scratch);
        let most = packer.greatest_scale();
        // Every scale up to `fits` is taken to fit, and none from `fails` on.
        let (mut fits, mut fails) = (None, None);
        let mut scale = packer.likely_scale(most);
        let mut step = scale / FIRST_STEP + 1;
        for _ in 0..MOST_TRIES {
            if packer.place_all(scale) {
                core::mem::swap(&mut best.places, &mut packer.places);
                (best.scale, fits) = (scale, Some(scale));
            } else {
                fails = Some(scale);
            }
            scale = match (fits, fails) {
                (Some(low), Some(high)) if high - low <= low / PRECISION + 1 => break,
                (Some(low), Some(high)) => low + (high - low) / 2,
                (Some(low), None) if low == most => break,
                (Some(low), None) => low.saturating_add(step).min(most),
                (None, _) => scale - step.min(scale / 2 + scale % 2),
            };
            step = step.saturating_add(step / 2 + 1);
        }
        if fits.is_none() {
            // As points they fit: `Cells::new` has seen to that.
            packer.place_all(0);
            core::mem::swap(&mut best.places, &mut packer.places);
        }
        best
    }

    /// The map from a piece's plane to UVs.
    pub fn uvs_of(&self, pieces: &Pieces<'_, '_>, piece: u32) -> impl Fn(V2) -> Uv {
        let (cells, (at, turns)) = (self.cells, decode(self.places.get(piece)));
        let frame = Frame::new(&cells, pieces.get(piece).size, self.scale, turns);
        let corner = V2::new((at.x << cells.bits) as i32, (at.y << cells.bits) as i32);
        move |point| cells.uv(corner + frame.of(point))
    }
}

struct Packer<'a, 'p> {
    pieces: &'p Pieces<'p, 'p>,
    cells: Cells,
    /// The pieces, the largest last.
    order: Table<'a, Ranked>,
    places: Table<'a, u32>,
    map: Occupancy<'a>,
    /// The piece in hand, in each quarter turn.
    shapes: [Silhouette<'a>; 4],
}

impl<'a, 'p> Packer<'a, 'p> {
    fn new(pieces: &'p Pieces<'p, 'p>, cells: Cells, mut scratch: &'a mut [u32]) -> Self {
        let mut order = Table::take(&mut scratch, pieces.count);
        for index in 0..pieces.count {
            let size = pieces.get(index).size;
            order.set(index, Ranked { key: size.x as u32 + size.y as u32, index });
        }
        order.sort(pieces.count);
        let places = Table::take(&mut scratch, pieces.count);
        let map = Occupancy::take(&mut scratch, cells.side);
        let shapes = [(); 4].map(|()| Silhouette::take(&mut scratch, cells.side));
        Self { pieces, cells, order, places, map, shapes }
    }

    /// The scale at which the longest piece just fits.
    fn greatest_scale(&self) -> i32 {
        let sizes = (0..self.pieces.count).map(|piece| self.pieces.get(piece).size);
        let longest = sizes.fold(1, |longest, size| longest.max(size.x).max(size.y));
        let scale = ratio(self.cells.longest().into(), longest.into(), SCALE_BITS as i32);
        // The quotient is rounded, and good to 27 bits.
        (scale - (scale >> 24) - 1).max(0)
    }

    /// The scale at which the pieces, each grown by the mean gap, would fill as much as is usual.
    fn likely_scale(&self, most: i32) -> i32 {
        // Lengths in sixteenths of a texel keep the areas in range.
        const COARSER: u32 = 12;
        let (mut area, mut half_border) = (0, 0);
        for piece in (0..self.pieces.count).map(|piece| self.pieces.get(piece)) {
            area += piece.area.get();
            half_border += i64::from(piece.size.x) + i64::from(piece.size.y);
        }
        let gap = (2 * self.cells.margin + (1 << self.cells.bits)) >> COARSER;
        let side = (self.cells.side << self.cells.bits >> COARSER) as i32;
        let times = |value: i64, scale: i32| {
            let ([top], shift) = shrink([value]);
            shift_by(mul(top, scale), shift as i32 - (SCALE_BITS + COARSER) as i32)
        };
        let corners = mul(gap, gap) * i64::from(self.pieces.count);
        (0..31).rev().fold(0, |scale, bit| {
            let more = scale | 1 << bit;
            let is_roomy = || {
                let borders = times(half_border, more) * i64::from(gap);
                times(times(area, more), more) + borders + corners
                    <= mul(side, side) * USUAL_FILL / 100
            };
            if more <= most && is_roomy() { more } else { scale }
        })
    }

    #[inline(never)]
    fn place_all(&mut self, scale: i32) -> bool {
        self.map.clear();
        let (mut cursors, mut restart_below) = ([Place::default(); 4], u32::MAX);
        for rank in 0..self.pieces.count {
            let piece = self.order.get(self.pieces.count - 1 - rank).index;
            self.draw(piece, scale);
            let girth = self.shapes[0].width + self.shapes[0].height;
            if rank < THOROUGH_PIECES || girth < restart_below {
                self.map.refresh();
                (cursors, restart_below) = Default::default();
                restart_below += girth - girth / RESTART_SHRINKAGE;
            }
            // The turn that reaches least far down wins, and of equals the leftmost.
            let (mut reach, mut best) = ((self.cells.side, u32::MAX), None);
            for ((turns, shape), at) in (0..).zip(&self.shapes).zip(&mut cursors) {
                if self.map.find(shape, at, reach.0) && (at.y + shape.height, at.x) < reach {
                    (reach, best) = ((at.y + shape.height, at.x), Some((*at, turns)));
                }
            }
            let Some((at, turns)) = best else { return false };
            self.occupy(piece, scale, at, turns);
            self.places.set(piece, encode(at, turns));
        }
        true
    }

    fn draw(&mut self, piece: u32, scale: i32) {
        let [lying, standing, lying_opposite, standing_opposite] = &mut self.shapes;
        for (turns, shape, opposite) in
            [(0, lying, lying_opposite), (1, standing, standing_opposite)]
        {
            let frame = Frame::new(&self.cells, self.pieces.get(piece).size, scale, turns);
            shape.draw(&self.cells, &frame, self.pieces.outline(piece));
            opposite.draw_opposite(shape);
        }
    }

    fn occupy(&mut self, piece: u32, scale: i32, at: Place, turns: u32) {
        let (own, shape) = (self.pieces.get(piece), &mut self.shapes[turns as usize % 4]);
        let frame = Frame::new(&self.cells, own.size, scale, turns);
        let box_fill = ratio(own.area.get(), mul(own.size.x, own.size.y), 8);
        let shape_fill = ratio(shape.area.into(), (frame.width * frame.height).into(), 8);
        if shape.area < LEAST_HOLLOW_CELLS || 4 * i64::from(box_fill) >= 3 * i64::from(shape_fill) {
            return self.map.occupy(shape, 0..shape.height, at);
        }
        for triangle in self.pieces.triangles(piece) {
            let corners = self.pieces.charts.corners.get(triangle).map(|corner| frame.of(corner));
            let rows = shape.draw_triangle(&self.cells, corners);
            self.map.occupy(shape, rows, at);
        }
    }
}
