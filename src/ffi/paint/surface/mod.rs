//! The C form of `paint::surface`.
