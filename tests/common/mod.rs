//! What the tests share: seeded randomness, f64 twins of the number types, and outside data.

use std::path::PathBuf;

use glam::{DAffine3, DMat4, DQuat, DVec2, DVec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sinew::math::{Affine3, Angle, Dir3, FloatEdge, Fx, MatrixOrder, Quat, Vec2, Vec3};

/// One Q16.16 step.
pub const STEP: f64 = 1.0 / 65536.0;

/// The same cases on every run; `SINEW_TEST_SEED` picks others.
pub fn seeded(cases: u32) -> ProptestConfig {
    let seed = std::env::var("SINEW_TEST_SEED").map_or(0x51_4e57, |seed| seed.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        ..Default::default()
    }
}

/// A file in the folder of other people's models, which tests that are `#[ignore]`d read.
pub fn test_data(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("SINEW_TEST_DATA").expect("SINEW_TEST_DATA is not set"))
        .join(path)
}

/// A value as f64 geometry.
pub trait Real {
    type Twin;
    fn real(self) -> Self::Twin;
}

macro_rules! real {
    ($($ours:ty => $twin:ty, $convert:expr;)*) => {$(
        impl Real for $ours {
            type Twin = $twin;
            fn real(self) -> $twin {
                $convert(self.to_f64())
            }
        }
    )*};
}

real! {
    Fx => f64, f64::from;
    Angle => f64, f64::from;
    Vec2 => DVec2, DVec2::from;
    Vec3 => DVec3, DVec3::from;
    Dir3 => DVec3, DVec3::from;
    Quat => DQuat, DQuat::from_array;
}

impl Real for Affine3 {
    type Twin = DAffine3;
    fn real(self) -> DAffine3 {
        DAffine3::from_mat4(DMat4::from_cols_array(&self.to_f64(MatrixOrder::ColumnMajor)))
    }
}

pub fn fx(value: f64) -> Fx {
    Fx::from_f64(value).unwrap()
}

pub fn degrees(value: f64) -> Angle {
    Angle::from_f64(value.to_radians()).unwrap()
}

pub fn vec2(value: impl Into<[f64; 2]>) -> Vec2 {
    Vec2::from_f64(value.into()).unwrap()
}

pub fn vec3(value: impl Into<[f64; 3]>) -> Vec3 {
    Vec3::from_f64(value.into()).unwrap()
}

pub fn dir3(value: impl Into<[f64; 3]>) -> Dir3 {
    Dir3::from_f64(value.into()).unwrap()
}

pub fn quat(value: DQuat) -> Quat {
    Quat::from_f64(value.to_array()).unwrap()
}

pub fn affine3(value: DAffine3) -> Affine3 {
    Affine3::from_f64(DMat4::from(value).to_cols_array(), MatrixOrder::ColumnMajor).unwrap()
}

/// The angle between two rotations in radians, precise when it is small.
pub fn turn_between(a: DQuat, b: DQuat) -> f64 {
    let between = a * b.conjugate();
    2.0 * between.xyz().length().atan2(between.w.abs())
}

pub fn any_point(extent: f64) -> impl Strategy<Value = DVec3> {
    prop::array::uniform3(-extent..extent).prop_map(DVec3::from)
}

pub fn any_direction() -> impl Strategy<Value = DVec3> {
    any_point(1.0).prop_map(|point| point.normalize_or(DVec3::X))
}

pub fn any_rotation() -> impl Strategy<Value = DQuat> {
    (any_direction(), -6.3..6.3).prop_map(|(axis, angle)| DQuat::from_axis_angle(axis, angle))
}

/// Raw bits of every magnitude, with the extremes often.
pub fn wild_bits() -> impl Strategy<Value = i32> {
    prop_oneof![
        1 => prop::sample::select(vec![0, 1, -1, 1 << 16, 1 << 30, (1 << 30) - 1, 1 - (1 << 30), i32::MIN, i32::MAX]),
        3 => (any::<i32>(), 0..32).prop_map(|(bits, shift)| bits >> shift),
    ]
}
