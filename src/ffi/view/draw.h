/** sinew_depth_len, for a static array. */
#define SINEW_DEPTH_LEN(width, rows) ((size_t)(width) * (size_t)(rows))
