//! From a document to a model.

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::{Context, Result, ensure};
use glam::{DAffine3, DMat4, DVec3};
use sinew::math::{Dir3, FloatEdge};

use super::bare::skin_bare_meshes;
use super::gather::{Gathered, Instance};
use super::nodes::Nodes;
use super::scale::{FITTED, even_scale};
use super::skeleton::{FileJoint, merge_skin};
use super::{Document, Model, Needs, Part, Rig, Scale, Skeleton, Skin, VertexWeights};

impl Model {
    /// Reads the scene that a document shows.
    pub fn from_document(mut document: Document, needs: Needs) -> Result<Self> {
        if needs == Needs::Skeleton {
            document.mend_placeholder_binds()?;
            skin_bare_meshes(&mut document)?;
        }
        let nodes = Nodes::read(&document)?;
        let meshes = Meshes::sort(&document, &nodes, needs);
        let mut body = Body::skinned(&document, &nodes, &meshes, needs)?;
        let is_skinned = !body.gathered.points.is_empty();
        let mut loose = Vec::new();
        for &(node, mesh) in &meshes.rigid {
            match (needs == Needs::Character).then(|| body.carried(&nodes, node, mesh)).flatten() {
                Some(instance) => body.gathered.add_mesh(&document, instance)?,
                None => {
                    loose.push(Instance { node, mesh, map: nodes.all[node].world, carrier: None })
                }
            }
        }
        let mut props = Gathered::beside(&body.gathered);
        loose.into_iter().try_for_each(|instance| props.add_mesh(&document, instance))?;
        ensure!(is_skinned || !props.points.is_empty(), "its scene has no triangles");
        ensure!(
            is_skinned || needs == Needs::Mesh,
            "it is not skinned: no mesh in its scene has a skin, so there is no skeleton to use; `sinew bind` gives it one"
        );

        let (weights, mended) = match needs {
            Needs::Skeleton => Default::default(),
            _ => body.read_weights(&document, &nodes)?,
        };
        let Body { gathered, joints, skins, .. } = body;
        let bound = joints.iter().map(|joint| joint.frame.translation);
        let scale = Scale::fitting(gathered.points.iter().copied().chain(bound));
        let scene_scale = scene_scale(&joints, &nodes, scale, &props.points);
        let rig = Rig::new(&joints, &nodes, scale, scene_scale)?;
        Ok(Self {
            prop_carriers: carriers(&props.geometry.parts, &rig, &nodes),
            scale,
            geometry: gathered.scaled(scale)?,
            props: props.scaled(scene_scale)?,
            weights,
            skeleton: Skeleton::new(&joints, &nodes, scale)?,
            rig,
            skins,
            notes: Self::notes_on_reading(&document, mended),
            path: None,
            needs,
            weights_mended: mended > 0,
            document,
        })
    }

    /// The notes on a file in which this many vertices had their weights mended.
    pub(super) fn notes_on_reading(document: &Document, mended: usize) -> Vec<String> {
        let mut notes: Vec<String> = document.extensions.unknown().collect();
        if mended > 0 {
            notes.push(format!("the weights of {mended} vertices did not sum to 1 or listed a joint twice, and were normalised"));
        }
        notes
    }

    /// The skin of a part that is not rigid.
    pub(super) fn skin_of(&self, part: &Part) -> &Skin {
        skin_of(&self.skins, part)
    }
}

fn skin_of<'a>(skins: &'a [Skin], part: &Part) -> &'a Skin {
    &skins[skins.partition_point(|skin| skin.vertices.end <= part.vertices.start)]
}

/// What the joints move, in mesh space.
#[derive(Default)]
pub(super) struct Body {
    pub gathered: Gathered,
    pub joints: Vec<FileJoint>,
    pub skins: Vec<Skin>,
    /// For each skin, the frames of those joints that an earlier one binds in another pose.
    other_frames: Vec<HashMap<u16, DAffine3>>,
}

impl Body {
    /// The skinned ones of some meshes.
    pub fn skinned(
        document: &Document,
        nodes: &Nodes,
        meshes: &Meshes,
        needs: Needs,
    ) -> Result<Self> {
        let mut body = Self { gathered: Gathered::new(document), ..Self::default() };
        for (&skin, meshes) in &meshes.skinned {
            body.add_skin(document, nodes, skin, meshes, needs)?;
        }
        Ok(body)
    }

    fn add_skin(
        &mut self,
        document: &Document,
        nodes: &Nodes,
        skin: usize,
        meshes: &[(usize, usize)],
        needs: Needs,
    ) -> Result<()> {
        // With no weights, a mesh cannot be brought to another bind pose.
        let merged = merge_skin(document, nodes, skin, needs == Needs::Skeleton, &mut self.joints)?;
        let counts = |all: &Gathered| (all.points.len(), all.geometry.triangles.len());
        let start = counts(&self.gathered);
        for &(node, mesh) in meshes {
            let instance = Instance { node, mesh, map: merged.to_first, carrier: None };
            self.gathered.add_mesh(document, instance)?;
        }
        let end = counts(&self.gathered);
        self.skins.push(Skin {
            joints: merged.places,
            vertices: start.0..end.0,
            triangles: start.1..end.1,
        });
        self.other_frames.push(merged.other_frames);
        Ok(())
    }

