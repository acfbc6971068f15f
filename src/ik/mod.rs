//! Inverse kinematics.

mod planar;
pub use planar::*;

mod spatial;
pub use spatial::*;

mod chain;
pub use chain::*;

mod telemetry;
pub use telemetry::*;
