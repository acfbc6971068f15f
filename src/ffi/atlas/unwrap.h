/** sinew_unwrap_scratch_len as a constant expression. */
#define SINEW_UNWRAP_SCRATCH_LEN(vertex_count, triangle_count, joint_count) \
    (2 * (vertex_count) + 4 * (triangle_count) + 4 * (joint_count) + 12)
