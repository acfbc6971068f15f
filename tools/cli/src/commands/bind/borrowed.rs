//! Weights that come from other weights: `--from` and `--keep`.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use glam::{DAffine3, DMat4, DVec3};
use serde_json::Value;
use sinew::math::{FloatEdge, MatrixOrder, Vec3};
use sinew::mesh::{
    CopyWeightsOptions, Influence, Mesh, copy_weights, copy_weights_scratch_len, keep_weights,
};

use super::{fit, graft, parts, threads};
use crate::model::{Document, Model, Needs, Nodes, Part, Skin, VertexWeights};

/// Clothes are refused if they are this many times the body's size, or further from it than its size.
const MOST_SIZE_RATIO: f64 = 8.0;

/// A file with the weights that it has. Its meshes that have none are props.
pub fn old_weights(document: &Document) -> Result<Model> {
    let old = Model::from_document(document.clone(), Needs::Mesh)?;
    ensure!(!old.geometry.parts.is_empty(), "it has no weights of its own");
    Ok(old)
}

/// The part of `old` that a part of the same file was read from, if that has weights.
fn same_part<'a>(old: &'a Model, part: &Part) -> Option<&'a Part> {
    old.geometry.parts.iter().find(|old| (old.node, old.primitive) == (part.node, part.primitive))
}

fn skin_of<'a>(model: &'a Model, part: &Part) -> Result<&'a Skin> {
    let skin = model.skins.iter().find(|skin| skin.vertices.contains(&part.vertices.start));
    skin.with_context(|| format!("{} has no skin", part.place()))
}

/// The weights that `old` has on a part of the same file, on the joints of `model`.
fn own_weights(model: &Model, old: &Model, part: &Part) -> Result<Option<Vec<Vec<Influence>>>> {
    let Some(source) = same_part(old, part) else { return Ok(None) };
    let mut joints = vec![0; old.skeleton.joint_count()];
    for (&from, &to) in skin_of(old, source)?.joints.iter().zip(&skin_of(model, part)?.joints) {
        joints[usize::from(from)] = to;
    }
    let influences = old.influences()?;
    let moved = |own: Influence| Influence { joint: joints[usize::from(own.joint)], ..own };
    Ok(Some(
        source.vertices.clone().map(|vertex| influences.of(vertex).map(moved).collect()).collect(),
    ))
}

/// Gives the `kept` joints the weights that they have in `old`.
pub fn keep(
    model: &Model,
    old: &Model,
    kept: &[u16],
    max_influences: u32,
    weights: &mut VertexWeights,
) -> Result<()> {
    let mut before = weights.clone();
    for part in &model.geometry.parts {
        let mut out = before.influences_mut()?;
        for (vertex, own) in
            part.vertices.clone().zip(own_weights(model, old, part)?.iter().flatten())
        {
            out.set(vertex, own);
        }
    }
    Ok(keep_weights(&before.influences()?, kept, max_influences, &mut weights.influences_mut()?)?)
}

/// A bound mesh to copy weights from.
pub struct Body {
    model: Model,
    /// The parts of `model` that make it up.
    parts: Vec<Part>,
    is_in_model: bool,
}

impl Body {
    /// The model's mesh of this name, or else the file.
    pub fn find(document: &Document, name: &Path) -> Result<Self> {
        let is_it = |node| name.to_str().is_some_and(|name| parts::is_called(document, node, name));
        if (0..document.list("nodes").len()).any(is_it) {
            let model = old_weights(document).context("--from")?;
            let parts: Vec<_> =
                model.geometry.parts.iter().filter(|part| is_it(part.node)).cloned().collect();
            ensure!(!parts.is_empty(), "--from: {} has no weights to copy", name.display());
            return Ok(Self { model, parts, is_in_model: true });
        }
        if !name.exists() {
            let meshes = parts::all_names(document);
            bail!("--from: {} is no file and no mesh; the meshes are: {meshes}", name.display());
        }
        let model = Model::load(name, Needs::Weights)?;
        Ok(Self { parts: model.geometry.parts.clone(), model, is_in_model: false })
    }

