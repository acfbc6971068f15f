//! From a document to a model.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Context, Result, ensure};
use glam::DVec3;

use super::geometry::Gathered;
use super::nodes::Nodes;
use super::scale::even_scale;
use super::skeleton::{FileJoint, merge_skin};
use super::{Document, Model, Needs, Rig, Scale, Skeleton, Skin, VertexWeights};

impl Model {
    /// Reads the scene that a document shows.
    pub fn from_document(document: Document, needs: Needs) -> Result<Self> {
        let nodes = Nodes::read(&document)?;
        let meshes = Meshes::sort(&document, &nodes, needs);
        let (mut joints, mut skins, mut skinned) = (Vec::new(), Vec::new(), Gathered::default());
        for (&index, meshes) in &meshes.skinned {
            let (places, to_first) = merge_skin(&document, &nodes, index, &mut joints)?;
            let start = (skinned.points.len(), skinned.geometry.triangles.len());
            for &(node, mesh) in meshes {
                skinned.add_mesh(&document, node, mesh, to_first)?;
            }
            let (vertices, triangles) =
                (start.0..skinned.points.len(), start.1..skinned.geometry.triangles.len());
            skins.push(Skin { joints: places, vertices, triangles, index });
        }
        let mut props = Gathered {
            held: (skinned.points.len(), skinned.geometry.triangles.len()),
            ..Default::default()
        };
        for &(node, mesh) in &meshes.rigid {
            props.add_mesh(&document, node, mesh, nodes.all[node].world)?;
        }
        ensure!(
            !skinned.points.is_empty() || !props.points.is_empty(),
            "its scene has no triangles"
        );
        ensure!(
            needs == Needs::Mesh || !skinned.points.is_empty(),
            "it is not skinned: no mesh in its scene has a skin, so there is no skeleton to use"
        );

        let bound = joints.iter().map(|joint| joint.frame.translation);
        let scale = Scale::fitting(skinned.points.iter().copied().chain(bound));
        let scene_scale = scene_scale(&joints, &nodes, scale, &props.points);
        let rig = Rig::new(&joints, &nodes, scale, scene_scale)?;
        let mut carriers = vec![None; nodes.all.len()];
        rig.nodes.iter().zip(0..).for_each(|(&node, joint)| carriers[node] = Some(joint));
        for &node in &nodes.order {
            carriers[node] =
                carriers[node].or(nodes.all[node].parent.and_then(|parent| carriers[parent]));
        }
        let mut model = Self {
            prop_carriers: props.geometry.parts.iter().map(|part| carriers[part.node]).collect(),
            scale,
            geometry: skinned.scaled(scale)?,
            props: props.scaled(scene_scale)?,
            weights: VertexWeights::default(),
            skeleton: Skeleton::new(&joints, &nodes, scale)?,
            rig,
            skins,
            notes: Vec::new(),
            needs,
            weights_mended: false,
            document,
        };
        if needs != Needs::Skeleton {
            model.read_weights()?;
        }
        Ok(model)
    }

    fn read_weights(&mut self) -> Result<()> {
        let (mut weights, mut mended) = (VertexWeights::zeroed(self.geometry.positions.len()), 0);
        for part in &self.geometry.parts {
            let read = weights.read(&self.document, part, &self.skin_of(part).joints);
            mended += read.with_context(|| part.place())?;
        }
        (self.weights, self.weights_mended) = (weights, mended > 0);
        if mended > 0 {
            self.notes.push(format!("the weights of {mended} vertices did not sum to 1 or listed a joint twice, and were normalised"));
        }
        Ok(())
    }

    pub(super) fn skin_of(&self, part: &super::Part) -> &Skin {
        &self.skins[self.skins.partition_point(|skin| skin.vertices.end <= part.vertices.start)]
    }
}

/// The shown meshes, each with its node.
#[derive(Default)]
struct Meshes {
    skinned: BTreeMap<usize, Vec<(usize, usize)>>,
    rigid: Vec<(usize, usize)>,
}

impl Meshes {
    fn sort(document: &Document, nodes: &Nodes, needs: Needs) -> Self {
        let shown = || nodes.all.iter().enumerate().filter(|(_, node)| node.shown);
        // A bare mesh beside a skeleton is what binding is for.
        let bare = needs == Needs::Skeleton
            && !document.list("skins").is_empty()
            && shown().all(|(_, node)| node.mesh.is_none() || node.skin.is_none());
        let (mut meshes, mut seen) = (Self::default(), HashSet::new());
        for (index, node) in shown() {
            let Some(mesh) = node.mesh else { continue };
            let unweighted =
                document.json["meshes"][mesh]["primitives"][0]["attributes"]["JOINTS_0"].is_null();
            match node.skin.or(bare.then_some(0)).filter(|_| !(needs == Needs::Mesh && unweighted))
            {
                // A mesh has one set of weights and UVs however many nodes show it.
                Some(skin) => meshes
                    .skinned
                    .entry(skin)
                    .or_default()
                    .extend(seen.insert(mesh).then_some((index, mesh))),
                None => meshes.rigid.push((index, mesh)),
            }
        }
        meshes
    }
}

/// A scale that holds the joints, the nodes above them, the props and the posed mesh.
fn scene_scale(joints: &[FileJoint], nodes: &Nodes, mesh_scale: Scale, props: &[DVec3]) -> Scale {
    let reach = joints.iter().flat_map(|joint| {
        let world = nodes.all[joint.node].world;
        let flesh = 64.0 / mesh_scale.0 * even_scale(&world) / even_scale(&joint.frame);
        let above = nodes.ancestors(joint.node).map(|node| nodes.all[node].world.translation);
        above.chain([world.translation, DVec3::splat(flesh)])
    });
    Scale::fitting(reach.chain(props.iter().copied()))
}
