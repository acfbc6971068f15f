//! The 3D solvers that work on positions.
//!
//! Two-bone and look-at each come in three forms: on bare positions, on an engine's own world
//! matrices (`_local`), and on a [`Rig3`](crate::skeleton::Rig3) and its pose (`_pose`).

mod fabrik;
mod joint_space;
mod limb;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod limb_quads;
mod look_at;
mod look_at_pose;
mod sight;
mod two_bone;
mod two_bone_pose;

pub use fabrik::{
    FabrikJoint, FabrikLimit, FabrikOptions, fabrik_from_pose, fabrik_scratch_len, fabrik_to_pose,
    fabrik_tree_scratch_len, solve_fabrik, solve_fabrik_tree,
};
pub use look_at::{
    Gaze, LookAtOptions, LookAtResult, PanTilt, Roll, solve_look_at, solve_look_at_local,
};
pub use look_at_pose::solve_look_at_pose;
pub use two_bone::{
    Limb3, Limb3Turns, TwoBone3Options, TwoBone3Result, solve_two_bone3, solve_two_bone3_local,
};
pub use two_bone_pose::solve_two_bone3_pose;

use crate::error::{ErrorKind, Result, Subject, ensure};
use crate::math::Vec3;
use crate::math::work::V3;

/// A caller's point, if it is in range, so that its difference from another fits.
#[inline]
fn point(point: Vec3, name: Subject) -> Result<V3> {
    ensure(point.in_range(), ErrorKind::OutOfRange.of(name)).map(|()| point.into())
}
