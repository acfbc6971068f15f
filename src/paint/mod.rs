//! Painting on the atlas: dabs and strokes on one joint's chart, a brush on the body itself, and
//! the upkeep of maps.
//!
//! A [`Canvas`] is a set of [`Map`]s under an atlas layout, and a [`Brush`] has a value for each.
//! A chart is a cylinder cut open, so paint that leaves one side of it comes in at the other.
//!
//! ```
//! use sinew::atlas::Layout;
//! use sinew::image::{Color, ImageMut, PixelFormat, Rect};
//! use sinew::math::{Fx, Vec2};
//! use sinew::paint::{Brush, Canvas, Map};
//!
//! let mut albedo = [0; 32 * 32 * 3];
//! let mut maps = [Map::color(ImageMut::packed(&mut albedo, 32, 32, PixelFormat::Rgb8)?)];
//! let mut changed = [Rect::EMPTY; 2];
//! let mut canvas = Canvas::new(&mut maps, Layout::new(2, 0)?)?.with_changed(&mut changed);
//!
//! // A dab on the cut of joint 0, whose tile is 16 texels wide, lands on both of its sides.
//! let brush = Brush::new(&[Color::WHITE], Fx::from_int(3));
//! assert_eq!(canvas.dab(0, Vec2::from_ints(0, 8), &brush)?, 32);
//! assert_eq!(changed, [Rect::new(0, 5, 3, 6), Rect::new(13, 5, 3, 6)]);
//! # Ok::<(), sinew::Error>(())
//! ```

mod strokes;
pub use strokes::*;

mod surface;
pub use surface::*;

mod upkeep;
pub use upkeep::*;
