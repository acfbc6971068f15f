//! Influence clean-up

use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{Claims, read, run};
use crate::ffi::mesh::views::sinew_influences;
use crate::mesh::{Influence, clean_influences, clean_influences_u8};

/// Makes one vertex's influences fit for skinning. The weights in `raw` may be on any scale.
/// Repeated joints are merged, the strongest `slot_count` (1 to 8) are kept, and their weights are
/// rounded by largest remainder to sum to exactly 65535. `out` lists them strongest first, and then
/// zeros; the nullable `kept` gets how many there are.
///
/// @buffers raw[raw_count], out[slot_count]
/// @fails InvalidOption, NoWeight
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_influences_clean(
    raw: *const Influence,
    raw_count: usize,
    out: *mut Influence,
    slot_count: usize,
    kept: *mut usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<3>::new();
            let raw = claims.slice(raw, raw_count, &c"raw")?;
            let out = claims.slice_mut(out, slot_count, &c"out")?;
            let kept = claims.optional_out(kept, &c"kept")?;
            clean_influences(raw, out).map(|count| kept.write(count))
        })
    }
}

/// As sinew_influences_clean, to `slot_count` joints and byte weights that sum to exactly 255.
///
/// @buffers raw[raw_count], joints[slot_count], weights[slot_count]
/// @fails InvalidOption, NoWeight
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_influences_clean_u8(
    raw: *const Influence,
    raw_count: usize,
    joints: *mut u16,
    weights: *mut u8,
    slot_count: usize,
    kept: *mut usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<4>::new();
            let raw = claims.slice(raw, raw_count, &c"raw")?;
            let joints = claims.slice_mut(joints, slot_count, &c"joints")?;
            let weights = claims.slice_mut(weights, slot_count, &c"weights")?;
            let kept = claims.optional_out(kept, &c"kept")?;
            clean_influences_u8(raw, joints, weights).map(|count| kept.write(count))
        })
    }
}

/// Checks that each vertex's weights sum to 65535, on joints below `joint_count`. A refusal gives
/// the vertex's index.
///
/// @buffers influences[vertex_count]
/// @fails IndexOutOfRange, WeightSum
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_influences_check(
    influences: *const sinew_influences,
    vertex_count: usize,
    joint_count: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let given = read(influences, &c"influences")?;
            given.borrow(&mut Claims::<4>::new(), vertex_count)?.check(joint_count)
        })
    }
}
