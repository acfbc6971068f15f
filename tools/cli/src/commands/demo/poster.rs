//! The still picture: the pose with its weights, the torn stroke, and the whole one.

use anyhow::Result;
use image::imageops::{self, FilterType};
use image::{DynamicImage, Rgb, RgbImage, RgbaImage};

use super::brushwork::Seam;
use super::performance::{Frame, Performance};
use crate::commands::unwrap::Atlas;
use crate::model::Model;
use crate::picture::{INK, Stage, Style, View, Wardrobe, side_by_side, write_text};

const WIDTH: u32 = 440;
const HEIGHT: u32 = 620;
const MARGIN: u32 = 20;
const FILL: [f64; 2] = [0.9, 0.68];
const INSET: u32 = 96;
const FAINT_INK: Rgb<u8> = Rgb([160, 168, 200]);

/// `maps` are the torn albedo and the whole one, which `wardrobe` wears.
pub fn draw(
    model: &Model,
    wardrobe: &Wardrobe,
    performance: &Performance,
    still: &Frame,
    atlas: &Atlas,
    seam: &Seam,
    maps: [&RgbaImage; 2],
) -> Result<RgbImage> {
    let panel = |camera, wardrobe: &Wardrobe, title: &str, text: &str| -> Result<RgbImage> {
        let mut panel = still.draw(Stage::new(camera, WIDTH, HEIGHT)?, wardrobe)?;
        fade_edges(&mut panel);
        write_text(&mut panel, [MARGIN, MARGIN], title, Style::Title, INK);
        write_text(&mut panel, [MARGIN, MARGIN + 28], text, Style::Plain, FAINT_INK);
        Ok(panel)
    };
    let posed = panel(
        View { fill: FILL, ..performance.view(still) }.camera(still.points(), WIDTH, HEIGHT)?,
        &Wardrobe::joints(model)?,
        "Pose and skin",
        "by IK, with a colour for each joint",
    )?;

    let mut torn_wardrobe = wardrobe.clone();
    if let Some(albedo) = wardrobe.outfits.first().and_then(|outfit| outfit.texture) {
        torn_wardrobe.textures[albedo] = maps[0].clone();
    }
    let subject = seam.close_up(atlas, &still.figure).unwrap_or_else(|| still.points().collect());
    let close_up = View { fill: FILL, ..seam.view }.camera(subject.into_iter(), WIDTH, HEIGHT)?;
    let mut torn = panel(close_up, &torn_wardrobe, "Planar dabs", "the stroke tears at the seam")?;
    let mut whole = panel(close_up, wardrobe, "With seam bleed", "the same stroke stays whole")?;
    add_tile(&mut torn, maps[0], seam)?;
    add_tile(&mut whole, maps[1], seam)?;
    Ok(side_by_side(&[posed, torn, whole]))
}

/// Fades the top and the bottom to the backdrop's dark, so that captions read over a close-up.
fn fade_edges(panel: &mut RgbImage) {
    const DARK: [f32; 3] = [26.0, 28.0, 44.0];
    for (_, y, pixel) in panel.enumerate_pixels_mut() {
        let inside = (y as f32 - 64.0).min((HEIGHT - y) as f32 - 28.0);
        let kept = (inside / 40.0).clamp(0.0, 1.0);
        let kept = kept * kept * (3.0 - 2.0 * kept);
        for (channel, dark) in pixel.0.iter_mut().zip(DARK) {
            *channel = (dark + (f32::from(*channel) - dark) * kept).round() as u8;
        }
    }
}

/// The painted chart, in the bottom right corner.
fn add_tile(panel: &mut RgbImage, albedo: &RgbaImage, seam: &Seam) -> Result<()> {
    const LABEL: &str = "its atlas tile";
    let area = seam.layout.chart(seam.joint)?.texels(albedo.width(), albedo.height());
    let tile = DynamicImage::from(
        imageops::crop_imm(albedo, area.x, area.y, area.width, area.height).to_image(),
    );
    let [left, top] = [WIDTH, HEIGHT].map(|side| side - INSET - 14);
    imageops::replace(
        panel,
        &RgbImage::from_pixel(INSET + 2, INSET + 2, FAINT_INK),
        i64::from(left) - 1,
        i64::from(top) - 1,
    );
    imageops::replace(
        panel,
        &tile.resize_exact(INSET, INSET, FilterType::Triangle).into_rgb8(),
        left.into(),
        top.into(),
    );
    write_text(
        panel,
        [left - 12 - Style::Plain.width(LABEL), HEIGHT - 32],
        LABEL,
        Style::Plain,
        FAINT_INK,
    );
    Ok(())
}
