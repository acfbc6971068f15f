//! One image of a map set, and blending into it.

use super::{Blend, Brush, normals};
use crate::image::{Color, ImageMut};
use crate::simd::paint::{FULL, Ink, Kernels, NO_ALPHAS, Patch, Rows};

/// What the texels of a map mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub enum MapKind {
    /// Channels that blend separately: albedo, specular, gloss.
    #[default]
    Color,
    /// Tangent-space normals, each channel as 127.5 × (n + 1). Painted texels have length 1, and
    /// keep their alpha.
    Normal,
}

/// One image of a map set.
#[derive(Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct Map<'a> {
    /// The texels.
    pub image: ImageMut<'a>,
    /// What they mean.
    pub kind: MapKind,
}

/// Where a run or a patch starts, and the column before which all access to the map ends.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub x: u32,
    pub y: u32,
    pub right: u32,
}

impl<'a> Map<'a> {
    /// The value of a normal that stands straight on the surface.
    pub const FLAT_NORMAL: Color = Color::rgb(128, 128, 255);

    /// A map of colours or plain levels.
    pub const fn color(image: ImageMut<'a>) -> Self {
        Self { image, kind: MapKind::Color }
    }

    /// A map of tangent-space normals.
    pub const fn normal(image: ImageMut<'a>) -> Self {
        Self { image, kind: MapKind::Normal }
    }

    #[inline]
    pub(super) const fn texel_size(&self) -> usize {
        self.image.format().bytes_per_pixel()
    }

    #[inline]
    pub(super) fn bytes(&mut self, place: Place) -> Option<&mut [u8]> {
        let size = self.texel_size();
        self.image.row_mut(place.y)?.get_mut(place.x as usize * size..place.right as usize * size)
    }

    /// Blends `count` texels of a row.
    pub(super) fn blend(
        &mut self,
        place: Place,
        (alphas, count): (&[i16], usize),
        value: Color,
        brush: &Brush<'_>,
    ) {
        let (kind, format) = (self.kind, self.image.format());
        let Some(bytes) = self.bytes(place) else { return };
        match kind {
            MapKind::Color => {
                let ink = ink(value, brush.blend, format.bytes_per_pixel());
                Kernels::new(brush.force_scalar).blend(&ink, alphas, count, bytes);
            }
            MapKind::Normal => {
                let alphas = alphas.get(..count).unwrap_or_default();
                normals::blend(value, brush.blend, alphas, format, bytes);
            }
        }
    }

    /// Blends a whole patch.
    pub(super) fn stamp(&mut self, place: Place, patch: &Patch, value: Color, brush: &Brush<'_>) {
        let kernels = Kernels::new(brush.force_scalar);
        if self.kind == MapKind::Color {
            let ink = ink(value, brush.blend, self.texel_size());
            return kernels.stamp(&ink, patch, Window { map: self, place });
        }
        let mut alphas = NO_ALPHAS;
        for (&span, y) in patch.spans().iter().zip(place.y..) {
            kernels.shade(patch, span, &mut alphas);
            let start = Place { x: place.x + u32::from(span.start), y, ..place };
            self.blend(start, (&alphas, span.count.into()), value, brush);
        }
    }
}

struct Window<'a, 'm> {
    map: &'a mut Map<'m>,
    place: Place,
}

impl Rows for Window<'_, '_> {
    #[inline(always)]
    fn row(&mut self, index: usize) -> Option<&mut [u8]> {
        self.map.bytes(Place { y: self.place.y + index as u32, ..self.place })
    }
}

/// `byte / 255` in Q0.15.
pub(super) const fn share(byte: u8) -> i16 {
    (byte as i16) << 7 | (byte as i16) >> 1
}

fn ink(color: Color, blend: Blend, texel_size: usize) -> Ink {
    let channels = [color.r, color.g, color.b];
    let value = channels.map(|level| i16::from(level) << 7);
    let (bias, gain) = match blend {
        Blend::Normal => (value, [FULL; 3]),
        Blend::Multiply => ([0; 3], channels.map(|level| share(255 - level))),
        Blend::Add => (value, [0; 3]),
        Blend::Erase => ([0; 3], [FULL; 3]),
    };
    Ink { texel_size, value, bias, gain, strength: share(color.a), erases: blend == Blend::Erase }
}
