//! Laying charts in the map, as large as they will go.
//!
//! The map is a bitmap of square cells, and a chart takes every cell within half the spacing of it.
//! The charts are dropped in from the largest to the smallest, each at the first place where it
//! fits, in the best of four quarter turns. A search finds the greatest scale at which all do.

mod cells;
mod occupancy;
mod pieces;
mod search;
mod silhouette;

pub(super) use cells::Cells;
pub(super) use pieces::Pieces;
pub(super) use search::{Arrangement, scratch_words};
