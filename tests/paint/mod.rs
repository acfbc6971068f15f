//! Dabs and strokes, against brute force and f64.

mod blends;
mod c_abi;
mod discs;
mod pitfalls;
mod refusals;
mod sheet;
mod strokes;
