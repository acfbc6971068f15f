//! Binding in one call, or in stages that threads can share.

use core::ops::Range;

use super::bones::Bones;
use super::field::{SOLID, is_body};
use super::options::{BindMethod, BindOptions, check_room};
use super::point::{store, to_grid};
use super::ranks::{self, NO_RANK};
use super::scratch::{Parts, Plan, Prepared};
use super::skeleton::{CONTROL, DEFORMING, LAID, LEFT_OUT, MEASURED, Skeleton};
use super::words::Table;
use super::{geodesic, heat, solid, surface};
use crate::error::{ErrorKind, Result, ensure};
use crate::image::VoxelGrid;
use crate::math::Fx;
use crate::mesh::{InfluencesMut, Mesh};
use crate::skeleton::BindPose;

/// Weights a mesh to a skeleton, by the [`BindMethod`] that the options name.
///
/// Any triangle soup will do: open, self-crossing, in loose parts or split along seams. Every
/// vertex gets weights, and vertices at one position get the same ones. The joints in `left_out`
/// get none, and nor do [controls](Binder::is_control). `scratch` holds at least
/// [`bind_scratch_len`](super::bind_scratch_len) words.
///
/// ```
/// use sinew::math::{Affine3, Vec3};
/// use sinew::mesh::*;
/// use sinew::skeleton::{BindPose, NO_PARENT};
///
/// // A strip up the y axis, with a joint at its foot and one half-way up.
/// let positions = [(-1, 0), (1, 0), (1, 8), (-1, 8)].map(|(x, y)| Vec3::from_ints(x, y, 0));
/// let mesh = Mesh::new(&positions, &[[0, 1, 2], [0, 2, 3]])?;
/// let frames = [0, 4].map(|y| Affine3::from_translation(Vec3::from_ints(0, y, 0)));
/// let pose = BindPose::new(&[NO_PARENT, 0], &frames)?;
///
/// let options = BindOptions::new();
/// let mut scratch = vec![0; bind_scratch_len(&mesh, 2, &options)?];
/// let (mut joints, mut weights) = ([[0; 4]; 4], [[0; 4]; 4]);
/// let out = &mut InfluencesMut::new(&mut joints, &mut weights)?;
/// bind(&mesh, &pose, &[], &options, &mut scratch, out)?;
/// assert_eq!(joints.map(|set| set[0]), [0, 0, 1, 1]);
/// # Ok::<(), sinew::Error>(())
/// ```
///
/// # Errors
/// As for [`Binder::new`] and [`Binder::write`].
pub fn bind(
    mesh: &Mesh<'_>,
    pose: &BindPose<'_>,
    left_out: &[u16],
    options: &BindOptions,
    scratch: &mut [u32],
    out: &mut InfluencesMut<'_>,
) -> Result<()> {
    options.check()?;
    check_room(out, mesh.positions().len(), options.max_influences)?;
    prepare(mesh, pose, [left_out, &[]], options, scratch)?;
    finish(scratch, out)
}

#[inline(never)]
fn finish(scratch: &mut [u32], out: &mut InfluencesMut<'_>) -> Result<()> {
    let mut binder = Binder::from_words(scratch)?;
    binder.measure(0..binder.plan.joint_count)?;
    binder.write(0..binder.plan.vertex_count, out)
}

/// [`bind`] in stages: voxelise once, [`measure`](Self::measure) every joint, and then
/// [`write`](Self::write) the vertices.
///
/// Its words hold all that it knows. To share the work, give each thread a copy of them and some of
/// the joints, and [`merge`](Self::merge) the copies. The weights do not depend on the split.
#[derive(Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct Binder<'a> {
    plan: Plan,
    words: &'a mut [u32],
}

impl<'a> Binder<'a> {
    /// Voxelises the mesh, and lays the bones in it.
    ///
    /// # Errors
    /// `InvalidOption`, `DegenerateMesh`, `TooLarge` or `BufferTooSmall`; `IndexOutOfRange` with
    /// the place in `left_out`; `Empty` if every joint is left out; with the heat method,
    /// `SkeletonOutsideMesh` if no bone comes near the mesh or the skeleton is a speck in it.
    pub fn new(
        mesh: &Mesh<'_>,
        pose: &BindPose<'_>,
        left_out: &[u16],
        options: &BindOptions,
        scratch: &'a mut [u32],
    ) -> Result<Self> {
        Self::with_deforming(mesh, pose, left_out, &[], options, scratch)
    }

