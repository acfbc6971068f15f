//! Look-at: rotating a head, an eye, a camera or a turret towards a point.

mod options;
mod pose;
mod sight;
mod solve;

pub use options::{Gaze, LookAtOptions, PanTilt, Roll};
pub use pose::solve_look_at_pose;
pub(in crate::ik) use sight::miss;
pub use solve::{LookAtResult, solve_look_at, solve_look_at_local};
