//! The binding volume, as a glowing fog.

use anyhow::Result;
use image::RgbImage;
use sinew::image::Voxels;
use sinew::math::{FloatEdge, Fx, Vec3};
use sinew::view::{Volume, VolumeOptions};

use super::Framing;
use crate::commands::bind;
use crate::model::Model;
use crate::picture::{Figure, Stage};

pub fn draw(model: &Model, framing: &Framing) -> Result<RgbImage> {
    let (grid, densities) = bind::volume(model)?;
    // The voxels are in mesh space; the topmost joint stands them up in the scene.
    let matrices = model.rig.skinning_matrices(&model.rig.rest_pose())?;
    let topmost = matrices.into_iter().zip(&model.rig.of_joint).min_by_key(|(_, place)| **place);
    let transform = topmost.map(|(matrix, _)| matrix).unwrap_or_default();
    let positions = model.geometry.positions.iter().map(|&point| transform.transform_point(point));
    let figure = Figure { positions: positions.collect(), ..Figure::default() };

    // Thick parts glow brighter than thin ones, without hiding each other.
    let (low, high) = figure.bounds();
    let mut options = VolumeOptions::new();
    options.density_scale = Fx::from_f64(5.0 / (high - low).max_element().max(1.0))?;
    options.emission = Vec3::from_millis(250, 750, 1000) * options.density_scale;
    (options.color, options.transform) = (Vec3::from_millis(50, 150, 250), transform);

    let size = framing.size;
    let mut stage =
        Stage::new(framing.view(&figure).camera(figure.points(), size, size)?, size, size)?;
    stage.draw_volume(&Volume::new(Voxels::new(grid, &densities)?, &options)?)?;
    Ok(stage.finish())
}
