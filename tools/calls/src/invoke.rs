//! Calling an export with each argument in a 64-bit word.

use std::mem::transmute_copy;

/// A function of the words, which must hold what the export asks for.
macro_rules! invoke {
    ($export:path; $($place:literal)*) => {
        |_words| unsafe {
            crate::invoke::widened($export($(std::mem::transmute_copy::<u64, _>(&_words[$place])),*))
        }
    };
}

/// A result as a word. One of 32 bits keeps its sign, for the sake of statuses.
pub unsafe fn widened<T>(result: T) -> i64 {
    unsafe {
        if size_of::<T>() == 8 {
            transmute_copy(&result)
        } else {
            transmute_copy::<T, i32>(&result).into()
        }
    }
}
