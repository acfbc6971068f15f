//! Inverse kinematics.

mod outcome;
pub use outcome::{Outcome, Report, least_tolerance};

mod planar;
pub use planar::*;

mod spatial;
pub use spatial::*;

mod dls;

mod chain;
pub use chain::*;

mod body;
pub use body::*;

mod telemetry;
pub use telemetry::*;

mod character;
pub use character::*;
