//! Unwrapping, TEXC, texture transfer and gutters.

#[path = "../common/mod.rs"]
mod common;
mod shapes;

mod c_form;
mod fitting;
mod splitting;
mod texc;
mod upkeep;
