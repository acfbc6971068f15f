//! The chain solver and telemetry, judged by forward kinematics in f64.

mod body;
mod c_abi;
mod forms;
mod model;
mod pitfalls;
mod properties;
mod rates;
mod refusals;
mod telemetry;
mod tracking;

use sinew::ik::{
    Chain, ChainJoint, ChainOptions, ChainTarget, JointValue, Report, chain_scratch_len,
    solve_chain,
};

fn mid_range(joints: &[ChainJoint]) -> Vec<JointValue> {
    let chain = Chain::new(joints).unwrap();
    let mut values = vec![JointValue::ZERO; chain.value_count()];
    chain.mid_range(&mut values).unwrap();
    values
}

fn solve(
    joints: &[ChainJoint],
    target: impl Into<ChainTarget>,
    options: &ChainOptions,
    values: &mut [JointValue],
) -> Report {
    let mut scratch = vec![u32::MAX; chain_scratch_len(values.len())];
    solve_chain(&Chain::new(joints).unwrap(), &target.into(), options, &mut scratch, values)
        .unwrap()
}

fn options(change: impl FnOnce(&mut ChainOptions)) -> ChainOptions {
    let mut options = ChainOptions::new();
    change(&mut options);
    options
}
