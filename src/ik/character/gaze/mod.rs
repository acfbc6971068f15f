//! A gaze that the spine, the neck, the head and the eyes make together.

mod allot;
mod spine;
mod spread;
mod types;

pub use spread::spread_gaze;
pub use types::{Eye, GazeJoint, GazeOptions, MAX_GAZE_JOINTS};
