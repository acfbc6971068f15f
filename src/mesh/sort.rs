//! Sorting in place, with no recursion and no path to a panic, which `core`'s sorts both have.

/// Heapsort. Items with equal keys end in an order that depends only on the input.
pub(crate) fn sort_by_key<T: Copy, K: Ord>(items: &mut [T], key: impl Fn(T) -> K) {
    for root in (0..items.len() / 2).rev() {
        sift_down(items, root, &key);
    }
    let mut heap = items;
    while let Some((last, rest)) = heap.split_last_mut() {
        let Some(greatest) = rest.first_mut() else { break };
        core::mem::swap(greatest, last);
        sift_down(rest, 0, &key);
        heap = rest;
    }
}

#[inline]
fn sift_down<T: Copy, K: Ord>(heap: &mut [T], mut hole: usize, key: &impl Fn(T) -> K) {
    let Some(&moving) = heap.get(hole) else { return };
    let moving_key = key(moving);
    while let Some(&left) = heap.get(2 * hole + 1) {
        let right = heap.get(2 * hole + 2).filter(|&&right| key(right) > key(left));
        let (place, child) = right.map_or((2 * hole + 1, left), |&right| (2 * hole + 2, right));
        let Some(slot) = heap.get_mut(hole).filter(|_| key(child) > moving_key) else { break };
        (*slot, hole) = (child, place);
    }
    if let Some(slot) = heap.get_mut(hole) {
        *slot = moving;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_sorts_as_the_standard_sort_does() {
        let mut random = fastrand::Rng::with_seed(5);
        for len in 0..=64 {
            let mut ours: [u8; 64] = core::array::from_fn(|_| random.u8(..40));
            let mut theirs = ours;
            super::sort_by_key(&mut ours[..len], |item| item);
            theirs[..len].sort_unstable();
            assert_eq!(ours, theirs);
        }
    }
}
