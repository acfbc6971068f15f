//! The C exports: the same results as Rust's, and their refusals.

use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

use glam::DAffine3;
use sinew::ErrorKind;
use sinew::atlas::{AtlasPoint, AtlasVertex, ChartOptions, Cylinder, Layout, Owners, UnwrapCounts};
use sinew::ffi::atlas::{carry::*, layout::*, quality::*, texc::*, unwrap::*};
use sinew::ffi::base::*;
use sinew::ffi::image::pixels::*;
use sinew::ffi::mesh::views::sinew_mesh;
use sinew::ffi::paint::upkeep::*;
use sinew::ffi::skeleton::rig3::sinew_bind_pose;
use sinew::image::Rect;
use sinew::math::{Vec2, Vec3};
use sinew::mesh::Uv;

use crate::atlas::shapes::*;

const LAYOUT: sinew_layout = sinew_layout { grid: 2, gutter: 2048 };

fn stream<T>(elements: &[T]) -> sinew_stream {
    sinew_stream { data: elements.as_ptr().cast(), stride: 0 }
}

fn mesh_of(positions: &[Vec3], triangles: &[[u32; 3]]) -> sinew_mesh {
    let (vertex_count, triangle_count) = (positions.len(), triangles.len());
    sinew_mesh {
        positions: stream(positions),
        vertex_count,
        indices: triangles.as_ptr().cast(),
        triangle_count,
    }
}

/// What a call that must succeed writes to its one output.
fn output<T>(call: impl FnOnce(*mut T) -> sinew_status) -> T {
    let mut out = MaybeUninit::uninit();
    assert_eq!(call(out.as_mut_ptr()), SINEW_OK);
    // SAFETY: a call that succeeds writes its output.
    unsafe { out.assume_init() }
}

#[test]
fn c_unwraps_as_rust_does() {
    let body = Body::limb(7, 3, DAffine3::IDENTITY);
    let (fitted, owned) = body.fit(Owners::Named((&body.joints).into()), &ChartOptions::new());
    let expected = body.split(fitted, &owned, Layout::new(2, 2048).unwrap());
    let mesh = mesh_of(&body.positions, &body.triangles);
    let pose = sinew_bind_pose {
        parents: body.parents.as_ptr(),
        frames: body.frames.as_ptr(),
        joint_count: 3,
    };
    let len = sinew_unwrap_scratch_len(mesh.vertex_count, mesh.triangle_count, 3);
    assert_eq!(len, 2 * mesh.vertex_count + 4 * mesh.triangle_count + 4 * 3 + 12, "the C macro");
    let (mut words, mut cylinders, mut owners) =
        (vec![0; len], [Cylinder::default(); 3], vec![0; owned.len()]);
    let (scratch, no_error) = (words.as_mut_ptr(), null_mut());

    // SAFETY: every pointer is null or covers its count.
    unsafe {
        let mut options =
            output(|out| sinew_chart_options_init(out, size_of::<sinew_chart_options>()));
        let mut fit = |options: &sinew_chart_options| {
            let (named, cylinders, owners) =
                (body.joints.as_ptr(), cylinders.as_mut_ptr(), owners.as_mut_ptr());
            sinew_charts_fit(
                &mesh,
                &pose,
                null(),
                named,
                options,
                scratch,
                len,
                cylinders,
                owners,
                no_error,
            )
        };
        assert_eq!(fit(&options), SINEW_OK);
        options.axis = 2;
        assert_eq!(fit(&options), ErrorKind::UnknownConstant.code());

        let charts =
            sinew_charts { cylinders: cylinders.as_ptr(), joint_count: 3, owners: owners.as_ptr() };
        let size: UnwrapCounts =
            output(|out| sinew_unwrap_count(&mesh, &charts, scratch, len, out, no_error));
        let (count, pieces) = (size.vertex_count as usize, size.triangle_count as usize);
        let (mut vertices, mut triangles) =
            (vec![AtlasVertex::default(); count], vec![[0_u32; 3]; pieces]);
        let mut unwrap = |indices, out| {
            let vertices = vertices.as_mut_ptr();
            sinew_unwrap(
                &mesh,
                &charts,
                &LAYOUT,
                scratch,
                len,
                vertices,
                count,
                indices,
                null_mut(),
                pieces,
                out,
                no_error,
            )
        };
        assert_eq!(unwrap(scratch, &mut UnwrapCounts::default()), ErrorKind::Overlap.code());
        assert_eq!(output(|out| unwrap(triangles.as_mut_ptr().cast(), out)), size);
        assert_eq!((&vertices, &triangles), (&expected.vertices, &expected.triangles));

        let mut positions = vec![Vec3::ZERO; count];
        let out = sinew_stream_mut { data: positions.as_mut_ptr().cast(), stride: 0 };
        assert_eq!(
            sinew_carry_vec3(
                vertices.as_ptr(),
                count,
                &mesh.positions,
                mesh.vertex_count,
                &out,
                no_error
            ),
            SINEW_OK
        );
        assert_eq!(positions, expected.positions);

        let uvs = sinew_stream {
            data: (&raw const (*vertices.as_ptr()).uv).cast(),
            stride: size_of::<AtlasVertex>(),
        };
        let surface =
            sinew_atlas_mesh { mesh: mesh_of(&positions, &triangles), uvs, layout: LAYOUT };
        let mut words = vec![0; sinew_atlas_quality_scratch_len(2, 256)];
        let quality = output(|out| {
            sinew_atlas_measure_quality(
                &surface,
                256,
                words.as_mut_ptr(),
                words.len(),
                out,
                no_error,
            )
        });
        assert_eq!(quality, expected.quality());

        let at = Vec3::from_ints(1, 5, 0);
        let point = output(|out| {
            sinew_charts_map_point(
                cylinders.as_ptr(),
                3,
                &LAYOUT,
                &at,
                SINEW_ANY_JOINT,
                out,
                no_error,
            )
        });
        assert_eq!(Ok(point), sinew::atlas::map_point(&cylinders, expected.layout, at, Some(2)));

        let (mut bytes, mut read) =
            (vec![0; sinew_texc_len(count)], vec![AtlasPoint::default(); count]);
        assert_eq!(bytes.len(), 12 * count + 16, "the C macro");
        assert_eq!(
            sinew_texc_write(&uvs, count, &LAYOUT, bytes.as_mut_ptr(), bytes.len(), no_error),
            SINEW_OK
        );
        let header = output(|out| {
            sinew_texc_read(bytes.as_ptr(), bytes.len(), read.as_mut_ptr(), count, out, no_error)
        });
        assert_eq!((header.vertex_count, header.grid), (size.vertex_count, 2));
        assert!(
            read.iter()
                .zip(&vertices)
                .all(|(read, vertex)| (read.uv, read.joint) == (vertex.uv, vertex.joint))
        );
    }
}

