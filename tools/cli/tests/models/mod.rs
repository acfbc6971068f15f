//! The commands that read glTF: `demo`, `pose`, `render` and `unwrap`, and what all of them refuse.

#[path = "../clips/mod.rs"]
mod clips;
#[path = "../common/mod.rs"]
mod common;
mod demo;
mod extensions;
mod limb;
mod limits;
mod measures;
mod packed;
mod pictures;
mod pose;
mod reading;
mod refusals;
mod sheets;
mod viewer;
mod workshop;
