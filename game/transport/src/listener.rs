//! A host's end of all its connections.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use redoubt_protocol::{ConnectionId, Packet, ToClient, ToHost, VersionRefusal};
use tokio::sync::watch;
use tokio::task::JoinSet;

use crate::address::canonical;
use crate::admission::{Admission, Admitted, Place};
use crate::background::{self, Task};
use crate::inbox::{Arrival, Inbox, Lane, Post, inbox};
use crate::outbox::{Outbox, outbox};
use crate::quic::{self, Port};
use crate::session::LINGER;
use crate::{Capacity, Closed, Error, greeting};

/// After the last close, QUIC keeps the port for about three round trips to repeat it if need be.
const DRAIN_TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, PartialEq)]
pub enum HostEvent {
    /// The client has this build's network version, and has shown that it receives at `address`.
    /// An IPv4 client has an IPv4 address even on a dual-stack socket.
    Connected {
        connection: ConnectionId,
        address: SocketAddr,
    },
    Received(ConnectionId, Packet<ToHost>),
    /// A connection's last event, unless [`Listener::close`] came first.
    Closed(ConnectionId, Closed),
}

/// Dropping it closes the connections as [`Listener::shut_down`] does, but in the background.
pub struct Listener {
    local_address: SocketAddr,
    inbox: Inbox<Box<Peer>, ToHost>,
    peers: HashMap<ConnectionId, Box<Peer>>,
    /// Nothing is sent on it: the background watches for it to be dropped.
    alive: watch::Sender<()>,
    task: Task,
}

struct Peer {
    address: SocketAddr,
    outbox: Outbox,
    /// Held until the game loop has seen the end, so that unread events are bounded too.
    _place: Arc<Place>,
}

impl Listener {
    /// `[::]` takes both IPv6 and IPv4, or only IPv4 on a system that has no IPv6.
    pub fn bind(address: SocketAddr) -> Result<Listener, Error> {
        Listener::with_capacity(address, Capacity::default())
    }

    pub fn with_capacity(address: SocketAddr, capacity: Capacity) -> Result<Listener, Error> {
        let runtime = background::runtime()?;
        let _entered = runtime.enter();
        let port = Port::bind(address, Some(quic::host_config()?))?;
        let local_address = port.address;
        let (post, inbox) = inbox();
        let (alive, watcher) = watch::channel(());
        let task = Task::spawn(runtime, accept(port, Admission::new(capacity), post, watcher));
        Ok(Listener { local_address, inbox, peers: HashMap::new(), alive, task })
    }

    pub fn local_address(&self) -> SocketAddr {
        self.local_address
    }

    pub fn poll(&mut self) -> Option<HostEvent> {
        self.wait(Instant::now())
    }

    /// Blocks until there is an event, or gives None at `until`. An event that is already here is
    /// given even after `until`, so a loop that must tick on time checks the clock itself.
    pub fn wait(&mut self, until: Instant) -> Option<HostEvent> {
        let (connection, arrival) = self.inbox.take(until)?;
        Some(match arrival {
            Arrival::Opened(peer) => {
                let address = peer.address;
                self.peers.insert(connection, peer);
                HostEvent::Connected { connection, address }
            }
            Arrival::Packet(packet) => HostEvent::Received(connection, packet),
            Arrival::Closed(reason) => {
                self.peers.remove(&connection);
                HostEvent::Closed(connection, reason)
            }
        })
    }

    /// Never blocks, and does nothing if the connection has ended.
    pub fn send(&mut self, to: ConnectionId, packet: &Packet<ToClient>) {
        if let Some(peer) = self.peers.get_mut(&to) {
            peer.outbox.send(packet);
        }
    }

    /// Returns at once, and no event of this connection follows. What was sent on its stream has
    /// three seconds to arrive.
    pub fn close(&mut self, connection: ConnectionId) {
        if self.peers.remove(&connection).is_some() {
            self.inbox.forget(connection);
        }
    }

    /// Closes every connection, and blocks until their streams have arrived and the port is free:
    /// a few round trips as a rule. After five seconds it leaves the rest to the background.
    pub fn shut_down(self) {
        drop((self.alive, self.inbox, self.peers));
        self.task.wait(LINGER + DRAIN_TIME);
    }
}

async fn accept(
    port: Port,
    mut admission: Admission,
    post: Post<Box<Peer>, ToHost>,
    mut listener: watch::Receiver<()>,
) {
    let mut connections = JoinSet::new();
    let mut next = 0;
    loop {
        tokio::select! {
            biased;
            _ = listener.changed() => break,
            Some(_) = connections.join_next() => {}
            Some(incoming) = port.endpoint.accept() => {
                if let Some(admitted) = admission.consider(incoming) {
                    next += 1;
                    let lane = post.lane(ConnectionId(next));
                    connections.spawn(serve(admitted, lane, listener.clone()));
                }
            }
        }
    }
    port.endpoint.set_server_config(None);
    while connections.join_next().await.is_some() {}
    port.release().await;
}

async fn serve(
    admitted: Admitted,
    lane: Lane<Box<Peer>, ToHost>,
    mut listener: watch::Receiver<()>,
) {
    let Admitted { incoming, place, handshake } = admitted;
    // The handshake proves this address. One that the peer moves to later may be forged.
    let address = canonical(incoming.remote_address());
    let greeted = tokio::select! {
        greeted = greeting::as_host(incoming) => greeted,
        _ = listener.changed() => return,
    };
    drop(handshake);
    match greeted {
        Ok(session) => {
            let place = Arc::new(place);
            let (outbox, outgoing) = outbox();
            lane.open(Box::new(Peer { address, outbox, _place: place.clone() }));
            session.run(lane, outgoing).await;
        }
        Err(Closed::Version(VersionRefusal { host, client })) => {
            log::info!("refused {address}: it has network version {client}, and this host {host}");
        }
        Err(reason) => log::debug!("{address} did not finish connecting: {reason}"),
    }
}
