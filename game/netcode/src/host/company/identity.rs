//! What tells one person's machine from another's, and how long each has played here.

use std::collections::VecDeque;
use std::net::{IpAddr, Ipv6Addr};
use std::time::Duration;

use redoubt_protocol::HardwareId;

/// The machines that have left whose time played is remembered.
const MOST_REMEMBERED: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Identity {
    /// From [`household`], of the address that the connection's handshake proved.
    pub(crate) address: IpAddr,
    /// None from a build that sends none.
    pub(crate) hardware: Option<HardwareId>,
}

/// The part of an address that its owner cannot change at will. On the internet, each IPv6 line has
/// a whole /64 to choose from.
pub(crate) fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(ip)
            if !(ip.is_loopback() || ip.is_unicast_link_local() || ip.is_unique_local()) =>
        {
            Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into()
        }
        whole => whole,
    }
}

impl Identity {
    /// Whether the two share an address or a computer.
    pub(crate) fn overlaps(self, other: Identity) -> bool {
        self.address == other.address
            || (self.hardware.is_some() && self.hardware == other.hardware)
    }
}

/// Keeps a machine's time played across a lost connection.
#[derive(Default)]
pub(crate) struct Absent(VecDeque<(Identity, Duration)>);

impl Absent {
    pub(crate) fn remember(&mut self, identity: Identity, played: Duration) {
        if !played.is_zero() {
            self.0.truncate(MOST_REMEMBERED - 1);
            self.0.push_front((identity, played));
        }
    }

    pub(crate) fn recall(&mut self, identity: Identity) -> Duration {
        let index = self.0.iter().position(|it| it.0 == identity);
        index.and_then(|it| self.0.remove(it)).map_or(Duration::ZERO, |it| it.1)
    }
}

/// Waits that hold for an address and a computer, so that joining again does not end them.
#[derive(Default)]
pub(super) struct Waits(Vec<(Identity, Duration)>);

impl Waits {
    pub(super) fn add(&mut self, identity: Identity, now: Duration, wait: Duration) {
        self.0.retain(|it| it.1 > now);
        self.0.push((identity, now.saturating_add(wait)));
    }

    pub(super) fn seconds_left(&self, identity: Identity, now: Duration) -> Option<u32> {
        let until = self.0.iter().filter(|it| it.0.overlaps(identity)).map(|it| it.1).max()?;
        seconds_short(now, until)
    }
}

/// By how many whole seconds `have` falls short of `need`, if it does.
pub(super) fn seconds_short(have: Duration, need: Duration) -> Option<u32> {
    (have < need).then(|| (need - have).as_secs_f64().ceil() as u32)
}
