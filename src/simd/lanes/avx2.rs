//! Eight lanes with AVX2.

use core::arch::asm;
use core::arch::x86_64::*;
use core::mem::{MaybeUninit, transmute};

use super::operations::{Lanes, Wide, inlined, operators};
use crate::simd::{Stream, StreamMut};

macro_rules! avx2 {
    ($($body:tt)*) => {
        // SAFETY: only `run_on_vectors` names these types, once it has detected AVX2. Memory is
        // touched through references of the size that is moved.
        unsafe { $($body)* }
    };
}

#[derive(Clone, Copy)]
pub(super) struct Vector(__m256i);

/// The products of AVX2 come from the even lanes, so the odd ones take a second register.
#[derive(Clone, Copy)]
pub(super) struct WideVector {
    even: __m256i,
    odd: __m256i,
}

/// The compiler spells these intrinsics out in general terms, and once a branch parts their pieces
/// it makes four instructions of each.
macro_rules! single_instructions {
    ($($name:ident = $mnemonic:literal;)*) => {$(
        #[inline]
        #[target_feature(enable = "avx2")]
        fn $name(a: __m256i, b: __m256i) -> __m256i {
            let result;
            // SAFETY: it is an AVX2 instruction that touches just these registers.
            unsafe {
                asm!(
                    concat!($mnemonic, " {}, {}, {}"),
                    lateout(ymm_reg) result, in(ymm_reg) a, in(ymm_reg) b,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            result
        }
    )*};
}

single_instructions! {
    multiply = "vpmuldq";
    multiply_unsigned = "vpmuludq";
}

inlined! {
    /// A shift's count. The compiler makes an immediate of a constant one.
    fn count(bits: u32) -> __m128i {
        avx2!(_mm_cvtsi32_si128(bits as i32))
    }

    /// Each odd lane, in the even lane below it too.
    fn odd_lanes(lanes: __m256i) -> __m256i {
        avx2!(_mm256_shuffle_epi32::<0xf5>(lanes))
    }

    /// Swaps rows and columns within each half of four registers.
    fn transposed([a, b, c, d]: [__m256i; 4]) -> [__m256i; 4] {
        avx2! {
            let (ab_low, ab_high) = (_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
            let (cd_low, cd_high) = (_mm256_unpacklo_epi32(c, d), _mm256_unpackhi_epi32(c, d));
            [
                _mm256_unpacklo_epi64(ab_low, cd_low),
                _mm256_unpackhi_epi64(ab_low, cd_low),
                _mm256_unpacklo_epi64(ab_high, cd_high),
                _mm256_unpackhi_epi64(ab_high, cd_high),
            ]
        }
    }

    /// Lanes 0, 3 and 6 of the first, 1, 4 and 7 of the second, and 2 and 5 of the third.
    fn woven(a: __m256i, b: __m256i, c: __m256i) -> __m256i {
        avx2!(_mm256_blend_epi32::<0x24>(_mm256_blend_epi32::<0x92>(a, b), c))
    }

    /// # Safety
    /// The processor has AVX2, and eight elements from `first` on may be written.
    pub(in crate::simd) unsafe fn store_triples(
        [x, y, z]: [__m256i; 3],
        out: &Stream<'_, [i32; 3]>,
        first: usize,
    ) {
        // SAFETY: the caller's promise.
        unsafe {
            if out.stride() == size_of::<[i32; 3]>() {
                // Each number goes to the lane that it has in its own vector of the three.
                let x = _mm256_permutevar8x32_epi32(x, _mm256_setr_epi32(0, 3, 6, 1, 4, 7, 2, 5));
                let y = _mm256_permutevar8x32_epi32(y, _mm256_setr_epi32(5, 0, 3, 6, 1, 4, 7, 2));
                let z = _mm256_permutevar8x32_epi32(z, _mm256_setr_epi32(2, 5, 0, 3, 6, 1, 4, 7));
                let packed = [woven(x, y, z), woven(z, x, y), woven(y, z, x)];
                return out.address(first).cast::<[__m256i; 3]>().write_unaligned(packed);
            }
            let pairs = transposed([x, y, z, z]);
            for lane in 0..8 {
                let triple = match lane {
                    ..4 => _mm256_castsi256_si128(pairs[lane % 4]),
                    _ => _mm256_extracti128_si256::<1>(pairs[lane % 4]),
                };
                let words = out.address(first + lane).cast::<i32>();
                _mm_storel_epi64(words.cast(), triple);
                words.add(2).write(_mm_extract_epi32::<2>(triple));
            }
        }
    }

    fn pair(low: &[i32; 4], high: &[i32; 4]) -> __m256i {
        avx2!(_mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast()))
    }
}

operators! { Vector:
    Add::add(a, b: Self) = avx2!(Self(_mm256_add_epi32(a.0, b.0)));
    Sub::sub(a, b: Self) = avx2!(Self(_mm256_sub_epi32(a.0, b.0)));
    Mul::mul(a, b: Self) = avx2!(Self(_mm256_mullo_epi32(a.0, b.0)));
    BitAnd::bitand(a, b: Self) = avx2!(Self(_mm256_and_si256(a.0, b.0)));
    BitOr::bitor(a, b: Self) = avx2!(Self(_mm256_or_si256(a.0, b.0)));
    BitXor::bitxor(a, b: Self) = avx2!(Self(_mm256_xor_si256(a.0, b.0)));
    Shl::shl(a, bits: u32) = avx2!(Self(_mm256_sll_epi32(a.0, count(bits & 31))));
    Shr::shr(a, bits: u32) = avx2!(Self(_mm256_sra_epi32(a.0, count(bits & 31))));
    Neg::neg(a) = Self::zero() - a;
    Not::not(a) = a ^ Self::splat(-1);
}

/// Methods that are one intrinsic of two vectors.
macro_rules! binary {
    ($($method:ident = $intrinsic:ident;)*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            avx2!(Self($intrinsic(self.0, other.0)))
        }
    )*};
}

