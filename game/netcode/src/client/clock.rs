//! Which moment of the host's time a client shows: just late enough that the next state has come.

use std::time::Duration;

use redoubt_protocol::{Moment, TICKS_PER_SECOND, Tick};

/// In ticks behind the newest state. One is the wait for the next, and the rest rides out a loss.
const DELAY: f64 = 2.2;
/// More delay for each tick by which arrivals usually stray, up to a limit.
const DELAY_PER_JITTER: f64 = 2.0;
const MOST_JITTER: f64 = 3.0;
/// How much of each arrival goes into the estimates.
const LEARNING: f64 = 0.05;
/// The shown time runs at most this much fast or slow to catch up, which nobody can see.
const SLEW: f64 = 0.05;
/// Farther out than this, in ticks, it jumps.
const JUMP: f64 = 10.0;
/// A tick this far from the estimate is taken for a fault.
const OUTLANDISH: f64 = 45.0;
/// When every tick for this long is off by more than jitter, it is the estimate that is wrong: the
/// host has stalled, or the route has changed.
const OFF_FOR: f64 = 10.0;
/// The shown time waits this far past the newest state, which is as far as movement is guessed at.
pub(super) const LONGEST_GUESS: f32 = 4.0;

pub(super) struct Clock {
    /// The host's tick less the local time in ticks, as states arrive.
    offset: f64,
    jitter: f64,
    /// The same for what is shown, and when that was last moved.
    shown_offset: f64,
    shown_at: f64,
    newest: Tick,
    off_since: Option<f64>,
}

/// What the clock makes of a tick that has arrived.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arrival {
    Likely,
    Outlandish,
    /// The clock has been set back past ticks that it had believed, so those are void.
    Reset,
}

fn in_ticks(time: Duration) -> f64 {
    time.as_secs_f64() * f64::from(TICKS_PER_SECOND)
}

impl Clock {
    pub(super) fn new(tick: Tick, now: Duration) -> Clock {
        let offset = f64::from(tick.0) - in_ticks(now);
        Clock {
            offset,
            jitter: 0.0,
            shown_offset: offset - DELAY,
            shown_at: in_ticks(now),
            newest: tick,
            off_since: None,
        }
    }

    fn error(&self, tick: Tick, now: Duration) -> f64 {
        f64::from(tick.0) - in_ticks(now) - self.offset
    }

    /// Whether the host can have reached this tick.
    pub(super) fn has_come(&self, tick: Tick, now: Duration) -> bool {
        self.error(tick, now) <= OUTLANDISH
    }

    pub(super) fn arrived(&mut self, tick: Tick, now: Duration) -> Arrival {
        let error = self.error(tick, now);
        if error.abs() <= MOST_JITTER {
            self.off_since = None;
        } else if in_ticks(now) - *self.off_since.get_or_insert(in_ticks(now)) >= OFF_FOR {
            let had_gone_past = tick < self.newest;
            *self = Clock::new(tick, now);
            return if had_gone_past { Arrival::Reset } else { Arrival::Likely };
        } else if error.abs() > OUTLANDISH {
            return Arrival::Outlandish;
        }
        // Neither one that was overtaken nor a burst after a delay may turn the shown time back.
        if tick > self.newest {
            let error = error.clamp(-MOST_JITTER, MOST_JITTER);
            self.newest = tick;
            self.offset += error * LEARNING;
            self.jitter += (error.abs() - self.jitter) * LEARNING;
        }
        Arrival::Likely
    }

    pub(super) fn showing(&mut self, now: Duration) -> Moment {
        let now = in_ticks(now);
        let gap = self.offset - DELAY - self.jitter * DELAY_PER_JITTER - self.shown_offset;
        let most = (now - std::mem::replace(&mut self.shown_at, now)).max(0.0) * SLEW;
        self.shown_offset += if gap.abs() > JUMP { gap } else { gap.clamp(-most, most) };
        let latest = f64::from(self.newest.0) + f64::from(LONGEST_GUESS);
        Moment::from_ticks(latest.min(now + self.shown_offset))
    }
}
