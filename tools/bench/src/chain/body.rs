//! Rows for the body solver.

use std::f64::consts::TAU;
use std::hint::black_box;
use std::io::Write;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use glam::{DAffine3, DMat4};
use serde_json::json;
use sinew::ik::{BodyOptions, Goal, body_scratch_len, solve_body};
use sinew::math::{FloatEdge, Fx, Quat, Vec3};
use sinew::skeleton::JointValue;
use sinew_cli::robot::{JointKind, Mechanism, Robot};

use crate::bench::{Bench, Side, test_data, time};

const TIPS: [&str; 4] =
    ["left_rubber_hand", "right_rubber_hand", "left_ankle_roll_link", "right_ankle_roll_link"];
const FRAMES: usize = 400;
const TOLERANCE: f64 = 0.001;

const QUADRUPED: &str = "quadruped, four feet under a swaying body";
const QUADRUPED_INSTRUCTIONS: f64 = 120_000.0;

#[derive(serde::Deserialize)]
struct Placo {
    nanoseconds: f64,
    worst_distance: f64,
}

pub fn run(bench: &mut Bench) -> Result<()> {
    tracking(bench, "G1, tracking four positions", false)?;
    tracking(bench, "G1, tracking four full poses", true)?;
    let count = bench.instructions("m0", QUADRUPED)?;
    let (figure, target) =
        (format!("{count:.0} instructions"), format!("{QUADRUPED_INSTRUCTIONS}"));
    bench.require(
        &format!("{QUADRUPED}, Cortex-M0"),
        &figure,
        &target,
        count <= QUADRUPED_INSTRUCTIONS,
    );
    Ok(())
}

/// Each joint swings about the middle of its range at a rate of its own, so that the tips move a
/// few millimetres a frame.
fn motion(mechanism: &Mechanism<'_>, frame: usize) -> Vec<f64> {
    let swinging = mechanism.moving.iter().enumerate().map(|(index, moving)| {
        let (min, max) = (moving.limits.lower, moving.limits.upper);
        let phase = TAU
            * (frame as f64 / FRAMES as f64 * (1.0 + 0.03 * index as f64) + 0.37 * index as f64);
        min.midpoint(max) + (0.15 * (max - min)).min(0.35) * phase.sin()
    });
    swinging.collect()
}

/// The tips' frames in f64, for the values of the mechanism's moving joints.
fn tip_frames(
    robot: &Robot,
    mechanism: &Mechanism<'_>,
    tips: &[usize],
    values: &[f64],
) -> Vec<DAffine3> {
    let mut frames = vec![DAffine3::IDENTITY; robot.links.len()];
    for joint in &robot.joints {
        let mut frame = frames[joint.parent]
            * DAffine3::from_rotation_translation(joint.rotation, joint.position);
        let place = mechanism.moving.iter().position(|moving| moving.joint.name == joint.name);
        if let Some(place) = place.filter(|_| joint.kind == JointKind::Hinge) {
            frame *= DAffine3::from_axis_angle(joint.axis, values[place]);
        }
        frames[joint.child] = frame;
    }
    tips.iter().map(|&tip| frames[tip]).collect()
}

