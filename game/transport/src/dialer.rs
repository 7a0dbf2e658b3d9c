//! A client's end of its connection to a host, and of those to the players that the host introduces.

use std::net::SocketAddr;
use std::time::Instant;

use redoubt_protocol::{ConnectionId, Packet, PeerEvent, PeerOrder, ToClient, ToHost};

use crate::address::{canonical, facing};
use crate::background::{self, Task};
use crate::inbox::{Arrival, Inbox, inbox};
use crate::outbox::{Outbox, outbox};
use crate::peers::Peers;
use crate::quic::{self, Port};
use crate::session::LINGER;
use crate::{Closed, Error, greeting, tls};

#[derive(Clone, Debug, PartialEq)]
pub enum ClientEvent {
    /// The host has this build's network version.
    Connected,
    Received(Packet<ToClient>),
    /// The last event. It may also be the first.
    Closed(Closed),
}

/// Dropping it closes the connection as [`Dialer::close`] does, but in the background.
pub struct Dialer {
    host_address: SocketAddr,
    local_address: SocketAddr,
    inbox: Inbox<(), ToClient>,
    outbox: Outbox,
    peers: Peers,
    task: Task,
}

impl Dialer {
    /// Returns at once. An event tells how it went, within ten seconds.
    pub fn connect(address: SocketAddr) -> Result<Dialer, Error> {
        let address = canonical(address);
        let runtime = background::runtime()?;
        let _entered = runtime.enter();
        let port = Port::bind(facing(address), None)?;
        let connecting = port
            .endpoint
            .connect_with(quic::client_config()?, address, tls::HOST_NAME)
            .map_err(|_| Error::BadAddress {
                text: address.to_string(),
                problem: "no host can be there",
            })?;
        let (post, inbox) = inbox();
        let (outbox, mut outgoing) = outbox();
        let lane = post.lane(ConnectionId(0));
        let task = Task::spawn(runtime, async move {
            let greeted = tokio::select! {
                greeted = greeting::as_client(connecting) => greeted,
                ended = &mut outgoing.ended => Err(ended.unwrap_or(Closed::Unreachable)),
            };
            match greeted {
                Ok(session) => {
                    lane.open(());
                    session.run(lane, outgoing).await;
                }
                Err(reason) => lane.fail(reason),
            }
        });
        Ok(Dialer {
            host_address: address,
            local_address: port.address,
            inbox,
            outbox,
            peers: Peers::new(port.endpoint),
            task,
        })
    }

    pub fn host_address(&self) -> SocketAddr {
        self.host_address
    }

    pub fn local_address(&self) -> SocketAddr {
        self.local_address
    }

    pub fn poll(&mut self) -> Option<ClientEvent> {
        self.wait(Instant::now())
    }

    /// Blocks until there is an event, or gives None at `until`.
    pub fn wait(&mut self, until: Instant) -> Option<ClientEvent> {
        Some(match self.inbox.take(until)?.1 {
            Arrival::Opened(()) => ClientEvent::Connected,
            Arrival::Packet(packet) => ClientEvent::Received(packet),
            Arrival::Closed(reason) => ClientEvent::Closed(reason),
        })
    }

    /// Never blocks. What is sent on the stream before [`ClientEvent::Connected`] waits for it.
    pub fn send(&mut self, packet: &Packet<ToHost>) {
        self.outbox.send(packet);
    }

    /// Never blocks. A meeting opens or closes within ten seconds.
    pub fn obey(&mut self, order: PeerOrder) {
        self.peers.obey(order);
    }

    pub fn poll_peers(&mut self) -> Option<PeerEvent> {
        self.peers.poll()
    }

    /// Blocks until the host has all of the stream: a round trip as a rule, and three seconds at most.
    /// A connection that has yet to open is abandoned.
    pub fn close(self) {
        drop((self.inbox, self.outbox, self.peers));
        self.task.wait(LINGER);
    }
}
