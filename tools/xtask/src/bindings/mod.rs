//! Other languages over the C ABI.

mod choices;
pub mod cpp;
pub mod csharp;
pub mod python;
pub mod web;
