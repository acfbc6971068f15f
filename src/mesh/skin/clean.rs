//! Influence clean-up: merge, keep the strongest, and round so that the sum is exact.

use core::cmp::Reverse;

use crate::error::{ErrorKind, Result, ensure};
use crate::mesh::{FULL_WEIGHT, Influence, MAX_INFLUENCES};

/// Makes one vertex's influences fit for skinning, and returns how many are left.
///
/// The weights in `raw` may be on any scale. Repeated joints are merged, the strongest `out.len()`
/// are kept, and their weights are rounded by largest remainder to sum to exactly 65535. They are
/// listed strongest first (of equals, the lower joint), and the slots after them are zeroed.
///
/// ```
/// use sinew::mesh::{Influence, clean_influences};
///
/// let raw = [(7, 3), (2, 4), (7, 3)].map(|(joint, weight)| Influence { joint, weight });
/// let mut clean = [Influence::default(); 4];
/// assert_eq!(clean_influences(&raw, &mut clean)?, 2);
/// assert_eq!(clean[0], Influence { joint: 7, weight: 39321 });
/// # Ok::<(), sinew::Error>(())
/// ```
///
/// # Errors
/// `InvalidOption` unless `out` has 1 to 8 slots; `TooLarge` past 65535 influences; `NoWeight`.
pub fn clean_influences(raw: &[Influence], out: &mut [Influence]) -> Result<usize> {
    let clean = Strongest::merged(raw, out.len())?.rounded(FULL_WEIGHT);
    out.iter_mut().zip(clean).for_each(|(slot, influence)| *slot = influence);
    Ok(listed(&clean))
}

/// As [`clean_influences`], to byte weights that sum to exactly 255, as GPUs often take them.
///
/// # Errors
/// As for [`clean_influences`], and `LengthMismatch` between `joints` and `weights`.
pub fn clean_influences_u8(
    raw: &[Influence],
    joints: &mut [u16],
    weights: &mut [u8],
) -> Result<usize> {
    ensure(joints.len() == weights.len(), ErrorKind::LengthMismatch.of(&c"weights"))?;
    let clean = Strongest::merged(raw, joints.len())?.rounded(u8::MAX.into());
    for ((joint, weight), influence) in joints.iter_mut().zip(weights).zip(clean) {
        (*joint, *weight) = (influence.joint, influence.weight as u8);
    }
    Ok(listed(&clean))
}

fn listed(influences: &[Influence]) -> usize {
    influences.iter().filter(|influence| influence.weight > 0).count()
}

/// The joints with the largest weights of those offered, largest first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strongest {
    ranked: [(u32, Reverse<u16>); MAX_INFLUENCES],
    limit: usize,
}

impl Strongest {
    pub const fn new(limit: usize) -> Self {
        Self { ranked: [(0, Reverse(0)); MAX_INFLUENCES], limit }
    }

    fn merged(raw: &[Influence], limit: usize) -> Result<Self> {
        ensure((1..=MAX_INFLUENCES).contains(&limit), ErrorKind::InvalidOption.of(&c"limit"))?;
        // This keeps a joint's sum within 32 bits.
        ensure(raw.len() <= u16::MAX.into(), ErrorKind::TooLarge.of(&c"influences"))?;
        let mut strongest = Self::new(limit);
        let weighted = raw.iter().filter(|influence| influence.weight > 0);
        for (index, influence) in weighted.clone().enumerate() {
            let same = |other: &&Influence| other.joint == influence.joint;
            if !weighted.clone().take(index).any(|other| same(&other)) {
                let sum = weighted.clone().filter(same).map(|other| u32::from(other.weight)).sum();
                strongest.offer(influence.joint, sum);
            }
        }
        ensure(strongest.ranked[0].0 > 0, ErrorKind::NoWeight.into()).map(|()| strongest)
    }

    /// Considers a joint that has not been offered before.
    pub fn offer(&mut self, joint: u16, weight: u32) {
        let mut moving = (weight, Reverse(joint));
        for kept in self.ranked.iter_mut().take(self.limit) {
            if moving > *kept {
                core::mem::swap(kept, &mut moving);
            }
        }
    }

    /// Weights that sum to `full`, unless nothing has any.
    pub fn rounded(&self, full: u16) -> [Influence; MAX_INFLUENCES] {
        let total: u64 = self.ranked.iter().map(|&(weight, _)| u64::from(weight)).sum();
        let mut clean = [Influence::default(); MAX_INFLUENCES];
        let (mut remainders, mut spare) = ([0; MAX_INFLUENCES], full);
        let slots = clean.iter_mut().zip(&mut remainders);
        for ((slot, remainder), &(weight, _)) in slots.zip(&self.ranked).filter(|(_, s)| s.0 > 0) {
            let exact = u64::from(weight) * u64::from(full);
            slot.weight = exact.checked_div(total).unwrap_or(0) as u16;
            *remainder = exact - u64::from(slot.weight) * total;
            spare -= slot.weight;
        }
        for (index, (slot, &(_, Reverse(joint)))) in
            clean.iter_mut().zip(&self.ranked).enumerate().filter(|(_, (_, s))| s.0 > 0)
        {
            let rank = |slot: usize| (remainders.get(slot), Reverse(slot));
            let ahead = (0..MAX_INFLUENCES).filter(|&other| rank(other) > rank(index)).count();
            slot.weight += u16::from(ahead < spare.into());
            slot.joint = if slot.weight > 0 { joint } else { 0 };
        }
        clean
    }
}
