//! The measure of weights: how far they move a mesh from where its artist's do, in its own clips.
//! The benchmark shares it.

use std::path::Path;

use glam::{DAffine3, DMat4, DVec3};
use sinew::math::{FloatEdge, MatrixOrder};
use sinew::mesh::{FULL_WEIGHT, Influences};
use sinew_cli::model::{Model, Needs};

use crate::clips::{Animated, Local};

/// The moments of each clip that are compared.
const MOMENTS: [f64; 3] = [0.2, 0.5, 0.8];

pub struct Character {
    /// With the artist's weights.
    pub model: Model,
    pub file: Animated,
}

impl Character {
    pub fn open(path: &Path) -> Self {
        Self { model: Model::load(path, Needs::Weights).unwrap(), file: Animated::open(path) }
    }

    /// The vertices in the file's scene, with its nodes as given.
    pub fn skinned(&self, weights: &Influences<'_>, locals: &[Local]) -> Vec<DVec3> {
        let (rig, nodes) = (&self.model.rig, &self.model.skeleton.nodes);
        let [rest, posed] = [&self.file.rest[..], locals].map(|locals| self.file.world(locals));
        let to_file = DAffine3::from_scale(DVec3::splat(1.0 / rig.scale.0));
        let at_rest = rig.skinning_matrices(&rig.rest_pose()).unwrap();
        let matrix = |(at_rest, &node): (sinew::math::Affine3, &usize)| {
            let at_rest = DMat4::from_cols_array(&at_rest.to_f64(MatrixOrder::ColumnMajor));
            posed[node] * rest[node].inverse() * to_file * DAffine3::from_mat4(at_rest)
        };
        let matrices: Vec<DAffine3> = at_rest.into_iter().zip(nodes).map(matrix).collect();
        let skin = |(vertex, position): (usize, &sinew::math::Vec3)| -> DVec3 {
            let terms = weights.of(vertex).map(|influence| {
                let matrix = matrices[usize::from(influence.joint)];
                matrix.transform_point3(position.to_f64().into()) * f64::from(influence.weight)
            });
            terms.sum::<DVec3>() / f64::from(FULL_WEIGHT)
        };
        self.model.geometry.positions.iter().enumerate().map(skin).collect()
    }

    /// The mean distance between a vertex's two places, in per cent of the model's longest side.
    pub fn deformation_error(&self, weights: &Influences<'_>) -> f64 {
        let artist = self.model.influences().unwrap();
        let rest = self.skinned(&artist, &self.file.rest);
        let low = rest.iter().copied().fold(DVec3::MAX, DVec3::min);
        let size = (rest.iter().copied().fold(DVec3::MIN, DVec3::max) - low).max_element();
        let mut total = 0.0;
        for clip in &self.file.clips {
            for locals in MOMENTS.map(|moment| self.file.sample(clip, moment * clip.duration)) {
                let [ours, theirs] = [weights, &artist].map(|each| self.skinned(each, &locals));
                total += ours.iter().zip(theirs).map(|(at, to)| at.distance(to)).sum::<f64>();
            }
        }
        100.0 * total / (rest.len() * MOMENTS.len() * self.file.clips.len()) as f64 / size
    }
}
