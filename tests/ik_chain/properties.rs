//! What holds for every chain, at reaches from 0.05 to 10,000.

use glam::DVec3;
use proptest::prelude::*;
use sinew::ik::{
    Chain, ChainJoint, ChainTarget, JointValue, chain_scratch_len, least_tolerance, solve_chain,
};
use sinew::math::{Angle, Dir3, Fx, Quat, Transform3, Vec3};

use crate::common::{
    Real, STEP, any_point, any_rotation, fx, quat, seeded, turn_between, vec3, wild_bits,
};
use crate::ik_chain::model::{Random, frames, is_legal, tip};
use crate::ik_chain::{options, solve};

/// A chain, a legal pose of it, and its reach.
fn any_rig() -> impl Strategy<Value = (Vec<ChainJoint>, Vec<JointValue>, f64)> {
    (any::<u64>(), 1..9_usize, 0.05_f64.ln()..10_000_f64.ln()).prop_map(|(seed, moving, size)| {
        let mut random = Random(seed);
        let joints = random.odd_chain(moving, size.exp().min(8000.0 + 250.0 * moving as f64));
        let (values, reach) = (random.pose(&joints), Chain::new(&joints).unwrap().reach().real());
        (joints, values, reach)
    })
}

fn in_range(point: DVec3) -> Vec3 {
    vec3(point.clamp(DVec3::splat(-16_383.0), DVec3::splat(16_383.0)))
}

