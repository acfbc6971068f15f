//! Writes random floats, and the bits that Rust converts them to, for other languages to match.
//!
//! `cases` holds records of 27 doubles: a quaternion, a direction, a row-major 4 × 4 matrix, a point
//! and an angle. Those of its first half are all floats, and go through a language's `f32` calls.
//! `bits` holds the 23 integers of each record. Both are in this machine's byte order.

use std::array::from_fn;
use std::f64::consts::{FRAC_1_SQRT_2, TAU};
use std::path::PathBuf;

use sinew::math::{Affine3, Angle, Dir3, FloatEdge, MatrixOrder, Quat, Vec3};

const CASES_OF_EACH_WIDTH: usize = 10_000;

struct Case {
    quat: [f64; 4],
    direction: [f64; 3],
    matrix: [f64; 16],
    point: [f64; 3],
    angle: f64,
}

/// Marsaglia's xorshift.
struct Random(u64);

impl Random {
    /// From −1 to 1, with every bit of a double in use.
    fn signed(&mut self) -> f64 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        self.0 as i64 as f64 / i64::MAX as f64
    }

    /// A number within ±`range`. Some lie on a tie between two stored values, or just short of one.
    fn number(&mut self, range: f64, one: f64, kind: usize) -> f64 {
        let value = self.signed() * range * self.signed().powi(4);
        let tie = ((value * one).trunc() + 0.5_f64.copysign(value)) / one;
        [value, value, tie, tie.next_down(), tie.next_up()][kind % 5]
    }

    /// A vector of length 1, nearly 1, or any other, as programs really hold them.
    fn vector<const N: usize>(&mut self, kind: usize) -> [f64; N] {
        let parts: [f64; N] = from_fn(|_| self.signed());
        let length = parts.iter().map(|part| part * part).sum::<f64>().sqrt();
        let (drift, any) = (1.0 + 2e-6 * self.signed(), (60.0 * self.signed()).exp());
        let stored = f64::from(1 << 30);
        parts.map(|part| part / length).map(|unit| {
            let rounded = |scale: f64| (unit * scale).round() / scale;
            [unit, unit * drift, unit * any, rounded(1e7), rounded(stored)][kind % 5]
        })
    }

    fn case(&mut self, kind: usize) -> Case {
        let [length_one, factor_one] = [16, 24].map(|bits| f64::from(1 << bits));
        Case {
            quat: if kind == 0 {
                [0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2].map(|part| (part * 1e7).round() / 1e7)
            } else {
                self.vector(kind)
            },
            direction: self.vector(kind),
            matrix: from_fn(|at| match (at / 4, at % 4) {
                (3, column) => f64::from(column == 3),
                (_, 3) => self.number(16000.0, length_one, kind),
                _ => self.number(127.0, factor_one, kind),
            }),
            point: from_fn(|_| self.number(16000.0, length_one, kind)),
            angle: self.number(800.0, factor_one / TAU, kind),
        }
    }
}

impl Case {
    fn doubles(&self) -> Vec<f64> {
        [&self.quat[..], &self.direction, &self.matrix, &self.point, &[self.angle]].concat()
    }

    fn bits_from_f64(&self) -> sinew::Result<Vec<i32>> {
        Ok([
            &Quat::from_f64(self.quat)?.to_bits()[..],
            &Dir3::from_f64(self.direction)?.to_bits(),
            Affine3::from_f64(self.matrix, MatrixOrder::RowMajor)?.rows.as_flattened(),
            &Vec3::from_f64(self.point)?.to_bits(),
            &[Angle::from_f64(self.angle)?.to_bits()],
        ]
        .concat())
    }

    fn bits_from_f32(&self) -> sinew::Result<Vec<i32>> {
        let narrow = |value: f64| value as f32;
        Ok([
            &Quat::from_f32(self.quat.map(narrow))?.to_bits()[..],
            &Dir3::from_f32(self.direction.map(narrow))?.to_bits(),
            Affine3::from_f32(self.matrix.map(narrow), MatrixOrder::RowMajor)?.rows.as_flattened(),
            &Vec3::from_f32(self.point.map(narrow))?.to_bits(),
            &[Angle::from_f32(narrow(self.angle))?.to_bits()],
        ]
        .concat())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder")?);
    let (mut random, mut cases, mut bits) = (Random(0x9E37_79B9_7F4A_7C15), Vec::new(), Vec::new());
    for is_f32 in [true, false] {
        for kind in 0..CASES_OF_EACH_WIDTH {
            let case = random.case(kind);
            let narrowed = |value: f64| if is_f32 { f64::from(value as f32) } else { value };
            cases.extend(case.doubles().into_iter().map(narrowed).flat_map(f64::to_ne_bytes));
            let own = if is_f32 { case.bits_from_f32() } else { case.bits_from_f64() };
            bits.extend(own?.into_iter().flat_map(i32::to_ne_bytes));
        }
    }
    std::fs::write(folder.join("cases"), cases)?;
    Ok(std::fs::write(folder.join("bits"), bits)?)
}
