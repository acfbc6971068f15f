//! Reading files within a limit, and writing them whole or not at all.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::TempPath;

use crate::limits::{Limit, TEXT_BYTES};

/// The bytes of a file.
pub fn read(path: &Path, limit: Limit) -> Result<Vec<u8>> {
    let read = || -> Result<_> {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        limit.check(file.metadata()?.len())?;
        // A pipe has no length to check beforehand.
        file.take(limit.most + 1).read_to_end(&mut bytes)?;
        limit.check(bytes.len()).map(|()| bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark.
pub fn read_text(path: &Path) -> Result<String> {
    let (bytes, mut text) = (read(path, TEXT_BYTES)?, String::new());
    let mut decoder =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(&bytes[..]);
    let decoded = decoder.read_to_string(&mut text);
    decoded.map(|_| text).with_context(|| format!("{}: save it as UTF-8", path.display()))
}

/// Writes one file, making its folder if need be.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_all(&[(path.to_owned(), bytes)])
}

/// Writes several files. None takes its name until all are on the disk.
pub fn write_all(files: &[(PathBuf, impl AsRef<[u8]>)]) -> Result<()> {
    let cannot_write = |path: &Path| format!("cannot write {}", path.display());
    let staged: Vec<Option<TempPath>> = files
        .iter()
        .map(|(path, bytes)| stage(path, bytes.as_ref()).with_context(|| cannot_write(path)))
        .collect::<Result<_>>()?;
    files.iter().zip(staged).try_for_each(|((path, bytes), staged)| {
        match staged {
            Some(staged) => staged.persist(behind_links(path)).map_err(|failure| failure.error),
            None => fs::write(path, bytes),
        }
        .with_context(|| cannot_write(path))
    })
}

/// The file that a link leads to, so that writing keeps the link.
fn behind_links(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// A temporary copy beside `path`; none for a device or a pipe, which must not be replaced.
fn stage(path: &Path, bytes: &[u8]) -> Result<Option<TempPath>> {
    ensure!(!path.is_dir(), "it is a folder");
    if path.exists() && !path.is_file() {
        return Ok(None);
    }
    let path = std::path::absolute(behind_links(path))?;
    let folder = path.parent().context("it has no folder")?;
    fs::create_dir_all(folder)?;
    // `File::create_new` gives the usual permissions, where a temporary file would be private.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    Ok(Some(file.into_temp_path()))
}
