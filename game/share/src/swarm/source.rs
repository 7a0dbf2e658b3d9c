//! What a client has asked one source for, and how much more it should ask.

use std::collections::VecDeque;
use std::time::Duration;

use redoubt_protocol::{MAX_ASKED, Part, PartRequest};

/// A source is asked for as much as it sent in this time, and a few more. So a fast one never
/// runs dry, and a slow one holds few pieces up.
const LOOK_BACK: Duration = Duration::from_millis(500);
const LEAST_ASKED: usize = 3;
/// However fast the frames come, requests stay well within what a host allows a machine.
const REQUEST_EVERY: Duration = Duration::from_millis(4);
/// After this a part is asked for elsewhere too.
const OVERDUE_AFTER: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct Source {
    /// In the order that they will come, each with when it was asked for.
    asked: VecDeque<(Part, Duration)>,
    /// How many at the front have been given up on.
    overdue: usize,
    arrivals: VecDeque<Duration>,
    unconfirmed: u8,
    next_request: Duration,
}

impl Source {
    /// A parcel has come. Returns the part that it should be.
    pub(super) fn arrived(&mut self, now: Duration) -> Option<Part> {
        let (part, _) = self.asked.pop_front()?;
        self.overdue = self.overdue.saturating_sub(1);
        self.unconfirmed += 1;
        self.arrivals.push_back(now);
        Some(part)
    }

    /// Confirms what has come, and asks for what `pick` gives while there is room.
    pub(super) fn request(
        &mut self,
        now: Duration,
        pick: impl FnMut() -> Option<Part>,
    ) -> Option<PartRequest> {
        if now < self.next_request {
            return None;
        }
        while self.arrivals.pop_front_if(|at| *at + LOOK_BACK < now).is_some() {}
        let depth = if self.overdue > 0 { 0 } else { LEAST_ASKED + self.arrivals.len() };
        let room = depth.min(MAX_ASKED).saturating_sub(self.asked.len());
        let parts: Vec<Part> = std::iter::from_fn(pick).take(room).collect();
        if parts.is_empty() && self.unconfirmed == 0 {
            return None;
        }
        self.asked.extend(parts.iter().map(|&it| (it, now)));
        self.next_request = now + REQUEST_EVERY;
        Some(PartRequest { arrived: std::mem::take(&mut self.unconfirmed), parts })
    }

    /// Gives each late part once. It is still taken if it comes.
    pub(super) fn next_overdue(&mut self, now: Duration) -> Option<Part> {
        let &(part, _) = self.asked.get(self.overdue).filter(|it| it.1 + OVERDUE_AFTER < now)?;
        self.overdue += 1;
        Some(part)
    }

    /// The parts that it was still counted on for.
    pub(super) fn abandon(&mut self) -> impl Iterator<Item = Part> + use<> {
        let Source { asked, overdue, .. } = std::mem::take(self);
        asked.into_iter().skip(overdue).map(|it| it.0)
    }
}
