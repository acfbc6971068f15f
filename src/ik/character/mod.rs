//! What characters do on top of an animation: standing on uneven ground, and looking at a point.
//!
//! Both take the animated pose of each frame and keep no state, so give them a fresh one each time.

mod feet;
mod gaze;

pub use feet::{FeetOptions, FeetResult, Ground, Leg, plant_feet};
pub use gaze::{Eye, GazeJoint, GazeOptions, MAX_GAZE_JOINTS, spread_gaze};
