//! From a point or a ray to a triangle and a texel.

use super::joints;
use super::ray::Ray;
use crate::atlas::{AtlasMesh, in_pixels};
use crate::error::{ErrorKind, Result, ensure};
use crate::image::Rect;
use crate::math::kernel::{ONE, mul_unsigned, sqrt_nearest};
use crate::math::work::V3;
use crate::math::{Dir3, Fx, Unit, Vec2, Vec3};
use crate::mesh::Uv;
use crate::mesh::bvh::index::Tree;
use crate::mesh::bvh::nearest::{Barycentric, front_of, mix, nearest_to_origin, point_at};
use crate::paint::Canvas;

/// A place on the surface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
#[non_exhaustive]
pub struct Hit {
    /// The index of the triangle.
    pub triangle: u32,
    /// Its barycentric coordinates: the weights of the three corners, which sum to 1.
    pub shares: [Unit; 3],
    /// The place, in the space of the mesh's positions.
    pub position: Vec3,
    /// The direction of the triangle's front; zero if it has no area.
    pub normal: Dir3,
    /// The distance from the point or the ray's origin, saturated.
    pub distance: Fx,
    /// The atlas coordinate. In a map w texels wide it lies in column u * w / 65536, rounded down.
    pub uv: Uv,
    /// The joint in whose tile that is, or the triangle's own if the index has joints assigned.
    pub joint: u16,
    /// Written as 0.
    pub(crate) reserved: [u16; 5],
}

impl Hit {
    /// The column and row of its texel in a map of this size.
    pub const fn texel(&self, width: u32, height: u32) -> (u32, u32) {
        let (u, v) = (self.uv.u as u32, self.uv.v as u32);
        ((mul_unsigned(u, width) >> 16) as u32, (mul_unsigned(v, height) >> 16) as u32)
    }
}

/// What a pick may find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct PickOptions {
    /// The farthest that it looks, 0 or more. The default, [`Fx::MAX`], sets no limit.
    pub max_distance: Fx,
    /// Whether to pass over triangles seen from behind; off by default.
    pub front_only: bool,
    /// The one joint whose triangles count; any by default.
    pub joint: Option<u16>,
}

impl PickOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self { max_distance: Fx::MAX, front_only: false, joint: None }
    }
}

impl Default for PickOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// An unwrapped mesh with its picking index. Triangles that are not inside one tile are passed over,
/// so texture coordinates that are not a grid take [`Layout::WHOLE`](crate::atlas::Layout::WHOLE).
///
/// ```
/// use sinew::atlas::{AtlasMesh, Layout};
/// use sinew::math::{Dir3, Vec3};
/// use sinew::mesh::{Mesh, Uv};
/// use sinew::paint::{PickOptions, Picker, build_pick_index, pick_index_len};
///
/// let positions = [Vec3::ZERO, Vec3::from_ints(4, 0, 0), Vec3::from_ints(0, 4, 0)];
/// let uvs = [Uv::new(0, 0), Uv::new(32768, 0), Uv::new(0, 32768)];
/// let mesh = Mesh::new(&positions, &[[0, 1, 2]])?;
/// let mut index = [0; pick_index_len(1)];
/// build_pick_index(&mesh, &mut index)?;
///
/// let picker = Picker::new(AtlasMesh::new(mesh, &uvs, Layout::WHOLE)?, &index)?;
/// let hit = picker.ray(Vec3::from_ints(1, 2, 9), Dir3::NEG_Z, &PickOptions::new())?;
/// assert_eq!(hit.unwrap().texel(64, 64), (8, 16));
/// # Ok::<(), sinew::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
pub struct Picker<'a> {
    pub(super) surface: AtlasMesh<'a>,
    pub(super) tree: Tree<'a>,
    /// The joint of each triangle, where its tile does not tell it.
    joints: Option<&'a [u32]>,
}

/// A triangle's place on a map.
pub(super) struct OnMap {
    /// In texels.
    pub corners: [Vec2; 3],
    /// The texels of its tile.
    pub tile: Rect,
    pub tile_index: u16,
}

/// The best place so far.
#[derive(Clone, Copy)]
struct Found {
    triangle: usize,
    joint: u16,
    shares: Barycentric,
}

impl<'a> Picker<'a> {
    /// The view of a mesh and an index that was built or refitted for its present positions. It
    /// takes constant time.
    ///
    /// # Errors
    /// `BufferTooSmall`; `NotPrepared` unless the index was built for this many triangles.
    pub fn new(surface: AtlasMesh<'a>, index: &'a [u32]) -> Result<Self> {
        let count = surface.mesh().triangles().len();
        Ok(Self {
            surface,
            tree: Tree::new(index, count)?,
            joints: joints::assigned(index, count)?,
        })
    }

