//! A folder to paint in, and ways to look at what was painted.

use std::fs;
use std::path::Path;

use glam::{DVec2, DVec3};
use image::RgbaImage;
use serde_json::{Value, json};
use sinew::atlas::{AtlasMesh, Layout};
use sinew::image::Rect;
use sinew_cli::commands::unwrap::{read_atlas, unwrap_model};
use sinew_cli::model::{Model, Needs};
use tempfile::TempDir;

use crate::common::{Run, sinew};
use crate::creature;
use crate::oracle::places_of_texels;

pub const SIZE: u32 = 256;
pub const RED: [u8; 4] = [255, 0, 0, 255];

/// A folder with the creature, unwrapped, as `in.glb`.
pub struct Studio(pub TempDir);

impl Studio {
    pub fn with(edit: impl FnOnce(&mut Model)) -> Self {
        let (studio, mut model) = (Self(TempDir::new().unwrap()), creature::model());
        edit(&mut model);
        unwrap_model(&mut model, SIZE, 2).unwrap();
        model.save(&studio.0.path().join("in.glb")).unwrap();
        studio
    }

    pub fn new() -> Self {
        Self::with(|_| ())
    }

    /// A folder with any model, edited, as `in.glb`.
    pub fn of(path: &Path, edit: impl FnOnce(&mut Model)) -> Self {
        let (studio, mut model) =
            (Self(TempDir::new().unwrap()), Model::load(path, Needs::Weights).unwrap());
        edit(&mut model);
        model.save(&studio.0.path().join("in.glb")).unwrap();
        studio
    }

    /// Paints `in.glb` as `out.glb`.
    pub fn run_with(&self, strokes: &[Value], flags: &[&str]) -> Run {
        fs::write(self.0.path().join("strokes.json"), json!({"strokes": strokes}).to_string())
            .unwrap();
        sinew(
            &self.0,
            [&["paint", "in.glb", "--strokes", "strokes.json", "-o", "out.glb"], flags].concat(),
        )
    }

    /// Paints `<from>.glb` as `<to>.glb`, with its maps in the folder `to`.
    pub fn run(&self, from: &str, file: &str, to: &str) -> Run {
        fs::write(self.0.path().join("strokes.json"), file).unwrap();
        let (from, glb) = (format!("{from}.glb"), format!("{to}.glb"));
        sinew(&self.0, ["paint", &from, "--strokes", "strokes.json", "-o", &glb, "--maps", to])
    }

    pub fn paint(&self, from: &str, strokes: &[Value], to: &str) -> Run {
        self.run(from, &json!({"strokes": strokes}).to_string(), to).succeeded()
    }

    pub fn map(&self, folder: &str, name: &str) -> RgbaImage {
        image::open(self.0.path().join(format!("{folder}/{name}.png"))).unwrap().into_rgba8()
    }

    pub fn model(&self, name: &str) -> Model {
        Model::load(&self.0.path().join(format!("{name}.glb")), Needs::Weights).unwrap()
    }

    pub fn tile(&self, joint: &str) -> Rect {
        let model = self.model("in");
        let layout = read_atlas(&model).unwrap().unwrap().layout;
        layout.tile(model.skeleton.find(joint).unwrap()).unwrap().texels(SIZE, SIZE)
    }
}

pub fn with(mut stroke: Value, more: Value) -> Value {
    stroke.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    stroke
}

/// Each texel of a square map that the model's one sheet covers: its colour, and its place in the file's units.
pub fn on_surface(model: &Model, map: &RgbaImage) -> Vec<([u8; 4], DVec3)> {
    let uvs = model.sheet_uvs(&model.own_sheets()[0]).unwrap();
    let surface = AtlasMesh::new(model.mesh().unwrap(), &uvs, Layout::WHOLE).unwrap();
    let texels = map.pixels().zip(places_of_texels(&surface, map.width()));
    texels
        .filter_map(|(texel, places)| Some((texel.0, places.first()?.1 / model.scale.0)))
        .collect()
}

/// Asserts that bilinear samples at the corners and edges of every triangle read only red texels,
/// down to mip level 2.
pub fn assert_red_when_filtered(model: &Model, map: &RgbaImage, name: &str) {
    let (sheet, side) = (&model.own_sheets()[0], map.width() as i32);
    let (uvs, repeats) =
        (model.sheet_uvs(sheet).unwrap(), sheet.lookup.wrap()[0] == sinew::image::Wrap::Repeat);
    let onto_map =
        |at: i32| if repeats { at.rem_euclid(side) } else { at.clamp(0, side - 1) } as u32;
    for triangle in model.sheet_triangles(sheet) {
        let [a, b, c] = triangle
            .map(|vertex| uvs[vertex as usize])
            .map(|uv| DVec2::new(uv.u.into(), uv.v.into()) / 65536.0);
        for at in [a, b, c, a.midpoint(b), b.midpoint(c), c.midpoint(a)] {
            // The texels under level 2's sample hold those under the finer levels'.
            let [left, top] =
                ((at * f64::from(side / 4) - 0.5).floor() * 4.0).as_ivec2().to_array();
            for (x, y) in
                (0..64).map(|texel| (onto_map(left + texel % 8), onto_map(top + texel / 8)))
            {
                assert_eq!(map[(x, y)].0[..3], RED[..3], "{name}: texel {x}, {y}");
            }
        }
    }
}
