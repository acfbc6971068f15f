//! Meshing a distance field by surface nets (Gibson, 1998), and surfaces of revolution.

use std::collections::HashMap;
use std::f64::consts::TAU;

use glam::{DAffine3, DVec3, IVec3};

pub struct Vertex {
    pub position: DVec3,
    pub normal: DVec3,
    pub uv: [f64; 2],
    pub weights: Vec<(u16, f64)>,
}

#[derive(Default)]
pub struct Surface {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

impl Surface {
    /// The zero level of `distance` between two corners. Cells are centred on multiples of `cell`,
    /// so a shape that is mirrored in x gets a line of vertices down its middle.
    pub fn of_field(
        distance: impl Fn(DVec3) -> f64,
        corners: [DVec3; 2],
        cell: f64,
        vertex: impl Fn(DVec3, DVec3) -> Vertex,
    ) -> Self {
        let [low, high] = corners.map(|corner| (corner / cell).round().as_ivec3());
        let size = high - low + 1;
        let points = (0..size.element_product())
            .map(|i| low + IVec3::new(i % size.x, i / size.x % size.y, i / size.x / size.y));
        let inside: Vec<bool> =
            points.clone().map(|point| distance((point.as_dvec3() - 0.5) * cell) < 0.0).collect();
        let is_inside = |point: IVec3| {
            point.cmple(high).all()
                && inside[(point - low).dot(IVec3::new(1, size.x, size.x * size.y)) as usize]
        };
        let normal = |point: DVec3| {
            DVec3::from(
                DVec3::AXES
                    .map(|axis| distance(point + axis * 1e-4) - distance(point - axis * 1e-4)),
            )
            .normalize_or(DVec3::Y)
        };

        let (mut surface, mut of_cell) = (Self::default(), HashMap::new());
        for (point, axis) in points.flat_map(|point| [0, 1, 2].map(|axis| (point, axis))) {
            let [along, first, second] = [0, 1, 2].map(|turn| IVec3::AXES[(axis + turn) % 3]);
            if is_inside(point) == is_inside(point + along) {
                continue;
            }
            let [a, b, c, d] = [first + second, second, IVec3::ZERO, first].map(|back| {
                *of_cell.entry(point - back).or_insert_with(|| {
                    let center = (point - back).as_dvec3() * cell;
                    let position =
                        (0..3).fold(center, |near, _| near - normal(near) * distance(near));
                    surface.vertices.push(vertex(position, normal(position)));
                    surface.vertices.len() as u32 - 1
                })
            });
            surface.triangles.extend(if is_inside(point) {
                [[a, b, c], [a, c, d]]
            } else {
                [[a, c, b], [a, d, c]]
            });
        }
        surface
    }

    /// Adds a ball of radius 1, narrowed towards +z by `taper` and then placed. Its UVs are a view
    /// down that axis, with the far half at the rim.
    pub fn add_ball(&mut self, placed: DAffine3, taper: f64, rings: u32, weights: &[(u16, f64)]) {
        let (first, around) = (self.vertices.len() as u32, rings + 2);
        let point = |down: f64, turn: f64| {
            let radius = down.sin() * (1.0 - taper * down.cos());
            DVec3::new(radius * turn.cos(), radius * turn.sin(), down.cos())
        };
        let ring_steps = (0..=rings).flat_map(|ring| {
            (0..if ring % rings == 0 { 1 } else { around }).map(move |step| (ring, step))
        });
        for (ring, step) in ring_steps {
            let (share, turn) =
                (f64::from(ring) / f64::from(rings), TAU * f64::from(step) / f64::from(around));
            let (down, is_pole) = (share * TAU / 2.0, ring % rings == 0);
            let local = point(down, turn);
            let normal = if is_pole {
                local
            } else {
                (point(down + 1e-4, turn) - local).cross(point(down, turn + 1e-4) - local)
            };
            self.vertices.push(Vertex {
                position: placed.transform_point3(local),
                normal: (placed.matrix3.inverse().transpose() * normal).normalize(),
                uv: [turn.cos(), -turn.sin()].map(|side| 0.5 + side * share.min(0.5)),
                weights: weights.to_vec(),
            });
        }
        let index = |ring: u32, step: u32| match ring {
            0 => first,
            _ => first + 1 + (ring - 1) * around + if ring == rings { 0 } else { step % around },
        };
        for (ring, step) in (0..rings).flat_map(|ring| (0..around).map(move |step| (ring, step))) {
            let [a, b, c, d] = [
                index(ring, step),
                index(ring + 1, step),
                index(ring + 1, step + 1),
                index(ring, step + 1),
            ];
            self.triangles
                .extend([[a, b, c], [a, c, d]].into_iter().filter(|[a, b, c]| b != c && a != c));
        }
    }
}
