//! The inner loops of painting: a dab's falloff, and blending along a row.
//!
//! `formulas` states the arithmetic once, over any [`Lanes`](lanes::Lanes). The scalar, AVX2 and
//! NEON files supply only the single operations, so the paths cannot drift apart.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2;
mod formulas;
mod lanes;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod runs;

use super::CodePath;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use super::quad::Quad;
use lanes::Lanes;

/// 1 as an alpha, which is Q0.15.
pub(crate) const FULL: i16 = i16::MAX;
/// −1 in Q0.15, the loss of a channel that is replaced.
pub(crate) const ALL: i16 = i16::MIN;
/// The Q8.7 level that stands for 0 in a normal map, and so also a normal's length.
pub(crate) const MID_LEVEL: i16 = 255 << 6;

const DESKTOP: bool = cfg!(target_pointer_width = "64");
/// The most columns of a [`Patch`]. It sets the stack that a dab takes, and never its result.
pub(crate) const PATCH_WIDTH: usize = if DESKTOP { 80 } else { 16 };
/// The most rows of a [`Patch`].
pub(crate) const PATCH_HEIGHT: usize = if DESKTOP { 32 } else { 8 };
/// Room for a last vector that starts at the last column.
const PADDED_WIDTH: usize = PATCH_WIDTH + if DESKTOP { 16 } else { 0 };

/// The alphas of one run of texels. What follows the run is ignored.
pub(crate) type Alphas = [i16; PADDED_WIDTH];
pub(crate) const NO_ALPHAS: Alphas = [0; PADDED_WIDTH];

/// A rectangular part of a dab. A texel's place on the falloff is its row's term less its column's.
pub(crate) struct Patch {
    pub columns: [i32; PADDED_WIDTH],
    pub rows: [Span; PATCH_HEIGHT],
    pub row_count: usize,
    pub opacity: i16,
}

/// The columns of one row of a patch that lie in the dab.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Span {
    pub term: i32,
    pub start: u16,
    pub count: u16,
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
impl Span {
    #[inline(always)]
    pub(crate) fn four(terms: Quad, starts: Quad, counts: Quad) -> [Self; 4] {
        // SAFETY: a span is those three integers in that order, with no padding.
        unsafe { core::mem::transmute(terms.packed_with(starts, counts)) }
    }
}

impl Patch {
    pub(crate) const fn new(opacity: i16) -> Self {
        let rows = [Span { term: 0, start: 0, count: 0 }; PATCH_HEIGHT];
        Self { columns: [0; PADDED_WIDTH], rows, row_count: 0, opacity }
    }

    #[inline(always)]
    pub(crate) fn spans(&self) -> &[Span] {
        self.rows.get(..self.row_count).unwrap_or_default()
    }
}

/// What a brush does to the texels of one map.
///
/// At full alpha a channel moves by `bias + channel × loss`, which covers every blend mode.
/// Levels are Q8.7; `loss`, which is from [`ALL`] to 0, and `strength` are Q0.15.
#[derive(Clone, Copy)]
pub(crate) struct Ink {
    /// 1 for grey, 2 for RGB565, 3 for RGB, 4 for RGB with straight alpha.
    pub texel_size: usize,
    /// The colour that a transparent texel takes.
    pub value: [i16; 3],
    pub bias: [i16; 3],
    pub loss: [i16; 3],
    pub strength: i16,
    /// Whether a texel with alpha loses that and keeps its colour.
    pub erases: bool,
    /// Whether the texels are normals, which keep length 1 and their alpha.
    pub normals: bool,
}

impl Ink {
    /// Whether full alpha leaves nothing of a texel. Unless it paints normals, the bias of such an
    /// ink is in whole levels.
    #[inline(always)]
    fn covers(&self) -> bool {
        self.loss[0] == ALL && self.loss[1] == ALL && self.loss[2] == ALL
    }
}

/// The texels under a patch.
pub(crate) struct Rows<'a> {
    /// From the patch's first texel on.
    pub bytes: &'a mut [u8],
    pub stride: usize,
    /// The bytes of each row that may be touched. Those after a span may be stored again unchanged.
    pub len: usize,
}

impl Rows<'_> {
    /// A row from one of its bytes on.
    #[inline(always)]
    fn get(&mut self, index: usize, skipped: usize) -> Option<&mut [u8]> {
        let start = index.wrapping_mul(self.stride);
        self.bytes.get_mut(start.wrapping_add(skipped)..start.wrapping_add(self.len))
    }
}

/// A code path that this processor is known to have.
#[derive(Clone, Copy)]
pub(crate) struct Kernels(CodePath);

/// Work that can be done on any lanes.
trait Job {
    fn run<L: Lanes>(self);
}

impl Kernels {
    pub(crate) fn new(force_scalar: bool) -> Self {
        Self(if force_scalar { CodePath::Scalar } else { CodePath::detect() })
    }

    #[inline]
    fn run(self, job: impl Job) {
        match self.0 {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            // SAFETY: `new` detected AVX2.
            CodePath::Avx2 => unsafe { avx2::run(job) },
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            CodePath::Neon => job.run::<neon::Neon>(),
            _ => job.run::<i32>(),
        }
    }

    /// The alphas of one span.
    pub(crate) fn shade(self, patch: &Patch, span: Span, alphas: &mut Alphas) {
        struct Shade<'a>(&'a Patch, Span, &'a mut Alphas);
        impl Job for Shade<'_> {
            #[inline(always)]
            fn run<L: Lanes>(self) {
                runs::shade::<L>(self.0, self.1, self.2);
            }
        }
        self.run(Shade(patch, span, alphas));
    }

    /// Blends the first `count` texels of `bytes`. The rest may be stored again unchanged.
    pub(crate) fn blend(self, ink: &Ink, alphas: &[i16], count: usize, bytes: &mut [u8]) {
        struct Blend<'a>(&'a Ink, &'a [i16], usize, &'a mut [u8]);
        impl Job for Blend<'_> {
            #[inline(always)]
            fn run<L: Lanes>(self) {
                runs::blend::<L>(self.0, self.1, self.2, self.3);
            }
        }
        self.run(Blend(ink, alphas, count, bytes));
    }

    /// Shades and blends every span of a patch.
    pub(crate) fn stamp(self, ink: &Ink, patch: &Patch, rows: Rows<'_>) {
        struct Stamp<'a>(&'a Ink, &'a Patch, Rows<'a>);
        impl Job for Stamp<'_> {
            #[inline(always)]
            fn run<L: Lanes>(self) {
                runs::stamp::<L>(self.0, self.1, self.2);
            }
        }
        self.run(Stamp(ink, patch, rows));
    }
}

/// The alpha at one place on the falloff, where 0 is the rim and [`FULL`] the edge of the core.
pub(crate) fn alpha_at(place: i32, opacity: i16) -> i16 {
    formulas::falloff(place.clamp(0, FULL.into()), opacity.into()) as i16
}
