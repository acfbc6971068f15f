//! Running and measuring sinew on emulated microcontrollers.

pub mod cores;
pub mod count;
pub mod flash;
