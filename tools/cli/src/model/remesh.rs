//! Replacing the vertices of every skinned primitive, as an unwrap does.

use anyhow::{Context, Result, ensure};
use gltf::json::accessor::{ComponentType, Type};
use serde_json::{Value, json};

use super::accessor::{Array, Target};
use super::document::remove;
use super::prune::fields;
use super::weights::{is_weight_attribute, tidy};
use super::{Document, Model, Part};
use crate::limits::{TRIANGLES, VERTICES};

/// Where a new vertex comes from: up to three old ones of one triangle, with shares that sum to 1.
#[derive(Clone, Copy, Debug)]
pub struct Source {
    pub vertices: [u32; 3],
    pub shares: [f64; 3],
}

impl Source {
    /// A copy of an old vertex.
    pub fn copy(vertex: u32) -> Self {
        Self { vertices: [vertex; 3], shares: [1.0, 0.0, 0.0] }
    }

    /// The point a share `t` of the way along an edge.
    pub fn between(from: u32, to: u32, t: f64) -> Self {
        Self { vertices: [from, to, to], shares: [1.0 - t, t, 0.0] }
    }

    fn terms(&self) -> impl Iterator<Item = (usize, f64)> {
        self.vertices
            .into_iter()
            .map(|vertex| vertex as usize)
            .zip(self.shares)
            .filter(|(_, share)| *share > 0.0)
    }
}

impl Model {
    /// Replaces the skinned mesh with one whose `TEXCOORD_0` is `uvs`. Every other attribute and
    /// every morph target is carried over from the sources.
    ///
    /// Base colour maps are dropped, for [`Self::set_map`] to replace. A part that has other maps
    /// keeps its old UVs for them in a further set. Each part takes its own vertices in the order
    /// given, so the result is, for each vertex that the model now has, its index in `sources`.
    pub fn replace_vertices(
        &mut self,
        sources: &[Source],
        uvs: &[[f32; 2]],
        triangles: &[[u32; 3]],
    ) -> Result<Vec<u32>> {
        VERTICES
            .check(sources.len())
            .and(TRIANGLES.check(triangles.len()))
            .context("the unwrapped mesh")?;
        ensure!(uvs.len() == sources.len(), "there must be a UV for each vertex");
        let parts = &self.geometry.parts;
        let (mut shares, mut places) = (vec![(Vec::new(), Vec::new()); parts.len()], Vec::new());
        for (index, source) in sources.iter().enumerate() {
            let first = source.terms().next().map_or(usize::MAX, |(vertex, _)| vertex);
            let part = parts.partition_point(|part| part.vertices.end <= first);
            let inside =
                |part: &Part| source.terms().all(|(vertex, _)| part.vertices.contains(&vertex));
            ensure!(
                parts.get(part).is_some_and(inside),
                "vertex {index} does not come from one primitive"
            );
            places.push((part, shares[part].0.len() as u32));
            shares[part].0.push(index as u32);
        }
        for triangle in triangles {
            let corners = triangle.map(|corner| places[corner as usize]);
            ensure!(
                corners.iter().all(|corner| corner.0 == corners[0].0),
                "a triangle spans two primitives"
            );
            shares[corners[0].0].1.push(corners.map(|(_, vertex)| vertex));
        }

        let (mut document, influences) = (self.document.clone(), self.influences()?);
        for (part, (vertices, triangles)) in parts.iter().zip(&shares) {
            ensure!(!triangles.is_empty(), "{} is left with no triangle", part.place());
            let sources: Vec<Source> =
                vertices.iter().map(|&vertex| sources[vertex as usize]).collect();
            let uvs = Array::floats(
                Type::Vec2,
                vertices.iter().flat_map(|&vertex| uvs[vertex as usize].map(f64::from)),
            );
            let primitive = rebuild(&mut document, part, &sources, &uvs, triangles);
            *part.json_mut(&mut document) = primitive.with_context(|| part.place())?;
            let blend = |source: &Source| {
                let pulls = source.terms().flat_map(|(vertex, share)| {
                    influences
                        .of(vertex)
                        .map(move |pull| (pull.joint, share * f64::from(pull.weight)))
                });
                tidy(&pulls.collect::<Vec<_>>())
            };
            self.write_part_weights(
                &mut document,
                part,
                sources.iter().map(blend).collect::<Result<_>>()?,
            )?;
        }
        *self = Self::from_document(document, self.needs)?;
        Ok(shares.into_iter().flat_map(|(vertices, _)| vertices).collect())
    }
}

