//! One joint's weights as colours, on Blender's weight-paint ramp.

use core::ops::Range;

use crate::error::{ErrorKind, Result, ensure};
use crate::image::Color;
use crate::math::Fx;
use crate::mesh::Influences;
use crate::{Stream, StreamMut};

/// The sRGB colour of a weight out of 65535: dark blue, then cyan, green and yellow, to red.
pub fn weight_color(weight: u16) -> Color {
    // The ramp's value (½ + w/2)^1.5 and its gamma 1/1.5 cancel, leaving (½ + w/2) × hue^(2/3).
    let quarters = 4 * i32::from(weight) + ((i32::from(weight) + 0x2000) >> 14);
    let value = 0x8000 + quarters as u32 / 8;
    let channel = |hue: i32| {
        let hue = Fx(hue.clamp(0, 1 << 16)).pow(const { Fx::from_ratio(2, 3) }).0 as u32;
        ((((hue * 255) >> 9) * value + (1 << 22)) >> 23) as u8
    };
    let (red, blue) = (quarters - (2 << 16), (2 << 16) - quarters);
    Color::rgb(channel(red), channel(quarters.min((4 << 16) - quarters)), channel(blue))
}

/// Which vertices show black.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub enum Alert {
    /// None.
    #[default]
    None,
    /// Those with no weight for the joint shown.
    Active,
    /// Those with no weight for any joint.
    All,
}

/// Options for a weight overlay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct OverlayOptions {
    /// Which vertices show black. None by default.
    pub alert: Alert,
}

impl OverlayOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self { alert: Alert::None }
    }
}

/// Weights, and the drawn vertices that show them. The weights need not sum to anything.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct WeightOverlay<'a> {
    influences: Influences<'a>,
    sources: Option<Stream<'a, u32>>,
    drawn_count: usize,
}

impl<'a> WeightOverlay<'a> {
    /// `sources` gives, for each drawn vertex, the one in `influences` that it was made from. It
    /// may be left out where the two are the same.
    ///
    /// # Errors
    /// `MissingSourceMap`; `LengthMismatch`.
    pub fn new(
        influences: Influences<'a>,
        sources: Option<Stream<'a, u32>>,
        drawn_count: usize,
    ) -> Result<Self> {
        match sources {
            Some(sources) => {
                ensure(sources.len() == drawn_count, ErrorKind::LengthMismatch.of(&c"sources"))?
            }
            None => ensure(
                influences.len() == drawn_count,
                ErrorKind::MissingSourceMap.of(&c"sources"),
            )?,
        }
        Ok(Self { influences, sources, drawn_count })
    }

    /// Writes the colours of a range of the drawn vertices. `colors` covers just that range.
    ///
    /// # Errors
    /// `LengthMismatch`; `IndexOutOfRange` for the range, or with a drawn vertex's index.
    pub fn colors<'b>(
        &self,
        joint: u16,
        vertices: Range<usize>,
        options: &OverlayOptions,
        colors: impl Into<StreamMut<'b, Color>>,
    ) -> Result<()> {
        let mut colors = colors.into();
        ensure(
            vertices.start <= vertices.end && vertices.end <= self.drawn_count,
            ErrorKind::IndexOutOfRange.of(&c"range"),
        )?;
        ensure(colors.len() == vertices.len(), ErrorKind::LengthMismatch.of(&c"colors"))?;
        vertices.clone().try_for_each(|vertex| self.source(vertex).map(drop))?;
        for (place, vertex) in vertices.enumerate() {
            colors
                .set(place, self.shown(vertex, joint, options)?.map_or(Color::BLACK, weight_color));
        }
        Ok(())
    }

    /// A 64-bit hash of all that the colours depend on. While it stays the same, they need not be
    /// made or uploaded again. It can change between releases.
    ///
    /// # Errors
    /// `IndexOutOfRange` with a drawn vertex's index.
    pub fn digest(&self, joint: u16, options: &OverlayOptions) -> Result<u64> {
        // FNV-1a over words, with a rotation so that high bits reach low ones.
        let add = |hash: u64, word: u32| {
            (hash.rotate_left(5) ^ u64::from(word)).wrapping_mul(0x100_0000_01b3)
        };
        let start = add(add(0xcbf2_9ce4_8422_2325, joint.into()), options.alert as u32);
        (0..self.drawn_count).try_fold(start, |hash, vertex| {
            Ok(add(hash, self.shown(vertex, joint, options)?.map_or(1 << 16, u32::from)))
        })
    }

    fn source(&self, vertex: usize) -> Result<usize> {
        let source = self
            .sources
            .and_then(|sources| sources.get(vertex))
            .map_or(vertex, |source| source as usize);
        ensure(
            source < self.influences.len(),
            ErrorKind::IndexOutOfRange.at(&c"source of vertex", vertex),
        )
        .map(|()| source)
    }

    /// The weight that a drawn vertex shows, or `None` for an alert.
    fn shown(&self, vertex: usize, joint: u16, options: &OverlayOptions) -> Result<Option<u16>> {
        let mut all = self.influences.of(self.source(vertex)?);
        let own = all.clone().filter(|influence| influence.joint == joint);
        let weight = own.fold(0, |sum: u16, influence| sum.saturating_add(influence.weight));
        let alerts = match options.alert {
            Alert::None => false,
            Alert::Active => weight == 0,
            Alert::All => all.next().is_none(),
        };
        Ok((!alerts).then_some(weight))
    }
}
