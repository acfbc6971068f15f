//! The 3D solvers that work on positions.
//!
//! Two-bone and look-at each come in three forms: on bare positions, on an engine's own world
//! matrices (`_local`), and on a [`Rig3`](crate::skeleton::Rig3) and its pose (`_pose`). Within a
//! frame, two-bone and aim take the matrices that forward kinematics has just made (`_world`).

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
    AimOptions, AimResult, Gaze, LookAtOptions, LookAtResult, PanTilt, Roll, solve_aim,
    solve_aim_world, solve_look_at, solve_look_at_angles, solve_look_at_local, solve_look_at_pose,
};
#[cfg(feature = "ffi")]
pub(crate) use two_bone::solve_two_bone3_batch_into;
pub use two_bone::{
    Limb3, Limb3Batch, Limb3Turns, TwoBone3Options, TwoBone3Result, solve_two_bone3,
    solve_two_bone3_batch, solve_two_bone3_lean, solve_two_bone3_local, solve_two_bone3_pose,
    solve_two_bone3_world,
};
