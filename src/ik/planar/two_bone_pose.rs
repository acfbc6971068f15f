//! Two-bone IK on a 2D skeleton, under any scale and either inheritance.

use super::ellipse::{Ellipse, fit_together};
use super::stretched::StretchedLimb;
use super::turning::{QuarterTurn, advance, check_mix};
use super::two_bone::Triangle;
use crate::error::{ErrorKind, Result, ensure};
use crate::ik::Report;
use crate::math::kernel::{Reciprocal, fit, mul, round_shift, shrink, sqrt_nearest};
use crate::math::work::V2;
use crate::math::{Angle, Fx, Vec2};
use crate::skeleton::{BonePose2, Fine, Frame2, Inheritance, NO_PARENT, Skeleton2};

/// The options of [`solve_two_bone2_pose`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct TwoBone2Options {
    /// Puts the upper segment at a negative angle from the line from root to target, not a
    /// positive one. Under matrix inheritance that is judged in the upper bone's parent's space,
    /// so a mirrored rig gives the mirrored pose.
    pub flip: bool,
    /// From 0, the incoming pose, to 1, the solved one (the default).
    pub mix: Fx,
}

impl TwoBone2Options {
    /// The defaults.
    pub const fn new() -> Self {
        Self { flip: false, mix: Fx::ONE }
    }
}

impl Default for TwoBone2Options {
    fn default() -> Self {
        Self::new()
    }
}

/// Rotates `upper` and its child `lower` so that the lower's tip meets a target in world space, or
/// comes as near as it can. The report is of the pose as written, after `mix`.
///
/// The upper segment runs to where the lower bone sits, whatever the upper's length. Only the two
/// rotations change, each by the shorter way; angle limits play no part.
///
/// ```
/// use sinew::ik::{TwoBone2Options, solve_two_bone2_pose};
/// use sinew::math::{Fx, Vec2};
/// use sinew::skeleton::{Bone2, BonePose2, Rig2, Skeleton2};
///
/// let length = Fx::from_int(50);
/// let bones = [Bone2::root(Vec2::ZERO, length), Bone2::child(0, Vec2::from_ints(50, 0), length)];
/// let mut pose = [BonePose2::default(); 2];
/// let mut arm = Skeleton2::at_rest(Rig2::new(&bones)?, &mut pose)?;
/// let target = Vec2::from_ints(60, 20);
/// assert!(solve_two_bone2_pose(&mut arm, 0, 1, target, &TwoBone2Options::new())?.reached());
/// # Ok::<(), sinew::Error>(())
/// ```
///
/// # Errors
/// `IndexOutOfRange`, `NotAdjacent`, `UpperSegmentZero`, `LowerSegmentZero`, `InvalidOption`,
/// `OutOfRange`, or `Singular` if a scale of 0 above the limb flattens its space.
pub fn solve_two_bone2_pose(
    skeleton: &mut Skeleton2<'_>,
    upper: u16,
    lower: u16,
    target: Vec2,
    options: &TwoBone2Options,
) -> Result<Report> {
    check_limb(skeleton, upper, lower, options)?;
    ensure(target.in_range(), ErrorKind::OutOfRange.of(&c"target"))?;
    let mut limb = Limb {
        parent: skeleton.frame(skeleton.rig().parent(upper).unwrap_or(NO_PARENT))?,
        bones: [*skeleton.bone(upper)?, *skeleton.bone(lower)?],
        inheritance: skeleton.rig().inheritance(),
        target: target.into(),
    };
    let report = limb.solve(options).map_err(|fault| {
        fault.at(&c"bone", if fault == ErrorKind::LowerSegmentZero { lower } else { upper }.into())
    })?;
    *skeleton.bone_mut(upper)? = limb.bones[0];
    *skeleton.bone_mut(lower)? = limb.bones[1];
    Ok(report)
}

pub(super) fn check_limb(
    skeleton: &Skeleton2<'_>,
    upper: u16,
    lower: u16,
    options: &TwoBone2Options,
) -> Result<()> {
    skeleton.bone(upper).and(skeleton.bone(lower))?;
    let adjacent = skeleton.rig().parent(lower) == Some(upper);
    ensure(adjacent, ErrorKind::NotAdjacent.at(&c"bone", lower.into()))?;
    check_mix(options.mix)
}

