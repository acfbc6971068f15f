//! A modifier stack that holds its own entries.

use core::ops::{Deref, DerefMut};

use super::Modifier2;
use crate::error::{ErrorKind, Result, ensure};

/// Up to `N` modifiers, in the order that they run. It lends itself as a slice of them.
///
/// ```
/// use sinew::ik::{Modifier2, ModifierStack2, TwoBone2Options, modifiers2_scratch_len, run_modifiers2};
/// use sinew::math::{Fx, Vec2};
/// use sinew::skeleton::{Bone2, BonePose2, Rig2, Skeleton2};
///
/// let length = Fx::from_int(50);
/// let bones = [Bone2::root(Vec2::ZERO, length), Bone2::child(0, Vec2::from_ints(50, 0), length)];
/// let mut pose = [BonePose2::default(); 2];
/// let mut arm = Skeleton2::at_rest(Rig2::new(&bones)?, &mut pose)?;
///
/// let mut stack = ModifierStack2::<4>::new();
/// let hand = stack.push(Modifier2::two_bone(&arm, 0, 1, Vec2::ZERO, &TwoBone2Options::new())?)?;
/// stack[hand].target = Vec2::from_ints(0, 100);
/// run_modifiers2(&mut arm, &stack, &mut [0; modifiers2_scratch_len(2, 0)], None)?;
/// assert_eq!(arm.world_tip(1)?, Vec2::from_ints(0, 100));
/// # Ok::<(), sinew::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ModifierStack2<const N: usize>(heapless::Vec<Modifier2, N>);

impl<const N: usize> ModifierStack2<N> {
    /// An empty stack.
    pub const fn new() -> Self {
        Self(heapless::Vec::new())
    }

    /// Adds a modifier to run last, and returns its index.
    ///
    /// # Errors
    /// `CapacityFull`.
    pub fn push(&mut self, modifier: Modifier2) -> Result<usize> {
        let index = self.len();
        self.insert(index, modifier).map(|()| index)
    }

    /// Adds a modifier to run before the one at `index`.
    ///
    /// # Errors
    /// `IndexOutOfRange` or `CapacityFull`.
    pub fn insert(&mut self, index: usize, modifier: Modifier2) -> Result<()> {
        ensure(index <= self.len(), ErrorKind::IndexOutOfRange.at(&c"modifier", index))?;
        self.0.insert(index, modifier).map_err(|_| ErrorKind::CapacityFull.of(&c"stack"))
    }

    /// Takes out the modifier at `index`, if there is one. Those after it move up.
    pub fn remove(&mut self, index: usize) -> Option<Modifier2> {
        (index < self.len()).then(|| self.0.remove(index))
    }

    /// Takes out every modifier.
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl<const N: usize> Deref for ModifierStack2<N> {
    type Target = [Modifier2];
    fn deref(&self) -> &[Modifier2] {
        &self.0
    }
}

impl<const N: usize> DerefMut for ModifierStack2<N> {
    fn deref_mut(&mut self) -> &mut [Modifier2] {
        &mut self.0
    }
}

#[cfg(feature = "defmt-1")]
impl<const N: usize> defmt::Format for ModifierStack2<N> {
    fn format(&self, f: defmt::Formatter<'_>) {
        self.0.as_slice().format(f);
    }
}
