//! Bodies made of tubes, and their weights.

use glam::DVec3;
use sinew::math::{Affine3, Vec3};
use sinew::mesh::{
    BindMethod, BindOptions, Influences, InfluencesMut, Mesh, bind, bind_scratch_len,
};
use sinew::skeleton::{BindPose, NO_PARENT};

use crate::common::*;

#[derive(Clone, Default)]
pub struct Body {
    pub positions: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    pub parents: Vec<u16>,
    pub frames: Vec<Affine3>,
}

/// Two sets of joints, and then two of weights.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights([Vec<[u16; 4]>; 4]);

impl Weights {
    pub fn blank(vertex_count: usize) -> Self {
        Self([(); 4].map(|()| vec![[7; 4]; vertex_count]))
    }

    pub fn range(&mut self, range: std::ops::Range<usize>) -> InfluencesMut<'_> {
        let [a, b, c, d] = self.0.each_mut().map(|set| &mut set[range.clone()]);
        InfluencesMut::new(a, c).unwrap().with_second_set(b, d).unwrap()
    }

    pub fn influences(&self) -> Influences<'_> {
        let [a, b, c, d] = &self.0;
        Influences::new(a, c).unwrap().with_second_set(b, d).unwrap()
    }

    /// The weight that some joints have on a vertex between them.
    pub fn on(&self, vertex: usize, joints: &[u16]) -> f64 {
        let influences = self.influences().of(vertex).filter(|own| joints.contains(&own.joint));
        influences.map(|own| f64::from(own.weight) / 65535.0).sum()
    }
}

pub fn options() -> BindOptions {
    let mut options = BindOptions::default();
    options.resolution = 40;
    options
}

/// [`options`] with each method.
pub fn methods() -> [BindOptions; 2] {
    [BindMethod::Heat, BindMethod::Geodesic].map(|method| {
        let mut options = options();
        options.method = method;
        options
    })
}

impl Body {
    /// A tube of radius 1 from y = 0 to 8, with joints at 0 and 4.
    pub fn limb(closed: bool) -> Self {
        Self::default()
            .tube([0.0; 3], [0.0, 8.0, 0.0], 1.0, closed)
            .joint(NO_PARENT, [0.0; 3])
            .joint(0, [0.0, 4.0, 0.0])
    }

    /// Adds a tube of 17 rings. A ring is a square whose sides lie `radius` from the axis.
    pub fn tube(mut self, from: [f64; 3], to: [f64; 3], radius: f64, closed: bool) -> Self {
        let (from, to, first) = (DVec3::from(from), DVec3::from(to), self.positions.len() as u32);
        let (u, v) = (to - from).normalize().any_orthonormal_pair();
        for center in (0..=16).map(|ring| from.lerp(to, f64::from(ring) / 16.0)) {
            self.positions
                .extend([u + v, v - u, -u - v, u - v].map(|at| vec3(center + at * radius)));
        }
        let walls =
            (0..64).map(|at| [at, at / 4 * 4 + (at + 1) % 4]).map(|[a, b]| [a, b, b + 4, a + 4]);
        let ends = [[3, 2, 1, 0], [64, 65, 66, 67]].into_iter().filter(|_| closed);
        for [a, b, c, d] in walls.chain(ends).map(|quad| quad.map(|at| first + at)) {
            self.triangles.extend([[a, b, c], [a, c, d]]);
        }
        self
    }

    /// Adds a round open tube up the y axis from `foot`.
    pub fn pipe(
        mut self,
        foot: [f64; 3],
        [radius, height]: [f64; 2],
        [rings, sides]: [u32; 2],
    ) -> Self {
        let first = self.positions.len() as u32;
        for (ring, side) in (0..rings).flat_map(|ring| (0..sides).map(move |side| (ring, side))) {
            let (sin, cos) = (std::f64::consts::TAU * f64::from(side) / f64::from(sides)).sin_cos();
            let y = height * f64::from(ring) / f64::from(rings - 1);
            self.positions
                .push(vec3(DVec3::from(foot) + DVec3::new(radius * sin, y, radius * cos)));
            let [a, b] = [side, (side + 1) % sides].map(|side| first + ring * sides + side);
            if ring + 1 < rings {
                self.triangles.extend([[a, b, b + sides], [a, b + sides, a + sides]]);
            }
        }
        self
    }

    pub fn joint(mut self, parent: u16, position: [f64; 3]) -> Self {
        self.parents.push(parent);
        self.frames.push(Affine3::from_translation(vec3(position)));
        self
    }

    pub fn mesh(&self) -> Mesh<'_> {
        Mesh::new(&self.positions, &self.triangles).unwrap()
    }

    pub fn pose(&self) -> BindPose<'_> {
        BindPose::new(&self.parents, &self.frames).unwrap()
    }

    /// Scratch that holds rubbish, as a caller's may.
    pub fn scratch(&self, options: &BindOptions) -> Vec<u32> {
        vec![0xdead_beef; bind_scratch_len(&self.mesh(), self.parents.len(), options).unwrap()]
    }

    /// Binds, and checks that every vertex has weights that sum to 65535, strongest first.
    pub fn bound(&self, left_out: &[u16], options: &BindOptions) -> Weights {
        let count = self.positions.len();
        let (mut weights, scratch) = (Weights::blank(count), &mut self.scratch(options));
        bind(&self.mesh(), &self.pose(), left_out, options, scratch, &mut weights.range(0..count))
            .unwrap();
        for vertex in 0..count {
            let influences: Vec<u32> =
                weights.influences().of(vertex).map(|own| own.weight.into()).collect();
            assert_eq!(influences.iter().sum::<u32>(), 65535);
            assert!(
                influences.is_sorted_by(|a, b| a >= b)
                    && influences.len() as u32 <= options.max_influences
            );
        }
        weights
    }

    /// The most weight that a joint has on any vertex.
    pub fn most(&self, weights: &Weights, joint: u16) -> f64 {
        (0..self.positions.len()).map(|vertex| weights.on(vertex, &[joint])).fold(0.0, f64::max)
    }

    pub fn vertices(&self) -> impl Iterator<Item = (usize, DVec3)> {
        self.positions.iter().map(|position| position.real()).enumerate()
    }
}
