//! Measures a rate.

use std::time::Duration;

/// What came longer ago than about this counts for little.
const MEMORY_SECONDS: f64 = 1.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Meter {
    bytes: f64,
    at: Duration,
}

impl Meter {
    pub(super) fn add(&mut self, bytes: usize, now: Duration) {
        *self = Meter { bytes: self.remembered(now) + bytes as f64, at: now };
    }

    pub(super) fn bytes_per_second(self, now: Duration) -> u64 {
        (self.remembered(now) / MEMORY_SECONDS) as u64
    }

    fn remembered(self, now: Duration) -> f64 {
        self.bytes * (-now.saturating_sub(self.at).as_secs_f64() / MEMORY_SECONDS).exp()
    }
}
