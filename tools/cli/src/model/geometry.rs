//! Primitives, gathered into one indexed mesh.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use glam::{DAffine3, DVec3};
use gltf::json::accessor::ComponentType;
use serde_json::Value;
use sinew::math::{Dir3, FloatEdge, Vec3};

use super::accessor::Array;
use super::{Document, Material, Scale};
use crate::limits::{Limit, PRIMITIVES, TRIANGLES, VERTICES};

const INDICES: Limit = Limit { most: 3 * TRIANGLES.most, of: "indices" };

/// Vertices and triangles. Every list of vertex attributes has the same length.
#[derive(Clone, Default)]
pub struct Geometry {
    pub positions: Vec<Vec3>,
    /// Zero where the file has none.
    pub normals: Vec<Dir3>,
    /// Where the base colour map is read, which may be outside 0..1; zero where the file has none.
    pub uvs: Vec<[f32; 2]>,
    /// Linear `COLOR_0`; white where the file has none.
    pub colors: Vec<[f32; 4]>,
    /// Indices into the whole list of vertices.
    pub triangles: Vec<[u32; 3]>,
    pub parts: Vec<Part>,
}

/// One of the file's primitives. Its vertices are in the file's order.
#[derive(Clone, Debug)]
pub struct Part {
    pub mesh: usize,
    pub primitive: usize,
    pub node: usize,
    pub vertices: Range<usize>,
    pub triangles: Range<usize>,
    pub material: Material,
    pub has_uvs: bool,
}

impl Part {
    pub(super) fn json<'a>(&self, document: &'a Document) -> &'a Value {
        &document.json["meshes"][self.mesh]["primitives"][self.primitive]
    }

    pub(super) fn json_mut<'a>(&self, document: &'a mut Document) -> &'a mut Value {
        &mut document.json["meshes"][self.mesh]["primitives"][self.primitive]
    }

    pub(super) fn place(&self) -> String {
        format!("mesh {}, primitive {}", self.mesh, self.primitive)
    }
}

/// A vertex attribute of a primitive, if it has it.
pub(super) fn attribute(
    document: &Document,
    primitive: &Value,
    name: &str,
    count: usize,
) -> Result<Option<Array>> {
    let Some(index) = primitive["attributes"][name].as_u64() else { return Ok(None) };
    let array = document
        .attribute(index as usize, count)
        .and_then(|array| array.check_finite().map(|()| array));
    array.map(Some).with_context(|| name.to_owned())
}

/// Geometry whose positions wait for their scale.
#[derive(Default)]
pub(super) struct Gathered {
    pub points: Vec<DVec3>,
    pub geometry: Geometry,
    /// The vertices and triangles that are already held elsewhere, which count towards the limits.
    pub held: (usize, usize),
}

impl Gathered {
    /// Adds the triangles of a node's mesh, moved by `map`. Points and lines are passed over.
    pub fn add_mesh(
        &mut self,
        document: &Document,
        node: usize,
        mesh: usize,
        map: DAffine3,
    ) -> Result<()> {
        let count = document.get::<gltf::json::Mesh>("meshes", mesh)?.primitives.len();
        for primitive in 0..count {
            let json = &document.json["meshes"][mesh]["primitives"][primitive];
            let (vertices, triangles) = (self.points.len(), self.geometry.triangles.len());
            let added = self.add_primitive(document, json, map);
            let added = added.with_context(|| format!("mesh {mesh}, primitive {primitive}"))?;
            if let Some((material, has_uvs)) = added {
                let (vertices, triangles) =
                    (vertices..self.points.len(), triangles..self.geometry.triangles.len());
                self.geometry.parts.push(Part {
                    mesh,
                    primitive,
                    node,
                    vertices,
                    triangles,
                    material,
                    has_uvs,
                });
                PRIMITIVES.check(self.geometry.parts.len())?;
            }
        }
        Ok(())
    }

