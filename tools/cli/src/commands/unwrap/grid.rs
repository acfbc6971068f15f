//! The per-joint grid.

use anyhow::{Context, Result, ensure};
use image::{Rgba, RgbaImage};
use sinew::atlas::{
    self, AtlasMesh, AtlasQuality, AtlasVertex, ChartOptions, Charts, Cylinder, Layout, Owners,
};
use sinew::image::{Band, ImageMut, PixelFormat};
use sinew::math::{FloatEdge, Fx};
use sinew::mesh::{FULL_WEIGHT, Uv};
use sinew::paint;

use super::stored::{self, StoredLayout};
use crate::limits::{IMAGE_SIDE, TRIANGLES, VERTICES};
use crate::model::{Model, Sheet, Slot, Source, Unpadded, uv_to_floats};

/// Overlap is judged on a map no larger than this.
const QUALITY_SIDE: u32 = 2048;
/// The fraction of the surface that may share its texels before the user is warned.
const TOLERABLE_OVERLAP: f64 = 0.05;
/// What shows in the tiles of joints that own no surface.
const UNUSED: Rgba<u8> = Rgba([128, 128, 128, 255]);

/// A model's place in its grid.
#[derive(Clone)]
pub struct Atlas {
    pub layout: Layout,
    /// One for each of the model's vertices.
    pub uvs: Vec<Uv>,
}

impl Atlas {
    /// The model at rest, in mesh space.
    pub fn surface<'a>(&'a self, model: &'a Model) -> Result<AtlasMesh<'a>> {
        Ok(AtlasMesh::new(model.mesh()?, &self.uvs, self.layout)?)
    }
}

/// What an unwrap made.
pub struct Unwrapped {
    pub atlas: Atlas,
    /// One for each joint, in mesh space.
    pub cylinders: Vec<Cylinder>,
    /// The model's new base colour map, with its gutters filled.
    pub albedo: RgbaImage,
    pub quality: AtlasQuality,
}

/// The unwrapped mesh, before it goes into the model.
struct Split {
    cylinders: Vec<Cylinder>,
    vertices: Vec<AtlasVertex>,
    triangles: Vec<[u32; 3]>,
}

/// Gives the model a per-joint atlas in `TEXCOORD_0`, a base colour map of `size` texels a side that
/// keeps its look, and the layout in its `extras`. `gutter` is in texels of that map.
///
/// Other maps keep the old UVs, in a further set: wherever the grid overlaps, it would spoil them.
pub fn unwrap_model(model: &mut Model, size: u32, gutter: u16) -> Result<Unwrapped> {
    let layout = layout_for(model.skeleton.bind_pose()?.joint_count(), size, gutter)?;
    let split = split(model, layout)?;
    let source = |vertex: &AtlasVertex| Source {
        vertices: vertex.sources,
        weights: vertex.shares.map(|weight| f64::from(weight) / f64::from(FULL_WEIGHT)),
    };
    let sources: Vec<Source> = split.vertices.iter().map(source).collect();
    let floats: Vec<[f32; 2]> =
        split.vertices.iter().map(|vertex| uv_to_floats(vertex.uv)).collect();
    let old_uvs = model.replace_vertices(&sources, &floats, &split.triangles)?;
    let atlas = Atlas { layout, uvs: model.sheet_uvs(&model.atlas_sheet())? };

    let sheet = model.base_color_sheet();
    let albedo = albedo(model, &sheet, &atlas, &split.cylinders, size)?;
    model.set_sheet_map(&sheet, Slot::BaseColor, albedo.clone())?;
    model.renew_idle_tangents()?;
    model.settle_old_uvs(old_uvs)?;
    stored::write(model, StoredLayout::Grid(layout));

    let side = size.min(QUALITY_SIDE);
    let mut scratch = vec![0; atlas::quality_scratch_len(layout, side)];
    let quality = atlas::measure_quality(&atlas.surface(model)?, side, &mut scratch)?;
    Ok(Unwrapped { atlas, cylinders: split.cylinders, albedo, quality })
}

/// The grid of a model that has been unwrapped onto one.
pub fn read_atlas(model: &Model) -> Result<Option<Atlas>> {
    let Some(StoredLayout::Grid(layout)) = stored::read(model)? else { return Ok(None) };
    let read = || {
        layout.tile(model.skeleton.bind_pose()?.joint_count() - 1)?;
        let atlas = Atlas { layout, uvs: model.sheet_uvs(&model.atlas_sheet())? };
        let surface = atlas.surface(model)?;
        let astray = (0..model.geometry.triangles.len()).find(|&at| surface.joint_of(at).is_none());
        ensure!(astray.is_none(), "triangle {} is not inside one tile", astray.unwrap_or_default());
        Ok(Some(atlas))
    };
    read().context(stored::MISFIT)
}

