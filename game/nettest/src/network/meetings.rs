//! Simulated connections between machines.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use redoubt_protocol::{ConnectionId, Introduction, PeerEvent, PeerOrder};

/// As the transport's.
const MEETING_TIME: Duration = Duration::from_secs(10);

/// A machine, and its number for a connection.
type End = (usize, ConnectionId);

#[derive(Default)]
pub(super) struct Meetings {
    now: Duration,
    /// Those that wait for the other side to dial too, and since when.
    dialling: BTreeMap<End, (Introduction, Duration)>,
    open: BTreeMap<End, End>,
    events: BTreeMap<usize, VecDeque<PeerEvent>>,
}

impl Meetings {
    pub(super) fn advance(&mut self, now: Duration) {
        self.now = now;
        let late = self.dialling.extract_if(.., |_, it| it.1 + MEETING_TIME < now);
        for ((machine, id), _) in late.collect::<Vec<_>>() {
            self.tell(machine, PeerEvent::Closed(id));
        }
    }

    fn tell(&mut self, machine: usize, event: PeerEvent) {
        self.events.entry(machine).or_default().push_back(event);
    }

    pub(super) fn obey(&mut self, machine: usize, order: PeerOrder) {
        match order {
            PeerOrder::Meet(id, own) => {
                let fits = |it: &Introduction| (it.show, it.expect) == (own.expect, own.show);
                let found = self.dialling.extract_if(.., |_, it| fits(&it.0)).next();
                let Some((other, _)) = found else {
                    self.dialling.insert((machine, id), (own, self.now));
                    return;
                };
                for (near, far) in [((machine, id), other), (other, (machine, id))] {
                    self.open.insert(near, far);
                    self.tell(near.0, PeerEvent::Met(near.1));
                }
            }
            PeerOrder::Send(id, message) => {
                if let Some(&(other, id)) = self.open.get(&(machine, id)) {
                    self.tell(other, PeerEvent::Received(id, message));
                }
            }
            PeerOrder::Close(id) => {
                self.dialling.remove(&(machine, id));
                if let Some(other) = self.open.remove(&(machine, id)) {
                    self.open.remove(&other);
                    self.tell(other.0, PeerEvent::Closed(other.1));
                }
            }
        }
    }

    pub(super) fn hang_up(&mut self, machine: usize) {
        let ends = self.open.keys().chain(self.dialling.keys()).filter(|it| it.0 == machine);
        for id in ends.map(|it| it.1).collect::<Vec<_>>() {
            self.obey(machine, PeerOrder::Close(id));
        }
        self.events.remove(&machine);
    }

    pub(super) fn poll(&mut self, machine: usize) -> Option<PeerEvent> {
        self.events.get_mut(&machine)?.pop_front()
    }
}
