//! The number in a cell.

use anyhow::{Result, bail, ensure};

/// A finite number with a decimal point or a decimal comma.
///
/// In a file whose cells are `comma_separated`, a quoted `1,234` may also be a thousand and more, so
/// it is refused.
pub fn parse(cell: &str, comma_separated: bool) -> Result<f64> {
    ensure!(!cell.is_empty(), "the cell is empty");
    let shown = || format!("{:?}", cell.chars().take(40).collect::<String>());
    let number = match cell.parse::<f64>() {
        Ok(number) => number,
        Err(_) => {
            let plain = cell.replace(['\u{2212}', '\u{2013}'], "-");
            let Ok(number) = plain.replacen(',', ".", 1).parse() else {
                bail!("{} is not a number", shown())
            };
            let may_be_thousands = plain
                .trim_start_matches(['+', '-'])
                .split_once(',')
                .is_some_and(|(whole, rest)| {
                    (1..=3).contains(&whole.len())
                        && !whole.starts_with('0')
                        && rest.len() == 3
                        && rest.bytes().all(|byte| byte.is_ascii_digit())
                });
            ensure!(
                !(comma_separated && may_be_thousands),
                "{} may have a decimal comma or a thousands comma; write it with a point, or with neither",
                shown()
            );
            number
        }
    };
    ensure!(number.is_finite(), "{} is not a finite number", shown());
    Ok(number)
}
