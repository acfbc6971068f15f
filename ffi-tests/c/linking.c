/* A program that uses sinew beside the C library's own memset and ceilf, and optionally beside a
 * second Rust archive. On a host it prints the library's version. */

#include <math.h>
#include <sinew.h>
#include <string.h>

#ifdef WITH_OTHER_LIBRARY
#include <stdio.h>
size_t other_library_digits(uint32_t number);
#endif

typedef char only_a_result_may_be_read[SINEW_HAS_RESULT(SINEW_OK) && SINEW_HAS_RESULT(SINEW_ITERATION_LIMIT) &&
    !SINEW_HAS_RESULT(SINEW_NOT_FOUND) && !SINEW_HAS_RESULT(SINEW_ERROR_NULL_POINTER) ? 1 : -1];

int main(void) {
    volatile float two_and_a_bit = 2.25f;
    sinew_fx three;
    memset(&three, 0, sizeof three);
    if (SINEW_FAILED(sinew_fx_from_f32(ceilf(two_and_a_bit), &three, NULL)) ||
        sinew_fx_mul(three, SINEW_FX(-0.5)) != SINEW_FX(-1.5) || sinew_version() != SINEW_VERSION) {
        return 1;
    }
#ifdef WITH_OTHER_LIBRARY
    if (other_library_digits(16384) != 5) {
        return 1;
    }
    printf("%d.%d.%d\n", SINEW_VERSION_MAJOR, SINEW_VERSION_MINOR, SINEW_VERSION_PATCH);
#endif
    return 0;
}
