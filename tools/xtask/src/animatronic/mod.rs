//! `cargo xtask animatronic`: the puppet in Rust and in C, on the Pico and as an Arduino sketch.

mod arduino;
mod log;
mod pico;
mod plot;
mod sketches;

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::cmd;

pub use arduino::library as arduino_library;

use crate::dist::{self, targets::BareMetal};
use crate::firmware::cores::Core;
use crate::tools::{fresh_folder, root, shell, sinew_program};
use log::Log;

const EXAMPLE: &str = "examples/animatronic";
const STRICT: [&str; 5] = ["-Os", "-Wall", "-Wextra", "-pedantic", "-Werror"];

#[derive(clap::Args, Default)]
pub struct Args {
    /// The checks to run [default: all]
    parts: Vec<Part>,
    /// Rewrite the exported tables and the plot in the docs, where they would only be compared
    #[arg(long)]
    update: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    /// The exported tables and the plot are current
    Files,
    /// Rust and C firmware under QEMU give the host's pulses, with both forms of the rig
    Qemu,
    /// Write target/animatronic/pico/puppet.uf2, and measure its pins in an emulator
    Pico,
    /// The Arduino sketches link against each archive, and run on a stand-in
    Arduino,
}

pub fn run(args: &Args) -> Result<()> {
    let wants = |part| args.parts.is_empty() || args.parts.contains(&part);
    if wants(Part::Files) {
        export_tables(args.update)?;
    }
    let by_hand = on_host(false)?;
    if wants(Part::Files) {
        keep_current("docs/images/puppet-pulses.svg", &plot::draw(&by_hand), args.update)?;
    }
    if wants(Part::Qemu) {
        // A URDF's limits are rounded inwards, so they can differ from the others in the last bit.
        let exported = on_host(true)?;
        exported.compare(&by_hand, 1.0, "the exported rig against the one by hand")?;
        under_qemu([&by_hand, &exported])?;
    }
    if wants(Part::Pico) {
        pico::check(&by_hand)?;
    }
    if wants(Part::Arduino) {
        sketches::check(&by_hand)?;
    }
    Ok(())
}

fn keep_current(path: &str, text: &str, update: bool) -> Result<()> {
    let sh = shell();
    if sh.read_file(path).ok().as_deref() != Some(text) {
        ensure!(update, "{path} is out of date: run `cargo xtask animatronic files --update`");
        sh.write_file(path, text)?;
    }
    Ok(())
}

fn export_tables(update: bool) -> Result<()> {
    let (sh, out) = (shell(), fresh_folder("animatronic/export")?.join("tables"));
    let sinew = sinew_program()?;
    for (flags, path) in
        [("c --prefix rig", "c/rig_exported.h"), ("rust", "rust/puppet/src/rig_exported.rs")]
    {
        let flags = flags.split(' ');
        cmd!(sh, "{sinew} export {EXAMPLE}/puppet.urdf --servos {EXAMPLE}/servos.toml --tip face --tip hand --lang {flags...} -o {out}")
            .quiet()
            .run()?;
        keep_current(&format!("{EXAMPLE}/{path}"), &sh.read_file(&out)?, update)?;
    }
    Ok(())
}

fn features(exported: bool) -> &'static [&'static str] {
    if exported { &["--features=puppet/exported"] } else { &[] }
}

fn on_host(exported: bool) -> Result<Log> {
    let (sh, features, target_dir) = (shell(), features(exported), root().join("target/firmware"));
    sh.change_dir(EXAMPLE);
    Log::parse(
        &cmd!(sh, "cargo run --quiet --package puppet --target-dir {target_dir} {features...}")
            .read()?,
    )
}

/// `expected` are the host's pulses with the rig by hand and with the exported one.
fn under_qemu(expected: [&Log; 2]) -> Result<()> {
    let work = fresh_folder("animatronic/qemu")?;
    let forms = || [(false, "by hand"), (true, "exported")].into_iter().zip(expected);
    for ((exported, form), expected) in forms() {
        let elf = Core::M0.build(
            EXAMPLE,
            "puppet-qemu",
            &[&["--package=puppet-qemu"], features(exported)].concat(),
        )?;
        let log = Log::parse(&Core::M0.log(&elf, &[])?.join("\n"))?;
        log.compare(expected, 0.0, &format!("Rust on the Cortex-M0, rig {form}"))?;
    }
    for core in [Core::M0, Core::M3, Core::M4f] {
        let library = dist::build(core.triple())?;
        for ((exported, form), expected) in forms() {
            let elf = work.join("puppet.elf");
            link_c_firmware(core, &library, exported, &elf)?;
            let log = Log::parse(&String::from_utf8(core.run(&elf, &[])?)?)?;
            log.compare(expected, 0.0, &format!("C on the {}, rig {form}", core.name()))?;
        }
    }
    Ok(())
}

fn link_c_firmware(core: Core, library: &Path, exported: bool, elf: &Path) -> Result<()> {
    let sh = shell();
    sh.change_dir(format!("{EXAMPLE}/c"));
    let target = BareMetal::find(core.triple()).expect("every core has an archive");
    let (flags, form) = (target.cores[0].1.split(' '), exported.then_some("-DPUPPET_EXPORTED"));
    Ok(cmd!(sh, "arm-none-eabi-gcc -std=c99 {STRICT...} {flags...} {form...} --specs=nano.specs -nostartfiles -Tqemu/link.ld -Wl,--gc-sections -I{library}/include qemu/main.c puppet.c -L{library}/lib -lsinew -o {elf}")
        .quiet()
        .run()?)
}
