//! Binding's options, and the grid and the scratch that follow from them.

use super::scratch::Plan;
use crate::error::{ErrorKind, Result, ensure};
use crate::image::VoxelGrid;
use crate::math::Fx;
use crate::mesh::{MAX_INFLUENCES, Mesh};

/// Empty voxels around the mesh, so that a voxel near it has all of its neighbours.
pub(super) const MARGIN: i32 = 2;
pub(super) const MOST_RESOLUTION: u32 = 512;

/// Options for [`bind`](super::bind).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct BindOptions {
    /// Voxels along the mesh's longest side, from 8 to 512. Parts closer than two voxels can count
    /// as joined. Default 128.
    pub resolution: u32,
    /// A joint's weight falls as its distance to this power, from 1 to 16. Default 4.
    pub falloff: Fx,
    /// Voxels added to every distance, from 0 to 64, which widens the blend at each joint and
    /// leaves the strongest joint as it is. Default 1.
    pub smoothing: Fx,
    /// The most joints for a vertex, from 1 to 8. Default 4.
    pub max_influences: u32,
}

impl BindOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self { resolution: 128, falloff: Fx::from_int(4), smoothing: Fx::ONE, max_influences: 4 }
    }

    pub(super) fn check(&self) -> Result<()> {
        let check = |valid, name| ensure(valid, ErrorKind::InvalidOption.of(name));
        check((8..=MOST_RESOLUTION).contains(&self.resolution), &c"resolution")?;
        check((Fx::ONE..=Fx::from_int(16)).contains(&self.falloff), &c"falloff")?;
        check((Fx::ZERO..=Fx::from_int(64)).contains(&self.smoothing), &c"smoothing")?;
        check((1..=MAX_INFLUENCES as u32).contains(&self.max_influences), &c"max_influences")
    }
}

impl Default for BindOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// The voxels that binding lays over a mesh, in the mesh's space.
///
/// # Errors
/// `InvalidOption`; `DegenerateMesh` unless two vertices differ.
#[inline(never)]
pub fn bind_grid(mesh: &Mesh<'_>, options: &BindOptions) -> Result<VoxelGrid> {
    options.check()?;
    let bounds = mesh.bounds().filter(|(low, high)| low != high);
    let (low, high) = bounds.ok_or(ErrorKind::DegenerateMesh.of(&c"mesh"))?;
    let longest = (high - low).to_bits().into_iter().fold(1, i32::max) as u32;
    let size = (longest.div_ceil(options.resolution.max(1)) as i32).max(1);
    let voxel = |coordinate: i32| (coordinate + size / 2).div_euclid(size);
    let min = low.to_bits().map(|coordinate| voxel(coordinate) - MARGIN);
    let max = high.to_bits().map(|coordinate| voxel(coordinate) + MARGIN);
    Ok(VoxelGrid::new(min, max, Fx(size)))
}

/// The words of scratch that binding this mesh to this many joints takes: about 1.1 for each voxel
/// of [`bind_grid`], and `max_influences` + 4 for each vertex.
///
/// # Errors
/// As for [`bind_grid`], and `TooLarge`.
pub fn bind_scratch_len(
    mesh: &Mesh<'_>,
    joint_count: usize,
    options: &BindOptions,
) -> Result<usize> {
    Ok(Plan::new(bind_grid(mesh, options)?, mesh.positions().len(), joint_count, options)?.len())
}
