//! Two-bone IK in space: an arm or a leg, in closed form.

mod plane;
mod pose;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod quads;
mod scalar;
mod segments;
mod solution;
mod solve;
mod stretch;
mod triangle;
mod types;

pub use pose::solve_two_bone3_pose;
pub use solve::{solve_two_bone3, solve_two_bone3_local};
pub use types::{Limb3, Limb3Turns, TwoBone3Options, TwoBone3Result};
