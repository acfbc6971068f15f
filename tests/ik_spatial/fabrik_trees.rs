use glam::{DQuat, DVec3};
use proptest::prelude::*;
use sinew::ik::{
    FabrikJoint, FabrikLimit, FabrikOptions, Outcome, Report, fabrik_tree_scratch_len,
    solve_fabrik_tree,
};
use sinew::math::{Dir3, Quat, Vec3};
use sinew::skeleton::NO_PARENT;
use sinew::{ErrorKind, Result};

use crate::common::*;
use crate::ik_spatial::fabrik_points::iterations;
use crate::ik_spatial::support::*;

#[derive(Clone, Debug, PartialEq)]
struct Tree {
    joints: Vec<FabrikJoint>,
    positions: Vec<Vec3>,
    rotations: Vec<Quat>,
}

impl Tree {
    fn new(joints: Vec<FabrikJoint>) -> Self {
        Self {
            positions: vec![Vec3::ZERO; joints.len()],
            rotations: vec![Quat::IDENTITY; joints.len()],
            joints,
        }
    }

    /// Equal bones, with a limit at the start of each.
    fn chain(bone: [f64; 3], limits: &[FabrikLimit]) -> Self {
        let joint = |(index, &limit): (usize, _)| {
            FabrikJoint::child((index as u16).checked_sub(1).unwrap_or(NO_PARENT), vec3(bone))
                .with_limit(limit)
        };
        Self::new(limits.iter().chain([&FabrikLimit::NONE]).enumerate().map(joint).collect())
    }

    fn solve(&mut self, targets: &[DVec3], options: FabrikOptions) -> Result<Report> {
        let targets: Vec<_> = targets.iter().copied().map(vec3).collect();
        let mut scratch = vec![0xdead_beef; fabrik_tree_scratch_len(self.joints.len())];
        solve_fabrik_tree(
            &self.joints,
            &targets,
            &options,
            &mut scratch,
            &mut self.positions,
            &mut self.rotations,
        )
    }

    /// Forward kinematics in f64.
    fn places(&self) -> Vec<DVec3> {
        let mut world: Vec<(DVec3, DQuat)> = Vec::new();
        for (joint, rotation) in self.joints.iter().zip(&self.rotations) {
            let (place, frame) = match world.get(usize::from(joint.parent)) {
                Some(&(place, frame)) => (place + frame * joint.offset.real(), frame),
                None => (self.positions[0].real(), DQuat::IDENTITY),
            };
            world.push((place, frame * joint.frame.real() * rotation.real()));
        }
        world.into_iter().map(|joint| joint.0).collect()
    }

    fn first_child(&self, joint: usize) -> Option<&FabrikJoint> {
        self.joints.iter().find(|child| usize::from(child.parent) == joint)
    }

    fn ends(&self) -> Vec<DVec3> {
        let is_end = |&(joint, _): &(usize, DVec3)| self.first_child(joint).is_none();
        self.places().into_iter().enumerate().filter(is_end).map(|end| end.1).collect()
    }

    fn degrees_about_z(&self, joint: usize) -> f64 {
        let turned = self.rotations[joint].real() * DVec3::X;
        turned.y.atan2(turned.x).to_degrees()
    }
}

fn hinge(min: f64, max: f64) -> FabrikLimit {
    FabrikLimit::hinge(Dir3::Z, degrees(min), degrees(max))
}

/// A limit as a kind (free, hinge, cone), an axis, and two angles in degrees.
type Limit = (u8, DVec3, f64, f64);

