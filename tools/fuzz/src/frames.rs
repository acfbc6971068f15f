//! Prepared rigs, whole or damaged, and blends of any poses.

use sinew::Result;
use sinew::anim::{self, BlendOptions, Layer};
use sinew::math::{Affine3, Fx, Quat, Transform3, Vec3};
use sinew::skeleton::{Joint3, PreparedRig, Rig3, skinning_matrices};

use crate::input::{Input, guarded};

/// Enough joints to fill the widest lanes twice, and some more.
fn any_rig(input: &mut Input) -> Result<Vec<u32>> {
    let count = 1 + input.below(20);
    let joint = |parent| Joint3::new(parent, plain_rest(parent));
    let joints: Vec<_> = input.parents(count).into_iter().map(joint).collect();
    let mut words = vec![0; PreparedRig::len_for(count)];
    PreparedRig::prepare(&Rig3::new(&joints)?, &mut words)?;
    Ok(words)
}

/// A rest transform that costs no bytes, which are better spent on poses.
fn plain_rest(parent: u16) -> Transform3 {
    Transform3::from_position(Vec3::from_ints(0, i32::from(parent % 3), 1))
}

/// A few transforms dealt out over the joints. If `is_wild`, some are any bits.
fn any_pose(input: &mut Input, count: usize, is_wild: bool) -> Vec<Transform3> {
    let few = input.many(3, |input| match is_wild && input.flag() {
        true => Transform3 {
            position: Vec3::from_bits([(); 3].map(|()| input.wild())),
            rotation: Quat::from_bits([(); 4].map(|()| input.wild())),
            scale: Vec3::from_bits([(); 3].map(|()| input.wild())),
        },
        false => input.transform3(),
    });
    input.many(count, |input| input.pick(&few))
}

/// Forward kinematics from the math types alone.
fn one_by_one(joints: &[Joint3], pose: &[Transform3]) -> Option<Vec<Affine3>> {
    let mut world: Vec<Affine3> = Vec::new();
    for (joint, local) in joints.iter().zip(pose) {
        let (own, parent) = (local.to_affine().ok()?, world.get(usize::from(joint.parent)));
        world.push(parent.map_or(Some(own), |parent| parent.checked_mul(&own))?);
    }
    Some(world)
}

/// Any rig that passes its check gives the plain products, and refuses just when they do.
pub fn prepared_rig(input: &mut Input) -> Result<()> {
    let mut words = any_rig(input)?;
    if input.below(8) == 7 {
        let at = usize::from(input.short()) % words.len();
        words[at] ^= 1 << input.below(32);
    }
    let rig = PreparedRig::new(&words)?;
    let (count, is_wild) = (rig.joints().len(), input.rarely());
    let (mut pose, mut world) = (any_pose(input, count, is_wild), vec![Affine3::IDENTITY; count]);
    let placed = rig.forward_kinematics(&pose, &mut world);
    assert_eq!(placed.ok().map(|()| world.clone()), one_by_one(rig.joints(), &pose));
    placed?;

    let changed_count = input.below(7).min(count);
    let changed = input.many(changed_count, |input| input.below(count) as u16);
    changed.iter().for_each(|&joint| pose[usize::from(joint)].rotation = input.rotation());
    let updated = rig.update_subtrees(&pose, &changed, &mut world);
    assert_eq!(updated.ok().map(|()| world.clone()), one_by_one(rig.joints(), &pose));
    updated?;

    let used_count = 1 + input.below(5);
    let used = input.many(used_count, |input| input.below(count + 1) as u32);
    let binds = input.many(used_count, Input::affine3);
    let product = |(&joint, bind): (&u32, _)| world.get(joint as usize)?.checked_mul(bind);
    let expected: Option<Vec<_>> = used.iter().zip(&binds).map(product).collect();
    let mut matrices = binds.clone();
    let made = skinning_matrices(&world, &used, &binds, &mut matrices);
    assert_eq!(made.ok().map(|()| matrices), expected);
    Ok(())
}

/// Every path gives the same bits. Of sound poses, a mean lies among its layers and every rotation
/// has length 1.
pub fn blend(input: &mut Input) -> Result<()> {
    let words = any_rig(input)?;
    let rig = PreparedRig::new(&words)?;
    let (count, is_wild, layer_count) = (rig.joints().len(), input.rarely(), input.below(5));
    let poses = input.many(layer_count, |input| any_pose(input, count, is_wild));
    let factor = |input: &mut Input| Fx::from_bits((i32::from(input.byte()) - 64) << 9);
    let masks = input.many(layer_count, |input| {
        let length = if input.below(3) == 2 { count } else { 0 };
        input.many(length, factor)
    });
    let weights = input.many(layer_count, |input| match input.rarely() {
        true => Fx::from_bits(input.wild()),
        false => input.share(),
    });
    let layer = |index: usize| Layer::new(&poses[index], weights[index]).with_mask(&masks[index]);
    let layers: Vec<_> = (0..layer_count).map(layer).collect();
    let mut options = BlendOptions::new();
    options.rest_threshold = input.maybe(Input::share).unwrap_or(options.rest_threshold);

    let (mut pose, mut scalar) =
        (vec![Transform3::IDENTITY; count], vec![Transform3::IDENTITY; count]);
    guarded(&mut pose, |pose| anim::blend(&rig, &layers, &options, pose))?;
    options.force_scalar = true;
    anim::blend(&rig, &layers, &options, &mut scalar)?;
    assert_eq!(pose, scalar);
    for (joint, mean) in pose.iter().enumerate().filter(|_| !is_wild) {
        let parts = poses.iter().map(|pose| pose[joint]).chain([rig.joints()[joint].rest]);
        let places = parts.map(|part| part.position.x);
        let hull = places.clone().min()..=places.max();
        assert!(mean.rotation.is_unit() && hull.contains(&Some(mean.position.x)), "{mean:?}");
    }

    for layer in &layers {
        match input.below(3) {
            0 => guarded(&mut pose, |pose| anim::cross_fade(pose, layer))?,
            1 => guarded(&mut pose, |pose| anim::apply_additive(pose, layer))?,
            _ => anim::make_additive(&mut pose, layer.pose)?,
        }
        assert!(is_wild || pose.iter().all(|local| local.rotation.is_unit()));
    }
    Ok(())
}
