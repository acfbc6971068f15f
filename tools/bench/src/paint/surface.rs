//! Rows for painting on the body: a packed atlas beside the grid, and decals.

use std::hint::black_box;

use anyhow::Result;
use sinew::atlas::{AtlasMesh, Layout};
use sinew::image::{Color, Image, ImageMut, PixelFormat, Rect};
use sinew::math::{Dir3, FloatEdge, Fx, Vec3};
use sinew::mesh::Uv;
use sinew::paint::{
    self, Brush, Canvas, Decal, DecalImage, DecalLayer, Map, PaddingOptions, Picker, SurfaceOptions,
};
use sinew_cli::commands::paint::{Kind, Request, choose_layout};
use sinew_cli::model::{Model, Needs};

use crate::bench::{Bench, test_data, time};

const SIDE: u32 = 2048;
const PLACES: usize = 64;
/// A dab's radius, as a fraction of the model's diagonal.
const RADIUS: f64 = 0.02;
const DECAL_SIDE: u32 = 1024;

pub fn run(bench: &mut Bench) -> Result<()> {
    for name in ["human-male", "human-sophia"] {
        let work = format!("Surface dab on {name}, maps of {SIDE}: packed over grid, a texel");
        let Some(path) = test_data(&format!("characters/{name}.glb")) else {
            bench.not_measured(&work, "SINEW_TEST_DATA");
            continue;
        };
        let model = Model::load(&path, Needs::Weights)?;
        let (places, radius) = places_on(&model)?;
        let (mut packed, mut grid) =
            (Easel::new(&model, Kind::Packed)?, Easel::new(&model, Kind::Grid)?);
        let texels = [&mut packed, &mut grid].map(|easel| easel.dabs(&places, radius));
        let times = time([&mut || _ = black_box(packed.dabs(&places, radius)), &mut || {
            _ = black_box(grid.dabs(&places, radius))
        }]);
        let [on_packed, on_grid] = [0, 1].map(|side| times[side] / f64::from(texels[side]));
        let figure =
            format!("{on_packed:.1} and {on_grid:.1} ns: {:.2} times", on_packed / on_grid);
        bench.require(&work, &figure, "at most 2 times", on_packed <= 2.0 * on_grid);

        let pixels: Vec<u8> = (0..4 * DECAL_SIDE * DECAL_SIDE).map(|at| at as u8 | 1).collect();
        let pixels = Image::packed(&pixels, DECAL_SIDE, DECAL_SIDE, PixelFormat::Rgba8)?;
        let mut words = vec![0; paint::decal_image_len(DECAL_SIDE, DECAL_SIDE)];
        let image = DecalImage::build(&pixels, &mut words)?;
        let texels = packed.decals(&places, radius, image);
        let [all] = time([&mut || _ = black_box(packed.decals(&places, radius, image))]);
        let figure = format!(
            "{:.0} µs, {:.0} ns a texel",
            all / 1e3 / PLACES as f64,
            all / f64::from(texels)
        );
        bench.report(&format!("Decal of {DECAL_SIDE} pixels on {name}, packed"), &figure);
    }
    Ok(())
}

/// Vertices from all over the model, each with its normal, and the radius of a dab.
fn places_on(model: &Model) -> Result<(Vec<(Vec3, Dir3)>, Fx)> {
    let (low, high) = model.mesh()?.bounds().unwrap_or_default();
    let (geometry, mut random) = (&model.geometry, fastrand::Rng::with_seed(5));
    let vertices = (0..PLACES).map(|_| random.usize(..geometry.positions.len()));
    let places = vertices.map(|vertex| (geometry.positions[vertex], geometry.normals[vertex]));
    Ok((places.collect(), Fx::from_f64(RADIUS * low.distance(high).to_f64())?))
}

/// A model on one layout, with an RGB map and all that painting it needs.
struct Easel {
    model: Model,
    uvs: Vec<Uv>,
    layout: Layout,
    index: Vec<u32>,
    coverage: Vec<u16>,
    texels: Vec<u8>,
}

impl Easel {
    fn new(model: &Model, kind: Kind) -> Result<Self> {
        let mut model = model.clone();
        let chosen = choose_layout(&mut model, &Request { kind: Some(kind), size: Some(SIDE) })?;
        let (uvs, layout) = (model.sheet_uvs(&chosen.sheets[0])?, chosen.layout);
        let surface = AtlasMesh::new(model.mesh()?, &uvs, layout)?;
        let mut index = vec![0; paint::pick_index_len(model.geometry.triangles.len())];
        paint::build_pick_index(&surface.mesh(), &mut index)?;
        let mut coverage = vec![0; paint::padded_coverage_len(SIDE, SIDE)];
        paint::build_padded_coverage(&surface, SIDE, SIDE, &PaddingOptions::new(), &mut coverage)?;
        let texels = vec![0; PixelFormat::Rgb8.packed_len(SIDE, SIDE)];
        Ok(Self { model, uvs, layout, index, coverage, texels })
    }

    /// Paints at each place, and returns the number of texels.
    fn at_each(
        &mut self,
        places: &[(Vec3, Dir3)],
        paint: impl Fn(&mut Canvas<'_, '_>, &Picker<'_>, (Vec3, Dir3), &mut [u16]) -> sinew::Result<u32>,
    ) -> u32 {
        let surface = AtlasMesh::new(self.model.mesh().unwrap(), &self.uvs, self.layout).unwrap();
        let picker = Picker::new(surface, &self.index).unwrap();
        let image = ImageMut::packed(&mut self.texels, SIDE, SIDE, PixelFormat::Rgb8).unwrap();
        let (mut maps, mut count) = ([Map::color(image)], 0);
        for &place in places {
            let mut changed = [Rect::EMPTY; 16];
            let mut canvas =
                Canvas::new(&mut maps, self.layout).unwrap().with_changed(&mut changed);
            count += paint(&mut canvas, &picker, place, &mut self.coverage).unwrap();
        }
        count
    }

    fn dabs(&mut self, places: &[(Vec3, Dir3)], radius: Fx) -> u32 {
        let mut brush = Brush::new(&[Color::WHITE], radius);
        brush.hardness = Fx::HALF;
        self.at_each(places, |canvas, picker, (center, _), coverage| {
            canvas.surface_dab(picker, center, &brush, &SurfaceOptions::new(), coverage)
        })
    }

    fn decals(&mut self, places: &[(Vec3, Dir3)], radius: Fx, image: DecalImage<'_>) -> u32 {
        self.at_each(places, |canvas, picker, (center, normal), coverage| {
            let [x, y, z] = normal.to_bits();
            let up = if y.abs() < x.abs().max(z.abs()) { Dir3::Y } else { Dir3::X };
            let decal = Decal::new(center, Dir3::from_bits([-x, -y, -z]), up, radius + radius);
            canvas.decal(picker, &decal, &[DecalLayer::image(image)], coverage)
        })
    }
}
