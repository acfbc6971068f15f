//! `sinew unwrap`, and the unwrapping that `demo` and `paint` share.

mod albedo;
mod stored;

use std::ffi::OsStr;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use image::{DynamicImage, RgbaImage};
use sinew::atlas::{
    self, AtlasMesh, AtlasQuality, AtlasVertex, ChartOptions, Charts, Cylinder, Layout, Owners,
};
use sinew::math::FloatEdge;
use sinew::mesh::{FULL_WEIGHT, Uv};

pub use albedo::{tinted, transfer_options};
pub use stored::read_atlas;

use crate::files;
use crate::limits::{IMAGE_SIDE, TRIANGLES, VERTICES};
use crate::model::{Model, Needs, Slot, Source};

/// The side of the albedo map, unless the user names one.
pub const DEFAULT_SIZE: u32 = 1024;
/// The gutter in its texels.
pub const DEFAULT_GUTTER: u16 = 4;
/// Overlap is judged on a map no larger than this.
const QUALITY_SIDE: u32 = 2048;

#[derive(clap::Args)]
pub struct Args {
    /// A skinned .glb or .gltf
    model: PathBuf,
    /// The .glb to write
    #[arg(short, long, value_name = "OUT.glb")]
    output: PathBuf,
    /// The side of the albedo map, in texels
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SIZE,
          value_parser = clap::value_parser!(u32).range(1..=IMAGE_SIDE.most as i64))]
    size: u32,
    /// The margin inside each joint's tile, in texels
    #[arg(long, value_name = "N", default_value_t = DEFAULT_GUTTER)]
    gutter: u16,
    /// Also write each vertex's UV and joint as a TEXC section
    #[arg(long, value_name = "FILE")]
    texc: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let is_glb = args
        .output
        .extension()
        .and_then(OsStr::to_str)
        .is_none_or(|end| end.eq_ignore_ascii_case("glb"));
    ensure!(is_glb, "{}: the output is a binary glTF, so name it .glb", args.output.display());
    if let Some(texc) = &args.texc {
        let place =
            |path: &PathBuf| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        let is_free = [&args.model, &args.output].iter().all(|other| place(other) != place(texc));
        ensure!(is_free, "{}: --texc needs a file of its own", texc.display());
    }
    let mut model = Model::load(&args.model, Needs::Weights)?;
    let Unwrapped { atlas, quality, .. } = unwrap_model(&mut model, args.size, args.gutter)
        .with_context(|| args.model.display().to_string())?;

    let mut outputs = vec![(args.output.clone(), model.to_glb()?)];
    if let Some(path) = &args.texc {
        let mut section = vec![0; atlas::texc_len(atlas.uvs.len())];
        atlas::write_texc(&atlas.uvs, atlas.layout, &mut section)?;
        outputs.push((path.clone(), section));
    }
    files::write_all(&outputs)?;
    eprintln!(
        "{}: {} joints in {grid} x {grid} tiles, {} triangles; {:.1}% of the surface usable, {:.1}% overlapped",
        args.output.display(),
        model.skeleton.joint_count(),
        model.geometry.triangles.len(),
        100.0 * quality.usable.to_f64(),
        100.0 * quality.overlapped.to_f64(),
        grid = atlas.layout.grid(),
    );
    Ok(())
}

/// A model's place in its atlas.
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
    source_triangles: Vec<u32>,
}

/// Gives the model a per-joint atlas in `TEXCOORD_0`, a base colour map of `size` texels a side that
/// keeps its look, and the layout in its `extras`. `gutter` is in texels of that map.
pub fn unwrap_model(model: &mut Model, size: u32, gutter: u16) -> Result<Unwrapped> {
    let layout = layout_for(model.skeleton.bind_pose()?.joint_count(), size, gutter)?;
    let split = split(model, layout)?;
    let albedo = albedo::transferred(model, &split, layout, size)?;

    let source = |vertex: &AtlasVertex| Source {
        vertices: vertex.sources,
        shares: vertex.shares.map(|share| f64::from(share) / f64::from(FULL_WEIGHT)),
    };
    let sources: Vec<Source> = split.vertices.iter().map(source).collect();
    let floats: Vec<[f32; 2]> =
        split.vertices.iter().map(|vertex| stored::to_floats(vertex.uv)).collect();
    let order = model.replace_vertices(&sources, &floats, &split.triangles)?;
    let uvs = order.iter().map(|&vertex| split.vertices[vertex as usize].uv).collect();
    let map = DynamicImage::from(albedo.clone());
    let is_opaque = albedo.pixels().all(|texel| texel[3] == u8::MAX);
    model.set_map(Slot::BaseColor, if is_opaque { map.into_rgb8().into() } else { map })?;
    stored::write_layout(model, layout);

    let (atlas, side) = (Atlas { layout, uvs }, size.min(QUALITY_SIDE));
    let mut scratch = vec![0; atlas::quality_scratch_len(layout, side)];
    let quality = atlas::measure_quality(&atlas.surface(model)?, side, &mut scratch)?;
    Ok(Unwrapped { atlas, cylinders: split.cylinders, albedo, quality })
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
    let mut source_triangles = vec![0; triangles.len()];
    atlas::unwrap(
        &charts,
        layout,
        scratch,
        &mut vertices,
        &mut triangles,
        Some(&mut source_triangles),
    )?;
    Ok(Split { cylinders, vertices, triangles, source_triangles })
}
