//! How a matrix maps normals, and its rotation: the methods of `polar`, over lanes of joints.

use crate::math::kernel::ONE;
use crate::math::lanes::{Lanes, Wide, each, inverse_root, normalized};

/// The linear part of a matrix, by rows.
pub(super) type Linear<V> = [[V; 3]; 3];

/// √3 in Q2.14: the root sum of squares of a rotation's entries.
const ROOT_THREE: i32 = 28378;
/// The same in Q4.28.
const FINE_ROOT_THREE: i32 = 464_943_848;

/// A matrix whose entry at each row and column is an expression of them.
macro_rules! each_entry {
    ($row:ident, $column:ident => $entry:expr) => {
        each!($row in 0..3 => each!($column in 0..3 => $entry))
    };
}
pub(super) use each_entry;

/// The shift, and then the factor in Q2.30, that bring a vector of this squared length to length 1.
#[inline(always)]
pub(super) fn unit_gain<V: Lanes>(square: V) -> (V, V) {
    let [a, b, c] = each!(bits in [29, 27, 25] => square.shr_unsigned(bits).equals(V::zero()));
    // The mask only tells the compiler that no shift is long.
    let up = -(a + b + c) & V::splat(3);
    (up, inverse_root(square.shl_by(up + up)))
}

/// The matrix at a size whose squares sum to 1 in Q2.30. Zero stays zero.
#[inline(always)]
fn unit<V: Lanes>(matrix: &Linear<V>) -> Linear<V> {
    V::out_of_line(
        #[inline(always)]
        || {
            let mut size = V::zero();
            for entry in matrix.as_flattened() {
                size = size | entry.abs();
            }
            // The largest entry goes to between ⅛ and ¼.
            let up = size.leading_zeros() - V::splat(4);
            let (up, down) = (up.max(V::zero()), (-up).max(V::zero()));
            let (mut matrix, mut square) = (*matrix, V::Wide::splat(0));
            for entry in matrix.as_flattened_mut() {
                *entry = entry.shl_by(up).shr_by(down);
                square = square.plus(*entry, *entry);
            }
            let (up, gain) = unit_gain(square.narrow(30));
            for entry in matrix.as_flattened_mut() {
                *entry = entry.shl_by(up).scaled(gain, 30);
            }
            matrix
        },
    )
}

/// The inverse transpose of a [`unit`] matrix, as another; and a number with its determinant's sign.
#[inline(always)]
fn inverse_transpose<V: Lanes>(matrix: &Linear<V>) -> (Linear<V>, V) {
    V::out_of_line(
        #[inline(always)]
        || {
            let at = |row: usize, column: usize| matrix[row % 3][column % 3];
            let mut cofactors = unit(&each_entry!(i, j => {
                at(i + 1, j + 1).times(at(i + 2, j + 2)).minus(at(i + 1, j + 2), at(i + 2, j + 1)).narrow(29)
            }));
            let mut volume = V::Wide::splat(0);
            for (&entry, &cofactor) in matrix.as_flattened().iter().zip(cofactors.as_flattened()) {
                volume = volume.plus(entry, cofactor);
            }
            let sign = volume.high();
            for cofactor in cofactors.as_flattened_mut() {
                *cofactor = cofactor.negated_where(sign);
            }
            (cofactors, sign)
        },
    )
}

/// The inverse transpose, at a size whose squares sum to 1 in Q2.30.
#[inline(always)]
pub(super) fn exact_normal_matrix<V: Lanes>(matrix: &Linear<V>) -> Linear<V> {
    inverse_transpose(&unit(matrix)).0
}

/// The inverse transpose, at the size of a rotation in Q2.14. `is_modest` says that the matrix is in
/// Q8.24, with no entry past 1⅛.
#[inline(always)]
pub(super) fn normal_matrix<V: Lanes>(matrix: &Linear<V>, is_modest: bool) -> Linear<V> {
    let (near, is_far) = near_normal_matrix(matrix, is_modest);
    if !is_far.any() {
        return near;
    }
    let far = far_normal_matrix(&{ *matrix });
    each_entry!(i, j => is_far.select(far[i][j], near[i][j]))
}

