//! One lane, which defines every operation, and is what a microcontroller runs.

use crate::StreamMut;
use crate::math::kernel::{Products, leading_zeros, mul, mul_unsigned};
use crate::simd::lanes::{Lanes, Wide, inlined, operators, quad_mut, word_at_byte};

#[derive(Clone, Copy)]
pub(crate) struct Scalar(pub i32);

#[derive(Clone, Copy)]
pub(crate) struct WideScalar(pub i64);

operators! { Scalar:
    Add::add(a, b: Self) = Self(a.0.wrapping_add(b.0));
    Sub::sub(a, b: Self) = Self(a.0.wrapping_sub(b.0));
    Mul::mul(a, b: Self) = Self(a.0.wrapping_mul(b.0));
    BitAnd::bitand(a, b: Self) = Self(a.0 & b.0);
    BitOr::bitor(a, b: Self) = Self(a.0 | b.0);
    BitXor::bitxor(a, b: Self) = Self(a.0 ^ b.0);
    Shl::shl(a, bits: u32) = Self(a.0.wrapping_shl(bits));
    Shr::shr(a, bits: u32) = Self(a.0.wrapping_shr(bits));
    Neg::neg(a) = Self(a.0.wrapping_neg());
    Not::not(a) = Self(!a.0);
}

impl Lanes for Scalar {
    const COUNT: usize = 1;
    type Wide = WideScalar;

    #[inline(never)]
    fn out_of_line<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    inlined! {
        fn splat(value: i32) -> Self {
            Self(value)
        }
        fn from_fn(mut lane: impl FnMut(usize) -> i32) -> Self {
            Self(lane(0))
        }
        fn lane(self, _index: usize) -> i32 {
            self.0
        }
        fn load_whole(words: &[i32]) -> Option<Self> {
            words.first().map(|&word| Self(word))
        }
        fn store_whole(self, words: &mut [i32]) -> Option<()> {
            words.first_mut().map(|word| *word = self.0)
        }
        fn gather_bytes(bytes: &[u8], offset: Self) -> Self {
            Self(word_at_byte(bytes, offset.0))
        }
        fn look_up(self, table: &[i32; 8]) -> Self {
            Self(table[self.0 as usize % 8])
        }
        fn load_quads<'a>(quad: impl Fn(usize) -> &'a [i32; 4]) -> [Self; 4] {
            let &[a, b, c, d] = quad(0);
            [Self(a), Self(b), Self(c), Self(d)]
        }
        fn store_quads<const N: usize>(
            [a, b, c, d]: [Self; 4],
            records: &mut [[i32; N]],
            field: usize,
            index: impl Fn(usize) -> usize,
        ) {
            if let Some(quad) = quad_mut(records, index(0), field) {
                *quad = [a.0, b.0, c.0, d.0];
            }
        }
        fn load_triples(triples: &[[i32; 3]]) -> Option<[Self; 3]> {
            triples.first().map(|&[x, y, z]| [Self(x), Self(y), Self(z)])
        }
        fn store_triples([x, y, z]: [Self; 3], out: &mut StreamMut<'_, [i32; 3]>, first: usize) {
            out.set(first, [x.0, y.0, z.0]);
        }
        fn join_quads<'a>(quad: impl Fn(usize) -> &'a [i32; 4]) -> Self {
            Self(quad(0)[0])
        }
        fn store_quad(self, _which: usize, quad: &mut [i32; 4]) {
            quad[0] = self.0;
        }
        fn spread(self, _word: usize) -> Self {
            self
        }
        fn shr_unsigned(self, bits: u32) -> Self {
            Self((self.0 as u32).wrapping_shr(bits) as i32)
        }
        fn shl_by(self, bits: Self) -> Self {
            Self(self.0.unbounded_shl(bits.0 as u32))
        }
        fn shr_by(self, bits: Self) -> Self {
            Self(self.0.unbounded_shr(bits.0 as u32))
        }
        fn shr_unsigned_by(self, bits: Self) -> Self {
            Self((self.0 as u32).unbounded_shr(bits.0 as u32) as i32)
        }
        fn leading_zeros(self) -> Self {
            Self(if self.0 == 0 { 32 } else { leading_zeros(self.0 as u32) as i32 })
        }
        fn min(self, other: Self) -> Self {
            Self(self.0.min(other.0))
        }
        fn max(self, other: Self) -> Self {
            Self(self.0.max(other.0))
        }
        fn max_unsigned(self, other: Self) -> Self {
            Self((self.0 as u32).max(other.0 as u32) as i32)
        }
        fn abs(self) -> Self {
            Self(self.0.wrapping_abs())
        }
        fn equals(self, other: Self) -> Self {
            Self(-i32::from(self.0 == other.0))
        }
        fn greater_than(self, other: Self) -> Self {
            Self(-i32::from(self.0 > other.0))
        }
        fn select(self, negative: Self, other: Self) -> Self {
            if self.0 < 0 { negative } else { other }
        }
        fn sign_bits(self) -> u32 {
            self.0 as u32 >> 31
        }
        fn times(self, other: Self) -> WideScalar {
            WideScalar(mul(self.0, other.0))
        }
        fn times_unsigned(self, other: Self) -> WideScalar {
            WideScalar(mul_unsigned(self.0 as u32, other.0 as u32) as i64)
        }
        fn dot_halves(self, other: Self) -> Self {
            (self << 16 >> 16) * (other << 16 >> 16) + (self >> 16) * (other >> 16)
        }
        fn scaled_halves(self, factor: Self) -> Self {
            let half = |a: Self, b: Self| ((a >> 16) * (b >> 16) + Self(1 << 14)) >> 15;
            half(self, factor) << 16 | half(self << 16, factor << 16) & Self(0xffff)
        }
        #[cfg(feature = "float")]
        fn to_f32_bits(self, fraction_bits: u32) -> Self {
            Self((self.0 as f32 * f32::from_bits((127 - fraction_bits) << 23)).to_bits() as i32)
        }
    }
}

operators! { WideScalar:
    Add::add(a, b: Self) = Self(a.0.wrapping_add(b.0));
    Sub::sub(a, b: Self) = Self(a.0.wrapping_sub(b.0));
    BitOr::bitor(a, b: Self) = Self(a.0 | b.0);
    Shl::shl(a, bits: u32) = Self(a.0.wrapping_shl(bits));
    Shr::shr(a, bits: u32) = Self((a.0 as u64).wrapping_shr(bits) as i64);
}

impl Wide<Scalar> for WideScalar {
    inlined! {
        fn splat(value: i64) -> Self {
            Self(value)
        }
        fn from_halves(low: Scalar, high: Scalar) -> Self {
            Self(i64::from(high.0) << 32 | i64::from(low.0 as u32))
        }
        fn plus(self, a: Scalar, b: Scalar) -> Self {
            Self(self.0.plus(a.0, b.0))
        }
        fn minus(self, a: Scalar, b: Scalar) -> Self {
            Self(self.0.minus(a.0, b.0))
        }
        fn narrow(self, bits: u32) -> Scalar {
            Scalar((self >> bits).0 as i32)
        }
        fn shl_by(self, bits: Scalar) -> Self {
            self << bits.0 as u32
        }
        fn shr_by(self, bits: Scalar) -> Self {
            self >> bits.0 as u32
        }
        fn total(self) -> i64 {
            self.0
        }
    }
}
