//! Which texels a dab writes.

use proptest::prelude::*;
use sinew::atlas::Layout;
use sinew::image::{Color, PixelFormat, Rect};
use sinew::math::{Fx, Vec2};
use sinew::paint::{Blend, Brush, Canvas};

use crate::common::{seeded, wild_bits};
use crate::paint::sheet::{FORMATS, Sheet, Site, any_share, any_site, plain};

/// Adding 1 on black leaves in each texel the number of times that it was written.
fn check_passes(site: Site) {
    let mut brush = Brush::new(const { &[Color::gray(1)] }, site.radius);
    brush.blend = Blend::Add;
    for (pass, wanted) in [("planar", [1, 0]), ("bleed", [0, 1]), ("dab", [1, 1])] {
        let (before, mut changed) = (Sheet::black(site.size), [Rect::EMPTY; 2]);
        let mut sheet = before.clone();
        let mut maps = [sheet.map()];
        let mut canvas = Canvas::new(&mut maps, site.layout).unwrap().with_changed(&mut changed);
        let count = match pass {
            "planar" => canvas.planar_dab(site.joint, site.center, &brush),
            "bleed" => canvas.seam_bleed(site.joint, site.center, &brush),
            _ => canvas.dab(site.joint, site.center, &brush),
        };
        let (mut total, mut bounds) = (0, Rect::EMPTY);
        for (x, y) in sheet.texels() {
            let writes = match (site.covers((x, y), false), site.covers((x, y), true)) {
                (Some(_), _) => wanted[0],
                (None, Some(_)) => wanted[1],
                (None, None) => 0,
            };
            assert_eq!(sheet.get((x, y)).r, writes, "{pass} at ({x}, {y})");
            if writes > 0 {
                assert!(changed.iter().any(|rect| rect.contains(x, y)), "{pass}: {changed:?}");
                (total, bounds) = (total + 1, bounds.union(Rect::new(x, y, 1, 1)));
            }
        }
        assert_eq!((count, changed[0].union(changed[1])), (Ok(total), bounds), "{pass}");
        assert!(sheet.changed_only(&before, |texel| site.in_tile(texel)));
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn planar_and_bleed_split_the_disc_on_the_cylinder(site in any_site()) {
        check_passes(site);
    }

    #[test]
    fn any_centre_and_radius_give_the_disc(site in any_site(), bits in [wild_bits(), wild_bits(), wild_bits()]) {
        let [x, y, radius] = bits.map(|bits| bits.clamp(1 - (1 << 30), (1 << 30) - 1));
        check_passes(Site { center: Vec2::from_bits([x, y]), radius: Fx::from_bits(radius.abs()), ..site });
    }

    #[test]
    fn planar_then_bleed_give_the_bytes_of_the_dab(
        site in any_site(), hardness in any_share(), format in 0..4_usize, seed: u32,
    ) {
        let mut brush = Brush::new(const { &[Color::rgba(200, 30, 90, 180)] }, site.radius);
        if 2 * i128::from(site.radius.to_bits()) <= site.period() {
            brush.hardness = hardness;
        }
        let mut whole = Sheet::noise(site.size, FORMATS[format], seed);
        let mut parts = whole.clone();
        whole.paint(site.layout, |canvas| canvas.dab(site.joint, site.center, &brush))?;
        parts.paint(site.layout, |canvas| canvas.planar_dab(site.joint, site.center, &brush))?;
        parts.paint(site.layout, |canvas| canvas.seam_bleed(site.joint, site.center, &brush))?;
        prop_assert!(whole == parts);
    }

    #[test]
    fn a_soft_dab_at_the_cut_is_the_one_mid_tile_shifted(
        x in -99_999..99_999, radius in 0..30 << 16, hardness in any_share(), gutter in 0..4_u32,
    ) {
        let layout = Layout::new(1, gutter * 1024).unwrap();
        let mut brush = Brush::new(&[Color::WHITE], Fx::from_bits(radius));
        brush.hardness = hardness;
        let [cut, middle] = [gutter, gutter + 27].map(|column| {
            let (mut sheet, center) = (Sheet::black([64, 40]), [x + (column << 16) as i32, 20 << 16]);
            sheet.paint(layout, |canvas| canvas.dab(0, Vec2::from_bits(center), &brush)).unwrap();
            sheet
        });
        // This takes in the gutter's columns, which repeat the chart's far side.
        let period = 64 - 2 * gutter;
        for (x, y) in cut.texels() {
            prop_assert_eq!(cut.get((x, y)), middle.get((gutter + (x + 27 - gutter) % period, y)));
        }
    }
}

#[test]
fn the_widest_and_tallest_maps_are_painted_to_their_ends() {
    let far = (1 << 30) - 1;
    for (size, center) in [([16384, 2], [far, 0]), ([2, 16384], [0, far]), ([16384, 2], [-far, 0])]
    {
        for radius in [Fx::from_int(40), Fx::from_bits(far)] {
            check_passes(Site {
                size,
                layout: plain(1),
                joint: 0,
                center: Vec2::from_bits(center),
                radius,
            });
        }
    }
}

#[test]
fn each_map_of_a_set_takes_its_own_value_or_is_skipped() {
    let formats = FORMATS.iter().cycle().take(9);
    let before: Vec<Sheet> =
        formats.zip(0..).map(|(&format, seed)| Sheet::noise([40, 40], format, seed)).collect();
    let mut values: Vec<Color> = (0..9).map(|index| Color::rgb(25 * index, 99, 200)).collect();
    values[2] = Brush::SKIP;
    let (center, radius) = (Vec2::from_ints(1, 20), Fx::from_int(9));
    for masked in [false, true] {
        let mut together = before.clone();
        let mut maps: Vec<_> = together.iter_mut().map(Sheet::map).collect();
        let mut canvas = Canvas::new(&mut maps, plain(1)).unwrap();
        let mut mask = vec![0; canvas.mask_len()];
        if masked {
            canvas = canvas.with_mask(&mut mask).unwrap();
        }
        let mut brush = Brush::new(&values, radius);
        brush.hardness = Fx::HALF;
        // Through the mask, a second dab in the same place changes nothing.
        for _ in 0..=usize::from(masked) {
            canvas.dab(0, center, &brush).unwrap();
        }
        for (index, mut alone) in before.iter().cloned().enumerate() {
            brush.values = &values[index..=index];
            alone.paint(plain(1), |canvas| canvas.dab(0, center, &brush)).unwrap();
            assert!(
                alone == together[index] && (alone == before[index]) == (index == 2),
                "map {index}"
            );
        }
    }
}

#[test]
fn a_full_list_of_changes_joins_the_nearest() {
    let (mut sheet, mut changed) = (Sheet::noise([64, 64], PixelFormat::Rgb8, 0), [Rect::EMPTY; 2]);
    let mut maps = [sheet.map()];
    let mut canvas = Canvas::new(&mut maps, plain(1)).unwrap().with_changed(&mut changed);
    for (x, y) in [(10, 10), (50, 50), (50, 40)] {
        canvas
            .dab(0, Vec2::from_ints(x, y), &Brush::new(&[Color::WHITE], Fx::from_int(2)))
            .unwrap();
    }
    assert_eq!(canvas.changed(), [Rect::new(8, 8, 4, 4), Rect::new(48, 38, 4, 14)]);
}
