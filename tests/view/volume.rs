//! Light through voxels, against a step-by-step march in f64 and the closed form of a slab.

use glam::{DAffine3, DVec3, DVec4, IVec3};
use proptest::prelude::*;
use sinew::ErrorKind::*;
use sinew::image::{VoxelGrid, Voxels};
use sinew::math::{Affine3, Dir3, Fx, Vec3};
use sinew::view::{Camera, Radiance, Volume, VolumeOptions};

use crate::common::*;
use crate::view::screen::*;

fn volume<'a>(grid: VoxelGrid, densities: &'a [Fx], options: &VolumeOptions) -> Volume<'a> {
    Volume::new(Voxels::new(grid, densities).unwrap(), options).unwrap()
}

fn real(light: Radiance) -> DVec4 {
    light.color.real().extend(light.alpha.real())
}

/// The light through a box of density 1, from voxel 0 to `last`, with voxels of side 1.
fn through_box(last: [i32; 3], options: &VolumeOptions, origin: [f64; 3], way: Dir3) -> DVec4 {
    let grid = VoxelGrid::new([0; 3], last, Fx::ONE);
    let densities = vec![Fx::ONE; grid.densities_len()];
    real(volume(grid, &densities, options).march(vec3(origin), way).unwrap())
}

fn density_at(voxels: &Voxels, place: DVec3) -> f64 {
    let VoxelGrid { min, max, voxel_size } = voxels.grid();
    let (min, max) = (IVec3::from(min), IVec3::from(max));
    let place = (place / voxel_size.real()).clamp(min.as_dvec3(), max.as_dvec3());
    let corners =
        (0..8).map(|at| place.floor().as_ivec3() + IVec3::new(at & 1, at >> 1 & 1, at >> 2));
    let fraction = |corner: IVec3| (1.0 - (place - corner.as_dvec3()).abs()).element_product();
    let parts = corners.map(|at| fraction(at) * voxels.get(at.min(max).into()).unwrap().real());
    parts.sum::<f64>().max(0.0)
}

fn marched(voxels: &Voxels, options: &VolumeOptions, (origin, way): (DVec3, DVec3)) -> DVec4 {
    let VoxelGrid { min, max, voxel_size } = voxels.grid();
    let (size, to_grid) = (voxel_size.real(), options.transform.real().inverse());
    let (origin, way) =
        (to_grid.transform_point3(origin), to_grid.transform_vector3(way.normalize()));
    let [a, b] = [(min, -0.5), (max, 0.5)]
        .map(|(voxel, out)| ((IVec3::from(voxel).as_dvec3() + out) * size - origin) / way);
    let (mut at, leave) = (a.min(b).max_element().max(0.0), a.max(b).min_element());
    let (mut light, mut clear) = (DVec3::ZERO, 1.0);
    while at < leave && clear >= 0.001 {
        let step = (size / 2.0 / way.length()).min(leave - at);
        let density = density_at(voxels, origin + way * (at + step / 2.0));
        let sigma = density * options.density_scale.real();
        let shown = if sigma == 0.0 { step } else { -(-sigma * step).exp_m1() / sigma };
        light += clear * (options.color.real() * sigma + options.emission.real() * density) * shown;
        clear *= (-sigma * step).exp();
        at += step;
    }
    light.extend(1.0 - clear)
}

#[test]
fn the_last_step_is_the_true_remainder() {
    let alpha = through_box([3, 0, 0], &VolumeOptions::new(), [2.3, 0.0, 0.0], Dir3::X).w;
    assert_eq!(format!("{alpha:.3}"), "0.699");
}

#[test]
fn a_ball_in_a_tall_grid_is_as_opaque_from_above_as_from_the_side() {
    let grid = VoxelGrid::new([-5, -10, -5], [4, 9, 4], Fx::ONE);
    let densities: Vec<Fx> = (0..2000)
        .map(|at| IVec3::new(at % 10 - 5, at / 10 % 20 - 10, at / 200 - 5))
        .map(|voxel| fx(if voxel.length_squared() <= 9 { 0.2 } else { 0.0 }))
        .collect();
    let ball = volume(grid, &densities, &VolumeOptions::default());
    let [side, above] = [DVec3::X, DVec3::Y].map(|way| ball.march(vec3(way * -30.0), dir3(way)));
    assert_eq!(side, above);
    assert!((side.unwrap().alpha.real() - (1.0 - (-1.4f64).exp())).abs() < 1e-4);
}

#[test]
fn a_ray_along_a_face_is_inside_and_one_beside_it_is_not() {
    let alpha = |y, way| through_box([1, 0, 0], &VolumeOptions::new(), [-3.0, y, 0.0], way).w;
    assert!((alpha(0.5, Dir3::X) - (1.0 - (-2f64).exp())).abs() < 1e-4);
    assert_eq!([alpha(0.5 + STEP, Dir3::X), alpha(0.0, Dir3::NEG_X)], [0.0; 2]);
}

