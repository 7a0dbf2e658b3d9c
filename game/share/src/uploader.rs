//! Decides whose turn it is for a parcel, and when: within a limit, and within what the line carries.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use redoubt_protocol::{ConnectionId, MAX_ASKED, PIECE_BYTES, Part, PartRequest};

use crate::window::Window;

/// A piece, and the headers of the four packets that carry it.
const PARCEL_BYTES: f64 = PIECE_BYTES as f64 + 270.0;
/// Allowance is saved up for a little over a tick.
const BURST_SECONDS: f64 = 0.04;
/// After a lull, a window's worth goes out only this much faster than it has been coming back.
const HASTE: f64 = 1.25;
/// It leaves room in QUIC's window for the rest of a receiver's stream.
const MOST_UNCONFIRMED: usize = 48;
/// A receiver that is this late in confirming waits, and takes up none of the others' window.
const STUCK_AFTER: Duration = Duration::from_secs(1);

#[derive(Default)]
struct Taker {
    asked: VecDeque<Part>,
    /// When each was sent, and whether the window was nearly full.
    unconfirmed: VecDeque<(Duration, bool)>,
    quickest: Option<Duration>,
}

impl Taker {
    fn is_stuck(&self, now: Duration) -> bool {
        let patience = self.quickest.unwrap_or_default() + STUCK_AFTER;
        self.unconfirmed.front().is_some_and(|&(sent, _)| now > sent + patience)
    }
}

#[derive(Default)]
pub(crate) struct Uploader {
    takers: BTreeMap<ConnectionId, Taker>,
    last_served: Option<ConnectionId>,
    window: Window,
    /// From sending a parcel to hearing of it, lately.
    usual_wait: Duration,
    /// The bytes that may be sent, as of that time.
    allowance: (f64, Duration),
}

impl Uploader {
    /// Returns false if the machine waits for more than it may.
    pub(crate) fn take(&mut self, from: ConnectionId, request: PartRequest, now: Duration) -> bool {
        let taker = self.takers.entry(from).or_default();
        let arrived = taker.unconfirmed.len().min(request.arrived.into());
        for (sent, was_full) in taker.unconfirmed.drain(..arrived) {
            let took = now.saturating_sub(sent);
            let Some(quickest) = &mut taker.quickest else {
                taker.quickest = Some(took);
                self.window.halve();
                continue;
            };
            *quickest = took.min(*quickest);
            self.usual_wait = (self.usual_wait * 7 + took.min(STUCK_AFTER)) / 8;
            if was_full {
                self.window.confirm(took - *quickest);
            }
        }
        taker.asked.extend(request.parts);
        taker.asked.len() <= MAX_ASKED
    }

    /// It starts afresh, and what it asked for before is void.
    pub(crate) fn restart(&mut self, taker: ConnectionId) {
        self.takers.entry(taker).and_modify(|it| (it.asked, it.unconfirmed) = Default::default());
    }

    pub(crate) fn forget(&mut self, taker: ConnectionId) {
        self.takers.remove(&taker);
    }

    pub(crate) fn forget_all(&mut self) {
        self.takers.clear();
    }

    /// The next part to send, if one may go now. `kbit` is the limit for each second.
    pub(crate) fn next(&mut self, kbit: u32, now: Duration) -> Option<(ConnectionId, Part)> {
        let carried = self.window.size() as f64 * PARCEL_BYTES / self.usual_wait.as_secs_f64();
        let (rate, (saved, since)) =
            ((f64::from(kbit) * 125.0).min(HASTE * carried), self.allowance);
        let earned = rate * now.saturating_sub(since).as_secs_f64();
        let allowance = (saved + earned).min(PARCEL_BYTES + rate * BURST_SECONDS);
        if allowance < PARCEL_BYTES {
            return None;
        }
        let moving = self.takers.iter().filter(|it| !it.1.is_stuck(now));
        let on_the_way = moving.clone().map(|it| it.1.unconfirmed.len()).sum();
        let waiting = moving
            .filter(|(_, it)| !it.asked.is_empty() && it.unconfirmed.len() < MOST_UNCONFIRMED);
        let to = waiting.map(|it| *it.0).min_by_key(|&it| Some(it) <= self.last_served)?;
        if !self.window.has_room(on_the_way) {
            return None;
        }
        let taker = self.takers.get_mut(&to)?;
        taker.unconfirmed.push_back((now, self.window.is_nearly_full(on_the_way)));
        (self.last_served, self.allowance) = (Some(to), (allowance - PARCEL_BYTES, now.max(since)));
        Some((to, taker.asked.pop_front()?))
    }
}
