//! Integer kernels, written for a core with no divide and no long multiply.
//!
//! Where a kernel has a form of its own for such a core, both forms give the same bits. Nothing
//! here or above uses 128-bit integers at run time: 32-bit C toolchains have no helpers for them.

mod exponential;
mod inverse;
mod tables;
mod trig;
mod wide;

pub(crate) use exponential::{exp2, log2};
pub(crate) use inverse::{
    InverseRoot, Reciprocal, div_nearest, ratio, reciprocal_of_fraction, rescale, sqrt_estimate,
    sqrt_nearest,
};
pub(crate) use tables::{ARCTANGENT, RECIPROCAL, SINE, whole_inverse_root_table};
pub(crate) use trig::{QUARTER, atan2, atan2_inlined, atan2_wide, quadrant_angle, sin_cos};
pub(crate) use wide::{
    ONE, Products, dot_saturating, fit, leading_zeros, leading_zeros_wide, mul, mul_unit,
    mul_units, mul_unsigned, narrow, round_shift, round_unit, saturate, shift_by, shrink,
    shrink_pair,
};
