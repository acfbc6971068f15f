//! Borrowed pixel and voxel grids.
//!
//! ```
//! use sinew::image::{Color, ImageMut, PixelFormat};
//!
//! let mut bytes = [0; 4 * 4 * 3];
//! let mut image = ImageMut::packed(&mut bytes, 4, 4, PixelFormat::Rgb8)?;
//! image.set(1, 2, Color::rgb(255, 128, 0));
//! assert_eq!(image.as_image().get(1, 2), Some(Color::rgb(255, 128, 0)));
//! # Ok::<(), sinew::Error>(())
//! ```

mod band;
pub(crate) mod coverage;
mod format;
mod pixels;
mod rect;
mod wrap;

pub use band::Band;
pub use format::{Color, PixelFormat};
pub use pixels::{Image, ImageMut, MAX_SIDE};
pub use rect::Rect;
pub use wrap::Wrap;

mod png;
pub use png::*;

mod voxels;
pub use voxels::*;
