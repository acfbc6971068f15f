//! Rows for dabs and strokes.

mod mypaint;
mod surface;

use std::hint::black_box;

use anyhow::Result;
use sinew::CodePath;
use sinew::atlas::Layout;
use sinew::image::{Color, ImageMut, PixelFormat, Rect};
use sinew::math::{FloatEdge, Vec2};
use sinew::paint::{Canvas, Map, MapKind, mask_len};
use sinew_workloads::paint::{COLOR, float_dab, soft_brush};

use self::mypaint::MyPaint;
use crate::bench::{Bench, Side, time};

const SIDE: u32 = 1024;
const DABS: usize = 256;
const UNIT: &str = "ns a dab";
const RGB: (PixelFormat, MapKind) = (PixelFormat::Rgb8, MapKind::Color);
const RGBA: (PixelFormat, MapKind) = (PixelFormat::Rgba8, MapKind::Color);
const GRAY: (PixelFormat, MapKind) = (PixelFormat::R8, MapKind::Color);
const NORMALS: (PixelFormat, MapKind) = (PixelFormat::Rgb8, MapKind::Normal);

pub fn run(bench: &mut Bench) -> Result<()> {
    for (radius, target) in [(8, 4.0), (32, 8.0)] {
        against_scalar_and_float(bench, radius);
        against_mypaint(bench, radius, target);
    }
    map_set(bench);
    growth(bench);
    surface::run(bench)?;
    let work = "soft dab, radius 8";
    let ours = Side::new("sinew", bench.instructions("m0", work)?, "");
    let float =
        Side::new("f32, one tile, no wrap", bench.instructions("m0", &format!("{work}, f32"))?, "");
    bench.compare(&format!("{work}, M0"), "instructions", ours, float, None);
    Ok(())
}

/// A wandering stroke, a quarter of the radius a step, that stays clear of the edges.
fn centers(radius: i32) -> Vec<[f32; 2]> {
    let (mut random, mut at, mut heading) =
        (fastrand::Rng::with_seed(5), [512.3_f32, 511.6], 0.0_f32);
    let step = |_| {
        heading += random.f32() - 0.5;
        let moved = [
            at[0] + heading.cos() * radius as f32 / 4.0,
            at[1] + heading.sin() * radius as f32 / 4.0,
        ];
        at = moved.map(|axis| (axis - 64.0).rem_euclid(896.0) + 64.0);
        at
    };
    (0..DABS).map(step).collect()
}

/// White maps, and the stroke that each timing paints on them.
struct Easel {
    side: u32,
    maps: Vec<(Vec<u8>, PixelFormat, MapKind)>,
    mask: Vec<u8>,
    centers: Vec<Vec2>,
    radius: i32,
    value: Color,
    force_scalar: bool,
}

impl Easel {
    fn new(side: u32, maps: &[(PixelFormat, MapKind)], radius: i32) -> Self {
        let maps = maps
            .iter()
            .map(|&(format, kind)| (vec![255; format.packed_len(side, side)], format, kind));
        let centers = centers(radius).into_iter().map(|center| Vec2::from_f32(center).unwrap());
        Self {
            side,
            maps: maps.collect(),
            mask: Vec::new(),
            centers: centers.collect(),
            radius,
            value: COLOR,
            force_scalar: false,
        }
    }

    fn scalar(self) -> Self {
        Self { force_scalar: true, ..self }
    }

    fn masked(self) -> Self {
        let texel_size = self.maps.iter().map(|map| map.1.bytes_per_pixel()).sum();
        Self { mask: vec![0; mask_len(self.side, self.side, texel_size)], ..self }
    }

    fn paint(&mut self) {
        let values = vec![self.value; self.maps.len()];
        let mut brush = soft_brush(&values, self.radius);
        brush.force_scalar = self.force_scalar;
        let maps = self.maps.iter_mut().map(|(bytes, format, kind)| {
            let mut map =
                Map::color(ImageMut::packed(bytes, self.side, self.side, *format).unwrap());
            map.kind = *kind;
            map
        });
        let (mut maps, mut changed): (Vec<_>, _) = (maps.collect(), [Rect::EMPTY; 2]);
        let mut canvas =
            Canvas::new(&mut maps, Layout::new(1, 0).unwrap()).unwrap().with_changed(&mut changed);
        if !self.mask.is_empty() {
            canvas = canvas.with_mask(&mut self.mask).unwrap();
        }
        for &center in &self.centers {
            black_box(canvas.dab(0, center, black_box(&brush)).unwrap());
        }
        for slot in 0..2 {
            let area = canvas.changed()[slot];
            canvas.clear_mask(area);
        }
    }
}

