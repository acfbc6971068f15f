//! Each kind of goal and joint, where all goals can be met.

use glam::DVec3;
use sinew::ik::{BodyOptions, Goal, GoalOutcome, Outcome};
use sinew::math::{Angle, Dir3, Fx};
use sinew::skeleton::{Coupling, JointMotion, JointValue, NO_PARENT};

use super::model::*;
use super::{options, thorough};
use crate::common::*;
use crate::ik_chain::model::Random;

/// How many of `count` sets of goals, each taken from a legal pose, are met from mid-range.
fn solved(body: &Body, count: usize, goals_of: impl Fn(&[glam::DAffine3]) -> Vec<Goal>) -> usize {
    let mut random = Random(7);
    let is_met = |_: &usize| {
        let goals = goals_of(&body.frames(&body.random_values(&mut random)));
        let mut values = body.mid_range();
        let (report, _) = body.solve(&goals, &thorough(), &mut values);
        let frames = body.frames(&values);
        assert!(!report.reached() || goals.iter().all(|goal| error(goal, &frames) <= 0.002));
        report.reached()
    };
    (0..count).filter(is_met).count()
}

#[test]
fn two_arms_on_a_waist_reach_positions_and_full_poses() {
    let (body, tips) = torso();
    let positions = |frames: &[_]| tips.map(|tip| position_in(frames, tip)).to_vec();
    assert_eq!(solved(&body, 200, positions), 200);
    let poses = |frames: &[_]| {
        [positions(frames), tips.map(|tip| orientation_in(frames, tip)).to_vec()].concat()
    };
    assert!(solved(&body, 200, poses) >= 198);
}

#[test]
fn a_floating_character_reaches_with_all_its_limbs() {
    let Human { body, hands, feet, .. } = Human::new(JointMotion::FLOATING);
    let goals = |frames: &[_]| {
        [hands, feet].as_flattened().iter().map(|&tip| position_in(frames, tip)).collect()
    };
    assert!(solved(&body, 100, goals) >= 99);
}

#[test]
fn an_axis_lies_along_a_direction_with_its_spin_free() {
    let (mut body, tip) = arm();
    (body.motions[2], body.motions[6]) = (JointMotion::FIXED, JointMotion::FIXED);
    let goals = |frames: &[glam::DAffine3]| {
        let along = frames[usize::from(tip)].transform_vector3(DVec3::Y);
        vec![position_in(frames, tip), Goal::direction(tip, Dir3::Y, dir3(along))]
    };
    assert_eq!(solved(&body, 200, goals), 200);
}

#[test]
fn an_eye_aims_at_points_near_and_far() {
    let Human { body, head, .. } = Human::new(JointMotion::FIXED);
    for point in [[0.3, 1.7, 0.35], [-3.0, 1.0, 1.0], [9000.0, 4000.0, 12000.0]] {
        let goal = Goal::aim(head, Dir3::Z, vec3(point)).with_offset(vec3([0.03, 0.1, 0.09]));
        let mut values = body.mid_range();
        let (report, _) = body.solve(&[goal], &BodyOptions::new(), &mut values);
        assert!(report.reached() && error(&goal, &body.frames(&values)) < 3e-5, "{point:?}");
    }
}

#[test]
fn a_pole_swings_the_elbow_and_leaves_the_hand() {
    let Human { body, hands: [hand, _], .. } = Human::new(JointMotion::FIXED);
    for pole in [[0.4, 0.0, 0.0], [2.0, 1.4, -2.0], [0.6, 0.8, -0.3]] {
        let goals = [
            Goal::position(hand, vec3([0.45, 1.4, 0.3])),
            Goal::pole(hand - 2, hand - 1, hand, vec3(pole)),
        ];
        for locked in [&[][..], &[1, 2]] {
            let mut values = vec![JointValue::ZERO; body.mid_range().len()];
            let (report, _) =
                body.solve(&goals, &options(|options| options.locked = locked), &mut values);
            let errors = goals.map(|goal| error(&goal, &body.frames(&values)));
            assert!(
                report.reached() && errors[0] < 3e-5 && errors[1] < 1e-4,
                "{pole:?}: {errors:?}"
            );
        }
    }
}

