//! Counting on RISC-V, by its counter of retired instructions.

use core::arch::asm;

use riscv::register::minstret;

pub struct Counter;

impl Counter {
    pub fn calibrated() -> Self {
        Self
    }

    #[inline(always)]
    pub fn start() -> u32 {
        minstret::read() as u32
    }

    #[inline(always)]
    pub fn since(start: u32) -> u32 {
        Self::start().wrapping_sub(start)
    }

    pub fn instructions(&self, ticks: u32) -> u32 {
        ticks
    }
}

#[inline(always)]
pub fn stack_pointer() -> *mut u32 {
    let pointer;
    // SAFETY: it only reads a register.
    unsafe { asm!("mv {}, sp", out(reg) pointer) };
    pointer
}
