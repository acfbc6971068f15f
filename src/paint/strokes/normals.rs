//! Blending that keeps normals at length 1.

use super::Blend;
use super::map::share;
use crate::image::{Color, PixelFormat};
use crate::math::kernel::{InverseRoot, ONE};

/// Length 1 while blending. A difference of two components times an alpha fits 31 bits.
const LENGTH: i32 = 255 << 6;

fn decode(color: Color) -> [i32; 3] {
    [color.r, color.g, color.b].map(|byte| (i32::from(byte) << 7) - LENGTH)
}

/// The Q2.30 direction of a vector with components within twice `LENGTH`.
#[inline]
fn direction(vector: [i32; 3]) -> Option<[i32; 3]> {
    let square: u32 = vector.iter().map(|component| (component * component) as u32).sum();
    let inverse = InverseRoot::of(square.into())?;
    Some(vector.map(|component| inverse.normalize(component)))
}

/// Blends one texel of `bytes` for each alpha.
pub(super) fn blend(
    value: Color,
    mode: Blend,
    alphas: &[i16],
    format: PixelFormat,
    mut bytes: &mut [u8],
) {
    let aim = direction(decode(value)).filter(|_| mode != Blend::Erase).unwrap_or([0, 0, ONE]);
    let goal = aim.map(|component| ((component >> 14) * LENGTH + (1 << 15)) >> 16);
    let strength = i32::from(share(value.a));
    for &alpha in alphas {
        let Some((texel, rest)) = bytes.split_at_mut_checked(format.bytes_per_pixel()) else {
            return;
        };
        bytes = rest;
        let alpha = (i32::from(alpha) * strength + (1 << 14)) >> 15;
        let Some(old) = format.read(texel).filter(|_| alpha > 0) else { continue };
        let normal = decode(old);
        let pull = match mode {
            Blend::Add => [goal[0], goal[1], 0],
            _ => [goal[0] - normal[0], goal[1] - normal[1], goal[2] - normal[2]],
        };
        let mixed = [0, 1, 2].map(|i| normal[i] + ((pull[i] * alpha + (1 << 14)) >> 15));
        // Opposite normals can cancel, and then the brush's wins.
        let [r, g, b] = direction(mixed)
            .unwrap_or(aim)
            .map(|component| (((component >> 8) * 255 + (256 << 22)) >> 23) as u8);
        format.write(texel, Color::rgba(r, g, b, old.a));
    }
}
