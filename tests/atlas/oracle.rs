//! A packed mesh, and what f64 and brute force say of it.

use std::collections::HashMap;

use glam::{DMat2, DVec2};
use sinew::Result;
use sinew::atlas::{self, PackOptions, PackedVertex};
use sinew::math::{Fx, Vec3};
use sinew::mesh::Mesh;

use crate::atlas::shapes::{Body, area_vector, corners};

pub fn options(size: u32, spacing: u32) -> PackOptions {
    let mut options = PackOptions::new();
    (options.size, options.spacing) = (size, spacing);
    options
}

pub struct Packed {
    pub options: PackOptions,
    pub chart_count: u32,
    pub vertices: Vec<PackedVertex>,
    pub positions: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Packed {
    /// Packs in scratch that holds rubbish, and checks that the surface is unchanged.
    pub fn new(body: &Body, importance: Option<&[Fx]>, options: PackOptions) -> Result<Self> {
        let (mesh, count) = (body.mesh(), body.triangles.len());
        let words = atlas::pack_scratch_len(body.positions.len(), count, options.size);
        let (mut vertices, mut triangles) =
            (vec![PackedVertex::default(); 3 * count], vec![[u32::MAX; 3]; count]);
        let scratch = &mut [0xdead_beef].repeat(words);
        let made =
            atlas::pack(&mesh, importance, &options, scratch, &mut vertices, &mut triangles)?;
        vertices.truncate(made.vertex_count as usize);
        for (new, old) in triangles.iter().zip(&body.triangles) {
            let new = new.map(|at| vertices[at as usize]);
            assert_eq!(new.map(|vertex| vertex.source), *old);
            assert!(new.iter().all(|at| at.chart == new[0].chart && at.chart < made.chart_count));
        }
        let positions = vertices.iter().map(|at| body.positions[at.source as usize]).collect();
        Ok(Self { options, chart_count: made.chart_count, vertices, positions, triangles })
    }

    pub fn mesh(&self) -> Mesh<'_> {
        Mesh::new(&self.positions, &self.triangles).unwrap()
    }

    pub fn chart(&self, triangle: usize) -> u32 {
        self.vertices[self.triangles[triangle][0] as usize].chart
    }

    /// A triangle's corners in texels.
    pub fn texels(&self, triangle: usize) -> [DVec2; 3] {
        self.triangles[triangle].map(|at| {
            let uv = self.vertices[at as usize].uv;
            DVec2::new(uv.u.into(), uv.v.into()) * f64::from(self.options.size) / 65536.0
        })
    }

    pub fn area(&self, triangle: usize) -> f64 {
        area_vector(corners(&self.positions, self.triangles[triangle])).length()
    }

    /// The area in texels, which is positive if the triangle is not mirrored: v runs downwards.
    pub fn texel_area(&self, triangle: usize) -> f64 {
        let [a, b, c] = self.texels(triangle);
        (c - a).perp_dot(b - a) / 2.0
    }

    /// The least and the greatest texels for a unit of length.
    pub fn stretch(&self, triangle: usize) -> [f64; 2] {
        let ([a, b, c], [p, q, r]) =
            (corners(&self.positions, self.triangles[triangle]), self.texels(triangle));
        let along = (b - a).normalize();
        let apex = DVec2::new((c - a).dot(along), (c - a).cross(along).length());
        let flat = DMat2::from_cols(DVec2::X * a.distance(b), apex);
        let jacobian = DMat2::from_cols(q - p, r - p) * flat.inverse();
        let mean = (jacobian.x_axis.length_squared() + jacobian.y_axis.length_squared()) / 2.0;
        let spread = (mean * mean - jacobian.determinant().powi(2)).max(0.0).sqrt();
        [(mean - spread).max(0.0).sqrt(), (mean + spread).sqrt()]
    }

