//! The body solver's two calls.

use super::goal::Goal;

use super::options::BodyOptions;
use super::report::{GoalOutcome, GoalReport};
use super::scratch::{IslandScratch, Node, Scratch};
use super::stepper::Stepper;
use super::tree::{Request, length_count, prepare, values_from};
use crate::error::{ErrorKind, Result, ensure};
use crate::ik::{Outcome, Report};
use crate::math::{Fx, Transform3};
use crate::skeleton::articulation::checked_local;
use crate::skeleton::{Articulation, JointValue};

/// How far reading a pose's values can put one past a limit that it was set to.
const READING_NOISE: u32 = 8;

/// Moves an articulation's `values` so that it meets the goals, starting from the pose they hold.
///
/// The values are first [brought within limits and couplings](Articulation::apply_limits), and stay
/// there. Goals in conflict give way by priority, and within one priority by weight, where an angle
/// counts as an arc on a lever of a quarter of the limb's length. What freedom is left keeps the
/// pose near the [posture](BodyOptions::posture). Joints that no goal depends on are left alone, and
/// a pose that cannot be bettered keeps its bits.
///
/// `reports` has one element for each goal, or none. The result is [`Outcome::Reached`] if every
/// goal that has a weight is, and has the largest distance that is left of their positions.
///
/// ```
/// use sinew::ik::{BodyOptions, Goal, GoalOutcome, GoalReport, Priority, body_scratch_len, solve_body};
/// use sinew::math::{Angle, Dir3, Vec3};
/// use sinew::skeleton::{Articulation, Joint3, JointMotion, JointValue, Rig3};
///
/// // A waist, and two arms of one joint each.
/// static JOINTS: [Joint3; 5] = [
///     Joint3::root(Vec3::ZERO),
///     Joint3::child(0, Vec3::from_ints(0, 2, 0)),
///     Joint3::child(1, Vec3::from_ints(1, 0, 0)),
///     Joint3::child(0, Vec3::from_ints(0, 2, 0)),
///     Joint3::child(3, Vec3::from_ints(-1, 0, 0)),
/// ];
/// const HINGE: JointMotion = JointMotion::hinge(Dir3::Z, Angle::degrees(-80), Angle::degrees(80));
/// static MOTIONS: [JointMotion; 5] = [HINGE, HINGE, JointMotion::FIXED, HINGE, JointMotion::FIXED];
///
/// let body = Articulation::new(Rig3::new(&JOINTS)?, &MOTIONS)?;
/// let goals = [
///     Goal::position(2, Vec3::from_ints(2, 1, 0)),
///     Goal::position(4, Vec3::from_ints(-2, 1, 0)).with_priority(Priority::Low),
/// ];
/// let (mut values, mut reports) = ([JointValue::ZERO; 3], [GoalReport::default(); 2]);
/// let mut scratch = [0; body_scratch_len(5, 3, 2)];
/// solve_body(&body, &goals, &BodyOptions::new(), &mut scratch, &mut values, &mut reports)?;
/// assert_eq!(reports.map(|goal| goal.outcome), [GoalOutcome::Reached, GoalOutcome::HeldByGoals]);
/// # Ok::<(), sinew::Error>(())
/// ```
///
/// # Errors
/// `InvalidOption`; `TooLarge` past [`Goal::MAX_COUNT`]; `BufferTooSmall` for `scratch`;
/// `LengthMismatch`. With a goal's or a joint's index: `IndexOutOfRange`, `OutOfRange`, `NotUnit`,
/// `ZeroLength`, or `NotDescendant` for a pole.
pub fn solve_body(
    articulation: &Articulation<'_>,
    goals: &[Goal],
    options: &BodyOptions<'_>,
    scratch: &mut [u32],
    values: &mut [JointValue],
    reports: &mut [GoalReport],
) -> Result<Report> {
    solve_with(articulation, goals, options, scratch, &mut Posed::Values(values), reports)
}

/// [`solve_body`] over a pose, such as a frame of an animation, which is then the default posture.
///
/// Only what the joints' degrees of freedom can change is changed. So the pose's scales, positions
/// and fixed joints are kept, as is any rotation of a hinge about another axis than its own.
///
/// # Errors
/// As for [`solve_body`].
pub fn solve_body_pose(
    articulation: &Articulation<'_>,
    goals: &[Goal],
    options: &BodyOptions<'_>,
    scratch: &mut [u32],
    pose: &mut [Transform3],
    reports: &mut [GoalReport],
) -> Result<Report> {
    solve_with(articulation, goals, options, scratch, &mut Posed::Pose(pose), reports)
}

