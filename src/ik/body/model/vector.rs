//! The vector forms of a model's long sums. Those are exact, so their order changes no bit.

use super::{Model, without_pinned};
use crate::ik::dls::{Factor, Pivot};
use crate::math::lanes::{Kernel, Lanes, MOST_LANES, Transpose, Wide};

/// `Model::factorize`, a column at a time, since the entries of one do not wait for each other.
pub(super) struct Factorize<'a, 'b>(pub &'a mut Model<'b>);

impl Kernel for Factorize<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self(model) = self;
        let (jacobian, width, factor) = (model.jacobian, model.degrees.len(), &mut model.factor);
        let rows = factor.pivots.len();
        for column in 0..rows {
            let mut rates = (jacobian, column * width);
            if model.has_pinned {
                let all = jacobian.get(column * width..).unwrap_or_default();
                rates = (without_pinned(all, model.degrees, model.free_row), 0);
            }
            let last_rates = Tail::<V>::of(rates, width);
            let last_entries = Tail::<V>::of((factor.entries, column * rows), column);
            let damping =
                if column < model.held_rows { model.least_damping } else { model.damping };
            let mut pivot = Pivot::UNSET;
            for row in column..rows {
                let entries = &*factor.entries;
                let sum = last_rates.products(rates, (jacobian, row * width))
                    - last_entries.products((entries, column * rows), (entries, row * rows));
                if row == column {
                    pivot = Pivot::damped(sum.total(), damping.lambda());
                    factor.set_pivot(row, pivot);
                } else {
                    factor.set_entry(row, column, pivot.divide(sum.total()));
                }
            }
        }
    }
}

/// A matrix, and where in it a row starts.
type Row<'a> = (&'a [i32], usize);

/// The last set of lanes of a row, with zeros past its end.
struct Tail<V> {
    start: usize,
    lanes: V,
    is_inside: V,
}

impl<V: Lanes> Tail<V> {
    #[inline(always)]
    fn of(row: Row<'_>, len: usize) -> Self {
        let start = len.saturating_sub(1) / V::COUNT * V::COUNT;
        let is_inside = V::indices().less_than(V::splat((len - start) as i32));
        Self { start, lanes: load::<V>(row, start) & is_inside, is_inside }
    }

    /// The dot product of this tail's `row` with another, still spread over the lanes.
    #[inline(always)]
    fn products(&self, row: Row<'_>, other: Row<'_>) -> V::Wide {
        // Both are masked, so that a memory checker sees no use of scratch that was never written.
        let mut sum = self.lanes.times(load::<V>(other, self.start) & self.is_inside);
        let mut at = 0;
        while at < self.start
            && let (Some(a), Some(b)) = (load_whole(row, at), load_whole(other, at))
        {
            (sum, at) = (sum.plus(a, b), at + V::COUNT);
        }
        sum
    }
}

#[inline(always)]
fn load_whole<V: Lanes>((words, start): Row<'_>, at: usize) -> Option<V> {
    V::load_whole(words.get(start + at..start + at + V::COUNT)?)
}

/// A row's words from `at` on. They run into the next row, and past the matrix into zeros.
#[inline(always)]
fn load<V: Lanes>(row: Row<'_>, at: usize) -> V {
    #[cold]
    #[inline(never)]
    fn padded(words: &[i32], first: usize) -> [i32; MOST_LANES] {
        core::array::from_fn(|lane| words.get(first + lane).copied().unwrap_or(0))
    }
    match load_whole(row, at) {
        Some(lanes) => lanes,
        None => V::load(&padded(row.0, row.1 + at)),
    }
}

/// `Model::step_of` for every column, into `free_row`. It says whether it could.
pub(super) struct FindSteps<'a, 'b>(pub &'a mut Model<'b>);

impl Kernel for FindSteps<'_, '_> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Lanes>(self) -> bool {
        let Self(model) = self;
        let Ok(bits @ 1..=64) = u32::try_from(-model.to_turns()) else { return false };
        let width = model.degrees.len();
        let groups = model.free_row.chunks_mut(V::COUNT).take(width.div_ceil(V::COUNT));
        for (group, steps) in groups.enumerate() {
            let (mut sum, mut start) = (V::Wide::splat(0), 0);
            for &part in &*model.solution {
                sum = sum.plus(V::splat(part), load((model.jacobian, start), group * V::COUNT));
                start += width;
            }
            rounded::<V>(sum, bits).store(steps);
        }
        true
    }
}

/// Over 2^`bits`, to nearest and saturated, for `bits` from 1 to 64.
#[inline(always)]
fn rounded<V: Lanes>(sum: V::Wide, bits: u32) -> V {
    if bits > 32 {
        return ((sum.high() >> (bits - 33)) + V::splat(1)) >> 1;
    }
    let sum = sum + V::Wide::half(bits);
    let sign = sum.high() >> 31;
    (sum.high() >> (bits - 1)).equals(sign).select(sum.narrow(bits), sign ^ V::splat(i32::MAX))
}
