//! A rig, a pose and a place in the world: what forward kinematics and the solvers work on.

use super::{BonePose2, Fine, Frame2, Inheritance, Node2, Rig2};
use crate::error::{Error, ErrorKind, Result, ensure};
use crate::math::{Affine2, Angle, Fx, Transform2, Vec2};
use crate::skeleton::NO_PARENT;

/// An offset as a length and a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct Polar {
    /// The length, saturated.
    pub length: Fx,
    /// The direction, from -180 to 180 degrees; 0 for a length of 0.
    pub angle: Angle,
}

/// A 2D rig in one pose. It only borrows the two, so it costs next to nothing to make each frame.
///
/// ```
/// use sinew::math::{Angle, Fx, Vec2};
/// use sinew::skeleton::{Bone2, BonePose2, Rig2, Skeleton2};
///
/// static ARM: [Bone2; 2] = [
///     Bone2::root(Vec2::ZERO, Fx::from_int(50)),
///     Bone2::child(0, Vec2::from_ints(50, 0), Fx::from_int(40)),
/// ];
///
/// let mut pose = [BonePose2::default(); 2];
/// let mut arm = Skeleton2::at_rest(Rig2::new(&ARM)?, &mut pose)?;
/// arm.bone_mut(1)?.angle = Angle::degrees(90);
/// assert_eq!(arm.world_tip(1)?, Vec2::from_ints(50, 40));
/// # Ok::<(), sinew::Error>(())
/// ```
#[derive(Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct Skeleton2<'a> {
    rig: Rig2<'a>,
    pose: &'a mut [BonePose2],
    transform: Transform2,
    /// Each bone's name and handle if an editor holds the rig, else nothing.
    nodes: &'a [Node2],
}

impl<'a> Skeleton2<'a> {
    /// The rig in the pose as it stands, at the world's origin.
    ///
    /// # Errors
    /// `LengthMismatch` unless `pose` has one element for each bone.
    pub fn new(rig: Rig2<'a>, pose: &'a mut [BonePose2]) -> Result<Self> {
        rig.check_pose(pose).map(|()| Self::from_parts(rig, pose, &[]))
    }

    /// The same, after writing the rest pose.
    ///
    /// # Errors
    /// `LengthMismatch`.
    pub fn at_rest(rig: Rig2<'a>, pose: &'a mut [BonePose2]) -> Result<Self> {
        rig.rest_pose(pose).map(|()| Self::from_parts(rig, pose, &[]))
    }

    pub(crate) fn from_parts(rig: Rig2<'a>, pose: &'a mut [BonePose2], nodes: &'a [Node2]) -> Self {
        Self { rig, pose, transform: Transform2::IDENTITY, nodes }
    }

    /// The same skeleton somewhere else. Its roots inherit from `transform`.
    #[must_use]
    pub const fn with_transform(mut self, transform: Transform2) -> Self {
        self.transform = transform;
        self
    }

    /// Where the skeleton lies in the world.
    pub const fn transform(&self) -> Transform2 {
        self.transform
    }

