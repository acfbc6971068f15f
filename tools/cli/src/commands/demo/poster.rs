//! The still picture: the pose with its weights, the torn stroke, and the whole one.

use anyhow::Result;
use image::imageops::{self, FilterType};
use image::{DynamicImage, Rgb, RgbImage, RgbaImage};

use super::brushwork::Seam;
use super::performance::{Frame, Performance};
use crate::model::Model;
use crate::picture::{INK, Stage, Style, View, Wardrobe, side_by_side, write_text};

const WIDTH: u32 = 440;
const HEIGHT: u32 = 620;
const MARGIN: u32 = 20;
const INSET: u32 = 96;
const FAINT_INK: Rgb<u8> = Rgb([160, 168, 200]);

/// `maps` are the torn albedo and the whole one, which `wardrobe` wears.
pub fn draw(
    model: &Model,
    wardrobe: &Wardrobe,
    performance: &Performance,
    still: &Frame,
    seam: &Seam,
    maps: [&RgbaImage; 2],
) -> Result<RgbImage> {
    let panel = |view: View, wardrobe: &Wardrobe, title: &str, text: &str| -> Result<RgbImage> {
        let camera = View { fill: [0.9, 0.66], ..view }.camera(still.points(), WIDTH, HEIGHT)?;
        let mut panel = still.draw(Stage::new(camera, WIDTH, HEIGHT)?, wardrobe)?;
        write_text(&mut panel, [MARGIN, MARGIN], title, Style::Title, INK);
        write_text(&mut panel, [MARGIN, MARGIN + 28], text, Style::Plain, FAINT_INK);
        Ok(panel)
    };
    let posed = panel(
        performance.view(still),
        &Wardrobe::joints(model)?,
        "Pose and skin",
        "by IK, with a colour for each joint",
    )?;

    let mut torn_wardrobe = wardrobe.clone();
    if let Some(albedo) = wardrobe.outfits.first().and_then(|outfit| outfit.texture) {
        torn_wardrobe.textures[albedo] = maps[0].clone();
    }
    let mut torn = panel(seam.view, &torn_wardrobe, "Planar dabs", "the stroke tears at the seam")?;
    let mut whole = panel(seam.view, wardrobe, "With seam bleed", "the same stroke stays whole")?;
    add_tile(&mut torn, maps[0], seam)?;
    add_tile(&mut whole, maps[1], seam)?;
    Ok(side_by_side(&[posed, torn, whole]))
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
