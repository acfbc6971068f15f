//! Articulations and the body solver.

use sinew::Result;
use sinew::ik::{
    BodyOptions, Chain, ChainJoint, Goal, GoalKind, GoalReport, Priority, body_scratch_len,
    solve_body, solve_body_pose,
};
use sinew::math::{Angle, Fx, Transform3, Vec3};
use sinew::skeleton::{Articulation, Coupling, Joint3, JointMotion, JointValue, Rig3};

use crate::input::{Input, guarded};

const MOST_JOINTS: usize = 9;

fn any_motion(input: &mut Input) -> JointMotion {
    let ([min, max], axis) = (input.range(), input.direction());
    match input.below(12) {
        0 | 1 => JointMotion::FIXED,
        2 => JointMotion::FREE,
        3 => JointMotion::FLOATING,
        4 => JointMotion::unlimited_hinge(axis),
        5 | 6 => JointMotion::slide(axis, -input.length(), input.length()),
        7 | 8 => JointMotion::ball(axis, input.opening(), -input.opening(), input.opening()),
        _ => JointMotion::hinge(axis, min, max),
    }
}

/// Mostly between values that can be coupled, and at a modest ratio.
fn any_couplings(input: &mut Input, body: &Articulation<'_>) -> Vec<Coupling> {
    let ranges = (0..body.motions().len() as u16).filter_map(|joint| body.value_range(joint));
    let followers: Vec<u16> =
        ranges.filter(|own| own.len() == 1).map(|own| own.start as u16).collect();
    let count = if followers.is_empty() { 0 } else { input.below(6).saturating_sub(2) };
    input.many(count, |input| {
        let (follower, leader) = (input.pick(&followers), input.below(body.value_count()) as u16);
        let travels = match input.rarely() {
            true => [(); 3].map(|()| JointValue::from_bits(input.wild())),
            false => [input.angle().into(), Angle::QUARTER_TURN.into(), JointValue::ZERO],
        };
        Coupling::new(follower, leader, travels[0], travels[1], travels[2])
    })
}

fn any_goal(input: &mut Input, rig: Rig3<'_>) -> Goal {
    let joint = input.below(rig.joints().len()) as u16;
    let limb = rig.parent(joint).and_then(|middle| Some((rig.parent(middle)?, middle)));
    let goal = match (input.below(7), limb) {
        (0, _) => Goal::orientation(joint, input.rotation()),
        (1, _) => Goal::direction(joint, input.direction(), input.direction()),
        (2, _) => Goal::aim(joint, input.direction(), input.vec3()),
        (3, Some((upper, middle))) => Goal::pole(upper, middle, joint, input.vec3()),
        _ => Goal::position(joint, input.vec3()),
    };
    goal.with_offset(input.maybe(Input::vec3).unwrap_or_default())
        .with_weight(if input.rarely() { input.coordinate().abs() } else { input.share() })
        .with_priority(input.pick(&[Priority::High, Priority::Low]))
}

fn any_values(input: &mut Input, count: usize) -> Vec<JointValue> {
    input.many(
        count,
        |input| if input.flag() { input.angle().into() } else { input.coordinate().into() },
    )
}

fn assert_within_limits(body: &Articulation<'_>, values: &[JointValue]) {
    for (joint, motion) in (0..).zip(body.motions()) {
        if let Some(&[value]) = body.value_range(joint).map(|own| &values[own]) {
            assert!((motion.min..=motion.max).contains(&value), "{motion:?}: {value:?}");
        }
    }
}

pub fn body(input: &mut Input) -> Result<()> {
    let count = 1 + input.below(MOST_JOINTS);
    let parents = input.parents(count).into_iter();
    let joints: Vec<_> = parents.map(|parent| Joint3::new(parent, input.transform3())).collect();
    let motions = input.many(count, any_motion);
    let uncoupled = Articulation::new(Rig3::new(&joints)?, &motions)?;
    let mut couplings = any_couplings(input, &uncoupled);
    Coupling::sort(&mut couplings)?;
    let body = uncoupled.with_couplings(&couplings)?;

    let (mut rows, mut sources) =
        ([ChainJoint::fixed(Vec3::ZERO); MOST_JOINTS + 1], [0; MOST_JOINTS + 1]);
    let [base, tip] = [(); 2].map(|()| input.below(count) as u16);
    if let Ok(length) = Chain::cut(&body, base, tip, &mut rows, &mut sources) {
        assert_eq!(sources[length - 1], tip);
    }
    assert!(motions[0].limit_rotation(input.rotation()).is_unit());

    let goal_count = input.below(5);
    let goals = input.many(goal_count, |input| any_goal(input, body.rig()));
    let posture = input.maybe(|input| any_values(input, body.value_count()));
    let locked = input.maybe(|input| input.below(count) as u16);
    let mut options = BodyOptions::default();
    (options.max_iterations, options.restarts) = (input.below(60) as u32, input.flag());
    (options.max_turn, options.max_travel) =
        (input.maybe(Input::opening), input.maybe(Input::length));
    (options.posture, options.locked) = (posture.as_deref(), locked.as_slice());
    options.tolerance = if input.flag() { input.length() } else { Fx::ZERO };

    let mut scratch =
        vec![input.word() as u32; body_scratch_len(count, body.value_count(), goal_count)];
    let (mut values, mut reports) =
        (any_values(input, body.value_count()), vec![GoalReport::default(); goal_count]);
    if input.flag() {
        body.mid_range(&mut values)?;
    }
    let report = guarded(&mut values, |values| {
        solve_body(&body, &goals, &options, &mut scratch, values, &mut reports)
    })?;
    assert_within_limits(&body, &values);
    assert!(report.iterations <= options.max_iterations);
    let weighted = goals.iter().zip(&reports).filter(|(goal, _)| goal.weight > Fx::ZERO);
    assert_eq!(report.reached(), weighted.clone().all(|(_, report)| report.reached()));
    for (goal, report) in weighted.filter(|(_, report)| report.reached()) {
        assert!(goal.kind() == GoalKind::Position || report.angle <= options.angle_tolerance);
    }

    let mut pose: Vec<Transform3> = input.many(count, Input::transform3);
    if input.flag() {
        body.to_pose(&values, &mut pose)?;
    }
    let before = pose.clone();
    guarded(&mut pose, |pose| {
        solve_body_pose(&body, &goals, &options, &mut scratch, pose, &mut [])
    })?;
    assert!(
        pose.iter().zip(&before).all(|(new, old)| new.scale == old.scale && new.rotation.is_unit())
    );
    Ok(())
}
