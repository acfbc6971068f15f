//! The rasteriser, cameras, the weight overlay and volumes, against exact integers and f64.

mod c_form;
mod camera;
mod edges;
mod fills;
mod lighting;
mod overlay;
mod screen;
mod solid;
mod volume;
