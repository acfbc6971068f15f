//! Workloads for the number kernels and the 3D rig.

use core::array::from_fn;
use core::hint::black_box;

use sinew::math::{Affine3, Angle, Dir3, Fx, Quat, Vec3};
use sinew::skeleton::{Joint3, NO_PARENT, Rig3};

use crate::Meter;

const RUNS: usize = 32;

pub fn measure(meter: &mut dyn Meter) {
    let fixed: [Fx; RUNS] = from_fn(|i| Fx::from_ratio(i as i32 * 37 + 5, 101));
    let angles = fixed.map(Angle::from_radians);
    let floats = fixed.map(|value| value.to_bits() as f32 / 65536.0);
    let pair = |i: usize| black_box((fixed[i], fixed[RUNS - 1 - i]));
    let float_pair = |i: usize| black_box((floats[i], floats[RUNS - 1 - i]));

    macro_rules! kernel {
        ($name:literal, $export:literal, |$i:ident, $a:pat_param, $b:pat_param| $ours:expr, $float:expr) => {
            meter.measure($name, &[$export], RUNS as u32, &mut |$i| {
                let ($a, $b) = pair($i);
                black_box($ours);
            });
            meter.measure(concat!($name, ", f32"), &[], RUNS as u32, &mut |$i| {
                let ($a, $b) = float_pair($i);
                black_box($float);
            });
        };
    }
    kernel!("multiply", "sinew_fx_mul", |i, a, b| a * b, a * b);
    kernel!("divide", "sinew_fx_div", |i, a, b| a / b, a / b);
    kernel!("square root", "sinew_fx_sqrt", |i, a, _| a.sqrt(), libm::sqrtf(a));
    kernel!(
        "sine and cosine",
        "sinew_angle_sin",
        |i, _a, _| angles[i].sin_cos(),
        libm::sincosf(_a)
    );
    kernel!("atan2", "sinew_angle_atan2", |i, a, b| Angle::atan2(a, b), libm::atan2f(a, b));

    let joints: [Joint3; 8] = from_fn(|i| {
        let parent = (i as u16).checked_sub(1).unwrap_or(NO_PARENT);
        Joint3::child(parent, Vec3::from_millis(0, 125, 0))
    });
    let pose: [_; 8] =
        from_fn(|i| joints[i].rest.with_rotation(Quat::from_axis_angle(Dir3::Z, angles[i])));
    let mut world = [Affine3::IDENTITY; 8];
    meter.measure(
        "3D forward kinematics, 8 joints",
        &["sinew_rig3_forward_kinematics"],
        4,
        &mut |_| {
            let rig = Rig3::new(black_box(&joints)).unwrap();
            rig.forward_kinematics(black_box(&pose), black_box(&mut world)).unwrap();
        },
    );
}
