//! One servo's row of constants, and its checks.

use crate::error::ErrorKind;
use crate::math::{Angle, Fx};

/// The newest format of servo rows, and of the tables from `sinew export`, that this library reads.
pub const TABLE_VERSION: u16 = 1;

/// A measured point: the pulse that puts the joint at an angle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct ServoCurvePoint {
    /// The joint's angle.
    pub angle: Angle,
    /// The pulse, in microseconds.
    pub pulse_us: u16,
    /// Must be 0.
    reserved: u16,
}

impl ServoCurvePoint {
    /// The joint is at `angle` when its servo gets `pulse_us`.
    pub const fn new(angle: Angle, pulse_us: u16) -> Self {
        Self { angle, pulse_us, reserved: 0 }
    }
}

/// One servo and the joint that it drives.
///
/// The joint's angle is clamped to `min_angle`..`max_angle`. The servo's own angle is then
/// zero ± ratio × the joint's, and the pulse is min_us + (max_us − min_us) × that / travel +
/// trim_us, clamped to `min_us`..`max_us`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt-1", derive(defmt::Format))]
#[repr(C)]
pub struct Servo {
    /// The format of this row, which is 1.
    pub version: u16,
    /// The caller's number for the output, such as a pin. It is copied to each pulse.
    pub channel: u16,
    /// The shortest pulse ever sent, in microseconds; above 0.
    pub min_us: u16,
    /// The longest pulse ever sent, in microseconds; above `min_us`.
    pub max_us: u16,
    /// How far the servo rotates from the shortest pulse to the longest; above 0.
    pub travel: Angle,
    /// The servo's angle, counted from the shortest pulse, when the joint is at 0.
    pub zero: Angle,
    /// The servo's turns for each turn of the joint; above 0.
    pub ratio: Fx,
    /// 1 if a longer pulse lowers the joint's angle, otherwise 0.
    pub reversed: u16,
    /// Microseconds added to every pulse; smaller in size than `max_us` − `min_us`.
    pub trim_us: i16,
    /// The joint's lower limit.
    pub min_angle: Angle,
    /// The joint's upper limit; not below `min_angle`.
    pub max_angle: Angle,
    /// The joint's angle at the first pulse; it is clamped to the limits.
    pub park: Angle,
    /// The joint's greatest speed, as an angle a second; 0 for no limit.
    pub max_speed: Angle,
    /// The joint's greatest acceleration, as an angle a second squared; 0 for no limit.
    pub max_acceleration: Angle,
    /// The points of `curve` in use: 0, or from 2 to 16.
    pub curve_count: u32,
    /// Measured points, by rising angle. Straight lines between them take the place of `travel`,
    /// `zero`, `ratio` and `reversed`; past the first or the last point its pulse holds.
    pub curve: [ServoCurvePoint; 16],
    /// Must be 0.
    reserved: [u32; 2],
}

impl Servo {
    /// The most points that a curve can have.
    pub const MAX_CURVE_POINTS: usize = 16;

    /// A servo that rotates through `travel` from `min_us` to `max_us`, and drives its joint
    /// directly: 0 at mid-travel and parked there, limits at the ends, any speed.
    pub const fn new(channel: u16, min_us: u16, max_us: u16, travel: Angle) -> Self {
        let half = travel.0 / 2;
        Self {
            version: TABLE_VERSION,
            channel,
            min_us,
            max_us,
            travel,
            zero: Angle(half),
            ratio: Fx::ONE,
            reversed: 0,
            trim_us: 0,
            min_angle: Angle(-half),
            max_angle: Angle(half),
            park: Angle::ZERO,
            max_speed: Angle::ZERO,
            max_acceleration: Angle::ZERO,
            curve_count: 0,
            curve: [ServoCurvePoint::new(Angle::ZERO, 0); Self::MAX_CURVE_POINTS],
            reserved: [0; 2],
        }
    }

