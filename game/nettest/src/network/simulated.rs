//! Queues of encoded packets, and a clock that never waits.

use std::collections::{BTreeMap, VecDeque};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use netfmt::Message;
use redoubt_netcode::Output;
use redoubt_protocol::{
    ConnectionId, MAX_DATAGRAM_BYTES, MAX_MESSAGE_BYTES, Packet, PeerEvent, PeerOrder, ToHost,
    decode,
};
use redoubt_transport::{ClientEvent, Closed, HostEvent};

use super::Network;
use super::meetings::Meetings;

enum Signal {
    Opened,
    Stream(Vec<u8>),
    Datagram(Vec<u8>),
    Closed,
}

impl Signal {
    /// As the transport does, it drops a datagram that it cannot send, and closes a stream.
    fn of<M: Message>(packet: &Packet<M>) -> Option<Signal> {
        let fitting = |most| packet.encode().ok().filter(|bytes| bytes.len() <= most);
        match packet {
            Packet::Stream(_) => {
                Some(fitting(MAX_MESSAGE_BYTES).map_or(Signal::Closed, Signal::Stream))
            }
            Packet::Datagram(_) => fitting(MAX_DATAGRAM_BYTES).map(Signal::Datagram),
        }
    }

    /// None if it is no packet.
    fn packet<M: Message>(&self) -> Option<Packet<M>> {
        match self {
            Signal::Stream(bytes) => decode(bytes).ok()?.pop().map(Packet::Stream),
            Signal::Datagram(bytes) => decode(bytes).ok().map(Packet::Datagram),
            Signal::Opened | Signal::Closed => None,
        }
    }
}

#[derive(Default)]
pub struct Simulated {
    connections: BTreeMap<usize, ConnectionId>,
    dialled: u64,
    first_is_local: bool,
    to_host: VecDeque<(ConnectionId, Signal)>,
    to_clients: BTreeMap<ConnectionId, VecDeque<Signal>>,
    meetings: Meetings,
}

impl Simulated {
    /// The first machine can then be the host's own.
    pub fn with_the_first_on_loopback() -> Simulated {
        Simulated { first_is_local: true, ..Simulated::default() }
    }

    /// Each machine has an address of its own, in the range that is kept for tests of networks.
    fn address_of(&self, connection: ConnectionId) -> SocketAddr {
        let machine = self.connections.iter().find(|it| *it.1 == connection).map_or(0, |it| *it.0);
        if machine == 0 && self.first_is_local {
            return (Ipv4Addr::LOCALHOST, 50_000).into();
        }
        (Ipv4Addr::from_bits(Ipv4Addr::new(198, 18, 0, 1).to_bits() + machine as u32), 50_000)
            .into()
    }
}

impl Network for Simulated {
    fn wait(&mut self, until: Duration) -> Duration {
        self.meetings.advance(until);
        until
    }

    fn dial(&mut self, machine: usize) {
        self.hang_up(machine);
        self.dialled += 1;
        let connection = ConnectionId(self.dialled);
        self.connections.insert(machine, connection);
        self.to_host.push_back((connection, Signal::Opened));
        self.to_clients.insert(connection, [Signal::Opened].into());
    }

    fn hang_up(&mut self, machine: usize) {
        self.meetings.hang_up(machine);
        if let Some(connection) = self.connections.remove(&machine) {
            self.to_clients.remove(&connection);
            self.to_host.push_back((connection, Signal::Closed));
        }
    }

    fn send(&mut self, machine: usize, packet: &Packet<ToHost>) {
        self.to_host.extend(self.connections.get(&machine).copied().zip(Signal::of(packet)));
    }

    fn poll(&mut self, machine: usize) -> Option<ClientEvent> {
        let signal = self.to_clients.get_mut(self.connections.get(&machine)?)?.pop_front()?;
        Some(match signal {
            Signal::Opened => ClientEvent::Connected,
            _ => signal.packet().map_or(ClientEvent::Closed(Closed::ByPeer), ClientEvent::Received),
        })
    }

    fn obey(&mut self, machine: usize, order: PeerOrder) {
        self.meetings.obey(machine, order);
    }

    fn poll_peers(&mut self, machine: usize) -> Option<PeerEvent> {
        self.meetings.poll(machine)
    }

    fn host_address(&self) -> IpAddr {
        Ipv4Addr::new(198, 19, 0, 1).into()
    }

    fn host_send(&mut self, output: Output) {
        let (connection, signal) = match output {
            Output::Send(connection, packet) => (connection, Signal::of(&packet)),
            Output::Close(connection) => (connection, Some(Signal::Closed)),
        };
        self.to_clients.entry(connection).and_modify(|it| it.extend(signal));
    }

    fn host_poll(&mut self) -> Option<HostEvent> {
        let (connection, signal) = self.to_host.pop_front()?;
        Some(match (signal.packet(), signal) {
            (Some(packet), _) => HostEvent::Received(connection, packet),
            (None, Signal::Opened) => {
                HostEvent::Connected { connection, address: self.address_of(connection) }
            }
            (None, _) => HostEvent::Closed(connection, Closed::ByPeer),
        })
    }
}
