//! Draws what each solver does, as the SVG pictures of `docs/solvers.md`.
//!
//! `cargo run --example solver_pictures docs/images`

mod panel;
mod planar;
mod spatial;

use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder for the pictures")?);
    for (name, panels) in [
        ("two-bone-2d", planar::two_bone()?),
        ("ccd", planar::ccd()?),
        ("two-bone-3d", spatial::two_bone()?),
        ("look-at", spatial::look()?),
        ("fabrik", spatial::reach()?),
        ("chain", spatial::chain()?),
    ] {
        std::fs::write(folder.join(format!("solver-{name}.svg")), panel::side_by_side(&panels))?;
    }
    Ok(())
}