impl Lanes for Vector {
    const COUNT: usize = 8;
    type Wide = WideVector;

    binary! {
        shl_by = _mm256_sllv_epi32;
        shr_by = _mm256_srav_epi32;
        shr_unsigned_by = _mm256_srlv_epi32;
        min = _mm256_min_epi32;
        max = _mm256_max_epi32;
        max_unsigned = _mm256_max_epu32;
        equals = _mm256_cmpeq_epi32;
        greater_than = _mm256_cmpgt_epi32;
        scaled_halves = _mm256_mulhrs_epi16;
        dot_halves = _mm256_madd_epi16;
    }

    inlined! {
        fn out_of_line<R>(work: impl FnOnce() -> R) -> R {
            #[inline(never)]
            #[target_feature(enable = "avx2")]
            fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
                // A vector on the stack makes the compiler align the whole frame. Registers are
                // otherwise spilled across cache lines, and now and then across two pages.
                let anchor = MaybeUninit::<__m256i>::uninit();
                // SAFETY: it is no instruction.
                unsafe { asm!("/* {} */", in(reg) &anchor, options(readonly, nostack, preserves_flags)) };
                work()
            }
            avx2!(with_avx2(work))
        }
        fn splat(value: i32) -> Self {
            avx2!(Self(_mm256_set1_epi32(value)))
        }
        fn from_fn(mut lane: impl FnMut(usize) -> i32) -> Self {
            let [a, b, c, d] = [lane(0), lane(1), lane(2), lane(3)];
            let [e, f, g, h] = [lane(4), lane(5), lane(6), lane(7)];
            avx2!(Self(_mm256_setr_epi32(a, b, c, d, e, f, g, h)))
        }
        fn lane(self, index: usize) -> i32 {
            let lanes = avx2!(transmute::<__m256i, [i32; 8]>(self.0));
            lanes[index % 8]
        }
        fn load_whole(words: &[i32]) -> Option<Self> {
            avx2!(Some(Self(_mm256_loadu_si256(words.first_chunk::<8>()?.as_ptr().cast()))))
        }
        fn store_whole(self, words: &mut [i32]) -> Option<()> {
            avx2!(_mm256_storeu_si256(words.first_chunk_mut::<8>()?.as_mut_ptr().cast(), self.0));
            Some(())
        }
        fn gather_bytes(bytes: &[u8], offset: Self) -> Self {
            let Some(last) = bytes.len().checked_sub(4) else { return Self::zero() };
            let last = Self::splat(last.min(i32::MAX as usize) as i32);
            let offset = avx2!(Self(_mm256_min_epu32(offset.0, last.0)));
            // SAFETY: the processor has AVX2, and four bytes follow each offset.
            unsafe { Self(_mm256_i32gather_epi32::<1>(bytes.as_ptr().cast(), offset.0)) }
        }
        fn look_up(self, table: &[i32; 8]) -> Self {
            avx2!(Self(_mm256_permutevar8x32_epi32(transmute::<[i32; 8], __m256i>(*table), self.0)))
        }
        fn load_quads<'a>(quad: impl Fn(usize) -> &'a [i32; 4]) -> [Self; 4] {
            let [a, b, c, d] = transposed([
                pair(quad(0), quad(4)),
                pair(quad(1), quad(5)),
                pair(quad(2), quad(6)),
                pair(quad(3), quad(7)),
            ]);
            [Self(a), Self(b), Self(c), Self(d)]
        }
        fn store_quads<const N: usize>(
            [a, b, c, d]: [Self; 4],
            records: &mut [[i32; N]],
            field: usize,
            index: impl Fn(usize) -> usize,
        ) {
            let pairs = transposed([a.0, b.0, c.0, d.0]);
            for lane in 0..8 {
                if let Some(quad) = super::records::quad_mut(records, index(lane), field) {
                    Self(pairs[lane % 4]).store_quad(lane / 4, quad);
                }
            }
        }
        fn load_triples(triples: &[[i32; 3]]) -> Option<[Self; 3]> {
            avx2! {
                let [a, b, c] = transmute::<[[i32; 3]; 8], [__m256i; 3]>(*triples.first_chunk()?);
                Some([
                    Self(_mm256_permutevar8x32_epi32(woven(a, b, c), _mm256_setr_epi32(0, 3, 6, 1, 4, 7, 2, 5))),
                    Self(_mm256_permutevar8x32_epi32(woven(c, a, b), _mm256_setr_epi32(1, 4, 7, 2, 5, 0, 3, 6))),
                    Self(_mm256_permutevar8x32_epi32(woven(b, c, a), _mm256_setr_epi32(2, 5, 0, 3, 6, 1, 4, 7))),
                ])
            }
        }
        fn store_triples([x, y, z]: [Self; 3], out: &mut StreamMut<'_, [i32; 3]>, first: usize) {
            let out = out.as_stream();
            if out.len().saturating_sub(first) >= 8 {
                // SAFETY: the processor has AVX2, and the eight are inside a stream that is ours.
                unsafe { store_triples([x.0, y.0, z.0], &out, first) }
            }
        }
        fn join_quads<'a>(quad: impl Fn(usize) -> &'a [i32; 4]) -> Self {
            Self(pair(quad(0), quad(1)))
        }
        fn store_quad(self, which: usize, quad: &mut [i32; 4]) {
            avx2! {
                let half = match which {
                    0 => _mm256_castsi256_si128(self.0),
                    _ => _mm256_extracti128_si256::<1>(self.0),
                };
                _mm_storeu_si128(quad.as_mut_ptr().cast(), half)
            }
        }
        fn spread(self, word: usize) -> Self {
            avx2!(Self(match word % 4 {
                0 => _mm256_shuffle_epi32::<0x00>(self.0),
                1 => _mm256_shuffle_epi32::<0x55>(self.0),
                2 => _mm256_shuffle_epi32::<0xaa>(self.0),
                _ => _mm256_shuffle_epi32::<0xff>(self.0),
            }))
        }
        fn shr_unsigned(self, bits: u32) -> Self {
            avx2!(Self(_mm256_srl_epi32(self.0, count(bits % 32))))
        }
        fn leading_zeros(self) -> Self {
            // AVX2 cannot count them, but a float's exponent does. With a zero eight bits under the
            // highest, no rounding can carry into it. A negative lane's sign makes the count 0.
            let sparse = self & !self.shr_unsigned(8);
            let float = avx2!(Self(_mm256_castps_si256(_mm256_cvtepi32_ps(sparse.0))));
            (Self::splat(127 + 31) - float.shr_unsigned(23)).clamp(0, 32)
        }
        fn abs(self) -> Self {
            avx2!(Self(_mm256_abs_epi32(self.0)))
        }
        fn select(self, negative: Self, other: Self) -> Self {
            avx2! {
                let (negative, other) = (_mm256_castsi256_ps(negative.0), _mm256_castsi256_ps(other.0));
                Self(_mm256_castps_si256(_mm256_blendv_ps(other, negative, _mm256_castsi256_ps(self.0))))
            }
        }
        fn sign_bits(self) -> u32 {
            avx2!(_mm256_movemask_ps(_mm256_castsi256_ps(self.0)) as u32)
        }
        fn is_zero(self) -> bool {
            avx2!(_mm256_testz_si256(self.0, self.0) != 0)
        }
        fn negated_where(self, sign: Self) -> Self {
            avx2!(Self(_mm256_sign_epi32(self.0, (sign | Self::splat(1)).0)))
        }
        fn times(self, other: Self) -> WideVector {
            avx2!(WideVector {
                even: multiply(self.0, other.0),
                odd: multiply(odd_lanes(self.0), odd_lanes(other.0)),
            })
        }
        fn times_unsigned(self, other: Self) -> WideVector {
            avx2!(WideVector {
                even: multiply_unsigned(self.0, other.0),
                odd: multiply_unsigned(odd_lanes(self.0), odd_lanes(other.0)),
            })
        }
        #[cfg(feature = "float")]
        fn to_f32_bits(self, fraction_bits: u32) -> Self {
            let step = f32::from_bits((127 - fraction_bits) << 23);
            avx2!(Self(_mm256_castps_si256(_mm256_mul_ps(_mm256_cvtepi32_ps(self.0), _mm256_set1_ps(step)))))
        }
    }
}

