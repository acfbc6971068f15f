//! Real characters, against the place of every texel.

use glam::{DVec2, DVec3};
use serde_json::json;
use sinew::atlas::{AtlasMesh, Layout};
use sinew::image::{Color, ImageMut, PixelFormat, Rect};
use sinew::math::{Dir3, FloatEdge, Fx, Vec3};
use sinew::paint::{
    self, Brush, Canvas, Decal, DecalLayer, Map, PaddingOptions, Picker, SurfaceOptions,
};
use sinew_cli::model::{Model, Needs, Sheet, Slot};

use crate::common::test_data;
use crate::oracle::places_of_texels;
use crate::paint::studio::{Studio, assert_red_when_filtered};

const CHARACTERS: [&str; 6] =
    ["Knight", "mannequiny", "human-male", "human-sophia", "fox-animations", "dragon-animations"];
const SIDE: u32 = 1024;

/// A texel that one triangle covers.
#[derive(Clone, Copy)]
struct Texel {
    index: usize,
    place: DVec3,
    front: DVec3,
    /// Its longer side, on the surface.
    width: f64,
}

fn texels(surface: &AtlasMesh<'_>) -> Vec<Option<Texel>> {
    let texel = |(index, places): (usize, Vec<(usize, DVec3)>)| {
        let [(triangle, place)] = places[..] else { return None };
        let [a, b, c] =
            surface.mesh().corners(triangle)?.map(|corner| DVec3::from(corner.to_f64()));
        let uvs = surface.mesh().triangles()[triangle]
            .map(|vertex| surface.uvs().get(vertex as usize).unwrap());
        let [p, q, r] =
            uvs.map(|uv| DVec2::new(uv.u.into(), uv.v.into()) * f64::from(SIDE) / 65536.0);
        let sides =
            [(b - a) * (r - p).y - (c - a) * (q - p).y, (b - a) * (r - p).x - (c - a) * (q - p).x];
        let width = sides[0].length().max(sides[1].length()) / (q - p).perp_dot(r - p).abs();
        Some(Texel { index, place, front: (b - a).cross(c - a).normalize_or_zero(), width })
    };
    places_of_texels(surface, SIDE).into_iter().enumerate().map(texel).collect()
}

