//! Weight overlay
//!
//! One joint's weights as colours, on Blender's weight-paint ramp.
//!
//! @choice Alert = SINEW_ALERT_*

use crate::error::{ErrorKind, Result};
use crate::ffi::base::{sinew_error, sinew_status, sinew_stream, sinew_stream_mut};
use crate::ffi::boundary::{Claims, Options, compute, init_options, read, read_options, run};
use crate::ffi::mesh::views::sinew_influences;
use crate::image::Color;
use crate::view::{Alert, OverlayOptions, WeightOverlay, weight_color};

/// No vertex shows black.
pub const SINEW_ALERT_NONE: u32 = 0;
/// Vertices with no weight for the joint shown are black.
pub const SINEW_ALERT_ACTIVE: u32 = 1;
/// Vertices with no weight for any joint are black.
pub const SINEW_ALERT_ALL: u32 = 2;

/// Weights, and the drawn vertices that show them.
///
/// @buffers influences[vertex_count], sources[drawn_count] of u32
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_weight_overlay {
    /// The weights, which need not sum to anything.
    pub influences: sinew_influences,
    /// The number of vertices in `influences`.
    pub vertex_count: usize,
    /// A uint32_t for each drawn vertex: the vertex that it was made from. Null if they are the same.
    pub sources: sinew_stream,
    /// The number of drawn vertices.
    pub drawn_count: usize,
}

impl sinew_weight_overlay {
    /// Takes five claims.
    unsafe fn borrow<'a, const N: usize>(
        &self,
        claims: &mut Claims<N>,
    ) -> Result<WeightOverlay<'a>> {
        let influences = unsafe { self.influences.borrow(claims, self.vertex_count)? };
        let sources = (!self.sources.data.is_null())
            .then(|| unsafe { claims.stream(self.sources, self.drawn_count, &c"sources") });
        WeightOverlay::new(influences, sources.transpose()?, self.drawn_count)
    }
}

/// Options for a weight overlay.
///
/// @choices alert: Alert
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_overlay_options {
    /// The size of this struct in bytes, which its `_init` function sets.
    pub struct_size: u32,
    /// One of SINEW_ALERT_*. None by default.
    pub alert: u32,
}

impl Options for sinew_overlay_options {
    const DEFAULT: Self = Self { struct_size: 0, alert: SINEW_ALERT_NONE };
}

impl sinew_overlay_options {
    fn checked(self) -> Result<OverlayOptions> {
        let alert = match self.alert {
            SINEW_ALERT_NONE => Alert::None,
            SINEW_ALERT_ACTIVE => Alert::Active,
            SINEW_ALERT_ALL => Alert::All,
            _ => return Err(ErrorKind::UnknownConstant.of(&c"alert")),
        };
        Ok(OverlayOptions { alert })
    }
}

/// Writes the defaults; `size` is sizeof *options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_overlay_options_init(
    options: *mut sinew_overlay_options,
    size: usize,
) -> sinew_status {
    unsafe { init_options(options, size) }
}

/// The sRGB colour of a weight out of 65535: dark blue, then cyan, green and yellow, to red.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_weight_color(
    weight: u16,
    out: *mut Color,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { compute(out, error, || Ok(weight_color(weight))) }
}

/// Writes a sinew_color for each of `count` drawn vertices from `first` on. `colors` covers just those.
///
/// @buffers colors[count] of sinew_color
/// @fails IndexOutOfRange, MissingSourceMap
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_overlay_colors(
    overlay: *const sinew_weight_overlay,
    joint: u16,
    first: usize,
    count: usize,
    options: *const sinew_overlay_options,
    colors: *const sinew_stream_mut,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<6>::new();
            let overlay = read(overlay, &c"overlay")?.borrow(&mut claims)?;
            let colors =
                claims.stream_mut::<Color>(read(colors, &c"colors")?, count, &c"colors")?;
            overlay.colors(
                joint,
                first..first.saturating_add(count),
                &read_options(options)?.checked()?,
                colors,
            )
        })
    }
}

/// A 64-bit hash of all that the colours depend on. While it stays the same, they need not be made
/// or uploaded again. It can change between releases.
///
/// @fails IndexOutOfRange, MissingSourceMap
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_overlay_digest(
    overlay: *const sinew_weight_overlay,
    joint: u16,
    options: *const sinew_overlay_options,
    out: *mut u64,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            let overlay = read(overlay, &c"overlay")?.borrow(&mut Claims::<5>::new())?;
            overlay.digest(joint, &read_options(options)?.checked()?)
        })
    }
}
