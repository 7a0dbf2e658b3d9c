//! One strand of a sound: a noise or tone that rises, glides and dies away.
//!
//! Each maker takes a frequency in hertz, and the seconds in which the layer falls by 60 dB. At the
//! same gain, layers are about equally strong.

use std::f32::consts::{FRAC_PI_2, TAU};

use super::{Filter, RATE, samples_in};

/// The natural logarithm of 60 dB.
const FALL: f32 = 6.9;
/// Sharp enough for a bang, and long enough to begin at zero.
const SHORTEST_RISE: f32 = 0.0004;
/// The seconds over which a steady noise's end is blended with its start.
const SEAM: f32 = 0.1;
/// A gliding filter is tuned once in this many samples.
const TUNING_STEP: usize = 16;

#[derive(Clone, Copy, Debug)]
enum Timbre {
    Band {
        resonance: f32,
    },
    Low,
    High,
    Sine,
    /// A sine whose phase is swung by another, at `ratio` times its frequency.
    Swung {
        ratio: f32,
        depth: f32,
        mellows: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layer {
    timbre: Timbre,
    hz: f32,
    /// The frequency that it tends to, and the seconds that most of the way takes.
    glide: (f32, f32),
    start: f32,
    rise: f32,
    hold: f32,
    fall: f32,
    gain: f32,
    /// The rate and depth of a tremolo.
    flutter: (f32, f32),
    steady: bool,
}

fn layer(timbre: Timbre, hz: f32, fall: f32) -> Layer {
    Layer {
        timbre,
        hz,
        glide: (hz, 1.0),
        start: 0.0,
        rise: SHORTEST_RISE,
        hold: 0.0,
        fall,
        gain: 1.0,
        flutter: (0.0, 0.0),
        steady: false,
    }
}

/// Noise about a frequency. A resonance of 1 is broad, and one of 10 whistles.
pub(crate) fn noise(hz: f32, resonance: f32, fall: f32) -> Layer {
    layer(Timbre::Band { resonance }, hz, fall)
}

/// Noise under a frequency.
pub(crate) fn rumble(hz: f32, fall: f32) -> Layer {
    layer(Timbre::Low, hz, fall)
}

/// Noise over a frequency.
pub(crate) fn hiss(hz: f32, fall: f32) -> Layer {
    layer(Timbre::High, hz, fall)
}

pub(crate) fn tone(hz: f32, fall: f32) -> Layer {
    layer(Timbre::Sine, hz, fall)
}

/// Struck metal: its overtones are out of tune, and die first.
pub(crate) fn bell(hz: f32, fall: f32) -> Layer {
    layer(Timbre::Swung { ratio: 1.41, depth: 1.6, mellows: true }, hz, fall)
}

pub(crate) fn brass(hz: f32, fall: f32) -> Layer {
    layer(Timbre::Swung { ratio: 1.0, depth: 2.2, mellows: true }, hz, fall)
}

/// An electric buzz, with overtones `ratio` times its frequency apart. `depth` is about their number.
pub(crate) fn warble(hz: f32, ratio: f32, depth: f32, fall: f32) -> Layer {
    layer(Timbre::Swung { ratio, depth, mellows: false }, hz, fall)
}

impl Layer {
    pub(crate) fn at(self, start: f32) -> Layer {
        Layer { start: self.start + start, ..self }
    }

    pub(crate) fn gain(self, gain: f32) -> Layer {
        Layer { gain: self.gain * gain, ..self }
    }

    pub(crate) fn glide(self, hz: f32, seconds: f32) -> Layer {
        Layer { glide: (hz, seconds), ..self }
    }

    pub(crate) fn rise(self, rise: f32) -> Layer {
        Layer { rise, ..self }
    }

    pub(crate) fn hold(self, hold: f32) -> Layer {
        Layer { hold, ..self }
    }

    pub(crate) fn flutter(self, hz: f32, depth: f32) -> Layer {
        Layer { flutter: (hz, depth), ..self }
    }

    /// It fills a loop evenly. A tone, its overtones and any flutter must fit a whole number of times.
    pub(crate) fn steady(self) -> Layer {
        Layer { steady: true, ..self }
    }

    pub(super) fn end(&self) -> f32 {
        self.start + self.rise + self.hold + self.fall
    }

    pub(super) fn add_to(&self, samples: &mut [f32], rng: &mut fastrand::Rng) {
        let period = samples.len();
        let (resonance, seam) = match self.timbre {
            Timbre::Band { resonance } => (resonance, samples_in(SEAM)),
            Timbre::Low | Timbre::High => (Filter::FLAT, samples_in(SEAM)),
            Timbre::Sine | Timbre::Swung { .. } => (Filter::FLAT, 0),
        };
        let length = if self.steady { period + seam } else { samples_in(self.end() - self.start) };
        let (rise, held) = (samples_in(self.rise), samples_in(self.rise + self.hold));
        let (decay, approach) = (per_sample(FALL, self.fall), per_sample(3.0, self.glide.1));
        let mut filter = Filter::new(self.hz, resonance);
        let (mut gap, mut left, mut strength) = (self.hz - self.glide.0, 1.0, 1.0);
        // In cycles. A narrower type would drift, and leave a step at a loop's seam.
        let mut phase = 0.0f64;
        let mut index = samples_in(self.start) % period;
        for n in 0..length {
            let hz = self.glide.0 + gap;
            gap = if gap.abs() > 0.01 { gap * approach } else { 0.0 };
            if seam > 0 && n % TUNING_STEP == 0 {
                filter.tune(hz);
                strength = self.noise_strength(hz);
            }
            let mut bands = || filter.step((rng.f32() * 2.0 - 1.0) * strength);
            let angle = |ratio: f32| {
                let cycles = phase * f64::from(ratio);
                (cycles - cycles as u32 as f64) as f32 * TAU
            };
            let value = match self.timbre {
                Timbre::Band { .. } => bands().band,
                Timbre::Low => bands().low,
                Timbre::High => bands().high,
                Timbre::Sine => angle(1.0).sin(),
                Timbre::Swung { ratio, depth, mellows } => {
                    let depth = if mellows { depth * f32::sqrt(left) } else { depth };
                    (angle(1.0) + depth * angle(ratio).sin()).sin()
                }
            };
            phase += f64::from(hz) / f64::from(RATE);
            let envelope = if self.steady {
                let edge = n.min(length - n);
                if edge < seam { (edge as f32 / seam as f32 * FRAC_PI_2).sin() } else { 1.0 }
            } else if n < rise {
                (n as f32 / rise as f32 * FRAC_PI_2).sin().powi(2)
            } else {
                left *= if n < held { 1.0 } else { decay };
                left
            };
            samples[index] += value * envelope * self.tremolo(n) * self.gain;
            index = if index + 1 == period { 0 } else { index + 1 };
        }
    }

    /// Makes up for the share of white noise that the filter takes out.
    fn noise_strength(&self, hz: f32) -> f32 {
        let width = match self.timbre {
            Timbre::Band { resonance } => hz / resonance * FRAC_PI_2,
            Timbre::High => RATE / 2.0 - hz,
            _ => hz,
        };
        (RATE / 2.0 / width).sqrt()
    }

    fn tremolo(&self, sample: usize) -> f32 {
        let (hz, depth) = self.flutter;
        if depth == 0.0 {
            return 1.0;
        }
        1.0 - depth * (0.5 - 0.5 * (sample as f32 / RATE * hz * TAU).cos())
    }
}

/// The factor that makes a thing fall by `e` to the power `amount` in this time.
fn per_sample(amount: f32, seconds: f32) -> f32 {
    (-amount / (seconds * RATE)).exp()
}
