//! Whether a skeleton from another file lies in the mesh.

use anyhow::{Error, Result, anyhow};
use glam::DVec3;
use sinew::image::Voxels;
use sinew::math::{FloatEdge, Fx, Vec3};

use super::{names, threads};
use crate::model::Model;

/// A bone within a voxel of the mesh counts as inside it.
const RESOLUTION: u32 = 96;
/// At least this fraction of the bones' length must lie in the mesh.
const LEAST_INSIDE: f64 = 0.6;
/// A skeleton of several bones must be at least this fraction of the mesh's size.
const LEAST_SIZE: f64 = 0.4;
const SEVERAL_JOINTS: usize = 4;
const SAMPLES_PER_BONE: u32 = 16;

pub fn check(model: &Model) -> Result<()> {
    let pose = model.skeleton.bind_pose()?;
    let (grid, densities) = threads::voxels(&model.mesh()?, &pose, RESOLUTION)?;
    let voxels = Voxels::new(grid, &densities)?;
    let is_near = |point: DVec3| {
        let voxel = (point / grid.voxel_size.to_f64()).floor().as_ivec3();
        let corners = (0..8).map(|n| voxel.saturating_add(glam::ivec3(n % 2, n / 2 % 2, n / 4)));
        corners.into_iter().any(|at| voxels.get(at.into()).is_some_and(|solid| solid > Fx::ZERO))
    };
    let place = |joint| DVec3::from(pose.position(joint).unwrap_or_default().to_f64());
    let controls = names::controls(&model.skeleton);
    let (mut inside, mut all) = (0.0, 0.0);
    for joint in (0..pose.joint_count()).filter(|joint| !controls.contains(joint)) {
        // A root is often on the ground, and its link no bone.
        let parent = pose.parent(joint).filter(|&parent| pose.parent(parent).is_some());
        let (from, to) = (place(parent.unwrap_or(joint)), place(joint));
        let length = from.distance(to).max(grid.voxel_size.to_f64());
        let along = |step| from.lerp(to, f64::from(step) / f64::from(SAMPLES_PER_BONE - 1));
        let near = (0..SAMPLES_PER_BONE).filter(|&step| is_near(along(step))).count();
        inside += length * near as f64 / f64::from(SAMPLES_PER_BONE);
        all += length;
    }
    let [skeleton, mesh] = bounds(model).map(|(low, high)| (high - low).max_element());
    let is_small = model.skeleton.joint_count() >= SEVERAL_JOINTS && skeleton < LEAST_SIZE * mesh;
    if is_small || inside < LEAST_INSIDE * all { Err(refusal(model)) } else { Ok(()) }
}

/// Says where the skeleton and the mesh are, and how large.
pub fn refusal(model: &Model) -> Error {
    let [skeleton, mesh] = bounds(model).map(describe);
    anyhow!(
        "the skeleton does not lie in the mesh: the skeleton is {skeleton}, and the mesh is {mesh}; \
         give them one unit, place and pose, or bind clothes with --from"
    )
}

/// The boxes around the joints and around the mesh, in the file's units.
fn bounds(model: &Model) -> [(DVec3, DVec3); 2] {
    let joints: Vec<Vec3> = model.skeleton.frames.iter().map(|frame| frame.translation()).collect();
    [&joints, &model.geometry.positions]
        .map(|points| box_around(points.iter().map(|&point| model.scale.point_out(point))))
}

pub fn box_around(points: impl Iterator<Item = DVec3>) -> (DVec3, DVec3) {
    points.fold((DVec3::MAX, DVec3::MIN), |(low, high), point| (low.min(point), high.max(point)))
}

/// A box's size and middle, to three figures of its longest side.
pub fn describe((low, high): (DVec3, DVec3)) -> String {
    let (size, middle) = (high - low, (low + high) / 2.0);
    let decimals = (2.0 - size.max_element().log10().floor()).clamp(0.0, 6.0) as usize;
    let unit = 10_f64.powi(decimals as i32);
    // Adding 0 takes the sign off a zero.
    let figure = |part: f64| format!("{:.decimals$}", (part * unit).round() / unit + 0.0);
    let text = |vector: DVec3| vector.to_array().map(figure);
    format!("{} around ({})", text(size).join(" x "), text(middle).join(", "))
}
