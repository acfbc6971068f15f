//! Rows for skinning: 4 influences, positions and unit normals, 64 joints.

mod float;

use std::hint::black_box;

use anyhow::Result;
use glam::{DAffine3, DMat4, DQuat, DVec3};
use sinew::CodePath;
use sinew::math::{Affine3, Dir3, FloatEdge, MatrixOrder, Vec3};
use sinew::mesh::{
    Influences, Palette, Skin3Options, Skinning, Vertices, VerticesMut, palette_len, skin3,
    skin3_to_f32,
};

use crate::bench::{Bench, Side, time};

const JOINTS: usize = 64;
const VERTICES: usize = 10_000;
const UNIT: &str = "ns a vertex";

/// A cloud about 2 across, each vertex on four joints of its own.
struct Scene {
    matrices: Vec<DAffine3>,
    joints: Vec<[u16; 4]>,
    weights: Vec<[u16; 4]>,
    positions: Vec<Vec3>,
    normals: Vec<Dir3>,
}

struct Posed<P, D>(Vec<P>, Vec<D>);

impl<P: Default + Clone, D: Default + Clone> Posed<P, D> {
    fn new(count: usize) -> Self {
        Self(vec![P::default(); count], vec![D::default(); count])
    }
}

impl Scene {
    fn new(count: usize) -> Self {
        fastrand::seed(5);
        let point = || DVec3::from([(); 3].map(|()| 2.0 * fastrand::f64() - 1.0));
        let matrix = |_| {
            DAffine3::from_rotation_translation(DQuat::from_scaled_axis(0.6 * point()), point())
        };
        let weights = |_| {
            let [a, b, c] = [20_000, 8_000, 4_000].map(|most| fastrand::u16(1..most));
            [u16::MAX - a - b - c, a, b, c]
        };
        Self {
            matrices: (0..JOINTS).map(matrix).collect(),
            joints: (0..count).map(|_| [(); 4].map(|()| fastrand::u16(..JOINTS as u16))).collect(),
            weights: (0..count).map(weights).collect(),
            positions: (0..count).map(|_| Vec3::from_f64(point().into()).unwrap()).collect(),
            normals: (0..count).map(|_| Dir3::from_f64(point().into()).unwrap()).collect(),
        }
    }

    fn in_floats(&self) -> float::Skin {
        let rest = self.positions.iter().zip(&self.normals);
        float::Skin {
            matrices: self.matrices.iter().map(|matrix| matrix.as_affine3a()).collect(),
            joints: self.joints.clone(),
            weights: self
                .weights
                .iter()
                .map(|set| set.map(|weight| f32::from(weight) / 65535.0))
                .collect(),
            rest: rest
                .map(|(position, normal)| [position.to_f32().into(), normal.to_f32().into()])
                .collect(),
        }
    }

    /// One frame's work, the palette included, on the output that `skin` fills.
    fn frame(
        &self,
        skinning: Skinning,
        mut skin: impl FnMut(&Palette<'_>, &Influences<'_>, &Vertices<'_>) -> sinew::Result<()>,
    ) -> impl FnMut() {
        let fixed = |&matrix| {
            Affine3::from_f64(DMat4::from(matrix).to_cols_array(), MatrixOrder::ColumnMajor)
        };
        let matrices: Vec<_> = self.matrices.iter().map(|matrix| fixed(matrix).unwrap()).collect();
        let mut words = vec![0; palette_len(JOINTS)];
        move || {
            let palette = Palette::new(black_box(&matrices), skinning, &mut words).unwrap();
            let influences = Influences::new(&self.joints, &self.weights).unwrap();
            skin(
                &palette,
                &influences,
                &Vertices::new(&self.positions).with_normals(&self.normals),
            )
            .unwrap();
        }
    }

    fn fixed_frame(&self, skinning: Skinning, force_scalar: bool) -> impl FnMut() {
        let (count, mut options) = (self.positions.len(), Skin3Options::new());
        options.force_scalar = force_scalar;
        let mut out = Posed::new(count);
        self.frame(skinning, move |palette, influences, rest| {
            let mut out = VerticesMut::new(&mut out.0).with_normals(&mut out.1);
            skin3(palette, influences, rest, 0..count, &options, black_box(&mut out))
        })
    }

    /// The largest errors of some results from the same blend in f64.
    fn accuracy(&self, posed: impl Iterator<Item = [glam::Vec3; 2]>) -> String {
        let mut worst = [0.0_f64; 2];
        for (vertex, [position, normal]) in posed.enumerate() {
            let pulls = self.joints[vertex].iter().zip(self.weights[vertex]);
            let weighted = |(&joint, weight): (&u16, u16)| {
                DMat4::from(self.matrices[usize::from(joint)]) * (f64::from(weight) / 65535.0)
            };
            let blend: DMat4 = pulls.map(weighted).sum();
            let errors = [
                blend.transform_point3(self.positions[vertex].to_f64().into())
                    - position.as_dvec3(),
                blend.transform_vector3(self.normals[vertex].to_f64().into()).normalize()
                    - normal.as_dvec3(),
            ];
            worst = [0, 1].map(|which| worst[which].max(errors[which].length()));
        }
        format!("positions within {:.1e}, normals within {:.1e}", worst[0], worst[1])
    }
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let (scene, mut to_floats) = (Scene::new(VERTICES), Posed::new(VERTICES));
    let (theirs, mut their_out) =
        (scene.in_floats(), [(); 2].map(|()| vec![Default::default(); VERTICES]));
    let [portable_out, native_out] = &mut their_out;
    let [vector, floats, scalar, dual, portable, native] = time([
        &mut scene.fixed_frame(Skinning::Linear, false),
        &mut scene.frame(Skinning::Linear, |palette, influences, rest| {
            let mut out = VerticesMut::new(&mut to_floats.0).with_normals(&mut to_floats.1);
            skin3_to_f32(palette, influences, rest, 0..VERTICES, &Skin3Options::new(), &mut out)
        }),
        &mut scene.fixed_frame(Skinning::Linear, true),
        &mut scene.fixed_frame(Skinning::DualQuaternion, false),
        &mut || theirs.pose(black_box(portable_out)),
        &mut || theirs.pose_natively(black_box(native_out)),
    ])
    .map(|frame| frame / VERTICES as f64);

    let (path, work) =
        (CodePath::detect().to_string(), "skinning, 4 influences, positions and normals");
    let accuracy =
        scene.accuracy(to_floats.0.iter().zip(&to_floats.1).map(|(&p, &n)| [p, n].map(Into::into)));
    let ours = |cost| Side::new(format!("sinew, {path}"), cost, &accuracy);
    let glam = || {
        let name = if native < portable { "glam, built for AVX2" } else { "glam" };
        Side::new(name, native.min(portable), scene.accuracy(native_out.iter().copied()))
    };
    bench.compare(work, UNIT, ours(vector), glam(), Some(1.0));
    bench.compare(&format!("{work}, to f32"), UNIT, ours(floats), glam(), None);
    let scalar = Side::new("sinew, scalar", scalar, "the same bits");
    bench.compare(&format!("{work}, by path"), UNIT, ours(vector), scalar, Some(2.0));
    bench.report("the same by dual quaternions", &format!("{dual:.0} {UNIT}"));

    let large = Scene::new(10 * VERTICES);
    let costs = time(
        [&scene, &large]
            .map(|scene| scene.fixed_frame(Skinning::Linear, false))
            .each_mut()
            .map(|frame| frame as _),
    );
    bench.growth("skinning 10,000 and 100,000 vertices", "ms", costs.map(|cost| cost / 1e6));
    Ok(())
}
