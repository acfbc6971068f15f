//! Assets, clips and shows, through `sinew bake`, `info` and `play`.

#[path = "../clips/mod.rs"]
mod clips;
#[path = "../common/mod.rs"]
mod common;

mod baking;
mod compression;
mod playing;
mod shows;
