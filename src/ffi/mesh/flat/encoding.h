/** sinew_weighted_vertices_len, for a static array of int32_t. */
#define SINEW_WEIGHTED_VERTICES_LEN(vertex_count, influence_count) ((vertex_count) + (influence_count) * 4)
