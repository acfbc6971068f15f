//! The C form of `paint::upkeep`.
