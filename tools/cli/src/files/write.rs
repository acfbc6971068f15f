//! Writing files whole or not at all.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

use super::destination::Destination;
use super::guard;
use super::signals::Deferred;

struct Output<'a> {
    /// As the user gave it.
    name: &'a Path,
    destination: Destination,
    bytes: &'a [u8],
}

/// Writes one file, making its folder if need be.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_all(&[(path.to_owned(), bytes)])
}

/// Writes several files. None takes its name until all are on the disk.
pub fn write_all(files: &[(PathBuf, impl AsRef<[u8]>)]) -> Result<()> {
    let mut outputs: Vec<Output<'_>> = Vec::new();
    for (name, bytes) in files {
        let (destination, bytes) =
            (Destination::of(name).with_context(|| cannot_write(name))?, bytes.as_ref());
        if let Destination::File(path) = &destination {
            guard::check_replacement(path, bytes)?;
            let is_taken = outputs.iter().any(|other| other.destination == destination);
            ensure!(!is_taken, "{}: each output needs a file of its own", cannot_write(name));
        } else {
            guard::check_output(name)?;
        }
        outputs.push(Output { name, destination, bytes });
    }
    replace_files(&outputs)?;
    // A pipe may block for ever, so Ctrl-C must work again by now.
    outputs.iter().try_for_each(|output| match &output.destination {
        Destination::Stream(stream) => {
            stream.append(output.bytes).with_context(|| cannot_write(output.name))
        }
        Destination::File(_) => Ok(()),
    })
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn replace_files(outputs: &[Output<'_>]) -> Result<()> {
    // Dropped last, when no temporary file is left.
    let signals = Deferred::begin();
    let mut staged = Vec::new();
    for Output { name, destination, bytes } in outputs {
        if let Destination::File(path) = destination {
            staged.push((name, path, stage(path, bytes).with_context(|| cannot_write(name))?));
            ensure!(!signals.is_pending(), "interrupted");
        }
    }
    staged.into_iter().try_for_each(|(name, path, copy)| {
        copy.persist(path).map_err(|failure| failure.error).with_context(|| cannot_write(name))
    })
}

/// A temporary file beside `path`, with the owner and the mode of the file that it will replace.
fn stage(path: &Path, bytes: &[u8]) -> Result<TempPath> {
    let folder = path.parent().context("it has no folder")?;
    fs::create_dir_all(folder)?;
    let mut file = match fs::metadata(path) {
        Ok(old) => {
            let file = tempfile::NamedTempFile::new_in(folder)?;
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only root may give a file away; anyone else's copy is their own.
                let _ = fchown(file.as_file(), None, Some(old.gid()));
                let _ = fchown(file.as_file(), Some(old.uid()), None);
            }
            // A FAT card has no modes, and may refuse to set one.
            let _ = file.as_file().set_permissions(old.permissions());
            file
        }
        // `File::create_new` gives the usual permissions, where a temporary file would be private.
        Err(_) => tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?,
    };
    file.as_file_mut().write_all(bytes)?;
    Ok(file.into_temp_path())
}
