//! Scratch words as tables. A caller can hand back any words, so no index may be trusted.

/// Reading past the end gives zeros, and writing there does nothing.
pub(super) trait Table<T> {
    fn at(&self, index: u32) -> T;
    fn put(&mut self, index: u32, value: T);
    fn update(&mut self, index: u32, change: impl FnOnce(T) -> T);
}

impl<T: Copy + Default> Table<T> for [T] {
    #[inline]
    fn at(&self, index: u32) -> T {
        self.get(index as usize).copied().unwrap_or_default()
    }

    #[inline]
    fn put(&mut self, index: u32, value: T) {
        self.update(index, |_| value);
    }

    #[inline]
    fn update(&mut self, index: u32, change: impl FnOnce(T) -> T) {
        if let Some(slot) = self.get_mut(index as usize) {
            *slot = change(*slot);
        }
    }
}

/// Splits off the first `len` words.
pub(super) fn take<'a>(words: &mut &'a mut [u32], len: usize) -> &'a mut [u32] {
    let (part, rest) = core::mem::take(words).split_at_mut_checked(len).unwrap_or_default();
    *words = rest;
    part
}

/// Disjoint sets, each known by its lowest member.
pub(super) struct Sets<'a>(&'a mut [u32]);

impl<'a> Sets<'a> {
    pub fn singles(words: &'a mut [u32]) -> Self {
        words.iter_mut().enumerate().for_each(|(member, parent)| *parent = member as u32);
        Self(words)
    }

    pub fn lowest(&mut self, mut member: u32) -> u32 {
        while self.0.at(member) < member {
            let grandparent = self.0.at(self.0.at(member));
            self.0.put(member, grandparent);
            member = grandparent;
        }
        member
    }

    pub fn unite(&mut self, first: u32, second: u32) {
        let (first, second) = (self.lowest(first), self.lowest(second));
        self.0.put(first.max(second), first.min(second));
    }

    /// Leaves each member's word holding the lowest member of its set.
    pub fn flatten(self) {
        for member in 0..self.0.len() as u32 {
            self.0.put(member, self.0.at(self.0.at(member)));
        }
    }
}
