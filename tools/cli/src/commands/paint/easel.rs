//! A sheet's surface, made ready for strokes.

use anyhow::{Context, Result};
use sinew::atlas::{AtlasMesh, Layout};
use sinew::image::{Band, Rect, Wrap};
use sinew::math::Vec3;
use sinew::mesh::{Mesh, Uv};
use sinew::paint::{
    self, Canvas, DecalLayer, Map, PaddingOptions, Picker, StrokePoint, SurfaceOptions,
};

use super::images::Images;
use super::layout::{Chosen, Kind};
use super::strokes::{Ink, Shape, Stroke};
use crate::model::{Model, Sheet};

/// Slots for the areas in which the mask is cleared after a stroke on a chart.
const CHANGED_SLOTS: usize = 16;

/// All that lies between packed charts is padding, so paint may fill enough of it for mip level 3.
const PACKED_PADDING: u32 = 16;

pub struct Easel {
    positions: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    uvs: Vec<Uv>,
    kind: Kind,
    layout: Layout,
    wrap: [Wrap; 2],
    index: Vec<u32>,
}

/// Strokes to paint, each with its place in the file and what it puts on the map.
pub type Work<'a> = [(usize, &'a Stroke, Ink)];

impl Easel {
    pub fn new(
        model: &Model,
        sheet: &Sheet,
        &Chosen { kind, layout, .. }: &Chosen,
    ) -> Result<Self> {
        let (positions, triangles) =
            (model.geometry.positions.clone(), model.sheet_triangles(sheet));
        let mesh = Mesh::new(&positions, &triangles)?;
        let mut index = vec![0; paint::pick_index_with_joints_len(triangles.len())];
        paint::build_pick_index(&mesh, &mut index)?;
        paint::assign_pick_joints(&mesh, &model.influences()?, &mut index)?;
        let (uvs, wrap) = (model.sheet_uvs(sheet)?, sheet.lookup.wrap());
        Ok(Self { positions, triangles, uvs, kind, layout, wrap, index })
    }

    fn surface(&self) -> Result<AtlasMesh<'_>> {
        Ok(AtlasMesh::new(Mesh::new(&self.positions, &self.triangles)?, &self.uvs, self.layout)?)
    }

    /// How many texels of a map with this longer side should follow the paint.
    fn padding_width(&self, side: u32) -> u32 {
        let usual = PaddingOptions::new().width;
        match self.kind {
            Kind::Own => usual,
            Kind::Packed => PACKED_PADDING,
            // Twice the gutter reaches past its corners, and serves the levels that it does.
            Kind::Grid => usual.max(2 * ((self.layout.gutter() * side) >> u16::BITS)),
        }
    }

    /// Whether a joint's tile has a triangle.
    pub fn has_chart(&self, joint: u16) -> bool {
        let corners = self.triangles.iter().map(|corners| self.uvs[corners[0] as usize]);
        self.layout.tile(joint).is_ok_and(|tile| corners.into_iter().any(|uv| tile.contains(uv)))
    }

    /// The bytes for each texel that painting takes beside the map itself.
    pub fn scratch_per_texel(work: &Work<'_>, texel_size: usize) -> usize {
        let (on_charts, in_space) = Self::kinds(work);
        usize::from(on_charts) * paint::mask_len(1, 1, texel_size)
            + usize::from(in_space) * size_of::<u16>()
    }

    /// Whether some strokes are on charts, and whether some are not.
    fn kinds(work: &Work<'_>) -> (bool, bool) {
        let on_charts = work
            .iter()
            .filter(|(_, stroke, _)| matches!(stroke.shape, Shape::Chart { .. }))
            .count();
        (on_charts > 0, on_charts < work.len())
    }

    /// Paints each stroke as one coat, and tells `done` its number and how many texels it reached.
    pub fn paint(
        &self,
        map: Map<'_>,
        work: &Work<'_>,
        images: &Images,
        mut done: impl FnMut(usize, u32),
    ) -> Result<()> {
        let (Rect { width, height, .. }, mut maps) = (map.image.bounds(), [map]);
        let (picker, (on_charts, in_space)) =
            (Picker::new(self.surface()?, &self.index)?, Self::kinds(work));
        let (mut coverage, mut mask) = (Vec::new(), Vec::new());
        let wanted = self.padding_width(width.max(height));
        if in_space {
            let mut padding = PaddingOptions::new();
            padding.width = wanted.min(paint::MAX_PADDING);
            [padding.wrap_u, padding.wrap_v] = self.wrap;
            coverage = vec![0; paint::padded_coverage_len(width, height)];
            paint::build_padded_coverage(picker.surface(), width, height, &padding, &mut coverage)?;
        }
        if on_charts {
            mask = vec![0; Canvas::new(&mut maps, self.layout)?.mask_len()];
        }
        for &(number, stroke, ink) in work {
            let tools = Tools { picker: &picker, images, coverage: &mut coverage, mask: &mut mask };
            let texels = tools.paint(&mut maps, &stroke.shape, ink);
            done(number, texels.with_context(|| format!("stroke {number}"))?);
        }
        if in_space && wanted > paint::MAX_PADDING {
            let ([map], tiles) = (maps, self.layout.grid().pow(2).min(u16::MAX.into()) as u16);
            paint::fill_gutters(self.layout, 0..tiles, &mut Band::whole(map.image))?;
        }
        Ok(())
    }
}

struct Tools<'a> {
    picker: &'a Picker<'a>,
    images: &'a Images,
    coverage: &'a mut [u16],
    mask: &'a mut [u8],
}

impl Tools<'_> {
    fn paint(self, maps: &mut [Map<'_>], shape: &Shape, ink: Ink) -> Result<u32> {
        let (values, mut changed) = ([ink.value], [Rect::EMPTY; CHANGED_SLOTS]);
        let mut canvas = Canvas::new(maps, self.picker.surface().layout())?;
        Ok(match shape {
            Shape::Chart { joint, points, pen } => {
                let place = |point: &StrokePoint| {
                    Ok(StrokePoint::new(
                        canvas.chart_position(*joint, point.position)?,
                        point.pressure,
                    ))
                };
                let placed: Vec<StrokePoint> = points.iter().map(place).collect::<Result<_>>()?;
                let mut canvas = canvas.with_mask(self.mask)?.with_changed(&mut changed);
                let result = canvas.stroke(*joint, &placed, &pen.with(&values), &pen.options)?;
                (0..CHANGED_SLOTS).for_each(|slot| canvas.clear_mask(canvas.changed()[slot]));
                result.texel_count
            }
            Shape::Surface { joint, points, pen } => {
                let (brush, mut options) = (pen.with(&values), SurfaceOptions::new());
                (options.joint, options.single_coat) = (*joint, true);
                let stroke = &pen.options;
                canvas
                    .surface_stroke(self.picker, points, &brush, &options, stroke, self.coverage)?
                    .texel_count
            }
            Shape::Decal { decal, image } => {
                let (mut decal, mut layer) = (*decal, DecalLayer::value(ink.value));
                decal.shape = Some(self.images.get(*image)?);
                layer.image = ink.image.map(|image| self.images.get(image)).transpose()?;
                canvas.decal(self.picker, &decal, &[layer], self.coverage)?
            }
        })
    }
}
