//! From space to the picture, and back.

use glam::{DVec2, DVec3};
use proptest::prelude::*;
use sinew::ErrorKind::*;
use sinew::math::{Angle, Dir3, Fx, Quat, Vec2, Vec3};
use sinew::view::Camera;

use crate::common::*;
use crate::view::screen::*;

const CAMERA: Camera = Camera::perspective(Vec3::ZERO, Angle::degrees(90));

#[test]
fn a_point_that_is_too_near_or_too_far_aside_does_not_show() {
    let shown = |point| CAMERA.project(vec3(point), WIDTH, HEIGHT).unwrap();
    assert_eq!(shown([1.0, 0.5, -2.0]), Some(vec3([16.0, 6.0, 2.0])));
    assert_eq!([[0.0, 0.0, 1.0], [0.0, 0.0, -0.005], [1025.0, 0.0, -1.0]].map(shown), [None; 3]);
}

#[test]
fn each_fault_of_a_camera_has_its_error() {
    let fault = |change: fn(&mut Camera)| {
        let mut camera = CAMERA;
        change(&mut camera);
        camera.ray(Vec2::ZERO, WIDTH, HEIGHT).unwrap_err().kind()
    };
    assert_eq!(fault(|camera| camera.position.x = Fx::from_int(16384)), OutOfRange);
    assert_eq!(fault(|camera| camera.rotation = Quat::from_bits([0; 4])), NotUnit);
    assert_eq!(fault(|camera| camera.field_of_view = Angle::HALF_TURN), InvalidOption);
    assert_eq!(fault(|camera| camera.field_of_view = Angle::ZERO), InvalidOption);
    assert_eq!(fault(|camera| camera.near_distance = -Fx::STEP), InvalidOption);
    assert_eq!(CAMERA.ray(Vec2::ZERO, 0, 1).unwrap_err().kind(), InvalidSize);

    let aimed = |target, up| CAMERA.looking_at(vec3(target), up).unwrap_err().kind();
    assert_eq!(aimed([0.0; 3], Dir3::Y), ZeroLength);
    assert_eq!(aimed([1.0; 3], Dir3::ZERO), ZeroLength);
    assert_eq!(aimed([0.0, 3.0, 0.0], Dir3::Y), Parallel);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn rays_and_projections_match_the_pinhole(
        camera in any_camera(),
        place in [-10.0..34.0, -10.0..26.0],
        depth in 1.0..500.0f64,
    ) {
        let (origin, direction) = exact_ray(&camera, DVec2::from(place));
        let ray = camera.ray(vec2(place), WIDTH, HEIGHT).unwrap();
        prop_assert!(ray.0.real().distance(origin) < 4.0 * STEP);
        prop_assert!(ray.1.real().distance(direction.normalize()) < 1e-5);

        let shown = camera.project(vec3(origin + direction * depth), WIDTH, HEIGHT).unwrap().unwrap();
        prop_assert!(shown.real().truncate().distance(place.into()) < 0.005);
        prop_assert!((shown.z.real() - depth).abs() < 4.0 * STEP);
    }

    #[test]
    fn looking_at_puts_the_target_ahead_and_keeps_the_horizon_level(target in any_point(50.0), up in any_direction()) {
        prop_assume!(target.length() > 1.0 && target.normalize().cross(up).length() > 0.1);
        let rotation = CAMERA.looking_at(vec3(target), dir3(up)).unwrap().rotation.real();
        prop_assert!((rotation * DVec3::NEG_Z).distance(target.normalize()) < 2e-5);
        prop_assert!((rotation * DVec3::X).dot(up).abs() < 1e-6 && (rotation * DVec3::Y).dot(up) > 0.0);
    }
}
