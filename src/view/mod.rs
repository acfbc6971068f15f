//! Pictures of meshes, weights and volumes, drawn whole or band by band into any pixel format.
//!
//! ```
//! use sinew::image::{Band, Color, ImageMut, PixelFormat};
//! use sinew::math::Vec2;
//! use sinew::view::{Appearance, DrawOptions, draw_triangles2};
//!
//! let points = [(0, 0), (4, 0), (4, 4), (0, 4)].map(|(x, y)| Vec2::from_ints(x, y));
//! let (triangles, red) = ([[0, 1, 2], [0, 2, 3]], [Color::rgb(255, 0, 0); 4]);
//!
//! // Rows 2 and 3 of a display that is 8 pixels square.
//! let mut bytes = [0; 8 * 2 * 2];
//! let mut band = Band::new(ImageMut::packed(&mut bytes, 8, 2, PixelFormat::Rgb565)?, 2, 8)?;
//! let look = Appearance::new().with_colors(&red);
//! assert_eq!(draw_triangles2(&points, &triangles, &look, &DrawOptions::new(), &mut band)?, 8);
//! assert_eq!(band.get(3, 2), Some(red[0]));
//! # Ok::<(), sinew::Error>(())
//! ```

mod appearance;
mod camera;
mod clip;
mod flat;
mod lighting;
mod overlay;
mod pixel;
mod solid;
mod span;
mod srgb;
mod volume;

#[cfg(feature = "ffi")]
pub(crate) use appearance::Uvs;
pub use appearance::{Appearance, DrawOptions, Filter};
pub use camera::Camera;
pub use flat::draw_triangles2;
pub use lighting::{Light, Lighting};
pub use overlay::{Alert, OverlayOptions, WeightOverlay, weight_color};
pub use solid::{depth_len, draw_triangles3};
pub use volume::{Radiance, Volume, VolumeOptions};
