//! Picking some of a model's meshes.

use std::ops::Range;

use anyhow::{Result, bail};
use sinew::math::Vec3;

use crate::model::{Document, Geometry, Model, Part};

/// Some runs of vertices and of the triangles among them, as one mesh.
pub fn gather(
    geometry: &Geometry,
    runs: impl Iterator<Item = (Range<usize>, Range<usize>)>,
) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let (mut positions, mut triangles) = (Vec::new(), Vec::new());
    for (vertices, own) in runs {
        let renumbered = |vertex: u32| vertex - vertices.start as u32 + positions.len() as u32;
        triangles.extend(geometry.triangles[own].iter().map(|corners| corners.map(renumbered)));
        positions.extend(&geometry.positions[vertices]);
    }
    (positions, triangles)
}

/// What a node's mesh answers to: the node's name, the mesh's, and `mesh<N>`.
pub fn names(document: &Document, node: usize) -> Vec<String> {
    let node = &document.json["nodes"][node];
    let Some(mesh) = node["mesh"].as_u64() else { return Vec::new() };
    let given = [&node["name"], &document.json["meshes"][mesh as usize]["name"]];
    let given = given.into_iter().filter_map(|name| name.as_str()).filter(|name| !name.is_empty());
    given.map(str::to_owned).chain([format!("mesh{mesh}")]).collect()
}

pub fn is_called(document: &Document, node: usize, name: &str) -> bool {
    names(document, node).iter().any(|own| own == name)
}

/// The name of each mesh, for a message.
pub fn all_names(document: &Document) -> String {
    let nodes = 0..document.list("nodes").len();
    nodes.filter_map(|node| names(document, node).into_iter().next()).collect::<Vec<_>>().join(", ")
}

/// The vertices of each skinned mesh with this name. One with no skin has none.
pub fn named(model: &Model, name: &str) -> Result<Vec<Range<usize>>> {
    let is_it = |part: &Part| is_called(&model.document, part.node, name);
    if !model.geometry.parts.iter().chain(&model.props.parts).any(is_it) {
        bail!("no mesh is called {name:?}; the meshes are: {}", all_names(&model.document));
    }
    let meshes = model.geometry.parts.chunk_by(|part, next| part.node == next.node);
    let vertices = |parts: &[Part]| parts[0].vertices.start..parts[parts.len() - 1].vertices.end;
    Ok(meshes.filter(|parts| is_it(&parts[0])).map(vertices).collect())
}
