//! Following goals from frame to frame: no drift, no stair-steps and no tremble.

use std::f64::consts::TAU;

use glam::DVec3;
use sinew::ik::{BodyOptions, Goal, Priority};
use sinew::math::Dir3;
use sinew::skeleton::{JointMotion, NO_PARENT};

use super::model::*;
use super::options;
use crate::common::*;
use crate::ik_chain::model::Random;

/// How far, in degrees, the pose after the last lap of a circle is from that after the third.
fn drift(body: &Body, tip: u16, centre: DVec3, options: &BodyOptions<'_>) -> f64 {
    let mut values = body.mid_range();
    let laps = [(); 20].map(|()| {
        for frame in 0..40 {
            let (sin, cos) = (TAU * f64::from(frame) / 40.0).sin_cos();
            let goal = Goal::position(tip, vec3(centre + 0.2 * DVec3::new(cos, sin, 0.3 * sin)));
            body.solve(&[goal], options, &mut values);
        }
        values.clone()
    });
    farthest(&laps[2], &laps[19])
}

#[test]
fn a_fixed_posture_stops_drift() {
    let (body, tip) = arm();
    let posture = body.mid_range();
    let fixed = options(|options| options.posture = Some(&posture));
    assert!(drift(&body, tip, DVec3::new(0.1, 0.3, 0.5), &BodyOptions::new()) > 5.0);
    // The second circle leaves the arm's reach for part of each lap.
    for centre in [DVec3::new(0.1, 0.3, 0.5), DVec3::new(0.1, 0.6, 0.55)] {
        let drift = drift(&body, tip, centre, &fixed);
        assert!(drift < 0.1, "{centre}: {drift}°");
    }
}

#[test]
fn the_pose_is_the_nearest_to_the_posture_that_meets_the_goal() {
    // Three hinges about one axis must sum to 60°, so each takes a third of what the posture lacks.
    let mut body = Body::default();
    let tip = body.limb(NO_PARENT, &[([0.3, 0.0, 0.0], hinge(Dir3::Z, -90, 90)); 3]);
    let goal = Goal::direction(tip, Dir3::X, dir3([0.5, 0.75_f64.sqrt(), 0.0]));
    let (posture, mut values) = ([50.0, -20.0, 0.0].map(angle), [0.0, 60.0, 0.0].map(angle));
    body.solve(&[goal], &options(|options| options.posture = Some(&posture)), &mut values);
    assert!(farthest(&values, &[60.0, -10.0, 10.0].map(angle)) < 0.02, "{values:?}");
}

/// The largest joint motion of each frame, in degrees, as goals move 0.2 mm a frame.
fn motions(
    body: &Body,
    goals_at: impl Fn(f64) -> Vec<Goal>,
    options: &BodyOptions<'_>,
) -> Vec<f64> {
    let mut values = body.mid_range();
    for _ in 0..5 {
        body.solve(&goals_at(0.0), options, &mut values);
    }
    let advance = |frame| {
        let before = values.clone();
        body.solve(&goals_at(0.0002 * f64::from(frame)), options, &mut values);
        farthest(&before, &values)
    };
    (1..=150).map(advance).collect()
}

#[test]
fn a_slow_goal_is_followed_evenly_in_every_frame() {
    let (body, [left, right]) = torso();
    let posture = body.mid_range();
    let goals_at = |along: f64| {
        vec![
            Goal::position(left, vec3([0.4 + along, 0.9, 0.4])),
            Goal::position(right, vec3([-0.3, 1.0 - along, 0.5])).with_priority(Priority::Low),
        ]
    };
    for posture in [None, Some(&posture[..])] {
        let motions = motions(&body, goals_at, &options(|options| options.posture = posture));
        let mean = motions.iter().sum::<f64>() / motions.len() as f64;
        assert!(
            motions.iter().all(|&motion| motion > mean / 2.0 && motion < mean * 2.0),
            "{motions:?}"
        );
    }
}

#[test]
fn a_slow_goal_out_of_reach_is_followed_without_a_jump() {
    let (body, tip) = arm();
    let goals_at = |along: f64| vec![Goal::position(tip, vec3([0.3 + along, 0.8, 0.7]))];
    let motions = motions(&body, goals_at, &BodyOptions::new());
    assert!(motions.iter().all(|&motion| motion < 0.1), "{motions:?}");
    assert!(motions.iter().filter(|&&motion| motion > 0.0).count() > 30, "{motions:?}");
}

#[test]
fn still_goals_give_a_still_pose() {
    let Human { body, head, hands, feet } = Human::new(JointMotion::FIXED);
    let (posture, mut random) = (body.mid_range(), Random(11));
    let mut settled_at_once = 0;
    for case in 0..120 {
        // Some are in reach and some are not, and the hands pull on one spine.
        let frames = body.frames(&body.random_values(&mut random));
        let mut goals = [hands[0], hands[1], feet[0]].map(|tip| position_in(&frames, tip)).to_vec();
        goals[case % 3].point += vec3(random.direction() * [0.0, 0.5][case / 3 % 2]);
        goals.push(Goal::aim(head, Dir3::Z, vec3([0.5, 1.5, 2.0])).with_priority(Priority::Low));
        let options =
            options(|options| options.posture = (case / 6 % 2 == 0).then_some(&posture[..]));
        let mut values = body.mid_range();
        let calls = [(); 8].map(|()| (body.solve(&goals, &options, &mut values).0, values.clone()));
        // The first call that has iterations to spare should be the last to change anything.
        let spare = calls.iter().position(|(report, _)| report.iterations < options.max_iterations);
        let after = &calls[spare.unwrap_or(1)..];
        assert!(after[1..].iter().all(|(_, pose)| *pose == values), "{case}");
        assert!(farthest(&after[0].1, &values) < 0.5, "{case}");
        settled_at_once += u32::from(after[0].1 == values);
    }
    assert!(settled_at_once >= 118, "{settled_at_once}");
}
