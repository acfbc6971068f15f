use std::cmp::Reverse;
use std::collections::BTreeMap;

use proptest::prelude::*;
use sinew::ErrorKind;
use sinew::mesh::*;

use crate::common::seeded;

fn list(pairs: &[(u16, u16)]) -> Vec<Influence> {
    pairs.iter().map(|&(joint, weight)| Influence { joint, weight }).collect()
}

#[test]
fn two_halves_as_bytes_are_128_and_127() {
    let (mut joints, mut weights) = ([9; 4], [9; 4]);
    assert_eq!(clean_influences_u8(&list(&[(5, 500), (2, 500)]), &mut joints, &mut weights), Ok(2));
    assert_eq!((joints, weights), ([2, 5, 0, 0], [128, 127, 0, 0]));
}

#[test]
fn a_joint_listed_twice_is_merged_before_the_limit() {
    let mut out = [Influence::default(); 2];
    assert_eq!(clean_influences(&list(&[(0, 30), (0, 30), (1, 40)]), &mut out), Ok(2));
    assert_eq!(out[..], list(&[(0, 39321), (1, 26214)]));
}

#[test]
fn no_weight_and_a_wrong_limit_are_refused() {
    let fault = |raw: &[_], slots| {
        clean_influences(&list(raw), &mut vec![Influence::default(); slots]).unwrap_err().kind()
    };
    assert_eq!([fault(&[], 4), fault(&[(1, 0)], 4)], [ErrorKind::NoWeight; 2]);
    assert_eq!([fault(&[(1, 1)], 0), fault(&[(1, 1)], 9)], [ErrorKind::InvalidOption; 2]);
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_strongest_are_rounded_by_largest_remainder(
        raw in prop::collection::vec((0..12_u16, prop_oneof![1..4_u16, 1..=u16::MAX]), 1..20),
        limit in 1..=8_usize,
    ) {
        let mut merged = BTreeMap::new();
        raw.iter().for_each(|&(joint, weight)| *merged.entry(joint).or_insert(0) += u64::from(weight));
        let mut kept: Vec<_> = merged.into_iter().collect();
        kept.sort_by_key(|&(_, weight)| Reverse(weight));
        kept.truncate(limit);
        let total: u64 = kept.iter().map(|&(_, weight)| weight).sum();
        let mut wanted: Vec<_> = kept.iter().map(|&(joint, weight)| (joint, (weight * 65535 / total) as u16)).collect();
        let mut order: Vec<_> = (0..kept.len()).collect();
        order.sort_by_key(|&slot| Reverse(kept[slot].1 * 65535 % total));
        let spare = 65535 - wanted.iter().map(|&(_, weight)| usize::from(weight)).sum::<usize>();
        order[..spare].iter().for_each(|&slot| wanted[slot].1 += 1);
        wanted.retain(|&(_, weight)| weight > 0);

        let mut out = vec![Influence { joint: 9, weight: 9 }; limit];
        prop_assert_eq!(clean_influences(&list(&raw), &mut out), Ok(wanted.len()));
        wanted.resize(limit, (0, 0));
        prop_assert_eq!(out, list(&wanted));
    }
}
