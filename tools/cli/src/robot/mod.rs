//! URDF rigs: the tree of joints, and the chain between two of its links.

mod path;
mod tree;
mod xml;

pub use path::{ChainPath, MovingJoint};
pub use tree::{Joint, JointKind, Mimic, Robot};
