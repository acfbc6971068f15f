//! Four solvers behind one face, each built from the chain solver's table.

use glam::{DQuat, DVec3};
use k::InverseKinematicsSolver;
use k::nalgebra::{Isometry3, Translation3, Unit, Vector3};
use sinew::ik::{
    Chain, ChainJoint, ChainJointKind, ChainOptions, FabrikJoint, FabrikLimit, FabrikOptions,
    JointValue, chain_scratch_len, fabrik_tree_scratch_len, solve_chain, solve_fabrik_tree,
};
use sinew::math::{Angle, FloatEdge, Fx, Quat, Vec3};
use sinew_workloads::chain::float::Rig;

use super::model;

pub trait Solver {
    /// Solves from mid-range, to within 0.001.
    fn solve(&mut self, target: DVec3, iterations: u32);
    /// The tip of the last result, by forward kinematics in f64.
    fn tip(&self) -> DVec3;
}

fn fixed(point: DVec3) -> Vec3 {
    Vec3::from_f64(point.into()).expect("it is within reach")
}

pub struct Ours<'a> {
    chain: Chain<'a>,
    values: Vec<JointValue>,
    scratch: Vec<u32>,
    /// Those of the last solve.
    pub iterations: u32,
}

impl<'a> Ours<'a> {
    pub fn new(joints: &'a [ChainJoint]) -> Self {
        let chain = Chain::new(joints).expect("the rig is valid");
        let count = chain.value_count();
        Self {
            chain,
            values: vec![JointValue::ZERO; count],
            scratch: vec![0; chain_scratch_len(count)],
            iterations: 0,
        }
    }
}

impl Solver for Ours<'_> {
    fn solve(&mut self, target: DVec3, iterations: u32) {
        let mut options = ChainOptions::new();
        options.max_iterations = iterations;
        self.chain.mid_range(&mut self.values).expect("the pose fits");
        let report = solve_chain(
            &self.chain,
            &fixed(target).into(),
            &options,
            &mut self.scratch,
            &mut self.values,
        );
        self.iterations = report.expect("the input is valid").iterations;
    }

    fn tip(&self) -> DVec3 {
        model::tip(self.chain.joints(), &self.values).0
    }
}

pub struct Fabrik {
    joints: Vec<FabrikJoint>,
    middle: Vec<Quat>,
    rotations: Vec<Quat>,
}

impl Fabrik {
    /// FABRIK has no limit on twist, which only makes its task easier.
    pub fn new(chain: &[ChainJoint]) -> Self {
        let convert = |(index, joint): (usize, &ChainJoint)| {
            let (min, max) = (joint.min.to_angle(), joint.max.to_angle());
            let (limit, middle) = match joint.kind() {
                ChainJointKind::Hinge => (
                    FabrikLimit::hinge(joint.axis, min, max),
                    Quat::from_axis_angle(joint.axis, min.lerp(max, Fx::HALF)),
                ),
                ChainJointKind::Ball => (FabrikLimit::cone(joint.axis, joint.cone), Quat::IDENTITY),
                _ => (FabrikLimit::NONE, Quat::IDENTITY),
            };
            (
                FabrikJoint::child((index as u16).wrapping_sub(1), joint.position)
                    .with_limit(limit),
                middle,
            )
        };
        let (joints, middle): (_, Vec<_>) = chain.iter().enumerate().map(convert).unzip();
        Self { joints, rotations: middle.clone(), middle }
    }
}

impl Solver for Fabrik {
    fn solve(&mut self, target: DVec3, iterations: u32) {
        let (mut options, count) = (FabrikOptions::new(), self.joints.len());
        options.max_iterations = iterations;
        // The same margin for rounding as the chain solver leaves.
        options.tolerance = Fx::from_bits(61);
        self.rotations.clone_from(&self.middle);
        let (mut scratch, mut positions) =
            (vec![0; fabrik_tree_scratch_len(count)], vec![Vec3::ZERO; count]);
        solve_fabrik_tree(
            &self.joints,
            &[fixed(target)],
            &options,
            &mut scratch,
            &mut positions,
            &mut self.rotations,
        )
        .expect("the input is valid");
    }

    fn tip(&self) -> DVec3 {
        self.joints.iter().zip(&self.rotations).rev().fold(DVec3::ZERO, |tip, (joint, rotation)| {
            DVec3::from(joint.offset.to_f64()) + DQuat::from_array(rotation.to_f64()) * tip
        })
    }
}

/// The f32 baseline of the Cortex-M0 rows, which always allows 100 iterations.
pub struct Floats<'a> {
    rig: Rig,
    joints: &'a [ChainJoint],
    angles: [f32; 7],
}

impl<'a> Floats<'a> {
    pub fn new(rig: Rig, joints: &'a [ChainJoint]) -> Self {
        Self { rig, joints, angles: [0.0; 7] }
    }
}

impl Solver for Floats<'_> {
    fn solve(&mut self, target: DVec3, _: u32) {
        self.angles = [0.0; 7];
        self.rig.solve(target.as_vec3().into(), &mut self.angles);
    }

    fn tip(&self) -> DVec3 {
        let value = |radians| Angle::from_f32(radians).expect("it is within its limits").into();
        model::tip(self.joints, &self.angles.map(value)).0
    }
}

pub struct K {
    arm: k::SerialChain<f64>,
    middle: Vec<f64>,
}

impl K {
    /// None for a chain with a joint that `k` lacks.
    pub fn new(chain: &[ChainJoint]) -> Option<Self> {
        let (mut nodes, mut middle) = (Vec::<k::Node<f64>>::new(), Vec::new());
        for joint in chain {
            let node =
                k::NodeBuilder::new().translation(Translation3::from(joint.position.to_f64()));
            let node = match joint.kind() {
                ChainJointKind::Fixed => node.into_node(),
                ChainJointKind::Hinge => {
                    let [min, max] = [joint.min, joint.max].map(|limit| limit.to_angle().to_f64());
                    let axis = Unit::new_normalize(Vector3::from(joint.axis.to_f64()));
                    middle.push(min.midpoint(max));
                    node.joint_type(k::JointType::Rotational { axis })
                        .limits(Some((min..=max).into()))
                        .into_node()
                }
                _ => return None,
            };
            nodes.last().inspect(|parent| node.set_parent(parent));
            nodes.push(node);
        }
        Some(Self { arm: k::SerialChain::from_end(nodes.last()?), middle })
    }
}

impl Solver for K {
    fn solve(&mut self, target: DVec3, iterations: u32) {
        let position_only = k::Constraints {
            rotation_x: false,
            rotation_y: false,
            rotation_z: false,
            ..Default::default()
        };
        let goal = Isometry3::translation(target.x, target.y, target.z);
        self.arm.set_joint_positions_unchecked(&self.middle);
        // After a miss `k` goes back to where it began, which `tip` then shows.
        k::JacobianIkSolver::new(0.001, 0.002, 1.0, iterations as usize)
            .solve_with_constraints(&self.arm, &goal, &position_only)
            .ok();
    }

    fn tip(&self) -> DVec3 {
        DVec3::from_slice(self.arm.end_transform().translation.vector.as_slice())
    }
}
