//! Voxel grids

use crate::error::{ErrorKind, Result, ensure};
use crate::ffi::boundary::{Claims, read};
use crate::image::{VoxelGrid, Voxels};
use crate::math::Fx;

/// A density for each voxel of a grid: x runs fastest, then y, then z.
///
/// @buffers densities[density_count]
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_voxels {
    /// The densities.
    pub densities: *const Fx,
    /// Their number: what sinew_voxel_grid_densities_len gives.
    pub density_count: usize,
    /// Where the voxels lie.
    pub grid: VoxelGrid,
    /// Must be 0.
    pub reserved: u32,
}

impl sinew_voxels {
    /// Takes one claim.
    pub(in crate::ffi) unsafe fn borrow<'a, const N: usize>(
        &self,
        claims: &mut Claims<N>,
    ) -> Result<Voxels<'a>> {
        ensure(self.reserved == 0, ErrorKind::ReservedNotZero.of(&c"voxels"))?;
        let densities = unsafe { claims.slice(self.densities, self.density_count, &c"densities")? };
        Voxels::new(self.grid, densities)
    }
}

/// The number of densities that a grid holds, saturated; 0 for a null or misaligned pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_voxel_grid_densities_len(grid: *const VoxelGrid) -> usize {
    unsafe { read(grid, &c"grid") }.map_or(0, |grid| grid.densities_len())
}
