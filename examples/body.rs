//! Reaches with a hand, keeps its elbow down and looks aside, on a chest that both share.

use sinew::ik::{BodyOptions, Goal, GoalReport, Priority, body_scratch_len, solve_body};
use sinew::math::{Angle, Dir3, Vec3};
use sinew::skeleton::{Articulation, Joint3, JointMotion, JointValue, Rig3};

const CHEST: u16 = 0;
const HEAD: u16 = 1;
const SHOULDER: u16 = 2;
const ELBOW: u16 = 3;
const HAND: u16 = 4;

static JOINTS: [Joint3; 5] = [
    Joint3::root(Vec3::ZERO),
    Joint3::child(CHEST, Vec3::from_millis(0, 550, 0)),
    Joint3::child(CHEST, Vec3::from_millis(200, 450, 0)),
    Joint3::child(SHOULDER, Vec3::from_millis(300, 0, 0)),
    Joint3::child(ELBOW, Vec3::from_millis(270, 0, 0)),
];

const fn ball(axis: Dir3, cone: i32, twist: i32) -> JointMotion {
    JointMotion::ball(axis, Angle::degrees(cone), Angle::degrees(-twist), Angle::degrees(twist))
}

static MOTIONS: [JointMotion; 5] = [
    ball(Dir3::Y, 30, 40),
    ball(Dir3::Y, 50, 70),
    ball(Dir3::X, 110, 90),
    JointMotion::hinge(Dir3::NEG_Y, Angle::ZERO, Angle::degrees(145)),
    JointMotion::FIXED,
];
const VALUE_COUNT: usize = 10;

fn main() -> sinew::Result<()> {
    let body = Articulation::new(Rig3::new(&JOINTS)?, &MOTIONS)?;
    let mut values = [JointValue::ZERO; VALUE_COUNT];
    body.mid_range(&mut values)?;

    let goals = [
        Goal::position(HAND, Vec3::from_millis(350, 250, 300)),
        Goal::pole(SHOULDER, ELBOW, HAND, Vec3::from_ints(1, -1, 0)),
        Goal::aim(HEAD, Dir3::Z, Vec3::from_ints(1, 0, 2)).with_priority(Priority::Low),
    ];
    let mut scratch = [0; body_scratch_len(JOINTS.len(), VALUE_COUNT, 3)];
    let mut reports = [GoalReport::default(); 3];
    solve_body(&body, &goals, &BodyOptions::new(), &mut scratch, &mut values, &mut reports)?;

    for (goal, report) in goals.iter().zip(reports) {
        println!("{:?}: {:?}", goal.kind(), report.outcome);
    }
    Ok(())
}
