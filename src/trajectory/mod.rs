//! Moves that keep to a path: eased moves of several joints, and straight lines of a tip.
//!
//! A [`JointPath`] says where the joints go, and [`plan_line`] makes one for a tip. A [`TimedMove`]
//! takes them along it with an [`Easing`]. Where a limit binds, the whole move slows, so the joints
//! stay on the path.
//!
//! ```
//! use sinew::math::Angle;
//! use sinew::servo::{Actuator, ActuatorOutput, ActuatorRig, JointState, MotionLimits};
//! use sinew::trajectory::{Easing, JointPath, TimedMove};
//!
//! let limits = MotionLimits::hinge(Angle::degrees(-90), Angle::degrees(90));
//! let pan = Actuator::pulse(0, 9, [1000, 2000], Angle::degrees(180));
//! let mut words = [0; ActuatorRig::len_for(1, 1)];
//! let rig = ActuatorRig::prepare(&[limits], &[], &[pan], &mut words)?;
//! let (mut states, mut outputs) = ([JointState::OFF], [ActuatorOutput::OFF]);
//! states[0].start_at(Angle::ZERO);
//!
//! let waypoints = [states[0].position(), Angle::degrees(45).into()];
//! let path = JointPath::new(&[0], &waypoints)?;
//! let mut glance = TimedMove::new(&rig, &path, 800_000, Easing::SineInOut)?;
//! while !glance.is_finished() {
//!     glance.update(&path, 20_000, &mut states)?;
//!     rig.update(20_000, &mut states, &mut outputs)?;
//! }
//! assert_eq!(outputs[0].value(), 1750);
//! # Ok::<(), sinew::Error>(())
//! ```

mod easing;
mod line;
mod pace;
mod path;
mod timed;

pub use easing::Easing;
pub use line::plan_line;
pub use path::JointPath;
pub use timed::TimedMove;
