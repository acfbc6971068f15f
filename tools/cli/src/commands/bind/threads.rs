//! Binding on every core. The weights are those of one core.

use anyhow::Result;
use rayon::prelude::*;
use sinew::mesh::{BindOptions, Binder, Mesh};
use sinew::skeleton::BindPose;

use super::{SCRATCH_BYTES, scratch_for};
use crate::model::VertexWeights;
use crate::progress;

pub fn bind(
    mesh: &Mesh<'_>,
    pose: &BindPose<'_>,
    left_out: &[u16],
    options: &BindOptions,
) -> Result<VertexWeights> {
    let (joints, vertices) = (usize::from(pose.joint_count()), mesh.positions().len());
    let bar = progress::bar("binding", joints);
    let mut scratch = scratch_for(mesh, joints, options)?;
    Binder::new(mesh, pose, left_out, options, &mut scratch)?;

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
    Ok(weights)
}
