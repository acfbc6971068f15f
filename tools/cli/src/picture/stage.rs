//! A picture in the making: the backdrop, and what the camera sees in front of it.

use anyhow::Result;
use glam::{DVec2, DVec3, dvec3};
use image::{GrayImage, Rgb, RgbImage, imageops};
use rayon::prelude::*;
use sinew::image::{Band, Color, Image, ImageMut, PixelFormat};
use sinew::math::{FloatEdge, Fx, Vec3};
use sinew::mesh::Mesh;
use sinew::view::{
    Appearance, Camera, DrawOptions, Light, Lighting, Radiance, Volume, draw_triangles3,
};

use super::order::{self, Run};
use super::wardrobe::Lamp;
use super::{Figure, Outfit, Wardrobe};
use crate::progress;

/// Pictures are drawn at this many times their size and averaged down, to smooth their edges.
const OVERSAMPLING: u32 = 2;
/// The bands that threads share. Each costs a pass over the triangles.
const BANDS: u32 = 6;

#[derive(Clone)]
pub struct Stage {
    camera: Camera,
    image: RgbImage,
    depth: Vec<Fx>,
}

impl Stage {
    /// The empty backdrop, for a picture of this size.
    pub fn new(camera: Camera, width: u32, height: u32) -> Result<Self> {
        let (width, height) = (width * OVERSAMPLING, height * OVERSAMPLING);
        camera.project(Vec3::ZERO, width, height)?;
        let image = RgbImage::from_fn(width, height, |x, y| {
            let place = DVec2::new(
                f64::from(x) / f64::from(width) - 0.5,
                f64::from(y) / f64::from(height) - 0.58,
            );
            let glow = (1.0 - 2.2 * place.length_squared()).max(0.0).powi(2);
            Rgb(dvec3(27.0, 30.0, 46.0)
                .lerp(dvec3(70.0, 78.0, 112.0), glow)
                .to_array()
                .map(|level| level as u8))
        });
        Ok(Self { camera, image, depth: vec![Fx::MAX; width as usize * height as usize] })
    }

    /// The same on black, for a picture that is to be measured.
    pub fn blackened(mut self) -> Self {
        self.image.fill(0);
        self
    }

    /// Darkens the backdrop where figures shade a floor at this height.
    pub fn cast_shadow(&mut self, figures: &[&Figure], floor: f64) -> Result<()> {
        const COARSENESS: u32 = 4;
        let on_floor = |point: DVec3| {
            Vec3::from_f64((point - (point.y - floor) * dvec3(-0.12, 1.0, 0.1)).into())
        };
        let (width, height) =
            (self.image.width().div_ceil(COARSENESS), self.image.height().div_ceil(COARSENESS));
        let mut mask = GrayImage::new(width, height);
        let mut band = Band::whole(ImageMut::packed(&mut mask, width, height, PixelFormat::R8)?);
        for figure in figures {
            let flattened: Vec<Vec3> =
                figure.points().map(on_floor).collect::<sinew::Result<_>>()?;
            let (mesh, plain) = (Mesh::new(&flattened, &figure.triangles)?, Appearance::new());
            draw_triangles3(
                &mesh,
                &plain,
                &self.camera,
                None,
                &DrawOptions::new(),
                None,
                &mut band,
            )?;
        }
        let mask = imageops::fast_blur(&mask, height as f32 / 80.0 + 1.0);
        const SPAN: usize = 3 * COARSENESS as usize;
        let row_bytes = 3 * self.image.width() as usize;
        for (y, row) in self.image.chunks_exact_mut(row_bytes).enumerate() {
            let shades = &mask.as_raw()[y / COARSENESS as usize * width as usize..];
            for (span, &shade) in row.chunks_mut(SPAN).zip(shades).filter(|(_, shade)| **shade > 0)
            {
                for level in span {
                    *level = (u32::from(*level) * (512 - u32::from(shade)) / 512) as u8;
                }
            }
        }
        Ok(())
    }

    /// Draws a figure, with the bands shared among threads.
    pub fn draw(&mut self, figure: &Figure, wardrobe: &Wardrobe) -> Result<()> {
        let (camera, runs) = (self.camera, order::runs(figure, wardrobe, &self.camera));
        let lightings =
            wardrobe.outfits.iter().map(|outfit| lighting(&camera, wardrobe.lamp, outfit));
        let lightings: Vec<Option<Lighting>> = lightings.collect::<Result<_>>()?;
        self.in_bands(self.image.height().div_ceil(BANDS), |band, depth| {
            for Run { outfit: index, vertices, triangles } in &runs {
                let outfit = &wardrobe.outfits[*index];
                let own = || vertices.clone();
                let mesh = Mesh::new(&figure.positions[own()], triangles)?;
                let mut appearance = Appearance::new()
                    .with_normals(&figure.normals[own()])
                    .with_colors(&wardrobe.colors[own()]);
                if let Some(map) = outfit.texture.map(|texture| &wardrobe.textures[texture]) {
                    let texture =
                        Image::packed(map, map.width(), map.height(), PixelFormat::Rgba8)?;
                    appearance = appearance.with_tiled_texture(texture, &wardrobe.uvs[own()]);
                }
                let (lighting, options) = (lightings[*index].as_ref(), &outfit.options);
                draw_triangles3(&mesh, &appearance, &camera, lighting, options, Some(depth), band)?;
            }
            Ok(())
        })
    }