type Solved<T> = core::result::Result<T, ErrorKind>;

/// A copy of the two bones, so that a refusal leaves the pose alone.
struct Limb {
    parent: Frame2,
    bones: [BonePose2; 2],
    inheritance: Inheritance,
    target: Fine,
}

/// A limb with its upper bone unrotated, in a space where rotating that bone is a plain rotation:
/// its parent's under matrix inheritance, and else the world.
struct Shape {
    elbow: V2,
    /// The lower segment at each angle of the lower bone.
    lower: Ellipse,
    /// From the root. One far out of reach is brought nearer, and stays out of reach.
    target: V2,
    /// The rotation that the upper bone inherits in this space.
    base: Angle,
    /// The bits by which these lengths are coarser than a [`Fine`].
    shift: u32,
}

impl Limb {
    fn solve(&mut self, options: &TwoBone2Options) -> Solved<Report> {
        let incoming = self.bones;
        let shape = self.shape()?;
        let (upper, lower, in_reach) = shape.pose(options.flip, incoming[1].turn());
        // A target on the root only folds the limb.
        let upper = if shape.target == V2::ZERO { incoming[0].turn() } else { upper - shape.base };
        self.blend(&incoming, [upper, lower], Fx::ONE);

        if !in_reach && !self.parent.round {
            // The parent's space is stretched, so the nearest pose there is not the world's.
            let [root, _, tip] = self.joints().ok_or(ErrorKind::OutOfRange)?;
            let turning = QuarterTurn::within(&self.parent, self.inheritance).unwrap_or_default();
            let more = turning.swing(tip - root, self.target - root).best();
            self.blend(&incoming, [Angle(upper.0.wrapping_add(more.0)), lower], Fx::ONE);
        }
        self.blend(&incoming, self.bones.map(|bone| bone.turn()), options.mix);

        let joints = self.joints().filter(|joints| joints.iter().all(|j| j.to_vec().is_some()));
        let [root, elbow, tip] = joints.ok_or(ErrorKind::OutOfRange)?;
        let reach = (elbow - root).length() + (tip - elbow).length();
        Ok(Report::closed_form(Fine::rounded((self.target - tip).length()), Fine::rounded(reach)))
    }

    /// Sets the rotations a fraction `mix` of the shorter way from `incoming` to these angles.
    fn blend(&mut self, incoming: &[BonePose2; 2], turns: [Angle; 2], mix: Fx) {
        for ((bone, from), turn) in self.bones.iter_mut().zip(incoming).zip(turns) {
            bone.local.rotation = advance(from.local.rotation, from.turn().shortest_to(turn) * mix);
        }
    }

    /// The root, the elbow and the tip in the world.
    fn joints(&self) -> Option<[Fine; 3]> {
        let ([upper, lower], mut frame) = (&self.bones, self.parent);
        frame.descend(&upper.placement(), self.inheritance)?;
        let root = frame.origin;
        frame.descend(&lower.placement(), self.inheritance)?;
        Some([root, frame.origin, frame.point(lower.tip())?])
    }

