//! Meshes and influences

use crate::error::Result;
use crate::ffi::base::{sinew_stream, sinew_stream_mut};
use crate::ffi::boundary::Claims;
use crate::mesh::{Influences, InfluencesMut, Mesh};

/// The sum of a vertex's weights.
pub const SINEW_FULL_WEIGHT: u16 = 0xFFFF;
/// The most influences that a vertex can be skinned with.
pub const SINEW_MAX_INFLUENCES: u32 = 8;

/// Positions, and triangles whose front is counter-clockwise. Any triangle soup will do.
///
/// @buffers positions[vertex_count] of sinew_vec3, indices[3 * triangle_count]
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_mesh {
    /// A sinew_vec3 for each vertex, strictly within +-16384.
    pub positions: sinew_stream,
    /// The number of vertices.
    pub vertex_count: usize,
    /// Three vertex indices for each triangle.
    pub indices: *const u32,
    /// The number of triangles.
    pub triangle_count: usize,
}

/// The influences of every vertex, in sets of four as glTF holds them. Each stream's element is four
/// uint16_t. A vertex's weights sum to 65535, and an unused slot has weight 0.
///
/// @buffers joints[] of 4 u16, weights[] of 4 u16, second_joints[] of 4 u16
/// @buffers second_weights[] of 4 u16
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_influences {
    /// The first four joints.
    pub joints: sinew_stream,
    /// Their weights.
    pub weights: sinew_stream,
    /// Four more joints; null if there are none.
    pub second_joints: sinew_stream,
    /// Their weights; null if there are none.
    pub second_weights: sinew_stream,
}

/// Room for the influences of every vertex, laid out as in sinew_influences.
///
/// @buffers joints[] of 4 u16, weights[] of 4 u16, second_joints[] of 4 u16
/// @buffers second_weights[] of 4 u16
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_influences_mut {
    /// The first four joints.
    pub joints: sinew_stream_mut,
    /// Their weights.
    pub weights: sinew_stream_mut,
    /// Four more joints; null to keep to four.
    pub second_joints: sinew_stream_mut,
    /// Their weights; null to keep to four.
    pub second_weights: sinew_stream_mut,
}

impl sinew_mesh {
    /// Takes two claims. A call that visits the whole mesh goes on to `Mesh::checked`.
    pub(in crate::ffi) unsafe fn borrow_unchecked<'a, const N: usize>(
        &self,
        claims: &mut Claims<N>,
    ) -> Result<Mesh<'a>> {
        let positions = unsafe { claims.stream(self.positions, self.vertex_count, &c"positions")? };
        let triangles =
            unsafe { claims.slice(self.indices.cast(), self.triangle_count, &c"indices")? };
        Ok(Mesh::unchecked(positions, triangles))
    }
}

macro_rules! borrow_influences {
    ($name:ident, $view:ident, $stream:ident) => {
        impl $name {
            /// Takes four claims.
            pub(in crate::ffi) unsafe fn borrow<'a, const N: usize>(
                &self,
                claims: &mut Claims<N>,
                count: usize,
            ) -> Result<$view<'a>> {
                let mut set = |stream, name| unsafe { claims.$stream(stream, count, name) };
                let first =
                    $view::new(set(self.joints, &c"joints")?, set(self.weights, &c"weights")?)?;
                if self.second_joints.data.is_null() && self.second_weights.data.is_null() {
                    return Ok(first);
                }
                let joints = set(self.second_joints, &c"second_joints")?;
                first.with_second_set(joints, set(self.second_weights, &c"second_weights")?)
            }
        }
    };
}

borrow_influences!(sinew_influences, Influences, stream);
borrow_influences!(sinew_influences_mut, InfluencesMut, stream_mut);
