//! Calls as a list of steps on one arena of bytes, which a few lines in any language can replay.
//!
//! | Step | Means |
//! |---|---|
//! | `fill AT COUNT BYTE` | sets bytes to one value |
//! | `data AT HEX` | sets bytes |
//! | `point AT TO` | stores the address of the arena's byte `TO` |
//! | `call NAME` | calls an export with the arguments at 0, 8, 16 and so on, and stores its result at 0 |
//! | `hash AT COUNT` | adds bytes to the digest, which is 32-bit FNV-1a |
//! | `print NAME` | prints the name and the digest so far |
//!
//! Each call comes with all of its inputs, so only the digest passes from one to the next.

use std::fmt::Write;
use std::ops::Range;

use crate::call::{Block, Call, Place};
use crate::header::HEADER;
use crate::memory::After;

/// The bytes of arena that a replay sets aside.
const ARENA: usize = 96 << 10;
/// The most bytes in a `data` step, so that a microcontroller reads short lines.
const LINE: usize = 48;

/// Memory whose layout is the library's own business, and may follow its address.
const PRIVATE: [&str; 2] = ["scratch", "palette"];

/// The steps for one width of pointer, and what their replay must print.
pub struct Recording {
    pub steps: String,
    pub printed: String,
    pointer_size: usize,
    digest: u32,
    /// Where each block of the latest call starts.
    starts: Vec<usize>,
    /// Four bytes that hold 0 during the latest call.
    zeros: usize,
}

impl Recording {
    pub fn new(pointer_size: usize) -> Self {
        let (steps, printed, starts) = Default::default();
        Self { steps, printed, pointer_size, digest: 2_166_136_261, starts, zeros: 0 }
    }

    /// Lays out a call's blocks, and makes it.
    pub fn call(&mut self, call: &Call) {
        let mut end = 0;
        self.starts.clear();
        for block in &call.blocks {
            let dropped = self.dropped(block);
            let kept = block.bytes.iter().enumerate().filter(|(at, _)| !dropped.contains(at));
            let bytes: Vec<u8> = kept.map(|(_, &byte)| byte).collect();
            self.starts.push(end);
            self.store(end, &bytes);
            // The arguments have room for the result, even if there are none.
            end = (end + bytes.len()).next_multiple_of(8).max(8);
        }
        self.zeros = end;
        self.store(end, &[0; 4]);
        assert!(end + 4 <= ARENA, "{} needs {end} bytes", call.function);
        for (index, block) in call.pointees() {
            let (at, to) = (self.address(call, block.pointer), self.starts[index]);
            self.step(format_args!("point {at} {to}"));
        }
        self.step(format_args!("call {}", call.function));
    }

    /// Hashes the latest call's result, and each of its outputs that holds no address.
    pub fn hash_outputs(&mut self, call: &Call, after: &After) {
        let result = HEADER.functions[call.function].result;
        let size = if result == "size_t" { 4 } else { HEADER.size(result) };
        self.hash_at(0, &after.result.to_le_bytes()[..size]);
        for (index, block) in call.outputs().filter(|(_, block)| !PRIVATE.contains(&&*block.path)) {
            match block.ty {
                "size_t" => self.hash(call, after, index, 0..4),
                ty if HEADER.machine_words(ty).is_empty() => {
                    self.hash(call, after, index, 0..block.bytes.len())
                }
                _ => {}
            }
        }
    }

    /// Hashes some bytes of a block as the latest call left it.
    pub fn hash(&mut self, call: &Call, after: &After, block: usize, span: Range<usize>) {
        let at = self.address(call, Place { block, offset: span.start });
        self.hash_at(at, &after.blocks[block][span]);
    }

    pub fn hash_zeros(&mut self, count: usize) {
        self.hash_at(self.zeros, &[0; 4][..count]);
    }

    pub fn print(&mut self, name: &str) {
        self.step(format_args!("print {name}"));
        writeln!(self.printed, "{name} {:08x}", self.digest).unwrap();
    }

    fn hash_at(&mut self, at: usize, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.step(format_args!("hash {at} {}", bytes.len()));
        }
        for &byte in bytes {
            self.digest = (self.digest ^ u32::from(byte)).wrapping_mul(16_777_619);
        }
    }

    fn store(&mut self, mut at: usize, bytes: &[u8]) {
        let mut rest = bytes;
        while let Some(&first) = rest.first() {
            let run = rest.iter().take_while(|&&byte| byte == first).count();
            let count = rest.len().min(run.max(LINE));
            if run >= count {
                self.step(format_args!("fill {at} {count} {first}"));
            } else {
                let hex: String = rest[..count].iter().map(|byte| format!("{byte:02x}")).collect();
                self.step(format_args!("data {at} {hex}"));
            }
            (at, rest) = (at + count, &rest[count..]);
        }
    }

    /// The bytes of a block that narrower pointers and sizes do without.
    fn dropped(&self, block: &Block) -> Vec<usize> {
        let words = HEADER.machine_words(block.ty);
        let elements = if words.is_empty() { 0 } else { block.len() };
        let starts = (0..elements).flat_map(|index| words.iter().map(move |at| (index, at)));
        let starts = starts.map(|(index, at)| index * block.width + at);
        starts.flat_map(|start| start + self.pointer_size..start + 8).collect()
    }

    fn address(&self, call: &Call, Place { block, offset }: Place) -> usize {
        let dropped = self.dropped(&call.blocks[block]);
        self.starts[block] + offset - dropped.iter().filter(|&&at| at < offset).count()
    }

    fn step(&mut self, step: std::fmt::Arguments) {
        writeln!(self.steps, "{step}").unwrap();
    }
}
