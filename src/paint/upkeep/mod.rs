//! Gutter filling and texture transfer.

mod gutters;
mod transfer;

pub use gutters::{fill_gutters, pad_charts};
pub use transfer::*;
