//! Lines of bounded length, with the numbers that an editor shows for them.

use std::io::BufRead;

use anyhow::{Context, Result, ensure};

pub const MOST_ROW_BYTES: usize = 1 << 20;
/// Files that were joined have one in the middle.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub struct Lines<R> {
    source: R,
    line: Vec<u8>,
    number: u64,
    after_return: bool,
    is_put_back: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(source: R) -> Self {
        Self { source, line: Vec::new(), number: 0, after_return: false, is_put_back: false }
    }

    pub fn number(&self) -> u64 {
        self.number
    }

    /// The line, without its end.
    pub fn bytes(&self) -> &[u8] {
        let mut line = &self.line[..];
        while let Some(rest) = line.strip_prefix(BYTE_ORDER_MARK) {
            line = rest;
        }
        line
    }

    pub fn is_blank(&self) -> bool {
        self.bytes().trim_ascii().is_empty()
    }

    pub fn is_comment(&self) -> bool {
        // After a tab, it would be in the second cell.
        self.bytes().iter().find(|&&byte| byte != b' ') == Some(&b'#')
    }

    /// Makes this line the next one too.
    pub fn put_back(&mut self) {
        self.is_put_back = true;
    }

    /// Moves to the next line, if there is one. It reads nothing past the line's end, since whoever
    /// feeds a pipe may be waiting for the answer.
    pub fn advance(&mut self) -> Result<bool> {
        if std::mem::take(&mut self.is_put_back) {
            return Ok(true);
        }
        self.line.clear();
        self.number += 1;
        loop {
            let number = self.number;
            let buffer =
                self.source.fill_buf().with_context(|| format!("cannot read row {number}"))?;
            let Some(&first) = buffer.first() else { return Ok(!self.line.is_empty()) };
            if std::mem::take(&mut self.after_return) && first == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\r' | b'\n'));
            let length = end.unwrap_or(buffer.len());
            self.line.extend(&buffer[..length]);
            self.after_return = buffer.get(length) == Some(&b'\r');
            self.source.consume(length + usize::from(end.is_some()));
            ensure!(
                self.line.len() <= MOST_ROW_BYTES,
                "row {number} is longer than the limit of {MOST_ROW_BYTES} bytes"
            );
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}
