//! A baked character on an emulated Cortex-M0, read in place from flash.

use anyhow::{Result, ensure};
use xshell::cmd;

use super::cores::Core;
use super::count::build_firmware;
use crate::tools::at_root;

/// A Pico's flash. The RAM stays the micro:bit's 16 KiB.
const M0_FLASH: [&str; 2] = ["-global", "nrf51-soc.flash-size=0x200000"];

pub fn check() -> Result<()> {
    let on_host = cmd!(at_root(), "cargo run --quiet --example walk").read()?;
    let logged = Core::M0.log(&build_firmware(Core::M0, "walk", "all")?, &M0_FLASH)?.join("\n");
    ensure!(logged == on_host, "the Cortex-M0 logged {logged:?}, not {on_host:?}");
    Ok(())
}
