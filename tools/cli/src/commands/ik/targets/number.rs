//! The number in a cell, and whether its point or comma may group thousands.

use anyhow::{Error, Result, anyhow, ensure};

/// So many thousands of millimetres are past the reach of most robots.
const UNLIKELY_THOUSANDS: f64 = 10.0;
/// How much of a cell a message shows.
const SHOWN_CHARACTERS: usize = 40;

/// A finite number, with its point or comma read as a decimal mark.
#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub value: f64,
    mark: Option<Mark>,
    /// Whether it has the form of `1,100` or `1.100`.
    may_be_grouped: bool,
    ends_in_zero: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Point,
    Comma,
}

impl Number {
    pub fn parse(cell: &str) -> Result<Self> {
        ensure!(!cell.is_empty(), "the cell is empty");
        let respelt;
        let (plain, value) = match cell.parse::<f64>() {
            Ok(value) => (cell, value),
            Err(_) => {
                respelt = cell.replace(['\u{2212}', '\u{2013}'], "-");
                (&*respelt, respelt.replacen(',', ".", 1).parse().map_err(|_| not_a_number(cell))?)
            }
        };
        ensure!(value.is_finite(), "{} is not a finite number", shown(cell));
        let parts = plain.trim_start_matches(['+', '-']).split_once([',', '.']);
        let may_be_grouped = parts.is_some_and(|(whole, rest)| {
            (1..=3).contains(&whole.len())
                && !whole.starts_with('0')
                && rest.len() == 3
                && rest.bytes().all(|byte| byte.is_ascii_digit())
        });
        let mark = parts.map(|_| if plain.contains(',') { Mark::Comma } else { Mark::Point });
        Ok(Self { value, mark, may_be_grouped, ends_in_zero: plain.ends_with('0') })
    }
}

fn not_a_number(cell: &str) -> Error {
    let unit = cell.trim_start_matches(|c: char| !c.is_alphabetic()).trim_end_matches([')', ']']);
    let is_unit = matches!(unit, "m" | "cm" | "mm" | "deg" | "rad");
    let remedy = if is_unit { "; a unit belongs in the header, as in `x (mm)`" } else { "" };
    anyhow!("{} is not a number{remedy}", shown(cell))
}

pub fn shown(cell: &str) -> String {
    format!("{:?}", cell.chars().take(SHOWN_CHARACTERS).collect::<String>())
}

/// What a table has shown so far of how it writes numbers.
pub struct Notation {
    separator: u8,
    /// Whether a point, and whether a comma, has been a decimal mark beyond doubt.
    decimal: [bool; 2],
}

impl Notation {
    pub fn new(separator: u8) -> Self {
        Self { separator, decimal: [false; 2] }
    }

    /// Takes in the numbers of one position or orientation.
    pub fn learn(&mut self, numbers: &[Number]) {
        // `400.000 100.000 300.000` has three places; as thousands it would be a long way off.
        let has_fixed_places = is_uniform(numbers)
            && numbers.iter().any(|number| number.value.abs() >= UNLIKELY_THOUSANDS);
        for number in numbers.iter().filter(|number| has_fixed_places || !number.may_be_grouped) {
            if let Some(mark) = number.mark {
                self.decimal[mark as usize] = true;
            }
        }
    }

    /// Whether one of the `numbers` of a position or an orientation may be a thousand times as large.
    /// Thousands are likely only `in_small_units`: millimetres and centimetres.
    pub fn is_ambiguous(&self, number: Number, numbers: &[Number], in_small_units: bool) -> bool {
        let Some(mark) = number.mark.filter(|_| number.may_be_grouped) else { return false };
        match (mark, self.separator) {
            (Mark::Comma, b',') => true,
            (Mark::Point, b',') => false,
            _ if self.decimal[mark as usize] => false,
            // The other mark is the decimal one.
            _ if self.decimal.contains(&true) => true,
            // Semicolons come from the countries that group by points.
            (Mark::Comma, _) | (Mark::Point, b';') => in_small_units,
            // A spreadsheet that writes `100` beside it would have written `1.1`.
            (Mark::Point, _) => in_small_units && number.ends_in_zero && !is_uniform(numbers),
        }
    }
}

/// Whether all have three digits after the same mark.
fn is_uniform(numbers: &[Number]) -> bool {
    numbers.iter().all(|number| number.may_be_grouped && number.mark == numbers[0].mark)
}
