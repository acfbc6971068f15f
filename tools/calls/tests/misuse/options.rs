//! Options structs from an older header, and ones of no known size.

use crate::trial::{Expect, Trial, for_each_call};
use sinew_calls::builder::defaults;
use sinew_calls::call::{Aim, Call, Number};
use sinew_calls::header::HEADER;

/// Each options struct that a call reads or that `_init` writes: its block, and its defaults.
fn for_each_options(test: impl Fn(&Trial, usize, &[u8])) {
    for_each_call(|trial| {
        for (index, block) in trial.call.pointees() {
            defaults(block.ty).into_iter().for_each(|defaults| test(trial, index, &defaults));
        }
    });
}

/// The call with options that say they are `size` bytes long, and end after `bytes`.
fn sized(trial: &Trial, index: usize, size: usize, bytes: &[u8]) -> Call {
    let mut call = trial.call.clone();
    call.blocks[index].bytes = bytes.to_vec();
    let is_init = call.blocks[index].blank;
    let is_size = |number: &&Number| match is_init {
        true => number.name == "size" && number.place.block == 0,
        false => number.name == "struct_size" && number.place.block == index,
    };
    call.with(trial.numbers.iter().find(is_size).unwrap(), size as u64)
}

#[test]
fn every_struct_that_can_grow_has_an_init() {
    for (name, fields) in &HEADER.structs {
        assert_eq!(fields[0].name == "struct_size", defaults(name).is_some(), "{name}");
    }
}

/// The shorter struct ends at a page that can be neither read nor written.
#[test]
fn a_shorter_struct_gets_the_defaults_for_the_rest_and_nothing_past_it_is_touched() {
    for_each_options(|trial, index, defaults| {
        let block = &trial.call.blocks[index];
        for size in (4..=defaults.len()).step_by(4) {
            let (older, mistake) = (
                sized(trial, index, size, &block.bytes[..size]),
                format!("{} of {size} bytes", block.path),
            );
            if block.blank {
                let written = &trial.run(mistake, &older, Expect::Result(0)).blocks[index];
                let expected = [&(size as u32).to_le_bytes(), &defaults[4..size]].concat();
                trial.require(*written == expected, "not the defaults");
            } else {
                let filled = [&block.bytes[..size], &defaults[size..]].concat();
                let expected = trial.run(
                    &mistake,
                    &sized(trial, index, filled.len(), &filled),
                    Expect::Anything,
                );
                let after = trial.run(mistake, &older, Expect::Result(expected.result));
                trial.require_same(&older, &after, &expected);
            }
        }
    });
}

#[test]
fn null_options_are_the_defaults() {
    for_each_options(|trial, index, defaults| {
        if !trial.call.blocks[index].blank {
            let expected = trial.run(
                "defaults",
                &sized(trial, index, defaults.len(), defaults),
                Expect::Anything,
            );
            let call = trial.call.aimed(index, Aim::Null);
            let after = trial.run("null options", &call, Expect::Result(expected.result));
            trial.require_same(&call, &after, &expected);
        }
    });
}

#[test]
fn a_size_that_the_library_does_not_know_is_refused() {
    for_each_options(|trial, index, defaults| {
        for size in [0, 1, 3, 6, defaults.len() - 1, defaults.len() + 4, 1 << 31, usize::MAX] {
            let call = sized(trial, index, size, &trial.call.blocks[index].bytes);
            trial.run(format_args!("struct_size {size}"), &call, Expect::Refusal(&["STRUCT_SIZE"]));
        }
    });
}
