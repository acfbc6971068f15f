//! The surface brush: a ball of paint on the body.

use super::footprint::{Footprint, reach_on};
use super::padded::Padded;
use super::pick::{OnMap, PickOptions, Picker};
use super::plane::{Plane, coverage_len};
use crate::error::{ErrorKind, Result, ensure};
use crate::image::{MAX_SIDE, Rect};
use crate::math::kernel::{ONE, mul_unsigned, ratio, sqrt_nearest};
use crate::math::work::V3;
use crate::math::{Dir3, Fx, Vec3};
use crate::mesh::bvh::nearest::{Barycentric, front_of};
use crate::paint::{Brush, Canvas, Falloff, StrokeOptions, StrokeResult};

/// Which part of the surface a brush paints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct SurfaceOptions {
    /// The direction in which the paint travels, such as a ray's. Faces turned away from where it
    /// comes from are skipped. With none, the default, all are painted.
    pub direction: Option<Dir3>,
    /// The one joint whose triangles are painted; any by default.
    pub joint: Option<u16>,
    /// Whether each dab first moves to the nearest place on the surface, so that a stroke of few
    /// points hugs a curved body; off by default.
    pub snap: bool,
    /// Whether a stroke blends each texel once, at the highest alpha that any of its dabs gives it.
    /// That is what a [mask](Canvas::with_mask) does, with no memory and in less time, but for one
    /// call only. Its `texel_count` then counts each texel once. Off by default.
    pub single_coat: bool,
}

impl SurfaceOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self { direction: None, joint: None, snap: false, single_coat: false }
    }
}

impl Default for SurfaceOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// One point of a stroke on the surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct SurfacePoint {
    /// In the space of the mesh's positions.
    pub position: Vec3,
    /// From 0 to 1.
    pub pressure: Fx,
    /// Must be 0.
    reserved: u32,
}

impl SurfacePoint {
    /// A point with a pressure from 0 to 1.
    pub const fn new(position: Vec3, pressure: Fx) -> Self {
        Self { position, pressure, reserved: 0 }
    }
}

impl Canvas<'_, '_> {
    /// Paints all of the surface that lies within the brush's radius of `center`, in the mesh's
    /// units, and returns the number of texels. Each is blended once.
    ///
    /// The dab is round on the body, and runs on across every seam of the texture coordinates. A
    /// texel is written only through a triangle that the ball touches. `coverage` comes from
    /// [`build_padded_coverage`](super::build_padded_coverage) or
    /// [`build_coverage`](super::build_coverage), and is left as it was.
    ///
    /// # Errors
    /// `OutOfRange` for the centre; `InvalidOption`, `ZeroLength` or `NoTile` for the brush and the
    /// options; `LengthMismatch` for the values or the coverage; `NotPrepared` for the coverage, or
    /// if the mesh has another layout.
    pub fn surface_dab(
        &mut self,
        picker: &Picker<'_>,
        center: Vec3,
        brush: &Brush<'_>,
        options: &SurfaceOptions,
        coverage: &mut [u16],
    ) -> Result<u32> {
        ensure(center.in_range(), ErrorKind::OutOfRange.of(&c"center"))?;
        let mut ball = Ball::checked(self, picker, brush, options, coverage);
        let ball = ball.as_mut().map_err(|&mut fault| fault)?;
        ball.dab(center, brush);
        Ok(ball.flush(self, brush))
    }

    /// Paints dabs along the straight lines between `points`.
    ///
    /// In `stroke`, `lead` is in the mesh's units and `seam_bleed` plays no part. Without a
    /// [mask](Self::with_mask) the dabs build up where they overlap.
    ///
    /// # Errors
    /// As for [`Self::surface_dab`], with the index of a point whose position or pressure is
    /// `OutOfRange`.
    pub fn surface_stroke(
        &mut self,
        picker: &Picker<'_>,
        points: &[SurfacePoint],
        brush: &Brush<'_>,
        options: &SurfaceOptions,
        stroke: &StrokeOptions,
        coverage: &mut [u16],
    ) -> Result<StrokeResult> {
        let mut ball = Ball::checked(self, picker, brush, options, coverage);
        let ball = ball.as_mut().map_err(|&mut fault| fault)?;
        ensure(stroke.spacing > Fx::ZERO, ErrorKind::InvalidOption.of(&c"spacing"))?;
        ensure(stroke.lead >= Fx::ZERO, ErrorKind::InvalidOption.of(&c"lead"))?;
        for (index, point) in points.iter().enumerate() {
            let valid = point.position.in_range() && point.pressure.is_fraction();
            ensure(valid, ErrorKind::OutOfRange.at(&c"point", index))?;
            ensure(point.reserved == 0, ErrorKind::ReservedNotZero.at(&c"point", index))?;
        }

        let mut result = StrokeResult::default();
        // Paints one dab, and returns the distance to the next.
        let mut dab = |center: Vec3, pressure: Fx| {
            let scale = |applies: bool| if applies { pressure } else { Fx::ONE };
            let radius = brush.radius * scale(stroke.pressure_scales_radius);
            let opacity = brush.opacity * scale(stroke.pressure_scales_opacity);
            ball.dab(center, &Brush { radius, opacity, ..*brush });
            let texels = if options.single_coat { 0 } else { ball.flush(self, brush) };
            result.dab_count = result.dab_count.saturating_add(1);
            result.texel_count = result.texel_count.saturating_add(texels);
            i64::from((radius * stroke.spacing).0.max(brush.radius.0 / FINEST_SPACING).max(1))
        };
        let (mut next, mut since_dab) = (i64::from(stroke.lead.0), i64::from(u32::MAX));
        // The first line has no length, so that a lone point is a stroke too.
        for (from, to) in points.iter().take(1).chain(points).zip(points) {
            let (start, run) =
                (V3::from(from.position), V3::from(to.position) - from.position.into());
            let length = i64::from(sqrt_nearest(run.length_squared()));
            since_dab = since_dab.saturating_add(length);
            while next <= length {
                let fraction = if next == length { ONE } else { ratio(next, length, 30).min(ONE) };
                let pressure = from.pressure.lerp(to.pressure, Fx(fraction >> 14));
                since_dab = length - next;
                // No map has use for more dabs on one line than it can have texels.
                next += dab((start + run.scaled(fraction)).to_vec(), pressure)
                    .max(length / i64::from(MAX_SIDE));
            }
            next -= length;
        }
        if let Some(last) = points.last().filter(|_| stroke.finish && since_dab > 0) {
            next = dab(last.position, last.pressure);
        }
        result.texel_count = result.texel_count.saturating_add(ball.flush(self, brush));
        result.lead = Fx(next as i32);
        Ok(result)
    }
}

