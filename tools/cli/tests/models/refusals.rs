//! A bad model gets a message that names the file and the cause, exit 1 and no output.

use serde_json::json;
use sinew_cli::model::{Model, Needs};

use crate::common::sinew;
use crate::models::limb::{Limb, edited, folder_with};

const COMMANDS: [&str; 4] = [
    "demo in.gltf -o out",
    "unwrap in.gltf -o out.glb --texc out.texc",
    "pose in.gltf --look elbow=1,1,1 -o out.glb",
    "render in.gltf --weights elbow -o out.png",
];

#[track_caller]
fn all_refuse(model: impl AsRef<[u8]>, words: &[&str]) {
    let folder = folder_with(model);
    for command in COMMANDS {
        sinew(&folder, command.split(' ')).refused(&[&["in.gltf"], words].concat());
    }
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}

fn spoilt(spoil: impl FnOnce(&mut Limb)) -> String {
    let mut limb = Limb::new(1.0);
    spoil(&mut limb);
    limb.json().to_string()
}

fn glb() -> Vec<u8> {
    Model::from_bytes(edited(|_| ()).as_bytes(), Needs::Weights).unwrap().to_glb().unwrap()
}

#[test]
fn a_truncated_file() {
    let (glb, text) = (glb(), edited(|_| ()));
    for cut in [&glb[..6], &glb[..40], &glb[..glb.len() - 1], &text.as_bytes()[..500]] {
        all_refuse(cut, &["truncated"]);
    }
    all_refuse(
        edited(|json| json["accessors"][0]["count"] = 29.into()),
        &["POSITION", "truncated"],
    );
    all_refuse("", &["empty"]);
    all_refuse("solid cube", &["not glTF"]);
}

#[test]
fn an_unskinned_file() {
    all_refuse(edited(|json| json["nodes"][4] = json!({"mesh": 0})), &["not skinned"]);
    let bare =
        edited(|json| json["meshes"][0]["primitives"][0]["attributes"] = json!({"POSITION": 0}));
    all_refuse(&bare, &["not skinned", "sinew bind"]);

    // The advice works.
    let folder = folder_with(bare);
    sinew(&folder, "bind in.gltf --resolution 32 -o bound.glb".split(' ')).succeeded();
    sinew(&folder, "unwrap bound.glb --size 64 -o out.glb".split(' ')).succeeded();
}

#[test]
fn numbers_that_are_not_finite() {
    all_refuse(spoilt(|limb| limb.positions[5][1] = f32::NAN), &["POSITION", "element 5", "NaN"]);
    all_refuse(spoilt(|limb| limb.weights[7][0] = f32::INFINITY), &["WEIGHTS_0", "element 7"]);
    all_refuse(
        edited(|json| json["nodes"][2]["translation"][0] = json!(1e300)),
        &["node 2", "infinite"],
    );
    all_refuse(edited(|_| ()).replacen("[0,1.0,0]", "[0,NaN,0]", 1), &["NaN"]);
}

#[test]
fn indices_out_of_range() {
    all_refuse(
        spoilt(|limb| limb.joints[9][0] = 4),
        &["vertex 9", "joint index 4", "out of range"],
    );
    all_refuse(spoilt(|limb| limb.indices[2] = 28), &["vertex index 28", "out of range"]);
    all_refuse(
        edited(|json| json["skins"][0]["joints"][3] = 9.into()),
        &["node 9", "out of range"],
    );
}

#[test]
fn a_cycle_of_nodes() {
    all_refuse(edited(|json| json["nodes"][3]["children"] = json!([0])), &["cycle"]);
    all_refuse(edited(|json| json["nodes"][3]["children"] = json!([3])), &["cycle"]);
}

#[test]
fn data_outside_the_models_folder() {
    let beside = folder_with([0; 336]);
    let name = beside.path().file_name().unwrap().to_str().unwrap();
    let whole = beside.path().join("in.gltf").display().to_string();
    for uri in [format!("../{name}/in.gltf"), format!("%2e%2e/{name}/in.gltf"), whole] {
        all_refuse(
            edited(|json| json["buffers"][0]["uri"] = uri.into()),
            &["outside the model's folder"],
        );
    }
}

#[test]
fn any_value_in_the_json_may_be_wrong_without_a_panic() {
    fn pointers(value: &serde_json::Value, at: String, all: &mut Vec<String>) {
        value
            .as_object()
            .into_iter()
            .flatten()
            .for_each(|(key, v)| pointers(v, format!("{at}/{key}"), all));
        let elements = value.as_array().into_iter().flatten().enumerate();
        elements.for_each(|(index, v)| pointers(v, format!("{at}/{index}"), all));
        all.push(at);
    }
    let (clean, mut places, mut refused) = (Limb::new(1.0).json(), Vec::new(), 0);
    pointers(&clean, String::new(), &mut places);
    for place in &places {
        for wrong in [
            json!(null),
            json!(0),
            json!(3),
            json!(-1),
            json!(1_u64 << 40),
            json!("x"),
            json!([]),
            json!({}),
        ] {
            let mut json = clean.clone();
            *json.pointer_mut(place).unwrap() = wrong;
            let model = Model::from_bytes(json.to_string().as_bytes(), Needs::Weights);
            let unwrapped = model.and_then(|mut model| {
                sinew_cli::commands::unwrap::unwrap_model(&mut model, 16, 1)?;
                model.set_pose(&model.rig.rest_pose())?;
                model.to_glb()
            });
            match unwrapped {
                Ok(glb) => drop(Model::from_bytes(&glb, Needs::Weights).expect(place)),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > places.len());
}
