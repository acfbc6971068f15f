//! Assets, clips, curves, blending and prepared rigs.

#[path = "../common/mod.rs"]
mod common;

mod assets;
mod clips;
mod frame;
mod shows;
