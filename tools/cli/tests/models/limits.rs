//! Input past a stated limit is refused before memory is set aside for it.
#![cfg(target_os = "linux")]

use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use tempfile::TempDir;

use crate::common::Run;
use crate::models::limb::{edited, folder_with};

/// Runs the program with 1 GiB of address space.
fn capped(folder: &TempDir, args: &str) -> Run {
    let script = format!("ulimit -v 1048576 && exec \"$0\" {args}");
    Run::of(Command::new("sh").current_dir(folder).args([
        "-c",
        &script,
        env!("CARGO_BIN_EXE_sinew"),
    ]))
}

#[track_caller]
fn refused(model: String, limit: &str) {
    for command in ["unwrap in.gltf -o out.glb", "render in.gltf -o out.png", "demo in.gltf -o out"]
    {
        capped(&folder_with(&model), command).refused(&["in.gltf", "limit", limit]);
    }
}

#[test]
fn a_model_within_the_limits_runs_under_the_cap() {
    capped(&folder_with(edited(|_| ())), "unwrap in.gltf -o out.glb").succeeded();
}

#[test]
fn counts_that_a_small_file_claims() {
    // An accessor with no data stands for that many zeros.
    let zeros = |count: u64, shape: &str, component: u32| json!({"count": count, "type": shape, "componentType": component});
    refused(edited(|json| json["accessors"][0] = zeros(1 << 40, "VEC3", 5126)), "vertices");
    refused(edited(|json| json["accessors"][3] = zeros(3 << 30, "SCALAR", 5125)), "indices");
    refused(edited(|json| json["skins"][0]["joints"] = json!(vec![0; 4097])), "joints");
    refused(edited(|json| json["nodes"] = json!(vec![json!({}); 65536])), "nodes");
    let many_copies = edited(|json| {
        json["accessors"][0] = zeros(900_000, "VEC3", 5126);
        json["nodes"].as_array_mut().unwrap().extend(vec![json!({"mesh": 0}); 999]);
        json["scenes"] = json!([]);
    });
    refused(many_copies, "vertices");
}

#[test]
fn deep_or_endless_json() {
    let with_extras =
        |extras: String| edited(|json| json["extras"] = "here".into()).replace("\"here\"", &extras);
    refused(with_extras("[".repeat(100_000) + &"]".repeat(100_000)), "nesting");
    refused(with_extras(format!("[{}0]", "0,".repeat(1_000_000))), "JSON values");
}

#[test]
fn an_image_that_claims_to_be_huge() {
    let mut png = Vec::new();
    let mut writer = png::Encoder::new(&mut png, 60_000, 60_000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0; 8]).unwrap();
    drop(writer);
    let model = edited(|json| {
        json["images"] =
            json!([{"uri": format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))}]);
        json["textures"] = json!([{"source": 0}]);
        json["materials"] = json!([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]);
        json["meshes"][0]["primitives"][0]["material"] = 0.into();
    });
    refused(model, "pixels on a side");
}

#[test]
fn a_huge_file_of_any_kind() {
    let folder = folder_with(edited(|_| ()));
    std::fs::File::create(folder.path().join("huge")).unwrap().set_len(4 << 30).unwrap();
    for command in [
        "unwrap huge -o out.glb",
        "mesh huge",
        "paint in.gltf --strokes huge -o out.glb",
        "export huge --lang c -o out.h",
        "ik huge --tip hand --targets huge",
    ] {
        capped(&folder, command).refused(&["huge", "limit", "bytes"]);
    }
}
