//! The stroke mask: each texel's highest alpha so far, and what each map held before the stroke.
//!
//! A texel is always blended afresh from what it held. Topping it up instead would round at every
//! dab, and a finely spaced soft stroke would lose most of its paint.

use crate::image::Rect;

/// The bytes of one alpha. The alphas come first, and then a plane for each map.
pub(super) const ALPHA_SIZE: usize = 2;

/// The bytes of a stroke mask for maps of this size, whose texels add up to `bytes_per_texel`.
pub const fn mask_len(width: u32, height: u32, bytes_per_texel: usize) -> usize {
    (width as usize)
        .saturating_mul(height as usize)
        .saturating_mul(bytes_per_texel.saturating_add(ALPHA_SIZE))
}

type Alpha = [u8; ALPHA_SIZE];

fn decode(alpha: Alpha) -> i16 {
    i16::from_le_bytes(alpha) & i16::MAX
}

/// Raises each alpha to what the stroke has reached there.
pub(super) fn raise(alphas: &mut [i16], reached: &[Alpha]) {
    for (alpha, &reached) in alphas.iter_mut().zip(reached) {
        *alpha = decode(reached).max(*alpha);
    }
}

pub(super) fn remember(alphas: &[i16], reached: &mut [Alpha]) {
    for (alpha, reached) in alphas.iter().zip(reached) {
        *reached = alpha.to_le_bytes();
    }
}

/// Puts a run of texels back as they were before the stroke, saving those that it has not reached.
pub(super) fn rewind(
    mut reached: &[Alpha],
    size: usize,
    mut texels: &mut [u8],
    mut saved: &mut [u8],
) {
    while let Some(&first) = reached.first() {
        let fresh = decode(first) == 0;
        let alike = |&alpha: &Alpha| (decode(alpha) == 0) == fresh;
        // Eight at a time with no branch, which compilers turn into vector code.
        let all_alike =
            |eight: &&[Alpha; 8]| eight.iter().fold(true, |all, alpha| all & alike(alpha));
        let whole = 8 * reached.as_chunks().0.iter().take_while(all_alike).count();
        let count = whole + reached.iter().skip(whole).take_while(|alpha| alike(alpha)).count();
        let (Some(now), Some(before)) =
            (texels.split_off_mut(..count * size), saved.split_off_mut(..count * size))
        else {
            return;
        };
        let (from, to) = if fresh { (now, before) } else { (before, now) };
        to.iter_mut().zip(from).for_each(|(to, from)| *to = *from);
        reached = reached.get(count..).unwrap_or_default();
    }
}

/// Forgets the stroke in an area of a mask that is `width` texels wide.
pub(super) fn clear(mask: &mut [u8], width: u32, area: Rect) {
    for y in area.y..area.bottom() {
        let at = |x: u32| (y * width + x) as usize * ALPHA_SIZE;
        mask.get_mut(at(area.x)..at(area.right())).unwrap_or_default().fill(0);
    }
}
