//! A ring and a ribbon on a 2D skeleton: posed, skinned and drawn.

use sinew::Result;
use sinew::ik::*;
use sinew::image::*;
use sinew::math::*;
use sinew::mesh::*;
use sinew::skeleton::*;
use sinew::view::*;

use crate::Digest;
use crate::body::TEXTURE_SIDE;

const LINK: Vec2 = Vec2::from_ints(4, 0);
const LENGTH: Fx = Fx::from_int(4);
const WINDOW: Vec2 = Vec2::from_ints(24, 24);

static BONES: [Bone2; 4] = [
    Bone2::root(Vec2::ZERO, LENGTH),
    Bone2::child(0, LINK, LENGTH),
    Bone2::child(1, LINK, LENGTH),
    Bone2::child(2, LINK, LENGTH),
];

static HULL: [Vec2; 6] = [
    Vec2::from_ints(20, 12),
    Vec2::from_ints(16, 18),
    Vec2::from_ints(8, 18),
    Vec2::from_ints(4, 12),
    Vec2::from_ints(8, 6),
    Vec2::from_ints(16, 6),
];

#[inline(never)]
pub fn pose_and_draw(digest: &mut Digest, texture: &[u8]) -> Result<()> {
    let (mut pose, mut world) = (BONES.each_ref().map(BonePose2::at_rest), [Affine2::IDENTITY; 4]);
    let mut skeleton = Skeleton2::new(Rig2::new(&BONES)?, &mut pose)?;
    solve_two_bone2_pose(&mut skeleton, 0, 1, Vec2::from_ints(7, 1), &TwoBone2Options::new())?;
    solve_ccd2(
        &mut skeleton,
        3,
        Vec2::from_ints(12, 4),
        &Ccd2Options::new(),
        &mut [0; ccd2_scratch_len(2)],
    )?;
    skeleton.forward_kinematics(&mut world)?;
    digest.words(world.iter().flat_map(|matrix| matrix.rows).flatten());

    let texture = Image::packed(texture, TEXTURE_SIDE, TEXTURE_SIDE, PixelFormat::Rgb8)?;
    let mut screen = [0; PixelFormat::Rgb565.packed_len(24, 24)];
    let ring = Ring::new(WINDOW, &HULL, Vec2::from_ints(12, 12), Unit::from_ratio(1, 2));
    draw(
        &|mesh| build_ring(&ring, &RingOptions::new(), mesh),
        &world,
        texture,
        &mut screen,
        digest,
    )?;
    draw(
        &|mesh| build_ribbon(&Ribbon::new(WINDOW, 5, 3), mesh),
        &world,
        texture,
        &mut screen,
        digest,
    )
}

fn draw(
    build: &dyn Fn(&mut FlatMeshMut<'_>) -> Result<FlatCounts>,
    matrices: &[Affine2],
    texture: Image<'_>,
    screen: &mut [u8],
    digest: &mut Digest,
) -> Result<()> {
    const ROOM: usize = ring_vertices_len(HULL.len(), false);
    let (mut rest, mut posed, mut uvs) =
        ([Vec2::ZERO; ROOM], [Vec2::ZERO; ROOM], [Uv::default(); ROOM]);
    let (mut joints, mut weights) = ([[0; 4]; ROOM], [[0; 4]; ROOM]);
    let mut triangles = [[0; 3]; ring_triangles_len(HULL.len(), false)];
    let influences = InfluencesMut::new(&mut joints, &mut weights)?;
    let counts = build(&mut FlatMeshMut::new(&mut rest, &mut uvs, influences, &mut triangles))?;

    let count = counts.vertex_count as usize;
    skin2(matrices, &Influences::new(&joints, &weights)?, &rest, 0..count, &mut posed[..count])?;
    digest.words(posed[..count].iter().flat_map(|position| position.to_bits()));

    let mut band = Band::whole(ImageMut::packed(screen, 24, 24, PixelFormat::Rgb565)?);
    let (triangles, appearance) = (
        &triangles[..counts.triangle_count as usize],
        Appearance::new().with_texture(texture, &uvs[..count]),
    );
    draw_triangles2(&posed[..count], triangles, &appearance, &DrawOptions::new(), &mut band)?;
    digest.bytes(screen);
    Ok(())
}
