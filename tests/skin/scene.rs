//! Random poses and vertices, and a short way to skin them.

use std::ops::Range;

use glam::{DAffine3, DMat3, DVec3};
use proptest::prelude::*;
use sinew::math::{Affine3, Dir3, Vec3};
use sinew::mesh::*;

use crate::common::*;

pub const JOINTS: u16 = 6;

#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub matrices: Vec<Affine3>,
    /// The second set is empty when there is none.
    pub joints: [Vec<[u16; 4]>; 2],
    pub weights: [Vec<[u16; 4]>; 2],
    pub positions: Vec<Vec3>,
    pub normals: Vec<Dir3>,
    pub tangents: Vec<Dir3>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Posed {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Dir3>,
    pub tangents: Vec<Dir3>,
}

pub fn options(force_scalar: bool) -> Skin3Options {
    let mut options = Skin3Options::new();
    options.force_scalar = force_scalar;
    options
}

impl Scene {
    /// One vertex with a normal along +x and a tangent along +y, shared equally by two joints.
    pub fn halfway(matrices: [DAffine3; 2], position: DVec3) -> Self {
        Self {
            matrices: matrices.map(affine3).to_vec(),
            joints: [vec![[0, 1, 0, 0]], vec![]],
            weights: [vec![[32768, 32767, 0, 0]], vec![]],
            positions: vec![vec3(position)],
            normals: vec![Dir3::X],
            tangents: vec![Dir3::Y],
        }
    }

    pub fn influences(&self) -> Influences<'_> {
        let first = Influences::new(&self.joints[0], &self.weights[0]).unwrap();
        first.with_second_set(&self.joints[1], &self.weights[1]).unwrap_or(first)
    }

    pub fn rest(&self) -> Vertices<'_> {
        Vertices::new(&self.positions).with_normals(&self.normals).with_tangents(&self.tangents)
    }

    pub fn palette(&self, skinning: Skinning) -> Vec<u32> {
        let mut words = vec![0; palette_len(self.matrices.len())];
        Palette::new(&self.matrices, skinning, &mut words).unwrap();
        words
    }

    pub fn try_skin(
        &self,
        words: &[u32],
        range: Range<usize>,
        force_scalar: bool,
    ) -> sinew::Result<Posed> {
        let room = |rest: &[Dir3]| vec![Dir3::ZERO; range.len().min(rest.len())];
        let (mut normals, mut tangents) = (room(&self.normals), room(&self.tangents));
        let mut positions = vec![Vec3::ZERO; range.len()];
        let mut out = VerticesMut::new(&mut positions)
            .with_normals(&mut normals)
            .with_tangents(&mut tangents);
        let palette = Palette::from_words(words)?;
        skin3(&palette, &self.influences(), &self.rest(), range, &options(force_scalar), &mut out)?;
        Ok(Posed { positions, normals, tangents })
    }

    pub fn skin(&self, skinning: Skinning) -> Posed {
        self.try_skin(&self.palette(skinning), 0..self.positions.len(), false).unwrap()
    }

    /// A vertex's matrices, each with its share.
    pub fn shares(&self, vertex: usize) -> impl Iterator<Item = (DAffine3, f64)> {
        let share = |pull: Influence| {
            (self.matrices[usize::from(pull.joint)].real(), f64::from(pull.weight) / 65535.0)
        };
        self.influences().of(vertex).map(share)
    }

    /// The error that the docs allow a coordinate.
    pub fn tolerance(&self, vertex: usize) -> f64 {
        let matrices = self.matrices.iter().map(|matrix| matrix.real());
        let factor = matrices
            .clone()
            .flat_map(|m| m.matrix3.to_cols_array())
            .fold(1.0, |most, f| f.abs().max(most));
        let translation = matrices.map(|m| m.translation.abs().max_element()).fold(0.0, f64::max);
        STEP + 1e-6 * (factor * self.positions[vertex].real().abs().element_sum() + translation)
    }
}

/// Weights in any order that sum to 65535, often with zeros and with values around 32768.
pub fn any_weights(slots: usize) -> impl Strategy<Value = [u16; 8]> {
    let cut =
        prop_oneof![3 => any::<u16>(), 1 => prop::sample::select(vec![0, 1, 32767, 32768, 65535])];
    prop::collection::vec(cut, slots - 1).prop_map(|mut cuts| {
        cuts.push(0);
        cuts.resize(9, 65535);
        cuts.sort_unstable();
        std::array::from_fn(|slot| cuts[slot + 1] - cuts[slot])
    })
}

/// A rotation and a translation, after a stretch along any axes if `uneven`.
pub fn any_matrix(extent: f64, uneven: bool) -> impl Strategy<Value = DAffine3> {
    let stretch = prop::array::uniform3(0.5..2.0).prop_map(DVec3::from);
    (any_rotation(), any_rotation(), stretch, any_point(extent)).prop_map(
        move |(turn, axes, stretch, offset)| {
            let stretch = DMat3::from_diagonal(if uneven { stretch } else { DVec3::ONE });
            DAffine3::from_mat3_translation(
                DMat3::from_quat(turn * axes) * stretch * DMat3::from_quat(axes.inverse()),
                offset,
            )
        },
    )
}

pub fn any_scene() -> impl Strategy<Value = Scene> {
    let sizes = prop::sample::select(vec![
        (0.05, 1.0),
        (2.0, 1.0),
        (2.0, 60.0),
        (100.0, 0.05),
        (3000.0, 1.0),
    ]);
    (sizes, any::<bool>(), prop::sample::select(vec![4, 8])).prop_flat_map(
        |((extent, scale), uneven, slots)| {
            let scaled = move |matrix| affine3(matrix * DAffine3::from_scale(DVec3::splat(scale)));
            let matrices = prop::collection::vec(
                any_matrix(extent, uneven).prop_map(scaled),
                usize::from(JOINTS),
            );
            let pulls = (prop::array::uniform8(0..JOINTS), any_weights(slots));
            let vertices = prop::collection::vec(
                (pulls, any_point(extent), any_direction(), any_direction()),
                1..90,
            );
            (matrices, vertices).prop_map(move |(matrices, vertices)| {
                let mut scene = Scene { matrices, ..Scene::default() };
                for ((joints, weights), position, normal, tangent) in vertices {
                    for set in 0..slots / 4 {
                        scene.joints[set].push(joints.as_chunks().0[set]);
                        scene.weights[set].push(weights.as_chunks().0[set]);
                    }
                    scene.positions.push(vec3(position));
                    scene.normals.push(dir3(normal));
                    scene.tangents.push(dir3(tangent));
                }
                scene
            })
        },
    )
}
