//! A baked robot's articulation and chains, held to the judge.

use glam::DVec3;
use sinew::asset::{Asset, Item};
use sinew::math::{Affine3, FloatEdge, Transform3};
use sinew::skeleton::{JointKind, JointValue};
use sinew_cli::commands::bake::{self, Recipe};

use crate::common::test_data;
use crate::ik::judge::{Judge, Values};

fn check(path: &std::path::Path) {
    let words = bake::load(path, &Recipe::default()).unwrap();
    let asset = Asset::from_words(&words).unwrap();
    let judge = Judge::new(&std::fs::read_to_string(path).unwrap());
    let (body, unit) = (asset.articulation().unwrap(), asset.units_per_meter().unwrap().to_f64());
    for seed in 1..5 {
        // Within ±1.5 rad or ±0.36 m.
        let mut values: Vec<JointValue> = (0..body.value_count())
            .map(|joint| {
                let most =
                    if body.motions()[joint].kind() == JointKind::Slide { 24e3 } else { 4e6 };
                JointValue::from_bits((most * ((seed * (joint + 3)) as f64).sin()) as i32)
            })
            .collect();
        body.apply_limits(&mut values).unwrap();
        let in_urdf = |(joint, value): (usize, &JointValue)| match body.motions()[joint].kind() {
            JointKind::Slide => value.to_length().to_f64() / unit,
            _ => value.to_angle().to_f64(),
        };
        let names = asset.names(Item::Joint).map(str::to_owned);
        let row: Values = names.zip(values.iter().enumerate().map(in_urdf)).collect();
        let hold = |link: &str, found: sinew::math::Vec3| {
            let expected = judge.frame(link, &row).translation;
            let miss = (DVec3::from(found.to_f64()) / unit).distance(expected);
            assert!(miss < 2e-4, "{path:?}: {link} is off by {miss}");
        };

        let mut pose = vec![Transform3::IDENTITY; body.motions().len()];
        let mut world = vec![Affine3::IDENTITY; pose.len()];
        body.to_pose(&values, &mut pose).unwrap();
        body.rig().forward_kinematics(&pose, &mut world).unwrap();
        assert_eq!(asset.count(Item::Link), Ok(world.len()));
        asset.names(Item::Link).zip(&world).for_each(|(link, it)| hold(link, it.translation()));
        for link in asset.names(Item::Chain) {
            let prepared = asset.chain(link).unwrap();
            let moving = &prepared.sources()[..prepared.chain().value_count()];
            let own = Vec::from_iter(moving.iter().map(|&joint| values[joint as usize]));
            hold(link, prepared.chain().tip(&own).unwrap().position);
        }
    }
}

#[test]
fn every_link_of_a_baked_robot_is_where_the_urdf_has_it() {
    let rigs = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rigs");
    for name in ["odd_arm", "finger", "mimic-chain", "mimic-negative", "unbounded-slides"] {
        check(&rigs.join(name).with_extension("urdf"));
    }
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn so_is_every_link_of_real_robots() {
    for name in ["robots/g1", "robots/pr2", "robots/so101", "urdf/panda", "urdf/ur5_robot"] {
        check(&test_data(name).with_extension("urdf"));
    }
}
