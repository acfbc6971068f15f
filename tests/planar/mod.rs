//! The 2D skeleton and its solvers.

mod c_abi;
mod cases;
mod ccd;
mod editing;
mod puppet;
mod skeleton;
mod two_bone;
mod wild;
