//! The 2D skeleton.
