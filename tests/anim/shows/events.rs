//! Events against a play head that is walked one microsecond at a time.

use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::anim::{Event, Events, Playback};

use crate::common::seeded;

pub fn stored(duration_us: u32, times: &[u32]) -> Vec<u32> {
    let events: Vec<_> =
        times.iter().zip(0..).map(|(&time_us, name_index)| Event { time_us, name_index }).collect();
    let mut words = vec![0; Events::word_count(events.len())];
    Events::write(duration_us, &events, &mut words).unwrap();
    words
}

fn walked(events: Events<'_>, from: i64, to: i64, playback: Playback) -> Vec<Event> {
    let mut met = Vec::new();
    for time in from.min(to)..from.max(to) {
        let start =
            if playback == Playback::Loop { time.rem_euclid(events.duration_us()) } else { time };
        met.extend(
            events.all().iter().filter(|event| i64::from(event.time_us).max(1) == start + 1),
        );
    }
    if to < from {
        met.reverse();
    }
    met
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn each_pass_gives_each_event_once_in_the_order_met(
        duration in 1..12_u32,
        times in prop::collection::vec(0..13_u32, 0..6),
        stops in prop::collection::vec(-40..40_i64, 2..8),
        playback in prop::sample::select(vec![Playback::Once, Playback::Loop]),
    ) {
        let mut times: Vec<_> = times.into_iter().map(|time| time.min(duration)).collect();
        times.sort();
        let words = stored(duration, &times);
        let events = Events::new(&words).unwrap();
        for pair in stops.windows(2) {
            let (fired, expected) =
                (events.between(pair[0], pair[1], playback), walked(events, pair[0], pair[1], playback));
            prop_assert_eq!(fired.size_hint(), (expected.len(), Some(expected.len())));
            prop_assert_eq!(fired.collect::<Vec<_>>(), expected);
        }
    }
}

#[test]
fn all_of_time_and_no_time_are_handled() {
    let words = stored(1, &[0, 1, 1]);
    let mut fired = Events::new(&words).unwrap().between(i64::MAX, i64::MIN, Playback::Loop);
    assert_eq!(fired.next(), Some(Event { time_us: 1, name_index: 2 }));
    let words = stored(0, &[0]);
    let fired = |from, to| Events::new(&words).unwrap().between(from, to, Playback::Loop).count();
    assert_eq!([fired(0, 20), fired(20, 40)], [1, 0]);
}

#[test]
fn events_out_of_order_are_refused() {
    let mut words = stored(10, &[3, 5]);
    words[3] = 6;
    assert_eq!(Events::new(&words).unwrap_err().kind(), ErrorKind::Malformed);
    assert_eq!(Events::new(&words[..6]).unwrap_err().kind(), ErrorKind::Truncated);
    let late = Events::write(10, &[Event { time_us: 11, name_index: 0 }], &mut words);
    assert_eq!(late.unwrap_err().kind(), ErrorKind::OutOfRange);
}
