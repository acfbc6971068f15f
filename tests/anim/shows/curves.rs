//! Curves against the textbook's formulas in f64, and on damaged words.

use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::anim::{Curve, CurveKey, Curves, Event, Events, Interpolation, Playback};
use sinew::math::Fx;

use crate::common::{seeded, wild_bits};

const INTERPOLATIONS: [Interpolation; 3] =
    [Interpolation::Step, Interpolation::Linear, Interpolation::Cubic];

pub fn key(time_us: u32, value: i32, slope: i32) -> CurveKey {
    CurveKey { time_us, value: Fx::from_bits(value), slope: Fx::from_bits(slope) }
}

pub fn stored(duration_us: u32, curves: &[Curve<'_>]) -> Vec<u32> {
    let mut words = vec![u32::MAX; Curves::word_count(curves)];
    Curves::write(duration_us, curves, &mut words).unwrap();
    words
}

fn expected(Curve { interpolation, keys }: Curve<'_>, time_us: u32) -> f64 {
    let bits = |number: Fx| f64::from(number.to_bits());
    let Some(index) = keys.iter().rposition(|key| key.time_us <= time_us) else {
        return keys.first().map_or(0.0, |key| bits(key.value));
    };
    let from = keys[index];
    let Some(to) = keys.get(index + 1) else { return bits(from.value) };
    let span = f64::from(to.time_us - from.time_us);
    let t = f64::from(time_us - from.time_us) / span;
    let rise = |slope| bits(slope) * span / f64::from(CurveKey::SLOPE_TIME_US);
    match interpolation {
        Interpolation::Step => bits(from.value),
        Interpolation::Linear => bits(from.value) * (1.0 - t) + bits(to.value) * t,
        _ => {
            (2.0 * t.powi(3) - 3.0 * t * t + 1.0) * bits(from.value)
                + (t.powi(3) - 2.0 * t * t + t) * rise(from.slope)
                + (3.0 * t * t - 2.0 * t.powi(3)) * bits(to.value)
                + (t.powi(3) - t * t) * rise(to.slope)
        }
    }
}

/// Keys of every width and roundness, some of them at one time.
fn any_keys(numbers: impl Fn() -> BoxedStrategy<i32>) -> impl Strategy<Value = Vec<CurveKey>> {
    let keys = prop::collection::vec((0..200_u32, numbers(), numbers()), 0..12);
    (keys, 1..50_000_u32, 0..12, 0..12).prop_map(|(mut keys, tick, value_shift, slope_shift)| {
        keys.sort();
        let round = |bits: i32, shift: i32| bits >> shift << shift;
        let to_key = |&(ticks, value, slope)| {
            key(ticks * tick, round(value, value_shift), round(slope, slope_shift))
        };
        keys.iter().map(to_key).collect()
    })
}

fn of_each_kind(keys: &[Vec<CurveKey>; 3]) -> [Curve<'_>; 3] {
    std::array::from_fn(|index| Curve { interpolation: INTERPOLATIONS[index], keys: &keys[index] })
}

const DURATION_US: u32 = 10_000_000;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn samples_are_within_two_bits_of_the_formula(
        keys in prop::array::uniform3(any_keys(|| (-1 << 25..1 << 25).boxed())),
        times in prop::collection::vec(0..DURATION_US, 20),
    ) {
        let curves = of_each_kind(&keys);
        let words = stored(DURATION_US, &curves);
        let view = Curves::new(&words).unwrap();
        for time_us in times {
            let mut values = [Fx::MAX; 3];
            view.sample(time_us.into(), Playback::Once, &mut values).unwrap();
            for (value, curve) in values.into_iter().zip(curves) {
                prop_assert!((f64::from(value.to_bits()) - expected(curve, time_us)).abs() <= 2.0);
            }
            let mut days_later = [Fx::MAX; 3];
            let time_us = i64::from(time_us) + 100_000 * i64::from(DURATION_US);
            view.sample(time_us, Playback::Loop, &mut days_later).unwrap();
            prop_assert_eq!(days_later, values);
        }
    }

    #[test]
    fn every_key_is_stored_exactly(keys in prop::array::uniform3(any_keys(|| wild_bits().boxed()))) {
        let curves = of_each_kind(&keys);
        let words = stored(DURATION_US, &curves);
        let view = Curves::new(&words).unwrap();
        for (index, curve) in curves.into_iter().enumerate() {
            for key in curve.keys {
                let mut values = [Fx::ZERO; 3];
                view.sample(key.time_us.into(), Playback::Once, &mut values).unwrap();
                prop_assert_eq!(f64::from(values[index].to_bits()), expected(curve, key.time_us));
                view.sample(i64::from(key.time_us) + 7, Playback::Once, &mut values).unwrap();
            }
        }
    }
}

fn sample_curves() -> Vec<u32> {
    let cubic = [key(0, 0, 0), key(500_000, 65_536, 32_768), key(1_000_000, 32_768, -32_768)];
    let linear = [key(250_000, 16_384, 0), key(750_000, 49_152, 0)];
    let curves = [(Interpolation::Cubic, &cubic[..]), (Interpolation::Linear, &linear)];
    stored(1_000_000, &curves.map(|(interpolation, keys)| Curve { interpolation, keys }))
}

#[test]
fn the_stored_forms_stay_as_they_are() {
    assert_eq!(
        sample_curves(),
        [
            22434371, 1000000, 2, 0, 3, 500000, 0, 666640514, 1, 2, 250000, 16384, 272367682,
            92736, 57
        ]
    );
    let mut words = [0; 7];
    let events = [Event { time_us: 0, name_index: 0 }, Event { time_us: 500_000, name_index: 1 }];
    Events::write(1_000_000, &events, &mut words).unwrap();
    assert_eq!(words, [22304325, 1000000, 2, 0, 0, 500000, 1]);
}

#[test]
fn damage_is_refused_by_its_kind() {
    let refusal = |change: fn(&mut Vec<u32>)| {
        let mut words = sample_curves();
        change(&mut words);
        let error = Curves::new(&words).unwrap_err();
        (error.kind(), error.index())
    };
    assert_eq!(refusal(|words| words.truncate(9)), (ErrorKind::Truncated, None));
    assert_eq!(refusal(|words| words[0] += 1 << 24), (ErrorKind::UnsupportedVersion, None));
    assert_eq!(refusal(|words| words[0] += 1), (ErrorKind::Malformed, None));
    assert_eq!(refusal(|words| words[1] = 999_999), (ErrorKind::Malformed, Some(0)));
    assert_eq!(refusal(|words| words[8] = 0), (ErrorKind::Malformed, Some(1)));
    assert_eq!(refusal(|words| words.truncate(14)), (ErrorKind::Malformed, Some(1)));
}

#[test]
fn keys_out_of_order_and_short_buffers_are_refused() {
    let write = |keys: &[CurveKey], room: usize| {
        let curve = Curve { interpolation: Interpolation::Step, keys };
        Curves::write(10, &[curve], &mut vec![0; room]).unwrap_err().kind()
    };
    assert_eq!(write(&[key(5, 0, 0), key(4, 0, 0)], 20), ErrorKind::OutOfRange);
    assert_eq!(write(&[key(11, 0, 0)], 20), ErrorKind::OutOfRange);
    assert_eq!(write(&[key(5, 0, 0)], 8), ErrorKind::BufferTooSmall);
    let words = sample_curves();
    let refusal = Curves::new(&words).unwrap().sample(0, Playback::Once, &mut [Fx::ZERO]);
    assert_eq!(refusal.unwrap_err().kind(), ErrorKind::LengthMismatch);
}
