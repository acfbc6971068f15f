//! The 2D solvers, and the modifier stack that runs them in order.

mod ccd;
mod chain;
mod ellipse;
mod modifier;
mod stack;
mod stretched;
mod turning;
mod two_bone;
mod two_bone_pose;

pub use ccd::{Ccd2Options, ccd2_scratch_len, solve_ccd2};
pub use modifier::{Modifier2, modifiers2_scratch_len, run_modifiers2};
pub use stack::ModifierStack2;
pub use two_bone::{TwoBone2Result, solve_two_bone2};
pub use two_bone_pose::{TwoBone2Options, solve_two_bone2_pose};

#[cfg(feature = "ffi")]
pub(crate) use modifier::run_modifiers2_with;
