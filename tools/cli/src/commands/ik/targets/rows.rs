//! Cells, from `csv::Reader`.
//!
//! The reader is fed one line at a time. That bounds a row, which it would let grow without end, and
//! numbers rows under any line ends.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use anyhow::{Result, ensure};
use csv::{ByteRecord, Reader, ReaderBuilder};

use super::lines::{Lines, MOST_ROW_BYTES};

/// Everything after a table's header.
pub struct Rows<R> {
    reader: Reader<Feed<R>>,
}

/// Where a row began.
#[derive(Clone, Copy)]
pub struct Start {
    pub number: u64,
    /// Whether it starts with `#`.
    pub is_comment: bool,
}

struct Feed<R> {
    lines: Lines<R>,
    separator: u8,
    unread: VecDeque<u8>,
    /// The row that is being read, and its bytes so far.
    open: Option<(Start, usize)>,
}

impl<R: BufRead> Rows<R> {
    pub fn new(lines: Lines<R>, separator: u8) -> Self {
        let feed = Feed { lines, separator, unread: VecDeque::new(), open: None };
        Self { reader: reader(feed, separator) }
    }

    /// Reads the next row that is not an empty line.
    pub fn read(&mut self, cells: &mut ByteRecord) -> Result<Option<Start>> {
        self.reader.read_byte_record(cells)?;
        let feed = self.reader.get_mut();
        drop_gaps(cells, feed.separator);
        Ok(feed.open.take().map(|(start, _)| start))
    }
}

impl<R: BufRead> Feed<R> {
    fn refill(&mut self) -> Result<()> {
        while self.lines.advance()? {
            if self.open.is_none() && self.lines.is_blank() {
                continue;
            }
            let start = Start { number: self.lines.number(), is_comment: self.lines.is_comment() };
            let (start, length) = self.open.get_or_insert((start, 0));
            *length += self.lines.bytes().len() + 1;
            ensure!(
                *length <= MOST_ROW_BYTES + 1,
                "row {} is longer than the limit of {MOST_ROW_BYTES} bytes, or opens a quote that is never closed",
                start.number
            );
            // A quote in a comment must not swallow the rows below.
            let line = tidied(self.lines.bytes(), self.separator).into_iter();
            self.unread.extend(line.filter(|&byte| !(start.is_comment && byte == b'"')));
            self.unread.push_back(b'\n');
            return Ok(());
        }
        // Each line has been ended, so only a quote can have kept the row open.
        self.open.map_or(Ok(()), |(Start { number, .. }, _)| {
            anyhow::bail!("row {number} opens a quote that is never closed")
        })
    }
}

impl<R: BufRead> Read for Feed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() {
            self.refill().map_err(|fault| io::Error::other(format!("{fault:#}")))?;
        }
        self.unread.read(buffer)
    }
}

/// The cells of one line, for finding the header and with it the separator.
pub fn split(line: &[u8], separator: u8) -> Result<ByteRecord> {
    let mut cells = ByteRecord::new();
    reader(&tidied(line, separator)[..], separator).read_byte_record(&mut cells)?;
    drop_gaps(&mut cells, separator);
    Ok(cells)
}

/// A cell without the spaces and quotes around it. Bytes of another encoding can only be in cells
/// that are not read, or in ones that are refused anyway.
pub fn text(cell: &[u8]) -> Cow<'_, str> {
    let is_padding =
        |c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '\u{feff}' | '\u{200b}' | '\x1a');
    match String::from_utf8_lossy(cell) {
        Cow::Borrowed(text) => text.trim_matches(is_padding).into(),
        owned => owned.trim().to_owned().into(),
    }
}

fn reader<R: Read>(source: R, separator: u8) -> Reader<R> {
    ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(source)
}

/// A line without the spaces that start its cells, which would hide a quote from the reader.
fn tidied(line: &[u8], separator: u8) -> Vec<u8> {
    let mut starts_cell = true;
    let is_kept = |&byte: &u8| {
        let is_padding = starts_cell && byte == b' ';
        starts_cell = is_padding || byte == separator;
        !is_padding
    };
    line.iter().copied().filter(is_kept).collect()
}

/// Between spaces there is no empty cell.
fn drop_gaps(cells: &mut ByteRecord, separator: u8) {
    if separator == b' ' && cells.iter().any(<[u8]>::is_empty) {
        *cells = cells.iter().filter(|cell| !cell.is_empty()).collect();
    }
}
