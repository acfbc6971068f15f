//! The nodes that move the joints, as a rig for the core.

use anyhow::{Context, Result};
use sinew::math::{Affine3, FloatEdge, Quat, Transform3, Vec3};
use sinew::skeleton::{Joint3, NO_PARENT, Rig3};

use super::nodes::Nodes;
use super::scale::{Scale, even_scale, scaling, to_core};
use super::skeleton::FileJoint;

/// Every joint and every node above one, parents first, in scene space.
///
/// Even scales are folded into the positions below them and into the inverse bind matrices, so an
/// armature scaled by 0.001 fits the core's formats. Rotations are the file's own.
#[derive(Clone)]
pub struct Rig {
    /// From the file's scene space to the core's numbers.
    pub scale: Scale,
    /// The rest transforms are the pose that the file's nodes have.
    pub joints: Vec<Joint3>,
    /// The file's node for each of `joints`.
    pub nodes: Vec<usize>,
    /// For each joint of the skeleton, its place in `joints`.
    pub of_joint: Vec<u16>,
    /// For each joint of the skeleton, the map from mesh space to its own.
    pub inverse_binds: Vec<Affine3>,
}

impl Rig {
    pub fn rig3(&self) -> Result<Rig3<'_>> {
        Ok(Rig3::new(&self.joints)?)
    }

    /// The pose that the file has.
    pub fn rest_pose(&self) -> Vec<Transform3> {
        self.joints.iter().map(|joint| joint.rest).collect()
    }

    /// The matrix in scene space of each of `joints`.
    pub fn world(&self, pose: &[Transform3]) -> Result<Vec<Affine3>> {
        let mut world = vec![Affine3::IDENTITY; self.joints.len()];
        self.rig3()?.forward_kinematics(pose, &mut world)?;
        Ok(world)
    }

    /// For each joint of the skeleton, the map from mesh space to where `pose` puts it in the scene.
    pub fn skinning_matrices(&self, pose: &[Transform3]) -> Result<Vec<Affine3>> {
        let world = self.world(pose)?;
        let joints = self.of_joint.iter().zip(&self.inverse_binds);
        Ok(joints.map(|(&place, &inverse_bind)| world[usize::from(place)] * inverse_bind).collect())
    }

    pub(super) fn new(
        joints: &[FileJoint],
        nodes: &Nodes,
        mesh_scale: Scale,
        scale: Scale,
    ) -> Result<Self> {
        let mut needed = vec![false; nodes.all.len()];
        joints.iter().for_each(|joint| needed[joint.node] = true);
        for &node in nodes.order.iter().rev() {
            if let Some(parent) = nodes.all[node].parent {
                needed[parent] |= needed[node];
            }
        }
        let mut rig =
            Self { scale, joints: vec![], nodes: vec![], of_joint: vec![], inverse_binds: vec![] };
        // For each node, its place in the rig and the even scale that was taken out of it.
        let mut placed = vec![(NO_PARENT, 1.0); nodes.all.len()];
        for &index in nodes.order.iter().filter(|&&node| needed[node]) {
            let node = &nodes.all[index];
            let (parent, above) = node.parent.map_or((NO_PARENT, 1.0), |parent| placed[parent]);
            let own = Some(even_scale(&node.world)).filter(|own| own.is_normal()).unwrap_or(above);
            let rest = || -> Result<Transform3> {
                let rest = Transform3 {
                    position: scale.point_in(node.local.translation * above)?,
                    rotation: Quat::from_f64(node.local.rotation.to_array())?,
                    scale: Vec3::from_f64((node.local.scale * (above / own)).into())?,
                };
                Ok(rest.to_affine().map(|_| rest)?)
            };
            placed[index] = (rig.joints.len() as u16, own);
            rig.joints.push(Joint3::new(parent, rest().with_context(|| format!("node {index}"))?));
            rig.nodes.push(index);
        }
        for (index, joint) in joints.iter().enumerate() {
            let (place, own) = placed[joint.node];
            let inverse_bind = to_core(
                scaling(own * scale.0) * joint.frame.inverse() * scaling(1.0 / mesh_scale.0),
            );
            rig.inverse_binds.push(inverse_bind.with_context(|| {
                format!("joint {index}: its scale is too far from the others'")
            })?);
            rig.of_joint.push(place);
        }
        Ok(rig)
    }
}