    /// The mesh.
    pub const fn surface(&self) -> &AtlasMesh<'a> {
        &self.surface
    }

    /// The first place that a ray meets. The direction may have any length.
    ///
    /// # Errors
    /// `OutOfRange`, `ZeroLength`, `InvalidOption`, `NoTile`.
    pub fn ray(&self, origin: Vec3, direction: Dir3, options: &PickOptions) -> Result<Option<Hit>> {
        let reach = self.check(origin, options)?;
        let direction =
            V3::from(direction).direction().ok_or(ErrorKind::ZeroLength.of(&c"direction"))?;
        let (ray, mut best) = (Ray::new(origin.into(), direction, self.tree.root()), None);
        let visit = |triangle: usize, limit: &mut u64| {
            let met = self
                .surface
                .mesh()
                .corners(triangle)
                .and_then(|at| ray.meets(at, options.front_only));
            if let Some((shares, along)) = met.filter(|met| met.1 <= *limit)
                && let Some((_, joint)) = self.owners(triangle, options.joint)
            {
                (best, *limit) = (Some(Found { triangle, joint, shares }), along);
            }
        };
        self.tree.search(mul_unsigned(reach, ONE as u32), |bounds| ray.reaches(bounds), visit);
        Ok(best.and_then(|found| self.hit(found, origin)))
    }

    /// The place nearest to a point.
    ///
    /// # Errors
    /// `OutOfRange`, `InvalidOption`, `NoTile`.
    pub fn nearest(&self, point: Vec3, options: &PickOptions) -> Result<Option<Hit>> {
        let reach = self.check(point, options)?;
        let (from, mut best) = (V3::from(point), None);
        let visit = |triangle: usize, limit: &mut u64| {
            let Some(corners) = self.surface.mesh().corners(triangle) else { return };
            let offsets = corners.map(|corner| V3::from(corner) - from);
            if options.front_only && front_of(corners).dot_wide(offsets[0]) > 0 {
                return;
            }
            let shares = nearest_to_origin(offsets);
            let gap = point_at(offsets, shares).length_squared();
            if gap <= *limit
                && let Some((_, joint)) = self.owners(triangle, options.joint)
            {
                (best, *limit) = (Some(Found { triangle, joint, shares }), gap);
            }
        };
        self.tree.search(mul_unsigned(reach, reach), |bounds| bounds.distance_squared(from), visit);
        Ok(best.and_then(|found| self.hit(found, point)))
    }

    /// Checks a query, and returns how far it reaches in least significant bits.
    fn check(&self, point: Vec3, options: &PickOptions) -> Result<u32> {
        ensure(point.in_range(), ErrorKind::OutOfRange.of(&c"point"))?;
        ensure(options.max_distance >= Fx::ZERO, ErrorKind::InvalidOption.of(&c"max_distance"))?;
        self.check_joint(options.joint)?;
        Ok(if options.max_distance == Fx::MAX { u32::MAX } else { options.max_distance.0 as u32 })
    }

    fn check_joint(&self, joint: Option<u16>) -> Result<()> {
        let in_a_tile = joint.filter(|_| self.joints.is_none());
        self.surface.layout().tile(in_a_tile.unwrap_or(0)).map(drop)
    }

    /// Refuses a canvas with another layout, or a joint that can have no triangle.
    pub(super) fn check_canvas(&self, canvas: &Canvas<'_, '_>, joint: Option<u16>) -> Result<()> {
        ensure(self.surface.layout() == canvas.layout(), ErrorKind::NotPrepared.of(&c"layout"))?;
        self.check_joint(joint)
    }

    /// The tile and the joint of a triangle, if it has them and no other joint is wanted.
    fn owners(&self, triangle: usize, wanted: Option<u16>) -> Option<(u16, u16)> {
        let tile = self.surface.joint_of(triangle)?;
        let joint =
            self.joints.and_then(|joints| joints.get(triangle)).map_or(tile, |&it| it as u16);
        wanted.is_none_or(|wanted| wanted == joint).then_some((tile, joint))
    }

    /// Where a triangle lies on a map, unless another joint is wanted.
    #[inline]
    pub(super) fn on_map(&self, triangle: usize, wanted: Option<u16>, map: Rect) -> Option<OnMap> {
        let (tile_index, _) = self.owners(triangle, wanted)?;
        Some(OnMap {
            corners: in_pixels(self.surface.corner_uvs(triangle)?, map),
            tile: self.surface.layout().tile(tile_index).ok()?.texels(map.width, map.height),
            tile_index,
        })
    }

    fn hit(&self, Found { triangle, joint, shares }: Found, from: Vec3) -> Option<Hit> {
        let (corners, uvs) =
            (self.surface.mesh().corners(triangle)?, self.surface.corner_uvs(triangle)?);
        let position = point_at(corners.map(V3::from), shares);
        let [u, v] =
            [uvs.map(|uv| uv.u.into()), uvs.map(|uv| uv.v.into())].map(|of| mix(of, shares));
        Some(Hit {
            triangle: triangle as u32,
            shares: shares.map(Unit),
            position: position.to_vec(),
            normal: front_of(corners).direction().unwrap_or_default().to_dir(),
            distance: Fx::saturating_from_unsigned(sqrt_nearest(
                (position - from.into()).length_squared(),
            )),
            uv: Uv::new(u as u16, v as u16),
            joint,
            reserved: [0; 5],
        })
    }
}
