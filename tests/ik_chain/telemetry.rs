//! Counts and histograms.

use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::ik::{Histogram, Outcome, Report, Telemetry};
use sinew::math::Fx;

use crate::common::{seeded, wild_bits};

#[test]
fn each_outcome_has_its_count_and_a_refusal_has_no_sample() {
    let mut telemetry = Telemetry::new();
    for (outcome, times) in
        [(Outcome::Reached, 3), (Outcome::OutOfReach, 2), (Outcome::IterationLimit, 1)]
    {
        (0..times).for_each(|_| telemetry.record(&Ok(Report::new(outcome, Fx::ZERO, times)), 100));
    }
    telemetry.record(&Err(ErrorKind::InvalidOption.into()), 7);
    let Telemetry { reached, out_of_reach, iteration_limit, refused, iterations, duration, .. } =
        telemetry;
    assert_eq!([reached, out_of_reach, iteration_limit, refused], [3, 2, 1, 1]);
    assert_eq!((iterations.sum, duration.sum, duration.min), (14, 600, 100));
}

#[test]
fn counts_saturate() {
    let mut telemetry = Telemetry::new();
    telemetry.record(&Ok(Report::new(Outcome::Reached, Fx::ZERO, 1)), u32::MAX);
    (0..40).for_each(|_| telemetry.merge(&{ telemetry }));
    telemetry.record(&Ok(Report::new(Outcome::Reached, Fx::ZERO, 1)), u32::MAX);
    assert_eq!(
        (telemetry.reached, telemetry.duration.buckets[33], telemetry.duration.sum),
        (u32::MAX, u32::MAX, u64::MAX)
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn merged_histograms_count_each_sample_in_its_bucket(samples in prop::collection::vec(wild_bits(), 1..40), cut in 0..40_usize) {
        let samples: Vec<u32> = samples.iter().map(|&bits| bits as u32).collect();
        let mut halves = [Histogram::new(); 2];
        samples.iter().enumerate().for_each(|(index, &sample)| halves[usize::from(index >= cut)].record(sample));
        let [mut whole, rest] = halves;
        whole.merge(&rest);

        let mut expected = [0; 34];
        for &sample in &samples {
            expected[(0..34).find(|&bucket| sample <= Histogram::upper_bound(bucket)).unwrap()] += 1;
        }
        prop_assert_eq!(whole.buckets, expected);
        prop_assert_eq!((Some(&whole.min), Some(&whole.max)), (samples.iter().min(), samples.iter().max()));
        prop_assert_eq!(whole.sum, samples.iter().map(|&sample| u64::from(sample)).sum::<u64>());
    }
}