    fn shape(&self) -> Solved<Shape> {
        let [upper, lower] = &self.bones;
        let by_matrix = self.inheritance == Inheritance::Matrix;
        let mut frame = self.parent;
        frame.descend(&upper.local, self.inheritance).ok_or(ErrorKind::OutOfRange)?;
        if !(lower.local.position.in_range() && lower.length.in_range()) {
            return Err(ErrorKind::OutOfRange);
        }

        // The upper's scale in this space. By components it does not skew the lower's angle.
        let scale = frame.scale;
        let lower_scale = if by_matrix { scale } else { V2::new(scale.x, scale.x) };
        let radius = |scale: i32| {
            let scale = fit(round_shift(mul(scale, lower.local.scale.x.0), 16));
            scale.map(|scale| mul(scale, lower.length.0) >> 8).ok_or(ErrorKind::OutOfRange)
        };
        let Vec2 { x, y } = lower.local.position;
        let ([elbow, radii], shift) = fit_together([
            [mul(scale.x, x.0) >> 8, mul(scale.y, y.0) >> 8],
            [radius(lower_scale.x)?, radius(lower_scale.y)?],
        ]);
        if elbow == V2::ZERO {
            return Err(ErrorKind::UpperSegmentZero);
        } else if radii == V2::ZERO {
            return Err(ErrorKind::LowerSegmentZero);
        }
        // Rounding must not make an ellipse of a mirrored circle.
        let radius_y =
            if lower_scale.y == lower_scale.x.wrapping_neg() { -radii.x } else { radii.y };

        let offset = self.target - frame.origin;
        let target = if offset.length() < 1 << Fine::EXTRA_BITS {
            [0; 2]
        } else if by_matrix {
            local_offset(&self.parent, offset).ok_or(ErrorKind::Singular)?
        } else {
            [offset.x, offset.y]
        };
        Ok(Shape {
            elbow,
            lower: Ellipse { start: V2::new(radii.x, 0), side: V2::new(0, radius_y) },
            target: V2::along(target.map(|component| component >> shift)),
            base: self.parent.rotation.wrapped(),
            shift,
        })
    }
}

impl Shape {
    /// The least clearance that a folded limb keeps. Exactly half a turn has no side, so `mix` could
    /// fold it the wrong way. The tip moves by 1/16 bit or 2⁻²⁵ of the reach, whichever is less.
    fn ajar(&self, upper: i32, lower: i32) -> i64 {
        let hole = (upper - lower).abs();
        (i64::from(hole) << (Fine::EXTRA_BITS - 3) >> self.shift)
            .min(mul(hole, upper + lower) >> 24)
    }

    /// The upper's angle and the lower's, and whether the target is within reach.
    fn pose(&self, flip: bool, present_lower: Angle) -> (Angle, Angle, bool) {
        let (radius_x, radius_y) = (self.lower.start.x, self.lower.side.y);
        let mirrored = (radius_x < 0) != (radius_y < 0);
        // The lower's angle that lines it up with the upper segment.
        let straight =
            V2::along([mul(self.elbow.x, radius_y), mul(self.elbow.y, radius_x)]).angle();
        let straight = if mirrored { straight + Angle::HALF_TURN } else { straight };

        if radius_x.abs() == radius_y.abs() {
            // A hair off each length, so that rounding cannot bend a limb that is at full reach.
            let lengths = [sqrt_nearest(self.elbow.length_squared()) as i32, radius_x.abs()];
            let [upper, lower] = lengths.map(|length| length - (length >> 23));
            let limb = Triangle::solve(upper, lower, self.target, flip, self.ajar(upper, lower));
            let bend = if mirrored { -limb.bend } else { limb.bend };
            return (limb.upper - self.elbow.angle(), straight + bend, limb.miss == 0);
        }

        let signed = |bend: Angle| if flip == mirrored { -bend } else { bend };
        let side = self.lower.at(straight + signed(Angle::QUARTER_TURN));
        let lower = Ellipse { start: self.lower.at(straight), side };
        let limb = StretchedLimb { elbow: self.elbow, lower };
        let present = signed(straight.shortest_to(present_lower));
        let (bend, in_reach) = limb.bend_for(self.target.length(), present);
        (self.target.angle() - limb.tip(bend).angle(), straight + signed(bend), in_reach)
    }
}

/// A world offset in a frame's own space, saturated. `None` if the frame is flat.
fn local_offset(frame: &Frame2, offset: Fine) -> Option<[i64; 2]> {
    let determinant = frame.determinant();
    let inverse = Reciprocal::of(determinant.unsigned_abs())?;
    let ([x, y], shift) = shrink([offset.x, offset.y]);
    let offset = if determinant < 0 { -V2::new(x, y) } else { V2::new(x, y) };
    let cofactors = [offset.cross_wide(frame.axes[1]), frame.axes[0].cross_wide(offset)];
    Some(cofactors.map(|cofactor| inverse.times_wide(cofactor, 24 + shift as i32)))
}
