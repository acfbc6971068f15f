//! A mesh on any texture coordinates, with padded coverage and the place of every texel.

use glam::{DAffine3, DVec2, DVec3};
use sinew::atlas::{AtlasMesh, Layout};
use sinew::image::{ImageMut, PixelFormat, Rect};
use sinew::math::Vec3;
use sinew::mesh::{Mesh, Uv};
use sinew::paint::{self, Canvas, Map, PaddingOptions, Picker};

use crate::atlas::shapes::{Body, corners};
use crate::common::*;
use crate::surface::oracle::places_of_texels;

pub struct Scene {
    pub positions: Vec<Vec3>,
    pub uvs: Vec<Uv>,
    pub triangles: Vec<[u32; 3]>,
    pub layout: Layout,
    pub side: u32,
    pub index: Vec<u32>,
    pub coverage: Vec<u16>,
}

pub fn uv(at: DVec2) -> Uv {
    let [u, v] = (at * 65536.0).round().to_array().map(|units| units as u16);
    Uv::new(u, v)
}

impl Scene {
    pub fn new(
        (positions, uvs, triangles): (Vec<Vec3>, Vec<Uv>, Vec<[u32; 3]>),
        layout: Layout,
        side: u32,
    ) -> Self {
        let mut index = vec![0; paint::pick_index_with_joints_len(triangles.len())];
        paint::build_pick_index(&Mesh::new(&positions, &triangles).unwrap(), &mut index).unwrap();
        Self { positions, uvs, triangles, layout, side, index, coverage: Vec::new() }
            .padded(&PaddingOptions::new())
    }

    pub fn padded(self, options: &PaddingOptions) -> Self {
        let mut coverage = vec![7; paint::padded_coverage_len(self.side, self.side)];
        paint::build_padded_coverage(&self.surface(), self.side, self.side, options, &mut coverage)
            .unwrap();
        Self { coverage, ..self }
    }

    /// A limb in which every edge is a seam: each triangle has a cell of the map, where it lies at
    /// any angle, mirrored or not, and `fill` of the cell across.
    pub fn shattered(seed: u64, side: u32, fill: f64) -> Self {
        let (body, mut random) =
            (Body::limb(8, 2, DAffine3::IDENTITY), fastrand::Rng::with_seed(seed));
        let cells = (body.triangles.len() as f64).sqrt().ceil() as usize;
        let mut order: Vec<usize> = (0..cells * cells).collect();
        random.shuffle(&mut order);
        let (mut positions, mut uvs) = (Vec::new(), Vec::new());
        for (&triangle, cell) in body.triangles.iter().zip(order) {
            let [a, b, c] = corners(&body.positions, triangle);
            let (along, middle) = ((b - a).normalize_or_zero(), (a + b + c) / 3.0);
            let across = (c - a).reject_from_normalized(along).normalize_or_zero();
            let flip = DVec2::new(if random.bool() { 1.0 } else { -1.0 }, 1.0);
            let rotation = DVec2::from_angle(7.0 * random.f64());
            let flat =
                [a, b, c].map(|at| DVec2::new((at - middle).dot(along), (at - middle).dot(across)));
            let radius = flat.iter().fold(1e-9, |most, at| at.length().max(most));
            let center = DVec2::new((cell % cells) as f64, (cell / cells) as f64) + 0.5;
            let placed = flat.map(|at| center + rotation.rotate(at * flip) * 0.5 * fill / radius);
            uvs.extend(placed.map(|at| uv(at / cells as f64)));
            positions.extend([a, b, c].map(vec3));
        }
        let triangles = (0..body.triangles.len() as u32).map(|at| [0, 1, 2].map(|k| 3 * at + k));
        Self::new((positions, uvs, triangles.collect()), Layout::WHOLE, side)
    }

    /// The square from -1 to 1 that faces +z, with the coordinates that `chart` gives its corners.
    pub fn wall(side: u32, chart: impl Fn(DVec2) -> DVec2) -> Self {
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(DVec2::from);
        let positions = corners.map(|at| vec3(at.extend(0.0))).to_vec();
        let uvs = corners.map(|at| uv(chart(at))).to_vec();
        Self::new((positions, uvs, vec![[0, 1, 2], [0, 2, 3]]), Layout::WHOLE, side)
    }

