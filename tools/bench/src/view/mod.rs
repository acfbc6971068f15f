//! Rows for drawing, on one thread: how its cost grows.

use std::hint::black_box;

use anyhow::Result;
use sinew::image::{Band, Image, ImageMut, PixelFormat};
use sinew::math::{Angle, Fx, Vec3};
use sinew::view::{Appearance, Camera, DrawOptions, Lighting, depth_len, draw_triangles3};

use crate::atlas::limb::Limb;
use crate::bench::{Bench, time};

pub fn run(bench: &mut Bench) -> Result<()> {
    let usual = milliseconds(5_000, 512)?;
    bench.growth(
        "drawing 5,000 and 50,000 lit, textured triangles",
        "ms",
        [usual, milliseconds(50_000, 512)?],
    );
    bench.growth(
        "drawing them on 512 and 1619 pixels a side",
        "ms",
        [usual, milliseconds(5_000, 1619)?],
    );
    Ok(())
}

fn milliseconds(triangles: u32, side: u32) -> Result<f64> {
    let limb = Limb::with_triangles(triangles)?.unwrapped()?;
    let texels: Vec<u8> = (0..3 * 256 * 256).map(|place| place as u8).collect();
    let look = Appearance::new()
        .with_texture(Image::packed(&texels, 256, 256, PixelFormat::Rgb8)?, &limb.uvs);
    let camera = Camera::perspective(Vec3::from_ints(0, 40, 120), Angle::degrees(40));
    let (mesh, lighting, options) =
        (limb.surface()?.mesh(), Lighting::studio(&camera)?, DrawOptions::new());
    let mut depth = vec![Fx::MAX; depth_len(side, side)];
    let mut bytes = vec![0; 3 * depth.len()];
    let band = &mut Band::whole(ImageMut::packed(&mut bytes, side, side, PixelFormat::Rgb8)?);
    let [cost] = time([&mut || {
        depth.fill(Fx::MAX);
        let written = draw_triangles3(
            &mesh,
            &look,
            &camera,
            Some(&lighting),
            &options,
            Some(&mut depth),
            band,
        );
        assert!(black_box(written).unwrap() > side * side / 8);
    }]);
    Ok(cost / 1e6)
}
