//! What goes into a character's asset.

use std::path::Path;

use glam::{DMat4, DVec3};
use gltf::json::accessor::Type;
use serde_json::json;
use sinew::ErrorKind;
use sinew::asset::{Asset, Item, NO_TEXTURE};
use sinew::math::{FloatEdge, Fx};
use sinew_cli::model::{Model, Needs};

use super::{Bakery, assert_near, in_metres, names, open, skinned, world};
use crate::animation::playing::maker::{ARMATURE, MID, Maker};
use crate::common::{fault, sinew, test_data};

/// Bakes a file with these flags, and holds its triangles at rest to those that the other commands
/// see, which read the file by another way.
fn check_mesh(path: &Path, flags: &[&str]) {
    let bakery = Bakery::new();
    let arguments = [&["bake", path.to_str().unwrap(), "-o", "out.sinew"], flags].concat();
    sinew(&bakery.0, arguments).succeeded();
    let asset = open(bakery.path("out.sinew"));
    let (mesh, posed) = (asset.mesh().unwrap(), skinned(&asset, &world(&asset, None)));

    let mut model = Model::load(path, Needs::Weights).unwrap();
    model.include_rigid_parts().unwrap();
    let matrices = model.rig.skinning_matrices(&model.rig.rest_pose()).unwrap();
    let influences = model.influences().unwrap();
    let expected = |vertex: u32| -> DVec3 {
        let rest = model.geometry.positions[vertex as usize];
        let moved = |joint: u16| {
            model.rig.scale.point_out(matrices[usize::from(joint)].transform_point(rest))
        };
        let pulls = influences.of(vertex as usize);
        pulls.map(|pull| moved(pull.joint) * f64::from(pull.weight) / 65535.0).sum()
    };
    let mut parts = Vec::from_iter(&model.geometry.parts);
    parts.sort_by_key(|part| part.node);
    let triangles = parts.iter().flat_map(|part| &model.geometry.triangles[part.triangles.clone()]);
    assert_eq!(mesh.triangles.len(), model.geometry.triangles.len(), "{path:?}");
    let size = posed.iter().fold(1.0, |size, point| point.length().max(size));
    for (baked, corners) in mesh.triangles.iter().zip(triangles) {
        let centre: DVec3 = baked.iter().map(|&vertex| posed[vertex as usize]).sum();
        assert_near(posed[baked[0] as usize], expected(corners[0]), 2e-4 * size);
        assert_near(centre, corners.map(expected).iter().sum::<DVec3>(), 6e-4 * size);
    }
}

#[test]
fn awkward_skins_keep_their_shape() {
    for name in [
        "control-chain.glb",
        "one-mesh-two-skins.gltf",
        "outline-hull.gltf",
        "two-bind-poses.glb",
        "unlisted-elbow.glb",
    ] {
        check_mesh(&fault(name), &[]);
    }
}

#[test]
#[ignore = "needs SINEW_TEST_DATA"]
fn real_characters_keep_their_shape() {
    for (name, clip) in [
        ("characters/Knight.glb", "Walking_A"),
        ("characters/mannequiny.glb", "run"),
        ("gltf/Fox.glb", "Walk"),
    ] {
        check_mesh(&test_data(name), &["--textures", "none", "--clip", clip]);
    }
    for name in ["gltf/CesiumMan.glb", "gltf/RiggedFigure.glb", "gltf/SimpleSkin.gltf"] {
        check_mesh(&test_data(name), &["--textures", "none"]);
    }
}

#[test]
fn flags_choose_what_goes_in() {
    let bakery = Bakery::new();
    let bare = bakery.bake("worm.gltf --no-mesh --clip lean");
    assert_eq!((names(&bare, Item::Clip), names(&bare, Item::Texture)), (vec!["lean"], vec![]));
    assert_eq!(bare.prepared_mesh().unwrap_err().kind(), ErrorKind::Absent);
    assert_eq!(names(&bare, Item::Joint), ["Armature", "tail", "neck"]);

    let hat = bakery.bake("worm.gltf --mesh hat --textures none");
    let mesh = hat.mesh().unwrap();
    assert_eq!((mesh.positions.len(), mesh.parts[0].texture), (3, NO_TEXTURE));
    assert_eq!((mesh.prepared.joints(), mesh.morph_offsets), (&[2][..], &[][..]));

    let map = bakery.bake("worm.gltf --texture-size 1").texture(0).unwrap();
    assert_eq!((map.width(), map.height()), (1, 1));
}

#[test]
fn other_maps_are_stored_on_request() {
    let bakery =
        Bakery::with_worm(|worm| worm["materials"][0]["normalTexture"] = json!({"index": 0}));
    let normal_map = |flags| bakery.bake(flags).mesh().unwrap().parts[1].normal_map;
    assert_eq!([normal_map("worm.gltf"), normal_map("worm.gltf --textures all")], [NO_TEXTURE, 0]);
}

#[test]
fn the_unit_follows_the_flag_the_tolerance_and_the_size() {
    let neck = |asset: &Asset<'_>| world(asset, Some(("bend", 300_000)))[2].translation();
    let bakery = Bakery::new();
    let centimetres = bakery.bake("worm.gltf --scale 100");
    assert_eq!(centimetres.units_per_meter(), Ok(Fx::from_int(100)));
    assert_near(neck(&centimetres).to_f64().into(), [0.0, 50.0, 30.0], 0.1);

    let fine = bakery.bake("worm.gltf --tolerance 0.00001");
    assert_near(in_metres(&fine, neck(&fine)), [0.0, 0.5, 0.3], 1e-5);

    let giant = Bakery::with_worm(|worm| worm["nodes"][0]["scale"] = json!([1000, 1000, 1000]));
    let giant = giant.bake("worm.gltf --tolerance 1");
    assert_near(in_metres(&giant, neck(&giant)), [0.0, 50_000.0, 30_000.0], 1.0);
}

