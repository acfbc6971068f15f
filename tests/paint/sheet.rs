//! An owned image between guard bytes, and the brute-force geometry of a dab.

use proptest::prelude::*;
use sinew::atlas::Layout;
use sinew::image::{Color, Image, ImageMut, PixelFormat};
use sinew::math::{Fx, Vec2};
use sinew::paint::{Blend, Canvas, Map, MapKind};

const GUARD: usize = 80;
pub const FORMATS: [PixelFormat; 4] =
    [PixelFormat::Rgb8, PixelFormat::Rgba8, PixelFormat::R8, PixelFormat::Rgb565];
pub const BLENDS: [Blend; 4] = [Blend::Normal, Blend::Multiply, Blend::Add, Blend::Erase];

/// Every row has padding, and guard bytes lie before and after the image.
#[derive(Clone, PartialEq)]
pub struct Sheet {
    bytes: Vec<u8>,
    pub width: u32,
    pub height: u32,
    pub format: PixelFormat,
    pub kind: MapKind,
}

impl Sheet {
    pub fn noise([width, height]: [u32; 2], format: PixelFormat, mut seed: u32) -> Self {
        let mut sheet = Self { bytes: Vec::new(), width, height, format, kind: MapKind::Color };
        sheet.bytes.resize_with(2 * GUARD + sheet.stride() * height as usize, || {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (seed >> 24) as u8
        });
        sheet
    }

    pub fn filled(size: [u32; 2], format: PixelFormat, color: Color) -> Self {
        let mut sheet = Self::noise(size, format, 1);
        sheet.map().image.fill(color);
        sheet
    }

    pub fn black(size: [u32; 2]) -> Self {
        Self::filled(size, PixelFormat::R8, Color::BLACK)
    }

    pub fn of_normals(self) -> Self {
        Self { kind: MapKind::Normal, ..self }
    }

    fn stride(&self) -> usize {
        self.format.packed_len(self.width, 1) + 5
    }

    pub fn map(&mut self) -> Map<'_> {
        let stride = self.stride();
        let image =
            ImageMut::new(&mut self.bytes[GUARD..], self.width, self.height, stride, self.format);
        let mut map = Map::color(image.unwrap());
        map.kind = self.kind;
        map
    }

    pub fn get(&self, (x, y): (u32, u32)) -> Color {
        let image =
            Image::new(&self.bytes[GUARD..], self.width, self.height, self.stride(), self.format);
        image.unwrap().get(x, y).unwrap()
    }

    pub fn texels(&self) -> impl Iterator<Item = (u32, u32)> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    pub fn paint<T>(&mut self, layout: Layout, work: impl FnOnce(&mut Canvas) -> T) -> T {
        work(&mut Canvas::new(&mut [self.map()], layout).unwrap())
    }

    /// Paints through a fresh stroke mask.
    pub fn paint_masked<T>(&mut self, layout: Layout, work: impl FnOnce(&mut Canvas) -> T) -> T {
        let mut maps = [self.map()];
        let canvas = Canvas::new(&mut maps, layout).unwrap();
        let mut mask = vec![0; canvas.mask_len()];
        work(&mut canvas.with_mask(&mut mask).unwrap())
    }

    /// Whether every byte but those of the texels in `allowed` is as in `before`.
    pub fn changed_only(&self, before: &Self, allowed: impl Fn((u32, u32)) -> bool) -> bool {
        let (stride, size) = (self.stride(), self.format.bytes_per_pixel());
        let runs = (0..self.bytes.len()).step_by(32).map(|at| at..self.bytes.len().min(at + 32));
        let changed_runs = runs.filter(|run| self.bytes[run.clone()] != before.bytes[run.clone()]);
        changed_runs.flatten().filter(|&at| self.bytes[at] != before.bytes[at]).all(|at| {
            at.checked_sub(GUARD).is_some_and(|at| {
                let (x, y) = ((at % stride / size) as u32, (at / stride) as u32);
                x < self.width && y < self.height && allowed((x, y))
            })
        })
    }

    /// Some rows as text: `.` for 0, `#` for 255 and `+` between.
    pub fn drawn(&self, rows: std::ops::Range<u32>) -> Vec<String> {
        let mark = |texel| match self.get(texel).r {
            0 => '.',
            255 => '#',
            _ => '+',
        };
        rows.map(|y| (0..self.width).map(|x| mark((x, y))).collect()).collect()
    }
}

pub fn plain(grid: u32) -> Layout {
    Layout::new(grid, 0).unwrap()
}

/// Where a dab falls.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub size: [u32; 2],
    pub layout: Layout,
    pub joint: u16,
    pub center: Vec2,
    pub radius: Fx,
}

impl Site {
    /// The chart's width in Q16.16 texels.
    pub fn period(&self) -> i128 {
        i128::from((65536 / self.layout.grid() - 2 * self.layout.gutter()) * self.size[0])
    }

    pub fn in_tile(&self, (x, y): (u32, u32)) -> bool {
        let grid = self.layout.grid();
        let cell =
            |at: u32, side: u32| u64::from(2 * at + 1) * 32768 / u64::from(65536 / grid * side);
        let joint = u32::from(self.joint);
        cell(x, self.size[0]) == u64::from(joint % grid)
            && cell(y, self.size[1]) == u64::from(joint / grid)
    }

    /// The squared distance in Q32.32, flat or around the cylinder, of a texel that the dab covers.
    pub fn covers(&self, (x, y): (u32, u32), around: bool) -> Option<i128> {
        let from =
            |at: u32, center: Fx| i128::from(at) * 65536 + 32768 - i128::from(center.to_bits());
        let (mut across, down) = (from(x, self.center.x), from(y, self.center.y));
        if around {
            across = across.rem_euclid(self.period()).min((-across).rem_euclid(self.period()));
        }
        let square = across * across + down * down;
        (self.in_tile((x, y)) && square <= i128::from(self.radius.to_bits()).pow(2))
            .then_some(square)
    }
}

/// Dabs in and near a tile, often on the half-texel lattice, where distances tie with the radius.
pub fn any_site() -> impl Strategy<Value = Site> {
    let gutter = prop_oneof![2 => Just(0.0), 2 => 0.0..0.3, 1 => 0.9..1.0];
    let radius = prop_oneof![3 => 0.0..12.0, 2 => 0.0..130.0];
    let place = ([-0.4..1.4, -0.2..1.2], radius, any::<bool>());
    ((1..200_u32, 1..70_u32), prop_oneof![Just(1), 1..6_u32], gutter, any::<u16>(), place).prop_map(
        |((width, height), grid, gutter, joint, ([u, v], radius, on_lattice))| {
            let layout = Layout::new(grid, (f64::from(32768 / grid - 1) * gutter) as u32).unwrap();
            let joint = u32::from(joint) % (grid * grid);
            let fx = |value: f64| {
                crate::common::fx(if on_lattice { (value * 2.0).round() / 2.0 } else { value })
            };
            let along = |cell: u32, share: f64, side: u32| {
                fx((f64::from(cell) + share) * f64::from(side) / f64::from(grid))
            };
            let center = Vec2::new(along(joint % grid, u, width), along(joint / grid, v, height));
            Site { size: [width, height], layout, joint: joint as u16, center, radius: fx(radius) }
        },
    )
}

/// From 0 to 1, with the ends and their neighbours often.
pub fn any_share() -> impl Strategy<Value = Fx> {
    prop_oneof![3 => 0..=65536, 2 => prop::sample::select(vec![0, 1, 65535, 65536, 65536])]
        .prop_map(Fx::from_bits)
}
