//! A model's meshes as the asset's one, with a submesh for each node that shows a mesh.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Context, Result, ensure};
use sinew::asset::format::{self, MeshHeader, words_of};
use sinew::asset::{Item, MeshPart, MorphOffset, NO_TEXTURE, Submesh};
use sinew::atlas::Layout;
use sinew::image::Color;
use sinew::math::{Affine3, Dir3, FloatEdge, Vec2, Vec3};
use sinew::mesh::{Influence, Influences, MeshSource, PreparedMesh, Uv, Vertices, skinning_order};

use super::Recipe;
use super::container::{Sections, distinct};
use super::textures::Textures;
use crate::commands::info::printable;
use crate::commands::unwrap::read_atlas;
use crate::model::animation::MorphWeight;
use crate::model::{MORPH_OFFSETS, Model, Part, Slot, VertexWeights, uv_from_floats};
use crate::picture::{encoded, options_for};

pub fn add(
    sections: &mut Sections,
    model: &Model,
    inverse_binds: &[Affine3],
    morphs: &[MorphWeight],
    recipe: &Recipe,
    notes: &mut Vec<String>,
) -> Result<()> {
    let mut gathered = Gathered {
        model,
        influences: model.influences()?,
        at_rest: model.rig.skinning_matrices(&model.rig.rest_pose())?,
        targets: morphs.iter().map(|morph| (morph.node, morph.target)).zip(0..).collect(),
        textures: Textures::new(recipe),
        sources: Vec::new(),
        places: vec![0; model.geometry.positions.len()],
        triangles: Vec::new(),
        parts: Vec::new(),
        submeshes: Vec::new(),
        offsets: Vec::new(),
    };
    let chosen = chosen(model, &recipe.meshes)?;
    for (name, parts) in &chosen {
        gathered.add_submesh(parts).with_context(|| format!("mesh {name:?}"))?;
    }
    gathered.offsets.sort_by_key(|offset| offset.vertex);
    let positions = gather(&model.geometry.positions, &gathered.sources);
    let normals = unless_all(gather(&model.geometry.normals, &gathered.sources), Dir3::ZERO);
    let rest = Vertices::new(&positions[..]).with_normals(&normals[..]);
    sections.add(format::PREPARED_MESH, 0, gathered.prepared(rest, inverse_binds)?)?;
    sections.add(format::MESH, 0, gathered.arrays(&positions, &normals)?)?;
    sections.add_names(Item::Mesh, &Vec::from_iter(chosen.iter().map(|(name, _)| name)))?;
    gathered.textures.add_to(sections, &model.document, notes)
}

/// The name and the parts of each mesh that is wanted, or of all if none is named.
fn chosen<'a>(model: &'a Model, wanted: &[String]) -> Result<Vec<(String, Vec<&'a Part>)>> {
    let mut by_node = BTreeMap::<usize, Vec<&Part>>::new();
    model.geometry.parts.iter().for_each(|part| by_node.entry(part.node).or_default().push(part));
    let names = distinct(by_node.values().map(|parts| name(model, parts[0])));
    for name in wanted {
        let all = || names.iter().map(|name| printable(name)).collect::<Vec<_>>().join(", ");
        ensure!(names.contains(name), "no mesh is called {name:?}; the meshes are: {}", all());
    }
    let all = names.into_iter().zip(by_node.into_values());
    Ok(all.filter(|(name, _)| wanted.is_empty() || wanted.contains(name)).collect())
}

/// That of its node, which is the object's in Blender; or else its own.
fn name(model: &Model, part: &Part) -> String {
    let json = &model.document.json;
    let given = [&json["nodes"][part.node]["name"], &json["meshes"][part.mesh]["name"]];
    let given = given.iter().find_map(|name| name.as_str().filter(|name| !name.is_empty()));
    given.map_or_else(|| format!("mesh{}", part.mesh), str::to_owned)
}

/// The mesh so far.
struct Gathered<'a> {
    model: &'a Model,
    influences: Influences<'a>,
    /// The skinning matrices of the model's own joints in the rest pose.
    at_rest: Vec<Affine3>,
    /// The asset's morph target for each of a node's.
    targets: HashMap<(usize, usize), u32>,
    textures: Textures<'a>,
    /// The model's vertex for each of the asset's.
    sources: Vec<usize>,
    /// The other way about.
    places: Vec<u32>,
    triangles: Vec<[u32; 3]>,
    parts: Vec<MeshPart>,
    submeshes: Vec<Submesh>,
    offsets: Vec<MorphOffset>,
}

