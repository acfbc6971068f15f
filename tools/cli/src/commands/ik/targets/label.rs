//! What the name of a column means.

/// What some columns give together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Position,
    Quaternion,
    /// Roll, pitch and yaw, as in URDF.
    Angles,
    /// Where an axis of the tip should point.
    Direction,
}

impl Quantity {
    /// The usual names of its columns.
    pub fn parts(self) -> &'static [&'static str] {
        match self {
            Self::Position => &["x", "y", "z"],
            Self::Quaternion => &["qx", "qy", "qz", "qw"],
            Self::Angles => &["roll", "pitch", "yaw"],
            Self::Direction => &["ax", "ay", "az"],
        }
    }
}

#[derive(Clone, Debug)]
pub struct Label {
    pub tip: usize,
    pub quantity: Quantity,
    /// An index into the quantity's parts.
    pub part: usize,
    pub unit: String,
    /// Whether it is a part's usual name. Others count only where the table lacks that.
    pub is_usual: bool,
}

const QUANTITIES: [Quantity; 4] =
    [Quantity::Position, Quantity::Quaternion, Quantity::Angles, Quantity::Direction];
/// What stands before `x` in other tools' names: `tx` is TUM's, and `pose.position.x` is ROS's.
const POSITION_STEMS: [&str; 4] = ["", "p", "t", "pos"];
const POSITION_WORDS: [&str; 2] = ["position", "translation"];
const QUATERNION_STEMS: [&str; 3] = ["q", "rot", "ori"];
const QUATERNION_WORDS: [&str; 4] = ["quat", "quaternion", "orientation", "rotation"];
const UNIT_ENDINGS: [&str; 7] = ["", "m", "cm", "mm", "rad", "deg", "°"];

const ORIENTATION_WORDS: [&str; 8] =
    ["quat", "rot", "orient", "euler", "roll", "pitch", "yaw", "heading"];
const ORIENTATION_NAMES: [&str; 24] = [
    "w", "rx", "ry", "rz", "rw", "q0", "q1", "q2", "q3", "q4", "nx", "ny", "nz", "ox", "oy", "oz",
    "ow", "phi", "theta", "psi", "alpha", "beta", "gamma", "r11",
];

/// The meaning of a header's cell. With one tip, the tip's name before it may be left out.
pub fn label(cell: &str, tips: &[&str]) -> Option<Label> {
    let named = || {
        let (tip, rest) = split_tip(cell, tips)?;
        let label = unnamed(rest)?;
        Some(Label { tip, is_usual: label.is_usual && tips.len() > 1, ..label })
    };
    if tips.len() > 1 { named() } else { unnamed(cell).or_else(named) }
}

/// Whether a reader may take the column for part of an orientation.
pub fn looks_like_orientation(cell: &str) -> bool {
    let (name, _) = name_and_unit(cell);
    let last = name.rsplit('.').next().unwrap_or_default();
    ORIENTATION_NAMES.contains(&last)
        || ORIENTATION_WORDS.iter().any(|word| last.contains(word))
        || QUATERNION_WORDS.iter().any(|word| name.contains(word))
        || Quantity::Quaternion.parts().iter().any(|part| name.ends_with(part))
}

/// The longest of `tips` that the cell starts with, in the same letter case if there is a choice.
fn split_tip<'a>(cell: &'a str, tips: &[&str]) -> Option<(usize, &'a str)> {
    let matches = tips.iter().enumerate().filter_map(|(index, tip)| {
        let (start, rest) = cell.split_at_checked(tip.len())?;
        let rest = rest.strip_prefix(['.', '_', ' ', ':', '/'])?;
        start.eq_ignore_ascii_case(tip).then_some(((tip.len(), start == *tip), (index, rest)))
    });
    matches.max_by_key(|(rank, _)| *rank).map(|(_, found)| found)
}

/// In small letters and without decoration; the unit is what follows in brackets.
fn name_and_unit(cell: &str) -> (String, String) {
    let cell = cell.to_lowercase();
    let (name, unit) = cell.split_once(['(', '[', '（']).unwrap_or((&cell, ""));
    let name = name.replace(|c: char| c.is_whitespace() || matches!(c, '_' | '#' | ':' | '*'), "");
    (name, unit.trim_end_matches([')', ']', '）']).trim().to_owned())
}

fn unnamed(cell: &str) -> Option<Label> {
    let (name, unit) = name_and_unit(cell);
    if let Some((quantity, part)) = usual(&name) {
        return Some(Label { tip: 0, quantity, part, unit, is_usual: true });
    }
    let name = name.replace(['.', '/', '-'], "");
    UNIT_ENDINGS.iter().find_map(|&ending| {
        let name = name.strip_suffix(ending)?;
        let (quantity, part) = usual(name).or_else(|| alias(name))?;
        let unit = if ending.is_empty() { unit.clone() } else { ending.to_owned() };
        Some(Label { tip: 0, quantity, part, unit, is_usual: false })
    })
}

fn usual(name: &str) -> Option<(Quantity, usize)> {
    let part_of = |quantity: Quantity| quantity.parts().iter().position(|part| *part == name);
    QUANTITIES.into_iter().find_map(|quantity| Some((quantity, part_of(quantity)?)))
}

fn alias(name: &str) -> Option<(Quantity, usize)> {
    let mut parts = ['x', 'y', 'z', 'w'].into_iter().enumerate();
    let (part, stem) = parts.find_map(|(part, letter)| Some((part, name.strip_suffix(letter)?)))?;
    let is = |stems: &[&str], words: &[&str]| {
        stems.contains(&stem) || words.iter().any(|word| stem.ends_with(word))
    };
    if is(&QUATERNION_STEMS, &QUATERNION_WORDS) {
        return Some((Quantity::Quaternion, part));
    }
    (part < 3 && is(&POSITION_STEMS, &POSITION_WORDS)).then_some((Quantity::Position, part))
}