    /// As [`Self::new`], where the joints in `deforming` are never taken for controls. A joint that
    /// is in both lists is left out.
    ///
    /// # Errors
    /// As for [`Self::new`], and `IndexOutOfRange` with the place in `deforming`.
    pub fn with_deforming(
        mesh: &Mesh<'_>,
        pose: &BindPose<'_>,
        left_out: &[u16],
        deforming: &[u16],
        options: &BindOptions,
        scratch: &'a mut [u32],
    ) -> Result<Self> {
        prepare(mesh, pose, [left_out, deforming], options, scratch)?;
        Self::from_words(scratch)
    }

    /// Goes on with the binding in `words`, which may be a copy, from this version of the library.
    ///
    /// # Errors
    /// `NotPrepared`.
    pub fn from_words(words: &'a mut [u32]) -> Result<Self> {
        Ok(Self { plan: Plan::of(words)?, words })
    }

    /// Measures the influence of some of the joints.
    ///
    /// # Errors
    /// `IndexOutOfRange`.
    #[inline(never)]
    pub fn measure(&mut self, joints: Range<usize>) -> Result<()> {
        ensure(
            joints.start <= joints.end && joints.end <= self.plan.joint_count,
            ErrorKind::IndexOutOfRange.of(&c"range"),
        )?;
        let parts = &mut self.plan.carve(self.words);
        for joint in joints.map(|joint| joint as u16) {
            parts.roles.update(joint.into(), |role| role | MEASURED);
            match self.plan.options.method {
                _ if parts.roles.at(joint.into()) & LAID == 0 => (),
                BindMethod::Heat => heat::measure(&self.plan, parts, joint),
                BindMethod::Geodesic => geodesic::measure(&self.plan, parts, joint),
            }
        }
        Ok(())
    }

    /// Takes in the joints that a copy of this binding has measured.
    ///
    /// # Errors
    /// `NotPrepared` if `other` is for another grid, other counts or other options.
    pub fn merge(&mut self, other: &Binder<'_>) -> Result<()> {
        self.merge_prepared(other.prepared())
    }

    pub(crate) fn merge_prepared(&mut self, other: Prepared<'_>) -> Result<()> {
        ensure(other.plan == self.plan, ErrorKind::NotPrepared.of(&c"other"))?;
        let (Parts { ranks, roles, .. }, len) = (self.plan.carve(self.words), self.plan.ranks());
        roles.iter_mut().zip(other.roles).for_each(|(ours, theirs)| *ours |= theirs & MEASURED);
        for (ours, theirs) in ranks.chunks_exact_mut(len).zip(other.ranks.chunks_exact(len)) {
            theirs
                .iter()
                .take_while(|&&rank| rank != NO_RANK)
                .for_each(|&rank| ranks::insert(ours, rank));
        }
        Ok(())
    }

    /// Writes the influences of the vertices in `range`, strongest first. `out` covers just them.
    ///
    /// # Errors
    /// `IndexOutOfRange` for the range; `LengthMismatch`; `TooManyInfluences` if `out` has fewer
    /// slots than `max_influences`; `NotPrepared` with a joint that has not been measured.
    #[inline(never)]
    pub fn write(&self, range: Range<usize>, out: &mut InfluencesMut<'_>) -> Result<()> {
        self.prepared().write(range, out)
    }

    /// Whether a joint was found only to move others, and so gets no weight: a root, an IK target,
    /// a pole, or a joint of a chain that carries a target. The geodesic method finds only those
    /// that hang from a root outside the body.
    pub fn is_control(&self, joint: u16) -> bool {
        self.prepared().controls().nth(joint.into()) == Some(true)
    }

    /// Where the voxels lie, as [`bind_grid`](crate::mesh::bind_grid) gives it.
    pub const fn grid(&self) -> VoxelGrid {
        self.plan.grid
    }

    /// Writes the voxelised mesh as the densities of [`Self::grid`]: 1 in the body, ½ in loose parts
    /// that no bone leads to, and 0 outside.
    ///
    /// # Errors
    /// `DensityMismatch`.
    pub fn densities(&self, out: &mut [Fx]) -> Result<()> {
        self.prepared().densities(out)
    }

    fn prepared(&self) -> Prepared<'_> {
        Prepared::with_plan(self.plan, self.words)
    }
}

