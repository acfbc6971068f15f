//! The flags as things to do, on joints of the rig.

use anyhow::{Context, Result, ensure};
use glam::DVec3;
use sinew::math::{Angle, Vec3};

use super::flags::Wishes;
use super::hierarchy::Hierarchy;
use super::limb::Limb;
use crate::model::Scale;

/// How far a neck yaws and pitches, either way.
pub const NECK_YAW: Angle = Angle::degrees(80);
pub const NECK_PITCH: Angle = Angle::degrees(60);

pub struct Task {
    pub joint: u16,
    /// In the scene, and in the file's units.
    pub target: DVec3,
    pub kind: Kind,
}

pub enum Kind {
    /// There is no limb for a joint that is too near the top of the hierarchy.
    Reach {
        limb: Option<Limb>,
        pole: Option<DVec3>,
    },
    Look,
}

pub fn plan(hierarchy: &Hierarchy, wishes: &Wishes) -> Result<Vec<Task>> {
    let tips = wishes.reach.iter().map(|reach| hierarchy.find(&reach.joint));
    let tips: Vec<u16> = tips.collect::<Result<_>>()?;
    let find_tip = |flag: &str, name: &str| {
        let tip = hierarchy.find(name)?;
        ensure!(tips.contains(&tip), "{flag} names {name}, which has no --reach");
        Ok(tip)
    };
    let poles = wishes.pole.iter().map(|pole| Ok((find_tip("--pole", &pole.joint)?, pole.point)));
    let poles: Vec<(u16, DVec3)> = poles.collect::<Result<_>>()?;
    let limbs = wishes.limb.iter().map(|[root, mid, tip]| {
        named_limb(
            hierarchy,
            [hierarchy.find(root)?, hierarchy.find(mid)?, find_tip("--limb", tip)?],
        )
    });
    let limbs: Vec<Limb> = limbs.collect::<Result<_>>()?;

    let reaches = tips.iter().zip(&wishes.reach).map(|(&joint, reach)| {
        let named = limbs.iter().rfind(|Limb([.., tip])| *tip == joint).copied();
        let limb = named.or_else(|| Limb::ending_in(hierarchy, joint));
        let pole = poles.iter().rfind(|(tip, _)| *tip == joint).map(|&(_, point)| point);
        Ok(Task { joint, target: reach.point, kind: Kind::Reach { limb, pole } })
    });
    let looks = wishes.look.iter().map(|look| {
        Ok(Task { joint: hierarchy.find(&look.joint)?, target: look.point, kind: Kind::Look })
    });
    reaches.chain(looks).collect()
}

fn named_limb(hierarchy: &Hierarchy, joints: [u16; 3]) -> Result<Limb> {
    for &[above, below] in joints.array_windows() {
        let (upper, lower) = (&hierarchy[above], &hierarchy[below]);
        let descends = hierarchy.rig.path_to_root(below).skip(1).any(|joint| joint == above);
        ensure!(descends, "--limb: {} is not below {}; write ROOT,MID,TIP", lower.name, upper.name);
        let is_apart = upper.position() != lower.position();
        ensure!(is_apart, "--limb: {} and {} are in one place", upper.name, lower.name);
    }
    Ok(Limb(joints))
}

/// A task's limb, for a solver that cannot do without.
pub fn required(limb: Option<Limb>) -> Result<Limb> {
    limb.context(
        "it cannot reach: it needs two joints above it, each apart from the next; try --look",
    )
}

/// A point of the scene in the core's units. One that is too far is brought in towards `origin`.
pub fn within_range(scale: Scale, origin: Vec3, point: DVec3) -> Result<Vec3> {
    /// Half of the core's range, which leaves the other half for the origin.
    const FARTHEST: f64 = 8192.0;
    let origin = scale.point_out(origin);
    scale.point_in(origin + (point - origin).clamp_length_max(FARTHEST / scale.0))
}
