/** sinew_palette_len as a constant expression. */
#define SINEW_PALETTE_LEN(joint_count) (40u * (joint_count) + 56u)
