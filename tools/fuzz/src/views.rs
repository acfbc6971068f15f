//! Triangles and volumes.

use sinew::Result;
use sinew::image::{Band, VoxelGrid, Voxels};
use sinew::math::{Angle, Fx, Vec2, Vec3};
use sinew::mesh::Mesh;
use sinew::view::*;

use crate::input::{Input, guarded};

/// Draws whole and in two bands, which must give the same bytes and the same sum.
fn draw_both_ways(input: &mut Input, draw: impl Fn(&mut Band) -> Result<u32>) -> Result<()> {
    let mut whole = input.picture();
    let (before, mut banded, height) = (whole.clone(), whole.clone(), whole.height);
    let count = guarded(&mut whole, |whole| draw(&mut Band::whole(whole.image())))?;
    let (split, mut sum) = (input.below(height as usize) as u32, 0);
    for rows in [split..height, 0..split].into_iter().filter(|rows| !rows.is_empty()) {
        sum += draw(&mut Band::new(banded.rows(rows.clone()), rows.start, height)?).unwrap();
    }
    assert_eq!((&whole, count), (&banded, sum));
    assert!(whole.changes(&before).all(|(x, _)| x < whole.width && count > 0));
    Ok(())
}

/// Gives `draw` any appearance and options for this many vertices.
fn draw_triangles(
    input: &mut Input,
    count: usize,
    draw: impl Fn(&Appearance, &DrawOptions, &mut Band) -> Result<u32>,
) -> Result<()> {
    let mut options = DrawOptions::new();
    (options.color, options.filter) =
        (input.color(), input.pick(&[Filter::Nearest, Filter::Bilinear]));
    ([options.wrap_u, options.wrap_v], options.alpha_cutoff) =
        ([input.wrap(), input.wrap()], Fx::ONE - input.share());
    (options.blend, options.cull_back_faces) = (input.flag(), input.flag());
    let (mut picture, colors) = (input.picture(), input.many(count, Input::color));
    let uvs = input.many(count, |input| Vec2::from_bits([input.wild(), input.wild()]));
    let (normals, texture, mut look) =
        (input.many(count, Input::direction), picture.image(), Appearance::new());
    look = if input.flag() { look.with_tiled_texture(texture.as_image(), &uvs) } else { look };
    look = if input.flag() { look.with_colors(&colors).with_normals(&normals) } else { look };
    draw_both_ways(input, |band| draw(&look, &options, band))
}

fn any_camera(input: &mut Input) -> Camera {
    let mut camera = Camera::orthographic(input.vec3(), input.length());
    camera.field_of_view = input.maybe(Input::opening).unwrap_or(Angle::ZERO);
    (camera.rotation, camera.near_distance) =
        (input.rotation(), input.maybe(Input::length).unwrap_or_default());
    input
        .maybe(|input| camera.looking_at(Vec3::ZERO, input.direction()).ok())
        .flatten()
        .unwrap_or(camera)
}

pub fn draw2(input: &mut Input) -> Result<()> {
    let (corners, triangles) = input.soup();
    let points = input.many(corners.len(), Input::pixel);
    draw_triangles(input, points.len(), |look, options, band| {
        draw_triangles2(&points, &triangles, look, options, band)
    })
}

/// A pixel that is drawn gets a depth that is not behind the camera.
pub fn draw3(input: &mut Input) -> Result<()> {
    let ((positions, triangles), camera) = (input.soup(), any_camera(input));
    let (mesh, mut lighting) = (Mesh::new(&positions, &triangles)?, Lighting::studio(&camera)?);
    let glow = Vec3::splat(input.share() * Fx::from_int(16));
    lighting.lights[0] = Light { direction: input.direction(), color: glow };
    (lighting.ambient, lighting.specular) = (glow, input.share());
    lighting.shininess = Fx::from_bits(input.wild()).abs();
    let lighting = input.maybe(|_| &lighting);
    _ = (camera.project(input.vec3(), 16384, 1), camera.ray(input.pixel(), 1, 16384));
    draw_triangles(input, positions.len(), |look, options, band| {
        let mut depths = vec![Fx::MAX; depth_len(band.bounds().width, band.bounds().height)];
        let count =
            draw_triangles3(&mesh, look, &camera, lighting, options, Some(&mut depths), band)?;
        let set = depths.iter().filter(|&&depth| depth != Fx::MAX).count() as u32;
        assert!(
            set <= count
                && (set == 0) == (count == 0)
                && depths.iter().all(|&depth| depth >= Fx::ZERO)
        );
        Ok(count)
    })
}

/// Alpha is a fraction, and is 0 where nothing absorbs.
pub fn volume(input: &mut Input) -> Result<()> {
    let min = [(); 3].map(|()| if input.rarely() { input.wild() } else { -1 });
    let grid = VoxelGrid::new(
        min,
        min.map(|first| first.saturating_add(input.below(3) as i32)),
        input.length(),
    );
    let densities = input.many(grid.densities_len(), |input| Fx::from_bits(input.wild()));
    let mut options = VolumeOptions::new();
    [options.color, options.emission] =
        [(); 2].map(|()| Vec3::from_bits([(); 3].map(|()| input.wild())));
    (options.density_scale, options.transform) =
        (Fx::from_bits(input.wild()).abs(), input.affine3());
    let (volume, camera) =
        (Volume::new(Voxels::new(grid, &densities)?, &options)?, any_camera(input));
    let alpha = volume.march(input.vec3(), input.direction())?.alpha;
    let absorbs =
        options.density_scale > Fx::ZERO && densities.iter().any(|&density| density > Fx::ZERO);
    assert!(alpha == Fx::ZERO || (absorbs && (Fx::ZERO..=Fx::ONE).contains(&alpha)));
    draw_both_ways(input, |band| volume.draw(&camera, band).map(|()| band.bounds().height))
}
