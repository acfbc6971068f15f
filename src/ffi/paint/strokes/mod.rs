//! The C form of `paint::strokes`.
