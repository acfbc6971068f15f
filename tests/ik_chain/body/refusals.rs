//! Bad input is named, and changes nothing.

use sinew::ErrorKind::{self, *};
use sinew::ik::{BodyOptions, Goal, GoalReport, solve_body};
use sinew::math::{Angle, Dir3, Fx, Quat, Vec3};
use sinew::skeleton::{Articulation, Coupling, JointMotion, JointValue, NO_PARENT, Rig3};

use super::model::*;
use super::options;
use crate::common::*;

type Fault = (ErrorKind, Option<usize>);

fn fault<T>(result: sinew::Result<T>) -> Fault {
    result.map(drop).map_err(|error| (error.kind(), error.index())).unwrap_err()
}

#[test]
fn a_bad_motion_or_coupling_is_named() {
    let mut body = Body::default();
    let limited = ([1.0, 0.0, 0.0], hinge(Dir3::Z, 0, 60));
    body.limb(NO_PARENT, &[limited, limited, limited, ([0.0; 3], JointMotion::FREE)]);
    let rig = Rig3::new(&body.joints).unwrap();
    assert_eq!(fault(Articulation::new(rig, &body.motions[1..])), (LengthMismatch, None));
    for (motion, kind) in [
        (hinge(Dir3::ZERO, 0, 1), ZeroLength),
        (hinge(Dir3::X, 1, 0), InvalidLimit),
        (ball(Dir3::X, 181, 0), InvalidLimit),
        (JointMotion::slide(Dir3::X, Fx::ZERO, Fx::MAX), InvalidLimit),
    ] {
        let motions = [JointMotion::FIXED, motion, JointMotion::FIXED, JointMotion::FIXED];
        assert_eq!(fault(Articulation::new(rig, &motions)), (kind, Some(1)));
    }

    let (good, zero) = (gear(1, 0, 1.0, 0.0), JointValue::ZERO);
    for (rows, expected) in [
        ([good, gear(2, 6, 1.0, 0.0)], (IndexOutOfRange, Some(1))),
        ([good, gear(3, 0, 1.0, 0.0)], (InvalidCoupling, Some(1))),
        ([good, Coupling::new(2, 0, zero, zero, zero)], (InvalidCoupling, Some(1))),
        ([good, gear(0, 1, 1.0, 0.0)], (CouplingCycle, Some(0))),
        ([good, gear(2, 2, 1.0, 0.0)], (CouplingCycle, Some(1))),
        ([good, gear(2, 1, -1.0, -10.0)], (InvalidLimit, Some(0))),
    ] {
        assert_eq!(fault(body.articulation().with_couplings(&rows)), expected);
    }
}

#[test]
fn a_bad_goal_or_option_is_named_and_changes_nothing() {
    let (body, tip) = arm();
    let good = Goal::position(tip, vec3([0.2, 0.5, 0.2]));
    let refusal =
        |body: &Body, goal: Goal, options: BodyOptions<'_>, spare: usize, report_count: usize| {
            let (mut values, mut scratch) = (vec![angle(179.0); 7], body.scratch(2));
            let reports = &mut vec![GoalReport::default(); report_count];
            let result = solve_body(
                &body.articulation(),
                &[good, goal],
                &options,
                &mut scratch[spare..],
                &mut values,
                reports,
            );
            assert_eq!(values, [angle(179.0); 7]);
            fault(result)
        };
    let far = Vec3::splat(Fx::MAX);
    for (goal, kind) in [
        (Goal::position(8, Vec3::ZERO), IndexOutOfRange),
        (Goal::position(tip, far), OutOfRange),
        (good.with_offset(far), OutOfRange),
        (good.with_weight(-Fx::ONE), OutOfRange),
        (Goal::orientation(tip, Quat::from_bits([0; 4])), NotUnit),
        (Goal::direction(tip, Dir3::X, Dir3::ZERO), ZeroLength),
        (Goal::aim(tip, Dir3::ZERO, Vec3::ZERO), ZeroLength),
        (Goal::pole(3, 1, tip, Vec3::ZERO), NotDescendant),
    ] {
        assert_eq!(refusal(&body, goal, BodyOptions::new(), 0, 2), (kind, Some(1)));
    }
    for (options, expected) in [
        (options(|options| options.max_turn = Some(Angle::ZERO)), (InvalidOption, None)),
        (options(|options| options.posture = Some(&[])), (LengthMismatch, None)),
        (options(|options| options.locked = &[0, 8]), (IndexOutOfRange, Some(1))),
    ] {
        assert_eq!(refusal(&body, good, options, 0, 2), expected);
    }
    assert_eq!(refusal(&body, good, BodyOptions::new(), 1, 2), (BufferTooSmall, None));
    assert_eq!(refusal(&body, good, BodyOptions::new(), 0, 1), (LengthMismatch, None));

    let mut remote = body.clone();
    remote.motions.swap(0, 7);
    (remote.joints[0].rest.position, remote.joints[1].rest.position) =
        (vec3([9000.0; 3]), vec3([9000.0; 3]));
    assert_eq!(refusal(&remote, good, BodyOptions::new(), 0, 2), (OutOfRange, Some(1)));
}
