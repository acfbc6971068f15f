//! Picking and painting on the body.

mod brush;
mod footprint;
mod index;
mod nearest;
mod pick;
mod plane;
mod ray;

pub use brush::{SurfaceOptions, SurfacePoint};
pub use index::{build_pick_index, pick_index_len, refit_pick_index};
pub use pick::{Hit, PickOptions, Picker};
pub use plane::{build_coverage, coverage_len};
