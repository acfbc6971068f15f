//! Bodies made in code, and their unwraps.

use std::f64::consts::{PI, TAU};

use glam::{DAffine3, DVec3};
use sinew::atlas::{
    self, AtlasMesh, AtlasQuality, AtlasVertex, ChartOptions, Charts, Cylinder, Layout, Owners,
};
use sinew::math::{Affine3, Vec3};
use sinew::mesh::{Mesh, Uv};
use sinew::skeleton::{BindPose, NO_PARENT};

use crate::common::{Real, affine3, vec3};

#[derive(Clone, Debug, Default)]
pub struct Body {
    pub positions: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    /// The joint of each vertex.
    pub joints: Vec<u16>,
    pub parents: Vec<u16>,
    pub frames: Vec<Affine3>,
}

/// The outline of a capsule from y = 0 to `length`, as (radius, y).
pub fn capsule(radius: f64, length: f64, rings: u32) -> Vec<(f64, f64)> {
    let cap = |ring: u32| (PI / 2.0 * f64::from(ring) / f64::from(rings)).sin_cos();
    let bottom = (0..rings).map(cap).map(|(sin, cos)| (radius * sin, -radius * cos));
    let top = (0..rings).rev().map(cap).map(|(sin, cos)| (radius * sin, length + radius * cos));
    bottom.chain(tube(radius, length, rings)).chain(top).collect()
}

/// The outline of an open tube.
pub fn tube(radius: f64, length: f64, rings: u32) -> Vec<(f64, f64)> {
    (0..=rings).map(|ring| (radius, length * f64::from(ring) / f64::from(rings))).collect()
}

impl Body {
    pub fn joint(&mut self, parent: u16, frame: DAffine3) -> u16 {
        self.parents.push(parent);
        self.frames.push(affine3(frame));
        self.parents.len() as u16 - 1
    }

    /// Adds an outline turned about y and then placed. `joint_at` takes a vertex's own y.
    pub fn lathe(
        &mut self,
        outline: &[(f64, f64)],
        sides: u32,
        place: DAffine3,
        joint_at: impl Fn(f64) -> u16,
    ) {
        let first = self.positions.len() as u32;
        for &(radius, y) in outline {
            for side in 0..sides {
                let (sin, cos) = (TAU * f64::from(side) / f64::from(sides)).sin_cos();
                self.positions.push(vec3(place.transform_point3(DVec3::new(
                    radius * cos,
                    y,
                    -radius * sin,
                ))));
                self.joints.push(joint_at(y));
            }
        }
        for (ring, pair) in (0..).zip(outline.windows(2)) {
            for side in 0..sides {
                let at = |up: u32, on: u32| first + (ring + up) * sides + (side + on) % sides;
                self.triangles.extend((pair[0].0 > 0.0).then_some([at(0, 0), at(0, 1), at(1, 1)]));
                self.triangles.extend((pair[1].0 > 0.0).then_some([at(0, 0), at(1, 1), at(1, 0)]));
            }
        }
    }

    /// An outline on one joint, whose child marks its direction.
    pub fn on_one_bone(outline: &[(f64, f64)], sides: u32, place: DAffine3) -> Self {
        let mut body = Self::default();
        body.joint(NO_PARENT, place);
        body.joint(0, place * DAffine3::from_translation(DVec3::Y));
        body.lathe(outline, sides, place, |_| 0);
        body
    }

    /// A closed limb of radius 1 from y = 0 to 6, on three joints whose cuts face different ways.
    pub fn limb(sides: u32, rings: u32, place: DAffine3) -> Self {
        let mut body = Self::default();
        for joint in 0..3_u16 {
            let along = DAffine3::from_translation(DVec3::Y * 2.0 * f64::from(joint));
            body.joint(
                joint.wrapping_sub(1),
                place * along * DAffine3::from_rotation_y(0.1 + f64::from(joint)),
            );
        }
        body.lathe(&capsule(1.0, 6.0, rings), sides, place, |y| (y / 2.0).clamp(0.0, 2.0) as u16);
        body
    }

    pub fn mesh(&self) -> Mesh<'_> {
        Mesh::new(&self.positions, &self.triangles).unwrap()
    }

    pub fn pose(&self) -> BindPose<'_> {
        BindPose::new(&self.parents, &self.frames).unwrap()
    }

    /// Scratch that holds rubbish, as a caller's may.
    pub fn scratch(&self) -> Vec<u32> {
        let len = atlas::unwrap_scratch_len(
            self.positions.len(),
            self.triangles.len(),
            self.parents.len(),
        );
        vec![0xdead_beef; len]
    }

    pub fn fit(&self, rule: Owners<'_>, options: &ChartOptions) -> (Vec<Cylinder>, Vec<u16>) {
        let mut cylinders = vec![Cylinder::default(); self.parents.len()];
        let mut owners = vec![0; self.triangles.len()];
        let scratch = &mut self.scratch();
        atlas::fit_charts(
            &self.mesh(),
            &self.pose(),
            rule,
            options,
            scratch,
            &mut cylinders,
            &mut owners,
        )
        .unwrap();
        (cylinders, owners)
    }

    pub fn split(&self, cylinders: Vec<Cylinder>, owners: &[u16], layout: Layout) -> Unwrapped {
        let (charts, scratch) =
            (Charts::new(self.mesh(), &cylinders, owners).unwrap(), &mut self.scratch());
        let size = atlas::unwrap_count(&charts, scratch).unwrap();
        let mut vertices = vec![AtlasVertex::default(); size.vertex_count as usize];
        let mut triangles = vec![[0; 3]; size.triangle_count as usize];
        let mut sources = vec![u32::MAX; triangles.len()];
        let written = atlas::unwrap(
            &charts,
            layout,
            scratch,
            &mut vertices,
            &mut triangles,
            Some(&mut sources),
        );
        assert_eq!(written, Ok(size));
        let mut positions = vec![Vec3::ZERO; vertices.len()];
        atlas::carry_vec3(&vertices, &self.positions, &mut positions).unwrap();
        let uvs = vertices.iter().map(|vertex| vertex.uv).collect();
        Unwrapped { layout, cylinders, vertices, positions, uvs, triangles, sources }
    }

    /// The default unwrap.
    pub fn unwrapped(&self, gutter: u32) -> Unwrapped {
        let (cylinders, owners) =
            self.fit(Owners::Named((&self.joints).into()), &ChartOptions::new());
        self.split(
            cylinders,
            &owners,
            Layout::new(Layout::grid_for(self.parents.len() as u16), gutter).unwrap(),
        )
    }
}

pub struct Unwrapped {
    pub layout: Layout,
    pub cylinders: Vec<Cylinder>,
    pub vertices: Vec<AtlasVertex>,
    pub positions: Vec<Vec3>,
    pub uvs: Vec<Uv>,
    pub triangles: Vec<[u32; 3]>,
    pub sources: Vec<u32>,
}

impl Unwrapped {
    pub fn surface(&self) -> AtlasMesh<'_> {
        AtlasMesh::new(Mesh::new(&self.positions, &self.triangles).unwrap(), &self.uvs, self.layout)
            .unwrap()
    }

    pub fn quality(&self) -> AtlasQuality {
        let mut scratch = vec![u32::MAX; atlas::quality_scratch_len(self.layout, 256)];
        atlas::measure_quality(&self.surface(), 256, &mut scratch).unwrap()
    }
}

pub fn corners(positions: &[Vec3], triangle: [u32; 3]) -> [DVec3; 3] {
    triangle.map(|vertex| positions[vertex as usize].real())
}

/// The normal, as long as the area.
pub fn area_vector([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a) / 2.0
}
