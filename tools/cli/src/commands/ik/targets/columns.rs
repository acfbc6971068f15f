//! Which columns of a header give each tip's target.

use anyhow::{Result, bail, ensure};

use super::label::{Label, Quantity, label, looks_like_orientation};

/// What a table is read for.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    /// With several, each column's name starts with that of its tip.
    pub tips: &'a [&'a str],
    /// Whether `ax`, `ay` and `az` mean something.
    pub directions: bool,
    /// Coordinates must lie strictly within ± this many metres.
    pub limit: f64,
}

#[derive(Debug, PartialEq)]
pub struct Column {
    pub index: usize,
    /// Its usual name, for messages.
    pub name: String,
    /// The cell's units in a metre or a radian.
    pub units: f64,
}

#[derive(Debug, PartialEq)]
pub struct TipColumns {
    pub position: Vec<Column>,
    /// A quaternion, angles or a direction.
    pub rotation: Option<(Quantity, Vec<Column>)>,
}

/// A row that may be a header.
pub struct Labels<'a> {
    names: Vec<String>,
    labels: Vec<Option<Label>>,
    wanted: Wanted<'a>,
}

impl Wanted<'_> {
    fn name(&self, tip: usize, part: &str) -> String {
        if self.tips.len() > 1 { format!("{}.{part}", self.tips[tip]) } else { part.to_owned() }
    }

    /// The columns that every table needs.
    pub fn positions(&self) -> Vec<String> {
        let of_tip = |tip| Quantity::Position.parts().iter().map(move |part| self.name(tip, part));
        (0..self.tips.len()).flat_map(of_tip).collect()
    }
}

impl<'a> Labels<'a> {
    pub fn new(names: Vec<String>, wanted: Wanted<'a>) -> Self {
        Self { labels: names.iter().map(|name| label(name, wanted.tips)).collect(), names, wanted }
    }

    pub fn width(&self) -> usize {
        self.names.len()
    }

    pub fn are_all_known(&self) -> bool {
        self.labels.iter().all(Option::is_some)
    }

    /// Those of [`Wanted::positions`] that it lacks.
    pub fn missing_positions(&self) -> Vec<String> {
        (0..self.wanted.tips.len()).flat_map(|tip| self.missing(tip, Quantity::Position)).collect()
    }

    /// The columns of each tip, for a row that lacks no position.
    pub fn columns(&self) -> Result<Vec<TipColumns>> {
        let of_tip = |tip| {
            Ok(TipColumns {
                position: self.group(tip, Quantity::Position)?,
                rotation: self.rotation(tip)?,
            })
        };
        (0..self.wanted.tips.len()).map(of_tip).collect()
    }

    /// The names that look like part of an orientation, and are not among `used`.
    pub fn unused_orientations(&self, used: &[TipColumns]) -> Vec<&str> {
        let rotations = used.iter().flat_map(|tip| &tip.rotation).flat_map(|(_, columns)| columns);
        let columns = used.iter().flat_map(|tip| &tip.position).chain(rotations);
        let used: Vec<usize> = columns.map(|column| column.index).collect();
        // KUKA's angles, which are mere letters unless all three are there.
        let is_letter = |name: &str, letter| name.eq_ignore_ascii_case(letter);
        let has_abc = ["a", "b", "c"]
            .iter()
            .all(|letter| self.names.iter().any(|name| is_letter(name, letter)));
        let is_orientation = |name: &str, label: &Option<Label>| match label {
            Some(label) => label.quantity != Quantity::Position,
            None => {
                looks_like_orientation(name)
                    || (has_abc && ["a", "b", "c"].iter().any(|letter| is_letter(name, letter)))
            }
        };
        let cells = self.names.iter().zip(&self.labels).enumerate();
        cells
            .filter(|(index, (name, label))| !used.contains(index) && is_orientation(name, label))
            .map(|(_, (name, _))| name.as_str())
            .collect()
    }

    fn rotation(&self, tip: usize) -> Result<Option<(Quantity, Vec<Column>)>> {
        let direction = self.wanted.directions.then_some(Quantity::Direction);
        for quantity in direction.into_iter().chain([Quantity::Quaternion, Quantity::Angles]) {
            let (found, missing) = (self.found(tip, quantity), self.missing(tip, quantity));
            // A lone `yaw` or `rot_z` may be anything, but a lone `qx` is a mistake.
            let is_meant =
                quantity != Quantity::Angles && found.iter().any(|(_, label)| label.is_usual);
            ensure!(
                missing.is_empty() || !is_meant,
                "the header has no column {}; {} needs {}",
                missing.join(", "),
                if quantity == Quantity::Direction { "a direction" } else { "an orientation" },
                listed(quantity.parts())
            );
            if missing.is_empty() && (is_meant || found.len() == quantity.parts().len()) {
                return Ok(Some((quantity, self.group(tip, quantity)?)));
            }
        }
        Ok(None)
    }

    /// The cells that name parts of a quantity: for each part, those with its usual name if there are any.
    fn found(&self, tip: usize, quantity: Quantity) -> Vec<(usize, &Label)> {
        let labels = self
            .labels
            .iter()
            .enumerate()
            .filter_map(|(index, label)| Some((index, label.as_ref()?)));
        let mut found: Vec<_> =
            labels.filter(|(_, label)| label.tip == tip && label.quantity == quantity).collect();
        let has_usual = |part| found.iter().any(|(_, label)| label.part == part && label.is_usual);
        let has_usual: Vec<bool> = (0..quantity.parts().len()).map(has_usual).collect();
        found.retain(|(_, label)| label.is_usual || !has_usual[label.part]);
        found
    }

    fn missing(&self, tip: usize, quantity: Quantity) -> Vec<String> {
        let found = self.found(tip, quantity);
        let parts = quantity.parts().iter().enumerate();
        parts
            .filter(|(part, _)| found.iter().all(|(_, label)| label.part != *part))
            .map(|(_, part)| self.wanted.name(tip, part))
            .collect()
    }

    fn group(&self, tip: usize, quantity: Quantity) -> Result<Vec<Column>> {
        let found = self.found(tip, quantity);
        let column = |(part, name): (usize, &&str)| {
            let name = self.wanted.name(tip, name);
            let of_part: Vec<_> = found.iter().filter(|(_, label)| label.part == part).collect();
            let [(index, label)] = of_part[..] else { bail!("two columns are named {name}") };
            let units = match (quantity, label.unit.as_str()) {
                (Quantity::Position, "" | "m") => 1.0,
                (Quantity::Position, "cm") => 100.0,
                (Quantity::Position, "mm") => 1000.0,
                (Quantity::Position, unit) => {
                    bail!("column {name} is in {unit:?}; the units are m, cm and mm")
                }
                (Quantity::Angles, "" | "rad" | "radians") => 1.0,
                // An 8-bit encoding's degree sign has become the replacement character.
                (Quantity::Angles, "deg" | "degrees" | "°" | "\u{fffd}") => 1_f64.to_degrees(),
                (Quantity::Angles, unit) => {
                    bail!("column {name} is in {unit:?}; the units are rad and deg")
                }
                (Quantity::Quaternion | Quantity::Direction, _) => 1.0,
            };
            Ok(Column { index: *index, name, units })
        };
        quantity.parts().iter().enumerate().map(column).collect()
    }
}

/// As in "x, y and z".
pub fn listed(names: &[impl AsRef<str>]) -> String {
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    match &names[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        names => names.concat(),
    }
}
