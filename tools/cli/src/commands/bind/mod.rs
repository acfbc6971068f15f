//! `sinew bind`, and the volume that `sinew render --volume` shows.

mod automatic;
mod borrowed;
mod fit;
mod graft;
pub mod names;
mod parts;
mod threads;

use std::ffi::OsStr;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use sinew::math::{FloatEdge, Fx};
use sinew::mesh::{BindMethod, BindOptions, make_rigid};

pub use automatic::{volume, weights_of};

use crate::model::{Document, Model, Needs, VertexWeights};
use crate::say;
use automatic::{Bound, Joints};
use borrowed::Body;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    /// Diffusion over the surface from the nearest bone
    Heat,
    /// Distance through the voxelised body
    Geodesic,
}

#[derive(clap::Args)]
pub struct Args {
    /// A .glb or .gltf; any weights in it are ignored, unless --keep or --from names them
    model: PathBuf,
    /// The .glb to write
    #[arg(short, long, value_name = "OUT.glb")]
    output: PathBuf,
    /// Take the skeleton and its clips from this file
    #[arg(long, value_name = "RIG.glb")]
    skeleton: Option<PathBuf>,
    /// Copy the weights from a bound body: a mesh of the model, or another file
    #[arg(long, value_name = "BODY")]
    from: Option<PathBuf>,
    /// A joint whose weights stay as they are in the file; give it once for each
    #[arg(long, value_name = "JOINT", conflicts_with = "skeleton")]
    keep: Vec<String>,
    /// A mesh that must not bend; give it once for each
    #[arg(long, value_name = "MESH")]
    rigid: Vec<String>,
    /// A joint that gets no weight; give it once for each
    #[arg(long, value_name = "JOINT")]
    leave_out: Vec<String>,
    /// A joint that is no control, whatever it looks like; give it once for each
    #[arg(long, value_name = "JOINT", conflicts_with = "from")]
    deform: Vec<String>,
    /// Let eyes, buckles and other loose pieces bend like the rest
    #[arg(long)]
    no_rigid_pieces: bool,
    /// How weights follow from the bones
    #[arg(long, value_enum, default_value_t = Method::Heat)]
    method: Method,
    /// Voxels along the longest side
    #[arg(long, value_name = "N", default_value_t = BindOptions::new().resolution,
          value_parser = clap::value_parser!(u32).range(8..=512))]
    resolution: u32,
    /// How fast a joint's weight falls, from 1 (soft) to 16 (stiff)
    #[arg(long, value_name = "POWER", default_value_t = BindOptions::new().falloff, value_parser = number::<1, 16>)]
    falloff: Fx,
    /// Voxels, from 0 to 64, by which to widen the blend at each joint
    #[arg(long, value_name = "VOXELS", default_value_t = BindOptions::new().smoothing, value_parser = number::<0, 64>)]
    smoothing: Fx,
    /// The most joints for a vertex
    #[arg(long, value_name = "N", default_value_t = BindOptions::new().max_influences,
          value_parser = clap::value_parser!(u32).range(1..=8))]
    max_influences: u32,
}

fn number<const LEAST: u8, const MOST: u8>(text: &str) -> Result<Fx> {
    let value = text.parse()?;
    ensure!((LEAST.into()..=MOST.into()).contains(&value), "it must be from {LEAST} to {MOST}");
    Ok(Fx::from_f64(value)?)
}

impl Args {
    fn options(&self) -> BindOptions {
        let mut options = BindOptions::new();
        (options.resolution, options.max_influences) = (self.resolution, self.max_influences);
        (options.falloff, options.smoothing) = (self.falloff, self.smoothing);
        options.rigid_pieces = !self.no_rigid_pieces;
        options.method = match self.method {
            Method::Heat => BindMethod::Heat,
            Method::Geodesic => BindMethod::Geodesic,
        };
        options
    }
}

