//! Giving a skin to the bare meshes beside it, without moving them.
//!
//! glTF ignores the transform of a skinned node, so what it did goes into the vertices.

use std::collections::HashSet;

use anyhow::{Context, Result};
use glam::{DAffine3, DMat3, DMat4, DVec3};
use gltf::json::accessor::Type;
use serde_json::Value;

use super::accessor::{Selection, Target};
use super::array::Array;
use super::document::Document;
use super::gather::{TRIANGLE_LIST, triangles};
use super::json::{as_index, elements, elements_mut, remove};
use super::nodes::Nodes;
use super::scale::even_scale;
use super::skeleton::{FileJoint, read_skin};
use crate::limits::{PRIMITIVES, VERTICES};

/// A transform whose entries are this near the identity's leaves the vertices as they are.
const NO_CHANGE: f64 = 1e-5;
/// A joint that is rotated from its bind pose by about this many radians counts as posed.
const POSED: f64 = 0.02;

/// If the file has a skin and no shown mesh uses one, gives the first to them all.
pub(super) fn skin_bare_meshes(document: &mut Document) -> Result<()> {
    let nodes = Nodes::read(document)?;
    let shown = nodes.all.iter().enumerate().filter(|(_, node)| node.shown);
    let shown: Vec<_> = shown.filter_map(|(index, node)| Some((index, node, node.mesh?))).collect();
    if document.list("skins").is_empty() || shown.iter().any(|(_, node, _)| node.skin.is_some()) {
        return Ok(());
    }
    let joints = bind_in_place(document, &nodes)
        .and_then(|()| read_skin(document, &nodes, 0))
        .context("skin 0")?;
    let (from_scene, mut taken) = (scene_to_mesh(document, &nodes, &joints), HashSet::new());
    let originals: Vec<Value> = document.list("meshes").to_vec();
    let primitives = |mesh: usize| elements(&document.json["meshes"][mesh]["primitives"]).len();
    PRIMITIVES.check(shown.iter().map(|&(.., mesh)| primitives(mesh)).sum::<usize>())?;
    for (index, node, mut mesh) in shown {
        document.get::<gltf::json::Mesh>("meshes", mesh)?;
        if !taken.insert(mesh) {
            mesh = document.push("meshes", originals[mesh].clone());
        }
        let map = from_scene * node.world;
        if even_scale(&map).is_normal() && !map.abs_diff_eq(DAffine3::IDENTITY, NO_CHANGE) {
            document.transform_mesh(mesh, map).with_context(|| format!("mesh {mesh}"))?;
        }
        let is_joint = joints.iter().any(|joint| joint.node == index);
        if !is_joint && is_moved_by_a_clip(document, index) {
            document.note(format!(
                "node {index} is now skinned, so its own animation no longer moves its mesh"
            ));
        }
        let json = &mut document.json["nodes"][index];
        (json["mesh"], json["skin"]) = (mesh.into(), 0.into());
        if !is_joint && elements(&json["children"]).is_empty() {
            ["matrix", "translation", "rotation", "scale"]
                .iter()
                .for_each(|key| drop(remove(json, key)));
        }
    }
    Ok(())
}

/// Has the first skin bound in its nodes' own pose, if it states no other.
fn bind_in_place(document: &mut Document, nodes: &Nodes) -> Result<()> {
    let joints = read_skin(document, nodes, 0)?;
    if document.json["skins"][0]["inverseBindMatrices"].is_null() {
        let inverse =
            |joint: &FileJoint| DMat4::from(nodes.all[joint.node].world.inverse()).to_cols_array();
        let matrices = Array::floats(Type::Mat4, joints.iter().flat_map(inverse));
        document.json["skins"][0]["inverseBindMatrices"] =
            document.add_array(&matrices, Target::Other).into();
    }
    Ok(())
}

/// The map from the scene to the skin's mesh space, by its topmost joint, with a note if others differ.
fn scene_to_mesh(document: &mut Document, nodes: &Nodes, joints: &[FileJoint]) -> DAffine3 {
    let by = |joint: &FileJoint| joint.frame * nodes.all[joint.node].world.inverse();
    let topmost = joints.iter().min_by_key(|joint| nodes.ancestors(joint.node).count());
    let map = topmost.map(by).unwrap_or_default();
    if joints.iter().any(|joint| {
        !(by(joint).matrix3 * map.matrix3.inverse()).abs_diff_eq(DMat3::IDENTITY, POSED)
    }) {
        document.note(
            "the skeleton is posed: the mesh is taken to be in its bind pose, and now follows it"
                .into(),
        );
    }
    map
}

