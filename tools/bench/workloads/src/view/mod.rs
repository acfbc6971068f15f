//! Workloads for drawing, on a picture of 32 x 32.

use core::hint::black_box;

use sinew::image::{Band, Color, Image, ImageMut, PixelFormat, VoxelGrid, Voxels};
use sinew::math::{Angle, Dir3, Fx, Vec2, Vec3};
use sinew::mesh::{Influences, Mesh, Uv};
use sinew::view::*;

use crate::Meter;
use crate::skin::{JOINTS, VERTICES, WEIGHTS, tube};

const SIDE: u32 = 32;

pub fn measure(meter: &mut dyn Meter) {
    let (texels, mut pixels) = ([0x5a; 8 * 8 * 2], [0; PixelFormat::Rgb565.packed_len(SIDE, SIDE)]);
    let texture = Image::packed(black_box(&texels), 8, 8, PixelFormat::Rgb565).unwrap();
    let band = &mut Band::whole(
        ImageMut::packed(black_box(&mut pixels), SIDE, SIDE, PixelFormat::Rgb565).unwrap(),
    );
    let uvs: [Uv; VERTICES] =
        core::array::from_fn(|i| Uv { u: 20_000 * (i as u16 % 4), v: 4_000 * i as u16 });
    let options = black_box(DrawOptions::new());

    let square = [(0, 0), (32, 0), (32, 32), (0, 32)].map(|(x, y)| Vec2::from_ints(x, y));
    meter.measure("draw 1,024 textured pixels in 2D", &["sinew_draw_triangles2"], 1, &mut |_| {
        let look = Appearance::new().with_texture(texture, &uvs[..4]);
        let written =
            draw_triangles2(black_box(&square), &[[0, 1, 2], [0, 2, 3]], &look, &options, band);
        assert!(written == Ok(SIDE * SIDE));
    });

    let (positions, triangles) = tube();
    let camera = Camera::perspective(Vec3::from_ints(2, 3, 10), Angle::degrees(45));
    let (lighting, mut depth) =
        (Lighting::studio(&camera).unwrap(), [Fx::MAX; depth_len(SIDE, SIDE)]);
    let (mesh, look) =
        (Mesh::new(&positions, &triangles).unwrap(), Appearance::new().with_texture(texture, &uvs));
    meter.measure("draw 24 lit triangles in 3D", &["sinew_draw_triangles3"], 1, &mut |_| {
        let written = draw_triangles3(
            black_box(&mesh),
            &look,
            &camera,
            Some(&lighting),
            &options,
            Some(&mut depth),
            band,
        );
        assert!(written.unwrap() > 100);
    });

    let overlay =
        WeightOverlay::new(Influences::new(&JOINTS, &WEIGHTS).unwrap(), None, VERTICES).unwrap();
    let mut colors = [Color::BLACK; VERTICES];
    meter.measure("weight colours for 16 vertices", &["sinew_overlay_colors"], 1, &mut |_| {
        black_box(&overlay)
            .colors(2, 0..VERTICES, &OverlayOptions::new(), black_box(&mut colors))
            .unwrap();
    });

    let (grid, densities) = (VoxelGrid::new([0; 3], [7; 3], Fx::ONE), [Fx::from_ratio(1, 4); 512]);
    meter.measure("march a ray through 8 voxels", &["sinew_volume_march"], 1, &mut |_| {
        let volume =
            Volume::new(Voxels::new(grid, black_box(&densities)).unwrap(), &VolumeOptions::new());
        black_box(volume.unwrap().march(black_box(Vec3::from_ints(-2, 3, 3)), Dir3::X).unwrap());
    });
}
