//! Light through a grid of densities, by emission and absorption (Max, 1995).
//!
//! Colour and emission are the same throughout, so the sum over a ray's steps telescopes: all that
//! the march gathers is density × length, and one exponential a ray finishes it.

mod march;

use core::ops::Range;

use self::march::{Path, product};
use super::camera::{Camera, Lens};
use super::depth_len;
use super::srgb::from_linear;
use crate::error::{ErrorKind, Result, ensure};
use crate::image::{Band, Color, Voxels};
use crate::math::kernel::{ONE, Reciprocal, exp2, saturate};
use crate::math::{Affine3, Dir3, Fx, Unit, Vec2, Vec3};

/// Linear light, premultiplied. Emission can take the colour past 1, and past alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct Radiance {
    /// Red, green and blue.
    pub color: Vec3,
    /// The fraction of the background that is hidden, from 0 to 1.
    pub alpha: Fx,
}

impl Radiance {
    /// The same as clamped sRGB bytes, still premultiplied.
    pub fn to_srgb(self) -> Color {
        let [r, g, b] = self.color.to_bits().map(from_linear);
        Color::rgba(r, g, b, ((self.alpha.0.clamp(0, 1 << 16) * 255 + 0x8000) >> 16) as u8)
    }
}

/// Options for a volume.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct VolumeOptions {
    /// The linear colour of an opaque depth of it. White by default.
    pub color: Vec3,
    /// The linear light given off for each unit of density and of world length. None by default.
    pub emission: Vec3,
    /// What is absorbed for each unit of density and of world length; not negative. 1 by default.
    pub density_scale: Fx,
    /// From the grid's space to the world's. The identity by default.
    pub transform: Affine3,
}

impl VolumeOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self {
            color: Vec3::ONE,
            emission: Vec3::ZERO,
            density_scale: Fx::ONE,
            transform: Affine3::IDENTITY,
        }
    }
}

impl Default for VolumeOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// A grid of densities placed in the world.
///
/// Rays are marched in steps of half a voxel, with the true remainder last, until less than a
/// thousandth of the background shows. Densities are trilinear, and count as 0 where negative.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct Volume<'a> {
    voxels: Voxels<'a>,
    options: VolumeOptions,
    to_grid: Affine3,
}

impl<'a> Volume<'a> {
    /// Checks the options.
    ///
    /// # Errors
    /// `NegativeDensityScale`; `OutOfRange` or `Singular` for the transform.
    pub fn new(voxels: Voxels<'a>, options: &VolumeOptions) -> Result<Self> {
        ensure(
            options.density_scale.0 >= 0,
            ErrorKind::NegativeDensityScale.of(&c"density_scale"),
        )?;
        ensure(
            options.transform.translation().in_range(),
            ErrorKind::OutOfRange.of(&c"transform"),
        )?;
        let linear = Affine3 { rows: options.transform.rows.map(|[x, y, z, _]| [x, y, z, 0]) };
        Ok(Self {
            voxels,
            options: *options,
            to_grid: linear.inverse().ok_or(ErrorKind::Singular.of(&c"transform"))?,
        })
    }

    /// The light along one ray, which may start inside.
    ///
    /// # Errors
    /// `OutOfRange` for the origin; `ZeroLength` for the direction.
    pub fn march(&self, origin: Vec3, direction: Dir3) -> Result<Radiance> {
        ensure(origin.in_range(), ErrorKind::OutOfRange.of(&c"origin"))?;
        let direction = direction.normalized().ok_or(ErrorKind::ZeroLength.of(&c"direction"))?;
        Ok(self.along(origin, direction))
    }

    /// Stores every pixel of a band as [`Radiance::to_srgb`] gives it: premultiplied, so that a
    /// format with no alpha shows the volume against black.
    ///
    /// # Errors
    /// As for [`Camera::project`].
    pub fn draw(&self, camera: &Camera, band: &mut Band<'_>) -> Result<()> {
        let (lens, rows) =
            (Lens::new(camera, band.picture().width, band.picture().height)?, band.bounds());
        for y in rows.y..rows.bottom() {
            (0..rows.width).for_each(|x| band.set(x, y, self.pixel(&lens, x, y).to_srgb()));
        }
        Ok(())
    }

    /// Writes some rows of a picture of this size in linear light. `out` covers just those rows.
    ///
    /// # Errors
    /// `OutOfRange` for the rows; `LengthMismatch`; or as for [`Camera::project`].
    pub fn draw_linear(
        &self,
        camera: &Camera,
        width: u32,
        height: u32,
        rows: Range<u32>,
        out: &mut [Radiance],
    ) -> Result<()> {
        let lens = Lens::new(camera, width, height)?;
        ensure(rows.start <= rows.end && rows.end <= height, ErrorKind::OutOfRange.of(&c"rows"))?;
        ensure(
            out.len() == depth_len(width, rows.end - rows.start),
            ErrorKind::LengthMismatch.of(&c"out"),
        )?;
        let pixels = rows.flat_map(|y| (0..width).map(move |x| (x, y)));
        out.iter_mut().zip(pixels).for_each(|(out, (x, y))| *out = self.pixel(&lens, x, y));
        Ok(())
    }

    fn pixel(&self, lens: &Lens, x: u32, y: u32) -> Radiance {
        let center = Vec2::from_bits([x, y].map(|pixel| (pixel << 16 | 0x8000) as i32));
        lens.ray(center)
            .map_or(Radiance::default(), |(origin, direction)| self.along(origin, direction))
    }

    fn along(&self, origin: Vec3, direction: Dir3) -> Radiance {
        const LN_1000_Q24: i32 = 115_892_902;
        const LOG2_E_Q30: i64 = 1_549_082_005;
        /// An optical depth past which nothing shows through.
        const OPAQUE_DEPTH_Q32: i64 = 64 << 32;
        /// One below which alpha has too few bits to divide by.
        const THIN_DEPTH_Q32: i64 = 1 << 24;
        let VolumeOptions { color, emission, density_scale, transform } = &self.options;
        let offset = origin - transform.translation();
        let Some(path) = Path::through(self.voxels.grid(), &self.to_grid, offset, direction) else {
            return Radiance::default();
        };
        // Lengths, columns of density and optical depths are Q32.32.
        let depth_of_step = product(path.step_length, density_scale.0.into(), -16);
        let opaque = Reciprocal::of(depth_of_step as u64)
            .map_or(i64::MAX, |step| step.times(LN_1000_Q24, 32));
        let column = product(path.gather(&self.voxels, opaque), path.step_length, -24);
        let depth = product(column, density_scale.0.into(), -16).min(OPAQUE_DEPTH_Q32);
        let alpha = (ONE - saturate(exp2(-product(depth, LOG2_E_Q30, -30), 30))).max(0);
        // The column that shows, (1 − e^−depth)/scale, which cancels badly when depth is small.
        let shown = match Reciprocal::of(density_scale.0 as u64) {
            Some(scale) if depth > THIN_DEPTH_Q32 => scale.times(alpha, 18),
            _ => column - product(column, depth, -33),
        };
        let emitted = emission.to_bits().map(|level| saturate(product(shown, level.into(), -32)));
        let scattered = color.to_bits().map(|level| (Fx(level) * Unit(alpha)).0);
        Radiance {
            color: Vec3::from_bits(scattered) + Vec3::from_bits(emitted),
            alpha: Unit(alpha).to_fx(),
        }
    }
}
