//! Answers probes from the local network. It never sends unasked.

use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Instant;

use redoubt_protocol::{Beacon, DISCOVERY_PORT, DISCOVERY_PORTS, Probe, ProbeReply};
use tokio::net::UdpSocket;
use tokio::sync::watch;

use crate::rate::Rate;
use crate::{Error, background, socket};

/// A finder asks once a second, so these allow for a hall full of them, and several on one machine.
const REPLIES_PER_SECOND: u32 = 256;
const REPLIES_PER_SECOND_TO_ONE_ADDRESS: u32 = 16;

/// Past this many, the askers are forgotten. The limit on all replies still holds.
const MAX_ASKERS: usize = 1024;

/// It answers in the background, from the first [`Announcer::set`] until it is dropped.
pub struct Announcer {
    local_address: SocketAddr,
    beacon: watch::Sender<Option<Beacon>>,
}

impl Announcer {
    /// Listens where [`crate::Finder::lan`] asks.
    pub fn lan() -> Result<Announcer, Error> {
        Announcer::bind((Ipv4Addr::UNSPECIFIED, DISCOVERY_PORT).into())
    }

    /// If the port is taken, as by another host on this machine, it tries the next, up to
    /// [`DISCOVERY_PORTS`] in all. Only an unspecified address hears broadcasts.
    pub fn bind(address: SocketAddr) -> Result<Announcer, Error> {
        let runtime = background::runtime()?;
        let _entered = runtime.enter();
        let open = || {
            let socket = UdpSocket::from_std(bind_first_free(address)?)?;
            Ok((socket.local_addr()?, socket))
        };
        let (local_address, socket) = open().map_err(|cause| Error::socket(address, cause))?;
        let (beacon, latest) = watch::channel(None);
        runtime.spawn(answer(socket, latest));
        Ok(Announcer { local_address, beacon })
    }

    pub fn local_address(&self) -> SocketAddr {
        self.local_address
    }

    /// A text over [`Beacon::MAX_TEXT_BYTES`] is shortened, and ends in an ellipsis.
    pub fn set(&mut self, mut beacon: Beacon) {
        for text in [&mut beacon.host_name, &mut beacon.map_title, &mut beacon.mode] {
            if text.len() > Beacon::MAX_TEXT_BYTES {
                text.truncate(text.floor_char_boundary(Beacon::MAX_TEXT_BYTES - '…'.len_utf8()));
                text.push('…');
            }
        }
        self.beacon.send_replace(Some(beacon));
    }
}

fn bind_first_free(mut address: SocketAddr) -> io::Result<std::net::UdpSocket> {
    let last = address.port().saturating_add(DISCOVERY_PORTS - 1);
    loop {
        match socket::bind(address) {
            Err(error) if error.kind() == io::ErrorKind::AddrInUse && address.port() < last => {
                address.set_port(address.port() + 1);
            }
            bound => return bound,
        }
    }
}

async fn answer(socket: UdpSocket, mut beacon: watch::Receiver<Option<Beacon>>) {
    let instance = fastrand::u64(..);
    let mut limits = Limits::new(Instant::now());
    let mut buffer = [0; Probe::PADDED_BYTES];
    loop {
        let (length, asker) = tokio::select! {
            biased;
            changed = beacon.changed() => if changed.is_ok() { continue } else { return },
            // An error is about one datagram, such as an earlier reply that bounced.
            received = socket.recv_from(&mut buffer) => match received {
                Ok(received) => received,
                Err(_) => continue,
            },
        };
        if let Ok((Probe { magic: Probe::MAGIC, token }, _)) =
            netfmt::from_prefix(&buffer[..length])
            && let Some(beacon) = beacon.borrow().clone()
            && let Ok(reply) =
                netfmt::to_vec(&ProbeReply { magic: ProbeReply::MAGIC, token, instance, beacon })
            && reply.len() <= length
            && limits.allow(asker.ip(), Instant::now())
            && let Err(error) = socket.try_send_to(&reply, asker)
        {
            log::debug!("could not answer the probe of {asker}: {error}");
        }
    }
}

struct Limits {
    of_all: Rate,
    by_asker: HashMap<IpAddr, Rate>,
}

impl Limits {
    fn new(now: Instant) -> Limits {
        Limits { of_all: Rate::per_second(REPLIES_PER_SECOND, now), by_asker: HashMap::new() }
    }

    /// An asker's own limit comes first, so that it cannot use up the others' replies.
    fn allow(&mut self, asker: IpAddr, now: Instant) -> bool {
        if self.by_asker.len() >= MAX_ASKERS {
            self.by_asker.clear();
        }
        let fresh = Rate::per_second(REPLIES_PER_SECOND_TO_ONE_ADDRESS, now);
        self.by_asker.entry(asker).or_insert(fresh).allows(now) && self.of_all.allows(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_asker_gets_only_its_share_and_many_only_the_total() {
        let now = Instant::now();
        let mut limits = Limits::new(now);
        let mut allow = |asker| limits.allow(Ipv4Addr::from_bits(asker).into(), now);
        let to_one = (0..5000).filter(|_| allow(0)).count() as u32;
        let to_others = (1..5000).filter(|asker| allow(*asker)).count() as u32;
        assert_eq!(to_one, REPLIES_PER_SECOND_TO_ONE_ADDRESS);
        assert_eq!(to_one + to_others, REPLIES_PER_SECOND);
        assert!(limits.by_asker.len() <= MAX_ASKERS);
    }
}
