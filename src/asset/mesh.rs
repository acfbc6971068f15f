//! The mesh and its texture maps.

use super::file::{Asset, borrow_one, or_empty};
use super::format::{MESH, MORPH_WEIGHTS, MeshHeader, PREPARED_MESH, TEXTURE};
use super::morph::{self, MorphOffset};
use super::names::{Item, Key};
use super::part::{MeshPart, NO_TEXTURE, Submesh};
use crate::StreamMut;
use crate::atlas::Layout;
use crate::error::{ErrorKind, Result, ensure};
use crate::image::{Color, Image, PixelFormat};
use crate::math::{Dir3, Fx, Vec2, Vec3};
use crate::mesh::{Influences, Mesh, PreparedMesh, Uv, Vertices};
use crate::simd::{Record, as_bytes, borrow_records, record};
use crate::view::Appearance;

record!(Uv { u, v });

/// All of a character's meshes as one, in its bind pose, so that one palette and one call skin it.
/// An attribute that it lacks is empty.
///
/// Its influences are joints of the asset's rig. A rigid mesh, such as a helmet, has one joint for
/// all its vertices. Within each submesh, vertices are in the order that skins fastest.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct BakedMesh<'a> {
    /// The same vertices, in the form that skins fastest.
    pub prepared: PreparedMesh<'a>,
    /// A position for each vertex.
    pub positions: &'a [Vec3],
    /// A normal for each vertex.
    pub normals: &'a [Dir3],
    /// The joints and weights of each vertex.
    pub influences: Influences<'a>,
    /// Where each vertex lies in the maps, clamped to their edges.
    pub uvs: &'a [Uv],
    /// The same unclamped, only if some lie outside the maps.
    pub tiled_uvs: &'a [Vec2],
    /// An sRGB colour for each vertex.
    pub colors: &'a [Color],
    /// Front faces run anticlockwise in the rest pose.
    pub triangles: &'a [[u32; 3]],
    /// The runs of triangles that each have one material.
    pub parts: &'a [MeshPart],
    /// The file's own meshes, in the order of the names of [`Item::Mesh`].
    pub submeshes: &'a [Submesh],
    /// What the morph targets add to the vertices.
    pub morph_offsets: &'a [MorphOffset],
    /// The layout of the UVs, for picking and painting.
    pub layout: Layout,
    /// The arrays of `influences`: joints, weights, second joints and second weights.
    #[cfg_attr(not(feature = "ffi"), allow(dead_code))]
    pub(crate) influence_sets: [&'a [[u16; 4]]; 4],
}

impl<'a> BakedMesh<'a> {
    /// The vertices at rest, for [`skin3`](crate::mesh::skin3).
    pub fn vertices(&self) -> Vertices<'a> {
        Vertices::new(self.positions).with_normals(self.normals)
    }

    /// Writes the vertices at rest with the morph targets added, ready for `skin3`. `weights` has
    /// one for each of the asset's targets, and `normals` may be empty. Positions saturate.
    ///
    /// # Errors
    /// `LengthMismatch`; `IndexOutOfRange` if there are too few weights.
    pub fn morph<'b>(
        &self,
        weights: &[Fx],
        positions: impl Into<StreamMut<'b, Vec3>>,
        normals: impl Into<StreamMut<'b, Dir3>>,
    ) -> Result<()> {
        let rest = (self.positions.into(), self.normals.into());
        morph::morph(self.morph_offsets, weights, rest, (positions.into(), normals.into()))
    }

    fn read(prepared: PreparedMesh<'a>, mut words: &'a [u32]) -> Option<Self> {
        fn take<'a, T: Record>(words: &mut &'a [u32], count: u32) -> Option<&'a [T]> {
            borrow_records(words, count as usize)
        }
        let words = &mut words;
        let header: &MeshHeader = borrow_one(words)?;
        let MeshHeader { vertex_count, second_influence_count: second, .. } = *header;
        let optional = |count: u32| (count == 0 || count == vertex_count).then_some(count);
        if vertex_count as usize != prepared.vertex_count() {
            return None;
        }
        let (positions, normals) =
            (take(words, vertex_count)?, take(words, optional(header.normal_count)?)?);
        let mut set = |count| take::<[u16; 4]>(words, count);
        let sets = [set(vertex_count)?, set(vertex_count)?, set(second)?, set(second)?];
        let mut influences = Influences::new(sets[0], sets[1]).ok()?;
        if second > 0 {
            influences = influences.with_second_set(sets[2], sets[3]).ok()?;
        }
        Some(Self {
            prepared,
            positions,
            normals,
            influences,
            uvs: take(words, optional(header.uv_count)?)?,
            tiled_uvs: take(words, optional(header.tiled_uv_count)?)?,
            colors: take(words, optional(header.color_count)?)?,
            triangles: take(words, header.triangle_count)?,
            parts: take(words, header.part_count)?,
            submeshes: take(words, header.submesh_count)?,
            morph_offsets: take(words, header.morph_offset_count)?,
            layout: Layout::new(header.grid, header.gutter).ok()?,
            influence_sets: sets,
        })
    }
}

