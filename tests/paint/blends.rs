//! What a dab leaves in each texel.

use glam::DVec3;
use proptest::prelude::*;
use sinew::CodePath;
use sinew::image::{Color, PixelFormat};
use sinew::math::Fx;
use sinew::paint::{Blend, Brush};

use crate::common::{Real, seeded};
use crate::paint::sheet::{BLENDS, FORMATS, Sheet, Site, any_share, any_site};

#[derive(Clone, Debug)]
struct Case {
    site: Site,
    value: [Color; 1],
    hardness: Fx,
    opacity: Fx,
    smooth_edge: bool,
    seed: u32,
}

fn any_case() -> impl Strategy<Value = Case> {
    let level = || prop_oneof![2 => any::<u8>(), 1 => Just(0), 1 => Just(255)];
    let value = [level(), level(), level(), level()]
        .prop_map(|[r, g, b, a]| [Color::rgba(r, g, b, a.max(1))]);
    (any_site(), value, any_share(), any_share(), any::<bool>(), any::<u32>()).prop_map(
        |(site, value, hardness, opacity, smooth_edge, seed)| Case {
            site,
            value,
            hardness,
            opacity,
            smooth_edge,
            seed,
        },
    )
}

impl Case {
    fn brush(&self, blend: Blend) -> Brush<'_> {
        let mut brush = Brush::new(&self.value, self.site.radius);
        (brush.hardness, brush.opacity) = (self.hardness, self.opacity);
        (brush.smooth_edge, brush.blend) = (self.smooth_edge, blend);
        brush
    }

    /// Noise, in which the upper rows are opaque so that whole vectors are.
    fn sheet(&self, format: PixelFormat) -> Sheet {
        let mut sheet = Sheet::noise(self.site.size, format, self.seed);
        for (x, y) in sheet.texels().filter(|&(_, y)| y < self.site.size[1] / 2) {
            let color = Color { a: 255, ..sheet.get((x, y)) };
            sheet.map().image.set(x, y, color);
        }
        sheet
    }

    fn painted(&self, before: &Sheet, brush: &Brush) -> Sheet {
        let (mut sheet, site) = (before.clone(), self.site);
        sheet.paint(site.layout, |canvas| canvas.dab(site.joint, site.center, brush)).unwrap();
        assert!(sheet.changed_only(before, |texel| site.covers(texel, true).is_some()));
        sheet
    }

    /// The documented alpha of a covered texel. The core's radius is a whole number of steps.
    fn alpha(&self, texel: (u32, u32)) -> Option<f64> {
        let square = self.site.covers(texel, true)? as f64;
        let radius = f64::from(self.site.radius.to_bits());
        let mut core = (radius * self.hardness.real()).floor();
        if self.smooth_edge {
            core = core.min(radius - 65536.0).max(0.0);
        }
        let fade = radius * radius - core * core;
        let place = if fade == 0.0 { 1.0 } else { ((radius * radius - square) / fade).min(1.0) };
        Some(
            place * place * (3.0 - 2.0 * place) * self.opacity.real() * f64::from(self.value[0].a)
                / 255.0,
        )
    }
}

/// Source-over with a blend mode as in W3C Compositing and Blending, on channels from 0 to 1.
fn composite(old: Color, value: Color, alpha: f64, blend: Blend, has_alpha: bool) -> [f64; 4] {
    let [old, value] =
        [old, value].map(|color| color.to_array().map(|byte| f64::from(byte) / 255.0));
    if blend == Blend::Erase && has_alpha {
        return [old[0], old[1], old[2], old[3] * (1.0 - alpha)];
    }
    let total = alpha + old[3] * (1.0 - alpha);
    let channel = |i: usize| {
        let blended = match blend {
            Blend::Normal => value[i],
            Blend::Multiply => value[i] * old[i],
            Blend::Add => value[i] + old[i],
            _ => 0.0,
        };
        let source = (1.0 - old[3]) * value[i] + old[3] * blended;
        ((alpha * source + (1.0 - alpha) * old[3] * old[i]) / total.max(1e-30)).min(1.0)
    };
    [channel(0), channel(1), channel(2), total]
}

