//! Welding: one number for all the vertices at one position.

use super::sort::sort_by_key;

/// Numbers the distinct positions in rising order, and returns how many there are.
///
/// `ids` gets each vertex's number, and `order`, which is as long, starts with a vertex at each
/// position. A position is any key, so a caller can weld on a coarser grid.
pub(crate) fn weld<K: Ord>(
    position: impl Fn(u32) -> K,
    order: &mut [u32],
    ids: &mut [u32],
) -> usize {
    order.iter_mut().enumerate().for_each(|(vertex, slot)| *slot = vertex as u32);
    sort_by_key(order, &position);
    let (mut count, mut last) = (0, None);
    for place in 0..order.len() {
        let Some(&vertex) = order.get(place) else { break };
        let here = Some(position(vertex));
        if here != last
            && let Some(first) = order.get_mut(count)
        {
            (*first, last, count) = (vertex, here, count + 1);
        }
        if let Some(id) = ids.get_mut(vertex as usize) {
            *id = (count as u32).wrapping_sub(1);
        }
    }
    count
}
