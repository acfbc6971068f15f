//! How many reachable targets are reached, from mid-range.

use sinew::ik::{ChainJoint, ChainOptions, ChainTarget};

use crate::common::{quat, turn_between, vec3};
use crate::ik_chain::model::{Random, benchmark_rigs, is_legal, servo_chain, tip};
use crate::ik_chain::{mid_range, options, solve};

/// The per cent of the tips of random legal poses that are reached, within 0.001 and 0.002 rad.
fn rate(
    joints: &[ChainJoint],
    full_pose: bool,
    options: &ChainOptions,
    count: u32,
    random: &mut Random,
) -> f64 {
    let reaches = |_: &u32| {
        let (position, rotation) = tip(joints, &random.pose(joints));
        let mut target = ChainTarget::position(vec3(position));
        target.orientation = full_pose.then(|| quat(rotation));
        let mut values = mid_range(joints);
        let report = solve(joints, target, options, &mut values);
        assert!(report.iterations <= options.max_iterations && is_legal(joints, &values));
        let (end, turned) = tip(joints, &values);
        end.distance(position) <= 0.001 && (!full_pose || turn_between(turned, rotation) <= 0.002)
    };
    100.0 * (0..count).filter(reaches).count() as f64 / f64::from(count)
}

fn within(iterations: u32, restarts: bool) -> ChainOptions {
    options(|options| (options.max_iterations, options.restarts) = (iterations, restarts))
}

#[test]
fn benchmark_rigs_reach_their_targets_with_or_without_restarts() {
    for (name, joints) in benchmark_rigs() {
        for restarts in [false, true] {
            let [soon, late] = [10, 100]
                .map(|most| rate(&joints, false, &within(most, restarts), 10_000, &mut Random(1)));
            println!("{name}, restarts {restarts}: {soon}% within 10, {late}% within 100");
            assert!(soon >= 99.5 && late >= 99.9);
        }
    }
}

#[test]
fn benchmark_rigs_reach_full_poses() {
    for (name, joints) in benchmark_rigs() {
        let rate = rate(&joints, true, &within(500, true), 1000, &mut Random(2));
        println!("{name}: {rate}% of full poses within 500");
        assert!(rate >= 99.5);
    }
}

#[test]
fn odd_rigs_reach_positions_and_full_poses() {
    let mut random = Random(3);
    for full_pose in [false, true] {
        let rates: Vec<f64> = (0..60)
            .map(|index| {
                rate(
                    &random.odd_chain(2 + index % 6, 1.0),
                    full_pose,
                    &within(500, true),
                    100,
                    &mut random,
                )
            })
            .collect();
        let mean = rates.iter().sum::<f64>() / rates.len() as f64;
        println!("odd rigs, full pose {full_pose}: {mean}% within 500");
        assert!(mean >= 99.5, "{rates:?}");
    }
}

#[test]
fn the_longest_chain_reaches_its_targets() {
    for links in [70, 1023] {
        assert_eq!(rate(&servo_chain(links), true, &within(100, false), 10, &mut Random(4)), 100.0);
    }
}