impl<'a> Asset<'a> {
    /// The mesh with only what skinning needs. Every vertex is checked.
    ///
    /// # Errors
    /// `Absent`.
    pub fn prepared_mesh(&self) -> Result<PreparedMesh<'a>> {
        let mesh = PreparedMesh::new(self.section(PREPARED_MESH, 0, &c"mesh")?)?;
        let count = self.joints()?.len();
        let fits = mesh.joints().iter().all(|&joint| (joint as usize) < count);
        ensure(fits, ErrorKind::Malformed.of(&c"mesh")).map(|()| mesh)
    }

    /// The whole mesh. Every vertex, triangle and part is checked.
    ///
    /// # Errors
    /// `Absent`.
    pub fn mesh(&self) -> Result<BakedMesh<'a>> {
        let words = self.section(MESH, 0, &c"mesh")?;
        let mesh = BakedMesh::read(self.prepared_mesh()?, words);
        let mesh = mesh.ok_or(ErrorKind::Malformed.of(&c"mesh"))?;
        self.check_mesh(&mesh).map(|()| mesh)
    }

    fn check_mesh(&self, mesh: &BakedMesh<'_>) -> Result<()> {
        Mesh::new(mesh.positions, mesh.triangles)?;
        mesh.influences.check(self.joints()?.len())?;
        let textures = self.count(Item::Texture)?;
        for (index, part) in mesh.parts.iter().enumerate() {
            let exists = |map: &u32| *map == NO_TEXTURE || (*map as usize) < textures;
            let fits = part.triangles().end <= mesh.triangles.len()
                && [part.texture, part.normal_map, part.metallic_roughness_map].iter().all(exists);
            ensure(fits, ErrorKind::IndexOutOfRange.at(&c"part", index))?;
        }
        let fits = |submesh: &Submesh| {
            submesh.vertices().end <= mesh.positions.len()
                && submesh.triangles().end <= mesh.triangles.len()
                && submesh.parts().end <= mesh.parts.len()
        };
        let are_named = mesh.submeshes.len() == self.count(Item::Mesh)?;
        ensure(are_named && mesh.submeshes.iter().all(fits), ErrorKind::Malformed.of(&c"mesh"))?;
        morph::check(mesh.morph_offsets, mesh.positions.len(), self.morph_weights()?.len())
    }

    /// The weight of each morph target where no clip plays.
    ///
    /// # Errors
    /// Only those of [any accessor](Asset).
    pub fn morph_weights(&self) -> Result<&'a [Fx]> {
        or_empty(self.array(MORPH_WEIGHTS, 0, &c"morph weights"))
    }

    /// A texture map, by name or by the index that a part gives. To paint on it, copy it.
    ///
    /// # Errors
    /// `Absent`.
    pub fn texture<'k>(&self, texture: impl Into<Key<'k>>) -> Result<Image<'a>> {
        self.texture_and_pixels(texture.into()).map(|(image, _)| image)
    }

    pub(crate) fn texture_and_pixels(&self, texture: Key<'_>) -> Result<(Image<'a>, &'a [u8])> {
        let malformed = ErrorKind::Malformed.of(&c"texture");
        let words = self.section_of(TEXTURE, Item::Texture, texture)?;
        let (&[width, height, format], pixels) = words.split_first_chunk().ok_or(malformed)?;
        let format = match format {
            1 => PixelFormat::Rgb8,
            2 => PixelFormat::Rgba8,
            3 => PixelFormat::R8,
            4 => PixelFormat::Rgb565,
            _ => return Err(ErrorKind::UnsupportedFormat.of(&c"texture")),
        };
        let pixels = as_bytes(pixels).get(..format.packed_len(width, height)).ok_or(malformed)?;
        Ok((Image::packed(pixels, width, height, format)?, pixels))
    }

    /// A part's texture with its mesh's UVs and colours, for drawing. Add the posed normals to it.
    ///
    /// # Errors
    /// `Absent` if the part is of another asset.
    pub fn appearance(&self, mesh: &BakedMesh<'a>, part: &MeshPart) -> Result<Appearance<'a>> {
        let mut appearance = Appearance::new();
        if !mesh.colors.is_empty() {
            appearance = appearance.with_colors(mesh.colors);
        }
        if part.texture == NO_TEXTURE {
            return Ok(appearance);
        }
        let texture = self.texture(part.texture as usize)?;
        Ok(match mesh.tiled_uvs {
            [] => appearance.with_texture(texture, mesh.uvs),
            tiled => appearance.with_tiled_texture(texture, tiled),
        })
    }
}
