//! Standard output and standard error, either of which may be closed or full.
//!
//! `println!` and `eprintln!` panic then, so the program never calls them.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{Context, Result};

use crate::files;

/// As `eprintln!`. A message that cannot be shown does not stop the job.
#[macro_export]
macro_rules! say {
    ($($message:tt)*) => { $crate::console::say_line(format_args!($($message)*)) };
}

pub fn say_line(message: impl Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// Prints a result, and a line break, on standard output.
pub fn print(text: impl Display) -> Result<()> {
    files::check_standard_output()?;
    let mut out = io::stdout().lock();
    writeln!(out, "{text}").and_then(|()| out.flush()).context("cannot write to standard output")
}

/// Whether a reader such as `head` has seen enough, which is no failure.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
