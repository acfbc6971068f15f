//! The 2D skeleton: a constant rig, a separate pose, and an editor for rigs that change.

mod bone;
mod editor;
mod frame;
mod name;
mod nodes;
mod order;
mod owned;
mod rig;
mod skeleton;

pub use bone::{Bone2, BonePose2};
pub use editor::{Editor2, Editor2State};
pub use name::BoneName;
pub use nodes::{Node2, Node2Info, NodeId, NodeRole};
pub use owned::OwnedSkeleton2;
pub use rig::{Inheritance, Rig2};
pub use skeleton::{Polar, Skeleton2};

pub(crate) use frame::{Fine, Frame2};