impl Gathered<'_> {
    fn add_submesh(&mut self, parts: &[&Part]) -> Result<()> {
        let vertices: Vec<usize> = parts.iter().flat_map(|part| part.vertices.clone()).collect();
        self.submeshes.push(Submesh {
            first_vertex: self.sources.len() as u32,
            vertex_count: vertices.len() as u32,
            first_triangle: self.triangles.len() as u32,
            triangle_count: parts.iter().map(|part| part.triangles.len() as u32).sum(),
            first_part: self.parts.len() as u32,
            part_count: parts.len() as u32,
        });
        let mut order = vec![0; vertices.len()];
        skinning_order(&self.weights(&vertices, |joint| joint)?.influences()?, &mut order)?;
        for vertex in order.into_iter().map(|place| vertices[place as usize]) {
            self.places[vertex] = self.sources.len() as u32;
            self.sources.push(vertex);
        }
        for part in parts {
            let first = self.triangles.len() as u32;
            self.add_triangles(part);
            let options = options_for(&part.material);
            let mut stored = MeshPart::new(first..self.triangles.len() as u32, &options);
            stored.texture = self.textures.claim(&part.material, Slot::BaseColor);
            stored.normal_map = self.textures.claim(&part.material, Slot::Normal);
            stored.metallic_roughness_map =
                self.textures.claim(&part.material, Slot::MetallicRoughness);
            self.parts.push(stored);
            self.add_morph_offsets(part)?;
        }
        Ok(())
    }

    /// The words of the prepared mesh, whose palette has only the joints that move a vertex.
    fn prepared(&self, rest: Vertices<'_>, inverse_binds: &[Affine3]) -> Result<Vec<u32>> {
        let sources = &self.sources;
        let influences = sources.iter().flat_map(|&vertex| self.influences.of(vertex));
        let used = BTreeSet::from_iter(influences.map(|it| self.on_rig(it.joint)));
        let used = Vec::from_iter(used);
        let weights =
            self.weights(sources, |joint| used.partition_point(|&it| it < joint) as u16)?;
        let binds = Vec::from_iter(used.iter().map(|&joint| inverse_binds[usize::from(joint)]));
        let source = MeshSource::new(rest, weights.influences()?, &binds).with_joints(&used);
        let mut words = vec![0; PreparedMesh::len_for(&source)?];
        PreparedMesh::prepare(&source, &mut words)?;
        Ok(words)
    }

    /// The words of the plain arrays.
    fn arrays(&self, positions: &[Vec3], normals: &[Dir3]) -> Result<Vec<u32>> {
        let (geometry, sources) = (&self.model.geometry, &self.sources);
        let weights = self.weights(sources, |joint| joint)?;
        let influences = weights.influences()?;
        let (uvs, tiled_uvs) = uvs(&gather(&geometry.uvs, sources));
        let is_textured = self.parts.iter().any(|part| part.texture != NO_TEXTURE);
        let uvs = if is_textured { uvs } else { unless_all(uvs, Uv::default()) };
        let colors = gather(&geometry.colors, sources).into_iter().map(encoded).collect();
        let colors = unless_all(colors, Color::WHITE);
        // A grid that does not hold every mesh, as when there are rigid ones, is just UVs.
        let layout = read_atlas(self.model).ok().flatten().map_or(Layout::WHOLE, |it| it.layout);

        let header = MeshHeader {
            vertex_count: sources.len() as u32,
            normal_count: normals.len() as u32,
            second_influence_count: if influences.slots() > 4 { sources.len() as u32 } else { 0 },
            uv_count: uvs.len() as u32,
            tiled_uv_count: tiled_uvs.len() as u32,
            color_count: colors.len() as u32,
            triangle_count: self.triangles.len() as u32,
            part_count: self.parts.len() as u32,
            submesh_count: self.submeshes.len() as u32,
            morph_offset_count: self.offsets.len() as u32,
            grid: layout.grid(),
            gutter: layout.gutter(),
        };
        let mut words: Vec<u32> = words_of(&[header]).collect();
        words.extend(words_of(positions).chain(words_of(normals)));
        words.extend(words_of(&influence_sets(&influences)));
        words.extend(words_of(&uvs).chain(words_of(&tiled_uvs)).chain(words_of(&colors)));
        words.extend(words_of(&self.triangles).chain(words_of(&self.parts)));
        words.extend(words_of(&self.submeshes).chain(words_of(&self.offsets)));
        Ok(words)
    }

    /// The rig's joint for one of the skins'.
    fn on_rig(&self, joint: u16) -> u16 {
        self.model.rig.of_joint[usize::from(joint)]
    }

    /// The weights of some vertices. `number` gives what stands for each joint of the rig.
    fn weights(&self, vertices: &[usize], number: impl Fn(u16) -> u16) -> Result<VertexWeights> {
        let mut weights = VertexWeights::zeroed(vertices.len());
        let mut out = weights.influences_mut()?;
        let numbered =
            |Influence { joint, weight }| Influence { joint: number(self.on_rig(joint)), weight };
        for (place, &vertex) in vertices.iter().enumerate() {
            out.set(place, &self.influences.of(vertex).map(numbered).collect::<Vec<_>>());
        }
        Ok(weights)
    }

    /// Adds a part's triangles, turned over if the rest pose mirrors it.
    fn add_triangles(&mut self, part: &Part) {
        let joint = self.influences.of(part.vertices.start).next().map_or(0, |first| first.joint);
        let is_mirrored = self.at_rest[usize::from(joint)].is_mirrored();
        for corners in &self.model.geometry.triangles[part.triangles.clone()] {
            let [a, b, c] = corners.map(|vertex| self.places[vertex as usize]);
            self.triangles.push(if is_mirrored { [a, c, b] } else { [a, b, c] });
        }
    }

    /// Adds those of a part's offsets that are not 0.
    fn add_morph_offsets(&mut self, part: &Part) -> Result<()> {
        for (number, morph) in self.model.morph_targets(part)?.iter().enumerate() {
            let target = self.targets[&(part.node, number)];
            for (index, &vertex) in self.places[part.vertices.clone()].iter().enumerate() {
                let position = morph.positions.get(index).copied().unwrap_or(Vec3::ZERO);
                let normal = morph.normals.get(index).copied().unwrap_or_default();
                let normal = Vec3::from_f64(normal.into()).context("a morph target's normal")?;
                if position != Vec3::ZERO || normal != Vec3::ZERO {
                    self.offsets.push(MorphOffset { vertex, target, position, normal });
                }
            }
            MORPH_OFFSETS.check(self.offsets.len())?;
        }
        Ok(())
    }
}

