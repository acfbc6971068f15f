//! `sinew unwrap`, and the surface brush on real characters.

use std::fs;
use std::path::Path;
use std::process::Command;

use glam::{DVec2, DVec3};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::json;
use sinew::atlas::Texc;
use sinew::image::{Color, ImageMut, PixelFormat};
use sinew::math::{FloatEdge, Fx, Vec3};
use sinew::paint::{self, Brush, Canvas, Map, Picker, SurfaceOptions};
use sinew::skeleton::NO_PARENT;
use sinew_cli::commands::unwrap::{Atlas, DEFAULT_GUTTER, DEFAULT_SIZE, read_atlas, unwrap_model};
use sinew_cli::model::{Model, Needs};
use tempfile::{TempDir, tempdir};

use crate::common::{sinew, test_data};
use crate::creature;
use crate::oracle;

const CHARACTERS: [&str; 5] = ["CesiumMan", "Fox", "RiggedFigure", "GodotPlayer", "GodotEnemy"];

fn with_creature() -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("in.glb"), creature::glb()).unwrap();
    folder
}

fn character(name: &str) -> Model {
    Model::load(&test_data(&format!("gltf/{name}.glb")), Needs::Weights).unwrap()
}

fn areas(model: &Model) -> Vec<f64> {
    let area = |triangle: &[u32; 3]| {
        let [a, b, c] =
            triangle.map(|vertex| model.scale.point_out(model.geometry.positions[vertex as usize]));
        (b - a).cross(c - a).length() / 2.0
    };
    model.geometry.triangles.iter().map(area).collect()
}

/// The usable share by its definition, in f64, from the floats that the file holds.
fn usable_share(model: &Model, grid: u32) -> f64 {
    let (areas, tile) = (areas(model), f64::from(65536 / grid) / 65536.0);
    let mut of_tile = vec![0.0; (grid * grid) as usize];
    let placed: Vec<(usize, f64)> = (model.geometry.triangles.iter().zip(&areas))
        .map(|(triangle, area)| {
            let [a, b, c] = triangle.map(|vertex| {
                glam::Vec2::from(model.geometry.uvs[vertex as usize]).as_dvec2() / tile
            });
            assert!(a.floor() == b.floor() && a.floor() == c.floor(), "a triangle leaves its tile");
            let joint = a.floor().dot(DVec2::new(1.0, grid.into())) as usize;
            of_tile[joint] += area;
            (joint, (b - a).perp_dot(c - a) / 2.0)
        })
        .collect();
    let usable = placed
        .iter()
        .zip(&areas)
        .filter(|&(&(joint, has), area)| has >= 0.1 * area / of_tile[joint]);
    usable.map(|(_, area)| area).sum::<f64>() / areas.iter().sum::<f64>()
}

/// The mean difference of a channel, out of 255, over the pixels that show the model or its shadow,
/// in the worst of three views.
fn picture_difference(folder: &Path, before: &str, after: &str) -> f64 {
    let in_view = |yaw: &str| {
        let [before, after] = [before, after].map(|model| {
            sinew(folder, ["render", model, "--size", "384", "--yaw", yaw, "-o", "view.png"])
                .succeeded();
            image::open(folder.join("view.png")).unwrap().into_rgb8()
        });
        let gap = |a: &image::Rgb<u8>, b: &image::Rgb<u8>| {
            (0..3).map(|i| f64::from(a[i].abs_diff(b[i]))).sum::<f64>() / 3.0
        };
        let shown =
            before.enumerate_pixels().filter(|&(_, y, pixel)| gap(pixel, &before[(0, y)]) > 12.0);
        let gaps: Vec<f64> = shown.map(|(x, y, pixel)| gap(pixel, &after[(x, y)])).collect();
        assert!(gaps.len() > 5000, "the picture shows no model");
        gaps.iter().sum::<f64>() / gaps.len() as f64
    };
    ["20", "140", "260"].map(in_view).into_iter().fold(0.0, f64::max)
}

#[test]
fn the_creature_keeps_its_surface_and_its_look() {
    let folder = with_creature();
    let run =
        sinew(&folder, ["unwrap", "in.glb", "-o", "out.glb", "--texc", "out.texc"]).succeeded();
    let [before, after] = ["in.glb", "out.glb"]
        .map(|name| Model::load(&folder.path().join(name), Needs::Weights).unwrap());
    let [old_area, new_area] = [&before, &after].map(|model| areas(model).iter().sum::<f64>());
    assert!((new_area / old_area - 1.0).abs() < 1e-5);

    let Atlas { layout, uvs } = read_atlas(&after).unwrap().unwrap();
    assert_eq!(layout.gutter(), 4 * 65536 / 1024);
    let usable = usable_share(&after, layout.grid());
    assert!(
        usable > 0.9
            && run.stderr.contains(&format!("{:.1}% of the surface usable", 100.0 * usable)),
        "{usable}: {run:?}"
    );
    let section = fs::read(folder.path().join("out.texc")).unwrap();
    assert!(Texc::parse(&section).unwrap().vertices().map(|vertex| vertex.uv).eq(uvs));

    let difference = picture_difference(folder.path(), "in.glb", "out.glb");
    assert!(difference < 3.0, "{difference}");
}

#[test]
fn any_number_of_threads_writes_the_same_bytes() {
    let folder = with_creature();
    let [one, five] = ["1", "5"].map(|threads| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sinew"));
        command.current_dir(&folder).env("RAYON_NUM_THREADS", threads);
        assert!(
            command
                .args(["unwrap", "in.glb", "--size", "333", "-o", "out.glb"])
                .output()
                .unwrap()
                .status
                .success()
        );
        fs::read(folder.path().join("out.glb")).unwrap()
    });
    assert!(one == five);
}

