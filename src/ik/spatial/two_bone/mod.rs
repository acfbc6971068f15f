//! Two-bone IK in space: an arm or a leg, in closed form.

mod batch;
mod pairs;
mod plane;
mod pose;
mod segments;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod single;
mod solution;
mod solve;
mod stretch;
#[cfg(test)]
mod tests;
mod triangle;
mod types;

#[cfg(feature = "ffi")]
pub(crate) use batch::solve_two_bone3_batch_into;
pub use batch::{Limb3Batch, solve_two_bone3_batch};
pub use pose::solve_two_bone3_pose;
pub use solve::{
    solve_two_bone3, solve_two_bone3_lean, solve_two_bone3_local, solve_two_bone3_world,
};
pub use types::{Limb3, Limb3Turns, TwoBone3Options, TwoBone3Result};
