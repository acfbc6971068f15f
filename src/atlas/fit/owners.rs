//! Which joint's chart each triangle goes to.

use core::cmp::Reverse;

use crate::Stream;
use crate::atlas::Cylinder;
use crate::atlas::carry::blend;
use crate::atlas::cylinder::nearest;
use crate::error::{ErrorKind, Result, ensure};
use crate::math::Vec3;
use crate::mesh::{FULL_WEIGHT, Influences, Mesh};

/// How triangles are shared out among the joints.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub enum Owners<'a> {
    /// A triangle goes to the joint with the most weight on its corners; of equals, the lowest.
    Strongest(&'a Influences<'a>),
    /// A vertex goes to the nearest segment from a parent to its joint, and a triangle to the joint
    /// of two of its corners, or else to the segment nearest its middle.
    NearestSegment,
    /// The joint of each vertex. A triangle goes to the joint of two of its corners, or else to
    /// that of its first.
    Named(Stream<'a, u16>),
}

impl Owners<'_> {
    #[inline(never)]
    pub(super) fn check(&self, vertex_count: usize, joint_count: usize) -> Result<()> {
        match self {
            Self::Strongest(influences) => {
                ensure(
                    influences.len() == vertex_count,
                    ErrorKind::LengthMismatch.of(&c"influences"),
                )?;
                influences.check(joint_count)
            }
            Self::NearestSegment => Ok(()),
            Self::Named(joints) => {
                ensure(
                    joints.len() == vertex_count,
                    ErrorKind::LengthMismatch.of(&c"vertex joints"),
                )?;
                match joints.iter().position(|joint| usize::from(joint) >= joint_count) {
                    Some(vertex) => Err(ErrorKind::IndexOutOfRange.at(&c"joint of vertex", vertex)),
                    None => Ok(()),
                }
            }
        }
    }

    /// Writes each triangle's joint. `scratch` has a word for each vertex.
    #[inline(never)]
    pub(super) fn assign(
        &self,
        mesh: Mesh<'_>,
        segments: &[Cylinder],
        scratch: &mut [u32],
        owners: &mut [u16],
    ) {
        if let Self::NearestSegment = self {
            for (slot, position) in scratch.iter_mut().zip(mesh.positions().iter()) {
                *slot = nearest(segments, position).unwrap_or(0).into();
            }
        }
        for (triangle, (owner, &corners)) in owners.iter_mut().zip(mesh.triangles()).enumerate() {
            let corners = corners.map(|vertex| vertex as usize);
            let chosen = match self {
                Self::Strongest(influences) => strongest_joint(influences, corners),
                Self::Named(joints) => {
                    let joints = corners.map(|vertex| joints.get(vertex));
                    majority(joints).or(joints[0])
                }
                Self::NearestSegment => {
                    majority(corners.map(|vertex| scratch.get(vertex).map(|&joint| joint as u16)))
                        .or_else(|| nearest(segments, middle(mesh.corners(triangle)?)))
                }
            };
            *owner = chosen.unwrap_or(0);
        }
    }
}

fn middle(corners: [Vec3; 3]) -> Vec3 {
    Vec3::from_bits(blend(corners.map(Vec3::to_bits), [FULL_WEIGHT / 3; 3]))
}

fn majority([a, b, c]: [Option<u16>; 3]) -> Option<u16> {
    if a == b || a == c { a } else { b.filter(|_| b == c) }
}

/// The joint with the greatest sum of weights over a triangle's corners; of equals, the first.
pub(crate) fn strongest_joint(influences: &Influences<'_>, corners: [usize; 3]) -> Option<u16> {
    let mut sums = heapless::Vec::<(u32, Reverse<u16>), 24>::new();
    for vertex in corners {
        for influence in influences.of(vertex) {
            match sums.iter_mut().find(|(_, joint)| joint.0 == influence.joint) {
                Some((sum, _)) => *sum += u32::from(influence.weight),
                None => _ = sums.push((influence.weight.into(), Reverse(influence.joint))),
            }
        }
    }
    sums.iter().max().map(|&(_, Reverse(joint))| joint)
}
