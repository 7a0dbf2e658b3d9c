//! How many parcels may be on their way at once, so that they never queue up ahead of the game's
//! own packets.
//!
//! A line that is given more than it carries makes a queue, and then every parcel takes longer than
//! the quickest did. Loss and a slow receiver delay only some. So the window goes by the least
//! delay in each round of parcels, counting only those that were sent when it was nearly full.

use std::time::Duration;

/// Within a tick, which a client's view absorbs.
const TOLERATED_DELAY: Duration = Duration::from_millis(20);
const LEAST: usize = 2;
/// 100 Mbit/s over a round trip of 160 ms.
const MOST: usize = 512;
/// The least of fewer delays says more about jitter than about a queue.
const SHORTEST_ROUND: usize = 4;

pub(crate) struct Window {
    size: usize,
    /// Of this round.
    confirmed: usize,
    least_delay: Duration,
}

impl Default for Window {
    fn default() -> Window {
        Window::of(LEAST)
    }
}

impl Window {
    fn of(size: usize) -> Window {
        Window { size: size.clamp(LEAST, MOST), confirmed: 0, least_delay: Duration::MAX }
    }

    pub(crate) fn size(&self) -> usize {
        self.size
    }

    pub(crate) fn has_room(&self, on_the_way: usize) -> bool {
        on_the_way < self.size
    }

    /// Whether the next parcel will show what a full window does to the line.
    pub(crate) fn is_nearly_full(&self, on_the_way: usize) -> bool {
        on_the_way + self.step() >= self.size
    }

    fn step(&self) -> usize {
        self.size.div_ceil(4)
    }

    /// Lets the queue drain, so that a new receiver does not take it for part of the way.
    pub(crate) fn halve(&mut self) {
        *self = Window::of(self.size / 2);
    }

    /// Such a parcel took this much longer than the quickest to the same receiver.
    pub(crate) fn confirm(&mut self, delay: Duration) {
        (self.confirmed, self.least_delay) = (self.confirmed + 1, self.least_delay.min(delay));
        if self.confirmed >= self.size.max(SHORTEST_ROUND) {
            *self = Window::of(match self.least_delay {
                delay if delay > TOLERATED_DELAY => self.size - self.step(),
                delay if delay < TOLERATED_DELAY / 4 => self.size + self.step(),
                _ => self.size + 1,
            });
        }
    }
}
