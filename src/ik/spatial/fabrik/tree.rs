//! FABRIK on joints that have rotations: limits, twist, and trees with several targets.

use super::nodes::{
    BEST, BONE, FIRST_CHILD, LOCAL, NEXT_SIBLING, Nodes, POSITION, REACH, TARGET, TWIST, WORDS,
};
use super::passes::{Tree, swing_from_rest};
use super::search::{Search, gap_to_beat};
use super::{FabrikJoint, FabrikOptions};
use crate::error::{ErrorKind, Result, ensure};
use crate::ik::Report;
use crate::ik::spatial::joint_space::point;
use crate::math::work::{BlockExponent, V3};
use crate::math::{Fx, Quat, Vec3};
use crate::skeleton::NO_PARENT;

/// The words of scratch that [`solve_fabrik_tree`] needs; saturated.
pub const fn fabrik_tree_scratch_len(joint_count: usize) -> usize {
    joint_count.saturating_mul(WORDS)
}

/// Rotates the joints of a chain or a tree so that each end meets its target. An end is a joint with
/// no child, and `targets` has one for each, in the order of the joints.
///
/// `rotations` holds each joint's local rotation, before and after. The first of `positions` is
/// where the root is; all of them are written. The report gives the largest distance.
///
/// Lengths and limits hold in every result. From a legal pose, the sum of the squared distances
/// never grows, and a pose that is already within the tolerance keeps its bits. A ball keeps its
/// twist about its bone, unless it is a fork or the next joint is a hinge. With limits, FABRIK can
/// come to rest short of a target that could be reached, and reports it as out of reach:
/// [`solve_chain`](crate::ik::solve_chain) is the better solver for a limited chain.
///
/// ```
/// use sinew::ik::{FabrikJoint, FabrikLimit, FabrikOptions, solve_fabrik_tree, fabrik_tree_scratch_len};
/// use sinew::math::{Angle, Dir3, Quat, Vec3};
///
/// const BONE: Vec3 = Vec3::from_ints(0, 1, 0);
/// const CONE: FabrikLimit = FabrikLimit::cone(Dir3::Y, Angle::degrees(60));
/// static TAIL: [FabrikJoint; 4] = [
///     FabrikJoint::ROOT.with_limit(CONE),
///     FabrikJoint::child(0, BONE).with_limit(CONE),
///     FabrikJoint::child(1, BONE).with_limit(CONE),
///     FabrikJoint::child(2, BONE),
/// ];
///
/// let (mut positions, mut rotations) = ([Vec3::ZERO; 4], [Quat::IDENTITY; 4]);
/// let mut scratch = [0; fabrik_tree_scratch_len(4)];
/// let (targets, options) = ([Vec3::from_ints(2, 1, 1)], FabrikOptions::new());
/// let report = solve_fabrik_tree(&TAIL, &targets, &options, &mut scratch, &mut positions, &mut rotations)?;
/// assert!(report.reached());
/// # Ok::<(), sinew::Error>(())
/// ```
///
/// # Errors
/// `ChainTooShort` under two joints; `DegenerateChain` if no bone has a length; `InvalidLimit`,
/// `ParentOrder` and `NotUnit`, with the joint; `OutOfRange` for a point, given or computed, or a
/// reach of 32768 or more; `TooLarge`, `LengthMismatch`, `BufferTooSmall`, `InvalidOption`.
pub fn solve_fabrik_tree(
    joints: &[FabrikJoint],
    targets: &[Vec3],
    options: &FabrikOptions,
    scratch: &mut [u32],
    positions: &mut [Vec3],
    rotations: &mut [Quat],
) -> Result<Report> {
    options.check()?;
    let count = joints.len();
    ensure(count >= 2, ErrorKind::ChainTooShort.of(&c"joints"))?;
    ensure(count <= NO_PARENT.into(), ErrorKind::TooLarge.of(&c"joints"))?;
    ensure(positions.len() == count, ErrorKind::LengthMismatch.of(&c"positions"))?;
    ensure(rotations.len() == count, ErrorKind::LengthMismatch.of(&c"rotations"))?;
    let words = scratch.as_chunks_mut().0.get_mut(..count);
    let mut nodes = Nodes(words.ok_or(ErrorKind::BufferTooSmall.of(&c"scratch"))?);
    let root = point(positions.first().copied().unwrap_or_default(), &c"root")?;
    let reach = link(&mut nodes, joints)?;
    load_rotations(&mut nodes, joints, rotations)?;
    let tolerance = options.tolerance_at(reach);
    let (extent, too_far) = survey_targets(&nodes, targets, root, tolerance)?;

    // The tree is posed at a scaling of its own, which far targets cannot coarsen.
    let own_scaling = BlockExponent::fitting(reach.0 as u32, 29);
    let scaling = BlockExponent::fitting(extent | reach.0 as u32, 27);
    let mut tree = Tree {
        joints,
        nodes,
        scaling: own_scaling,
        free_root: options.free_root,
        best_root: V3::ZERO,
    };
    tree.pose(V3::ZERO);
    let (mut root, mut search) = (root.to_vec(), Search::NONE);
    if tree.distances(root, targets).any(|distance| distance > tolerance) {
        let gaps = tree.distances(root, targets).map(|distance| gap_to_beat(distance, scaling));
        let to_beat = gaps.fold(0, u64::saturating_add);
        tree.start(root, targets, scaling);
        search = Search::run(&mut tree, to_beat, tolerance, scaling, options.max_iterations);
        root += scaling.offset_out(tree.best_root).to_vec();
        tree.finish(own_scaling);
    }

    if let Some(joint) = (0..count).find(|&joint| !tree.position(root, joint).in_range()) {
        return Err(ErrorKind::OutOfRange.at(&c"joint", joint));
    }
    for (joint, (position, rotation)) in positions.iter_mut().zip(rotations).enumerate() {
        (*position, *rotation) = (tree.position(root, joint), tree.nodes.get(joint, LOCAL));
    }
    let distance = tree.distances(root, targets).max().unwrap_or_default();
    Ok(search.report(distance, tolerance, search.stuck || (too_far && !options.free_root)))
}

