//! The 3D solvers that work on positions.
