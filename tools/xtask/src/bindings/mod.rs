//! Other languages over the C ABI.

pub mod csharp;
pub mod python;
pub mod web;
