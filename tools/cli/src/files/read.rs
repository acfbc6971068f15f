//! Reading files within a limit.

use std::fs::File;
use std::io::{self, Read, Stdin};
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::guard;
use crate::limits::{Limit, TEXT_BYTES};

/// Opens an input, for a reader that streams it.
pub fn open(path: &Path) -> io::Result<File> {
    File::open(path).inspect(|_| guard::remember(path))
}

/// Standard input, which may be a file that the shell opened.
pub fn standard_input() -> Stdin {
    guard::remember(Path::new("/dev/stdin"));
    io::stdin()
}

/// The bytes of a file.
pub fn read(path: &Path, limit: Limit) -> Result<Vec<u8>> {
    let read = || -> Result<_> {
        let (file, mut bytes) = (open(path)?, Vec::new());
        limit.check(file.metadata()?.len())?;
        // A pipe has no length to check beforehand.
        file.take(limit.most + 1).read_to_end(&mut bytes)?;
        limit.check(bytes.len())?;
        guard::remember_if_model(path, &bytes);
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark.
pub fn read_text(path: &Path) -> Result<String> {
    io::read_to_string(decode(&read(path, TEXT_BYTES)?[..]))
        .with_context(|| format!("{}: save it as UTF-8", path.display()))
}

/// `source` without its byte-order mark, and as UTF-8 if the mark says UTF-16.
pub fn decode(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}
