//! The surface brush against the place of every texel.

use glam::{DAffine3, DVec3};
use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::atlas::Layout;
use sinew::image::{Color, ImageMut, PixelFormat, Rect};
use sinew::math::{Dir3, Fx, Vec3};
use sinew::mesh::Uv;
use sinew::paint::{
    self, Blend, Brush, Canvas, Map, PickOptions, Picker, StrokeOptions, SurfaceOptions,
    SurfacePoint,
};

use crate::atlas::shapes::*;
use crate::common::*;
use crate::surface::oracle::places_of_texels;
use crate::surface::picking::{bend, index_of};

pub const SIDE: u32 = 128;
const WHITE: [Color; 1] = [Color::WHITE];

/// A limb with all that the brush needs.
pub struct Easel {
    pub limb: Unwrapped,
    pub index: Vec<u32>,
    pub coverage: Vec<u16>,
}

impl Easel {
    pub fn new(limb: Unwrapped) -> Self {
        let mut coverage = vec![7; paint::coverage_len(SIDE, SIDE)];
        paint::build_coverage(&limb.surface(), SIDE, SIDE, &mut coverage).unwrap();
        Self { index: index_of(&limb), limb, coverage }
    }

    pub fn straight() -> Self {
        Self::new(Body::limb(16, 6, DAffine3::IDENTITY).unwrapped(1024))
    }

