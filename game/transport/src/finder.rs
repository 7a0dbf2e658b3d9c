//! Keeps a list of the hosts that answer probes.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::net::{Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use if_addrs::IfAddr;
use redoubt_protocol::{Beacon, DISCOVERY_PORT, DISCOVERY_PORTS, Probe, ProbeReply};
use tokio::net::UdpSocket;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::MissedTickBehavior;

use crate::address::{canonical, facing};
use crate::{Error, background, socket};

const PROBE_INTERVAL: Duration = Duration::from_secs(1);

/// A host that answers none of this many probes in a row has gone. Radio loses many broadcasts.
const PROBES_REMEMBERED: usize = 5;

/// For each socket. More than a list could usefully show.
const MAX_HOSTS: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundHost {
    /// Where to dial it.
    pub address: SocketAddr,
    /// Its control characters have been replaced. It may be of another network version.
    pub beacon: Beacon,
    pub ping: Duration,
}

/// It probes in the background each second, until it is dropped.
pub struct Finder {
    /// What each socket has heard.
    heard: Vec<watch::Receiver<Sightings>>,
    hosts: Vec<FoundHost>,
    searches: JoinSet<()>,
}

/// By the address that answered.
type Sightings = HashMap<SocketAddr, Sighting>;

#[derive(Clone)]
struct Sighting {
    instance: u64,
    /// Of the latest probe that it answered.
    token: u32,
    host: FoundHost,
}

impl Finder {
    /// Probes these addresses, each that of an [`crate::Announcer`].
    pub fn new(targets: Vec<SocketAddr>) -> Result<Finder, Error> {
        let mut by_socket = HashMap::<_, Vec<_>>::new();
        for target in targets.into_iter().map(canonical) {
            by_socket.entry(facing(target)).or_default().push(target);
        }
        let mut finder = Finder::idle();
        for (address, targets) in by_socket {
            finder.search_from(address, move || targets.clone())?;
        }
        Ok(finder)
    }

    /// Probes this machine, and broadcasts to each IPv4 network that it is on at the time.
    pub fn lan() -> Result<Finder, Error> {
        let mut finder = Finder::idle();
        finder.search_from((Ipv4Addr::UNSPECIFIED, 0).into(), lan_targets)?;
        Ok(finder)
    }

    /// Brings [`Finder::hosts`] up to date. Never blocks.
    pub fn poll(&mut self) {
        if !self.heard.iter().any(|it| it.has_changed().unwrap_or(false)) {
            return;
        }
        let mut sightings = Vec::new();
        for heard in &mut self.heard {
            sightings.extend(heard.borrow_and_update().values().cloned());
        }
        sightings.sort_by_key(|it| (!it.host.address.ip().is_loopback(), it.host.address));
        let mut listed = HashSet::new();
        sightings.retain(|it| listed.insert(it.instance));
        self.hosts = sightings.into_iter().map(|it| it.host).collect();
    }

    /// This machine's first, then by address, so that rows keep their order.
    pub fn hosts(&self) -> &[FoundHost] {
        &self.hosts
    }

    fn idle() -> Finder {
        Finder { heard: Vec::new(), hosts: Vec::new(), searches: JoinSet::new() }
    }

    fn search_from(
        &mut self,
        address: SocketAddr,
        targets: impl Fn() -> Vec<SocketAddr> + Send + 'static,
    ) -> Result<(), Error> {
        let _entered = background::runtime()?.enter();
        let open = || {
            let socket = socket::bind(address)?;
            if address.ip() == Ipv4Addr::UNSPECIFIED {
                socket.set_broadcast(true)?;
            }
            UdpSocket::from_std(socket)
        };
        let socket = open().map_err(|cause| Error::socket(address, cause))?;
        let (sightings, heard) = watch::channel(Sightings::new());
        self.heard.push(heard);
        self.searches.spawn(search(socket, targets, sightings));
        Ok(())
    }
}

/// The general broadcast address leaves by one interface only, and by none if there is no gateway.
fn lan_targets() -> Vec<SocketAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let networks = interfaces.into_iter().filter_map(|interface| match interface.addr {
        IfAddr::V4(address) => address.broadcast,
        IfAddr::V6(_) => None,
    });
    let ips: BTreeSet<_> = networks.chain([Ipv4Addr::LOCALHOST, Ipv4Addr::BROADCAST]).collect();
    let ports = DISCOVERY_PORT..DISCOVERY_PORT + DISCOVERY_PORTS;
    ips.into_iter().flat_map(|ip| ports.clone().map(move |port| (ip, port).into())).collect()
}

async fn search(
    socket: UdpSocket,
    targets: impl Fn() -> Vec<SocketAddr>,
    sightings: watch::Sender<Sightings>,
) {
    let mut probes = Probes::default();
    let mut interval = tokio::time::interval(PROBE_INTERVAL);
    interval.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut buffer = [0; Probe::PADDED_BYTES];
    loop {
        tokio::select! {
            biased;
            _ = interval.tick() => {
                let targets = targets();
                probes.send(&socket, targets).await;
                sightings.send_modify(|all| all.retain(|_, it| probes.sent(it.token).is_some()));
            }
            received = socket.recv_from(&mut buffer) => {
                if let Ok((length, from)) = received
                    && let Some(sighting) = probes.read_reply(&buffer[..length], from)
                {
                    sightings.send_modify(|all| {
                        if all.len() < MAX_HOSTS || all.contains_key(&from) {
                            all.insert(from, sighting);
                        }
                    });
                }
            }
        }
    }
}

/// The latest probes' tokens, and when each was sent.
#[derive(Default)]
struct Probes(VecDeque<(u32, Instant)>);

impl Probes {
    async fn send(&mut self, socket: &UdpSocket, targets: Vec<SocketAddr>) {
        let probe = Probe { magic: Probe::MAGIC, token: fastrand::u32(..) };
        let mut padded = [0; Probe::PADDED_BYTES];
        netfmt::to_slice(&probe, &mut padded).expect("a probe is shorter than its padding");
        self.0.push_front((probe.token, Instant::now()));
        self.0.truncate(PROBES_REMEMBERED);
        for target in targets {
            if let Err(error) = socket.send_to(&padded, target).await {
                log::trace!("could not probe {target}: {error}");
            }
        }
    }

    fn sent(&self, token: u32) -> Option<Instant> {
        self.0.iter().find(|(it, _)| *it == token).map(|(_, sent)| *sent)
    }

    fn read_reply(&self, bytes: &[u8], mut address: SocketAddr) -> Option<Sighting> {
        let Ok(ProbeReply { magic: ProbeReply::MAGIC, token, instance, mut beacon }) =
            netfmt::from_bytes(bytes)
        else {
            return None;
        };
        let ping = self.sent(token)?.elapsed();
        for text in [&mut beacon.host_name, &mut beacon.map_title, &mut beacon.mode] {
            *text = text.replace(char::is_control, "\u{fffd}");
        }
        address.set_port(beacon.port);
        Some(Sighting { instance, token, host: FoundHost { address, beacon, ping } })
    }
}
