//! Workloads for unwrapping, packing, picking and the surface brush, on a limb of 48 triangles and 2 joints.

use core::array::from_fn;
use core::hint::black_box;

use sinew::Stream;
use sinew::atlas::{
    self, AtlasMesh, AtlasVertex, ChartOptions, Charts, Cylinder, Layout, Owners, PackOptions,
    PackedVertex,
};
use sinew::image::{Band, Color, Image, ImageMut, PixelFormat};
use sinew::math::{Affine3, Angle, Dir3, Fx, Vec2, Vec3};
use sinew::mesh::Mesh;
use sinew::paint::{
    self, Brush, Canvas, Map, PickOptions, Picker, SurfaceOptions, TransferMesh, TransferOptions,
};
use sinew::skeleton::{BindPose, NO_PARENT};

use crate::Meter;

const SIDES: usize = 6;
const VERTICES: usize = 5 * SIDES;
const TRIANGLES: usize = 8 * SIDES;
/// Room for the unwrapped vertices, and for the triangles.
const ROOM: usize = 96;
const SIDE: u32 = 32;
const TEXELS: usize = (SIDE * SIDE) as usize;

pub fn measure(meter: &mut dyn Meter) {
    let positions: [Vec3; VERTICES] = from_fn(|i| {
        let (sin, cos) = Angle::degrees(10 + 60 * (i % SIDES) as i32).sin_cos();
        Vec3::new(cos.to_fx(), Fx::from_int((i / SIDES) as i32), -sin.to_fx())
    });
    let triangles: [[u32; 3]; TRIANGLES] = from_fn(|i| {
        let at =
            |up: usize, on: usize| ((i / 2 / SIDES + up) * SIDES + (i / 2 + on) % SIDES) as u32;
        if i % 2 == 0 { [at(0, 0), at(0, 1), at(1, 1)] } else { [at(0, 0), at(1, 1), at(1, 0)] }
    });
    let joints: [u16; VERTICES] = from_fn(|i| (i >= 3 * SIDES).into());
    let frames = [0, 2].map(|y| Affine3::from_translation(Vec3::from_ints(0, y, 0)));
    let (mesh, layout) =
        (Mesh::new(&positions, &triangles).unwrap(), Layout::new(2, 2048).unwrap());

    let mut scratch = [0; atlas::unwrap_scratch_len(VERTICES, TRIANGLES, 2)];
    let (mut cylinders, mut owners) = ([Cylinder::default(); 2], [0; TRIANGLES]);
    let pose = BindPose::new(&[NO_PARENT, 0], &frames).unwrap();
    let (rule, options) = black_box((Owners::Named((&joints).into()), ChartOptions::new()));
    meter.measure("fit charts, 48 triangles", &["sinew_charts_fit"], 1, &mut |_| {
        let mesh = black_box(&mesh);
        atlas::fit_charts(mesh, &pose, rule, &options, &mut scratch, &mut cylinders, &mut owners)
            .unwrap();
    });
    let (mut vertices, mut pieces, mut size) =
        ([AtlasVertex::default(); ROOM], [[0; 3]; ROOM], Default::default());
    meter.measure("unwrap, 48 triangles", &["sinew_unwrap"], 1, &mut |_| {
        let charts = Charts::new(black_box(mesh), &cylinders, &owners).unwrap();
        size =
            atlas::unwrap(&charts, layout, &mut scratch, &mut vertices, &mut pieces, None).unwrap();
    });

    let (vertices, mut carried) = (&vertices[..size.vertex_count as usize], [Vec3::ZERO; ROOM]);
    let carried = &mut carried[..vertices.len()];
    atlas::carry_vec3(vertices, &positions, &mut *carried).unwrap();
    let mesh = Mesh::new(&*carried, &pieces[..size.triangle_count as usize]).unwrap();
    let surface =
        AtlasMesh::new(mesh, Stream::of_field(vertices, |vertex| &vertex.uv).unwrap(), layout)
            .unwrap();
    measure_packing(meter, &Mesh::new(&positions, &triangles).unwrap());
    measure_transfer(meter, &surface);
    measure_painting(meter, &surface);
}

