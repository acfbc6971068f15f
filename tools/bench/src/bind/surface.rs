//! A mesh to bind, as it comes, welded or subdivided.

use std::collections::HashMap;

use sinew::math::{Fx, Vec3};

pub struct Surface {
    pub positions: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Surface {
    /// The same with one vertex at each position, and where each vertex went.
    pub fn welded(&self) -> (Self, Vec<u32>) {
        let (mut positions, mut known) = (Vec::new(), HashMap::new());
        let mut place = |&at: &Vec3| {
            *known.entry(at).or_insert_with(|| {
                positions.push(at);
                positions.len() as u32 - 1
            })
        };
        let places: Vec<u32> = self.positions.iter().map(&mut place).collect();
        let triangles = self.triangles.iter().map(|corners| corners.map(|v| places[v as usize]));
        let triangles = triangles.filter(|[a, b, c]| a != b && b != c && c != a).collect();
        (Self { positions, triangles }, places)
    }

    /// Each triangle as four, with one vertex at each position.
    pub fn subdivided(&self) -> Self {
        let (mut positions, mut triangles) = (Vec::new(), Vec::new());
        for triangle in &self.triangles {
            let [a, b, c] = triangle.map(|vertex| self.positions[vertex as usize]);
            let (first, middle) = (positions.len() as u32, |a: Vec3, b: Vec3| (a + b) * Fx::HALF);
            positions.extend([a, b, c, middle(a, b), middle(b, c), middle(c, a)]);
            let quarters = [[0, 3, 5], [3, 1, 4], [5, 4, 2], [3, 4, 5]];
            triangles.extend(quarters.map(|corners| corners.map(|corner| first + corner)));
        }
        Self { positions, triangles }.welded().0
    }
}
