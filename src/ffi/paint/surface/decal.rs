//! Decals
//!
//! A decal is a box from which images are projected onto the surface inside it, at rest or posed,
//! across every seam. Each image is prepared once as a mip chain, so a large one on few texels is
//! filtered, and costs no more than a small one.

use super::pick::{one_joint, sinew_picker};
use crate::error::{ErrorKind, Result, ensure};
use crate::ffi::atlas::unwrap::SINEW_ANY_JOINT;
use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{
    Claims, Options, arguments, in_place, in_place_mut, init_options, read, read_options, run,
};
use crate::ffi::image::pixels::sinew_image;
use crate::ffi::paint::strokes::canvas::{CheckedCanvas, SINEW_BLEND_NORMAL, blend, sinew_canvas};
use crate::image::Color;
use crate::math::{Dir3, Fx, Vec3};
use crate::paint::{self, Decal, DecalImage, DecalLayer};

/// What a decal puts on one map: an image, a plain value, or an image tinted by a value. On a normal
/// map, x and y go right and up in the image, however the map lies on the body.
///
/// @buffers image[image_len]
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_decal_layer {
    /// What sinew_decal_image_build() wrote, or null for plain white. It fills the decal whatever its
    /// own size.
    pub image: *const u32,
    /// The words at `image`.
    pub image_len: usize,
    /// What the image is multiplied by: 255 in every channel leaves it as it is. Its alpha scales the
    /// opacity, so alpha 0 skips the map.
    pub value: Color,
    /// Must be 0.
    pub reserved: u32,
}

impl sinew_decal_layer {
    /// Takes one claim.
    unsafe fn borrow<'a, const N: usize>(&self, claims: &mut Claims<N>) -> Result<DecalLayer<'a>> {
        let words = unsafe { claims.optional_slice(self.image, self.image_len, &c"decal image")? };
        ensure(self.reserved == 0, ErrorKind::ReservedNotZero.of(&c"layer"))?;
        Ok(DecalLayer { image: words.map(DecalImage::new).transpose()?, value: self.value })
    }
}

/// The size of a decal's box, and how it is blended. Lengths are in the mesh's units, below 16384.
///
/// @choices blend: Blend
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_decal_options {
    /// The size of this struct in bytes, which its `_init` function sets.
    pub struct_size: u32,
    /// Above 0; 1 by default.
    pub width: Fx,
    /// With 0, the default, the shape keeps its proportions.
    pub height: Fx,
    /// The length of the box along the direction. With 0, the default, it is the width.
    pub depth: Fx,
    /// From 0 to 1, the default.
    pub opacity: Fx,
    /// One of SINEW_BLEND_*; SINEW_BLEND_NORMAL by default.
    pub blend: u32,
    /// The one joint whose triangles are painted, or SINEW_ANY_JOINT, the default.
    pub joint: u32,
}

impl Options for sinew_decal_options {
    const DEFAULT: Self = Self {
        struct_size: 0,
        width: Fx::ONE,
        height: Fx::ZERO,
        depth: Fx::ZERO,
        opacity: Fx::ONE,
        blend: SINEW_BLEND_NORMAL,
        joint: SINEW_ANY_JOINT as u32,
    };
}

impl sinew_decal_options {
    fn placed(self, center: Vec3, direction: Dir3, up: Dir3) -> Result<Decal<'static>> {
        let [height, depth] = [self.height, self.depth].map(|it| (it != Fx::ZERO).then_some(it));
        let (blend, joint) = (blend(self.blend)?, one_joint(self.joint)?);
        let Self { width, opacity, .. } = self;
        Ok(Decal {
            center,
            direction,
            up,
            width,
            shape: None,
            height,
            depth,
            opacity,
            blend,
            joint,
        })
    }
}

/// Writes the defaults; `size` is sizeof *options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_decal_options_init(
    options: *mut sinew_decal_options,
    size: usize,
) -> sinew_status {
    unsafe { init_options(options, size) }
}

/// The words of a prepared decal image of this size: about four for every three pixels.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_decal_image_len(width: u32, height: u32) -> usize {
    paint::decal_image_len(width, height)
}

/// Prepares an image to be projected at any size. The image itself is not needed after that.
///
/// @buffers words[word_count]
/// @fails BufferTooSmall, InvalidSize
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_decal_image_build(
    image: *const sinew_image,
    words: *mut u32,
    word_count: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let claims = &mut Claims::<2>::new();
            let image = read(image, &c"image")?.borrow(claims, &c"image")?;
            DecalImage::build(&image, claims.slice_mut(words, word_count, &c"words")?).map(drop)
        })
    }
}

/// Projects a decal with one layer for each map from a box around `center`. Seen along `direction`,
/// with `up` upwards, it is upright and not mirrored; faces turned away are skipped. No layer is more
/// opaque than the prepared image `shape`, or if that is null the first that a layer has. `coverage`
/// is padded coverage. A decal does not go through the mask, so end a stroke before it. `texel_count`
/// may be null.
///
/// @buffers layers[layer_count], shape[shape_len], coverage[coverage_len]
/// @fails BufferTooSmall, Empty, GutterTooWide, InvalidGrid, InvalidOption, InvalidSize
/// @fails LengthMismatch, NoTile, NotPrepared, OutOfRange, Parallel, UnsupportedFormat, ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_paint_decal(
    picker: *const sinew_picker,
    center: *const Vec3,
    direction: *const Dir3,
    up: *const Dir3,
    layers: *const sinew_decal_layer,
    layer_count: usize,
    shape: *const u32,
    shape_len: usize,
    options: *const sinew_decal_options,
    coverage: *mut u16,
    coverage_len: usize,
    canvas: *const sinew_canvas,
    texel_count: *mut u32,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut given = arguments(|claims| {
                let (direction, up) = (read(direction, &c"direction")?, read(up, &c"up")?);
                let decal =
                    read_options(options)?.placed(read(center, &c"center")?, direction, up)?;
                let picker = read(picker, &c"picker")?.borrow(claims)?;
                let layers = claims.slice(layers, layer_count, &c"layers")?;
                let coverage = claims.slice_mut(coverage, coverage_len, &c"coverage")?;
                let out = claims.optional_out(texel_count, &c"texel_count")?;
                // No image may lie in what the call writes. There can be any number, so each is
                // claimed by itself.
                let apart = |layer: &sinew_decal_layer| {
                    let claims = &mut claims.clone();
                    let image = layer.borrow(claims)?.image;
                    in_place(&CheckedCanvas::borrow(canvas, claims)).map(|_| image)
                };
                layers.iter().try_for_each(|layer| apart(layer).map(drop))?;
                let (image, image_len, value) = (shape, shape_len, Color::WHITE);
                let shape = apart(&sinew_decal_layer { image, image_len, value, reserved: 0 })?;
                let decal = Decal { shape, ..decal };
                Ok((picker, decal, layers, coverage, out, CheckedCanvas::borrow(canvas, claims)?))
            });
            let (picker, decal, layers, coverage, out, canvas) = in_place_mut(&mut given)?;
            let layer = |index: usize| layers.get(index)?.borrow(&mut Claims::<1>::new()).ok();
            in_place_mut(&mut canvas.open())?
                .decal_of(picker, decal, (&layer, layer_count), coverage)
                .map(|count| out.write(count))
        })
    }
}
