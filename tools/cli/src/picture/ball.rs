//! A marker for a target.

use anyhow::Result;
use glam::{DAffine3, DVec3};
use sinew::image::Color;
use sinew::math::{Dir3, FloatEdge, Vec3};

use super::{Figure, Lamp, Outfit, Wardrobe};
use crate::model::creature::Surface;

/// A glossy golden ball, in the core's units.
pub fn ball(center: DVec3, radius: f64) -> Result<(Figure, Wardrobe)> {
    let mut surface = Surface::default();
    surface.add_ball(
        DAffine3::from_translation(center) * DAffine3::from_scale(DVec3::splat(radius)),
        0.0,
        18,
        &[],
    );
    let Surface { vertices, triangles } = surface;
    let outfit =
        Outfit { emission: [0.3, 0.08, 0.0], roughness: 0.15, ..Outfit::plain(0..triangles.len()) };
    let colors = vec![Color::rgb(255, 200, 60); vertices.len()];
    let figure = Figure {
        positions: vertices
            .iter()
            .map(|vertex| Vec3::from_f64(vertex.position.into()))
            .collect::<sinew::Result<_>>()?,
        normals: vertices
            .iter()
            .map(|vertex| Dir3::from_f64(vertex.normal.into()))
            .collect::<sinew::Result<_>>()?,
        triangles,
    };
    Ok((
        figure,
        Wardrobe {
            outfits: vec![outfit],
            textures: vec![],
            uvs: vec![],
            colors,
            lamp: Lamp::Studio,
        },
    ))
}
