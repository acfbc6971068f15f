//! Prints the show's pulses in microseconds, one line a frame.

use puppet::{Puppet, SHOW_FRAMES, show};

fn main() -> sinew::Result<()> {
    let mut puppet = Puppet::start();
    for frame in 0..SHOW_FRAMES {
        let pulses = puppet.step(show(frame))?;
        println!("{}", pulses.map(|pulse| pulse.microseconds().to_string()).join(" "));
    }
    Ok(())
}
