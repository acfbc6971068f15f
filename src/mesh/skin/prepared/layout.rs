//! The stored form of a prepared mesh.
//!
//! Vertices come in groups of eight, and the last group is filled with copies of the last vertex. A
//! group has a *slot* for each joint that has weight on any of its vertices.
//!
//! | Words | Hold |
//! |---|---|
//! | 7 | a [`Header`] |
//! | 1 for each joint | its index in the rig |
//! | 12 for each joint | its inverse bind matrix |
//! | 2 for each joint | its [`JointSpace`] |
//! | 1 for each group, and 1 | where its slots start; and where the last group's end |
//! | 1 for each slot | its joint |
//! | 32 for each slot | its [`Points`] |
//! | 16 for each slot | its normals, if there are any, as [`Directions`]; then its tangents |

use core::ops::Range;

use super::halves::{POINT_BITS, second_of};
use super::joint_space::JointSpace;
use crate::error::{ErrorKind, Result, ensure};
use crate::math::Affine3;
use crate::math::kernel::leading_zeros;
use crate::math::lanes::{MOST_LANES, Scalar};
use crate::mesh::MAX_INFLUENCES;
use crate::simd::{borrow_records, record};

pub(super) const TAG: u32 = u32::from_le_bytes(*b"SKN1");
/// The vertices in a group. Stored meshes fix it, so wider lanes need a new version.
pub(super) const GROUP: usize = 8;
const _: () = assert!(GROUP == MOST_LANES);
/// The stored length of a direction: a little under 1 in Q0.15, so that it stays under 1 when posed.
pub(super) const DIRECTION_LENGTH: i32 = 31 << 10;

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Header {
    pub tag: u32,
    pub vertex_count: u32,
    pub joint_count: u32,
    /// Bit 0 says that there are normals, and bit 1 that there are tangents.
    pub directions: u32,
    /// The largest size of a coordinate in the mesh's own space, in LSBs.
    pub extent: u32,
    /// The largest of the joints' extents.
    pub joint_extent: u32,
    pub slot_count: u32,
}
record!(Header { tag, vertex_count, joint_count, directions, extent, joint_extent, slot_count });

/// A word for each vertex of a group.
pub(super) type Row = [i32; GROUP];

/// Each vertex's (x, y, z, 1) in the joint's space, times its weight, where 1 stands for 2 to the
/// [`extent_bits`]: the high halves of x and y, their low halves, and the same of z and the weight.
pub(super) type Points = [Row; 4];

/// Each vertex's direction in the joint's space, times its weight, in halfwords: x and y, and then z.
pub(super) type Directions = [Row; 2];

/// The bits of the power of two that coordinates are stored as fractions of.
#[inline]
pub(super) fn extent_bits(extent: u32) -> u32 {
    /// With fewer, a far translation would leave a palette's factors no bits.
    const FEWEST: u32 = 8;
    (32 - leading_zeros(extent | 1)).clamp(FEWEST, 30)
}

/// A skinned mesh in the form that skins fastest. An [asset](crate::asset) holds its meshes so, and
/// [`Self::prepare`] makes one from plain arrays.
///
/// ```
/// use sinew::math::{Affine3, Vec3};
/// use sinew::mesh::*;
///
/// let rest = [Vec3::from_ints(1, 0, 0)];
/// let influences = Influences::new(&[[0, 1, 0, 0]], &[[52428, 13107, 0, 0]])?;
/// let source = MeshSource::new(Vertices::new(&rest), influences, &[Affine3::IDENTITY; 2]);
/// let mut words = vec![0; PreparedMesh::len_for(&source)?];
/// let mesh = PreparedMesh::prepare(&source, &mut words)?;
///
/// // Each frame, from the rig's matrices in model space:
/// let world = [Affine3::IDENTITY, Affine3::from_translation(Vec3::from_ints(0, 5, 0))];
/// let (mut palette, mut posed) = ([0; mesh_palette_len(2, Skinning::Linear)], [Vec3::ZERO]);
/// let palette = mesh.palette(&world, Skinning::Linear, &mut palette)?;
/// mesh.skin(&palette, 0..1, &Skin3Options::new(), &mut VerticesMut::new(&mut posed))?;
/// assert_eq!(posed, [Vec3::from_ints(1, 1, 0)]);
/// # Ok::<(), sinew::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct PreparedMesh<'a> {
    words: &'a [u32],
    vertex_count: usize,
    pub(super) extent: u32,
    pub(super) joint_extent: u32,
    joints: &'a [u32],
    inverse_binds: &'a [Affine3],
    pub(super) spaces: &'a [JointSpace],
    starts: &'a [u32],
    pub(super) slot_joints: &'a [u32],
    pub(super) points: &'a [Points],
    /// Normals and tangents.
    pub(super) directions: [Option<&'a [Directions]>; 2],
}

