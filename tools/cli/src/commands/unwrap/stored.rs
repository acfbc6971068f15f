//! The atlas as a glTF holds it: floats in `TEXCOORD_0`, and the layout in `extras.sinew.layout`.

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::json;
use sinew::atlas::Layout;
use sinew::mesh::Uv;

use super::Atlas;
use crate::model::Model;

const KEY: &str = "layout";
const VERSION: u32 = 1;
const UV_UNITS: f32 = 65536.0;

#[derive(Deserialize, Serialize)]
struct StoredLayout {
    version: u32,
    grid: u32,
    /// In UV units.
    gutter: u32,
}

pub(super) fn to_floats(uv: Uv) -> [f32; 2] {
    [uv.u, uv.v].map(|units| f32::from(units) / UV_UNITS)
}

pub(super) fn write_layout(model: &mut Model, layout: Layout) {
    let stored = StoredLayout { version: VERSION, grid: layout.grid(), gutter: layout.gutter() };
    model.set_extra(KEY, json!(stored));
}

/// The atlas of a model that has been unwrapped; `None` if it has no layout.
pub fn read_atlas(model: &Model) -> Result<Option<Atlas>> {
    let stored = model.extra(KEY);
    if stored.is_null() {
        return Ok(None);
    }
    let read = || {
        let StoredLayout { version, grid, gutter } = StoredLayout::deserialize(stored)?;
        ensure!(version == VERSION, "its version is {version}, and this program reads {VERSION}");
        let layout = Layout::new(grid, gutter)?;
        layout.tile(model.skeleton.bind_pose()?.joint_count() - 1)?;
        if let Some(part) = model.geometry.parts.iter().find(|part| !part.has_uvs) {
            bail!("mesh {}, primitive {} has no UVs", part.mesh, part.primitive);
        }
        let units = |share: f32| (share * UV_UNITS).round() as u16;
        let uvs = model.geometry.uvs.iter().map(|&[u, v]| Uv::new(units(u), units(v))).collect();
        let atlas = Atlas { layout, uvs };
        let surface = atlas.surface(model)?;
        match (0..model.geometry.triangles.len()).find(|&at| surface.joint_of(at).is_none()) {
            Some(triangle) => bail!("triangle {triangle} is not inside one tile"),
            None => Ok(Some(atlas)),
        }
    };
    read().context("extras.sinew.layout does not fit the model (`sinew unwrap` makes a new one)")
}
