//! `sinew ik`, judged by forward kinematics in f64 on the URDF as written.

mod assets;
mod bodies;
mod chains;
mod judge;
mod tables;
mod urdf;

use std::fs;

use crate::common::{Run, sinew};
use judge::Values;

/// Tilted origins, axes of other lengths, limits across 180°, a slide and a side branch.
const ODD_ARM: &str = include_str!("../rigs/odd_arm.urdf");

const TARGETS: &str = "x,y,z\n0.25,0.1,0.3\n-0.2,0.125,0.4\n";

/// Runs `sinew ik` with these flags, and `--tip tool` unless they name a tip.
fn ik(urdf: impl AsRef<[u8]>, targets: impl AsRef<[u8]>, flags: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("rig.urdf"), urdf).unwrap();
    fs::write(folder.path().join("targets.csv"), targets).unwrap();
    let tip = if flags.contains("--tip") { "" } else { "--tip tool" };
    sinew(&folder, format!("ik rig.urdf --targets targets.csv {tip} {flags}").split_whitespace())
}

/// One of the files in `rigs`.
fn rig(name: &str) -> String {
    fs::read_to_string(format!("{}/tests/rigs/{name}.urdf", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn real_robot(name: &str) -> String {
    fs::read_to_string(crate::common::test_data(&format!("{name}.urdf"))).unwrap()
}

#[track_caller]
fn assert_says(run: &Run, words: &[&str]) {
    for word in words {
        assert!(run.stderr.contains(word), "no {word:?} in: {}", run.stderr);
    }
}

fn header(run: &Run) -> Vec<&str> {
    run.stdout.lines().next().unwrap().split(',').collect()
}

fn named_rows(run: &Run) -> Vec<Values> {
    let names: Vec<String> = header(run).into_iter().map(String::from).collect();
    rows(run).into_iter().map(|row| names.iter().cloned().zip(row).collect()).collect()
}

fn rows(run: &Run) -> Vec<Vec<f64>> {
    let row = |line: &str| line.split(',').map(|cell| cell.parse().unwrap()).collect();
    run.stdout.lines().skip(1).map(row).collect()
}

fn two_links(length: f64, second: &str) -> String {
    format!(
        r#"<robot name="limb"><link name="floor"/><link name="a"/><link name="b"/><link name="tool"/>
        <joint name="first" type="revolute"><parent link="floor"/><child link="a"/><axis xyz="0 0 1"/>
          <limit lower="-1.5707963267948966" upper="1.5707963267948966" velocity="1"/></joint>
        <joint name="second" type="revolute"><parent link="a"/><child link="b"/><axis xyz="0 0 1"/>
          <origin xyz="{length} 0 0"/>{second}</joint>
        <joint name="end" type="fixed"><parent link="b"/><child link="tool"/><origin xyz="{length} 0 0"/></joint>
        </robot>"#
    )
}

const ELBOW: &str = r#"<limit lower="0" upper="2.5" velocity="1"/>"#;