/// Paints 1,000 dabs and decals, each on a blank map.
fn check_random_paint(model: &Model, name: &str) {
    let uvs = model.sheet_uvs(&model.atlas_sheet()).unwrap();
    let surface = AtlasMesh::new(model.mesh().unwrap(), &uvs, Layout::WHOLE).unwrap();
    let mut index = vec![0; paint::pick_index_len(model.geometry.triangles.len())];
    paint::build_pick_index(&surface.mesh(), &mut index).unwrap();
    let mut coverage = vec![0; paint::padded_coverage_len(SIDE, SIDE)];
    paint::build_padded_coverage(&surface, SIDE, SIDE, &PaddingOptions::new(), &mut coverage)
        .unwrap();
    let (picker, by_index) = (Picker::new(surface, &index).unwrap(), texels(&surface));
    let mut by_height: Vec<Texel> = by_index.iter().flatten().copied().collect();
    by_height.sort_by(|a, b| a.place.y.total_cmp(&b.place.y));

    // From 0 to 1, by Knuth's linear congruential generator.
    let mut state = 1_u64;
    let mut random = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        f64::from((state >> 32) as u32) / 2_f64.powi(32)
    };
    let (mut map, mut required) = (vec![0; by_index.len()], 0);
    for shot in 0..1000 {
        let aim = by_height[(random() * by_height.len() as f64) as usize];
        let radius = by_height[by_height.len() / 2].width * (1.0 + 15.0 * random());
        let mut any = || DVec3::from([(); 3].map(|()| 2.0 * random() - 1.0));
        let (direction, up) = ((any() / 2.0 - aim.front).normalize(), any());
        let right = direction.cross(up).normalize();
        // How far a texel lies outside the brush, and how far it faces away.
        let outside = |texel: &Texel| {
            let offset = texel.place - aim.place;
            let local = DVec3::from(
                [right, direction.cross(right), direction].map(|axis| axis.dot(offset)),
            );
            let in_box = (local.abs().max_element() - radius, texel.front.dot(direction));
            if shot % 2 == 0 { (offset.length() - radius, -1.0) } else { in_box }
        };

        let mut changed = [Rect::EMPTY; 64];
        let mut maps =
            [Map::color(ImageMut::packed(&mut map, SIDE, SIDE, PixelFormat::R8).unwrap())];
        let mut canvas = Canvas::new(&mut maps, Layout::WHOLE).unwrap().with_changed(&mut changed);
        let (center, length) =
            (Vec3::from_f64(aim.place.into()).unwrap(), Fx::from_f64(radius).unwrap());
        let [along, top] = [direction, up].map(|it| Dir3::from_f64(it.into()).unwrap());
        let (brush, decal) =
            (Brush::new(&[Color::WHITE], length), Decal::new(center, along, top, length + length));
        match shot % 2 {
            0 => canvas.surface_dab(&picker, center, &brush, &SurfaceOptions::new(), &mut coverage),
            _ => canvas.decal(&picker, &decal, &[DecalLayer::value(Color::WHITE)], &mut coverage),
        }
        .unwrap();

        let [first, end] = [-2.0, 2.0]
            .map(|side| by_height.partition_point(|it| it.place.y < aim.place.y + side * radius));
        for texel in by_height[first..end]
            .iter()
            .filter(|it| (it.place - aim.place).abs().max_element() < 2.0 * radius)
        {
            let (past, away) = outside(texel);
            let is_well_inside = past < -texel.width && away < -1e-3;
            assert!(
                !is_well_inside || map[texel.index] == 255,
                "{name}, shot {shot}: missed {}",
                texel.index
            );
            required += usize::from(is_well_inside);
        }
        for area in changed {
            for index in (area.y..area.bottom())
                .flat_map(|y| (area.x..area.right()).map(move |x| (y * SIDE + x) as usize))
            {
                if let (1.., Some(texel)) = (std::mem::take(&mut map[index]), &by_index[index]) {
                    let (past, away) = outside(texel);
                    assert!(
                        past < texel.width && away < 1e-3,
                        "{name}, shot {shot}: strayed to {index}"
                    );
                }
            }
        }
    }
    assert!(map.iter().all(|&level| level == 0), "{name}: a change was not reported");
    assert!(required > 50_000, "{name}: {required}");
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn paint_reaches_all_that_is_inside_and_nothing_else_and_leaves_no_old_colour() {
    for name in CHARACTERS {
        let studio = Studio::of(&test_data(&format!("characters/{name}.glb")), |_| ());
        let flood = json!({"surface": [[0, 0, 0]], "radius": 20, "albedo": "#ff0000"});
        assert!(studio.run_with(&[flood], &[]).succeeded().stderr.contains("layout packed"));
        let model = Model::load(&studio.0.path().join("out.glb"), Needs::Character).unwrap();
        assert!(model.props.parts.is_empty(), "{name}: rigid parts are painted too");
        assert_red_when_filtered(&model, &model.map(Slot::BaseColor).unwrap().unwrap(), name);
        check_random_paint(&model, name);
    }
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn a_dab_of_normals_on_sophia_keeps_the_rest_of_her_normal_map() {
    let studio = Studio::of(&test_data("characters/human-sophia.glb"), |_| ());
    let model = studio.model("in");
    let vertex = model.scale.point_out(model.geometry.positions[0]).to_array();
    // The fraction of the surface's area whose normals lean.
    let leaning = |model: &Model| {
        let normals = model.geometry.parts[0].material.map(Slot::Normal).unwrap();
        let map = model.document.image(normals.image).unwrap();
        let uvs = model
            .sheet_uvs(&Sheet { lookup: normals.lookup.clone(), ..model.atlas_sheet() })
            .unwrap();
        let (mut leans, mut all) = (0.0, 0.0);
        for corners in
            model.geometry.triangles.iter().map(|corners| corners.map(|vertex| vertex as usize))
        {
            let [a, b, c] =
                corners.map(|vertex| model.scale.point_out(model.geometry.positions[vertex]));
            let [p, q, r] =
                corners.map(|vertex| DVec2::new(uvs[vertex].u.into(), uvs[vertex].v.into()));
            let texel = ((p + q + r) / 3.0 / 65536.0 * f64::from(map.width())).as_uvec2();
            let ([x, y, ..], area) = (map[(texel.x, texel.y)].0, (b - a).cross(c - a).length());
            leans += if x.abs_diff(128).max(y.abs_diff(128)) > 8 { area } else { 0.0 };
            all += area;
        }
        leans / all
    };
    for layout in ["own", "packed", "grid"] {
        let dab = json!({"surface": [vertex], "radius": 0.01, "normal": [1, 0, 2]});
        studio.run_with(&[dab], &["--layout", layout]).succeeded();
        let (before, after) = (leaning(&model), leaning(&studio.model("out")));
        assert!(
            before > 0.05 && after > before / 2.0,
            "{layout}: {after} of the surface leans, and {before} did"
        );
    }
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn characters_whose_uvs_do_not_overlap_keep_them() {
    for (name, radius) in [("CesiumMan", 5), ("Fox", 200)] {
        let studio = Studio::of(&test_data(&format!("gltf/{name}.glb")), |_| ());
        let flood = json!({"surface": [[0, 0, 0]], "radius": radius, "albedo": "#ff0000"});
        assert!(studio.run_with(&[flood], &[]).succeeded().stderr.contains("layout own"));
        let model = studio.model("out");
        assert!(model.geometry.uvs == studio.model("in").geometry.uvs);
        assert_red_when_filtered(&model, &model.map(Slot::BaseColor).unwrap().unwrap(), name);
    }
}
