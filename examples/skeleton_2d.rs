//! A constant 2D rig, a modifier stack, and a skeleton that is edited.

use sinew::ik::{
    Modifier2, ModifierStack2, TwoBone2Options, modifiers2_scratch_len, run_modifiers2,
    solve_two_bone2_pose,
};
use sinew::math::{Affine2, Fx, Transform2, Vec2};
use sinew::skeleton::{Bone2, BonePose2, NodeId, OwnedSkeleton2, Rig2, Skeleton2};

fn main() -> sinew::Result<()> {
    static ARM: [Bone2; 2] = [
        Bone2::root(Vec2::ZERO, Fx::from_int(50)),
        Bone2::child(0, Vec2::from_ints(50, 0), Fx::from_int(40)),
    ];

    let (mut pose, mut world) = ([BonePose2::default(); 2], [Affine2::IDENTITY; 2]);
    let mut arm = Skeleton2::at_rest(Rig2::new(&ARM)?, &mut pose)?;
    let report =
        solve_two_bone2_pose(&mut arm, 0, 1, Vec2::from_ints(60, 20), &TwoBone2Options::new())?;
    arm.forward_kinematics(&mut world)?;
    println!("{:?}: the elbow is at {:?}", report.outcome, world[1].translation());

    let mut stack = ModifierStack2::<4>::new();
    let hand = stack.push(Modifier2::two_bone(&arm, 0, 1, Vec2::ZERO, &TwoBone2Options::new())?)?;

    stack[hand].target = Vec2::from_ints(30, 60);
    run_modifiers2(&mut arm, &stack, &mut [0; modifiers2_scratch_len(2, 0)], None)?;

    let mut puppet = OwnedSkeleton2::<16>::new();
    let mut editor = puppet.edit();
    let spine =
        editor.add_bone(NodeId::SKELETON, "spine", Transform2::IDENTITY, Fx::from_int(60))?;
    let props = editor.add_group(spine, "props")?;
    let sword = editor.add_bone(props, "sword", Transform2::IDENTITY, Fx::from_int(30))?;
    assert!(editor.strays().eq([sword]));
    editor.reparent(sword, spine)?;
    assert_eq!(puppet.skeleton().find("sword"), Some(1));
    Ok(())
}
