//! Keeps the mix under full scale. It runs a block late, so it turns down before a peak comes.

use super::{BLOCK, Block, ramp};

/// The rest is room for the peaks between samples, which resampling brings out.
const CEILING: f32 = 0.8;
/// The share of its way back that the gain goes in each block: most of it in half a second.
const RECOVERY: f32 = 0.012;

pub(super) struct Limiter {
    waiting: Block,
    gain: f32,
}

fn highest_gain(block: &Block) -> f32 {
    CEILING / block.as_flattened().iter().fold(CEILING, |peak, it| it.abs().max(peak))
}

impl Limiter {
    pub(super) fn new() -> Limiter {
        Limiter { waiting: [[0.0; 2]; BLOCK], gain: 1.0 }
    }

    /// Returns the block before this one. Both ends of its ramp are low enough for it.
    pub(super) fn limit(&mut self, next: Block) -> Block {
        let mut block = std::mem::replace(&mut self.waiting, next);
        let recovered = self.gain + (1.0 - self.gain) * RECOVERY;
        let gain = recovered.min(highest_gain(&block)).min(highest_gain(&next));
        for (frame, gain) in block.iter_mut().zip(ramp(self.gain, gain)) {
            *frame = frame.map(|it| it * gain);
        }
        self.gain = gain;
        block
    }
}