    /// The rig.
    pub const fn rig(&self) -> Rig2<'a> {
        self.rig
    }

    /// The number of bones.
    pub const fn bone_count(&self) -> usize {
        self.pose.len()
    }

    /// Every bone's pose.
    pub const fn pose(&self) -> &[BonePose2] {
        self.pose
    }

    /// Every bone's pose, to change.
    pub const fn pose_mut(&mut self) -> &mut [BonePose2] {
        self.pose
    }

    /// One bone's pose.
    ///
    /// # Errors
    /// `IndexOutOfRange`.
    pub fn bone(&self, bone: u16) -> Result<&BonePose2> {
        self.pose.get(usize::from(bone)).ok_or(no_such(bone))
    }

    /// One bone's pose, to set its transform, its pose angle or its length.
    ///
    /// # Errors
    /// `IndexOutOfRange`.
    pub fn bone_mut(&mut self, bone: u16) -> Result<&mut BonePose2> {
        self.pose.get_mut(usize::from(bone)).ok_or(no_such(bone))
    }

    /// The first bone with this name.
    pub fn find(&self, name: &str) -> Option<u16> {
        let edited = self.nodes.iter().position(|node| node.name.answers_to(name));
        edited.map(|index| index as u16).or_else(|| self.rig.find(name))
    }

    /// Puts one bone back to its rest transform and zeroes its pose angle. Its length stays.
    ///
    /// # Errors
    /// `IndexOutOfRange`.
    pub fn reset(&mut self, bone: u16) -> Result<()> {
        let rest = self.rig.bones().get(usize::from(bone)).ok_or(no_such(bone))?;
        self.bone_mut(bone).map(|pose| pose.reset(rest))
    }

    /// [`Self::reset`] for every bone.
    pub fn reset_all(&mut self) {
        self.pose.iter_mut().zip(self.rig.bones()).for_each(|(pose, bone)| pose.reset(bone));
    }

    /// Writes each bone's world matrix.
    ///
    /// # Errors
    /// `LengthMismatch`; or `OutOfRange` with the bone's index. That is found as it works, so the
    /// matrices before that bone have been written.
    pub fn forward_kinematics(&self, world: &mut [Affine2]) -> Result<()> {
        ensure(world.len() == self.pose.len(), ErrorKind::LengthMismatch.of(&c"world"))?;
        let (mut frame, mut framed) = (self.frame(NO_PARENT)?, NO_PARENT);
        for (index, bone) in (0..NO_PARENT).zip(self.rig.bones()) {
            if bone.parent != framed {
                // A matrix does not hold the sums and products that components inherit.
                frame = match (world.get(usize::from(bone.parent)), self.rig.inheritance()) {
                    (Some(parent), Inheritance::Matrix) => Frame2::of_matrix(parent),
                    _ => self.frame(bone.parent)?,
                };
            }
            self.descend(&mut frame, index)?;
            framed = index;
            if let Some(slot) = world.get_mut(usize::from(index)) {
                *slot = frame.to_matrix().ok_or(Self::out_of_range(index))?;
            }
        }
        Ok(())
    }

    /// One bone's world matrix, with no buffer. Its last bits can differ from those of
    /// [`Self::forward_kinematics`].
    ///
    /// # Errors
    /// `IndexOutOfRange` or `OutOfRange`.
    pub fn world_matrix(&self, bone: u16) -> Result<Affine2> {
        self.bone(bone)?;
        self.frame(bone)?.to_matrix().ok_or(Self::out_of_range(bone))
    }

    /// Where a bone's tip lies in the world.
    ///
    /// # Errors
    /// `IndexOutOfRange` or `OutOfRange`.
    pub fn world_tip(&self, bone: u16) -> Result<Vec2> {
        let tip = self.bone(bone)?.tip();
        self.frame(bone)?.point(tip).and_then(Fine::to_vec).ok_or(Self::out_of_range(bone))
    }

    /// The world length and direction of an offset in a bone's space.
    ///
    /// # Errors
    /// `IndexOutOfRange` or `OutOfRange`.
    pub fn world_offset(&self, bone: u16, offset: Vec2) -> Result<Polar> {
        self.bone(bone)?;
        let offset =
            self.frame(bone)?.offset(offset).ok_or(ErrorKind::OutOfRange.of(&c"offset"))?;
        Ok(Polar { length: Fine::rounded(offset.length()), angle: offset.angle() })
    }

    /// A bone's frame, or for `NO_PARENT` the skeleton's own.
    #[inline(never)]
    pub(crate) fn frame(&self, bone: u16) -> Result<Frame2> {
        let mut frame = Frame2::WORLD;
        let placed = frame.descend(&self.transform, self.rig.inheritance());
        placed.ok_or(ErrorKind::OutOfRange.of(&c"transform"))?;

        // Links lead upwards and frames are built downwards, so the path is turned round in pieces.
        let mut piece = [0; 16];
        let mut left = self.rig.path_to_root(bone).count();
        while left > 0 {
            let count = left.min(piece.len());
            left -= count;
            let path = self.rig.path_to_root(bone).skip(left);
            piece.iter_mut().zip(path).for_each(|(slot, ancestor)| *slot = ancestor);
            for &ancestor in piece.iter().take(count).rev() {
                self.descend(&mut frame, ancestor)?;
            }
        }
        Ok(frame)
    }

    /// Turns the frame of a bone's parent into the bone's own.
    fn descend(&self, frame: &mut Frame2, bone: u16) -> Result<()> {
        let local = self.bone(bone)?.placement();
        frame.descend(&local, self.rig.inheritance()).ok_or(Self::out_of_range(bone))
    }

    /// A number that stays with a bone through edits. Without an editor, that is its index.
    pub(crate) fn handle(&self, bone: u16) -> u32 {
        self.nodes.get(usize::from(bone)).map_or(bone.into(), |node| node.id.to_bits())
    }

    /// The bone that has a [`Self::handle`].
    pub(crate) fn bone_with(&self, handle: u32) -> Option<u16> {
        let index = match self.nodes {
            [] => Some(handle as usize).filter(|&index| index < self.pose.len()),
            nodes => nodes.iter().position(|node| node.id.to_bits() == handle),
        };
        index.map(|index| index as u16)
    }

    pub(crate) const fn out_of_range(bone: u16) -> Error {
        ErrorKind::OutOfRange.at(&c"bone", bone as usize)
    }
}

const fn no_such(bone: u16) -> Error {
    ErrorKind::IndexOutOfRange.at(&c"bone", bone as usize)
}
