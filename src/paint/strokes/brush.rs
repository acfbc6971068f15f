//! What is painted, and how.

use crate::error::{ErrorKind, Result, ensure};
use crate::image::Color;
use crate::math::Fx;

/// How a brush's value meets what a map holds. Blending works on the stored bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub enum Blend {
    /// Covers it.
    #[default]
    Normal,
    /// Darkens it. A normal map is covered, as by `Normal`.
    Multiply,
    /// Lightens it, up to 255. A normal is tilted by the value's x and y.
    Add,
    /// Takes away alpha and keeps the colour. A map without alpha goes to 0, a normal map to flat.
    Erase,
}

/// A round brush.
///
/// At distance d its coverage is S((r² − d²) / (r² − c²)), where S is smoothstep, r the radius and
/// c the radius of the solid core.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct Brush<'a> {
    /// One value for each map of the canvas. Its alpha scales the opacity on that map, so
    /// [`Brush::SKIP`] leaves the map alone.
    pub values: &'a [Color],
    /// In texels, or in the mesh's units on a surface; from 0 to below 16384.
    pub radius: Fx,
    /// The core's fraction of the radius, from 0 to 1. The default is 1, a hard brush.
    pub hardness: Fx,
    /// From 0 to 1, the default.
    pub opacity: Fx,
    /// Whether the core ends at least one texel inside the rim, so that a hard brush has no jagged
    /// edge. Off by default.
    pub smooth_edge: bool,
    /// [`Blend::Normal`] by default.
    pub blend: Blend,
    /// Whether to leave vector instructions unused. The result is the same.
    pub force_scalar: bool,
    /// Whether, on a joint's chart, the gutter above and below is painted as the nearest row of the
    /// chart is, so that it follows the paint. Off by default, the disc just runs on into it.
    pub fill_gutter: bool,
}

impl<'a> Brush<'a> {
    /// The value for a map that the brush does not paint.
    pub const SKIP: Color = Color::rgba(0, 0, 0, 0);

    /// A hard, opaque brush.
    pub const fn new(values: &'a [Color], radius: Fx) -> Self {
        Self {
            values,
            radius,
            hardness: Fx::ONE,
            opacity: Fx::ONE,
            smooth_edge: false,
            blend: Blend::Normal,
            force_scalar: false,
            fill_gutter: false,
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        let radius_fits = self.radius >= Fx::ZERO && self.radius.in_range();
        ensure(radius_fits, ErrorKind::InvalidOption.of(&c"radius"))?;
        ensure(self.hardness.is_fraction(), ErrorKind::InvalidOption.of(&c"hardness"))?;
        ensure(self.opacity.is_fraction(), ErrorKind::InvalidOption.of(&c"opacity"))
    }

    /// Whether it skips every map.
    pub(crate) fn is_dry(&self) -> bool {
        self.values.iter().all(|value| value.a == 0)
    }
}
