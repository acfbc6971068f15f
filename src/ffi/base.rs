//! Statuses, versions and streams
//!
//! @choice Code = SINEW_ERROR_* | SINEW_OK | SINEW_OUT_OF_REACH | SINEW_ITERATION_LIMIT | SINEW_NOT_FOUND | SINEW_SKIPPED
//! @choice CodePath = SINEW_CODE_PATH_*

use core::ffi::{c_char, c_void};

use crate::{CodePath, ErrorKind};

/// What a call returns: 0 when done, above 0 when done but short, and below 0 when refused.
pub type sinew_status = i32;

/// Done.
pub const SINEW_OK: i32 = 0;
/// The target cannot be reached. The outputs hold the best legal pose.
pub const SINEW_OUT_OF_REACH: i32 = 1;
/// The iterations ran out. The outputs hold the best legal pose.
pub const SINEW_ITERATION_LIMIT: i32 = 2;
/// The search found nothing, and wrote nothing.
pub const SINEW_NOT_FOUND: i32 = 3;
/// In a report: the solver was switched off. No call returns it.
pub const SINEW_SKIPPED: i32 = 4;

/// The index of a fault that lies in no one element.
pub const SINEW_NO_INDEX: u32 = 0xFFFF_FFFF;

/// Plain integer code.
pub const SINEW_CODE_PATH_SCALAR: u32 = 0;
/// x86-64 with AVX2.
pub const SINEW_CODE_PATH_AVX2: u32 = 1;
/// 64-bit Arm with NEON.
pub const SINEW_CODE_PATH_NEON: u32 = 2;

/// Where a refused call found its fault. It is written only on a refusal.
///
/// @choices status: Code
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_error {
    /// What was wrong or what `index` counts, such as "mix" or "joint": static text for people,
    /// which may be empty and whose wording can change.
    pub subject: *const c_char,
    /// The status that the call returned.
    pub status: sinew_status,
    /// The offending element, counted from 0, or SINEW_NO_INDEX.
    pub index: u32,
    /// Written as 0.
    pub reserved: [u32; 2],
}

/// One attribute of each vertex, to read. The function or struct that takes it names the element
/// type and gives the count.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_stream {
    /// The first element.
    pub data: *const c_void,
    /// The bytes from one element to the next; 0 means packed.
    pub stride: usize,
}

/// One attribute of each vertex, to write. Streams of equal stride may interleave in one buffer.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct sinew_stream_mut {
    /// The first element.
    pub data: *mut c_void,
    /// The bytes from one element to the next; 0 means packed.
    pub stride: usize,
}

/// The library's version as major * 1000000 + minor * 1000 + patch, to compare with SINEW_VERSION.
#[unsafe(no_mangle)]
pub extern "C" fn sinew_version() -> u32 {
    const fn part(digits: &str) -> u32 {
        match u32::from_str_radix(digits, 10) {
            Ok(number) => number,
            Err(_) => 0,
        }
    }
    const {
        part(env!("CARGO_PKG_VERSION_MAJOR")) * 1_000_000
            + part(env!("CARGO_PKG_VERSION_MINOR")) * 1000
            + part(env!("CARGO_PKG_VERSION_PATCH"))
    }
}

/// Static text that describes a status. It is never null.
///
/// @choices status: Code
#[unsafe(no_mangle)]
pub extern "C" fn sinew_status_str(status: sinew_status) -> *const c_char {
    let text = match status {
        SINEW_OK => "done\0",
        SINEW_OUT_OF_REACH => "the target is out of reach\0",
        SINEW_ITERATION_LIMIT => "the iteration limit was reached\0",
        SINEW_NOT_FOUND => "nothing was found\0",
        SINEW_SKIPPED => "switched off\0",
        _ => ErrorKind::from_code(status).map_or("unknown status\0", ErrorKind::text_with_nul),
    };
    text.as_ptr().cast()
}

/// The SINEW_CODE_PATH_* that operations with a vector form take here. All give the same bits.
///
/// @choices return: CodePath
#[unsafe(no_mangle)]
pub extern "C" fn sinew_code_path() -> u32 {
    match CodePath::detect() {
        CodePath::Scalar => SINEW_CODE_PATH_SCALAR,
        CodePath::Avx2 => SINEW_CODE_PATH_AVX2,
        CodePath::Neon => SINEW_CODE_PATH_NEON,
    }
}
