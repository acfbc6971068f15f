//! Typed arrays, read with every bound checked, and written.

use anyhow::{Context, Result, bail, ensure};
use gltf::json::accessor::{ComponentType, GenericComponentType, IndexComponentType, Type};
use gltf::json::validation::Checked::Valid;
use serde_json::json;

use super::Document;
use crate::limits::{Limit, VERTICES};

/// What an array is for, which decides how its buffer view is laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    Vertices,
    Indices,
    Other,
}

/// The numbers of an accessor as they are stored, which `f64` holds exactly.
#[derive(Clone)]
pub(super) struct Array {
    pub numbers: Vec<f64>,
    pub shape: Type,
    pub component: ComponentType,
    pub normalized: bool,
}

impl Array {
    pub fn floats(shape: Type, numbers: impl IntoIterator<Item = f64>) -> Self {
        Self::of(shape, ComponentType::F32, numbers)
    }

    pub fn of(
        shape: Type,
        component: ComponentType,
        numbers: impl IntoIterator<Item = f64>,
    ) -> Self {
        Self { numbers: numbers.into_iter().collect(), shape, component, normalized: false }
    }

    pub fn width(&self) -> usize {
        self.shape.multiplicity()
    }

    pub fn len(&self) -> usize {
        self.numbers.len() / self.width()
    }

    /// The stored number that stands for 1.
    pub fn one(&self) -> f64 {
        match (self.normalized, self.component) {
            (true, ComponentType::I8) => 127.0,
            (true, ComponentType::U8) => 255.0,
            (true, ComponentType::I16) => 32767.0,
            (true, ComponentType::U16) => 65535.0,
            _ => 1.0,
        }
    }

    /// The elements' values, if they have `N` components and all are finite.
    pub fn elements<const N: usize>(&self) -> Result<impl Iterator<Item = [f64; N]>> {
        ensure!(self.width() == N, "it has {} components, not {N}", self.width());
        self.check_finite()?;
        let one = self.one();
        Ok(self
            .numbers
            .as_chunks::<N>()
            .0
            .iter()
            .map(move |element| element.map(|number| number / one)))
    }

    pub fn check_finite(&self) -> Result<()> {
        match self.numbers.iter().position(|number| !number.is_finite()) {
            Some(place) => bail!("element {} is NaN or infinite", place / self.width()),
            None => Ok(()),
        }
    }
}

fn decode(component: ComponentType, bytes: &[u8]) -> f64 {
    let mut word = [0; 4];
    word[..bytes.len()].copy_from_slice(bytes);
    let bits = u32::from_le_bytes(word);
    match component {
        ComponentType::I8 => (bits as i8).into(),
        ComponentType::I16 => (bits as i16).into(),
        ComponentType::F32 => f32::from_bits(bits).into(),
        ComponentType::U8 | ComponentType::U16 | ComponentType::U32 => bits.into(),
    }
}

impl Document {
    /// An accessor of at most `limit` elements.
    pub(super) fn array(&self, index: usize, limit: Limit) -> Result<Array> {
        let accessor = self.get("accessors", index)?;
        self.read_array(&accessor, limit).with_context(|| format!("accessor {index}"))
    }

    /// An accessor with one element for each of `count` vertices.
    pub(super) fn attribute(&self, index: usize, count: usize) -> Result<Array> {
        let array = self.array(index, VERTICES)?;
        ensure!(array.len() == count, "it has {} elements for {count} vertices", array.len());
        Ok(array)
    }