#[test]
fn c_answers_questions_about_a_layout() {
    assert_eq!((sinew_layout_grid_for(10), sinew_layout_gutter_for(4, 1024)), (4, 256));
    // SAFETY: every pointer is null or valid.
    unsafe {
        let chart = output(|out| sinew_layout_chart(&LAYOUT, 1, out, null_mut()));
        assert_eq!(
            output(|out| sinew_uv_rect_texels(&chart, 64, 32, out, null_mut())),
            Rect::new(34, 1, 28, 14)
        );
        assert_eq!(
            sinew_layout_tile(&LAYOUT, 4, &mut Default::default(), null_mut()),
            ErrorKind::NoTile.code()
        );
        assert_eq!(
            output(|out| sinew_layout_joint_at(&LAYOUT, &Uv::new(0, 40000), out, null_mut())),
            2
        );
        let thirds = sinew_layout { grid: 3, gutter: 0 };
        assert_eq!(
            sinew_layout_joint_at(&thirds, &Uv::new(65535, 0), &mut 0, null_mut()),
            SINEW_NOT_FOUND
        );
    }
}

#[test]
fn c_transfers_pads_and_fills_one_tile() {
    let image = |bytes: &mut [u8], side| sinew_image {
        pixels: bytes.as_mut_ptr(),
        size: bytes.len(),
        stride: 0,
        width: side,
        height: side,
        format: SINEW_FORMAT_R8,
    };
    let (mut old, mut new, mut written) = ([200], [0; 32 * 32], [0; 32 * 32]);
    let (old_map, band) =
        (image(&mut old, 1), sinew_band { rows: image(&mut new, 32), top: 0, picture_height: 0 });
    let (old_uvs, new_uvs) =
        ([Vec2::ZERO; 3], [Uv::new(9000, 9000), Uv::new(20000, 9000), Uv::new(9000, 20000)]);
    let mesh = sinew_transfer_mesh {
        old_uvs: stream(&old_uvs),
        new_uvs: stream(&new_uvs),
        heights: sinew_stream { data: null(), stride: 0 },
        vertex_count: 3,
        indices: [0, 1, 2].as_ptr(),
        triangle_count: 1,
    };
    let written = written.as_mut_ptr();
    // SAFETY: every pointer is null or covers its count.
    unsafe {
        let transfer = |old, count| {
            sinew_texture_transfer(old, &mesh, null(), written, count, &band, null_mut())
        };
        assert_eq!(transfer(&band.rows, 1024), ErrorKind::Overlap.code());
        assert_eq!(transfer(&old_map, 1023), ErrorKind::LengthMismatch.code());
        assert_eq!(transfer(&old_map, 1024), SINEW_OK);
        assert_eq!(
            sinew_texture_pad_charts(&LAYOUT, 0, 4, written, 1024, &band, null_mut()),
            SINEW_OK
        );
        assert_eq!(sinew_texture_fill_gutters(&LAYOUT, 0, 4, &band, null_mut()), SINEW_OK);
    }
    assert!(
        (0..1024).all(|place| new[place] == if place % 32 < 16 && place < 512 { 200 } else { 0 })
    );
}
