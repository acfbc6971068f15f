//! Each kind of element that C can convert in a stream.
#![allow(clippy::undocumented_unsafe_blocks)]

use std::ptr::null_mut;

use sinew::ffi::base::{SINEW_OK, sinew_stream, sinew_stream_mut};
use sinew::ffi::math::float::*;

#[test]
fn each_element_has_its_own_width_and_scale_both_ways() {
    const HALF: i32 = 1 << 29;
    let cases: [(u32, &[f32], &[i32]); 9] = [
        (SINEW_ELEMENT_FX, &[1.5], &[98304]),
        (SINEW_ELEMENT_ANGLE, &[std::f32::consts::FRAC_PI_2], &[1 << 22]),
        (SINEW_ELEMENT_UNIT, &[-0.5], &[-HALF]),
        (SINEW_ELEMENT_VEC2, &[1.0, -2.0], &[65536, -131072]),
        (SINEW_ELEMENT_VEC3, &[1.0, -2.0, 0.25], &[65536, -131072, 16384]),
        (SINEW_ELEMENT_DIR2, &[0.0, -1.0], &[0, -2 * HALF]),
        (SINEW_ELEMENT_DIR3, &[0.0, 0.0, 1.0], &[0, 0, 2 * HALF]),
        (SINEW_ELEMENT_QUAT, &[0.5, -0.5, 0.5, 0.5], &[HALF, -HALF, HALF, HALF]),
        (SINEW_ELEMENT_FACTOR, &[-1.5], &[-3 << 23]),
    ];
    for (element, floats, bits) in cases {
        let (floats, bits) = (floats.repeat(2), bits.repeat(2));
        let (mut fixed, mut back) = (vec![7; bits.len()], vec![7.0_f32; bits.len()]);
        let from = |data| sinew_stream { data, stride: 0 };
        let to = |data| sinew_stream_mut { data, stride: 0 };
        let statuses = unsafe {
            [
                sinew_stream_from_f32(
                    element,
                    &from(floats.as_ptr().cast()),
                    &to(fixed.as_mut_ptr().cast()),
                    2,
                    null_mut(),
                ),
                sinew_stream_to_f32(
                    element,
                    &from(bits.as_ptr().cast()),
                    &to(back.as_mut_ptr().cast()),
                    2,
                    null_mut(),
                ),
            ]
        };
        assert_eq!((statuses, fixed, back), ([SINEW_OK; 2], bits, floats));
    }
}
