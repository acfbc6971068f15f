use proptest::prelude::*;
use sinew::math::{Angle, FloatEdge, Fx, Unit};

use crate::common::*;

fn saturated(value: f64) -> f64 {
    value.clamp(Fx::MIN.real(), Fx::MAX.real())
}

fn any_fx() -> impl Strategy<Value = Fx> {
    wild_bits().prop_map(Fx::from_bits)
}

proptest! {
    #![proptest_config(seeded(30_000))]

    #[test]
    fn arithmetic_rounds_to_nearest_and_saturates(a in any_fx(), b in any_fx()) {
        let nearest = |ours: Fx, exact: f64| (ours.real() - saturated(exact)).abs() <= 0.500_001 * STEP;
        let (x, y) = (a.real(), b.real());
        let quotient = if x == 0.0 { 0.0 } else { x / y };
        prop_assert!(nearest(a + b, x + y) && nearest(a - b, x - y) && nearest(-a, -x));
        prop_assert!(nearest(a * b, x * y));
        prop_assert!(nearest(a / b, quotient));
        prop_assert!(nearest(a.sqrt(), libm::sqrt(x.max(0.0))));
        prop_assert!(nearest(a.lerp(b, Fx::HALF), (x + y) / 2.0));
        prop_assert!(nearest(Fx::from_ratio(a.to_bits(), b.to_bits()), quotient));
        prop_assert_eq!((a.floor(), a.ceil(), a.round()), (x.floor() as i32, x.ceil() as i32, (x + 0.5).floor() as i32));
    }

    #[test]
    fn checked_forms_refuse_only_what_does_not_fit(a in any_fx(), b in any_fx()) {
        let (x, y) = (a.real(), b.real());
        for (checked, plain, exact) in [
            (a.checked_add(b), a + b, x + y),
            (a.checked_sub(b), a - b, x - y),
            (a.checked_neg(), -a, -x),
            (a.checked_mul(b), a * b, x * y),
            (a.checked_div(b), a / b, x / y),
            (a.checked_sqrt(), a.sqrt(), libm::sqrt(x)),
        ] {
            let fits = (saturated(exact) - exact).abs() < STEP / 2.0;
            prop_assert_eq!(checked, fits.then_some(plain));
        }
    }

    #[test]
    fn atan2_is_accurate_at_every_magnitude(y in any_fx(), x in any_fx()) {
        prop_assert!((Angle::atan2(y, x).real() - libm::atan2(y.real(), x.real())).abs() < 5e-7);
    }

    #[test]
    fn exp_and_pow_are_accurate(a in any_fx(), b in any_fx()) {
        let close = |ours: Fx, exact: f64| (ours.real() - saturated(exact)).abs() <= 1e-4 * saturated(exact).max(1.0);
        prop_assert!(close(a.exp(), libm::exp(a.real())));
        prop_assert!(close(a.pow(b), libm::pow(a.real().max(0.0), b.real())));
    }

    #[test]
    fn smoothstep_follows_its_formula(a in any_fx()) {
        let t = a.real().clamp(0.0, 1.0);
        prop_assert!((a.smoothstep().real() - t * t * (3.0 - 2.0 * t)).abs() <= STEP);
    }

    #[test]
    fn angles_convert_and_wrap(bits in wild_bits()) {
        let (angle, number) = (Angle::from_bits(bits), Fx::from_bits(bits));
        prop_assert!((angle.to_radians().real() - angle.real()).abs() <= STEP);
        prop_assert!((angle.to_degrees().real() - saturated(angle.real().to_degrees())).abs() <= STEP);
        prop_assert!((Angle::from_degrees(number).real() - number.real().to_radians()).abs() < 4e-7);
        let radians = number.real().clamp(Angle::MIN.real(), Angle::MAX.real());
        prop_assert!((Angle::from_radians(number).real() - radians).abs() < 4e-7);
        prop_assert!(-Angle::HALF_TURN < angle.wrapped() && angle.wrapped() <= Angle::HALF_TURN);
        prop_assert_eq!(angle.wrapped().to_bits().rem_euclid(1 << 24), bits.rem_euclid(1 << 24));
        prop_assert_eq!(angle.wrapped_positive().to_bits(), bits.rem_euclid(1 << 24));
    }
}

#[test]
fn sine_and_cosine_are_accurate_all_round() {
    for bits in (-(1 << 24)..1 << 24).step_by(37).chain([i32::MIN, i32::MAX]) {
        let angle = Angle::from_bits(bits);
        assert!((angle.sin().to_f64() - libm::sin(angle.real())).abs() < 1e-8, "{angle}");
        assert!((angle.cos().to_f64() - libm::cos(angle.real())).abs() < 1e-8, "{angle}");
    }
}

#[test]
fn right_angles_are_exact() {
    assert_eq!(Angle::degrees(90).sin_cos(), (Unit::ONE, Unit::ZERO));
    assert_eq!(Angle::degrees(-180).sin_cos(), (Unit::ZERO, Unit::NEG_ONE));
    assert_eq!(Angle::atan2(Fx::ONE, Fx::ZERO), Angle::QUARTER_TURN);
    assert_eq!(Angle::atan2(Fx::ZERO, -Fx::ONE), Angle::HALF_TURN);
    assert_eq!(Angle::atan2(-Fx::HALF, Fx::HALF), Angle::degrees(-45));
    assert_eq!(Angle::degrees(135).shortest_to(Angle::degrees(-135)), Angle::QUARTER_TURN);
}

#[test]
fn numbers_print_as_decimals() {
    assert_eq!(format!("{} {:?} {}", fx(-1.5), fx(3.0), Fx::MAX), "-1.5 3 32767.99998");
    assert_eq!(format!("{:.2} {}", fx(0.999), Angle::millidegrees(22_500)), "1.00 22.5°");
    assert_eq!(Unit::from_ratio(1, 3).to_string(), "0.333333333");
}
