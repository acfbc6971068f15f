//! A quadruped of Solo12's build that keeps its four feet planted while its body sways.

use core::hint::black_box;
use core::ptr::{null, null_mut};

use sinew::ffi::base::SINEW_OK;
use sinew::ffi::ik::body::{sinew_body_request, sinew_body_solve};
use sinew::ffi::skeleton::articulation::sinew_articulation;
use sinew::ik::{Goal, body_scratch_len};
use sinew::math::{Angle, Dir3, Fx, Vec3};
use sinew::skeleton::{Joint3, JointMotion, JointValue};

use crate::Meter;

/// The body, and for each leg three hinges and a foot.
const JOINT_COUNT: usize = 17;
const VALUE_COUNT: usize = 18;

/// One sway a second.
const FRAMES: usize = 50;

/// Whether each leg is at the front, and on the left.
const LEGS: [(i32, i32); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

static JOINTS: [Joint3; JOINT_COUNT] = {
    let (mut joints, mut leg) = ([Joint3::root(Vec3::from_millis(0, 0, 230)); JOINT_COUNT], 0);
    while leg < 4 {
        let ((front, left), hip) = (LEGS[leg], 1 + 4 * leg);
        joints[hip] = Joint3::child(0, Vec3::from_millis(195 * front, 88 * left, 0));
        joints[hip + 1] = Joint3::child(hip as u16, Vec3::from_millis(0, 14 * left, 0));
        joints[hip + 2] = Joint3::child(hip as u16 + 1, Vec3::from_millis(0, 37 * left, -160));
        joints[hip + 3] = Joint3::child(hip as u16 + 2, Vec3::from_millis(0, 8 * left, -160));
        leg += 1;
    }
    joints
};

static MOTIONS: [JointMotion; JOINT_COUNT] = {
    let (mut motions, mut hip) = ([JointMotion::FIXED; JOINT_COUNT], 1);
    motions[0] = JointMotion::FLOATING;
    while hip < JOINT_COUNT {
        motions[hip] = JointMotion::hinge(Dir3::X, Angle::degrees(-60), Angle::degrees(60));
        motions[hip + 1] = JointMotion::hinge(Dir3::Y, Angle::degrees(-90), Angle::degrees(90));
        motions[hip + 2] = JointMotion::hinge(Dir3::Y, Angle::degrees(-160), Angle::degrees(160));
        hip += 4;
    }
    motions
};

/// The body's six values: it circles by 3 cm, bobs by 2 cm, and rolls, pitches and yaws by 8°.
fn sway(frame: usize) -> [JointValue; 6] {
    let (sin, cos) = Angle::from_ratio(frame as i32, FRAMES as i32).sin_cos();
    let length = |millis, along| JointValue::from_length(Fx::from_ratio(millis, 1000) * along);
    let angle = |along| JointValue::from_angle(Angle::degrees(8) * along);
    let (sin, cos) = (sin.to_fx(), cos.to_fx());
    [length(30, cos), length(30, sin), length(20, sin), angle(sin), angle(cos), angle(-sin)]
}

pub fn measure(meter: &mut dyn Meter) {
    let goals: [Goal; 4] = core::array::from_fn(|leg| {
        let (front, left) = LEGS[leg];
        Goal::position(4 + 4 * leg as u16, Vec3::from_millis(195 * front, 147 * left, 0))
    });
    let articulation = sinew_articulation {
        joints: JOINTS.as_ptr(),
        motions: MOTIONS.as_ptr(),
        joint_count: JOINT_COUNT,
        couplings: null(),
        coupling_count: 0,
    };
    let locked = [0];
    let request = sinew_body_request {
        goals: goals.as_ptr(),
        goal_count: goals.len(),
        posture: null(),
        posture_count: 0,
        locked: locked.as_ptr(),
        locked_count: locked.len(),
    };

    let bodies: [_; FRAMES] = core::array::from_fn(sway);
    let crouch = [0, 45, -90].map(|degrees| JointValue::from_angle(Angle::degrees(degrees)));
    let mut values: [_; VALUE_COUNT] = core::array::from_fn(|index| crouch[index % 3]);
    let mut scratch = [0; body_scratch_len(JOINT_COUNT, VALUE_COUNT, 4)];
    let mut stand = |frame: usize| {
        values[..6].copy_from_slice(&bodies[frame]);
        // SAFETY: each pointer is null where that is allowed, or to an array of the count beside it.
        let status = unsafe {
            sinew_body_solve(
                black_box(&articulation),
                black_box(&request),
                black_box(null()),
                scratch.as_mut_ptr(),
                black_box(scratch.len()),
                values.as_mut_ptr(),
                black_box(values.len()),
                black_box(null_mut()),
                black_box(0),
                black_box(null_mut()),
                black_box(null_mut()),
            )
        };
        assert!(status == SINEW_OK);
    };
    stand(FRAMES - 1);
    meter.measure(
        "quadruped, four feet under a swaying body",
        &["sinew_body_solve"],
        FRAMES as u32,
        &mut stand,
    );
}
