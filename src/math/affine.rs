//! Affine maps: world and skinning matrices.

use core::array::from_fn;
use core::ops::Mul;

use super::kernel::{
    Products, Reciprocal, dot_saturating, fit, mul, round_shift, saturate, shrink,
};
use super::work::{V2, V3};
use super::{Dir2, Dir3, Vec2, Vec3};

/// 1 in the linear part.
pub(super) const LINEAR_ONE: i32 = 1 << 24;

/// An affine map of the plane, acting on column vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct Affine2 {
    /// Each row is two Q8.24 factors (16777216 is 1) and then a Q16.16 translation.
    pub rows: [[i32; 3]; 2],
}

/// An affine map of space, acting on column vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct Affine3 {
    /// Each row is three Q8.24 factors (16777216 is 1) and then a Q16.16 translation.
    pub rows: [[i32; 4]; 3],
}

macro_rules! affine {
    ($name:ident, $vector:ident, $direction:ident, $work:ident, $n:literal, $($axis:literal),+) => {
        impl $name {
            /// The map that changes nothing.
            pub const IDENTITY: Self = Self::from_translation($vector::ZERO);

            /// The map that only moves.
            pub const fn from_translation(translation: $vector) -> Self {
                let mut rows = [[0; $n + 1]; $n];
                let mut axis = 0;
                while axis < $n {
                    rows[axis][axis] = LINEAR_ONE;
                    rows[axis][$n] = translation.to_bits()[axis];
                    axis += 1;
                }
                Self { rows }
            }

            /// Where the origin goes.
            #[inline]
            pub fn translation(&self) -> $vector {
                $vector::from_bits(self.column($n))
            }

            /// Where a point goes, saturated.
            pub fn transform_point(&self, point: $vector) -> $vector {
                $vector::from_bits(self.apply(point.to_bits(), true).map(saturate))
            }

            /// Where a point goes, if that is strictly within ±16384.
            pub fn checked_transform_point(&self, point: $vector) -> Option<$vector> {
                let mut moved = [0; $n];
                for (out, row) in moved.iter_mut().zip(&self.rows) {
                    *out = fit(Self::row_times(row, point.to_bits()) + i64::from(row[$n]))?;
                }
                Some($vector::from_bits(moved)).filter(|moved| moved.in_range())
            }

            /// What an offset becomes, saturated. The translation plays no part.
            pub fn transform_vector(&self, offset: $vector) -> $vector {
                $vector::from_bits(self.apply(offset.to_bits(), false).map(saturate))
            }

            /// Where a direction points afterwards, unless the map flattens it to nothing.
            pub fn transform_direction(&self, direction: $direction) -> Option<$direction> {
                $work::along(self.apply(direction.to_bits(), false)).direction().map($work::to_dir)
            }

            /// `first` and then this map, if the factors fit and the translation is in range.
            pub fn checked_mul(&self, first: &Self) -> Option<Self> {
                let mut product = *first;
                product.place_under(self).then_some(product)
            }

            /// [`Self::checked_mul`] in place, with `parent` on the left. Failing spoils this map.
            #[must_use]
            pub(crate) fn place_under(&mut self, parent: &Self) -> bool {
                let mut fits = true;
                for index in 0..$n + 1 {
                    let column = self.column(index);
                    for (out, row) in self.rows.iter_mut().zip(&parent.rows) {
                        let offset = if index == $n { row[$n] } else { 0 };
                        let entry = fit(Self::row_times(row, column) + i64::from(offset));
                        (out[index], fits) = (entry.unwrap_or(0), fits && entry.is_some());
                    }
                }
                fits && self.translation().in_range()
            }

            /// Whether the map turns right-handed space into left-handed.
            pub fn is_mirrored(&self) -> bool {
                self.adjugate().1 < 0
            }

            /// The map that undoes this one, if there is one whose factors are within ±128 and
            /// whose translation is in range.
            pub fn inverse(&self) -> Option<Self> {
                let (adjugate, determinant) = self.adjugate();
                let divisor = Reciprocal::of(determinant.unsigned_abs())?;
                let mut inverse = Self { rows: [[0; $n + 1]; $n] };
                for (row, cofactors) in inverse.rows.iter_mut().zip(adjugate) {
                    for (factor, cofactor) in row.iter_mut().zip(cofactors) {
                        let size = fit(divisor.times(cofactor, 48))?;
                        *factor = if determinant < 0 { size.checked_neg()? } else { size };
                    }
                }
                let back = inverse.checked_transform_point(self.translation())?;
                for (row, offset) in inverse.rows.iter_mut().zip(back.to_bits()) {
                    row[$n] = -offset;
                }
                Some(inverse)
            }

            /// The image of one axis in Q8.24, or past the axes the translation.
            #[inline(always)]
            pub(crate) fn column(&self, index: usize) -> [i32; $n] {
                [$(self.rows[$axis][index.min($n)]),+]
            }

            inline_on_64_bit!(
                /// The image of a raw vector, in its own format.
                fn apply(&self, vector: [i32; $n], translate: bool) -> [i64; $n] {
                    let mut image = [0; $n];
                    for (out, row) in image.iter_mut().zip(&self.rows) {
                        let linear = round_shift(dot_saturating([$(row[$axis]),+], vector), 24);
                        *out = linear + if translate { row[$n].into() } else { 0 };
                    }
                    image
                }
            );

            /// One row's factors times a raw vector, in the vector's format. A sum that wraps is
            /// still past 2⁶², so it does not fit either way and needs no saturation.
            #[inline(always)]
            fn row_times(row: &[i32; $n + 1], vector: [i32; $n]) -> i64 {
                (1_i64 << 23) $(.plus(row[$axis], vector[$axis]))+ >> 24
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::IDENTITY
            }
        }

        /// The right-hand map, and then the left-hand one, saturated.
        impl Mul for $name {
            type Output = Self;
            fn mul(self, first: Self) -> Self {
                let mut product = self;
                for column in 0..=$n {
                    let image = self.apply(first.column(column), column == $n);
                    $(product.rows[$axis][column] = saturate(image[$axis]);)+
                }
                product
            }
        }
    };
}

affine!(Affine2, Vec2, Dir2, V2, 2, 0, 1);
affine!(Affine3, Vec3, Dir3, V3, 3, 0, 1, 2);

impl Affine2 {
    /// The adjugate and the determinant, which has 24 more fraction bits.
    fn adjugate(&self) -> ([[i32; 2]; 2], i64) {
        let [[a, b, _], [c, d, _]] = self.rows;
        ([[d, b.saturating_neg()], [c.saturating_neg(), a]], mul(a, d) - mul(b, c))
    }
}

impl Affine3 {
    /// The adjugate at a size that fits, and the determinant with 24 more fraction bits.
    fn adjugate(&self) -> ([[i32; 3]; 3], i64) {
        let [x, y, z] = self.axes();
        let wide = [y.cross_wide(z), z.cross_wide(x), x.cross_wide(y)];
        let (flat, _) = shrink::<9>(from_fn(|index| wide[index / 3][index % 3]));
        let rows: [[i32; 3]; 3] = from_fn(|row| from_fn(|column| flat[3 * row + column]));
        (rows, dot_saturating(rows[0], x.to_array()))
    }

    /// The images of the three axes, in Q8.24.
    #[inline]
    pub(crate) fn axes(&self) -> [V3; 3] {
        let [x, y, z] = self.rows;
        [V3::new(x[0], y[0], z[0]), V3::new(x[1], y[1], z[1]), V3::new(x[2], y[2], z[2])]
    }
}
