//! Chains cut out of a tree.

use glam::DAffine3;
use sinew::ErrorKind;
use sinew::ik::{Chain, ChainJoint};
use sinew::math::{Dir3, Vec3};
use sinew::skeleton::{JointKind, JointMotion, NO_PARENT};

use super::model::*;
use crate::common::*;
use crate::ik_chain::model::{Random, tip};

fn cut(body: &Body, base: u16, tip: u16) -> sinew::Result<(Vec<ChainJoint>, Vec<u16>)> {
    let room = body.joints.len() + 1;
    let (mut joints, mut sources) = (vec![ChainJoint::fixed(Vec3::ZERO); room], vec![0; room]);
    let count = Chain::cut(&body.articulation(), base, tip, &mut joints, &mut sources)?;
    Ok((joints[..count].to_vec(), sources[..count].to_vec()))
}

#[test]
fn a_chain_between_any_two_joints_moves_as_the_tree_does() {
    let (mut random, mut chains) = (Random(6), 0);
    for case in 0..300 {
        let mut body = odd_body(&mut random, 12, 10.0);
        body.couplings.clear();
        for (joint, motion) in body.joints.iter_mut().zip(&mut body.motions) {
            joint.rest.scale = Vec3::ONE;
            if motion.kind().value_count() > 1
                && (case % 4 != 0 || motion.kind() != JointKind::Ball)
            {
                *motion = JointMotion::FIXED;
            }
        }
        let end = random.between(0.0, 12.0) as u16;
        let base = if case % 4 == 0 { NO_PARENT } else { random.between(0.0, 12.0) as u16 };
        let (joints, sources) = match cut(&body, base, end) {
            Err(error) if error.kind() == ErrorKind::DegenerateChain => continue,
            chain => chain.unwrap(),
        };
        let values = body.random_values(&mut random);
        let own = sources[..sources.len() - 1]
            .iter()
            .flat_map(|&joint| body.articulation().value_range(joint).unwrap());
        let (position, rotation) =
            tip(&joints, &own.map(|index| values[index]).collect::<Vec<_>>());
        let frames = body.frames(&values);
        let exact = frames.get(usize::from(base)).map_or(DAffine3::IDENTITY, DAffine3::inverse)
            * frames[usize::from(end)];
        assert!(
            DAffine3::from_rotation_translation(rotation, position).abs_diff_eq(exact, 6.0 * STEP)
        );
        chains += 1;
    }
    assert!(chains > 200);
}

#[test]
fn couplings_narrow_a_chain_or_forbid_it() {
    let mut body = Body::default();
    for parent in [NO_PARENT, NO_PARENT, NO_PARENT, 2] {
        body.add(parent, [1.0, 0.0, 0.0], hinge(Dir3::Z, -60, 60));
    }
    body.couplings = vec![gear(1, 0, 3.0, 0.0), gear(2, 0, -1.0, 10.0), gear(3, 1, 1.0, 0.0)];
    for (joint, limits) in [(0, [-20.0, 20.0]), (2, [-10.0, 30.0])] {
        let row = cut(&body, NO_PARENT, joint).unwrap().0[0];
        assert!(farthest(&[row.min, row.max], &limits.map(angle)) < 0.001);
    }
    let error = cut(&body, NO_PARENT, 3).unwrap_err();
    assert_eq!((error.kind(), error.index()), (ErrorKind::Duplicate, Some(2)));
}

#[test]
fn what_a_chain_cannot_hold_is_named() {
    let Human { mut body, hands, head, .. } = Human::new(JointMotion::FLOATING);
    let fault = |body: &Body, base, tip| {
        cut(body, base, tip).map(drop).map_err(|error| (error.kind(), error.index()))
    };
    assert_eq!(fault(&body, 0, hands[0]), Ok(()));
    assert_eq!(fault(&body, NO_PARENT, hands[0]), Err((ErrorKind::InvalidLimit, Some(0))));
    assert_eq!(fault(&body, head, hands[0]), Err((ErrorKind::InvalidLimit, Some(head.into()))));
    assert_eq!(fault(&body, 0, 99), Err((ErrorKind::IndexOutOfRange, None)));
    body.joints[2].rest.scale = vec3([2.0; 3]);
    assert_eq!(fault(&body, 0, hands[0]), Err((ErrorKind::OutOfRange, Some(2))));
}
