//! The first pass: checks a chunk's inputs, and lays its influences out for the blend.

use core::arch::x86_64::*;
use core::ops::Range;

use super::{CHUNK, Job};
use crate::Stream;

/// An entry's offset, in units of 8 bytes, has to fit 16 bits.
pub(super) const MOST_ENTRIES: usize = 1 << 13;

/// The influences of a chunk.
///
/// The multiply takes signed weights, so one above 32767 counts 65536 too little. A vertex has at
/// most one such `heavy` joint, and its blend starts from that joint's words as they are, which are
/// `65536·a + b`: so `v` is lowered by 1. With no heavy joint it starts from the entry of zeros.
#[repr(C, align(32))]
pub(super) struct Gathered<const SETS: usize> {
    /// `w` in the high half, and `v` in the low.
    pub weights: [[[i32; 4]; CHUNK]; SETS],
    pub offsets: [[[u16; 4]; CHUNK]; SETS],
    /// Only the first of each four is meant.
    pub heavy: [[u16; 4]; CHUNK],
}

impl<const SETS: usize> Gathered<SETS> {
    pub const fn new() -> Self {
        Self {
            weights: [[[0; 4]; CHUNK]; SETS],
            offsets: [[[0; 4]; CHUNK]; SETS],
            heavy: [[0; 4]; CHUNK],
        }
    }

    /// Reads a chunk, and says whether its joints are known and its weights sum to 65535.
    #[inline(never)]
    #[target_feature(enable = "avx2")]
    pub unsafe fn gather(&mut self, job: &Job<'_>, chunk: Range<usize>) -> bool {
        let (joints, weights, zero) = (job.joints, job.weights, _mm256_setzero_si256());
        let (mut highest, mut wrapped, mut sums) = (zero, zero, _mm256_set1_epi16(-1));
        let rounded = |sum| _mm256_srli_epi16::<7>(_mm256_avg_epu16(sum, _mm256_set1_epi16(127)));
        for group in 0..chunk.len().min(CHUNK) / 4 {
            let (slot, vertex) = (4 * group, chunk.start + 4 * group);
            let (mut running, mut heavy) = (zero, zero);
            for set in 0..SETS.min(2) {
                // SAFETY: four vertices from here on are inside the job.
                let (j, w) = unsafe { (four(&joints[set], vertex), four(&weights[set], vertex)) };
                let earlier =
                    _mm256_shufflehi_epi16::<0xff>(_mm256_shufflelo_epi16::<0xff>(running));
                let pairs = _mm256_add_epi16(w, _mm256_slli_epi64::<16>(w));
                running = _mm256_add_epi16(
                    _mm256_add_epi16(pairs, _mm256_slli_epi64::<32>(pairs)),
                    earlier,
                );
                wrapped = _mm256_or_si256(wrapped, _mm256_subs_epu16(w, running));

                let before = match set {
                    0 => _mm256_slli_epi64::<16>(rounded(running)),
                    _ => rounded(_mm256_sub_epi16(running, w)),
                };
                let is_heavy = _mm256_srai_epi16::<15>(w);
                let v = _mm256_add_epi16(_mm256_sub_epi16(rounded(running), before), is_heavy);
                let (even, odd) = (_mm256_unpacklo_epi16(v, w), _mm256_unpackhi_epi16(v, w));

                let used = _mm256_andnot_si256(_mm256_cmpeq_epi16(w, zero), j);
                highest = _mm256_max_epu16(highest, used);
                let offsets = _mm256_add_epi16(_mm256_slli_epi16::<3>(used), _mm256_set1_epi16(8));
                heavy = _mm256_or_si256(heavy, _mm256_and_si256(offsets, is_heavy));
                // SAFETY: four slots from here on are inside the chunk.
                unsafe {
                    let to = self.weights[set].as_mut_ptr().add(slot).cast::<__m256i>();
                    to.write(_mm256_permute2x128_si256::<0x20>(even, odd));
                    to.add(1).write(_mm256_permute2x128_si256::<0x31>(even, odd));
                    self.offsets[set].as_mut_ptr().add(slot).cast::<__m256i>().write(offsets);
                }
            }
            sums = _mm256_and_si256(sums, running);
            heavy = _mm256_or_si256(heavy, _mm256_srli_epi64::<32>(heavy));
            heavy = _mm256_or_si256(heavy, _mm256_srli_epi64::<16>(heavy));
            // SAFETY: as above.
            unsafe { self.heavy.as_mut_ptr().add(slot).cast::<__m256i>().write(heavy) };
        }
        let last_joint = _mm256_set1_epi16((job.tables.points.len() - 2) as i16);
        let faults = _mm256_or_si256(wrapped, _mm256_subs_epu16(highest, last_joint));
        _mm256_testz_si256(faults, faults) & _mm256_testc_si256(sums, _mm256_set1_epi64x(-1 << 48))
            == 1
    }
}

/// Four elements in a row.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn four(stream: &Stream<'_, [u16; 4]>, first: usize) -> __m256i {
    // SAFETY: the caller's promise.
    unsafe {
        if stream.stride() == size_of::<[u16; 4]>() {
            return _mm256_loadu_si256(stream.address(first).cast());
        }
        let at = |index| stream.address(first + index).cast::<i64>().read_unaligned();
        _mm256_setr_epi64x(at(0), at(1), at(2), at(3))
    }
}

/// Whether no position of a chunk is, or can end, out of range.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) unsafe fn is_safe(job: &Job<'_>, chunk: Range<usize>) -> bool {
    let (positions, bound) = (job.rest[0], _mm256_set1_epi32(job.tables.safe_extent as i32));
    let mut largest = bound;
    let mut include =
        |coordinates| largest = _mm256_max_epu32(largest, _mm256_abs_epi32(coordinates));
    if positions.stride() == size_of::<[i32; 3]>() {
        let first = positions.address(chunk.start).cast::<__m256i>();
        // SAFETY: a packed block is three whole vectors.
        (0..chunk.len() / 8 * 3)
            .for_each(|part| include(unsafe { _mm256_loadu_si256(first.add(part)) }));
    } else {
        let three = _mm256_setr_epi32(-1, -1, -1, 0, 0, 0, 0, 0);
        chunk.for_each(|vertex| {
            // SAFETY: the mask keeps to the element.
            include(unsafe { _mm256_maskload_epi32(positions.address(vertex).cast(), three) })
        });
    }
    _mm256_movemask_epi8(_mm256_cmpeq_epi32(largest, bound)) == -1
}
