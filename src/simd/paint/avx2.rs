//! Sixteen texels at a time on x86-64.

use core::arch::x86_64::*;

use super::Job;
use super::lanes::{Lanes, inlined};

#[target_feature(enable = "avx2")]
pub(super) fn run(job: impl Job) {
    job.run::<Avx2>();
}

/// Private, so that only `run` can put it to work.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

macro_rules! avx2 {
    ($($body:tt)*) => {
        // SAFETY: these methods are reached only from `run`, which requires AVX2. Each load and
        // store is unaligned and follows a check of its slice's length.
        unsafe { $($body)* }
    };
}

/// A shuffle for each 128-bit half, in which `0x80` gives a zero.
macro_rules! shuffle {
    ($vector:expr, |$i:ident| $source:expr) => {{
        let order: [u8; 32] = const {
            let (mut order, mut at) = ([0x80; 32], 0);
            while at < 32 {
                let $i = at as i32 % 16;
                let source: i32 = $source;
                if 0 <= source && source < 16 {
                    order[at] = source as u8;
                }
                at += 1;
            }
            order
        };
        _mm256_shuffle_epi8($vector, _mm256_loadu_si256(order.as_ptr().cast()))
    }};
}

/// One channel of eight RGB texels in each half, from their bytes 0..16 and 8..24.
#[inline(always)]
fn rgb_plane<const CHANNEL: i32>(front: __m256i, back: __m256i) -> Avx2 {
    avx2! {
        Avx2(_mm256_or_si256(
            shuffle!(front, |i| if i % 2 == 0 && i < 8 { i / 2 * 3 + CHANNEL } else { -1 }),
            shuffle!(back, |i| if i % 2 == 0 && i >= 8 { i / 2 * 3 + CHANNEL - 8 } else { -1 }),
        ))
    }
}

/// Sixteen bytes from `FROM` on of eight RGB texels in each half, from their packed planes.
#[inline(always)]
fn rgb_bytes<const FROM: i32>(red_green: __m256i, blue: __m256i) -> __m256i {
    avx2! {
        _mm256_or_si256(
            shuffle!(red_green, |i| (i + FROM) / 3 + (i + FROM) % 3 * 8),
            shuffle!(blue, |i| if (i + FROM) % 3 == 2 { (i + FROM) / 3 } else { -1 }),
        )
    }
}

impl Lanes for Avx2 {
    const COUNT: usize = 16;

