//! One small job through every layer of sinew, in a few kilobytes of stack.
//!
//! The firmware runs this, and `ffi-tests/` repeats it in each language. All must print
//! `digest.txt`. That shows that they agree; the tests under `tests/` show that they are right.

#![no_std]

mod body;
mod flat;
mod machine;

use sinew::Result;

/// 32-bit FNV-1a over results as they lie in a little-endian machine's memory.
struct Digest(u32);

impl Digest {
    fn bytes(&mut self, bytes: &[u8]) {
        self.0 = bytes
            .iter()
            .fold(self.0, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(16_777_619));
    }

    fn words(&mut self, words: impl IntoIterator<Item = i32>) {
        words.into_iter().for_each(|word| self.bytes(&word.to_le_bytes()));
    }
}

/// Runs the scenario, and reports the running digest after each stage. The last is `digest`.
pub fn run(report: &mut dyn FnMut(&str, u32)) -> Result<()> {
    let mut digest = Digest(2_166_136_261);
    let mut texture = [0; body::TEXTURE_LEN];
    body::pose_and_skin(&mut digest)?;
    report("skin", digest.0);
    body::unwrap_and_paint(&mut digest, &mut texture)?;
    report("paint", digest.0);
    machine::solve_by_fabrik(&mut digest)?;
    machine::solve_chains(&mut digest)?;
    report("chains", digest.0);
    flat::pose_and_draw(&mut digest, &texture)?;
    report("digest", digest.0);
    Ok(())
}
