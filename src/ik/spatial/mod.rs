//! The 3D solvers that work on positions.
//!
//! Two-bone and look-at each come in three forms: on bare positions, on an engine's own world
//! matrices (`_local`), and on a [`Rig3`](crate::skeleton::Rig3) and its pose (`_pose`).

mod fabrik;
pub(super) mod joint_space;
mod look_at;
mod two_bone;

pub use fabrik::{
    FabrikJoint, FabrikLimit, FabrikOptions, fabrik_from_pose, fabrik_scratch_len, fabrik_to_pose,
    fabrik_tree_scratch_len, solve_fabrik, solve_fabrik_tree,
};
pub(super) use look_at::miss;
pub use look_at::{
    Gaze, LookAtOptions, LookAtResult, PanTilt, Roll, solve_look_at, solve_look_at_local,
    solve_look_at_pose,
};
pub use two_bone::{
    Limb3, Limb3Turns, TwoBone3Options, TwoBone3Result, solve_two_bone3, solve_two_bone3_local,
    solve_two_bone3_pose,
};
