//! The still picture: the pose with its weights, the torn stroke, and the whole one.

use anyhow::Result;
use image::{DynamicImage, Rgb, RgbImage, RgbaImage, imageops};
use sinew::view::Camera;

use super::brushwork::Brushwork;
use super::performance::Frame;
use super::trail::Trail;
use crate::model::Model;
use crate::picture::{INK, Stage, Style, View, Wardrobe, side_by_side, write_text};

const WIDTH: u32 = 440;
const HEIGHT: u32 = 620;
const MARGIN: u32 = 20;
const FILL: [f64; 2] = [0.9, 0.68];
const INSET: u32 = 112;
const FAINT_INK: Rgb<u8> = Rgb([160, 168, 200]);

/// A painted model in one pose, and the side that it is seen from.
pub struct Poster<'a> {
    pub model: &'a Model,
    pub wardrobe: &'a Wardrobe,
    pub still: &'a Frame,
    pub view: View,
}

impl Poster<'_> {
    pub fn draw(&self, trail: &Trail, brushwork: &Brushwork) -> Result<RgbImage> {
        let camera = View { fill: FILL, ..self.view }.camera(self.still.points(), WIDTH, HEIGHT)?;
        let text = ["Pose and skin", "by IK, with a colour for each joint"];
        let posed = self.panel(camera, &Wardrobe::joints(self.model)?, text)?;

        let subject = trail.close_up(&self.still.figure);
        let close_up =
            View { fill: FILL, ..trail.view }.camera(subject.into_iter(), WIDTH, HEIGHT)?;
        let fate = if trail.crosses_a_seam {
            "the stroke tears at a seam"
        } else {
            "the stroke meets no seam"
        };
        let mut torn = self.panel(
            close_up,
            &brushwork.torn_wardrobe(self.wardrobe),
            ["On one UV chart", fate],
        )?;
        let mut whole =
            self.panel(close_up, self.wardrobe, ["On the surface", "the same stroke stays whole"])?;
        add_map(&mut torn, &brushwork.torn);
        add_map(&mut whole, brushwork.whole());
        Ok(side_by_side(&[posed, torn, whole]))
    }

    fn panel(
        &self,
        camera: Camera,
        wardrobe: &Wardrobe,
        [title, text]: [&str; 2],
    ) -> Result<RgbImage> {
        let mut panel = self.still.draw(Stage::new(camera, WIDTH, HEIGHT)?, wardrobe)?;
        fade_edges(&mut panel);
        write_text(&mut panel, [MARGIN, MARGIN], title, Style::Title, INK);
        write_text(&mut panel, [MARGIN, MARGIN + 28], text, Style::Plain, FAINT_INK);
        Ok(panel)
    }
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

/// The painted map, in the bottom right corner.
fn add_map(panel: &mut RgbImage, albedo: &RgbaImage) {
    const LABEL: &str = "its map";
    let small = DynamicImage::from(imageops::thumbnail(albedo, INSET, INSET)).into_rgb8();
    let [left, top] = [WIDTH, HEIGHT].map(|side| side - INSET - 14);
    imageops::replace(
        panel,
        &RgbImage::from_pixel(INSET + 2, INSET + 2, FAINT_INK),
        i64::from(left) - 1,
        i64::from(top) - 1,
    );
    imageops::replace(panel, &small, left.into(), top.into());
    write_text(
        panel,
        [left - 12 - Style::Plain.width(LABEL), HEIGHT - 32],
        LABEL,
        Style::Plain,
        FAINT_INK,
    );
}