fn gather<T: Copy>(all: &[T], indices: &[usize]) -> Vec<T> {
    indices.iter().map(|&index| all[index]).collect()
}

/// An attribute, or nothing if it only stands in for one that the file lacks.
fn unless_all<T: PartialEq>(values: Vec<T>, stand_in: T) -> Vec<T> {
    if values.iter().all(|value| *value == stand_in) { Vec::new() } else { values }
}

/// UVs in q16; and unclamped too, if any lies outside the map by more than a rounding.
fn uvs(floats: &[[f32; 2]]) -> (Vec<Uv>, Vec<Vec2>) {
    const SLACK: f32 = 1.0 / 16_384.0;
    let is_tiled = floats.as_flattened().iter().any(|part| !(-SLACK..=1.0 + SLACK).contains(part));
    let tiled =
        floats.iter().filter(|_| is_tiled).map(|&uv| Vec2::from_f32(uv).unwrap_or_default());
    (floats.iter().copied().map(uv_from_floats).collect(), tiled.collect())
}

/// For each set of four, every vertex's joints and then every vertex's weights.
fn influence_sets(influences: &Influences<'_>) -> Vec<[u16; 4]> {
    let count = influences.len();
    let mut sets = vec![[0; 4]; influences.slots() / 2 * count];
    for vertex in 0..count {
        for (slot, Influence { joint, weight }) in influences.of(vertex).enumerate() {
            let first = slot / 4 * 2 * count + vertex;
            (sets[first][slot % 4], sets[first + count][slot % 4]) = (joint, weight);
        }
    }
    sets
}
