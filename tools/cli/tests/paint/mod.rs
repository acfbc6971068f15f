//! `sinew paint`, as a user runs it.

mod studio;

mod characters;
mod decals;
mod grid;
mod layouts;
mod materials;
