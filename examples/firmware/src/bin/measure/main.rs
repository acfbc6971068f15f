//! Logs each workload's instructions and stack, as `name|exports|mean|worst|stack`.

#![no_std]
#![no_main]

#[cfg_attr(target_arch = "arm", path = "arm.rs")]
#[cfg_attr(target_arch = "riscv32", path = "riscv.rs")]
mod processor;

use core::hint::black_box;

use processor::{Counter, stack_pointer};
use sinew_firmware::{entry, exit};
use sinew_workloads::{Meter, measure_all};

/// How far below the stack pointer is painted, in words.
const PAINTED: usize = 4096;
const PAINT: u32 = 0xa5c3_5a3c;

struct Board {
    counter: Counter,
    /// What measuring an empty workload counts.
    overhead: u32,
}

impl Board {
    /// The instructions and the bytes of stack of one run.
    #[inline(never)]
    fn run_once(&self, run: &mut dyn FnMut(usize), index: usize) -> (u32, usize) {
        let (run, top) = (black_box(run), stack_pointer());
        // SAFETY: the words below the stack pointer are free RAM, and no interrupt is enabled.
        // The loops are spelled out so that nothing calls, and so uses those words, meanwhile.
        unsafe {
            let bottom = top.sub(PAINTED);
            let mut word = bottom;
            while word < top {
                word.write_volatile(PAINT);
                word = word.add(1);
            }
            let start = Counter::start();
            run(index);
            let ticks = Counter::since(start);
            word = bottom;
            while word < top && word.read_volatile() == PAINT {
                word = word.add(1);
            }
            (
                self.counter.instructions(ticks).saturating_sub(self.overhead),
                top.addr() - word.addr(),
            )
        }
    }
}

struct Spaced<'a>(&'a [&'a str]);

impl defmt::Format for Spaced<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        self.0.iter().for_each(|word| defmt::write!(f, "{=str} ", word));
    }
}

impl Meter for Board {
    fn measure(&mut self, name: &str, exports: &[&str], runs: u32, run: &mut dyn FnMut(usize)) {
        let (mut total, mut worst, mut deepest) = (0, 0, 0);
        for index in 0..runs as usize {
            let (instructions, stack) = self.run_once(run, index);
            total += u64::from(instructions);
            (worst, deepest) = (worst.max(instructions), deepest.max(stack));
        }
        let mean = total.div_ceil(runs.into());
        defmt::info!("{=str}|{}|{}|{}|{}", name, Spaced(exports), mean, worst, deepest);
    }
}

#[entry]
fn main() -> ! {
    let mut board = Board { counter: Counter::calibrated(), overhead: 0 };
    board.overhead = board.run_once(&mut |_| {}, 0).0;
    measure_all(&mut board);
    exit(0)
}