#[test]
fn a_straight_limb_bends_for_a_target_on_its_line() {
    let (body, tip) = arm();
    let mut values = vec![JointValue::ZERO; 7];
    assert!(
        body.solve(&[Goal::position(tip, vec3([0.0, 0.7, 0.0]))], &BodyOptions::new(), &mut values)
            .0
            .reached()
    );
}

#[test]
fn coupled_joints_are_solved_as_one() {
    // A finger whose second joint leads its third, which leads its fourth, all on a wrist.
    let mut body = Body::default();
    let knuckle = ([0.04, 0.0, 0.0], hinge(Dir3::Z, 0, 90));
    let wrist = ([0.0; 3], hinge(Dir3::Y, -90, 90));
    let tip = body.limb(
        NO_PARENT,
        &[wrist, knuckle, knuckle, knuckle, knuckle, ([0.03, 0.0, 0.0], JointMotion::FIXED)],
    );
    body.couplings = vec![gear(3, 2, 1.5, 0.0), gear(4, 3, -0.5, 60.0)];
    assert_eq!(solved(&body, 100, |frames| vec![position_in(frames, tip)]), 100);
}

#[test]
fn a_goal_on_a_follower_moves_a_leader_on_another_branch() {
    // A motor that turns 40 times for each turn of an arm, and a rack that the arm drives.
    let mut body = Body::default();
    body.add(NO_PARENT, [1.0, 0.0, 0.0], JointMotion::unlimited_hinge(Dir3::X));
    body.add(NO_PARENT, [0.0; 3], hinge(Dir3::Z, -90, 90));
    let rack = body.add(NO_PARENT, [0.0, 2.0, 0.0], JointMotion::slide(Dir3::X, fx(-1.0), fx(0.1)));
    let pinion = Coupling::new(2, 1, fx(0.2).into(), angle(90.0), JointValue::ZERO);
    body.couplings = vec![gear(1, 0, 0.025, 0.0), pinion];
    let mut values = body.mid_range();
    let patient = options(|options| options.max_iterations = 500);
    assert!(
        body.solve(&[Goal::position(rack, vec3([-0.1, 2.0, 0.0]))], &patient, &mut values)
            .0
            .reached()
    );
    assert!(farthest(&values[1..2], &[angle(-45.0)]) < 0.05);
    let (_, reports) =
        body.solve(&[Goal::position(rack, vec3([0.15, 2.0, 0.0]))], &patient, &mut values);
    assert_eq!((reports[0].outcome, values[2]), (GoalOutcome::HeldByLimits, fx(0.1).into()));
}

#[test]
fn an_eyelid_follows_a_ball_and_can_lead_it() {
    let mut body = Body::default();
    let eye = body.add(NO_PARENT, [0.0; 3], ball(Dir3::Z, 40, 0));
    let lid = body.add(NO_PARENT, [0.0; 3], hinge(Dir3::X, -30, 30));
    body.couplings = vec![gear(3, 0, 0.5, 0.0)];
    let pitched = |pitch: f64| dir3([0.0, -pitch.to_radians().sin(), pitch.to_radians().cos()]);
    for goal in
        [Goal::direction(eye, Dir3::Z, pitched(30.0)), Goal::direction(lid, Dir3::Z, pitched(15.0))]
    {
        let mut values = body.mid_range();
        assert!(body.solve(&[goal], &BodyOptions::new(), &mut values).0.reached());
        assert!(farthest(&values, &[30.0, 0.0, 0.0, 15.0].map(angle)) < 0.02, "{values:?}");
    }
}

