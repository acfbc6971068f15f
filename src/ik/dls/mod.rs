//! Damped least squares within joint limits: what the chain solver and the body solver share.
//!
//! A [`Frame`] walks the joints and leaves each degree of freedom's pivot and axis in a [`Column`].
//! The solver makes a Jacobian of those, [`plan`] finds a step, and a [`Descent`] judges it.

mod ball;
mod cholesky;
mod column;
mod frame;
mod scale;
mod search;
mod step;

pub(super) use ball::advance_ball;
pub(super) use cholesky::{Factor, Pivot, dot};
pub(super) use column::{Column, Kept, Twist, nearest_to_start, restore, save};
pub(super) use frame::{Frame, precise};
pub(super) use scale::{RADIAN, arc_length, headroom, rescale, root, useful_travel};
pub(super) use search::{
    Descent, LEAST_ANGLE_TOLERANCE, Patience, Scatter, check_options, is_inside,
};
pub(super) use step::{Damping, LinearModel, error_after_step, plan};