    /// The value that this fraction of the surface lies below.
    pub fn percentile(&self, fraction: f64, value: impl Fn(usize) -> f64) -> f64 {
        let sound = (0..self.triangles.len()).filter(|&triangle| self.area(triangle) > 0.0);
        let mut values: Vec<_> = sound.map(|at| (value(at), self.area(at))).collect();
        values.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut left = fraction * self.whole_area();
        let found = values.iter().find(|(_, area)| {
            left -= area;
            left <= 0.0
        });
        found.unwrap().0
    }

    pub fn whole_area(&self) -> f64 {
        (0..self.triangles.len()).map(|triangle| self.area(triangle)).sum()
    }

    pub fn density(&self) -> f64 {
        let least = self.percentile(0.05, |triangle| self.stretch(triangle)[0]);
        least * self.whole_area().sqrt() / f64::from(self.options.size)
    }

    /// Asserts that no triangle is mirrored or overlaps another by more than q16 rounding, and that
    /// charts keep their spacing, from each other and from the map's edge.
    pub fn assert_sound(&self) {
        let (size, spacing) = (f64::from(self.options.size), f64::from(self.options.spacing));
        let rounding = 1.5 * size / 65536.0;
        let bucket = (size / (self.triangles.len() as f64).sqrt()).max(spacing);
        let mut buckets = HashMap::<_, Vec<usize>>::new();
        for triangle in 0..self.triangles.len() {
            let own @ [a, b, c] = self.texels(triangle);
            let (low, high) = (a.min(b).min(c) - spacing / 2.0, a.max(b).max(c) + spacing / 2.0);
            assert!(low.min_element() >= 0.0 && high.max_element() <= size, "{own:?}");
            assert!(self.texel_area(triangle) >= -rounding * (high - low).length(), "{triangle}");
            let (low, high) = ((low / bucket).as_ivec2(), (high / bucket).as_ivec2());
            for place in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| (x, y))) {
                buckets.entry(place).or_default().push(triangle);
            }
        }
        for near in buckets.values() {
            let texels: Vec<_> = near.iter().map(|&at| (self.chart(at), self.texels(at))).collect();
            for (index, &(chart, own)) in texels.iter().enumerate() {
                for &(its_chart, other) in &texels[..index] {
                    let least = if chart == its_chart { -2.0 * rounding } else { spacing };
                    assert!(are_apart(own, other, least), "{own:?} and {other:?}");
                }
            }
        }
    }

    /// Asserts that bilinear samples of two charts read no texel in common at a mip level.
    pub fn assert_mip_level_is_clean(&self, level: u32) {
        const STEPS: u32 = 24;
        let mut readers = HashMap::new();
        for triangle in 0..self.triangles.len() {
            let [a, b, c] = self.texels(triangle).map(|at| at / f64::from(1 << level));
            for (from, to) in [(a, b), (b, c), (c, a)] {
                for step in 0..STEPS {
                    let at = from.lerp(to, f64::from(step) / f64::from(STEPS));
                    let first = (at - 0.5).floor().as_ivec2();
                    for (x, y) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                        let reader = readers.entry((first.x + x, first.y + y));
                        assert_eq!(*reader.or_insert(self.chart(triangle)), self.chart(triangle));
                    }
                }
            }
        }
    }
}

/// Whether two triangles are at least `gap` apart in x or in y, by the separating axis theorem. A
/// negative gap lets them overlap so far.
fn are_apart(first: [DVec2; 3], second: [DVec2; 3], gap: f64) -> bool {
    let separates = |axis: DVec2| {
        let span = |[a, b, c]: [DVec2; 3]| {
            let (a, b, c) = (a.dot(axis), b.dot(axis), c.dot(axis));
            (a.min(b).min(c), a.max(b).max(c))
        };
        let ((low, high), (its_low, its_high)) = (span(first), span(second));
        axis != DVec2::ZERO
            && (its_low - high).max(low - its_high) >= gap * axis.abs().element_sum()
    };
    let by_an_edge = |[a, b, c]: [DVec2; 3]| {
        separates((b - a).perp()) || separates((c - b).perp()) || separates((a - c).perp())
    };
    separates(DVec2::X) || separates(DVec2::Y) || by_an_edge(first) || by_an_edge(second)
}
