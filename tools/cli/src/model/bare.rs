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
use super::skeleton::read_skin;
use crate::limits::{TRIANGLES, VERTICES};

/// A transform whose entries are this near the identity's leaves the vertices as they are.
const NO_CHANGE: f64 = 1e-5;

/// If the file has a skin and no shown mesh uses one, gives the first to them all.
pub(super) fn skin_bare_meshes(document: &mut Document) -> Result<()> {
    let nodes = Nodes::read(document)?;
    let shown = nodes.all.iter().enumerate().filter(|(_, node)| node.shown);
    let shown: Vec<_> = shown.filter_map(|(index, node)| Some((index, node, node.mesh?))).collect();
    if document.list("skins").is_empty() || shown.iter().any(|(_, node, _)| node.skin.is_some()) {
        return Ok(());
    }
    let joints = read_skin(document, &nodes, 0).context("skin 0")?;
    let topmost = joints.iter().min_by_key(|joint| nodes.ancestors(joint.node).count());
    let from_scene = topmost.map(|joint| joint.frame * nodes.all[joint.node].world.inverse());
    let (mut taken, mut baker) = (HashSet::new(), Baker { document, vertices: 0, triangles: 0 });
    let originals: Vec<Value> = baker.document.list("meshes").to_vec();
    for (index, node, mut mesh) in shown {
        baker.document.get::<gltf::json::Mesh>("meshes", mesh)?;
        if !taken.insert(mesh) {
            mesh = baker.document.push("meshes", originals[mesh].clone());
        }
        let map = from_scene.unwrap_or_default() * node.world;
        if even_scale(&map).is_normal() && !map.abs_diff_eq(DAffine3::IDENTITY, NO_CHANGE) {
            baker.transform_mesh(mesh, map).with_context(|| format!("mesh {mesh}"))?;
        }
        let json = &mut baker.document.json["nodes"][index];
        (json["mesh"], json["skin"]) = (mesh.into(), 0.into());
        let is_joint = joints.iter().any(|joint| joint.node == index);
        if !is_joint && elements(&json["children"]).is_empty() {
            ["matrix", "translation", "rotation", "scale"]
                .iter()
                .for_each(|key| drop(remove(json, key)));
        }
    }
    Ok(())
}

struct Baker<'a> {
    document: &'a mut Document,
    /// How many have been written, which the limits bound.
    vertices: usize,
    triangles: usize,
}

impl Baker<'_> {
    fn transform_mesh(&mut self, index: usize, map: DAffine3) -> Result<()> {
        let mut mesh = self.document.json["meshes"][index].clone();
        // Primitives that share their vertices go on sharing them.
        let mut done: Vec<([Value; 2], [Value; 2])> = Vec::new();
        for primitive in elements_mut(&mut mesh, "primitives") {
            let Some(positions) = as_index(&primitive["attributes"]["POSITION"]) else { continue };
            let vertices = Selection::all(self.document.array_len(positions, VERTICES)?);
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
        }
        self.document.json["meshes"][index] = mesh;
        Ok(())
    }

    /// A primitive's `attributes` and `targets`, moved.
    fn transform_vertices(
        &mut self,
        [mut attributes, mut targets]: [Value; 2],
        vertices: &Selection,
        map: DAffine3,
    ) -> Result<[Value; 2]> {
        self.vertices += vertices.stored;
        VERTICES.check(self.vertices)?;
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
        let old = self.document.attribute(attributes, name, vertices)?;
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
            self.document.add_array(&Array::floats(old.shape, moved), Target::Vertices).into();
        Ok(())
    }

    fn reverse_winding(&mut self, primitive: &mut Value, vertex_count: usize) -> Result<()> {
        let mode @ TRIANGLE_LIST.. =
            primitive.get("mode").and_then(Value::as_u64).unwrap_or(TRIANGLE_LIST)
        else {
            return Ok(());
        };
        let mut triangles = triangles(self.document, primitive, mode, vertex_count)?;
        self.triangles += triangles.len();
        TRIANGLES.check(self.triangles)?;
        if !triangles.is_empty() {
            triangles.iter_mut().for_each(|corners| corners.swap(1, 2));
            primitive["indices"] = self.document.add_triangles(&triangles).into();
            primitive["mode"] = TRIANGLE_LIST.into();
        }
        Ok(())
    }
}
