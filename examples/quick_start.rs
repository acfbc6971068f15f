//! An arm reaches for a point.

use sinew::ik::{TwoBone3Options, solve_two_bone3_pose};
use sinew::math::{Affine3, Transform3, Vec3};
use sinew::skeleton::{Joint3, Rig3};

// Shoulder, elbow and hand, in metres. The rig is constant, so it can sit in flash.
static ARM: [Joint3; 3] = [
    Joint3::root(Vec3::ZERO),
    Joint3::child(0, Vec3::from_millis(0, 350, 0)),
    Joint3::child(1, Vec3::from_millis(0, 300, 0)),
];

fn main() -> sinew::Result<()> {
    let rig = Rig3::new(&ARM)?;
    let mut pose = [Transform3::IDENTITY; 3];
    rig.rest_pose(&mut pose)?;

    let target = Vec3::from_millis(300, 400, 100);
    solve_two_bone3_pose(&rig, [0, 1, 2], target, &TwoBone3Options::new(), &mut pose)?;

    let mut world = [Affine3::IDENTITY; 3];
    rig.forward_kinematics(&pose, &mut world)?;
    let hand = world[2].translation();
    println!("hand at {:.3} {:.3} {:.3}", hand.x, hand.y, hand.z);
    Ok(())
}
