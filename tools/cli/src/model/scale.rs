//! The change of unit that lets a model of any size use Q16.16 well.

use anyhow::{Context, Result};
use glam::{DAffine3, DMat4, DVec3};
use sinew::math::{Affine3, FloatEdge, Fx, MatrixOrder, Vec3};

/// A model's largest coordinate is brought to between this and twice this.
pub(super) const FITTED: f64 = 64.0;

/// The core's units in one of the file's. It is a power of two, so it rounds nothing itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale(pub f64);

impl Scale {
    /// Gives the largest coordinate 22 bits, which leaves it headroom to move.
    pub(super) fn fitting(points: impl Iterator<Item = DVec3>) -> Self {
        let extent = points.fold(0.0, |most: f64, point| most.max(point.abs().max_element()));
        Self(if extent.is_normal() { (FITTED.log2() - extent.log2().floor()).exp2() } else { 1.0 })
    }

    pub fn length_in(self, length: f64) -> Result<Fx> {
        Fx::from_f64(length * self.0)
            .with_context(|| format!("{length} does not suit the model's size"))
    }

    pub fn point_in(self, point: impl Into<DVec3>) -> Result<Vec3> {
        let point = point.into();
        Vec3::from_f64((point * self.0).into())
            .with_context(|| format!("{point} is too far from the model"))
    }

    pub fn length_out(self, length: Fx) -> f64 {
        length.to_f64() / self.0
    }

    pub fn point_out(self, point: Vec3) -> DVec3 {
        DVec3::from(point.to_f64()) / self.0
    }
}

pub(super) fn to_core(map: DAffine3) -> sinew::Result<Affine3> {
    Affine3::from_f64(DMat4::from(map).to_cols_array(), MatrixOrder::ColumnMajor)
}

pub(super) fn scaling(factor: f64) -> DAffine3 {
    DAffine3::from_scale(DVec3::splat(factor))
}

/// The even scale that changes volumes as a map does.
pub(super) fn even_scale(map: &DAffine3) -> f64 {
    map.matrix3.determinant().abs().cbrt()
}
