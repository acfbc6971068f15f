//! One direction across a map, which may repeat past its edges.

use core::ops::Range;

#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub size: u32,
    pub repeats: bool,
}

impl Axis {
    /// The texel `by` places from another, if filtering can get there.
    #[inline]
    pub fn step(self, from: u32, by: i32) -> Option<u32> {
        let to = from.wrapping_add_signed(by);
        if to < self.size {
            return Some(to);
        }
        let wrapped = if by < 0 { to.wrapping_add(self.size) } else { to.wrapping_sub(self.size) };
        (self.repeats && wrapped < self.size).then_some(wrapped)
    }

    /// The texels within `margin` of some: those beside them, and those past each edge.
    #[inline]
    pub fn widened(self, texels: Range<u32>, margin: u32) -> [Range<u32>; 3] {
        let (size, end) = (self.size, texels.end + margin);
        let [before, after] = [margin.saturating_sub(texels.start), end.saturating_sub(size)]
            .map(|past| if self.repeats { past.min(size) } else { 0 });
        [texels.start.saturating_sub(margin)..end.min(size), size - before..size, 0..after]
    }
}
