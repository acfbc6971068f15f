//! Dabs and strokes, on a chart and on the surface, and decals.

use std::fmt::Debug;

use sinew::Result;
use sinew::atlas::Layout;
use sinew::image::{Color, Rect};
use sinew::math::{Dir3, Fx};
use sinew::paint::*;

use crate::atlas::Surface;
use crate::input::{Input, Picture};

struct Easel {
    pictures: [Picture; 2],
    layout: Layout,
    masked: bool,
    values: [Color; 2],
    tip: Brush<'static>,
}

impl Easel {
    fn new(input: &mut Input, layout: Layout, radius: Fx) -> Self {
        let (first, mut tip) = (input.picture(), Brush::new(&[], radius));
        (tip.hardness, tip.opacity, tip.smooth_edge) = (input.share(), input.share(), input.flag());
        tip.blend = input.pick(&[Blend::Normal, Blend::Multiply, Blend::Add, Blend::Erase]);
        tip.fill_gutter = input.flag();
        let pictures = [input.picture_of([first.width, first.height]), first];
        Self { pictures, layout, masked: input.flag(), values: [input.color(), input.color()], tip }
    }

    /// Paints on a copy. Both code paths must agree, and every change be reported and in the tile
    /// of `joint`, if there is one.
    fn paint<T: PartialEq + Debug>(
        &self,
        joint: impl Into<Option<u16>> + Copy,
        mut work: impl FnMut(&mut Canvas, &Brush) -> Result<T>,
    ) -> Result<(T, [Picture; 2])> {
        let [vector, scalar] = [false, true].map(|force_scalar| {
            let (mut pictures, mut changed, mut brush) =
                (self.pictures.clone(), [Rect::EMPTY; 2], self.tip);
            (brush.values, brush.force_scalar) = (&self.values, force_scalar);
            let [color, other] = pictures.each_mut().map(Picture::image);
            let has_normals = other.format().bytes_per_pixel() >= 3;
            let mut maps = [
                Map::color(color),
                if has_normals { Map::normal(other) } else { Map::color(other) },
            ];
            let canvas = Canvas::new(&mut maps, self.layout)?.with_changed(&mut changed);
            let mut mask = vec![0; canvas.mask_len()];
            let result =
                work(&mut if self.masked { canvas.with_mask(&mut mask)? } else { canvas }, &brush);
            for (before, after) in self.pictures.iter().zip(&pictures) {
                for (x, y) in before.changes(after) {
                    assert!(result.is_ok() && changed.iter().any(|area| area.contains(x, y)));
                    if let Some(joint) = joint.into() {
                        let tile = self.layout.tile(joint)?.texels(before.width, before.height);
                        assert!(tile.contains(x, y));
                    }
                }
            }
            result.map(|result| (result, pictures))
        });
        assert_eq!(vector, scalar);
        scalar
    }
}

fn on_chart(input: &mut Input) -> (Easel, u16) {
    let (layout, radius) = (input.layout(1), input.pixel().x.abs());
    (Easel::new(input, layout, radius), (u32::from(input.byte()) % layout.grid().pow(2)) as u16)
}

fn any_stroke_options(input: &mut Input) -> StrokeOptions {
    let mut options = StrokeOptions::default();
    options.spacing = if input.rarely() { Fx::from_bits(input.wild()) } else { input.share() };
    options.lead = input.maybe(Input::length).unwrap_or_default();
    [
        options.pressure_scales_radius,
        options.pressure_scales_opacity,
        options.finish,
        options.seam_bleed,
    ] = [(); 4].map(|()| input.flag());
    options
}

/// A dab is its planar part and its bleed, and writes no texel twice.
pub fn dab(input: &mut Input) -> Result<()> {
    let ((easel, joint), center) = (on_chart(input), input.pixel());
    let (whole, pictures) = easel.paint(joint, |canvas, brush| canvas.dab(joint, center, brush))?;
    let (sum, parts) = easel.paint(joint, |canvas, brush| {
        Ok(canvas.planar_dab(joint, center, brush)? + canvas.seam_bleed(joint, center, brush)?)
    })?;
    let tile = easel.layout.tile(joint)?.texels(pictures[0].width, pictures[0].height);
    assert!(whole == sum && whole <= tile.width * tile.height);
    assert!(pictures == parts || easel.tip.hardness < Fx::ONE || easel.tip.smooth_edge);
    Ok(())
}

