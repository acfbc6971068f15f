//! Giving a file the skeleton and the clips of another.

use std::collections::hash_map::{Entry, HashMap};

use anyhow::{Context, Result, ensure};
use glam::{DAffine3, DMat4};
use gltf::json::accessor::Type;
use serde_json::{Map, Value, json};

use crate::limits::{JOINTS, Limit};
use crate::model::{Array, Document, Nodes, Target, read_skin};

const KEYS: Limit = Limit { most: 8_000_000, of: "keys in its clips" };
const PLACEMENT: [&str; 4] = ["matrix", "translation", "rotation", "scale"];

/// Makes `rig`'s skeleton the document's one skin, standing where `rig`'s scene has it. No mesh uses
/// it yet, and each stays where it was.
pub fn skeleton(document: &mut Document, rig: &Document) -> Result<()> {
    let rig = &mut rig.clone();
    rig.mend_placeholder_binds()?;
    let nodes = Nodes::read(rig)?;
    let largest = (0..rig.list("skins").len())
        .rev()
        .max_by_key(|&skin| rig.json["skins"][skin]["joints"].as_array().map_or(0, Vec::len));
    let joints = match largest {
        Some(skin) => Skin::read(rig, &nodes, skin)?.in_scene(),
        None => bare_joints(rig, &nodes),
    };
    ensure!(!joints.is_empty(), "the file has no skin, and no nodes to use as joints");
    JOINTS.check(joints.len())?;
    unskin(document)?;

    let copies = copy_nodes(document, rig, &nodes, joints.iter().map(|(node, _)| *node));
    let matrices =
        joints.iter().flat_map(|(_, frame)| DMat4::from(frame.inverse()).to_cols_array());
    let matrices = Array::floats(Type::Mat4, matrices);
    matrices.check_finite().context("a joint is scaled to nothing")?;
    let matrices = document.add_array(&matrices, Target::Other);
    let joints: Vec<usize> = joints.iter().map(|(node, _)| copies[node]).collect();
    *document.list_mut("skins") = vec![json!({"joints": joints, "inverseBindMatrices": matrices})];
    copy_clips(document, rig, &copies)
}

/// A skin's joints, each with its frame in mesh space.
struct Skin {
    joints: Vec<(usize, DAffine3)>,
    /// Where the topmost joint puts mesh space in the scene.
    to_scene: DAffine3,
}

impl Skin {
    fn read(document: &Document, nodes: &Nodes, index: usize) -> Result<Self> {
        let read = read_skin(document, nodes, index);
        let mut joints = read.with_context(|| format!("skin {index}"))?;
        if document.json["skins"][index]["inverseBindMatrices"].is_null() {
            joints.iter_mut().for_each(|joint| joint.frame = nodes.all[joint.node].world);
        }
        let topmost = joints.iter().min_by_key(|joint| nodes.ancestors(joint.node).count());
        let to_scene = topmost.map(|joint| nodes.all[joint.node].world * joint.frame.inverse());
        let joints = joints.iter().map(|joint| (joint.node, joint.frame)).collect();
        Ok(Self { joints, to_scene: to_scene.unwrap_or_default() })
    }

    fn in_scene(&self) -> Vec<(usize, DAffine3)> {
        self.joints.iter().map(|&(node, frame)| (node, self.to_scene * frame)).collect()
    }
}

/// An armature that was exported with no mesh may be only nodes.
fn bare_joints(rig: &Document, nodes: &Nodes) -> Vec<(usize, DAffine3)> {
    let is_joint = |&index: &usize| {
        let json = &rig.json["nodes"][index];
        nodes.all[index].shown && ["mesh", "camera", "extensions"].iter().all(|k| json[k].is_null())
    };
    nodes.order.iter().copied().filter(is_joint).map(|node| (node, nodes.all[node].world)).collect()
}

