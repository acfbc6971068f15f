//! Finding the header, and with it the separator and the columns.

use std::io::BufRead;

use anyhow::{Context, Result, bail, ensure};
use csv::ByteRecord;

use super::lines::Rows;
use super::text;

pub const NAMES: [&str; 7] = ["x", "y", "z", "qx", "qy", "qz", "qw"];

const SEPARATORS: [u8; 5] = *b",;\t| ";
const MOST_TITLE_ROWS: u64 = 1000;

pub struct Header {
    pub separator: u8,
    /// The number of cells.
    pub width: usize,
    /// For x, y and z.
    pub units_per_metre: [f64; 3],
    /// Where each of [`NAMES`] is.
    columns: [Option<usize>; 7],
}

impl Header {
    /// Reads up to the first row that names x, y and z.
    pub fn find(rows: &mut Rows<impl BufRead>) -> Result<Self> {
        let (mut cells, mut nearest) = (ByteRecord::new(), None);
        while rows.number() <= MOST_TITLE_ROWS && rows.advance(None)? {
            let is_workbook = rows.number() == 1
                && [&b"PK\x03\x04"[..], b"\xd0\xcf\x11\xe0"]
                    .iter()
                    .any(|magic| rows.bytes().starts_with(magic));
            ensure!(!is_workbook, "this is a workbook or an archive; save the sheet as CSV");
            for separator in SEPARATORS {
                rows.split(separator, &mut cells);
                let labels: Vec<_> = cells.iter().map(label).collect();
                let has = |name| labels.iter().flatten().any(|label| label.0 == name);
                let missing: Vec<_> = (0..3).filter(|&name| !has(name)).collect();
                // Any sentence can hold the words x, y and z; between spaces, allow no others.
                let is_prose = separator == b' '
                    && labels
                        .iter()
                        .zip(&cells)
                        .any(|(label, cell)| label.is_none() && cell != b"#");
                match missing[..] {
                    _ if is_prose => {}
                    [] => {
                        // NumPy writes `# x y z` above three columns.
                        let labels = &labels[usize::from(separator == b' ' && &cells[0] == b"#")..];
                        return Self::new(separator, labels)
                            .with_context(|| format!("row {}", rows.number()));
                    }
                    [name] => nearest = nearest.or(Some((rows.number(), NAMES[name]))),
                    _ => {}
                }
            }
        }
        match nearest {
            Some((row, name)) => {
                bail!("row {row}: the header has no column {name}; it needs x, y and z")
            }
            None => bail!(
                "no row names the columns x, y and z; put the header `x,y,z` above the targets"
            ),
        }
    }

    fn new(separator: u8, labels: &[Option<(usize, String)>]) -> Result<Self> {
        let mut header =
            Self { separator, width: labels.len(), units_per_metre: [1.0; 3], columns: [None; 7] };
        for (column, label) in labels.iter().enumerate() {
            let Some((name, unit)) = label else { continue };
            ensure!(
                header.columns[*name].replace(column).is_none(),
                "two columns are named {}",
                NAMES[*name]
            );
            if let Some(units) = header.units_per_metre.get_mut(*name) {
                *units = match unit.as_str() {
                    "" | "m" => 1.0,
                    "cm" => 100.0,
                    "mm" => 1000.0,
                    _ => {
                        bail!("column {} is in {unit:?}; the units are m, cm and mm", NAMES[*name])
                    }
                };
            }
        }
        let missing: Vec<_> =
            (3..7).filter(|&name| header.columns[name].is_none()).map(|name| NAMES[name]).collect();
        ensure!(
            matches!(missing.len(), 0 | 4),
            "the header has no column {}; an orientation needs qx, qy, qz and qw",
            missing.join(", ")
        );
        Ok(header)
    }

    pub fn column(&self, name: usize) -> Option<usize> {
        self.columns[name]
    }

    /// Whether these cells are this header again, as where two files were joined.
    pub fn is_repeated_in(&self, cells: &ByteRecord) -> bool {
        let is_named = |(name, column): (usize, &Option<usize>)| {
            column.is_none_or(|column| {
                cells.get(column).and_then(label).is_some_and(|label| label.0 == name)
            })
        };
        let x = self.columns[0].and_then(|x| cells.get(x)).unwrap_or_default();
        x.iter().any(|byte| byte.eq_ignore_ascii_case(&b'x'))
            && self.columns.iter().enumerate().all(is_named)
            && Self::new(self.separator, &cells.iter().map(label).collect::<Vec<_>>())
                .is_ok_and(|again| again.units_per_metre == self.units_per_metre)
    }
}

/// Which of [`NAMES`] a cell is, and the unit in brackets after it.
fn label(cell: &[u8]) -> Option<(usize, String)> {
    let cell = text(cell).to_lowercase();
    let (name, unit) = cell.split_once(['(', '[']).unwrap_or((&cell, ""));
    let name = name.replace(|c: char| c.is_whitespace() || matches!(c, '_' | '#' | ':' | '*'), "");
    Some((
        NAMES.iter().position(|known| *known == name)?,
        unit.trim_end_matches([')', ']']).trim().to_owned(),
    ))
}
