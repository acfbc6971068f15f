//! The frames in which normal maps are written: the file's `TANGENT`, or else MikkTSpace's, as glTF
//! specifies. They are in each primitive's own space.

use anyhow::{Context, Result};
use bevy_mikktspace::{TangentSpace, generate_tangents};
use glam::{Mat3A, Vec3, Vec3A, Vec4};
use gltf::json::accessor::Type;

use super::Model;
use super::accessor::Target;
use super::array::Array;
use super::geometry::Part;
use super::json::{elements_mut, remove};
use super::lookup::Lookup;

/// The columns of each corner's frame are its tangent, bitangent and normal.
pub(super) type Frames = Vec<[Mat3A; 3]>;

/// A part's triangles, wound as in the file, with what their tangents depend on.
struct Corners {
    triangles: Vec<[usize; 3]>,
    positions: Vec<Vec3>,
    /// None if it is shaded flat.
    normals: Option<Vec<Vec3>>,
    uvs: Vec<[f32; 2]>,
    /// With the handedness in w.
    tangents: Vec<[Vec4; 3]>,
}

impl Corners {
    fn twice_area(&self, triangle: usize) -> Vec3 {
        let [a, b, c] = self.triangles[triangle].map(|vertex| self.positions[vertex]);
        (b - a).cross(c - a)
    }

    fn normal_at(&self, triangle: usize, corner: usize) -> Vec3 {
        let given = self.normals.as_ref().map(|normals| normals[self.triangles[triangle][corner]]);
        given.unwrap_or_else(|| self.twice_area(triangle)).normalize_or(Vec3::Z)
    }

    fn generate(mut self) -> Result<Self> {
        generate_tangents(&mut self).context("tangents")?;
        Ok(self)
    }

    /// One tangent for each vertex: that of its corner in its largest triangle.
    fn vertex_tangents(&self) -> Vec<Vec4> {
        let mut best = vec![(-1.0, Vec4::new(1.0, 0.0, 0.0, 1.0)); self.positions.len()];
        for (triangle, (corners, tangents)) in self.triangles.iter().zip(&self.tangents).enumerate()
        {
            let size = self.twice_area(triangle).length();
            for (&vertex, &tangent) in corners.iter().zip(tangents) {
                if size > best[vertex].0 {
                    best[vertex] = (size, tangent);
                }
            }
        }
        best.into_iter().map(|(_, tangent)| tangent).collect()
    }

    fn with_vertex_tangents(mut self, tangents: &[Vec4]) -> Self {
        self.tangents =
            self.triangles.iter().map(|corners| corners.map(|at| tangents[at])).collect();
        self
    }

    /// In the geometry's order of corners.
    fn frames(&self, part: &Part) -> Frames {
        let frame = |triangle: usize, corner: usize| {
            let (normal, tangent) =
                (self.normal_at(triangle, corner), self.tangents[triangle][corner]);
            let bitangent = normal.cross(tangent.truncate()) * tangent.w.signum();
            Mat3A::from_cols(Vec3A::from_vec4(tangent), bitangent.into(), normal.into())
        };
        let frames = |triangle| part.wound([0, 1, 2].map(|corner| frame(triangle, corner)));
        (0..self.triangles.len()).map(frames).collect()
    }
}

impl bevy_mikktspace::Geometry for Corners {
    fn num_faces(&self) -> usize {
        self.triangles.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, triangle: usize, corner: usize) -> [f32; 3] {
        self.positions[self.triangles[triangle][corner]].into()
    }

    fn normal(&self, triangle: usize, corner: usize) -> [f32; 3] {
        self.normal_at(triangle, corner).into()
    }

    /// A normal map's +y is up the image, and glTF's v runs down it.
    fn tex_coord(&self, triangle: usize, corner: usize) -> [f32; 2] {
        let [u, v] = self.uvs[self.triangles[triangle][corner]];
        [u, 1.0 - v]
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, triangle: usize, corner: usize) {
        let (normal, tangent) = (
            self.normal_at(triangle, corner),
            Vec4::from(space.unwrap_or_default().tangent_encoded()),
        );
        // Where UVs have no area it gives any vector, or none.
        let along = tangent.truncate().reject_from_normalized(normal).try_normalize();
        self.tangents[triangle][corner] =
            along.unwrap_or(normal.any_orthonormal_vector()).extend(tangent.w);
    }
}

impl Model {
    fn corners(&self, part: &Part, lookup: &Lookup) -> Result<Corners> {
        let vectors = |name| -> Result<Option<Vec<Vec3>>> {
            Ok(part
                .vectors(&self.document, name)?
                .map(|all| all.iter().map(|at| at.as_vec3()).collect()))
        };
        Ok(Corners {
            triangles: self
                .geometry
                .triangles_within(part)
                .map(|corners| part.wound(corners))
                .collect(),
            positions: vectors("POSITION")?.unwrap_or_default(),
            normals: vectors("NORMAL")?,
            uvs: part
                .uvs(&self.document, lookup)?
                .unwrap_or_else(|| vec![[0.0; 2]; part.vertices.len()]),
            tangents: vec![[Vec4::X; 3]; part.triangles.len()],
        })
    }

    /// The frames in which viewers now read a normal map that has this lookup.
    pub(super) fn present_frames(&self, part: &Part, lookup: &Lookup) -> Result<Frames> {
        let corners = self.corners(part, lookup)?;
        let corners = match part
            .attribute(&self.document, "TANGENT")?
            .filter(|_| corners.normals.is_some())
        {
            Some(stored) => {
                let tangents = stored.elements::<4>().context("TANGENT")?;
                let tangents: Vec<Vec4> =
                    tangents.map(|tangent| tangent.map(|part| part as f32).into()).collect();
                corners.with_vertex_tangents(&tangents)
            }
            None => corners.generate()?,
        };
        Ok(corners.frames(part))
    }

    /// The frames in which they will, after [`Self::write_tangents`].
    pub(super) fn future_frames(&self, part: &Part, lookup: &Lookup) -> Result<Frames> {
        let corners = self.corners(part, lookup)?.generate()?;
        let tangents = corners.normals.is_some().then(|| corners.vertex_tangents());
        Ok(match tangents {
            Some(tangents) => corners.with_vertex_tangents(&tangents).frames(part),
            None => corners.frames(part),
        })
    }

    /// Gives a part the `TANGENT` of a lookup, so that viewers need not guess it. glTF has no use for
    /// one where there are no normals.
    pub(super) fn write_tangents(&mut self, part: usize, lookup: &Lookup) -> Result<()> {
        let part = &self.geometry.parts[part];
        let corners = self.corners(part, lookup)?;
        if corners.normals.is_none() {
            remove(&mut part.json_mut(&mut self.document)["attributes"], "TANGENT");
            return Ok(());
        }
        if part.selection.picked.is_some() {
            self.document.check_growth()?;
        }
        let mut stored = vec![[1.0, 0.0, 0.0, 1.0]; part.selection.stored];
        for (vertex, tangent) in
            part.selection.elements().zip(corners.generate()?.vertex_tangents())
        {
            stored[vertex] = tangent.as_dvec4().to_array();
        }
        let tangents = Array::floats(Type::Vec4, stored.into_flattened());
        let tangents = self.document.add_array(&tangents, Target::Vertices);
        let primitive = part.json_mut(&mut self.document);
        primitive["attributes"]["TANGENT"] = tangents.into();
        let targets = elements_mut(primitive, "targets").iter_mut();
        if targets.filter_map(|target| remove(target, "TANGENT")).count() > 0 {
            self.document.note("morph targets no longer move the tangents, which are new".into());
        }
        Ok(())
    }
}
