//! Changing weights that binding has made: keeping an artist's, and making a part rigid.

use core::cmp::Reverse;
use core::ops::Range;

use super::options::{check_max_influences, check_room};
use crate::error::{ErrorKind, Result, ensure};
use crate::mesh::sort::sort_by_key;
use crate::mesh::{FULL_WEIGHT, Influence, Influences, InfluencesMut, MAX_INFLUENCES, Strongest};

/// Gives the joints in `kept` exactly the weights that they have in `old`, and scales the other
/// joints in `weights` to what that leaves. Bind with the kept joints left out, and then call this.
///
/// A vertex gets at most `max_influences` joints, unless its kept ones and one other are more.
///
/// # Errors
/// `InvalidOption`; `LengthMismatch`; `TooManyInfluences` if `weights` has fewer slots than
/// `max_influences` or than `old`; `WeightSum` with a vertex of `old`.
pub fn keep_weights(
    old: &Influences<'_>,
    kept: &[u16],
    max_influences: u32,
    weights: &mut InfluencesMut<'_>,
) -> Result<()> {
    check_max_influences(max_influences)?;
    check_room(weights, old.len(), max_influences.max(old.slots() as u32))?;
    old.check(1 << u16::BITS)?;
    for vertex in 0..old.len() {
        let mixed = mix(old, &weights.as_influences(), vertex, kept, max_influences as usize);
        weights.set(vertex, &mixed);
    }
    Ok(())
}

fn mix(
    old: &Influences<'_>,
    new: &Influences<'_>,
    vertex: usize,
    kept: &[u16],
    limit: usize,
) -> [Influence; MAX_INFLUENCES] {
    let is_kept = |influence: &Influence| kept.contains(&influence.joint);
    let own = old.of(vertex).filter(is_kept);
    let (count, sum) = own.clone().fold((0, 0), |(count, sum), own| (count + 1, sum + own.weight));
    let mut others = Strongest::new(limit.saturating_sub(count).max(1));
    let free = |from: &Influences<'_>| from.of(vertex).filter(|influence| !is_kept(influence));
    for Influence { joint, weight } in free(if free(new).next().is_some() { new } else { old }) {
        others.offer(joint, weight.into());
    }
    let mut mixed = [Influence::default(); MAX_INFLUENCES];
    let all = own.chain(others.rounded(FULL_WEIGHT - sum));
    mixed.iter_mut().zip(all).for_each(|(slot, influence)| *slot = influence);
    sort_by_key(&mut mixed, |influence| (Reverse(influence.weight), influence.joint));
    mixed
}

/// Gives some vertices wholly to the joint that has the most weight on them, so that they move as
/// one and do not bend. It returns that joint.
///
/// # Errors
/// `IndexOutOfRange` for the range; `NoWeight` if no vertex in it has any.
pub fn make_rigid(vertices: Range<usize>, weights: &mut InfluencesMut<'_>) -> Result<u16> {
    let fits = vertices.start <= vertices.end && vertices.end <= weights.len();
    ensure(fits, ErrorKind::IndexOutOfRange.of(&c"range"))?;
    let joint = heaviest(&weights.as_influences(), vertices.clone());
    let joint = joint.ok_or(ErrorKind::NoWeight.of(&c"weights"))?;
    vertices.for_each(|vertex| weights.set(vertex, &[Influence { joint, weight: FULL_WEIGHT }]));
    Ok(joint)
}

/// With nowhere to keep a sum for each joint, it makes a pass for each that has weight.
fn heaviest(weights: &Influences<'_>, vertices: Range<usize>) -> Option<u16> {
    let all = || vertices.clone().flat_map(|vertex| weights.of(vertex));
    let after = |last: Option<u16>| all().map(|own| own.joint).filter(|&j| Some(j) > last).min();
    let total = |joint: u16| -> u64 {
        all().filter(|own| own.joint == joint).map(|own| u64::from(own.weight)).sum()
    };
    let joints = core::iter::successors(after(None), |&joint| after(Some(joint)));
    joints.max_by_key(|&joint| (total(joint), Reverse(joint)))
}
