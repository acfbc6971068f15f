//! Solving over a pose.

use glam::DQuat;
use sinew::ik::{BodyOptions, Goal, solve_body_pose};
use sinew::math::{Dir3, Transform3};
use sinew::skeleton::JointMotion;

use super::model::*;
use crate::common::*;

/// A frame of an animation that also does what the joints cannot: it moves the root, stretches a
/// bone and wobbles an elbow.
fn animated(human: &Human, time: f64) -> Vec<Transform3> {
    let mut pose = vec![Transform3::IDENTITY; human.body.joints.len()];
    human.body.articulation().to_pose(&human.body.mid_range(), &mut pose).unwrap();
    let elbow = usize::from(human.hands[0]) - 1;
    pose[0].position += vec3([0.0, 0.02 * time.sin(), 0.05 * time]);
    pose[1].rotation = quat(DQuat::from_rotation_z(0.2 * time.sin()));
    pose[elbow].position = pose[elbow].position * fx(1.1);
    pose[elbow].rotation =
        quat(DQuat::from_rotation_x(0.05) * DQuat::from_rotation_y(-1.0 - 0.3 * time.cos()));
    pose
}

fn solve(body: &Body, goals: &[Goal], pose: &mut [Transform3]) {
    let mut scratch = body.scratch(goals.len());
    let report = solve_body_pose(
        &body.articulation(),
        goals,
        &BodyOptions::new(),
        &mut scratch,
        pose,
        &mut [],
    );
    let errors: Vec<_> = goals.iter().map(|goal| error(goal, &body.frames_of_pose(pose))).collect();
    assert!(report.unwrap().reached() && errors.iter().all(|&error| error < 1e-4), "{errors:?}");
}

#[test]
fn a_reach_lies_over_an_animation_without_a_pop() {
    let human = Human::new(JointMotion::FIXED);
    let goals = [
        Goal::position(human.hands[0], vec3([0.3, 1.2, 0.5])),
        Goal::aim(human.head, Dir3::Z, vec3([1.0, 1.0, 2.0])),
    ];
    let solved = |frame| {
        let clip = animated(&human, 0.02 * f64::from(frame));
        let mut pose = clip.clone();
        solve(&human.body, &goals, &mut pose);
        let others = usize::from(human.hands[0])..;
        assert_eq!((pose[0], &pose[others.clone()]), (clip[0], &clip[others]));
        assert!(
            pose.iter().zip(&clip).all(|(a, b)| (a.position, a.scale) == (b.position, b.scale))
        );
        let again = pose.clone();
        solve(&human.body, &goals, &mut pose);
        assert_eq!(pose, again);
        pose
    };
    let poses: Vec<_> = (0..200).map(solved).collect();
    for frames in poses.windows(3) {
        for ((a, b), c) in frames[0].iter().zip(&frames[1]).zip(&frames[2]) {
            let [a, b, c] = [a, b, c].map(|joint| joint.rotation.real());
            assert!(turn_between(a.slerp(c, 0.5), b) < 0.001);
        }
    }
}

#[test]
fn scales_and_mirrors_of_an_armature_are_followed() {
    for (scale, unit) in
        [([0.01; 3], 100.0), ([50.0; 3], 0.02), ([-1.0, 1.0, 1.0], 1.0), ([1.1, 0.9, 1.0], 1.0)]
    {
        let mut human = Human::new(JointMotion::FLOATING);
        human.body.joints[0].rest.scale = vec3(scale);
        for joint in &mut human.body.joints[1..] {
            joint.rest.position = joint.rest.position * fx(unit);
        }
        let mut pose = animated(&human, 0.0);
        let frames = human.body.frames_of_pose(&pose);
        let mut goals =
            [human.hands[0], human.feet[0], human.feet[1]].map(|tip| position_in(&frames, tip));
        goals[0].point += vec3([0.0, -0.3, 0.1]);
        solve(&human.body, &goals, &mut pose);
    }
}
