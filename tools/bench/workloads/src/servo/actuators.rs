//! Workloads for actuator rigs and timed moves.

use core::array::from_fn;
use core::hint::black_box;

use sinew::math::{Angle, Fx};
use sinew::servo::{Actuator, ActuatorOutput, ActuatorRig, JointState, MotionLimits};
use sinew::skeleton::JointValue;
use sinew::trajectory::{Easing, JointPath, TimedMove};

use super::FRAME_US;
use crate::Meter;

pub const FOLLOWING: &str = "4 joints follow, lean";
pub const CATCHING_UP: &str = "4 joints head for far goals, lean";
pub const SMOOTH_FOLLOWING: &str = "4 joints follow, with a limit on jerk";
pub const SMOOTH_GROUP: &str = "4 joints head for far goals as a group, with a limit on jerk";
pub const TIMED_MOVE: &str = "timed move of 4 joints";

const COUNT: usize = 4;
const FRAMES: u32 = 50;
const JOINT: MotionLimits = MotionLimits::hinge(Angle::degrees(-80), Angle::degrees(80));

type States = [JointState; COUNT];

/// Measures frames in which `steer` gives the goals.
fn measure_frames(
    meter: &mut dyn Meter,
    (name, exports): (&str, [&str; 2]),
    joint: MotionLimits,
    steer: &mut dyn FnMut(usize, &ActuatorRig<'_>, &mut States),
) {
    let joint =
        joint.with_max_speed(Angle::degrees(200)).with_max_acceleration(Angle::degrees(900));
    let servos: [_; COUNT] =
        from_fn(|joint| Actuator::pulse(joint, joint as u16, [500, 2500], Angle::degrees(180)));
    let mut words = [0; ActuatorRig::len_for(COUNT, COUNT)];
    let rig = ActuatorRig::prepare(&[joint; COUNT], &[], &servos, &mut words).unwrap();
    let (mut states, mut outputs) = ([JointState::OFF; COUNT], [ActuatorOutput::OFF; COUNT]);
    states.iter_mut().for_each(|state| state.start_at(Angle::ZERO));
    let is_lean = exports[1].ends_with("lean");
    let update = if is_lean { ActuatorRig::update_lean } else { ActuatorRig::update };
    meter.measure(name, &exports, FRAMES, &mut |frame| {
        steer(frame, &rig, &mut states);
        update(black_box(&rig), black_box(FRAME_US), &mut states, black_box(&mut outputs)).unwrap();
    });
}

pub fn measure(meter: &mut dyn Meter) {
    let far = [75, -60, 40, -70].map(|degrees| JointValue::from(Angle::degrees(degrees)));
    let sway: [[Angle; COUNT]; FRAMES as usize] = from_fn(|frame| {
        let level = Fx::from_ratio(frame as i32, FRAMES as i32).smoothstep();
        far.map(|end| end.to_angle() * (level * level))
    });
    let follow = &mut |frame: usize, _: &ActuatorRig<'_>, states: &mut States| {
        states
            .iter_mut()
            .zip(black_box(&sway[frame]))
            .for_each(|(state, &goal)| state.follow(goal));
    };
    let head = &mut |frame: usize, _: &ActuatorRig<'_>, states: &mut States| {
        let goals = black_box(if frame < 30 { far } else { [JointValue::ZERO; COUNT] });
        states.iter_mut().zip(goals).for_each(|(state, goal)| state.set_goal(goal));
    };
    let (lean, full) = ("sinew_actuator_rig_update_lean", "sinew_actuator_rig_update");
    let (follows, heads) = ("sinew_joints_follow", "sinew_joints_set_goals");
    let smooth = JOINT.with_max_jerk(Angle::degrees(9000));
    measure_frames(meter, (FOLLOWING, [follows, lean]), JOINT, follow);
    measure_frames(meter, (CATCHING_UP, [heads, lean]), JOINT, head);
    measure_frames(meter, (SMOOTH_FOLLOWING, [follows, full]), smooth, follow);
    measure_frames(meter, (SMOOTH_GROUP, [heads, full]), smooth.with_group(1), head);

    let ends = [[JointValue::ZERO; COUNT], far];
    let path = JointPath::new(&[0, 1, 2, 3], ends.as_flattened()).unwrap();
    let mut timed = TimedMove::FINISHED;
    let job = (TIMED_MOVE, ["sinew_timed_move_update", lean]);
    measure_frames(meter, job, JOINT, &mut |frame, rig, states| {
        if frame == 0 {
            timed = TimedMove::new(rig, &path, FRAMES * FRAME_US, Easing::SineInOut).unwrap();
        }
        timed.update(black_box(&path), FRAME_US, states).unwrap();
    });
}
