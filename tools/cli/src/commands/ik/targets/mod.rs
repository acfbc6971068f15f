//! Targets, read one row at a time from a table as people save it.

mod columns;
mod header;
mod label;
mod lines;
mod number;
mod rows;

use std::borrow::Cow;
use std::f64::consts::TAU;
use std::io::{BufRead, BufReader, Read};

use anyhow::{Context, Result, bail, ensure};
use csv::ByteRecord;
use encoding_rs_io::DecodeReaderBytesBuilder;
use glam::{DQuat, DVec3, EulerRot};
use sinew::math::{Dir3, FloatEdge, Quat};

pub use self::columns::Wanted;
use self::columns::{Column, listed};
use self::header::Header;
use self::label::Quantity;
use self::lines::Lines;
use self::number::{Notation, Number, shown};
use self::rows::{Rows, Start, text};

/// What a spreadsheet puts in a cell whose formula failed.
const FAILED_CELLS: [&str; 8] =
    ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"];

/// What one row asks of one tip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    /// In metres.
    pub position: DVec3,
    pub orientation: Option<Quat>,
    /// Where an axis of the tip should point; never with an orientation.
    pub direction: Option<Dir3>,
}

/// The targets of a table: for each row, one for each tip. Its memory does not grow with their number.
pub struct Targets<'a> {
    rows: Rows<Box<dyn BufRead + 'a>>,
    header: Header,
    wanted: Wanted<'a>,
    notation: Notation,
    cells: ByteRecord,
    /// The number of the row in `cells`, and its targets that are not handed out yet, last first.
    row: u64,
    waiting: Vec<Target>,
    /// The first row with an angle in radians past a turn, and the first comment that holds a target.
    large_angle: Option<u64>,
    commented_target: Option<u64>,
}

impl<'a> Targets<'a> {
    /// Reads up to the header of a table for one tip. Coordinates must lie strictly within ±`limit`.
    pub fn new(source: impl Read + 'a, limit: f64) -> Result<Self> {
        Self::with(source, Wanted { tips: &["tip"], directions: false, limit })
    }

    /// Reads up to the header.
    pub fn with(source: impl Read + 'a, wanted: Wanted<'a>) -> Result<Self> {
        let text =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        let mut lines = Lines::new(Box::new(BufReader::new(text)) as Box<dyn BufRead>);
        let header = Header::find(&mut lines, wanted)?;
        Ok(Self {
            rows: Rows::new(lines, header.separator),
            notation: Notation::new(header.separator),
            header,
            wanted,
            cells: ByteRecord::new(),
            row: 0,
            waiting: Vec::new(),
            large_angle: None,
            commented_target: None,
        })
    }

    /// Whether any tip has columns for a direction.
    pub fn has_directions(&self) -> bool {
        self.rotations().any(|quantity| quantity == Quantity::Direction)
    }

    /// Whether any tip has columns for an orientation.
    pub fn has_orientations(&self) -> bool {
        self.rotations().any(|quantity| quantity != Quantity::Direction)
    }

    /// Names the columns that look like an orientation and are not used.
    pub fn header_note(&self) -> Option<String> {
        let names: Vec<_> = self.header.unused.iter().map(|name| shown(name)).collect();
        (!names.is_empty()).then(|| {
            format!(
                "not used: {}; an orientation is qx,qy,qz,qw or roll,pitch,yaw, and a direction is ax,ay,az with --axis",
                names.join(", ")
            )
        })
    }

    /// What was doubtful in the rows read so far.
    pub fn row_notes(&self) -> impl Iterator<Item = String> {
        let angle = self.large_angle.map(|row| {
            format!("row {row} has an angle of more than a turn in radians; for degrees, write `roll (deg)` and so on")
        });
        let comment = (self.commented_target)
            .map(|row| format!("row {row} holds a target, but rows that start with # are skipped"));
        angle.into_iter().chain(comment)
    }

    /// The next row's target for each tip.
    pub fn next_row(&mut self) -> Result<Option<Vec<Target>>> {
        while let Some(start) = self.rows.read(&mut self.cells)? {
            self.row = start.number;
            if !self.is_skipped(start)? {
                self.check_width()?;
                return (0..self.header.tips.len())
                    .map(|tip| self.target(tip))
                    .collect::<Result<_>>()
                    .map(Some);
            }
        }
        Ok(None)
    }

    fn rotations(&self) -> impl Iterator<Item = Quantity> {
        self.header.tips.iter().filter_map(|tip| Some(tip.rotation.as_ref()?.0))
    }

