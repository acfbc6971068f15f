//! Rows for unwrapping, picking and the surface brush: how each cost grows.

pub mod limb;
mod packed;

use std::hint::black_box;

use anyhow::Result;
use glam::DVec3;
use limb::{JOINTS, Limb, Unwrapped};
use sinew::image::{Band, Color, Image, ImageMut, PixelFormat};
use sinew::math::{Dir3, FloatEdge, Fx, Vec2, Vec3};
use sinew::paint::{
    self, Brush, Canvas, Map, PickOptions, Picker, SurfaceOptions, TransferMesh, TransferOptions,
};

use crate::bench::{Bench, time};

const TRIANGLES: [u32; 3] = [5_000, 50_000, 500_000];
const QUERIES: usize = 256;
const MAP_SIDE: u32 = 1024;

/// Nanoseconds for each operation on one mesh.
struct Costs {
    unwrap: f64,
    build: f64,
    refit: f64,
    ray: f64,
    nearest: f64,
    dab: f64,
    /// Of a dab whose radius shrinks with the triangles.
    small_dab: f64,
    transfer: f64,
    /// Bytes, not nanoseconds.
    memory: f64,
}

pub fn run(bench: &mut Bench) -> Result<()> {
    packed::run(bench)?;
    let costs = TRIANGLES.iter().map(|&count| costs_at(count)).collect::<Result<Vec<_>>>()?;
    let mut row = |work: &str, (unit, size): (&str, f64), most: f64, cost: fn(&Costs) -> f64| {
        let [small, middle, large] = [0, 1, 2].map(|index| cost(&costs[index]) / size);
        let figure =
            format!("{small:.2}, {middle:.2}, {large:.2} {unit}: {:.1} times", large / small);
        let work = format!("{work} at 5,000, 50,000 and 500,000 triangles");
        bench.require(&work, &figure, &format!("at most {most} times"), large / small <= most);
    };
    // The logarithm grows 1.54 times; the rest of the allowance is for cache misses.
    row("Pick by ray", ("µs", 1e3), 4.0, |costs| costs.ray);
    row("Pick by point on the surface", ("µs", 1e3), 4.0, |costs| costs.nearest);
    row("Surface dab over as many triangles", ("µs", 1e3), 4.0, |costs| costs.small_dab);
    row("Surface dab of one radius", ("µs", 1e3), 25.0, |costs| costs.dab);
    row("Index build", ("ms", 1e6), 250.0, |costs| costs.build);
    row("Index refit", ("ms", 1e6), 250.0, |costs| costs.refit);
    row("Unwrap", ("ms", 1e6), 200.0, |costs| costs.unwrap);
    row("Unwrap scratch", ("MB", 1e6), 101.0, |costs| costs.memory);
    row("Transfer to 1024 x 1024", ("ms", 1e6), 100.0, |costs| costs.transfer);

    let limb = Limb::with_triangles(TRIANGLES[0])?.unwrapped()?;
    let both = [costs[0].transfer, transfer(&limb, 3238)?];
    bench.growth("Transfer to 1 and 10 million texels", "ms", both.map(|cost| cost / 1e6));
    Ok(())
}

fn costs_at(count: u32) -> Result<Costs> {
    let source = Limb::with_triangles(count)?;
    let limb = source.unwrapped()?;
    let surface = limb.surface()?;
    let [unwrap] = time([&mut || drop(black_box(source.unwrapped()))]);
    let mut index = vec![0; paint::pick_index_len(limb.triangles.len())];
    let [build] = time([&mut || paint::build_pick_index(&surface.mesh(), &mut index).unwrap()]);
    let [refit] = time([&mut || paint::refit_pick_index(&surface.mesh(), &mut index).unwrap()]);

    let (picker, mut random) = (Picker::new(surface, &index)?, fastrand::Rng::with_seed(5));
    let mut queries = Vec::new();
    for _ in 0..QUERIES {
        let target = limb::point(random.f64(), 0.05 + 0.9 * random.f64());
        let eye = target * DVec3::new(5.0, 1.0, 5.0) + DVec3::Y * 60.0 * (random.f64() - 0.5);
        let (eye, direction) =
            (Vec3::from_f64(eye.into())?, Dir3::from_f64((target - eye).into())?);
        queries.push((eye, direction, Vec3::from_f64(target.into())?));
    }
    let options = PickOptions::new();
    let [ray, nearest] = time([
        &mut || {
            queries.iter().for_each(|&(eye, towards, _)| {
                _ = black_box(picker.ray(eye, towards, &options).unwrap().unwrap())
            })
        },
        &mut || {
            queries
                .iter()
                .for_each(|&(.., at)| _ = black_box(picker.nearest(at, &options).unwrap().unwrap()))
        },
    ])
    .map(|all| all / QUERIES as f64);

    let mut coverage = vec![0; paint::coverage_len(MAP_SIDE, MAP_SIDE)];
    paint::build_coverage(&surface, MAP_SIDE, MAP_SIDE, &mut coverage)?;
    let mut bytes = vec![0; 3 * coverage.len()];
    let mut maps =
        [Map::color(ImageMut::packed(&mut bytes, MAP_SIDE, MAP_SIDE, PixelFormat::Rgb8)?)];
    let mut canvas = Canvas::new(&mut maps, limb.layout)?;
    let [dab, small_dab] = [1.5, 1.5 * (5000.0 / f64::from(count)).sqrt()].map(|radius| {
        let mut brush = Brush::new(&[Color::WHITE], Fx::from_f64(radius).unwrap());
        brush.hardness = Fx::HALF;
        let [all] = time([&mut || {
            for &(.., at) in &queries[..32] {
                black_box(
                    canvas
                        .surface_dab(&picker, at, &brush, &SurfaceOptions::new(), &mut coverage)
                        .unwrap(),
                );
            }
        }]);
        all / 32.0
    });
    let (transfer, memory) = (transfer(&limb, MAP_SIDE)?, 4.0 * source.scratch_len() as f64);
    Ok(Costs { unwrap, build, refit, ray, nearest, dab, small_dab, transfer, memory })
}

/// The cost of a transfer with its padding and gutters, on one thread.
fn transfer(limb: &Unwrapped, side: u32) -> Result<f64> {
    let old_uvs: Vec<Vec2> =
        limb.positions.iter().map(|at| Vec2::new(at.x, at.y) * Fx::from_ratio(1, 80)).collect();
    let old: Vec<u8> = (0..3 * 512 * 512).map(|place| place as u8).collect();
    let old = Image::packed(&old, 512, 512, PixelFormat::Rgb8)?;
    let mesh = TransferMesh::new(&old_uvs, &limb.uvs, &limb.triangles)?;
    let mut written = vec![0; (side * side) as usize];
    let mut bytes = vec![0; 3 * written.len()];
    let band = &mut Band::whole(ImageMut::packed(&mut bytes, side, side, PixelFormat::Rgb8)?);
    let [cost] = time([&mut || {
        written.fill(0);
        paint::transfer_texture(&old, &mesh, &TransferOptions::new(), &mut written, band).unwrap();
        paint::pad_charts(limb.layout, 0..JOINTS, &mut written, band).unwrap();
        paint::fill_gutters(limb.layout, 0..JOINTS, band).unwrap();
    }]);
    Ok(cost)
}