fn measure_packing(meter: &mut dyn Meter, mesh: &Mesh<'_>) {
    let mut scratch = [0; atlas::pack_scratch_len(VERTICES, TRIANGLES, SIDE)];
    let (mut vertices, mut triangles) =
        ([PackedVertex::default(); 3 * TRIANGLES], [[0; 3]; TRIANGLES]);
    let mut options = PackOptions::new();
    (options.size, options.spacing) = (SIDE, 2);
    meter.measure("pack, 48 triangles", &["sinew_atlas_pack"], 1, &mut |_| {
        let (mesh, options) = black_box((mesh, &options));
        black_box(
            atlas::pack(mesh, None, options, &mut scratch, &mut vertices, &mut triangles).unwrap(),
        );
    });
}

fn measure_transfer(meter: &mut dyn Meter, surface: &AtlasMesh<'_>) {
    let old_uvs: [Vec2; ROOM] = from_fn(|i| Vec2::from_millis(37 * i as i32, 11 * i as i32));
    let mesh = TransferMesh::new(
        &old_uvs[..surface.uvs().len()],
        surface.uvs(),
        surface.mesh().triangles(),
    )
    .unwrap();
    let (old, mut bytes, mut written) = ([90; 64], [0; TEXELS], [0; TEXELS]);
    let old = Image::packed(black_box(&old), 8, 8, PixelFormat::R8).unwrap();
    let exports =
        ["sinew_texture_transfer", "sinew_texture_pad_charts", "sinew_texture_fill_gutters"];
    meter.measure("texture transfer, 32 x 32", &exports, 1, &mut |_| {
        let band = &mut Band::whole(
            ImageMut::packed(black_box(&mut bytes), SIDE, SIDE, PixelFormat::R8).unwrap(),
        );
        paint::transfer_texture(&old, &mesh, &TransferOptions::new(), &mut written, band).unwrap();
        paint::pad_charts(surface.layout(), 0..2, &mut written, band).unwrap();
        paint::fill_gutters(surface.layout(), 0..2, band).unwrap();
    });
}

fn measure_painting(meter: &mut dyn Meter, surface: &AtlasMesh<'_>) {
    let mut index = [0; paint::pick_index_len(ROOM)];
    meter.measure("build a picking index", &["sinew_pick_index_build"], 1, &mut |_| {
        paint::build_pick_index(&black_box(surface.mesh()), &mut index).unwrap();
    });
    let picker = Picker::new(*surface, &index).unwrap();
    let eye = |run: usize| black_box(Vec3::from_millis(1200, 200 + 450 * run as i32, 300));
    meter.measure("pick by ray", &["sinew_pick_ray"], 8, &mut |run| {
        black_box(
            picker.ray(eye(run), black_box(Dir3::NEG_X), &PickOptions::new()).unwrap().unwrap(),
        );
    });
    meter.measure("pick by point", &["sinew_pick_nearest"], 8, &mut |run| {
        black_box(picker.nearest(eye(run), &PickOptions::new()).unwrap().unwrap());
    });

    let (mut bytes, mut coverage) = ([0; TEXELS], [0; TEXELS]);
    paint::build_coverage(surface, SIDE, SIDE, &mut coverage).unwrap();
    let mut maps = [Map::color(ImageMut::packed(&mut bytes, SIDE, SIDE, PixelFormat::R8).unwrap())];
    let mut canvas = Canvas::new(&mut maps, surface.layout()).unwrap();
    meter.measure("surface dab", &["sinew_paint_surface_dab"], 8, &mut |run| {
        let (brush, options) =
            black_box((Brush::new(&[Color::WHITE], Fx::ONE), SurfaceOptions::new()));
        black_box(canvas.surface_dab(&picker, eye(run), &brush, &options, &mut coverage).unwrap());
    });
}
