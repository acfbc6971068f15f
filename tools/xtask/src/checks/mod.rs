//! `cargo xtask check`: what `cargo test` cannot show.

mod linking;
mod no_panic;

use std::time::Instant;

use anyhow::{Context, Result};

use crate::bindings::{csharp, python, web};

type Check = (&'static str, fn() -> Result<()>);

pub const ALL: [Check; 6] = [
    ("generated", || crate::abi::generate(true)),
    ("no-panic", no_panic::check),
    ("linking", linking::check),
    ("csharp", csharp::check),
    ("python", python::check),
    ("web", web::check),
];

pub fn run(names: &[String]) -> Result<()> {
    for (name, check) in
        ALL.iter().filter(|check| names.is_empty() || names.iter().any(|name| name == check.0))
    {
        let start = Instant::now();
        check().with_context(|| format!("the check `{name}` failed"))?;
        println!("ok: {name} ({} s)", start.elapsed().as_secs());
    }
    Ok(())
}
