//! Mending the inverse bind matrices of joints that move no vertex.
//!
//! Nothing shows such a matrix, so converters from FBX leave the identity there, or one in another
//! unit. It matters once the joint is to be given weight, or has a say in the mesh's size.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::Result;
use glam::{DAffine3, DMat4};
use gltf::json::accessor::Type;

use super::accessor::Target;
use super::array::Array;
use super::document::Document;
use super::json::{as_index, elements};
use super::nodes::Nodes;
use super::scale::{even_scale, scaling};
use super::skeleton::{FileJoint, read_skin};
use super::weights::MOST_SETS;
use crate::limits::VERTICES;

/// Two frames are the same but for rounding if their entries are this near.
const SAME_FRAME: f64 = 1e-5;
/// A joint that is this many times the size of another, or as much smaller, is in another unit.
const OTHER_UNIT: f64 = 16.0;

impl Document {
    /// Mends them, with a note. No vertex moves. Skins and weights that cannot be read are passed over
    /// here, and refused by whatever needs them.
    pub fn mend_placeholder_binds(&mut self) -> Result<()> {
        let nodes = Nodes::read(self)?;
        let shown = nodes.all.iter().filter(|node| node.shown);
        let uses: BTreeSet<_> = shown.filter_map(|node| node.skin.zip(node.mesh)).collect();
        // Bare meshes are given the first skin.
        let skins: BTreeSet<usize> = uses.iter().map(|&(skin, _)| skin).chain([0]).collect();
        let Ok(weighted) = weighted_nodes(self, &uses) else { return Ok(()) };
        let mut mended = BTreeSet::new();
        for skin in skins {
            let Ok(mut joints) = read_skin(self, &nodes, skin) else { continue };
            let mut changed = place(&mut joints, &nodes, &weighted);
            changed.extend(resize(&mut joints, &nodes, &weighted));
            if !changed.is_empty() {
                let inverse = |it: &FileJoint| DMat4::from(it.frame.inverse()).to_cols_array();
                let matrices = Array::floats(Type::Mat4, joints.iter().flat_map(inverse));
                self.json["skins"][skin]["inverseBindMatrices"] =
                    self.add_array(&matrices, Target::Other).into();
                self.check_growth()?;
                mended.extend(changed);
            }
        }
        if let Some(&first) = mended.first() {
            self.note(format!(
                "joints that had no weight and only a placeholder for a bind pose now have one: {} in all, such as {}",
                mended.len(),
                nodes.label(first)
            ));
        }
        Ok(())
    }
}

fn is_identity(joint: &FileJoint) -> bool {
    joint.frame.abs_diff_eq(DAffine3::IDENTITY, SAME_FRAME)
}

/// Brings unweighted joints in another unit to that of a weighted one, and returns their nodes.
fn resize(joints: &mut [FileJoint], nodes: &Nodes, weighted: &HashSet<usize>) -> Vec<usize> {
    let sizes = |it: &FileJoint| (even_scale(&it.frame), even_scale(&nodes.all[it.node].world));
    let sound = joints.iter().find(|joint| weighted.contains(&joint.node) && !is_identity(joint));
    let Some((sound_frame, sound_node)) = sound.map(sizes) else { return Vec::new() };
    let is_far = |ratio: f64| ratio.is_normal() && ratio.max(ratio.recip()) > OTHER_UNIT;
    let mut changed = Vec::new();
    for joint in joints.iter_mut().filter(|joint| !weighted.contains(&joint.node)) {
        let (frame, node) = sizes(joint);
        let factor = (sound_frame / sound_node) / (frame / node);
        // A node may be scaled to hide it, or have a size of its own that its frame shares.
        if is_far(sound_frame / frame) && is_far(factor) {
            joint.frame *= scaling(factor);
            changed.push(joint.node);
        }
    }
    changed
}

/// Stands each unweighted joint that has the identity where the nodes have it, from the nearest
/// joint above whose bind pose is sound, and returns the nodes of those that moved.
fn place(joints: &mut [FileJoint], nodes: &Nodes, weighted: &HashSet<usize>) -> Vec<usize> {
    let is_proven = |joint: &FileJoint| weighted.is_empty() || weighted.contains(&joint.node);
    let stated = joints.iter().filter(|joint| is_proven(joint) && !is_identity(joint));
    let from_scene: HashMap<usize, DAffine3> =
        stated.map(|it| (it.node, it.frame * nodes.all[it.node].world.inverse())).collect();
    let mut changed = Vec::new();
    for joint in joints.iter_mut().filter(|it| is_identity(it) && !weighted.contains(&it.node)) {
        let above = nodes.ancestors(joint.node).find_map(|node| from_scene.get(&node));
        let frame = above.map(|&from_scene| from_scene * nodes.all[joint.node].world);
        if let Some(frame) = frame.filter(|frame| even_scale(frame).is_normal()) {
            joint.frame = frame;
            changed.extend((!is_identity(joint)).then_some(joint.node));
        }
    }
    changed
}

/// The nodes that move a vertex, in some pairs of a skin and a mesh.
fn weighted_nodes(document: &Document, uses: &BTreeSet<(usize, usize)>) -> Result<HashSet<usize>> {
    let (mut of_meshes, mut weighted, mut sets_read) = (HashMap::new(), HashSet::new(), 0);
    for &(skin, mesh) in uses {
        let places = match of_meshes.entry(mesh) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(weighted_places(document, mesh, &mut sets_read)?),
        };
        let joints = elements(&document.json["skins"][skin]["joints"]);
        weighted.extend(places.range(..joints.len()).filter_map(|&at| as_index(&joints[at])));
    }
    Ok(weighted)
}

/// The places in a skin to which a mesh gives weight.
fn weighted_places(
    document: &Document,
    mesh: usize,
    sets_read: &mut usize,
) -> Result<BTreeSet<usize>> {
    let primitives = elements(&document.json["meshes"][mesh]["primitives"]).iter();
    let accessors = primitives.flat_map(|primitive| {
        let accessor = |name: String| as_index(&primitive["attributes"][name]);
        (0..MOST_SETS).filter_map(move |set| {
            accessor(format!("JOINTS_{set}")).zip(accessor(format!("WEIGHTS_{set}")))
        })
    });
    let mut places = BTreeSet::new();
    for (joints, weights) in BTreeSet::from_iter(accessors) {
        let (joints, weights) =
            (document.array(joints, VERTICES)?, document.array(weights, VERTICES)?);
        *sets_read += joints.len().max(weights.len());
        VERTICES.check(*sets_read / MOST_SETS)?;
        let influences = joints.numbers.iter().zip(&weights.numbers);
        places.extend(influences.filter(|it| *it.1 > 0.0).map(|(&joint, _)| joint as usize));
    }
    Ok(places)
}
