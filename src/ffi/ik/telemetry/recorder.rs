//! IK telemetry
//!
//! Counts and histograms of solves, in a struct that the caller owns. Zero it to start.

use crate::error::{Error, ErrorKind, Result, Subject, ensure};
use crate::ffi::base::{
    SINEW_ITERATION_LIMIT, SINEW_OK, SINEW_OUT_OF_REACH, sinew_error, sinew_status,
};
use crate::ffi::boundary::{Claims, read, run};
use crate::ffi::ik::outcome::sinew_ik_report;
use crate::ik::{Histogram, Outcome, Report, Telemetry};

/// The number of buckets in a histogram.
pub const SINEW_HISTOGRAM_BUCKETS: u32 = 34;

/// This also catches most structs that were never zeroed.
fn check_reserved(given: &Telemetry, name: Subject) -> Result<()> {
    let is_clear =
        given.reserved == [0; 4] && given.iterations.reserved | given.duration.reserved == 0;
    ensure(is_clear, ErrorKind::ReservedNotZero.of(name))
}

unsafe fn borrow<'a>(telemetry: *mut Telemetry) -> Result<&'a mut Telemetry> {
    let telemetry = unsafe { Claims::<1>::new().in_out(telemetry, &c"telemetry")? };
    check_reserved(telemetry, &c"telemetry").map(|()| telemetry)
}

/// Adds one call: the `status` that a solver returned, its `report`, and the `ticks` that it took on
/// any clock. After a refusal `report` is not read, and may be null.
///
/// @choices status: Code
/// @changes telemetry
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_telemetry_record(
    status: sinew_status,
    report: *const sinew_ik_report,
    ticks: u32,
    telemetry: *mut Telemetry,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let unknown = ErrorKind::UnknownConstant.of(&c"status");
            let outcome = match status {
                SINEW_OK => Ok(Outcome::Reached),
                SINEW_OUT_OF_REACH => Ok(Outcome::OutOfReach),
                SINEW_ITERATION_LIMIT => Ok(Outcome::IterationLimit),
                _ => Err(Error::from(ErrorKind::from_code(status).ok_or(unknown)?)),
            };
            let result = match outcome {
                Ok(outcome) => {
                    let report = read(report, &c"report")?;
                    Ok(Report::new(outcome, report.distance, report.iterations))
                }
                Err(refusal) => Err(refusal),
            };
            borrow(telemetry)?.record(&result, ticks);
            Ok(())
        })
    }
}

/// Adds all that `other` saw to `telemetry`.
///
/// @changes telemetry
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_telemetry_merge(
    other: *const Telemetry,
    telemetry: *mut Telemetry,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let other = read(other, &c"other")?;
            check_reserved(&other, &c"other")?;
            borrow(telemetry)?.merge(&other);
            Ok(())
        })
    }
}

/// The greatest sample that a bucket of a histogram holds.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_histogram_upper_bound(bucket: u32) -> u32 {
    Histogram::upper_bound(bucket as usize)
}
