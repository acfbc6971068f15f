//! Each bad input has its own error, and changes nothing.

use sinew::ErrorKind::{self, *};
use sinew::ik::{
    Chain, ChainJoint, ChainOptions, ChainTarget, JointValue, chain_scratch_len, solve_chain,
};
use sinew::math::{Angle, Dir3, Fx, Quat, Vec3};

use crate::ik_chain::model::servo_chain;
use crate::ik_chain::options;

const FREE: ChainJoint = ChainJoint::unlimited_hinge(Vec3::ZERO, Dir3::Z);

fn fault(joints: &[ChainJoint]) -> (ErrorKind, Option<usize>) {
    let error = Chain::new(joints).unwrap_err();
    (error.kind(), error.index())
}

#[test]
fn a_chain_needs_a_joint_that_moves() {
    assert_eq!(fault(&[]), (ChainTooShort, None));
    assert_eq!(fault(&[ChainJoint::fixed(Vec3::ONE)]), (DegenerateChain, None));
    assert_eq!(fault(&[FREE; Chain::MAX_JOINTS + 1]), (TooLarge, None));
}

#[test]
fn a_bad_joint_is_named_by_its_index() {
    let ball = |cone, min, max| {
        let [cone, min, max] = [cone, min, max].map(Angle::degrees);
        ChainJoint::ball(Vec3::ONE, Dir3::Y, cone, min, max)
    };
    for (joint, kind) in [
        (ChainJoint::hinge(Vec3::ONE, Dir3::X, Angle::STEP, Angle::ZERO), InvalidLimit),
        (ChainJoint::slide(Vec3::ONE, Dir3::X, Fx::MIN, Fx::ZERO), InvalidLimit),
        (ball(-1, 0, 0), InvalidLimit),
        (ball(181, 0, 0), InvalidLimit),
        (ball(30, 0, 181), InvalidLimit),
        (ChainJoint::unlimited_hinge(Vec3::ONE, Dir3::ZERO), ZeroLength),
        (FREE.with_rotation(Quat::from_bits([0; 4])), NotUnit),
        (ChainJoint::fixed(Vec3::from_ints(16_384, 0, 0)), OutOfRange),
    ] {
        assert_eq!(fault(&[FREE, joint]), (kind, Some(1)));
    }
    let long = ChainJoint::fixed(Vec3::from_ints(16_000, 0, 0));
    assert_eq!(fault(&[FREE, long, long, long]), (OutOfRange, Some(3)));
}

#[test]
fn a_refused_solve_leaves_even_an_illegal_pose_alone() {
    let refusal = |joints: &[ChainJoint],
                   target: ChainTarget,
                   options: ChainOptions,
                   count: usize,
                   words: usize| {
        let start = vec![JointValue::from_bits(i32::MAX); count];
        let mut values = start.clone();
        let result = solve_chain(
            &Chain::new(joints).unwrap(),
            &target,
            &options,
            &mut vec![0; words],
            &mut values,
        );
        assert_eq!(values, start);
        result.unwrap_err().kind()
    };
    let (joints, near, plain, words) =
        (servo_chain(3), Vec3::ONE.into(), ChainOptions::new(), chain_scratch_len(3));
    assert_eq!(refusal(&joints, near, plain, 2, words), LengthMismatch);
    assert_eq!(refusal(&joints, near, plain, 3, words - 1), BufferTooSmall);
    assert_eq!(refusal(&joints, Vec3::splat(Fx::MAX).into(), plain, 3, words), OutOfRange);
    assert_eq!(
        refusal(&joints, ChainTarget::pose(Vec3::ONE, Quat::from_bits([1; 4])), plain, 3, words),
        NotUnit
    );
    assert_eq!(refusal(&[FREE], near, plain, 1, words), DegenerateChain);
    for bad in [
        options(|options| options.tolerance = -Fx::STEP),
        options(|options| options.angle_tolerance = -Angle::STEP),
        options(|options| options.max_turn = Some(Angle::ZERO)),
        options(|options| options.max_travel = Some(-Fx::ONE)),
    ] {
        assert_eq!(refusal(&joints, near, bad, 3, words), InvalidOption);
    }
}
