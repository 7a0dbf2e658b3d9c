//! A host and its machines, run together in one thread under an observer.

use std::sync::Arc;
use std::time::Duration;

use redoubt_netcode::{Arena, ClientEvent, Host, HostEvent, TICK};
use redoubt_protocol::{Farewell, Packet, Profile, ToClient, ToHost, ToPeer};
use redoubt_transport::HostEvent as Signal;

use crate::machine::Context;
use crate::observer::Observer;
use crate::share::line::Line;
use crate::{Conditions, Machine, Network, Pilot, Report, stopwatch};

/// Time moves on in this many slices to a tick, so a packet waits 4 ms at most for the next.
const SLICES: u32 = 8;

type Meddle<M> = Box<dyn FnMut(usize, &mut Packet<M>) -> bool>;

/// Sees each packet with its machine's number, and may change it. False drops it.
///
/// With this a test forges a message, or defeats a mechanism to see its figure go bad.
pub struct Meddler {
    pub up: Meddle<ToHost>,
    pub down: Meddle<ToClient>,
    /// From one machine to another, with the sender's number.
    pub across: Meddle<ToPeer>,
}

pub struct Session {
    pub host: Host,
    pub machines: Vec<Machine>,
    pub conditions: Conditions,
    /// What each machine's line and the host's carry in a second, each way. None is no limit.
    pub line_kbit: Option<u32>,
    pub meddler: Meddler,
    /// The maps that the machines have.
    pub arenas: Vec<Arc<Arena>>,
    /// If this is set, each event is kept in the two lists after it.
    pub keeps_events: bool,
    pub host_events: Vec<HostEvent>,
    pub client_events: Vec<(usize, ClientEvent)>,
    network: Box<dyn Network>,
    host_line: Line,
    observer: Observer,
    now: Duration,
    /// The host's work since its last tick.
    host_time: Duration,
}

impl Session {
    /// The host was made at time zero.
    pub fn new(host: Host, network: Box<dyn Network>, conditions: Conditions) -> Session {
        Session {
            arenas: host.rotation().iter().map(|it| Arc::clone(&it.arena)).collect(),
            host,
            machines: Vec::new(),
            conditions,
            line_kbit: None,
            meddler: Meddler {
                up: Box::new(|_, _| true),
                down: Box::new(|_, _| true),
                across: Box::new(|_, _| true),
            },
            keeps_events: false,
            host_events: Vec::new(),
            client_events: Vec::new(),
            network,
            host_line: Line::default(),
            observer: Observer::default(),
            now: Duration::ZERO,
            host_time: Duration::ZERO,
        }
    }

    pub fn now(&self) -> Duration {
        self.now
    }

    /// Adds a machine that dials now, and returns its number.
    pub fn join(&mut self, players: Vec<(Profile, Pilot)>) -> usize {
        let index = self.machines.len();
        let seed = self.host.options().seed.wrapping_mul(1024).wrapping_add(index as u64);
        self.machines.push(Machine::new(index, players, seed, self.now));
        index
    }

    pub fn rounds_ended(&self) -> u32 {
        self.observer.rounds_ended
    }

    pub fn report(&self) -> Report {
        self.observer.report(&self.machines)
    }

    /// The machines go on for this long while the host does nothing, and then it finds itself late.
    pub fn stall_host(&mut self, time: Duration) {
        let end = self.now + time;
        while self.now < end {
            self.now = self.network.wait(self.now + TICK / SLICES);
            self.run_machines();
        }
        self.host.advance(self.now);
    }

    pub fn run(&mut self, time: Duration) {
        self.run_until(time, |_| false);
    }

    /// Returns whether `is_done` held before the time was up.
    pub fn run_until(
        &mut self,
        time: Duration,
        mut is_done: impl FnMut(&mut Session) -> bool,
    ) -> bool {
        let end = self.now + time;
        while self.now < end {
            if is_done(self) {
                return true;
            }
            self.now = self.network.wait(self.now + TICK / SLICES);
            self.run_host();
            self.run_machines();
        }
        false
    }

    fn run_host(&mut self) {
        let (host, network, now) = (&mut self.host, &mut self.network, self.now);
        // One tick at a time, so that the observer sees each even when a real run falls behind.
        let due = host.next_tick();
        self.host_time += stopwatch::time(|| {
            while let Some(signal) = network.host_poll() {
                match signal {
                    Signal::Connected { connection, address } => {
                        host.connected(connection, address, now)
                    }
                    Signal::Received(connection, packet) => host.received(connection, packet, now),
                    Signal::Closed(connection, _) => host.disconnected(connection, Farewell::Quit),
                }
            }
            host.advance(now.min(due));
            host.take_output().into_iter().for_each(|it| network.host_send(it));
        });
        let events = host.take_events();
        events.iter().for_each(|it| self.observer.host_event(it, host.world()));
        if self.keeps_events {
            self.host_events.extend(events);
        }
        if now >= due {
            self.observer.host_tick(host.world(), std::mem::take(&mut self.host_time));
            if now >= host.next_tick() {
                self.run_host();
            }
        }
    }

    fn run_machines(&mut self) {
        let mut context = Context {
            network: self.network.as_mut(),
            conditions: &self.conditions,
            line_kbit: self.line_kbit,
            host_line: &mut self.host_line,
            meddler: &mut self.meddler,
            arenas: &self.arenas,
            now: self.now,
        };
        for (index, machine) in self.machines.iter_mut().enumerate() {
            let (events, has_stepped) = machine.run(&mut context);
            events.iter().for_each(|it| self.observer.client_event(it, machine.players()));
            if let Some(client) = machine.client.as_ref().filter(|_| has_stepped) {
                self.observer.client_step(index, client);
            }
            if self.keeps_events {
                self.client_events.extend(events.into_iter().map(|it| (index, it)));
            }
        }
    }
}
