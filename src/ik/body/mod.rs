//! The body solver: any number of goals on one articulation, by damped least squares.
//!
//! Goals that share no moving joint are solved apart, each group as an *island*. Within one, the
//! goals of high priority come first; those of low priority and then the posture move only in the
//! null space of what came before, and Newton steps take back what that disturbs.

mod active_set;
mod degrees;
mod effector;
mod goal;
mod hinges;
mod island;
mod jacobian;
mod model;
mod options;
mod posture;
mod report;
mod scratch;
mod search;
mod solve;
mod space;
mod stepper;
mod tree;
mod verdict;

pub use goal::{Goal, GoalKind, Priority};
pub use options::BodyOptions;
pub use report::{GoalOutcome, GoalReport};
pub use scratch::body_scratch_len;
#[cfg(feature = "ffi")]
pub(crate) use solve::{Posed, solve_with};
pub use solve::{solve_body, solve_body_pose};
