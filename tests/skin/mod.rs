//! Influence clean-up and skinning, against f64 and across code paths.

mod c_abi;
mod clean;
mod dual;
mod linear;
mod paths;
mod planar;
mod prepared;
mod scene;
