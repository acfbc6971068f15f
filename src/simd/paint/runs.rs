//! The loops along rows, each compiled for one kind of texel.

use super::formulas::{falloff, mix};
use super::lanes::Lanes;
use super::{ALL, Alphas, Ink, Kernels, NO_ALPHAS, Patch, Rows, Span};

/// Calls a function with the constants that suit an ink.
macro_rules! for_ink {
    ($ink:expr, $function:ident::<$lanes:ty>($($argument:expr),*)) => {
        match ($ink.texel_size, $ink.normals) {
            (1, _) => $function::<$lanes, 1, false>($($argument),*),
            (2, false) => $function::<$lanes, 2, false>($($argument),*),
            (3, false) => $function::<$lanes, 3, false>($($argument),*),
            (_, false) => $function::<$lanes, 4, false>($($argument),*),
            (2, true) => $function::<$lanes, 2, true>($($argument),*),
            (3, true) => $function::<$lanes, 3, true>($($argument),*),
            (_, true) => $function::<$lanes, 4, true>($($argument),*),
        }
    };
}

#[inline(always)]
pub(super) fn shade<L: Lanes>(patch: &Patch, span: Span, alphas: &mut Alphas) {
    let columns = patch.columns.get(span.start.into()..).unwrap_or_default();
    let vectors = columns.chunks_exact(L::COUNT).zip(alphas.chunks_exact_mut(L::COUNT));
    for (columns, alphas) in vectors.take(usize::from(span.count).div_ceil(L::COUNT)) {
        falloff(L::ramp(span.term, columns), L::splat(patch.opacity)).store(alphas);
    }
}

/// Whole vectors while the slices hold them, and then single texels.
#[inline(always)]
pub(super) fn blend<L: Lanes>(ink: &Ink, alphas: &[i16], count: usize, bytes: &mut [u8]) {
    let done =
        if L::COUNT > 1 { for_ink!(ink, blend_vectors::<L>(ink, alphas, count, bytes)) } else { 0 };
    if done < count
        && let (Some(alphas), Some(bytes)) =
            (alphas.get(done..count), bytes.get_mut(done * ink.texel_size..))
    {
        blend_singly(ink, alphas, bytes);
    }
}

#[inline(never)]
fn blend_singly(ink: &Ink, alphas: &[i16], bytes: &mut [u8]) {
    for_ink!(ink, blend_vectors::<i32>(ink, alphas, alphas.len(), bytes));
}

/// Returns how many texels it passed.
#[inline(always)]
fn blend_vectors<L: Lanes, const SIZE: usize, const NORMALS: bool>(
    ink: &Ink,
    alphas: &[i16],
    count: usize,
    mut bytes: &mut [u8],
) -> usize {
    let mut done = 0;
    while done < count
        && let Some(alphas) = alphas.get(done..done + L::COUNT)
        && let Some(texels) = bytes.split_off_mut(..L::COUNT * SIZE)
    {
        let alpha = L::load(alphas).where_positive(L::countdown(count - done));
        blend_vector::<L, SIZE, NORMALS>(ink, alpha.in_texel_order::<SIZE>(), texels);
        done += L::COUNT;
    }
    done
}

#[inline(always)]
fn blend_vector<L: Lanes, const SIZE: usize, const NORMALS: bool>(
    ink: &Ink,
    alpha: L,
    texels: &mut [u8],
) {
    let mixed = mix::<L, SIZE, NORMALS>(ink, L::load_texels::<SIZE>(texels), alpha);
    L::store_texels::<SIZE>(mixed, texels);
}

#[inline(always)]
pub(super) fn stamp<L: Lanes>(ink: &Ink, patch: &Patch, mut rows: Rows<'_>) {
    if L::COUNT > 1 && ink.covers() && !ink.erases && !ink.normals {
        // The usual brush gets loops of its own, in which all of that is known.
        let ink = &Ink { loss: [ALL; 3], erases: false, normals: false, ..*ink };
        return for_ink!(ink, stamp_vectors::<L>(ink, patch, rows));
    }
    if L::COUNT > 1 {
        return for_ink!(ink, stamp_vectors::<L>(ink, patch, rows));
    }
    // Sharing the loops of `blend` keeps a microcontroller's code small.
    for (index, &span) in patch.spans().iter().enumerate() {
        let start = usize::from(span.start) * ink.texel_size;
        if let Some(bytes) = rows.get(index, start) {
            stamp_singly(ink, patch, span, bytes);
        }
    }
}

#[inline(never)]
fn stamp_singly(ink: &Ink, patch: &Patch, span: Span, bytes: &mut [u8]) {
    let mut alphas = NO_ALPHAS;
    shade::<i32>(patch, span, &mut alphas);
    blend::<i32>(ink, &alphas, span.count.into(), bytes);
}

#[inline(always)]
fn stamp_vectors<L: Lanes, const SIZE: usize, const NORMALS: bool>(
    ink: &Ink,
    patch: &Patch,
    mut rows: Rows<'_>,
) {
    let (own_ink, opacity) = (*ink, L::splat(patch.opacity));
    for (index, &span) in patch.spans().iter().enumerate() {
        let (start, count) = (usize::from(span.start), usize::from(span.count));
        let Some(bytes) = rows.get(index, start * SIZE) else { continue };
        let whole = (count + L::COUNT - 1) & !(L::COUNT - 1);
        let (Some(columns), Some(texels)) =
            (patch.columns.get(start..start + whole), bytes.get_mut(..whole * SIZE))
        else {
            stamp_at_edge(*ink, patch, span, bytes);
            continue;
        };
        let vectors = columns.chunks_exact(L::COUNT).zip(texels.chunks_exact_mut(L::COUNT * SIZE));
        let mut left = L::countdown(count).in_texel_order::<SIZE>();
        for (columns, texels) in vectors {
            let place = L::ramp(span.term, columns).in_texel_order::<SIZE>();
            let alpha = falloff(place, opacity).where_positive(left);
            blend_vector::<L, SIZE, NORMALS>(&own_ink, alpha, texels);
            left = left.sub(L::splat(L::COUNT as i16));
        }
    }
}

/// A span that ends too near its tile's edge for a last whole vector.
#[cold]
fn stamp_at_edge(ink: Ink, patch: &Patch, span: Span, bytes: &mut [u8]) {
    let (kernels, mut alphas) = (Kernels::new(false), NO_ALPHAS);
    kernels.shade(patch, span, &mut alphas);
    kernels.blend(&ink, &alphas, span.count.into(), bytes);
}
