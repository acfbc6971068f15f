//! Skinning with NEON: a column of the matrix in each vector, and four directions normalised at once.
//!
//! Every unsafe function here needs a consistent [`Job`] and vertices that lie inside it.

use core::arch::aarch64::*;

use super::format::{Entry, INVERSE_ROOT, TOP_BIT};
use super::{Job, Raw};

#[target_feature(enable = "neon")]
pub(super) unsafe fn skin(job: &Job<'_>, mut start: usize) -> usize {
    while job.len() - start >= 4 {
        let mut staged = [[vdupq_n_s32(0); 4]; 2];
        let [normals, tangents] = &mut staged;
        for (slot, (normal, tangent)) in normals.iter_mut().zip(tangents).enumerate() {
            // SAFETY: four vertices from `start` on are inside the job.
            let Some(directions) = (unsafe { place(job, start + slot) }) else {
                return start;
            };
            [*normal, *tangent] = directions;
        }
        for (staged, out) in staged.iter().zip(&job.posed[1..]).filter(|(_, out)| !out.is_empty()) {
            let mut directions = [vdupq_n_s32(0); 4];
            // SAFETY: both arrays are 16 numbers long.
            unsafe {
                vst4q_s32(directions.as_mut_ptr().cast(), unit(vld4q_s32(staged.as_ptr().cast())))
            };
            for (slot, direction) in directions.into_iter().enumerate() {
                // SAFETY: as above.
                unsafe { store::<30>(job, out, start + slot, direction) };
            }
        }
        start += 4;
    }
    start
}

/// Writes a position, and returns the normal and the tangent before they are normalised.
#[inline]
#[target_feature(enable = "neon")]
unsafe fn place(job: &Job<'_>, vertex: usize) -> Option<[int32x4_t; 2]> {
    let (tables, rest) = (&job.tables, job.rest[0].get(vertex)?);
    if rest.iter().any(|coordinate| coordinate.unsigned_abs() > tables.safe_extent) {
        return None;
    }
    let matrix = blend(job, tables.points, vertex)?;
    let (low, high) = times(&matrix, rest);
    let low = vmlal_n_s32(low, vget_low_s32(matrix[3]), tables.translation_scale);
    let high = vmlal_high_n_s32(high, matrix[3], tables.translation_scale);
    let right = vdupq_n_s64(-i64::from(tables.factor_bits));
    let point = vmovn_high_s64(vmovn_s64(vrshlq_s64(low, right)), vrshlq_s64(high, right));
    // SAFETY: the vertex is inside the job.
    unsafe { store::<16>(job, &job.posed[0], vertex, point) };

    let transformed = |matrix: &[int32x4_t; 4], stream: &Raw<'_>| {
        let (low, high) = times(matrix, stream.get(vertex).unwrap_or_default());
        vshrn_high_n_s64::<32>(vshrn_n_s64::<32>(low), high)
    };
    let shared = job.posed[1].is_empty() || core::ptr::eq(tables.points, tables.normals);
    let for_normals = if shared { matrix } else { blend(job, tables.normals, vertex)? };
    Some([transformed(&for_normals, &job.rest[1]), transformed(&matrix, &job.rest[2])])
}

/// The columns of a vertex's matrix, if its influences are valid.
#[inline]
#[target_feature(enable = "neon")]
fn blend(job: &Job<'_>, table: &[Entry], vertex: usize) -> Option<[int32x4_t; 4]> {
    let (mut columns, mut sum) = ([vdupq_n_s32(0); 4], 0);
    for (joints, weights) in job.joints.iter().zip(&job.weights) {
        let (Some(joints), Some(weights)) = (joints.get(vertex), weights.get(vertex)) else {
            break;
        };
        for (joint, weight) in joints.into_iter().zip(weights).filter(|&(_, weight)| weight > 0) {
            let (entry, w) = (table.get(usize::from(joint) + 1)?.as_ptr(), i32::from(weight));
            let v = (((sum + w + 128) >> 8) - ((sum + 128) >> 8)) as i16;
            sum += w;
            // SAFETY: each load takes half of an entry.
            let (x_y, t_z) = unsafe { (vld4_s16(entry.cast()), vld4_s16(entry.add(8).cast())) };
            let parts = [(x_y.1, x_y.0), (x_y.3, x_y.2), (t_z.3, t_z.2), (t_z.1, t_z.0)];
            for (column, (a, b)) in columns.iter_mut().zip(parts) {
                *column = vmlal_n_s16(vmlaq_n_s32(*column, vmovl_s16(a), w), b, v);
            }
        }
    }
    (sum == 0xffff).then_some(columns)
}