/// What a call starts from, and changes.
pub(crate) enum Posed<'a> {
    Values(&'a mut [JointValue]),
    Pose(&'a mut [Transform3]),
}

/// Either call, with reports in any form.
#[inline(always)]
pub(crate) fn solve_with<R: From<GoalReport>>(
    articulation: &Articulation<'_>,
    goals: &[Goal],
    options: &BodyOptions<'_>,
    scratch: &mut [u32],
    posed: &mut Posed<'_>,
    reports: &mut [R],
) -> Result<Report> {
    check(articulation, goals, options, reports.len())?;
    let (joint_count, value_count) = (articulation.motions().len(), articulation.value_count());
    let scratch = Scratch::new(scratch, joint_count, value_count, goals.len());
    let Scratch { nodes, joint_of_value, incoming, values, mut island } =
        scratch.ok_or(ErrorKind::BufferTooSmall.of(&c"scratch"))?;
    let pose = match &*posed {
        Posed::Values(given) => {
            articulation.check_values(given)?;
            copy(given, values);
            None
        }
        Posed::Pose(pose) => {
            articulation.to_values(pose, incoming)?;
            copy(incoming, values);
            Some((&**pose, &*incoming))
        }
    };
    articulation.apply_limits(values)?;
    let request = Request { articulation, goals, options, pose };
    let mut sink = |index: usize, goal: GoalReport| {
        if let Some(slot) = reports.get_mut(index) {
            *slot = goal.into();
        }
    };
    let report = solve_all(&request, nodes, joint_of_value, &mut island, values, &mut sink)?;
    match posed {
        Posed::Values(given) => copy(values, given),
        Posed::Pose(pose) => write_pose(articulation, nodes, incoming, values, pose),
    }
    Ok(report)
}

#[inline(never)]
fn check(
    articulation: &Articulation<'_>,
    goals: &[Goal],
    options: &BodyOptions<'_>,
    report_count: usize,
) -> Result<()> {
    options.check(articulation)?;
    ensure(goals.len() <= Goal::MAX_COUNT, ErrorKind::TooLarge.of(&c"goals"))?;
    ensure(
        report_count == 0 || report_count == goals.len(),
        ErrorKind::LengthMismatch.of(&c"reports"),
    )?;
    for (index, goal) in goals.iter().enumerate() {
        goal.fault(&articulation.rig()).map_or(Ok(()), |kind| Err(kind.at(&c"goal", index)))?;
    }
    Ok(())
}

fn copy(from: &[JointValue], to: &mut [JointValue]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to = *from);
}

/// Solves every island, and again where slides had so far to go that one scale could not also
/// serve the links.
#[inline(never)]
fn solve_all(
    request: &Request<'_>,
    nodes: &mut [Node],
    joint_of_value: &mut [u32],
    scratch: &mut IslandScratch<'_>,
    values: &mut [JointValue],
    sink: &mut dyn FnMut(usize, GoalReport),
) -> Result<Report> {
    let mut last: Option<Report> = None;
    loop {
        if let Err(error) = prepare(request, values, nodes, joint_of_value) {
            return last.ok_or(error);
        }
        let spent = last.map_or(0, |report| report.iterations);
        let (report, is_coarse) =
            solve_islands(request, nodes, joint_of_value, scratch, values, spent, sink);
        if !is_coarse || last.is_some() || request.options.is_step_limited() {
            return Ok(report);
        }
        last = Some(report);
    }
}

/// Also returns whether any island's scale was coarse. Each has `spent` iterations behind it.
#[inline(always)]
fn solve_islands(
    request: &Request<'_>,
    nodes: &mut [Node],
    joint_of_value: &[u32],
    scratch: &mut IslandScratch<'_>,
    values: &mut [JointValue],
    spent: u32,
    sink: &mut dyn FnMut(usize, GoalReport),
) -> (Report, bool) {
    let (mut report, mut is_coarse) = (Report::new(Outcome::Reached, Fx::ZERO, 0), false);
    for (index, goal) in request.goals.iter().enumerate() {
        let label_of =
            |goal: &Goal| nodes.get(usize::from(goal.joint)).map_or(0, |node| node.island);
        let label = label_of(goal);
        if request.goals.iter().take(index).any(|earlier| label_of(earlier) == label) {
            continue;
        }
        let mut made = Stepper::new(request, label, nodes, joint_of_value, scratch);
        let Some(stepper) = made.as_mut() else { continue };
        stepper.iterations = spent;
        stepper.island.scale_in();
        stepper.island.load(values);
        let is_final = stepper.solve();
        stepper.island.store(values);
        is_coarse |= stepper.island.space.is_coarse;
        report.iterations = report.iterations.max(stepper.iterations);
        stepper.report(is_final, &mut |index, goal| {
            if request.goals.get(index).is_some_and(|goal| goal.weight > Fx::ZERO) {
                report.distance = report.distance.max(goal.distance);
                report.outcome = match (goal.outcome, report.outcome) {
                    (GoalOutcome::Reached, so_far) => so_far,
                    (GoalOutcome::IterationLimit, _) | (_, Outcome::IterationLimit) => {
                        Outcome::IterationLimit
                    }
                    _ => Outcome::OutOfReach,
                };
            }
            sink(index, goal);
        });
    }
    (report, is_coarse)
}

/// Gives each joint of a pose whose values were `incoming` its new `values`.
#[inline(never)]
fn write_pose(
    articulation: &Articulation<'_>,
    nodes: &[Node],
    incoming: &[JointValue],
    values: &[JointValue],
    pose: &mut [Transform3],
) {
    for ((motion, node), local) in articulation.motions().iter().zip(nodes).zip(pose) {
        let own = values_from(node.first_value, motion);
        let (Some(old), Some(new)) = (incoming.get(own.clone()), values.get(own)) else { break };
        let noise = if length_count(motion) == 0 { READING_NOISE } else { 0 };
        if old.iter().zip(new).any(|(old, new)| old.0.abs_diff(new.0) > noise)
            && let Ok(checked) = checked_local(local, 0)
        {
            *local = checked;
            motion.undo(local, old);
            motion.apply(local, new);
        }
    }
}
