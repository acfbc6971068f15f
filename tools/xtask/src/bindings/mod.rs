//! Other languages over the C ABI.

pub mod calls;
pub mod cpp;
pub mod csharp;
pub mod python;
pub mod web;
