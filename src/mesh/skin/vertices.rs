//! The attributes that 3D skinning reads and writes.

use crate::math::{Dir3, Vec3};
use crate::{Stream, StreamMut};

crate::simd::skin::fixed_triples!(Vec3, Dir3);

/// A mesh's vertices at rest: positions, and optionally normals and tangents.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct Vertices<'a> {
    pub(super) positions: Stream<'a, Vec3>,
    /// Normals and tangents; empty when absent.
    pub(super) directions: [Stream<'a, Dir3>; 2],
}

/// Room for posed vertices, in fixed point or, with `[f32; 3]` for both types, in floats.
#[derive(Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct VerticesMut<'a, Position = Vec3, Direction = Dir3> {
    pub(super) positions: StreamMut<'a, Position>,
    /// Normals and tangents; empty when absent.
    pub(super) directions: [StreamMut<'a, Direction>; 2],
}

impl<'a> Vertices<'a> {
    /// Positions alone.
    pub fn new(positions: impl Into<Stream<'a, Vec3>>) -> Self {
        Self { positions: positions.into(), directions: Default::default() }
    }

    /// The same with a normal for each vertex.
    #[must_use]
    pub fn with_normals(mut self, normals: impl Into<Stream<'a, Dir3>>) -> Self {
        self.directions[0] = normals.into();
        self
    }

    /// The same with a tangent for each vertex. A handedness beside it is no part of the stream.
    #[must_use]
    pub fn with_tangents(mut self, tangents: impl Into<Stream<'a, Dir3>>) -> Self {
        self.directions[1] = tangents.into();
        self
    }
}

impl<'a, Position: Copy, Direction: Copy> VerticesMut<'a, Position, Direction> {
    /// Room for positions alone.
    pub fn new(positions: impl Into<StreamMut<'a, Position>>) -> Self {
        Self { positions: positions.into(), directions: Default::default() }
    }

    /// The same with room for normals.
    #[must_use]
    pub fn with_normals(mut self, normals: impl Into<StreamMut<'a, Direction>>) -> Self {
        self.directions[0] = normals.into();
        self
    }

    /// The same with room for tangents.
    #[must_use]
    pub fn with_tangents(mut self, tangents: impl Into<StreamMut<'a, Direction>>) -> Self {
        self.directions[1] = tangents.into();
        self
    }
}
