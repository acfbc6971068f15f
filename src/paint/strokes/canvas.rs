//! A map set under a layout, with the stroke mask and the list of changed rectangles.

use super::map::Place;
use super::{Blend, Brush, Map, MapKind, changed, mask, mask_len};
use crate::atlas::Layout;
use crate::error::{ErrorKind, Result, ensure};
use crate::image::{Color, PixelFormat, Rect};
use crate::math::kernel::mul;
use crate::math::{Fx, Vec2};
use crate::mesh::Uv;
use crate::simd::paint::{Alphas, Kernels, NO_ALPHAS, PATCH_WIDTH, Patch};

/// Maps that are borrowed one at a time, as those of a C caller are.
#[cfg(feature = "ffi")]
pub(crate) trait MapSource {
    fn map(&mut self, index: usize) -> Option<Map<'_>>;
}

enum Maps<'a, 'm> {
    Slice(&'a mut [Map<'m>]),
    #[cfg(feature = "ffi")]
    Source(&'a mut dyn MapSource),
}

impl Maps<'_, '_> {
    fn get(&mut self, index: usize) -> Option<Map<'_>> {
        match self {
            Self::Slice(maps) => {
                maps.get_mut(index).map(|map| Map { image: map.image.reborrow(), kind: map.kind })
            }
            #[cfg(feature = "ffi")]
            Self::Source(source) => source.map(index),
        }
    }
}

/// What a brush paints on: any number of maps of one size, under one layout.
///
/// Positions are in texels from the top left of the maps, so texel (0, 0) has its centre at (½, ½).
pub struct Canvas<'a, 'm> {
    maps: Maps<'a, 'm>,
    map_count: usize,
    bytes_per_texel: usize,
    layout: Layout,
    width: u32,
    height: u32,
    /// Empty if there is none.
    mask: &'a mut [u8],
    changed: &'a mut [Rect],
}

impl core::fmt::Debug for Canvas<'_, '_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut fields = f.debug_struct("Canvas");
        fields.field("bounds", &self.bounds()).field("layout", &self.layout).finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt-1")]
impl defmt::Format for Canvas<'_, '_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Canvas {{ bounds: {}, layout: {}, .. }}", self.bounds(), self.layout);
    }
}

