//! A limited arm solved by FABRIK and by the chain solver, and the pulses that move it there.

use core::array::from_fn;

use sinew::Result;
use sinew::ik::*;
use sinew::math::*;
use sinew::servo::*;

use crate::Digest;

const LINK: Vec3 = Vec3::from_ints(0, 4, 0);
const LIMIT: Angle = Angle::degrees(90);
const NEGATIVE_LIMIT: Angle = Angle::degrees(-90);
const TARGET: Vec3 = Vec3::from_ints(3, 9, 2);

const CONE: FabrikLimit = FabrikLimit::cone(Dir3::Y, Angle::degrees(45));

static TAIL: [FabrikJoint; 4] = [
    FabrikJoint::ROOT.with_limit(CONE),
    FabrikJoint::child(0, LINK).with_limit(CONE),
    FabrikJoint::child(1, LINK).with_limit(CONE),
    FabrikJoint::child(2, LINK),
];

static ARM: [ChainJoint; 4] = [
    ChainJoint::hinge(Vec3::ZERO, Dir3::Z, NEGATIVE_LIMIT, LIMIT),
    ChainJoint::hinge(LINK, Dir3::X, NEGATIVE_LIMIT, LIMIT),
    ChainJoint::hinge(LINK, Dir3::Z, NEGATIVE_LIMIT, LIMIT),
    ChainJoint::fixed(LINK),
];

#[inline(never)]
pub fn solve_by_fabrik(digest: &mut Digest) -> Result<()> {
    let (mut scratch, options) = ([0; fabrik_tree_scratch_len(4)], FabrikOptions::new());
    let mut positions = [0, 4, 8, 12].map(|y| Vec3::from_ints(0, y, 0));
    solve_fabrik(&[LINK.y; 3], TARGET, &options, &mut scratch, &mut positions, None)?;
    digest.words(positions.iter().flat_map(|position| position.to_bits()));

    let mut rotations = [Quat::IDENTITY; 4];
    solve_fabrik_tree(&TAIL, &[TARGET], &options, &mut scratch, &mut positions, &mut rotations)?;
    digest.words(positions.iter().flat_map(|position| position.to_bits()));
    Ok(())
}

#[inline(never)]
pub fn solve_chains(digest: &mut Digest) -> Result<()> {
    let (mut scratch, mut values) = ([0; chain_scratch_len(3)], [JointValue::ZERO; 3]);
    solve_chain(
        &Chain::new(&ARM)?,
        &ChainTarget::position(TARGET),
        &ChainOptions::new(),
        &mut scratch,
        &mut values,
    )?;
    digest.words(values.map(JointValue::to_bits));

    let servos: [Servo; 3] = from_fn(|channel| {
        Servo::new(channel as u16, 500, 2500, Angle::HALF_TURN)
            .with_limits(NEGATIVE_LIMIT, LIMIT)
            .with_max_speed(Angle::degrees(180))
            .with_max_acceleration(Angle::degrees(720))
    });
    let (rig, mut states, mut pulses) =
        (ServoRig::new(&servos)?, [ServoState::OFF; 3], [ServoPulse::OFF; 3]);
    ServoState::start_in_turn(0, 20_000, &mut states);
    states.iter_mut().zip(values).for_each(|(state, value)| state.set_goal(value.to_angle()));
    for _ in 0..25 {
        rig.update(20_000, &mut states, &mut pulses)?;
        digest.words(pulses.map(|pulse| pulse.microseconds().into()));
    }
    Ok(())
}
