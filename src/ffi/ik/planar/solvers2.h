/** sinew_ccd2_scratch_len, for a static array of uint32_t. */
#define SINEW_CCD2_SCRATCH_LEN(chain_length) ((chain_length) * 10)
