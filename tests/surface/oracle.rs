//! Where each texel lies on the surface, found in f64 by trying every triangle.
#![allow(dead_code)]

use glam::{DVec2, DVec3};
use sinew::atlas::AtlasMesh;
use sinew::math::FloatEdge;

/// For each texel of a square map, every triangle that holds its centre, and the place there.
pub fn places_of_texels(surface: &AtlasMesh<'_>, side: u32) -> Vec<Vec<(usize, DVec3)>> {
    let mut places = vec![Vec::new(); (side * side) as usize];
    for (index, triangle) in surface.mesh().triangles().iter().enumerate() {
        let corners =
            surface.mesh().corners(index).unwrap().map(|corner| DVec3::from(corner.to_f64()));
        let uvs = triangle.map(|vertex| surface.uvs().get(vertex as usize).unwrap());
        let [a, b, c] =
            uvs.map(|uv| DVec2::new(uv.u.into(), uv.v.into()) * f64::from(side) / 65536.0);
        let (low, high) = (a.min(b).min(c).as_uvec2(), a.max(b).max(c).as_uvec2());
        for (x, y) in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (x, y))) {
            // A centre on an edge goes to the triangle on its right, or below.
            let at = DVec2::new(x.into(), y.into()) + 0.5 + DVec2::new(1e-9, 1e-12);
            let shares = [(b, c), (c, a), (a, b)]
                .map(|(from, to)| (to - from).perp_dot(at - from) / (b - a).perp_dot(c - a));
            if shares.iter().all(|share| (0.0..=1.0).contains(share)) {
                let place = corners.iter().zip(shares).map(|(corner, share)| corner * share).sum();
                places[(y * side + x) as usize].push((index, place));
            }
        }
    }
    places
}