    /// A node's mesh as the nearest joint at or above it carries it, unless it is scaled to nothing.
    fn carried(&self, nodes: &Nodes, node: usize, mesh: usize) -> Option<Instance> {
        let joint_at = |node| self.joints.iter().position(|joint| joint.node == node);
        let index = [node].into_iter().chain(nodes.ancestors(node)).find_map(joint_at)?;
        let joint = &self.joints[index];
        let map = joint.frame * nodes.all[joint.node].world.inverse() * nodes.all[node].world;
        even_scale(&map).is_normal().then_some(Instance {
            node,
            mesh,
            map,
            carrier: Some(index as u16),
        })
    }

    /// The weights, and the number of vertices whose own were mended.
    pub fn read_weights(
        &mut self,
        document: &Document,
        nodes: &Nodes,
    ) -> Result<(VertexWeights, usize)> {
        let (mut weights, mut mended) = (VertexWeights::zeroed(self.gathered.points.len()), 0);
        for part in &self.gathered.geometry.parts {
            match part.carrier {
                Some(joint) => weights.carry(part, joint)?,
                None => {
                    let read = weights.read(document, part, &skin_of(&self.skins, part).joints);
                    mended += read.with_context(|| part.place())?;
                }
            }
        }
        self.unify_bind_poses(&weights, nodes)?;
        Ok((weights, mended))
    }

    /// Moves the vertices of a skin that was bound in another pose to where the shared joints'
    /// frames skin them to the same place in the file's pose.
    fn unify_bind_poses(&mut self, weights: &VertexWeights, nodes: &Nodes) -> Result<()> {
        let influences = weights.influences()?;
        let skins = self.skins.iter().zip(&self.other_frames);
        for (skin, own_frames) in skins.filter(|(_, frames)| !frames.is_empty()) {
            for vertex in skin.vertices.clone() {
                let (mut shared, mut own) = (DMat4::ZERO, DMat4::ZERO);
                for influence in influences.of(vertex) {
                    let joint = &self.joints[usize::from(influence.joint)];
                    let skinning = |frame: &DAffine3| {
                        DMat4::from(nodes.all[joint.node].world * frame.inverse())
                            * f64::from(influence.weight)
                    };
                    shared += skinning(&joint.frame);
                    own += skinning(own_frames.get(&influence.joint).unwrap_or(&joint.frame));
                }
                let map = shared.inverse() * own;
                if map.is_finite() {
                    let point = &mut self.gathered.points[vertex];
                    let normal = &mut self.gathered.geometry.normals[vertex];
                    *point = map.transform_point3(*point);
                    *normal = Dir3::from_f64(map.transform_vector3(normal.to_f64().into()).into())
                        .unwrap_or_default();
                }
            }
        }
        Ok(())
    }
}

/// The shown meshes, each with its node.
#[derive(Default)]
pub(super) struct Meshes {
    skinned: BTreeMap<usize, Vec<(usize, usize)>>,
    pub rigid: Vec<(usize, usize)>,
}

impl Meshes {
    pub fn sort(document: &Document, nodes: &Nodes, needs: Needs) -> Self {
        let (mut meshes, mut seen) = (Self::default(), HashSet::new());
        for (index, node) in nodes.all.iter().enumerate().filter(|(_, node)| node.shown) {
            let Some(mesh) = node.mesh else { continue };
            match node.skin.filter(|_| needs != Needs::Mesh || nodes.is_skinned(document, index)) {
                Some(skin) => {
                    // A mesh under two skins is two characters, but it holds one set of weights.
                    let is_new = seen.insert((mesh, (needs != Needs::Skeleton).then_some(skin)));
                    meshes.skinned.entry(skin).or_default().extend(is_new.then_some((index, mesh)));
                }
                None => meshes.rigid.push((index, mesh)),
            }
        }
        meshes
    }
}

/// For each part, the nearest joint of the rig at or above its node.
fn carriers(parts: &[Part], rig: &Rig, nodes: &Nodes) -> Vec<Option<u16>> {
    let mut of_node = vec![None; nodes.all.len()];
    rig.nodes.iter().zip(0..).for_each(|(&node, joint)| of_node[node] = Some(joint));
    for &node in &nodes.order {
        of_node[node] = of_node[node].or(nodes.all[node].parent.and_then(|parent| of_node[parent]));
    }
    parts.iter().map(|part| of_node[part.node]).collect()
}

/// A scale that holds the joints, the nodes above them, the props and the posed mesh.
fn scene_scale(joints: &[FileJoint], nodes: &Nodes, mesh_scale: Scale, props: &[DVec3]) -> Scale {
    let reach = joints.iter().flat_map(|joint| {
        let world = nodes.all[joint.node].world;
        let surface = FITTED / mesh_scale.0 * even_scale(&world) / even_scale(&joint.frame);
        let above = nodes.ancestors(joint.node).map(|node| nodes.all[node].world.translation);
        above.chain([world.translation, DVec3::splat(surface)])
    });
    Scale::fitting(reach.chain(props.iter().copied()))
}
