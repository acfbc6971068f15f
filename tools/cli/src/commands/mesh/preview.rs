//! The wireframe and the weights of a flat mesh, at rest and in a sample pose.

use anyhow::{Context, Result, ensure};
use glam::{DVec2, DVec3};
use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};
use sinew::image::{Band, Color, Image, ImageMut, PixelFormat};
use sinew::math::{Affine2, Angle, FloatEdge, Fx, Vec2};
use sinew::mesh::{FULL_WEIGHT, skin2};
use sinew::skeleton::{Bone2, BonePose2, Rig2, Skeleton2};
use sinew::view::{Appearance, DrawOptions, Filter, draw_triangles2};

use super::flat::FlatMesh;
use super::spec::{Kind, Spec, fixed, point, required};
use crate::limits::{IMAGE_SIDE, MODEL_BYTES};
use crate::{files, picture};

const PANEL: u32 = 360;
const MARGIN: f64 = 34.0;
const SAMPLES: u32 = 3;

const CAPTION: Rgb<u8> = Rgb([60, 64, 76]);
const PAPER: Rgb<u8> = Rgb([250, 249, 246]);
const WIRE: Color = Color::rgb(30, 34, 44);
const ANCHOR: [u8; 3] = [196, 203, 214];
/// Okabe and Ito's palette, which colour-blind readers can tell apart.
const CONTROLS: [[u8; 3]; 7] = [
    [213, 94, 0],
    [0, 114, 178],
    [240, 228, 66],
    [0, 158, 115],
    [204, 121, 167],
    [86, 180, 233],
    [230, 159, 0],
];

/// The weights at rest and deformed, and then the deformed picture if the spec names one.
pub fn draw(spec: &Spec, mesh: &FlatMesh) -> Result<RgbImage> {
    ensure!(spec.kind != Kind::Weighted, "weighted vertices have no triangles to preview");
    // Posing at the size of a panel keeps a window of any size in range as it swings.
    let window = DVec2::from(spec.window()?.to_f64());
    let scale = f64::from(PANEL) / window.max_element();
    let rest: Vec<_> =
        mesh.positions.iter().map(|p| point(p.to_f64().map(|along| along * scale))).collect();
    let matrices = match spec.kind {
        Kind::Ring => opened(spec, &rest, mesh.hull_count as usize),
        _ => swung(window * scale, *required(&spec.chain_count, "chainCount")? as u16)?,
    };
    let (influences, mut posed) = (mesh.influences()?, rest.clone());
    skin2(&matrices, &influences, &rest, 0..rest.len(), &mut posed)?;

    let colors: Vec<_> = (0..rest.len())
        .map(|vertex| {
            let parts = influences.of(vertex).map(|influence| {
                let control = usize::from(influence.joint).checked_sub(1);
                let color = control.map_or(ANCHOR, |control| CONTROLS[control % CONTROLS.len()]);
                DVec3::from(color.map(f64::from)) * f64::from(influence.weight)
                    / f64::from(FULL_WEIGHT)
            });
            let [r, g, b] = parts.sum::<DVec3>().to_array().map(|level| level.round() as u8);
            Color::rgb(r, g, b)
        })
        .collect();
    let (weights, [rest, posed]) =
        (Appearance::new().with_colors(&colors), framed([&rest, &posed]));
    let mut panels = vec![
        panel("weights at rest", &rest, mesh, &weights, true)?,
        panel("deformed", &posed, mesh, &weights, true)?,
    ];
    if let Some(path) = &spec.image {
        IMAGE_SIDE.check(window.max_element() as u64)?;
        let pixels = image::load_from_memory(&files::read(path, MODEL_BYTES)?)
            .with_context(|| format!("image: cannot decode {}", path.display()))?
            .into_rgba8();
        let texture = Image::packed(&pixels, pixels.width(), pixels.height(), PixelFormat::Rgba8)?;
        let textured = Appearance::new().with_texture(texture, &mesh.uvs);
        panels.push(panel("the picture, deformed", &posed, mesh, &textured, false)?);
    }
    Ok(picture::side_by_side(&panels))
}

