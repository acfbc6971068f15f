//! The commands that read glTF: `demo`, `pose`, `render` and `unwrap`, and what all of them refuse.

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
