//! The host's loop: read until a tick is due, take orders, tick, and send.

use std::sync::mpsc::{Receiver, SyncSender};
use std::time::{Duration, Instant};

use redoubt_campaign::News;
use redoubt_netcode::{Host, HostEvent, Output};
use redoubt_protocol::Farewell;
use redoubt_transport::{Announcer, Closed, HostEvent as Arrival, Listener};

use crate::announce::beacon;
use crate::journal::{Journal, script_error};

/// A host that is behind with its ticks still reads for this long between them, if there is
/// anything to read. Otherwise it would hear nobody, and time them all out.
const LEAST_READING: Duration = Duration::from_millis(5);

pub(crate) enum Order {
    Run(Box<dyn FnOnce(&mut Host) + Send>),
    Stop,
}

pub(crate) struct Runner {
    host: Host,
    listener: Listener,
    announcer: Option<Announcer>,
    journal: Journal,
    script_errors: SyncSender<String>,
    /// The host's time zero.
    started: Instant,
}

impl Runner {
    pub(crate) fn new(
        host: Host,
        listener: Listener,
        announcer: Option<Announcer>,
        script_errors: SyncSender<String>,
    ) -> Runner {
        Runner {
            host,
            listener,
            announcer,
            script_errors,
            journal: Journal::default(),
            started: Instant::now(),
        }
    }

    pub(crate) fn run(mut self, orders: &Receiver<Order>) {
        self.flush();
        loop {
            self.read();
            // Taken before the orders, so that a slow one is not counted as the clients' silence.
            let now = self.started.elapsed();
            for order in orders.try_iter().collect::<Vec<Order>>() {
                let Order::Run(job) = order else { return self.stop() };
                job(&mut self.host);
                self.flush();
            }
            self.host.advance(now);
            self.flush();
            self.journal.sum_up(now);
            if let Some(announcer) = &mut self.announcer {
                announcer.set(beacon(&self.host, self.listener.local_address().port()));
            }
        }
    }

    /// Returns when the next tick is due, however much is waiting.
    fn read(&mut self) {
        let due = self.started + self.host.next_tick();
        let latest = due.max(Instant::now() + LEAST_READING);
        while let Some(arrival) = self.listener.wait(due) {
            self.take(arrival);
            self.flush();
            if Instant::now() >= latest {
                break;
            }
        }
    }

    fn take(&mut self, arrival: Arrival) {
        let now = self.started.elapsed();
        match arrival {
            Arrival::Connected { connection, address } => {
                self.journal.connected(connection, address);
                self.host.connected(connection, address, now);
            }
            Arrival::Received(from, packet) => self.host.received(from, packet, now),
            Arrival::Closed(connection, cause) => {
                self.journal.closed(connection, Some(cause));
                self.host.disconnected(connection, farewell(cause));
            }
        }
    }

    /// Follows every call on the host, so that its events are logged against the state they left.
    fn flush(&mut self) {
        for event in self.host.take_events() {
            self.journal.record(&event, &self.host);
            if let HostEvent::Campaign(News::ScriptFailed(error)) = &event {
                // If nobody takes them, the log has them all the same.
                _ = self.script_errors.try_send(script_error(&self.host, error));
            }
        }
        for output in self.host.take_output() {
            match output {
                Output::Send(to, packet) => self.listener.send(to, &packet),
                Output::Close(connection) => {
                    self.listener.close(connection);
                    self.journal.closed(connection, None);
                }
            }
        }
    }

    fn stop(mut self) {
        self.announcer = None;
        self.host.shut_down();
        self.flush();
        self.listener.shut_down();
    }
}

/// What the other players are told of a machine whose connection ended.
fn farewell(cause: Closed) -> Farewell {
    match cause {
        Closed::ByPeer | Closed::NotUnderstood => Farewell::Quit,
        Closed::Malformed(_) | Closed::Version(_) => Farewell::Misbehaved,
        Closed::TimedOut
        | Closed::Overloaded
        | Closed::Unreachable
        | Closed::Refused
        | Closed::Unsendable(_) => Farewell::TimedOut,
    }
}
