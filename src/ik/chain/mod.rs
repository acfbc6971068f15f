//! The chain solver.