/// What to tell the user of a grid on which much of the surface shares its texels.
pub fn overlap_warning(quality: &AtlasQuality) -> Option<String> {
    let overlapped = quality.overlapped.to_f64();
    (overlapped > TOLERABLE_OVERLAP).then(|| {
        format!(
            "{:.0}% of the surface shares its texels with another part on the grid, and so may change colour; \
             --layout packed overlaps nowhere",
            100.0 * overlapped
        )
    })
}

/// Every material's base colour in one map, with its gutters filled.
fn albedo(
    model: &Model,
    sheet: &Sheet,
    atlas: &Atlas,
    cylinders: &[Cylinder],
    size: u32,
) -> Result<RgbaImage> {
    // Each vertex's distance from its axis, so that the outer of two overlapping parts shows.
    let height = |(&uv, &position)| -> Result<Fx> {
        let cylinder =
            atlas.layout.joint_at(uv).and_then(|joint| cylinders.get(usize::from(joint)));
        Ok(cylinder.context("a vertex is in no tile")?.distance(position)?)
    };
    let heights: Vec<Fx> =
        atlas.uvs.iter().zip(&model.geometry.positions).map(height).collect::<Result<_>>()?;
    let Unpadded { mut image, mut written } =
        model.bake_layered(sheet, Slot::BaseColor, [size; 2], &heights)?;

    // Pixel art gains no colour, not even where none shows.
    let own_color =
        image.pixels().zip(&written).find(|(_, word)| **word > 0).map(|(texel, _)| *texel);
    let unused = own_color.filter(|_| sheet.lookup.is_nearest()).unwrap_or(UNUSED);
    image
        .pixels_mut()
        .zip(&written)
        .filter(|(_, word)| **word == 0)
        .for_each(|(texel, _)| *texel = unused);
    let mut whole = Band::whole(ImageMut::packed(&mut image, size, size, PixelFormat::Rgba8)?);
    let joints = 0..cylinders.len() as u16;
    paint::pad_charts(atlas.layout, joints.clone(), &mut written, &mut whole)?;
    paint::fill_gutters(atlas.layout, joints, &mut whole)?;
    Ok(image)
}

fn layout_for(joint_count: u16, size: u32, gutter: u16) -> Result<Layout> {
    IMAGE_SIDE.check(size)?;
    let grid = Layout::grid_for(joint_count);
    // Two texels of chart, and one for tiles that do not fall on texels.
    let least = grid * (2 * u32::from(gutter) + 3);
    ensure!(
        size >= least,
        "a size of {size} leaves no room for {grid} x {grid} charts with a gutter of {gutter}: \
         use a --size of at least {least}, or a smaller --gutter"
    );
    Ok(Layout::new(grid, Layout::gutter_for(gutter, size))?)
}

fn split(model: &Model, layout: Layout) -> Result<Split> {
    let (mesh, pose, influences) =
        (model.mesh()?, model.skeleton.bind_pose()?, model.influences()?);
    let (joint_count, triangle_count) = (pose.joint_count().into(), mesh.triangles().len());
    let scratch =
        &mut vec![
            0;
            atlas::unwrap_scratch_len(mesh.positions().len(), triangle_count, joint_count)
        ];
    let (mut cylinders, mut owners) =
        (vec![Cylinder::default(); joint_count], vec![0; triangle_count]);
    let (rule, options) = (Owners::Strongest(&influences), ChartOptions::new());
    atlas::fit_charts(&mesh, &pose, rule, &options, scratch, &mut cylinders, &mut owners)?;

    let charts = Charts::new(mesh, &cylinders, &owners)?;
    let size = atlas::unwrap_count(&charts, scratch)?;
    VERTICES
        .check(size.vertex_count)
        .and(TRIANGLES.check(size.triangle_count))
        .context("the unwrapped mesh")?;
    let mut vertices = vec![AtlasVertex::default(); size.vertex_count as usize];
    let mut triangles = vec![[0; 3]; size.triangle_count as usize];
    atlas::unwrap(&charts, layout, scratch, &mut vertices, &mut triangles, None)?;
    Ok(Split { cylinders, vertices, triangles })
}
