//! The arithmetic of linear blending, which the vector kernels repeat bit for bit.
//!
//! Sums wrap, so that a palette that was overwritten gives wrong numbers and nothing worse.

use core::array::from_fn;

use crate::error::{ErrorKind, Result, ensure};
use crate::math::kernel::{leading_zeros, mul};
use crate::mesh::{FULL_WEIGHT, Influences};
use crate::simd::skin::format::{Entry, INVERSE_ROOT, TOP_BIT, Tables, word_of};

/// The word whose product with a full weight is `value`, which leaves 2¹⁶ of room in its `i32`.
pub(super) fn encode(value: i32) -> u32 {
    // Times 256/65535.
    let scaled = (value + (value >> 16) + 128) >> 8;
    ((scaled >> 8) << 16 | scaled & 0xff) as u32
}

/// Calls `visit` with each joint and weight of a vertex, and the sum of the weights before it.
/// `visit` returns `None` for a joint that it does not know.
#[inline(always)]
pub(super) fn for_each_influence(
    influences: &Influences<'_>,
    vertex: usize,
    mut visit: impl FnMut(usize, i32, i32) -> Option<()>,
) -> Result<()> {
    let mut sum = 0;
    for (joints, weights) in influences.joints.iter().zip(&influences.weights) {
        let (Some(joints), Some(weights)) = (joints.get(vertex), weights.get(vertex)) else {
            break;
        };
        for (&joint, &weight) in joints.iter().zip(&weights).filter(|&(_, &weight)| weight > 0) {
            visit(joint.into(), weight.into(), sum)
                .ok_or(ErrorKind::IndexOutOfRange.at(&c"joint of vertex", vertex))?;
            sum += i32::from(weight);
        }
    }
    ensure(sum == FULL_WEIGHT.into(), ErrorKind::WeightSum.at(&c"vertex", vertex))
}

/// A vertex's own matrix, laid out as an [`Entry`].
pub(super) struct Blended([i32; 16]);

impl Blended {
    #[inline]
    pub fn of(table: &[Entry], influences: &Influences<'_>, vertex: usize) -> Result<Self> {
        let mut sums = [0_i32; 16];
        for_each_influence(influences, vertex, |joint, w, before| {
            // Rounding the running sum makes the `v` add up to exactly 256, so that joints with
            // one matrix give that matrix, however they share the vertex.
            let v = ((before + w + 128) >> 8) - ((before + 128) >> 8);
            for (sum, &word) in sums.iter_mut().zip(table.get(joint + 1)?) {
                let (a, b) = (word as i32 >> 16, i32::from(word as i16));
                *sum = sum.wrapping_add(a * w).wrapping_add(b * v);
            }
            Some(())
        })?;
        Ok(Self(sums))
    }

    #[inline]
    fn row_times(&self, row: usize, vector: [i32; 3]) -> i64 {
        let term = |column: usize| mul(self.0[word_of(row, column)], vector[column]);
        term(0).wrapping_add(term(1)).wrapping_add(term(2))
    }

    /// Where a point goes.
    #[inline]
    pub fn place(&self, point: [i32; 3], tables: &Tables<'_>) -> [i64; 3] {
        from_fn(|row| {
            let moved = mul(self.0[word_of(row, 3)], tables.translation_scale);
            let half = 1 << tables.factor_bits >> 1;
            self.row_times(row, point).wrapping_add(moved + half) >> tables.factor_bits
        })
    }

    /// Which way a direction points afterwards; within ±2³⁰ for each unit of its length.
    #[inline]
    pub fn transform_direction(&self, direction: [i32; 3]) -> [i32; 3] {
        from_fn(|row| (self.row_times(row, direction) >> 32) as i32)
    }
}

/// The Q2.30 direction of any vector, to 15 bits; 0 for one that has all but vanished.
#[inline]
pub(super) fn unit(vector: [i32; 3]) -> [i32; 3] {
    let sizes = vector.iter().fold(256, |bits, component| bits | component.unsigned_abs());
    let shift = leading_zeros(sizes).saturating_sub(31 - TOP_BIT);
    let short = vector.map(|component| ((component << shift >> 15) + 1) >> 1);
    let square: u32 = short.iter().map(|&part| i32::from(part as i16).pow(2) as u32).sum();
    let large = u32::from(square >= 1 << 30);
    let square = square >> (2 * large);
    let (segment, t) = ((square >> 27) as usize % 8, (square >> 12) as i32 & 0x7fff);
    let terms = INVERSE_ROOT.iter().rev().map(|terms| terms[segment]);
    let inverse = terms.fold(0, |sum, term| term - ((sum * t + (1 << 14)) >> 15));
    short.map(|part| part.wrapping_mul(inverse >> large))
}
