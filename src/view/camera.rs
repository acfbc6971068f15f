//! From space to the picture, and back.

use crate::error::{ErrorKind, Result, ensure};
use crate::image::MAX_SIDE;
use crate::math::kernel::{Reciprocal, mul, narrow, round_shift, saturate, shrink};
use crate::math::work::V3;
use crate::math::{Angle, Dir3, Fx, Quat, Vec2, Vec3};

/// A view of space. As in glTF, it looks down its own −z, with +y up and +x to the right. Pixels
/// are square, so a wider picture shows more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct Camera {
    /// The eye, or the middle of an orthographic view; strictly within ±16384.
    pub position: Vec3,
    /// The rotation from the camera's axes to the world's; of length 1.
    pub rotation: Quat,
    /// The angle from the picture's top to its bottom, from 0.1° to 179°; 0 for an orthographic view.
    pub field_of_view: Angle,
    /// The length that an orthographic view shows from top to bottom, above 0. Otherwise unused.
    pub height: Fx,
    /// Triangles are cut off nearer than this, which is not below 0.
    pub near_distance: Fx,
    /// Must be 0.
    reserved: [u32; 2],
}

impl Camera {
    /// A perspective view down −z, which cuts off what is nearer than 0.01.
    pub const fn perspective(position: Vec3, field_of_view: Angle) -> Self {
        Self {
            field_of_view,
            near_distance: Fx::from_ratio(1, 100),
            ..Self::orthographic(position, Fx::ZERO)
        }
    }

    /// An orthographic view down −z.
    pub const fn orthographic(position: Vec3, height: Fx) -> Self {
        Self {
            position,
            rotation: Quat::IDENTITY,
            field_of_view: Angle::ZERO,
            height,
            near_distance: Fx::ZERO,
            reserved: [0; 2],
        }
    }

    /// The same camera rotated towards `target`, with its top as near `up` as it can be.
    ///
    /// # Errors
    /// `OutOfRange`; `ZeroLength` for a target on the position; `Parallel` for one along `up`.
    pub fn looking_at(self, target: Vec3, up: Dir3) -> Result<Self> {
        self.check_reserved()?;
        ensure(
            self.position.in_range() && target.in_range(),
            ErrorKind::OutOfRange.of(&c"camera"),
        )?;
        let back =
            (self.position - target).direction().ok_or(ErrorKind::ZeroLength.of(&c"target"))?;
        let up = up.normalized().ok_or(ErrorKind::ZeroLength.of(&c"up"))?;
        let right = V3::from(up.normal_to(back).ok_or(ErrorKind::Parallel.of(&c"up"))?);
        Ok(Self {
            rotation: Quat::from_axes(right, V3::from(back).cross(right), back.into()),
            ..self
        })
    }

    /// Where a point shows in a picture of this size: x and y in pixels from its top left, and z
    /// the depth. `None` for one nearer than [`Self::near_distance`], or over 8191 pixels from the middle.
    ///
    /// # Errors
    /// `OutOfRange`, `NotUnit`, `InvalidOption` or `InvalidSize`.
    pub fn project(&self, point: Vec3, width: u32, height: u32) -> Result<Option<Vec3>> {
        ensure(point.in_range(), ErrorKind::OutOfRange.of(&c"point"))?;
        let lens = Lens::new(self, width, height)?;
        let seen = lens.seen(point);
        let Vec2 { x, y } = lens.pixel(seen);
        Ok(lens.holds(seen).then_some(Vec3::new(x, y, Fx(seen.z.saturating_mul(2)))))
    }

    /// The origin and direction of the ray through a place in a picture of this size, in pixels.
    ///
    /// # Errors
    /// `OutOfRange`, `NotUnit`, `InvalidOption` or `InvalidSize`.
    pub fn ray(&self, pixel: Vec2, width: u32, height: u32) -> Result<(Vec3, Dir3)> {
        let lens = Lens::new(self, width, height)?;
        pixel
            .in_range()
            .then(|| lens.ray(pixel))
            .flatten()
            .ok_or(ErrorKind::OutOfRange.of(&c"pixel"))
    }

    fn check_reserved(&self) -> Result<()> {
        ensure(self.reserved == [0; 2], ErrorKind::ReservedNotZero.of(&c"camera"))
    }

    /// Right, up and back.
    pub(super) fn axes(&self) -> Result<[V3; 3]> {
        self.check_reserved()?;
        self.rotation.checked_unit().map(Quat::axes).ok_or(ErrorKind::NotUnit.of(&c"camera"))
    }
}

/// How far from the middle of the picture a corner may lie: past any pixel's centre, yet in range.
const GUARD: i32 = (8192 << 16) - (1 << 14);

/// A checked camera and picture size.
///
/// A *seen* point has x right, y down and z ahead, with one fraction bit less, so that any offset fits.
/// It lies `x × focal / w` pixels from the middle, where w is z, or the orthographic height.
pub(super) struct Lens {
    position: V3,
    pub axes: [V3; 3],
    middle: Vec2,
    /// `focal << focal_shift` is in Q16.16 pixels.
    focal: i32,
    focal_shift: u32,
    fixed_w: Option<i32>,
    near: i32,
}

