//! Coverage whose padding follows the paint, on any texture coordinates.
//!
//! Triangles paint the texels that they cover or pass through. Each texel around those belongs to the
//! nearest one, and is blended at that one's alpha, so paint never lands on a neighbouring chart or
//! its padding, and padding that an artist drew is tinted rather than replaced.

mod axis;
mod build;
mod dirty;
mod rim;
mod view;
mod word;

pub use build::{PaddingOptions, build_padded_coverage};
pub use view::{MAX_PADDING, padded_coverage_len};

pub(super) use view::Padded;
pub(super) use word::Word;
