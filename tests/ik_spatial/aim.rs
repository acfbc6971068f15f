//! Aim, judged by where its line of sight passes.

use glam::{DAffine3, DQuat, DVec3};
use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::ik::*;
use sinew::math::{Affine3, Dir3, Fx, Quat, Vec3};

use crate::common::*;
use crate::ik_spatial::look_at::{any_gaze, off_sight};
use crate::ik_spatial::support::*;

const AHEAD: Gaze = Gaze::new(Dir3::Z, Dir3::Y);

fn options(roll: Roll, eye_offset: Vec3) -> AimOptions {
    let mut options = AimOptions::new();
    (options.roll, options.eye_offset) = (roll, eye_offset);
    options
}

fn any_roll() -> impl Strategy<Value = Roll> {
    prop::sample::select(vec![Roll::Swing, Roll::Upright])
}

/// Up is at right angles to forward in most of these, some only as nearly as `f32` can say.
fn any_level_or_sloping_gaze() -> impl Strategy<Value = Gaze> {
    prop_oneof![
        any_gaze(),
        any_rotation().prop_map(|turn| {
            let axis = |own: glam::Vec3| {
                Dir3::from_bits((turn.as_quat() * own * 2_f32.powi(30)).as_ivec3().into())
            };
            Gaze::new(axis(glam::Vec3::Z), axis(glam::Vec3::Y))
        }),
        any_rotation().prop_map(|turn| Gaze::new(dir3(turn * DVec3::Z), dir3(turn * DVec3::Y)))
    ]
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_line_of_sight_meets_the_target_as_look_at_s_does(
        (reach, turn, at) in (any_reach(), any_rotation(), any_point(0.5)),
        scale in prop::sample::select(vec![1.0, 1.0, -1.0, 1.03, 1.41, 0.26, 0.24, 30.0]),
        (gaze, roll) in (any_level_or_sloping_gaze(), any_roll()),
        (line, eye) in (any_direction(), prop_oneof![Just(DVec3::ZERO), any_point(0.2)]),
    ) {
        let joint = affine3(DAffine3::from_scale_rotation_translation(DVec3::splat(scale), turn, at * reach));
        let (target, options) = (vec3((at + line) * reach), options(roll, vec3(eye * reach / scale)));
        let aim = solve_aim(&joint, &gaze, target, &options).unwrap();
        prop_assert!((aim.rotation.real().length() - 1.0).abs() < 1e-6);

        let mut same = LookAtOptions::new();
        (same.roll, same.eye_offset) = (roll, options.eye_offset);
        let looked = solve_look_at_local(&joint, &gaze, target, &same).unwrap();
        let miss = |rotation: Quat| {
            let aimed = joint.real() * DAffine3::from_quat(rotation.real().normalize());
            let eye = aimed.transform_point3(options.eye_offset.real());
            off_sight(target.real() - eye, aimed.transform_vector3(gaze.forward.real()))
        };
        if aim.outcome == Outcome::Reached {
            prop_assert!(miss(aim.rotation) <= band(reach), "{}", miss(aim.rotation));
            let up = joint.real().transform_vector3(gaze.up.real());
            let is_steady = [up, joint.real().transform_vector3(gaze.forward.real())].map(|axis| angle(axis, line).sin() > 0.5);
            prop_assert!(is_steady != [true; 2] || turn_between(aim.rotation.real(), looked.rotation.real()) < 1e-4 + 8.0 * STEP / reach);
        } else {
            // Only an upright eye that is off to one side can miss a target this far: one overhead.
            prop_assert!(roll == Roll::Upright && eye != DVec3::ZERO);
            prop_assert!((miss(aim.rotation) - miss(looked.rotation)).abs() <= 1e-3 * reach + band(reach));
        }
    }

    #[test]
    fn a_mix_is_the_blend_of_no_rotation_with_the_whole(target in any_direction(), roll in any_roll(), mix in 0.0..1.0) {
        let (target, mut options) = (vec3(target * 9.0), options(roll, Vec3::from_millis(30, 50, 80)));
        let whole = solve_aim(&Affine3::IDENTITY, &AHEAD, target, &options).unwrap().rotation;
        options.mix = fx(mix);
        let part = solve_aim(&Affine3::IDENTITY, &AHEAD, target, &options).unwrap().rotation;
        prop_assert!(turn_between(part.real(), DQuat::IDENTITY.lerp(whole.real(), options.mix.real())) < 1e-6);
    }

    #[test]
    fn any_bits_give_a_rotation_or_a_refusal(
        factors in prop::array::uniform12(wild_bits()), points in prop::array::uniform12(wild_bits()),
        (roll, is_rigid) in (any_roll(), any::<bool>()),
    ) {
        let triple = |at: usize| [points[at], points[at + 1], points[at + 2]];
        let mut joint = Affine3::IDENTITY;
        for (row, (own, given)) in joint.rows.iter_mut().zip(factors.chunks(4)).enumerate() {
            *own = [if is_rigid { i32::from(row == 0) << 24 } else { given[0] }, given[1], given[2], given[3] / 2];
        }
        let gaze = Gaze::new(Dir3::from_bits(triple(0)), Dir3::from_bits(triple(3)));
        let [target, eye] = [6, 9].map(|at| Vec3::from_bits(triple(at).map(|bits| bits / 2)));
        if let Ok(aim) = solve_aim(&joint, &gaze, target, &options(roll, eye)) {
            prop_assert!(aim.rotation.is_unit());
        }
    }

    #[test]
    fn the_angles_alone_have_the_bits_of_an_upright_look_at(
        gaze in any_gaze(), reach in any_reach(), [at, target, eye] in [any_point(1.0), any_point(1.0), any_point(0.2)],
    ) {
        let (at, target, mut options) = (vec3(at * reach), vec3(target * reach), LookAtOptions::new());
        (options.roll, options.eye_offset) = (Roll::Upright, vec3(eye * reach));
        let whole = solve_look_at(at, &gaze, target, &options).unwrap();
        prop_assert_eq!(solve_look_at_angles(at, &gaze, target, options.eye_offset).ok(), whole.angles);
    }
}

