//! Influence clean-up and skinning.

mod clean;

pub use clean::{clean_influences, clean_influences_u8};