    /// What `work` leaves on a black map. The changed rectangles must hold all of it.
    pub fn paint<T>(
        &self,
        masked: bool,
        work: impl FnOnce(&mut Canvas<'_, '_>, &Picker<'_>, &mut [u16]) -> T,
    ) -> (Vec<u8>, T) {
        let (mut bytes, mut changed) = (vec![0; self.coverage.len()], [Rect::EMPTY; 3]);
        let (mut coverage, mut mask) =
            (self.coverage.clone(), vec![0; paint::mask_len(SIDE, SIDE, 1)]);
        let mut maps =
            [Map::color(ImageMut::packed(&mut bytes, SIDE, SIDE, PixelFormat::R8).unwrap())];
        let canvas = Canvas::new(&mut maps, self.limb.layout).unwrap().with_changed(&mut changed);
        let mut canvas = if masked { canvas.with_mask(&mut mask).unwrap() } else { canvas };
        let result = work(
            &mut canvas,
            &Picker::new(self.limb.surface(), &self.index).unwrap(),
            &mut coverage,
        );
        assert!(coverage == self.coverage, "the coverage is left as it was");
        let is_listed =
            |place: u32| changed.iter().any(|rect| rect.contains(place % SIDE, place / SIDE));
        assert!((0..).zip(&bytes).all(|(place, &level)| level == 0 || is_listed(place)));
        (bytes, result)
    }

    pub fn dab(&self, center: Vec3, brush: &Brush<'_>, options: &SurfaceOptions) -> (Vec<u8>, u32) {
        self.paint(false, |canvas, picker, coverage| {
            canvas.surface_dab(picker, center, brush, options, coverage).unwrap()
        })
    }

    /// Each texel that just one triangle covers: its level, that triangle and its place.
    fn on_surface(&self, bytes: &[u8]) -> Vec<(u8, [u32; 3], DVec3)> {
        let places = places_of_texels(&self.limb.surface(), SIDE);
        let single = bytes.iter().zip(places).filter(|(_, places)| places.len() == 1);
        single
            .map(|(&level, places)| (level, self.limb.triangles[places[0].0], places[0].1))
            .collect()
    }
}

fn wild_point() -> impl Strategy<Value = Vec3> {
    let limit = (1 << 30) - 1;
    prop::array::uniform3(wild_bits())
        .prop_map(move |bits| Vec3::from_bits(bits.map(|b| b.clamp(-limit, limit))))
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_dab_is_a_ball_on_the_posed_body(
        (sides, rings, turn, gutter) in (3..40_u32, 1..12_u32, -0.3..0.3, 0..3000_u32),
        (vertex, offset) in (any::<prop::sample::Index>(), any_point(0.3)),
        (radius, hardness, opacity) in (0.4..3.0, 0.0..0.9, 0.2..1.0),
    ) {
        let mut easel = Easel::new(Body::limb(sides, rings, DAffine3::IDENTITY).unwrapped(gutter));
        bend(&mut easel.limb, turn);
        paint::refit_pick_index(&easel.limb.surface().mesh(), &mut easel.index).unwrap();
        let center = vec3(vertex.get(&easel.limb.positions).real() + offset);
        let mut brush = Brush::new(&WHITE, fx(radius));
        (brush.hardness, brush.opacity) = (fx(hardness), fx(opacity));
        let (bytes, _) = easel.dab(center, &brush, &SurfaceOptions::new());
        for (level, _, place) in easel.on_surface(&bytes) {
            let t = ((1.0 - (place.distance(center.real()) / radius).powi(2)) / (1.0 - hardness * hardness)).clamp(0.0, 1.0);
            prop_assert!((f64::from(level) - 255.0 * opacity * t * t * (3.0 - 2.0 * t)).abs() <= 1.0);
        }
        prop_assert!(bytes.chunks(SIDE as usize).skip(64).all(|row| row[64..] == [0; 64]), "the spare tile");
    }

    #[test]
    fn wild_meshes_and_scribbled_memory_stay_inside_the_tiles(
        vertices in prop::collection::vec((wild_point(), 0..32768_u16, 0..32768_u16), 6),
        triangles in prop::collection::vec(prop::array::uniform3(0..6_u32), 0..12),
        scribbles in prop::collection::vec((any::<prop::sample::Index>(), wild_bits()), 0..6),
        (from, to, direction) in (wild_point(), wild_point(), prop::array::uniform3(wild_bits())),
        (radius, lead, smooth) in (wild_bits(), wild_bits(), any::<bool>()),
    ) {
        let mut limb = Body::limb(3, 1, DAffine3::IDENTITY).unwrapped(0);
        limb.positions = vertices.iter().map(|vertex| vertex.0).collect();
        (limb.uvs, limb.triangles) = (vertices.iter().map(|&(_, u, v)| Uv::new(u, v)).collect(), triangles);
        let mut easel = Easel::new(limb);
        scribbles.iter().for_each(|(place, word)| *place.get_mut(&mut easel.index[2..]) = *word as u32);
        let mut brush = Brush::new(&WHITE, Fx::from_bits(radius & ((1 << 30) - 1)));
        let (mut options, mut stroke) = (SurfaceOptions::new(), StrokeOptions::new());
        (brush.smooth_edge, options.snap) = (smooth, smooth);
        (stroke.lead, stroke.spacing) = (Fx::from_bits(lead & i32::MAX), Fx::MAX);
        let (bytes, ()) = easel.paint(false, |canvas, picker, coverage| {
            let ray = picker.ray(from, Dir3::from_bits(direction), &PickOptions::new());
            assert_eq!(ray.is_ok(), direction != [0; 3]);
            picker.nearest(to, &PickOptions::new()).unwrap();
            canvas.surface_dab(picker, from, &brush, &options, coverage).unwrap();
            brush.radius = brush.radius.max(Fx::from_int(1));
            let points = [from, to].map(|at| SurfacePoint::new(at, Fx::ONE));
            canvas.surface_stroke(picker, &points, &brush, &options, &stroke, coverage).unwrap();
        });
        prop_assert!((0..).zip(bytes).all(|(place, level)| level == 0 || place % SIDE < 64 && place / SIDE < 64));
    }
}

#[test]
fn each_texel_is_blended_once_even_where_the_surface_overlaps() {
    let mut body = Body::limb(9, 4, DAffine3::IDENTITY);
    body.lathe(&tube(1.2, 3.0, 3), 7, DAffine3::IDENTITY, |_| 0);
    let mut brush = Brush::new(const { &[Color::gray(50)] }, Fx::from_int(99));
    brush.blend = Blend::Add;
    let (bytes, count) =
        Easel::new(body.unwrapped(0)).dab(Vec3::ZERO, &brush, &SurfaceOptions::new());
    assert!(bytes.iter().all(|level| [0, 50].contains(level)));
    assert_eq!(bytes.iter().filter(|&&level| level == 50).count(), count as usize);
}

#[test]
fn filtering_finds_paint_up_to_the_ragged_end_of_a_chart() {
    let easel = Easel::straight();
    let (bytes, _) =
        easel.dab(Vec3::ZERO, &Brush::new(&WHITE, Fx::from_int(99)), &SurfaceOptions::new());
    for uv in &easel.limb.uvs {
        let [x, y] = [uv.u, uv.v].map(|at| (u32::from(at) * SIDE - 0x8000) >> 16);
        assert_eq!(
            [0, 1, SIDE, SIDE + 1].map(|offset| bytes[(y * SIDE + x + offset) as usize]),
            [255; 4]
        );
    }
}

#[test]
fn a_dab_can_skip_the_far_side_and_keep_to_one_joint() {
    let (easel, mut options) = (Easel::straight(), SurfaceOptions::new());
    (options.direction, options.joint) = (Some(Dir3::NEG_X), Some(1));
    let (bytes, _) =
        easel.dab(Vec3::from_ints(1, 3, 0), &Brush::new(&WHITE, Fx::from_int(9)), &options);
    for (level, triangle, place) in easel.on_surface(&bytes) {
        assert_eq!(
            level == 255,
            place.x > 0.0 && easel.limb.vertices[triangle[0] as usize].joint == 1
        );
    }
}

#[test]
fn a_smooth_edge_softens_only_the_rim() {
    let (easel, center, mut brush) =
        (Easel::straight(), Vec3::from_ints(1, 3, 0), Brush::new(&WHITE, Fx::ONE));
    brush.smooth_edge = true;
    let texels = easel.on_surface(&easel.dab(center, &brush, &SurfaceOptions::new()).0);
    assert!(texels.iter().any(|texel| (1..255).contains(&texel.0)));
    assert!(
        texels
            .iter()
            .all(|(level, _, place)| *level == 255 || place.distance(center.real()) > 0.85)
    );
}

#[test]
fn a_masked_stroke_has_one_opacity_along_all_three_joints() {
    let (easel, mut brush) = (Easel::straight(), Brush::new(&WHITE, fx(0.5)));
    brush.opacity = Fx::HALF;
    let points = [0, 6].map(|y| SurfacePoint::new(Vec3::from_ints(1, y, 0), Fx::ONE));
    let (bytes, result) = easel.paint(true, |canvas, picker, coverage| {
        canvas.surface_stroke(
            picker,
            &points,
            &brush,
            &SurfaceOptions::new(),
            &StrokeOptions::new(),
            coverage,
        )
    });
    assert_eq!(result.unwrap().dab_count, 49);
    for (level, _, place) in easel.on_surface(&bytes) {
        let distance = place.distance(DVec3::new(1.0, place.y.clamp(0.0, 6.0), 0.0));
        assert!(level == if distance < 0.5 { 128 } else { 0 } || (0.49..0.501).contains(&distance));
    }
}

#[test]
fn a_snapped_stroke_of_four_lines_rings_the_limb() {
    let (easel, brush, mut options) =
        (Easel::straight(), Brush::new(&WHITE, fx(0.2)), SurfaceOptions::new());
    let points = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 0)]
        .map(|(x, z)| SurfacePoint::new(Vec3::from_ints(x, 3, z), Fx::ONE));
    for snap in [false, true] {
        options.snap = snap;
        let (bytes, _) = easel.paint(false, |canvas, picker, coverage| {
            canvas
                .surface_stroke(picker, &points, &brush, &options, &StrokeOptions::new(), coverage)
                .unwrap()
        });
        let is_whole = easel
            .on_surface(&bytes)
            .iter()
            .all(|texel| texel.0 == 255 || (texel.2.y - 3.0).abs() > 0.05);
        assert_eq!(is_whole, snap);
    }
}

