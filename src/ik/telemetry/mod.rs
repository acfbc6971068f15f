//! Counts and histograms of solves.

mod histogram;
mod recorder;

pub use histogram::Histogram;
pub use recorder::Telemetry;
