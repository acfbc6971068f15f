//! `sinew paint`, as a user runs it.

#[path = "../common/mod.rs"]
mod common;
#[path = "../../../../tests/surface/oracle.rs"]
mod oracle;
mod studio;

mod characters;
mod decals;
mod grid;
mod layouts;
mod materials;