#[test]
fn each_fault_has_its_error() {
    let grid = |size| VoxelGrid::new([0; 3], [1, 0, 0], fx(size));
    let voxels = |size, count| Voxels::new(grid(size), &[Fx::ONE; 2][..count]);
    let faults = [voxels(1.0, 1), voxels(0.0, 2), voxels(12000.0, 2)];
    assert_eq!(
        faults.map(|voxels| voxels.unwrap_err().kind()),
        [DensityMismatch, InvalidVoxelSize, OutOfRange]
    );

    let changed = |change: fn(&mut VolumeOptions)| {
        let mut options = VolumeOptions::new();
        change(&mut options);
        Volume::new(voxels(1.0, 2).unwrap(), &options).map_err(|fault| fault.kind())
    };
    assert_eq!(changed(|given| given.density_scale = -Fx::STEP).err(), Some(NegativeDensityScale));
    assert_eq!(
        changed(|given| given.transform = Affine3 { rows: [[0; 4]; 3] }).err(),
        Some(Singular)
    );

    let (volume, camera) = (changed(|_| ()).unwrap(), Camera::orthographic(Vec3::ZERO, Fx::ONE));
    assert_eq!(volume.march(Vec3::ZERO, Dir3::ZERO).unwrap_err().kind(), ZeroLength);
    let refusal = |rows| volume.draw_linear(&camera, 2, 2, rows, &mut []).unwrap_err().kind();
    assert_eq!([1..3, 0..1].map(refusal), [OutOfRange, LengthMismatch]);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_uniform_slab_has_the_closed_form(
        last in 0..12i32,
        scale in prop_oneof![Just(0.0), 0.0..0.001, 0.0..0.25],
        stretch in 0.1..2.0,
        light in [any_point(1.0), any_point(1.0)],
    ) {
        let mut options = VolumeOptions::new();
        [options.color, options.emission] = light.map(|light| vec3(light.abs()));
        options.density_scale = fx(scale);
        options.transform = affine3(DAffine3::from_scale(DVec3::new(3.0, 1.0, stretch)));
        let (sigma, length) = (options.density_scale.real(), f64::from(last + 1) * stretch);
        let alpha = -(-sigma * length).exp_m1();
        let glow = options.emission.real() * if sigma == 0.0 { length } else { alpha / sigma };
        let exact = (options.color.real() * alpha + glow).extend(alpha);
        let found = through_box([0, 0, last], &options, [0.0, 0.0, -9.0], Dir3::Z);
        prop_assert!(found.abs_diff_eq(exact, 1e-4 * exact.max_element().max(1.0)), "{found} for {exact}");
    }

    /// Many of the cameras stand inside the box.
    #[test]
    fn a_picture_is_within_2_levels_of_the_march(
        camera in any_camera(),
        densities in prop::collection::vec(-0.5..2.0, 4 * 5 * 3),
        (rotation, stretch, place) in (any_rotation(), any_point(1.0), any_point(1.0)),
        (size, scale) in (0.4..1.5, 0.0..3.0),
        light in [any_point(1.0), any_point(0.3)],
        rows in 1..7u32,
    ) {
        let densities: Vec<Fx> = densities.into_iter().map(fx).collect();
        let voxels = Voxels::new(VoxelGrid::new([-2, -2, -1], [1, 2, 1], fx(size)), &densities).unwrap();
        let mut options = VolumeOptions::new();
        [options.color, options.emission] = light.map(|light| vec3(light.abs()));
        options.density_scale = fx(scale);
        let stretch = stretch + stretch.signum() * 0.7;
        options.transform = affine3(DAffine3::from_scale_rotation_translation(stretch, rotation, place));
        let volume = Volume::new(voxels, &options).unwrap();

        let (mut screen, mut linear) = (Screen::clear(), [Radiance::default(); PIXELS]);
        for (top, out) in (0..).step_by(rows as usize).zip(linear.chunks_mut((rows * WIDTH) as usize)) {
            volume.draw(&camera, &mut screen.band(top, rows)).unwrap();
            volume.draw_linear(&camera, WIDTH, HEIGHT, top..HEIGHT.min(top + rows), out).unwrap();
        }
        let mut whole = Screen::clear();
        volume.draw(&camera, &mut whole.whole()).unwrap();
        prop_assert_eq!(&screen, &whole);
        for (center, light) in centers().zip(linear) {
            let exact = marched(&voxels, &options, exact_ray(&camera, center));
            prop_assert!(real(light).abs_diff_eq(exact, 2.0 / 255.0), "{light:?} for {exact}");
            let [r, g, b] = exact.truncate().to_array().map(encoded);
            assert_near(screen.at(center), [r, g, b, exact.w * 255.0], 2.0);
        }
    }
}
