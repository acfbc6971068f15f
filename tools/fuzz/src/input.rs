//! Values from bytes. Lengths share one scale, so that a scene hangs together at any size, and now
//! and then one is extreme. Past the end of the bytes all is zero.

use glam::DVec3;
use sinew::atlas::Layout;
use sinew::image::{Color, ImageMut, PixelFormat, Wrap};
use sinew::math::{Affine3, Angle, Dir3, FloatEdge, Fx, Quat, Transform2, Transform3, Vec2, Vec3};

/// One Q16.16 step.
pub const STEP: f64 = 1.0 / 65536.0;

const LIMIT: i32 = (1 << 30) - 1;

pub struct Input<'a> {
    bytes: &'a [u8],
    shift: u32,
    recent: [i32; 4],
}

/// The bytes of a small image, with padded rows.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub bytes: Vec<u8>,
    pub width: u32,
    pub height: u32,
    pub stride: usize,
    format: PixelFormat,
}

impl Picture {
    pub fn rows(&mut self, rows: std::ops::Range<u32>) -> ImageMut<'_> {
        let bytes = &mut self.bytes[rows.start as usize * self.stride..];
        ImageMut::new(bytes, self.width, rows.end - rows.start, self.stride, self.format).unwrap()
    }

    pub fn image(&mut self) -> ImageMut<'_> {
        self.rows(0..self.height)
    }

    /// The column and row of each byte that differs. Padding counts as further columns.
    pub fn changes<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (u32, u32)> + 'a {
        let changed = (0..self.bytes.len()).filter(|&at| self.bytes[at] != other.bytes[at]);
        changed.map(|at| {
            ((at % self.stride / self.format.bytes_per_pixel()) as u32, (at / self.stride) as u32)
        })
    }
}

pub fn real(point: Vec3) -> DVec3 {
    point.to_f64().into()
}

