//! Foot IK: an animation made on a flat floor, fitted to uneven ground.

mod knee;
mod pelvis;
mod plant;
mod stance;
mod types;

pub use plant::plant_feet;
pub use types::{FeetOptions, FeetResult, Ground, Leg};
