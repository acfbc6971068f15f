//! Unwrapping, packing, TEXC, texture transfer and gutters.

#[path = "../common/mod.rs"]
mod common;
mod oracle;
mod shapes;

mod c_form;
mod fitting;
mod packing;
mod paintable;
mod splitting;
mod texc;
mod upkeep;
