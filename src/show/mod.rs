//! Shows: stored performances of a robot's joints, and a player that drives its actuators with them.
//!
//! `sinew bake --show` makes the [`Shows`]. A [`ShowPlayer`] starts, stops, loops, seeks and
//! cross-fades them and fires their cues, and each joint's [`ShowChannel`] lays live control over
//! it. Whatever they ask for goes through the actuators' limits.
//!
//! ```
//! use sinew::anim::Playback;
//! use sinew::math::Fx;
//! use sinew::servo::{ActuatorOutput, ActuatorRig, JointState};
//! use sinew::show::{ShowChannel, ShowPlayer, Shows};
//!
//! fn perform(shows: &Shows<'_>, rig: &ActuatorRig<'_>, loudness: Fx) -> sinew::Result<()> {
//!     const JAW: usize = 4;
//!     let (mut player, mut channels) = (ShowPlayer::IDLE, [ShowChannel::SHOW; 8]);
//!     let (mut states, mut outputs) = ([JointState::OFF; 8], [ActuatorOutput::OFF; 8]);
//!     JointState::start_in_turn(0, 100_000, &mut states);
//!     player.play(shows, 0, Playback::Once, 1_000_000)?;
//!     while player.is_playing() {
//!         channels[JAW].take_over_at_level(loudness, 200_000);
//!         player.update(shows, rig, 20_000, &mut channels, &mut states, &mut outputs)?;
//!         while let Some(cue) = player.next_cue(shows) {
//!             println!("cue {}", cue.name_index);
//!         }
//!     }
//!     Ok(())
//! }
//! ```

mod channel;
mod deck;
mod fade;
mod player;
mod shows;

pub use channel::ShowChannel;
pub use player::ShowPlayer;
pub use shows::{Show, Shows};
