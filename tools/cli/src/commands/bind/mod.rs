//! `sinew bind`, and the volume that `sinew render --volume` shows.

mod threads;

use std::ffi::OsStr;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use sinew::image::VoxelGrid;
use sinew::math::{FloatEdge, Fx, Vec3};
use sinew::mesh::{BindOptions, Binder, Mesh, bind_scratch_len};

use crate::limits::Limit;
use crate::model::{Model, Needs, Skin, VertexWeights};

const SCRATCH_BYTES: Limit = Limit { most: 512 << 20, of: "bytes of scratch (lower --resolution)" };

#[derive(clap::Args)]
pub struct Args {
    /// A .glb or .gltf with a skin; any weights in it are ignored
    model: PathBuf,
    /// The .glb to write
    #[arg(short, long, value_name = "OUT.glb")]
    output: PathBuf,
    /// Voxels along the longest side; raise it where fingers or legs stick together
    #[arg(long, value_name = "N", default_value_t = BindOptions::new().resolution,
          value_parser = clap::value_parser!(u32).range(8..=512))]
    resolution: u32,
    /// Weight falls as distance to this power, from 1 (soft) to 16 (stiff)
    #[arg(long, value_name = "POWER", default_value_t = BindOptions::new().falloff, value_parser = number::<1, 16>)]
    falloff: Fx,
    /// Voxels added to every distance, from 0 to 64, to widen the blend at each joint
    #[arg(long, value_name = "VOXELS", default_value_t = BindOptions::new().smoothing, value_parser = number::<0, 64>)]
    smoothing: Fx,
    /// The most joints for a vertex
    #[arg(long, value_name = "N", default_value_t = BindOptions::new().max_influences,
          value_parser = clap::value_parser!(u32).range(1..=8))]
    max_influences: u32,
    /// A joint that gets no weight; give it once for each
    #[arg(long, value_name = "JOINT")]
    leave_out: Vec<String>,
}

fn number<const LEAST: u8, const MOST: u8>(text: &str) -> Result<Fx> {
    let value = text.parse()?;
    ensure!((LEAST.into()..=MOST.into()).contains(&value), "it must be from {LEAST} to {MOST}");
    Ok(Fx::from_f64(value)?)
}

pub fn run(args: &Args) -> Result<()> {
    let is_glb = args
        .output
        .extension()
        .and_then(OsStr::to_str)
        .is_none_or(|end| end.eq_ignore_ascii_case("glb"));
    ensure!(is_glb, "{}: the output is a binary glTF, so name it .glb", args.output.display());
    let mut options = BindOptions::new();
    (options.resolution, options.max_influences) = (args.resolution, args.max_influences);
    (options.falloff, options.smoothing) = (args.falloff, args.smoothing);

    let mut model = Model::load(&args.model, Needs::Skeleton)?;
    let mut bind = || {
        let left_out: Vec<u16> =
            args.leave_out.iter().map(|name| model.skeleton.find(name)).collect::<Result<_>>()?;
        let weights = weights_of(&model, &left_out, &options)?;
        model.set_weights(&weights.influences()?)
    };
    bind().with_context(|| args.model.display().to_string())?;
    model.save(&args.output)?;
    report(&model, args)
}

fn report(model: &Model, args: &Args) -> Result<()> {
    let (influences, names) = (model.influences()?, &model.skeleton.names);
    let mut used = vec![false; names.len()];
    (0..influences.len())
        .flat_map(|vertex| influences.of(vertex))
        .for_each(|pull| used[usize::from(pull.joint)] = true);
    let idle: Vec<&str> =
        names.iter().zip(used).filter(|(_, used)| !used).map(|(name, _)| name.as_str()).collect();
    let (output, vertices) = (args.output.display(), influences.len());
    eprintln!(
        "{output}: {vertices} vertices bound to {} of {} joints",
        names.len() - idle.len(),
        names.len()
    );
    if !idle.is_empty() {
        eprintln!("{output}: no weight on {}", idle.join(", "));
    }
    Ok(())
}

/// Automatic weights for every vertex of a model, each on the joints of its own skin.
pub fn weights_of(model: &Model, left_out: &[u16], options: &BindOptions) -> Result<VertexWeights> {
    let mut weights = VertexWeights::zeroed(model.geometry.positions.len());
    let (pose, mut out) = (model.skeleton.bind_pose()?, weights.influences_mut()?);
    for (index, skin) in model.skins.iter().enumerate() {
        let is_twin = |other: &Skin| other.joints == skin.joints;
        if model.skins[..index].iter().any(is_twin) {
            continue;
        }
        // Clothes are bound together with the body under them, and two characters each alone.
        let shares_a_joint =
            |other: &&Skin| other.joints.iter().any(|joint| skin.joints.contains(joint));
        let related: Vec<&Skin> = model.skins.iter().filter(shares_a_joint).collect();
        let (positions, triangles) = gather(model, &related);
        let unwanted = |joint: &u16| left_out.contains(joint) || !skin.joints.contains(joint);
        let left_out: Vec<u16> = (0..pose.joint_count()).filter(unwanted).collect();
        ensure!(left_out.len() < pose.joint_count().into(), "every joint of a skin is left out");

        let bound = threads::bind(&Mesh::new(&positions, &triangles)?, &pose, &left_out, options)?;
        let vertices = related
            .iter()
            .flat_map(|other| other.vertices.clone().map(|vertex| (vertex, is_twin(other))));
        let influences = bound.influences()?;
        for (place, (vertex, _)) in vertices.enumerate().filter(|(_, (_, own))| *own) {
            out.set(vertex, &influences.of(place).collect::<Vec<_>>());
        }
    }
    Ok(weights)
}

/// The geometry of some skins, as one mesh.
fn gather(model: &Model, skins: &[&Skin]) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let (mut positions, mut triangles) = (Vec::new(), Vec::new());
    for skin in skins {
        let renumbered = |vertex: u32| vertex - skin.vertices.start as u32 + positions.len() as u32;
        triangles.extend(
            model.geometry.triangles[skin.triangles.clone()]
                .iter()
                .map(|corners| corners.map(renumbered)),
        );
        positions.extend(&model.geometry.positions[skin.vertices.clone()]);
    }
    (positions, triangles)
}

fn scratch_for(mesh: &Mesh<'_>, joint_count: usize, options: &BindOptions) -> Result<Vec<u32>> {
    let len = bind_scratch_len(mesh, joint_count, options)?;
    SCRATCH_BYTES.check(4 * len).map(|()| vec![0; len])
}

/// The voxels that a model is bound through by default, in mesh space, and their densities: 1 in the
/// body, ½ in loose parts and 0 outside.
pub fn volume(model: &Model) -> Result<(VoxelGrid, Vec<Fx>)> {
    let (mesh, pose, options) = (model.mesh()?, model.skeleton.bind_pose()?, BindOptions::new());
    let mut scratch = scratch_for(&mesh, pose.joint_count().into(), &options)?;
    let binder = Binder::new(&mesh, &pose, &[], &options, &mut scratch)?;
    let mut densities = vec![Fx::ZERO; binder.grid().densities_len()];
    binder.densities(&mut densities)?;
    Ok((binder.grid(), densities))
}
