//! Where the stroke goes: over a stretch of the body that faces the camera, and across a seam.

use anyhow::{Context, Result};
use glam::{DQuat, DVec2, DVec3, dvec2};
use rayon::prelude::*;
use sinew::atlas::{AtlasMesh, Layout};
use sinew::math::{Dir3, FloatEdge, Vec3};
use sinew::mesh::{Mesh, Uv};
use sinew::paint::{self, PickOptions, Picker};

use super::performance::Frame;
use super::survey::{Face, Survey};
use crate::picture::{Figure, View, bounds};

/// The rays across the longer side of the figure.
const RAYS: usize = 160;
const POINTS: usize = 17;
/// The lengths that are tried, in that side.
const LENGTHS: [f64; 6] = [0.26, 0.19, 0.13, 0.09, 0.06, 0.03];
/// The slants that are tried, in degrees from level.
const SLANTS: [f64; 4] = [20.0, -20.0, 65.0, -65.0];
/// The brush's radius, in the stroke's length.
pub const RADIUS: f64 = 0.13;
/// The turns of the camera from the usual view, in degrees, and how each is liked.
const VIEWS: [(f64, f64); 3] = [(0.0, 1.0), (35.0, 0.25), (-35.0, 0.25)];
/// The cosine of the angle from the camera past which a surface is seen edge on.
const GRAZING: f64 = 0.3;
/// From one point to the next, a surface that recedes by more than this many steps has ended.
const BREAK: f64 = 2.5;

pub struct Trail {
    /// In mesh space and the core's units.
    pub points: Vec<DVec3>,
    /// The same in the scene.
    posed: Vec<DVec3>,
    /// The triangle under each point.
    pub faces: Vec<Face>,
    /// The joint of the rig under the middle one.
    pub joint: u16,
    pub crosses_a_seam: bool,
    /// The view that it faces.
    pub view: View,
}

/// The surface that one ray meets.
#[derive(Clone, Copy)]
struct Spot {
    face: Face,
    rest: DVec3,
    posed: DVec3,
    /// The cosine of its angle from the camera.
    facing: f64,
}

/// What parallel rays see of a figure, row by row.
struct Scan {
    spots: Vec<Option<Spot>>,
    /// The distance between rays.
    pitch: f64,
}

impl Trail {
    pub fn best_seen(survey: &Survey, still: &Frame, usual: View) -> Result<Self> {
        // The ball and the props have no faces, and only hide those behind them.
        let (figure, ball) = (&still.figure, &still.ball.0);
        let positions = [&figure.positions[..], &ball.positions].concat();
        let shifted = ball
            .triangles
            .iter()
            .map(|corners| corners.map(|vertex| vertex + figure.positions.len() as u32));
        let triangles: Vec<[u32; 3]> = figure.triangles.iter().copied().chain(shifted).collect();
        let (mesh, uvs) =
            (Mesh::new(&positions, &triangles)?, vec![Uv::default(); positions.len()]);
        let mut index = vec![0; paint::pick_index_len(triangles.len())];
        paint::build_pick_index(&mesh, &mut index)?;
        let picker = Picker::new(AtlasMesh::new(mesh, &uvs, Layout::WHOLE)?, &index)?;

        let mut best: Option<(f64, Vec<Spot>, View)> = None;
        for (turn, liking) in VIEWS {
            let view = View { yaw: usual.yaw + turn, ..usual };
            let found = Scan::of(survey, figure, &picker, view)?.best_stroke();
            if let Some((score, spots)) =
                found.filter(|(score, _)| best.as_ref().is_none_or(|best| score * liking > best.0))
            {
                best = Some((score * liking, spots, view));
            }
        }
        let (spots, view) = match best {
            Some((_, spots, view)) => (spots, view),
            None => {
                (along_an_edge(survey, figure).context("its skinned mesh has no triangles")?, usual)
            }
        };
        Ok(Self {
            points: spots.iter().map(|spot| spot.rest).collect(),
            posed: spots.iter().map(|spot| spot.posed).collect(),
            faces: spots.iter().map(|spot| spot.face).collect(),
            joint: spots[spots.len() / 2].face.joint,
            crosses_a_seam: in_first_chart(&spots) < 1.0,
            view,
        })
    }

    /// Points that frame the stroke and the body around it, or the whole figure if that is no larger.
    pub fn close_up(&self, figure: &Figure) -> Vec<DVec3> {
        /// The width of the frame, in the stroke's length.
        const AROUND: f64 = 2.4;
        let ((low, high), whole) = (bounds(self.posed.iter().copied()), figure.bounds());
        let (middle, width) = (low.midpoint(high), AROUND * low.distance(high));
        if width == 0.0 || width > 0.5 * (whole.1 - whole.0).max_element() {
            return figure.points().collect();
        }
        DVec3::AXES
            .iter()
            .flat_map(|&axis| [-0.5, 0.5].map(|side| middle + axis * side * width))
            .collect()
    }
}

