//! Real QUIC over loopback, and the wall clock.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr};
use std::thread;
use std::time::{Duration, Instant};

use redoubt_netcode::Output;
use redoubt_protocol::{Packet, PeerEvent, PeerOrder, ToHost};
use redoubt_transport::{ClientEvent, Closed, Dialer, Error, HostEvent, Listener};

use super::Network;

pub struct Sockets {
    started: Instant,
    listener: Listener,
    /// None for one that could not be made, until its machine has been told.
    dialers: BTreeMap<usize, Option<Dialer>>,
}

impl Sockets {
    pub fn bind() -> Result<Sockets, Error> {
        let listener = Listener::bind((Ipv4Addr::LOCALHOST, 0).into())?;
        Ok(Sockets { started: Instant::now(), listener, dialers: BTreeMap::new() })
    }
}

impl Network for Sockets {
    fn wait(&mut self, until: Duration) -> Duration {
        thread::sleep(until.saturating_sub(self.started.elapsed()));
        self.started.elapsed()
    }

    fn dial(&mut self, machine: usize) {
        self.dialers.insert(machine, Dialer::connect(self.listener.local_address()).ok());
    }

    fn hang_up(&mut self, machine: usize) {
        self.dialers.remove(&machine);
    }

    fn send(&mut self, machine: usize, packet: &Packet<ToHost>) {
        if let Some(Some(dialer)) = self.dialers.get_mut(&machine) {
            dialer.send(packet);
        }
    }

    fn poll(&mut self, machine: usize) -> Option<ClientEvent> {
        match self.dialers.get_mut(&machine)? {
            Some(dialer) => dialer.poll(),
            None => self.dialers.remove(&machine).map(|_| ClientEvent::Closed(Closed::Unreachable)),
        }
    }

    fn obey(&mut self, machine: usize, order: PeerOrder) {
        if let Some(Some(dialer)) = self.dialers.get_mut(&machine) {
            dialer.obey(order);
        }
    }

    fn poll_peers(&mut self, machine: usize) -> Option<PeerEvent> {
        self.dialers.get_mut(&machine)?.as_mut()?.poll_peers()
    }

    fn host_address(&self) -> IpAddr {
        self.listener.local_address().ip()
    }

    fn host_send(&mut self, output: Output) {
        match output {
            Output::Send(connection, packet) => self.listener.send(connection, &packet),
            Output::Close(connection) => self.listener.close(connection),
        }
    }

    fn host_poll(&mut self) -> Option<HostEvent> {
        self.listener.poll()
    }
}
