//! The packed atlas, over the whole character and for all its maps.

use anyhow::{Context, Result};
use sinew::atlas::{self, PackOptions, PackedVertex};

use super::detail;
use super::stored::{self, PackedLayout, StoredLayout};
use crate::limits::IMAGE_SIDE;
use crate::model::{Model, Slot, Source, uv_to_floats};

/// How a packed atlas is made.
#[derive(Clone, Copy, Debug)]
pub struct Packing {
    /// The side of each map, in texels.
    pub size: u32,
    /// The least distance between two charts, in texels.
    pub padding: u32,
    /// Whether texels are spread evenly, and not by the detail in the old maps.
    pub uniform: bool,
}

impl Default for Packing {
    fn default() -> Self {
        let PackOptions { size, spacing, .. } = PackOptions::new();
        Self { size, padding: spacing, uniform: false }
    }
}

/// What packing made.
#[derive(Clone, Copy, Debug)]
pub struct Packed {
    pub chart_count: u32,
}

/// Gives the model and its rigid parts a packed atlas in `TEXCOORD_0`, moves their maps onto it, and
/// puts the layout in its `extras`. If the map is too small, the cause is the core's own error, and
/// the file is as it was.
pub fn unwrap_packed(model: &mut Model, packing: &Packing) -> Result<Packed> {
    let Packing { size, padding, uniform } = *packing;
    IMAGE_SIDE.check(size)?;
    model.include_rigid_parts()?;
    let importance = (!uniform).then(|| detail::importance(model, size)).transpose()?;

    let (mesh, mut options) = (model.mesh()?, PackOptions::new());
    (options.size, options.spacing) = (size, padding);
    let triangle_count = mesh.triangles().len();
    let mut scratch =
        vec![0; atlas::pack_scratch_len(mesh.positions().len(), triangle_count, size)];
    let mut vertices = vec![PackedVertex::default(); 3 * triangle_count];
    let mut triangles = vec![[0; 3]; triangle_count];
    let counts = atlas::pack(
        &mesh,
        importance.as_deref(),
        &options,
        &mut scratch,
        &mut vertices,
        &mut triangles,
    )?;
    drop(scratch);
    vertices.truncate(counts.vertex_count as usize);

    let (sources, uvs): (Vec<_>, Vec<_>) = vertices
        .iter()
        .map(|vertex| (Source::copy(vertex.source), uv_to_floats(vertex.uv)))
        .unzip();
    let old_uvs = model.replace_vertices(&sources, &uvs, &triangles)?;
    let sheet = model.base_color_sheet();
    let albedo = model.bake_map(&sheet, Slot::BaseColor, [size; 2])?;
    model.set_sheet_map(&sheet, Slot::BaseColor, albedo)?;
    model.renew_idle_tangents()?;
    model.migrate_maps(&old_uvs, size)?;
    model.settle_old_uvs(old_uvs)?;
    stored::write(model, StoredLayout::Packed(PackedLayout { size, padding }));
    Ok(Packed { chart_count: counts.chart_count })
}

/// The layout of a model that has a packed atlas.
pub fn read_packed(model: &Model) -> Result<Option<PackedLayout>> {
    let Some(StoredLayout::Packed(layout)) = stored::read(model)? else { return Ok(None) };
    model.sheet_uvs(&model.atlas_sheet()).context(stored::MISFIT)?;
    Ok(Some(layout))
}