/// For a figure so thin that the rays find no surface to draw on.
fn along_an_edge(survey: &Survey, figure: &Figure) -> Option<Vec<Spot>> {
    let (geometry, face) = (&survey.model.geometry, *survey.faces.first()?);
    let spot = |&vertex: &u32| {
        let [rest, posed] = [&geometry.positions, &figure.positions]
            .map(|all| all[vertex as usize].to_f64().into());
        Spot { face, rest, posed, facing: 1.0 }
    };
    Some(geometry.triangles.first()?[..2].iter().map(spot).collect())
}

/// The fraction of a stroke that lies in the chart where it starts.
fn in_first_chart(spots: &[Spot]) -> f64 {
    spots.iter().filter(|spot| spot.face.chart == spots[0].face.chart).count() as f64
        / spots.len() as f64
}

impl Scan {
    fn of(survey: &Survey, figure: &Figure, picker: &Picker, view: View) -> Result<Self> {
        let rotation = DQuat::from_rotation_y(view.yaw.to_radians())
            * DQuat::from_rotation_x(-view.pitch.to_radians());
        let (low, high) = bounds(figure.points().map(|point| rotation.inverse() * point));
        let (size, backwards) = ((high - low).truncate().max_element(), rotation * DVec3::Z);
        let (pitch, direction) = (size / RAYS as f64, Dir3::from_f64((-backwards).into())?);
        let geometry = &survey.model.geometry;
        let cast = |ray: usize| -> Result<Option<Spot>> {
            let place =
                low.truncate() + pitch * (dvec2((ray % RAYS) as f64, (ray / RAYS) as f64) + 0.5);
            let origin = Vec3::from_f64((rotation * place.extend(high.z + size)).into())?;
            let Some(hit) = picker.ray(origin, direction, &PickOptions::new())? else {
                return Ok(None);
            };
            let Some(&face) = survey.faces.get(hit.triangle as usize) else { return Ok(None) };
            let corners = geometry.triangles[hit.triangle as usize].into_iter().zip(hit.shares);
            let rest = corners.map(|(vertex, weight)| {
                DVec3::from(geometry.positions[vertex as usize].to_f64()) * weight.to_f64()
            });
            let facing = DVec3::from(hit.normal.to_f64()).dot(backwards).abs();
            Ok(Some(Spot { face, rest: rest.sum(), posed: hit.position.to_f64().into(), facing }))
        };
        Ok(Self {
            spots: (0..RAYS * RAYS).into_par_iter().map(cast).collect::<Result<_>>()?,
            pitch,
        })
    }

    fn at(&self, place: DVec2) -> Option<Spot> {
        let is_inside = place.min_element() >= 0.0 && place.max_element() < RAYS as f64;
        is_inside.then(|| self.spots[place.y as usize * RAYS + place.x as usize])?
    }

    /// An S on unbroken surface, from `middle - half` to `middle + half`.
    fn stroke(&self, middle: DVec2, half: DVec2) -> Option<Vec<Spot>> {
        const WAVE: f64 = 0.22;
        let longest_step = BREAK * self.pitch * (2.0 * half.length() / POINTS as f64).max(1.0);
        let mut spots: Vec<Spot> = Vec::new();
        for point in 0..POINTS {
            let along = 2.0 * point as f64 / (POINTS - 1) as f64 - 1.0;
            let place =
                middle + half * along + half.perp() * WAVE * (std::f64::consts::PI * along).sin();
            let spot = self.at(place).filter(|spot| spot.facing > GRAZING)?;
            let is_near = |other: &Spot, most: f64| other.posed.distance(spot.posed) < most;
            // The brush's whole width lies on the same surface.
            let aside = 2.0 * RADIUS * half.perp();
            let widest = BREAK * self.pitch * aside.length().max(1.0);
            let has_width = [aside, -aside]
                .iter()
                .all(|&side| self.at(place + side).is_some_and(|edge| is_near(&edge, widest)));
            if !has_width || spots.last().is_some_and(|last| !is_near(last, longest_step)) {
                return None;
            }
            spots.push(spot);
        }
        Some(spots)
    }

    /// The longest stroke that faces the camera squarely, is half in its first chart, and spares the face.
    fn best_stroke(&self) -> Option<(f64, Vec<Spot>)> {
        let middles = (0..RAYS)
            .step_by(2)
            .flat_map(|y| (0..RAYS).step_by(2).map(move |x| dvec2(x as f64, y as f64)));
        let shapes = LENGTHS.into_iter().flat_map(|length| SLANTS.map(|slant| (length, slant)));
        let scored = |middle: DVec2, (length, slant): (f64, f64)| {
            let spots = self.stroke(
                middle,
                DVec2::from_angle(slant.to_radians()) * length * RAYS as f64 / 2.0,
            )?;
            let facing = spots.iter().map(|spot| spot.facing).sum::<f64>() / POINTS as f64;
            let torn = 0.02 + 1.0 - (2.0 * in_first_chart(&spots) - 1.0).abs();
            let manners =
                if spots.iter().any(|spot| spot.face.is_of_the_head) { 0.05 } else { 1.0 };
            Some((length * facing.powi(2) * torn * manners, spots))
        };
        let strokes = middles
            .flat_map(|middle| shapes.clone().filter_map(move |shape| scored(middle, shape)));
        strokes.max_by(|a, b| a.0.total_cmp(&b.0))
    }
}
