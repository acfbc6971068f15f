//! The body solver
//!
//! It meets any number of goals on one articulation. Goals in conflict give way by priority and then
//! by weight, and what freedom is left keeps the pose near a preferred posture.
//!
//! @choice GoalKind = SINEW_GOAL_*, Priority = SINEW_PRIORITY_*, GoalOutcome = SINEW_OUTCOME_*
//! @choices sinew_goal.kind: GoalKind, sinew_goal.priority: Priority

use crate::error::Result;
use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{
    Claims, Options, flag, in_place_mut, init_options, read, read_options, run,
};
use crate::ffi::ik::outcome::sinew_ik_report;
use crate::ffi::skeleton::articulation::{borrow_articulation, sinew_articulation};
use crate::ik::{BodyOptions, Goal, GoalReport, Outcome, Posed, body_scratch_len, solve_with};
use crate::math::{Angle, Fx, Transform3};
use crate::skeleton::{Articulation, JointValue};

/// The joint's `offset` at `point`.
pub const SINEW_GOAL_POSITION: u32 = 0;
/// The joint's frame at `orientation`.
pub const SINEW_GOAL_ORIENTATION: u32 = 1;
/// The joint's `axis` along `direction`, with the spin about it free.
pub const SINEW_GOAL_DIRECTION: u32 = 2;
/// The joint's `axis` aimed from its `offset` at `point`, with the spin about it free.
pub const SINEW_GOAL_AIM: u32 = 3;
/// `middle` on the side of the line from `upper` to the joint on which `point` lies.
pub const SINEW_GOAL_POLE: u32 = 4;

/// A goal that is met as well as if there were none of low priority.
pub const SINEW_PRIORITY_HIGH: u32 = 0;
/// A goal that is met as well as it can be without disturbing one of high priority.
pub const SINEW_PRIORITY_LOW: u32 = 1;

/// The goal is within the tolerance.
pub const SINEW_OUTCOME_REACHED: u32 = 0;
/// The goal is beyond the joints that may move, whatever their limits.
pub const SINEW_OUTCOME_TOO_FAR: u32 = 1;
/// A joint at its limit holds the goal back.
pub const SINEW_OUTCOME_HELD_BY_LIMITS: u32 = 2;
/// The goal gave way to others, or has no weight.
pub const SINEW_OUTCOME_HELD_BY_GOALS: u32 = 3;
/// Another call may come nearer to the goal.
pub const SINEW_OUTCOME_ITERATION_LIMIT: u32 = 4;

/// The most goals that one call can take.
pub const SINEW_MAX_GOALS: u32 = 256;

/// The options of sinew_body_solve.
///
/// @switches restarts
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_body_options {
    /// The size of this struct in bytes, which its `_init` function sets.
    pub struct_size: u32,
    /// The most steps that any joint takes, restarts included; 100 by default. With 0 the pose is
    /// only brought within its limits and measured.
    pub max_iterations: u32,
    /// The distance that counts as reached, not negative; 0.001 by default. One below
    /// sinew_ik_least_tolerance is raised to it. The solver goes on past it, to the precision of its
    /// numbers, so that slow motion has no steps.
    pub tolerance: Fx,
    /// The angle that counts as reached, not negative; 0.002 rad by default. One below 0.00002 rad
    /// is raised to that.
    pub angle_tolerance: Angle,
    /// The most that a joint, or each value of a ball, may rotate in one call; 0, the default, sets
    /// no bound.
    pub max_turn: Angle,
    /// The most that a slide, or a floating joint along each axis, may travel in one call; 0, the
    /// default, sets no bound.
    pub max_travel: Fx,
    /// 1 to start the joints of the worst goal again from other poses, in a fixed sequence, when the
    /// search stalls. That reaches more goals, but the pose may jump; 0 by default.
    pub restarts: u32,
}

impl Options for sinew_body_options {
    const DEFAULT: Self = Self {
        struct_size: 0,
        max_iterations: BodyOptions::new().max_iterations,
        tolerance: BodyOptions::new().tolerance,
        angle_tolerance: BodyOptions::new().angle_tolerance,
        max_turn: Angle::ZERO,
        max_travel: Fx::ZERO,
        restarts: 0,
    };
}

/// What a body is asked to do.
///
/// @buffers goals[goal_count], posture[posture_count], locked[locked_count]
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_body_request {
    /// The goals.
    pub goals: *const Goal,
    /// The number of goals.
    pub goal_count: usize,
    /// The values to stay as near to as the goals allow. A fixed posture keeps a body with freedom
    /// to spare from drifting.
    pub posture: *const JointValue,
    /// The number of the articulation's values, or 0 to stay near the incoming pose.
    pub posture_count: usize,
    /// Joints that keep their incoming values, once those are within limits and couplings.
    pub locked: *const u16,
    /// The number of locked joints, which may be 0.
    pub locked_count: usize,
}

/// How near one goal came.
///
/// @choices outcome: GoalOutcome
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct sinew_goal_report {
    /// A SINEW_OUTCOME_*. It is not a sinew_status, and the numbers differ.
    pub outcome: u32,
    /// What is left of a position's error, saturated; 0 for other goals.
    pub distance: Fx,
    /// What is left of any other goal's error; 0 for a position.
    pub angle: Angle,
    /// Written as 0.
    pub reserved: u32,
}

impl From<GoalReport> for sinew_goal_report {
    fn from(GoalReport { outcome, distance, angle }: GoalReport) -> Self {
        Self { outcome: outcome as u32, distance, angle, reserved: 0 }
    }
}

/// Writes the defaults; `size` is sizeof *options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_body_options_init(
    options: *mut sinew_body_options,
    size: usize,
) -> sinew_status {
    unsafe { init_options(options, size) }
}

