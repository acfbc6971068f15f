/** sinew_body_scratch_len as a constant. */
#define SINEW_BODY_SCRATCH_LEN(joint_count, value_count, goal_count) \
    (27 * (size_t)(joint_count) + 25 * (size_t)(value_count) + \
     (size_t)(goal_count) * (23 + 3 * (size_t)(value_count) + 9 * (size_t)(goal_count)))
