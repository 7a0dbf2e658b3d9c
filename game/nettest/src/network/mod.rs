//! What carries packets and keeps the time. Either sort is flawless: each machine's links add the faults.

mod meetings;
mod simulated;
mod sockets;

use std::net::IpAddr;
use std::time::Duration;

use redoubt_netcode::Output;
use redoubt_protocol::{Packet, PeerEvent, PeerOrder, ToHost};
use redoubt_transport::{ClientEvent, HostEvent};

pub use self::simulated::Simulated;
pub use self::sockets::Sockets;

/// Machines are numbered from zero, and each has at most one connection at a time.
pub trait Network {
    /// Lets time pass until then, and returns the time.
    fn wait(&mut self, until: Duration) -> Duration;

    fn dial(&mut self, machine: usize);
    fn hang_up(&mut self, machine: usize);
    fn send(&mut self, machine: usize, packet: &Packet<ToHost>);
    fn poll(&mut self, machine: usize) -> Option<ClientEvent>;

    /// Connections between machines.
    fn obey(&mut self, machine: usize, order: PeerOrder);
    fn poll_peers(&mut self, machine: usize) -> Option<PeerEvent>;

    fn host_address(&self) -> IpAddr;
    fn host_send(&mut self, output: Output);
    fn host_poll(&mut self) -> Option<HostEvent>;
}
