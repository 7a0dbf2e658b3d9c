//! Turns what a microphone gives, at its rate and in its channels, into mono at the voice's rate.

use redoubt_voice::RATE;
use rtrb::Producer;

use crate::mixer::interpolate;
use crate::synth::LowPass;

pub(crate) struct Recorder {
    samples: Producer<f32>,
    channels: usize,
    /// The device's frames to each sample.
    stride: f64,
    /// How far the next sample is past the second of `recent`.
    offset: f64,
    recent: [f32; 4],
    low_pass: Option<LowPass>,
}

impl Recorder {
    pub(crate) fn new(samples: Producer<f32>) -> Recorder {
        let recent = [0.0; 4];
        Recorder { samples, channels: 1, stride: 1.0, offset: 0.0, recent, low_pass: None }
    }

    pub(crate) fn suit(&mut self, rate: u32, channels: u16) {
        self.channels = usize::from(channels.max(1));
        self.stride = f64::from(rate.max(1)) / f64::from(RATE);
        self.low_pass = LowPass::between(rate as f32, RATE as f32);
    }

    /// The microphone may be on any channel, so all are mixed. What does not fit is dropped.
    pub(crate) fn take<T: Copy>(&mut self, buffer: &[T], convert: impl Fn(T) -> f32) {
        // Of many channels few are live, and their mean would be faint.
        let share = 1.0 / self.channels.min(2) as f32;
        for frame in buffer.chunks_exact(self.channels) {
            let sample = frame.iter().map(|&it| convert(it)).sum::<f32>() * share;
            let sample = if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) };
            let sample = self.low_pass.as_mut().map_or(sample, |it| it.step(sample));
            self.recent = [self.recent[1], self.recent[2], self.recent[3], sample];
            while self.offset < 1.0 {
                _ = self.samples.push(interpolate(self.recent, self.offset as f32));
                self.offset += self.stride;
            }
            self.offset -= 1.0;
        }
    }
}