#[test]
fn a_refusal_names_its_cause_and_writes_nothing() {
    let folder = with_creature();
    let unwrap = |more: &[&str]| sinew(&folder, [&["unwrap", "in.glb"], more].concat());
    unwrap(&["-o", "out.glb", "--size", "32"]).refused(&[
        "in.glb",
        "--size of at least",
        "--gutter",
    ]);
    unwrap(&["-o", "out.gltf"]).refused(&["out.gltf", ".glb"]);
    unwrap(&["-o", "out.glb", "--texc", "./in.glb"]).refused(&["in.glb", "input"]);
    assert_eq!(unwrap(&["-o", "out.glb", "--size", "8193"]).code, Some(2));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_layout_that_does_not_fit_the_model_is_refused() {
    let mut model = creature::model();
    assert!(read_atlas(&model).unwrap().is_none());
    for (layout, cause) in [
        (json!({"version": 3, "grid": 9, "gutter": 0}), "version is 3"),
        (json!({"version": 2, "grid": 9, "gutter": 0}), "kind"),
        (json!({"version": 1, "grid": 1, "gutter": 0}), "no tile"),
        (json!({"version": 1, "grid": 9}), "gutter"),
        (json!({"version": 1, "grid": 9, "gutter": 0}), "does not fit"),
    ] {
        model.set_extra("layout", layout);
        let message = format!("{:#}", read_atlas(&model).err().unwrap());
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn real_characters_are_usable_with_or_without_their_hierarchy() {
    for name in CHARACTERS {
        let [usable, as_siblings] = [false, true].map(|flatten| {
            let mut model = character(name);
            if flatten {
                model.skeleton.parents.fill(NO_PARENT);
            }
            let unwrapped = unwrap_model(&mut model, DEFAULT_SIZE, DEFAULT_GUTTER).unwrap();
            let usable = usable_share(&model, unwrapped.atlas.layout.grid());
            assert!((usable - unwrapped.quality.usable.to_f64()).abs() < 1e-3);
            100.0 * usable
        });
        println!("{name}: {usable:.1}% usable, {as_siblings:.1}% with its joints as siblings");
        assert!(usable.min(as_siblings) >= 90.0);
    }
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn real_characters_look_the_same_unwrapped() {
    for name in ["CesiumMan", "Fox"] {
        let (folder, path) = (tempdir().unwrap(), test_data(&format!("gltf/{name}.glb")));
        sinew(&folder, ["unwrap", path.to_str().unwrap(), "-o", "out.glb"]).succeeded();
        let difference = picture_difference(folder.path(), path.to_str().unwrap(), "out.glb");
        println!("{name}: mean pixel difference {difference:.2} of 255");
        assert!(difference < 3.0);
    }
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn surface_dabs_on_real_characters_match_brute_force() {
    const SIDE: u32 = 512;
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    for name in CHARACTERS {
        let mut model = character(name);
        let unwrapped = unwrap_model(&mut model, SIDE, 2).unwrap();
        let surface = unwrapped.atlas.surface(&model).unwrap();
        let places = oracle::places_of_texels(&surface, SIDE);
        let single = |(texel, places): (usize, &Vec<(usize, DVec3)>)| {
            (places.len() == 1).then(|| (texel, places[0].1))
        };
        let single: Vec<(usize, DVec3)> = places.iter().enumerate().filter_map(single).collect();

        let mut index = vec![0; paint::pick_index_len(model.geometry.triangles.len())];
        let mut coverage = vec![0; places.len()];
        paint::build_pick_index(&surface.mesh(), &mut index).unwrap();
        paint::build_coverage(&surface, SIDE, SIDE, &mut coverage).unwrap();
        let (picker, (low, high)) =
            (Picker::new(surface, &index).unwrap(), surface.mesh().bounds().unwrap());
        let mut inside = 0;
        for _ in 0..1000 {
            let triangle = random.random_range(0..model.geometry.triangles.len());
            let [a, b, c] = surface
                .mesh()
                .corners(triangle)
                .unwrap()
                .map(|corner| DVec3::from(corner.to_f64()));
            let center = a.lerp(b, random.random()).lerp(c, random.random());
            let radius = low.distance(high).to_f64() * random.random_range(0.005..0.08);
            let mut bytes = vec![0; places.len()];
            let mut maps =
                [Map::color(ImageMut::packed(&mut bytes, SIDE, SIDE, PixelFormat::R8).unwrap())];
            let (at, brush) = (
                Vec3::from_f64(center.into()).unwrap(),
                Brush::new(&[Color::WHITE], Fx::from_f64(radius).unwrap()),
            );
            let mut canvas = Canvas::new(&mut maps, surface.layout()).unwrap();
            canvas.surface_dab(&picker, at, &brush, &SurfaceOptions::new(), &mut coverage).unwrap();
            for &(texel, place) in &single {
                let share = place.distance(center) / radius;
                assert!(
                    (bytes[texel] == 255) == (share < 1.0) || (share - 1.0).abs() < 1e-3,
                    "{name}: texel {texel} at {share} radii"
                );
                inside += usize::from(share < 1.0);
            }
        }
        let overlapped = 100.0 * unwrapped.quality.overlapped.to_f64();
        println!(
            "{name}: {inside} texels inside, none wrong; {overlapped:.1}% of the surface overlapped"
        );
        assert!(inside > 100_000);
    }
}
