//! What the tree solver keeps for each joint, in the caller's plain words.

use core::array::from_fn;
use core::iter::successors;
use core::marker::PhantomData;

use crate::math::Quat;
use crate::math::work::V3;

/// The words for each joint.
pub(super) const WORDS: usize = 25;

/// Where the joint is, rescaled.
pub(super) const POSITION: Field<V3> = Field(0, PhantomData);
/// Its orientation in the targets' space.
pub(super) const WORLD: Field<Quat> = Field(3, PhantomData);
/// Its rotation, now and at best.
pub(super) const LOCAL: Field<Quat> = Field(7, PhantomData);
pub(super) const BEST: Field<Quat> = Field(11, PhantomData);
/// Its rotation as it came in, with the bone swung back to its rest direction.
pub(super) const TWIST: Field<Quat> = Field(15, PhantomData);
/// The direction of its first child that lies apart from it, in its own space; or zero.
pub(super) const BONE: Field<V3> = Field(19, PhantomData);
/// An end has no bone, and keeps its rescaled target in that place.
pub(super) const TARGET: Field<V3> = BONE;
/// Indices, or 0 for none: the root is no joint's child.
pub(super) const FIRST_CHILD: Field<u32> = Field(22, PhantomData);
pub(super) const NEXT_SIBLING: Field<u32> = Field(23, PhantomData);
/// The length of the bones from the root to the joint, in least significant bits.
pub(super) const REACH: Field<u32> = Field(24, PhantomData);

/// A value's place among a joint's words.
#[derive(Clone, Copy)]
pub(super) struct Field<T>(usize, PhantomData<T>);

/// A value that is kept as up to four words.
pub(super) trait Stored: Copy {
    const WORDS: usize;
    fn to_words(self) -> [i32; 4];
    fn from_words(words: [i32; 4]) -> Self;
}

impl Stored for u32 {
    const WORDS: usize = 1;
    fn to_words(self) -> [i32; 4] {
        [self as i32, 0, 0, 0]
    }
    fn from_words([word, ..]: [i32; 4]) -> Self {
        word as u32
    }
}

impl Stored for V3 {
    const WORDS: usize = 3;
    fn to_words(self) -> [i32; 4] {
        [self.x, self.y, self.z, 0]
    }
    fn from_words([x, y, z, _]: [i32; 4]) -> Self {
        Self::new(x, y, z)
    }
}

impl Stored for Quat {
    const WORDS: usize = 4;
    fn to_words(self) -> [i32; 4] {
        self.to_bits()
    }
    fn from_words(words: [i32; 4]) -> Self {
        Self::from_bits(words)
    }
}

/// The words of every joint. Past the last joint they read as 0.
pub(super) struct Nodes<'a>(pub &'a mut [[u32; WORDS]]);

impl Nodes<'_> {
    #[inline]
    pub fn get<T: Stored>(&self, joint: usize, field: Field<T>) -> T {
        let words = self.0.get(joint).unwrap_or(&[0; WORDS]);
        T::from_words(from_fn(|index| words.get(field.0 + index).map_or(0, |&word| word as i32)))
    }

    #[inline]
    pub fn set<T: Stored>(&mut self, joint: usize, field: Field<T>, value: T) {
        let words =
            self.0.get_mut(joint).and_then(|words| words.get_mut(field.0..field.0 + T::WORDS));
        for (word, bits) in words.unwrap_or_default().iter_mut().zip(value.to_words()) {
            *word = bits as u32;
        }
    }

    pub fn children(&self, joint: usize) -> impl Iterator<Item = usize> + Clone {
        let link =
            |joint, field| Some(self.get::<u32>(joint, field) as usize).filter(|&next| next != 0);
        successors(link(joint, FIRST_CHILD), move |&child| link(child, NEXT_SIBLING))
    }

    pub fn is_end(&self, joint: usize) -> bool {
        self.get(joint, FIRST_CHILD) == 0
    }

    /// The joint's child, if it has exactly one.
    pub fn only_child(&self, joint: usize) -> Option<usize> {
        self.children(joint).next().filter(|&child| self.get(child, NEXT_SIBLING) == 0)
    }

    pub fn ends(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.0.len()).filter(|&joint| self.is_end(joint))
    }
}