#[test]
fn locked_joints_and_those_of_no_goal_keep_their_bits() {
    let (body, [tip, _]) = torso();
    let start = body.random_values(&mut Random(3));
    let mut nearby = start.clone();
    (nearby[3], nearby[5]) = (angle(20.0), angle(70.0));
    let mut values = start.clone();
    let goal = position_in(&body.frames(&nearby), tip);
    let mut options = thorough();
    options.locked = &[0, 1, 4];
    assert!(body.solve(&[goal], &options, &mut values).0.reached());
    assert_eq!((&values[..2], values[4], &values[9..]), (&start[..2], start[4], &start[9..]));
}

#[test]
fn precision_does_not_follow_the_limits_of_slides() {
    for (travel, target) in
        [(2.0, [1.0, 0.5, 0.2]), (16383.0, [1.0, 0.5, 0.2]), (16383.0, [9000.0, -700.0, 0.2])]
    {
        let slide = |axis| ([0.0; 3], JointMotion::slide(axis, fx(-travel), fx(travel)));
        let mut body = Body::default();
        let tip = body.limb(
            NO_PARENT,
            &[
                slide(Dir3::X),
                slide(Dir3::Y),
                ([0.0; 3], hinge(Dir3::X, -170, 170)),
                ([0.0, 0.0, 0.3], JointMotion::FIXED),
            ],
        );
        let (goal, mut values) = (Goal::position(tip, vec3(target)), body.mid_range());
        let (report, _) = body.solve(&[goal], &BodyOptions::new(), &mut values);
        let error = error(&goal, &body.frames(&values));
        assert!(report.reached() && error < 0.001, "{travel}, {target:?}: {report:?}, {error}");
    }
}

#[test]
fn a_body_far_from_the_origin_is_solved_as_finely() {
    let Human { body, hands, feet, .. } = Human::new(JointMotion::FLOATING);
    let mut values = body.mid_range();
    (values[0], values[2]) = (fx(12000.0).into(), fx(-9000.0).into());
    let mut goals = [hands, feet]
        .as_flattened()
        .iter()
        .map(|&tip| position_in(&body.frames(&values), tip))
        .collect::<Vec<_>>();
    goals[0].point.y -= fx(0.2);
    assert!(body.solve(&goals, &BodyOptions::new(), &mut values).0.reached());
    assert!(goals.iter().all(|goal| error(goal, &body.frames(&values)) < 5e-5));
}

#[test]
fn step_limits_bound_each_call_and_later_calls_finish() {
    let Human { body, hands, .. } = Human::new(JointMotion::FLOATING);
    let limited = options(|options| {
        (options.max_turn, options.max_travel) = (Some(Angle::degrees(5)), Some(fx(0.1)))
    });
    let (goal, mut values) = (Goal::position(hands[0], vec3([1.5, 1.0, 1.0])), body.mid_range());
    let outcomes = [(); 12].map(|()| {
        let before = values.clone();
        let (report, _) = body.solve(&[goal], &limited, &mut values);
        assert!(
            (0..3)
                .all(|axis| (values[axis].to_length() - before[axis].to_length()).abs() <= fx(0.1))
        );
        assert!(
            farthest(&values[6..], &before[6..]) <= 5.0001
                && farthest(&values[3..6], &before[3..6]) < 5.5
        );
        report.outcome
    });
    assert_eq!((outcomes[0], outcomes[11]), (Outcome::IterationLimit, Outcome::Reached));
}

#[test]
fn no_iterations_only_measure() {
    let (body, tip) = arm();
    let goals =
        [Goal::position(tip, vec3([0.3, 0.5, 0.0])), Goal::direction(tip, Dir3::Y, Dir3::X)];
    let mut values = vec![JointValue::ZERO; 7];
    let (report, reports) =
        body.solve(&goals, &options(|options| options.max_iterations = 0), &mut values);
    assert_eq!((report.outcome, values), (Outcome::IterationLimit, vec![JointValue::ZERO; 7]));
    assert!((reports[0].distance.real() - 0.5).abs() < 4.0 * STEP);
    assert_eq!((reports[1].angle, reports[1].distance), (Angle::QUARTER_TURN, Fx::ZERO));
}
