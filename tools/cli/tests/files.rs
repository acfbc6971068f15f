//! What every command does with its outputs: inputs are safe, and nothing is left half written.
#![cfg(unix)]

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use sinew_cli::files;
use tempfile::TempDir;

use crate::common::{Run, sinew};
use crate::creature;

const RIG: &str = include_str!("rigs/odd_arm.urdf");
const TARGETS: &str = "x,y,z\n0.25,0.1,0.3\n";
const SPEC: &str = r#"{"kind": "ribbon", "image": "tail.png", "rows": 4, "chainCount": 2}"#;
const EXPORT: &str = "sinew export rig.urdf --lang c -o";
const IK: &str = "sinew ik rig.urdf --tip tool --targets";

fn inputs() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("rig.urdf", RIG), ("targets.csv", TARGETS), ("spec.json", SPEC)] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut writer =
        png::Encoder::new(File::create(folder.path().join("tail.png")).unwrap(), 8, 32)
            .write_header()
            .unwrap();
    writer.write_image_data(&[200; 8 * 32]).unwrap();
    folder
}

fn shell(folder: &TempDir, line: &str) -> Run {
    let script = format!("sinew() {{ \"$0\" \"$@\"; }}; {line}");
    Run::of(Command::new("sh").current_dir(folder).args([
        "-c",
        &script,
        env!("CARGO_BIN_EXE_sinew"),
    ]))
}

fn contents(folder: impl AsRef<Path>) -> Vec<(PathBuf, Vec<u8>)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect();
    files.sort();
    files
}

#[test]
fn no_input_is_written_under_any_name() {
    let folder = inputs();
    symlink("rig.urdf", folder.path().join("link.h")).unwrap();
    fs::hard_link(folder.path().join("rig.urdf"), folder.path().join("hard.h")).unwrap();
    let before = contents(&folder);
    for line in [
        "sinew mesh spec.json --preview spec.json",
        "sinew mesh spec.json --preview tail.png",
        "sinew mesh spec.json >> spec.json",
        &format!("{EXPORT} link.h"),
        &format!("{EXPORT} hard.h"),
        &format!("{EXPORT} missing/../rig.urdf"),
        &format!("{EXPORT} /dev/stdout >> rig.urdf"),
        &format!("{IK} targets.csv --metrics targets.csv"),
        &format!("{IK} - --metrics targets.csv < targets.csv"),
        &format!("{IK} targets.csv >> targets.csv"),
    ] {
        shell(&folder, line).refused(&["is an input"]);
        assert!(contents(&folder) == before, "{line}");
    }
}

#[test]
fn a_models_own_texture_is_an_input() {
    let folder = inputs();
    let path = |name| folder.path().join(name);
    let mut model: serde_json::Value =
        serde_json::from_str(include_str!("faults/gltf/plain.gltf")).unwrap();
    model["images"][0]["uri"] = "albedo.png".into();
    fs::write(path("m.gltf"), model.to_string()).unwrap();
    fs::rename(path("tail.png"), path("albedo.png")).unwrap();
    let dab = r##"{"strokes": [{"joint": "a", "points": [[0.5, 0.5]], "radius": 9, "albedo": "#ffff00"}]}"##;
    fs::write(path("dab.json"), dab).unwrap();
    let before = contents(&folder);
    for line in [
        "render m.gltf --size 16 -o albedo.png",
        "paint m.gltf --strokes dab.json --maps . -o new.glb",
    ] {
        sinew(&folder, line.split(' ')).refused(&["albedo.png is an input"]);
        assert!(contents(&folder) == before, "{line}");
    }
}

#[test]
fn only_a_model_may_replace_a_model() {
    let folder = tempfile::tempdir().unwrap();
    let (path, model) = (folder.path().join("m.glb"), creature::model().to_glb().unwrap());
    fs::write(&path, &model).unwrap();
    symlink("m.glb", folder.path().join("m.png")).unwrap();
    sinew(&folder, "render m.glb --size 16 -o m.png".split(' ')).refused(&["m.glb is an input"]);
    assert!(fs::read(&path).unwrap() == model);
    sinew(&folder, "pose m.glb --look head=1,1,1 -o m.glb".split(' ')).succeeded();
    assert!(fs::read(&path).unwrap() != model);
}

#[test]
fn two_outputs_cannot_share_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let outputs = ["a", "b/../a"].map(|name| (folder.path().join(name), b"text"));
    assert!(files::write_all(&outputs).unwrap_err().to_string().contains("a file of its own"));
    assert_eq!(contents(&folder), []);
}

