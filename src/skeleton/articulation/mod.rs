//! A rig with degrees of freedom, limits and couplings.

mod coupled;
mod coupling;
mod motion;
mod table;

pub(crate) use coupled::{CoupledValues, enforce_couplings};
pub use coupling::Coupling;
pub use motion::{JointKind, JointMotion};
pub(crate) use motion::{rotation_of_vector, write_rotation_vector};
pub use table::Articulation;
pub(crate) use table::checked_local;
