//! The C exports: a click becomes the same paint as in Rust.

use std::ptr::{null, null_mut};

use sinew::ErrorKind;
use sinew::ffi::atlas::{layout::sinew_layout, quality::sinew_atlas_mesh};
use sinew::ffi::base::*;
use sinew::ffi::image::pixels::*;
use sinew::ffi::mesh::views::sinew_mesh;
use sinew::ffi::paint::strokes::canvas::*;
use sinew::ffi::paint::surface::{brush::*, pick::*};
use sinew::image::Color;
use sinew::math::{Dir3, Fx, Vec3};
use sinew::paint::{Brush, Hit, SurfaceOptions, SurfacePoint};

use crate::surface::brush::{Easel, SIDE};

#[test]
fn c_picks_and_paints_as_rust_does() {
    let easel = Easel::straight();
    let (limb, no_error) = (&easel.limb, null_mut());
    let mesh = sinew_mesh {
        positions: sinew_stream { data: limb.positions.as_ptr().cast(), stride: 0 },
        vertex_count: limb.positions.len(),
        indices: limb.triangles.as_ptr().cast(),
        triangle_count: limb.triangles.len(),
    };
    let layout = sinew_layout { grid: limb.layout.grid(), gutter: limb.layout.gutter() };
    let surface = sinew_atlas_mesh {
        mesh,
        uvs: sinew_stream { data: limb.uvs.as_ptr().cast(), stride: 0 },
        layout,
    };
    let (index_len, texels) =
        (sinew_pick_index_len(mesh.triangle_count), sinew_surface_coverage_len(SIDE, SIDE));
    let (mut index, mut coverage, mut bytes) =
        (vec![0; index_len], vec![0; texels], vec![0; texels]);
    let (index, coverage) = (index.as_mut_ptr(), coverage.as_mut_ptr());
    let picker = sinew_picker { surface, index, index_len };
    let image = sinew_image {
        pixels: bytes.as_mut_ptr(),
        size: texels,
        stride: 0,
        width: SIDE,
        height: SIDE,
        format: SINEW_FORMAT_R8,
    };
    let map = sinew_map { image, kind: SINEW_MAP_COLOR, reserved: 0 };
    let canvas = sinew_canvas {
        maps: &map,
        map_count: 1,
        mask: null_mut(),
        mask_len: 0,
        changed: null_mut(),
        changed_count: 0,
        layout,
    };
    let (eye, white, mut hit, mut near, mut count) =
        (Vec3::from_ints(5, 2, 0), Color::WHITE, Hit::default(), Hit::default(), 0);

    // SAFETY: every pointer is null or covers its count.
    unsafe {
        assert_eq!(
            sinew_pick_ray(&picker, &eye, &Dir3::NEG_X, null(), &mut hit, no_error),
            ErrorKind::NotPrepared.code()
        );
        assert_eq!(sinew_pick_index_build(&mesh, index, index_len, no_error), SINEW_OK);
        assert_eq!(sinew_pick_index_refit(&mesh, index, index_len, no_error), SINEW_OK);
        assert_eq!(
            sinew_pick_ray(&picker, &eye, &Dir3::X, null(), &mut hit, no_error),
            SINEW_NOT_FOUND
        );
        assert_eq!(
            sinew_pick_ray(&picker, &eye, &Dir3::NEG_X, null(), &mut hit, no_error),
            SINEW_OK
        );
        assert_eq!(sinew_pick_nearest(&picker, &eye, null(), &mut near, no_error), SINEW_OK);
        assert_eq!([hit.position, near.position], [Vec3::from_ints(1, 2, 0); 2]);

        assert_eq!(
            sinew_surface_coverage_build(&surface, SIDE, SIDE, coverage, texels, no_error),
            SINEW_OK
        );
        let mut dab = |coverage| {
            sinew_paint_surface_dab(
                &picker,
                &hit.position,
                &white,
                1,
                null(),
                null(),
                coverage,
                texels,
                &canvas,
                &mut count,
                no_error,
            )
        };
        assert_eq!(dab(null_mut()), ErrorKind::NullPointer.code());
        assert_eq!(dab(coverage), SINEW_OK);
        let point = SurfacePoint::new(hit.position, Fx::ONE);
        let status = sinew_paint_surface_stroke(
            &picker,
            &point,
            1,
            &white,
            1,
            null(),
            null(),
            null(),
            coverage,
            texels,
            &canvas,
            null_mut(),
            no_error,
        );
        assert_eq!(status, SINEW_OK);
    }
    assert!(count > 500);
    assert!(
        (bytes, count)
            == easel.dab(hit.position, &Brush::new(&[white], Fx::ONE), &SurfaceOptions::new())
    );
}
