//! The place on a mesh that is nearest to a point.

use crate::math::work::V3;
use crate::mesh::Mesh;
use crate::mesh::bvh::index::Tree;
use crate::mesh::bvh::nearest::{Barycentric, nearest_to_origin, point_at};

#[derive(Clone, Copy)]
pub(super) struct Nearest {
    pub triangle: u32,
    pub barycentric: Barycentric,
    pub gap_squared: u64,
}

/// The nearest place on the triangles that are `wanted`, within a squared distance of `limit`.
#[inline(never)]
pub(super) fn nearest(
    tree: &Tree<'_>,
    mesh: &Mesh<'_>,
    point: V3,
    limit: u64,
    wanted: &dyn Fn(usize) -> bool,
) -> Option<Nearest> {
    let mut best = None;
    let visit = |triangle: usize, limit: &mut u64| {
        let Some(corners) = mesh.corners(triangle).filter(|_| wanted(triangle)) else { return };
        let corners = corners.map(|corner| V3::from(corner) - point);
        let barycentric = nearest_to_origin(corners);
        let gap_squared = point_at(corners, barycentric).length_squared();
        if gap_squared <= *limit {
            best = Some(Nearest { triangle: triangle as u32, barycentric, gap_squared });
            // Of equals the first stays, so that boxes that only tie are not opened.
            *limit = gap_squared.saturating_sub(1);
        }
    };
    tree.search(limit, |bounds| bounds.distance_squared(point), visit);
    best
}
