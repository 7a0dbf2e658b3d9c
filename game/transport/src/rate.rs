//! A limit on how often something may happen.

use std::time::{Duration, Instant};

/// Allows a steady rate, and a second's worth at once after a quiet second.
pub(crate) struct Rate {
    interval: Duration,
    /// When all that has been allowed so far would be done, at the steady rate.
    busy_until: Instant,
}

impl Rate {
    const BURST: Duration = Duration::from_secs(1);

    pub(crate) fn per_second(times: u32, now: Instant) -> Rate {
        Rate { interval: Self::BURST / times, busy_until: now }
    }

    /// Counts one more, if the limit allows it.
    pub(crate) fn allows(&mut self, now: Instant) -> bool {
        let busy_until = self.busy_until.max(now) + self.interval;
        let allowed = busy_until <= now + Self::BURST;
        if allowed {
            self.busy_until = busy_until;
        }
        allowed
    }

    /// Waits until the limit allows one more, and counts it.
    pub(crate) async fn pace(&mut self) {
        while !self.allows(Instant::now()) {
            tokio::time::sleep(self.interval).await;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_followed_by_the_steady_rate_and_quiet_saves_up_only_one_burst() {
        let start = Instant::now();
        let mut rate = Rate::per_second(10, start);
        let mut allowed_at = |ms| {
            let now = start + Duration::from_millis(ms);
            (0..100).filter(|_| rate.allows(now)).count()
        };
        assert_eq!([0, 99, 100, 400, 60_000].map(&mut allowed_at), [10, 0, 1, 3, 10]);
    }
}