    fn is_skipped(&mut self, start: Start) -> Result<bool> {
        let first = text(self.cells.get(0).unwrap_or_default());
        if FAILED_CELLS.contains(&&*first) {
            return Ok(false);
        }
        let position = &self.header.tips[0].position;
        let is_number = |column: &Column| Number::parse(&cell(&self.cells, column)).is_ok();
        if is_number(&position[0]) {
            if start.is_comment && position.iter().all(is_number) {
                self.commented_target.get_or_insert(self.row);
            }
            return Ok(start.is_comment);
        }
        if self.cells.iter().all(|cell| text(cell).is_empty()) {
            return Ok(true);
        }
        // A spreadsheet puts a comment in quotes if it holds the separator.
        let is_comment = first.starts_with('#');
        if is_comment && !self.header.is_comment {
            return Ok(true);
        }
        Ok(self.header.is_repeated_in(&self.cells, self.row, self.wanted)? || is_comment)
    }

    /// Refuses a row whose cells may have shifted under the header, and would still read as numbers.
    fn check_width(&self) -> Result<()> {
        let (Header { width, separator, has_others, .. }, count) = (&self.header, self.cells.len());
        let has_surplus = self.cells.iter().skip(*width).any(|cell| !text(cell).is_empty());
        let remedy = match separator {
            b',' if has_surplus && count > width + 1 => {
                "with decimal commas, separate cells by semicolons or tabs"
            }
            b',' if has_surplus => {
                "name every column, the row names too, and put a number that holds a comma in quotes"
            }
            _ if has_surplus => "name every column, the row names too",
            b' ' if *has_others && count < *width => "between spaces, no cell can be left empty",
            _ => return Ok(()),
        };
        bail!(
            "row {} has {count} cells and the header {width}, so which is which is ambiguous; {remedy}",
            self.row
        )
    }

    fn target(&mut self, tip: usize) -> Result<Target> {
        let (columns, row) = (&self.header.tips[tip], self.row);
        let position = numbers(&self.cells, &columns.position, row)?;
        let is_given =
            |columns: &[Column]| columns.iter().any(|column| !cell(&self.cells, column).is_empty());
        let rotation = (columns.rotation.as_ref().filter(|(_, columns)| is_given(columns)))
            .map(|(quantity, columns)| {
                anyhow::Ok((*quantity, columns, numbers(&self.cells, columns, row)?))
            })
            .transpose()?;
        self.notation.learn(&position);
        rotation.iter().for_each(|(.., numbers)| self.notation.learn(numbers));

        let coordinates = self.values(&columns.position, &position, true)?;
        for (column, value) in columns.position.iter().zip(&coordinates) {
            let (text, limit) = (cell(&self.cells, column), self.wanted.limit);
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
                let in_radians =
                    columns.iter().zip(&values).filter(|(column, _)| column.units == 1.0);
                if in_radians.into_iter().any(|(_, angle)| angle.abs() as f32 > TAU as f32) {
                    self.large_angle.get_or_insert(row);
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
            let text = cell(&self.cells, column);
            let mark = if text.contains(',') { "comma" } else { "point" };
            ensure!(
                !self.notation.is_ambiguous(number, numbers, are_lengths && column.units > 1.0),
                "{}: {} is ambiguous: its {mark} may be a decimal {mark} or a thousands {mark}; write thousands with no mark, or add a fourth decimal place",
                place(self.row, column),
                shown(&text)
            );
            Ok(number.value / column.units)
        };
        columns.iter().zip(numbers).map(value).collect()
    }
}

impl Iterator for Targets<'_> {
    type Item = Result<Target>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.waiting.is_empty() {
            match self.next_row() {
                Ok(row) => self.waiting.extend(row?.into_iter().rev()),
                Err(refusal) => return Some(Err(refusal)),
            }
        }
        self.waiting.pop().map(Ok)
    }
}

fn cell<'a>(cells: &'a ByteRecord, column: &Column) -> Cow<'a, str> {
    text(cells.get(column.index).unwrap_or_default())
}

fn numbers(cells: &ByteRecord, columns: &[Column], row: u64) -> Result<Vec<Number>> {
    let number = |column| Number::parse(&cell(cells, column)).with_context(|| place(row, column));
    columns.iter().map(number).collect()
}

fn place(row: u64, column: &Column) -> String {
    format!("row {row}, column {}", column.name)
}
