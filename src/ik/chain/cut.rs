//! Cutting a chain out of an articulation.

use super::joint::ChainJoint;
use super::table::Chain;
use crate::error::{ErrorKind, Result, ensure};
use crate::math::{Angle, Fx, Quat, Vec3};
use crate::skeleton::articulation::checked_local;
use crate::skeleton::limits::Limits;
use crate::skeleton::{Articulation, JointKind, JointMotion, NO_PARENT};

/// How far from 1 a file's rounding can leave a scale.
const SCALE_NOISE: u32 = 2;

impl Chain<'_> {
    /// Writes the chain from joint `base` to joint `tip`, and returns its number of rows: one for
    /// each moving joint on the way, and a fixed one for the tip. One more than the rig has joints
    /// is always room enough.
    ///
    /// The chain's space is the frame of `base`, or model space for [`NO_PARENT`]. The way may lead
    /// towards a root before it leads away, and a value means what it does in the articulation.
    /// Fixed joints are folded into their neighbours, and limits are narrowed by those of coupled
    /// joints. `sources` receives the rig's joint for each row.
    ///
    /// # Errors
    /// `IndexOutOfRange`; `BufferTooSmall`; those of [`Chain::new`]. With the joint's index:
    /// `InvalidLimit` for a free or floating joint, or a ball on the way towards a root;
    /// `OutOfRange` for a scale; `Duplicate` for a joint that is coupled to another on the way.
    /// The outputs may be partly written.
    pub fn cut(
        articulation: &Articulation<'_>,
        base: u16,
        tip: u16,
        joints: &mut [ChainJoint],
        sources: &mut [u16],
    ) -> Result<usize> {
        let rig = articulation.rig();
        let exists = |joint: u16| usize::from(joint) < rig.joints().len();
        ensure(base == NO_PARENT || exists(base), ErrorKind::IndexOutOfRange.of(&c"base"))?;
        ensure(exists(tip), ErrorKind::IndexOutOfRange.of(&c"tip"))?;

        let fork = common_ancestor(articulation, base, tip);
        let way = |from: u16| rig.path_to_root(from).take_while(move |&joint| Some(joint) != fork);
        let moving =
            way(base).chain(way(tip)).filter(|&joint| motion(articulation, joint).is_some());
        let count = moving.count() + 1;
        ensure(count <= Self::MAX_JOINTS, ErrorKind::TooLarge.of(&c"joints"))?;
        let joints = joints.get_mut(..count).ok_or(ErrorKind::BufferTooSmall.of(&c"joints"))?;
        let sources = sources.get_mut(..count).ok_or(ErrorKind::BufferTooSmall.of(&c"sources"))?;

        // The way up fills the rows from the front, and the way down, walked backwards, from the end.
        let mut rows = joints.iter_mut().zip(sources.iter_mut());
        let mut above = Placement::default();
        for joint in way(base) {
            if let Some(row) = row_of(articulation, joint, true)? {
                put(rows.next(), core::mem::take(&mut above).carry(row), joint);
            }
            above = above.then(Placement::at_rest(articulation, joint)?.inverse());
        }
        let (mut open, mut below) = ((ChainJoint::fixed(Vec3::ZERO), tip), Placement::default());
        for joint in way(tip) {
            if let Some(row) = row_of(articulation, joint, false)? {
                put(rows.next_back(), core::mem::take(&mut below).carry(open.0), open.1);
                open = (row, joint);
            }
            below = Placement::at_rest(articulation, joint)?.then(below);
        }
        put(rows.next(), above.then(below).carry(open.0), open.1);

        check_independent(articulation, sources.split_last().map_or(&[], |(_, moving)| moving))?;
        Chain::new(joints).map(|_| count)
    }
}

/// The lowest joint that both are, or descend from.
fn common_ancestor(articulation: &Articulation<'_>, mut a: u16, mut b: u16) -> Option<u16> {
    // A parent comes before its child, so the later of the two cannot be it.
    while a != b {
        (a, b) = (a.min(b), articulation.rig().parent(a.max(b))?);
    }
    Some(a)
}

