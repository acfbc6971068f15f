//! What an output's name stands for.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

/// As on Linux.
const MOST_LINKS: usize = 40;

#[derive(PartialEq)]
pub enum Destination {
    /// A regular file, which may not exist yet, by an absolute path that holds no link.
    File(PathBuf),
    Stream(Stream),
}

/// Something that is added to, and must not be replaced.
#[derive(PartialEq)]
pub enum Stream {
    StandardOutput,
    StandardError,
    /// A device, a pipe, or another descriptor that the shell opened.
    Other(PathBuf),
}

impl Destination {
    /// Follows links, even to a file that does not exist, so that writing keeps them.
    pub fn of(path: &Path) -> Result<Self> {
        let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        ensure!(!path.is_dir() && !names_folder, "it is a folder");
        let mut path = std::path::absolute(path)?;
        for _ in 0..MOST_LINKS {
            let (folder, name) = path.parent().zip(path.file_name()).context("it is a folder")?;
            let folder = resolve(folder);
            let place = folder.join(name);
            if lists_descriptors(&folder) {
                return Ok(Self::Stream(match name.to_str() {
                    Some("1") => Stream::StandardOutput,
                    Some("2") => Stream::StandardError,
                    _ => Stream::Other(place),
                }));
            }
            match fs::read_link(&place) {
                Ok(target) => path = folder.join(target),
                Err(_) if place.is_file() || !place.exists() => return Ok(Self::File(place)),
                Err(_) => return Ok(Self::Stream(Stream::Other(place))),
            }
        }
        bail!("its links form a loop")
    }
}

impl Stream {
    pub fn append(&self, bytes: &[u8]) -> io::Result<()> {
        let mut stream: Box<dyn Write> = match self {
            Self::StandardOutput => Box::new(io::stdout()),
            Self::StandardError => Box::new(io::stderr()),
            Self::Other(path) => Box::new(OpenOptions::new().append(true).open(path)?),
        };
        stream.write_all(bytes)?;
        stream.flush()
    }
}

/// A folder's path without links or `..`, as it will be once its missing parts are made.
fn resolve(folder: &Path) -> PathBuf {
    folder.components().fold(PathBuf::new(), |mut resolved, part| {
        match part {
            Component::ParentDir => drop(resolved.pop()),
            part => resolved.push(part),
        }
        if resolved.has_root() { resolved.canonicalize().unwrap_or(resolved) } else { resolved }
    })
}

/// Whether it is where `/dev/stdout` and its like lead.
fn lists_descriptors(folder: &Path) -> bool {
    Path::new("/dev/fd").canonicalize().is_ok_and(|descriptors| descriptors == folder)
}
