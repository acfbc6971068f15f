//! What a stand-alone C library needs in place of `std`'s panic handler.

unsafe extern "C" {
    /// Defined nowhere, so a library in which a panic can be reached does not link.
    fn a_panic_is_reachable_in_sinew() -> !;
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe { a_panic_is_reachable_in_sinew() }
}
