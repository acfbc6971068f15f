//! Finding a seam that the camera can see, and painting a stroke across it.

use anyhow::Result;
use glam::DVec3;
use image::{Rgba, RgbaImage};
use sinew::atlas::Layout;
use sinew::image::{Band, Color, ImageMut, PixelFormat};
use sinew::math::{FloatEdge, Fx, Vec2};
use sinew::paint::{Brush, Canvas, Map, StrokeOptions, StrokePoint, fill_gutters};

use crate::commands::unwrap::Atlas;
use crate::model::Model;
use crate::picture::{Figure, Lamp, Stage, View, Wardrobe, bounds};

/// The share of a chart's width, on each side of its cut, that should be in sight.
const MARGIN: f64 = 0.14;

/// Where one joint's chart is cut.
pub struct Seam {
    pub joint: u16,
    pub layout: Layout,
    /// The view that shows it.
    pub view: View,
    /// The part of it that is in sight, as shares of the chart's height.
    span: [f64; 2],
}

impl Seam {
    /// Draws the figure from several sides with its seams marked, and takes the one that shows
    /// most on both of its sides. The front is preferred, and anything to the head.
    pub fn best_seen(
        model: &Model,
        atlas: &Atlas,
        figure: &Figure,
        usual: View,
        head: u16,
    ) -> Result<Self> {
        const SIDE: u32 = 128;
        let uvs = atlas.uvs.iter().map(|uv| Vec2::from_bits([uv.u, uv.v].map(i32::from))).collect();
        let layout = atlas.layout;
        let wardrobe = Wardrobe::plain(model, marks(layout), uvs, Lamp::None);
        let mut best = (0.0, Self { joint: head, layout, view: usual, span: [0.25, 0.75] });
        for (turn, liking) in [
            (0.0, 1.0),
            (45.0, 0.5),
            (-45.0, 0.5),
            (90.0, 0.3),
            (-90.0, 0.3),
            (150.0, 0.1),
            (-150.0, 0.1),
        ] {
            let view = View { yaw: usual.yaw + turn, ..usual };
            let mut stage =
                Stage::new(view.camera(figure.points(), SIDE, SIDE)?, SIDE, SIDE)?.blackened();
            stage.draw(figure, &wardrobe)?;
            let mut seen = vec![[Vec::new(), Vec::new()]; model.skeleton.joint_count()];
            for &image::Rgb([high, low, height]) in stage.samples().pixels() {
                let Some(mark) = usize::from(u16::from_be_bytes([high, low])).checked_sub(1) else {
                    continue;
                };
                seen.get_mut(mark / 2).into_iter().for_each(|sides| sides[mark % 2].push(height));
            }
            for (joint, [left, right]) in (0..).zip(seen) {
                let score = left.len().min(right.len()) as f64
                    * liking
                    * if joint == head { 0.1 } else { 1.0 };
                if score > best.0 {
                    let mut heights = [left, right].concat();
                    heights.sort_unstable();
                    let span =
                        [1, 5].map(|sixths| f64::from(heights[heights.len() * sixths / 6]) / 255.0);
                    best = (score, Self { joint, layout, view, span });
                }
            }
        }
        Ok(best.1)
    }

    /// Points that frame the joint's surface and a little of the body around it, if it is too small
    /// to see well in a picture of the whole figure.
    pub fn close_up(&self, atlas: &Atlas, figure: &Figure) -> Option<Vec<DVec3>> {
        const ENLARGEMENT: f64 = 1.7;
        let own = |uv| self.layout.joint_at(uv) == Some(self.joint);
        let part =
            figure.points().zip(&atlas.uvs).filter(|(_, uv)| own(**uv)).map(|(point, _)| point);
        let ((low, high), whole) = (bounds(part.clone()), figure.bounds());
        let share = low.distance(high) / whole.0.distance(whole.1);
        (share > 0.0 && share < 0.33)
            .then(|| part.map(|point| low.midpoint(high).lerp(point, ENLARGEMENT)).collect())
    }

    /// The map with a stroke that slants across the cut: whole, or of planar dabs alone.
    pub fn painted(&self, albedo: &RgbaImage, seam_bleed: bool) -> Result<RgbaImage> {
        let (mut albedo, side) = (albedo.clone(), albedo.width());
        let chart_side =
            f64::from(self.layout.chart(self.joint)?.width) / 65536.0 * f64::from(side);
        let mut maps = [Map::color(ImageMut::packed(&mut albedo, side, side, PixelFormat::Rgba8)?)];
        let mut canvas = Canvas::new(&mut maps, self.layout)?;
        let point = |step: u8| -> Result<StrokePoint> {
            let (along, [top, bottom]) = (f64::from(step) / 16.0, self.span);
            let across = 0.045 * (2.0 * along - 1.0).powi(3) + 0.012 * (2.0 * along - 1.0) + 1e-3;
            let shares = Vec2::from_f64([across.rem_euclid(1.0), top + (bottom - top) * along])?;
            let pressure = 0.55 + 0.45 * (along * std::f64::consts::PI).sin();
            Ok(StrokePoint::new(
                canvas.chart_position(self.joint, shares)?,
                Fx::from_f64(pressure)?,
            ))
        };
        let (points, mut options) =
            ((0..=16).map(point).collect::<Result<Vec<_>>>()?, StrokeOptions::new());
        (options.seam_bleed, options.spacing) = (seam_bleed, Fx::from_ratio(1, 8));
        for (radius, color) in [
            (0.074, Color::rgb(88, 40, 150)),
            (0.058, Color::rgb(255, 64, 129)),
            (0.024, Color::rgb(255, 214, 80)),
        ] {
            let color = [color];
            let mut brush = Brush::new(&color, Fx::from_f64(radius * chart_side)?);
            (brush.smooth_edge, brush.hardness) = (true, Fx::from_ratio(4, 5));
            canvas.stroke(self.joint, &points, &brush, &options)?;
        }
        let mut whole = Band::whole(ImageMut::packed(&mut albedo, side, side, PixelFormat::Rgba8)?);
        fill_gutters(self.layout, self.joint..self.joint + 1, &mut whole)?;
        Ok(albedo)
    }
}

/// A map that is black but beside each cut, where red and green hold 1 + 2 × joint + side, and blue
/// the height in the chart.
fn marks(layout: Layout) -> RgbaImage {
    const TILE: u32 = 32;
    RgbaImage::from_fn(layout.grid() * TILE, layout.grid() * TILE, |x, y| {
        let inset = f64::from(layout.gutter()) / f64::from(layout.tile_size());
        let [u, v] = [x, y].map(|texel| {
            ((f64::from(texel % TILE) + 0.5) / f64::from(TILE) - inset) / (1.0 - 2.0 * inset)
        });
        let mark = 1 + 2 * (y / TILE * layout.grid() + x / TILE) + u32::from(u > 0.5);
        let [high, low] =
            if u.min(1.0 - u) < MARGIN && (0.1..0.9).contains(&v) { mark as u16 } else { 0 }
                .to_be_bytes();
        Rgba([high, low, (v * 255.0) as u8, 255])
    })
}
