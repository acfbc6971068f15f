//! Targets, read one row at a time from a table as people save it.

mod header;
mod lines;
mod number;

use std::io::{BufRead, BufReader, Read};

use anyhow::{Context, Result, anyhow, ensure};
use csv::ByteRecord;
use encoding_rs_io::DecodeReaderBytesBuilder;
use glam::DVec3;
use sinew::math::{FloatEdge, Quat};

use self::header::{Header, NAMES};
use self::lines::Rows;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    /// In metres.
    pub position: DVec3,
    pub orientation: Option<Quat>,
}

/// The targets of a table. Its memory does not grow with their number.
pub struct Targets<'a> {
    rows: Rows<Box<dyn BufRead + 'a>>,
    header: Header,
    cells: ByteRecord,
    limit: f64,
}

impl<'a> Targets<'a> {
    /// Reads up to the header. Coordinates must lie strictly within ±`limit`.
    pub fn new(source: impl Read + 'a, limit: f64) -> Result<Self> {
        let text =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        let mut rows = Rows::new(Box::new(BufReader::new(text)) as Box<dyn BufRead>);
        let header = Header::find(&mut rows)?;
        Ok(Self { rows, header, cells: ByteRecord::new(), limit })
    }

    fn read(&mut self) -> Result<Option<Target>> {
        while self.rows.advance(Some(self.header.separator))? {
            self.rows.split(self.header.separator, &mut self.cells);
            let is_blank = self.cells.iter().all(|cell| text(cell).is_empty());
            let is_comment =
                self.header.column(0).is_some_and(|x| {
                    self.cells.get(x).is_none_or(|x| number::parse(&text(x), true).is_err())
                }) && self.cells.get(0).is_some_and(|cell| cell == b"#" || cell.starts_with(b"# "));
            if !is_blank && !is_comment && !self.header.is_repeated_in(&self.cells) {
                return self.target().map(Some);
            }
        }
        Ok(None)
    }

    fn target(&self) -> Result<Target> {
        let row = self.rows.number();
        // Decimal commas between commas would shift every later cell, and still read as numbers.
        let surplus = self.cells.iter().skip(self.header.width).any(|cell| !text(cell).is_empty());
        ensure!(
            !surplus,
            "row {row} has {} cells and the header {}; with decimal commas, separate cells by semicolons or tabs",
            self.cells.len(),
            self.header.width
        );
        let position = DVec3::new(self.coordinate(0)?, self.coordinate(1)?, self.coordinate(2)?);
        if (3..7).all(|name| self.cell(name).is_empty()) {
            return Ok(Target { position, orientation: None });
        }
        let parts = [self.number(3)?, self.number(4)?, self.number(5)?, self.number(6)?];
        let orientation = Quat::from_f64(parts).map_err(|_| anyhow!("row {row}, columns qx, qy, qz and qw: all are 0, which is no rotation at all; for no turn, qw is 1"))?;
        Ok(Target { position, orientation: Some(orientation) })
    }

    fn coordinate(&self, name: usize) -> Result<f64> {
        let (value, limit) = (self.number(name)? / self.header.units_per_metre[name], self.limit);
        ensure!(
            value.abs() < limit,
            "{}: {} is out of range; it must lie within ±{limit} m",
            self.place(name),
            self.cell(name)
        );
        Ok(value)
    }

    fn number(&self, name: usize) -> Result<f64> {
        number::parse(&self.cell(name), self.header.separator == b',')
            .with_context(|| self.place(name))
    }

    fn cell(&self, name: usize) -> std::borrow::Cow<'_, str> {
        text(self.header.column(name).and_then(|column| self.cells.get(column)).unwrap_or_default())
    }

    fn place(&self, name: usize) -> String {
        format!("row {}, column {}", self.rows.number(), NAMES[name])
    }
}

impl Iterator for Targets<'_> {
    type Item = Result<Target>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

/// A cell without the spaces and quotes around it. Bytes of another encoding can only be in cells
/// that are not read, or in ones that are refused anyway.
fn text(cell: &[u8]) -> std::borrow::Cow<'_, str> {
    let is_padding =
        |c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '\u{feff}' | '\u{200b}' | '\x1a');
    match String::from_utf8_lossy(cell) {
        std::borrow::Cow::Borrowed(text) => text.trim_matches(is_padding).into(),
        owned => owned.trim().to_owned().into(),
    }
}
