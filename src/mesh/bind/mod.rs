//! Automatic binding.

mod bones;

pub(crate) use bones::Bones;
