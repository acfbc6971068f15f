//! The library's tests, by area. They are one program, so that what they share is compiled once.

mod common;

mod anim;
mod atlas;
mod bind;
mod flat;
mod ik_chain;
mod ik_spatial;
mod layers;
mod math;
mod paint;
mod planar;
mod servo;
mod skin;
mod surface;
mod values;
mod view;
