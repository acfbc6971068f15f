//! The brush, the canvas, and dabs and strokes on a joint's chart.

mod brush;
mod canvas;
mod changed;
mod dab;
mod falloff;
mod map;
mod mask;
mod strip;
mod stroke;

pub use brush::{Blend, Brush};
pub use canvas::Canvas;
pub use map::{Map, MapKind};
pub use mask::mask_len;
pub use stroke::{StrokeOptions, StrokePoint, StrokeResult};

pub(crate) use falloff::Falloff;
pub(crate) use strip::{texel_center, within};
#[cfg(feature = "ffi")]
pub(crate) use {canvas::MapSource, dab::Pass};
