//! The 2D solvers.