#[test]
fn events_come_from_the_command_line_too() {
    let asset = Bakery::new().bake("worm.gltf --event bend:start@0 --event bend:end@1");
    let events = asset.events("bend").unwrap().all().iter();
    let named =
        events.map(|it| (asset.name(Item::Event, it.name_index as usize).unwrap(), it.time_us));
    assert_eq!(Vec::from_iter(named), [("start", 0), ("halfway", 500_000), ("end", 1_000_000)]);
}

#[test]
fn a_bad_request_is_refused_with_its_cause() {
    let bakery = Bakery::new();
    bakery.write("bad.toml", "version = 1\n[joint.nose]\nkind = \"free\"\n");
    for (flags, words) in [
        ("--clip walk", &["walk", "bend", "lean"][..]),
        ("--mesh cap", &["cap", "hat, body"]),
        ("--event bend:late@2", &["late", "ends at 1.000"]),
        ("--clip lean --event bend:step@0", &["no --clip names \"bend\""]),
        ("--limits bad.toml", &["bad.toml", "nose"]),
        ("--servos servos.toml", &["--servos is for a URDF"]),
        ("--scale 40000", &["40000"]),
    ] {
        bakery.try_bake(&format!("worm.gltf {flags}")).refused(words);
    }
    assert_eq!(bakery.try_bake("worm.gltf --tolerance 0").code, Some(2));
    assert!(!bakery.path("out.sinew").exists());
}

#[test]
fn any_name_is_kept_and_is_printed_harmlessly() {
    const ODD: &str = "尾\u{1b}[2J\n*/";
    let bakery = Bakery::with_worm(|worm| worm["nodes"][1]["name"] = ODD.into());
    assert_eq!(bakery.bake("worm.gltf").joint(ODD), Ok(1));
    let listed = bakery.run("info out.sinew").succeeded().stdout;
    assert!(listed.contains("尾\\u{1b}[2J\\n*/") && !listed.contains('\u{1b}'), "{listed}");

    let long = Bakery::with_worm(|worm| worm["nodes"][1]["name"] = "n".repeat(1025).into());
    long.try_bake("worm.gltf").refused(&["joint 1", "limit of 1024"]);
}

/// Bytes may differ with the host's `sin`, and as the compressor improves.
#[test]
fn the_asset_of_the_examples_is_the_creature() {
    let stored = open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/assets/creature.sinew"));
    let fresh = Bakery::new().bake("");
    for kind in [Item::Joint, Item::Mesh, Item::Texture, Item::Clip, Item::Event] {
        assert_eq!(names(&stored, kind), names(&fresh, kind), "bake it again");
    }
    for moment in [("walk", 130_000), ("walk", 610_000), ("run", 220_000)] {
        for (old, new) in world(&stored, Some(moment)).iter().zip(world(&fresh, Some(moment))) {
            assert_near(old.translation().to_f64().into(), new.translation().to_f64(), 0.002);
        }
    }
}

#[test]
fn an_unweighted_joint_in_another_unit_has_no_say_in_the_meshs_size() {
    for size in [1e-4, 100.0, 1e5] {
        let mut maker = Maker::limb().triangle(ARMATURE, json!({"skin": 0}));
        let matrices = [(1.0, 1.0), (2.0, 1.0), (3.0, size)].map(|(height, size)| {
            let sound = DMat4::from_translation(DVec3::NEG_Y * height);
            (DMat4::from_scale(DVec3::splat(size)) * sound).to_cols_array()
        });
        let matrices = maker.add(Type::Mat4, matrices.as_flattened());
        let folder = maker.with("/skins/0", "inverseBindMatrices", matrices.into()).save();
        folder.run("bake in.glb -o out.sinew").succeeded();
        let asset = open(folder.path("out.sinew"));
        assert_eq!(asset.units_per_meter().unwrap(), Fx::ONE, "{size}");
        let stored = asset.mesh().unwrap().positions.iter().map(|&point| in_metres(&asset, point));
        assert_near(stored.sum(), [1.0, 1.0, 0.0], 1e-4);
        assert_near(skinned(&asset, &world(&asset, None)).iter().sum(), [1.0, 1.0, 0.0], 1e-4);
    }
}

#[test]
fn an_absent_image_stops_only_what_needs_it() {
    let material = json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}});
    let mut maker = Maker::limb().turning(MID).triangle(ARMATURE, json!({"skin": 0}));
    let uvs = maker.add(Type::Vec2, &[0.0; 6]);
    let folder = maker
        .with("", "images", json!([{"uri": "maps/skin.png"}]))
        .with("", "textures", json!([{"source": 0}]))
        .with("", "materials", json!([material]))
        .with("/meshes/0/primitives/0", "material", 0.into())
        .with("/meshes/0/primitives/0/attributes", "TEXCOORD_0", uvs.into())
        .save();
    for line in
        ["info in.glb", "play in.glb -o out.csv", "bake in.glb --textures none -o out.sinew"]
    {
        folder.run(line).succeeded();
    }
    for line in ["bake in.glb -o out.sinew", "play in.glb -o out.gif", "pose in.glb -o out.glb"] {
        folder.run(line).refused(&["in.glb", "image 0", "maps/skin.png"]);
    }
    folder.run("pose out.sinew -o out.glb").refused(&["out.sinew", "an asset", "sinew play"]);
}
