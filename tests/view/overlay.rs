//! Weights as colours.

use sinew::image::Color;
use sinew::mesh::Influences;
use sinew::view::{Alert, OverlayOptions, WeightOverlay, weight_color};
use sinew::{ErrorKind, Result};

use crate::view::screen::assert_near;

/// All on joint 1; all on joint 2; on none; and a half on joint 1, which is listed twice.
pub const JOINTS: [[u16; 4]; 4] = [[1, 0, 0, 0], [2, 1, 0, 0], [0; 4], [1, 2, 1, 0]];
pub const WEIGHTS: [[u16; 4]; 4] =
    [[65535, 0, 0, 0], [65535, 0, 0, 0], [0; 4], [16384, 32767, 16384, 0]];

pub const BLUE: Color = Color::rgb(0x00, 0x00, 0x80);
pub const GREEN: Color = Color::rgb(0x00, 0xbf, 0x00);
pub const RED: Color = Color::rgb(0xff, 0x00, 0x00);

fn options(alert: Alert) -> OverlayOptions {
    let mut options = OverlayOptions::new();
    options.alert = alert;
    options
}

fn overlay<'a>(sources: Option<&'a [u32]>, drawn: usize) -> Result<WeightOverlay<'a>> {
    WeightOverlay::new(Influences::new(&JOINTS, &WEIGHTS)?, sources.map(Into::into), drawn)
}

#[test]
fn the_quarters_have_blenders_colours() {
    let hex = |weight| weight_color(weight).to_array().map(|level| format!("{level:02x}")).concat();
    assert_eq!(
        [0, 16384, 32768, 49151, 65535].map(hex),
        ["000080ff", "009f9fff", "00bf00ff", "dfdf00ff", "ff0000ff"]
    );
}

#[test]
fn every_weight_is_within_1_of_the_formula() {
    for weight in 0..=u16::MAX {
        let fraction = f64::from(weight) / 65535.0;
        let (sixths, value) = (4.0 * (1.0 - fraction), (0.5 + 0.5 * fraction).powf(1.5));
        // HSV to RGB at full saturation, and then the gamma.
        let [r, g, b] = [5.0, 3.0, 1.0].map(|offset: f64| {
            let sector = (offset + sixths) % 6.0;
            255.0 * (value * (1.0 - sector.min(4.0 - sector).clamp(0.0, 1.0))).powf(1.0 / 1.5)
        });
        assert_near(weight_color(weight), [r, g, b, 255.0], 1.0);
    }
}

#[test]
fn each_alert_blackens_its_own_vertices() {
    let shown = |alert| {
        let mut colors = [Color::WHITE; 4];
        overlay(None, 4).unwrap().colors(1, 0..4, &options(alert), &mut colors).unwrap();
        colors
    };
    assert_eq!(shown(Alert::None), [RED, BLUE, BLUE, GREEN]);
    assert_eq!(shown(Alert::Active), [RED, Color::BLACK, Color::BLACK, GREEN]);
    assert_eq!(shown(Alert::All), [RED, BLUE, Color::BLACK, GREEN]);
}

#[test]
fn colours_reach_a_range_of_drawn_vertices_through_the_source_map() {
    let (overlay, mut colors) = (overlay(Some(&[1, 3, 3, 0, 2]), 5).unwrap(), [Color::WHITE; 3]);
    overlay.colors(1, 1..4, &OverlayOptions::new(), &mut colors).unwrap();
    assert_eq!(colors, [GREEN, GREEN, RED]);
}

#[test]
fn a_missing_or_stray_source_is_refused_before_any_colour_is_written() {
    assert_eq!(overlay(None, 5).unwrap_err().kind(), ErrorKind::MissingSourceMap);
    assert_eq!(overlay(Some(&[0]), 2).unwrap_err().kind(), ErrorKind::LengthMismatch);

    let (stray, options) = (overlay(Some(&[0, 4]), 2).unwrap(), OverlayOptions::new());
    let mut colors = [Color::WHITE; 2];
    let fault = stray.colors(1, 0..2, &options, &mut colors).unwrap_err();
    assert_eq!((fault.kind(), fault.index()), (ErrorKind::IndexOutOfRange, Some(1)));
    assert_eq!(stray.digest(1, &options), Err(fault));
    let mut refusal = |range| stray.colors(1, range, &options, &mut colors).unwrap_err().kind();
    assert_eq!(
        [1..3, 0..1].map(&mut refusal),
        [ErrorKind::IndexOutOfRange, ErrorKind::LengthMismatch]
    );
    assert_eq!(colors, [Color::WHITE; 2]);
}

#[test]
fn the_digest_moves_with_all_that_the_colours_depend_on() {
    let digest = |weights: [[u16; 4]; 4], sources: &[u32], joint, alert| {
        let influences = Influences::new(&JOINTS, &weights).unwrap();
        let overlay = WeightOverlay::new(influences, Some(sources.into()), sources.len());
        overlay.unwrap().digest(joint, &options(alert)).unwrap()
    };
    let with = |vertex: usize, slot: usize, weight| {
        let mut weights = WEIGHTS;
        weights[vertex][slot] = weight;
        weights
    };
    let all = [0, 1, 2, 3];
    let digests = [
        digest(WEIGHTS, &all, 1, Alert::All),
        digest(WEIGHTS, &all, 2, Alert::All),
        digest(WEIGHTS, &all, 1, Alert::Active),
        digest(WEIGHTS, &[1, 0, 2, 3], 1, Alert::All),
        digest(WEIGHTS, &all[..3], 1, Alert::All),
        digest(with(3, 2, 16385), &all, 1, Alert::All),
        digest(with(2, 0, 1), &all, 1, Alert::All),
    ];
    assert_eq!(std::collections::HashSet::from(digests).len(), digests.len());
    assert_eq!(digest(with(3, 1, 5), &all, 1, Alert::All), digests[0], "another joint's weight");
}
