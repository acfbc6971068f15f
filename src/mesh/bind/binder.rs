//! Binding in one call, or in stages that threads can share.

use core::ops::Range;

use super::field::{SOLID, is_body};
use super::point::{VOXEL, load, store, to_grid};
use super::scratch::{Parts, Plan, Prepared};
use super::weights::{self, NO_RANK};
use super::{BindOptions, bind_grid, limbs, solid};
use crate::error::{ErrorKind, Result, ensure};
use crate::image::VoxelGrid;
use crate::math::Fx;
use crate::mesh::{InfluencesMut, Mesh};
use crate::skeleton::BindPose;

/// Weights a mesh to a skeleton, by each vertex's distance to each bone through the body.
///
/// Any triangle soup will do: open, self-crossing, in loose parts or split along seams. Every
/// vertex gets weights, and vertices at one position get the same ones. The joints in `left_out`
/// get none, and nor do controls outside the body. `scratch` holds at least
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
    let vertices = 0..mesh.positions().len();
    options.check()?;
    check_room(out, vertices.len(), options)?;
    let mut binder = Binder::new(mesh, pose, left_out, options, scratch)?;
    binder.measure(0..pose.joint_count().into())?;
    binder.write(vertices, out)
}

fn check_room(out: &InfluencesMut<'_>, len: usize, options: &BindOptions) -> Result<()> {
    ensure(out.len() == len, ErrorKind::LengthMismatch.of(&c"out"))?;
    let fits = len == 0 || out.slots() >= options.max_influences as usize;
    ensure(fits, ErrorKind::TooManyInfluences.of(&c"max_influences"))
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
    /// the place in `left_out`; `Empty` if every joint is left out.
    pub fn new(
        mesh: &Mesh<'_>,
        pose: &BindPose<'_>,
        left_out: &[u16],
        options: &BindOptions,
        scratch: &'a mut [u32],
    ) -> Result<Self> {
        let (grid, joints) = (bind_grid(mesh, options)?, pose.joint_count());
        let plan = Plan::new(grid, mesh.positions().len(), joints.into(), options)?;
        let words =
            scratch.get_mut(..plan.len()).ok_or(ErrorKind::BufferTooSmall.of(&c"scratch"))?;
        if let Some(place) = left_out.iter().position(|&joint| joint >= joints) {
            return Err(ErrorKind::IndexOutOfRange.at(&c"left-out joint", place));
        }
        ensure(
            (0..joints).any(|joint| !left_out.contains(&joint)),
            ErrorKind::Empty.of(&c"joints"),
        )?;

        words.iter_mut().zip(plan.header()).for_each(|(word, value)| *word = value);
        let mut parts = plan.carve(words);
        parts.ranks.fill(NO_RANK);
        for (point, position) in
            parts.points.iter_mut().zip(mesh.positions().iter().map(to_grid(grid)))
        {
            *point = store(position);
        }
        solid::voxelize(&mut parts.field, parts.points, mesh.triangles());
        limbs::lay(&mut parts, grid, *pose, left_out);
        parts.roles.fill(0);
        parts.field.keep_as_body();
        // A part that no bone leads to follows the nearest place that one does.
        parts.field.snap(parts.points, is_body);
        parts.field.reset(weights::reach(options));
        Ok(Self { plan, words })
    }

    /// Goes on with the binding in `words`, which may be a copy, from this version of the library.
    ///
    /// # Errors
    /// `NotPrepared`.
    pub fn from_words(words: &'a mut [u32]) -> Result<Self> {
        Ok(Self { plan: Plan::of(words)?, words })
    }

    /// Measures the distances from some of the joints.
    ///
    /// # Errors
    /// `IndexOutOfRange`.
    #[inline(never)]
    pub fn measure(&mut self, joints: Range<usize>) -> Result<()> {
        let Plan { options, joint_count, .. } = self.plan;
        ensure(
            joints.start <= joints.end && joints.end <= joint_count,
            ErrorKind::IndexOutOfRange.of(&c"range"),
        )?;
        let Parts { mut field, ranks, points, bones, owners, roles } = self.plan.carve(self.words);
        roles.get_mut(joints.clone()).unwrap_or_default().fill(1);
        let (reach, slice) = (weights::reach(&options), field.shape.strides()[2]);
        for joint in joints {
            let is_own = |owner: &u32| *owner as usize == joint;
            let Some(first) = owners.iter().position(is_own) else { continue };
            let count = owners.iter().skip(first).take_while(|owner| is_own(owner)).count();
            let bones = bones.get(first..first + count).unwrap_or_default();
            limbs::seed(&mut field, bones);
            field.sweep(&mut |_| false);

            let height =
                |index: usize| index.checked_div(slice).unwrap_or(0).min(1 << 16) as i32 * VOXEL;
            let slab = height(field.touched.start) - VOXEL..height(field.touched.end) + VOXEL;
            for (&point, ranks) in points.iter().zip(ranks.chunks_exact_mut(self.plan.ranks())) {
                if slab.contains(&(point[2] as i32))
                    && let Some(rank) =
                        weights::rank(&field, load(point), joint as u16, bones, &options)
                {
                    weights::insert(ranks, rank);
                }
            }
            field.forget_sweep(reach);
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
        roles.iter_mut().zip(other.measured).for_each(|(ours, theirs)| *ours |= theirs);
        for (ours, theirs) in ranks.chunks_exact_mut(len).zip(other.ranks.chunks_exact(len)) {
            theirs
                .iter()
                .take_while(|&&rank| rank != NO_RANK)
                .for_each(|&rank| weights::insert(ours, rank));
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

    /// Where the voxels lie, as [`bind_grid`] gives it.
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

impl Prepared<'_> {
    pub(crate) fn write(&self, range: Range<usize>, out: &mut InfluencesMut<'_>) -> Result<()> {
        let Plan { options, vertex_count, .. } = self.plan;
        ensure(
            range.start <= range.end && range.end <= vertex_count,
            ErrorKind::IndexOutOfRange.of(&c"range"),
        )?;
        check_room(out, range.len(), &options)?;
        if let Some(joint) = self.measured.iter().position(|&measured| measured == 0) {
            return Err(ErrorKind::NotPrepared.at(&c"joint", joint));
        }
        let vertices =
            self.ranks.chunks_exact(self.plan.ranks()).skip(range.start).take(range.len());
        if let Some(index) = vertices.clone().position(|ranks| ranks.first() == Some(&NO_RANK)) {
            return Err(ErrorKind::NoWeight.at(&c"vertex", range.start + index));
        }
        for (index, ranks) in vertices.enumerate() {
            out.set(index, &weights::influences(ranks, &options).unwrap_or_default());
        }
        Ok(())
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
