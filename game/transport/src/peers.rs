//! A client's connections to other players' machines.

use std::collections::HashMap;
use std::time::Instant;

use quinn::{ClientConfig, Endpoint};
use redoubt_protocol::{ConnectionId, Introduction, Packet, PeerEvent, PeerOrder, ToPeer};
use tokio::task::JoinHandle;

use crate::inbox::{Arrival, Inbox, Post, inbox};
use crate::meeting::Expected;
use crate::outbox::{Outbox, outbox};
use crate::{Closed, Error, background, quic};

pub(crate) struct Peers {
    endpoint: Endpoint,
    /// None until the first meeting. Until then the port takes no calls.
    door: Option<Door>,
    post: Post<(), ToPeer>,
    inbox: Inbox<(), ToPeer>,
    outboxes: HashMap<ConnectionId, Outbox>,
}

struct Door {
    expected: Expected,
    config: ClientConfig,
    answering: JoinHandle<()>,
}

impl Door {
    fn open(endpoint: &Endpoint) -> Result<Door, Error> {
        let (expected, config) = (Expected::default(), quic::client_config()?);
        endpoint.set_server_config(Some(quic::peer_answering_config()?));
        let answering =
            background::runtime()?.spawn(expected.clone().answer_calls(endpoint.clone()));
        Ok(Door { expected, config, answering })
    }
}

impl Peers {
    /// The endpoint is that of the connection to the host, so its address is the one that the host sees.
    pub(crate) fn new(endpoint: Endpoint) -> Peers {
        let (post, inbox) = inbox();
        Peers { endpoint, door: None, post, inbox, outboxes: HashMap::new() }
    }

    pub(crate) fn obey(&mut self, order: PeerOrder) {
        match order {
            PeerOrder::Meet(id, introduction) => {
                if let Err(error) = self.meet(id, introduction) {
                    log::warn!("cannot share maps with other players: {error}");
                    self.outboxes.insert(id, outbox().0);
                    self.post.lane(id).fail(Closed::Unreachable);
                }
            }
            PeerOrder::Send(id, message) => {
                if let Some(outbox) = self.outboxes.get_mut(&id) {
                    outbox.send(&Packet::Stream(message));
                }
            }
            PeerOrder::Close(id) => {
                self.outboxes.remove(&id);
                self.inbox.forget(id);
            }
        }
    }

    fn meet(&mut self, id: ConnectionId, introduction: Introduction) -> Result<(), Error> {
        let door = match &self.door {
            Some(door) => door,
            None => self.door.insert(Door::open(&self.endpoint)?),
        };
        let meeting =
            door.expected.clone().meet(self.endpoint.clone(), door.config.clone(), introduction);
        let ((outbox, mut outgoing), lane) = (outbox(), self.post.lane(id));
        background::runtime()?.spawn(async move {
            let met = tokio::select! {
                met = meeting => met,
                _ = &mut outgoing.ended => return,
            };
            match met {
                Ok(session) => {
                    lane.open(());
                    session.run(lane, outgoing).await;
                }
                Err(reason) => lane.fail(reason),
            }
        });
        self.outboxes.insert(id, outbox);
        Ok(())
    }

    pub(crate) fn poll(&mut self) -> Option<PeerEvent> {
        loop {
            let (id, arrival) = self.inbox.take(Instant::now())?;
            match arrival {
                // It opened just as it was closed.
                _ if !self.outboxes.contains_key(&id) => self.inbox.forget(id),
                Arrival::Opened(()) => return Some(PeerEvent::Met(id)),
                Arrival::Packet(Packet::Stream(it)) => return Some(PeerEvent::Received(id, it)),
                Arrival::Packet(Packet::Datagram(_)) => {}
                Arrival::Closed(reason) => {
                    log::debug!("a connection to another player has ended: {reason}");
                    self.outboxes.remove(&id);
                    return Some(PeerEvent::Closed(id));
                }
            }
        }
    }
}

impl Drop for Peers {
    fn drop(&mut self) {
        if let Some(door) = &self.door {
            self.endpoint.set_server_config(None);
            door.answering.abort();
        }
    }
}
