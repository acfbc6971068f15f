//! The caller's list of changed rectangles, in which an empty one is a free slot.

use crate::image::{MAX_SIDE, Rect};

/// The costs of taking a free slot and of joining a rectangle that is apart. An area is at most
/// 2²⁸, so both are dearer than any growth.
const FREE_SLOT: u32 = 1 << 29;
const APART: u32 = 1 << 30;

/// Grows a rectangle that `new` touches, or else takes a free slot, or else grows the one that
/// gains the least area.
pub(super) fn record(slots: &mut [Rect], new: Rect) {
    let area = |rect: Rect| rect.width.min(MAX_SIDE) * rect.height.min(MAX_SIDE);
    let cost = |slot: Rect| {
        let touches = slot.x <= new.right()
            && new.x <= slot.right()
            && slot.y <= new.bottom()
            && new.y <= slot.bottom();
        let growth = area(slot.union(new)).saturating_sub(area(slot));
        match (slot.is_empty(), touches) {
            (false, true) => growth,
            (true, _) => FREE_SLOT,
            (false, false) => APART | growth,
        }
    };
    if !new.is_empty()
        && let Some(slot) = slots.iter_mut().min_by_key(|slot| cost(**slot))
    {
        *slot = slot.union(new);
    }
}