/// One intrinsic on both registers of a wide vector, with a second operand for each.
macro_rules! on_both {
    ($intrinsic:ident($wide:ident, $even:expr, $odd:expr)) => {
        avx2!(WideVector { even: $intrinsic($wide.even, $even), odd: $intrinsic($wide.odd, $odd) })
    };
}

operators! { WideVector:
    Add::add(a, b: Self) = on_both!(_mm256_add_epi64(a, b.even, b.odd));
    Sub::sub(a, b: Self) = on_both!(_mm256_sub_epi64(a, b.even, b.odd));
    BitOr::bitor(a, b: Self) = on_both!(_mm256_or_si256(a, b.even, b.odd));
    Shl::shl(a, bits: u32) = on_both!(_mm256_sll_epi64(a, count(bits & 63), count(bits & 63)));
    Shr::shr(a, bits: u32) = on_both!(_mm256_srl_epi64(a, count(bits & 63), count(bits & 63)));
}

impl Wide<Vector> for WideVector {
    inlined! {
        fn splat(value: i64) -> Self {
            avx2!(Self { even: _mm256_set1_epi64x(value), odd: _mm256_set1_epi64x(value) })
        }
        fn from_halves(low: Vector, high: Vector) -> Self {
            avx2!(Self {
                even: _mm256_blend_epi32::<0xaa>(low.0, _mm256_slli_epi64::<32>(high.0)),
                odd: _mm256_blend_epi32::<0xaa>(odd_lanes(low.0), high.0),
            })
        }
        fn plus(self, a: Vector, b: Vector) -> Self {
            self + a.times(b)
        }
        fn minus(self, a: Vector, b: Vector) -> Self {
            self - a.times(b)
        }
        fn narrow(self, bits: u32) -> Vector {
            avx2!(Vector(_mm256_blend_epi32::<0xaa>((self >> bits).even, (self << (32 - bits)).odd)))
        }
        fn shl_by(self, bits: Vector) -> Self {
            let bits = Self::from_halves(bits & Vector::splat(63), Vector::zero());
            on_both!(_mm256_sllv_epi64(self, bits.even, bits.odd))
        }
        fn shr_by(self, bits: Vector) -> Self {
            let bits = Self::from_halves(bits & Vector::splat(63), Vector::zero());
            on_both!(_mm256_srlv_epi64(self, bits.even, bits.odd))
        }
        fn total(self) -> i64 {
            avx2! {
                let four = _mm256_add_epi64(self.even, self.odd);
                let two = _mm_add_epi64(_mm256_castsi256_si128(four), _mm256_extracti128_si256::<1>(four));
                _mm_cvtsi128_si64(_mm_add_epi64(two, _mm_unpackhi_epi64(two, two)))
            }
        }
    }
}
