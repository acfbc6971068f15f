//! Borrowed voxel grids.

use crate::error::{ErrorKind, Result, ensure};
use crate::math::kernel::{fit, mul};
use crate::math::{Fx, Vec3};

/// Where the voxels of a grid lie. Voxel `i` is centred on `i × voxel_size`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct VoxelGrid {
    /// The first voxel along x, y and z.
    pub min: [i32; 3],
    /// The last voxel along x, y and z, included.
    pub max: [i32; 3],
    /// The side of a voxel, above 0. The whole grid lies strictly within ±16384.
    pub voxel_size: Fx,
}

impl VoxelGrid {
    /// The grid from voxel `min` to voxel `max`, both included.
    pub const fn new(min: [i32; 3], max: [i32; 3], voxel_size: Fx) -> Self {
        Self { min, max, voxel_size }
    }

    /// The number of voxels along x, y and z, saturated; 0 where `max` is below `min`.
    pub const fn size(&self) -> [u32; 3] {
        const fn side(min: i32, max: i32) -> u32 {
            if max < min { 0 } else { max.abs_diff(min).saturating_add(1) }
        }
        let Self { min, max, .. } = *self;
        [side(min[0], max[0]), side(min[1], max[1]), side(min[2], max[2])]
    }

    /// The number of densities that the grid holds, saturated.
    pub const fn densities_len(&self) -> usize {
        let [x, y, z] = self.size();
        (x as usize).saturating_mul(y as usize).saturating_mul(z as usize)
    }

    /// The least and greatest corners of the box that the voxels fill, if they are in range.
    pub fn bounds(&self) -> Option<(Vec3, Vec3)> {
        let half = i64::from(self.voxel_size.0 / 2);
        let corner = |voxel: [i32; 3], outwards: i64| {
            let [x, y, z] = voxel.map(|index| fit(mul(index, self.voxel_size.0) + outwards));
            Some(Vec3::from_bits([x?, y?, z?])).filter(|corner| corner.in_range())
        };
        Some((corner(self.min, -half)?, corner(self.max, half)?))
    }
}

/// A density for each voxel of a grid: x runs fastest, then y, then z.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct Voxels<'a> {
    grid: VoxelGrid,
    densities: &'a [Fx],
}

impl<'a> Voxels<'a> {
    /// Checks the densities against the grid.
    ///
    /// # Errors
    /// `DensityMismatch` unless there is a voxel and each has one density; `InvalidVoxelSize`;
    /// `OutOfRange` for a grid that passes ±16384.
    pub fn new(grid: VoxelGrid, densities: &'a [Fx]) -> Result<Self> {
        let matches = !densities.is_empty() && densities.len() == grid.densities_len();
        ensure(matches, ErrorKind::DensityMismatch.of(&c"densities"))?;
        ensure(grid.voxel_size > Fx::ZERO, ErrorKind::InvalidVoxelSize.of(&c"voxel_size"))?;
        ensure(grid.bounds().is_some(), ErrorKind::OutOfRange.of(&c"grid"))?;
        Ok(Self { grid, densities })
    }

    /// Where the voxels lie.
    pub const fn grid(&self) -> VoxelGrid {
        self.grid
    }

    /// Every density, x fastest.
    pub const fn densities(&self) -> &'a [Fx] {
        self.densities
    }

    /// The density of a voxel, if it is in the grid.
    pub fn get(&self, voxel: [i32; 3]) -> Option<Fx> {
        let (VoxelGrid { min, max, .. }, size) = (self.grid, self.grid.size());
        let index = [2, 1, 0].into_iter().try_fold(0, |index: usize, axis: usize| {
            let inside = (min[axis]..=max[axis]).contains(&voxel[axis]);
            inside.then(|| index * size[axis] as usize + voxel[axis].abs_diff(min[axis]) as usize)
        })?;
        self.densities.get(index).copied()
    }
}
