use std::process::ExitCode;

use clap::Parser;
use sinew_cli::commands::Command;

fn main() -> ExitCode {
    match Command::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("sinew: {error:#}");
            ExitCode::FAILURE
        }
    }
}
