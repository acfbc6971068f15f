//! A picture to draw into, and the f64 twins of a camera and of the sRGB curve.

use glam::{DVec2, DVec3};
use proptest::prelude::*;
use sinew::image::{Band, Color, Image, ImageMut, PixelFormat};
use sinew::math::{Angle, Vec2};
use sinew::view::{Appearance, Camera, DrawOptions, draw_triangles2};

use crate::common::*;

pub const WIDTH: u32 = 24;
pub const HEIGHT: u32 = 16;
pub const PIXELS: usize = (WIDTH * HEIGHT) as usize;
pub const CLEAR: Color = Color::rgba(0, 0, 0, 0);
pub const FORMATS: [PixelFormat; 4] =
    [PixelFormat::Rgba8, PixelFormat::Rgb8, PixelFormat::R8, PixelFormat::Rgb565];
pub const QUAD: [[u32; 3]; 2] = [[0, 1, 2], [0, 2, 3]];

/// Rows are padded, so that a stray write shows when two screens are compared.
#[derive(Clone, Debug, PartialEq)]
pub struct Screen {
    pub bytes: Vec<u8>,
    pub stride: usize,
    format: PixelFormat,
}

impl Screen {
    pub fn new(format: PixelFormat, background: Color) -> Self {
        let stride = format.packed_len(WIDTH, 1) + 3;
        let mut screen = Self { bytes: vec![0xa5; stride * HEIGHT as usize], stride, format };
        screen.whole().rows_mut().fill(background);
        screen
    }

    pub fn clear() -> Self {
        Self::new(PixelFormat::Rgba8, CLEAR)
    }

    pub fn band(&mut self, top: u32, rows: u32) -> Band<'_> {
        let bytes = &mut self.bytes[top as usize * self.stride..];
        let rows = ImageMut::new(bytes, WIDTH, rows.min(HEIGHT - top), self.stride, self.format);
        Band::new(rows.unwrap(), top, HEIGHT).unwrap()
    }

    pub fn whole(&mut self) -> Band<'_> {
        self.band(0, HEIGHT)
    }

    pub fn at(&self, center: DVec2) -> Color {
        let image = Image::new(&self.bytes, WIDTH, HEIGHT, self.stride, self.format).unwrap();
        image.get(center.x as u32, center.y as u32).unwrap()
    }

    /// Covers the whole screen, clockwise from the top left.
    pub fn fill(&mut self, look: &Appearance, options: &DrawOptions) -> u32 {
        draw_triangles2(&corners(), &QUAD, look, options, &mut self.whole()).unwrap()
    }
}

pub fn corners() -> [Vec2; 4] {
    [(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)]
        .map(|(x, y)| Vec2::from_ints(x as i32, y as i32))
}

/// The centre of each pixel, row by row.
pub fn centers() -> impl Iterator<Item = DVec2> {
    (0..WIDTH * HEIGHT).map(|at| DVec2::new((at % WIDTH).into(), (at / WIDTH).into()) + 0.5)
}

pub fn levels(color: Color) -> [f64; 4] {
    color.to_array().map(f64::from)
}

#[track_caller]
pub fn assert_near(color: Color, exact: [f64; 4], tolerance: f64) {
    let near = levels(color).iter().zip(exact).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(near, "{color:?} is not within {tolerance} of {exact:?}");
}

pub fn mixed(colors: [Color; 3], barycentric: DVec3) -> [f64; 4] {
    std::array::from_fn(|at| DVec3::from(colors.map(|color| levels(color)[at])).dot(barycentric))
}

pub fn any_color() -> impl Strategy<Value = Color> {
    any::<[u8; 4]>().prop_map(Color::from_array)
}

pub fn replacing() -> DrawOptions {
    let mut options = DrawOptions::new();
    options.blend = false;
    options
}

/// Linear light as a byte, not rounded.
pub fn encoded(light: f64) -> f64 {
    let light = light.clamp(0.0, 1.0);
    255.0 * if light <= 0.003_130_8 { 12.92 * light } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
}

pub fn decoded(level: u8) -> f64 {
    let fraction = f64::from(level) / 255.0;
    if fraction <= 0.04045 { fraction / 12.92 } else { ((fraction + 0.055) / 1.055).powf(2.4) }
}

/// Either kind of camera, near the origin and rotated anyhow.
pub fn any_camera() -> impl Strategy<Value = Camera> {
    (any_point(2.0), any_rotation(), any::<bool>(), 20.0..120.0).prop_map(
        |(position, rotation, flat, size)| {
            let mut camera = match flat {
                true => Camera::orthographic(vec3(position), fx(size / 10.0)),
                false => Camera::perspective(vec3(position), degrees(size)),
            };
            camera.rotation = quat(rotation);
            camera
        },
    )
}

/// The ray through a place on the screen. Its direction advances the depth by 1.
pub fn exact_ray(camera: &Camera, place: DVec2) -> (DVec3, DVec3) {
    let middle = DVec2::new(WIDTH.into(), HEIGHT.into()) / 2.0;
    let across = ((place - middle) / middle.y * DVec2::new(1.0, -1.0)).extend(0.0);
    let (eye, rotation) = (camera.position.real(), camera.rotation.real());
    if camera.field_of_view == Angle::ZERO {
        (eye + rotation * across * camera.height.real() / 2.0, rotation * DVec3::NEG_Z)
    } else {
        (eye, rotation * (across * (camera.field_of_view.real() / 2.0).tan() - DVec3::Z))
    }
}
