/* Says why on a processor that has no archive, where the linker would only miss a file. */

#include "sinew.h"

#if defined(__AVR__) || defined(__XTENSA__)
#error "sinew needs an Arm Cortex-M or 32-bit RISC-V board: AVR and Xtensa are not supported"
#endif
