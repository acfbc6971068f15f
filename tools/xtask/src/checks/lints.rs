//! Formatting and lints for Rust, C, C++ and shell. Each other language's check runs its own.

use anyhow::Result;
use xshell::cmd;

use crate::tools::{at_root, ensure_target};

pub fn check() -> Result<()> {
    let (sh, deny) = (at_root(), ["--", "--deny=warnings"]);
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "rustfmt --edition=2024 --check ffi-tests/c/other_library.rs").run()?;
    cmd!(
        sh,
        "cargo clippy --quiet --workspace --all-targets --features sinew-workloads/count {deny...}"
    )
    .run()?;
    cmd!(sh, "cargo doc --quiet --package sinew --no-deps --features float,embedded-hal-1")
        .env("RUSTDOCFLAGS", "--deny=warnings")
        .run()?;

    // In release, these share their macros' builds with `cargo xtask firmware`.
    for triple in ["thumbv6m-none-eabi", "riscv32imac-unknown-none-elf"] {
        ensure_target(triple)?;
        cmd!(sh, "cargo clippy --quiet --release --manifest-path examples/firmware/Cargo.toml --target-dir target/firmware --target {triple} --features measure {deny...}").run()?;
    }
    cmd!(sh, "cargo fmt --manifest-path examples/firmware/Cargo.toml --check").run()?;
    let puppet = "--manifest-path=examples/animatronic/Cargo.toml";
    cmd!(sh, "cargo fmt {puppet} --all --check").run()?;
    cmd!(sh, "cargo clippy --quiet {puppet} --target-dir target/firmware --package puppet --all-features {deny...}").run()?;
    // Each brings its own critical section, so they cannot share a build.
    for board in ["puppet-pico", "puppet-qemu"] {
        cmd!(sh, "cargo clippy --quiet {puppet} --target-dir target/firmware --target thumbv6m-none-eabi --package {board} {deny...}").run()?;
    }
    cmd!(sh, "cargo clippy --quiet --package sinew --target thumbv6m-none-eabi {deny...}").run()?;
    cmd!(
        sh,
        "cargo clippy --quiet --package sinew --target thumbv6m-none-eabi --all-features {deny...}"
    )
    .run()?;
    ensure_target("aarch64-unknown-linux-gnu")?;
    cmd!(sh, "cargo clippy --quiet --package sinew --target aarch64-unknown-linux-gnu --features ffi,float {deny...}").run()?;
    // A kernel has no vector registers, and only code generation shows a use of them.
    ensure_target("x86_64-unknown-none")?;
    let unoptimised = "--config=profile.dev.package.sinew.opt-level=0";
    cmd!(sh, "cargo build --quiet --package sinew --target x86_64-unknown-none --features ffi {unoptimised}")
        .run()?;

    cmd!(sh, "shellcheck .ci/run docs/images/redraw").run()?;
    let sources = cmd!(sh, "git ls-files *.c *.cpp").read()?;
    let sources = sources.lines();
    cmd!(sh, "cppcheck --quiet --error-exitcode=1 --enable=warning,performance,portability --inline-suppr -Iinclude {sources...}").quiet().run()?;
    Ok(())
}
