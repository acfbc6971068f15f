//! Replacing the vertices of every primitive, as an unwrap does.

use anyhow::{Context, Result, ensure};
use gltf::json::accessor::{ComponentType, Type};
use serde_json::Value;

use super::accessor::Target;
use super::array::Array;
use super::gather::TRIANGLE_LIST;
use super::json::{elements_mut, remove};
use super::old_uvs::{OldUvs, uv_name};
use super::weights::{is_weight_attribute, tidy};
use super::{Document, Job, Model, Part};
use crate::limits::{TRIANGLES, VERTICES};

/// Where a new vertex comes from: up to three old ones of one triangle, by barycentric weights.
#[derive(Clone, Copy, Debug)]
pub struct Source {
    pub vertices: [u32; 3],
    pub weights: [f64; 3],
}

impl Source {
    /// A copy of an old vertex.
    pub fn copy(vertex: u32) -> Self {
        Self { vertices: [vertex; 3], weights: [1.0, 0.0, 0.0] }
    }

    fn terms(&self) -> impl Iterator<Item = (usize, f64)> {
        self.vertices
            .into_iter()
            .map(|vertex| vertex as usize)
            .zip(self.weights)
            .filter(|(_, weight)| *weight > 0.0)
    }
}

/// The new vertices and triangles that fall to one part.
#[derive(Clone, Default)]
struct Portion {
    /// Places in the list of all new vertices.
    vertices: Vec<usize>,
    /// Places in `vertices`.
    triangles: Vec<[u32; 3]>,
}

impl Model {
    /// Replaces the geometry with one whose `TEXCOORD_0` is `uvs`. Every other attribute and every
    /// morph target is carried over from the sources. Each part takes its own vertices in the order
    /// given.
    ///
    /// The old `TEXCOORD_0` becomes a further set, which the maps go on reading, so the model looks
    /// as it did. Bring maps onto the new UVs, and then call [`Self::settle_old_uvs`].
    pub fn replace_vertices(
        &mut self,
        sources: &[Source],
        uvs: &[[f32; 2]],
        triangles: &[[u32; 3]],
    ) -> Result<OldUvs> {
        VERTICES
            .check(sources.len())
            .and(TRIANGLES.check(triangles.len()))
            .context("the unwrapped mesh")?;
        ensure!(uvs.len() == sources.len(), "there must be a UV for each vertex");
        let portions = self.apportion(sources, triangles)?;
        let old_uvs = self.redirect_maps()?;
        let (mut document, influences) = (self.document.clone(), self.influences()?);
        for (part, Portion { vertices, triangles }) in self.geometry.parts.iter().zip(portions) {
            ensure!(!triangles.is_empty(), "{} is left with no triangle", part.place());
            let sources: Vec<Source> = vertices.iter().map(|&vertex| sources[vertex]).collect();
            let uvs = Array::floats(
                Type::Vec2,
                vertices.iter().flat_map(|&vertex| uvs[vertex].map(f64::from)),
            );
            let mut primitive = carry_vertices(&mut document, part, &sources, old_uvs.set)
                .with_context(|| part.place())?;
            primitive["attributes"][uv_name(0)] = document.add_array(&uvs, Target::Vertices).into();
            primitive["indices"] = document.add_triangles(&triangles).into();
            primitive["mode"] = TRIANGLE_LIST.into();
            *part.json_mut(&mut document) = primitive;
            if part.carrier.is_none() {
                let blend = |source: &Source| {
                    let weighted = source.terms().flat_map(|(vertex, weight)| {
                        influences
                            .of(vertex)
                            .map(move |on| (on.joint, weight * f64::from(on.weight)))
                    });
                    tidy(&weighted.collect::<Vec<_>>())
                };
                self.write_part_weights(
                    &mut document,
                    &[part],
                    sources.iter().map(blend).collect::<Result<_>>()?,
                )?;
            }
        }
        self.gaps(Job::Unwrapping).into_iter().for_each(|gap| document.note(gap));
        self.reread(document, self.needs).map(|()| old_uvs)
    }

    fn apportion(&self, sources: &[Source], triangles: &[[u32; 3]]) -> Result<Vec<Portion>> {
        let parts = &self.geometry.parts;
        let (mut portions, mut places) = (vec![Portion::default(); parts.len()], Vec::new());
        for (index, source) in sources.iter().enumerate() {
            let first = source.terms().next().map_or(usize::MAX, |(vertex, _)| vertex);
            let part = parts.partition_point(|part| part.vertices.end <= first);
            let inside =
                |part: &Part| source.terms().all(|(vertex, _)| part.vertices.contains(&vertex));
            ensure!(
                parts.get(part).is_some_and(inside),
                "vertex {index} does not come from one primitive"
            );
            places.push((part, portions[part].vertices.len() as u32));
            portions[part].vertices.push(index);
        }
        for triangle in triangles {
            let corners @ [(part, _), ..] = triangle.map(|corner| places[corner as usize]);
            ensure!(
                corners.iter().all(|corner| corner.0 == part),
                "a triangle spans two primitives"
            );
            portions[part].triangles.push(parts[part].wound(corners.map(|(_, vertex)| vertex)));
        }
        Ok(portions)
    }
}

/// A part's primitive with new vertices, but for a skinned one's weights. Its `TEXCOORD_0` moves to
/// `old_set`.
fn carry_vertices(
    document: &mut Document,
    part: &Part,
    sources: &[Source],
    old_set: u64,
) -> Result<Value> {
    let mut primitive = part.json(document).clone();
    let mut carry_all = |attributes: &mut Value, are_offsets: bool| -> Result<()> {
        let names = attributes.as_object().context("its attributes are not an object")?.keys();
        let is_rewritten = |name: &str| part.carrier.is_none() && is_weight_attribute(name);
        for name in names.filter(|name| !is_rewritten(name)).cloned().collect::<Vec<_>>() {
            let old = document.attribute(attributes, &name, &part.selection)?;
            let old = old.with_context(|| format!("{name} is not an accessor"))?;
            let is_direction =
                !are_offsets && (name == "NORMAL" || name == "TANGENT") && old.width() >= 3;
            let new = carry(&old, part, sources, is_direction);
            attributes[name] = document.add_array(&new, Target::Vertices).into();
        }
        if let Some(uvs) = remove(attributes, &uv_name(0)) {
            attributes[uv_name(old_set)] = uvs;
        }
        Ok(())
    };
    carry_all(&mut primitive["attributes"], false)?;
    for target in elements_mut(&mut primitive, "targets") {
        carry_all(target, true).context("morph target")?;
    }
    Ok(primitive)
}

fn carry(old: &Array, part: &Part, sources: &[Source], is_direction: bool) -> Array {
    let (width, mut numbers) = (old.width(), Vec::with_capacity(sources.len() * old.width()));
    let element = |vertex: usize| &old.numbers[(vertex - part.vertices.start) * width..][..width];
    for source in sources {
        let nearest =
            element(source.terms().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |term| term.0));
        let blend = |axis: usize| {
            source.terms().map(|(vertex, weight)| weight * element(vertex)[axis]).sum::<f64>()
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
