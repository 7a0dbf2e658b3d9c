//! Times the host's work.

use std::time::Duration;

/// The processor time of this thread, so that other programs on the machine do not count.
#[cfg(unix)]
fn reading() -> Duration {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
    Duration::try_from(time).unwrap_or_default()
}

/// The wall clock, where there is no finer measure of a thread.
#[cfg(not(unix))]
fn reading() -> Duration {
    static START: std::sync::LazyLock<std::time::Instant> =
        std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed()
}

pub(crate) fn time(work: impl FnOnce()) -> Duration {
    let before = reading();
    work();
    reading().saturating_sub(before)
}