    /// Lays a volume over the picture, with one ray for each of its final pixels.
    pub fn draw_volume(&mut self, volume: &Volume<'_>) -> Result<()> {
        let (camera, width, height) =
            (self.camera, self.image.width() / OVERSAMPLING, self.image.height() / OVERSAMPLING);
        let bar = progress::bar("marching", height as usize);
        self.in_bands(OVERSAMPLING, |band, _| {
            let (rows, mut light) = (band.bounds(), vec![Radiance::default(); width as usize]);
            volume.draw_linear(
                &camera,
                width,
                height,
                rows.y / OVERSAMPLING..rows.bottom() / OVERSAMPLING,
                &mut light,
            )?;
            for (x, y) in (rows.y..rows.bottom()).flat_map(|y| (0..rows.width).map(move |x| (x, y)))
            {
                let (over, under) = (
                    light[(x / OVERSAMPLING) as usize].to_srgb(),
                    band.get(x, y).unwrap_or_default(),
                );
                let sum = |top: u8, below: u8| {
                    top.saturating_add((u32::from(below) * u32::from(255 - over.a) / 255) as u8)
                };
                band.set(
                    x,
                    y,
                    Color::rgb(sum(over.r, under.r), sum(over.g, under.g), sum(over.b, under.b)),
                );
            }
            bar.inc(1);
            Ok(())
        })
    }

    fn in_bands(
        &mut self,
        rows: u32,
        work: impl Fn(&mut Band<'_>, &mut [Fx]) -> sinew::Result<()> + Sync,
    ) -> Result<()> {
        let (width, height) = self.image.dimensions();
        let pixels = width as usize * rows as usize;
        let bands = self.image.par_chunks_mut(3 * pixels).zip(self.depth.par_chunks_mut(pixels));
        Ok(bands.enumerate().try_for_each(|(index, (bytes, depth))| {
            let image =
                ImageMut::packed(bytes, width, depth.len() as u32 / width, PixelFormat::Rgb8)?;
            work(&mut Band::new(image, index as u32 * rows, height)?, depth)
        })?)
    }

    /// The pixels as they were drawn, before they are averaged.
    pub fn samples(&self) -> &RgbImage {
        &self.image
    }

    /// The picture at its final size.
    pub fn finish(&self) -> RgbImage {
        const _: () = assert!(OVERSAMPLING == 2);
        let (width, height) = self.image.dimensions();
        let (mut picture, row) = (RgbImage::new(width / 2, height / 2), 3 * width as usize);
        for (means, rows) in picture.chunks_exact_mut(row / 2).zip(self.image.chunks_exact(2 * row))
        {
            for (place, mean) in means.iter_mut().enumerate() {
                let first = 2 * place - place % 3;
                let (above, below) = (
                    rows[first] as u32 + rows[first + 3] as u32,
                    rows[first + row] as u32 + rows[first + row + 3] as u32,
                );
                *mean = ((above + below + 2) / 4) as u8;
            }
        }
        picture
    }
}

fn lighting(camera: &Camera, lamp: Lamp, outfit: &Outfit) -> Result<Option<Lighting>> {
    let mut lighting = Lighting::studio(camera)?;
    match if outfit.is_unlit { Lamp::None } else { lamp } {
        Lamp::None => return Ok(None),
        Lamp::Even => {
            let key = Light { color: Vec3::from_millis(620, 620, 620), ..lighting.lights[0] };
            (lighting.lights, lighting.sky) =
                ([key, Light::default(), Light::default()], Light::default());
            (lighting.ambient, lighting.specular) =
                (Vec3::from_millis(420, 420, 420), Fx::from_ratio(1, 40));
        }
        Lamp::Studio => {
            let gloss = 1.0 - outfit.roughness.clamp(0.0, 1.0);
            lighting.emission = Vec3::from_f32(outfit.emission.map(|level| level.clamp(0.0, 1.0)))?;
            lighting.specular = Fx::from_f32(0.02 + 0.5 * gloss * gloss)?;
            lighting.shininess = Fx::from_f32(6.0 + 250.0 * gloss * gloss * gloss)?;
        }
    }
    Ok(Some(lighting))
}
