//! The core's binding, on every core. The weights are those of one core.

use anyhow::Result;
use rayon::prelude::*;
use sinew::image::VoxelGrid;
use sinew::math::Fx;
use sinew::mesh::{BindMethod, BindOptions, Binder, Mesh, bind_scratch_len};
use sinew::skeleton::BindPose;

use crate::limits::Limit;
use crate::model::VertexWeights;
use crate::progress;

const SCRATCH_BYTES: Limit = Limit { most: 512 << 20, of: "bytes of scratch (lower --resolution)" };

pub fn scratch(len: usize) -> Result<Vec<u32>> {
    SCRATCH_BYTES.check(4 * len).map(|()| vec![0; len])
}

/// The weights, and the joints that were found to be controls.
pub fn bind(
    mesh: &Mesh<'_>,
    pose: &BindPose<'_>,
    left_out: &[u16],
    deforming: &[u16],
    options: &BindOptions,
) -> Result<(VertexWeights, Vec<u16>)> {
    let (joints, vertices) = (usize::from(pose.joint_count()), mesh.positions().len());
    let bar = progress::bar("binding", joints);
    let mut scratch = scratch(bind_scratch_len(mesh, joints, options)?)?;
    Binder::with_deforming(mesh, pose, left_out, deforming, options, &mut scratch)?;

    let affordable = SCRATCH_BYTES.most as usize / size_of_val(&scratch[..]);
    let threads = rayon::current_num_threads().min(joints).min(affordable);
    let mut copies = vec![scratch; threads];
    let measured = copies.par_iter_mut().enumerate().map(|(thread, words)| {
        let mut binder = Binder::from_words(words)?;
        // Neighbouring joints cost about the same, so deal them out in turn.
        for joint in (thread..joints).step_by(threads) {
            binder.measure(joint..joint + 1)?;
            bar.inc(1);
        }
        Ok(binder)
    });
    let mut binders = measured.collect::<sinew::Result<Vec<_>>>()?;
    let mut whole = binders.swap_remove(0);
    binders.iter().try_for_each(|other| whole.merge(other))?;

    let mut weights = VertexWeights::zeroed(vertices);
    whole.write(0..vertices, &mut weights.influences_mut()?)?;
    Ok((weights, (0..pose.joint_count()).filter(|&joint| whole.is_control(joint)).collect()))
}

/// A mesh's voxels and their densities.
pub fn voxels(
    mesh: &Mesh<'_>,
    pose: &BindPose<'_>,
    resolution: u32,
) -> Result<(VoxelGrid, Vec<Fx>)> {
    // The voxels are the same for each method. This one builds no surface, and refuses no skeleton.
    let mut options = BindOptions::new();
    (options.resolution, options.method) = (resolution, BindMethod::Geodesic);
    let mut scratch = scratch(bind_scratch_len(mesh, pose.joint_count().into(), &options)?)?;
    let binder = Binder::new(mesh, pose, &[], &options, &mut scratch)?;
    let mut densities = vec![Fx::ZERO; binder.grid().densities_len()];
    binder.densities(&mut densities)?;
    Ok((binder.grid(), densities))
}