impl<'a> Input<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let mut input = Self { bytes, shift: 0, recent: [0; 4] };
        input.shift = 2 + input.below(26) as u32;
        input
    }

    pub fn rest(&mut self) -> &'a [u8] {
        std::mem::take(&mut self.bytes)
    }

    pub fn byte(&mut self) -> u8 {
        self.bytes.split_off_first().copied().unwrap_or(0)
    }

    pub fn short(&mut self) -> u16 {
        u16::from_le_bytes([self.byte(), self.byte()])
    }

    pub fn word(&mut self) -> i32 {
        i32::from_le_bytes([(); 4].map(|()| self.byte()))
    }

    /// From 0 to under `end`, which is at most 256.
    pub fn below(&mut self, end: usize) -> usize {
        usize::from(self.byte()) % end
    }

    pub fn flag(&mut self) -> bool {
        self.below(2) == 1
    }

    pub fn rarely(&mut self) -> bool {
        self.below(32) == 31
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.flag().then(|| make(self))
    }

    pub fn many<T>(&mut self, count: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..count).map(|_| make(self)).collect()
    }

    /// Any bits, of any magnitude.
    pub fn wild(&mut self) -> i32 {
        match self.below(40) {
            shift @ 0..32 => self.word() >> shift,
            _ => self.pick(&[0, 1, -1, LIMIT, -LIMIT, LIMIT + 1, i32::MAX, i32::MIN]),
        }
    }

    /// A coordinate in range. It often repeats a recent one, which makes points meet and line up.
    pub fn coordinate(&mut self) -> Fx {
        let bits = match self.byte() {
            0..24 => 0,
            24..56 => self.pick(&self.recent.clone()),
            255 => self.wild().clamp(-LIMIT, LIMIT),
            _ => self.word() >> self.shift,
        };
        self.recent = [bits, self.recent[0], self.recent[1], self.recent[2]];
        Fx::from_bits(bits)
    }

    pub fn length(&mut self) -> Fx {
        self.coordinate().abs().max(Fx::STEP)
    }

    pub fn share(&mut self) -> Fx {
        if self.flag() { Fx::from_bits(self.short().into()) } else { Fx::ONE }
    }

    pub fn vec2(&mut self) -> Vec2 {
        Vec2::new(self.coordinate(), self.coordinate())
    }

    pub fn vec3(&mut self) -> Vec3 {
        Vec3::new(self.coordinate(), self.coordinate(), self.coordinate())
    }

    /// A place in or around a small picture, or rarely far from it.
    pub fn pixel(&mut self) -> Vec2 {
        Vec2::from_bits([(); 2].map(|()| match self.byte() {
            0..64 => (self.below(64) as i32 - 8) << 15,
            255 => self.wild().clamp(-LIMIT, LIMIT),
            _ => (self.word() >> 11) + (10 << 16),
        }))
    }

    pub fn angle(&mut self) -> Angle {
        match self.below(16) {
            0..4 => Angle::degrees(45 * (self.below(17) as i32 - 8)),
            15 => Angle::from_bits(self.wild()),
            _ => Angle::from_bits(self.word() >> 8),
        }
    }

    /// Two angles in order.
    pub fn range(&mut self) -> [Angle; 2] {
        let [a, b] = [self.angle(), self.angle()];
        [a.min(b), a.max(b)]
    }

    /// From 0 to half a turn.
    pub fn opening(&mut self) -> Angle {
        self.angle().wrapped().abs()
    }

    /// Of length 1, or rarely of any.
    pub fn direction(&mut self) -> Dir3 {
        if self.flag() {
            return self.pick(&[Dir3::X, Dir3::Y, Dir3::Z, Dir3::NEG_X, Dir3::NEG_Y, Dir3::NEG_Z]);
        }
        let raw = Dir3::from_bits([(); 3].map(|()| self.word()));
        if self.rarely() { raw } else { raw.normalized().unwrap_or(Dir3::X) }
    }

    pub fn rotation(&mut self) -> Quat {
        let turn = self.maybe(|input| Quat::from_axis_angle(input.direction(), input.angle()));
        turn.and_then(Quat::normalized).unwrap_or_default()
    }

    fn scale<const N: usize>(&mut self) -> [i32; N] {
        match self.below(32) {
            0..20 => [1 << 16; N],
            20..24 => [self.word() >> 14; N],
            31 => [(); N].map(|()| self.wild() >> 8),
            _ => [(); N].map(|()| self.word() >> 14),
        }
    }

    pub fn transform2(&mut self) -> Transform2 {
        Transform2 {
            position: self.vec2(),
            rotation: self.angle(),
            scale: Vec2::from_bits(self.scale()),
        }
    }

    pub fn transform3(&mut self) -> Transform3 {
        Transform3 {
            position: self.vec3(),
            rotation: self.rotation(),
            scale: Vec3::from_bits(self.scale()),
        }
    }

    pub fn affine3(&mut self) -> Affine3 {
        match self.rarely() {
            true => Affine3 { rows: [(); 3].map(|()| [(); 4].map(|()| self.wild())) },
            false => self.transform3().to_affine().unwrap_or(Affine3::IDENTITY),
        }
    }

    /// The parents of a tree, each before its children. It is mostly a chain.
    pub fn parents(&mut self, count: usize) -> Vec<u16> {
        let parent = |joint: usize| match joint {
            0 => sinew::skeleton::NO_PARENT,
            _ if self.below(4) == 3 => self.below(joint) as u16,
            _ => joint as u16 - 1,
        };
        (0..count).map(parent).collect()
    }

    /// Any triangle soup.
    pub fn soup(&mut self) -> (Vec<Vec3>, Vec<[u32; 3]>) {
        let (vertices, triangles) = (3 + self.below(10), 1 + self.below(14));
        let corners = |input: &mut Self| [(); 3].map(|()| input.below(vertices) as u32);
        (self.many(vertices, Self::vec3), self.many(triangles, corners))
    }

    /// Four joints for each vertex, and weights that sum to 65535.
    pub fn influences(&mut self, vertices: usize, joints: usize) -> [Vec<[u16; 4]>; 2] {
        let weights = |input: &mut Self| {
            let mut cuts = [(); 3].map(|()| input.maybe(Self::short).unwrap_or(u16::MAX));
            cuts.sort();
            [cuts[0], cuts[1] - cuts[0], cuts[2] - cuts[1], u16::MAX - cuts[2]]
        };
        [
            self.many(vertices, |input| [(); 4].map(|()| input.below(joints) as u16)),
            self.many(vertices, weights),
        ]
    }

    pub fn color(&mut self) -> Color {
        let a = self.maybe(Self::byte).unwrap_or(255);
        Color::rgba(self.byte(), self.byte(), self.byte(), a)
    }

    pub fn wrap(&mut self) -> Wrap {
        self.pick(&[Wrap::Repeat, Wrap::Clamp, Wrap::Mirror])
    }

    pub fn layout(&mut self, least_grid: u32) -> Layout {
        let grid = least_grid + if self.rarely() { self.below(254) } else { self.below(3) } as u32;
        let gutter = self.maybe(Self::short).map_or(0, |share| u32::from(share) % (32768 / grid));
        Layout::new(grid, gutter).unwrap()
    }

    pub fn picture(&mut self) -> Picture {
        let size = [(); 2].map(|()| 1 + self.below(24) as u32);
        self.picture_of(size)
    }

    pub fn picture_of(&mut self, [width, height]: [u32; 2]) -> Picture {
        use PixelFormat::*;
        let (format, step) = (self.pick(&[Rgb8, Rgba8, R8, Rgb565]), self.byte());
        let stride = format.packed_len(width, 1) + self.below(4);
        let bytes = (0..stride * height as usize).map(|at| (at as u8).wrapping_mul(step)).collect();
        Picture { bytes, width, height, stride, format }
    }
}

/// Runs a call on some state, and asserts that a refusal leaves the state as it was.
pub fn guarded<S: Clone + PartialEq + std::fmt::Debug, T>(
    state: &mut S,
    call: impl FnOnce(&mut S) -> sinew::Result<T>,
) -> sinew::Result<T> {
    let before = state.clone();
    call(state).inspect_err(|refusal| assert_eq!(*state, before, "{refusal}"))
}
