//! Imports point one way, from the bottom layer up.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&[&str]; 8] = [
    &["error", "simd"],
    &["math"],
    &["image", "skeleton"],
    &["anim", "ik", "servo", "mesh"],
    &["atlas", "show", "trajectory"],
    &["paint", "view"],
    &["asset"],
    &["ffi"],
];

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![if path.exists() { path.to_owned() } else { path.with_extension("rs") }],
    }
}

#[test]
fn a_module_imports_only_from_the_layers_below_it() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("../src");
    for (depth, layer) in LAYERS.iter().enumerate() {
        for module in *layer {
            let forbidden: Vec<_> =
                LAYERS[depth..].concat().into_iter().filter(|other| other != module).collect();
            for file in sources(&src.join(module)) {
                let text = fs::read_to_string(&file).unwrap();
                for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
                    let import =
                        forbidden.iter().find(|other| line.contains(&format!("crate::{other}::")));
                    assert_eq!(import, None, "{}: {line}", file.display());
                }
            }
        }
    }
}
