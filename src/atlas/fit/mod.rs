//! A cylinder for each joint and a joint for each triangle.

mod capsule;
mod owners;
mod patch;

pub use owners::Owners;
pub(crate) use owners::strongest_joint;
use patch::Patch;

use super::groups::{Groups, take};
use super::split::MAX_TRIANGLES;
use super::{Cylinder, unwrap_scratch_len};
use crate::error::{ErrorKind, Result, ensure};
use crate::math::kernel::ONE;
use crate::math::work::V3;
use crate::math::{Affine3, Dir3, Fx, Unit};
use crate::mesh::{Bones, Mesh};
use crate::skeleton::BindPose;

/// How a joint's axis is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub enum ChartAxis {
    /// Towards the joint's children and through its surface, which v spans, ends included.
    #[default]
    Fitted,
    /// From the parent to the joint, with v clamped to that segment.
    Segment,
}

/// The options of [`fit_charts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct ChartOptions {
    /// How each axis is chosen.
    pub axis: ChartAxis,
    /// How finely a fitted axis is moved to leave more surface usable, from 0 to 8; 4 by default.
    /// At 0 it keeps the bone's direction and its first place.
    pub refinement: u32,
}

impl ChartOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self { axis: ChartAxis::Fitted, refinement: 4 }
    }
}

impl Default for ChartOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// Writes a cylinder for each joint and the joint of each triangle, which together make
/// [`Charts`](super::Charts). `scratch` has [`unwrap_scratch_len`] words.
///
/// The cut lies towards the joint's own +x, or its +z where the axis is within 45° of its x axis.
///
/// # Errors
/// `InvalidOption`, `TooLarge`, `LengthMismatch`, `BufferTooSmall`; `IndexOutOfRange` or
/// `WeightSum` with the vertex's index.
#[inline(never)]
pub fn fit_charts(
    mesh: &Mesh<'_>,
    pose: &BindPose<'_>,
    owners: Owners<'_>,
    options: &ChartOptions,
    scratch: &mut [u32],
    cylinders: &mut [Cylinder],
    triangle_owners: &mut [u16],
) -> Result<()> {
    let (vertex_count, triangle_count) = (mesh.positions().len(), mesh.triangles().len());
    let joint_count = usize::from(pose.joint_count());
    ensure(options.refinement <= 8, ErrorKind::InvalidOption.of(&c"refinement"))?;
    ensure(triangle_count <= MAX_TRIANGLES, ErrorKind::TooLarge.of(&c"mesh"))?;
    ensure(cylinders.len() == joint_count, ErrorKind::LengthMismatch.of(&c"cylinders"))?;
    ensure(triangle_owners.len() == triangle_count, ErrorKind::LengthMismatch.of(&c"owners"))?;
    let needed = unwrap_scratch_len(vertex_count, triangle_count, joint_count);
    ensure(scratch.len() >= needed, ErrorKind::BufferTooSmall.of(&c"scratch"))?;
    owners.check(vertex_count, joint_count)?;

    let mut scratch = &mut *scratch;
    let bones = Hierarchy::new(*pose, &mut scratch);
    for (joint, cylinder) in (0..u16::MAX).zip(cylinders.iter_mut()) {
        *cylinder = bones.segment(joint);
    }
    owners.assign(*mesh, cylinders, scratch, triangle_owners);
    if options.axis == ChartAxis::Fitted {
        let owner_of = |triangle: usize| triangle_owners.get(triangle).copied();
        let by_joint = Groups::sorted(&mut scratch, joint_count, triangle_count, &owner_of);
        for (joint, cylinder) in (0..u16::MAX).zip(cylinders) {
            let Some(patch) = &Patch::new(mesh, by_joint.members(joint)) else {
                cylinder.bottom = Unit::ZERO;
                continue;
            };
            let bone =
                bones.direction(joint).unwrap_or_else(|| patch.long_axis(cylinder.axis.into()));
            *cylinder = capsule::fitted(patch, bone, bones.frame(joint), options.refinement);
        }
    }
    Ok(())
}

/// The links between joints, both ways. Those of a skin of siblings are inferred.
struct Hierarchy<'a> {
    pose: BindPose<'a>,
    parents: &'a [u32],
    children: Groups<'a>,
}

impl<'a> Hierarchy<'a> {
    /// Takes three words for each joint.
    #[inline(never)]
    fn new(pose: BindPose<'a>, scratch: &mut &'a mut [u32]) -> Self {
        let count = usize::from(pose.joint_count());
        let (bones, parents) = (Bones::of(pose), take(scratch, count));
        for (joint, parent) in (0..u16::MAX).zip(parents.iter_mut()) {
            *parent = bones.parent(joint).unwrap_or(u16::MAX).into();
        }
        let parent_of = |joint: usize| parents.get(joint).map(|&parent| parent as u16);
        let children = Groups::sorted(scratch, count, count, &parent_of);
        Self { pose, parents, children }
    }

    fn frame(&self, joint: u16) -> &'a Affine3 {
        self.pose.frame(joint).unwrap_or(&Affine3::IDENTITY)
    }

    fn position(&self, joint: u16) -> Option<V3> {
        self.pose.position(joint).map(V3::from)
    }

    /// The offset of a joint from its parent.
    fn link(&self, joint: u16) -> Option<V3> {
        Some(self.position(joint)? - self.position(*self.parents.get(usize::from(joint))? as u16)?)
    }

    /// Towards the children, unless they lie on the joint or all round it; else from the parent.
    #[inline(never)]
    fn direction(&self, joint: u16) -> Option<V3> {
        let (mut sum, mut longest) = ([0; 3], 0);
        for link in self.children.members(joint).iter().filter_map(|&child| self.link(child as u16))
        {
            sum.iter_mut().zip(link.to_array()).for_each(|(sum, part)| *sum += i64::from(part));
            longest = longest.max(link.length());
        }
        // A few least significant bits are only the rounding of two joints at one place.
        let clear = |offset: [i64; 3], least: u32| {
            let long = offset.iter().any(|part| part.abs() > i64::from(least.max(4)));
            V3::along(offset).direction().filter(|_| long)
        };
        clear(sum, longest / 4).or_else(|| clear(self.link(joint)?.to_array().map(i64::from), 0))
    }

    /// The cylinder from the parent to the joint. A root's has no length, and the joint's own +y.
    #[inline(never)]
    fn segment(&self, joint: u16) -> Cylinder {
        let (frame, link) = (self.frame(joint), self.link(joint).unwrap_or_default());
        let own = || (frame.axes()[1].direction().unwrap_or(Dir3::Y.into()), 0);
        let (axis, length) = link.split().unwrap_or_else(own);
        Cylinder {
            start: (V3::from(frame.translation()) - link).to_vec(),
            axis: axis.to_dir(),
            cut: cut_across(axis, frame).to_dir(),
            length: Fx::saturating_from_unsigned(length),
            bottom: Unit::ONE,
            ..Cylinder::default()
        }
    }
}

/// The direction of the cut: the joint's own +x or else its +z, made square to the axis.
fn cut_across(axis: V3, joint: &Affine3) -> V3 {
    /// Just under sin 45°, so that one of two square directions always passes.
    const CLEAR: u32 = ONE as u32 / 10 * 7;
    let [x, _, z] = joint.axes();
    let square = |own: V3| own.direction()?.across(axis).split().filter(|found| found.1 >= CLEAR);
    square(x).or_else(|| square(z)).map_or_else(|| axis.perpendicular(), |(cut, _)| cut)
}