impl<'a, 'm> Canvas<'a, 'm> {
    /// A canvas with no mask and no list of changes.
    ///
    /// # Errors
    /// `Empty`; with a map's index, `LengthMismatch` if its size is not the first one's, and
    /// `UnsupportedFormat` for normals in one channel.
    pub fn new(maps: &'a mut [Map<'m>], layout: Layout) -> Result<Self> {
        Self::over(Maps::Slice(maps), layout)
    }

    #[cfg(feature = "ffi")]
    pub(crate) fn from_source(source: &'a mut dyn MapSource, layout: Layout) -> Result<Self> {
        Self::over(Maps::Source(source), layout)
    }

    fn over(mut maps: Maps<'a, 'm>, layout: Layout) -> Result<Self> {
        let bounds = maps.get(0).ok_or(ErrorKind::Empty.of(&c"maps"))?.image.bounds();
        let (mut map_count, mut bytes_per_texel) = (0, 0);
        while let Some(map) = maps.get(map_count) {
            ensure(map.image.bounds() == bounds, ErrorKind::LengthMismatch.at(&c"map", map_count))?;
            let suits = map.kind != MapKind::Normal || map.image.format() != PixelFormat::R8;
            ensure(suits, ErrorKind::UnsupportedFormat.at(&c"map", map_count))?;
            map_count += 1;
            bytes_per_texel += map.texel_size();
        }
        let Rect { width, height, .. } = bounds;
        let (mask, changed) = (&mut [], &mut []);
        Ok(Self { maps, map_count, bytes_per_texel, layout, width, height, mask, changed })
    }

    /// Paints through a stroke mask of [`Self::mask_len`] bytes, which start as zeros.
    ///
    /// Until [`Self::clear_mask`], all dabs make one stroke: each texel is blended once, at the
    /// highest alpha that any of them gives it. Keep the brush's values and blend mode for that long.
    ///
    /// # Errors
    /// `BufferTooSmall`.
    pub fn with_mask(self, mask: &'a mut [u8]) -> Result<Self> {
        ensure(mask.len() >= self.mask_len(), ErrorKind::BufferTooSmall.of(&c"mask"))?;
        Ok(Self { mask, ..self })
    }

    /// Adds what each call changes to a list of rectangles, in which an empty one is a free slot.
    ///
    /// Rectangles that touch are joined, and so are the nearest when the list is full, so it always
    /// covers every changed texel. Two slots keep the sides of a cut apart.
    #[must_use]
    pub fn with_changed(self, changed: &'a mut [Rect]) -> Self {
        Self { changed, ..self }
    }

    /// The bytes of a stroke mask for these maps.
    pub const fn mask_len(&self) -> usize {
        mask_len(self.width, self.height, self.bytes_per_texel)
    }

    /// Ends the stroke in an area: the rectangles that it changed, or [`Self::bounds`].
    pub fn clear_mask(&mut self, area: Rect) {
        let area = area.intersection(self.bounds());
        mask::clear(self.mask, self.width, area);
    }

    /// The list of changed rectangles.
    pub const fn changed(&self) -> &[Rect] {
        self.changed
    }

    /// The same list. Fill it with [`Rect::EMPTY`] to start afresh.
    pub const fn changed_mut(&mut self) -> &mut [Rect] {
        self.changed
    }

    /// All the texels of a map.
    pub const fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// The layout of the tiles.
    pub const fn layout(&self) -> Layout {
        self.layout
    }

    /// The position of a texture coordinate.
    pub const fn uv_position(&self, uv: Uv) -> Vec2 {
        Vec2::from_bits([(uv.u as u32 * self.width) as i32, (uv.v as u32 * self.height) as i32])
    }

    /// The position at fractions from 0 to 1 across and down a joint's chart.
    ///
    /// # Errors
    /// `NoTile`; `OutOfRange`.
    pub fn chart_position(&self, joint: u16, shares: Vec2) -> Result<Vec2> {
        let chart = self.layout.chart(joint)?;
        ensure(
            shares.x.is_fraction() && shares.y.is_fraction(),
            ErrorKind::OutOfRange.of(&c"shares"),
        )?;
        let along = |start: u32, length: u32, side: u32, fraction: Fx| {
            let inside = (mul((length * side) as i32, fraction.to_bits()) >> 16) as i32;
            // The far edge of the largest map is one least significant bit out of range.
            ((start * side) as i32 + inside).min(Fx::COORDINATE_LIMIT.to_bits() - 1)
        };
        Ok(Vec2::from_bits([
            along(chart.u, chart.width, self.width, shares.x),
            along(chart.v, chart.height, self.height, shares.y),
        ]))
    }

    /// Refuses a brush that is out of range, or has not one value for each map.
    pub(crate) fn check_brush(&self, brush: &Brush<'_>) -> Result<()> {
        ensure(brush.values.len() == self.map_count, ErrorKind::LengthMismatch.of(&c"values"))?;
        brush.check()
    }

    /// Blends texels of row `y` from column `x` on in every map, through the mask, and returns
    /// their area. The alphas come from [`Falloff::alpha`](super::Falloff::alpha); 0 changes nothing.
    pub(crate) fn blend_run(&mut self, brush: &Brush<'_>, x: u32, y: u32, alphas: &[i16]) -> Rect {
        let run = Rect::new(x, y, alphas.len() as u32, 1).intersection(self.bounds());
        let mut part = NO_ALPHAS;
        let (mut x, right) = (run.x, run.right());
        for alphas in alphas.get(..run.width as usize).unwrap_or_default().chunks(PATCH_WIDTH) {
            part.iter_mut().zip(alphas).for_each(|(to, from)| *to = *from);
            self.blend_masked(Place { x, y, right }, &mut part, alphas.len(), brush);
            x += alphas.len() as u32;
        }
        run
    }

    /// Blends one texel of one map, past the mask.
    #[inline(never)]
    pub(crate) fn blend_texel(
        &mut self,
        map: usize,
        [x, y]: [u32; 2],
        value: Color,
        alpha: i16,
        blend: Blend,
    ) {
        let brush = Brush { blend, force_scalar: true, ..Brush::new(&[], Fx::ZERO) };
        if let Some(mut map) = self.maps.get(map) {
            map.blend(Place { x, y, right: x + 1 }, (&[alpha], 1), value, &brush);
        }
    }

    pub(crate) const fn map_count(&self) -> usize {
        self.map_count
    }

    pub(crate) fn map_kind(&mut self, map: usize) -> Option<MapKind> {
        self.maps.get(map).map(|map| map.kind)
    }

    /// Adds an area to the list of changes.
    pub(crate) fn record(&mut self, area: Rect) {
        changed::record(self.changed, area);
    }

    /// Blends a patch into every map.
    pub(super) fn stamp(&mut self, place: Place, patch: &Patch, brush: &Brush<'_>) {
        if self.mask.is_empty() {
            for (index, &value) in brush.values.iter().enumerate() {
                if let Some(mut map) = self.maps.get(index).filter(|_| value.a > 0) {
                    map.stamp(place, patch, value, brush);
                }
            }
            return;
        }
        let mut alphas = NO_ALPHAS;
        for (&span, y) in patch.spans().iter().zip(place.y..) {
            Kernels::new(brush.force_scalar).shade(patch, span, &mut alphas);
            let start = Place { x: place.x + u32::from(span.start), y, ..place };
            self.blend_masked(start, &mut alphas, span.count.into(), brush);
        }
    }

    /// Blends `count` texels of a row into every map, through the mask if there is one.
    fn blend_masked(&mut self, place: Place, alphas: &mut Alphas, count: usize, brush: &Brush<'_>) {
        let texel_count = (self.width * self.height) as usize;
        let first = (place.y * self.width + place.x) as usize;
        let mut planes = &mut *self.mask;
        let reached = planes.split_off_mut(..texel_count * mask::ALPHA_SIZE).unwrap_or_default();
        let reached = reached.as_chunks_mut().0.get_mut(first..first + count).unwrap_or_default();
        mask::raise(alphas, reached);
        for (index, &value) in brush.values.iter().enumerate() {
            let Some(mut map) = self.maps.get(index) else { break };
            let size = map.texel_size();
            let plane = planes.split_off_mut(..texel_count * size).unwrap_or_default();
            if value.a > 0 {
                if let (Some(texels), Some(saved)) =
                    (map.bytes(place), plane.get_mut(first * size..))
                {
                    mask::rewind(reached, size, texels, saved);
                }
                map.blend(place, (alphas, count), value, brush);
            }
        }
        mask::remember(alphas, reached);
    }
}