pub fn run(args: &Args) -> Result<()> {
    let is_glb = args
        .output
        .extension()
        .and_then(OsStr::to_str)
        .is_none_or(|end| end.eq_ignore_ascii_case("glb"));
    ensure!(is_glb, "{}: the output is a binary glTF, so name it .glb", args.output.display());

    let mut document = Document::load(&args.model)?;
    let body = args.from.as_deref().map(|from| Body::find(&document, from)).transpose()?;
    let rig = args.skeleton.as_deref().map(Document::load).transpose()?;
    let bind = || {
        let old = (!args.keep.is_empty()).then(|| borrowed::old_weights(&document)).transpose()?;
        if let Some(rig) = &rig {
            ensure!(
                !body.as_ref().is_some_and(Body::is_in_model),
                "its body has a skeleton already"
            );
            graft::skeleton(&mut document, rig).context("--skeleton")?;
        } else if let Some(body) = &body {
            body.lend_skeleton(&mut document)?;
        }
        ensure!(
            !document.list("skins").is_empty(),
            "it is not skinned: it has no skeleton, so name a file that has one with --skeleton"
        );
        let mut model = Model::from_document(document, Needs::Skeleton)?;
        model.notes.iter().for_each(|note| say!("sinew: {}: note: {note}", args.model.display()));
        let bound = weigh(&model, body.as_ref(), old.as_ref(), args)?;
        let report = report(&model, &bound, args)?;
        model.set_weights(&bound.weights.influences()?)?;
        Ok((model, report))
    };
    let (model, report) = bind().with_context(|| args.model.display().to_string())?;
    model.save(&args.output)?;
    report.iter().for_each(|line| say!("{}: {line}", args.output.display()));
    Ok(())
}

/// The weights that the flags ask for. `old` is the model with its own weights, for `--keep`.
fn weigh(model: &Model, body: Option<&Body>, old: Option<&Model>, args: &Args) -> Result<Bound> {
    let find = |names: &[String]| -> Result<Vec<u16>> {
        let found = names.iter().map(|name| model.skeleton.find(name));
        let found: Vec<u16> = found.collect::<Result<_>>()?;
        Ok(found.into_iter().flat_map(|joint| model.skeleton.twins(joint)).collect())
    };
    let (kept, left_out, deforming) =
        (find(&args.keep)?, find(&args.leave_out)?, find(&args.deform)?);
    if let Some(&joint) = left_out.iter().find(|j| kept.contains(j) || deforming.contains(j)) {
        let name = &model.skeleton.names[usize::from(joint)];
        anyhow::bail!("{name} is named by --leave-out, and also by --keep or --deform");
    }
    let rigid = args.rigid.iter().map(|name| parts::named(model, name).context("--rigid"));
    let rigid: Vec<_> = rigid.collect::<Result<_>>()?;
    let joints = Joints { left_out: [left_out, kept.clone()].concat(), deforming };

    let mut bound = match body {
        Some(body) => Bound {
            weights: body.copy(model, &joints.left_out, args.max_influences).context("--from")?,
            controls: Vec::new(),
        },
        None => {
            if args.skeleton.is_some() {
                fit::check(model)?;
            }
            automatic::bind(model, &joints, &args.options())?
        }
    };
    if let Some(old) = old {
        borrowed::keep(model, old, &kept, args.max_influences, &mut bound.weights)?;
        bound.controls.retain(|joint| !kept.contains(joint));
    }
    for vertices in rigid.into_iter().flatten() {
        make_rigid(vertices, &mut bound.weights.influences_mut()?)?;
    }
    Ok(bound)
}

fn report(model: &Model, bound: &Bound, args: &Args) -> Result<Vec<String>> {
    let names = &model.skeleton.names;
    let list = |joints: &[u16]| {
        joints.iter().map(|&joint| &names[usize::from(joint)][..]).collect::<Vec<_>>().join(", ")
    };
    let idle = idle_joints(&bound.weights, names.len())?;
    let (vertices, used) = (model.geometry.positions.len(), names.len() - idle.len());
    let mut lines = vec![format!("{vertices} vertices bound to {used} of {} joints", names.len())];
    if !idle.is_empty() {
        lines.push(format!("no weight on {}", list(&idle)));
    }
    let controls: Vec<u16> =
        idle.into_iter().filter(|idle| bound.controls.contains(idle)).collect();
    if !controls.is_empty() {
        lines
            .push(format!("left out as controls, unless --deform names them: {}", list(&controls)));
    }
    for name in
        args.rigid.iter().filter(|name| parts::named(model, name).is_ok_and(|v| v.is_empty()))
    {
        lines.push(format!("{name} has no skin, so it was rigid already"));
    }
    Ok(lines)
}

fn idle_joints(weights: &VertexWeights, joint_count: usize) -> Result<Vec<u16>> {
    let (influences, mut used) = (weights.influences()?, vec![false; joint_count]);
    for influence in (0..influences.len()).flat_map(|vertex| influences.of(vertex)) {
        used[usize::from(influence.joint)] = true;
    }
    Ok((0..).zip(used).filter(|(_, used)| !used).map(|(joint, _)| joint).collect())
}
