//! Shortens a frame without changing its pitch, by leaving out whole waves of the voice.

use crate::{FRAME, MILLISECOND, loudness};

/// The samples over which the two sides of a cut are blended, and the longest cut.
const OVERLAP: usize = FRAME / 2;
const SHORTEST_CUT: usize = 3 * MILLISECOND;
/// One sample in this many is compared, which is enough for a voice's pitch.
const STRIDE: usize = 4;
/// A cut is not heard where its sides are this alike, or in a frame 50 dB under full scale.
const ALIKE: f32 = 0.85;
const QUIET: f32 = 0.003;
/// The best cut is taken, however poor, with this much to make up or after this many frames with none.
const URGENT: usize = 30 * MILLISECOND;
const PATIENCE: u8 = 10;

#[derive(Default)]
pub(crate) struct Hurry {
    has_just_cut: bool,
    put_off: u8,
}

impl Hurry {
    /// Returns how many samples at the start are now to be skipped, which is at most `behind`.
    pub(crate) fn shorten(&mut self, samples: &mut [f32; FRAME], behind: usize) -> usize {
        let longest = behind.min(OVERLAP);
        // Two frames in a row are never cut, so speech is a third faster at most.
        if std::mem::take(&mut self.has_just_cut) || longest < SHORTEST_CUT {
            self.put_off = 0;
            return 0;
        }
        let cut = if loudness(samples) < QUIET {
            Some(longest)
        } else {
            let cuts = (SHORTEST_CUT..=longest).step_by(STRIDE);
            let best =
                cuts.map(|it| (likeness(samples, it), it)).max_by(|a, b| a.0.total_cmp(&b.0));
            // With little to make up, a whole wave may not fit.
            let is_urgent = behind > URGENT || (longest == OVERLAP && self.put_off >= PATIENCE);
            best.filter(|it| it.0 > ALIKE || is_urgent).map(|it| it.1)
        };
        let Some(cut) = cut else {
            self.put_off = self.put_off.saturating_add(1);
            return 0;
        };
        // Backwards, since the two stretches may overlap.
        for index in (0..OVERLAP).rev() {
            let share = index as f32 / OVERLAP as f32;
            samples[cut + index] = samples[index] + (samples[cut + index] - samples[index]) * share;
        }
        self.has_just_cut = true;
        cut
    }
}

/// The correlation of the frame's start with what comes `cut` later.
fn likeness(samples: &[f32; FRAME], cut: usize) -> f32 {
    let pairs = samples[..OVERLAP].iter().zip(&samples[cut..]).step_by(STRIDE);
    let [both, first, second] =
        pairs.fold([0.0; 3], |sum, (a, b)| [sum[0] + a * b, sum[1] + a * a, sum[2] + b * b]);
    both / (first * second).sqrt().max(f32::MIN_POSITIVE)
}