/// The linear part times a vector: x and y, and then z.
#[inline]
#[target_feature(enable = "neon")]
fn times(matrix: &[int32x4_t; 4], vector: [i32; 3]) -> (int64x2_t, int64x2_t) {
    matrix.iter().zip(vector).fold(
        (vdupq_n_s64(0), vdupq_n_s64(0)),
        |(low, high), (&column, by)| {
            (vmlal_n_s32(low, vget_low_s32(column), by), vmlal_high_n_s32(high, column, by))
        },
    )
}

#[inline]
#[target_feature(enable = "neon")]
fn unit(int32x4x4_t(x, y, z, _): int32x4x4_t) -> int32x4x4_t {
    let splat = |value| vdupq_n_u32(value);
    let sizes =
        vreinterpretq_u32_s32(vorrq_s32(vorrq_s32(vabsq_s32(x), vabsq_s32(y)), vabsq_s32(z)));
    let shift = vreinterpretq_s32_u32(vqsubq_u32(
        vclzq_u32(vorrq_u32(sizes, splat(256))),
        splat(31 - TOP_BIT),
    ));
    let short = |axis| vrshrq_n_s32::<16>(vshlq_s32(axis, shift));
    let [x, y, z] = [short(x), short(y), short(z)];

    let low = |axis| vmovn_s32(axis);
    let square = vmlal_s16(vmlal_s16(vmull_s16(low(x), low(x)), low(y), low(y)), low(z), low(z));
    let square = vreinterpretq_u32_s32(square);
    let halve = vreinterpretq_s32_u32(vcgeq_u32(square, splat(1 << 30)));
    let square = vshlq_u32(square, vaddq_s32(halve, halve));
    let bytes = vreinterpretq_u8_u32(vmlaq_n_u32(
        splat(0x0302_0100),
        vshrq_n_u32::<27>(square),
        0x0404_0404,
    ));
    let t = vreinterpretq_s32_u32(vandq_u32(vshrq_n_u32::<12>(square), splat(0x7fff)));
    let term = |power: usize| {
        // SAFETY: a row of the table is two vectors long.
        vreinterpretq_s32_u8(vqtbl2q_u8(
            unsafe { vld1q_u8_x2(INVERSE_ROOT[power].as_ptr().cast()) },
            bytes,
        ))
    };
    let step = |sum, power| vsubq_s32(term(power), vrshrq_n_s32::<15>(vmulq_s32(sum, t)));
    let inverse = vshlq_s32(step(step(step(term(3), 2), 1), 0), halve);
    int32x4x4_t(vmulq_s32(x, inverse), vmulq_s32(y, inverse), vmulq_s32(z, inverse), inverse)
}

#[inline]
#[target_feature(enable = "neon")]
unsafe fn store<const FRACTION_BITS: i32>(
    job: &Job<'_>,
    out: &Raw<'_>,
    vertex: usize,
    mut triple: int32x4_t,
) {
    if job.float {
        triple = vreinterpretq_s32_f32(vcvtq_n_f32_s32::<FRACTION_BITS>(triple));
    }
    let first = out.address(vertex).cast::<i32>();
    // SAFETY: these are the element's 12 bytes.
    unsafe {
        vst1_s32(first, vget_low_s32(triple));
        vst1q_lane_s32::<2>(first.add(2), triple);
    }
}
