//! The rows that are known to miss their targets. docs/performance.md says why.

/// The end of each row's name, and the least that its peer's cost over sinew's may fall to.
const SHORTFALLS: [(&str, f64); 5] = [
    ("G1, tracking four positions", 2.0),
    ("G1, tracking four full poses", 2.0),
    ("those and a mix", 0.7),
    (", the frame", 0.8),
    (", the frame without skinning", 0.55),
];

/// What a row is held to while it is short of its target.
pub fn floor(work: &str) -> Option<f64> {
    SHORTFALLS.iter().find(|(name, _)| work.ends_with(name)).map(|&(_, floor)| floor)
}
