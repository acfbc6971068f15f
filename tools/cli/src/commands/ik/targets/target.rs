//! A target, from the cells of one row.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::f64::consts::TAU;

use anyhow::{Context, Result, ensure};
use csv::ByteRecord;
use glam::{DQuat, DVec3, EulerRot};
use sinew::math::{Dir3, FloatEdge, Quat};

use super::columns::{Column, TipColumns, listed};
use super::label::Quantity;
use super::number::{Notation, Number, shown};
use super::rows::text;

/// What one row asks of one tip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    /// In metres.
    pub position: DVec3,
    pub orientation: Option<Quat>,
    /// Where an axis of the tip should point; never with an orientation.
    pub direction: Option<Dir3>,
}

/// For each kind of doubt, the first row that raised it.
pub type Doubts = BTreeMap<&'static str, u64>;

pub struct Row<'a> {
    pub cells: &'a ByteRecord,
    pub number: u64,
    /// Coordinates must lie strictly within ± this many metres.
    pub limit: f64,
    pub notation: &'a mut Notation,
    pub doubts: &'a mut Doubts,
}

impl Row<'_> {
    pub fn target(&mut self, columns: &TipColumns) -> Result<Target> {
        let row = self.number;
        let position = numbers(self.cells, &columns.position, row)?;
        let is_given =
            |columns: &[Column]| columns.iter().any(|column| !cell(self.cells, column).is_empty());
        let rotation = (columns.rotation.as_ref().filter(|(_, columns)| is_given(columns)))
            .map(|(quantity, columns)| {
                anyhow::Ok((*quantity, columns, numbers(self.cells, columns, row)?))
            })
            .transpose()?;
        self.notation.learn(&position);
        rotation.iter().for_each(|(.., numbers)| self.notation.learn(numbers));

        let coordinates = self.values(&columns.position, &position, true)?;
        for (column, value) in columns.position.iter().zip(&coordinates) {
            let (text, limit) = (cell(self.cells, column), self.limit);
            ensure!(
                value.abs() < limit,
                "{}: {text} is out of range; it must lie within ±{limit} m",
                place(row, column)
            );
        }
        let mut target = Target {
            position: DVec3::from_slice(&coordinates),
            orientation: None,
            direction: None,
        };
        let Some((quantity, columns, numbers)) = rotation else { return Ok(target) };
        let values = self.values(columns, &numbers, false)?;
        let all_zero = |meaning: &str| {
            let names: Vec<_> = columns.iter().map(|column| &column.name).collect();
            format!("row {row}, columns {}: all are 0, which is {meaning}", listed(&names))
        };
        match (quantity, &values[..]) {
            (Quantity::Quaternion, &[x, y, z, w]) => {
                let rotation = Quat::from_f64([x, y, z, w]).ok();
                target.orientation = Some(rotation.with_context(|| {
                    all_zero("no rotation at all; to leave the tip unrotated, qw is 1")
                })?);
            }
            (Quantity::Angles, &[roll, pitch, yaw]) => {
                let mut in_radians =
                    columns.iter().zip(&values).filter(|(column, _)| column.units == 1.0);
                if in_radians.any(|(_, angle)| angle.abs() as f32 > TAU as f32) {
                    let doubt = "has an angle of more than a turn in radians; for degrees, write `roll (deg)` and so on";
                    self.doubts.entry(doubt).or_insert(row);
                }
                target.orientation = Some(Quat::from_f64(
                    DQuat::from_euler(EulerRot::ZYX, yaw, pitch, roll).to_array(),
                )?);
            }
            _ => {
                let direction = Dir3::from_f64(DVec3::from_slice(&values).into()).ok();
                target.direction = Some(direction.with_context(|| all_zero("no direction"))?);
            }
        }
        Ok(target)
    }

    /// The numbers in metres or radians.
    fn values(
        &self,
        columns: &[Column],
        numbers: &[Number],
        are_lengths: bool,
    ) -> Result<Vec<f64>> {
        let value = |(column, &number): (&Column, &Number)| {
            let text = cell(self.cells, column);
            let mark = if text.contains(',') { "comma" } else { "point" };
            ensure!(
                !self.notation.is_ambiguous(number, numbers, are_lengths && column.units > 1.0),
                "{}: {} is ambiguous: its {mark} may be a decimal {mark} or a thousands {mark}; write thousands with no mark, or add a fourth decimal place",
                place(self.number, column),
                shown(&text)
            );
            Ok(number.value / column.units)
        };
        columns.iter().zip(numbers).map(value).collect()
    }
}

pub fn cell<'a>(cells: &'a ByteRecord, column: &Column) -> Cow<'a, str> {
    text(cells.get(column.index).unwrap_or_default())
}

fn numbers(cells: &ByteRecord, columns: &[Column], row: u64) -> Result<Vec<Number>> {
    let number = |column| Number::parse(&cell(cells, column)).with_context(|| place(row, column));
    columns.iter().map(number).collect()
}

fn place(row: u64, column: &Column) -> String {
    format!("row {row}, column {}", column.name)
}
