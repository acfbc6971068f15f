//! `sinew pose`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;
use sinew::ik::{
    Gaze, LookAtOptions, Report, TwoBone3Options, solve_look_at_pose, solve_two_bone3_pose,
};
use sinew::math::{Affine3, Dir3, FloatEdge, Transform3, Vec3};
use sinew::skeleton::NO_PARENT;

use super::render::Framing;
use crate::files;
use crate::model::{Model, Needs};
use crate::picture::{Wardrobe, png};

#[derive(clap::Args)]
pub struct Args {
    /// A skinned .glb or .gltf
    model: PathBuf,
    /// Bring a joint to a point in the scene, by turning the two joints above it
    #[arg(long, value_name = "JOINT=x,y,z", value_parser = goal)]
    reach: Vec<Goal>,
    /// Bend the limb that ends in a --reach joint towards a point
    #[arg(long, value_name = "JOINT=x,y,z", value_parser = goal)]
    pole: Vec<Goal>,
    /// Turn a joint to face a point in the scene
    #[arg(long, value_name = "JOINT=x,y,z", value_parser = goal)]
    look: Vec<Goal>,
    /// The way that --look joints face in the file's own pose
    #[arg(long, value_name = "x,y,z", default_value = "0,0,1", allow_hyphen_values = true, value_parser = direction)]
    forward: Dir3,
    /// The posed model, or a picture of it
    #[arg(short, long, value_name = "OUT.glb|OUT.png")]
    output: PathBuf,
    #[command(flatten)]
    framing: Framing,
}

#[derive(Clone)]
struct Goal {
    joint: String,
    point: DVec3,
}

fn point(text: &str) -> Result<DVec3> {
    let number = |text: &str| {
        let number =
            text.trim().parse().ok().filter(|number: &f64| number.abs() <= f32::MAX.into());
        number.with_context(|| format!("{text:?} is not a finite number"))
    };
    let numbers: Vec<f64> = text.split(',').map(number).collect::<Result<_>>()?;
    ensure!(numbers.len() == 3, "a point is three numbers, such as 0.3,1.2,0.4");
    Ok(DVec3::from_slice(&numbers))
}

fn direction(text: &str) -> Result<Dir3> {
    Ok(Dir3::from_f64(point(text)?.into())?)
}

fn goal(text: &str) -> Result<Goal> {
    let (joint, numbers) = text.rsplit_once('=').context("write it as JOINT=x,y,z")?;
    Ok(Goal { joint: joint.to_owned(), point: point(numbers)? })
}

pub fn run(args: &Args) -> Result<()> {
    let is_picture = match args.output.extension().map(|end| end.to_ascii_lowercase()) {
        Some(end) if end == "png" || end == "glb" => end == "png",
        _ => bail!(
            "{}: name the output .glb for a model or .png for a picture",
            args.output.display()
        ),
    };
    let mut model = Model::load(&args.model, Needs::Weights)?;
    let mut posed = || {
        model.set_pose(&solve(&model, args)?)?;
        if is_picture {
            png(&args.framing.portrait(&model, &Wardrobe::of(&model)?)?)
        } else {
            model.to_glb()
        }
    };
    files::write(&args.output, &posed().with_context(|| args.model.display().to_string())?)
}

/// One thing to do, on joints of the rig.
enum Task {
    Reach([u16; 3], Option<DVec3>),
    Look(u16),
}

