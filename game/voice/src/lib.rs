//! A player's side of voice chat: Opus, the jitter buffer and mixing.
//!
//! A [`Talker`] turns a microphone's samples into frames, and a [`Listener`] turns others' frames
//! into stereo. Neither has a device or a clock: each tells the time by the samples that it handles.

mod gate;
mod hurry;
mod jitter;
mod listener;
mod parcel;
mod placing;
mod playout;
mod roster;
mod talker;
mod timing;

use redoubt_protocol::VOICE_FRAME_MS;

pub use listener::Listener;
pub use opus::Error;
pub use parcel::Parcel;
pub use placing::Bearing;
pub use roster::Roster;
pub use talker::{Talker, Trigger};

/// Samples a second, in and out.
pub const RATE: u32 = 48_000;
/// The samples in a frame.
pub const FRAME: usize = MILLISECOND * VOICE_FRAME_MS as usize;

const MILLISECOND: usize = RATE as usize / 1000;
/// An open microphone sends this many frames from before its gate opened, since a word may begin
/// more softly than any threshold.
const LEAD_IN: usize = 3;

/// The root of the mean square.
fn loudness(samples: &[f32]) -> f32 {
    (samples.iter().map(|it| it * it).sum::<f32>() / samples.len() as f32).sqrt()
}

/// One NaN would stay in a filter for good.
fn tame(sample: f32) -> f32 {
    if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) }
}

fn fade_out(samples: &mut [f32; FRAME]) {
    for (index, sample) in samples.iter_mut().rev().enumerate() {
        *sample *= index as f32 / FRAME as f32;
    }
}
