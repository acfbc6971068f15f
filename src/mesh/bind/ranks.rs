//! The joints that matter most to a vertex, as *ranks*: a score over the joint's index, best and
//! least first. So neither the order of the joints nor their split among threads matters.

pub(super) const NO_RANK: u32 = u32::MAX;

/// Puts a rank in its place, unless it is there or all that are there come before it.
#[inline]
pub(super) fn insert(ranks: &mut [u32], mut rank: u32) {
    for kept in ranks {
        if rank as u16 == *kept as u16 {
            *kept = rank.min(*kept);
            return;
        }
        (*kept, rank) = (rank.min(*kept), rank.max(*kept));
    }
}

/// The `len` ranks of one vertex or node.
#[inline]
pub(super) fn of(ranks: &[u32], len: usize, index: u32) -> &[u32] {
    let rest = ranks.get((index as usize).saturating_mul(len)..);
    rest.and_then(|rest| rest.get(..len)).unwrap_or_default()
}

/// Ranks a joint at a node by its weight there, out of 65535.
#[inline]
pub(super) fn insert_weight(ranks: &mut [u32], len: usize, node: u32, joint: u16, weight: u16) {
    let rest = ranks.get_mut((node as usize).saturating_mul(len)..);
    if let Some(ranks) = rest.and_then(|rest| rest.get_mut(..len)) {
        insert(ranks, u32::from(!weight) << 16 | u32::from(joint));
    }
}

/// The joints and weights that [`insert_weight`] kept, strongest first.
pub(super) fn weights(ranks: &[u32]) -> impl Iterator<Item = (u16, u32)> {
    ranks.iter().take_while(|&&rank| rank != NO_RANK).map(|&rank| (rank as u16, !rank >> 16))
}
