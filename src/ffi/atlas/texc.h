/** sinew_texc_len as a constant expression. */
#define SINEW_TEXC_LEN(vertex_count) (12 * (vertex_count) + 16)