    fn read_array(&self, accessor: &gltf::json::Accessor, limit: Limit) -> Result<Array> {
        let (Valid(GenericComponentType(component)), Valid(shape)) =
            (accessor.component_type, accessor.type_)
        else {
            bail!("its type is not one that glTF has");
        };
        limit.check(accessor.count.0)?;
        let (count, width) = (accessor.count.0 as usize, shape.multiplicity());
        ensure!(count * width <= 16 * VERTICES.most as usize, "it is too large for its type");
        let mut numbers = match accessor.buffer_view {
            Some(view) => {
                let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
                self.numbers(view.value(), offset, count, width, component)?
            }
            None => vec![0.0; count * width],
        };
        if let Some(sparse) = &accessor.sparse {
            let (indices, values, changed) = (&sparse.indices, &sparse.values, sparse.count.0);
            ensure!(changed <= count as u64, "it has more sparse values than elements");
            let Valid(IndexComponentType(index_type)) = indices.component_type else {
                bail!("its sparse indices are not integers");
            };
            let read = |view: gltf::json::Index<_>, offset, width, component| {
                self.numbers(view.value(), offset, changed as usize, width, component)
            };
            let places = read(indices.buffer_view, indices.byte_offset.0, 1, index_type)?;
            let values = read(values.buffer_view, values.byte_offset.0, width, component)?;
            for (place, value) in places.into_iter().zip(values.chunks(width)) {
                let element = numbers.chunks_mut(width).nth(place as usize);
                element
                    .with_context(|| format!("sparse index {place} is out of range"))?
                    .copy_from_slice(value);
            }
        }
        Ok(Array { numbers, shape, component, normalized: accessor.normalized })
    }

    fn numbers(
        &self,
        view: usize,
        offset: u64,
        count: usize,
        width: usize,
        component: ComponentType,
    ) -> Result<Vec<f64>> {
        let (bytes, size) = (self.view(view)?, component.size());
        let stride =
            self.json["bufferViews"][view]["byteStride"].as_u64().filter(|&stride| stride > 0);
        let stride = stride.unwrap_or((size * width) as u64);
        ensure!(stride >= (size * width) as u64, "its stride is shorter than an element");
        let last = stride.saturating_mul(count.saturating_sub(1) as u64).saturating_add(offset);
        let inside = last.saturating_add((size * width) as u64) <= bytes.len() as u64;
        ensure!(
            inside || count == 0,
            "it is truncated: it runs past the end of buffer view {view}"
        );
        let mut numbers = Vec::with_capacity(count * width);
        for element in 0..count {
            let element = &bytes[offset as usize + element * stride as usize..][..size * width];
            numbers.extend(element.chunks(size).map(|number| decode(component, number)));
        }
        Ok(numbers)
    }

    /// Adds an accessor with a buffer view of its own, and returns its index.
    pub(super) fn add_array(&mut self, array: &Array, target: Target) -> usize {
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
        let view = self.add_view(
            bytes,
            match target {
                Target::Vertices if stride > width * size => {
                    json!({"target": 34962, "byteStride": stride})
                }
                Target::Vertices => json!({"target": 34962}),
                Target::Indices => json!({"target": 34963}),
                Target::Other => json!({}),
            },
        );
        let component = array.component.as_gl_enum();
        let mut accessor = json!({"bufferView": view, "componentType": component, "count": array.len(), "type": array.shape});
        if array.normalized {
            accessor["normalized"] = true.into();
        }
        // Positions must state their bounds, and other triples may.
        if array.shape == Type::Vec3 {
            let numbers = |ends: Vec<f64>| match is_float {
                true => json!(ends),
                false => ends.into_iter().map(|end| end as i64).collect(),
            };
            (accessor["min"], accessor["max"]) = (numbers(min), numbers(max));
        }
        self.push("accessors", accessor)
    }

    /// Adds the indices of triangles, in the narrowest type that serves every GPU.
    pub(super) fn add_triangles(&mut self, triangles: &[[u32; 3]]) -> usize {
        let indices = triangles.as_flattened();
        let short = indices.iter().all(|&index| index < u16::MAX.into());
        let component = if short { ComponentType::U16 } else { ComponentType::U32 };
        self.add_array(
            &Array::of(Type::Scalar, component, indices.iter().map(|&i| i.into())),
            Target::Indices,
        )
    }
}
