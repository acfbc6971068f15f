//! Unknown constants, reserved words and extreme numbers.

use crate::trial::{Expect, Trial, for_each_call};
use sinew_calls::call::Number;
use sinew_calls::header::Meaning;

/// A FABRIK limit and a servo's curve report their own kind of fault.
const UNKNOWN: [&str; 2] = ["UNKNOWN_CONSTANT", "INVALID_LIMIT"];
const RESERVED: [&str; 3] = ["RESERVED_NOT_ZERO", "INVALID_LIMIT", "INVALID_CURVE"];

/// These copy or replace some fields, and do not look at the others.
const UNCHECKED: [&str; 3] =
    ["sinew_rig2_reset", "sinew_rig2_capture_rest", "sinew_editor2_skeleton"];

fn is_checked(trial: &Trial) -> bool {
    trial.has_status() && !UNCHECKED.contains(&trial.call.function)
}

/// An editor's arrays are only partly in use, and it checks each bone as it is added.
fn is_edited(number: &Number) -> bool {
    number.path.starts_with("editor.")
}

#[test]
fn an_unknown_constant_or_switch_is_refused() {
    for_each_call(|trial| {
        for number in trial.inputs().filter(|number| is_checked(trial) && !is_edited(number)) {
            let wrong: &[u64] = match number.meaning {
                Meaning::Switch => &[2, 256, u64::MAX],
                Meaning::Choice => &[64, 256, 65536, u64::MAX],
                _ => &[],
            };
            for &value in wrong {
                let call = trial.call.with(number, value);
                trial.run(
                    format_args!("{} {value}", number.path),
                    &call,
                    Expect::Refusal(&UNKNOWN),
                );
            }
        }
    });
}

#[test]
fn a_reserved_word_that_the_caller_fills_must_be_0() {
    for_each_call(|trial| {
        for number in trial.inputs().filter(|number| is_checked(trial) && !is_edited(number)) {
            // A point of a servo's curve is in use if it has a pulse, which comes just before.
            let bytes = &trial.call.blocks[number.place.block].bytes[..number.place.offset];
            let is_spare = number.path.contains(".curve[") && bytes.ends_with(&[0, 0]);
            if number.meaning == Meaning::Zero && !is_spare {
                let call = trial.call.with(number, 1);
                trial.run(format_args!("{} 1", number.path), &call, Expect::Refusal(&RESERVED));
            }
        }
    });
}

#[test]
fn a_reserved_word_in_a_result_is_0() {
    for_each_call(|trial| {
        for number in trial.numbers.iter().filter(|number| number.name == "reserved") {
            let is_zero =
                trial.valid.blocks[number.place.block][number.span()].iter().all(|&byte| byte == 0);
            let is_result = trial.call.outputs().any(|(index, _)| index == number.place.block);
            trial.require(
                is_zero || !is_result || is_edited(number),
                format_args!("{} is not 0", number.path),
            );
        }
    });
}

fn extremes(number: &Number) -> Vec<u64> {
    let top = 1u64 << (8 * number.size - 1);
    match (number.name, number.ty) {
        // A caller who asks for 2³² iterations gets them.
        ("max_iterations", _) => vec![0, 1, 1000],
        (_, "float") => [0.0, -0.0, 1e-45, 16384.0, f32::MAX, f32::MIN, f32::INFINITY, f32::NAN]
            .map(|value| value.to_bits().into())
            .into(),
        (_, "double") => [0.0, -0.0, 5e-324, 16384.0, f64::MAX, f64::MIN, f64::INFINITY, f64::NAN]
            .map(f64::to_bits)
            .into(),
        // Half of the top bit is where coordinates end.
        _ => [0, 1, 3, top / 2 - 1, top / 2, top - 1, top, top >> 7]
            .into_iter()
            .flat_map(|value| [value, value.wrapping_neg()])
            .chain((number.size == 8).then_some(u32::MAX.into()))
            .collect(),
    }
}

/// The inputs that may hold anything, since none of them tells how much memory there is.
fn free_numbers(trial: &Trial) -> Vec<&Number> {
    let tells_memory = |number: &Number| {
        number.measures.is_some()
            || number.name == "struct_size"
            || trial.call.function.ends_with("_init")
            || (number.name == "stride" && number.size == 8)
            || number.name == "element"
    };
    // Of a long buffer, the start and a few places after it.
    let is_sampled =
        |number: &Number| number.place.offset < 256 || number.place.offset.is_multiple_of(61);
    trial.inputs().filter(|number| !tells_memory(number) && is_sampled(number)).collect()
}

#[test]
fn any_one_number_may_be_extreme() {
    for_each_call(|trial| {
        for number in free_numbers(trial) {
            for value in extremes(number) {
                let call = trial.call.with(number, value);
                trial.run(format_args!("{} {value:#x}", number.path), &call, Expect::Anything);
            }
        }
    });
}

#[test]
fn several_numbers_may_be_extreme_at_once() {
    let seed = std::env::var("SINEW_TEST_SEED").map_or(1, |seed| seed.parse().unwrap());
    for_each_call(|trial| {
        let (numbers, mut random) = (free_numbers(trial), fastrand::Rng::with_seed(seed));
        for _ in (0..20).filter(|_| !numbers.is_empty()) {
            // Changes pile up for as long as the call is taken, which leads deep into it.
            let (mut taken, mut story) = (trial.call.clone(), String::new());
            for _ in 0..30 {
                let number = random.choice(&numbers).unwrap();
                let value = random.choice(extremes(number)).unwrap();
                let (call, longer) =
                    (taken.with(number, value), format!("{story}{} {value:#x}; ", number.path));
                if trial.run(&longer, &call, Expect::Anything).result >= 0 {
                    (taken, story) = (call, longer);
                }
            }
        }
    });
}

#[test]
fn a_size_never_wraps_round_to_a_small_one() {
    for_each_call(|trial| {
        for number in
            trial.inputs().filter(|number| number.ty == "size_t" && number.place.block == 0)
        {
            for huge in (60..64).map(|bit| 1 << bit).chain([u64::MAX / 3 + 1, u64::MAX]) {
                if trial.call.function.ends_with("_len") && trial.call.blocks.len() == 1 {
                    let after = trial.run(
                        format_args!("{} {huge}", number.path),
                        &trial.call.with(number, huge),
                        Expect::Anything,
                    );
                    trial.require(
                        after.result as u64 >= huge / 8,
                        format_args!("gave {}", after.result),
                    );
                }
            }
        }
    });
}
