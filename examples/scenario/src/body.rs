//! A square tube on a four-joint arm: posed, skinned, unwrapped and painted.

use core::array::from_fn;

use sinew::Result;
use sinew::atlas::*;
use sinew::ik::*;
use sinew::image::*;
use sinew::math::*;
use sinew::mesh::*;
use sinew::paint::*;
use sinew::skeleton::*;

use crate::Digest;

pub const TEXTURE_SIDE: u32 = 32;
pub const TEXTURE_LEN: usize = PixelFormat::Rgb8.packed_len(TEXTURE_SIDE, TEXTURE_SIDE);

static ARM: [Joint3; 4] = [
    Joint3::root(Vec3::ZERO),
    Joint3::child(0, Vec3::from_ints(0, 4, 0)),
    Joint3::child(1, Vec3::from_ints(0, 4, 0)),
    Joint3::child(2, Vec3::from_ints(0, 4, 0)),
];

/// Four rings of four vertices, one at each joint, shared between it and the joint before.
struct Tube {
    positions: [Vec3; 16],
    joints: [[u16; 4]; 16],
    weights: [[u16; 4]; 16],
    triangles: [[u32; 3]; 24],
}

impl Tube {
    fn new() -> Self {
        let corner = |i: usize| [(1, 1), (1, -1), (-1, -1), (-1, 1)][i % 4];
        Self {
            positions: from_fn(|i| Vec3::from_ints(corner(i).0, i as i32 / 4 * 4, corner(i).1)),
            joints: from_fn(|i| [i as u16 / 4, (i as u16 / 4).saturating_sub(1), 0, 0]),
            weights: from_fn(|i| if i < 4 { [65535, 0, 0, 0] } else { [25535, 40000, 0, 0] }),
            triangles: from_fn(|i| {
                let here = i as u32 / 2;
                let next = here / 4 * 4 + (here + 1) % 4;
                if i % 2 == 0 { [here, next, next + 4] } else { [here, next + 4, here + 4] }
            }),
        }
    }
}

/// Each joint's frame at rest, or with a `sign` of −1 its inverse.
fn bind_frames(sign: i32) -> [Affine3; 4] {
    from_fn(|joint| Affine3::from_translation(Vec3::from_ints(0, sign * 4 * joint as i32, 0)))
}

#[inline(never)]
pub fn pose_and_skin(digest: &mut Digest) -> Result<()> {
    let (rig, mut pose, mut world) =
        (Rig3::new(&ARM)?, [Transform3::IDENTITY; 4], [Affine3::IDENTITY; 4]);
    rig.rest_pose(&mut pose)?;
    let mut reach = TwoBone3Options::new();
    reach.pole = Some(Vec3::from_ints(0, 2, 9));
    solve_two_bone3_pose(&rig, [0, 1, 2], Vec3::from_ints(3, 5, 1), &reach, &mut pose)?;
    let gaze = Gaze::new(Dir3::Y, Dir3::Z);
    solve_look_at_pose(
        &rig,
        2,
        &gaze,
        Vec3::from_ints(9, 7, -2),
        &LookAtOptions::new(),
        &mut pose,
    )?;
    rig.forward_kinematics(&pose, &mut world)?;
    digest.words(world.iter().flat_map(|matrix| matrix.rows).flatten());

    let (tube, mut words, mut posed) = (Tube::new(), [0; palette_len(4)], [Vec3::ZERO; 16]);
    let influences = Influences::new(&tube.joints, &tube.weights)?;
    for skinning in [Skinning::Linear, Skinning::DualQuaternion] {
        let palette = Palette::from_pose(&world, &bind_frames(-1), skinning, &mut words)?;
        let (rest, mut out) = (Vertices::new(&tube.positions), VerticesMut::new(&mut posed));
        skin3(&palette, &influences, &rest, 0..16, &Skin3Options::new(), &mut out)?;
        digest.words(posed.iter().flat_map(|position| position.to_bits()));
    }
    Ok(())
}

#[inline(never)]
pub fn unwrap_and_paint(digest: &mut Digest, texture: &mut [u8]) -> Result<()> {
    let (tube, frames, layout) = (Tube::new(), bind_frames(1), Layout::new(2, 2048)?);
    let (mesh, pose) = (
        Mesh::new(&tube.positions, &tube.triangles)?,
        BindPose::new(&[NO_PARENT, 0, 1, 2], &frames)?,
    );
    let influences = Influences::new(&tube.joints, &tube.weights)?;
    let mut scratch = [0; unwrap_scratch_len(16, 24, 4)];
    let (mut cylinders, mut owners) = ([Cylinder::default(); 4], [0; 24]);
    fit_charts(
        &mesh,
        &pose,
        Owners::Strongest(&influences),
        &ChartOptions::new(),
        &mut scratch,
        &mut cylinders,
        &mut owners,
    )?;
    let (mut vertices, mut triangles) = ([AtlasVertex::default(); 96], [[0; 3]; 96]);
    let size = unwrap(
        &Charts::new(mesh, &cylinders, &owners)?,
        layout,
        &mut scratch,
        &mut vertices,
        &mut triangles,
        None,
    )?;
    for vertex in &vertices[..size.vertex_count as usize] {
        digest.words([vertex.joint, vertex.uv.u, vertex.uv.v].map(i32::from));
    }

    let mut maps =
        [Map::color(ImageMut::packed(texture, TEXTURE_SIDE, TEXTURE_SIDE, PixelFormat::Rgb8)?)];
    let mut canvas = Canvas::new(&mut maps, layout)?;
    let mut brush = Brush::new(&[const { Color::rgb(255, 128, 32) }], Fx::from_int(6));
    brush.hardness = Fx::HALF;
    // Joint 1's cut is at column 17, so both dabs come in again at the tile's right.
    let across = canvas.dab(1, Vec2::from_ints(18, 7), &brush)?;
    let bleed = canvas.seam_bleed(3, Vec2::from_ints(18, 24), &brush)?;
    digest.words([across as i32, bleed as i32]);
    digest.bytes(texture);
    Ok(())
}
