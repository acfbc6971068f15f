//! Counting on Cortex-M, by SysTick: under `-icount` it advances with instructions.

use core::arch::asm;

use cortex_m::peripheral::SYST;
use cortex_m::peripheral::syst::SystClkSource;

const RELOAD: u32 = 0xff_ffff;
const COUNT_FLAG: u32 = 1 << 16;
const CALIBRATION_LOOPS: u32 = 1_000_000;

pub struct Counter {
    calibration_ticks: u32,
}

impl Counter {
    pub fn calibrated() -> Self {
        let mut timer = cortex_m::Peripherals::take().unwrap().SYST;
        timer.set_clock_source(SystClkSource::Core);
        timer.set_reload(RELOAD);
        timer.enable_counter();
        let start = Self::start();
        // SAFETY: a loop of two instructions, which changes only its own register.
        unsafe { asm!("2: subs {0}, #1", "bne 2b", inout(reg) CALIBRATION_LOOPS => _) };
        Self { calibration_ticks: Self::since(start) }
    }

    #[inline(always)]
    pub fn start() -> u32 {
        // SAFETY: any write restarts the count and clears its flag, and nothing else uses SysTick.
        unsafe { (*SYST::PTR).cvr.write(0) };
        while SYST::get_current() == 0 {}
        SYST::get_current()
    }

    #[inline(always)]
    pub fn since(start: u32) -> u32 {
        let now = SYST::get_current();
        // SAFETY: as above.
        assert!(unsafe { (*SYST::PTR).csr.read() } & COUNT_FLAG == 0, "a run outlasted SysTick");
        start - now
    }

    pub fn instructions(&self, ticks: u32) -> u32 {
        let scaled = u64::from(ticks) * u64::from(2 * CALIBRATION_LOOPS);
        ((scaled + u64::from(self.calibration_ticks / 2)) / u64::from(self.calibration_ticks))
            as u32
    }
}

#[inline(always)]
pub fn stack_pointer() -> *mut u32 {
    let pointer;
    // SAFETY: it only reads a register.
    unsafe { asm!("mov {}, sp", out(reg) pointer) };
    pointer
}
