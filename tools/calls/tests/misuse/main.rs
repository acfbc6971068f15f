//! Every export of `sinew.h` under a caller's mistakes.
//!
//! `exports/` holds a valid call of each export. The header gives the type of all that such a call
//! passes, inside structs too, and the mistakes follow from those types.
#![cfg(all(unix, target_pointer_width = "64", target_endian = "little"))]
#![allow(clippy::undocumented_unsafe_blocks)]

mod counts;
mod numbers;
mod options;
mod pointers;
mod trial;

use std::collections::BTreeSet;

use sinew_calls::call::BLANK;
use sinew_calls::header::HEADER;
use sinew_calls::script::SCRIPT;
use trial::{Expect, for_each_call};

#[test]
fn every_export_has_a_valid_call() {
    let called: BTreeSet<&str> = SCRIPT.calls.iter().map(|call| call.0).collect();
    let missing: Vec<_> = HEADER.functions.keys().filter(|name| !called.contains(*name)).collect();
    assert!(missing.is_empty(), "add a call to tools/calls/exports for {missing:?}");
}

#[test]
fn no_result_depends_on_what_its_memory_held_before() {
    for_each_call(|trial| {
        let mut call = trial.call.clone();
        call.blocks.iter_mut().filter(|block| block.blank).for_each(|block| block.bytes.fill(0));
        let zeroed = trial.run("outputs zeroed", &call, Expect::Result(trial.valid.result));
        for (index, block) in call.outputs() {
            let mut pairs = zeroed.blocks[index].iter().zip(&trial.valid.blocks[index]);
            let same = pairs.all(|(&a, &b)| a == b || (block.is_list && (a, b) == (0, BLANK)));
            trial.require(same, format_args!("{} depends on what it held", block.path));
        }
    });
}
