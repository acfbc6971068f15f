//! Solves a limited arm for one target.

use sinew::ik::{Chain, ChainJoint, ChainOptions, JointValue, chain_scratch_len, solve_chain};
use sinew::math::{Angle, Dir3, Vec3};

const ARM: [ChainJoint; 4] = [
    ChainJoint::unlimited_hinge(Vec3::ZERO, Dir3::Y),
    ChainJoint::hinge(
        Vec3::from_millis(0, 60, 0),
        Dir3::X,
        Angle::degrees(-90),
        Angle::degrees(90),
    ),
    ChainJoint::hinge(Vec3::from_millis(0, 120, 0), Dir3::X, Angle::ZERO, Angle::degrees(150)),
    ChainJoint::fixed(Vec3::from_millis(0, 130, 0)),
];

fn main() -> sinew::Result<()> {
    let chain = Chain::new(&ARM)?;
    let (mut values, mut scratch) = ([JointValue::ZERO; 3], [0; chain_scratch_len(3)]);
    chain.mid_range(&mut values)?;

    let target = Vec3::from_millis(100, 120, 100).into();
    let report = solve_chain(&chain, &target, &ChainOptions::new(), &mut scratch, &mut values)?;
    println!("{:?}: the elbow is at {}", report.outcome, values[2].to_angle());
    Ok(())
}
