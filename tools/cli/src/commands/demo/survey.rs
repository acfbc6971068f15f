//! What a stroke should know of each triangle: its UV chart, its sheet, and whether it is of the head.

use std::collections::HashMap;

use anyhow::Result;
use sinew::mesh::Uv;

use crate::commands::paint::Chosen;
use crate::model::Model;

#[derive(Clone, Copy, Default)]
pub struct Face {
    /// Its sheet's place in [`Chosen::sheets`].
    pub sheet: usize,
    /// The first triangle of its chart.
    pub chart: usize,
    /// The joint of the rig that moves it most.
    pub joint: u16,
    pub is_of_the_head: bool,
}

pub struct Survey<'a> {
    pub model: &'a Model,
    /// One for each of the geometry's triangles.
    pub faces: Vec<Face>,
    /// Each vertex's place in the maps of its sheet.
    pub uvs: Vec<Uv>,
}

impl<'a> Survey<'a> {
    pub fn of(model: &'a Model, chosen: &Chosen, head: u16) -> Result<Self> {
        let (geometry, rig, influences) = (&model.geometry, model.rig.rig3()?, model.influences()?);
        let face = |&[vertex, ..]: &[u32; 3]| {
            let strongest =
                influences.strongest(vertex as usize).map_or(0, |influence| influence.joint);
            let joint = model.rig.of_joint[usize::from(strongest)];
            Face {
                joint,
                is_of_the_head: rig.path_to_root(joint).any(|above| above == head),
                ..Face::default()
            }
        };
        let (faces, uvs) = (
            geometry.triangles.iter().map(face).collect(),
            vec![Uv::default(); geometry.positions.len()],
        );
        let mut survey = Self { model, faces, uvs };
        for (index, sheet) in chosen.sheets.iter().enumerate() {
            let uvs = model.sheet_uvs(sheet)?;
            for part in sheet.parts.iter().map(|&part| &geometry.parts[part]) {
                survey.uvs[part.vertices.clone()].copy_from_slice(&uvs[part.vertices.clone()]);
                survey.faces[part.triangles.clone()].iter_mut().for_each(|face| face.sheet = index);
            }
        }
        survey.find_charts();
        Ok(survey)
    }

    /// Floods across corners that agree in place and in UV. A hard edge splits vertices, but no chart.
    fn find_charts(&mut self) {
        let geometry = &self.model.geometry;
        let corners = |triangle: usize, sheet: usize| {
            let key = |vertex: usize| {
                (sheet, geometry.positions[vertex], self.uvs[vertex].u, self.uvs[vertex].v)
            };
            geometry.triangles[triangle].map(|vertex| key(vertex as usize))
        };
        let mut around: HashMap<_, Vec<usize>> = HashMap::new();
        for (triangle, face) in self.faces.iter().enumerate() {
            corners(triangle, face.sheet)
                .into_iter()
                .for_each(|corner| around.entry(corner).or_default().push(triangle));
        }
        let mut is_found = vec![false; self.faces.len()];
        for first in 0..self.faces.len() {
            let mut waiting = vec![first];
            while let Some(triangle) = waiting.pop() {
                if !std::mem::replace(&mut is_found[triangle], true) {
                    self.faces[triangle].chart = first;
                    let corners = corners(triangle, self.faces[triangle].sheet);
                    waiting.extend(
                        corners.iter().filter_map(|corner| around.remove(corner)).flatten(),
                    );
                }
            }
        }
    }
}