    fn add_primitive(
        &mut self,
        document: &Document,
        json: &Value,
        map: DAffine3,
    ) -> Result<Option<(Material, bool)>> {
        let (Some(positions), mode @ 4..) =
            (json["attributes"]["POSITION"].as_u64(), json["mode"].as_u64().unwrap_or(4))
        else {
            return Ok(None);
        };
        let positions = document.array(positions as usize, VERTICES).context("POSITION")?;
        let (first, count, geometry) = (self.points.len(), positions.len(), &mut self.geometry);
        VERTICES.check(self.held.0 + first + count)?;
        let triangles = triangles(document, json, mode, count)?;
        TRIANGLES.check(self.held.1 + geometry.triangles.len() + triangles.len())?;
        if triangles.is_empty() {
            return Ok(None);
        }
        geometry
            .triangles
            .extend(triangles.iter().map(|corners| corners.map(|corner| corner + first as u32)));
        self.points.extend(
            positions
                .elements()
                .context("POSITION")?
                .map(|point| map.transform_point3(point.into())),
        );

        let material =
            Material::read(document, json["material"].as_u64().map(|index| index as usize))?;
        let attribute = |name: &str| attribute(document, json, name, count);
        if let Some(normals) = attribute("NORMAL")? {
            let turn = map.matrix3.inverse().transpose();
            let turned =
                |normal| Dir3::from_f64((turn * DVec3::from(normal)).into()).unwrap_or_default();
            geometry.normals.extend(normals.elements().context("NORMAL")?.map(turned));
        }
        let uv_name = format!("TEXCOORD_{}", material.uv_set);
        let uvs = attribute(&uv_name)?;
        if let Some(uvs) = &uvs {
            let moved = |uv: [f64; 2]| {
                material.uv_transform.transform_point2(uv.into()).as_vec2().to_array()
            };
            geometry.uvs.extend(uvs.elements().context(uv_name)?.map(moved));
        }
        if let Some(colors) = attribute("COLOR_0")? {
            let channel = |color: &[f64], index| {
                color.get(index).map_or(1.0, |&c: &f64| (c / colors.one()) as f32)
            };
            geometry.colors.extend(
                colors.numbers.chunks(colors.width()).map(|c| [0, 1, 2, 3].map(|i| channel(c, i))),
            );
        }
        geometry.normals.resize(first + count, Dir3::ZERO);
        geometry.uvs.resize(first + count, [0.0; 2]);
        geometry.colors.resize(first + count, [1.0; 4]);
        Ok(Some((material, uvs.is_some())))
    }

    pub fn scaled(self, scale: Scale) -> Result<Geometry> {
        let positions =
            self.points.into_iter().map(|point| scale.point_in(point)).collect::<Result<_>>()?;
        Ok(Geometry { positions, ..self.geometry })
    }
}

fn triangles(
    document: &Document,
    primitive: &Value,
    mode: u64,
    vertices: usize,
) -> Result<Vec<[u32; 3]>> {
    let indices: Vec<u32> = match primitive["indices"].as_u64() {
        Some(accessor) => {
            let array = document.array(accessor as usize, INDICES).context("indices")?;
            let unsigned = matches!(
                array.component,
                ComponentType::U8 | ComponentType::U16 | ComponentType::U32
            );
            ensure!(unsigned && array.width() == 1, "its indices are not unsigned integers");
            array.numbers.into_iter().map(|index| index as u32).collect()
        }
        None => (0..vertices as u32).collect(),
    };
    if let Some(index) = indices.iter().find(|&&index| index as usize >= vertices) {
        bail!("vertex index {index} is out of range: it has {vertices} vertices");
    }
    let runs = indices.windows(3);
    Ok(match mode {
        4 => {
            let (triangles, rest) = indices.as_chunks();
            ensure!(rest.is_empty(), "its {} indices do not make whole triangles", indices.len());
            triangles.to_vec()
        }
        5 => runs
            .enumerate()
            .map(|(place, run)| [run[0], run[1 + place % 2], run[2 - place % 2]])
            .collect(),
        6 => runs.map(|run| [run[1], run[2], indices[0]]).collect(),
        _ => bail!("mode {mode} is not one that glTF has"),
    })
}
