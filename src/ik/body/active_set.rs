//! The best step within the bounds, by the primal active-set method.
//!
//! [`plan`](crate::ik::dls::plan) pins every joint that overshoots at once, and for good. That is
//! quick, but can pin so many that the step leads uphill. Here the step only ever improves: it goes
//! as far as the first bound in its way, and a joint that would leave its bound is freed again.

use super::model::Model;
use crate::ik::dls::{Column, LinearModel};
use crate::math::kernel::{ONE, mul_unit, ratio};
use crate::skeleton::limits::between;

/// How many times the bounds that hold may change.
const MOST_ROUNDS: usize = 12;

/// A pinned joint that would move by no more than this stays pinned: it is rounding.
const LEAST_RELEASE: i32 = 16;

/// Writes each column's step.
#[inline(never)]
pub(super) fn plan_exactly(model: &mut Model<'_>, columns: &mut [Column]) {
    columns.iter_mut().for_each(|column| column.step = 0);
    for _ in 0..MOST_ROUNDS {
        model.solve(columns);
        let ways = columns
            .iter()
            .enumerate()
            .map(|(index, column)| way_open(model.wanted(index, column), column));
        let fraction = ways.min().unwrap_or(ONE);
        for (index, column) in columns.iter_mut().enumerate() {
            let wanted = model.wanted(index, column);
            let (least, most) = column.step_range();
            if fraction == ONE {
                column.step = between(wanted, least, most);
            } else if way_open(wanted, column) == fraction {
                column.step = between(wanted, least, most);
                model.pin(index, column);
            } else {
                let change = mul_unit(wanted.saturating_sub(column.step), fraction);
                column.step = between(column.step.saturating_add(change), least, most);
            }
        }
        if fraction == ONE && !release_one(model, columns) {
            break;
        }
    }
}

/// The fraction of the way from a column's step to `wanted` that lies within its bounds.
fn way_open(wanted: i32, column: &Column) -> i32 {
    let (least, most) = column.step_range();
    let (from, allowed) = (i64::from(column.step), between(wanted, least, most));
    if allowed == wanted {
        return ONE;
    }
    ratio(i64::from(allowed) - from, i64::from(wanted) - from, 30).min(ONE - 1)
}

/// Frees the pinned column that would go farthest from its bound, if there is one.
fn release_one(model: &mut Model<'_>, columns: &[Column]) -> bool {
    let (mut chosen, mut farthest) = (None, LEAST_RELEASE);
    for (index, column) in columns.iter().enumerate().filter(|&(index, _)| model.is_pinned(index)) {
        let (least, most) = column.step_range();
        let inwards = (between(model.wanted_if_free(index), least, most) - column.step).abs();
        if inwards > farthest {
            (chosen, farthest) = (Some((index, column)), inwards);
        }
    }
    chosen.map(|(index, column)| model.release(index, column)).is_some()
}
