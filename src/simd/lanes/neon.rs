//! Four lanes with NEON.

use core::arch::aarch64::*;
use core::mem::transmute;

use super::operations::{Lanes, Wide, inlined, operators};
use crate::simd::StreamMut;

macro_rules! neon {
    ($($body:tt)*) => {
        // SAFETY: this file is compiled only for targets with NEON. Memory is touched through
        // references of the size that is moved.
        unsafe { $($body)* }
    };
}

#[derive(Clone, Copy)]
pub(super) struct Vector(int32x4_t);

/// Lanes 0 and 1, and lanes 2 and 3.
#[derive(Clone, Copy)]
pub(super) struct WideVector(int64x2_t, int64x2_t);

impl Vector {
    inlined! {
        fn unsigned(self) -> uint32x4_t {
            neon!(vreinterpretq_u32_s32(self.0))
        }
        fn signed(lanes: uint32x4_t) -> Self {
            neon!(Self(vreinterpretq_s32_u32(lanes)))
        }
        /// NEON reads only a count's low byte, so a larger one must be brought down.
        fn as_count(self) -> Self {
            Self::signed(neon!(vminq_u32(self.unsigned(), vdupq_n_u32(32))))
        }
    }
}

/// Swaps rows and columns.
#[inline(always)]
fn transposed([a, b, c, d]: [int32x4_t; 4]) -> [int32x4_t; 4] {
    neon! {
        let (ac_low, ac_high) = (vzip1q_s32(a, c), vzip2q_s32(a, c));
        let (bd_low, bd_high) = (vzip1q_s32(b, d), vzip2q_s32(b, d));
        [
            vzip1q_s32(ac_low, bd_low),
            vzip2q_s32(ac_low, bd_low),
            vzip1q_s32(ac_high, bd_high),
            vzip2q_s32(ac_high, bd_high),
        ]
    }
}

operators! { Vector:
    Add::add(a, b: Self) = neon!(Self(vaddq_s32(a.0, b.0)));
    Sub::sub(a, b: Self) = neon!(Self(vsubq_s32(a.0, b.0)));
    Mul::mul(a, b: Self) = neon!(Self(vmulq_s32(a.0, b.0)));
    BitAnd::bitand(a, b: Self) = neon!(Self(vandq_s32(a.0, b.0)));
    BitOr::bitor(a, b: Self) = neon!(Self(vorrq_s32(a.0, b.0)));
    BitXor::bitxor(a, b: Self) = neon!(Self(veorq_s32(a.0, b.0)));
    Shl::shl(a, bits: u32) = a.shl_by(Self::splat((bits & 31) as i32));
    Shr::shr(a, bits: u32) = a.shr_by(Self::splat((bits & 31) as i32));
    Neg::neg(a) = neon!(Self(vnegq_s32(a.0)));
    Not::not(a) = neon!(Self(vmvnq_s32(a.0)));
}

impl Lanes for Vector {
    const COUNT: usize = 4;
    type Wide = WideVector;

