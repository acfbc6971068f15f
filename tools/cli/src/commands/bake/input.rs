//! Telling an asset, a glTF and a URDF apart.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use sinew::asset::{Asset, format};

use super::container::padded;
use crate::files;
use crate::limits::{ASSET_BYTES, MODEL_BYTES, SECTIONS};
use crate::model::Document;
use crate::robot::Robot;

/// Enough of a text to hold its first letter that is not a space.
const OPENING_BYTES: u64 = 4096;

pub enum Input {
    /// Words that have been opened as an asset.
    Asset(Vec<u32>),
    Model(Box<Document>),
    Robot(Robot),
}

impl Input {
    /// Goes by the contents, and where those say nothing by the name.
    pub fn read(path: &Path) -> Result<Self> {
        let ends_in = |end| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(end));
        let bytes = files::read(path, if ends_in("sinew") { ASSET_BYTES } else { MODEL_BYTES })?;
        let in_file = || path.display().to_string();
        let mut opening = Vec::new();
        files::decode(&bytes[..]).take(OPENING_BYTES).read_to_end(&mut opening)?;
        let is_model = bytes.starts_with(b"glTF") || opening.trim_ascii().starts_with(b"{");
        let is_robot = opening.trim_ascii().starts_with(b"<");
        if bytes.starts_with(&format::SIGNATURE) || (ends_in("sinew") && !is_model && !is_robot) {
            // A last word that is not whole is no part of the asset.
            let words: Vec<u32> = padded(&bytes).take(bytes.len() / 4).collect();
            let asset = Asset::from_words(&words).with_context(in_file)?;
            SECTIONS.check(asset.table().unwrap_or_default().len()).with_context(in_file)?;
            Ok(Self::Asset(words))
        } else if is_robot || (ends_in("urdf") && !is_model) {
            Robot::from_bytes(path, &bytes).map(Self::Robot)
        } else {
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
            let document = Document::parse(bytes, Some(folder.unwrap_or(Path::new("."))));
            document.map(Box::new).map(Self::Model).with_context(in_file)
        }
    }
}
