//! Additive poses: differences from a reference, which are laid on top of any other pose.
//!
//! A difference holds the position less the reference's, the rotation that follows the reference's
//! in the joint's own space, and the scale over the reference's.

use super::layer::Layer;
use super::transforms::{Transforms, are_equal};
use crate::error::{ErrorKind, Result, ensure};
use crate::math::lanes::{self, Kernel, Lanes, compose, each};
use crate::math::{Fx, Transform3};

/// Turns `pose` into its difference from `reference`, in place. Where the reference's scale is 0, the
/// difference leaves scale alone.
///
/// # Errors
/// `LengthMismatch`.
pub fn make_additive(pose: &mut [Transform3], reference: &[Transform3]) -> Result<()> {
    ensure(reference.len() == pose.len(), ErrorKind::LengthMismatch.of(&c"reference"))?;
    lanes::run(Subtract { pose, reference }, false);
    Ok(())
}

/// Lays a difference that [`make_additive`] made on top of `pose`, in place. The layer's weight is
/// from −1 to 1, and a negative one takes the difference away.
///
/// # Errors
/// `LengthMismatch`; or `OutOfRange` for the weight.
pub fn apply_additive(pose: &mut [Transform3], layer: &Layer<'_>) -> Result<()> {
    ensure(layer.covers(pose.len()), ErrorKind::LengthMismatch.of(&c"layer"))?;
    ensure(layer.weight.abs().is_fraction(), ErrorKind::OutOfRange.of(&c"weight"))?;
    lanes::run(Add { pose, layer }, false);
    Ok(())
}

struct Subtract<'a> {
    pose: &'a mut [Transform3],
    reference: &'a [Transform3],
}

impl Kernel for Subtract<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self { pose, reference } = self;
        for first in (0..pose.len()).step_by(V::COUNT) {
            let own = Transforms::<V>::load(pose, first);
            let mut difference = difference(&own, &Transforms::load(reference, first));
            difference.normalize();
            difference.store(pose, first);
        }
    }
}

struct Add<'a> {
    pose: &'a mut [Transform3],
    layer: &'a Layer<'a>,
}

impl Kernel for Add<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self { pose, layer } = self;
        for first in (0..pose.len()).step_by(V::COUNT) {
            let weight: V = layer.weights(first);
            let is_untouched = weight.equals(V::zero());
            if is_untouched.all() {
                continue;
            }
            let (identity, mut part) = (Transforms::identity(), Transforms::identity());
            part.move_towards(&Transforms::load(layer.pose, first), weight);
            if layer.weight < Fx::ZERO {
                part = inverse(&part);
            }
            let mut sum = Transforms::<V>::load(pose, first);
            sum.position = each!(i in 0..3 => sum.position[i] + part.position[i]);
            sum.rotation = compose(sum.rotation, part.rotation);
            if !are_equal(part.scale, identity.scale) {
                sum.scale = each!(i in 0..3 => sum.scale[i].scaled(part.scale[i], 16));
            }
            sum.normalize_except(is_untouched);
            sum.store(pose, first);
        }
    }
}

#[inline(always)]
fn difference<V: Lanes>(own: &Transforms<V>, reference: &Transforms<V>) -> Transforms<V> {
    Transforms {
        position: each!(i in 0..3 => own.position[i] - reference.position[i]),
        rotation: compose(conjugate(reference.rotation), own.rotation),
        scale: quotients(own.scale, reference.scale),
    }
}

/// The difference that undoes another.
#[inline(always)]
fn inverse<V: Lanes>(difference: &Transforms<V>) -> Transforms<V> {
    Transforms {
        position: each!(i in 0..3 => -difference.position[i]),
        rotation: conjugate(difference.rotation),
        scale: quotients([V::splat(Fx::ONE.0); 3], difference.scale),
    }
}

#[inline(always)]
fn conjugate<V: Lanes>([x, y, z, w]: [V; 4]) -> [V; 4] {
    [-x, -y, -z, w]
}

/// Scale is seldom animated, so this divides lane by lane.
#[inline(always)]
fn quotients<V: Lanes>(scale: [V; 3], divisor: [V; 3]) -> [V; 3] {
    #[inline(never)]
    fn quotient(scale: i32, divisor: i32) -> i32 {
        if divisor == 0 { Fx::ONE.0 } else { (Fx(scale) / Fx(divisor)).0 }
    }
    if are_equal(scale, divisor) {
        return [V::splat(Fx::ONE.0); 3];
    }
    each!(i in 0..3 => V::from_fn(
        #[inline(always)]
        |lane| quotient(scale[i].lane(lane), divisor[i].lane(lane))
    ))
}
