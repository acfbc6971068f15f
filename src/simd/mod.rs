//! Vector kernels and strided memory behind safe functions. It knows plain integers only.

mod code_path;
pub(crate) mod paint;
#[cfg(target_arch = "x86_64")]
pub(crate) mod quad;
pub(crate) mod skin;
mod stream;

pub use code_path::CodePath;
pub use stream::{Stream, StreamMut};

/// Scratch, which is always unsigned words, as signed ones.
pub(crate) fn as_signed(words: &mut [u32]) -> &mut [i32] {
    // SAFETY: the two types have one size and alignment, and any bits are valid for both.
    unsafe { core::slice::from_raw_parts_mut(words.as_mut_ptr().cast(), words.len()) }
}
