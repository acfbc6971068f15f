/** Whether a call was refused. */
#define SINEW_FAILED(status) ((status) < 0)

/** Whether a call wrote its outputs: it was not refused, and found what it looked for. */
#define SINEW_HAS_RESULT(status) ((uint32_t)(status) <= (uint32_t)SINEW_ITERATION_LIMIT)
