//! What has arrived and waits for the game loop.
//!
//! Each connection has a bounded queue, and the queues take turns. So one that floods fills only its
//! own, and stands ahead of another by one packet at most.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use redoubt_protocol::{ConnectionId, Packet};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::Closed;

/// The weight of one connection's waiting datagrams, and again of its stream messages: about three
/// seconds of full datagrams.
const QUEUE_WEIGHT: usize = 128 * 1024;

/// `Opening` is whatever the game loop needs to know of a new connection.
pub(crate) enum Arrival<Opening, M> {
    Opened(Opening),
    Packet(Packet<M>),
    Closed(Closed),
}

struct Entry<O, M> {
    arrival: Arrival<O, M>,
    /// The room that a packet takes, given back when the entry is dropped.
    _room: Option<OwnedSemaphorePermit>,
}

struct Queues<O, M> {
    by_connection: HashMap<ConnectionId, VecDeque<Entry<O, M>>>,
    /// The connections that have something waiting, each once.
    turns: VecDeque<ConnectionId>,
    /// The game loop has let go, and nothing more is kept.
    abandoned: bool,
}

struct Shared<O, M> {
    queues: Mutex<Queues<O, M>>,
    arrived: Condvar,
}

impl<O, M> Shared<O, M> {
    fn lock(&self) -> MutexGuard<'_, Queues<O, M>> {
        self.queues.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The game loop's end.
pub(crate) struct Inbox<O, M>(Arc<Shared<O, M>>);

/// The network thread's end.
pub(crate) struct Post<O, M>(Arc<Shared<O, M>>);

pub(crate) fn inbox<O, M>() -> (Post<O, M>, Inbox<O, M>) {
    let queues = Queues { by_connection: HashMap::new(), turns: VecDeque::new(), abandoned: false };
    let shared = Arc::new(Shared { queues: Mutex::new(queues), arrived: Condvar::new() });
    (Post(shared.clone()), Inbox(shared))
}

impl<O, M> Inbox<O, M> {
    /// What is already here is given even if `until` has passed.
    pub(crate) fn take(&self, until: Instant) -> Option<(ConnectionId, Arrival<O, M>)> {
        let patience = until.saturating_duration_since(Instant::now());
        let empty = |queues: &mut Queues<O, M>| queues.turns.is_empty();
        let mut queues = self.0.lock();
        if !patience.is_zero() {
            let woken = self.0.arrived.wait_timeout_while(queues, patience, empty);
            queues = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        let connection = queues.turns.pop_front()?;
        let queue = queues.by_connection.get_mut(&connection)?;
        let Entry { arrival, .. } = queue.pop_front()?;
        if let Arrival::Closed(_) = arrival {
            queues.by_connection.remove(&connection);
        } else if !queue.is_empty() {
            queues.turns.push_back(connection);
        }
        Some((connection, arrival))
    }

    /// Discards what the connection has sent, and whatever it still sends.
    pub(crate) fn forget(&self, connection: ConnectionId) {
        let mut queues = self.0.lock();
        queues.by_connection.remove(&connection);
        queues.turns.retain(|it| *it != connection);
    }
}

impl<O, M> Drop for Inbox<O, M> {
    fn drop(&mut self) {
        let mut queues = self.0.lock();
        queues.abandoned = true;
        queues.by_connection.clear();
    }
}

impl<O, M> Post<O, M> {
    pub(crate) fn lane(&self, connection: ConnectionId) -> Lane<O, M> {
        let room = || Arc::new(Semaphore::new(QUEUE_WEIGHT));
        Lane { shared: self.0.clone(), connection, stream_room: room(), datagram_room: room() }
    }
}

/// One connection's way into an inbox. It takes nothing before [`Lane::open`] or [`Lane::fail`].
pub(crate) struct Lane<O, M> {
    shared: Arc<Shared<O, M>>,
    connection: ConnectionId,
    stream_room: Arc<Semaphore>,
    datagram_room: Arc<Semaphore>,
}

impl<O, M> Lane<O, M> {
    pub(crate) fn open(&self, opening: O) {
        self.begin(Arrival::Opened(opening));
    }

    /// Reports a connection that never opened.
    pub(crate) fn fail(self, reason: Closed) {
        self.begin(Arrival::Closed(reason));
    }

    pub(crate) fn close(self, reason: Closed) {
        self.push(Arrival::Closed(reason), None);
    }

    /// Waits for room. The stream goes unread meanwhile, which holds the sender back.
    pub(crate) async fn stream(&self, message: M, bytes: usize) {
        let room = self.stream_room.clone().acquire_many_owned(Self::weight(bytes, 1)).await;
        self.push(Arrival::Packet(Packet::Stream(message)), room.ok());
    }

    /// Makes room by dropping the oldest datagrams.
    pub(crate) fn datagram(&self, messages: Vec<M>, bytes: usize) {
        let weight = Self::weight(bytes, messages.capacity());
        let mut queues = self.shared.lock();
        let Some(queue) = queues.by_connection.get_mut(&self.connection) else { return };
        let was_waiting = !queue.is_empty();
        let room = loop {
            if let Ok(room) = self.datagram_room.clone().try_acquire_many_owned(weight) {
                break room;
            }
            let is_datagram =
                |it: &Entry<O, M>| matches!(it.arrival, Arrival::Packet(Packet::Datagram(_)));
            let Some(oldest) = queue.iter().position(is_datagram) else { return };
            queue.remove(oldest);
        };
        let arrival = Arrival::Packet(Packet::Datagram(messages));
        queue.push_back(Entry { arrival, _room: Some(room) });
        if !was_waiting {
            self.take_a_turn(queues);
        }
    }

    /// Stands for a packet's size once decoded. A tiny message takes a whole `M`, so each is counted.
    /// The lists inside one have a `max`, and grow by a small factor over their `bytes`.
    fn weight(bytes: usize, messages: usize) -> u32 {
        (size_of::<Entry<O, M>>() + bytes + messages * size_of::<M>()).min(QUEUE_WEIGHT) as u32
    }

    fn begin(&self, arrival: Arrival<O, M>) {
        let mut queues = self.shared.lock();
        if !queues.abandoned {
            queues.by_connection.insert(self.connection, [Entry { arrival, _room: None }].into());
            self.take_a_turn(queues);
        }
    }

    fn push(&self, arrival: Arrival<O, M>, room: Option<OwnedSemaphorePermit>) {
        let mut queues = self.shared.lock();
        let Some(queue) = queues.by_connection.get_mut(&self.connection) else { return };
        queue.push_back(Entry { arrival, _room: room });
        if queue.len() == 1 {
            self.take_a_turn(queues);
        }
    }

    fn take_a_turn(&self, mut queues: MutexGuard<Queues<O, M>>) {
        queues.turns.push_back(self.connection);
        drop(queues);
        self.shared.arrived.notify_one();
    }
}
