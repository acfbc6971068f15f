//! Evenly spaced dabs along a line of points.

use super::dab::{Cylinder, Pass};
use super::{Brush, Canvas};
use crate::error::{ErrorKind, Result, ensure};
use crate::math::kernel::{ONE, mul, mul_unit, ratio, sqrt_nearest};
use crate::math::{Fx, Vec2};

/// The least distance between dabs, a quarter of a texel, which bounds their number.
const LEAST_STEP: Fx = Fx::from_ratio(1, 4);

/// One point of a stroke.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct StrokePoint {
    /// In texels from the top left of the maps.
    pub position: Vec2,
    /// From 0 to 1.
    pub pressure: Fx,
    /// Must be 0.
    reserved: u32,
}

impl StrokePoint {
    /// A point with a pressure from 0 to 1.
    pub const fn new(position: Vec2, pressure: Fx) -> Self {
        Self { position, pressure, reserved: 0 }
    }
}

/// How a stroke lays its dabs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
pub struct StrokeOptions {
    /// The distance between dabs in radii, above 0; ¼ by default. Dabs are at least a quarter of a
    /// texel apart.
    pub spacing: Fx,
    /// The distance in texels before the first dab; 0 by default. To go on from an earlier call,
    /// start at its last point and pass its [`StrokeResult::lead`].
    pub lead: Fx,
    /// Whether pressure scales the radius; on by default.
    pub pressure_scales_radius: bool,
    /// Whether pressure scales the opacity; off by default.
    pub pressure_scales_opacity: bool,
    /// Whether the last point gets a dab however near the one before is; on by default. Turn it off
    /// for a stroke that will go on.
    pub finish: bool,
    /// Whether dabs are whole; on by default. Off, they are planar and the stroke tears at the cut.
    pub seam_bleed: bool,
}

impl StrokeOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self {
            spacing: Fx::from_ratio(1, 4),
            lead: Fx::ZERO,
            pressure_scales_radius: true,
            pressure_scales_opacity: false,
            finish: true,
            seam_bleed: true,
        }
    }
}

impl Default for StrokeOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// What a stroke did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[non_exhaustive]
#[repr(C)]
pub struct StrokeResult {
    /// The number of dabs, saturated.
    pub dab_count: u32,
    /// The sum of their numbers of texels, saturated.
    pub texel_count: u32,
    /// The distance in texels from the last point to where the next dab would fall.
    pub lead: Fx,
    /// Written as 0.
    reserved: u32,
}

impl Canvas<'_, '_> {
    /// Paints dabs along the line through `points` on a joint's chart.
    ///
    /// Between two points it goes the short way round the cylinder, so a ring takes at least three.
    /// Without a [mask](Self::with_mask) the dabs build up where they overlap, as an airbrush's do.
    ///
    /// # Errors
    /// As for [`Self::dab`], with the index of a point whose position or pressure is `OutOfRange`.
    pub fn stroke(
        &mut self,
        joint: u16,
        points: &[StrokePoint],
        brush: &Brush<'_>,
        options: &StrokeOptions,
    ) -> Result<StrokeResult> {
        let cylinder = self.cylinder(joint)?;
        self.check_brush(brush)?;
        ensure(options.spacing > Fx::ZERO, ErrorKind::InvalidOption.of(&c"spacing"))?;
        ensure(options.lead >= Fx::ZERO, ErrorKind::InvalidOption.of(&c"lead"))?;
        for (index, point) in points.iter().enumerate() {
            let valid = point.position.in_range() && point.pressure.is_fraction();
            ensure(valid, ErrorKind::OutOfRange.at(&c"point", index))?;
            ensure(point.reserved == 0, ErrorKind::ReservedNotZero.at(&c"point", index))?;
        }

        let mut pen = Pen { cylinder, brush, options, result: StrokeResult::default() };
        // How far along the present segment the next dab falls.
        let mut next = i64::from(options.lead.to_bits());
        let mut ends_on_a_dab = false;
        // The first segment has no length, so that a lone point is a stroke too.
        for (from, to) in points.first().into_iter().chain(points).zip(points) {
            let ([x, y], [to_x, to_y]) = (from.position.to_bits(), to.position.to_bits());
            let (x, across, down) =
                (cylinder.onto_chart(x), short_way(&cylinder, to_x - x), to_y - y);
            let length = i64::from(sqrt_nearest((mul(across, across) + mul(down, down)) as u64));
            ends_on_a_dab &= length == 0;
            while next <= length {
                ends_on_a_dab = next == length;
                let fraction = if ends_on_a_dab { ONE } else { ratio(next, length, 30).min(ONE) };
                let position = [x + mul_unit(across, fraction), y + mul_unit(down, fraction)];
                let pressure = from.pressure.lerp(to.pressure, Fx::from_bits(fraction >> 14));
                next += i64::from(pen.dab(self, position, pressure).to_bits());
            }
            next -= length;
        }
        if let Some(last) = points.last().filter(|_| options.finish && !ends_on_a_dab) {
            next = pen.dab(self, last.position.to_bits(), last.pressure).to_bits().into();
        }
        Ok(StrokeResult { lead: Fx::from_bits(next as i32), ..pen.result })
    }
}

/// The shorter way to go `across` columns. Half a turn, give or take the rounding of a fraction of the
/// chart, goes the way that it was given.
fn short_way(cylinder: &Cylinder, across: i32) -> i32 {
    let period = cylinder.period;
    if across.abs() <= period / 2 + (period >> 15) + 1 {
        return across;
    }
    let phase = cylinder.phase(across);
    if phase > period / 2 { phase - period } else { phase }
}

struct Pen<'a> {
    cylinder: Cylinder,
    brush: &'a Brush<'a>,
    options: &'a StrokeOptions,
    result: StrokeResult,
}

impl Pen<'_> {
    /// Paints one dab, and returns the distance to the next.
    fn dab(&mut self, canvas: &mut Canvas<'_, '_>, [x, y]: [i32; 2], pressure: Fx) -> Fx {
        let mut brush = *self.brush;
        if self.options.pressure_scales_radius {
            brush.radius = brush.radius * pressure;
        }
        if self.options.pressure_scales_opacity {
            brush.opacity = brush.opacity * pressure;
        }
        let pass = if self.options.seam_bleed { Pass::Whole } else { Pass::Planar };
        let center = Vec2::from_bits([self.cylinder.onto_chart(x), y]);
        let written = canvas.pass(&self.cylinder, center, &brush, pass);
        self.result.dab_count = self.result.dab_count.saturating_add(1);
        self.result.texel_count = self.result.texel_count.saturating_add(written);
        (brush.radius * self.options.spacing).max(LEAST_STEP)
    }
}
