//! Accessors, read with every bound checked, and written.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use gltf::accessor::util::{Item, ItemIter};
use gltf::json::accessor::{ComponentType, GenericComponentType, IndexComponentType, Type};
use gltf::json::validation::Checked::Valid;
use serde_json::{Value, json};

use super::array::Array;
use super::document::Document;
use super::json::as_index;
use crate::limits::{Limit, MODEL_BYTES, VERTICES};

/// A 4 × 4 matrix for each vertex.
const MOST_NUMBERS: usize = 16 * VERTICES.most as usize;
/// The `target` of a buffer view, as OpenGL numbers them.
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

/// What an array is for, which decides how its buffer view is laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Vertices,
    Indices,
    Other,
}

/// Elements in a buffer view, whose bounds have been checked.
struct Strided<'a> {
    bytes: &'a [u8],
    stride: usize,
    width: usize,
    component: ComponentType,
}

impl Strided<'_> {
    fn numbers(&self, elements: impl Iterator<Item = usize>) -> Vec<f64> {
        match self.component {
            ComponentType::I8 => self.numbers_as::<i8>(elements),
            ComponentType::U8 => self.numbers_as::<u8>(elements),
            ComponentType::I16 => self.numbers_as::<i16>(elements),
            ComponentType::U16 => self.numbers_as::<u16>(elements),
            ComponentType::U32 => self.numbers_as::<u32>(elements),
            ComponentType::F32 => self.numbers_as::<f32>(elements),
        }
    }

    fn numbers_as<T: Item + Into<f64>>(&self, elements: impl Iterator<Item = usize>) -> Vec<f64> {
        let components = |element: usize| {
            ItemIter::<T>::new(&self.bytes[element * self.stride..], size_of::<T>())
                .take(self.width)
        };
        elements.flat_map(components).map(Into::into).collect()
    }
}

/// The elements of a vertex attribute that a primitive uses.
#[derive(Clone, Debug)]
pub(super) struct Selection {
    /// How many the attribute has.
    pub stored: usize,
    /// In rising order; none if it takes them all.
    pub picked: Option<Arc<[u32]>>,
}

impl Selection {
    pub fn all(stored: usize) -> Self {
        Self { stored, picked: None }
    }

    pub fn len(&self) -> usize {
        self.picked.as_ref().map_or(self.stored, |picked| picked.len())
    }

    pub fn elements(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).map(|at| self.picked.as_ref().map_or(at, |picked| picked[at] as usize))
    }

    /// Where a stored element comes among the selected ones.
    pub fn place_of(&self, element: u32) -> Option<usize> {
        self.picked.as_ref().map_or(Some(element as usize), |all| all.binary_search(&element).ok())
    }
}

impl Document {
    /// How many elements an accessor has, which is at most `limit`.
    pub(super) fn array_len(&self, index: usize, limit: Limit) -> Result<usize> {
        let count = self.get::<gltf::json::Accessor>("accessors", index)?.count.0;
        limit.check(count).with_context(|| format!("accessor {index}")).map(|()| count as usize)
    }

    /// An accessor of at most `limit` elements.
    pub fn array(&self, index: usize, limit: Limit) -> Result<Array> {
        self.selected(index, &Selection::all(self.array_len(index, limit)?))
    }

    /// The finite values of a vertex attribute, if `attributes` has one of that name.
    pub(super) fn attribute(
        &self,
        attributes: &Value,
        name: &str,
        vertices: &Selection,
    ) -> Result<Option<Array>> {
        let read = |index| {
            let array = self.selected(index, vertices)?;
            array.check_finite().map(|()| array)
        };
        as_index(&attributes[name]).map(read).transpose().with_context(|| name.to_owned())
    }

    fn selected(&self, index: usize, selection: &Selection) -> Result<Array> {
        let accessor = self.get("accessors", index)?;
        self.read_array(&accessor, selection).with_context(|| format!("accessor {index}"))
    }

