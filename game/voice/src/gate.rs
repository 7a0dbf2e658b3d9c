//! Tells speech from the room's own noise, for an open microphone.

/// The quietest of this many frames is the room's noise: nobody talks for three seconds with no dip.
const MEMORY: usize = 150;
/// Speech is 10 dB over the noise, and at least 56 dB under full scale.
const OVER_NOISE: f32 = 3.2;
const SOFTEST: f32 = 0.0016;

pub(crate) struct Gate {
    recent: [f32; MEMORY],
    oldest: usize,
}

impl Gate {
    pub(crate) fn new() -> Gate {
        Gate { recent: [f32::INFINITY; MEMORY], oldest: 0 }
    }

    /// It is given the loudness of each frame in turn.
    pub(crate) fn is_speech(&mut self, loudness: f32) -> bool {
        self.recent[self.oldest] = loudness;
        self.oldest = (self.oldest + 1) % MEMORY;
        let noise = self.recent.iter().fold(loudness, |least, &it| least.min(it));
        loudness > SOFTEST.max(noise * OVER_NOISE)
    }
}
