//! The small parts of the public types: defaults, texts, accessors and conversions.

mod accessors;
mod c_floats;
mod defaults;
mod solvers;
mod texts;
