//! What the solvers' tests share.

use glam::DVec3;
use proptest::prelude::*;
use sinew::ik::Report;

use crate::common::{Real, STEP};

/// Reaches from 0.05 to 10,000, evenly by ratio.
pub fn any_reach() -> impl Strategy<Value = f64> {
    (0.05_f64.ln()..10_000_f64.ln()).prop_map(f64::exp)
}

/// The accuracy that solvers promise.
pub fn band(reach: f64) -> f64 {
    1e-5 * reach + 4.0 * STEP
}

#[track_caller]
pub fn assert_near(found: DVec3, expected: impl Into<DVec3>, tolerance: f64) {
    let expected = expected.into();
    assert!(
        found.distance(expected) <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}

/// A report's distance and `reached` agree with the true distance, to within `band`.
#[track_caller]
pub fn assert_true_report(report: Report, distance: f64, tolerance: f64, band: f64) {
    assert!((report.distance.real() - distance).abs() <= band, "{report:?} at {distance}");
    let either = (distance - tolerance).abs() <= band;
    assert!(either || report.reached() == (distance <= tolerance), "{report:?} at {distance}");
}

/// The angle between two vectors, precise when it is small.
pub fn angle(a: DVec3, b: DVec3) -> f64 {
    a.cross(b).length().atan2(a.dot(b))
}

/// A closed path of 1,000 frames, 0.4 to 0.8 from the origin, that moves up to 0.008 a frame.
pub fn smooth_path() -> impl Iterator<Item = DVec3> {
    (0..1000).map(|frame| {
        let t = f64::from(frame) / 1000.0 * std::f64::consts::TAU;
        DVec3::new(0.6 * t.cos(), 1.0, 0.6 * (2.0 * t).sin()).normalize()
            * (0.6 + 0.2 * (3.0 * t).sin())
    })
}