fn per_dab<const N: usize>(contenders: [&mut dyn FnMut(); N]) -> [f64; N] {
    time(contenders).map(|nanoseconds| nanoseconds / DABS as f64)
}

/// The most levels by which one dab differs from the same in f32.
fn levels_from_float(radius: i32) -> u8 {
    let mut easel = Easel::new(SIDE, &[RGB], radius);
    let mut float = easel.maps[0].0.clone();
    easel.centers.truncate(1);
    easel.paint();
    float_dab(&mut float, SIDE as usize, centers(radius)[0], radius as f32);
    easel.maps[0].0.iter().zip(float).map(|(ours, float)| ours.abs_diff(float)).max().unwrap()
}

fn against_scalar_and_float(bench: &mut Bench, radius: i32) {
    let (mut vector, mut scalar) =
        (Easel::new(SIDE, &[RGB], radius), Easel::new(SIDE, &[RGB], radius).scalar());
    let (mut map, centers) = (vector.maps[0].0.clone(), centers(radius));
    let mut float = || {
        centers
            .iter()
            .for_each(|&at| float_dab(&mut map, SIDE as usize, at, black_box(radius as f32)))
    };
    let [vector, scalar, float] =
        per_dab([&mut || vector.paint(), &mut || scalar.paint(), &mut float]);
    let (path, work) = (CodePath::detect(), format!("soft dab, radius {radius}, RGB8"));
    let ours = |accuracy: String| Side::new(format!("sinew, {path}"), vector, accuracy);
    let scalar = Side::new("sinew, scalar", scalar, "the same bytes");
    let target = (path == CodePath::Avx2).then_some(2.0);
    bench.compare(&format!("{work}, against scalar"), UNIT, ours(String::new()), scalar, target);
    let accuracy = format!("within {} levels of f32", levels_from_float(radius));
    let float = Side::new("f32, one tile, no wrap", float, "");
    bench.compare(&format!("{work}, against f32"), UNIT, ours(accuracy), float, None);
}

fn against_mypaint(bench: &mut Bench, radius: i32, target: f64) {
    let work = format!("soft dab, radius {radius}, against libmypaint");
    let Some(mut peer) = MyPaint::new(SIDE) else {
        return bench.not_measured(&work, "libmypaint 1.6");
    };
    let (mut opaque, mut clear) =
        (Easel::new(SIDE, &[RGBA], radius), Easel::new(SIDE, &[RGBA], radius));
    // So faint a value leaves alpha short of 255 however often it is painted, and every texel divides.
    clear.maps[0].0.fill(0);
    clear.value.a = 16;
    let centers = centers(radius);
    let mut mypaint = || peer.dabs(&centers, radius as f32, COLOR);
    let [opaque, clear, peer] =
        per_dab([&mut || opaque.paint(), &mut || clear.paint(), &mut mypaint]);
    for (map, cost, target) in [("opaque", opaque, Some(target)), ("translucent", clear, None)] {
        let ours = Side::new("sinew", cost, "RGBA8, straight alpha");
        let peer = Side::new("libmypaint", peer, "RGBA16, premultiplied");
        bench.compare(&format!("{work}, {map} map"), UNIT, ours, peer, target);
    }
}

fn map_set(bench: &mut Bench) {
    let four = [RGB, GRAY, GRAY, NORMALS];
    let [mut plain, mut masked] =
        [Easel::new(SIDE, &four, 32), Easel::new(SIDE, &four, 32).masked()];
    let mut one = Easel::new(SIDE, &[RGB], 32).masked();
    let [one, plain, masked] =
        per_dab([&mut || one.paint(), &mut || plain.paint(), &mut || masked.paint()]);
    bench.report("soft dab, radius 32, RGB8 through the mask", &format!("{one:.0} ns"));
    let figure = format!("{plain:.0} ns, and {masked:.0} through the mask");
    bench.report("soft dab, radius 32, albedo, specular, gloss and normals", &figure);
}

fn growth(bench: &mut Bench) {
    let [mut small, mut large] = [SIDE, 8192].map(|side| Easel::new(side, &[RGB], 32));
    let mut wide = Easel::new(SIDE, &[RGB], 64);
    let [small, large, wide] =
        per_dab([&mut || small.paint(), &mut || large.paint(), &mut || wide.paint()]);
    let figure = format!("{small:.0} and {large:.0} ns, {:.2} times the cost", large / small);
    bench.require(
        "soft dab, radius 32, on maps of 1024 and 8192 a side",
        &figure,
        "under 2",
        large < 2.0 * small,
    );
    let figure = format!("{small:.0} and {wide:.0} ns, {:.2} times the cost", wide / small);
    bench.require(
        "soft dab, radius 32 and 64",
        &figure,
        "under 5, for 4 times the area",
        wide < 5.0 * small,
    );
}