/// The first stage. It returns no [`Binder`], whose copies would lie on the stack under all of it.
#[inline(never)]
fn prepare(
    mesh: &Mesh<'_>,
    pose: &BindPose<'_>,
    [left_out, deforming]: [&[u16]; 2],
    options: &BindOptions,
    scratch: &mut [u32],
) -> Result<()> {
    let plan = Plan::new(mesh, pose.joint_count().into(), options)?;
    let words = scratch.get_mut(..plan.len()).ok_or(ErrorKind::BufferTooSmall.of(&c"scratch"))?;
    check_joints(pose.joint_count(), left_out, deforming)?;
    if options.method == BindMethod::Heat {
        heat::check_fit(&plan.grid, pose)?;
    }

    plan.write_header(words);
    let parts = &mut plan.carve(words);
    parts.ranks.fill(NO_RANK);
    parts.roles.fill(0);
    deforming.iter().for_each(|&joint| parts.roles.put(joint.into(), DEFORMING));
    left_out.iter().for_each(|&joint| parts.roles.put(joint.into(), LEFT_OUT));
    voxelize(&plan, parts, mesh);
    lay_bones(&plan, parts, pose);
    match options.method {
        BindMethod::Heat => heat::prepare(&plan, parts, mesh),
        BindMethod::Geodesic => geodesic::prepare(&plan, parts),
    }
    Ok(())
}

fn check_joints(count: u16, left_out: &[u16], deforming: &[u16]) -> Result<()> {
    for (joints, name) in [(left_out, &c"left-out joint"), (deforming, &c"deforming joint")] {
        if let Some(place) = joints.iter().position(|&joint| joint >= count) {
            return Err(ErrorKind::IndexOutOfRange.at(name, place));
        }
    }
    ensure((0..count).any(|joint| !left_out.contains(&joint)), ErrorKind::Empty.of(&c"joints"))
}

#[inline(never)]
fn voxelize(plan: &Plan, parts: &mut Parts<'_>, mesh: &Mesh<'_>) {
    let positions = mesh.positions().iter().map(to_grid(plan.grid));
    parts.points.iter_mut().zip(positions).for_each(|(point, position)| *point = store(position));
    solid::voxelize(&mut parts.field, parts.points, mesh.triangles());
}

#[inline(never)]
fn lay_bones(plan: &Plan, parts: &mut Parts<'_>, pose: &BindPose<'_>) {
    let skeleton = Skeleton::new(Bones::of(*pose), &plan.grid, parts.roles);
    match plan.options.method {
        BindMethod::Heat => heat::lay(&mut parts.field, &skeleton, &mut parts.segments),
        BindMethod::Geodesic => geodesic::lay(&mut parts.field, &skeleton, &mut parts.segments),
    }
    parts.field.keep_as_body();
}

impl Prepared<'_> {
    pub(crate) fn write(&self, range: Range<usize>, out: &mut InfluencesMut<'_>) -> Result<()> {
        let Plan { ref options, vertex_count, .. } = self.plan;
        ensure(
            range.start <= range.end && range.end <= vertex_count,
            ErrorKind::IndexOutOfRange.of(&c"range"),
        )?;
        check_room(out, range.len(), options.max_influences)?;
        if let Some(joint) = self.roles.iter().position(|role| role & MEASURED == 0) {
            return Err(ErrorKind::NotPrepared.at(&c"joint", joint));
        }
        let is_bare = |vertex: &usize| self.ranks_of(*vertex).first().is_none_or(|&r| r == NO_RANK);
        if let Some(vertex) = range.clone().find(is_bare) {
            return Err(ErrorKind::NoWeight.at(&c"vertex", vertex));
        }
        for (index, ranks) in range.map(|vertex| self.ranks_of(vertex)).enumerate() {
            let influences = match options.method {
                BindMethod::Heat => heat::influences(ranks),
                BindMethod::Geodesic => geodesic::influences(ranks, options).unwrap_or_default(),
            };
            out.set(index, &influences);
        }
        Ok(())
    }

    fn ranks_of(&self, vertex: usize) -> &[u32] {
        let index = match self.plan.options.method {
            BindMethod::Heat => surface::node_of(self.surface, vertex),
            BindMethod::Geodesic => vertex as u32,
        };
        ranks::of(self.ranks, self.plan.ranks(), index)
    }

    /// For each joint, whether it is a control.
    pub(crate) fn controls(&self) -> impl ExactSizeIterator<Item = bool> {
        self.roles.iter().map(|role| role & (CONTROL | LAID) == CONTROL)
    }

    pub(crate) fn densities(&self, out: &mut [Fx]) -> Result<()> {
        ensure(out.len() == self.cells.len(), ErrorKind::DensityMismatch.of(&c"densities"))?;
        for (density, &cell) in out.iter_mut().zip(self.cells) {
            *density = match (is_body(cell), cell & SOLID != 0) {
                (true, _) => Fx::ONE,
                (false, true) => Fx::HALF,
                (false, false) => Fx::ZERO,
            };
        }
        Ok(())
    }
}
