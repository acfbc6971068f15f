//! Assets, clips and shows, through `sinew bake`, `info` and `play`.

mod baking;
mod compression;
mod playing;
mod shows;