    /// A servo that drives its joint through a linkage, by 2 to 16 measured points of rising
    /// angle. The limits are the first and the last point's angles.
    pub const fn from_curve(
        channel: u16,
        min_us: u16,
        max_us: u16,
        points: &[ServoCurvePoint],
    ) -> Self {
        let mut servo = Self::new(channel, min_us, max_us, Angle::ZERO);
        if let (Some(first), Some(last)) = (points.first(), points.last()) {
            servo = servo.with_limits(first.angle, last.angle);
        }
        let mut index = 0;
        while index < points.len() && index < Self::MAX_CURVE_POINTS {
            servo.curve[index] = points[index];
            index += 1;
        }
        // A count of 1 is refused by the check; 0 would mean that there is no curve.
        servo.curve_count = if index == points.len() && index > 0 { index as u32 } else { 1 };
        servo
    }

    /// With the joint's limits.
    #[must_use]
    pub const fn with_limits(self, min_angle: Angle, max_angle: Angle) -> Self {
        Self { min_angle, max_angle, ..self }
    }

    /// With the joint's 0 at this angle of the servo, counted from the shortest pulse.
    #[must_use]
    pub const fn with_zero(self, zero: Angle) -> Self {
        Self { zero, ..self }
    }

    /// With gearing: the servo's turns for each turn of the joint.
    #[must_use]
    pub const fn with_ratio(self, ratio: Fx) -> Self {
        Self { ratio, ..self }
    }

    /// With a longer pulse lowering the joint's angle, or not.
    #[must_use]
    pub const fn with_reversed(self, reversed: bool) -> Self {
        Self { reversed: reversed as u16, ..self }
    }

    /// With these microseconds added to every pulse.
    #[must_use]
    pub const fn with_trim_us(self, trim_us: i16) -> Self {
        Self { trim_us, ..self }
    }

    /// With the joint's angle at the first pulse.
    #[must_use]
    pub const fn with_park(self, park: Angle) -> Self {
        Self { park, ..self }
    }

    /// With the joint's greatest speed, as an angle a second.
    #[must_use]
    pub const fn with_max_speed(self, max_speed: Angle) -> Self {
        Self { max_speed, ..self }
    }

    /// With the joint's greatest acceleration, as an angle a second squared.
    #[must_use]
    pub const fn with_max_acceleration(self, max_acceleration: Angle) -> Self {
        Self { max_acceleration, ..self }
    }

    /// The joint's angle at a level from 0, its lower limit, to 1, its upper one: how far open a
    /// jaw or an eyelid is. The level is clamped.
    pub fn angle_at(&self, level: Fx) -> Angle {
        self.min_angle.lerp(self.max_angle, level.max(Fx::ZERO).min(Fx::ONE))
    }

    pub(super) fn limited(&self, angle: Angle) -> Angle {
        angle.max(self.min_angle).min(self.max_angle)
    }

    /// The curve's points in use.
    pub(super) const fn points(&self) -> &[ServoCurvePoint] {
        match self.curve.split_at_checked(self.curve_count as usize) {
            Some((points, _)) => points,
            None => &[],
        }
    }

    /// What is wrong with this row, if anything.
    #[inline(never)]
    pub(super) const fn fault(&self) -> Option<ErrorKind> {
        Some(if self.version != TABLE_VERSION {
            ErrorKind::UnsupportedVersion
        } else if self.reserved[0] | self.reserved[1] != 0 {
            ErrorKind::ReservedNotZero
        } else if self.reversed > 1 {
            ErrorKind::UnknownConstant
        } else if self.min_us == 0 || self.min_us >= self.max_us {
            ErrorKind::InvalidPulseRange
        } else if self.curve_count != 0 && !self.curve_rises() {
            ErrorKind::InvalidCurve
        } else if self.trim_us.unsigned_abs() >= self.max_us - self.min_us
            || self.curve_count == 0 && (self.travel.0 <= 0 || self.ratio.0 <= 0)
        {
            ErrorKind::InvalidCalibration
        } else if self.min_angle.0 > self.max_angle.0
            || self.max_speed.0 | self.max_acceleration.0 < 0
        {
            ErrorKind::InvalidLimit
        } else {
            return None;
        })
    }

    const fn curve_rises(&self) -> bool {
        let mut points = self.points();
        let mut rises = points.len() >= 2;
        while let [point, rest @ ..] = points {
            rises &= point.reserved == 0
                && !matches!(rest.first(), Some(next) if next.angle.0 <= point.angle.0);
            points = rest;
        }
        rises
    }
}
