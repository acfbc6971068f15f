//! Joints and weights, to and from a primitive's attributes.

use anyhow::{Context, Result, bail, ensure};
use gltf::json::accessor::{ComponentType, Type};
use sinew::mesh::{
    FULL_WEIGHT, Influence, Influences, InfluencesMut, MAX_INFLUENCES, clean_influences,
};

use super::accessor::Target;
use super::array::Array;
use super::document::Document;
use super::geometry::Part;

/// The most sets of four that are read. The strongest eight influences are kept.
pub(super) const MOST_SETS: usize = 4;
/// How far glTF lets a vertex's weights sum from 1, for each weight.
const SUM_TOLERANCE: f64 = 2e-7;

/// Owned influences, in two sets of four.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct VertexWeights {
    joints: [Vec<[u16; 4]>; 2],
    weights: [Vec<[u16; 4]>; 2],
}

impl VertexWeights {
    /// Space for `vertices`, with no weight yet.
    pub fn zeroed(vertices: usize) -> Self {
        let sets = || [vec![[0; 4]; vertices], vec![[0; 4]; vertices]];
        Self { joints: sets(), weights: sets() }
    }

    /// The influences, with a second set only if a vertex needs it.
    pub fn influences(&self) -> Result<Influences<'_>> {
        let first = Influences::new(&self.joints[0], &self.weights[0])?;
        Ok(match self.weights[1].iter().all(|set| *set == [0; 4]) {
            true => first,
            false => first.with_second_set(&self.joints[1], &self.weights[1])?,
        })
    }

    /// Both sets, to write.
    pub fn influences_mut(&mut self) -> Result<InfluencesMut<'_>> {
        let ([joints, more_joints], [weights, more_weights]) =
            (&mut self.joints, &mut self.weights);
        Ok(InfluencesMut::new(joints, weights)?.with_second_set(more_joints, more_weights)?)
    }

    /// Weights a rigid part wholly to its joint.
    pub(super) fn carry(&mut self, part: &Part, joint: u16) -> Result<()> {
        let (mut out, whole) = (self.influences_mut()?, [Influence { joint, weight: FULL_WEIGHT }]);
        part.vertices.clone().for_each(|vertex| out.set(vertex, &whole));
        Ok(())
    }

    /// Reads a part whose skin has `joints`, and counts the vertices that glTF would not allow.
    pub(super) fn read(
        &mut self,
        document: &Document,
        part: &Part,
        joints: &[u16],
    ) -> Result<usize> {
        let attribute = |name: &str| part.attribute(document, name);
        let mut sets = Vec::new();
        for set in 0..MOST_SETS {
            match (attribute(&format!("JOINTS_{set}"))?, attribute(&format!("WEIGHTS_{set}"))?) {
                (Some(joints), Some(weights)) => {
                    ensure!(
                        joints.width() == 4 && weights.width() == 4,
                        "JOINTS_{set} and WEIGHTS_{set} must be VEC4"
                    );
                    sets.push((joints, weights));
                }
                (None, None) if set > 0 => break,
                _ => bail!(
                    "it is not skinned: it lacks JOINTS_{set} or WEIGHTS_{set}; `sinew bind` makes weights"
                ),
            }
        }
        let (mut out, mut mended, mut listed) = (self.influences_mut()?, 0, Vec::new());
        for (index, vertex) in part.vertices.clone().enumerate() {
            listed.clear();
            for (indices, weights) in &sets {
                for slot in 4 * index..4 * index + 4 {
                    let (joint, weight) =
                        (indices.numbers[slot], weights.numbers[slot] / weights.one());
                    let known = joints.get(joint as usize).filter(|_| joint >= 0.0).with_context(|| {
                        format!("vertex {index}: joint index {joint} is out of range: the skin has {} joints", joints.len())
                    })?;
                    ensure!(weight >= 0.0, "vertex {index}: weight {weight} is negative");
                    listed.extend((weight > 0.0).then_some((*known, weight)));
                }
            }
            let sum: f64 = listed.iter().map(|(_, weight)| weight).sum();
            let repeats =
                (1..listed.len()).any(|i| listed[..i].iter().any(|other| other.0 == listed[i].0));
            mended +=
                usize::from((sum - 1.0).abs() > SUM_TOLERANCE * listed.len() as f64 || repeats);
            if listed.is_empty() {
                // What engines do with such a vertex.
                listed.push((joints[sets[0].0.numbers[4 * index] as usize], 1.0));
            }
            out.set(vertex, &tidy(&listed)?);
        }
        Ok(mended)
    }
}

/// The strongest eight of some positive weights, merged by joint and summing to exactly 65535.
pub(super) fn tidy(listed: &[(u16, f64)]) -> Result<Vec<Influence>> {
    let sum: f64 = listed.iter().map(|(_, weight)| weight).sum();
    let rounded = |&(joint, weight): &(u16, f64)| Influence {
        joint,
        weight: (weight / sum * f64::from(FULL_WEIGHT)).round() as u16,
    };
    let mut clean = vec![Influence::default(); MAX_INFLUENCES];
    let count = clean_influences(&listed.iter().map(rounded).collect::<Vec<_>>(), &mut clean)?;
    clean.truncate(count);
    Ok(clean)
}

/// The `JOINTS_n` and `WEIGHTS_n` attributes of vertices, each given as joints of its skin.
pub(super) fn add_attributes(
    document: &mut Document,
    vertices: &[Vec<Influence>],
) -> Vec<(String, usize)> {
    let sets = vertices.iter().map(|listed| listed.len().div_ceil(4)).max().unwrap_or(0).max(1);
    let mut attributes = Vec::new();
    for set in 0..sets {
        let slots = || {
            vertices.iter().flat_map(|listed| {
                (4 * set..4 * set + 4).map(|slot| listed.get(slot).copied().unwrap_or_default())
            })
        };
        let joints =
            Array::of(Type::Vec4, ComponentType::U16, slots().map(|slot| slot.joint.into()));
        let weights =
            Array::of(Type::Vec4, ComponentType::U16, slots().map(|slot| slot.weight.into()));
        for (name, array) in
            [("JOINTS", joints), ("WEIGHTS", Array { normalized: true, ..weights })]
        {
            attributes
                .push((format!("{name}_{set}"), document.add_array(&array, Target::Vertices)));
        }
    }
    attributes
}

pub(super) fn is_weight_attribute(name: &str) -> bool {
    name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_")
}
