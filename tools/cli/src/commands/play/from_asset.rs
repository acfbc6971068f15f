//! A clip of an asset, played by the library.

use anyhow::{Result, ensure};
use glam::{DAffine3, DMat4, DQuat};
use sinew::anim::Playback;
use sinew::asset::{Asset, Item};
use sinew::math::{Affine3, FloatEdge, Fx, MatrixOrder, Transform3};
use sinew::skeleton::Rig3;

use super::character::{Character, Timed};
use crate::model::animation::frame_time;
use crate::model::{Placement, Scale};
use crate::picture::{BakedBody, Figure};

const MICROSECONDS: f64 = 1e6;

pub fn seconds(time_us: impl Into<i64>) -> f64 {
    time_us.into() as f64 / MICROSECONDS
}

pub fn names(asset: &Asset, kind: Item) -> Vec<String> {
    asset.names(kind).map(str::to_owned).collect()
}

/// Each joint's matrix in the units of the asset's source, of which one is `unit` of the asset's.
pub fn world(rig: &Rig3, pose: &[Transform3], unit: f64) -> Result<Vec<DAffine3>> {
    let mut world = vec![Affine3::IDENTITY; pose.len()];
    rig.forward_kinematics(pose, &mut world)?;
    let in_source = |matrix: Affine3| {
        let matrix =
            DAffine3::from_mat4(DMat4::from_cols_array(&matrix.to_f64(MatrixOrder::ColumnMajor)));
        DAffine3 { translation: matrix.translation / unit, ..matrix }
    };
    Ok(world.into_iter().map(in_source).collect())
}

/// The clip at this place in the asset's list, with the asset's meshes if `is_drawn`.
pub fn character(asset: Asset<'_>, index: usize, is_drawn: bool) -> Result<Character<'_>> {
    let (rig, unit) = (asset.rig()?, asset.units_per_meter()?.to_f64());
    let (clip, curves) = (asset.clip(index)?, asset.curves(index)?);
    let (joints, targets) = (names(&asset, Item::Joint), names(&asset, Item::MorphTarget));
    let is_named = joints.len() == clip.joint_count() && targets.len() == curves.len();
    ensure!(is_named, "it does not have one name for each joint and morph target");

    let time_us = |time: f64| (frame_time(time) * MICROSECONDS).round() as i64;
    let pose = move |time| -> Result<_> {
        let mut pose = vec![Transform3::IDENTITY; clip.joint_count()];
        Ok(clip.sample(time_us(time), Playback::Once, &mut pose).map(|()| pose)?)
    };
    let weights = move |time| -> Result<_> {
        let mut weights = vec![Fx::ZERO; curves.len()];
        Ok(curves.sample(time_us(time), Playback::Once, &mut weights).map(|()| weights)?)
    };
    let placement = move |local: &Transform3| Placement {
        translation: Scale(unit).point_out(local.position),
        rotation: DQuat::from_array(local.rotation.to_f64()).normalize(),
        scale: local.scale.to_f64().into(),
    };
    let body = if is_drawn { BakedBody::of(asset)? } else { None };
    let surface = body.map(|body| -> Result<(Timed<Figure>, _)> {
        let wardrobe = body.wardrobe()?;
        Ok((Box::new(move |time| body.figure(&pose(time)?, &weights(time)?)), wardrobe))
    });
    let events = asset.events(index)?.all().iter().map(|event| {
        Ok((seconds(event.time_us), asset.name(Item::Event, event.name_index as usize)?.to_owned()))
    });
    Ok(Character {
        clip: asset.name(Item::Clip, index)?.to_owned(),
        seconds: seconds(clip.duration_us()),
        joints,
        parents: rig.joints().iter().map(|joint| joint.parent).collect(),
        pose: Box::new(move |time| Ok(pose(time)?.iter().map(placement).collect())),
        world: Box::new(move |time| world(&rig, &pose(time)?, unit)),
        weights: (
            targets,
            Box::new(move |time| Ok(weights(time)?.iter().map(|it| it.to_f64()).collect())),
        ),
        events: events.collect::<Result<_>>()?,
        surface: surface.transpose()?,
    })
}
