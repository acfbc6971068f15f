//! Painting on the atlas.

mod strokes;
pub use strokes::*;

mod surface;
pub use surface::*;

mod upkeep;
pub use upkeep::*;
