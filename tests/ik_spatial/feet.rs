use glam::{DQuat, DVec3, dvec3};
use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::ik::{FeetOptions, FeetResult, Ground, Leg, plant_feet};
use sinew::math::{Angle, Dir3, Fx, Transform3, Vec3};

use crate::common::*;
use crate::ik_spatial::figure::{Figure, PELVIS, any_figure};
use crate::ik_spatial::support::*;

struct Planted {
    pose: Vec<Transform3>,
    result: FeetResult,
    distances: Vec<Fx>,
}

fn plant(figure: &Figure, grounds: &[Ground], options: &FeetOptions) -> Planted {
    let (mut pose, mut distances) = (figure.pose.clone(), vec![Fx::MAX; grounds.len()]);
    let result = plant_feet(
        &figure.rig(),
        PELVIS,
        &figure.legs,
        grounds,
        options,
        &mut pose,
        Some(&mut distances),
    );
    Planted { result: result.unwrap(), pose, distances }
}

fn with(change: impl FnOnce(&mut FeetOptions)) -> FeetOptions {
    let mut options = FeetOptions::new();
    change(&mut options);
    options
}

fn steps(heights: [f64; 2]) -> [Ground; 2] {
    heights.map(|height| Ground::new(fx(height), Dir3::Y))
}

fn joints(figure: &Figure, pose: &[Transform3], leg: &Leg) -> [DVec3; 3] {
    [leg.hip, leg.knee, leg.ankle].map(|joint| figure.world(pose, joint).translation)
}

/// In degrees, and negative for a knee of a figure that faces +z if it bends backwards.
fn bend(figure: &Figure, pose: &[Transform3], leg: &Leg) -> f64 {
    let [hip, knee, ankle] = joints(figure, pose, leg);
    angle(knee - hip, ankle - knee).to_degrees() * (knee - hip).cross(ankle - knee).x.signum()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn each_foot_lies_over_its_ground_as_it_lay_over_the_floor(
        mut figure in any_figure(),
        strides in prop::array::uniform6((any_point(0.35), 0.0..0.8, any_point(0.4))),
        terrain in prop::array::uniform6((-0.12..0.12, any_point(0.4))),
        (floor, level) in (-0.03..0.03_f64, -2.0..2.0_f64),
    ) {
        for (leg, (at_hip, at_knee, at_ankle)) in figure.legs.clone().into_iter().zip(strides) {
            figure.rotate(leg.knee, DVec3::X * at_knee);
            figure.rotate(leg.hip, at_hip);
            figure.rotate(leg.ankle, at_ankle);
        }
        let (unit, normal) = (figure.unit, |tilt: DVec3| (DVec3::Y + tilt.with_y(0.0)).normalize());
        let ground = |&(height, tilt): &(f64, DVec3)| Ground::new(fx((level + height) * unit), dir3(normal(tilt)));
        let grounds: Vec<Ground> = terrain[..figure.legs.len()].iter().map(ground).collect();
        let planted = plant(&figure, &grounds, &with(|options| options.floor = fx(floor * unit)));
        prop_assert!(planted.result.report.reached(), "{:?}", planted.result);

        let tolerance = 4.0 * band(unit);
        for (leg, ground) in figure.legs.iter().zip(&grounds) {
            let [before, after] = [&figure.pose, &planted.pose].map(|pose| figure.world(pose, leg.ankle));
            assert_near(after.translation.with_y(0.0), before.translation.with_y(0.0), tolerance);
            let on_ground = before.translation.with_y(ground.height.real());
            for corner in [DVec3::ZERO, DVec3::X, DVec3::Y, DVec3::Z] {
                let own = figure.own(leg.ankle, corner * 0.2 * unit);
                let lift = before.transform_point3(own).y - floor * unit;
                let clearance = (after.transform_point3(own) - on_ground).dot(ground.normal.real());
                prop_assert!((clearance - lift).abs() < tolerance, "{clearance} for {lift}");
            }
            // The knee is a hinge.
            let axis = figure.own(leg.knee, DVec3::X).normalize();
            let [was, is] = [&figure.pose, &planted.pose].map(|pose| pose[usize::from(leg.knee)].rotation.real());
            assert_near(is * axis, was * axis, 2e-3);
            prop_assert!((0.0..=150.0).contains(&bend(&figure, &planted.pose, leg)));
        }
        let [before, after] = [&figure.pose, &planted.pose].map(|pose| figure.world(pose, PELVIS).translation);
        assert_near(after, before + DVec3::Y * planted.result.pelvis_offset.real(), tolerance);
    }

    #[test]
    fn the_animations_own_floor_changes_no_bit(figure in any_figure()) {
        let grounds = vec![Ground::new(Fx::ZERO, Dir3::Y); figure.legs.len()];
        prop_assert_eq!(&plant(&figure, &grounds, &with(|_| ())).pose, &figure.pose);
    }
}

