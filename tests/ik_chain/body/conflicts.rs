//! Goals that cannot all be met.

use glam::DVec3;
use sinew::ik::GoalOutcome::*;
use sinew::ik::{BodyOptions, Goal, GoalReport, Outcome, Priority};
use sinew::math::{Dir3, Fx};
use sinew::skeleton::{JointMotion, NO_PARENT};

use super::model::*;
use super::{options, thorough};
use crate::common::*;
use crate::ik_chain::model::Random;

fn solve(body: &Body, goals: &[Goal], options: &BodyOptions<'_>) -> (Vec<f64>, Vec<GoalReport>) {
    let mut values = body.mid_range();
    let (_, reports) = body.solve(goals, options, &mut values);
    (goals.iter().map(|goal| error(goal, &body.frames(&values))).collect(), reports)
}

#[test]
fn weights_share_the_error_as_least_squares_does() {
    let (body, tip) = arm();
    let goals = [
        Goal::position(tip, vec3([0.2, 0.5, 0.3])).with_weight(fx(3.0)),
        Goal::position(tip, vec3([-0.2, 0.5, 0.3])),
        Goal::position(tip, vec3([0.1, 0.0, 0.3])).with_weight(Fx::ZERO),
    ];
    let (errors, reports) = solve(&body, &goals, &BodyOptions::new());
    assert!((errors[0] - 0.1).abs() < 2e-4 && (errors[1] - 0.3).abs() < 2e-4, "{errors:?}");
    assert!(reports.iter().all(|report| report.outcome == HeldByGoals));
    assert!((reports[2].distance.real() - 0.5).abs() < 2e-4);
}

#[test]
fn a_low_goal_takes_nothing_from_a_high_one_whatever_its_weight() {
    // With the hand held 0.6 up a limb of two links of 0.5, the elbow lies on a circle of 0.4.
    let mut body = Body::default();
    let hand = body.limb(
        NO_PARENT,
        &[
            ([0.0; 3], JointMotion::FREE),
            ([0.0, 0.5, 0.0], hinge(Dir3::X, 5, 170)),
            ([0.0, 0.5, 0.0], JointMotion::FIXED),
        ],
    );
    let mut random = Random(5);
    for _ in 0..30 {
        let wish = random.direction() * random.between(0.2, 2.0);
        let low =
            Goal::position(1, vec3(wish)).with_priority(Priority::Low).with_weight(fx(1000.0));
        let (errors, reports) =
            solve(&body, &[low, Goal::position(hand, vec3([0.0, 0.6, 0.0]))], &BodyOptions::new());
        let best = (wish.with_y(0.0).length() - 0.4).hypot(wish.y - 0.3);
        assert!(errors[1] < 3e-5 && (errors[0] - best).abs() < 3e-4, "{wish}: {errors:?}, {best}");
        let cause = if wish.length() > 0.5 { TooFar } else { HeldByGoals };
        assert_eq!([reports[0].outcome, reports[1].outcome], [cause, Reached]);
    }
}

#[test]
fn a_missed_high_goal_leaves_the_other_arm_to_a_low_one() {
    let (body, [left, right]) = torso();
    let far = Goal::position(left, vec3([3.0, 1.0, 0.5]));
    let near = Goal::position(right, vec3([-0.2, 0.9, 0.4])).with_priority(Priority::Low);
    let patient = options(|options| options.max_iterations = 300);
    let (alone, _) = solve(&body, &[far], &patient);
    let (errors, reports) = solve(&body, &[far, near], &patient);
    assert!(errors[0] < alone[0] + 5e-5 && errors[1] < 1e-3, "{errors:?}, {alone:?}");
    assert_eq!([reports[0].outcome, reports[1].outcome], [TooFar, Reached]);
}

#[test]
fn a_limb_that_shares_no_joint_is_not_disturbed_by_a_miss() {
    let Human { body, feet, .. } = Human::new(JointMotion::FIXED);
    let goals = [
        Goal::position(feet[0], vec3([0.1, -5.0, 0.0])),
        Goal::position(feet[1], vec3([-0.1, 0.2, 0.1])),
    ];
    let (errors, reports) = solve(&body, &goals, &BodyOptions::new());
    assert!((errors[0] - 5.05).abs() < 1e-4 && errors[1] < 3e-5, "{errors:?}");
    assert_eq!([reports[0].outcome, reports[1].outcome], [TooFar, Reached]);
}

#[test]
fn limits_are_told_from_distance() {
    let mut body = Body::default();
    let tip = body.limb(
        NO_PARENT,
        &[
            ([0.0; 3], hinge(Dir3::Z, -45, 45)),
            ([1.0, 0.0, 0.0], hinge(Dir3::Z, 0, 90)),
            ([1.0, 0.0, 0.0], JointMotion::FIXED),
        ],
    );
    let cases = [
        (Goal::position(tip, vec3([3.0, 0.0, 0.0])), TooFar, 1.0),
        (Goal::position(tip, vec3([0.0, -3.0, 0.0])), TooFar, (13.0 - 6.0 * 2_f64.sqrt()).sqrt()),
        (Goal::position(tip, vec3([1.5, 0.5, 0.5])), TooFar, 0.5),
        (Goal::position(tip, vec3([1.0, 0.0, 0.0])), HeldByLimits, 2_f64.sqrt() - 1.0),
        (Goal::direction(tip, Dir3::X, Dir3::NEG_Y), HeldByLimits, 45_f64.to_radians()),
        (Goal::direction(tip, Dir3::Z, Dir3::X), TooFar, 90_f64.to_radians()),
    ];
    for options in [BodyOptions::new(), thorough()] {
        for (goal, outcome, least) in cases {
            let (errors, reports) = solve(&body, &[goal], &options);
            assert!(
                reports[0].outcome == outcome && (errors[0] - least).abs() < 1e-4,
                "{goal:?}: {reports:?}, {errors:?}"
            );
        }
    }
}

#[test]
fn a_goal_that_nothing_moves_is_only_measured() {
    let Human { body, hands, .. } = Human::new(JointMotion::FIXED);
    let goals = [
        Goal::position(0, vec3([0.0, 0.95, 0.1])).with_offset(vec3(DVec3::Z * 0.1)),
        Goal::position(0, vec3([0.0, 1.95, 0.0])),
        Goal::position(hands[0], vec3([0.5, 1.3, 0.2])),
    ];
    let (report, reports) = body.solve(&goals, &BodyOptions::new(), &mut body.mid_range());
    assert_eq!(
        reports.iter().map(|report| report.outcome).collect::<Vec<_>>(),
        [Reached, TooFar, Reached]
    );
    assert_eq!((report.outcome, report.distance), (Outcome::OutOfReach, Fx::ONE));
}
