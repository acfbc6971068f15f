//! Automatic binding.