fn wild_joint() -> impl Strategy<Value = ChainJoint> {
    (0..4, prop::array::uniform9(wild_bits()), any_rotation()).prop_map(|(kind, bits, rotation)| {
        let position = Vec3::from_bits([bits[0] / 5, bits[1] / 5, bits[2] / 5]);
        let axis = Dir3::from_bits([bits[3], bits[4], bits[5]]);
        let (min, max) = (bits[6].min(bits[7]), bits[6].max(bits[7]));
        let half_turn = |bits: i32| Angle::from_bits(bits.clamp(-1 << 23, 1 << 23));
        let joint = match kind {
            0 => ChainJoint::fixed(position),
            1 => ChainJoint::hinge(position, axis, Angle::from_bits(min), Angle::from_bits(max)),
            2 => ChainJoint::slide(position, axis, Fx::from_bits(min / 3), Fx::from_bits(max / 3)),
            _ => ChainJoint::ball(
                position,
                axis,
                half_turn(bits[8]).abs(),
                half_turn(min),
                half_turn(max),
            ),
        };
        // As far from length 1 as is allowed.
        joint.with_rotation(Quat::from_bits(
            quat(rotation).to_bits().map(|part| part + part / 1100 * bits[8].signum()),
        ))
    })
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn forward_kinematics_matches_f64((joints, values, reach) in any_rig()) {
        let (chain, mut placed) = (Chain::new(&joints).unwrap(), vec![Transform3::IDENTITY; joints.len()]);
        chain.forward_kinematics(&values, &mut placed).unwrap();
        prop_assert_eq!(placed.last(), Some(&chain.tip(&values).unwrap()));
        for (found, (position, rotation)) in placed.iter().zip(frames(&joints, &values)) {
            prop_assert!(found.position.real().distance(position) <= 2e-6 * reach + STEP);
            prop_assert!(turn_between(found.rotation.real(), rotation) <= 2e-6);
        }
    }

    #[test]
    fn a_result_is_legal_truthful_and_no_farther(
        (joints, mut values, reach) in any_rig(),
        offset in any_point(1.0),
        size in prop::sample::select(vec![0.001, 0.1, 0.5, 2.0, 1000.0]),
        share in prop::sample::select(vec![0.0, 1e-4, 1e-2]),
        max_iterations in 0..60_u32,
        restarts: bool,
    ) {
        let start = tip(&joints, &values).0;
        let target = in_range(start + offset * size * reach);
        let options = options(|o| (o.tolerance, o.max_iterations, o.restarts) = (fx(share * reach), max_iterations, restarts));
        let report = solve(&joints, target, &options, &mut values);

        let distance = tip(&joints, &values).0.distance(target.real());
        let band = least_tolerance(fx(reach)).real();
        let tolerance = options.tolerance.real().max(band);
        prop_assert!(is_legal(&joints, &values) && report.iterations <= max_iterations);
        prop_assert!(if report.reached() { distance <= tolerance + band } else { distance >= tolerance - band }, "{report:?} {distance}");
        let slack = band + 1e-7 * distance;
        prop_assert!((report.distance.real() - distance.min(32_768.0)).abs() <= slack, "{report:?} {distance}");
        prop_assert!(distance <= start.distance(target.real()) + slack);
    }

    #[test]
    fn a_reached_pose_is_within_both_tolerances((joints, mut values, reach) in any_rig(), seed: u64) {
        let (position, rotation) = tip(&joints, &Random(seed).pose(&joints));
        let options = options(|options| options.tolerance = fx(1e-3 * reach));
        let report = solve(&joints, ChainTarget::pose(vec3(position), quat(rotation)), &options, &mut values);
        let ((end, turned), band) = (tip(&joints, &values), least_tolerance(fx(reach)).real());
        let (distance, angle) = (end.distance(position), turn_between(turned, rotation));
        let tolerance = options.tolerance.real().max(band);
        prop_assert!(is_legal(&joints, &values));
        if report.reached() {
            prop_assert!(distance <= tolerance + band && angle <= 0.002 + 1e-5);
        } else {
            prop_assert!(distance >= tolerance - band || angle >= 0.002 - 1e-5);
        }
    }

    #[test]
    fn no_value_moves_more_than_the_largest_step(
        (joints, mut values, reach) in any_rig(),
        target in any_point(1.0),
        most in 1..500_000,
        restarts: bool,
    ) {
        let start = values.clone();
        let options = options(|o| (o.max_turn, o.max_travel, o.restarts) = (Some(Angle::from_bits(most)), Some(Fx::from_bits(most)), restarts));
        solve(&joints, in_range(target * reach), &options, &mut values);
        prop_assert!(is_legal(&joints, &values));
        prop_assert!(values.iter().zip(&start).all(|(a, b)| (a.to_bits() - b.to_bits()).abs() <= most));
    }

    #[test]
    fn applying_limits_twice_changes_nothing_more((joints, mut values, _) in any_rig(), bits in prop::array::uniform24(wild_bits())) {
        let chain = Chain::new(&joints).unwrap();
        values.iter_mut().zip(bits).for_each(|(value, bits)| *value = JointValue::from_bits(bits));
        chain.apply_limits(&mut values).unwrap();
        let once = values.clone();
        chain.apply_limits(&mut values).unwrap();
        prop_assert!(is_legal(&joints, &values) && values == once);
    }
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn wild_input_gives_a_legal_pose_or_changes_nothing(
        joints in prop::collection::vec(wild_joint(), 1..7),
        pose in prop::array::uniform18(wild_bits()),
        bits in prop::array::uniform7(wild_bits()),
        orientation in prop::option::of(any_rotation()),
        restarts: bool,
    ) {
        let Ok(chain) = Chain::new(&joints) else { return Ok(()) };
        let start = &pose.map(JointValue::from_bits)[..chain.value_count()];
        prop_assert!(chain.tip(start).ok().is_none_or(|tip| tip.position.in_range()));

        let mut target = ChainTarget::position(Vec3::from_bits([bits[0], bits[1] / 2, bits[2] / 3]));
        target.orientation = orientation.map(quat);
        let options = options(|options| {
            (options.tolerance, options.angle_tolerance) = (Fx::from_bits(bits[3] >> 8).abs(), Angle::from_bits(bits[4]).abs());
            options.max_turn = (bits[5] >= 0).then_some(Angle::from_bits(bits[5]));
            options.max_travel = (bits[6] >= 0).then_some(Fx::from_bits(bits[6]));
            (options.restarts, options.max_iterations) = (restarts, 40);
        });
        let (mut values, mut scratch) = (start.to_vec(), vec![bits[0] as u32; chain_scratch_len(start.len())]);
        match solve_chain(&chain, &target, &options, &mut scratch, &mut values) {
            Ok(_) => prop_assert!(is_legal(&joints, &values)),
            Err(_) => prop_assert_eq!(&values, start),
        }
    }
}
