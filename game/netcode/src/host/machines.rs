//! The connected machines: sending to them, and limiting what they send.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::Duration;

use redoubt_protocol::{ConnectionId, MachineId, Packet, PlayerId, ToClient};

use super::Output;
use super::company::{Identity, Line, household};
use crate::bucket::Bucket;
use crate::{PACKET_OVERHEAD_BYTES, STREAM_OVERHEAD_BYTES, TIMEOUT};

/// A machine with four players sends eight messages a tick, and their hits.
const MESSAGES_PER_TICK: f32 = 48.0;
/// Enough for ten seconds of play that a bad link delivers at once.
const MESSAGE_BURST: f32 = 4000.0;
/// A machine that answers pings and never loads the map still holds its places.
const LOADING_LIMIT: Duration = Duration::from_secs(120);
const PING_EVERY: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// It has yet to ask for places.
    Connected,
    InLobby,
    /// It fetches the map of a round that is being played, and will load it then.
    Downloading,
    Loading,
    /// It has loaded, and is in the round or in the queue for it.
    Loaded,
}

pub(super) struct Machine {
    pub(super) id: Option<MachineId>,
    pub(super) players: Vec<PlayerId>,
    pub(super) address: SocketAddr,
    pub(super) identity: Identity,
    /// The person who runs the host plays on it.
    pub(super) is_hosts: bool,
    pub(super) connected_at: Duration,
    /// In this host's rounds, on this connection and earlier ones.
    pub(super) played: Duration,
    pub(super) line: Line,
    pub(super) allowance: Bucket,
    pub(super) heard_at: Duration,
    pub(super) round_trip: Duration,
    stage: Stage,
    stage_since: Duration,
    /// The last one sent, and when.
    ping: (u16, Duration),
    /// Sent on its stream since its last snapshot.
    stream_bytes: usize,
}

impl Machine {
    pub(super) fn stage(&self) -> Stage {
        self.stage
    }

    pub(super) fn enter(&mut self, stage: Stage, now: Duration) {
        (self.stage, self.stage_since) = (stage, now);
    }

    pub(super) fn has_timed_out(&self, now: Duration) -> bool {
        let in_stage = now.saturating_sub(self.stage_since);
        now.saturating_sub(self.heard_at) > TIMEOUT
            || (self.stage == Stage::Connected && in_stage > TIMEOUT)
            || (self.stage == Stage::Loading && in_stage > LOADING_LIMIT)
    }

    pub(super) fn ping_due(&mut self, now: Duration) -> Option<ToClient> {
        (self.id.is_some() && now >= self.ping.1 + PING_EVERY).then(|| {
            self.ping = (self.ping.0.wrapping_add(1), now);
            ToClient::Ping(self.ping.0)
        })
    }

    pub(super) fn pong(&mut self, number: u16, now: Duration) {
        let pings_since = self.ping.0.wrapping_sub(number);
        if pings_since < 4 {
            self.round_trip = now.saturating_sub(self.ping.1) + PING_EVERY * pings_since.into();
        }
    }

    /// What its stream has cost since the last call.
    pub(super) fn take_stream_bytes(&mut self) -> usize {
        let bytes = std::mem::take(&mut self.stream_bytes);
        if bytes == 0 { 0 } else { bytes + PACKET_OVERHEAD_BYTES }
    }
}

#[derive(Default)]
pub(super) struct Machines {
    pub(super) all: BTreeMap<ConnectionId, Machine>,
    pub(super) output: Vec<Output>,
}

pub(super) fn size_of(message: &impl netfmt::Wire) -> usize {
    netfmt::encoded_len(message).unwrap_or_else(|error| {
        log::error!("a message cannot be sent: {error}");
        0
    })
}

impl Machines {
    pub(super) fn add(&mut self, connection: ConnectionId, address: SocketAddr, now: Duration) {
        let machine = Machine {
            id: None,
            players: Vec::new(),
            address,
            identity: Identity { address: household(address.ip()), hardware: None },
            is_hosts: false,
            connected_at: now,
            played: Duration::ZERO,
            line: Line::new(now),
            allowance: Bucket::full(MESSAGE_BURST),
            heard_at: now,
            round_trip: Duration::ZERO,
            stage: Stage::Connected,
            stage_since: now,
            ping: (0, Duration::ZERO),
            stream_bytes: 0,
        };
        self.all.insert(connection, machine);
    }

    /// Those that have places in the game.
    pub(super) fn joined(&self) -> impl Iterator<Item = (ConnectionId, &Machine)> {
        self.all.iter().filter(|it| it.1.id.is_some()).map(|(&connection, it)| (connection, it))
    }

    pub(super) fn refill(&mut self) {
        self.all.values_mut().for_each(|it| it.allowance.fill(MESSAGES_PER_TICK));
    }

    pub(super) fn free_id(&self) -> Option<MachineId> {
        (0..=u8::MAX).map(MachineId).find(|&id| self.all.values().all(|it| it.id != Some(id)))
    }

    pub(super) fn owner_of(&self, player: PlayerId) -> Option<ConnectionId> {
        self.all.iter().find(|it| it.1.players.contains(&player)).map(|it| *it.0)
    }

    pub(super) fn send(&mut self, to: ConnectionId, message: ToClient) {
        if let Some(machine) = self.all.get_mut(&to) {
            machine.stream_bytes += size_of(&message) + STREAM_OVERHEAD_BYTES;
            self.output.push(Output::Send(to, Packet::Stream(message)));
        }
    }

    /// To every machine that has joined.
    pub(super) fn broadcast(&mut self, message: &ToClient) {
        let bytes = size_of(message) + STREAM_OVERHEAD_BYTES;
        for (&to, machine) in self.all.iter_mut().filter(|it| it.1.id.is_some()) {
            machine.stream_bytes += bytes;
            self.output.push(Output::Send(to, Packet::Stream(message.clone())));
        }
    }

    pub(super) fn send_datagram(&mut self, to: ConnectionId, messages: Vec<ToClient>) {
        self.output.push(Output::Send(to, Packet::Datagram(messages)));
    }
}