fn tracking(bench: &mut Bench, work: &str, oriented: bool) -> Result<()> {
    let Some(path) = test_data("robots/g1.urdf") else {
        bench.not_measured(work, "SINEW_TEST_DATA");
        return Ok(());
    };
    let robot = Robot::read(&path)?;
    let tips = TIPS.iter().map(|name| robot.link(name)).collect::<Result<Vec<_>>>()?;
    let mechanism = Mechanism::new(&robot, robot.root, &tips)?;
    let tables = mechanism.tables(mechanism.precise_scale())?;
    let (articulation, scale) = (tables.articulation()?, tables.scale);

    let path_of = |frame| tip_frames(&robot, &mechanism, &tips, &motion(&mechanism, frame));
    let frames: Vec<_> = (1..=FRAMES).map(path_of).collect();
    let goals_of = |frames: &Vec<DAffine3>| -> Result<Vec<Goal>> {
        let mut goals = Vec::new();
        for (&tip, frame) in tables.tips.iter().zip(frames) {
            let (_, rotation, position) = frame.to_scale_rotation_translation();
            goals.push(Goal::position(tip, Vec3::from_f64((position * scale).into())?));
            goals.extend(
                oriented.then_some(Goal::orientation(tip, Quat::from_f64(rotation.to_array())?)),
            );
        }
        Ok(goals)
    };
    let goals = frames.iter().map(goals_of).collect::<Result<Vec<_>>>()?;
    let start = motion(&mechanism, 0);
    let first: Vec<JointValue> = mechanism
        .moving
        .iter()
        .zip(&start)
        .map(|(moving, &value)| moving.to_value(value, scale))
        .collect();

    let mut options = BodyOptions::new();
    options.tolerance = Fx::from_f64(TOLERANCE * scale)?;
    let mut scratch =
        vec![0; body_scratch_len(articulation.motions().len(), first.len(), goals[0].len())];
    let mut track = |each: &mut dyn FnMut(usize, &[JointValue])| {
        let mut values = first.clone();
        for (frame, goals) in goals.iter().enumerate() {
            let report = solve_body(
                &articulation,
                black_box(goals),
                &options,
                &mut scratch,
                &mut values,
                &mut [],
            );
            assert!(report.is_ok_and(|report| report.reached()));
            each(frame, &values);
        }
    };
    let mut worst = 0.0_f64;
    track(&mut |frame, values| {
        let values: Vec<_> = mechanism
            .moving
            .iter()
            .zip(values)
            .map(|(moving, &value)| moving.value_of(value, scale))
            .collect();
        for (found, goal) in
            tip_frames(&robot, &mechanism, &tips, &values).iter().zip(&frames[frame])
        {
            worst = worst.max(found.translation.distance(goal.translation));
        }
    });
    let [ours] = time([&mut || track(&mut |_, _| {})]);

    let job = json!({
        "urdf": path,
        "joints": mechanism.moving.iter().map(|moving| &moving.joint.name).collect::<Vec<_>>(),
        "start": start,
        "tips": TIPS,
        "frames": frames.iter().flatten().map(|&frame| DMat4::from(frame).to_cols_array()).collect::<Vec<_>>(),
        "oriented": oriented,
        "tolerance": TOLERANCE,
        "angle_tolerance": options.angle_tolerance.to_f64(),
    });
    let side = |name, nanoseconds: f64, worst: f64| {
        Side::new(name, nanoseconds / 1e3, format!("within {:.4} mm", worst * 1e3))
    };
    match placo(&job)? {
        Some(peer) => bench.compare(
            work,
            "µs a frame",
            side("sinew", ours / FRAMES as f64, worst),
            side("placo", peer.nanoseconds, peer.worst_distance),
            Some(5.0),
        ),
        None => bench.not_measured(work, "a python3 with placo from PyPI"),
    }
    Ok(())
}

/// placo's figures for a job, unless it is not installed.
fn placo(job: &serde_json::Value) -> Result<Option<Placo>> {
    let import =
        Command::new("python3").args(["-c", "import placo"]).stderr(Stdio::null()).status();
    if !import.is_ok_and(|status| status.success()) {
        return Ok(None);
    }
    let mut python = Command::new("python3");
    python
        .args(["-c", include_str!("placo_tracking.py")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut child = python.spawn()?;
    child.stdin.take().context("python3 has no input")?.write_all(job.to_string().as_bytes())?;
    let output = child.wait_with_output()?;
    let figures = String::from_utf8_lossy(&output.stdout)
        .lines()
        .find_map(|line| serde_json::from_str(line).ok());
    figures.map(Some).context("placo failed")
}
