//! Binding's options.

use crate::error::{ErrorKind, Result, ensure};
use crate::math::Fx;
use crate::mesh::{InfluencesMut, MAX_INFLUENCES};

pub(super) const MOST_RESOLUTION: u32 = 512;

/// How weights follow from the bones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub enum BindMethod {
    /// Each vertex takes the nearest bone beneath it, and that diffuses over the surface. Heads and
    /// limbs are stiff, blends are narrow, and influence does not spread across a gap.
    #[default]
    Heat,
    /// Weight falls with the distance through the voxelised body. It is softer, ignores how the
    /// triangles are joined, and needs less scratch.
    Geodesic,
}

/// Options for [`bind`](super::bind).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct BindOptions {
    /// Voxels along the mesh's longest side, from 8 to 512. To the geodesic method, parts closer
    /// than two voxels can count as joined. Default 128.
    pub resolution: u32,
    /// How fast a joint's weight falls, from 1 (soft) to 16 (stiff): by e to this power over one
    /// width of the limb or, with the geodesic method, as its distance to this power. Default 4.
    pub falloff: Fx,
    /// Voxels, from 0 to 64, by which the blend at each joint is widened. Default 1.
    pub smoothing: Fx,
    /// The most joints for a vertex, from 1 to 8. Default 4.
    pub max_influences: u32,
    /// Default [`BindMethod::Heat`].
    pub method: BindMethod,
    /// Whether the heat method keeps loose pieces from bending: a small one moves as one with what
    /// it sits on, and one that lies around a single joint's bone with that joint. Default true.
    pub rigid_pieces: bool,
}

impl BindOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self {
            resolution: 128,
            falloff: Fx::from_int(4),
            smoothing: Fx::ONE,
            max_influences: 4,
            method: BindMethod::Heat,
            rigid_pieces: true,
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        let check = |valid, name| ensure(valid, ErrorKind::InvalidOption.of(name));
        check((8..=MOST_RESOLUTION).contains(&self.resolution), &c"resolution")?;
        check((Fx::ONE..=Fx::from_int(16)).contains(&self.falloff), &c"falloff")?;
        check((Fx::ZERO..=Fx::from_int(64)).contains(&self.smoothing), &c"smoothing")?;
        check_max_influences(self.max_influences)
    }
}

impl Default for BindOptions {
    fn default() -> Self {
        Self::new()
    }
}

pub(super) fn check_max_influences(max_influences: u32) -> Result<()> {
    let valid = (1..=MAX_INFLUENCES as u32).contains(&max_influences);
    ensure(valid, ErrorKind::InvalidOption.of(&c"max_influences"))
}

/// Checks that `out` has `len` vertices, each with room for `max_influences`.
pub(super) fn check_room(out: &InfluencesMut<'_>, len: usize, max_influences: u32) -> Result<()> {
    ensure(out.len() == len, ErrorKind::LengthMismatch.of(&c"out"))?;
    let fits = len == 0 || out.slots() >= max_influences as usize;
    ensure(fits, ErrorKind::TooManyInfluences.of(&c"max_influences"))
}