/// [`normal_matrix`] of a matrix that is far from a rotation.
#[inline(always)]
pub(super) fn far_normal_matrix<V: Lanes>(matrix: &Linear<V>) -> Linear<V> {
    let exact = exact_normal_matrix(matrix);
    each_entry!(i, j => exact[i][j].scaled(V::splat(ROOT_THREE), 30))
}

/// [`normal_matrix`] of a matrix that is near a rotation, and a number that is negative for others.
#[inline(always)]
pub(super) fn near_normal_matrix<V: Lanes>(matrix: &Linear<V>, is_modest: bool) -> (Linear<V>, V) {
    /// In Q2.14, a 128th.
    const NEAR: i32 = 128;
    // Nearly every joint is close to a rotation. Its cofactors are then close to its entries, and
    // have the right size already.
    let short = each_entry!(i, j => (matrix[i][j] + V::splat(1 << 8)) >> 9);
    let at = |row: usize, column: usize| short[row % 3][column % 3];
    let cofactors = each_entry!(i, j => {
        (at(i + 1, j + 1) * at(i + 2, j + 2) - at(i + 1, j + 2) * at(i + 2, j + 1) + V::splat(1 << 15)) >> 16
    });
    let mut gaps = V::zero();
    for (&entry, &cofactor) in short.as_flattened().iter().zip(cofactors.as_flattened()) {
        gaps = gaps | (entry - cofactor - cofactor).abs();
    }
    // A matrix that is nearly zero has such cofactors too.
    let size = at(0, 0).abs() | at(0, 1).abs() | at(0, 2).abs();
    let is_far = (V::splat(2 * NEAR - 1) - gaps)
        | (size - V::splat(1 << 14))
        | V::splat(-i32::from(!is_modest));
    (cofactors, is_far)
}

/// The rotation nearest to the matrix or, if it mirrors, to its negative. A matrix that is too flat
/// to have one gets some rotation, since any gives a vertex on one joint its right place.
#[inline(always)]
pub(super) fn rotation_of<V: Lanes>(matrix: &Linear<V>) -> [V; 4] {
    /// In Q2.30. The mean of two that are this close is right to about its square.
    const CLOSE: i32 = 1 << 19;
    const MOST_ITERATIONS: usize = 8;
    let (mut shape, mut is_open, mut sign) = (unit(matrix), V::splat(-1), V::zero());
    for _ in 0..MOST_ITERATIONS {
        let ((inverse, volume), mut gaps) = (inverse_transpose(&shape), V::zero());
        for (entry, &inverse) in shape.as_flattened_mut().iter_mut().zip(inverse.as_flattened()) {
            let gap = (inverse >> 1) - (*entry >> 1);
            (*entry, gaps) = (*entry + (gap & is_open), gaps | gap.abs());
        }
        sign = is_open.select(volume, sign);
        is_open = is_open & gaps.greater_than(V::splat(CLOSE / 2));
        if !is_open.any() {
            break;
        }
        let sized = unit(&shape);
        shape = each_entry!(i, j => is_open.select(sized[i][j], shape[i][j]));
    }
    let factor = V::splat(FINE_ROOT_THREE).negated_where(sign);
    quaternion(each_entry!(i, j => shape[i][j].scaled(factor, 30)))
}

/// The rotation that has this matrix in Q4.28, as `Quat::from_axes` finds it.
#[inline(always)]
fn quaternion<V: Lanes>([[xx, yx, zx], [xy, yy, zy], [xz, yz, zz]]: Linear<V>) -> [V; 4] {
    let one = V::splat(ONE >> 2);
    let times_x = [one + xx - yy - zz, xy + yx, xz + zx, yz - zy];
    let times_y = [xy + yx, one - xx + yy - zz, yz + zy, zx - xz];
    let times_z = [xz + zx, yz + zy, one - xx - yy + zz, xy - yx];
    let times_w = [yz - zy, zx - xz, xy - yx, one + xx + yy + zz];
    normalized(each!(part in 0..4 => zz.select(
        (yy - xx).select(times_x[part], times_y[part]),
        (xx + yy).select(times_z[part], times_w[part]),
    )))
}
