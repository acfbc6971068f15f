//! `cargo xtask check`: what `cargo test` cannot show.

mod cmake;
mod crates;
mod docs;
mod linking;
mod lints;
mod no_panic;
mod other_hosts;
pub mod programs;

use std::time::Instant;

use anyhow::{Context, Result};

use crate::bindings::{csharp, python, web};

pub const STRICT: [&str; 4] = ["-Wall", "-Wextra", "-pedantic", "-Werror"];

type Check = (&'static str, fn() -> Result<()>);

pub const ALL: [Check; 14] = [
    ("lints", lints::check),
    ("docs", docs::check),
    ("generated", || crate::generate::run(true)),
    ("no-panic", no_panic::check),
    ("linking", linking::check),
    ("programs", programs::check),
    ("cmake", cmake::check),
    ("crates", crates::check),
    ("neon", other_hosts::neon),
    ("windows", other_hosts::windows),
    ("models", programs::check_models),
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
