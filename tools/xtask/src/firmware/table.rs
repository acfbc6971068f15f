//! The measured tables. The docs hold them, and are also the record that guards against slowdowns.

use anyhow::{Context, Result, ensure};

use super::count::Count;
use super::flash::Linker;
use crate::tools::at_root;

const PAGE: &str = "docs/performance.md";

/// How far a figure may stray from the docs, since another compiler version moves it a little.
const SLACK: f64 = 0.05;

pub struct Table {
    /// The first two lines of its Markdown, by which it is found in the page.
    pub heading: &'static str,
    pub rows: Vec<(String, Vec<u64>)>,
}

/// Each of sinew's own workloads, from the counts of every core in turn.
pub fn operations(counts: &[Vec<Count>], linker: &Linker) -> Result<Table> {
    let mut rows = Vec::new();
    for (index, on_m0) in
        counts[0].iter().enumerate().filter(|(_, count)| !count.exports.is_empty())
    {
        let mut figures = vec![linker.flash(&on_m0.exports)?];
        figures.extend(on_m0.stack.into_iter().chain(on_m0.worst));
        figures.extend(counts.iter().map(|core| core[index].mean));
        rows.push((on_m0.name.clone(), figures));
    }
    let heading = "| Operation | M0 flash | M0 stack | M0 worst | M0 | M3 | M4F | RV32 |\n|---|--:|--:|--:|--:|--:|--:|--:|\n";
    Ok(Table { heading, rows })
}

impl Table {
    pub fn markdown(&self) -> String {
        let row = |(name, figures): &(String, Vec<u64>)| {
            figures.iter().fold(format!("| {name} |"), |line, figure| format!("{line} {figure} |"))
                + "\n"
        };
        self.heading.to_owned() + &self.rows.iter().map(row).collect::<String>()
    }

    /// The page before this table, its rows, and the page after it.
    fn find<'a>(&self, page: &'a str) -> Result<(&'a str, &'a str, &'a str)> {
        let (before, rest) = page
            .split_once(self.heading)
            .with_context(|| format!("{PAGE} lacks the table\n{}", self.heading))?;
        let rows =
            rest.split_inclusive('\n').take_while(|line| line.starts_with('|')).map(str::len).sum();
        Ok((before, &rest[..rows], &rest[rows..]))
    }

    pub fn write(&self) -> Result<()> {
        let page = at_root().read_file(PAGE)?;
        let (before, _, after) = self.find(&page)?;
        Ok(at_root().write_file(PAGE, format!("{before}{}{after}", self.markdown()))?)
    }

    pub fn hold_to_docs(&self) -> Result<()> {
        let page = at_root().read_file(PAGE)?;
        let strays = self.strays(self.find(&page)?.1);
        ensure!(
            strays.is_empty(),
            "these differ from {PAGE}; if that is meant, run `cargo xtask firmware --update`:\n  {}",
            strays.join("\n  ")
        );
        Ok(())
    }

    /// The rows that are not within the slack of the recorded ones, or that only one side has.
    fn strays(&self, recorded: &str) -> Vec<String> {
        let mut recorded: Vec<Vec<&str>> = recorded
            .lines()
            .map(|line| line.trim_matches('|').split('|').map(str::trim).collect())
            .collect();
        let mut strays = Vec::new();
        for (name, figures) in &self.rows {
            let old = recorded
                .iter()
                .position(|cells| cells[0] == name)
                .map(|index| recorded.remove(index));
            let near = |(cell, &new): (&&str, &u64)| {
                cell.parse::<f64>().is_ok_and(|old| (new as f64 - old).abs() <= old * SLACK + 2.0)
            };
            if !old.as_ref().is_some_and(|cells| {
                cells.len() == figures.len() + 1 && cells[1..].iter().zip(figures).all(near)
            }) {
                strays.push(format!(
                    "{name}: now {figures:?}, recorded {:?}",
                    old.as_ref().map(|cells| &cells[1..])
                ));
            }
        }
        strays.extend(recorded.iter().map(|cells| format!("{}: no longer measured", cells[0])));
        strays
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slowdown_or_a_missing_row_is_caught() {
        let table = Table { heading: "", rows: vec![("solve".into(), vec![1040, 300])] };
        assert!(table.strays("| solve | 1000 | 300 |\n").is_empty());
        assert_eq!(table.strays("| solve | 1000 | 250 |\n").len(), 1);
        assert_eq!(table.strays("| draw | 1040 | 300 |\n").len(), 2);
    }
}
