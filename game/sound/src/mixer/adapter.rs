//! Gives the mix at a device's rate, in its number of channels and in buffers of any length.

use super::{BLOCK, Block, Frame, Mixer, interpolate};
use crate::synth::{Filter, RATE};

/// The resonances that make four filters in a row into one flat low-pass of eight poles.
const BUTTERWORTH: [f32; 4] = [0.5098, 0.6013, 0.9, 2.5629];
/// Its cutoff, as a share of the device's rate.
const PASSBAND: f32 = 0.4;

pub(crate) struct Adapter {
    mixer: Mixer,
    block: Block,
    used: usize,
    channels: usize,
    /// The mixer's frames to each of the device's.
    stride: f64,
    /// How far the next frame is past the second of `recent`.
    offset: f64,
    recent: [Frame; 4],
    /// For each ear. It takes out what a slower device would fold down into false tones.
    low_pass: Option<[[Filter; 4]; 2]>,
}

impl Adapter {
    pub(crate) fn new(mixer: Mixer) -> Adapter {
        Adapter {
            mixer,
            block: [[0.0; 2]; BLOCK],
            used: BLOCK,
            channels: 2,
            stride: 1.0,
            offset: 0.0,
            recent: [[0.0; 2]; 4],
            low_pass: None,
        }
    }

    pub(crate) fn suit(&mut self, rate: u32, channels: u16) {
        let rate = rate.max(1) as f32;
        self.channels = usize::from(channels.max(1));
        self.stride = f64::from(RATE) / f64::from(rate);
        self.low_pass =
            (rate < RATE).then(|| [BUTTERWORTH.map(|it| Filter::new(rate * PASSBAND, it)); 2]);
    }

    /// Left and right go to the first two channels, and any others are silent.
    pub(crate) fn fill<T: Copy>(&mut self, buffer: &mut [T], convert: impl Fn(f32) -> T) {
        for frame in buffer.chunks_mut(self.channels) {
            match (frame, self.next_frame()) {
                ([], _) => {}
                ([only], [left, right]) => *only = convert((left + right) / 2.0),
                ([first, second, others @ ..], [left, right]) => {
                    (*first, *second) = (convert(left), convert(right));
                    others.fill(convert(0.0));
                }
            }
        }
    }

    fn next_frame(&mut self) -> Frame {
        self.offset += self.stride;
        while self.offset >= 1.0 {
            self.offset -= 1.0;
            self.recent = [self.recent[1], self.recent[2], self.recent[3], self.next_mixed()];
        }
        // Exactly one would wrap round in a 24-bit format.
        [0, 1].map(|ear| {
            interpolate(self.recent.map(|it| it[ear]), self.offset as f32).clamp(-0.999, 0.999)
        })
    }

    fn next_mixed(&mut self) -> Frame {
        if self.used == BLOCK {
            (self.block, self.used) = (self.mixer.next_block(), 0);
        }
        let mut frame = self.block[self.used];
        self.used += 1;
        for (sample, filters) in frame.iter_mut().zip(self.low_pass.iter_mut().flatten()) {
            *sample = filters.iter_mut().fold(*sample, |it, filter| filter.step(it).low);
        }
        frame
    }
}
