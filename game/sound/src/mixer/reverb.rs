//! The echo of the listener's surroundings: eight delay lines that feed each other.

use super::{Bus, ease, ramp};

/// In samples. They are primes, so that no two echoes keep step.
const LENGTHS: [usize; 8] = [1031, 1327, 1657, 1979, 2371, 2741, 3187, 3643];
/// What is left after each trip. The echo takes about a second to die.
const FEEDBACK: f32 = 0.72;
/// The share of each new sample that a line's low-pass lets in: walls swallow the treble.
const BRIGHTNESS: f32 = 0.4;
/// The echo's gain in the open, and in a room.
const STRENGTH: [f32; 2] = [0.07, 0.2];
/// What is fainter becomes zero, before it decays to subnormal numbers, which are slow.
const FAINTEST: f32 = 1e-9;

struct Line {
    samples: Vec<f32>,
    index: usize,
    smoothed: f32,
}

pub(super) struct Reverb {
    lines: [Line; LENGTHS.len()],
    strength: f32,
}

impl Reverb {
    pub(super) fn new() -> Reverb {
        let lines = LENGTHS.map(|it| Line { samples: vec![0.0; it], index: 0, smoothed: 0.0 });
        Reverb { lines, strength: STRENGTH[0] }
    }

    pub(super) fn add_to(&mut self, bus: &mut Bus, indoors: f32) {
        let strength = ease(self.strength, STRENGTH[0] + (STRENGTH[1] - STRENGTH[0]) * indoors);
        let gains = ramp(std::mem::replace(&mut self.strength, strength), strength);
        for ((frame, &input), gain) in bus.dry.iter_mut().zip(&bus.echo).zip(gains) {
            let ends = self.lines.each_mut().map(|line| {
                let next = line.smoothed + (line.samples[line.index] - line.smoothed) * BRIGHTNESS;
                line.smoothed = if next.abs() < FAINTEST { 0.0 } else { next };
                line.smoothed
            });
            // A reflection about the mean mixes the lines, and neither adds energy nor loses it.
            let twice_mean = ends.iter().sum::<f32>() * 2.0 / ends.len() as f32;
            for (index, line) in self.lines.iter_mut().enumerate() {
                let from = ends[(index + 3) % ends.len()];
                line.samples[line.index] = input + (from - twice_mean) * FEEDBACK;
                line.index = if line.index + 1 == line.samples.len() { 0 } else { line.index + 1 };
            }
            frame[0] += (ends[0] - ends[3] + ends[4] - ends[7]) * gain;
            frame[1] += (ends[1] - ends[2] + ends[5] - ends[6]) * gain;
        }
    }
}