/// Checks the hierarchy, notes each joint's children and bone, and gives the longest reach.
fn link(nodes: &mut Nodes, joints: &[FabrikJoint]) -> Result<Fx> {
    let mut longest = 0;
    for (index, joint) in joints.iter().enumerate() {
        let (parent, fault) =
            (usize::from(joint.parent), |kind: ErrorKind| kind.at(&c"joint", index));
        ensure(
            if index == 0 { joint.parent == NO_PARENT } else { parent < index },
            fault(ErrorKind::ParentOrder),
        )?;
        ensure(joint.reserved_is_clear(), fault(ErrorKind::ReservedNotZero))?;
        ensure(joint.frame.is_unit() && joint.rest.is_unit(), fault(ErrorKind::NotUnit))?;
        let length = if index == 0 { 0 } else { V3::from(joint.offset).length() };
        let reach = nodes.get(parent, REACH).saturating_add(length);
        ensure(reach <= i32::MAX as u32, ErrorKind::OutOfRange.of(&c"reach"))?;
        longest = longest.max(reach);
        nodes.set(index, REACH, reach);
        nodes.set(index, FIRST_CHILD, 0);
        nodes.set(index, BONE, V3::ZERO);
    }
    for (index, joint) in joints.iter().enumerate().skip(1).rev() {
        let parent = usize::from(joint.parent);
        nodes.set(index, NEXT_SIBLING, nodes.get(parent, FIRST_CHILD));
        nodes.set(parent, FIRST_CHILD, index as u32);
        if let Some(bone) = V3::from(joint.offset).direction() {
            nodes.set(parent, BONE, bone);
        }
    }
    ensure(longest > 0, ErrorKind::DegenerateChain.of(&c"joints")).map(|()| Fx(longest as i32))
}

/// Checks the limits, and starts from the legal rotations nearest to the caller's.
fn load_rotations(nodes: &mut Nodes, joints: &[FabrikJoint], rotations: &[Quat]) -> Result<()> {
    for (index, (joint, rotation)) in joints.iter().zip(rotations).enumerate() {
        let bone = nodes.get(index, BONE);
        let valid = joint.limit.is_valid(!nodes.is_end(index), bone != V3::ZERO);
        ensure(valid, ErrorKind::InvalidLimit.at(&c"joint", index))?;
        let rotation = rotation.checked_unit().ok_or(ErrorKind::NotUnit.at(&c"rotation", index))?;
        let local = joint.hold(rotation, bone);
        nodes.set(index, LOCAL, local);
        nodes.set(index, BEST, local);
        nodes.set(index, TWIST, swing_from_rest(joint, local, bone).inverse().compose(local));
    }
    Ok(())
}

/// Checks the targets. Gives their extent about the root, and whether one is beyond its end's reach.
fn survey_targets(nodes: &Nodes, targets: &[Vec3], root: V3, tolerance: Fx) -> Result<(u32, bool)> {
    ensure(nodes.ends().count() == targets.len(), ErrorKind::LengthMismatch.of(&c"targets"))?;
    let (mut extent, mut too_far) = (0, false);
    for (index, (end, &target)) in nodes.ends().zip(targets).enumerate() {
        ensure(target.in_range(), ErrorKind::OutOfRange.at(&c"target", index))?;
        let offset = V3::from(target) - root;
        extent |= offset.extent();
        too_far |= offset.length() > nodes.get(end, REACH) + tolerance.0 as u32;
    }
    Ok((extent, too_far))
}

impl Tree<'_> {
    /// Where a joint is in the targets' space, saturated.
    fn position(&self, root: Vec3, joint: usize) -> Vec3 {
        root + self.scaling.offset_out(self.nodes.get(joint, POSITION)).to_vec()
    }

    fn distances(&self, root: Vec3, targets: &[Vec3]) -> impl Iterator<Item = Fx> {
        self.nodes
            .ends()
            .zip(targets)
            .map(move |(end, &target)| self.position(root, end).distance(target))
    }

    /// Changes to the scaling of the search, which holds the targets too.
    fn start(&mut self, root: Vec3, targets: &[Vec3], scaling: BlockExponent) {
        self.scaling = scaling;
        let mut targets = targets.iter();
        for joint in 0..self.joints.len() {
            if self.nodes.is_end(joint)
                && let Some(&target) = targets.next()
            {
                self.nodes.set(joint, TARGET, scaling.offset_in((target - root).into()));
            }
        }
        self.pose(V3::ZERO);
    }

    /// Takes the best pose, with its root as origin.
    fn finish(&mut self, scaling: BlockExponent) {
        self.scaling = scaling;
        (0..self.joints.len())
            .for_each(|joint| self.nodes.set(joint, LOCAL, self.nodes.get(joint, BEST)));
        self.pose(V3::ZERO);
    }
}
