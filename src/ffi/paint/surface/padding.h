/** sinew_padded_coverage_len() as a constant expression. */
#define SINEW_PADDED_COVERAGE_LEN(width, height) \
    ((size_t)(width) * (size_t)(height) + (((size_t)(width) + 255) / 256) * (((size_t)(height) + 15) / 16) + 6)
