//! FABRIK: the ends are dragged to their targets and the root back to its place, in turn.
//!
//! A. Aristidou and J. Lasenby, "FABRIK: A fast, iterative solver for the Inverse Kinematics
//! problem", Graphical Models 73(5), 2011.
//!
//! On bare points the tip is dragged a little past its target, which is successive over-relaxation.

mod bones;
mod joint;
mod nodes;
mod passes;
mod points;
mod search;
mod tree;

pub use bones::{fabrik_from_pose, fabrik_to_pose};
pub use joint::{FabrikJoint, FabrikLimit};
pub use points::{fabrik_scratch_len, solve_fabrik};
pub use search::FabrikOptions;
pub use tree::{fabrik_tree_scratch_len, solve_fabrik_tree};