/// The new primitive, but for its weights.
fn rebuild(
    document: &mut Document,
    part: &Part,
    sources: &[Source],
    uvs: &Array,
    triangles: &[[u32; 3]],
) -> Result<Value> {
    let mut primitive = part.json(document).clone();
    let free_set = (0..)
        .find(|set| primitive["attributes"].get(format!("TEXCOORD_{set}")).is_none())
        .unwrap_or(0);
    let mut old_uvs = None;
    if let Some(index) = part.material.index {
        let mut material = document.json["materials"][index].clone();
        old_uvs = redirect_maps(&mut material, free_set).then(|| format!("TEXCOORD_{free_set}"));
        primitive["material"] = document.find_or_push("materials", material).into();
    }
    let mut carry_all = |attributes: &mut Value, are_offsets: bool| -> Result<()> {
        if let (Some(uvs), Some(name)) = (remove(attributes, "TEXCOORD_0"), &old_uvs) {
            attributes[name] = uvs;
        }
        for (name, accessor) in attributes
            .as_object_mut()
            .into_iter()
            .flatten()
            .filter(|(name, _)| !is_weight_attribute(name))
        {
            let old = document
                .attribute(accessor.as_u64().unwrap_or(u64::MAX) as usize, part.vertices.len());
            let old = old
                .and_then(|old| old.check_finite().map(|()| old))
                .with_context(|| name.clone())?;
            let is_direction =
                !are_offsets && (name == "NORMAL" || name == "TANGENT") && old.width() >= 3;
            *accessor = document
                .add_array(&carry(&old, part, sources, is_direction), Target::Vertices)
                .into();
        }
        Ok(())
    };
    carry_all(&mut primitive["attributes"], false)?;
    for target in primitive.get_mut("targets").and_then(Value::as_array_mut).into_iter().flatten() {
        carry_all(target, true).context("morph target")?;
    }
    primitive["attributes"]["TEXCOORD_0"] = document.add_array(uvs, Target::Vertices).into();
    (primitive["indices"], primitive["mode"]) =
        (document.add_triangles(triangles).into(), json!(4));
    Ok(primitive)
}

/// Drops a material's base colour map and moves the others from UV set 0 to `set`, if it has any.
fn redirect_maps(material: &mut Value, set: u64) -> bool {
    material.get_mut("pbrMetallicRoughness").map(|pbr| remove(pbr, "baseColorTexture"));
    let mut moved = false;
    fields(material, &mut |key, map| {
        if key.ends_with("Texture") && map.is_object() && map["texCoord"].as_u64().unwrap_or(0) == 0
        {
            (map["texCoord"], moved) = (set.into(), true);
            map.pointer_mut("/extensions/KHR_texture_transform")
                .map(|transform| remove(transform, "texCoord"));
        }
    });
    moved
}

fn carry(old: &Array, part: &Part, sources: &[Source], is_direction: bool) -> Array {
    let (width, mut numbers) = (old.width(), Vec::with_capacity(sources.len() * old.width()));
    let element = |vertex: usize| &old.numbers[(vertex - part.vertices.start) * width..][..width];
    for source in sources {
        let nearest =
            element(source.terms().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |term| term.0));
        let blend = |axis: usize| {
            source.terms().map(|(vertex, share)| share * element(vertex)[axis]).sum::<f64>()
        };
        if source.terms().count() == 1
            || (old.component != ComponentType::F32 && !old.normalized && width == 1)
        {
            // A lone integer is a label, which has no values in between.
            numbers.extend_from_slice(nearest);
        } else if is_direction {
            let direction = glam::DVec3::from([0, 1, 2].map(blend)).try_normalize();
            numbers.extend(
                direction
                    .map_or([0, 1, 2].map(|axis| nearest[axis]), |unit| (unit * old.one()).into()),
            );
            numbers.extend_from_slice(&nearest[3..]);
        } else {
            numbers.extend((0..width).map(blend));
        }
    }
    Array { numbers, ..*old }
}
