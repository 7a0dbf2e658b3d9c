//! What a machine has besides its links to the host: a line, a disk, and links to other players.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use redoubt_netcode::Client;
use redoubt_protocol::{
    ConnectionId, Introduction, Packet, PeerEvent, PeerOrder, ToClient, ToPeer,
};
use redoubt_share::Keeper;

use super::line::{Line, size_of};
use crate::link::{Link, Malformed};
use crate::machine::Context;

/// QUIC's handshake, the hellos, and the choice between two connections.
const MEETING_ROUND_TRIPS: u32 = 3;

enum Arrival {
    Host(Packet<ToClient>),
    Peer(PeerEvent),
}

struct Peer {
    link: Link<ToPeer>,
    /// Until the network has been told of it, with when it will be.
    meeting: Option<(Duration, Introduction)>,
}

#[derive(Default)]
pub struct Outlet {
    /// Without one the machine downloads nothing, and has the maps of [`crate::Session::arenas`].
    pub keeper: Option<Keeper>,
    /// The player's setting.
    pub shares: bool,
    /// Of the parcels that the host has sent it, and that it has sent to other players.
    pub bytes_from_host: u64,
    pub bytes_to_peers: u64,
    /// Between two snapshots in a round.
    pub longest_gap: Duration,
    pub(crate) up: Line,
    down: Line,
    /// What is on the line down, each with when it will have come.
    arriving: VecDeque<(Duration, Arrival)>,
    last_snapshot: Option<Duration>,
    peers: BTreeMap<ConnectionId, Peer>,
}

impl Outlet {
    pub(crate) fn is_empty(&self) -> bool {
        self.arriving.is_empty()
    }

    /// Loses all that is on the way.
    pub(crate) fn cut(&mut self) {
        (self.arriving, self.peers, self.last_snapshot) = Default::default();
    }

    pub(crate) fn take_from_host(&mut self, packet: Packet<ToClient>, context: &Context) {
        if let Packet::Stream(ToClient::Parcel { .. }) = packet {
            self.bytes_from_host += size_of(packet.messages()) as u64;
        }
        let at = self.down.carry(packet.messages(), context.line_kbit, context.now);
        self.arriving.push_back((at, Arrival::Host(packet)));
    }

    /// Gives the client all that has come from anywhere, and does its chores.
    pub(crate) fn deliver(&mut self, index: usize, client: &mut Client, context: &mut Context) {
        let now = context.now;
        client.set_sharing(self.shares.then(|| context.network.host_address()));
        while let Some(event) = context.network.poll_peers(index) {
            let at = match &event {
                PeerEvent::Received(_, message) => {
                    self.down.carry(std::slice::from_ref(message), context.line_kbit, now)
                }
                PeerEvent::Met(_) | PeerEvent::Closed(_) => now,
            };
            self.arriving.push_back((at, Arrival::Peer(event)));
        }
        while let Some((_, arrival)) = self.arriving.pop_front_if(|it| it.0 <= now) {
            match arrival {
                Arrival::Host(packet) => {
                    self.time_snapshots(&packet, now);
                    client.received(packet, now);
                }
                Arrival::Peer(event) => client.swarm_mut().peer_event(event, now),
            }
        }
        let Some(keeper) = &mut self.keeper else { return };
        let swarm = client.swarm_mut();
        for (attempt, chore) in swarm.take_chores() {
            keeper.run(chore).into_iter().for_each(|it| swarm.done(attempt, it, now));
        }
    }

    fn time_snapshots(&mut self, packet: &Packet<ToClient>, now: Duration) {
        for message in packet.messages() {
            match message {
                ToClient::Snapshot(_) => {
                    let gap = now - self.last_snapshot.replace(now).unwrap_or(now);
                    self.longest_gap = self.longest_gap.max(gap);
                }
                ToClient::Entered { .. } => self.last_snapshot = None,
                _ => {}
            }
        }
    }

    pub(crate) fn send_to_peers(
        &mut self,
        index: usize,
        client: &mut Client,
        context: &mut Context,
    ) {
        let (now, swarm) = (context.now, client.swarm_mut());
        for order in swarm.take_peer_orders() {
            match order {
                PeerOrder::Meet(id, introduction) => {
                    let at = now + MEETING_ROUND_TRIPS * context.conditions.round_trip;
                    let link = Link::new((index as u64) << 32 | id.0);
                    self.peers.insert(id, Peer { link, meeting: Some((at, introduction)) });
                }
                PeerOrder::Send(id, message) => self.send(index, id, message, context),
                PeerOrder::Close(id) => {
                    self.peers.remove(&id);
                    context.network.obey(index, order);
                }
            }
        }
        for (&id, Peer { link, meeting }) in &mut self.peers {
            if let Some((_, introduction)) = meeting.take_if(|it| it.0 <= now) {
                context.network.obey(index, PeerOrder::Meet(id, introduction));
            }
            while let Some(arrival) = link.receive(now) {
                match arrival {
                    Ok(Packet::Stream(it)) => context.network.obey(index, PeerOrder::Send(id, it)),
                    Ok(Packet::Datagram(_)) => {}
                    Err(Malformed) => swarm.peer_event(PeerEvent::Closed(id), now),
                }
            }
        }
    }

    fn send(&mut self, index: usize, to: ConnectionId, message: ToPeer, context: &mut Context) {
        let mut packet = Packet::Stream(message);
        let Some(Peer { link, .. }) = self.peers.get_mut(&to) else { return };
        if (context.meddler.across)(index, &mut packet) {
            if let Packet::Stream(ToPeer::Parcel(_)) = packet {
                self.bytes_to_peers += size_of(packet.messages()) as u64;
            }
            let gone = self.up.carry(packet.messages(), context.line_kbit, context.now);
            link.send(packet, context.conditions, gone);
        }
    }
}
