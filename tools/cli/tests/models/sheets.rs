//! The artist's own UVs and maps, as painting gets them.

use image::{Rgba, RgbaImage};
use serde_json::json;
use sinew::mesh::Uv;
use sinew_cli::model::{Document, Model, Needs, Slot};

use crate::models::workshop::{Workshop, add_attribute, add_rigid_copy};

fn model(edit: impl FnOnce(&mut Document)) -> Model {
    Model::load(&Workshop::edited("plain.gltf", edit).path("in.glb"), Needs::Character).unwrap()
}

/// The tube with v from a quarter to three quarters, plus `shift`, and then times `scale`.
fn uvs(shift: f64, scale: f64, wrap: u32) -> anyhow::Result<Vec<Uv>> {
    let model = model(|document| {
        add_attribute(document, "TEXCOORD_0", |[_, y, _]| [0.5, (0.25 + y / 4.0 + shift) * scale]);
        document.json["textures"][0]["sampler"] =
            document.push("samplers", json!({"wrapT": wrap})).into();
    });
    model.sheet_uvs(&model.own_sheets()[0])
}

#[test]
fn an_island_in_another_repeat_is_brought_home_and_one_that_tiles_is_refused() {
    let [repeat, mirror, clamp] = [10497, 33648, 33071];
    let ends = |uvs: Vec<Uv>| [uvs[0].v, uvs[24].v];
    for (shift, wrap) in [(0.0, repeat), (-1.0, repeat), (3.0, repeat), (2.0, mirror)] {
        assert_eq!(ends(uvs(shift, 1.0, wrap).unwrap()), [16384, 49152]);
    }
    assert_eq!(ends(uvs(-1.0, 1.0, mirror).unwrap()), [49152, 16384]);
    assert_eq!(ends(uvs(0.255, 1.0, repeat).unwrap())[1], u16::MAX);
    for refused in [uvs(0.0, 4.0, repeat), uvs(1.0, 1.0, clamp)] {
        assert!(format!("{:#}", refused.unwrap_err()).contains("across the edge"));
    }
}

#[test]
fn a_map_that_is_in_place_keeps_its_texels_and_only_opaque_parts_lose_their_alpha() {
    let drawn =
        RgbaImage::from_fn(16, 16, |x, y| Rgba([16 * x as u8, 16 * y as u8, (x * y) as u8, 100]));
    let model = model(|document| {
        let pbr = json!({"baseColorTexture": {"index": document.add_texture(&drawn.clone().into()).unwrap()}});
        document.json["materials"] = json!([{"pbrMetallicRoughness": pbr}, {"pbrMetallicRoughness": pbr, "alphaMode": "MASK"}]);
        // The cut-out part has the map's top half, and the opaque body a corner of the rest.
        add_attribute(document, "TEXCOORD_0", |[x, y, _]| [0.5 + 2.0 * x, y / 4.0]);
        add_rigid_copy(document, Some(1), json!({}));
        document.json["meshes"][1]["primitives"][0]["material"] = 1.into();
        add_attribute(document, "TEXCOORD_0", |[x, y, _]| [0.25 + x, 0.75 + y / 8.0]);
    });
    let sheets = model.own_sheets();
    assert_eq!((sheets.len(), &sheets[0].parts[..]), (1, &[0, 1][..]));
    let baked = model.bake_map(&sheets[0], Slot::BaseColor, [16; 2]).unwrap();
    assert!(baked.pixels().zip(drawn.pixels()).all(|(new, old)| new.0[..3] == old.0[..3]));
    assert_eq!([(4, 14), (4, 4), (14, 14)].map(|at| baked[at][3]), [255, 100, 100]);
}
