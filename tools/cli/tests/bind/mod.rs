//! `sinew bind`.

#[path = "../clips/mod.rs"]
mod clips;
#[path = "../common/mod.rs"]
mod common;

mod automatic;
mod borrowed;
mod characters;
mod deformation;
mod files;
