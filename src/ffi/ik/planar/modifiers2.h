/** sinew_modifiers2_scratch_len, for a static array of uint32_t. */
#define SINEW_MODIFIERS2_SCRATCH_LEN(bone_count, chain_length) ((bone_count) + (chain_length) * 10)
