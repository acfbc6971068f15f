//! Skinning with AVX2, a chunk of vertices at a time and in three passes, so that none waits on
//! another's latency: check the inputs, blend and apply the matrices, normalise the directions.
//!
//! Every unsafe function here needs AVX2, a consistent [`Job`] and vertices that lie inside it.

mod directions;
mod inputs;

use core::arch::x86_64::*;
use core::mem::MaybeUninit;
use core::ops::Range;

use super::format::Entry;
use super::{BLOCK, Job, Raw};
use inputs::Gathered;

const CHUNK: usize = 4 * BLOCK;

/// A direction before it is normalised: x, y and z in the high halves of three 64-bit lanes.
type Staged = [MaybeUninit<__m256i>; CHUNK];

#[target_feature(enable = "avx2")]
pub(super) unsafe fn skin(job: &Job<'_>, start: usize) -> usize {
    if job.tables.points.len() > inputs::MOST_ENTRIES {
        return start;
    }
    // SAFETY: the caller's promise.
    unsafe {
        match (job.joints[1].is_empty(), cfg!(feature = "float") && job.float) {
            (true, false) => chunks::<1, false>(job, start),
            (true, true) => chunks::<1, true>(job, start),
            (false, false) => chunks::<2, false>(job, start),
            (false, true) => chunks::<2, true>(job, start),
        }
    }
}

#[target_feature(enable = "avx2")]
unsafe fn chunks<const SETS: usize, const FLOAT: bool>(job: &Job<'_>, mut start: usize) -> usize {
    let mut gathered = Gathered::<SETS>::new();
    let mut staged = [[MaybeUninit::uninit(); CHUNK]; 2];
    let wanted = [!job.posed[1].is_empty(), !job.posed[2].is_empty()];
    while job.len() - start >= BLOCK {
        let chunk = start..start + ((job.len() - start) / BLOCK * BLOCK).min(CHUNK);
        // SAFETY: the chunk is whole blocks inside the job, and each pass follows the one it needs.
        unsafe {
            if !(gathered.gather(job, chunk.clone()) & inputs::is_safe(job, chunk.clone())) {
                break;
            }
            let place = match wanted {
                [false, false] => place::<SETS, FLOAT, false, false>,
                [true, false] => place::<SETS, FLOAT, true, false>,
                [false, true] => place::<SETS, FLOAT, false, true>,
                [true, true] => place::<SETS, FLOAT, true, true>,
            };
            place(job, chunk.clone(), &gathered, &mut staged);
            if wanted[0] && !core::ptr::eq(job.tables.points, job.tables.normals) {
                transform_normals(job, chunk.clone(), &gathered, &mut staged[0]);
            }
            for (staged, out) in staged.iter().zip(&job.posed[1..]) {
                if !out.is_empty() {
                    directions::normalize::<FLOAT>(staged, out, chunk.clone());
                }
            }
        }
        start = chunk.end;
    }
    start
}

/// Writes the positions, and stages the directions.
#[target_feature(enable = "avx2")]
unsafe fn place<const SETS: usize, const FLOAT: bool, const NORMALS: bool, const TANGENTS: bool>(
    job: &Job<'_>,
    chunk: Range<usize>,
    gathered: &Gathered<SETS>,
    [normals, tangents]: &mut [Staged; 2],
) {
    let Job { tables, rest, posed: [out, ..], .. } = *job;
    let translation_scale = _mm256_set1_epi32(tables.translation_scale);
    let factor_bits = _mm256_set1_epi64x(tables.factor_bits.into());
    let half = _mm256_set1_epi64x(1_i64.wrapping_shl(tables.factor_bits) >> 1);
    let low_halves = _mm256_setr_epi32(0, 2, 4, 6, 0, 2, 4, 6);
    for (slot, vertex) in (0..CHUNK).zip(chunk) {
        // SAFETY: the vertex is inside every stream that is used, and its influences are gathered.
        unsafe {
            let matrix = Matrix::blend(tables.points, gathered, slot);
            let moved = _mm256_add_epi64(_mm256_mul_epi32(matrix.0[3], translation_scale), half);
            let wide = _mm256_add_epi64(matrix.times(&rest[0], vertex), moved);
            let point =
                _mm256_permutevar8x32_epi32(_mm256_srlv_epi64(wide, factor_bits), low_halves);
            let mut point = _mm256_castsi256_si128(point);
            if FLOAT {
                let step = _mm_set1_ps(1.0 / 65536.0);
                point = _mm_castps_si128(_mm_mul_ps(_mm_cvtepi32_ps(point), step));
            }
            if NORMALS {
                normals[slot].write(matrix.times(&rest[1], vertex));
            }
            if TANGENTS {
                tangents[slot].write(matrix.times(&rest[2], vertex));
            }
            store_triple(&out, vertex, point);
        }
    }
}

/// Stages the normals from their own matrices.
#[target_feature(enable = "avx2")]
unsafe fn transform_normals<const SETS: usize>(
    job: &Job<'_>,
    chunk: Range<usize>,
    gathered: &Gathered<SETS>,
    normals: &mut Staged,
) {
    for (slot, vertex) in (0..CHUNK).zip(chunk) {
        // SAFETY: as in `place`; both tables have one length.
        let normal = unsafe {
            Matrix::blend(job.tables.normals, gathered, slot).times(&job.rest[1], vertex)
        };
        normals[slot].write(normal);
    }
}

#[inline]
#[target_feature(enable = "avx2")]
unsafe fn store_triple(out: &Raw<'_>, vertex: usize, triple: __m128i) {
    let first = out.address(vertex).cast::<i32>();
    // SAFETY: these are the element's 12 bytes.
    unsafe {
        _mm_storel_epi64(first.cast(), triple);
        first.add(2).write(_mm_extract_epi32::<2>(triple));
    }
}

/// A blended matrix: four columns, each in the low halves of three 64-bit lanes.
struct Matrix([__m256i; 4]);

impl Matrix {
    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn blend<const SETS: usize>(
        table: &[Entry],
        gathered: &Gathered<SETS>,
        slot: usize,
    ) -> Self {
        let entry = |offset: u16| {
            // SAFETY: `gather` checked every offset against the table.
            unsafe {
                let first = table.as_ptr().cast::<u64>().add(offset.into()).cast::<__m256i>();
                [_mm256_loadu_si256(first), _mm256_loadu_si256(first.add(1))]
            }
        };
        let mut sums = entry(gathered.heavy[slot][0]);
        for (offsets, weights) in gathered.offsets.iter().zip(&gathered.weights) {
            for (&offset, &weight) in offsets[slot].iter().zip(&weights[slot]) {
                for (sum, words) in sums.iter_mut().zip(entry(offset)) {
                    *sum =
                        _mm256_add_epi32(*sum, _mm256_madd_epi16(words, _mm256_set1_epi32(weight)));
                }
            }
        }
        let [x_y, t_z] = sums;
        Self([x_y, _mm256_srli_epi64::<32>(x_y), _mm256_srli_epi64::<32>(t_z), t_z])
    }

    /// The linear part times one element of a stream, in 64-bit lanes.
    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn times(&self, stream: &Raw<'_>, vertex: usize) -> __m256i {
        // SAFETY: the vertex is inside the stream.
        let vector = unsafe { &*stream.address(vertex) };
        let term = |axis: usize| _mm256_mul_epi32(self.0[axis], _mm256_set1_epi32(vector[axis]));
        _mm256_add_epi64(_mm256_add_epi64(term(0), term(1)), term(2))
    }
}
