//! The measures of an atlas that `docs/performance.md` reports, by their definitions.

use std::collections::HashMap;

use glam::{DMat2, DVec2, DVec3};

use crate::models::viewer::{Point, Scene};

const POINTS: usize = 20_000;
/// Triangles are sorted into this many bins a side, to find those at a UV.
const BINS: f64 = 64.0;
/// Two points nearer than this fraction of the root of the surface's area are one place.
const SAME_PLACE: f64 = 1e-3;
const WRONG_LEVELS: f64 = 32.0;

pub fn fraction(points: &[Point], holds: impl Fn(Point) -> bool) -> f64 {
    points.iter().filter(|&&point| holds(point)).count() as f64 / points.len() as f64
}

/// The fraction of the surface whose UV also belongs to another place on it.
pub fn overlap(scene: &Scene) -> f64 {
    let bin = |uv: DVec2| (uv * BINS).floor().as_ivec2();
    let mut bins = HashMap::<_, Vec<_>>::new();
    for (primitive, triangle) in scene.triangles() {
        let corners @ [a, b, c] = scene.primitives[primitive].corner_uvs(triangle, 0);
        let (low, high) = (bin(a.min(b).min(c)), bin(a.max(b).max(c)));
        for key in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| [x, y])) {
            bins.entry(key).or_default().push((primitive, triangle, corners));
        }
    }
    let apart = SAME_PLACE * scene.area().sqrt();
    fraction(&scene.points(POINTS), |point| {
        let uv = scene.attribute("TEXCOORD_0", point).unwrap().truncate().truncate();
        bins[&bin(uv).to_array()].iter().any(|&(primitive, triangle, [a, b, c])| {
            let DVec2 { x, y } = DMat2::from_cols(b - a, c - a).inverse() * (uv - a);
            let other = Point { primitive, triangle, barycentric: [1.0 - x - y, x, y] };
            other.barycentric.iter().all(|&weight| weight >= 0.0)
                && scene.position(other).distance(scene.position(point)) > apart
        })
    })
}

/// The least singular value of the map from the surface to `TEXCOORD_0`, at a point.
pub fn uv_per_length(scene: &Scene, at: Point) -> f64 {
    let primitive = &scene.primitives[at.primitive];
    let ([a, b, c], [p, q, r]) =
        (primitive.corners(at.triangle), primitive.corner_uvs(at.triangle, 0));
    let along = (b - a).normalize();
    let flat = |edge: DVec3| DVec2::new(edge.dot(along), edge.reject_from(along).length());
    let jacobian =
        DMat2::from_cols(q - p, r - p) * DMat2::from_cols(flat(b - a), flat(c - a)).inverse();
    let half_sum = (jacobian.x_axis.length_squared() + jacobian.y_axis.length_squared()) / 2.0;
    (half_sum - (half_sum.powi(2) - jacobian.determinant().powi(2)).max(0.0).sqrt()).max(0.0).sqrt()
}

/// That value at the 5th percentile, times the root of the surface's area. A perfect atlas gives 1.
pub fn density(scene: &Scene) -> f64 {
    let mut values: Vec<f64> =
        scene.points(POINTS).iter().map(|&at| uv_per_length(scene, at)).collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 20] * scene.area().sqrt()
}

/// The fraction of the surface whose base colour has changed by more than 32 of 255. Both must have
/// the same triangles.
pub fn wrong_color(before: &Scene, after: &Scene) -> f64 {
    fraction(&before.points(POINTS), |at| {
        assert!(before.position(at).distance(after.position(at)) < 1e-3, "{at:?} has moved");
        !before.base_color(at).abs_diff_eq(after.base_color(at), WRONG_LEVELS)
    })
}
