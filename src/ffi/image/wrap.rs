//! The edges of a texture
//!
//! @choice Wrap = SINEW_WRAP_*

use crate::error::{ErrorKind, Result, Subject};
use crate::image::Wrap;

/// Outside 0..1 a map shows itself again.
pub const SINEW_WRAP_REPEAT: u32 = 0;
/// Outside 0..1 a map shows its edge.
pub const SINEW_WRAP_CLAMP: u32 = 1;
/// Outside 0..1 a map shows itself again, mirrored every other time.
pub const SINEW_WRAP_MIRROR: u32 = 2;

pub(in crate::ffi) fn wrap(constant: u32, name: Subject) -> Result<Wrap> {
    match constant {
        SINEW_WRAP_REPEAT => Ok(Wrap::Repeat),
        SINEW_WRAP_CLAMP => Ok(Wrap::Clamp),
        SINEW_WRAP_MIRROR => Ok(Wrap::Mirror),
        _ => Err(ErrorKind::UnknownConstant.of(name)),
    }
}
