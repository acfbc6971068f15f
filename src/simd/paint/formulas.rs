//! The arithmetic of a dab, the same for every code path. Alpha 0 leaves any texel as it is.
//!
//! Closures would not take on the caller's target features, so none holds a lane operation.

use super::lanes::Lanes;
use super::{FULL, Ink, MID_LEVEL};

/// Smoothstep as `s + s(1 − s)(2s − 1)`, which is exact at both ends, times the opacity.
#[inline(always)]
pub(super) fn falloff<L: Lanes>(place: L, opacity: L) -> L {
    let rest = L::splat(FULL).sub(place);
    place.add(place.times(rest).times(place.sub(rest))).times(opacity)
}

/// Texels, as planes of bytes, after the ink has met them.
#[inline(always)]
pub(super) fn mix<L: Lanes, const SIZE: usize, const NORMALS: bool>(
    ink: &Ink,
    texel: [L; 4],
    alpha: L,
) -> [L; 4] {
    let alpha = alpha.times(L::splat(ink.strength));
    let texel = if SIZE == 2 { unpack_565(texel) } else { texel };
    let mixed = match SIZE {
        _ if NORMALS => mix_normal(ink, texel, alpha),
        4 => mix_translucent(ink, texel, alpha),
        _ => mix_opaque(ink, texel, alpha),
    };
    if SIZE == 2 { pack_565(mixed) } else { mixed }
}

/// How far a channel of an opaque texel moves at full alpha, in Q8.7.
#[inline(always)]
fn change<L: Lanes, const CHANNEL: usize>(ink: &Ink, level: L) -> L {
    L::splat(ink.bias[CHANNEL]).add(level.shl::<7>().times(L::splat(ink.loss[CHANNEL])))
}

#[inline(always)]
fn mix_opaque<L: Lanes>(ink: &Ink, [r, g, b, a]: [L; 4], alpha: L) -> [L; 4] {
    #[inline(always)]
    fn covered<L: Lanes>(level: L, bias: i16, alpha: L) -> L {
        level.add(L::splat(bias >> 7).sub(level).times(alpha))
    }
    if L::COUNT > 1 && ink.covers() {
        // What the lines below come to, with a third of their multiplies.
        let [red, green, blue] = ink.bias;
        return [covered(r, red, alpha), covered(g, green, alpha), covered(b, blue, alpha), a];
    }
    [
        r.add(change::<L, 0>(ink, r).levels_times(alpha)),
        g.add(change::<L, 1>(ink, g).levels_times(alpha)),
        b.add(change::<L, 2>(ink, b).levels_times(alpha)),
        a,
    ]
}

/// Source-over with straight alpha (Porter and Duff, 1984). The blend mode acts as far as the texel
/// is opaque, and the plain colour shows for the rest.
#[inline(always)]
fn mix_translucent<L: Lanes>(ink: &Ink, texel: [L; 4], alpha: L) -> [L; 4] {
    #[inline(always)]
    fn over<L: Lanes, const CHANNEL: usize>(ink: &Ink, level: L, clear: L, weight: L) -> L {
        let blended = change::<L, CHANNEL>(ink, level);
        let plain = L::splat(ink.value[CHANNEL]).sub(level.shl::<7>());
        level.add(blended.add(plain.sub(blended).times(clear)).levels_times(weight))
    }
    let [r, g, b, a] = texel;
    if ink.erases {
        return [r, g, b, a.add(a.shl::<7>().neg().levels_times(alpha))];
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

/// Blends normals as vectors, and brings those that it moved back to length 1.
#[inline(always)]
fn mix_normal<L: Lanes>(ink: &Ink, [r, g, b, a]: [L; 4], alpha: L) -> [L; 4] {
    #[inline(always)]
    fn moved<L: Lanes, const CHANNEL: usize>(ink: &Ink, level: L, alpha: L) -> L {
        level.shl::<7>().sub(L::splat(MID_LEVEL)).add(change::<L, CHANNEL>(ink, level).times(alpha))
    }
    #[inline(always)]
    fn stored<L: Lanes>(component: L, old: L, painted: L) -> L {
        // Just under half a level comes off, so that 0 is stored as 128 whatever its rounding.
        let from_middle = component.sub(L::splat(60)).levels_times(L::splat(2 * MID_LEVEL));
        old.add(from_middle.add(L::splat(128)).sub(old).masked(painted))
    }
    // An odd z is never 0, so normals that cancel come out flat.
    let z = moved::<L, 2>(ink, b, alpha).and(!1).add(L::splat(1));
    let [x, y, z] = normalize([moved::<L, 0>(ink, r, alpha), moved::<L, 1>(ink, g, alpha), z]);
    let painted = alpha.neg().max(L::splat(-1));
    [stored(x, r, painted), stored(y, g, painted), stored(z, b, painted), a]
}

/// The Q1.14 direction of a vector that is not zero, within 0.001.
#[inline(always)]
fn normalize<L: Lanes>([mut x, mut y, mut z]: [L; 3]) -> [L; 3] {
    // Doubling brings the largest component, as Q0.15, to at least ½.
    let mut largest = x.max(x.neg()).max(y.max(y.neg())).max(z.max(z.neg()));
    for _ in 0..14 {
        let short = largest.shr::<14>().sub(L::splat(1));
        if short.all_equal(0) {
            break;
        }
        [x, y, z] = [x.add(x.masked(short)), y.add(y.masked(short)), z.add(z.masked(short))];
        largest = largest.add(largest.masked(short));
    }
    let quarter = x.times(x).shr::<2>().add(y.times(y).shr::<2>()).add(z.times(z).shr::<2>());
    // Newton's method for ½ / length from a straight line. It aims a hair low, to stay below 1.
    let mut inverse = L::splat(26214).sub(quarter.times(L::splat(25231)));
    for _ in 0..3 {
        let half = quarter.times(inverse).times(inverse).shl::<3>();
        inverse = inverse.add(inverse.times(L::splat((1 << 14) - 12).sub(half)));
    }
    [x.times(inverse), y.times(inverse), z.times(inverse)]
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