/// Takes each mesh off its old skin, and gives its node the transform that keeps it in place.
fn unskin(document: &mut Document) -> Result<()> {
    let nodes = Nodes::read(document)?;
    for (index, node) in nodes.all.iter().enumerate() {
        let Some(skin) = node.skin else { continue };
        let above = node.parent.map_or(DAffine3::IDENTITY, |parent| nodes.all[parent].world);
        let local = above.inverse() * Skin::read(document, &nodes, skin)?.to_scene;
        let json = document.json["nodes"][index].as_object_mut().context("a node is no object")?;
        json.retain(|key, _| key != "skin");
        if !json.contains_key("children") && local.is_finite() {
            json.retain(|key, _| !PLACEMENT.contains(&&key[..]));
            json.insert("matrix".into(), json!(DMat4::from(local).to_cols_array()));
        }
    }
    if !document.list("skins").is_empty() {
        document.note("its old joints stay as nodes, but they and their clips move no mesh".into());
    }
    Ok(())
}

/// Copies some nodes and those above them into the scene, and returns where each went.
fn copy_nodes(
    document: &mut Document,
    rig: &Document,
    nodes: &Nodes,
    joints: impl Iterator<Item = usize>,
) -> HashMap<usize, usize> {
    let mut needed = vec![false; nodes.all.len()];
    joints.flat_map(|joint| nodes.ancestors(joint).chain([joint])).for_each(|n| needed[n] = true);
    let scene = document.json["scene"].as_u64().unwrap_or(0) as usize;
    let mut copies = HashMap::new();
    for &index in nodes.order.iter().filter(|&&index| needed[index]) {
        let kept = PLACEMENT.iter().chain(&["name", "extras"]);
        let kept =
            kept.filter_map(|&key| Some((key.into(), rig.json["nodes"][index].get(key)?.clone())));
        let copy = document.push("nodes", kept.collect::<Map<_, _>>().into());
        copies.insert(index, copy);
        match nodes.all[index].parent {
            Some(parent) => {
                let children = &mut document.json["nodes"][copies[&parent]]["children"];
                *children = children
                    .as_array()
                    .into_iter()
                    .flatten()
                    .cloned()
                    .chain([copy.into()])
                    .collect();
            }
            None => {
                let roots = document.json.pointer_mut(&format!("/scenes/{scene}/nodes"));
                roots
                    .and_then(Value::as_array_mut)
                    .into_iter()
                    .for_each(|roots| roots.push(copy.into()));
            }
        }
    }
    copies
}

fn copy_clips(
    document: &mut Document,
    rig: &Document,
    copies: &HashMap<usize, usize>,
) -> Result<()> {
    let (mut accessors, mut keys) = (HashMap::new(), 0);
    for (index, clip) in rig.list("animations").iter().enumerate() {
        let (mut channels, mut samplers) = (Vec::new(), Vec::new());
        for channel in clip["channels"].as_array().into_iter().flatten() {
            let path = &channel["target"]["path"];
            let node = channel["target"]["node"].as_u64().and_then(|n| copies.get(&(n as usize)));
            let Some(node) = node.filter(|_| path != "weights") else { continue };
            let old =
                channel["sampler"].as_u64().map(|sampler| &clip["samplers"][sampler as usize]);
            let mut sampler = old.cloned().unwrap_or_default();
            for end in ["input", "output"] {
                let old = sampler[end]
                    .as_u64()
                    .with_context(|| format!("clip {index}: a channel has no {end}"))?;
                if let Entry::Vacant(unread) = accessors.entry(old) {
                    let array =
                        rig.array(old as usize, KEYS).with_context(|| format!("clip {index}"))?;
                    keys += array.len();
                    KEYS.check(keys)?;
                    unread.insert(document.add_array(&array, Target::Other));
                }
                sampler[end] = accessors[&old].into();
            }
            channels
                .push(json!({"sampler": samplers.len(), "target": {"node": node, "path": path}}));
            samplers.push(sampler);
        }
        if !channels.is_empty() {
            let name = clip["name"].as_str().map_or(format!("clip{index}"), str::to_owned);
            document.push(
                "animations",
                json!({"name": name, "channels": channels, "samplers": samplers}),
            );
        }
    }
    Ok(())
}
