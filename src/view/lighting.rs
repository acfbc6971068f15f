//! Distant lights, a sky and a highlight (Blinn, 1977), summed in linear light.

use super::Camera;
use super::srgb::{from_linear, to_linear};
use crate::error::{ErrorKind, Result, ensure};
use crate::image::Color;
use crate::math::kernel::{ONE, mul, mul_unit};
use crate::math::work::V3;
use crate::math::{Dir3, Fx, Vec3};

/// A distant light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct Light {
    /// The way towards the light, in the mesh's space; zero switches it off.
    pub direction: Dir3,
    /// Linear red, green and blue, from 0 to 16. At 1, a surface that faces it shows its own colour.
    pub color: Vec3,
}

/// The light on a surface, and how the surface answers it. Colours are linear red, green and blue,
/// from 0 to 16. A surface is lit on whichever side is seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct Lighting {
    /// Usually a key, a fill and a rim light.
    pub lights: [Light; 3],
    /// Soft light, in full on what faces its way and fading to none on what faces away.
    pub sky: Light,
    /// Light from every side.
    pub ambient: Vec3,
    /// Light that the surface gives off.
    pub emission: Vec3,
    /// The strength of highlights, from 0 to 1.
    pub specular: Fx,
    /// How tight they are: Blinn's exponent, not below 0.
    pub shininess: Fx,
    /// Must be 0.
    reserved: [u32; 4],
}

impl Lighting {
    /// A warm key, a cool fill and a rim light that follow a camera, on a satin surface.
    ///
    /// # Errors
    /// `NotUnit` for the camera's rotation.
    pub fn studio(camera: &Camera) -> Result<Self> {
        let [right, up, back] = camera.axes()?;
        let light = |tenths: [i32; 3], color: Vec3| {
            let [x, y, z] = tenths.map(|tenths| tenths * (ONE / 10));
            let direction = (right.scaled(x) + up.scaled(y) + back.scaled(z)).direction();
            Light { direction: direction.unwrap_or_default().to_dir(), color }
        };
        Ok(Self {
            lights: [
                light([-5, 6, 6], const { Vec3::from_millis(800, 750, 670) }),
                light([8, 0, 5], const { Vec3::from_millis(110, 130, 180) }),
                light([6, 4, -7], const { Vec3::from_millis(650, 720, 850) }),
            ],
            sky: light([0, 10, 1], const { Vec3::from_millis(150, 170, 210) }),
            ambient: const { Vec3::from_millis(110, 100, 110) },
            specular: const { Fx::from_ratio(1, 10) },
            shininess: Fx::from_int(30),
            ..Self::default()
        })
    }
}

/// Checked lighting, with directions of length 1.
pub(super) struct Shader {
    lighting: Lighting,
    /// For each light, the normal that mirrors it towards the viewer.
    halfway: [V3; 3],
}

impl Shader {
    #[inline(never)]
    pub fn new(lighting: &Lighting, to_viewer: V3) -> Result<Self> {
        let mut lighting = *lighting;
        ensure(lighting.reserved == [0; 4], ErrorKind::ReservedNotZero.of(&c"lighting"))?;
        let allowed =
            |color: Vec3| color.to_bits().iter().all(|level| (0..=16 << 16).contains(level));
        let mut valid = allowed(lighting.ambient) && allowed(lighting.emission);
        for light in lighting.lights.iter_mut().chain([&mut lighting.sky]) {
            valid &= allowed(light.color);
            *light = light
                .direction
                .normalized()
                .map_or(Light::default(), |direction| Light { direction, ..*light });
        }
        ensure(valid, ErrorKind::InvalidOption.of(&c"light color"))?;
        ensure(lighting.specular.is_fraction(), ErrorKind::InvalidOption.of(&c"specular"))?;
        ensure(lighting.shininess.0 >= 0, ErrorKind::InvalidOption.of(&c"shininess"))?;
        let half = |direction: V3| direction.map(|bits| bits / 2);
        let halfway = lighting.lights.map(|light| {
            (half(light.direction.into()) + half(to_viewer)).direction().unwrap_or_default()
        });
        Ok(Self { lighting, halfway })
    }

    /// An sRGB colour, lit on a surface whose normal is no longer than 1.
    #[inline]
    pub fn lit(&self, color: Color, [x, y, z]: [i32; 3]) -> Color {
        let (normal, lighting) = (V3::new(x, y, z).direction().unwrap_or_default(), &self.lighting);
        let sky = V3::from(lighting.sky.color)
            .scaled(ONE / 2 + normal.dot(lighting.sky.direction.into()) / 2);
        let (mut diffuse, mut added) =
            (V3::from(lighting.ambient) + sky, V3::from(lighting.emission));
        for (light, halfway) in lighting.lights.iter().zip(self.halfway) {
            let facing = normal.dot(light.direction.into());
            if facing <= 0 {
                continue;
            }
            let received = V3::from(light.color).scaled(facing);
            diffuse = diffuse + received;
            // (1 − n(1 − cos)/4)⁴ stands in for cosⁿ.
            let falloff =
                mul((ONE - normal.dot(halfway).max(0)).max(0), lighting.shininess.0) >> 18;
            if falloff < ONE.into() {
                let square = mul_unit(ONE - falloff as i32, ONE - falloff as i32);
                added = added
                    + received
                        .scaled(mul_unit(mul_unit(square, square), lighting.specular.0 << 14));
            }
        }
        let channel = |level: u8, diffuse: i32, added: i32| {
            from_linear((mul(to_linear(level), diffuse) >> 16) as i32 + added)
        };
        Color::rgba(
            channel(color.r, diffuse.x, added.x),
            channel(color.g, diffuse.y, added.y),
            channel(color.b, diffuse.z, added.z),
            color.a,
        )
    }
}