fn normal(color: Color) -> DVec3 {
    DVec3::new(color.r.into(), color.g.into(), color.b.into()) / 127.5 - 1.0
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_format_and_blend_is_within_one_level_of_f64(case in any_case()) {
        for (format, blend) in FORMATS.iter().flat_map(|&format| BLENDS.map(|blend| (format, blend))) {
            let before = case.sheet(format);
            let after = case.painted(&before, &case.brush(blend));
            let levels: &[f64] = match format {
                PixelFormat::R8 => &[255.0],
                PixelFormat::Rgb565 => &[31.0, 63.0, 31.0],
                _ => &[255.0; 4],
            };
            for (texel, alpha) in after.texels().filter_map(|texel| Some((texel, case.alpha(texel)?))) {
                let wanted = composite(before.get(texel), case.value[0], alpha, blend, format == PixelFormat::Rgba8);
                for (i, top) in levels.iter().enumerate() {
                    let got = (f64::from(after.get(texel).to_array()[i]) / 255.0 * top).round();
                    // Straight colour is a quotient by alpha, so its bound widens as that nears 0.
                    let bound = if i < 3 { (16.0 / 255.0 / wanted[3]).max(1.0) } else { 1.0 };
                    let error = (got - wanted[i] * top).abs();
                    prop_assert!(error <= bound, "{format:?} {blend:?} {texel:?}[{i}]: {error}");
                }
            }
        }
    }

    #[test]
    fn the_vector_path_and_the_mask_give_the_scalar_bytes(case in any_case()) {
        assert_ne!(CodePath::detect(), CodePath::Scalar, "this processor has no vector path: pass --skip vector_path");
        for (format, blend) in FORMATS.iter().flat_map(|&format| BLENDS.map(|blend| (format, blend))) {
            let colors = case.sheet(format);
            let normals = (format != PixelFormat::R8).then(|| colors.clone().of_normals());
            for before in normals.into_iter().chain([colors]) {
                let (mut brush, site, mut masked) = (case.brush(blend), case.site, before.clone());
                let vector = case.painted(&before, &brush);
                masked.paint_masked(site.layout, |canvas| canvas.dab(site.joint, site.center, &brush))?;
                brush.force_scalar = true;
                let scalar = case.painted(&before, &brush);
                prop_assert!(scalar == vector && scalar == masked, "{format:?} {blend:?} {:?}", before.kind);
            }
        }
    }

    #[test]
    fn normals_stay_unit_length_and_within_one_level_of_f64(case in any_case(), format in 0..2_usize) {
        let before = case.sheet(FORMATS[format]).of_normals();
        for blend in BLENDS {
            let after = case.painted(&before, &case.brush(blend));
            for (texel, alpha) in after.texels().filter_map(|texel| Some((texel, case.alpha(texel)?))) {
                let (old, new) = (before.get(texel), after.get(texel));
                if alpha < 1e-3 && old == new {
                    continue;
                }
                let aim = normal(case.value[0]).normalize();
                let mixed = match blend {
                    Blend::Add => normal(old) + aim.with_z(0.0) * alpha,
                    Blend::Erase => normal(old).lerp(DVec3::Z, alpha),
                    _ => normal(old).lerp(aim, alpha),
                };
                prop_assert!((normal(new).length() - 1.0).abs() < 1.0 / 127.5 && new.a == old.a);
                // Normals that nearly cancel have no direction to speak of.
                let error = (normal(new) - mixed.normalize()).abs().max_element() * 127.5;
                prop_assert!(error <= 1.0 || mixed.length() < 0.1, "{blend:?} {texel:?}: {error}");
            }
        }
    }
}

/// Where it cannot be, the comparison above would set the scalar path against itself.
#[test]
fn the_vector_path_is_taken_where_the_processor_has_one() {
    #[cfg(target_arch = "x86_64")]
    let expected = if is_x86_feature_detected!("avx2") { CodePath::Avx2 } else { CodePath::Scalar };
    #[cfg(not(target_arch = "x86_64"))]
    let expected = if cfg!(target_arch = "aarch64") { CodePath::Neon } else { CodePath::Scalar };
    assert_eq!(CodePath::detect(), expected);
}
