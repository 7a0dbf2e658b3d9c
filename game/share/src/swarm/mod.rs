//! A client's side: it finds the host's map or downloads it, and then serves it to others.

mod download;
mod meter;
mod peers;
mod pieces;
mod source;

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use redoubt_map::Map;
use redoubt_protocol::{
    Attempt, CUSTOM_MAP_PREFIX, MachineId, MapRef, PeerEvent, PeerOrder, PieceId, ToClient, ToHost,
};

use self::download::{Brought, Download, Step};
use self::peers::{Peers, Stock};
use crate::{Bundle, Chore, CustomMap, Done, Trouble};

/// The most other machines that one is connected to.
pub(crate) const MAX_PEERS: usize = 12;
/// The most that a machine uploads while its players are in a round, and at other times.
const PLAYING_KBIT: u32 = 1000;
const WAITING_KBIT: u32 = 8000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub done_bytes: u64,
    /// Zero until the host has said.
    pub total_bytes: u64,
    pub bytes_per_second: u64,
    /// The host, and the other players' machines that this one is connected to.
    pub sources: usize,
}

#[derive(Default)]
enum Stage {
    /// The map is a built-in one, or the client has left.
    #[default]
    Idle,
    Finding,
    Downloading(Box<Download>),
    /// The map is None until the pieces have been found to make it.
    Holding(Arc<Bundle>, Option<Arc<Map>>),
}

impl Stage {
    fn stock(&mut self) -> Option<Stock<'_>> {
        match self {
            Stage::Holding(bundle, _) => Some(Stock::All(bundle)),
            Stage::Downloading(download) => match &mut download.step {
                Step::Pieces(pieces) => Some(Stock::Some(pieces)),
                _ => None,
            },
            Stage::Idle | Stage::Finding => None,
        }
    }
}

/// It asks for nothing until its first chore has been done.
#[derive(Default)]
pub struct Swarm {
    /// The host's address, if this machine deals with other players.
    host: Option<IpAddr>,
    seed: u64,
    map: Option<MapRef>,
    attempt: Attempt,
    stage: Stage,
    peers: Peers,
    now: Duration,
    trouble: Option<Trouble>,
    to_host: Vec<ToHost>,
    chores: Vec<(Attempt, Chore)>,
}

impl Swarm {
    /// With the host's address it deals with other players, and with None it stops. Returns whether
    /// that is a change, which the host has to be told of.
    pub fn set_sharing(&mut self, host: Option<IpAddr>) -> bool {
        if host.is_none() {
            self.close_peers();
        }
        std::mem::replace(&mut self.host, host).is_some() != host.is_some()
    }

    /// Machines of one game must differ in this, or they would all ask for the same pieces.
    pub fn set_machine(&mut self, machine: MachineId) {
        self.seed = machine.0.into();
    }

    /// The map that the host has named, or None on leaving. A download goes on while it is the same.
    pub fn follow(&mut self, map: Option<&MapRef>) {
        if self.map.as_ref() == map {
            return;
        }
        self.close_peers();
        (self.map, self.attempt) = (map.cloned(), Attempt(self.attempt.0.wrapping_add(1)));
        self.stage = Stage::Idle;
        self.chores.retain(|it| !matches!(it.1, Chore::Find(_)));
        if let Some(map) = map.filter(|it| it.name.starts_with(CUSTOM_MAP_PREFIX)) {
            self.stage = Stage::Finding;
            self.chores.push((self.attempt, Chore::Find(map.clone())));
        }
    }

    fn close_peers(&mut self) {
        if let Some(mut stock) = self.stage.stock() {
            self.peers.close_all(&mut stock);
        }
    }

    /// Whether the host's custom map is being looked for, downloaded or checked.
    pub fn seeks_map(&self) -> bool {
        !matches!(self.stage, Stage::Idle | Stage::Holding(_, Some(_)))
    }

    /// The host's custom map, once this machine has it.
    pub fn map(&self) -> Option<&Arc<Map>> {
        if let Stage::Holding(_, map) = &self.stage { map.as_ref() } else { None }
    }

    /// From asking for the map until it is ready.
    pub fn progress(&self) -> Option<Progress> {
        match &self.stage {
            Stage::Downloading(download) => Some(download.progress(self.peers.open(), self.now)),
            Stage::Holding(bundle, None) => {
                let bytes = bundle.bytes();
                Some(Progress { done_bytes: bytes, total_bytes: bytes, ..Progress::default() })
            }
            _ => None,
        }
    }

    /// For the stream to the host.
    pub fn take_output(&mut self) -> Vec<ToHost> {
        std::mem::take(&mut self.to_host)
    }

    pub fn take_peer_orders(&mut self) -> Vec<PeerOrder> {
        std::mem::take(&mut self.peers.orders)
    }