impl<'a> PreparedMesh<'a> {
    /// Checks the joints and weights of a mesh that was prepared earlier, on any processor.
    ///
    /// # Errors
    /// `NotPrepared`; or `Malformed`, with the index of a vertex if the fault is in one.
    pub fn new(words: &'a [u32]) -> Result<Self> {
        let mesh = Self::from_checked_words(words)?;
        let are_known = mesh.slot_joints.iter().all(|&joint| (joint as usize) < mesh.joints.len());
        let are_all_used = mesh.starts.first() == Some(&0)
            && mesh.starts.last() == Some(&(mesh.slot_joints.len() as u32));
        ensure(are_known && are_all_used, ErrorKind::Malformed.of(&c"mesh"))?;
        match (0..mesh.vertex_count).find(|&vertex| !mesh.has_full_weight(vertex)) {
            Some(vertex) => Err(ErrorKind::Malformed.at(&c"vertex", vertex)),
            None => Ok(mesh),
        }
    }

    /// [`Self::new`], which looks only at the header. Other damage gives wrong numbers, and no worse.
    #[inline]
    pub(crate) fn from_checked_words(words: &'a [u32]) -> Result<Self> {
        Self::carve(words).ok_or(ErrorKind::NotPrepared.of(&c"mesh"))
    }

    fn carve(words: &'a [u32]) -> Option<Self> {
        let rest = &mut { words };
        let header: &Header = borrow_records(rest, 1)?.first()?;
        let (vertex_count, joint_count, slot_count) =
            (header.vertex_count as usize, header.joint_count as usize, header.slot_count as usize);
        if header.tag != TAG || header.directions > 3 || joint_count == 0 {
            return None;
        }
        let mut mesh = Self {
            words,
            vertex_count,
            extent: header.extent,
            joint_extent: header.joint_extent,
            joints: borrow_records(rest, joint_count)?,
            inverse_binds: borrow_records(rest, joint_count)?,
            spaces: borrow_records(rest, joint_count)?,
            starts: borrow_records(rest, vertex_count.div_ceil(GROUP) + 1)?,
            slot_joints: borrow_records(rest, slot_count)?,
            points: borrow_records(rest, slot_count)?,
            directions: [None; 2],
        };
        for (bit, directions) in mesh.directions.iter_mut().enumerate() {
            if header.directions >> bit & 1 == 1 {
                *directions = Some(borrow_records(rest, slot_count)?);
            }
        }
        mesh.words = words.get(..words.len() - rest.len())?;
        Some(mesh)
    }

    /// The stored form, which [`Self::new`] reads.
    pub const fn words(&self) -> &'a [u32] {
        self.words
    }

    /// The number of vertices.
    pub const fn vertex_count(&self) -> usize {
        self.vertex_count
    }

    /// The number of joints in its palette.
    pub const fn joint_count(&self) -> usize {
        self.joints.len()
    }

    /// For each joint of its palette, that joint's index in the rig.
    pub const fn joints(&self) -> &'a [u32] {
        self.joints
    }

    /// For each joint of its palette, the map from the mesh's space to the joint's.
    pub const fn inverse_binds(&self) -> &'a [Affine3] {
        self.inverse_binds
    }

    /// Whether it can pose normals.
    pub const fn has_normals(&self) -> bool {
        self.directions[0].is_some()
    }

    /// Whether it can pose tangents.
    pub const fn has_tangents(&self) -> bool {
        self.directions[1].is_some()
    }

    /// The slots of the group that holds a vertex.
    #[inline(always)]
    pub(super) fn slots_of(&self, vertex: usize) -> Range<usize> {
        match self.starts.get(vertex / GROUP..).and_then(<[u32]>::first_chunk) {
            // Damaged bounds must not make each group as long as the whole mesh.
            Some(&[start, end]) if end.wrapping_sub(start) as usize <= GROUP * MAX_INFLUENCES => {
                start as usize..end as usize
            }
            _ => 0..0,
        }
    }

    /// Also that a slot with no weight on the vertex holds nothing of it, since one lane skips those.
    fn has_full_weight(&self, vertex: usize) -> bool {
        let (lane, mut sum) = (vertex % GROUP, 0_i32);
        for slot in self.slots_of(vertex) {
            let Some(points) = self.points.get(slot) else { return false };
            let weight = second_of(Scalar(points[2][lane]), Scalar(points[3][lane])).0;
            let directions = self.directions.iter().filter_map(|all| (*all)?.get(slot)).flatten();
            if weight <= 0 && points.iter().chain(directions).any(|row| row[lane] != 0) {
                return false;
            }
            sum = sum.saturating_add(weight);
        }
        sum == 1 << POINT_BITS
    }
}
