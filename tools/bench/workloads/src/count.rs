//! Runs the workloads on the host, for callgrind to count inside `counted_runs`.

use std::hint::black_box;

use sinew_workloads::{Meter, measure_all};

struct Callgrind;

#[unsafe(no_mangle)]
#[inline(never)]
fn counted_runs(runs: u32, run: &mut dyn FnMut(usize)) {
    (0..runs as usize).for_each(black_box(run));
}

impl Meter for Callgrind {
    fn measure(&mut self, name: &str, exports: &[&str], runs: u32, run: &mut dyn FnMut(usize)) {
        counted_runs(runs, run);
        println!("{name}|{}|{runs}", exports.join(" "));
    }
}

fn main() {
    Callgrind.measure("the loop alone", &[], 1000, &mut |_| {});
    measure_all(&mut Callgrind);
}