/// Each control of a ring moves its own way; a lone one moves along the bias, or down.
fn opened(spec: &Spec, rest: &[Vec2], hull_count: usize) -> Vec<Affine2> {
    let center = rest[3 * hull_count];
    let spokes = rest[hull_count..2 * hull_count].iter().map(|point| point.distance(center));
    let travel = spokes.min().unwrap_or_default().to_f64() * 0.45;
    let lone = [spec.bias.as_ref().map_or(0.0, |bias| bias.axis_deg) + 90.0];
    let directions =
        spec.control_angles.as_deref().filter(|angles| angles.len() > 1).unwrap_or(&lone);
    let moves = directions.iter().map(|degrees| DVec2::from_angle(degrees.to_radians()) * travel);
    [DVec2::ZERO]
        .into_iter()
        .chain(moves)
        .map(|by| Affine2::from_translation(point(by.into())))
        .collect()
}

/// A chain down the middle of a ribbon, each bone rotated a little from the last.
fn swung(size: DVec2, controls: u16) -> Result<Vec<Affine2>> {
    let step = size.y / f64::from(controls);
    let heights = |joint: u16| fixed(step * f64::from(joint.saturating_sub(1)));
    let below = |joint: u16| Vec2::new(Fx::ZERO, heights(joint) - heights(joint - 1));
    let mut bones = vec![Bone2::root(point([size.x / 2.0, 0.0]), Fx::ZERO)];
    bones.extend((1..=controls).map(|joint| Bone2::child(joint - 1, below(joint), Fx::ZERO)));

    let (mut pose, mut world) =
        (vec![BonePose2::default(); bones.len()], vec![Affine2::IDENTITY; bones.len()]);
    let mut skeleton = Skeleton2::at_rest(Rig2::new(&bones)?, &mut pose)?;
    // A wide ribbon folds over itself unless it bends less.
    let bend =
        Angle::degrees(-75) * fixed((size.y / size.x / 2.0).min(1.0)) / fixed(f64::from(controls));
    skeleton.pose_mut()[1..].iter_mut().for_each(|bone| bone.angle = bend);
    skeleton.forward_kinematics(&mut world)?;
    let unbind = |joint| Affine2::from_translation(-Vec2::new(fixed(size.x / 2.0), heights(joint)));
    Ok((0..=controls).zip(world).map(|(joint, world)| world * unbind(joint)).collect())
}

/// Both poses in a panel's samples, at one scale and place.
fn framed(poses: [&[Vec2]; 2]) -> [Vec<DVec2>; 2] {
    let poses =
        poses.map(|pose| pose.iter().map(|point| DVec2::from(point.to_f64())).collect::<Vec<_>>());
    let bounds = (DVec2::INFINITY, DVec2::NEG_INFINITY);
    let (low, high) =
        poses.iter().flatten().fold(bounds, |(low, high), &p| (low.min(p), high.max(p)));
    let scale = (f64::from(PANEL) - 2.0 * MARGIN) / (high - low).max_element();
    let place =
        |p: DVec2| ((p - low.midpoint(high)) * scale + f64::from(PANEL) / 2.0) * f64::from(SAMPLES);
    poses.map(|pose| pose.into_iter().map(place).collect())
}

fn panel(
    title: &str,
    points: &[DVec2],
    mesh: &FlatMesh,
    look: &Appearance<'_>,
    wired: bool,
) -> Result<RgbImage> {
    let side = PANEL * SAMPLES;
    let mut samples = RgbImage::from_pixel(side, side, PAPER);
    let mut band = Band::whole(ImageMut::packed(&mut samples, side, side, PixelFormat::Rgb8)?);
    let mut options = DrawOptions::new();
    options.filter = Filter::Bilinear;
    let fixed_points: Vec<_> = points.iter().map(|&p| point(p.into())).collect();
    draw_triangles2(&fixed_points, &mesh.triangles, look, &options, &mut band)?;

    options.color = WIRE;
    for &[a, b, c] in mesh.triangles.iter().filter(|_| wired) {
        for [from, to] in
            [[a, b], [b, c], [c, a]].map(|edge| edge.map(|vertex| points[vertex as usize]))
        {
            let across = (to - from).normalize_or_zero().perp() * 0.4 * f64::from(SAMPLES);
            let line =
                [from - across, from + across, to + across, to - across].map(|p| point(p.into()));
            draw_triangles2(
                &line,
                &[[0, 1, 2], [0, 2, 3]],
                &Appearance::new(),
                &options,
                &mut band,
            )?;
        }
    }
    let mut panel = imageops::resize(&samples, PANEL, PANEL, FilterType::Triangle);
    picture::caption(&mut panel, title, CAPTION);
    Ok(panel)
}
