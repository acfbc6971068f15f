//! The creature's colours.

use std::f64::consts::PI;

use glam::{DVec2, DVec3, dvec2, dvec3};
use image::{Rgb, RgbImage};

const HEIGHT: f64 = 1.2;

/// u is the angle from the front to the back, alike on both sides, and v runs down the body.
pub fn body_uv(point: DVec3) -> [f64; 2] {
    [point.x.abs().atan2(point.z) / PI, 1.0 - point.y / HEIGHT]
}

/// A picture whose colour is a function of the place in it, from 0 to 1 each way.
fn picture(side: u32, color: impl Fn(DVec2) -> DVec3) -> RgbImage {
    RgbImage::from_fn(side, side, |x, y| {
        Rgb(color((dvec2(x.into(), y.into()) + 0.5) / f64::from(side))
            .to_array()
            .map(|level| level.round() as u8))
    })
}

/// How much of a point an ellipse covers, fading over a share `edge` of its size.
fn ellipse(point: DVec2, center: [f64; 2], radii: [f64; 2], edge: f64) -> f64 {
    ((1.0 - ((point - DVec2::from(center)) / DVec2::from(radii)).length()) / edge).clamp(0.0, 1.0)
}

pub fn body_map() -> RgbImage {
    picture(384, |uv| {
        // Degrees from the front, and metres from the ground.
        let at = dvec2(uv.x * 180.0, (1.0 - uv.y) * HEIGHT);
        let smile = 0.838 + 0.034 * (at.x / 26.0).powi(2);
        let lips = ((0.0075 - (at.y - smile).abs()) / 0.003).min(27.0 - at.x).clamp(0.0, 1.0);
        let scutes = 1.0 - 0.07 * ((at.y * 95.0).cos() * 6.0 - 5.0).max(0.0);
        let layers = [
            (dvec3(38.0, 150.0, 150.0), ((at.x - 85.0) / 80.0).clamp(0.0, 1.0)),
            (dvec3(255.0, 240.0, 200.0) * scutes, ellipse(at, [0.0, 0.45], [42.0, 0.225], 0.04)),
            (dvec3(255.0, 150.0, 140.0), 0.8 * ellipse(at, [43.0, 0.895], [11.0, 0.032], 0.6)),
            (dvec3(24.0, 74.0, 78.0), lips.max(ellipse(at, [8.0, 0.925], [2.0, 0.009], 0.3))),
        ];
        layers
            .into_iter()
            .fold(dvec3(84.0, 208.0, 176.0), |under, (color, cover)| under.lerp(color, cover))
    })
}

pub fn eye_map() -> RgbImage {
    picture(96, |at| {
        let layers = [
            (dvec3(120.0, 70.0, 40.0), ellipse(at, [0.5, 0.5], [0.235, 0.25], 0.05)),
            (dvec3(22.0, 20.0, 34.0), ellipse(at, [0.5, 0.49], [0.185, 0.2], 0.08)),
            (DVec3::splat(255.0), ellipse(at, [0.43, 0.41], [0.06, 0.06], 0.2)),
        ];
        layers
            .into_iter()
            .fold(DVec3::splat(252.0), |under, (color, cover)| under.lerp(color, cover))
    })
}
