//! Look-at on a rig's pose.

use super::options::{Gaze, LookAtOptions};
use super::sight::Aim;
use super::solve::LookAtResult;
use crate::error::{ErrorKind, Result};
use crate::ik::spatial::joint_space::{Inverse, Posed, inherit, point, set_rotation};
use crate::math::work::V3;
use crate::math::{Affine3, Fx, Transform3, Vec3};
use crate::skeleton::Rig3;

/// Rotates one joint so that its gaze points at `target`, which is in model space, and gives its new
/// local rotation. The gaze and the eye offset are in the joint's own space. Any joint may be
/// mirrored or scaled, evenly or not. A target on the joint changes nothing.
///
/// The rotation, its limits and its angles start from the joint's *rest* rotation, as its parent now
/// carries it, so nothing creeps when a pose is fed back. `mix` then blends from the rotation that
/// came in; the angles are those before that blend.
///
/// # Errors
/// As [`solve_look_at`](super::solve_look_at); `LengthMismatch`, `IndexOutOfRange`, `NotUnit`;
/// `Singular` if a scale is 0.
pub fn solve_look_at_pose(
    rig: &Rig3,
    joint: u16,
    gaze: &Gaze,
    target: Vec3,
    options: &LookAtOptions,
    pose: &mut [Transform3],
) -> Result<LookAtResult> {
    options.check()?;
    let posed = Posed::new(rig, pose)?;
    let (local, present) = (posed.local(joint)?, posed.rotation(joint)?);
    let rest =
        rig.joints().get(usize::from(joint)).and_then(|joint| joint.rest.rotation.checked_unit());
    let rest = rest.ok_or(ErrorKind::NotUnit.at(&c"joint", joint.into()))?;

    // In the parent's space no scale or mirror above the joint shows.
    let singular = ErrorKind::Singular.at(&c"joint", joint.into());
    let parent = posed.parent_matrix(joint)?;
    let at_rest = inherit(&parent, &local.with_rotation(rest), joint)?;
    let offset = point(target, &c"target")? - at_rest.translation().into();
    let eye = V3::from(at_rest.transform_vector(options.eye_offset));
    let ([eye, own_target], _) = Inverse::of(&parent).ok_or(singular)?.offsets([eye, offset], 0);
    let own = gaze.sight(eye, own_target)?;
    let to_parent = inherit(&Affine3::IDENTITY, &local.with_rotation(rest), joint)?;
    let carry = |own: V3| to_parent.transform_direction(own.to_dir()).ok_or(singular);
    let mut sight = Gaze::new(carry(own.forward)?, carry(own.up)?).sight(eye, own_target)?;

    let aim = sight.solve(&LookAtOptions { mix: Fx::ONE, ..*options })?;
    let solved = aim.rotation.compose(rest);
    let rotation = match options.mix {
        _ if offset == V3::ZERO => present,
        Fx::ONE => solved,
        mix => solved.compose(present.inverse()).portion(mix).compose(present),
    };
    let rotated = inherit(&parent, &local.with_rotation(rotation), joint)?;
    set_rotation(pose, joint, rotation);
    Ok(LookAtResult::new(&Aim { rotation, exact: false, ..aim }, &|| {
        let forward = rotated.transform_direction(own.forward.to_dir()).unwrap_or_default();
        (offset.to_vec() - rotated.transform_vector(options.eye_offset), forward.into())
    }))
}
