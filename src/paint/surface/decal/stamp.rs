//! A decal, and painting it texel by texel.

use core::cell::Cell;

use super::image::{DecalImage, times};
use super::projector::{Projector, TexelShape};
use crate::error::{ErrorKind, Result, ensure};
use crate::image::{Color, Rect};
use crate::math::kernel::{mul, mul_unit, ratio};
use crate::math::work::V3;
use crate::math::{Dir3, Fx, Vec3};
use crate::mesh::bvh::nearest::{Barycentric, front_of};
use crate::paint::surface::footprint::{Footprint, reach_on};
use crate::paint::surface::padded::{MAX_PADDING, Padded, Word};
use crate::paint::surface::pick::Picker;
use crate::paint::{Blend, Canvas, MapKind};
use crate::simd::paint::FULL;

/// What a decal puts on one map: an image, a plain value, or an image tinted by a value.
///
/// On a normal map, x and y go right and up in the image, however the map lies on the body.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct DecalLayer<'a> {
    /// The image, which fills the decal whatever its own size; white if there is none.
    pub image: Option<DecalImage<'a>>,
    /// What the image is multiplied by. Its alpha scales the opacity, so alpha 0 skips the map.
    pub value: Color,
}

impl<'a> DecalLayer<'a> {
    /// The layer for a map that the decal does not paint.
    pub const SKIP: Self = Self::value(Color::rgba(0, 0, 0, 0));

    /// An image as it is.
    pub const fn image(image: DecalImage<'a>) -> Self {
        Self { image: Some(image), value: Color::WHITE }
    }

    /// One value, in the shape of the decal.
    pub const fn value(value: Color) -> Self {
        Self { image: None, value }
    }
}

/// A box from which images are projected onto the surface inside it.
///
/// Seen along `direction`, with `up` upwards, they are upright and not mirrored.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct Decal<'a> {
    /// The middle of the box, in the space of the mesh's positions.
    pub center: Vec3,
    /// The way it is projected, such as a ray's. Faces turned away from it are skipped.
    pub direction: Dir3,
    /// Towards the top of the image. It need not be at right angles to `direction`.
    pub up: Dir3,
    /// In the mesh's units, above 0 and below 16384.
    pub width: Fx,
    /// The image whose alpha no layer exceeds; by default the first that a layer has.
    pub shape: Option<DecalImage<'a>>,
    /// By default the shape keeps its proportions.
    pub height: Option<Fx>,
    /// The length of the box along `direction`; the width by default.
    pub depth: Option<Fx>,
    /// From 0 to 1, the default.
    pub opacity: Fx,
    /// [`Blend::Normal`] by default.
    pub blend: Blend,
    /// The one joint whose triangles are painted; any by default.
    pub joint: Option<u16>,
}

impl Decal<'_> {
    /// An opaque decal, as deep as it is wide. The directions may have any length.
    pub const fn new(center: Vec3, direction: Dir3, up: Dir3, width: Fx) -> Self {
        let (height, depth, opacity, blend, joint) = (None, None, Fx::ONE, Blend::Normal, None);
        Self { center, direction, up, width, shape: None, height, depth, opacity, blend, joint }
    }

    fn projector(&self, shape: Option<DecalImage<'_>>) -> Result<Projector> {
        let in_proportion = shape.map_or(self.width, |image| {
            let product = mul(self.width.0, image.height() as i32);
            Fx(ratio(product, image.width().into(), 0).max(1))
        });
        let size =
            [self.width, self.height.unwrap_or(in_proportion), self.depth.unwrap_or(self.width)];
        Projector::new(self.direction, self.up, size)
    }
}

/// Layers by index, until there are no more. Those of a C caller are borrowed one at a time.
pub(crate) type Layers<'a> = &'a dyn Fn(usize) -> Option<DecalLayer<'a>>;

