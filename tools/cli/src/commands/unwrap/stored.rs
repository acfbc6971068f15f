//! The layout as a glTF holds it, in `extras.sinew.layout`. The UVs themselves are `TEXCOORD_0`.
//!
//! A grid is written as version 1, which every release opens, and a packed atlas as version 2.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::json;
use sinew::atlas::Layout;

use crate::limits::IMAGE_SIDE;
use crate::model::Model;

const KEY: &str = "layout";
pub(super) const MISFIT: &str =
    "extras.sinew.layout does not fit the model (`sinew unwrap` makes a new one)";

/// How a packed atlas was laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct PackedLayout {
    /// The side of the map that it was packed for, in texels.
    pub size: u32,
    /// The least distance between two charts, in texels of that map.
    pub padding: u32,
}

#[derive(Clone, Copy)]
pub(super) enum StoredLayout {
    Grid(Layout),
    Packed(PackedLayout),
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

#[derive(Deserialize)]
struct Version1 {
    grid: u32,
    /// In UV units.
    gutter: u32,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Version2 {
    Packed(PackedLayout),
}

pub(super) fn write(model: &mut Model, layout: StoredLayout) {
    let stored = match layout {
        StoredLayout::Grid(grid) => {
            json!({"version": 1, "grid": grid.grid(), "gutter": grid.gutter()})
        }
        StoredLayout::Packed(PackedLayout { size, padding }) => {
            json!({"version": 2, "kind": "packed", "size": size, "padding": padding})
        }
    };
    model.set_extra(KEY, stored);
}

pub(super) fn read(model: &Model) -> Result<Option<StoredLayout>> {
    let stored = model.extra(KEY);
    let read = || match Versioned::deserialize(stored)?.version {
        1 => {
            let Version1 { grid, gutter } = Version1::deserialize(stored)?;
            Ok(StoredLayout::Grid(Layout::new(grid, gutter)?))
        }
        2 => {
            let Version2::Packed(layout) = Version2::deserialize(stored)?;
            ensure!(layout.size > 0, "its size is 0");
            IMAGE_SIDE.check(layout.size).map(|()| StoredLayout::Packed(layout))
        }
        version => bail!("its version is {version}, and this program reads 1 and 2"),
    };
    (!stored.is_null()).then(read).transpose().context(MISFIT)
}