#[test]
fn targets_behind_overhead_and_on_the_joint_have_an_answer() {
    for roll in [Roll::Swing, Roll::Upright] {
        let aim = |target, eye| {
            solve_aim(&Affine3::IDENTITY, &AHEAD, vec3(target), &options(roll, vec3(eye))).unwrap()
        };
        let behind = aim(DVec3::NEG_Z, DVec3::ZERO).rotation.real();
        assert_near(behind * DVec3::Z, DVec3::NEG_Z, 1e-6);
        assert_near(behind * DVec3::Y, DVec3::Y, 1e-6);
        assert_near(aim(DVec3::Y, DVec3::ZERO).rotation.real() * DVec3::Z, DVec3::Y, 1e-6);
        assert_eq!(aim(DVec3::ZERO, DVec3::ZERO).rotation, Quat::IDENTITY);
        assert_eq!(aim(DVec3::Z * 0.1, DVec3::X).outcome, Outcome::OutOfReach);
    }
}

#[test]
fn a_mount_stands_at_zero_for_a_target_on_its_pivot() {
    let pivot = Vec3::from_ints(1, -2, 3);
    for eye in [Vec3::ZERO, Vec3::ONE] {
        let PanTilt { yaw, pitch } = solve_look_at_angles(pivot, &AHEAD, pivot, eye).unwrap();
        assert_eq!([yaw, pitch].map(Real::real), [0.0; 2]);
    }
}

#[test]
fn bad_input_is_named() {
    let (target, upright) = (Vec3::from_ints(1, 2, 3), options(Roll::Upright, Vec3::ZERO));
    let kind = |joint: &Affine3, gaze: &Gaze, target, options: &AimOptions| {
        solve_aim(joint, gaze, target, options).unwrap_err().kind()
    };
    let (identity, mut flat, mut too_much) = (Affine3::IDENTITY, Affine3::IDENTITY, upright);
    (flat.rows, too_much.mix) = ([[0; 4]; 3], fx(1.1));
    assert_eq!(
        kind(&identity, &Gaze::new(Dir3::ZERO, Dir3::Y), target, &upright),
        ErrorKind::ZeroLength
    );
    assert_eq!(
        kind(&identity, &Gaze::new(Dir3::Y, Dir3::Y), target, &upright),
        ErrorKind::Parallel
    );
    assert_eq!(kind(&identity, &AHEAD, Dir3::X * Fx::MAX, &upright), ErrorKind::OutOfRange);
    assert_eq!(kind(&identity, &AHEAD, target, &too_much), ErrorKind::InvalidOption);
    assert_eq!(kind(&flat, &AHEAD, target, &upright), ErrorKind::Singular);
}