    pub fn mesh(&self) -> Mesh<'_> {
        Mesh::new(&self.positions, &self.triangles).unwrap()
    }

    pub fn surface(&self) -> AtlasMesh<'_> {
        AtlasMesh::new(self.mesh(), &self.uvs, self.layout).unwrap()
    }

    /// Each texel that just one triangle covers: its index, that triangle and its place.
    pub fn texels(&self) -> Vec<(usize, usize, DVec3)> {
        let places = places_of_texels(&self.surface(), self.side).into_iter().enumerate();
        places.filter(|(_, all)| all.len() == 1).map(|(at, all)| (at, all[0].0, all[0].1)).collect()
    }

    /// Points all over each triangle, edges and corners included, in fractions of the map.
    pub fn samples(&self, triangle: usize) -> Vec<DVec2> {
        let [a, b, c] = self.triangles[triangle]
            .map(|vertex| self.uvs[vertex as usize])
            .map(|uv| DVec2::new(uv.u.into(), uv.v.into()) / 65536.0);
        let steps = (0..=12).flat_map(|i| (0..=12 - i).map(move |j| (f64::from(i), f64::from(j))));
        steps.map(|(i, j)| a + (b - a) * i / 12.0 + (c - a) * j / 12.0).collect()
    }

    /// What `work` leaves on a black map of colours and a flat one of normals. The changed rectangles
    /// must hold all of it, and the coverage be as it was.
    pub fn paint<T>(
        &self,
        work: impl FnOnce(&mut Canvas<'_, '_>, &Picker<'_>, &mut [u16]) -> T,
    ) -> (Painted, T) {
        let blank = |texel: [u8; 3]| vec![texel; (self.side * self.side) as usize];
        let (mut color, mut normal) = (blank([0; 3]), blank(FLAT));
        let (mut changed, mut coverage) = ([Rect::EMPTY; 24], self.coverage.clone());
        let [first, second] = [&mut color, &mut normal].map(|texels| {
            ImageMut::packed(texels.as_flattened_mut(), self.side, self.side, PixelFormat::Rgb8)
                .unwrap()
        });
        let mut maps = [Map::color(first), Map::normal(second)];
        let mut canvas = Canvas::new(&mut maps, self.layout).unwrap().with_changed(&mut changed);
        let picker = Picker::new(self.surface(), &self.index).unwrap();
        let result = work(&mut canvas, &picker, &mut coverage);
        assert!(coverage == self.coverage, "the coverage is left as it was");
        for (at, texels) in (0..).zip(color.iter().zip(&normal)) {
            let is_listed =
                || changed.iter().any(|rect| rect.contains(at % self.side, at / self.side));
            assert!(texels == (&[0; 3], &FLAT) || is_listed(), "texel {at} is not reported");
        }
        (Painted { color, normal, changed: changed.to_vec() }, result)
    }
}

pub const FLAT: [u8; 3] = [128, 128, 255];

pub struct Painted {
    pub color: Vec<[u8; 3]>,
    pub normal: Vec<[u8; 3]>,
    pub changed: Vec<Rect>,
}

impl Painted {
    /// The red of every texel that a bilinear sample at a mip level is made from, on a map that
    /// repeats or is clamped.
    pub fn reds_read_at(&self, at: DVec2, level: u32, repeats: bool) -> Vec<u8> {
        let (side, block) = (self.color.len().isqrt() as i32, 1 << level);
        let [columns, rows] = at.to_array().map(|at| {
            let first = (at * f64::from(side / block) - 0.5).floor() as i32 * block;
            let onto_map =
                move |at: i32| if repeats { at.rem_euclid(side) } else { at.clamp(0, side - 1) };
            (first..first + 2 * block).map(onto_map)
        });
        rows.flat_map(|y| columns.clone().map(move |x| self.color[(y * side + x) as usize][0]))
            .collect()
    }
}
