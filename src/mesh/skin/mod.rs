//! Influence clean-up and skinning.
