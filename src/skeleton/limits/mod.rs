//! Joint limits, for every solver: ranges of angles, cones, and a rotation as a swing and a twist.
//!
//! Angles are the raw bits of an [`Angle`](crate::math::Angle), and axes have length 1.

mod joint;
mod range;
mod rotation;
mod swing_twist;

pub(crate) use joint::{Limits, main_axis};
pub(crate) use range::{between, middle, nearest_angle, nearest_turn, unwound};
pub(crate) use rotation::{hold_in_cone, hold_on_hinge, twist_angle};
pub(crate) use swing_twist::SwingTwist;