    #[inline(never)]
    fn out_of_line<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    inlined! {
        fn splat(value: i32) -> Self {
            neon!(Self(vdupq_n_s32(value)))
        }
        fn from_fn(mut lane: impl FnMut(usize) -> i32) -> Self {
            let lanes = [lane(0), lane(1), lane(2), lane(3)];
            neon!(Self(vld1q_s32(lanes.as_ptr())))
        }
        fn lane(self, index: usize) -> i32 {
            let lanes = neon!(transmute::<int32x4_t, [i32; 4]>(self.0));
            lanes[index % 4]
        }
        fn load_whole(words: &[i32]) -> Option<Self> {
            neon!(Some(Self(vld1q_s32(words.first_chunk::<4>()?.as_ptr()))))
        }
        fn store_whole(self, words: &mut [i32]) -> Option<()> {
            neon!(vst1q_s32(words.first_chunk_mut::<4>()?.as_mut_ptr(), self.0));
            Some(())
        }
        fn gather_bytes(bytes: &[u8], offset: Self) -> Self {
            Self::from_fn(|lane| super::records::word_at_byte(bytes, offset.lane(lane)))
        }
        fn look_up(self, table: &[i32; 8]) -> Self {
            let bytes = (self & Self::splat(7)) * Self::splat(0x0404_0404) + Self::splat(0x0302_0100);
            neon! {
                let table = transmute::<[i32; 8], uint8x16x2_t>(*table);
                Self(vreinterpretq_s32_u8(vqtbl2q_u8(table, vreinterpretq_u8_s32(bytes.0))))
            }
        }
        fn load_quads<'a>(quad: impl Fn(usize) -> &'a [i32; 4]) -> [Self; 4] {
            let row = |lane| neon!(vld1q_s32(quad(lane).as_ptr()));
            let [a, b, c, d] = transposed([row(0), row(1), row(2), row(3)]);
            [Self(a), Self(b), Self(c), Self(d)]
        }
        fn store_quads<const N: usize>(
            [a, b, c, d]: [Self; 4],
            records: &mut [[i32; N]],
            field: usize,
            index: impl Fn(usize) -> usize,
        ) {
            for (lane, row) in transposed([a.0, b.0, c.0, d.0]).into_iter().enumerate() {
                if let Some(quad) = super::records::quad_mut(records, index(lane), field) {
                    neon!(vst1q_s32(quad.as_mut_ptr(), row))
                }
            }
        }
        fn load_triples(triples: &[[i32; 3]]) -> Option<[Self; 3]> {
            let triples = triples.first_chunk::<4>()?;
            let int32x4x3_t(x, y, z) = neon!(vld3q_s32(triples.as_ptr().cast()));
            Some([Self(x), Self(y), Self(z)])
        }
        fn store_triples([x, y, z]: [Self; 3], out: &mut StreamMut<'_, [i32; 3]>, first: usize) {
            let out = out.as_stream();
            if out.len().saturating_sub(first) < 4 {
                return;
            }
            let (fields, at) = (int32x4x3_t(x.0, y.0, z.0), |lane| out.address(first + lane).cast());
            // SAFETY: the four elements are inside the stream, which is ours alone.
            unsafe {
                if out.stride() == size_of::<[i32; 3]>() {
                    return vst3q_s32(at(0), fields);
                }
                vst3q_lane_s32::<0>(at(0), fields);
                vst3q_lane_s32::<1>(at(1), fields);
                vst3q_lane_s32::<2>(at(2), fields);
                vst3q_lane_s32::<3>(at(3), fields);
            }
        }
        fn join_quads<'a>(quad: impl Fn(usize) -> &'a [i32; 4]) -> Self {
            neon!(Self(vld1q_s32(quad(0).as_ptr())))
        }
        fn store_quad(self, _which: usize, quad: &mut [i32; 4]) {
            neon!(vst1q_s32(quad.as_mut_ptr(), self.0))
        }
        fn spread(self, word: usize) -> Self {
            Self::splat(self.lane(word))
        }
        fn shr_unsigned(self, bits: u32) -> Self {
            self.shr_unsigned_by(Self::splat((bits % 32) as i32))
        }
        fn shl_by(self, bits: Self) -> Self {
            neon!(Self(vshlq_s32(self.0, bits.as_count().0)))
        }
        fn shr_by(self, bits: Self) -> Self {
            neon!(Self(vshlq_s32(self.0, (-bits.as_count()).0)))
        }
        fn shr_unsigned_by(self, bits: Self) -> Self {
            Self::signed(neon!(vshlq_u32(self.unsigned(), (-bits.as_count()).0)))
        }
        fn leading_zeros(self) -> Self {
            neon!(Self(vclzq_s32(self.0)))
        }
        fn min(self, other: Self) -> Self {
            neon!(Self(vminq_s32(self.0, other.0)))
        }
        fn max(self, other: Self) -> Self {
            neon!(Self(vmaxq_s32(self.0, other.0)))
        }
        fn max_unsigned(self, other: Self) -> Self {
            Self::signed(neon!(vmaxq_u32(self.unsigned(), other.unsigned())))
        }
        fn abs(self) -> Self {
            neon!(Self(vabsq_s32(self.0)))
        }
        fn equals(self, other: Self) -> Self {
            Self::signed(neon!(vceqq_s32(self.0, other.0)))
        }
        fn greater_than(self, other: Self) -> Self {
            Self::signed(neon!(vcgtq_s32(self.0, other.0)))
        }
        fn select(self, negative: Self, other: Self) -> Self {
            neon!(Self(vbslq_s32(vcltzq_s32(self.0), negative.0, other.0)))
        }
        fn sign_bits(self) -> u32 {
            neon!(vaddvq_u32(self.shr_unsigned(31).shl_by(Self::indices()).unsigned()))
        }
        fn any(self) -> bool {
            neon!(vminvq_s32(self.0) < 0)
        }
        fn all(self) -> bool {
            neon!(vmaxvq_s32(self.0) < 0)
        }
        fn times(self, other: Self) -> WideVector {
            neon!(WideVector(
                vmull_s32(vget_low_s32(self.0), vget_low_s32(other.0)),
                vmull_high_s32(self.0, other.0),
            ))
        }
        fn times_unsigned(self, other: Self) -> WideVector {
            let (a, b) = (self.unsigned(), other.unsigned());
            neon!(WideVector(
                vreinterpretq_s64_u64(vmull_u32(vget_low_u32(a), vget_low_u32(b))),
                vreinterpretq_s64_u64(vmull_high_u32(a, b)),
            ))
        }
        fn dot_halves(self, other: Self) -> Self {
            neon! {
                let (a, b) = (vreinterpretq_s16_s32(self.0), vreinterpretq_s16_s32(other.0));
                Self(vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b)))
            }
        }
        fn scaled_halves(self, factor: Self) -> Self {
            neon! {
                let (a, b) = (vreinterpretq_s16_s32(self.0), vreinterpretq_s16_s32(factor.0));
                Self(vreinterpretq_s32_s16(vqrdmulhq_s16(a, b)))
            }
        }
        #[cfg(feature = "float")]
        fn to_f32_bits(self, fraction_bits: u32) -> Self {
            let step = f32::from_bits((127 - fraction_bits) << 23);
            neon!(Self(vreinterpretq_s32_f32(vmulq_n_f32(vcvtq_f32_s32(self.0), step))))
        }
    }
}

