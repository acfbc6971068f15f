//! Cameras and lighting

use crate::ffi::base::{SINEW_NOT_FOUND, SINEW_OK, sinew_error, sinew_status};
use crate::ffi::boundary::{Claims, compute, read, run};
use crate::math::{Dir3, Vec2, Vec3};
use crate::view::{Camera, Lighting};

/// The camera rotated towards `target`, with its top as near `up` as it can be. `out` may be `camera`.
///
/// @fails OutOfRange, Parallel, ZeroLength
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_camera_look_at(
    camera: *const Camera,
    target: *const Vec3,
    up: *const Dir3,
    out: *mut Camera,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        compute(out, error, || {
            read(camera, &c"camera")?.looking_at(read(target, &c"target")?, read(up, &c"up")?)
        })
    }
}

/// Where a point shows in a picture of this size: x and y in pixels from its top left, and z the
/// depth. SINEW_NOT_FOUND, with `out` as it was, for one that is too near or over 8191 pixels from
/// the middle.
///
/// @fails InvalidOption, InvalidSize, NotUnit, OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_camera_project(
    camera: *const Camera,
    point: *const Vec3,
    width: u32,
    height: u32,
    out: *mut Vec3,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let out = Claims::<1>::new().out(out, &c"out")?;
            let shown =
                read(camera, &c"camera")?.project(read(point, &c"point")?, width, height)?;
            Ok(shown.map(|shown| out.write(shown)).map_or(SINEW_NOT_FOUND, |()| SINEW_OK))
        })
    }
}

/// The ray through a place in a picture of this size, given in pixels from its top left.
///
/// @fails InvalidOption, InvalidSize, NotUnit, OutOfRange
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_camera_ray(
    camera: *const Camera,
    pixel: *const Vec2,
    width: u32,
    height: u32,
    origin: *mut Vec3,
    direction: *mut Dir3,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe {
        run(error, || {
            let mut claims = Claims::<2>::new();
            let (origin, direction) =
                (claims.out(origin, &c"origin")?, claims.out(direction, &c"direction")?);
            let ray = read(camera, &c"camera")?.ray(read(pixel, &c"pixel")?, width, height)?;
            origin.write(ray.0);
            direction.write(ray.1);
            Ok(())
        })
    }
}

/// A warm key, a cool fill and a rim light that follow a camera, on a satin surface.
///
/// @fails NotUnit
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sinew_lighting_studio(
    camera: *const Camera,
    out: *mut Lighting,
    error: *mut sinew_error,
) -> sinew_status {
    unsafe { compute(out, error, || Lighting::studio(&read(camera, &c"camera")?)) }
}