#[test]
fn a_refused_call_paints_nothing() {
    let (easel, brush, options) =
        (Easel::straight(), Brush::new(&WHITE, Fx::from_int(9)), SurfaceOptions::new());
    let (bytes, refusals) = easel.paint(false, |canvas, picker, coverage| {
        let points =
            [Fx::ONE, Fx::from_int(2)].map(|pressure| SurfacePoint::new(Vec3::ZERO, pressure));
        let elsewhere = sinew::atlas::AtlasMesh::new(
            picker.surface().mesh(),
            &easel.limb.uvs,
            Layout::new(3, 0).unwrap(),
        );
        let other = Picker::new(elsewhere.unwrap(), &easel.index).unwrap();
        [
            canvas
                .surface_stroke(picker, &points, &brush, &options, &StrokeOptions::new(), coverage)
                .map(|_| 0),
            canvas.surface_dab(picker, Vec3::ZERO, &brush, &options, &mut coverage[1..]),
            canvas.surface_dab(&other, Vec3::ZERO, &brush, &options, coverage),
        ]
    });
    let kinds = refusals.map(|refusal| refusal.unwrap_err().kind());
    assert_eq!(kinds, [ErrorKind::OutOfRange, ErrorKind::LengthMismatch, ErrorKind::NotPrepared]);
    assert!(bytes.iter().all(|&level| level == 0));
}