fn is_moved_by_a_clip(document: &Document, node: usize) -> bool {
    let mut channels =
        document.list("animations").iter().flat_map(|clip| elements(&clip["channels"]));
    channels
        .any(|channel| channel["target"]["node"] == node && channel["target"]["path"] != "weights")
}

impl Document {
    fn transform_mesh(&mut self, index: usize, map: DAffine3) -> Result<()> {
        let mut mesh = self.json["meshes"][index].clone();
        // Primitives that share their vertices go on sharing them.
        let mut done: Vec<([Value; 2], [Value; 2])> = Vec::new();
        for primitive in elements_mut(&mut mesh, "primitives") {
            let Some(positions) = as_index(&primitive["attributes"]["POSITION"]) else { continue };
            let vertices = Selection::all(self.array_len(positions, VERTICES)?);
            let old = ["attributes", "targets"]
                .map(|key| primitive.get(key).cloned().unwrap_or_default());
            let place = done.iter().position(|(other, _)| *other == old).unwrap_or(done.len());
            if place == done.len() {
                let new = self.transform_vertices(old.clone(), &vertices, map)?;
                done.push((old, new));
            }
            let [attributes, targets] = done[place].1.clone();
            primitive["attributes"] = attributes;
            if targets.is_array() {
                primitive["targets"] = targets;
            }
            if map.matrix3.determinant() < 0.0 {
                self.reverse_winding(primitive, vertices.stored)?;
            }
            self.check_growth()?;
        }
        self.json["meshes"][index] = mesh;
        Ok(())
    }

    /// A primitive's `attributes` and `targets`, moved.
    fn transform_vertices(
        &mut self,
        [mut attributes, mut targets]: [Value; 2],
        vertices: &Selection,
        map: DAffine3,
    ) -> Result<[Value; 2]> {
        // Without their even scale, so that morph targets' offsets keep their weight against them.
        let rotation = map.matrix3 / even_scale(&map);
        let linear = |matrix: DMat3| DAffine3::from_mat3(matrix);
        let normal_map = linear(rotation.inverse().transpose());
        let maps = [("POSITION", map), ("NORMAL", normal_map), ("TANGENT", linear(rotation))];
        for (name, map) in maps {
            self.transform(&mut attributes, name, vertices, map.into(), name != "POSITION")?;
            for target in targets.as_array_mut().into_iter().flatten() {
                self.transform(target, name, vertices, linear(map.matrix3).into(), false)?;
            }
        }
        Ok([attributes, targets])
    }

    fn transform(
        &mut self,
        attributes: &mut Value,
        name: &str,
        vertices: &Selection,
        map: DMat4,
        is_direction: bool,
    ) -> Result<()> {
        let old = self.attribute(attributes, name, vertices)?;
        let Some(old) = old.filter(|old| matches!(old.shape, Type::Vec3 | Type::Vec4)) else {
            return Ok(());
        };
        let mirror = map.determinant().signum();
        let moved = old.numbers.chunks(old.width()).flat_map(|element| {
            let moved = map.transform_point3(DVec3::from_slice(element) / old.one());
            let moved = if is_direction { moved.normalize_or(DVec3::Z) } else { moved };
            let handedness = element.get(3).map(|sign| sign.signum() * mirror);
            moved.to_array().into_iter().chain(handedness)
        });
        attributes[name] =
            self.add_array(&Array::floats(old.shape, moved), Target::Vertices).into();
        Ok(())
    }

    fn reverse_winding(&mut self, primitive: &mut Value, vertex_count: usize) -> Result<()> {
        let mode @ TRIANGLE_LIST.. =
            primitive.get("mode").and_then(Value::as_u64).unwrap_or(TRIANGLE_LIST)
        else {
            return Ok(());
        };
        let mut triangles = triangles(self, primitive, mode, vertex_count)?;
        if !triangles.is_empty() {
            triangles.iter_mut().for_each(|corners| corners.swap(1, 2));
            primitive["indices"] = self.add_triangles(&triangles).into();
            primitive["mode"] = TRIANGLE_LIST.into();
        }
        Ok(())
    }
}
