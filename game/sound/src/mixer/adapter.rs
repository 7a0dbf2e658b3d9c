//! Gives the mix at a device's rate, in its number of channels and in buffers of any length.

use super::{BLOCK, Block, Frame, Mixer, interpolate};
use crate::synth::{LowPass, RATE};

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
    /// For each ear.
    low_pass: Option<[LowPass; 2]>,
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

    pub(crate) fn forget_backlog(&mut self) {
        self.mixer.forget_backlog();
    }

    pub(crate) fn suit(&mut self, rate: u32, channels: u16) {
        let rate = rate.max(1) as f32;
        self.channels = usize::from(channels.max(1));
        self.stride = f64::from(RATE) / f64::from(rate);
        self.low_pass = LowPass::between(RATE, rate).map(|it| [it; 2]);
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
        for (sample, filter) in frame.iter_mut().zip(self.low_pass.iter_mut().flatten()) {
            *sample = filter.step(*sample);
        }
        frame
    }
}
