//! Bad input is refused by name, changes nothing and overflows nothing.

use proptest::prelude::*;
use sinew::atlas::Layout;
use sinew::image::{Color, Rect};
use sinew::math::{Fx, Vec2};
use sinew::paint::{Brush, Canvas, StrokeOptions, StrokePoint};
use sinew::{ErrorKind, Result};

use crate::common::{seeded, wild_bits};
use crate::paint::sheet::{BLENDS, FORMATS, Sheet, Site, any_share, any_site, plain};

fn fault<T: std::fmt::Debug>(result: Result<T>) -> (ErrorKind, &'static str, Option<usize>) {
    let error = result.unwrap_err();
    (error.kind(), error.subject(), error.index())
}

#[test]
fn a_canvas_needs_maps_that_suit_it_and_a_whole_mask() {
    let (mut small, mut large) = (Sheet::black([8, 8]), Sheet::black([8, 9]));
    assert_eq!(fault(Canvas::new(&mut [], plain(1))), (ErrorKind::Empty, "maps", None));
    let unequal = fault(Canvas::new(&mut [small.map(), large.map()], plain(1)));
    assert_eq!(unequal, (ErrorKind::LengthMismatch, "map", Some(1)));
    let gray_normals = fault(Canvas::new(&mut [large.of_normals().map()], plain(1)));
    assert_eq!(gray_normals, (ErrorKind::UnsupportedFormat, "map", Some(0)));
    let short = fault(
        Canvas::new(&mut [small.map()], plain(1)).unwrap().with_mask(&mut [0; 8 * 8 * 3 - 1]),
    );
    assert_eq!(short, (ErrorKind::BufferTooSmall, "mask", None));
}

#[test]
fn a_bad_dab_or_stroke_names_its_fault_and_paints_nothing() {
    let mut sheet = Sheet::black([8, 8]);
    sheet.paint(plain(2), |canvas| {
        let good = Brush::new(&[Color::WHITE], Fx::from_int(3));
        let mut dab = |change: fn(&mut Brush)| {
            let mut brush = good;
            change(&mut brush);
            fault(canvas.dab(0, Vec2::ONE, &brush))
        };
        assert_eq!(
            dab(|brush| brush.radius = -Fx::STEP),
            (ErrorKind::InvalidOption, "radius", None)
        );
        assert_eq!(
            dab(|brush| brush.hardness += Fx::STEP),
            (ErrorKind::InvalidOption, "hardness", None)
        );
        assert_eq!(
            dab(|brush| brush.opacity = -Fx::STEP),
            (ErrorKind::InvalidOption, "opacity", None)
        );
        assert_eq!(dab(|brush| brush.values = &[]), (ErrorKind::LengthMismatch, "values", None));
        assert_eq!(fault(canvas.dab(4, Vec2::ONE, &good)), (ErrorKind::NoTile, "joint", Some(4)));
        let far = Vec2::from_ints(16384, 0);
        assert_eq!(fault(canvas.dab(0, far, &good)), (ErrorKind::OutOfRange, "center", None));

        let points =
            [Fx::ONE, Fx::from_int(2)].map(|pressure| StrokePoint::new(Vec2::ONE, pressure));
        let mut options = StrokeOptions::new();
        assert_eq!(
            fault(canvas.stroke(0, &points, &good, &options)),
            (ErrorKind::OutOfRange, "point", Some(1))
        );
        options.spacing = Fx::ZERO;
        assert_eq!(
            fault(canvas.stroke(0, &[], &good, &options)),
            (ErrorKind::InvalidOption, "spacing", None)
        );
    });
    assert!(sheet == Sheet::black([8, 8]));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn wild_strokes_through_a_scribbled_mask_stay_in_their_tile(
        site in any_site(),
        (grid, gutter) in (prop_oneof![1..4_u32, Just(256)], wild_bits()),
        (bits, list) in (prop::array::uniform7(wild_bits()), prop::array::uniform4(wild_bits())),
        [hardness, opacity, pressure] in [any_share(), any_share(), any_share()],
        (format, blend, normals, scribble) in (0..2_usize, 0..4_usize, any::<bool>(), any::<[u8; 7]>()),
    ) {
        let layout = Layout::new(grid, (gutter as u32).min(32768 / grid - 1)).unwrap();
        let site = Site { size: site.size.map(|side| side % 24 + 1), layout, joint: 0, ..site };
        let [x, y, to_x, to_y, radius, spacing, lead] = bits.map(Fx::from_bits);
        let points = [StrokePoint::new(Vec2::new(x, y), pressure), StrokePoint::new(Vec2::new(to_x, to_y), Fx::ONE)];
        let mut brush = Brush::new(const { &[Color::rgb(255, 0, 9)] }, radius.abs());
        (brush.hardness, brush.opacity, brush.blend) = (hardness, opacity, BLENDS[blend]);
        let mut options = StrokeOptions::new();
        // The floor keeps the longest strokes to a few dabs on the tile.
        (options.spacing, options.lead) = (spacing.abs().max(Fx::HALF), lead.abs());

        let before = Sheet::noise(site.size, FORMATS[format], 7);
        let before = if normals { before.of_normals() } else { before };
        let mut sheet = before.clone();
        let mut maps = [sheet.map()];
        let canvas = Canvas::new(&mut maps, layout)?;
        let mut mask: Vec<u8> = scribble.into_iter().cycle().take(canvas.mask_len()).collect();
        let [left, top, width, height] = list.map(|bits| bits as u32);
        let mut changed = [Rect::new(left, top, width, height)];
        let area = changed[0];
        let mut canvas = canvas.with_mask(&mut mask)?.with_changed(&mut changed);
        canvas.clear_mask(area);
        let placed = canvas.chart_position(0, Vec2::new(x, y));
        prop_assert!(placed.is_err() || placed?.in_range());
        let painted = canvas.stroke(0, &points, &brush, &options).is_ok();
        prop_assert!(sheet.changed_only(&before, |texel| painted && site.in_tile(texel)));
    }
}
