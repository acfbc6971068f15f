//! Kernels that are written once, and run on AVX2, on NEON or one number at a time.
//!
//! ```text
//! struct Halve<'a>(&'a mut [Vec3]);
//!
//! impl Kernel for Halve<'_> {
//!     type Output = ();
//!     #[inline(always)]
//!     fn run<V: Lanes>(self) {
//!         for points in self.0.chunks_mut(V::COUNT) {
//!             let [x, y, z] = V::load_records(points);
//!             V::store_records([x >> 1, y >> 1, z >> 1], points);
//!         }
//!     }
//! }
//!
//! lanes::run(Halve(points), force_scalar);
//! ```
//!
//! No lane's result may depend on its neighbours, since each form groups them differently. A branch
//! on `any` or `all` may only skip work that would change nothing.

mod matrices;
mod roots;
mod rotation;
mod scalar;
#[cfg(test)]
mod tests;
mod trig;

pub(crate) use matrices::{MatrixProducts, local_matrices};
pub(crate) use roots::{inverse_root, normalized};
pub(crate) use rotation::{compose, dot4};
pub(crate) use scalar::Scalar;
pub(crate) use trig::sin_cos;

pub(crate) use crate::simd::lanes::{
    Kernel, Lanes, MOST_LANES, Transpose, Wide, as_fields, as_fields_mut, each, run_on_vectors,
};

/// Runs a kernel on the widest lanes that the processor has, or if told on one.
#[inline(always)]
pub(crate) fn run<K: Kernel>(kernel: K, force_scalar: bool) -> K::Output {
    let outcome = if force_scalar { Err(kernel) } else { run_on_vectors(kernel) };
    match outcome {
        Ok(output) => output,
        Err(kernel) => Scalar::out_of_line(
            #[inline(always)]
            || kernel.run::<Scalar>(),
        ),
    }
}
