//! Powers and logarithms to base 2, by series.

use super::{ONE, leading_zeros, mul_unit, ratio, shift_by};

const LN_2: i32 = 744_261_118;
const LOG2_E: i32 = 1_549_082_005;

/// 2 to the power of a Q32.32 `exponent`, with `bits` fraction bits, saturated.
pub(crate) fn exp2(exponent: i64, bits: i32) -> i64 {
    const INVERSE_FACTORIALS: [i32; 8] =
        [ONE / 5040, ONE / 720, ONE / 120, ONE / 24, ONE / 6, ONE / 2, ONE, ONE];
    // Splitting at the nearest whole number keeps the series' argument within ±0.35.
    let whole = (exponent.saturating_add(1 << 31) >> 32).clamp(-200, 200) as i32;
    let natural = mul_unit(exponent as i32 >> 2, LN_2);
    let power = INVERSE_FACTORIALS.iter().fold(0, |sum, term| term + mul_unit(sum, natural));
    shift_by(power.into(), whole + bits - 30)
}

/// The logarithm in Q32.32 of a value that is not 0.
pub(crate) fn log2(value: u32) -> i64 {
    const INVERSE_ODDS: [i32; 8] =
        [ONE / 15, ONE / 13, ONE / 11, ONE / 9, ONE / 7, ONE / 5, ONE / 3, ONE];
    let zeros = leading_zeros(value);
    // ln m = 2 artanh((m − 1)/(m + 1)), with m from 1 to 2.
    let mantissa = i64::from(value << zeros);
    let z = ratio(mantissa - (1 << 31), mantissa + (1 << 31), 30);
    let square = mul_unit(z, z);
    let series = INVERSE_ODDS.iter().fold(0, |sum, term| term + mul_unit(sum, square));
    (i64::from(31 - zeros) << 32) + 8 * i64::from(mul_unit(mul_unit(series, z), LOG2_E))
}