/// A joint as how far back its parent is, its offset, its frame, rest and present rotations, and its limit.
fn any_joint() -> impl Strategy<Value = (usize, DVec3, [DQuat; 3], Limit)> {
    let limit = (0..3_u8, any_direction(), -200.0..200.0, 0.0..179.0);
    (
        prop_oneof![4 => Just(1), 1 => 1..4_usize],
        any_direction(),
        prop::array::uniform3(any_rotation()),
        limit,
    )
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn lengths_and_limits_hold_and_the_ends_never_end_farther(
        reach in any_reach(), specs in prop::collection::vec(any_joint(), 2..9),
        targets in prop::array::uniform8(any_point(0.5)), most in 1..20_u32, free_root in any::<bool>(),
    ) {
        let mut tree = Tree::new(specs.iter().enumerate().map(|(index, &(back, line, [frame, rest, _], _))| {
            let parent = if index == 0 { NO_PARENT } else { index.saturating_sub(back) as u16 };
            let mut joint = FabrikJoint::child(parent, vec3(line * reach / specs.len() as f64));
            (joint.frame, joint.rest) = (quat(frame), quat(rest));
            joint
        }).collect());
        for (index, &(.., [_, _, rotation], (kind, axis, min, width))) in specs.iter().enumerate() {
            tree.rotations[index] = quat(rotation);
            tree.joints[index].limit = match kind {
                1 if tree.first_child(index).is_some() => FabrikLimit::hinge(dir3(axis), degrees(min), degrees(min + width)),
                2 if tree.first_child(index).is_some() => FabrikLimit::cone(dir3(axis), degrees(width)),
                _ => FabrikLimit::NONE,
            };
        }
        let targets: Vec<_> = targets[..tree.ends().len()].iter().map(|target| vec3(target * reach).real()).collect();
        let gaps = |tree: &Tree| -> Vec<f64> { tree.ends().iter().zip(&targets).map(|(end, target)| end.distance(*target)).collect() };
        let mut options = iterations(most);
        options.free_root = free_root;

        // The first solve starts from a pose that breaks the limits, and the second from a legal one.
        let mut last = f64::INFINITY;
        for _ in 0..2 {
            let report = tree.solve(&targets, options).unwrap();
            for (position, place) in tree.positions.iter().zip(tree.places()) {
                assert_near(position.real(), place, STEP + 2e-7 * reach);
            }
            for (index, &(.., (kind, axis, min, width))) in specs.iter().enumerate() {
                let (Some(child), rotation) = (tree.first_child(index), tree.rotations[index].real()) else { continue };
                if kind == 1 {
                    let middle = DQuat::from_axis_angle(axis, (min + width / 2.0).to_radians());
                    let turn = rotation * tree.joints[index].rest.real().inverse();
                    assert_near(turn * axis, axis, 1e-5);
                    prop_assert!(turn_between(turn, middle) <= (width / 2.0).to_radians() + 1e-5);
                } else if kind == 2 {
                    prop_assert!(angle(rotation * child.offset.real(), axis) <= width.to_radians() + 1e-5);
                }
            }
            let gaps = gaps(&tree);
            assert_true_report(report, gaps.iter().copied().fold(0.0, f64::max), 0.001, band(reach));
            let all = gaps.iter().map(|gap| gap * gap).sum::<f64>().sqrt();
            prop_assert!(all <= last + band(reach) || report.reached());
            prop_assert!(free_root || tree.positions[0] == Vec3::ZERO);
            last = all;
        }
    }
}

#[test]
fn a_straight_chain_bends_for_a_nearer_target() {
    for limit in [FabrikLimit::NONE, hinge(-90.0, 90.0), FabrikLimit::cone(Dir3::X, degrees(60.0))]
    {
        let report = Tree::chain([40.0, 0.0, 0.0], &[limit; 3])
            .solve(&[DVec3::X * 100.0], iterations(100))
            .unwrap();
        assert!(report.reached(), "{limit:?}: {report:?}");
    }
}

#[test]
fn a_hinged_chain_does_not_stop_short() {
    let mut arm = Tree::chain([50.0, 0.0, 0.0], &[hinge(-30.0, 30.0), hinge(0.0, 150.0)]);
    assert!(arm.solve(&[DVec3::new(29.88, 64.09, 0.0)], iterations(10)).unwrap().reached());
    assert!(
        (arm.degrees_about_z(0) - 20.0).abs() < 0.02
            && (arm.degrees_about_z(1) - 90.0).abs() < 0.02
    );
}

#[test]
fn a_hinges_range_may_span_half_a_turn() {
    let mut bone = Tree::chain([10.0, 0.0, 0.0], &[hinge(135.0, 225.0)]);
    for (asked, expected) in [(-170.0_f64, 190.0), (-100.0, 225.0)] {
        bone.solve(&[DQuat::from_rotation_z(asked.to_radians()) * DVec3::X * 10.0], iterations(10))
            .unwrap();
        assert!((bone.degrees_about_z(0).rem_euclid(360.0) - expected).abs() < 1e-3);
    }
}

#[test]
fn a_limit_does_not_creep_when_the_pose_is_fed_back() {
    let mut bone = Tree::chain([1.0, 0.0, 0.0], &[FabrikLimit::cone(Dir3::X, degrees(30.0))]);
    for _ in 0..1000 {
        assert_eq!(bone.solve(&[DVec3::Y], iterations(10)).unwrap().outcome, Outcome::OutOfReach);
        assert_near(bone.positions[1].real(), [0.75_f64.sqrt(), 0.5, 0.0], STEP);
    }
}

#[test]
fn a_chain_does_not_tremble_whether_or_not_it_reaches() {
    for target in [DVec3::new(60.0, 40.0, 0.0), DVec3::new(-300.0, 20.0, 50.0)] {
        let mut chain =
            Tree::chain([40.0, 0.0, 0.0], &[FabrikLimit::cone(Dir3::X, degrees(80.0)); 3]);
        (0..10).for_each(|_| _ = chain.solve(&[target], iterations(10)));
        let settled = chain.clone();
        for _ in 0..100 {
            chain.solve(&[target], iterations(10)).unwrap();
            assert_eq!(chain, settled);
        }
    }
}