    /// Give them to a [`crate::Keeper`] in this order, and its answers to [`Swarm::done`].
    pub fn take_chores(&mut self) -> Vec<(Attempt, Chore)> {
        std::mem::take(&mut self.chores)
    }

    pub fn done(&mut self, attempt: Attempt, done: Done, now: Duration) {
        let Some(map) = self.map.as_ref().filter(|_| attempt == self.attempt) else { return };
        match (done, &mut self.stage) {
            (Done::Missing, Stage::Finding) => {
                self.to_host.push(ToHost::WantMap { attempt, map: map.hash });
                self.stage = Stage::Downloading(Box::new(Download::new(now)));
            }
            (Done::Found(CustomMap { map, bundle }), Stage::Finding) => {
                self.hold(bundle, Some(map))
            }
            (Done::Found(found), Stage::Holding(_, map)) => *map = Some(found.map),
            (Done::Kept(pieces), Stage::Downloading(download)) => {
                download.resume(pieces, self.seed);
                self.finish_if_whole();
            }
            (Done::Failed(trouble), _) => self.fail(trouble),
            _ => {}
        }
    }

    fn fail(&mut self, trouble: Trouble) {
        self.trouble.get_or_insert(trouble);
    }

    fn hold(&mut self, bundle: Arc<Bundle>, loaded: Option<Arc<Map>>) {
        let Some(map) = self.map.as_ref().map(|it| it.hash) else { return };
        self.to_host.push(ToHost::HaveMap { attempt: self.attempt, map, bundle: bundle.id() });
        self.peers.announce_all();
        self.stage = Stage::Holding(bundle, loaded);
    }

    fn finish_if_whole(&mut self) {
        if let Some(Stock::Some(pieces)) = self.stage.stock()
            && let Some(bundle) = pieces.whole().map(Arc::new)
        {
            self.chores.push((self.attempt, Chore::Finish(bundle.clone())));
            self.hold(bundle, None);
        }
    }

    fn keep(&mut self, piece: PieceId, bytes: Vec<u8>) {
        let bytes: Arc<[u8]> = bytes.into();
        if let Some(Stock::Some(pieces)) = self.stage.stock()
            && pieces.put(piece, bytes.clone())
        {
            self.chores.push((self.attempt, Chore::Keep(piece, bytes)));
            self.peers.announce(piece);
            self.finish_if_whole();
        }
    }

    /// It passes over messages that are not about sharing.
    pub fn received(&mut self, message: ToClient, now: Duration) {
        match (message, &mut self.stage) {
            (ToClient::MapWithheld(attempt), Stage::Downloading(_)) if attempt == self.attempt => {
                self.fail(Trouble::Withheld);
            }
            (ToClient::Parcel { attempt, parcel }, Stage::Downloading(download))
                if attempt == self.attempt =>
            {
                match download.take(parcel, now) {
                    Ok(Brought::Nothing) => {}
                    Ok(Brought::Listing(it)) => self.chores.push((attempt, Chore::Begin(it))),
                    Ok(Brought::Piece(piece, bytes)) => self.keep(piece, bytes),
                    Err(trouble) => self.fail(trouble),
                }
            }
            (ToClient::Introduce { attempt, introduction }, stage) if attempt == self.attempt => {
                if let Some(host) = self.host.filter(|_| stage.stock().is_some()) {
                    self.peers.meet(host, introduction, now);
                }
            }
            _ => {}
        }
    }

    pub fn peer_event(&mut self, event: PeerEvent, now: Duration) {
        let Some(mut stock) = self.stage.stock() else { return };
        match event {
            PeerEvent::Met(id) => self.peers.met(id, &stock),
            PeerEvent::Closed(id) => self.peers.close(id, &mut stock),
            PeerEvent::Received(from, message) => {
                if let Some((piece, bytes)) = self.peers.received(from, message, &mut stock, now)
                    && let Stage::Downloading(download) = &mut self.stage
                {
                    download.from_peers.add(bytes.len(), now);
                    self.keep(piece, bytes);
                }
            }
        }
    }

    /// Asks for and sends what is due. Call it often. After an error there will be no map.
    pub fn advance(&mut self, is_playing: bool, now: Duration) -> Result<(), Trouble> {
        self.now = now;
        self.trouble.take().map_or(Ok(()), Err)?;
        if let Some(mut stock) = self.stage.stock() {
            self.peers.trade(&mut stock, if is_playing { PLAYING_KBIT } else { WAITING_KBIT }, now);
        }
        if let Stage::Downloading(download) = &mut self.stage {
            self.to_host.extend(download.request(now).map(ToHost::Request));
            self.to_host.extend(download.watch(self.peers.open(), now)?.map(ToHost::Headway));
        }
        Ok(())
    }
}
