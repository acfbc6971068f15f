//! The program's tests, by command. They are one program, so that what they share is compiled once.

mod clips;
mod common;
mod creature;
#[path = "../../../tests/surface/oracle.rs"]
mod oracle;

mod animation;
mod bind;
mod export;
mod files;
mod ik;
mod mesh;
mod models;
mod paint;
mod stored;
mod unwrap;
