//! The C ABI as data, with its header and its record.

pub mod header;
pub mod model;
mod read;
pub mod record;
pub mod source;
mod tags;