impl Canvas<'_, '_> {
    /// Projects a decal with one layer for each map, and returns the number of texels. Each is
    /// blended once, with the mean of the part of the image that it covers.
    ///
    /// `coverage` comes from [`build_padded_coverage`](crate::paint::build_padded_coverage), and is left as it
    /// was. A decal does not go through the [mask](Self::with_mask), so end a stroke before it.
    ///
    /// # Errors
    /// `OutOfRange` for the centre; `ZeroLength` or `Parallel` for the directions; `InvalidOption`;
    /// `NoTile`; `LengthMismatch` for the layers or the coverage; `NotPrepared` for the coverage, or
    /// if the mesh has another layout.
    pub fn decal(
        &mut self,
        picker: &Picker<'_>,
        decal: &Decal<'_>,
        layers: &[DecalLayer<'_>],
        coverage: &mut [u16],
    ) -> Result<u32> {
        self.decal_of(picker, decal, (&|index| layers.get(index).copied(), layers.len()), coverage)
    }

    pub(crate) fn decal_of(
        &mut self,
        picker: &Picker<'_>,
        decal: &Decal<'_>,
        layers: (Layers<'_>, usize),
        coverage: &mut [u16],
    ) -> Result<u32> {
        let stamp = Stamp::checked(self, picker, decal, layers, coverage);
        let stamp = stamp.as_ref().map_err(|&fault| fault)?;
        let (center, mut count) = (decal.center.into(), 0);
        picker.tree.search(
            0,
            |bounds| stamp.projector.misses_bounds(bounds, center).into(),
            |triangle, _| count += stamp.paint_triangle(self, triangle),
        );
        stamp.padded.clear();
        Ok(count)
    }
}

/// A checked decal on a mesh.
struct Stamp<'a, 'l> {
    picker: &'a Picker<'a>,
    decal: &'a Decal<'a>,
    layers: Layers<'l>,
    shape: Option<DecalImage<'a>>,
    projector: Projector,
    padded: Padded<'a>,
}

/// The texels that have been painted through one triangle.
#[derive(Default)]
struct Tally {
    area: Rect,
    count: u32,
}

impl<'a, 'l> Stamp<'a, 'l> {
    #[inline(never)]
    fn checked(
        canvas: &Canvas<'_, '_>,
        picker: &'a Picker<'a>,
        decal: &'a Decal<'a>,
        (layers, layer_count): (Layers<'l>, usize),
        coverage: &'a mut [u16],
    ) -> Result<Self>
    where
        'l: 'a,
    {
        ensure(decal.center.in_range(), ErrorKind::OutOfRange.of(&c"center"))?;
        ensure(decal.opacity.is_fraction(), ErrorKind::InvalidOption.of(&c"opacity"))?;
        ensure(layer_count == canvas.map_count(), ErrorKind::LengthMismatch.of(&c"layers"))?;
        picker.check_canvas(canvas, decal.joint)?;
        let shape = decal.shape.or_else(|| (0..layer_count).find_map(|index| layers(index)?.image));
        let (projector, padded) =
            (decal.projector(shape)?, Padded::open(coverage, canvas.bounds())?);
        Ok(Self { picker, decal, layers, shape, projector, padded })
    }

    fn offsets(&self, corners: [Vec3; 3]) -> [V3; 3] {
        corners.map(|corner| V3::from(corner) - self.decal.center.into())
    }

    /// Where and how far the box may reach a triangle, unless it misses or the face is turned away.
    #[inline(never)]
    fn reach(&self, triangle: usize) -> Option<(Barycentric, u32)> {
        let corners = self.picker.surface.mesh().corners(triangle)?;
        if self.projector.misses_triangle(self.offsets(corners))
            || front_of(corners).dot_wide(self.projector.forward()) >= 0
        {
            return None;
        }
        reach_on(self.offsets(corners), self.projector.radius())
    }

    #[inline(never)]
    fn footprint(&self, triangle: usize, reach: (Barycentric, u32)) -> Option<Footprint> {
        let offsets = self.offsets(self.picker.surface.mesh().corners(triangle)?);
        let chart = self.picker.on_map(triangle, self.decal.joint, self.padded.picture())?;
        Some(Footprint::new(offsets, chart.corners, reach, chart.tile))
    }

    #[inline(never)]
    fn texel_shape(&self, footprint: &Footprint) -> TexelShape {
        self.projector.texel_shape(footprint.slopes())
    }

    #[inline(never)]
    fn paint_triangle(&self, canvas: &mut Canvas<'_, '_>, triangle: usize) -> u32 {
        let Some(reach) = self.reach(triangle) else { return 0 };
        let Some(footprint) = &self.footprint(triangle, reach) else { return 0 };
        let (texel, mut tally) = (self.texel_shape(footprint), Tally::default());
        footprint.visit(&self.padded, |word, at, offset| {
            // A source with an alpha has been painted through another triangle.
            if Word(word.get()).alpha() == 0 {
                self.paint_texel(canvas, &texel, (word, at, offset), &mut tally);
            }
        });
        canvas.record(tally.area);
        if tally.count > 0 {
            self.padded.touch(footprint.area);
        }
        tally.count
    }

    #[inline(never)]
    fn paint_texel(
        &self,
        canvas: &mut Canvas<'_, '_>,
        texel: &TexelShape,
        (word, source, offset): (&Cell<u16>, [u32; 2], V3),
        tally: &mut Tally,
    ) {
        let Some(place) = self.projector.place(offset) else { return };
        let alpha =
            mul_unit(self.decal.opacity.0 >> 1, texel.coverage(place)).min(FULL.into()) as i16;
        if alpha == 0 || !Word(word.get()).is_source() {
            return;
        }
        let sample = |image: Option<DecalImage<'_>>| {
            image.map_or(Color::WHITE, |image| image.sample(place, texel.sides))
        };
        let shape = sample(self.shape);
        let mut is_counted = false;
        for index in 0..if shape.a > 0 { canvas.map_count() } else { 0 } {
            let Some(layer) = (self.layers)(index).filter(|layer| layer.value.a > 0) else {
                continue;
            };
            let is_shape = self.shape.zip(layer.image).is_some_and(|(shape, own)| shape.is(&own));
            let own = if is_shape { shape } else { sample(layer.image) };
            let mut color = tinted(Color { a: own.a.min(shape.a), ..own }, layer.value);
            if color.a == 0 {
                continue;
            }
            if canvas.map_kind(index) == Some(MapKind::Normal) {
                color = texel.in_tangent_frame(color);
            }
            self.with_padding(source, |at| {
                canvas.blend_texel(index, at, color, alpha, self.decal.blend);
                if !is_counted {
                    tally.add(at, source, canvas);
                }
            });
            is_counted = true;
            word.set(Word(word.get()).raised(FULL).0);
        }
    }

    /// Visits a source, and then its padding.
    fn with_padding(&self, source: [u32; 2], mut visit: impl FnMut([u32; 2])) {
        visit(source);
        self.padded.around(source, |word, at, offset| {
            if Word(word.get()) == Word::padding(offset) {
                visit(at);
            }
        });
    }
}

impl Tally {
    #[inline(never)]
    fn add(&mut self, [x, y]: [u32; 2], source: [u32; 2], canvas: &mut Canvas<'_, '_>) {
        self.count += 1;
        // Padding that came in at the far edge would stretch the area across the map.
        if x.abs_diff(source[0]).max(y.abs_diff(source[1])) > MAX_PADDING {
            canvas.record(Rect::new(x, y, 1, 1));
        } else {
            self.area = self.area.union(Rect::new(x, y, 1, 1));
        }
    }
}

fn tinted(color: Color, by: Color) -> Color {
    Color::rgba(
        times(color.r, by.r),
        times(color.g, by.g),
        times(color.b, by.b),
        times(color.a, by.a),
    )
}
