//! Assets, clips, curves, blending and prepared rigs.

mod assets;
mod clips;
mod frame;
mod shows;