impl WideVector {
    /// To the left by each lane's count, or where that is negative to the right, with zeros.
    #[inline(always)]
    fn shifted(self, bits: Self) -> Self {
        let shift = |lanes, bits| {
            neon!(vreinterpretq_s64_u64(vshlq_u64(vreinterpretq_u64_s64(lanes), bits)))
        };
        Self(shift(self.0, bits.0), shift(self.1, bits.1))
    }
}

operators! { WideVector:
    Add::add(a, b: Self) = neon!(Self(vaddq_s64(a.0, b.0), vaddq_s64(a.1, b.1)));
    Sub::sub(a, b: Self) = neon!(Self(vsubq_s64(a.0, b.0), vsubq_s64(a.1, b.1)));
    BitOr::bitor(a, b: Self) = neon!(Self(vorrq_s64(a.0, b.0), vorrq_s64(a.1, b.1)));
    Shl::shl(a, bits: u32) = a.shifted(Self::splat((bits & 63).into()));
    Shr::shr(a, bits: u32) = a.shifted(Self::splat(-i64::from(bits & 63)));
}

impl Wide<Vector> for WideVector {
    inlined! {
        fn splat(value: i64) -> Self {
            neon!(Self(vdupq_n_s64(value), vdupq_n_s64(value)))
        }
        fn from_halves(low: Vector, high: Vector) -> Self {
            neon!(Self(
                vreinterpretq_s64_s32(vzip1q_s32(low.0, high.0)),
                vreinterpretq_s64_s32(vzip2q_s32(low.0, high.0)),
            ))
        }
        fn plus(self, a: Vector, b: Vector) -> Self {
            neon!(Self(
                vmlal_s32(self.0, vget_low_s32(a.0), vget_low_s32(b.0)),
                vmlal_high_s32(self.1, a.0, b.0),
            ))
        }
        fn minus(self, a: Vector, b: Vector) -> Self {
            neon!(Self(
                vmlsl_s32(self.0, vget_low_s32(a.0), vget_low_s32(b.0)),
                vmlsl_high_s32(self.1, a.0, b.0),
            ))
        }
        fn narrow(self, bits: u32) -> Vector {
            let Self(front, back) = self >> bits;
            neon!(Vector(vmovn_high_s64(vmovn_s64(front), back)))
        }
        fn shl_by(self, bits: Vector) -> Self {
            self.shifted(Self::from_halves(bits & Vector::splat(63), Vector::zero()))
        }
        fn shr_by(self, bits: Vector) -> Self {
            self.shifted(Self::from_halves(-(bits & Vector::splat(63)), Vector::zero()))
        }
        fn total(self) -> i64 {
            neon!(vaddvq_s64(vaddq_s64(self.0, self.1)))
        }
    }
}