#[test]
fn the_pelvis_follows_the_lowest_ground() {
    for (heights, expected) in [([0.0, 0.25], 0.0), ([0.5, 0.75], 0.5), ([0.0, -0.25], -0.25)] {
        let planted = plant(&Figure::plain(), &steps(heights), &with(|_| ()));
        assert_eq!(planted.result.pelvis_offset.real(), expected);
    }
}

#[test]
fn a_knee_keeps_its_range_and_the_lower_foot_hangs() {
    let mut figure = Figure::plain();
    figure
        .legs
        .iter_mut()
        .for_each(|leg| *leg = leg.with_bend_range(degrees(20.0), degrees(100.0)));
    for drop in [0.6, 5.0, 16_000.0] {
        let planted = plant(&figure, &steps([0.0, -drop]), &with(|_| ()));
        let [high, low] = [0, 1].map(|leg| joints(&figure, &planted.pose, &figure.legs[leg])[2]);
        assert_near(high, [0.12, 0.08, 0.0], 1e-4);
        assert!((bend(&figure, &planted.pose, &figure.legs[0]) - 100.0).abs() < 0.01);
        assert!((bend(&figure, &planted.pose, &figure.legs[1]) - 20.0).abs() < 0.01);
        assert!((planted.distances[1].real() - (low.y - 0.08 + drop)).abs() < 1e-3);
        let report = planted.result.report;
        assert!(!report.reached() && report.distance == planted.distances[1]);
    }
}

#[test]
fn a_swinging_foot_loses_lift_before_a_standing_one_hovers() {
    let mut figure = Figure::plain();
    figure.rotate(figure.legs[0].knee, DVec3::X * 2.0);
    figure.rotate(figure.legs[0].hip, DVec3::X * -1.0);
    let planted = plant(&figure, &steps([0.0, -0.4]), &with(|_| ()));
    assert!(planted.distances[0] > fx(0.1) && planted.distances[1] < fx(1e-4));
    assert!(joints(&figure, &planted.pose, &figure.legs[0])[2].y > 0.08);
}

#[test]
fn a_knee_that_passes_through_straight_bends_forwards_with_no_jump() {
    let mut last = None;
    for step in 0..200 {
        let mut figure = Figure::plain();
        figure.rotate(figure.legs[0].knee, dvec3(-0.3 + 0.001 * f64::from(step), 0.0, 0.002));
        let planted = plant(&figure, &steps([0.15, 0.0]), &with(|_| ()));
        let knee = joints(&figure, &planted.pose, &figure.legs[0])[1];
        assert!(knee.z > 0.2, "{knee}");
        assert_near(knee, last.replace(knee).unwrap_or(knee), 0.002);
    }
}

#[test]
fn options_hold_the_drop_the_slope_and_the_mix() {
    let figure = Figure::plain();
    let held = plant(&figure, &steps([0.0, -0.3]), &with(|options| options.max_drop = fx(0.125)));
    assert!(held.result.pelvis_offset == fx(-0.125) && !held.result.report.reached());

    let wall = [Ground::new(fx(0.25), Dir3::NEG_Z); 2];
    for (mix, tilt) in [(1.0, 45_f64), (0.5, 22.5), (0.0, 0.0)] {
        let planted = plant(&figure, &wall, &with(|options| options.mix = fx(mix)));
        let foot = figure.world(&planted.pose, figure.legs[0].ankle);
        assert_near(
            foot.matrix3.y_axis,
            DQuat::from_rotation_x(-tilt.to_radians()) * DVec3::Y,
            1e-5,
        );
        assert_near(
            foot.translation,
            [0.12, 0.25 * mix + 0.08 / tilt.to_radians().cos(), 0.0],
            1e-4,
        );
        assert_eq!(planted.pose == figure.pose, mix == 0.0);
    }
}

