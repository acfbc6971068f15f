//! The 3D solvers, over a floor.

use std::array::from_fn;

use sinew::Result;
use sinew::ik::*;
use sinew::math::{Angle, Dir3, Fx, Quat, Transform3, Vec3};

use crate::panel::{COLORS, GREY, Panel};

const TARGETS: [Vec3; 3] =
    [Vec3::from_ints(-70, 70, 50), Vec3::from_ints(30, 125, -30), Vec3::from_ints(95, 50, 40)];

const fn up(height: i32) -> Vec3 {
    Vec3::from_ints(0, height, 0)
}

/// A limb for each target.
fn reaching(title: &'static str, solve: impl Fn(Vec3) -> Result<Vec<Vec3>>) -> Result<Panel> {
    let mut panel = Panel::with_floor(title);
    for (target, color) in TARGETS.into_iter().zip(COLORS) {
        panel.limb(&solve(target)?, color);
        panel.target(target, color);
    }
    Ok(panel)
}

pub fn two_bone() -> Result<Vec<Panel>> {
    let solve = |target, pole, twist| {
        let mut options = TwoBone3Options::new();
        (options.pole, options.twist) = (Some(pole), Angle::degrees(twist));
        let solved = solve_two_bone3(&Limb3::new(up(0), up(80), up(150)), target, &options)?;
        Ok(vec![up(0), solved.mid, solved.tip])
    };
    let (mut twisted, target) =
        (Panel::with_floor("twists of 0°, 90°, 180° and 270°"), Vec3::from_ints(10, 115, 0));
    for (twist, color) in [0, 90, 180, 270].into_iter().zip(COLORS) {
        twisted.limb(&solve(target, Vec3::from_ints(100, 0, 0), twist)?, color);
    }
    twisted.target(target, "black");
    Ok(vec![reaching("a pole above the root", |target| solve(target, up(200), 0))?, twisted])
}

pub fn look() -> Result<Vec<Panel>> {
    const GAZE: Gaze = Gaze::new(Dir3::X, Dir3::Y);
    let targets = [(120, 160, -10), (130, 60, 40), (-50, 55, 70)];
    let panel = |title, options: LookAtOptions| -> Result<Panel> {
        let (mut panel, pivot) = (Panel::with_floor(title), Vec3::from_ints(-20, 80, 0));
        panel.limb(&[Vec3 { y: Fx::ZERO, ..pivot }, pivot], GREY);
        for ((x, y, z), color) in targets.into_iter().zip(COLORS) {
            let target = Vec3::from_ints(x - 20, y, z);
            let sight = solve_look_at(pivot, &GAZE, target, &options)?.rotation * GAZE.forward;
            panel.limb(&[pivot, pivot + sight * Fx::from_int(45)], color);
            panel.dashes([pivot, pivot + sight * pivot.distance(target)], color);
            panel.target(target, color);
        }
        Ok(panel)
    };
    let mut limited = LookAtOptions::new();
    limited.yaw_range = Some((Angle::degrees(-60), Angle::degrees(60)));
    limited.pitch_range = Some((Angle::degrees(-20), Angle::degrees(20)));
    Ok(vec![
        panel("no limits", LookAtOptions::new())?,
        panel("yaw within 60°, pitch within 20°", limited)?,
    ])
}

pub fn reach() -> Result<Vec<Panel>> {
    let (options, lengths) = (FabrikOptions::new(), [Fx::from_int(20); 8]);
    let rope = reaching("a chain of points", |target| {
        let mut joints: [Vec3; 9] = from_fn(|joint| up(20 * joint as i32));
        let scratch = &mut [0; fabrik_scratch_len(9)];
        solve_fabrik(&lengths, target, &options, scratch, &mut joints, None)
            .map(|_| joints.to_vec())
    })?;

    // A trunk of two bones, and two arms of three.
    let parents = [u16::MAX, 0, 1, 2, 3, 4, 2, 6, 7];
    let joints: [FabrikJoint; 9] = from_fn(|joint| {
        let side = [0, 0, 0, -12, 0, 0, 12, 0, 0][joint];
        let bone = FabrikJoint::child(parents[joint], Vec3::from_ints(side, 30, 0));
        let is_in_arm = [3, 4, 6, 7].contains(&joint);
        if is_in_arm {
            bone.with_limit(FabrikLimit::cone(Dir3::Y, Angle::degrees(70)))
        } else {
            bone
        }
    });
    let (mut at, mut rotations) = ([Vec3::ZERO; 9], [Quat::IDENTITY; 9]);
    let targets = [Vec3::from_ints(-55, 105, 30), Vec3::from_ints(75, 95, -20)];
    let scratch = &mut [0; fabrik_tree_scratch_len(9)];
    solve_fabrik_tree(&joints, &targets, &options, scratch, &mut at, &mut rotations)?;
    let mut tree = Panel::with_floor("a tree with two targets");
    tree.limb(&at[..3], GREY);
    for ((arm, target), color) in [3, 6].into_iter().zip(targets).zip(COLORS) {
        tree.limb(&[at[2], at[arm], at[arm + 1], at[arm + 2]], color);
        tree.target(target, color);
    }
    Ok(vec![rope, tree])
}

pub fn chain() -> Result<Vec<Panel>> {
    let most = Angle::degrees(60);
    let joints: [ChainJoint; 8] = from_fn(|joint| match joint {
        7 => ChainJoint::fixed(up(24)),
        _ => ChainJoint::hinge(
            up(24 * joint.min(1) as i32),
            [Dir3::Z, Dir3::X][joint % 2],
            -most,
            most,
        ),
    });
    let (chain, mut options) = (Chain::new(&joints)?, ChainOptions::new());
    (options.restarts, options.max_iterations) = (true, 500);
    let solve = |target: ChainTarget| {
        let (mut values, mut frames) = ([JointValue::ZERO; 7], [Transform3::IDENTITY; 8]);
        solve_chain(&chain, &target, &options, &mut [0; chain_scratch_len(7)], &mut values)?;
        chain.forward_kinematics(&values, &mut frames)?;
        Ok(frames.map(|frame| frame.position).to_vec())
    };
    let (mut posed, target) =
        (Panel::with_floor("one position, three orientations"), Vec3::from_ints(50, 125, 10));
    for (lean, color) in [10, -40, -90].into_iter().zip(COLORS) {
        let orientation = Quat::from_axis_angle(Dir3::Z, Angle::degrees(lean));
        posed.limb(&solve(ChainTarget::pose(target, orientation))?, color);
    }
    posed.target(target, "black");
    Ok(vec![reaching("seven hinges, each within 60°", |target| solve(target.into()))?, posed])
}
