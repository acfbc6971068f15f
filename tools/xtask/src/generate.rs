//! `cargo xtask generate`: every file that follows from `src/ffi`.

use anyhow::Result;

use crate::abi::model::Abi;
use crate::abi::{header, record, source};
use crate::bindings::{calls, cpp, csharp, python, web};

/// Writes the header, the bindings and the record, or with `check` compares them.
pub fn run(check: bool) -> Result<()> {
    let sections = source::sections()?;
    let abi = Abi::of(&sections)?;
    header::write(&abi, &sections, check)?;
    calls::generate(&abi, &sections, check)?;
    [cpp::generate, csharp::generate, python::generate, web::generate, record::write]
        .iter()
        .try_for_each(|write| write(&abi, check))
}
