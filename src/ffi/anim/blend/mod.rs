//! Blending poses
//!
//! Rotations take the short way, and come out at length 1. Transforms are not checked here: forward
//! kinematics refuses those that are wrong.

use crate::anim::blend::blend_layers;
use crate::anim::{self, BlendOptions, Layer};
use crate::error::{ErrorKind, Result, ensure};
use crate::ffi::base::{sinew_error, sinew_status};
use crate::ffi::boundary::{Claims, Options, flag, init_options, read, read_options, run};
use crate::ffi::skeleton::prepared::{borrow_prepared_rig, sinew_prepared_rig};
use crate::math::{Fx, Transform3};

/// A pose, and how much of it to take.
///
/// @buffers pose[joint_count], mask[mask_count]
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_layer {
    /// One transform for each joint.
    pub pose: *const Transform3,
    /// The number of joints.
    pub joint_count: usize,
    /// The weight of the whole layer.
    pub weight: Fx,
    /// Must be 0.
    pub reserved: u32,
    /// A factor of the weight for each joint, which is held between 0 and 1.
    pub mask: *const Fx,
    /// The number of joints, or 0 for no mask.
    pub mask_count: usize,
}

impl sinew_layer {
    /// Takes two claims.
    #[inline(always)]
    unsafe fn borrow<'a, const N: usize>(&self, claims: &mut Claims<N>) -> Result<Layer<'a>> {
        ensure(self.reserved == 0, ErrorKind::ReservedNotZero.of(&c"layer"))?;
        unsafe {
            claims.slice(self.pose, self.joint_count, &c"layer's pose")?;
            claims.slice(self.mask, self.mask_count, &c"mask")?;
            Ok(self.already_claimed())
        }
    }

    #[inline(always)]
    unsafe fn already_claimed<'a>(&self) -> Layer<'a> {
        #[inline(always)]
        unsafe fn slice<'a, T>(first: *const T, count: usize) -> &'a [T] {
            if count == 0 { &[] } else { unsafe { core::slice::from_raw_parts(first, count) } }
        }
        let Self { pose, joint_count, weight, mask, mask_count, .. } = *self;
        unsafe { Layer::new(slice(pose, joint_count), weight).with_mask(slice(mask, mask_count)) }
    }
}

/// Options for sinew_blend.
///
/// @switches force_scalar
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_blend_options {
    /// The size of this struct in bytes, which its `_init` function sets.
    pub struct_size: u32,
    /// Where a joint's weights sum to less than this, its rest transform makes up the difference.
    /// Above 0 and at most 1. Default 0.1.
    pub rest_threshold: Fx,
    /// 1 keeps to plain integer code, which gives the same bits as the vector paths. Default 0.
    pub force_scalar: u32,
}

impl Options for sinew_blend_options {
    const DEFAULT: Self = {
        let BlendOptions { rest_threshold, force_scalar } = BlendOptions::new();
        Self { struct_size: 0, rest_threshold, force_scalar: force_scalar as u32 }
    };
}

/// Writes the defaults; `size` is sizeof *options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_blend_options_init(
    options: *mut sinew_blend_options,
    size: usize,
) -> sinew_status {
    unsafe { init_options(options, size) }
}

/// Writes the weighted mean of any number of layers to `pose`. No weight may be negative, and only
/// their ratios matter, unless they sum to less than the rest threshold.
///
/// @buffers layers[layer_count], pose[joint_count]
/// @fails InvalidOption, LengthMismatch, Malformed, NotPrepared, OutOfRange, Truncated
/// @fails UnsupportedVersion
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_blend(
    rig: *const sinew_prepared_rig,
    layers: *const sinew_layer,
    layer_count: usize,
    options: *const sinew_blend_options,
    pose: *mut Transform3,
    joint_count: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let sinew_blend_options { rest_threshold, force_scalar, .. } = read_options(options)?;
            let force_scalar = flag(force_scalar, &c"force_scalar")?;
            let mut claims = Claims::<5>::new();
            let rig = borrow_prepared_rig(rig, &mut claims)?;
            let layers = claims.slice(layers, layer_count, &c"layers")?;
            let pose = claims.slice_mut(pose, joint_count, &c"pose")?;
            for (index, layer) in layers.iter().enumerate() {
                layer
                    .borrow(&mut claims.clone())
                    .map_err(|fault| fault.kind().at(&c"layer", index))?;
            }
            let layers = layers.iter().map(|layer| layer.already_claimed());
            blend_layers(&rig, layers, &BlendOptions { rest_threshold, force_scalar }, pose)
        })
    }
}

/// The whole of an export that changes a pose by one layer.
#[inline(always)]
unsafe fn change_by_layer(
    (pose, joint_count): (*mut Transform3, usize),
    layer: *const sinew_layer,
    error: *mut sinew_error,
    change: impl FnOnce(&mut [Transform3], &Layer<'_>) -> Result<()>,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<3>::new();
            let layer = read(layer, &c"layer")?.borrow(&mut claims)?;
            change(claims.slice_mut(pose, joint_count, &c"pose")?, &layer)
        })
    }
}

/// Moves `pose` towards a layer, in place, by the layer's weight from 0 to 1. With a mask this lays one
/// part of a body over another, and other joints keep their bits.
///
/// @buffers pose[joint_count]
/// @fails LengthMismatch, OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_cross_fade(
    pose: *mut Transform3,
    joint_count: usize,
    layer: *const sinew_layer,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { change_by_layer((pose, joint_count), layer, error, anim::cross_fade) }
}

/// The weight of a fade that began `elapsed_us` ago: 0 until then, 1 from `duration_us` on, and a
/// smoothstep between.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_fade_weight(elapsed_us: i64, duration_us: u32) -> Fx {
    anim::fade_weight(elapsed_us, duration_us)
}

/// Turns `pose` into its difference from `reference`, in place, for sinew_apply_additive.
///
/// @buffers pose[joint_count], reference[joint_count]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_make_additive(
    pose: *mut Transform3,
    joint_count: usize,
    reference: *const Transform3,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<2>::new();
            let pose = claims.slice_mut(pose, joint_count, &c"pose")?;
            anim::make_additive(pose, claims.slice(reference, joint_count, &c"reference")?)
        })
    }
}

/// Lays a difference that sinew_make_additive made on top of `pose`, in place. The layer's weight is
/// from -1 to 1, and a negative one takes the difference away.
///
/// @buffers pose[joint_count]
/// @fails LengthMismatch, OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_apply_additive(
    pose: *mut Transform3,
    joint_count: usize,
    layer: *const sinew_layer,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { change_by_layer((pose, joint_count), layer, error, anim::apply_additive) }
}

/// Sets a mask to a `weight` from 0 to 1 at a joint and all its descendants, and leaves the rest.
///
/// @buffers mask[joint_count]
/// @fails IndexOutOfRange, LengthMismatch, Malformed, NotPrepared, OutOfRange, Truncated
/// @fails UnsupportedVersion
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_mask_subtree(
    rig: *const sinew_prepared_rig,
    joint: u16,
    weight: Fx,
    mask: *mut Fx,
    joint_count: usize,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<2>::new();
            let rig = borrow_prepared_rig(rig, &mut claims)?;
            anim::mask_subtree(&rig, joint, weight, claims.slice_mut(mask, joint_count, &c"mask")?)
        })
    }
}
