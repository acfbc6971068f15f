/* sinew: a fixed-point rigging core. MIT OR Apache-2.0.
 * Generated from src/ffi by `cargo xtask generate`.
 *
 * The library never allocates, keeps no state, and gives the same bits on every processor. Calls on
 * separate buffers are safe from any thread or interrupt.
 *
 * - Space is right-handed, and positive angles rotate +x towards +y. Coordinates lie strictly within
 *   +-16384, in any unit.
 * - A buffer is a pointer and a count of elements; null with a count of 0 is valid. Null, misaligned
 *   and oversized buffers are refused, and so is an output that overlaps another buffer. A single
 *   result that lies on an input is either refused in the same way or written last.
 * - A comment's "Buffers" give each one's length in elements. Its last sentence says how the call
 *   fails, by the names after SINEW_ERROR_. Any call can also fail with NULL_POINTER, MISALIGNED,
 *   OVERLAP, TOO_LARGE, INVALID_STRIDE, STRUCT_SIZE, UNKNOWN_CONSTANT or RESERVED_NOT_ZERO, where it
 *   takes such an argument.
 * - A refused call leaves its outputs as they were, unless its comment says otherwise. Its last
 *   argument, `error`, may be null.
 * - Fill an options struct with its `_init` function and then change what you need; null options
 *   mean the defaults. Options structs only grow at the end, and a library reads and writes only
 *   `struct_size` bytes of one, so a program keeps working with later releases.
 * - Switches are integers, 0 or 1. Set fields called `reserved` to 0.
 */

#ifndef SINEW_H
#define SINEW_H

#include <stddef.h>
#include <stdint.h>

#define SINEW_VERSION_MAJOR @MAJOR@
#define SINEW_VERSION_MINOR @MINOR@
#define SINEW_VERSION_PATCH @PATCH@

/** This header's version, in the form that sinew_version() returns. */
#define SINEW_VERSION (SINEW_VERSION_MAJOR * 1000000 + SINEW_VERSION_MINOR * 1000 + SINEW_VERSION_PATCH)

#ifdef __cplusplus
extern "C" {
#endif

@SECTIONS@
#ifdef __cplusplus
} /* extern "C" */
#endif

#endif /* SINEW_H */
