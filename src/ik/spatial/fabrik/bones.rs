//! From the bones of a rig to a FABRIK tree, and back.
//!
//! The tree's rotations are the pose's own local ones. Scales go into its offsets. A mirror is a
//! rotation times −1, so it goes into the offsets too, and that rotation into a joint's frame.

use super::{FabrikJoint, FabrikLimit};
use crate::error::{ErrorKind, Result, ensure};
use crate::ik::spatial::joint_space::{Posed, set_rotation};
use crate::math::work::V3;
use crate::math::{Affine3, Quat, Transform3, Vec3};
use crate::skeleton::{NO_PARENT, Rig3};

/// The cosine, 0.002, between two axes of a matrix that counts as sheared.
const SHEAR: u32 = 1 << 21;
/// Axes whose lengths agree to this many bits, 0.1%, are scaled alike.
const EVEN_SCALE_BITS: u32 = 10;

/// Builds the arguments of [`solve_fabrik_tree`](super::solve_fabrik_tree), in model space, from
/// some joints of a posed rig. `world` is the pose's forward kinematics.
///
/// `bones` lists the root and then joints that descend from it, each after its listed ancestors.
/// Joints that are left out between them stay rigid. `limits` has one element for each
/// bone, with its axis in the space of that bone's parent in the rig. The three outputs have one
/// element for each bone.
///
/// # Errors
/// `ChainTooShort`, `LengthMismatch`, `IndexOutOfRange`, `Duplicate`, `ParentOrder`,
/// `NotDescendant`, `NotUnit`; `OutOfRange` if a bone's parent is not scaled alike on all axes, to
/// within 0.1%, mirrors aside.
#[allow(clippy::too_many_arguments)]
pub fn fabrik_from_pose(
    rig: &Rig3,
    pose: &[Transform3],
    world: &[Affine3],
    bones: &[u16],
    limits: Option<&[FabrikLimit]>,
    joints: &mut [FabrikJoint],
    positions: &mut [Vec3],
    rotations: &mut [Quat],
) -> Result<()> {
    let rising = bones.is_sorted_by(|a, b| a < b);
    let source = Source { posed: Posed::new(rig, pose)?, world, bones, rising };
    let count = bones.len();
    ensure(count >= 2, ErrorKind::ChainTooShort.of(&c"bones"))?;
    ensure(world.len() == pose.len(), ErrorKind::LengthMismatch.of(&c"world"))?;
    ensure(limits.is_none_or(|it| it.len() == count), ErrorKind::LengthMismatch.of(&c"limits"))?;
    let outputs_fit = [joints.len(), positions.len(), rotations.len()] == [count; 3];
    ensure(outputs_fit, ErrorKind::LengthMismatch.of(&c"tree"))?;

    let limit =
        |index: usize| limits.and_then(|limits| limits.get(index).copied()).unwrap_or_default();
    for (index, &bone) in bones.iter().enumerate() {
        source.joint(index, bone, limit(index))?;
        ensure(limit(index).is_valid(true, true), ErrorKind::InvalidLimit.at(&c"limit", index))?;
    }
    let outputs = joints.iter_mut().zip(positions).zip(rotations);
    for ((index, &bone), ((joint, position), rotation)) in bones.iter().enumerate().zip(outputs) {
        *joint = source.joint(index, bone, limit(index))?;
        (*position, *rotation) = (source.position(bone)?.to_vec(), source.posed.rotation(bone)?);
    }
    Ok(())
}

/// Writes a solved tree that [`fabrik_from_pose`] built into the pose: each bone's local rotation,
/// and the first bone's local position if the root has moved.
///
/// # Errors
/// `LengthMismatch`, `IndexOutOfRange`, `NotUnit`, `OutOfRange`, `Singular`.
pub fn fabrik_to_pose(
    rig: &Rig3,
    bones: &[u16],
    positions: &[Vec3],
    rotations: &[Quat],
    pose: &mut [Transform3],
) -> Result<()> {
    let posed = Posed::new(rig, pose)?;
    let lengths_agree = positions.len() == bones.len() && rotations.len() == bones.len();
    ensure(lengths_agree, ErrorKind::LengthMismatch.of(&c"tree"))?;
    for (index, (&bone, rotation)) in bones.iter().zip(rotations).enumerate() {
        posed.local(bone)?;
        ensure(rotation.is_unit(), ErrorKind::NotUnit.at(&c"rotation", index))?;
    }
    let (Some(&root), Some(&place)) = (bones.first(), positions.first()) else { return Ok(()) };
    let (parent, mut position) = (posed.parent_matrix(root)?, posed.local(root)?.position);
    let moved = place - parent.transform_point(position);
    if moved != Vec3::ZERO {
        let linear = Affine3 { rows: parent.rows.map(|[x, y, z, _]| [x, y, z, 0]) };
        let inverse =
            linear.inverse().ok_or(ErrorKind::Singular.at(&c"parent of joint", root.into()))?;
        position += inverse.transform_vector(moved);
        ensure(
            place.in_range() && position.in_range(),
            ErrorKind::OutOfRange.at(&c"joint", root.into()),
        )?;
    }

    if let Some(local) = pose.get_mut(usize::from(root)) {
        local.position = position;
    }
    bones.iter().zip(rotations).for_each(|(&bone, &rotation)| set_rotation(pose, bone, rotation));
    Ok(())
}

