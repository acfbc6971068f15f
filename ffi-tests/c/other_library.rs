//! Somebody else's Rust library, with the whole standard library in its archive.

#[unsafe(no_mangle)]
pub extern "C" fn other_library_digits(number: u32) -> usize {
    number.to_string().len()
}
