/* The micro:bit's memory, which QEMU's larger Arm boards also have. */
MEMORY {
    FLASH : ORIGIN = 0, LENGTH = 256K
    RAM : ORIGIN = 0x20000000, LENGTH = 16K
}
