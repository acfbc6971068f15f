//! The prepared chain and the hinge chain give the bits of the full solver.

use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::ik::*;
use sinew::math::{Angle, Vec3};
use sinew::skeleton::NO_PARENT;

use crate::common::{any_point, degrees, seeded, vec3};
use crate::ik_chain::model::{Random, arm7, servo_chain};
use crate::ik_chain::{mid_range, options, solve};

fn words_of(joints: &[ChainJoint], sources: Option<&[u16]>) -> Vec<u32> {
    let mut words = vec![u32::MAX; PreparedChain::len_for(joints.len())];
    PreparedChain::prepare(&Chain::new(joints).unwrap(), sources, &mut words).unwrap();
    words
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_chain_of_hinges_takes_the_same_steps_in_the_lean_solver(
        seed in any::<u64>(), target in any_point(1.2), max_iterations in 0..60_u32, max_turn in prop::option::of(1.0..90.0),
    ) {
        let mut random = Random(seed);
        let mut joints = random.odd_chain(9, 2.0);
        joints.retain(|joint| matches!(joint.kind(), ChainJointKind::Hinge | ChainJointKind::Fixed));
        prop_assume!(joints.len() > 1);
        let options = options(|options| (options.max_iterations, options.max_turn) = (max_iterations, max_turn.map(degrees)));
        let mut lean: Vec<JointValue> = joints[1..].iter().map(|_| degrees(random.between(-400.0, 400.0)).into()).collect();
        let (mut full, mut scratch) = (lean.clone(), [u32::MAX; chain_scratch_len(9)]);
        let report = solve_hinge_chain(&Chain::new(&joints).unwrap(), vec3(target), &options, &mut scratch, &mut lean);
        prop_assert_eq!(report, Ok(solve(&joints, vec3(target), &options, &mut full)));
        prop_assert_eq!(lean, full);
    }

    #[test]
    fn stored_words_give_the_chain_back(seed in any::<u64>(), moving in 1..9_usize) {
        let joints = Random(seed).odd_chain(moving, 2.0);
        let sources: Vec<u16> = (0..=moving as u16).map(|joint| 3 * joint).collect();
        let (words, chain) = (words_of(&joints, Some(&sources)), Chain::new(&joints).unwrap());
        let prepared = PreparedChain::new(&words).unwrap();
        prop_assert_eq!(prepared.chain().joints(), &joints[..]);
        prop_assert_eq!((prepared.chain().reach(), prepared.chain().value_count()), (chain.reach(), chain.value_count()));
        prop_assert!(prepared.sources().iter().copied().eq(sources.iter().map(|&joint| u32::from(joint))));
    }
}

#[test]
fn the_lean_solver_refuses_what_it_leaves_out() {
    let kind = |joints: &[ChainJoint], options: &ChainOptions| {
        let (chain, mut scratch) = (Chain::new(joints).unwrap(), [0; chain_scratch_len(7)]);
        solve_hinge_chain(&chain, Vec3::ZERO, options, &mut scratch, &mut mid_range(joints))
            .unwrap_err()
            .kind()
    };
    assert_eq!(kind(&arm7(), &ChainOptions::new()), ErrorKind::NotAHinge);
    assert_eq!(
        kind(&servo_chain(7), &options(|options| options.restarts = true)),
        ErrorKind::InvalidOption
    );
}

#[test]
fn damaged_words_are_refused() {
    let words = words_of(&arm7(), None);
    assert_eq!(PreparedChain::new(&words).unwrap().sources(), [u32::from(NO_PARENT); 4]);
    for index in 0..words.len() {
        assert!(PreparedChain::new(&words[..index]).is_err());
        let mut damaged = words.clone();
        damaged[index] ^= 1 << (index % 32);
        assert!(PreparedChain::new(&damaged).is_err(), "word {index}");
    }
    // The checksum is a sum, so it holds while the reach gains what a limit loses.
    let (mut forged, most_twist) = (words.clone(), 6 + 12);
    assert_eq!(forged[most_twist], Angle::degrees(90).to_bits() as u32);
    (forged[4], forged[most_twist]) = (forged[4] + 1, forged[most_twist] - 1);
    assert_eq!(PreparedChain::new(&forged).unwrap_err().kind(), ErrorKind::Malformed);

    let (joints, mut short) = (arm7(), [0; PreparedChain::len_for(4) - 1]);
    let chain = Chain::new(&joints).unwrap();
    assert_eq!(
        PreparedChain::prepare(&chain, None, &mut short).unwrap_err().kind(),
        ErrorKind::BufferTooSmall
    );
    assert_eq!(
        PreparedChain::prepare(&chain, Some(&[0]), &mut short).unwrap_err().kind(),
        ErrorKind::LengthMismatch
    );
}
