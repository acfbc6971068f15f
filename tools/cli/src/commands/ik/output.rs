//! The table of solutions.

use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result};

use super::solver::Solution;
use crate::robot::{Mechanism, MovingJoint};

const ANGLE_PLACES: f64 = 1e9;

pub struct Table<'a, W: Write> {
    out: BufWriter<W>,
    moving: &'a [MovingJoint<'a>],
    degrees: bool,
}

impl<'a, W: Write> Table<'a, W> {
    /// Writes the header.
    pub fn new(out: W, mechanism: &'a Mechanism<'a>, degrees: bool) -> Result<Self> {
        let names = mechanism.moving.iter().map(|moving| as_text(&moving.joint.name));
        let mut header = csv::Writer::from_writer(Vec::new());
        header.write_record(
            ["reached", "error", "iterations"].map(String::from).into_iter().chain(names),
        )?;
        let mut out = BufWriter::with_capacity(1 << 16, out);
        written(out.write_all(&header.into_inner()?))?;
        Ok(Self { out, moving: &mechanism.moving, degrees })
    }

    pub fn write(&mut self, solution: &Solution) -> Result<()> {
        let Solution { reached, error, iterations, ref values, scale } = *solution;
        let length_places = 10_f64.powf(scale.log10().ceil().max(3.0) + 6.0);
        written(write!(
            self.out,
            "{},{},{iterations}",
            u8::from(reached),
            rounded(error, length_places)
        ))?;
        for (MovingJoint { joint, limits, drive, .. }, &value) in self.moving.iter().zip(values) {
            let unit = if self.degrees && !joint.is_slide() { 1_f64.to_degrees() } else { 1.0 };
            let places = if joint.is_slide() { length_places } else { ANGLE_PLACES };
            // A coupling holds in the file's numbers, which are finer than the solver's.
            let value = drive.map_or(value, |drive| drive.follow(values[drive.leader]));
            let value = if joint.is_held {
                rounded(limits.lower * unit, places)
            } else {
                // Rounding must not carry a value past the limit that the file gives.
                rounded(value * unit, places).clamp(limits.lower * unit, limits.upper * unit)
            };
            written(write!(self.out, ",{}", value + 0.0))?;
        }
        written(writeln!(self.out))
    }

    pub fn flush(&mut self) -> Result<()> {
        written(self.out.flush())
    }
}

fn written(result: io::Result<()>) -> Result<()> {
    result.context("cannot write the results")
}

/// To the nearest 1/`places`, which prints in few digits.
fn rounded(value: f64, places: f64) -> f64 {
    (value * places).round() / places
}

/// A name that a spreadsheet will not run as a formula.
fn as_text(name: &str) -> String {
    let is_formula =
        name.starts_with(['\t', '\r']) || name.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{name}") } else { name.to_owned() }
}
