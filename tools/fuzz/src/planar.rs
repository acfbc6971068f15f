//! The 2D solvers and the skeleton editor.

use glam::DVec2;
use sinew::Result;
use sinew::ik::{self, Ccd2Options, Modifier2, Report, TwoBone2Options};
use sinew::math::{Angle, FloatEdge, Fx, Vec2};
use sinew::skeleton::*;

use crate::input::{Input, STEP, guarded};

/// Solves a random skeleton directly and through a modifier, which must agree. Only rotations
/// change, and the report is of the pose as written.
fn solve_skeleton(
    input: &mut Input,
    solve: impl Fn(&mut Skeleton2, u16, Vec2) -> Result<Report>,
    modifier: impl Fn(&Skeleton2, u16, Vec2) -> Result<Modifier2>,
) -> Result<(Vec<Bone2>, Vec<BonePose2>)> {
    let count = 2 + input.below(5);
    let bones: Vec<Bone2> = (input.parents(count).into_iter())
        .map(|parent| {
            let bone = Bone2::new(parent, input.transform2(), input.coordinate());
            input.maybe(Input::range).map_or(bone, |[min, max]| bone.with_limits(min, max))
        })
        .collect();
    let rig = Rig2::new(&bones)?
        .with_inheritance(input.pick(&[Inheritance::Matrix, Inheritance::Components]));
    let posed = |bone| BonePose2 {
        angle: input.maybe(Input::angle).unwrap_or_default(),
        ..BonePose2::at_rest(bone)
    };
    let start: Vec<BonePose2> = bones.iter().map(posed).collect();
    let (place, tip, target) = (input.transform2(), count as u16 - 1, input.vec2());

    let (mut pose, mut stacked) = (start.clone(), start.clone());
    let report = guarded(&mut pose, |pose| {
        solve(&mut Skeleton2::new(rig, pose)?.with_transform(place), tip, target)
    })?;
    let mut skeleton = Skeleton2::new(rig, &mut stacked)?.with_transform(place);
    let (stack, mut reports) = ([modifier(&skeleton, tip, target).unwrap()], [None]);
    ik::run_modifiers2(
        &mut skeleton,
        &stack,
        &mut [0; ik::modifiers2_scratch_len(6, 6)],
        Some(&mut reports),
    )
    .unwrap();
    assert_eq!((skeleton.pose(), reports), (&pose[..], [Some(report)]));

    for (before, after) in start.iter().zip(&pose) {
        assert_eq!(
            BonePose2 { local: after.local.with_rotation(before.local.rotation), ..*after },
            *before
        );
    }
    if let Ok(end) = skeleton.world_tip(tip) {
        let distance = end.distance(target).to_f64();
        let longest = pose
            .iter()
            .map(|bone| bone.local.position.length().max(bone.length.abs()))
            .max()
            .unwrap();
        let slack = 1e-3 * (distance + longest.to_f64()) + 16.0 * STEP;
        assert!((distance - report.distance.to_f64()).abs() <= slack, "{report:?}, but {distance}");
    }
    Ok((bones, pose))
}

/// A bare limb comes as near as geometry allows.
pub fn two_bone2(input: &mut Input) -> Result<()> {
    let (upper, lower, target, flip) = (input.length(), input.length(), input.vec2(), input.flag());
    let limb = ik::solve_two_bone2(upper, lower, target, flip)?;
    let (upper, lower, target) = (upper.to_f64(), lower.to_f64(), DVec2::from(target.to_f64()));
    let tip = DVec2::from_angle(limb.upper.to_f64())
        .rotate(DVec2::X * upper + DVec2::from_angle(limb.lower.to_f64()) * lower);
    let least =
        (target.length() - upper - lower).max((upper - lower).abs() - target.length()).max(0.0);
    assert!(tip.distance(target) <= least + 1e-5 * (upper + lower) + 4.0 * STEP, "{limb:?}");

    let mut options = TwoBone2Options::new();
    (options.flip, options.mix) = (flip, input.share());
    let above = |skeleton: &Skeleton2, tip| skeleton.rig().parent(tip).unwrap();
    solve_skeleton(
        input,
        |skeleton, tip, target| {
            ik::solve_two_bone2_pose(skeleton, above(skeleton, tip), tip, target, &options)
        },
        |skeleton, tip, target| {
            Modifier2::two_bone(skeleton, above(skeleton, tip), tip, target, &options)
        },
    )
    .map(drop)
}

/// The bones that turn end within their limits.
pub fn ccd2(input: &mut Input) -> Result<()> {
    let mut options = Ccd2Options::new();
    (options.chain_length, options.max_iterations) =
        (1 + input.below(6) as u16, 1 + input.below(20) as u32);
    options.tolerance = input.maybe(Input::length).unwrap_or(Fx::ZERO);
    options.mix = input.share();
    let (bones, pose) = solve_skeleton(
        input,
        |skeleton, tip, target| {
            ik::solve_ccd2(skeleton, tip, target, &options, &mut [0; ik::ccd2_scratch_len(6)])
        },
        |skeleton, tip, target| Modifier2::ccd(skeleton, tip, target, &options),
    )?;
    let chain =
        Rig2::new(&bones)?.path_to_root(bones.len() as u16 - 1).take(options.chain_length.into());
    for bone in chain.map(usize::from).filter(|_| options.mix == Fx::ONE) {
        let Some((min, max)) = bones[bone].limits() else { continue };
        let past_min = i64::from(pose[bone].turn().to_bits()) - i64::from(min.to_bits());
        let width = i64::from(max.to_bits()) - i64::from(min.to_bits());
        assert!(past_min.rem_euclid(Angle::TURN.to_bits().into()) <= width, "bone {bone}");
    }
    Ok(())
}

/// After any edits, each node has the parent that a plain list gives it, and bones are in pre-order.
pub fn editor2(input: &mut Input) -> Result<()> {
    let mut owned = OwnedSkeleton2::<12>::default();
    let (mut editor, mut known) = (owned.edit(), vec![NodeId::SKELETON]);
    let mut parents: Vec<(NodeId, NodeId)> = Vec::new();
    for _ in 0..input.below(40) {
        let (node, other) = (input.pick(&known), input.pick(&known));
        let added = match input.below(6) {
            0..3 => editor.add_bone(node, "bone", input.transform2(), input.length()).ok(),
            3 => editor.add_group(node, "group").ok(),
            4 if editor.reparent(node, other).is_ok() => {
                parents.iter_mut().filter(|link| link.0 == node).for_each(|link| link.1 = other);
                None
            }
            5 if editor.remove(node).is_ok() => {
                let mut gone = vec![node];
                while let Some(at) =
                    parents.iter().position(|link| gone.contains(&link.0) || gone.contains(&link.1))
                {
                    gone.push(parents.remove(at).0);
                }
                None
            }
            _ => None,
        };
        known.extend(added);
        parents.extend(added.map(|added| (added, node)));
        assert_eq!(editor.nodes().count(), parents.len());
        assert!(parents.iter().all(|&(node, parent)| editor.info(node).unwrap().parent == parent));
        let skeleton = editor.skeleton(Inheritance::Matrix);
        let rig = Rig2::new(skeleton.rig().bones()).unwrap();
        for bone in 1..rig.bones().len() as u16 {
            assert!(
                rig.parent(bone)
                    .is_none_or(|parent| rig.path_to_root(bone - 1).any(|above| above == parent))
            );
        }
    }
    Ok(())
}
