//! A 2D skeleton that holds its own storage.

use heapless::Vec;

use super::{Bone2, BonePose2, Editor2, Editor2State, Inheritance, Node2, Skeleton2};
use crate::math::Transform2;

/// A 2D skeleton with room for `N` nodes, bones and groups together.
///
/// ```
/// use sinew::math::{Fx, Transform2, Vec2};
/// use sinew::skeleton::{NodeId, OwnedSkeleton2};
///
/// let mut puppet = OwnedSkeleton2::<8>::new();
/// let mut editor = puppet.edit();
/// let arm = editor.add_bone(NodeId::SKELETON, "arm", Transform2::IDENTITY, Fx::from_int(50))?;
/// let wrist = Transform2::from_position(Vec2::from_ints(50, 0));
/// let hand = editor.add_bone(arm, "hand", wrist, Fx::from_int(10))?;
/// let hand = editor.index(hand)?;
/// assert_eq!(puppet.skeleton().world_tip(hand)?, Vec2::from_ints(60, 0));
/// # Ok::<(), sinew::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct OwnedSkeleton2<const N: usize> {
    /// Where the skeleton lies in the world.
    pub transform: Transform2,
    /// How its bones inherit.
    pub inheritance: Inheritance,
    state: Editor2State,
    bones: Vec<Bone2, N>,
    pose: Vec<BonePose2, N>,
    nodes: Vec<Node2, N>,
}

impl<const N: usize> OwnedSkeleton2<N> {
    /// An empty skeleton at the world's origin, with matrix inheritance.
    pub const fn new() -> Self {
        Self {
            transform: Transform2::IDENTITY,
            inheritance: Inheritance::Matrix,
            state: Editor2State::new(),
            bones: Vec::new(),
            pose: Vec::new(),
            nodes: Vec::new(),
        }
    }

    /// The nodes, to look up and to change.
    pub fn edit(&mut self) -> Editor2<'_> {
        let (bones, pose) = (filled(&mut self.bones), filled(&mut self.pose));
        Editor2::unchecked(&mut self.state, bones, pose, filled(&mut self.nodes))
    }

    /// The bones, to pose and to solve.
    pub fn skeleton(&mut self) -> Skeleton2<'_> {
        let (transform, inheritance) = (self.transform, self.inheritance);
        self.edit().into_skeleton(inheritance).with_transform(transform)
    }
}

impl<const N: usize> Default for OwnedSkeleton2<N> {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(feature = "defmt-1")]
impl<const N: usize> defmt::Format for OwnedSkeleton2<N> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "OwnedSkeleton2 {{ {}, {} }}", self.transform, self.state);
    }
}

/// All of a vector's room, which is first written on first use.
fn filled<T: Default, const N: usize>(storage: &mut Vec<T, N>) -> &mut [T] {
    while storage.push(T::default()).is_ok() {}
    storage
}
