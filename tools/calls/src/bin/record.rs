//! Writes the recorded calls for 32-bit and 64-bit processors, and what a replay must print.

#[cfg(all(unix, target_pointer_width = "64", target_endian = "little"))]
fn main() -> std::io::Result<()> {
    let folder = std::path::PathBuf::from(std::env::args_os().nth(1).expect("name a folder"));
    for bits in [32, 64] {
        let recording = sinew_calls::scenario::record(bits / 8);
        std::fs::write(folder.join(format!("calls-{bits}.txt")), recording.steps)?;
        std::fs::write(folder.join("printed.txt"), recording.printed)?;
    }
    Ok(())
}

#[cfg(not(all(unix, target_pointer_width = "64", target_endian = "little")))]
fn main() {
    panic!("recording needs a 64-bit Unix");
}
