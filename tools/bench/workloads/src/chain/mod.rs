//! Workloads for the chain solver.

pub mod float;

use core::hint::black_box;

use sinew::ik::{
    Chain, ChainJoint, ChainOptions, ChainTarget, JointValue, Report, chain_scratch_len,
    solve_chain,
};
use sinew::math::{Angle, Dir3, Fx, Vec3};
use sinew::servo::{Servo, ServoPulse, ServoRig, ServoState};

use crate::Meter;

const RIGHT_ANGLE: Angle = Angle::degrees(90);
const LINK: Vec3 = Vec3::new(Fx::ZERO, Fx::from_ratio(1, 7), Fx::ZERO);

const fn hinge(position: Vec3, axis: Dir3) -> ChainJoint {
    ChainJoint::hinge(position, axis, Angle::degrees(-90), RIGHT_ANGLE)
}

pub static SERVO7: [ChainJoint; 8] = [
    hinge(Vec3::ZERO, Dir3::Z),
    hinge(LINK, Dir3::X),
    hinge(LINK, Dir3::Z),
    hinge(LINK, Dir3::X),
    hinge(LINK, Dir3::Z),
    hinge(LINK, Dir3::X),
    hinge(LINK, Dir3::Z),
    ChainJoint::fixed(LINK),
];

static ARM7: [ChainJoint; 4] = [
    ChainJoint::ball(Vec3::ZERO, Dir3::Y, RIGHT_ANGLE, Angle::degrees(-90), RIGHT_ANGLE),
    ChainJoint::hinge(Vec3::from_millis(0, 450, 0), Dir3::X, Angle::ZERO, Angle::degrees(150)),
    ChainJoint::ball(
        Vec3::from_millis(0, 400, 0),
        Dir3::Y,
        Angle::degrees(60),
        Angle::degrees(-90),
        RIGHT_ANGLE,
    ),
    ChainJoint::fixed(Vec3::from_millis(0, 150, 0)),
];

pub const FRAMES: usize = 400;
const POSES: usize = 40;

/// A wandering path within `servo7`'s reach, in steps of 0.01.
pub fn path() -> [Vec3; FRAMES] {
    let point = |along: Angle| {
        let (sin, cos) = along.sin_cos();
        let radius = Fx::from_ratio(45, 100)
            + Fx::from_ratio(15, 100) * (along * Fx::from_ratio(5, 2)).sin();
        let height = Fx::from_ratio(50, 100)
            + Fx::from_ratio(15, 100) * (along * Fx::from_ratio(3, 2)).cos();
        Vec3::new(radius * cos, height, radius * sin)
    };
    let (mut along, trial) = (Angle::ZERO, Angle::degrees(1));
    core::array::from_fn(|_| {
        along += trial * (Fx::from_ratio(1, 100) / point(along).distance(point(along + trial)));
        point(along)
    })
}

/// The tips of legal poses in a fixed sequence.
fn tips(chain: &Chain<'_>) -> [ChainTarget; POSES] {
    let mut random = 1_u32;
    core::array::from_fn(|_| {
        let mut values = [(); 7].map(|()| {
            random = random.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
            JointValue::from_bits(random as i32 >> 9)
        });
        chain.apply_limits(&mut values).unwrap();
        let tip = chain.tip(&values).unwrap();
        ChainTarget::pose(tip.position, tip.rotation)
    })
}

pub fn to_floats(point: Vec3) -> [f32; 3] {
    point.to_bits().map(|bits| bits as f32 / 65536.0)
}

pub fn measure(meter: &mut dyn Meter) {
    const SOLVE: &[&str] = &["sinew_chain_solve"];
    let (path, mut scratch) = (path(), [0; chain_scratch_len(7)]);
    // The table is checked in every call, as it is for a caller in C.
    let mut solve =
        |joints: &[ChainJoint], target: &ChainTarget, values: &mut [JointValue; 7]| -> Report {
            let chain = Chain::new(black_box(joints)).unwrap();
            solve_chain(
                &chain,
                black_box(target),
                black_box(&ChainOptions::new()),
                &mut scratch,
                values,
            )
            .unwrap()
        };
    let mut on_path = [JointValue::ZERO; 7];
    solve(&SERVO7, &path[0].into(), &mut on_path);

    let mut values = on_path;
    meter.measure("chain servo7 tracking", SOLVE, FRAMES as u32 - 1, &mut |frame| {
        assert!(solve(&SERVO7, &path[frame + 1].into(), &mut values).reached());
    });

    let servos: [Servo; 7] = core::array::from_fn(|channel| {
        let servo = Servo::new(channel as u16, 500, 2500, Angle::HALF_TURN)
            .with_limits(-RIGHT_ANGLE, RIGHT_ANGLE);
        let servo = servo.with_park(on_path[channel].to_angle());
        servo.with_max_speed(Angle::degrees(300)).with_max_acceleration(Angle::degrees(3000))
    });
    let (mut values, mut states, mut pulses) =
        (on_path, [ServoState::OFF; 7], [ServoPulse::OFF; 7]);
    states.iter_mut().for_each(|state| state.start(0));
    let exports = &["sinew_chain_solve", "sinew_servo_set_goals", "sinew_servo_update"];
    meter.measure("chain servo7 target to pulses", exports, FRAMES as u32 - 1, &mut |frame| {
        assert!(solve(&SERVO7, &path[frame + 1].into(), &mut values).reached());
        states.iter_mut().zip(values).for_each(|(state, value)| state.set_goal(value.to_angle()));
        let rig = ServoRig::new(black_box(&servos)).unwrap();
        rig.update(20_000, &mut states, black_box(&mut pulses)).unwrap();
    });

    let cold = tips(&Chain::new(&SERVO7).unwrap());
    meter.measure("chain servo7 from mid-range", SOLVE, POSES as u32, &mut |run| {
        black_box(solve(&SERVO7, &cold[run].position.into(), &mut [JointValue::ZERO; 7]));
    });

    let (arm7, mut middle) = (Chain::new(&ARM7).unwrap(), [JointValue::ZERO; 7]);
    arm7.mid_range(&mut middle).unwrap();
    let poses = tips(&arm7);
    meter.measure("chain arm7 full pose", SOLVE, POSES as u32, &mut |run| {
        black_box(solve(&ARM7, &poses[run], &mut { middle }));
    });

    let (rig, path, cold) =
        (float::Rig::servo7(), path.map(to_floats), cold.map(|tip| to_floats(tip.position)));
    let mut angles =
        on_path.map(|value| value.to_bits() as f32 * (core::f32::consts::TAU / 16_777_216.0));
    meter.measure("chain servo7 tracking, f32", &[], FRAMES as u32 - 1, &mut |frame| {
        assert!(black_box(&rig).solve(black_box(path[frame + 1]), &mut angles));
    });
    meter.measure("chain servo7 from mid-range, f32", &[], POSES as u32, &mut |run| {
        black_box(black_box(&rig).solve(black_box(cold[run]), &mut [0.0; 7]));
    });
}