/// Dabs are at least this many to a full radius apart.
const FINEST_SPACING: i32 = 64;

/// A checked brush on a mesh.
struct Ball<'a> {
    picker: &'a Picker<'a>,
    options: &'a SurfaceOptions,
    /// The direction of the paint, or zero.
    travel: V3,
    picture: Rect,
    alphas: Alphas<'a>,
}

/// Where the alphas of dabs are gathered: in the coverage, of either kind.
enum Alphas<'a> {
    Plain(Plane<'a>),
    Padded(Padded<'a>),
}

impl<'a> Ball<'a> {
    #[inline(never)]
    fn checked(
        canvas: &Canvas<'_, '_>,
        picker: &'a Picker<'a>,
        brush: &Brush<'_>,
        options: &'a SurfaceOptions,
        coverage: &'a mut [u16],
    ) -> Result<Self> {
        canvas.check_brush(brush)?;
        picker.check_canvas(canvas, options.joint)?;
        let travel = options.direction.map_or(Some(V3::ZERO), |given| V3::from(given).direction());
        let travel = travel.ok_or(ErrorKind::ZeroLength.of(&c"direction"))?;
        let picture = canvas.bounds();
        let alphas = if coverage.len() == coverage_len(picture.width, picture.height) {
            Alphas::Plain(Plane::new(coverage, picture)?)
        } else {
            Alphas::Padded(Padded::open(coverage, picture)?)
        };
        Ok(Self { picker, options, travel, picture, alphas })
    }

    /// Gathers the alphas of one dab.
    fn dab(&mut self, center: Vec3, brush: &Brush<'_>) {
        if !brush.is_dry() {
            self.gather(self.placed(center).into(), brush);
        }
    }

    /// Blends what has been gathered, and returns the number of texels.
    fn flush(&mut self, canvas: &mut Canvas<'_, '_>, brush: &Brush<'_>) -> u32 {
        match &mut self.alphas {
            Alphas::Plain(plane) => plane.flush(canvas, brush),
            Alphas::Padded(padded) => padded.flush(canvas, brush),
        }
    }

    #[inline(never)]
    fn placed(&self, center: Vec3) -> Vec3 {
        let within = PickOptions { joint: self.options.joint, ..PickOptions::new() };
        let nearest = self.options.snap.then(|| self.picker.nearest(center, &within).ok()?);
        nearest.flatten().map_or(center, |hit| hit.position)
    }

    #[inline(never)]
    fn gather(&mut self, center: V3, brush: &Brush<'_>) {
        let (tree, radius) = (self.picker.tree, brush.radius.0 as u32);
        let falloff = Falloff::new(brush, Fx::ZERO);
        let visit = |triangle, _: &mut u64| self.shade(triangle, center, brush, &falloff);
        tree.search(mul_unsigned(radius, radius), |bounds| bounds.distance_squared(center), visit);
    }

    #[inline(never)]
    fn shade(&mut self, triangle: usize, center: V3, brush: &Brush<'_>, falloff: &Falloff) {
        let Some(reach) = self.reach(triangle, center, brush.radius) else { return };
        let Some((key, footprint)) = &self.footprint(triangle, center, reach) else { return };
        let smooth = brush.smooth_edge.then(|| Falloff::new(brush, footprint.texel_width()));
        let falloff = smooth.as_ref().unwrap_or(falloff);
        match &mut self.alphas {
            Alphas::Plain(plane) => {
                footprint.shade(falloff, plane);
                plane.touch(*key, footprint.area);
            }
            Alphas::Padded(padded) => footprint.shade_padded(falloff, padded),
        }
    }

    /// Where and how far the ball reaches a triangle, unless it misses or the face is turned away.
    #[inline(never)]
    fn reach(&self, triangle: usize, center: V3, radius: Fx) -> Option<(Barycentric, u32)> {
        let corners = self.picker.surface.mesh().corners(triangle)?;
        if self.travel != V3::ZERO && front_of(corners).dot_wide(self.travel) > 0 {
            return None;
        }
        reach_on(corners.map(|corner| V3::from(corner) - center), radius)
    }

    /// The footprint on a triangle that is to be painted, and a key for its half of its tile.
    #[inline(never)]
    fn footprint(
        &self,
        triangle: usize,
        center: V3,
        reach: (Barycentric, u32),
    ) -> Option<(u32, Footprint)> {
        let corners = self.picker.surface.mesh().corners(triangle)?;
        let offsets = corners.map(|corner| V3::from(corner) - center);
        let OnMap { corners, tile, tile_index } =
            self.picker.on_map(triangle, self.options.joint, self.picture)?;
        let footprint = Footprint::new(offsets, corners, reach, tile);
        let is_right = footprint.area.x > tile.x + tile.width / 2;
        Some((2 * u32::from(tile_index) + u32::from(is_right), footprint))
    }
}