#[test]
fn a_smooth_target_gives_no_jump_and_no_twist() {
    let mut tail = Tree::chain([0.0, 0.125, 0.0], &[FabrikLimit::cone(Dir3::Y, degrees(70.0)); 8]);
    for (frame, target) in smooth_path().enumerate() {
        let before = tail.rotations.clone();
        assert!(tail.solve(&[target], iterations(100)).unwrap().reached(), "{frame}");
        for (new, old) in tail.rotations.iter().zip(before) {
            assert!(frame == 0 || turn_between(new.real(), old.real()) < 0.1, "{frame}");
            assert!(new.real().y.abs() < 1e-5);
        }
    }
}

#[test]
fn each_end_of_a_tree_meets_its_own_target() {
    // A spine, a rigid pair of shoulders, and two arms.
    let offsets = [
        (0, [0, 3, 0]),
        (1, [0, 3, 0]),
        (2, [2, 1, 0]),
        (3, [3, 0, 0]),
        (4, [3, 0, 0]),
        (2, [-2, 1, 0]),
        (6, [-3, 0, 0]),
        (7, [-3, 0, 0]),
    ];
    let joints =
        offsets.map(|(parent, [x, y, z])| FabrikJoint::child(parent, Vec3::from_ints(x, y, z)));
    let mut body = Tree::new([FabrikJoint::ROOT].into_iter().chain(joints).collect());
    let targets = [DVec3::new(5.0, 3.0, 4.0), DVec3::new(-1.0, 8.0, 5.0)];
    assert!(body.solve(&targets, iterations(50)).unwrap().reached());
    assert_near(body.ends()[0], targets[0], 0.0011);
    assert_near(body.ends()[1], targets[1], 0.0011);

    let mut dragged = iterations(50);
    dragged.free_root = true;
    assert!(
        body.solve(&targets.map(|target| target + DVec3::X * 100.0), dragged).unwrap().reached()
    );
    assert!(body.positions[0].x > fx(80.0));
}

#[test]
fn a_joint_on_a_fork_lets_its_branch_turn_alone() {
    let [fork, up] = [Vec3::ZERO, Vec3::from_ints(0, 1, 0)];
    let joints = [(0, fork), (1, up), (0, fork), (3, up)]
        .map(|(parent, offset)| FabrikJoint::child(parent, offset));
    let mut pair = Tree::new([FabrikJoint::ROOT].into_iter().chain(joints).collect());
    assert!(pair.solve(&[DVec3::X, DVec3::Z], iterations(10)).unwrap().reached());
}

#[test]
fn refusals_name_their_cause_and_leave_the_pose_untouched() {
    let kind = |change: &dyn Fn(&mut Tree)| {
        let mut tree = Tree::chain([1.0, 0.0, 0.0], &[FabrikLimit::NONE; 2]);
        change(&mut tree);
        let before = tree.clone();
        let error = tree.solve(&[DVec3::ONE], iterations(10)).unwrap_err();
        assert_eq!(tree, before);
        (error.kind(), error.index())
    };
    assert_eq!(
        kind(&|tree| *tree = Tree::new(vec![FabrikJoint::ROOT])),
        (ErrorKind::ChainTooShort, None)
    );
    assert_eq!(
        kind(&|tree| *tree = Tree::chain([0.0; 3], &[FabrikLimit::NONE])),
        (ErrorKind::DegenerateChain, None)
    );
    assert_eq!(
        kind(&|tree| tree.joints[1].limit = hinge(10.0, -10.0)),
        (ErrorKind::InvalidLimit, Some(1))
    );
    assert_eq!(
        kind(&|tree| tree.joints[2].limit = hinge(0.0, 10.0)),
        (ErrorKind::InvalidLimit, Some(2))
    );
    assert_eq!(kind(&|tree| tree.joints[1].parent = 2), (ErrorKind::ParentOrder, Some(1)));
    assert_eq!(kind(&|tree| tree.joints[2].parent = 0), (ErrorKind::LengthMismatch, None));
    assert_eq!(
        kind(&|tree| tree.rotations[1] = Quat::from_bits([0; 4])),
        (ErrorKind::NotUnit, Some(1))
    );
    assert_eq!(
        kind(&|tree| tree.joints[1].offset.x = fx(30_000.0)),
        (ErrorKind::OutOfRange, Some(1))
    );
}

#[test]
fn hinges_about_two_axes_reach_most_targets() {
    let hinge = |index: usize| {
        FabrikLimit::hinge([Dir3::Z, Dir3::X][index % 2], degrees(-90.0), degrees(90.0))
    };
    let straight = Tree::chain([0.0, 1.0 / 7.0, 0.0], &[0, 1, 2, 3, 4, 5, 6].map(hinge));
    let reaches = |target: &DVec3| {
        let mut arm = straight.clone();
        arm.solve(&[*target], iterations(100)).unwrap();
        arm.places()[7].distance(*target) <= 0.001 + STEP
    };
    assert!(smooth_path().step_by(10).filter(reaches).count() >= 80);
}
