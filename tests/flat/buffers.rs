//! A flat mesh in vectors.

use sinew::Result;
use sinew::math::Vec2;
use sinew::mesh::{
    FlatCounts, FlatMeshMut, Influence, Influences, InfluencesMut, Ribbon, Ring, RingOptions, Uv,
    build_ribbon, build_ring, ribbon_triangles_len, ribbon_vertices_len, ring_triangles_len,
    ring_vertices_len,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Buffers {
    pub positions: Vec<Vec2>,
    pub uvs: Vec<Uv>,
    pub joints: Vec<[u16; 4]>,
    pub weights: Vec<[u16; 4]>,
    pub triangles: Vec<[u32; 3]>,
    pub hull_count: usize,
}

impl Buffers {
    pub fn new(vertices: usize, triangles: usize) -> Self {
        Self {
            positions: vec![Vec2::ONE; vertices],
            uvs: vec![Uv::new(9, 9); vertices],
            joints: vec![[9; 4]; vertices],
            weights: vec![[9; 4]; vertices],
            triangles: vec![[9; 3]; triangles],
            hull_count: 0,
        }
    }

    pub fn ring(ring: &Ring<'_>, options: &RingOptions) -> Result<Self> {
        let (count, covered) = (ring.hull.len(), options.cover_corners);
        Self::new(ring_vertices_len(count, covered), ring_triangles_len(count, covered))
            .fill(|mesh| build_ring(ring, options, mesh))
    }

    pub fn ribbon(ribbon: &Ribbon<'_>) -> Result<Self> {
        let rows = ribbon.rows.min(40_000) as usize;
        Self::new(ribbon_vertices_len(rows), ribbon_triangles_len(rows))
            .fill(|mesh| build_ribbon(ribbon, mesh))
    }

    /// It also checks that a refusal writes nothing, and that the vertices fill their buffers.
    pub fn fill(
        mut self,
        build: impl FnOnce(&mut FlatMeshMut<'_>) -> Result<FlatCounts>,
    ) -> Result<Self> {
        let before = self.clone();
        let influences = InfluencesMut::new(&mut self.joints, &mut self.weights)?;
        let built = build(&mut FlatMeshMut::new(
            &mut self.positions,
            &mut self.uvs,
            influences,
            &mut self.triangles,
        ));
        let counts = built.inspect_err(|_| assert_eq!(self, before))?;
        assert_eq!(counts.vertex_count as usize, self.positions.len());
        self.triangles.truncate(counts.triangle_count as usize);
        Ok(Self { hull_count: counts.hull_count as usize, ..self })
    }

    pub fn influences(&self) -> Influences<'_> {
        Influences::new(&self.joints, &self.weights).unwrap()
    }

    pub fn of(&self, vertex: usize) -> Vec<Influence> {
        self.influences().of(vertex).collect()
    }
}

pub const HEXAGON: [Vec2; 6] = [
    Vec2::from_ints(56, 16),
    Vec2::from_ints(44, 26),
    Vec2::from_ints(20, 26),
    Vec2::from_ints(8, 16),
    Vec2::from_ints(20, 6),
    Vec2::from_ints(44, 6),
];

pub const MOUTH: Ring<'static> = Ring::new(
    Vec2::from_ints(64, 32),
    &HEXAGON,
    Vec2::from_ints(32, 16),
    sinew::math::Unit::from_ratio(1, 2),
);
