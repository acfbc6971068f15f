//! Where a function is inlined: everywhere on a desktop, where calls cost more than code, and
//! seldom on a microcontroller, which lacks flash and stack. Each `inline_` macro wraps one function.

/// Runs a closure, marked `#[inline(always)]`, in a stack frame of its own, or with `INLINE` in its
/// caller's. The first saves stack, and the second flash.
#[inline(always)]
pub(crate) fn apart_unless<const INLINE: bool, T>(work: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn apart<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    if INLINE { work() } else { apart(work) }
}

/// For a leaf kernel. Only on a Cortex-M0, which has no long multiply, is its body larger than a call.
macro_rules! inline_except_on_m0 {
    ($function:item) => {
        #[cfg_attr(all(target_arch = "arm", not(target_has_atomic = "32")), inline(never))]
        #[cfg_attr(not(all(target_arch = "arm", not(target_has_atomic = "32"))), inline(always))]
        $function
    };
}

/// For a hot helper, which on a 32-bit processor is left to the compiler.
macro_rules! inline_on_64_bit {
    ($function:item) => {
        #[cfg_attr(target_pointer_width = "64", inline(always))]
        $function
    };
}

/// For a stage whose locals must not add to its caller's stack on a 32-bit processor.
macro_rules! inline_only_on_64_bit {
    ($function:item) => {
        #[cfg_attr(target_pointer_width = "64", inline(always))]
        #[cfg_attr(target_pointer_width = "32", inline(never))]
        $function
    };
}

/// For per-pixel work with many callers, of which firmware should hold one copy.
macro_rules! inline_except_on_bare_metal {
    ($function:item) => {
        #[cfg_attr(target_os = "none", inline(never))]
        #[cfg_attr(not(target_os = "none"), inline)]
        $function
    };
}

/// For a stage of a vector kernel, which takes on its caller's instructions only when inlined. With
/// no optimiser to share out their slots, the stages together would overflow a thread's stack.
macro_rules! inline_unless_debugging {
    ($($function:item)*) => { $(#[cfg_attr(not(debug_assertions), inline(always))] $function)* };
}

/// Runs a block for each pair of elements of two borrowed arrays of three. Firmware is optimised for
/// size and unrolls nothing, but only a Cortex-M0 needs the flash that a loop saves.
macro_rules! for_each_pair {
    ($pair:pat in $firsts:expr, $seconds:expr => $body:block) => {
        #[cfg(all(target_arch = "arm", not(target_has_atomic = "32")))]
        for $pair in core::iter::zip($firsts, $seconds) $body
        #[cfg(not(all(target_arch = "arm", not(target_has_atomic = "32"))))]
        {
            let ([a, b, c], [x, y, z]) = ($firsts, $seconds);
            { let $pair = (a, x); $body }
            { let $pair = (b, y); $body }
            { let $pair = (c, z); $body }
        }
    };
}
