//! The chain solver: damped least squares over hinges, slides and balls with limits.

mod ball;
mod frame;
mod joint;
mod options;
mod problem;
mod search;
mod step;
mod table;

pub use joint::{ChainJoint, ChainJointKind, JointValue};
pub use options::{ChainOptions, ChainTarget};
pub use search::{chain_scratch_len, solve_chain};
pub use table::Chain;