#[test]
fn modes_and_links_are_kept_and_streams_are_added_to() {
    let folder = inputs();
    let path = |name| folder.path().join(name);
    shell(&folder, &format!("{EXPORT} plain.h")).succeeded();
    let header = fs::read_to_string(path("plain.h")).unwrap();

    for mode in [0o600, 0o664] {
        fs::write(path("old.h"), "old").unwrap();
        fs::set_permissions(path("old.h"), Permissions::from_mode(mode)).unwrap();
        shell(&folder, &format!("{EXPORT} old.h")).succeeded();
        assert_eq!(fs::metadata(path("old.h")).unwrap().permissions().mode() & 0o777, mode);
        assert_eq!(fs::read_to_string(path("old.h")).unwrap(), header);
    }

    symlink("second.h", path("first.h")).unwrap();
    symlink("new/rig.h", path("second.h")).unwrap();
    shell(&folder, &format!("{EXPORT} first.h")).succeeded();
    assert!(path("first.h").is_symlink() && path("second.h").is_symlink());
    assert_eq!(fs::read_to_string(path("new/rig.h")).unwrap(), header);
    symlink("loop.h", path("loop.h")).unwrap();
    shell(&folder, &format!("{EXPORT} loop.h")).refused(&["loop.h", "form a loop"]);

    let lines = format!(
        "(echo a; {EXPORT} /dev/stdout; echo b) > log; {EXPORT} /dev/stdout >> log; {EXPORT} /dev/fd/3 3>> log"
    );
    shell(&folder, &lines).succeeded();
    assert_eq!(fs::read_to_string(path("log")).unwrap(), format!("a\n{header}b\n{header}{header}"));
}

/// A write past the limit on file sizes raises a signal itself.
#[test]
fn a_signal_leaves_the_old_file_and_no_other() {
    let folder = inputs();
    fs::write(folder.path().join("rig.h"), "old").unwrap();
    let before = contents(&folder);
    let run = shell(&folder, &format!("ulimit -c 0; ulimit -f 1; {EXPORT} rig.h"));
    assert_eq!(run.code, Some(128 + libc::SIGXFSZ));
    assert!(contents(&folder) == before);
}

#[test]
fn ctrl_c_while_writing_leaves_no_temporary_file() {
    const FOLDER: &str = "SINEW_TEST_INTERRUPTED_FOLDER";
    if let Some(folder) = std::env::var_os(FOLDER).map(PathBuf::from) {
        // SAFETY: the default action is always valid. A background job starts with none.
        unsafe { libc::signal(libc::SIGINT, libc::SIG_DFL) };
        let outputs: Vec<_> = (0..100).map(|name| (folder.join(name.to_string()), b"a")).collect();
        std::thread::spawn(move || {
            let is_temporary = |file: fs::DirEntry| file.file_name().as_encoded_bytes()[0] == b'.';
            while !fs::read_dir(&folder).unwrap().flatten().any(is_temporary) {}
            // SAFETY: it has no preconditions.
            unsafe { libc::raise(libc::SIGINT) };
        });
        loop {
            let _ = files::write_all(&outputs);
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let mut writer = Command::new(std::env::current_exe().unwrap());
    let status = writer.arg("ctrl_c").env(FOLDER, folder.path()).output().unwrap().status;
    assert_eq!(status.signal(), Some(libc::SIGINT));
    // All of the files, or none.
    let names = contents(&folder).into_iter().map(|(path, _)| path.file_name().unwrap().to_owned());
    let numbers: Vec<u8> = names.map(|name| name.to_str().unwrap().parse().unwrap()).collect();
    assert!(matches!(numbers.len(), 0 | 100));
}

#[test]
#[cfg(target_os = "linux")]
fn a_closed_pipe_or_a_full_disk_is_no_panic() {
    let folder = inputs();
    for line in
        [&format!("{IK} targets.csv"), "sinew mesh spec.json", &format!("{EXPORT} /dev/stdout")]
    {
        shell(&folder, &format!("{line} > /dev/full")).refused(&["cannot write", "No space"]);
        assert_eq!(shell(&folder, &format!("{line} > /dev/full 2>&1")).code, Some(1));
        shell(&folder, &format!("{line} 2> /dev/full")).succeeded();

        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(env!("CARGO_BIN_EXE_sinew"));
        command.current_dir(&folder).args(line.split(' ').skip(1));
        Run::of(command.stdout(writer.try_clone().unwrap()).stderr(writer)).succeeded();
    }
}
