//! Unwrapping, packing, TEXC, texture transfer and gutters.

mod oracle;
pub mod shapes;

mod c_form;
mod fitting;
mod packing;
mod paintable;
mod splitting;
mod texc;
mod upkeep;