#[test]
fn any_direction_can_be_up() {
    let mut figure = Figure::plain();
    figure.rotate(0, DVec3::X * std::f64::consts::FRAC_PI_2);
    let grounds = [0.125, -0.125].map(|height| Ground::new(fx(height), Dir3::Z));
    let planted = plant(&figure, &grounds, &with(|options| options.up = Dir3::Z));
    assert_near(
        joints(&figure, &planted.pose, &figure.legs[1])[2],
        [-0.12, 0.0, 0.08 - 0.125],
        1e-4,
    );
}

#[test]
fn a_stretched_leg_is_planted_and_a_squashed_figure_is_told_of_any_miss() {
    let (normal, leg) = (dvec3(0.3, 0.9, -0.2).normalize(), Figure::plain().legs[0]);
    for (joint, scale, must_reach) in
        [(leg.hip, [1.0, 1.15, 1.0], true), (0, [1.6, 0.5, 1.6], false)]
    {
        let mut figure = Figure::plain();
        figure.pose[usize::from(joint)].scale = vec3(scale);
        let before = figure.world(&figure.pose, leg.ankle);
        let grounds = [Ground::new(fx(0.1), dir3(normal)), Ground::new(Fx::ZERO, Dir3::Y)];
        let planted = plant(&figure, &grounds, &with(|_| ()));
        let after = figure.world(&planted.pose, leg.ankle);
        let miss = after
            .translation
            .distance(before.translation.with_y(0.1 + before.translation.y / normal.y));
        assert!((planted.distances[0].real() - miss).abs() < 1e-4);
        if must_reach {
            assert!(planted.result.report.reached());
            assert!(angle(after.matrix3.z_axis.cross(after.matrix3.x_axis), normal) < 1e-3);
        }
    }
}

#[test]
fn refusals_name_their_cause_and_leave_the_pose() {
    type Spoil = fn(&mut Figure, &mut Vec<Ground>, &mut FeetOptions);
    let cases: [(ErrorKind, Spoil); 16] = [
        (ErrorKind::Empty, |figure, grounds, _| (figure.legs, *grounds) = (vec![], vec![])),
        (ErrorKind::LengthMismatch, |_, grounds, _| grounds.truncate(1)),
        (ErrorKind::Duplicate, |figure, _, _| figure.legs[1] = figure.legs[0]),
        (ErrorKind::NotDescendant, |figure, _, _| figure.legs[1].knee = 11),
        (ErrorKind::IndexOutOfRange, |figure, _, _| figure.legs[1].ankle = 99),
        (ErrorKind::InvalidLimit, |figure, _, _| figure.legs[1].min_bend = Angle::HALF_TURN),
        (ErrorKind::ZeroLength, |_, grounds, _| grounds[1].normal = Dir3::ZERO),
        (ErrorKind::ZeroLength, |figure, _, _| {
            figure.joints[17].rest.position = vec3([0.0, -0.4, 0.04])
        }),
        (ErrorKind::Parallel, |figure, _, _| {
            figure.legs[1] = figure.legs[1].with_knee_axis(Dir3::Y);
            figure.pose[17].position = vec3([0.0, -0.5, 0.0]);
        }),
        (ErrorKind::LowerSegmentZero, |figure, _, _| figure.pose[17].position = Vec3::ZERO),
        (ErrorKind::Singular, |figure, _, _| figure.pose[16].scale.x = Fx::ZERO),
        (ErrorKind::OutOfRange, |_, grounds, _| grounds[1].height = Fx::MAX),
        (ErrorKind::OutOfRange, |_, grounds, _| grounds.fill(Ground::new(fx(16_383.5), Dir3::Y))),
        (ErrorKind::InvalidOption, |_, _, options| options.max_slope = Angle::QUARTER_TURN),
        (ErrorKind::InvalidOption, |_, _, options| options.max_drop = -Fx::ONE),
        (ErrorKind::ZeroLength, |_, _, options| options.up = Dir3::ZERO),
    ];
    for (case, (kind, spoil)) in cases.into_iter().enumerate() {
        let (mut figure, mut options) = (Figure::plain(), FeetOptions::default());
        let mut grounds = steps([0.1, -0.1]).to_vec();
        spoil(&mut figure, &mut grounds, &mut options);
        let mut pose = figure.pose.clone();
        let result =
            plant_feet(&figure.rig(), PELVIS, &figure.legs, &grounds, &options, &mut pose, None);
        assert_eq!(result.map_err(|error| error.kind()), Err(kind), "case {case}");
        assert_eq!(pose, figure.pose);
    }
}