fn motion<'a>(articulation: &Articulation<'a>, joint: u16) -> Option<&'a JointMotion> {
    articulation
        .motions()
        .get(usize::from(joint))
        .filter(|motion| motion.kind() != JointKind::Fixed)
}

/// A moving joint's row, at the origin. On the way towards a root its axis is reversed.
fn row_of(
    articulation: &Articulation<'_>,
    joint: u16,
    is_rising: bool,
) -> Result<Option<ChainJoint>> {
    let Some(motion) = motion(articulation, joint) else { return Ok(None) };
    let axis = if is_rising { -motion.axis } else { motion.axis };
    let narrowed =
        first_value(articulation, joint).and_then(|value| articulation.coupled_range(value));
    let (min, max) = narrowed.unwrap_or(motion.range());
    Ok(Some(match motion.kind() {
        JointKind::Hinge => ChainJoint::hinge(Vec3::ZERO, axis, Angle(min), Angle(max)),
        JointKind::Slide => ChainJoint::slide(Vec3::ZERO, axis, Fx(min), Fx(max)),
        JointKind::Ball if !is_rising => {
            ChainJoint::ball(Vec3::ZERO, axis, motion.cone, Angle(min), Angle(max))
        }
        _ => return Err(ErrorKind::InvalidLimit.at(&c"joint", joint.into())),
    }))
}

fn first_value(articulation: &Articulation<'_>, joint: u16) -> Option<u16> {
    articulation.value_range(joint).map(|values| values.start as u16)
}

fn put(slot: Option<(&mut ChainJoint, &mut u16)>, row: ChainJoint, joint: u16) {
    if let Some((slot, source)) = slot {
        (*slot, *source) = (row, joint);
    }
}

/// A chain moves each value on its own, so it cannot hold two that are coupled.
fn check_independent(articulation: &Articulation<'_>, moving: &[u16]) -> Result<()> {
    let on_way = |value: u16| {
        articulation.joint_of_value(value.into()).filter(|joint| moving.contains(joint))
    };
    let couplings = articulation.couplings();
    for row in couplings {
        let Some(follower) = on_way(row.follower) else { continue };
        let head = articulation.first_leader(row.follower);
        let is_kin = |other: u16| other != row.follower && articulation.first_leader(other) == head;
        let followers = couplings.iter().map(|other| other.follower);
        let mut kin = followers.chain([head]).filter(|&other| is_kin(other)).chain([row.leader]);
        let is_alone = kin.all(|value| on_way(value).is_none());
        ensure(is_alone, ErrorKind::Duplicate.at(&c"coupled joint", follower.into()))?;
    }
    Ok(())
}

/// One frame in another. A position that leaves the range saturates, and [`Chain::new`] refuses it.
#[derive(Clone, Copy, Default)]
struct Placement {
    position: Vec3,
    rotation: Quat,
}

impl Placement {
    fn at_rest(articulation: &Articulation<'_>, joint: u16) -> Result<Self> {
        let Some(row) = articulation.rig().joints().get(usize::from(joint)) else {
            return Ok(Self::default());
        };
        let rest = checked_local(&row.rest, joint.into())?;
        let is_unscaled =
            rest.scale.to_bits().iter().all(|bits| bits.abs_diff(Fx::ONE.0) <= SCALE_NOISE);
        ensure(is_unscaled, ErrorKind::OutOfRange.at(&c"scale of joint", joint.into()))?;
        Ok(Self { position: rest.position, rotation: rest.rotation })
    }

    fn then(self, inner: Self) -> Self {
        Self {
            position: self.position + self.rotation * inner.position,
            rotation: self.rotation.compose(inner.rotation),
        }
    }

    fn inverse(self) -> Self {
        let rotation = self.rotation.conjugate();
        Self { position: rotation * -self.position, rotation }
    }

    fn carry(self, mut row: ChainJoint) -> ChainJoint {
        (row.position, row.rotation) = (self.position, self.rotation);
        row
    }
}
