//! Rows of bounded length, with the numbers that an editor shows for them.
//!
//! The separator is not known until the header is found, so rows are cut here and only then split
//! by the CSV parser.

use std::io::BufRead;

use anyhow::{Context, Result, ensure};
use csv::ByteRecord;
use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};

const MOST_ROW_BYTES: usize = 1 << 20;

pub struct Rows<R> {
    source: R,
    row: Vec<u8>,
    /// The line that the row starts on, and the lines read in all.
    number: u64,
    lines: u64,
    after_return: bool,
    parser: Option<(u8, csv_core::Reader)>,
    cell: Vec<u8>,
}

impl<R: BufRead> Rows<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            row: Vec::new(),
            number: 0,
            lines: 0,
            after_return: false,
            parser: None,
            cell: Vec::new(),
        }
    }

    pub fn number(&self) -> u64 {
        self.number
    }

    pub fn bytes(&self) -> &[u8] {
        &self.row
    }

    /// Moves to the next row, if there is one. With a separator, a quoted cell may span lines.
    pub fn advance(&mut self, separator: Option<u8>) -> Result<bool> {
        self.row.clear();
        self.number = self.lines + 1;
        let (mut quoted, mut may_open) = (false, true);
        loop {
            let number = self.number;
            let buffer =
                self.source.fill_buf().with_context(|| format!("cannot read row {number}"))?;
            if buffer.is_empty() {
                ensure!(!quoted, "row {number} opens a quote that is never closed");
                return Ok(!self.row.is_empty());
            }
            let (mut used, mut ended) = (0, false);
            for &byte in buffer {
                used += 1;
                if std::mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n' {
                    continue;
                }
                if byte == b'\r' || byte == b'\n' {
                    self.lines += 1;
                    ended = !quoted;
                    if ended {
                        break;
                    }
                }
                // Spaces before a quote would hide it from the parser.
                if byte == b' ' && may_open && !quoted && separator.is_some() {
                    continue;
                }
                // A quote opens only at the start of a cell, or doubled, right after it closed.
                if byte == b'"' && separator.is_some() && (quoted || may_open) {
                    (quoted, may_open) = (!quoted, true);
                } else {
                    may_open = Some(byte) == separator;
                }
                self.row.push(byte);
            }
            self.source.consume(used);
            ensure!(
                self.row.len() <= MOST_ROW_BYTES,
                "row {number} is longer than the limit of {MOST_ROW_BYTES} bytes, or opens a quote that is never closed"
            );
            if ended {
                return Ok(true);
            }
        }
    }

    /// The row's cells. A run of spaces is one separator.
    pub fn split(&mut self, separator: u8, cells: &mut ByteRecord) {
        let parser = match &mut self.parser {
            Some((known, parser)) if *known == separator => parser,
            slot => {
                &mut slot
                    .insert((
                        separator,
                        ReaderBuilder::new()
                            .delimiter(separator)
                            .terminator(Terminator::CRLF)
                            .build(),
                    ))
                    .1
            }
        };
        parser.reset();
        cells.clear();
        self.cell.resize(self.row.len() + 1, 0);
        let (mut rest, mut length) = (&self.row[..], 0);
        loop {
            let (result, read, written) = parser.read_field(rest, &mut self.cell[length..]);
            (rest, length) = (&rest[read..], length + written);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { .. } if length == 0 && separator == b' ' => {}
                ReadFieldResult::Field { .. } => {
                    cells.push_field(&self.cell[..std::mem::take(&mut length)])
                }
                ReadFieldResult::OutputFull | ReadFieldResult::End => return,
            }
        }
    }
}
