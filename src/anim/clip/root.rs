//! Root motion: the travel of one joint over the ground, taken out of a clip.
//!
//! The joint's *travel* at a time is the move along the ground, and the rotation about the vertical, that
//! carry it there from the clip's start. A pose is its travel applied to the pose in place. So an
//! entity that gathers the travel, and shows the pose in place, shows the clip as it was made.

use super::Clip;
use super::sample::Sample;
use crate::anim::Playback;
use crate::error::{Error, ErrorKind, Result, ensure};
use crate::math::kernel::atan2;
use crate::math::work::V3;
use crate::math::{Affine3, Angle, Dir3, Quat, Transform3, Vec3};
use crate::skeleton::Rig3;

const TOO_FAR: Error = ErrorKind::OutOfRange.of(&c"root motion");

/// Which of a root joint's motion moves the whole character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct RootOptions {
    /// The vertical, in model space: +y by default. Motion along it stays in the pose.
    pub up: Dir3,
    /// Whether the joint's rotation about `up` turns the character, as it does by default. Turn it
    /// off for hips that only sway, and for a cartwheel, which has no heading when upside down.
    pub extract_heading: bool,
}

impl RootOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self { up: Dir3::Y, extract_heading: true }
    }
}

impl Default for RootOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// How a character moves between two times: first along `translation`, and then about itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct RootMotion {
    /// The move along the ground, in the character's model space as it is at the first time.
    pub translation: Vec3,
    /// The right-handed rotation about `up`, within half a turn.
    pub heading: Angle,
}

impl RootMotion {
    const NONE: Self = Self { translation: Vec3::ZERO, heading: Angle::ZERO };

    fn carry(self, up: Dir3, point: Vec3) -> Result<Vec3> {
        let turned = Quat::from_axis_angle(up, self.heading) * point;
        turned.checked_add(self.translation).filter(|moved| moved.in_range()).ok_or(TOO_FAR)
    }

    /// This motion, and then `next` from where it ends.
    fn then(self, up: Dir3, next: Self) -> Result<Self> {
        let heading = (self.heading + next.heading).wrapped();
        Ok(Self { translation: self.carry(up, next.translation)?, heading })
    }

    fn reversed(self, up: Dir3) -> Self {
        let heading = (-self.heading).wrapped();
        Self { translation: Quat::from_axis_angle(up, heading) * -self.translation, heading }
    }

    /// This motion `count` times over, by doubling.
    fn repeated(mut self, up: Dir3, mut count: u64) -> Result<Self> {
        let mut total = Self::NONE;
        while count != 0 {
            if count % 2 == 1 {
                total = total.then(up, self)?;
            }
            count /= 2;
            if count != 0 {
                self = self.then(up, self)?;
            }
        }
        Ok(total)
    }
}

/// A root joint in one clip, and where it starts.
struct Traveller<'a> {
    clip: &'a Clip<'a>,
    rig: &'a Rig3<'a>,
    root: u16,
    options: RootOptions,
    start: Transform3,
}

impl<'a> Traveller<'a> {
    fn new(
        clip: &'a Clip<'a>,
        rig: &'a Rig3<'a>,
        root: u16,
        options: &RootOptions,
    ) -> Result<Self> {
        ensure(rig.joints().len() == clip.joint_count(), ErrorKind::LengthMismatch.of(&c"rig"))?;
        let exists = usize::from(root) < clip.joint_count();
        ensure(exists, ErrorKind::IndexOutOfRange.at(&c"joint", root.into()))?;
        let up =
            V3::from(options.up).checked_direction().ok_or(ErrorKind::ZeroLength.of(&c"up"))?;
        let options = RootOptions { up: up.to_dir(), ..*options };
        let mut traveller = Self { clip, rig, root, options, start: Transform3::IDENTITY };
        traveller.start = traveller.placement(0)?;
        Ok(traveller)
    }

