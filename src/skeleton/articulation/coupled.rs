//! Keeping a list of couplings, and the limits of the values in it.

use super::Coupling;
use crate::skeleton::limits::between;

/// Values by their index in an articulation, wherever they are kept.
pub(crate) trait CoupledValues {
    /// `None` for a value that is not in play, whose couplings are then passed over.
    fn get(&self, index: u16) -> Option<i32>;
    fn set(&mut self, index: u16, value: i32);
    /// The limits of a hinge or a slide; `None` for a value that its followers cannot hold back.
    fn range(&self, index: u16) -> Option<(i32, i32)>;
}

/// Sets each follower from its leaders, after moving those back where it would pass a limit.
#[inline(never)]
pub(crate) fn enforce_couplings(couplings: &[Coupling], values: &mut impl CoupledValues) {
    if !follow(couplings, values, false) {
        for group in Groups(couplings).rev() {
            hold_back(group, values);
        }
        follow(couplings, values, true);
    }
}

/// The runs of couplings that have one follower.
struct Groups<'a>(&'a [Coupling]);

impl<'a> Iterator for Groups<'a> {
    type Item = &'a [Coupling];

    fn next(&mut self) -> Option<Self::Item> {
        let follower = self.0.first()?.follower;
        self.0.split_off(..self.0.iter().take_while(|row| row.follower == follower).count())
    }
}

impl DoubleEndedIterator for Groups<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let follower = self.0.last()?.follower;
        let count = self.0.iter().rev().take_while(|row| row.follower == follower).count();
        self.0.split_off(self.0.len() - count..)
    }
}

/// A group's follower, and the value that its leaders give it.
fn led(group: &[Coupling], values: &impl CoupledValues) -> Option<(u16, i32)> {
    let add =
        |sum: i32, row: &Coupling| Some(sum.saturating_add(row.follow(values.get(row.leader)?)));
    Some((group.first()?.follower, group.iter().try_fold(0, add)?))
}

/// Sets every follower, and returns whether all were within their limits.
fn follow(couplings: &[Coupling], values: &mut impl CoupledValues, stop_at_limits: bool) -> bool {
    let mut all_legal = true;
    for group in Groups(couplings) {
        let Some((follower, value)) = led(group, values) else { continue };
        let legal = values.range(follower).map_or(value, |(min, max)| between(value, min, max));
        all_legal &= legal == value;
        values.set(follower, if stop_at_limits { legal } else { value });
    }
    all_legal
}

/// Moves a group's leaders until they give their follower the legal value nearest to its present
/// one, which its own followers may have moved.
fn hold_back(group: &[Coupling], values: &mut impl CoupledValues) -> Option<()> {
    let follower = group.first()?.follower;
    let ((min, max), present) = (values.range(follower)?, values.get(follower)?);
    let wanted = between(present, min, max);
    let direction = wanted.cmp(&led(group, values)?.1);
    for row in group {
        let value = led(group, values)?.1;
        if wanted.cmp(&value) != direction {
            break;
        }
        let (Some((min, max)), Some(leader)) = (values.range(row.leader), values.get(row.leader))
        else {
            continue;
        };
        let moved = leader.saturating_add(row.lead(wanted.saturating_sub(value)));
        values.set(row.leader, between(moved, min, max));
    }
    Some(())
}
