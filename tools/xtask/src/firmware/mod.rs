//! `cargo xtask firmware`: sinew on emulated microcontrollers.

mod budgets;
pub mod cores;
pub mod count;
pub mod flash;
mod table;

use anyhow::Result;

use crate::checks::programs::compare_digest;
use cores::Core;

#[derive(clap::Args)]
pub struct Args {
    /// Only run the scenario and compare its digests
    #[arg(long, conflicts_with = "update")]
    digests: bool,
    /// Write the measured table into the docs, in place of holding the figures to it
    #[arg(long)]
    update: bool,
}

pub fn run(args: &Args) -> Result<()> {
    for core in Core::ALL {
        let log = core.log(&core.build("examples/firmware", "scenario", &[])?, &[])?;
        compare_digest(core.name(), &log.join("\n"))?;
        println!("{:<10} {}, as on the host", core.name(), log.last().map_or("", |line| line));
    }
    if args.digests {
        return Ok(());
    }
    let counts = Core::ALL
        .into_iter()
        .map(|core| count::on_core(core, "all"))
        .collect::<Result<Vec<_>>>()?;
    let linker = flash::Linker::new()?;
    let operations = table::operations(&counts, &linker)?;
    let budgets = budgets::measure(&counts[0], &linker)?;
    println!("\n{}\n{}", operations.markdown(), budgets.table.markdown());
    for table in [&operations, &budgets.table] {
        if args.update { table.write() } else { table.hold_to_docs() }?;
    }
    budgets.verdict()
}