struct Source<'a> {
    posed: Posed<'a>,
    world: &'a [Affine3],
    bones: &'a [u16],
    /// Whether `bones` is in the rig's order, as it usually is, and so quick to search.
    rising: bool,
}

impl Source<'_> {
    /// Where a joint of the rig first comes in `bones`.
    fn find(&self, joint: u16) -> Option<usize> {
        if self.rising {
            self.bones.binary_search(&joint).ok()
        } else {
            self.bones.iter().position(|&bone| bone == joint)
        }
    }

    fn matrix(&self, joint: u16) -> Result<&Affine3> {
        self.world
            .get(usize::from(joint))
            .ok_or(ErrorKind::IndexOutOfRange.at(&c"joint", joint.into()))
    }

    fn position(&self, joint: u16) -> Result<V3> {
        let position = self.matrix(joint)?.translation();
        ensure(position.in_range(), ErrorKind::OutOfRange.at(&c"joint", joint.into()))
            .map(|()| position.into())
    }

    /// The orientation of the space that a joint rotates in, and whether that space is mirrored.
    fn frame(&self, joint: u16) -> Result<(Quat, bool)> {
        let Some(parent) = self.posed.rig.parent(joint) else { return Ok((Quat::IDENTITY, false)) };
        let (matrix, uneven) =
            (self.matrix(parent)?, ErrorKind::OutOfRange.at(&c"scale of joint", parent.into()));
        let [Some((x, a)), Some((y, b)), Some((z, c))] = matrix.axes().map(V3::split) else {
            return Err(uneven);
        };
        let orthogonal =
            [x.dot(y), y.dot(z), z.dot(x)].iter().all(|cos| cos.unsigned_abs() < SHEAR);
        ensure(orthogonal && a.abs_diff(b).max(a.abs_diff(c)) <= a >> EVEN_SCALE_BITS, uneven)?;
        let mirrored = x.cross(y).dot(z) < 0;
        let [x, y, z] = [x, y, z].map(|axis| if mirrored { -axis } else { axis });
        Ok((Quat::from_axes(x, y, z), mirrored))
    }

    fn joint(&self, index: usize, bone: u16, mut limit: FabrikLimit) -> Result<FabrikJoint> {
        let fault = |kind: ErrorKind| kind.at(&c"joint", bone.into());
        let (position, _) = (self.position(bone)?, self.posed.rotation(bone)?);
        ensure(self.find(bone) == Some(index), fault(ErrorKind::Duplicate))?;
        let (mut frame, mirrored) = self.frame(bone)?;
        if mirrored && limit.kind == FabrikLimit::CONE {
            limit.axis = -limit.axis;
        }
        let (mut parent, mut offset) = (NO_PARENT, Vec3::ZERO);
        if index > 0 {
            let listed = |above| self.find(above).map(|found| (found, above));
            let ancestor = self.posed.between(None, bone).find_map(listed);
            let (found, above) = ancestor.ok_or(fault(ErrorKind::NotDescendant))?;
            ensure(found < index, fault(ErrorKind::ParentOrder))?;
            let back = self.frame(above)?.0.compose(self.posed.rotation(above)?).inverse();
            (parent, offset) = (found as u16, back * (position - self.position(above)?).to_vec());
            frame = back.compose(frame).renormalized();
        }
        let mut joint = FabrikJoint::child(parent, offset).with_limit(limit);
        joint.frame = frame;
        joint.rest = self
            .posed
            .rig
            .joints()
            .get(usize::from(bone))
            .map_or(joint.rest, |own| own.rest.rotation);
        Ok(joint)
    }
}