    inlined! {
        fn splat(value: i16) -> Self {
            avx2!(Self(_mm256_set1_epi16(value)))
        }
        fn add(self, other: Self) -> Self {
            avx2!(Self(_mm256_add_epi16(self.0, other.0)))
        }
        fn sub(self, other: Self) -> Self {
            avx2!(Self(_mm256_sub_epi16(self.0, other.0)))
        }
        fn max(self, other: Self) -> Self {
            avx2!(Self(_mm256_max_epi16(self.0, other.0)))
        }
        fn masked(self, mask: Self) -> Self {
            avx2!(Self(_mm256_and_si256(self.0, mask.0)))
        }
        fn saturate(self) -> Self {
            avx2!(Self(_mm256_min_epi16(self.max(Self::splat(0)).0, Self::splat(255).0)))
        }
        fn rescale<const SHIFT: i32>(self, factor: i16, offset: i16) -> Self {
            let product = avx2!(Self(_mm256_mullo_epi16(self.0, Self::splat(factor).0)));
            product.add(Self::splat(offset)).shr::<SHIFT>()
        }
        fn shl<const SHIFT: i32>(self) -> Self {
            avx2!(Self(_mm256_slli_epi16::<SHIFT>(self.0)))
        }
        fn shr<const SHIFT: i32>(self) -> Self {
            avx2!(Self(_mm256_srli_epi16::<SHIFT>(self.0)))
        }
        fn times(self, factor: Self) -> Self {
            avx2!(Self(_mm256_mulhrs_epi16(self.0, factor.0)))
        }
        fn levels_times(self, factor: Self) -> Self {
            avx2!(Self(_mm256_mulhi_epi16(self.0, factor.0))).times(Self::splat(1 << 9))
        }
        fn share_of(self, whole: Self) -> Self {
            // Long division. The doubled remainder is unsigned, and its difference signed.
            let (mut left, mut missed) = (self, Self::splat(0));
            for _ in 0..12 {
                let doubled = left.add(left);
                let less = doubled.sub(whole);
                left = avx2!(Self(_mm256_min_epu16(doubled.0, less.0)));
                let short = less.shr::<15>();
                missed = missed.add(missed).add(short);
            }
            Self::splat(4095).sub(missed)
        }
        fn all_equal(self, value: i16) -> bool {
            avx2!(_mm256_movemask_epi8(_mm256_cmpeq_epi16(self.0, Self::splat(value).0)) == -1)
        }
        fn countdown(count: usize) -> Self {
            let lanes = Self::load(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
            Self::splat(count as i16).sub(lanes)
        }
        fn where_positive(self, left: Self) -> Self {
            self.masked(avx2!(Self(_mm256_cmpgt_epi16(left.0, _mm256_setzero_si256()))))
        }
        fn in_texel_order<const SIZE: usize>(self) -> Self {
            // Whole vectors of four-byte texels unpack within their halves.
            if SIZE == 4 { avx2!(Self(_mm256_permute4x64_epi64::<0b11_01_10_00>(self.0))) } else { self }
        }
        fn ramp(row: i32, columns: &[i32]) -> Self {
            let Some(columns) = columns.first_chunk::<16>() else { return Self::splat(0) };
            avx2! {
                let (row, at) = (_mm256_set1_epi32(row), columns.as_ptr().cast::<__m256i>());
                let low = _mm256_sub_epi32(row, _mm256_loadu_si256(at));
                let high = _mm256_sub_epi32(row, _mm256_loadu_si256(at.add(1)));
                let packed = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi32(low, high));
                Self(packed).max(Self::splat(0))
            }
        }
        fn load(alphas: &[i16]) -> Self {
            let Some(alphas) = alphas.first_chunk::<16>() else { return Self::splat(0) };
            avx2!(Self(_mm256_loadu_si256(alphas.as_ptr().cast())))
        }
        fn store(self, alphas: &mut [i16]) {
            if let Some(alphas) = alphas.first_chunk_mut::<16>() {
                avx2!(_mm256_storeu_si256(alphas.as_mut_ptr().cast(), self.0));
            }
        }
        fn load_texels<const SIZE: usize>(bytes: &[u8]) -> [Self; 4] {
            let (zero, at) = (Self::splat(0), bytes.as_ptr());
            avx2! {
                match SIZE {
                    _ if bytes.len() < 16 * SIZE => [zero; 4],
                    1 => [Self(_mm256_cvtepu8_epi16(_mm_loadu_si128(at.cast()))), zero, zero, zero],
                    2 => {
                        let words = Self(_mm256_loadu_si256(at.cast()));
                        [words.and(255), words.shr::<8>(), zero, zero]
                    }
                    3 => {
                        let front = _mm256_loadu2_m128i(at.add(24).cast(), at.cast());
                        let back = _mm256_loadu2_m128i(at.add(32).cast(), at.add(8).cast());
                        let red = rgb_plane::<0>(front, back);
                        [red, rgb_plane::<1>(front, back), rgb_plane::<2>(front, back), zero]
                    }
                    _ => {
                        // The red of four texels, and then their green, blue and alpha.
                        let front = shuffle!(_mm256_loadu_si256(at.cast()), |i| i % 4 * 4 + i / 4);
                        let back = shuffle!(_mm256_loadu_si256(at.add(32).cast()), |i| i % 4 * 4 + i / 4);
                        let (low, high) = (_mm256_unpacklo_epi32(front, back), _mm256_unpackhi_epi32(front, back));
                        [
                            Self(_mm256_unpacklo_epi8(low, zero.0)),
                            Self(_mm256_unpackhi_epi8(low, zero.0)),
                            Self(_mm256_unpacklo_epi8(high, zero.0)),
                            Self(_mm256_unpackhi_epi8(high, zero.0)),
                        ]
                    }
                }
            }
        }
        fn store_texels<const SIZE: usize>([r, g, b, a]: [Self; 4], bytes: &mut [u8]) {
            let (len, at) = (bytes.len(), bytes.as_mut_ptr());
            avx2! {
                let (red_green, blue_alpha) = (_mm256_packus_epi16(r.0, g.0), _mm256_packus_epi16(b.0, a.0));
                match SIZE {
                    _ if len < 16 * SIZE => {}
                    1 => {
                        let (low, high) = (_mm256_castsi256_si128(r.0), _mm256_extracti128_si256::<1>(r.0));
                        _mm_storeu_si128(at.cast(), _mm_packus_epi16(low, high));
                    }
                    2 => _mm256_storeu_si256(at.cast(), shuffle!(red_green, |i| i / 2 + i % 2 * 8)),
                    3 => {
                        _mm256_storeu2_m128i(at.add(24).cast(), at.cast(), rgb_bytes::<0>(red_green, blue_alpha));
                        _mm256_storeu2_m128i(at.add(32).cast(), at.add(8).cast(), rgb_bytes::<8>(red_green, blue_alpha));
                    }
                    _ => {
                        let (even, odd) = (_mm256_packus_epi16(r.0, b.0), _mm256_packus_epi16(g.0, a.0));
                        let (low, high) = (_mm256_unpacklo_epi8(even, odd), _mm256_unpackhi_epi8(even, odd));
                        _mm256_storeu_si256(at.cast(), _mm256_unpacklo_epi16(low, high));
                        _mm256_storeu_si256(at.add(32).cast(), _mm256_unpackhi_epi16(low, high));
                    }
                }
            }
        }
    }
}
