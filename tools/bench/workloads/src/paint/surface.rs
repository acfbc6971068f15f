//! Workloads for painting on any UVs: a roof of two charts, on a map of 32 x 32.

use core::array::from_fn;
use core::hint::black_box;

use sinew::atlas::{AtlasMesh, Layout};
use sinew::image::{Image, ImageMut, PixelFormat};
use sinew::math::{Dir3, Fx, Vec3};
use sinew::mesh::{Mesh, Uv};
use sinew::paint::{
    self, Canvas, Decal, DecalImage, DecalLayer, Map, PaddingOptions, Picker, SurfaceOptions,
};

use super::{COLOR, soft_brush};
use crate::Meter;

const SIDE: u32 = 32;
const RUNS: u32 = 4;

pub fn measure(meter: &mut dyn Meter) {
    let corners = [
        [-2, -2, 0],
        [0, -2, 1],
        [0, 2, 1],
        [-2, 2, 0],
        [0, -2, 1],
        [2, -2, 0],
        [2, 2, 0],
        [0, 2, 1],
    ];
    let positions = corners.map(|[x, y, z]| Vec3::from_ints(x, y, z));
    let texels = [[2, 2], [14, 2], [14, 30], [2, 30], [30, 30], [18, 30], [18, 2], [30, 2]];
    let uvs = texels.map(|[x, y]: [u16; 2]| Uv::new(x << 11, y << 11));
    let mesh = Mesh::new(&positions, &[[0, 1, 2], [0, 2, 3], [4, 5, 6], [4, 6, 7]]).unwrap();
    let surface = AtlasMesh::new(mesh, &uvs, Layout::WHOLE).unwrap();
    let mut index = [0; paint::pick_index_len(4)];
    paint::build_pick_index(&mesh, &mut index).unwrap();
    let picker = Picker::new(surface, &index).unwrap();

    let (mut coverage, mut padding) =
        ([0; paint::padded_coverage_len(SIDE, SIDE)], PaddingOptions::new());
    padding.width = 2;
    meter.measure("padded coverage, 32 x 32", &["sinew_padded_coverage_build"], 1, &mut |_| {
        paint::build_padded_coverage(&black_box(surface), SIDE, SIDE, &padding, &mut coverage)
            .unwrap();
    });

    let mut bytes = [0; PixelFormat::Rgb565.packed_len(SIDE, SIDE)];
    let mut maps =
        [Map::color(ImageMut::packed(&mut bytes, SIDE, SIDE, PixelFormat::Rgb565).unwrap())];
    let mut canvas = Canvas::new(&mut maps, Layout::WHOLE).unwrap();
    let center = |run: usize| black_box(Vec3::from_millis(100, 200 * run as i32, 900));
    meter.measure(
        "padded surface dab across a seam",
        &["sinew_paint_surface_dab"],
        RUNS,
        &mut |run| {
            let (brush, options) = black_box((soft_brush(&[COLOR], 1), SurfaceOptions::new()));
            black_box(
                canvas.surface_dab(&picker, center(run), &brush, &options, &mut coverage).unwrap(),
            );
        },
    );

    let (pixels, mut words): ([u8; 4 * 256], _) =
        (from_fn(|at| (at * 7) as u8), [0; paint::decal_image_len(16, 16)]);
    let image =
        DecalImage::build(&Image::packed(&pixels, 16, 16, PixelFormat::Rgba8).unwrap(), &mut words);
    let layers = [DecalLayer::image(image.unwrap())];
    meter.measure("decal across a seam", &["sinew_paint_decal"], RUNS, &mut |run| {
        let decal = black_box(Decal::new(center(run), Dir3::NEG_Z, Dir3::Y, Fx::from_int(2)));
        black_box(canvas.decal(&picker, &decal, &layers, &mut coverage).unwrap());
    });
}
