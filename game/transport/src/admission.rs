//! Counts a host's connections, and decides whether it has room for another.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

use quinn::Incoming;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::address::canonical;

/// With this many handshakes unfinished, a newcomer must first show that its address is its own.
/// That costs it a round trip, and keeps forged addresses from taking the places.
const UNPROVEN_HANDSHAKES: usize = 16;

/// How many connections a [`crate::Listener`] holds at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capacity {
    /// In all, including those that are still opening or closing.
    pub connections: u16,
    /// Of those, from one IPv4 address or one IPv6 /64.
    pub per_address: u16,
    /// Of those, the ones that have yet to say hello. Others wait their turn.
    pub handshakes: u16,
}

impl Default for Capacity {
    /// A full game fits behind one address twice over, and no one address can take every place.
    fn default() -> Self {
        Capacity { connections: 512, per_address: 256, handshakes: 320 }
    }
}

pub(crate) struct Admission {
    capacity: Capacity,
    connections: Arc<Semaphore>,
    handshakes: Arc<Semaphore>,
    by_address: HashMap<IpAddr, Arc<Semaphore>>,
}

/// A connection's share of the capacity, given back when this is dropped.
pub(crate) struct Place {
    _of_all: OwnedSemaphorePermit,
    _of_address: OwnedSemaphorePermit,
}

pub(crate) struct Admitted {
    pub(crate) incoming: Incoming,
    pub(crate) place: Place,
    pub(crate) handshake: OwnedSemaphorePermit,
}

fn places(count: u16) -> Arc<Semaphore> {
    Arc::new(Semaphore::new(count.into()))
}

impl Admission {
    pub(crate) fn new(capacity: Capacity) -> Admission {
        Admission {
            capacity,
            connections: places(capacity.connections),
            handshakes: places(capacity.handshakes),
            by_address: HashMap::new(),
        }
    }

    /// Takes the attempt in, or gives it its answer.
    pub(crate) fn consider(&mut self, incoming: Incoming) -> Option<Admitted> {
        let unfinished =
            usize::from(self.capacity.handshakes) - self.handshakes.available_permits();
        if unfinished >= UNPROVEN_HANDSHAKES && !incoming.remote_address_validated() {
            if let Err(error) = incoming.retry() {
                error.into_incoming().ignore();
            }
            return None;
        }
        let Some(place) = self.place(incoming.remote_address()) else {
            incoming.refuse();
            return None;
        };
        let Ok(handshake) = self.handshakes.clone().try_acquire_owned() else {
            // The client takes its packet for lost, and sends it again.
            incoming.ignore();
            return None;
        };
        Some(Admitted { incoming, place, handshake })
    }

    fn place(&mut self, address: SocketAddr) -> Option<Place> {
        let of_all = self.connections.clone().try_acquire_owned().ok()?;
        // Each permit holds a reference, so this forgets the addresses that have no connection.
        self.by_address.retain(|_, places| Arc::strong_count(places) > 1);
        let entry = self.by_address.entry(subscriber(address));
        let of_address = entry.or_insert_with(|| places(self.capacity.per_address));
        Some(Place { _of_all: of_all, _of_address: of_address.clone().try_acquire_owned().ok()? })
    }
}

/// One household has a whole IPv6 /64 to choose from.
fn subscriber(address: SocketAddr) -> IpAddr {
    match canonical(address).ip() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() & (u128::MAX << 64)).into(),
        ip => ip,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_spellings_of_one_subscriber_share_its_places() {
        let mut admission = Admission::new(Capacity { per_address: 1, ..Capacity::default() });
        let mut place = |address: &str| admission.place(address.parse().unwrap());
        let held = ["192.0.2.1:1", "192.0.2.2:1", "[2001:db8::1]:1", "[2001:db8:0:1::1]:1"]
            .map(|address| place(address).unwrap());
        assert!(place("[::ffff:192.0.2.1]:2").is_none());
        assert!(place("[2001:db8::2]:1").is_none());
        drop(held);
        assert!(place("192.0.2.1:1").is_some());
        assert_eq!(admission.by_address.len(), 1);
    }
}