    /// The joint in model space. Only it and its ancestors are decoded.
    #[inline(never)]
    fn placement(&self, time_us: i64) -> Result<Transform3> {
        let mut world = Affine3::IDENTITY;
        for joint in self.rig.path_to_root(self.root).map(usize::from) {
            let mut local = [Transform3::IDENTITY];
            let (tables, time_us) = (&self.clip.tables, time_us as u32);
            Sample { tables, time_us, first_joint: joint, pose: &mut local }.write();
            let local = local[0].to_affine().map_err(|error| error.kind().at(&c"joint", joint))?;
            ensure(world.place_under(&local), ErrorKind::OutOfRange.at(&c"joint", joint))?;
        }
        match self.options.extract_heading {
            true => Transform3::from_affine(&world),
            false => Ok(Transform3::from_position(world.translation())),
        }
    }

    /// The travel from the start of the clip to a time within it.
    fn travel(&self, time_us: i64) -> Result<RootMotion> {
        let (now, up) = (self.placement(time_us)?, self.options.up);
        // The twist of the rotation since the start: the part of it that is about the vertical.
        let rotation = now.rotation.compose(self.start.rotation.conjugate());
        let half_angle = atan2(rotation.vector().dot(up.into()), rotation.w.to_bits());
        let heading = Angle::from_bits(2 * half_angle).wrapped();
        let turned = RootMotion { heading, ..RootMotion::NONE }.carry(up, self.start.position)?;
        let moved = now.position.checked_sub(turned).filter(|moved| moved.in_range());
        let translation = V3::from(moved.ok_or(TOO_FAR)?).across(up.into()).to_vec();
        Ok(RootMotion { translation, heading })
    }
}

impl Clip<'_> {
    /// How the joint `root` moves the character from one time to another, which may be earlier or any
    /// number of laps away. It is the rig's root, or the hips if that stays behind. Show the character
    /// with [`Self::sample_in_place`].
    ///
    /// # Errors
    /// `LengthMismatch` for another rig; `IndexOutOfRange`; `ZeroLength` for `up`; `Singular` if the
    /// joint turns the character and has a scale of 0; `OutOfRange` past ±16384.
    pub fn root_motion(
        &self,
        rig: &Rig3<'_>,
        root: u16,
        options: &RootOptions,
        from_us: i64,
        to_us: i64,
        playback: Playback,
    ) -> Result<RootMotion> {
        let (traveller, duration_us) =
            (Traveller::new(self, rig, root, options)?, self.duration_us());
        let (from, to) =
            (playback.locate(from_us, duration_us), playback.locate(to_us, duration_us));
        let up = traveller.options.up;
        let mut motion = traveller.travel(from.time_us)?.reversed(up);
        if from.lap != to.lap {
            let lap = traveller.travel(duration_us)?;
            let lap = if to.lap < from.lap { lap.reversed(up) } else { lap };
            motion = motion.then(up, lap.repeated(up, to.lap.abs_diff(from.lap))?)?;
        }
        motion.then(up, traveller.travel(to.time_us)?)
    }

    /// [`Self::sample`] without the travel that [`Self::root_motion`] reports: the root joint stays
    /// over the place where it starts. It still rises, falls and leans.
    ///
    /// # Errors
    /// Those of both; `Singular` also if a joint above the root joint has a scale of 0. The pose may
    /// then hold the plain sample.
    pub fn sample_in_place(
        &self,
        rig: &Rig3<'_>,
        root: u16,
        options: &RootOptions,
        time_us: i64,
        playback: Playback,
        pose: &mut [Transform3],
    ) -> Result<()> {
        let traveller = Traveller::new(self, rig, root, options)?;
        let up = traveller.options.up;
        let back =
            traveller.travel(playback.locate(time_us, self.duration_us()).time_us)?.reversed(up);
        self.sample(time_us, playback, pose)?;
        let above = match rig.parent(root) {
            Some(parent) => rig.world_matrix(pose, parent)?,
            None => Affine3::IDENTITY,
        };
        let singular = ErrorKind::Singular.at(&c"joint", root.into());
        let inverse = above.inverse().ok_or(singular)?;
        let axis = inverse.transform_direction(up).ok_or(singular)?;
        let angle = if above.is_mirrored() { -back.heading } else { back.heading };
        if let Some(local) = pose.get_mut(usize::from(root)) {
            let place = back.carry(up, above.transform_point(local.position))?;
            local.position = inverse.checked_transform_point(place).ok_or(TOO_FAR)?;
            local.rotation = Quat::from_axis_angle(axis, angle) * local.rotation;
        }
        Ok(())
    }
}
