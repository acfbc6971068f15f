//! The colour of one pixel: sampling, tinting and blending, on stored bytes with straight alpha.

use super::appearance::{Appearance, DrawOptions, Filter, Varying};
use crate::image::{Band, Color, Image, Wrap};
use crate::math::kernel::Reciprocal;

/// The unlit colour at a point of a triangle, unless its alpha cuts it away.
#[inline]
pub(super) fn color_at(
    appearance: &Appearance<'_>,
    options: &DrawOptions,
    at: &Varying,
) -> Option<Color> {
    let [u, v, r, g, b, a] = *at;
    let mut color = match &appearance.texture {
        Some(texture) => sample(texture, u, v, options),
        None => Color::WHITE,
    };
    if appearance.colors.is_some() {
        let byte = |level: i32| ((level.clamp(0, 255 << 8) + 128) >> 8) as u8;
        color = multiplied(color, Color::rgba(byte(r), byte(g), byte(b), byte(a)));
    }
    if options.color != Color::WHITE {
        color = multiplied(color, options.color);
    }
    let hidden =
        (options.blend && color.a == 0) || i32::from(color.a) << 16 < options.alpha_cutoff.0 * 255;
    (!hidden).then_some(color)
}

#[inline]
pub(super) fn store(band: &mut Band<'_>, x: u32, y: u32, color: Color, blend: bool) {
    let under = if blend && color.a < 255 { band.get(x, y) } else { None };
    band.set(x, y, under.map_or(color, |under| over(color, under)));
}

/// `a × b / 255` to nearest.
#[inline]
fn times(a: u8, b: u8) -> u8 {
    let product = u32::from(a) * u32::from(b) + 128;
    ((product + (product >> 8)) >> 8) as u8
}

fn multiplied(a: Color, b: Color) -> Color {
    Color::rgba(times(a.r, b.r), times(a.g, b.g), times(a.b, b.b), times(a.a, b.a))
}

fn over(top: Color, under: Color) -> Color {
    let shown = times(under.a, 255 - top.a);
    Color { a: top.a + shown, ..mean(&[top, under], &[top.a.into(), shown.into()]) }
}

/// The opaque mean of some colours, by weights that sum to less than 2²³.
fn mean(colors: &[Color], weights: &[u32]) -> Color {
    let (mut sums, mut total) = ([0; 3], 0);
    for (color, &weight) in colors.iter().zip(weights) {
        sums.iter_mut()
            .zip([color.r, color.g, color.b])
            .for_each(|(sum, level)| *sum += u32::from(level) * weight);
        total += weight;
    }
    let Some(inverse) = Reciprocal::of(total.into()) else { return Color::BLACK };
    let [r, g, b] = sums.map(|sum| inverse.times(sum as i32, 0) as u8);
    Color::rgb(r, g, b)
}

/// A coordinate as 0..65536 of the side, past which nothing needs a division.
#[inline]
fn wrapped(coordinate: i32, wrap: Wrap) -> i32 {
    match wrap {
        Wrap::Clamp => coordinate.clamp(0, 0xffff),
        Wrap::Mirror if coordinate & 0x1_0000 != 0 => !coordinate & 0xffff,
        Wrap::Repeat | Wrap::Mirror => coordinate & 0xffff,
    }
}

#[inline]
fn sample(texture: &Image<'_>, u: i32, v: i32, options: &DrawOptions) -> Color {
    let DrawOptions { wrap_u, wrap_v, .. } = *options;
    let (width, height) = (texture.width() as i32, texture.height() as i32);
    let (x, y) = (wrapped(u, wrap_u) * width, wrapped(v, wrap_v) * height);
    match options.filter {
        Filter::Nearest => texture.get(x as u32 >> 16, y as u32 >> 16).unwrap_or_default(),
        Filter::Bilinear => {
            bilinear(texture, neighbors(x, width, wrap_u), neighbors(y, height, wrap_v))
        }
    }
}

/// The texels on either side of a Q16.16 place, and the second one's weight out of 128.
fn neighbors(place: i32, side: i32, wrap: Wrap) -> ([u32; 2], u32) {
    let place = place - 0x8000 + 0x100;
    let (before_first, past_last) =
        if wrap == Wrap::Repeat { (side - 1, 0) } else { (0, side - 1) };
    let first = place >> 16;
    let texels = [
        if first < 0 { before_first } else { first },
        if first + 1 < side { first + 1 } else { past_last },
    ];
    (texels.map(|texel| texel as u32), (place as u32 >> 9) & 127)
}

inline_except_on_bare_metal!(
    fn bilinear(
        texture: &Image<'_>,
        ([left, right], x): ([u32; 2], u32),
        ([top, bottom], y): ([u32; 2], u32),
    ) -> Color {
        let texel = |x, y| texture.get(x, y).unwrap_or_default();
        let texels =
            [texel(left, top), texel(right, top), texel(left, bottom), texel(right, bottom)];
        let mut weights = [(128 - x) * (128 - y), x * (128 - y), (128 - x) * y, x * y];
        // The colour of a clear texel must not fringe its neighbours.
        weights.iter_mut().zip(texels).for_each(|(weight, texel)| *weight *= u32::from(texel.a));
        let alpha = (weights.iter().sum::<u32>() + (1 << 13)) >> 14;
        Color { a: alpha as u8, ..mean(&texels, &weights) }
    }
);
