//! One image of a map set, and blending into it.

use super::{Blend, Brush};
use crate::image::{Color, ImageMut};
use crate::math::work::V3;
use crate::simd::paint::{ALL, Ink, Kernels, MID_LEVEL, Patch, Rows};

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
        let ink = self.ink(value, brush.blend);
        if let Some(bytes) = self.bytes(place) {
            Kernels::new(brush.force_scalar).blend(&ink, alphas, count, bytes);
        }
    }

    /// Blends a whole patch.
    pub(super) fn stamp(&mut self, place: Place, patch: &Patch, value: Color, brush: &Brush<'_>) {
        let ink = self.ink(value, brush.blend);
        let (stride, len) =
            (self.image.stride(), (place.right - place.x) as usize * ink.texel_size);
        if let Some(bytes) = self.image.bytes_from(place.x, place.y) {
            Kernels::new(brush.force_scalar).stamp(&ink, patch, Rows { bytes, stride, len });
        }
    }

    fn ink(&self, color: Color, blend: Blend) -> Ink {
        let (channels, normals) = ([color.r, color.g, color.b], self.kind == MapKind::Normal);
        let value = channels.map(|level| i16::from(level) << 7);
        let (bias, loss) = match blend {
            _ if normals => toward_normal(value, blend),
            Blend::Normal => (value, [ALL; 3]),
            Blend::Multiply => ([0; 3], channels.map(|level| -fraction(255 - level))),
            Blend::Add => (value, [0; 3]),
            Blend::Erase => ([0; 3], [ALL; 3]),
        };
        let (texel_size, strength) = (self.texel_size(), fraction(color.a));
        Ink { texel_size, value, bias, loss, strength, erases: blend == Blend::Erase, normals }
    }
}

/// `byte / 255` in Q0.15.
const fn fraction(byte: u8) -> i16 {
    (byte as i16) << 7 | (byte as i16) >> 1
}

/// The bias and loss that pull a normal to the direction of `value`, or tilt it that way.
fn toward_normal(value: [i16; 3], blend: Blend) -> ([i16; 3], [i16; 3]) {
    let [x, y, z] = value.map(|level| i32::from(level - MID_LEVEL));
    let direction = V3 { x, y, z }.direction().filter(|_| blend != Blend::Erase);
    let scaled = |unit: i32| (((unit >> 14) * i32::from(MID_LEVEL) + (1 << 15)) >> 16) as i16;
    let [x, y, z] =
        direction.map_or([0, 0, MID_LEVEL], |direction| direction.to_array().map(scaled));
    match blend {
        Blend::Add => ([x, y, 0], [0; 3]),
        _ => ([x, y, z].map(|component| component + MID_LEVEL), [ALL; 3]),
    }
}
