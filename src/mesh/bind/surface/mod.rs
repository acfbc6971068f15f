//! A triangle soup as a graph that influence diffuses over. Its *nodes* are the welded vertices.
//!
//! `nodes` welds and measures the surface, `laplacian` joins the nodes, and `diffusion` solves for
//! one joint at a time, from a first guess on the `clusters` of a dense mesh.

mod clusters;
mod diffusion;
mod graph;
mod laplacian;
mod nodes;

pub(super) use diffusion::WHOLE;
pub(super) use graph::{Surface, node_of};
pub(super) use laplacian::heat_for;
