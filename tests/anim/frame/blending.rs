//! Blending, against f64 and closed forms.

use fastrand::Rng;
use glam::{DQuat, DVec3, DVec4};
use sinew::ErrorKind;
use sinew::anim::{
    BlendOptions, Layer, apply_additive, blend, cross_fade, fade_weight, make_additive,
    mask_subtree,
};
use sinew::math::{Fx, Transform3, Vec3};
use sinew::skeleton::{Joint3, PreparedRig};

use super::random::{self, JOINT_COUNTS};
use crate::common::{Real, STEP, fx, quat, turn_between, vec3};

fn blended(joints: &[Joint3], layers: &[Layer<'_>], options: &BlendOptions) -> Vec<Transform3> {
    let (words, mut pose) = (random::prepared(joints), vec![Transform3::IDENTITY; joints.len()]);
    blend(&PreparedRig::new(&words).unwrap(), layers, options, &mut pose).unwrap();
    pose
}

fn mask(rng: &mut Rng, count: usize) -> Vec<Fx> {
    (0..count).map(|_| fx((rng.f64() * 2.0 - 0.7).clamp(0.0, 1.0))).collect()
}

fn about_z(degrees: f64) -> [Transform3; 1] {
    [Transform3::IDENTITY.with_rotation(quat(DQuat::from_rotation_z(degrees.to_radians())))]
}

#[track_caller]
fn assert_near(ours: &Transform3, (position, rotation, scale): (DVec3, DQuat, DVec3), steps: f64) {
    assert!(ours.position.real().abs_diff_eq(position, steps * STEP), "{ours:?} {position}");
    assert!(ours.scale.real().abs_diff_eq(scale, steps * STEP), "{ours:?} {scale}");
    assert!(turn_between(ours.rotation.real(), rotation) < steps * STEP, "{ours:?} {rotation}");
    let square: i64 = ours.rotation.to_bits().map(|bits| i64::from(bits).pow(2)).iter().sum();
    assert!(((square >> 30) - (1 << 30)).abs() <= 32, "{ours:?} is not of length 1");
}

fn real(transform: &Transform3) -> (DVec3, DQuat, DVec3) {
    (transform.position.real(), transform.rotation.real(), transform.scale.real())
}

#[test]
fn a_blend_is_the_weighted_mean_in_f64() {
    let mut rng = Rng::with_seed(11);
    for round in 0..120 {
        let (joints, layer_count) = (random::joints(&mut rng, 19), round % 12);
        // Within 90° of each other, so that the short way is never in doubt, and of either sign.
        let near_rest = |rng: &mut Rng| {
            let mut pose = random::pose(rng, 19);
            for (local, joint) in pose.iter_mut().zip(&joints) {
                let turned =
                    joint.rest.rotation.real() * DQuat::from_scaled_axis(random::point(rng) * 0.45);
                local.rotation = quat(if rng.bool() { turned } else { -turned });
            }
            pose
        };
        let poses: Vec<_> = (0..layer_count).map(|_| near_rest(&mut rng)).collect();
        let masks: Vec<_> = poses.iter().map(|_| mask(&mut rng, [0, 19][round / 12 % 2])).collect();
        let layer = |i: usize| Layer::new(&poses[i], fx(rng.f64() * 2.0)).with_mask(&masks[i]);
        let layers: Vec<_> = (0..layer_count).map(layer).collect();
        let mut options = BlendOptions::new();
        options.rest_threshold = fx([0.1, 1.0][round / 24 % 2]);

        for (joint, ours) in blended(&joints, &layers, &options).iter().enumerate() {
            let weight =
                |layer: &Layer| layer.mask.get(joint).map_or(layer.weight, |&m| m * layer.weight);
            let mut parts: Vec<_> =
                layers.iter().map(|l| (weight(l).real(), l.pose[joint])).collect();
            let (rest, given) = (joints[joint].rest, parts.iter().map(|part| part.0).sum::<f64>());
            let total = given.max(options.rest_threshold.real());
            parts.push((total - given, rest));
            let (mut position, mut rotation, mut scale) = (DVec3::ZERO, DVec4::ZERO, DVec3::ZERO);
            for (weight, part) in parts {
                let (own_position, own_rotation, own_scale) = real(&part);
                position += own_position * weight / total;
                scale += own_scale * weight / total;
                rotation += DVec4::from(own_rotation)
                    * weight
                    * own_rotation.dot(rest.rotation.real()).signum();
            }
            // Each step rounds its result by half an LSB, and its fraction of a way of up to 2 too.
            let steps = 1.0 + 1.5 * layer_count as f64;
            assert_near(ours, (position, DQuat::from_vec4(rotation).normalize(), scale), steps);
        }
    }
}

#[test]
fn vector_blends_give_the_scalar_bits() {
    let (mut rng, mut scalar) = (Rng::with_seed(12), BlendOptions::new());
    scalar.force_scalar = true;
    for count in JOINT_COUNTS.into_iter().cycle().take(240) {
        let joints = random::joints(&mut rng, count);
        let poses: Vec<_> = (0..rng.u8(..11)).map(|_| random::pose(&mut rng, count)).collect();
        // With no mask at all, vectors take a path of their own.
        let masked = if rng.bool() { count } else { 0 };
        let masks: Vec<_> = (0..3).map(|kind| mask(&mut rng, masked * kind.min(1))).collect();
        let layer = |pose| {
            let weight = Fx::from_bits(rng.i32(0..1 << 20) >> rng.u8(..22));
            Layer::new(pose, weight).with_mask(&masks[rng.usize(..3)])
        };
        let layers: Vec<_> = poses.iter().map(Vec::as_slice).map(layer).collect();
        let pose = blended(&joints, &layers, &BlendOptions::new());
        assert_eq!(pose, blended(&joints, &layers, &scalar));
        pose.iter().for_each(|local| assert_near(local, real(local), 0.1));
    }
}

#[test]
fn vector_blends_with_no_mask_give_the_bits_of_a_full_one() {
    let mut rng = Rng::with_seed(18);
    for count in JOINT_COUNTS.into_iter().cycle().take(240) {
        let (joints, mut poses) =
            (random::joints(&mut rng, count), [(); 3].map(|()| random::pose(&mut rng, count)));
        // As in real clips, most bones differ only by their rotations.
        for joint in (0..count).filter(|_| rng.u8(..4) > 0) {
            poses[1][joint] = poses[0][joint].with_rotation(poses[1][joint].rotation);
        }
        let (weight, full) = (fx(rng.f64()), vec![Fx::ONE; count]);
        let weights = [Fx::ONE - weight, weight, fx(rng.f64() - 0.5).max(Fx::ZERO)];
        let [plain, masked] = [&[][..], &full].map(|mask| {
            let layers = [0, 1, 2].map(|i| Layer::new(&poses[i], weights[i]).with_mask(mask));
            let mut faded = poses[0].clone();
            cross_fade(&mut faded, &layers[1]).unwrap();
            (blended(&joints, &layers, &BlendOptions::new()), faded)
        });
        assert_eq!(plain, masked);
    }
}

#[test]
fn rotations_take_the_short_way_whatever_their_signs() {
    let joints = [Joint3::root(Vec3::ZERO)];
    for (from, to, middle) in
        [(170.0, -170.0, 180.0), (10.0, 390.0, 20.0), (0.0, 179.0, 89.5), (0.0, 181.0, -89.5)]
    {
        let (mut from, to, half) = (about_z(from), about_z(to), fx(0.5));
        let layers = [Layer::new(&from, half), Layer::new(&to, half)];
        let mean = blended(&joints, &layers, &BlendOptions::new());
        assert_near(&mean[0], real(&about_z(middle)[0]), 0.01);
        cross_fade(&mut from, &Layer::new(&to, half)).unwrap();
        assert_eq!(from[..], mean);
    }
}

#[test]
fn a_lone_layer_keeps_its_bits_and_no_weight_gives_the_rest_pose() {
    let mut rng = Rng::with_seed(13);
    let (joints, options) = (random::joints(&mut rng, 19), BlendOptions::new());
    let (pose, other) = (random::pose(&mut rng, 19), random::pose(&mut rng, 19));
    let rest: Vec<_> = joints.iter().map(|joint| joint.rest).collect();
    let unused = Layer::new(&other, Fx::ZERO);
    assert_eq!(blended(&joints, &[unused, Layer::new(&pose, fx(0.3)), unused], &options), pose);
    assert_eq!(blended(&joints, &[unused], &options), rest);
    assert_eq!(blended(&joints, &[], &options), rest);
}

#[test]
fn a_masked_cross_fade_replaces_a_subtree_and_leaves_the_rest() {
    let mut rng = Rng::with_seed(14);
    let words = random::prepared(&random::joints(&mut rng, 67));
    let rig = PreparedRig::new(&words).unwrap();
    let (walk, wave) = (random::pose(&mut rng, 67), random::pose(&mut rng, 67));
    for root in 0..67 {
        let (mut mask, mut pose) = ([Fx::ZERO; 67], walk.clone());
        mask_subtree(&rig, root, Fx::ONE, &mut mask).unwrap();
        cross_fade(&mut pose, &Layer::new(&wave, Fx::ONE).with_mask(&mask)).unwrap();
        for joint in 0..67 {
            if rig.rig().path_to_root(joint as u16).any(|above| above == root) {
                assert_near(&pose[joint], real(&wave[joint]), 1e-3);
            } else {
                assert_eq!(pose[joint], walk[joint]);
            }
        }
    }
}

#[test]
fn an_additive_pose_adds_its_difference_in_the_joints_own_space() {
    let mut rng = Rng::with_seed(15);
    for weight in [1.0, 0.25, 0.0, -0.5, -1.0] {
        let [base, source, reference] = [(); 3].map(|()| random::pose(&mut rng, 67));
        let (mut difference, mut pose) = (source.clone(), base.clone());
        make_additive(&mut difference, &reference).unwrap();
        apply_additive(&mut pose, &Layer::new(&difference, fx(weight))).unwrap();
        for (joint, added) in pose.iter().enumerate() {
            let [base, source, reference] =
                [&base, &source, &reference].map(|pose| real(&pose[joint]));
            let turn = DQuat::IDENTITY.lerp(reference.1.inverse() * source.1, f64::abs(weight));
            let growth = DVec3::ONE.lerp(source.2 / reference.2, f64::abs(weight));
            let position = base.0 + (source.0 - reference.0) * weight;
            if weight >= 0.0 {
                assert_near(added, (position, base.1 * turn, base.2 * growth), 2.0);
            } else if growth.abs().min_element() > 0.5 {
                assert_near(added, (position, base.1 * turn.inverse(), base.2 / growth), 6.0);
            }
        }
    }
}

#[test]
fn a_reference_of_no_size_adds_no_scale() {
    let mut pose = [Transform3::IDENTITY.with_scale(vec3([3.0, 3.0, 0.0]))];
    make_additive(&mut pose, &[Transform3::IDENTITY.with_scale(vec3([0.0, 2.0, 0.0]))]).unwrap();
    assert_eq!(pose[0].scale, vec3([1.0, 1.5, 1.0]));
}

#[test]
fn a_fade_is_a_smoothstep_of_time() {
    for duration in [1, 250_000, u32::MAX] {
        for tenth in -2..13 {
            let elapsed = i64::from(duration) * tenth / 10;
            let t = (elapsed as f64 / f64::from(duration)).clamp(0.0, 1.0);
            assert!(
                (fade_weight(elapsed, duration).real() - t * t * (3.0 - 2.0 * t)).abs()
                    < 1.5 * STEP
            );
        }
    }
    let edges = [(-1, 0), (0, 0), (i64::MIN, 9), (i64::MAX, 9)].map(|(t, d)| fade_weight(t, d));
    assert_eq!(edges, [Fx::ZERO, Fx::ONE, Fx::ZERO, Fx::ONE]);
}

#[test]
fn wrong_layers_are_refused_and_leave_the_pose() {
    let mut rng = Rng::with_seed(16);
    let words = random::prepared(&random::joints(&mut rng, 3));
    let (rig, given) = (PreparedRig::new(&words).unwrap(), random::pose(&mut rng, 3));
    let (mut pose, mut options) = ([Transform3::IDENTITY; 3], BlendOptions::new());
    let with = |weight| Layer::new(&given, fx(weight));
    let (short, short_mask) = (Layer::new(&given[1..], Fx::ONE), with(1.0).with_mask(&[Fx::ONE]));
    for (layer, kind) in [
        (short, ErrorKind::LengthMismatch),
        (short_mask, ErrorKind::LengthMismatch),
        (with(-1.5), ErrorKind::OutOfRange),
        (with(32767.5), ErrorKind::OutOfRange),
    ] {
        let error = blend(&rig, &[with(1.0), layer], &options, &mut pose).unwrap_err();
        assert_eq!((error.kind(), error.index()), (kind, Some(1)));
        assert_eq!(cross_fade(&mut pose, &layer).unwrap_err().kind(), kind);
        assert_eq!(apply_additive(&mut pose, &layer).unwrap_err().kind(), kind);
    }
    assert_eq!(make_additive(&mut pose, short.pose).unwrap_err().kind(), ErrorKind::LengthMismatch);
    options.rest_threshold = Fx::ZERO;
    assert_eq!(blend(&rig, &[], &options, &mut pose).unwrap_err().kind(), ErrorKind::InvalidOption);
    assert_eq!(pose, [Transform3::IDENTITY; 3]);
    let masked = |joint, weight| mask_subtree(&rig, joint, fx(weight), &mut [Fx::ZERO; 3]);
    assert_eq!(masked(3, 1.0).unwrap_err().kind(), ErrorKind::IndexOutOfRange);
    assert_eq!(masked(0, 1.5).unwrap_err().kind(), ErrorKind::OutOfRange);
}

#[test]
fn no_vector_lane_depends_on_its_neighbours() {
    type Change = fn(&mut [Transform3], &Layer<'_>) -> sinew::Result<()>;
    let changes: [Change; 3] =
        [cross_fade, apply_additive, |pose, layer| make_additive(pose, layer.pose)];
    let mut rng = Rng::with_seed(17);
    for change in changes.into_iter().cycle().take(30) {
        let (base, other, mask) =
            (random::pose(&mut rng, 19), random::pose(&mut rng, 19), mask(&mut rng, 19));
        let (weight, mut whole) = (fx(rng.f64()), base.clone());
        change(&mut whole, &Layer::new(&other, weight).with_mask(&mask)).unwrap();
        for joint in 0..19 {
            let (mut alone, own) = ([base[joint]], joint..joint + 1);
            change(&mut alone, &Layer::new(&other[own.clone()], weight).with_mask(&mask[own]))
                .unwrap();
            assert_eq!(alone[0], whole[joint]);
        }
    }
}
