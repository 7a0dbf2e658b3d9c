//! Measures mouth to ear from the sound alone: it looks for each piece that was heard in what was said.

use std::time::Duration;

use redoubt_voice::RATE;

/// This many samples are averaged into one, which leaves what is under 2 kHz.
const COARSENESS: usize = 12;
const MILLISECOND: usize = RATE as usize / 1000 / COARSENESS;
/// The length of a piece, and the time from one to the next.
const PIECE: usize = 64 * MILLISECOND;
const INTERVAL: Duration = Duration::from_millis(170);
/// A piece counts if each quarter of it is louder than this, 46 dB under full scale.
const AUDIBLE: f32 = 0.005;

/// The latest of a sound.
pub(super) struct Trace {
    samples: Vec<f32>,
    length: usize,
    /// The sum and number of the samples towards the next.
    partial: (f32, usize),
}

impl Trace {
    /// It reaches back to a piece that ended this long ago.
    pub(super) fn new(reach: Duration) -> Trace {
        let length = reach.as_millis() as usize * MILLISECOND + PIECE;
        Trace { samples: vec![0.0; length], length, partial: (0.0, 0) }
    }

    pub(super) fn push(&mut self, sample: f32) {
        self.partial = (self.partial.0 + sample, self.partial.1 + 1);
        if self.partial.1 == COARSENESS {
            self.samples.push(std::mem::take(&mut self.partial).0 / COARSENESS as f32);
            if self.samples.len() >= 2 * self.length {
                self.samples.drain(..self.length);
            }
        }
    }

    fn latest(&self) -> &[f32] {
        &self.samples[self.samples.len() - self.length..]
    }
}

#[derive(Default)]
pub(super) struct Delays {
    milliseconds: Vec<f64>,
    next: Duration,
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut sums = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        sums = std::array::from_fn(|it| sums[it] + a[it] * b[it]);
    }
    sums.iter().sum()
}

impl Delays {
    pub(super) fn is_due(&mut self, now: Duration) -> bool {
        let is_due = now >= self.next;
        self.next = if is_due { now + INTERVAL } else { self.next };
        is_due
    }

    /// Both end at the same moment. What is too late to be found counts as its best likeness does.
    pub(super) fn measure(&mut self, said: &Trace, heard: &Trace) {
        let heard = &heard.samples[heard.samples.len() - PIECE..];
        let is_audible = |it: &[f32]| dot(it, it) > AUDIBLE * AUDIBLE * it.len() as f32;
        if heard.chunks(PIECE / 4).all(is_audible) {
            let likeness = |it: &[f32]| dot(it, heard) / dot(it, it).sqrt().max(AUDIBLE);
            let pieces = said.latest().windows(PIECE).rev().map(likeness).enumerate();
            let best = pieces.max_by(|a, b| a.1.total_cmp(&b.1));
            self.milliseconds.extend(best.map(|it| it.0 as f64 / MILLISECOND as f64));
        }
    }

    /// Zero if nothing was heard.
    pub(super) fn p95(&self) -> f64 {
        let mut sorted = self.milliseconds.clone();
        sorted.sort_by(f64::total_cmp);
        sorted.get(sorted.len() * 95 / 100).copied().unwrap_or(0.0)
    }
}
