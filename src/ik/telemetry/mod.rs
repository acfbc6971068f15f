//! Counts and histograms of solves.
