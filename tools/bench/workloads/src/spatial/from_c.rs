//! Two-bone and look-at through the C ABI: the lean calls, and the full ones with every option on,
//! where their stack is deepest.

use core::hint::black_box;
use core::mem::MaybeUninit;
use core::ptr::null_mut;

use sinew::ffi::ik::spatial::look_at::{
    SINEW_ROLL_UPRIGHT, sinew_look_at_options, sinew_look_at_solve, sinew_look_at_solve_angles,
};
use sinew::ffi::ik::spatial::two_bone::{
    sinew_two_bone3_options, sinew_two_bone3_solve, sinew_two_bone3_solve_lean,
};
use sinew::ik::{Limb3, PanTilt};
use sinew::math::{Angle, Dir3, Fx};

use super::cases::Case;
use super::{EYE, GAZE, RUNS, each};
use crate::Meter;

pub(super) fn measure(meter: &mut dyn Meter, cases: &[Case; RUNS]) {
    let inputs = cases.map(|case| {
        let [root, mid, tip] = case.limb();
        // A straight limb takes the longer way through the solver.
        let tip = if case.target.x < Fx::ZERO { mid + (mid - root) } else { tip };
        let options = sinew_two_bone3_options {
            struct_size: size_of::<sinew_two_bone3_options>() as u32,
            use_pole: (case.target.y < Fx::ZERO).into(),
            pole: case.pole,
            hinge_axis: Dir3::Z,
            twist: Angle::degrees(10),
            soften: Fx::HALF,
            mix: Fx::HALF,
            keep_side: 1,
        };
        (Limb3::new(root, mid, tip), case.target, options, MaybeUninit::uninit())
    });
    let name = "3D two-bone from C, every option";
    each(meter, name, &["sinew_two_bone3_solve"], inputs, |(limb, target, options, out)| {
        // SAFETY: the pointers come from references.
        let status =
            unsafe { sinew_two_bone3_solve(limb, target, options, out.as_mut_ptr(), null_mut()) };
        assert!(status >= 0);
    });

    let plain = inputs.map(|(limb, target, options, out)| (limb, target, options.pole, out));
    each(
        meter,
        "3D two-bone from C, plain",
        &["sinew_two_bone3_solve_lean"],
        plain,
        |(limb, target, pole, out)| {
            // SAFETY: as above.
            let status = unsafe {
                sinew_two_bone3_solve_lean(limb, target, pole, out.as_mut_ptr(), null_mut())
            };
            assert!(status >= 0);
        },
    );
    let inputs = cases.map(|case| (case.pole, GAZE, case.target, EYE, PanTilt::default()));
    each(
        meter,
        "pan-tilt angles from C",
        &["sinew_look_at_solve_angles"],
        inputs,
        |(position, gaze, target, eye, out)| {
            // SAFETY: as above.
            let status =
                unsafe { sinew_look_at_solve_angles(position, gaze, target, eye, out, null_mut()) };
            assert!(status >= 0);
        },
    );

    let options = sinew_look_at_options {
        struct_size: size_of::<sinew_look_at_options>() as u32,
        roll: SINEW_ROLL_UPRIGHT,
        max_angle: Angle::degrees(70),
        limit_yaw: 1,
        min_yaw: Angle::degrees(-60),
        max_yaw: Angle::degrees(60),
        limit_pitch: 1,
        min_pitch: Angle::degrees(-40),
        max_pitch: Angle::degrees(40),
        present: PanTilt::default(),
        eye_offset: EYE,
        mix: Fx::HALF,
    };
    let inputs = cases.map(|case| (case, MaybeUninit::uninit()));
    each(meter, "look-at from C, every option", &["sinew_look_at_solve"], inputs, |(case, out)| {
        let (gaze, options) = black_box((&GAZE, &options));
        // SAFETY: as above.
        let status = unsafe {
            sinew_look_at_solve(
                &case.pole,
                gaze,
                &case.target,
                options,
                out.as_mut_ptr(),
                null_mut(),
            )
        };
        assert!(status >= 0);
    });
}
