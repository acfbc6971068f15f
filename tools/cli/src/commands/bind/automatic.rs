//! Automatic weights for a model, skin by skin.

use anyhow::{Result, ensure};
use sinew::ErrorKind;
use sinew::image::VoxelGrid;
use sinew::math::Fx;
use sinew::mesh::{BindMethod, BindOptions, Mesh};

use super::{fit, names, parts, threads};
use crate::model::{Model, Skin, VertexWeights};

/// What the user has said of the joints.
#[derive(Default)]
pub struct Joints {
    pub left_out: Vec<u16>,
    pub deforming: Vec<u16>,
}

pub struct Bound {
    pub weights: VertexWeights,
    /// The joints that were taken for controls, by their names or their places.
    pub controls: Vec<u16>,
}

/// Automatic weights for every vertex of a model, each on the joints of its own skin.
pub fn weights_of(model: &Model, left_out: &[u16], options: &BindOptions) -> Result<VertexWeights> {
    let joints = Joints { left_out: left_out.to_vec(), ..Joints::default() };
    Ok(bind(model, &joints, options)?.weights)
}

pub fn bind(model: &Model, joints: &Joints, options: &BindOptions) -> Result<Bound> {
    let mut named = match options.method {
        BindMethod::Geodesic => Vec::new(),
        _ => names::controls(&model.skeleton),
    };
    named.retain(|joint| !joints.deforming.contains(joint));
    let mut weights = VertexWeights::zeroed(model.geometry.positions.len());
    let (pose, mut out) = (model.skeleton.bind_pose()?, weights.influences_mut()?);
    let mut controls = named.clone();
    for (index, skin) in model.skins.iter().enumerate() {
        let is_twin = |other: &Skin| other.joints == skin.joints;
        // A mesh that two skins show has its vertices under the first alone.
        let twins = || model.skins.iter().filter(|other| is_twin(other));
        if model.skins[..index].iter().any(is_twin) || twins().all(|twin| twin.vertices.is_empty())
        {
            continue;
        }
        // Clothes are bound together with the body under them, and two characters each alone.
        let shares_a_joint =
            |other: &&Skin| other.joints.iter().any(|joint| skin.joints.contains(joint));
        let related: Vec<&Skin> = model.skins.iter().filter(shares_a_joint).collect();
        let ranges = related.iter().map(|skin| (skin.vertices.clone(), skin.triangles.clone()));
        let (positions, triangles) = parts::gather(&model.geometry, ranges);

        let mut wanted = skin.joints.clone();
        wanted.retain(|joint| !joints.left_out.contains(joint));
        ensure!(!wanted.is_empty(), "every joint of a skin is left out");
        if wanted.iter().any(|joint| !named.contains(joint)) {
            wanted.retain(|joint| !named.contains(joint));
        }
        let left_out: Vec<u16> = (0..pose.joint_count()).filter(|j| !wanted.contains(j)).collect();

        let mesh = Mesh::new(&positions, &triangles)?;
        let (bound, found) = threads::bind(&mesh, &pose, &left_out, &joints.deforming, options)
            .map_err(|error| match error.downcast_ref().map(sinew::Error::kind) {
                Some(ErrorKind::SkeletonOutsideMesh) => fit::refusal(model),
                _ => error,
            })?;
        controls.extend(found.into_iter().filter(|joint| wanted.contains(joint)));
        let vertices = related
            .iter()
            .flat_map(|other| other.vertices.clone().map(|vertex| (vertex, is_twin(other))));
        let influences = bound.influences()?;
        for (place, (vertex, _)) in vertices.enumerate().filter(|(_, (_, own))| *own) {
            out.set(vertex, &influences.of(place).collect::<Vec<_>>());
        }
    }
    Ok(Bound { weights, controls })
}

/// The voxels that a model is bound through by default, in mesh space, and their densities: 1 in the
/// body, ½ in loose parts and 0 outside.
pub fn volume(model: &Model) -> Result<(VoxelGrid, Vec<Fx>)> {
    threads::voxels(&model.mesh()?, &model.skeleton.bind_pose()?, BindOptions::new().resolution)
}
