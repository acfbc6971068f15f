//! The arithmetic of a dab, the same for every code path. Alpha 0 leaves any texel as it is.
//!
//! Closures would not take on the caller's target features, so none holds a lane operation.

use super::lanes::Lanes;
use super::{Alphas, FULL, Ink, NO_ALPHAS, Patch, Rows, Span};

/// Smoothstep as `s + s(1 − s)(2s − 1)`, which is exact at both ends, times the opacity.
#[inline(always)]
pub(super) fn falloff<L: Lanes>(place: L, opacity: L) -> L {
    let rest = L::splat(FULL).sub(place);
    place.add(place.times(rest).times(place.sub(rest))).times(opacity)
}

#[inline(always)]
pub(super) fn shade<L: Lanes>(patch: &Patch, span: Span, alphas: &mut Alphas) {
    let columns = patch.columns.get(span.start.into()..).unwrap_or_default();
    let vectors = columns.chunks_exact(L::COUNT).zip(alphas.chunks_exact_mut(L::COUNT));
    for (columns, alphas) in vectors.take(usize::from(span.count).div_ceil(L::COUNT)) {
        falloff(L::ramp(span.term, columns), L::splat(patch.opacity)).store(alphas);
    }
}

#[inline(always)]
pub(super) fn stamp<L: Lanes>(ink: &Ink, patch: &Patch, mut rows: impl Rows) {
    let mut alphas = NO_ALPHAS;
    for (index, &span) in patch.spans().iter().enumerate() {
        let start = usize::from(span.start) * ink.texel_size;
        if let Some(bytes) = rows.row(index).and_then(|row| row.get_mut(start..)) {
            shade::<L>(patch, span, &mut alphas);
            blend::<L>(ink, &alphas, span.count.into(), bytes);
        }
    }
}

/// Whole vectors while the slices hold them, and then single texels.
#[inline(always)]
pub(super) fn blend<L: Lanes>(ink: &Ink, alphas: &[i16], count: usize, bytes: &mut [u8]) {
    let done = if L::COUNT > 1 { blend_vectors::<L>(ink, alphas, count, bytes) } else { 0 };
    if done < count
        && let (Some(alphas), Some(bytes)) =
            (alphas.get(done..count), bytes.get_mut(done * ink.texel_size..))
    {
        blend_singly(ink, alphas, bytes);
    }
}

#[inline(never)]
fn blend_singly(ink: &Ink, alphas: &[i16], bytes: &mut [u8]) {
    blend_vectors::<i32>(ink, alphas, alphas.len(), bytes);
}

/// Returns how many texels it passed.
#[inline(always)]
fn blend_vectors<L: Lanes>(ink: &Ink, alphas: &[i16], count: usize, bytes: &mut [u8]) -> usize {
    match ink.texel_size {
        1 => blend_sized::<L, 1>(ink, alphas, count, bytes),
        2 => blend_sized::<L, 2>(ink, alphas, count, bytes),
        3 => blend_sized::<L, 3>(ink, alphas, count, bytes),
        _ => blend_sized::<L, 4>(ink, alphas, count, bytes),
    }
}

#[inline(always)]
fn blend_sized<L: Lanes, const SIZE: usize>(
    ink: &Ink,
    alphas: &[i16],
    count: usize,
    mut bytes: &mut [u8],
) -> usize {
    let mut done = 0;
    while done < count
        && let Some(alphas) = alphas.get(done..done + L::COUNT)
        && let Some((texels, rest)) = bytes.split_at_mut_checked(L::COUNT * SIZE)
    {
        let alpha = L::load(alphas).keep_first(count - done).times(L::splat(ink.strength));
        L::store_texels::<SIZE>(mix::<L, SIZE>(ink, L::load_texels::<SIZE>(texels), alpha), texels);
        (bytes, done) = (rest, done + L::COUNT);
    }
    done
}

#[inline(always)]
fn mix<L: Lanes, const SIZE: usize>(ink: &Ink, texel: [L; 4], alpha: L) -> [L; 4] {
    match SIZE {
        2 => pack_565(mix_opaque(ink, unpack_565(texel), alpha)),
        4 => mix_translucent(ink, texel, alpha),
        _ => mix_opaque(ink, texel, alpha),
    }
}

/// How far a channel of an opaque texel moves at full alpha, in Q8.7.
#[inline(always)]
fn pull<L: Lanes, const CHANNEL: usize>(ink: &Ink, level: L) -> L {
    L::splat(ink.bias[CHANNEL]).sub(level.shl::<7>().times(L::splat(ink.gain[CHANNEL])))
}

#[inline(always)]
fn mix_opaque<L: Lanes>(ink: &Ink, [r, g, b, a]: [L; 4], alpha: L) -> [L; 4] {
    [
        r.add(pull::<L, 0>(ink, r).levels_times(alpha)),
        g.add(pull::<L, 1>(ink, g).levels_times(alpha)),
        b.add(pull::<L, 2>(ink, b).levels_times(alpha)),
        a,
    ]
}

/// Source-over with straight alpha (Porter and Duff, 1984). The blend mode acts as far as the texel
/// is opaque, and the plain colour shows for the rest.
#[inline(always)]
fn mix_translucent<L: Lanes>(ink: &Ink, texel: [L; 4], alpha: L) -> [L; 4] {
    #[inline(always)]
    fn over<L: Lanes, const CHANNEL: usize>(ink: &Ink, level: L, clear: L, weight: L) -> L {
        let blended = pull::<L, CHANNEL>(ink, level);
        let plain = L::splat(ink.value[CHANNEL]).sub(level.shl::<7>());
        level.add(blended.add(plain.sub(blended).times(clear)).levels_times(weight))
    }
    let [r, g, b, a] = texel;
    if ink.erases {
        return [r, g, b, a.add(L::splat(0).sub(a.shl::<7>()).levels_times(alpha))];
    }
    if a.all_equal(255) {
        // What the lines below come to, without their division.
        return mix_opaque(ink, texel, alpha.and(!7));
    }
    let solid = a.shl::<7>().add(a.shr::<1>());
    let clear = L::splat(FULL).sub(solid);
    let total = solid.add(alpha.times(clear)).max(alpha).max(L::splat(1));
    let weight = alpha.share_of(total).shl::<3>();
    [
        over::<L, 0>(ink, r, clear, weight),
        over::<L, 1>(ink, g, clear, weight),
        over::<L, 2>(ink, b, clear, weight),
        a.add(L::splat(255).sub(a).shl::<7>().levels_times(alpha)),
    ]
}

/// The nearest bytes to each level, as `PixelFormat` reads them.
#[inline(always)]
fn unpack_565<L: Lanes>([low, high, ..]: [L; 4]) -> [L; 4] {
    let green = high.and(7).shl::<3>().add(low.shr::<5>());
    [
        high.shr::<3>().rescale::<6>(527, 23),
        green.rescale::<6>(259, 33),
        low.and(31).rescale::<6>(527, 23),
        low,
    ]
}

/// The nearest levels to each byte, as `PixelFormat` writes them.
#[inline(always)]
fn pack_565<L: Lanes>([r, g, b, unused]: [L; 4]) -> [L; 4] {
    let red = r.saturate().rescale::<11>(249, 1014);
    let green = g.saturate().rescale::<10>(253, 505);
    let blue = b.saturate().rescale::<11>(249, 1014);
    [green.and(7).shl::<5>().add(blue), red.shl::<3>().add(green.shr::<3>()), unused, unused]
}
