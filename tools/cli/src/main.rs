use std::process::ExitCode;

use clap::Parser;
use sinew_cli::commands::Command;
use sinew_cli::{console, say};

fn main() -> ExitCode {
    match Command::parse().run() {
        Err(error) if !console::is_closed_pipe(&error) => {
            say!("sinew: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
