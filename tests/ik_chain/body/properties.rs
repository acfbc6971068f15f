//! What holds for any tree and any goals.

use sinew::ik::{BodyOptions, Goal, GoalKind, Priority};

use super::model::*;
use super::{options, thorough};
use crate::common::*;
use crate::ik_chain::model::Random;

/// Goals of every kind but a pole that one legal pose meets.
fn goals_of(body: &Body, random: &mut Random, size: f64) -> Vec<Goal> {
    let frames = body.frames(&body.random_values(random));
    let goal = |index: u32| {
        let joint = random.between(0.0, body.joints.len() as f64) as u16;
        let (frame, axis, offset) =
            (frames[usize::from(joint)], random.direction(), random.direction() * size * 0.1);
        let (point, along) = (frame.transform_point3(offset), frame.transform_vector3(axis));
        let goal = match random.between(0.0, 5.0) as u32 {
            0 => orientation_in(&frames, joint),
            1 => Goal::direction(joint, dir3(axis), dir3(along)),
            2 => Goal::aim(joint, dir3(axis), vec3(point + along * size * 2.0)),
            _ => Goal::position(joint, vec3(point)),
        };
        let priority = if index == 2 { Priority::Low } else { Priority::High };
        goal.with_offset(vec3(offset))
            .with_priority(priority)
            .with_weight(fx(random.between(0.5, 2.0)))
    };
    (0..3).map(goal).collect()
}

#[test]
fn odd_trees_reach_their_goals_and_report_the_truth() {
    let (mut random, mut reached) = (Random(1), 0);
    for case in 0..400 {
        let size = [1.0, 30.0, 1000.0][case % 3];
        let body = odd_body(&mut random, 3 + case as u16 % 12, size);
        let (goals, mut values) = (goals_of(&body, &mut random, size), body.mid_range());
        let mut options = thorough();
        options.tolerance = fx(0.001 * size);
        let (report, reports) = body.solve(&goals, &options, &mut values);
        let frames = body.frames(&values);
        for (goal, report) in goals.iter().zip(&reports) {
            let (said, noise, tolerance) = match goal.kind() {
                GoalKind::Position => {
                    (report.distance.real(), 4.0 * STEP + 2e-6 * size, 0.001 * size)
                }
                _ => (report.angle.real(), 4e-5, 0.002),
            };
            let error = error(goal, &frames);
            assert!((said - error).abs() <= noise, "{case}: {report:?}, {error}");
            assert!(if report.reached() {
                error <= tolerance + noise
            } else {
                error > tolerance - noise
            });
        }
        reached += u32::from(report.reached());
    }
    assert!(reached >= 392, "{reached}");
}

#[test]
fn goals_of_high_priority_never_end_farther_than_they_began() {
    let mut random = Random(2);
    for case in 0..300 {
        let body = odd_body(&mut random, 4 + case % 9, 1.0);
        let mut goal = |priority| {
            let joint = random.between(0.0, body.joints.len() as f64) as u16;
            Goal::position(joint, vec3(random.direction() * random.between(0.0, 1.5)))
                .with_priority(priority)
        };
        let goals = [Priority::High, Priority::High, Priority::Low].map(&mut goal);
        let (posture, mut values) =
            (body.random_values(&mut random), body.random_values(&mut random));
        let cost = |values: &[_]| {
            error(&goals[0], &body.frames(values)).hypot(error(&goals[1], &body.frames(values)))
        };
        let before = cost(&values);
        let options: BodyOptions<'_> = options(|options| {
            options.max_iterations = [1, 3, 10, 100][usize::from(case % 4)];
            (options.restarts, options.posture) =
                (case % 3 == 0, (case % 5 < 2).then_some(&posture[..]));
        });
        body.solve(&goals, &options, &mut values);
        assert!(cost(&values) <= before + 1e-4, "{case}");
    }
}
