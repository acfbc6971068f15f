//! Scalar curves and events, from `f64` to their stored forms.

mod spline;
mod thin;

use anyhow::{Result, ensure};
use sinew::anim::{Curve, CurveKey, Curves, Event, Events, Interpolation};

pub use self::spline::{Knot, Piece, Spline};

/// A morph weight's error that no picture shows: a quarter of one 8-bit level.
pub const WEIGHT_TOLERANCE: f64 = 0.001;
/// The latest time that curves and events can hold.
const MOST_SECONDS: f64 = u32::MAX as f64 / 1e6;
/// The least significant bits in 1 of an `Fx`.
const FX_BITS: f64 = 65_536.0;

/// The nearest whole microsecond. Times before 0 give 0.
pub fn microseconds(seconds: f64) -> Result<u32> {
    ensure!(seconds <= MOST_SECONDS, "{seconds} s is past the limit of {MOST_SECONDS:.0} s");
    Ok((seconds * 1e6).round() as u32)
}

/// The words of a [`Curves`] whose values are within `tolerance` of the splines', from time 0 to
/// `duration`. It keeps only the keys and the bits that this takes. A tolerance counts as at least
/// four least significant bits, and times are rounded to microseconds.
pub fn write(duration: f64, splines: &[Spline], tolerance: f64) -> Result<Vec<u32>> {
    let tolerance = tolerance.max(4.0 / FX_BITS);
    let mut curves = Vec::new();
    for spline in splines {
        let thinned = thin::thinned(&spline.cut_to(duration), 0.6 * tolerance);
        curves.push((thinned.interpolation, thinned.to_keys(FX_BITS, tolerance / 2.0)?));
    }
    pack(microseconds(duration)?, &curves)
}

/// The words of a [`Curves`] with exactly these keys.
pub fn pack(duration_us: u32, curves: &[(Interpolation, Vec<CurveKey>)]) -> Result<Vec<u32>> {
    let curves: Vec<_> = curves
        .iter()
        .map(|(interpolation, keys)| Curve { interpolation: *interpolation, keys })
        .collect();
    let mut words = vec![0; Curves::word_count(&curves)];
    Curves::write(duration_us, &curves, &mut words)?;
    Ok(words)
}

/// The words of an [`Events`], from times in seconds and indices of names in any order. An event
/// outside the duration is put at the nearer end.
pub fn write_events(
    duration: f64,
    events: impl IntoIterator<Item = (f64, u32)>,
) -> Result<Vec<u32>> {
    let event = |(time, name_index): (f64, u32)| {
        Ok(Event { time_us: microseconds(time.min(duration))?, name_index })
    };
    let mut events = events.into_iter().map(event).collect::<Result<Vec<_>>>()?;
    events.sort_by_key(|event| event.time_us);
    let mut words = vec![0; Events::word_count(events.len())];
    Events::write(microseconds(duration)?, &events, &mut words)?;
    Ok(words)
}
