//! A ray's way through the grid, and the density along it.

use core::array::from_fn;

use crate::image::{VoxelGrid, Voxels};
use crate::math::kernel::{Reciprocal, dot_saturating, mul, shift_by, shrink};
use crate::math::work::V3;
use crate::math::{Affine3, Dir3, Vec3};

/// Farther along a ray than any grid reaches.
const BEYOND_ANY_GRID: i64 = 1 << 50;

/// `a × b × 2^bits` to 30 bits, saturated.
pub(super) fn product(a: i64, b: i64, bits: i32) -> i64 {
    let (([a], a_shift), ([b], b_shift)) = (shrink([a]), shrink([b]));
    shift_by(mul(a, b), bits + (a_shift + b_shift) as i32)
}

/// The part of a ray that is inside a grid.
pub(super) struct Path {
    /// Where it enters, in Q34.30 voxels from the centre of the first.
    entry: [i64; 3],
    /// Half a voxel along it, in Q2.30 voxels.
    step: [i32; 3],
    /// Its length in Q48.16 steps.
    steps: i64,
    /// The world length of a step, in Q32.32.
    pub step_length: i64,
}

impl Path {
    /// The ray from `offset` in the world, measured from the grid's origin, unless it misses.
    pub fn through(
        grid: VoxelGrid,
        to_grid: &Affine3,
        offset: Vec3,
        direction: Dir3,
    ) -> Option<Self> {
        let in_grid =
            |vector: [i32; 3]| to_grid.rows.map(|[x, y, z, _]| dot_saturating([x, y, z], vector));
        // Places and distances in the grid's space are Q40.24.
        let origin = in_grid(offset.to_bits()).map(|wide| wide >> 16);
        let ([x, y, z], shift) = shrink(in_grid(direction.to_bits()));
        let (direction, stretch) = V3::new(x, y, z).split()?;
        let (direction, size) = (direction.to_array(), grid.voxel_size.0);
        let center = |voxel: i32| mul(voxel, size) << 8;

        let (mut enter, mut leave) = (0, BEYOND_ANY_GRID);
        for axis in 0..3 {
            let half = i64::from(size) << 7;
            let (low, high) = (
                center(grid.min[axis]) - half - origin[axis],
                center(grid.max[axis]) + half - origin[axis],
            );
            // Less than rounding can make of a ray that runs along a face.
            match Reciprocal::of(direction[axis].unsigned_abs().into())
                .filter(|_| direction[axis].abs() > 64)
            {
                Some(pace) => {
                    let (near, far) = if direction[axis] > 0 { (low, high) } else { (-high, -low) };
                    (enter, leave) =
                        (enter.max(pace.times_wide(near, 30)), leave.min(pace.times_wide(far, 30)));
                }
                None if low > 0 || high < 0 => return None,
                None => {}
            }
        }
        if leave <= enter {
            return None;
        }
        let (per_voxel, sides) = (Reciprocal::of(size as u64)?, grid.size().map(i64::from));
        let entry = from_fn(|axis| {
            let place =
                origin[axis] + product(enter, direction[axis].into(), -30) - center(grid.min[axis]);
            per_voxel.times_wide(place, 22).max(-1 << 30).min(sides[axis] << 30)
        });
        Some(Self {
            entry,
            step: direction.map(|part| part / 2),
            steps: per_voxel.times_wide(leave - enter, 9).min(sides.iter().sum::<i64>() << 17),
            step_length: Reciprocal::of(stretch.into())?.times(size, 69 - shift as i32),
        })
    }

    /// The Q40.24 sum of each step's density, up to the first step that takes it past `enough`.
    pub fn gather(&self, voxels: &Voxels<'_>, enough: i64) -> i64 {
        let (sampler, mut sum, mut start) = (Sampler::new(voxels), 0_i64, self.entry);
        let middle = |start: [i64; 3], fraction: i32| {
            from_fn(|axis| start[axis] + (mul(self.step[axis], fraction) >> 17))
        };
        for _ in 0..self.steps >> 16 {
            sum = sum.saturating_add(sampler.at(middle(start, 1 << 16)));
            if sum > enough {
                return sum;
            }
            start = from_fn(|axis| start[axis] + i64::from(self.step[axis]));
        }
        let rest = self.steps & 0xffff;
        sum.saturating_add((sampler.at(middle(start, rest as i32)) * rest) >> 16)
    }
}

struct Sampler<'a> {
    densities: &'a [crate::math::Fx],
    /// The Q34.30 centre of the last voxel on each axis.
    last: [i64; 3],
    strides: [usize; 3],
}

impl<'a> Sampler<'a> {
    fn new(voxels: &Voxels<'a>) -> Self {
        let size = voxels.grid().size();
        let strides = [1, size[0] as usize, size[0] as usize * size[1] as usize];
        Self {
            densities: voxels.densities(),
            last: size.map(|side| (i64::from(side) - 1) << 30),
            strides,
        }
    }

    /// The Q40.24 density at a place, clamped to the grid and to 0.
    #[inline]
    fn at(&self, place: [i64; 3]) -> i64 {
        let place: [i64; 3] = from_fn(|axis| place[axis].max(0).min(self.last[axis]));
        let first: usize =
            (0..3).map(|axis| (place[axis] >> 30) as usize * self.strides[axis]).sum();
        // On the last voxel the weight of the next is 0, so whatever is read there does not count.
        let voxel = |offset: usize| {
            self.densities.get(first + offset).map_or(0, |density| i64::from(density.0) << 8)
        };
        let between = |axis: usize, from: i64, to: i64| {
            from + (((to - from) * ((place[axis] >> 14) & 0xffff)) >> 16)
        };
        let [_, row, layer] = self.strides;
        let in_row = |offset| between(0, voxel(offset), voxel(offset + 1));
        let in_layer = |offset| between(1, in_row(offset), in_row(offset + row));
        between(2, in_layer(0), in_layer(layer)).max(0)
    }
}
