//! Lit surfaces, against Lambert's and Blinn's formulas.

use glam::{DVec2, DVec3};
use proptest::prelude::*;
use sinew::image::Color;
use sinew::math::{Dir3, Fx, Vec3};
use sinew::mesh::Mesh;
use sinew::view::{Appearance, Camera, Light, Lighting, draw_triangles3};
use sinew::{ErrorKind, Result};

use crate::common::*;
use crate::view::screen::*;

/// A wall that faces the camera along +z, wound either way and given one normal.
fn lit(color: Color, lighting: &Lighting, normal: Dir3, triangle: [u32; 3]) -> Result<Color> {
    let points = [[-9.0, -9.0, -1.0], [9.0, -9.0, -1.0], [0.0, 9.0, -1.0]].map(vec3);
    let (colors, normals, triangles) = ([color; 3], [normal; 3], [triangle]);
    let (mesh, mut screen) = (Mesh::new(&points, &triangles)?, Screen::clear());
    let look = Appearance::new().with_colors(&colors).with_normals(&normals);
    let (camera, band) = (Camera::orthographic(Vec3::ZERO, Fx::ONE), &mut screen.whole());
    draw_triangles3(&mesh, &look, &camera, Some(lighting), &replacing(), None, band)?;
    Ok(screen.at(DVec2::ONE))
}

fn one_light(direction: DVec3) -> Lighting {
    let mut lighting = Lighting::default();
    lighting.lights[0] = Light { direction: dir3(direction), color: Vec3::ONE };
    lighting
}

#[test]
fn a_surface_that_faces_a_light_of_1_shows_its_own_colour_from_either_side() {
    let color = Color::rgba(200, 100, 7, 31);
    for normal in [Dir3::Z, Dir3::NEG_Z, Dir3::ZERO] {
        for triangle in [[0, 1, 2], [0, 2, 1]] {
            assert_eq!(lit(color, &one_light(DVec3::Z), normal, triangle), Ok(color));
        }
    }
}

#[test]
fn a_highlight_follows_blinns_power_within_a_tenth() {
    let mut lighting = one_light(DVec3::Z);
    (lighting.specular, lighting.shininess) = (Fx::ONE, fx(30.0));
    for tilt in (0..80).map(|degrees| f64::from(degrees).to_radians()) {
        let normal = dir3([tilt.sin(), 0.0, tilt.cos()]);
        let light = decoded(lit(Color::BLACK, &lighting, normal, [0, 1, 2]).unwrap().r);
        assert!((light - tilt.cos().powi(31)).abs() < 0.1, "{light} at {tilt}");
    }
}

#[test]
fn light_out_of_range_is_refused() {
    let changes: [fn(&mut Lighting); 4] = [
        |lighting| lighting.ambient.x = fx(16.5),
        |lighting| lighting.sky.color.z = -Fx::STEP,
        |lighting| lighting.specular = fx(1.5),
        |lighting| lighting.shininess = -Fx::ONE,
    ];
    for change in changes {
        let mut lighting = Lighting::default();
        change(&mut lighting);
        let refusal = lit(Color::WHITE, &lighting, Dir3::Z, [0, 1, 2]).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::InvalidOption);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn diffuse_light_adds_up_in_linear_space(
        color in any_color(),
        normal in any_direction(),
        ways in prop::array::uniform4(any_direction()),
        powers in prop::array::uniform6(any_point(0.5)),
    ) {
        let (normal, powers) = (normal * normal.z.signum(), powers.map(DVec3::abs));
        let light = |at: usize| Light { direction: dir3(ways[at]), color: vec3(powers[at]) };
        let mut lighting = Lighting::default();
        (lighting.lights, lighting.sky) = ([0, 1, 2].map(light), light(3));
        (lighting.ambient, lighting.emission) = (vec3(powers[4]), vec3(powers[5] / 4.0));

        let direct: DVec3 = (0..3).map(|at| powers[at] * normal.dot(ways[at]).max(0.0)).sum();
        let received = direct + powers[3] * (1.0 + normal.dot(ways[3])) / 2.0 + powers[4];
        let light = DVec3::from([color.r, color.g, color.b].map(decoded)) * received + powers[5] / 4.0;
        let [r, g, b] = light.to_array().map(encoded);
        assert_near(lit(color, &lighting, dir3(normal), [0, 1, 2]).unwrap(), [r, g, b, color.a.into()], 1.0);
    }
}
