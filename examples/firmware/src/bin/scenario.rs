//! Poses, skins, unwraps, paints and drives servos in 16 KiB of RAM, and logs the digests.

#![no_std]
#![no_main]

use sinew_firmware::{entry, exit};

#[entry]
fn main() -> ! {
    match sinew_scenario::run(&mut |stage, digest| defmt::info!("{=str} {=u32:08x}", stage, digest))
    {
        Ok(()) => exit(0),
        Err(error) => {
            defmt::error!("{}", error);
            exit(1)
        }
    }
}