    fn read_array(&self, accessor: &gltf::json::Accessor, selection: &Selection) -> Result<Array> {
        let (Valid(GenericComponentType(component)), Valid(shape)) =
            (accessor.component_type, accessor.type_)
        else {
            bail!("its type is not one that glTF has");
        };
        let (stated, count, width) = (accessor.count.0, selection.stored, shape.multiplicity());
        ensure!(stated == count as u64, "it has {stated} elements for {count} vertices");
        ensure!(count * width <= MOST_NUMBERS, "it is too large for its type");
        let mut numbers = match accessor.buffer_view {
            Some(view) => {
                let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
                self.strided(view, offset, count, width, component)?.numbers(selection.elements())
            }
            None => vec![0.0; selection.len() * width],
        };
        // The crate's own sparse reader passes over indices that are out of order or out of range.
        if let Some(sparse) = &accessor.sparse {
            let (indices, values) = (&sparse.indices, &sparse.values);
            ensure!(sparse.count.0 <= stated, "it has more sparse values than elements");
            let Valid(IndexComponentType(index_type)) = indices.component_type else {
                bail!("its sparse indices are not integers");
            };
            let changed = sparse.count.0 as usize;
            let read = |view, offset, width, component| {
                let strided = self.strided(view, offset, changed, width, component);
                strided.map(|strided| strided.numbers(0..changed))
            };
            let elements = read(indices.buffer_view, indices.byte_offset.0, 1, index_type)?;
            let values = read(values.buffer_view, values.byte_offset.0, width, component)?;
            for (element, value) in elements.into_iter().zip(values.chunks(width)) {
                ensure!((element as usize) < count, "sparse index {element} is out of range");
                if let Some(place) = selection.place_of(element as u32) {
                    numbers[place * width..][..width].copy_from_slice(value);
                }
            }
        }
        Ok(Array { numbers, shape, component, normalized: accessor.normalized })
    }

    fn strided(
        &self,
        view: gltf::json::Index<gltf::json::buffer::View>,
        offset: u64,
        count: usize,
        width: usize,
        component: ComponentType,
    ) -> Result<Strided<'_>> {
        let (view, size) = (view.value(), (component.size() * width) as u64);
        let bytes = self.view(view)?;
        let stride = self.json["bufferViews"][view]["byteStride"].as_u64();
        let stride = stride.filter(|&stride| stride > 0).unwrap_or(size);
        ensure!(stride >= size, "its stride is shorter than an element");
        let last = stride.saturating_mul(count.saturating_sub(1) as u64).saturating_add(offset);
        let inside = last.saturating_add(size) <= bytes.len() as u64;
        ensure!(
            inside || count == 0,
            "it is truncated: it runs past the end of buffer view {view}"
        );
        let bytes = bytes.get(offset as usize..).unwrap_or_default();
        Ok(Strided { bytes, stride: stride as usize, width, component })
    }

    /// Adds an accessor with a buffer view of its own, and returns its index.
    pub fn add_array(&mut self, array: &Array, target: Target) -> usize {
        let (width, size, is_float) =
            (array.width(), array.component.size(), array.component == ComponentType::F32);
        let stride = if target == Target::Vertices {
            (width * size).next_multiple_of(4)
        } else {
            width * size
        };
        let mut bytes = Vec::with_capacity(array.len() * stride);
        let (mut min, mut max) = (vec![f64::MAX; width], vec![f64::MIN; width]);
        for element in array.numbers.chunks(width) {
            for (axis, &number) in element.iter().enumerate() {
                let stored = if is_float { f64::from(number as f32) } else { number.round() };
                let bits = if is_float { (stored as f32).to_bits() } else { stored as i64 as u32 };
                bytes.extend_from_slice(&bits.to_le_bytes()[..size]);
                (min[axis], max[axis]) = (min[axis].min(stored), max[axis].max(stored));
            }
            bytes.resize(bytes.len().next_multiple_of(stride), 0);
        }
        self.added_bytes += bytes.len();
        let view = self.add_view(
            bytes,
            match target {
                Target::Vertices if stride > width * size => {
                    json!({"target": ARRAY_BUFFER, "byteStride": stride})
                }
                Target::Vertices => json!({"target": ARRAY_BUFFER}),
                Target::Indices => json!({"target": ELEMENT_ARRAY_BUFFER}),
                Target::Other => json!({}),
            },
        );
        let component = array.component.as_gl_enum();
        let mut accessor = json!({"bufferView": view, "componentType": component, "count": array.len(), "type": array.shape});
        if array.normalized {
            accessor["normalized"] = true.into();
        }
        // Positions and key times must state their bounds, and others may.
        if array.shape == Type::Vec3 || (array.shape == Type::Scalar && is_float) {
            let numbers = |ends: Vec<f64>| match is_float {
                true => json!(ends),
                false => ends.into_iter().map(|end| end as i64).collect(),
            };
            (accessor["min"], accessor["max"]) = (numbers(min), numbers(max));
        }
        self.push("accessors", accessor)
    }

    /// Refuses to go on adding accessors that a small file can ask for over and over, by sharing.
    pub(super) fn check_growth(&self) -> Result<()> {
        MODEL_BYTES.check(self.added_bytes)
    }

    /// Adds the indices of triangles, in the narrowest type that serves every GPU.
    pub fn add_triangles(&mut self, triangles: &[[u32; 3]]) -> usize {
        let indices = triangles.as_flattened();
        let short = indices.iter().all(|&index| index < u16::MAX.into());
        let component = if short { ComponentType::U16 } else { ComponentType::U32 };
        self.add_array(
            &Array::of(Type::Scalar, component, indices.iter().map(|&i| i.into())),
            Target::Indices,
        )
    }
}
