//! Null, misaligned and overlapping pointers.

use crate::trial::{Expect, Trial, for_each_call};
use sinew_calls::call::{Aim, BLANK, Place};
use sinew_calls::header::HEADER;

#[test]
fn a_null_pointer_is_refused_unless_it_is_optional() {
    for_each_call(|trial| {
        for (index, block) in trial.call.pointees() {
            let (call, mistake) =
                (trial.call.aimed(index, Aim::Null), format!("{} null", block.path));
            if !block.nullable || block.null_gives.is_some() {
                trial.run(
                    mistake,
                    &call,
                    Expect::Refusal(&[block.null_gives.unwrap_or("NULL_POINTER")]),
                );
            } else if block.blank {
                let after = trial.run(mistake, &call, Expect::Result(trial.valid.result));
                trial.require_same(&call, &after, &trial.valid);
            } else {
                trial.run(mistake, &call, Expect::Success);
            }
        }
    });
}

#[test]
fn a_misaligned_pointer_is_refused() {
    for_each_call(|trial| {
        for (index, block) in trial.call.pointees() {
            for by in [1, 2, 4].into_iter().filter(|&by| by < HEADER.align(block.ty)) {
                let call = trial.call.aimed(index, Aim::Skewed(by));
                trial.run(
                    format_args!("{} + {by}", block.path),
                    &call,
                    Expect::Refusal(&["MISALIGNED"]),
                );
            }
        }
    });
}

#[test]
fn a_refusal_needs_no_place_for_its_error() {
    for_each_call(|trial| {
        let error = trial.call.pointees().find(|(_, block)| block.path == "error");
        let required = trial.call.pointees().find(|(_, block)| !block.nullable);
        if let (Some((error, _)), Some((required, _))) = (error, required) {
            let call = trial.call.aimed(error, Aim::Null).aimed(required, Aim::Null);
            trial.run("no error", &call, Expect::Refusal(&["NULL_POINTER"]));
        }
    });
}

#[test]
fn an_output_that_overlaps_is_refused_or_comes_out_right() {
    for_each_call(|trial| {
        let blocks = trial.call.pointees().filter(|(_, block)| block.path != "error");
        for (guest, block) in blocks.clone().filter(|(_, block)| block.writable) {
            for (host, other) in blocks.clone().filter(|&(host, _)| host != guest) {
                // Maps are painted in turn, so they may share a buffer.
                let are_maps = block.path.contains(".maps[") && other.path.contains(".maps[");
                // Bytes that a call takes for pointers have to stay pointers.
                if !are_maps && !trial.call.holds_pointers(guest) && (block.blank || block.is_list)
                {
                    let last = (other.bytes.len() - 1) / 8 * 8;
                    [0, last]
                        .into_iter()
                        .for_each(|offset| overlap(trial, guest, Place { block: host, offset }));
                }
            }
        }
    });
}

fn overlap(trial: &Trial, guest: usize, place: Place) {
    let (block, host) = (&trial.call.blocks[guest], &trial.call.blocks[place.block]);
    let call = trial.call.aimed(guest, Aim::Inside(place));
    let mistake = format!("{} at {} + {}", block.path, host.path, place.offset);
    if host.is_list && block.is_list {
        // What the call reads from the guest is spoilt, and it may refuse that first.
        let expect = if block.blank { Expect::Refusal(&["OVERLAP"]) } else { Expect::AnyRefusal };
        trial.run(mistake, &call, expect);
    } else if block.blank {
        let after = trial.run(mistake, &call, Expect::Anything);
        if after.result != HEADER.error("OVERLAP") {
            trial.require(after.result == trial.valid.result, "neither refused nor done");
            // A host that is only read may be overwritten, but every result must be whole.
            for (index, block) in call.outputs().filter(|&(index, _)| !call.holds_pointers(index)) {
                let written = trial.valid.blocks[index].iter().zip(&trial.valid.before[index]);
                let whole = written.zip(&after.blocks[index]).all(|((right, before), found)| {
                    found == right || (right == before && (*right == BLANK || !block.blank))
                });
                trial.require(whole, format_args!("{} is spoilt", block.path));
            }
        }
    } else {
        trial.run(mistake, &call, Expect::Anything);
    }
}
