//! Lays out each program for QEMU's boards.

use std::{env, fs, path::Path};

/// The micro:bit's memory, which the larger Arm boards also have.
const SMALL_ARM: &str =
    "MEMORY { FLASH : ORIGIN = 0, LENGTH = 256K  RAM : ORIGIN = 0x20000000, LENGTH = 16K }";
const LARGE_ARM: &str =
    "MEMORY { FLASH : ORIGIN = 0, LENGTH = 1M  RAM : ORIGIN = 0x20000000, LENGTH = 512K }";
const RISC_V: &str = r#"MEMORY { RAM : ORIGIN = 0x80000000, LENGTH = 4M }
REGION_ALIAS("REGION_TEXT", RAM); REGION_ALIAS("REGION_RODATA", RAM); REGION_ALIAS("REGION_DATA", RAM);
REGION_ALIAS("REGION_BSS", RAM); REGION_ALIAS("REGION_HEAP", RAM); REGION_ALIAS("REGION_STACK", RAM);"#;

fn main() {
    let memory = match env::var("CARGO_CFG_TARGET_ARCH").as_deref() {
        Ok("riscv32") => RISC_V,
        _ if env::var_os("CARGO_FEATURE_MEASURE").is_some() => LARGE_ARM,
        _ => SMALL_ARM,
    };
    let out = env::var("OUT_DIR").expect("Cargo sets OUT_DIR");
    fs::write(Path::new(&out).join("memory.x"), memory).expect("OUT_DIR can be written");
    println!("cargo::rustc-link-search={out}");
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rustc-link-arg=-Tdefmt.x");
    println!("cargo::rerun-if-changed=build.rs");
}
