//! The operations that painting needs, and their scalar form, which defines them.

use super::FULL;

/// One 16-bit number for each of `COUNT` texels. No formula overflows a lane.
///
/// A load from a slice that is too short gives zeros, and such a store does nothing.
pub(super) trait Lanes: Copy {
    const COUNT: usize;

    fn splat(value: i16) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// The lanes where `mask` is −1, and zero where it is 0.
    fn masked(self, mask: Self) -> Self;
    /// Clamped to a byte.
    fn saturate(self) -> Self;
    /// `(self × factor + offset) >> SHIFT`, where the sum is unsigned and fits 16 bits.
    fn rescale<const SHIFT: i32>(self, factor: i16, offset: i16) -> Self;
    fn shl<const SHIFT: i32>(self) -> Self;
    /// For lanes that are not negative.
    fn shr<const SHIFT: i32>(self) -> Self;
    /// The product with a Q0.15 factor, halves upwards.
    fn times(self, factor: Self) -> Self;
    /// The product of Q8.7 levels and a Q0.15 factor in whole levels, halves upwards.
    fn levels_times(self, factor: Self) -> Self;
    /// `self / whole` in Q0.12, rounded down and below 1, for `0 <= self <= whole` and `whole > 0`.
    fn share_of(self, whole: Self) -> Self;
    fn all_equal(self, value: i16) -> bool;
    /// `count` in the first lane, and one less in each that follows.
    fn countdown(count: usize) -> Self;
    /// Zero in the lanes where `left` is not above 0. The first lane of `left` always is.
    fn where_positive(self, left: Self) -> Self;

    /// `row − column`, clamped to 0..=FULL.
    fn ramp(row: i32, columns: &[i32]) -> Self;
    fn load(alphas: &[i16]) -> Self;
    fn store(self, alphas: &mut [i16]);
    /// Byte `i` of each `SIZE`-byte texel in element `i`.
    fn load_texels<const SIZE: usize>(bytes: &[u8]) -> [Self; 4];
    /// The reverse of `load_texels`, clamping each lane to a byte.
    fn store_texels<const SIZE: usize>(planes: [Self; 4], bytes: &mut [u8]);

    /// The lanes in the order that `load_texels` gives its texels.
    #[inline(always)]
    fn in_texel_order<const SIZE: usize>(self) -> Self {
        self
    }

    #[inline(always)]
    fn and(self, bits: i16) -> Self {
        self.masked(Self::splat(bits))
    }

    #[inline(always)]
    fn neg(self) -> Self {
        Self::splat(0).sub(self)
    }
}

/// Marks each method `#[inline(always)]`, so that it takes on its caller's target features.
macro_rules! inlined {
    ($($method:item)*) => { $(#[inline(always)] $method)* };
}
#[allow(unused_imports, reason = "only the vector kernels import it")]
pub(super) use inlined;

impl Lanes for i32 {
    const COUNT: usize = 1;

    inlined! {
        fn splat(value: i16) -> Self {
            value.into()
        }
        fn add(self, other: Self) -> Self {
            self + other
        }
        fn sub(self, other: Self) -> Self {
            self - other
        }
        fn max(self, other: Self) -> Self {
            Ord::max(self, other)
        }
        fn masked(self, mask: Self) -> Self {
            self & mask
        }
        fn saturate(self) -> Self {
            // Levels seldom pass a byte, and one test costs a small core less than two.
            if self as u32 > 255 { !self >> 31 & 255 } else { self }
        }
        fn rescale<const SHIFT: i32>(self, factor: i16, offset: i16) -> Self {
            (self * Self::from(factor) + Self::from(offset)) >> SHIFT
        }
        fn shl<const SHIFT: i32>(self) -> Self {
            self << SHIFT
        }
        fn shr<const SHIFT: i32>(self) -> Self {
            self >> SHIFT
        }
        fn times(self, factor: Self) -> Self {
            (self * factor + (1 << 14)) >> 15
        }
        fn levels_times(self, factor: Self) -> Self {
            (self * factor + (1 << 21)) >> 22
        }
        fn share_of(self, whole: Self) -> Self {
            ((self as u32) << 12).checked_div(whole as u32).unwrap_or(0).min(4095) as Self
        }
        fn all_equal(self, value: i16) -> bool {
            self == Self::from(value)
        }
        fn countdown(count: usize) -> Self {
            count as Self
        }
        fn where_positive(self, _: Self) -> Self {
            self
        }
        fn ramp(row: i32, columns: &[i32]) -> Self {
            columns.first().map_or(0, |&column| row.wrapping_sub(column).clamp(0, FULL.into()))
        }
        fn load(alphas: &[i16]) -> Self {
            alphas.first().map_or(0, |&alpha| alpha.into())
        }
        fn store(self, alphas: &mut [i16]) {
            if let Some(alpha) = alphas.first_mut() {
                *alpha = self as i16;
            }
        }
        fn load_texels<const SIZE: usize>(bytes: &[u8]) -> [Self; 4] {
            let byte = |i: usize| bytes.get(i).filter(|_| i < SIZE).map_or(0, |&byte| byte.into());
            [byte(0), byte(1), byte(2), byte(3)]
        }
        fn store_texels<const SIZE: usize>(planes: [Self; 4], bytes: &mut [u8]) {
            let mut store = |i: usize, plane: Self| {
                if let Some(byte) = bytes.get_mut(i).filter(|_| i < SIZE) {
                    *byte = plane.saturate() as u8;
                }
            };
            store(0, planes[0]);
            store(1, planes[1]);
            store(2, planes[2]);
            store(3, planes[3]);
        }
    }
}