impl Lens {
    /// The sides of the space that is drawn: near, left, right, top and bottom.
    pub const SIDES: usize = 5;

    #[inline(never)]
    pub fn new(camera: &Camera, width: u32, height: u32) -> Result<Self> {
        let sides = 1..=MAX_SIDE;
        ensure(
            sides.contains(&width) && sides.contains(&height),
            ErrorKind::InvalidSize.of(&c"picture"),
        )?;
        ensure(camera.position.in_range(), ErrorKind::OutOfRange.of(&c"camera"))?;
        ensure(camera.near_distance.0 >= 0, ErrorKind::InvalidOption.of(&c"near_distance"))?;
        let [right, up, back] = camera.axes()?;
        let middle = Vec2::from_bits([width, height].map(|side| (side << 15) as i32));
        let (focal, fixed_w) = if camera.field_of_view == Angle::ZERO {
            ensure(camera.height.0 > 0, ErrorKind::InvalidOption.of(&c"height"))?;
            (i64::from(height) << 17, Some(camera.height.0))
        } else {
            let allowed = const { Angle::millidegrees(100) }..=const { Angle::degrees(179) };
            ensure(
                allowed.contains(&camera.field_of_view),
                ErrorKind::InvalidOption.of(&c"field_of_view"),
            )?;
            let (sin, cos) = Angle(camera.field_of_view.0 / 2).sin_cos();
            (
                Reciprocal::of(sin.0 as u64)
                    .map_or(1, |sin| sin.times_wide(mul(middle.y.0, cos.0), 0)),
                None,
            )
        };
        let ([focal], focal_shift) = shrink([focal]);
        let near = (camera.near_distance.0 / 2).max(fixed_w.is_none().into());
        Ok(Self {
            position: camera.position.into(),
            axes: [right, -up, -back],
            middle,
            focal,
            focal_shift,
            fixed_w,
            near,
        })
    }

    /// A point that is in range, as it is seen.
    #[inline]
    pub fn seen(&self, point: Vec3) -> V3 {
        let offset = V3::from(point) - self.position;
        let [x, y, z] = self.axes.map(|axis| narrow(round_shift(offset.dot_wide(axis), 31)));
        V3::new(x, y, z)
    }

    /// What a seen point is divided by.
    #[inline]
    pub fn w(&self, seen: V3) -> i32 {
        self.fixed_w.unwrap_or(seen.z)
    }

    /// How far a seen point is inside one of the sides, in that side's own unit; within ±2⁶².
    #[inline]
    pub fn inside(&self, side: usize, seen: V3) -> i64 {
        let outwards = match side {
            0 => return i64::from(seen.z) - i64::from(self.near),
            1 => -seen.x,
            2 => seen.x,
            3 => -seen.y,
            _ => seen.y,
        };
        mul(GUARD >> self.focal_shift, self.w(seen)) - mul(outwards, self.focal)
    }

    #[inline]
    pub fn holds(&self, seen: V3) -> bool {
        (0..Self::SIDES).all(|side| self.inside(side, seen) >= 0)
    }

    /// Where a seen point shows; always in range.
    #[inline]
    pub fn pixel(&self, seen: V3) -> Vec2 {
        let Some(w) = Reciprocal::of(self.w(seen).max(0) as u64) else { return self.middle };
        let offset =
            |along| saturate(w.times_wide(mul(along, self.focal), self.focal_shift as i32));
        self.middle
            + Vec2::from_bits([seen.x, seen.y].map(|along| offset(along).clamp(-GUARD, GUARD)))
    }

    /// The ray through a place that is in range, if its origin is too.
    pub fn ray(&self, pixel: Vec2) -> Option<(Vec3, Dir3)> {
        let ([x, y], [right, down, ahead]) =
            ((pixel - self.middle).to_bits(), self.axes.map(V3::to_array));
        let across: [i64; 3] =
            core::array::from_fn(|axis| mul(x, right[axis]) + mul(y, down[axis]));
        let Some(height) = self.fixed_w else {
            let along = core::array::from_fn(|axis| {
                (across[axis] >> self.focal_shift) + mul(self.focal, ahead[axis])
            });
            return Some((self.position.to_vec(), V3::along(along).direction()?.to_dir()));
        };
        let half_picture = Reciprocal::of(self.middle.y.0 as u64)?;
        let offsets = across
            .map(|pixels| half_picture.times_wide(mul(narrow(round_shift(pixels, 31)), height), 0));
        let position = self.position.to_array();
        let origin = Vec3::in_range_from_wide(core::array::from_fn(|axis| {
            offsets[axis] + i64::from(position[axis])
        }))?;
        Some((origin, Dir3::from_bits(ahead)))
    }
}
