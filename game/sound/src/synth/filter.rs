//! A two-pole state-variable filter, which stays stable while its frequency moves.

use std::f32::consts::{FRAC_1_SQRT_2, PI};

use super::RATE;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Filter {
    slope: f32,
    damping: f32,
    scale: f32,
    state: [f32; 2],
}

pub(crate) struct Bands {
    pub(crate) low: f32,
    /// Its gain is one at the filter's frequency.
    pub(crate) band: f32,
    pub(crate) high: f32,
}

impl Filter {
    /// The sharpest resonance that makes no peak.
    pub(crate) const FLAT: f32 = FRAC_1_SQRT_2;
    /// Added to the input, so that silence never decays to subnormal numbers, which are slow.
    const BIAS: f32 = 1e-15;

    pub(crate) fn new(hz: f32, resonance: f32) -> Filter {
        let mut filter = Filter { damping: 1.0 / resonance, ..Filter::default() };
        filter.tune(hz);
        filter
    }

    pub(crate) fn tune(&mut self, hz: f32) {
        self.slope = (PI * (hz / RATE).min(0.45)).tan();
        self.scale = 1.0 / (1.0 + self.slope * (self.slope + self.damping));
    }

    pub(crate) fn step(&mut self, input: f32) -> Bands {
        let [first, second] = self.state;
        let high = (input + Self::BIAS - (self.slope + self.damping) * first - second) * self.scale;
        let band = first + self.slope * high;
        let low = second + self.slope * band;
        self.state = [band + self.slope * high, low + self.slope * band];
        Bands { low, band: band * self.damping, high }
    }
}

/// Takes out what a change to a slower rate would fold down into false tones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LowPass([Filter; 4]);

impl LowPass {
    /// The resonances that make four filters in a row into one flat low-pass of eight poles.
    const BUTTERWORTH: [f32; 4] = [0.5098, 0.6013, 0.9, 2.5629];
    /// Its cutoff, as a share of the slower rate.
    const PASSBAND: f32 = 0.4;

    /// It runs at the first rate. None if the second is no slower.
    pub(crate) fn between(from: f32, to: f32) -> Option<LowPass> {
        let hz = RATE * Self::PASSBAND * to / from;
        (to < from).then(|| LowPass(Self::BUTTERWORTH.map(|it| Filter::new(hz, it))))
    }

    pub(crate) fn step(&mut self, input: f32) -> f32 {
        self.0.iter_mut().fold(input, |it, filter| filter.step(it).low)
    }
}