/// The words of scratch that sinew_body_solve and sinew_body_solve_pose need; saturated.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_body_scratch_len(
    joint_count: usize,
    value_count: usize,
    goal_count: usize,
) -> usize {
    body_scratch_len(joint_count, value_count, goal_count)
}

/// Moves `values`, starting from the pose that they hold, so that the articulation meets the goals.
/// They are first brought within limits and couplings, and stay there. `report_count` is the number
/// of goals, or 0. `options` and `report` may be null. It returns SINEW_OK if every goal that has a
/// weight is reached, and the report has the largest distance that is left of their positions.
///
/// @buffers scratch[scratch_len], values[value_count], goal_reports[report_count]
/// @fails CouplingCycle, IndexOutOfRange, InvalidCoupling, InvalidLimit, OutOfRange, ParentOrder
/// @fails BufferTooSmall, InvalidOption, LengthMismatch, NotDescendant, NotUnit, ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_body_solve(
    articulation: *const sinew_articulation,
    request: *const sinew_body_request,
    options: *const sinew_body_options,
    scratch: *mut u32,
    scratch_len: usize,
    values: *mut JointValue,
    value_count: usize,
    goal_reports: *mut sinew_goal_report,
    report_count: usize,
    report: *mut sinew_ik_report,
    error: *mut sinew_error,
) -> sinew_status {
    let call = Call {
        articulation,
        request,
        options,
        scratch,
        scratch_len,
        goal_reports,
        report_count,
        report,
    };
    unsafe {
        run(error, || {
            call.solve(&|claims| {
                claims.slice_mut(values, value_count, &c"values").map(Posed::Values)
            })
        })
    }
}

/// sinew_body_solve over a pose, such as a frame of an animation, which is then the default posture.
/// Only what the joints' degrees of freedom can change is changed.
///
/// @buffers scratch[scratch_len], pose[joint_count], goal_reports[report_count]
/// @fails CouplingCycle, IndexOutOfRange, InvalidCoupling, InvalidLimit, OutOfRange, ParentOrder
/// @fails BufferTooSmall, InvalidOption, LengthMismatch, NotDescendant, NotUnit, ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_body_solve_pose(
    articulation: *const sinew_articulation,
    request: *const sinew_body_request,
    options: *const sinew_body_options,
    scratch: *mut u32,
    scratch_len: usize,
    pose: *mut Transform3,
    joint_count: usize,
    goal_reports: *mut sinew_goal_report,
    report_count: usize,
    report: *mut sinew_ik_report,
    error: *mut sinew_error,
) -> sinew_status {
    let call = Call {
        articulation,
        request,
        options,
        scratch,
        scratch_len,
        goal_reports,
        report_count,
        report,
    };
    unsafe {
        run(error, || {
            call.solve(&|claims| claims.slice_mut(pose, joint_count, &c"pose").map(Posed::Pose))
        })
    }
}

/// The arguments that both calls have.
struct Call {
    articulation: *const sinew_articulation,
    request: *const sinew_body_request,
    options: *const sinew_body_options,
    scratch: *mut u32,
    scratch_len: usize,
    goal_reports: *mut sinew_goal_report,
    report_count: usize,
    report: *mut sinew_ik_report,
}

/// Borrows the values or the pose.
type BorrowPosed<'a, 'b> = &'a dyn Fn(&mut Claims<10>) -> Result<Posed<'b>>;

/// Those arguments, checked.
struct Arguments<'a> {
    articulation: Articulation<'a>,
    goals: &'a [Goal],
    options: BodyOptions<'a>,
    scratch: &'a mut [u32],
    posed: Posed<'a>,
    goal_reports: &'a mut [sinew_goal_report],
}

impl Call {
    #[inline(never)]
    unsafe fn solve(&self, posed: BorrowPosed<'_, '_>) -> Result<Outcome> {
        let mut borrowed = unsafe { self.borrow(posed) };
        let Arguments { articulation, goals, options, scratch, posed, goal_reports } =
            in_place_mut(&mut borrowed)?;
        let report = solve_with(articulation, goals, options, scratch, posed, goal_reports)?;
        if !self.report.is_null() {
            unsafe { self.report.write(report.into()) };
        }
        Ok(report.outcome)
    }

    /// The checks have a stack frame of their own, which is gone before the solver runs.
    #[inline(never)]
    unsafe fn borrow<'a>(&self, posed: BorrowPosed<'_, 'a>) -> Result<Arguments<'a>> {
        let claims = &mut Claims::new();
        unsafe {
            let articulation = borrow_articulation(self.articulation, claims)?;
            let (request, options) =
                (read(self.request, &c"request")?, read_options(self.options)?);
            let posture = claims.slice(request.posture, request.posture_count, &c"posture")?;
            let goals = claims.slice(request.goals, request.goal_count, &c"goals")?;
            claims.optional_out(self.report, &c"report")?;
            Ok(Arguments {
                options: BodyOptions {
                    max_iterations: options.max_iterations,
                    tolerance: options.tolerance,
                    angle_tolerance: options.angle_tolerance,
                    max_turn: Some(options.max_turn).filter(|&most| most != Angle::ZERO),
                    max_travel: Some(options.max_travel).filter(|&most| most != Fx::ZERO),
                    restarts: flag(options.restarts, &c"restarts")?,
                    posture: Some(posture).filter(|posture| !posture.is_empty()),
                    locked: claims.slice(request.locked, request.locked_count, &c"locked")?,
                },
                scratch: claims.slice_mut(self.scratch, self.scratch_len, &c"scratch")?,
                posed: posed(claims)?,
                goal_reports: claims.slice_mut(
                    self.goal_reports,
                    self.report_count,
                    &c"goal_reports",
                )?,

                articulation,
                goals,
            })
        }
    }
}
