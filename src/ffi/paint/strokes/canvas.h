/** sinew_paint_mask_len() as a constant expression. */
#define SINEW_PAINT_MASK_LEN(width, height, bytes_per_texel) \
    ((size_t)(width) * (size_t)(height) * ((size_t)(bytes_per_texel) + 2))