    pub fn is_in_model(&self) -> bool {
        self.is_in_model
    }

    /// Puts the document's bare meshes on the body's skeleton.
    pub fn lend_skeleton(&self, document: &mut Document) -> Result<()> {
        if document.list("skins").is_empty() {
            return graft::skeleton(document, &self.model.document);
        }
        // Reading a file skins its bare meshes if it shows no others, so the others are hidden for that.
        let nodes = Nodes::read(document)?;
        let is_joint = |node: usize| {
            let skins = document.list("skins").iter();
            skins.flat_map(|skin| skin["joints"].as_array()).flatten().any(|joint| joint == node)
        };
        let (moved, bare): (Vec<usize>, Vec<usize>) = (0..nodes.all.len())
            .filter(|&node| nodes.all[node].mesh.is_some() && nodes.all[node].shown)
            .partition(|&node| {
                nodes.all[node].skin.is_some() || nodes.ancestors(node).chain([node]).any(is_joint)
            });
        if bare.is_empty() {
            return Ok(());
        }
        let hide =
            |&node: &usize| document.json["nodes"][node].as_object_mut()?.shift_remove("mesh");
        let hidden: Vec<Option<Value>> = moved.iter().map(hide).collect();
        *document = Model::from_document(document.clone(), Needs::Skeleton)?.document;
        for (node, mesh) in moved.into_iter().zip(hidden) {
            document.json["nodes"][node]["mesh"] = mesh.unwrap_or_default();
        }
        Ok(())
    }

    /// Weights for every vertex of `model`. A body that is part of it keeps its own.
    pub fn copy(
        &self,
        model: &Model,
        left_out: &[u16],
        max_influences: u32,
    ) -> Result<VertexWeights> {
        let runs = |part: &Part| (part.vertices.clone(), part.triangles.clone());
        let (positions, triangles) =
            parts::gather(&self.model.geometry, self.parts.iter().map(runs));
        let mut options = CopyWeightsOptions::new();
        options.max_influences = max_influences;
        let mut weights = VertexWeights::zeroed(model.geometry.positions.len());
        let (mut out, mut any) = (weights.influences_mut()?, false);
        let is_body =
            |part: &&Part| self.is_in_model && self.parts.iter().any(|own| own.node == part.node);
        for part in model.geometry.parts.iter().filter(is_body) {
            let own = own_weights(model, &self.model, part)?.unwrap_or_default();
            part.vertices.clone().zip(own).for_each(|(vertex, own)| out.set(vertex, &own));
        }
        for skin in &model.skins {
            let in_skin = |part: &&Part| skin.vertices.contains(&part.vertices.start);
            let clothes =
                || model.geometry.parts.iter().filter(in_skin).filter(|part| !is_body(part));
            if clothes().next().is_none() {
                continue;
            }
            let (points, faces) = parts::gather(&model.geometry, clothes().map(runs));
            let positions = self.placed(&positions, model, skin, &points)?;
            let (body, mesh) = (Mesh::new(&positions, &triangles)?, Mesh::new(&points, &faces)?);
            let (source, mut copied) =
                (self.weights(model, skin, left_out)?, VertexWeights::zeroed(points.len()));
            let scratch = &mut threads::scratch(copy_weights_scratch_len(&body, &mesh, &options)?)?;
            copy_weights(
                &body,
                &source.influences()?,
                &mesh,
                &options,
                scratch,
                &mut copied.influences_mut()?,
            )?;
            let copied = copied.influences()?;
            for (place, vertex) in clothes().flat_map(|part| part.vertices.clone()).enumerate() {
                out.set(vertex, &copied.of(place).collect::<Vec<_>>());
            }
            any = true;
        }
        ensure!(any, "the model has no other mesh to copy the weights to");
        Ok(weights)
    }

