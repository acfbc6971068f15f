//! Every operation on this processor's vectors, against the one-lane form.

use std::vec::Vec;

use super::*;
use crate::StreamMut;
use crate::math::kernel;

fn samples(seed: u64) -> Vec<i32> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let edges = [0, 1, -1, 31, 32, 64, 256, 0x7fff, 0x8000, 0x01ff_ffff, i32::MIN, i32::MAX];
    let sample = |_| match rng.u8(..3) {
        0 => edges[rng.usize(..edges.len())],
        _ => rng.i32(..) >> rng.u8(..32),
    };
    (0..1024).map(sample).collect()
}

/// Gives, for each sample, the result of each operation.
struct Arithmetic;

impl Kernel for Arithmetic {
    type Output = Vec<Vec<i32>>;

    #[inline(always)]
    #[rustfmt::skip]
    fn run<V: Lanes>(self) -> Self::Output {
        let ([a, b, c], mut results) = ([1, 2, 3].map(samples), Vec::new());
        let (words, table) = ([3_u32, 0x8000_7fff, 0xffff_0001, 9, 77], [5, -4, 3, 2, 1, 0, 7, i32::MIN]);
        for first in (0..a.len()).step_by(V::COUNT) {
            let [a, b, c] = [V::load(&a[first..]), V::load(&b[first..]), V::load(&c[first..])];
            let (bits, wide) = (first as u32 / 8 % 32, V::Wide::from_halves(a, b));
            let mut row = std::vec![
                a + b, a - b, a * b, -a, a & b, a | b, a ^ b, !a, a << bits, a >> bits,
                a.shr_unsigned(bits), a.shl_by(b), a.shr_by(b), a.shr_unsigned_by(b),
                a.leading_zeros(), a.min(b), a.max(b), a.max_unsigned(b), a.abs(),
                a.equals(b), a.greater_than(b), a.select(b, c), a.negated_where(b),
                a.scaled(b, bits + 1), a.dot_halves(b), a.scaled_halves(b | V::splat(0x1_0001)),
                a.look_up(&table), inverse_root(a),
                V::gather_bytes(crate::simd::as_bytes(&words), a), V::gather_bytes(&[1, 2, 3], a),
                wide.narrow(bits),
            ];
            #[cfg(feature = "float")]
            row.push(a.to_f32_bits(bits));
            row.extend(normalized([a, b, c]));
            for wide in [
                a.times(b), a.times_unsigned(b), wide.plus(b, c), wide.minus(b, c),
                wide + a.times(c), wide - a.times(c), wide | a.times(c),
                wide << (2 * bits), wide >> (2 * bits + 1), wide.shl_by(c), wide.shr_by(c),
            ] {
                row.extend([wide.narrow(0), wide.high()]);
            }
            let terms = (0..V::COUNT).map(|lane| i64::from(a.lane(lane)) * i64::from(b.lane(lane)));
            assert_eq!(a.times(b).total(), terms.fold(0, i64::wrapping_add));
            let (sin, cos) = sin_cos(a);
            for lane in 0..V::COUNT {
                assert_eq!((sin.lane(lane), cos.lane(lane)), kernel::sin_cos(a.lane(lane)));
            }
            let signs = a.sign_bits();
            assert_eq!((a.any(), a.all()), (signs != 0, signs.count_ones() as usize == V::COUNT));
            assert!(V::zero().is_zero() && !(a | V::indices().equals(V::zero())).is_zero());
            row.push(V::from_fn(|lane| (signs >> lane & 1) as i32));
            for lane in 0..V::COUNT {
                results.push(row.iter().map(|lanes| lanes.lane(lane)).collect());
            }
        }
        results
    }
}

#[test]
fn vector_arithmetic_is_the_scalar_forms() {
    for (vector, scalar) in run(Arithmetic, false).iter().zip(run(Arithmetic, true)) {
        assert_eq!(*vector, scalar);
    }
}

struct Transposes<const N: usize>;

impl<const N: usize> Kernel for Transposes<N> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let words = samples(4);
        for count in 1..=9 {
            let (records, kept) = (&words.as_chunks::<N>().0[..count], count.min(V::COUNT));
            let fields: [V; N] = V::load_records(records);
            for (field, lanes) in fields.iter().enumerate() {
                let expected = |lane: usize| records[lane.min(count - 1)][field];
                assert!((0..V::COUNT).all(|lane| lanes.lane(lane) == expected(lane)));
            }
            let mut copy = std::vec![[7; N]; count];
            V::store_records(fields, &mut copy);
            assert!(copy[..kept] == records[..kept] && copy[kept..].iter().all(|r| *r == [7; N]));
        }
        let (triples, mut copy) = (&words.as_chunks::<3>().0[..V::COUNT], [[7; 3]; 10]);
        let fields = V::load_triples(triples).unwrap();
        let transposed: [V; 3] = V::load_records(triples);
        assert!((0..3).all(|i| fields[i].equals(transposed[i]).all()));
        V::store_triples(fields, &mut StreamMut::from(&mut copy[..]), 1);
        assert_eq!((&copy[1..=V::COUNT], copy[0], copy[V::COUNT + 1]), (triples, [7; 3], [7; 3]));
    }
}

#[test]
fn vector_and_scalar_records_come_back_as_they_went() {
    for force_scalar in [false, true] {
        run(Transposes::<1>, force_scalar);
        run(Transposes::<3>, force_scalar);
        run(Transposes::<4>, force_scalar);
        run(Transposes::<10>, force_scalar);
        run(Transposes::<12>, force_scalar);
    }
}

#[test]
fn inverse_roots_are_within_3_lsb() {
    for x in (1 << 29..=i32::MAX).step_by(20_011).chain([i32::MAX]) {
        let exact = libm::exp2(45.0) / libm::sqrt(x.into());
        assert!((f64::from(inverse_root(Scalar(x)).0) - exact).abs() <= 3.0, "{x}");
    }
}

#[test]
fn any_vector_is_normalized_to_8_lsb() {
    for bits in samples(5).as_chunks::<4>().0.iter().chain(&[[0; 4], [i32::MIN; 4]]) {
        let length = libm::sqrt(bits.iter().map(|&part| f64::from(part) * f64::from(part)).sum());
        for (ours, &part) in normalized(bits.map(Scalar)).iter().zip(bits) {
            let exact = f64::from(part) / length.max(1.0) * libm::exp2(30.0);
            assert!((f64::from(ours.0) - exact).abs() <= 8.0, "{bits:?}");
        }
    }
}
