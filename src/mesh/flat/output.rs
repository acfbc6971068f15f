//! Where the flat mesh builders write.

use crate::StreamMut;
use crate::error::{ErrorKind, Result, ensure};
use crate::math::Vec2;
use crate::math::kernel::{div_nearest, mul};
use crate::mesh::{FULL_WEIGHT, Influence, InfluencesMut, Uv};

/// Buffers for a ring or a ribbon. Each buffer may be longer than the mesh needs.
#[derive(Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct FlatMeshMut<'a> {
    positions: StreamMut<'a, Vec2>,
    uvs: StreamMut<'a, Uv>,
    influences: InfluencesMut<'a>,
    triangles: &'a mut [[u32; 3]],
}

/// How much of its buffers a flat mesh took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct FlatCounts {
    /// The vertices written.
    pub vertex_count: u32,
    /// The triangles written.
    pub triangle_count: u32,
    /// The leading vertices that form the outline: a ring's rim, or all of a ribbon.
    pub hull_count: u32,
    /// Written as 0.
    reserved: u32,
}

impl<'a> FlatMeshMut<'a> {
    /// Buffers for positions in the window's pixels, their UVs, their influences and the triangles.
    pub fn new(
        positions: impl Into<StreamMut<'a, Vec2>>,
        uvs: impl Into<StreamMut<'a, Uv>>,
        influences: InfluencesMut<'a>,
        triangles: &'a mut [[u32; 3]],
    ) -> Self {
        Self { positions: positions.into(), uvs: uvs.into(), influences, triangles }
    }

    pub(super) const fn slots(&self) -> usize {
        self.influences.slots()
    }
}

/// Fills a mesh in order. Its influences name knots: 0 is the anchor, and k + 1 is control k.
pub(super) struct Writer<'a, 'b> {
    mesh: &'a mut FlatMeshMut<'b>,
    size: Vec2,
    joints: &'a [u16],
    counts: FlatCounts,
}

impl<'a, 'b> Writer<'a, 'b> {
    /// Makes the last checks: a joint for each knot, and buffers that hold the mesh.
    pub fn new(
        mesh: &'a mut FlatMeshMut<'b>,
        size: Vec2,
        (joints, control_count): (&'a [u16], usize),
        (vertex_count, triangle_count): (usize, usize),
    ) -> Result<Self> {
        if let Some(known) = joints.len().checked_sub(1) {
            ensure(known >= control_count, ErrorKind::MissingControl.at(&c"control", known))?;
        }
        let capacity = mesh.positions.len().min(mesh.uvs.len()).min(mesh.influences.len());
        ensure(capacity >= vertex_count, ErrorKind::BufferTooSmall.of(&c"vertices"))?;
        ensure(
            mesh.triangles.len() >= triangle_count,
            ErrorKind::BufferTooSmall.of(&c"triangles"),
        )?;
        Ok(Self { mesh, size, joints, counts: FlatCounts::default() })
    }

    /// Adds a vertex that only the anchor holds.
    pub fn pinned(&mut self, position: Vec2) {
        self.vertex(position, &mut [Influence { joint: 0, weight: FULL_WEIGHT }]);
    }

    /// Adds a vertex, leaving out the knots that have no weight.
    #[inline(never)]
    pub fn vertex(&mut self, position: Vec2, knots: &mut [Influence]) {
        let mut listed = 0;
        for index in 0..knots.len() {
            let Influence { joint: knot, weight } = knots[index];
            if let Some(slot) = knots.get_mut(listed).filter(|_| weight > 0) {
                let joint = self.joints.get(usize::from(knot)).copied().unwrap_or(knot);
                (*slot, listed) = (Influence { joint, weight }, listed + 1);
            }
        }
        let fraction = |along, side| scaled(1 << 16, along, side).min(0xffff) as u16;
        let uv =
            Uv::new(fraction(position.x.0, self.size.x.0), fraction(position.y.0, self.size.y.0));
        let index = self.counts.vertex_count as usize;
        self.mesh.positions.set(index, position);
        self.mesh.uvs.set(index, uv);
        self.mesh.influences.set(index, knots.get(..listed).unwrap_or_default());
        self.counts.vertex_count += 1;
    }

    #[inline(never)]
    pub fn triangle(&mut self, corners: [u32; 3]) {
        if let Some(slot) = self.mesh.triangles.get_mut(self.counts.triangle_count as usize) {
            *slot = corners;
            self.counts.triangle_count += 1;
        }
    }

    /// Adds the two triangles of a quadrilateral, split from its first corner to its third.
    pub fn quad(&mut self, [a, b, c, d]: [u32; 4]) {
        self.triangle([a, b, c]);
        self.triangle([a, c, d]);
    }

    pub fn finish(self, hull_count: u32) -> FlatCounts {
        FlatCounts { hull_count, ..self.counts }
    }
}

pub(super) fn check_size(size: Vec2) -> Result<()> {
    ensure(size.x.0 > 0 && size.y.0 > 0 && size.in_range(), ErrorKind::InvalidSize.of(&c"size"))
}

/// `value × part / whole` to nearest, where that fits; 0 for a whole of 0.
#[inline(never)]
pub(super) fn scaled(value: i32, part: i32, whole: i32) -> i32 {
    div_nearest(mul(value, part), whole).unwrap_or(0) as i32
}
