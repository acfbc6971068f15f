/** Whether a call was refused. */
#define SINEW_FAILED(status) ((status) < 0)
