//! `sinew bind`.

mod automatic;
mod borrowed;
mod characters;
mod control_names;
mod deformation;
mod files;
