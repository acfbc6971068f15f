//! The commands that read glTF: `demo`, `pose` and `render`, and what all of them refuse.

#[path = "../common/mod.rs"]
mod common;
mod limb;
mod limits;
mod pictures;
mod pose;
mod refusals;
