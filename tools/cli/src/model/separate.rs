//! Before an edit, copying the meshes and materials that the edited parts share with others.
//!
//! What is not shared is edited in place and keeps its index.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::Result;
use serde_json::Value;

use super::Model;
use super::json::{as_index, elements};
use super::links::{materials_of, swap_material};
use super::material::Material;

/// Which of a primitive's materials an edit is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Materials {
    /// The one that it shows when no variant is chosen.
    Usual,
    /// Those of its variants too.
    All,
}

impl Materials {
    fn of(self, primitive: &Value) -> BTreeSet<usize> {
        match self {
            Self::Usual => as_index(&primitive["material"]).into_iter().collect(),
            Self::All => materials_of(primitive).collect(),
        }
    }
}

impl Model {
    /// Gives each of `parts` a mesh that shows nowhere else.
    pub(super) fn separate_meshes(&mut self, parts: &[usize]) {
        // Nodes with one mesh and one skin show it in one place, and so count as one.
        let place = |node: &Value, index: usize| as_index(&node["skin"]).ok_or(index);
        let mut places = HashMap::<usize, BTreeMap<_, Vec<usize>>>::new();
        for (index, node) in self.document.list("nodes").iter().enumerate() {
            if let Some(mesh) = as_index(&node["mesh"]) {
                places.entry(mesh).or_default().entry(place(node, index)).or_default().push(index);
            }
        }
        // From the last, so that the first keeps the mesh's index.
        for part in parts.iter().rev().map(|&part| &self.geometry.parts[part]) {
            let Some(places) = places.get_mut(&part.mesh).filter(|places| places.len() > 1) else {
                continue;
            };
            if let Some(nodes) =
                places.remove(&place(&self.document.json["nodes"][part.node], part.node))
            {
                let copy =
                    self.document.push("meshes", self.document.json["meshes"][part.mesh].clone());
                nodes
                    .into_iter()
                    .for_each(|node| self.document.json["nodes"][node]["mesh"] = copy.into());
            }
        }
        for part in &mut self.geometry.parts {
            part.mesh =
                as_index(&self.document.json["nodes"][part.node]["mesh"]).unwrap_or(part.mesh);
        }
    }

    /// Gives `parts` materials that show nowhere else, and returns each with the parts that show it.
    pub(super) fn separate_materials(
        &mut self,
        parts: &[usize],
        which: Materials,
    ) -> Result<BTreeMap<usize, Vec<usize>>> {
        self.separate_meshes(parts);
        let mut others = BTreeMap::<usize, usize>::new();
        for primitive in
            self.document.list("meshes").iter().flat_map(|mesh| elements(&mesh["primitives"]))
        {
            Materials::All
                .of(primitive)
                .into_iter()
                .for_each(|index| *others.entry(index).or_default() += 1);
        }
        let mut users = BTreeMap::<usize, Vec<usize>>::new();
        for &part in parts {
            for index in which.of(self.geometry.parts[part].json(&self.document)) {
                users.entry(index).or_default().push(part);
            }
        }
        let mut own = BTreeMap::new();
        for (index, parts) in users {
            Material::read(&self.document, Some(index))?;
            let is_shared = others.get(&index).is_some_and(|&count| count > parts.len());
            let new = if is_shared { self.document.copy_material(index) } else { index };
            for &part in &parts {
                swap_material(self.geometry.parts[part].json_mut(&mut self.document), index, new);
            }
            own.insert(new, parts);
        }
        self.reread_materials().map(|()| own)
    }

    pub(super) fn reread_materials(&mut self) -> Result<()> {
        for part in &mut self.geometry.parts {
            let index = as_index(&part.json(&self.document)["material"]);
            part.material = Material::read(&self.document, index)?;
        }
        Ok(())
    }
}