    /// The joint of a skin that is the body's joint: the same node, or one of the same name.
    fn counterpart(&self, joint: u16, model: &Model, skin: &Skin) -> Option<u16> {
        let (ours, theirs, joint) = (&self.model.skeleton, &model.skeleton, usize::from(joint));
        skin.joints.iter().copied().find(|&other| match self.is_in_model {
            true => theirs.nodes[usize::from(other)] == ours.nodes[joint],
            false => theirs.names[usize::from(other)] == ours.names[joint],
        })
    }

    /// The body's weights on a skin's joints. A joint that the skin lacks leaves its weight to the
    /// nearest one above it.
    fn weights(&self, model: &Model, skin: &Skin, left_out: &[u16]) -> Result<VertexWeights> {
        let (pose, influences) = (self.model.skeleton.bind_pose()?, self.model.influences()?);
        let stand_in = |joint: u16| {
            let lineage = std::iter::successors(Some(joint), |&joint| pose.parent(joint));
            lineage
                .filter_map(|joint| self.counterpart(joint, model, skin))
                .find(|j| !left_out.contains(j))
        };
        let stand_ins: Vec<_> = (0..pose.joint_count()).map(stand_in).collect();
        // The skin of a glove has no joint for a foot, which is nowhere near it.
        let fallback =
            stand_ins.iter().flatten().next().context("the two have no joint in common")?;
        let vertices: Vec<usize> =
            self.parts.iter().flat_map(|part| part.vertices.clone()).collect();
        let mut weights = VertexWeights::zeroed(vertices.len());
        let mut out = weights.influences_mut()?;
        for (place, vertex) in vertices.into_iter().enumerate() {
            let moved = influences.of(vertex).map(|own| Influence {
                joint: stand_ins[usize::from(own.joint)].unwrap_or(*fallback),
                ..own
            });
            out.set(place, &moved.collect::<Vec<_>>());
        }
        Ok(weights)
    }

    /// The body's positions in the mesh space of the clothes, by the topmost joint that they share.
    fn placed(
        &self,
        positions: &[Vec3],
        model: &Model,
        skin: &Skin,
        clothes: &[Vec3],
    ) -> Result<Vec<Vec3>> {
        let mut joints: Vec<u16> = (0..self.model.skeleton.joint_count() as u16).collect();
        joints.sort_by_key(|&joint| self.model.rig.of_joint[usize::from(joint)]);
        let shared = joints
            .into_iter()
            .find_map(|joint| Some((joint, self.counterpart(joint, model, skin)?)));
        let (ours, theirs) =
            shared.context("no joint of the body has the name of one of the model's")?;
        let to_joint = |model: &Model, joint: u16| {
            let matrix =
                model.rig.inverse_binds[usize::from(joint)].to_f64(MatrixOrder::ColumnMajor);
            DAffine3::from_scale(DVec3::splat(1.0 / model.rig.scale.0))
                * DAffine3::from_mat4(DMat4::from_cols_array(&matrix))
        };
        let map = to_joint(model, theirs).inverse() * to_joint(&self.model, ours);
        let in_file = |point: &Vec3| map.transform_point3(point.to_f64().into()) / model.scale.0;

        let body = fit::box_around(positions.iter().map(in_file));
        let worn = fit::box_around(clothes.iter().map(|&point| model.scale.point_out(point)));
        let [size, worn_size] = [body, worn].map(|(low, high)| (high - low).max_element());
        let gap = (body.0 - worn.1).max(worn.0 - body.1).max_element();
        let [body, worn] = [body, worn].map(fit::describe);
        let refusal =
            || format!("the model does not lie on the body: it is {worn}, and the body is {body}");
        ensure!(gap <= size && worn_size <= MOST_SIZE_RATIO * size, refusal());
        positions
            .iter()
            .map(|point| model.scale.point_in(in_file(point)))
            .collect::<Result<_>>()
            .with_context(refusal)
    }
}
