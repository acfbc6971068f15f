//! A fixed-point rigging core, which takes a character or a robot from its baked file to pixels or
//! motors in buffers that the caller owns. It never allocates or panics, and gives the same bits on
//! every processor.
//!
//! ```text
//! glTF, URDF, shows -> sinew bake -> asset, read in place from flash or RAM
//!
//! clips -> sample, blend -> pose -> ik -> skin -> view -> pixels
//! shows, ik, timed moves -> goals -> follow within limits -> pulses or counts
//! mesh + skeleton -> weights -> its own UVs, or an atlas -> paint -> texture maps
//! ```
//!
//! Start with [`asset`] to open a baked file, and then [`anim`] for a character or [`show`] for a
//! robot. [`math`] has the number formats, and [`skeleton`] the rigs and poses.
//!
//! | Feature | Adds |
//! |---|---|
//! | `float` | checked conversions to and from `f32` and `f64`, and skinning to `f32` |
//! | `defmt-1` | `defmt::Format` on public types |
//! | `embedded-hal-1` | servo output to a PWM channel |
//! | `micromath-2`, `mint-0_5` | conversions for those crates' vectors and quaternions |
//! | `ffi`, `panic-handler` | the C ABI, and what a stand-alone C library needs beside it |

#![no_std]
#![deny(missing_docs, unsafe_code)]
// The unit tests leave out `ffi`, which alone uses some items.
#![cfg_attr(test, allow(dead_code, unused_imports))]

#[cfg(test)]
extern crate std;

#[macro_use]
mod inlining;

mod error;
#[allow(unsafe_code)]
mod simd;

pub mod math;

pub mod image;
pub mod skeleton;

pub mod anim;
pub mod ik;
pub mod mesh;
pub mod servo;

pub mod atlas;
pub mod show;
pub mod trajectory;

pub mod paint;
pub mod view;

pub mod asset;

// With the exports, the unit tests would compile the whole library again.
#[cfg(all(feature = "ffi", not(test)))]
#[allow(unsafe_code)]
#[doc(hidden)]
pub mod ffi;

pub use error::{Error, ErrorKind, Result};
pub use simd::{CodePath, Stream, StreamMut};