pub fn stroke(input: &mut Input) -> Result<()> {
    let ((easel, joint), options, count) =
        (on_chart(input), any_stroke_options(input), input.below(4));
    let points = input.many(count, |input| StrokePoint::new(input.pixel(), input.share()));
    let (result, _) =
        easel.paint(joint, |canvas, brush| canvas.stroke(joint, &points, brush, &options))?;
    assert!(result.lead >= Fx::ZERO && (result.dab_count > 0 || !options.finish || count == 0));
    Ok(())
}

fn padded(input: &mut Input, picker: &Picker<'_>, [width, height]: [u32; 2]) -> Result<Vec<u16>> {
    let (mut coverage, mut options) =
        (vec![9; padded_coverage_len(width, height)], PaddingOptions::default());
    (options.width, options.wrap_u, options.wrap_v) =
        (input.below(12) as u32, input.wrap(), input.wrap());
    build_padded_coverage(picker.surface(), width, height, &options, &mut coverage)
        .map(|()| coverage)
}

/// The brush leaves the coverage as it was.
pub fn surface_brush(input: &mut Input) -> Result<()> {
    let (surface, radius) = (Surface::new(input)?, input.length());
    let (easel, picker) = (Easel::new(input, surface.layout, radius), surface.picker()?);
    let Picture { width, height, .. } = easel.pictures[0];
    let mut coverage = vec![0; coverage_len(width, height)];
    build_coverage(picker.surface(), width, height, &mut coverage)?;
    // Padding may run on into texels that no other tile has a use for.
    let tile = (!input.flag()).then_some(0);
    if tile.is_none() {
        coverage = padded(input, &picker, [width, height])?;
    }
    let (before, mut options, mut stroke) =
        (coverage.clone(), SurfaceOptions::default(), any_stroke_options(input));
    (options.direction, options.snap, options.joint) =
        (input.maybe(Input::direction), input.flag(), Some(0));
    options.single_coat = input.flag();
    let points = [(); 2].map(|()| SurfacePoint::new(input.vec3(), input.share()));
    // A few dabs show as much as thousands.
    stroke.spacing = stroke
        .spacing
        .max(points[0].position.distance(points[1].position) / radius / Fx::from_int(8));
    stroke.pressure_scales_radius &= points.iter().all(|point| point.pressure >= Fx::HALF);
    easel.paint(tile, |canvas, brush| {
        canvas.surface_dab(&picker, points[0].position, brush, &options, &mut coverage)
    })?;
    easel.paint(tile, |canvas, brush| {
        canvas.surface_stroke(&picker, &points, brush, &options, &stroke, &mut coverage)
    })?;
    assert_eq!(coverage, before);
    Ok(())
}

/// A decal leaves the coverage as it was, counts each texel at most once, and is safe on words that
/// were scribbled on.
pub fn decal(input: &mut Input) -> Result<()> {
    let surface = Surface::new(input)?;
    let (easel, picker) = (Easel::new(input, surface.layout, Fx::ONE), surface.picker()?);
    let Picture { width, height, .. } = easel.pictures[0];
    let mut coverage = padded(input, &picker, [width, height])?;
    let mut picture = input.picture();
    let mut words = vec![0; decal_image_len(picture.width, picture.height)];
    DecalImage::build(&picture.image().as_image(), &mut words)?;
    let is_scribbled = input.rarely();
    if is_scribbled {
        let (in_image, in_coverage) =
            (input.below(words.len().min(256)), input.below(coverage.len().min(256)));
        (words[in_image], coverage[in_coverage]) = (input.word() as u32, input.short());
    }
    let (before, image) = (coverage.clone(), DecalImage::new(&words)?);

    let center =
        surface.positions.first().copied().filter(|_| input.flag()).unwrap_or_else(|| input.vec3());
    let up = input.maybe(Input::direction).unwrap_or(Dir3::Y);
    let mut decal = Decal::new(center, input.direction(), up, input.length());
    (decal.height, decal.depth) = (input.maybe(Input::length), input.maybe(Input::length));
    (decal.opacity, decal.blend, decal.shape) =
        (easel.tip.opacity, easel.tip.blend, input.maybe(|_| image));
    let layers = easel.values.map(|value| {
        let mut layer = DecalLayer::value(value);
        layer.image = input.maybe(|_| image);
        layer
    });
    let (count, _) = easel.paint(None, |canvas, _| {
        coverage.clone_from(&before);
        canvas.decal(&picker, &decal, &layers, &mut coverage)
    })?;
    assert!(is_scribbled || (coverage == before && count <= width * height));
    Ok(())
}