fn solve(model: &Model, args: &Args) -> Result<Vec<Transform3>> {
    let (rig, mut pose) = (model.rig.rig3()?, model.rig.rest_pose());
    let rest = model.rig.world(&pose)?;
    let mut tasks = plan(model, &rest, args)?;
    // Parents come first in the rig, so this order lets no task spoil an earlier one.
    tasks.sort_by_key(|(task, _)| match *task {
        Task::Reach([joint, ..], _) | Task::Look(joint) => joint,
    });
    for (task, goal) in tasks {
        let mut solve = || -> Result<Report> {
            Ok(match task {
                Task::Reach(joints, pole) => {
                    let root = rig.world_matrix(&pose, joints[0])?.translation();
                    let mut options = TwoBone3Options::new();
                    options.pole = pole.map(|pole| within_range(model, root, pole)).transpose()?;
                    solve_two_bone3_pose(
                        &rig,
                        joints,
                        within_range(model, root, goal.point)?,
                        &options,
                        &mut pose,
                    )?
                }
                Task::Look(joint) => {
                    let target = within_range(
                        model,
                        rig.world_matrix(&pose, joint)?.translation(),
                        goal.point,
                    )?;
                    let gaze = gaze(&rest[usize::from(joint)], args.forward)?;
                    solve_look_at_pose(
                        &rig,
                        joint,
                        &gaze,
                        target,
                        &LookAtOptions::new(),
                        &mut pose,
                    )?
                    .report
                }
            })
        };
        let report = solve().with_context(|| format!("joint {}", goal.joint))?;
        if let (Task::Reach([.., tip], _), false) = (task, report.reached()) {
            let left = model
                .rig
                .scale
                .point_out(rig.world_matrix(&pose, tip)?.translation())
                .distance(goal.point);
            eprintln!(
                "sinew: {} is out of reach of its target, and stops {left:.4} from it",
                goal.joint
            );
        }
    }
    Ok(pose)
}

fn plan<'a>(model: &Model, rest: &[Affine3], args: &'a Args) -> Result<Vec<(Task, &'a Goal)>> {
    let (skeleton, mut tasks) = (&model.skeleton, Vec::new());
    let in_rig = |joint: u16| model.rig.of_joint[usize::from(joint)];
    let find_all = |goals: &[Goal]| {
        goals.iter().map(|goal| skeleton.find(&goal.joint)).collect::<Result<Vec<u16>>>()
    };
    let (tips, poles) = (find_all(&args.reach)?, find_all(&args.pole)?);
    if let Some((_, goal)) = poles.iter().zip(&args.pole).find(|(joint, _)| !tips.contains(joint)) {
        bail!("--pole names {}, which has no --reach", goal.joint);
    }
    for (&tip, goal) in tips.iter().zip(&args.reach) {
        let parent = |&joint: &u16| {
            Some(skeleton.parents[usize::from(joint)]).filter(|&parent| parent != NO_PARENT)
        };
        let mut chain: Vec<u16> = std::iter::successors(Some(tip), parent).map(in_rig).collect();
        // Helper joints that stand on the one below them make no segment.
        chain.dedup_by_key(|joint| rest[usize::from(*joint)].translation());
        let [end, mid, root, ..] = chain[..] else {
            bail!(
                "{} cannot reach: it needs two joints above it, each apart from the next; try --look",
                goal.joint
            );
        };
        let pole =
            poles.iter().rposition(|&joint| joint == tip).map(|place| args.pole[place].point);
        tasks.push((Task::Reach([root, mid, end], pole), goal));
    }
    tasks.extend(
        find_all(&args.look)?.into_iter().map(|joint| Task::Look(in_rig(joint))).zip(&args.look),
    );
    Ok(tasks)
}

/// A point of the scene in the core's units; one that is too far is brought in along its line from `origin`.
fn within_range(model: &Model, origin: Vec3, point: DVec3) -> Result<Vec3> {
    let (scale, origin) = (model.rig.scale, model.rig.scale.point_out(origin));
    scale.point_in(origin + (point - origin).clamp_length_max(8192.0 / scale.0))
}

/// The gaze, in a joint's own space, that points along `forward` in the scene.
pub fn gaze(joint: &Affine3, forward: Dir3) -> Result<Gaze> {
    let own = |direction| joint.inverse()?.transform_direction(direction);
    let (forward, up) = own(forward).zip(own(Dir3::Y)).context("it is scaled to nothing")?;
    Ok(Gaze::new(forward, up))
}
