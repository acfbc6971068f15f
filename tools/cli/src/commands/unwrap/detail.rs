//! How many texels each triangle deserves, from the detail in its old maps.
//!
//! Detail is the second difference between texels: bilinear filtering reproduces a flat colour or an
//! even ramp at any size. Where there is detail, a triangle asks for the density that it had.

use std::collections::BTreeMap;

use anyhow::Result;
use glam::{DVec2, DVec3, Vec2};
use image::RgbaImage;
use sinew::image::Wrap;
use sinew::math::{FloatEdge, Fx};

use crate::model::{MaterialMap, Model, Part, Slot};

/// The maps that are looked at, each with how much its detail shows beside the base colour's.
const SLOTS: [(Slot, f64); 6] = [
    (Slot::BaseColor, 1.0),
    (Slot::Emission, 1.0),
    (Slot::Normal, 0.5),
    (Slot::MetallicRoughness, 0.25),
    (Slot::SpecularGlossiness, 0.25),
    (Slot::Occlusion, 0.25),
];
/// The root-mean-square second difference, of 255, at which a triangle asks for half of its density.
const HALF_DETAIL: f64 = 6.0;
/// Resampling blurs unless the new texels are about this many times finer than the old.
const OVERSAMPLING: f64 = 2.0;
/// The fraction of a map that charts can be expected to cover.
const COVERAGE: f64 = 0.5;
/// Plain surface keeps at least about this fraction of an even density, so that it can be painted.
const PLAIN_FRACTION: f64 = 0.7;
/// The most texels for a unit of length, over those of plain surface.
const MOST_IMPORTANCE: f64 = 4.0;
/// A triangle is sampled at up to the square of this many points.
const MOST_ROWS: usize = 12;
/// Rounds of averaging with neighbours, so that charts are not cut along noise.
const SMOOTHING_ROUNDS: usize = 2;

/// Each triangle's texels for a unit of length, over those of plain surface, on a map of `size`.
pub(super) fn importance(model: &Model, size: u32) -> Result<Vec<Fx>> {
    let geometry = &model.geometry;
    let area = |corners: &[u32; 3]| {
        let [a, b, c] =
            corners.map(|vertex| DVec3::from(geometry.positions[vertex as usize].to_f64()));
        (b - a).cross(c - a).length() / 2.0
    };
    let areas: Vec<f64> = geometry.triangles.iter().map(area).collect();
    let mut texels = texels_wanted(model)?;
    // A face with no area shows none.
    texels
        .iter_mut()
        .zip(&areas)
        .filter(|(_, area)| **area == 0.0)
        .for_each(|(texels, _)| *texels = 0.0);

    // From here on, densities are in texels for a unit of area.
    let budget = (COVERAGE * f64::from(size).powi(2)).max(texels.iter().sum());
    let plain = PLAIN_FRACTION.powi(2) * budget / areas.iter().sum::<f64>();
    let mut densities: Vec<f64> =
        texels.iter().zip(&areas).map(|(texels, area)| ratio(*texels, *area)).collect();
    for _ in 0..SMOOTHING_ROUNDS {
        let mut around = vec![DVec2::ZERO; geometry.positions.len()];
        for ((corners, density), &area) in geometry.triangles.iter().zip(&densities).zip(&areas) {
            corners
                .iter()
                .for_each(|&vertex| around[vertex as usize] += DVec2::new(density * area, area));
        }
        for (corners, density) in geometry.triangles.iter().zip(&mut densities) {
            let means =
                corners.map(|vertex| ratio(around[vertex as usize].x, around[vertex as usize].y));
            *density = means.iter().sum::<f64>() / 3.0;
        }
    }
    let relative =
        |density: f64| Fx::from_f64(ratio(density, plain).sqrt().clamp(1.0, MOST_IMPORTANCE));
    Ok(densities.into_iter().map(relative).collect::<sinew::Result<_>>()?)
}

fn ratio(numerator: f64, denominator: f64) -> f64 {
    if denominator > 0.0 { numerator / denominator } else { 0.0 }
}

/// For each triangle, the texels that would keep the detail of its most demanding map.
fn texels_wanted(model: &Model) -> Result<Vec<f64>> {
    let mut by_image = BTreeMap::<usize, Vec<(&Part, &MaterialMap, f64)>>::new();
    for part in &model.geometry.parts {
        for (slot, visibility) in SLOTS {
            if let Some(map) = part.material.map(slot) {
                by_image.entry(map.image).or_default().push((part, map, visibility));
            }
        }
    }
    model.document.check_images(&by_image.keys().copied().collect())?;
    let mut wanted = vec![0.0_f64; model.geometry.triangles.len()];
    for (index, users) in by_image {
        let image = model.document.image(index)?;
        let size = DVec2::new(image.width().into(), image.height().into());
        for (part, map, visibility) in users {
            let Some(uvs) = part.uvs(&model.document, &map.lookup)? else { continue };
            let (triangles, wrap) = (model.geometry.triangles_within(part), map.lookup.wrap());
            for (corners, wanted) in triangles.zip(&mut wanted[part.triangles.clone()]) {
                let corners @ [a, b, c] =
                    corners.map(|vertex| Vec2::from(uvs[vertex]).as_dvec2() * size);
                // A map that tiles a face many times over cannot be kept sharp, and must not starve the rest.
                let old_texels = ((b - a).perp_dot(c - a).abs() / 2.0).min(size.x * size.y);
                let detail = visibility * detail_within(&image, wrap, corners, old_texels);
                *wanted = wanted
                    .max(old_texels * (OVERSAMPLING * detail / (detail + HALF_DETAIL)).powi(2));
            }
        }
    }
    Ok(wanted)
}

/// The root-mean-square second difference over a triangle whose corners are given in texels.
fn detail_within(image: &RgbaImage, wrap: [Wrap; 2], [a, b, c]: [DVec2; 3], texels: f64) -> f64 {
    let rows = (texels.sqrt() as usize).clamp(1, MOST_ROWS);
    let squared_at = |index: usize| {
        // The middles of a lattice on the parallelogram, with its far half folded back.
        let [s, t] =
            [index / rows, index % rows].map(|step| (step as f64 + 1.0 / 3.0) / rows as f64);
        let (s, t) = if s + t > 1.0 { (1.0 - s, 1.0 - t) } else { (s, t) };
        second_difference(image, wrap, a + s * (b - a) + t * (c - a)).powi(2)
    };
    ((0..rows * rows).map(squared_at).sum::<f64>() / (rows * rows) as f64).sqrt()
}

/// The greatest in any channel, across or down.
fn second_difference(image: &RgbaImage, wrap: [Wrap; 2], at: DVec2) -> f64 {
    let sides = [image.width(), image.height()].map(f64::from);
    let texel = |offset: DVec2| {
        let [x, y] = [0, 1].map(|axis| {
            let (place, side) = ((at + offset)[axis], sides[axis]);
            let within = match wrap[axis] {
                Wrap::Repeat => place.rem_euclid(side),
                Wrap::Mirror => side - (place.rem_euclid(2.0 * side) - side).abs(),
                _ => place,
            };
            within.clamp(0.0, side - 1.0) as u32
        });
        image[(x, y)].0.map(i32::from)
    };
    let middle = texel(DVec2::ZERO);
    let along = |step: DVec2| {
        let (before, after) = (texel(-step), texel(step));
        (0..4).map(move |channel| (before[channel] + after[channel] - 2 * middle[channel]).abs())
    };
    along(DVec2::X).chain(along(DVec2::Y)).max().unwrap_or(0).into()
}
