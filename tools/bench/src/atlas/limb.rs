//! A knobbly limb of any fineness, and its unwrap.

use std::f64::consts::{PI, TAU};

use anyhow::Result;
use glam::DVec3;
use sinew::atlas::{self, AtlasMesh, AtlasVertex, ChartOptions, Charts, Cylinder, Layout, Owners};
use sinew::math::{Affine3, FloatEdge, Vec3};
use sinew::mesh::{Mesh, Uv};
use sinew::skeleton::BindPose;

pub const JOINTS: u16 = 4;
const LENGTH: f64 = 80.0;

pub struct Limb {
    positions: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    joints: Vec<u16>,
}

pub struct Unwrapped {
    pub positions: Vec<Vec3>,
    pub uvs: Vec<Uv>,
    pub triangles: Vec<[u32; 3]>,
    pub layout: Layout,
}

/// The point at fractions of the way round and along.
pub fn point(around: f64, along: f64) -> DVec3 {
    let radius =
        12.0 * (PI * along).sin().sqrt() * (1.0 + 0.1 * (3.0 * TAU * around + 20.0 * along).sin());
    DVec3::new(radius * (TAU * around).cos(), LENGTH * along, -radius * (TAU * around).sin())
}

impl Limb {
    pub fn with_triangles(count: u32) -> Result<Self> {
        let side = (count / 2).isqrt();
        let mut limb = Self { positions: Vec::new(), triangles: Vec::new(), joints: Vec::new() };
        for (ring, column) in
            (0..=side).flat_map(|ring| (0..side).map(move |column| (ring, column)))
        {
            let [around, along] = [column, ring].map(|place| f64::from(place) / f64::from(side));
            limb.positions.push(Vec3::from_f64(point(around, along).into())?);
            limb.joints.push(((along * f64::from(JOINTS)) as u16).min(JOINTS - 1));
            let at = |up: u32, on: u32| (ring + up) * side + (column + on) % side;
            if ring < side {
                limb.triangles
                    .extend([[at(0, 0), at(0, 1), at(1, 1)], [at(0, 0), at(1, 1), at(1, 0)]]);
            }
        }
        Ok(limb)
    }

    pub fn mesh(&self) -> Result<Mesh<'_>> {
        Ok(Mesh::new(&self.positions, &self.triangles)?)
    }

    pub fn scratch_len(&self) -> usize {
        atlas::unwrap_scratch_len(self.positions.len(), self.triangles.len(), JOINTS.into())
    }

    pub fn unwrapped(&self) -> Result<Unwrapped> {
        let parents = [0_u16, 1, 2, 3].map(|joint| joint.wrapping_sub(1));
        let frames = [0, 20, 40, 60].map(|y| Affine3::from_translation(Vec3::from_ints(0, y, 0)));
        let (mesh, pose) = (self.mesh()?, BindPose::new(&parents, &frames)?);
        let (scratch, layout) = (&mut vec![0; self.scratch_len()], Layout::new(2, 256)?);
        let (mut cylinders, mut owners) =
            ([Cylinder::default(); JOINTS as usize], vec![0; self.triangles.len()]);
        let rule = Owners::Named((&self.joints).into());
        atlas::fit_charts(
            &mesh,
            &pose,
            rule,
            &ChartOptions::new(),
            scratch,
            &mut cylinders,
            &mut owners,
        )?;

        let charts = Charts::new(mesh, &cylinders, &owners)?;
        let size = atlas::unwrap_count(&charts, scratch)?;
        let mut vertices = vec![AtlasVertex::default(); size.vertex_count as usize];
        let (mut triangles, mut positions) =
            (vec![[0; 3]; size.triangle_count as usize], vec![Vec3::ZERO; vertices.len()]);
        atlas::unwrap(&charts, layout, scratch, &mut vertices, &mut triangles, None)?;
        atlas::carry_vec3(&vertices, &self.positions, &mut positions)?;
        Ok(Unwrapped {
            positions,
            uvs: vertices.iter().map(|vertex| vertex.uv).collect(),
            triangles,
            layout,
        })
    }
}

impl Unwrapped {
    pub fn surface(&self) -> Result<AtlasMesh<'_>> {
        Ok(AtlasMesh::new(Mesh::new(&self.positions, &self.triangles)?, &self.uvs, self.layout)?)
    }
}
