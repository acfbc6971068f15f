//! The numbers of an accessor.

use anyhow::{Result, bail, ensure};
use gltf::json::accessor::{ComponentType, Type};

/// The numbers of an accessor as they are stored, which `f64` holds exactly.
#[derive(Clone)]
pub struct Array {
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

    pub fn is_empty(&self) -> bool {
        self.numbers.is_empty()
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
