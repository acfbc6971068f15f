//! Painting the stroke: over the whole surface, and for comparison on one UV chart alone.

use anyhow::Result;
use image::RgbaImage;
use sinew::atlas::{AtlasMesh, Layout};
use sinew::image::{Color, ImageMut, PixelFormat};
use sinew::math::{FloatEdge, Fx, Vec3};
use sinew::mesh::Mesh;
use sinew::paint::{
    self, Brush, Canvas, Map, PaddingOptions, Picker, StrokeOptions, SurfaceOptions, SurfacePoint,
};

use super::survey::{Face, Survey};
use super::trail::{RADIUS, Trail};
use crate::commands::paint::Chosen;
use crate::model::{Model, Sheet, Slot};
use crate::picture::Wardrobe;

/// Each coat's colour, and its radius in that of the first.
const COATS: [(Color, f64); 3] = [
    (Color::rgb(88, 40, 150), 1.0),
    (Color::rgb(255, 64, 129), 0.78),
    (Color::rgb(255, 214, 80), 0.32),
];

pub struct Brushwork {
    /// The sheets under the stroke, from the one where it starts.
    sheets: Vec<Painted>,
    /// The first sheet's map with only the first chart painted.
    pub torn: RgbaImage,
}

struct Painted {
    sheet: Sheet,
    bare: RgbaImage,
    whole: RgbaImage,
}

impl Brushwork {
    pub fn along(trail: &Trail, survey: &Survey, chosen: &Chosen) -> Result<Self> {
        let (model, first) = (survey.model, trail.faces[0]);
        let others = (0..chosen.sheets.len()).filter(|&index| {
            index != first.sheet && trail.faces.iter().any(|face| face.sheet == index)
        });
        let on_sheet = |index: usize| -> Result<Painted> {
            let sheet = chosen.sheets[index].clone();
            let bare = model.bake_map(
                &sheet,
                Slot::BaseColor,
                chosen.map_size(model, &sheet, Slot::BaseColor)?,
            )?;
            let mut padding = PaddingOptions::new();
            [padding.wrap_u, padding.wrap_v] = sheet.lookup.wrap();
            let whole = painted(&bare, trail, survey, chosen.layout, Some(padding), |face| {
                face.sheet == index
            })?;
            Ok(Painted { sheet, bare, whole })
        };
        let sheets: Vec<Painted> =
            std::iter::once(first.sheet).chain(others).map(on_sheet).collect::<Result<_>>()?;
        let torn = painted(&sheets[0].bare, trail, survey, chosen.layout, None, |face| {
            face.chart == first.chart
        })?;
        Ok(Self { sheets, torn })
    }

    /// The painted map of the sheet where the stroke starts.
    pub fn whole(&self) -> &RgbaImage {
        &self.sheets[0].whole
    }

    pub fn apply(&self, model: &mut Model) -> Result<()> {
        self.sheets.iter().try_for_each(|painted| {
            model.set_sheet_map(&painted.sheet, Slot::BaseColor, painted.whole.clone())
        })
    }

    /// The painted model's wardrobe, with the torn stroke for the whole one.
    pub fn torn_wardrobe(&self, whole: &Wardrobe) -> Wardrobe {
        let mut wardrobe = whole.clone();
        for (index, Painted { sheet, bare, .. }) in self.sheets.iter().enumerate() {
            let map = if index == 0 { &self.torn } else { bare };
            for texture in sheet.parts.iter().filter_map(|&part| whole.outfits[part].texture) {
                let texels = wardrobe.textures[texture].pixels_mut().zip(map.pixels());
                texels.for_each(|(texel, torn)| texel.0[..3].copy_from_slice(&torn.0[..3]));
            }
        }
        wardrobe
    }
}

/// A map with the stroke on some of the triangles. Its alpha stays, and with that any cut-outs.
fn painted(
    bare: &RgbaImage,
    trail: &Trail,
    survey: &Survey,
    layout: Layout,
    padding: Option<PaddingOptions>,
    takes_paint: impl Fn(&Face) -> bool,
) -> Result<RgbaImage> {
    let (geometry, (width, height)) = (&survey.model.geometry, bare.dimensions());
    let faces = geometry.triangles.iter().zip(&survey.faces);
    let triangles: Vec<[u32; 3]> =
        faces.filter(|(_, face)| takes_paint(face)).map(|(&corners, _)| corners).collect();
    let mesh = Mesh::new(&geometry.positions, &triangles)?;
    let mut index = vec![0; paint::pick_index_len(triangles.len())];
    paint::build_pick_index(&mesh, &mut index)?;
    let picker = Picker::new(AtlasMesh::new(mesh, &survey.uvs, layout)?, &index)?;
    let mut coverage = vec![
        0;
        if padding.is_some() {
            paint::padded_coverage_len(width, height)
        } else {
            paint::coverage_len(width, height)
        }
    ];
    match padding {
        Some(padding) => {
            paint::build_padded_coverage(picker.surface(), width, height, &padding, &mut coverage)?
        }
        None => paint::build_coverage(picker.surface(), width, height, &mut coverage)?,
    }

    let mut map = bare.clone();
    let mut maps = [Map::color(ImageMut::packed(&mut map, width, height, PixelFormat::Rgba8)?)];
    let (mut canvas, points) = (Canvas::new(&mut maps, layout)?, pressed(trail)?);
    let length = trail.points[0].distance(trail.points[trail.points.len() - 1]);
    let (mut options, mut stroke) = (SurfaceOptions::new(), StrokeOptions::new());
    (options.single_coat, stroke.spacing) = (true, Fx::from_ratio(1, 8));
    for (color, radius) in COATS {
        let color = [color];
        let mut brush = Brush::new(&color, Fx::from_f64(radius * RADIUS * length)?.max(Fx::STEP));
        (brush.smooth_edge, brush.hardness) = (true, Fx::from_ratio(4, 5));
        canvas.surface_stroke(&picker, &points, &brush, &options, &stroke, &mut coverage)?;
    }
    map.pixels_mut().zip(bare.pixels()).for_each(|(texel, bare)| texel[3] = bare[3]);
    Ok(map)
}

/// The trail, pressed hardest in its middle.
fn pressed(trail: &Trail) -> Result<Vec<SurfacePoint>> {
    let point = |(index, &point): (usize, &glam::DVec3)| {
        let along = index as f64 / (trail.points.len() - 1) as f64;
        let pressure = 0.55 + 0.45 * (along * std::f64::consts::PI).sin();
        Ok(SurfacePoint::new(Vec3::from_f64(point.into())?, Fx::from_f64(pressure)?))
    };
    trail.points.iter().enumerate().map(point).collect()
}
