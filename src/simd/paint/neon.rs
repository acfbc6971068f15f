//! Eight texels at a time on 64-bit Arm.

use core::arch::aarch64::*;

use super::lanes::{Lanes, inlined};

#[derive(Clone, Copy)]
pub(super) struct Neon(int16x8_t);

macro_rules! neon {
    ($($body:tt)*) => {
        // SAFETY: this file is compiled only for targets with NEON. Each load and store follows a
        // check of its slice's length.
        unsafe { $($body)* }
    };
}

impl Neon {
    inlined! {
        fn signed(lanes: uint16x8_t) -> Self {
            neon!(Self(vreinterpretq_s16_u16(lanes)))
        }
        fn unsigned(self) -> uint16x8_t {
            neon!(vreinterpretq_u16_s16(self.0))
        }
        fn widen(bytes: uint8x8_t) -> Self {
            neon!(Self::signed(vmovl_u8(bytes)))
        }
        fn narrow(self) -> uint8x8_t {
            neon!(vqmovun_s16(self.0))
        }
    }
}

impl Lanes for Neon {
    const COUNT: usize = 8;

    inlined! {
        fn splat(value: i16) -> Self {
            neon!(Self(vdupq_n_s16(value)))
        }
        fn add(self, other: Self) -> Self {
            neon!(Self(vaddq_s16(self.0, other.0)))
        }
        fn sub(self, other: Self) -> Self {
            neon!(Self(vsubq_s16(self.0, other.0)))
        }
        fn max(self, other: Self) -> Self {
            neon!(Self(vmaxq_s16(self.0, other.0)))
        }
        fn masked(self, mask: Self) -> Self {
            neon!(Self(vandq_s16(self.0, mask.0)))
        }
        fn saturate(self) -> Self {
            Self::widen(self.narrow())
        }
        fn rescale<const SHIFT: i32>(self, factor: i16, offset: i16) -> Self {
            neon!(Self(vmlaq_n_s16(vdupq_n_s16(offset), self.0, factor))).shr::<SHIFT>()
        }
        fn shl<const SHIFT: i32>(self) -> Self {
            neon!(Self(vshlq_n_s16::<SHIFT>(self.0)))
        }
        fn shr<const SHIFT: i32>(self) -> Self {
            neon!(Self::signed(vshrq_n_u16::<SHIFT>(self.unsigned())))
        }
        fn times(self, factor: Self) -> Self {
            neon!(Self(vqrdmulhq_s16(self.0, factor.0)))
        }
        fn levels_times(self, factor: Self) -> Self {
            neon!(Self(vrshrq_n_s16::<7>(vqdmulhq_s16(self.0, factor.0))))
        }
        fn share_of(self, whole: Self) -> Self {
            // Long division, in which the doubled remainder is unsigned and a true test is −1.
            let (mut left, mut quotient) = (self, Self::splat(0));
            for _ in 0..12 {
                let doubled = left.add(left);
                let fits = neon!(Self::signed(vcgeq_u16(doubled.unsigned(), whole.unsigned())));
                left = doubled.sub(whole.masked(fits));
                quotient = quotient.add(quotient).sub(fits);
            }
            quotient
        }
        fn all_equal(self, value: i16) -> bool {
            neon!(vminvq_u16(vceqq_s16(self.0, vdupq_n_s16(value))) != 0)
        }
        fn countdown(count: usize) -> Self {
            Self::splat(count as i16).sub(Self::load(&[0, 1, 2, 3, 4, 5, 6, 7]))
        }
        fn where_positive(self, left: Self) -> Self {
            self.masked(neon!(Self::signed(vcgtzq_s16(left.0))))
        }
        fn ramp(row: i32, columns: &[i32]) -> Self {
            let Some(columns) = columns.first_chunk::<8>() else { return Self::splat(0) };
            neon! {
                let (row, at) = (vdupq_n_s32(row), columns.as_ptr());
                let low = vqmovn_s32(vsubq_s32(row, vld1q_s32(at)));
                Self(vqmovn_high_s32(low, vsubq_s32(row, vld1q_s32(at.add(4))))).max(Self::splat(0))
            }
        }
        fn load(alphas: &[i16]) -> Self {
            let Some(alphas) = alphas.first_chunk::<8>() else { return Self::splat(0) };
            neon!(Self(vld1q_s16(alphas.as_ptr())))
        }
        fn store(self, alphas: &mut [i16]) {
            if let Some(alphas) = alphas.first_chunk_mut::<8>() {
                neon!(vst1q_s16(alphas.as_mut_ptr(), self.0));
            }
        }
        fn load_texels<const SIZE: usize>(bytes: &[u8]) -> [Self; 4] {
            let (zero, at) = (Self::splat(0), bytes.as_ptr());
            neon! {
                match SIZE {
                    _ if bytes.len() < 8 * SIZE => [zero; 4],
                    1 => [Self::widen(vld1_u8(at)), zero, zero, zero],
                    2 => {
                        let uint8x8x2_t(low, high) = vld2_u8(at);
                        [Self::widen(low), Self::widen(high), zero, zero]
                    }
                    3 => {
                        let uint8x8x3_t(r, g, b) = vld3_u8(at);
                        [Self::widen(r), Self::widen(g), Self::widen(b), zero]
                    }
                    _ => {
                        let uint8x8x4_t(r, g, b, a) = vld4_u8(at);
                        [Self::widen(r), Self::widen(g), Self::widen(b), Self::widen(a)]
                    }
                }
            }
        }
        fn store_texels<const SIZE: usize>([r, g, b, a]: [Self; 4], bytes: &mut [u8]) {
            let (len, at) = (bytes.len(), bytes.as_mut_ptr());
            let [r, g, b, a] = [r.narrow(), g.narrow(), b.narrow(), a.narrow()];
            neon! {
                match SIZE {
                    _ if len < 8 * SIZE => {}
                    1 => vst1_u8(at, r),
                    2 => vst2_u8(at, uint8x8x2_t(r, g)),
                    3 => vst3_u8(at, uint8x8x3_t(r, g, b)),
                    _ => vst4_u8(at, uint8x8x4_t(r, g, b, a)),
                }
            }
        }
    }
}
