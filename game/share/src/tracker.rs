//! The host's side: who has the map and who wants it, whom to introduce, and what to send them.

use std::collections::{BTreeMap, BTreeSet};
use std::net::SocketAddr;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use redoubt_protocol::{
    Attempt, ConnectionId, ContentHash, Headway, Introduction, MapRef, PartRequest, ToClient,
    ToHost, Token,
};

use crate::Bundle;
use crate::scope::may_dial;
use crate::swarm::MAX_PEERS;
use crate::uploader::Uploader;

/// A client gives up sooner by itself, and tells its player why.
const STALL_LIMIT: Duration = Duration::from_secs(60);
/// The machines that a downloader is introduced to at first.
const FIRST_PEERS: usize = 8;
/// With fewer than this after a while it gets that many more, since some cannot be reached.
const ENOUGH_PEERS: u8 = 4;
const MEETING_TIME: Duration = Duration::from_secs(10);
/// No machine learns more players' addresses than this by asking for one map.
const MOST_INTRODUCTIONS: usize = 24;

/// How a host shares its custom maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sharing {
    /// Without it the host sends no map, and introduces nobody.
    pub enabled: bool,
    /// The most that all downloads together take from the host each second, headers included.
    pub upload_kbit: u32,
}

impl Sharing {
    pub const UPLOAD_KBIT: RangeInclusive<u32> = 64..=1_000_000;
}

impl Default for Sharing {
    fn default() -> Sharing {
        Sharing { enabled: true, upload_kbit: 8000 }
    }
}

/// A machine that has joined.
struct Member {
    address: SocketAddr,
    shares: bool,
    /// None until it has said where it stands with this map.
    standing: Option<Standing>,
}

struct Standing {
    attempt: Attempt,
    role: Role,
    headway: Headway,
    headway_at: Duration,
    introduced: BTreeSet<ConnectionId>,
    /// How many it is to be introduced to, and since when.
    quota: (usize, Duration),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Downloading,
    Holding,
    /// It has the same map in other bytes, and so none of the pieces.
    Apart,
}

pub struct Tracker {
    upload_kbit: u32,
    /// The key that tokens are made with, and how many have been.
    tokens: ([u8; 32], u64),
    map: Option<MapRef>,
    bundle: Option<Arc<Bundle>>,
    members: BTreeMap<ConnectionId, Member>,
    uploader: Uploader,
    output: Vec<(ConnectionId, ToClient)>,
}

impl Tracker {
    /// No player may be able to guess `secret`.
    pub fn new(upload_kbit: u32, secret: [u8; 32]) -> Tracker {
        Tracker {
            upload_kbit: upload_kbit.max(*Sharing::UPLOAD_KBIT.start()),
            tokens: (secret, 0),
            map: None,
            bundle: None,
            members: BTreeMap::new(),
            uploader: Uploader::default(),
            output: Vec::new(),
        }
    }

    /// The map that machines are being told of, and its files if they are to be shared. Downloads
    /// go on for as long as it is the same map.
    pub fn follow(&mut self, map: &MapRef, bundle: Option<&Arc<Bundle>>) {
        if self.map.as_ref() != Some(map) {
            (self.map, self.bundle) = (Some(map.clone()), bundle.cloned());
            self.members.values_mut().for_each(|it| it.standing = None);
            self.uploader.forget_all();
        }
    }

    pub fn join(&mut self, machine: ConnectionId, address: SocketAddr, shares: bool) {
        self.members.insert(machine, Member { address, shares, standing: None });
    }

    pub fn leave(&mut self, machine: ConnectionId) {
        self.members.remove(&machine);
        self.uploader.forget(machine);
    }

    fn download(&self, machine: ConnectionId) -> Option<&Standing> {
        self.members.get(&machine)?.standing.as_ref().filter(|it| it.role == Role::Downloading)
    }

    /// The share of the map that a machine says it has, while it downloads.
    pub fn progress(&self, machine: ConnectionId) -> Option<f32> {
        Some(f32::from(self.download(machine)?.headway.parts) / f32::from(self.parts()))
    }

    pub fn has_stalled(&self, machine: ConnectionId, now: Duration) -> bool {
        self.download(machine).is_some_and(|it| now > it.headway_at + STALL_LIMIT)
    }

    fn parts(&self) -> u16 {
        self.bundle.as_ref().map_or(0, |it| (it.listing().pages() + it.listing().pieces()) as u16)
    }

    /// It passes over messages that are not about sharing. Returns false for one that no honest
    /// build sends.
    pub fn received(&mut self, from: ConnectionId, message: ToHost, now: Duration) -> bool {
        let is_current = |hash: ContentHash| self.map.as_ref().is_some_and(|it| it.hash == hash);
        match message {
            ToHost::WantMap { attempt, map } if is_current(map) => match self.bundle {
                Some(_) => self.stand(from, attempt, Role::Downloading, now),
                None => self.output.push((from, ToClient::MapWithheld(attempt))),
            },
            ToHost::HaveMap { attempt, map, bundle } if is_current(map) => {
                let is_same = self.bundle.as_ref().is_some_and(|it| it.id() == bundle);
                self.stand(from, attempt, if is_same { Role::Holding } else { Role::Apart }, now);
            }
            ToHost::Request(request) => return self.take_request(from, request, now),
            ToHost::Headway(headway) => self.note_headway(from, headway, now),
            ToHost::Shares(shares) => {
                _ = self.members.entry(from).and_modify(|it| it.shares = shares)
            }
            _ => {}
        }
        true
    }

    /// Saying it again wins a machine neither more time nor more introductions.
    fn stand(&mut self, machine: ConnectionId, attempt: Attempt, role: Role, now: Duration) {
        let Some(member) = self.members.get_mut(&machine) else { return };
        let standing = member.standing.get_or_insert_with(|| Standing {
            attempt,
            role,
            headway: Headway { parts: 0, peers: None },
            headway_at: now,
            introduced: BTreeSet::new(),
            quota: (0, now),
        });
        // Going back and forth would win it a fresh wait for loading each time.
        if role == Role::Downloading && standing.role != role {
            return;
        }
        (standing.attempt, standing.role) = (attempt, role);
        self.uploader.restart(machine);
    }

    fn take_request(&mut self, from: ConnectionId, request: PartRequest, now: Duration) -> bool {
        // It may have crossed a change of map.
        let Some((bundle, _)) = self.bundle.as_ref().zip(self.download(from)) else { return true };
        request.parts.iter().all(|&it| bundle.has(it)) && self.uploader.take(from, request, now)
    }

    fn note_headway(&mut self, from: ConnectionId, headway: Headway, now: Duration) {
        let parts = headway.parts.min(self.parts());
        let standing = self.members.get_mut(&from).and_then(|it| it.standing.as_mut());
        let Some(standing) = standing.filter(|it| it.role == Role::Downloading) else { return };
        if parts > standing.headway.parts {
            (standing.headway.parts, standing.headway_at) = (parts, now);
        }
        standing.headway.peers = headway.peers;
        let (met, (quota, since)) = (standing.introduced.len(), standing.quota);
        match headway.peers {
            None => return,
            Some(_) if quota == 0 => standing.quota = (FIRST_PEERS, now),
            Some(..ENOUGH_PEERS) if now >= since + MEETING_TIME => {
                standing.quota = (MOST_INTRODUCTIONS.min(met + usize::from(ENOUGH_PEERS)), now);
            }
            Some(_) => {}
        }
        let wanted = standing.quota.0.saturating_sub(met);
        for other in self.strangers_to(from).into_iter().take(wanted) {
            let (one, two) = (self.token(), self.token());
            self.introduce(from, other, one, two);
            self.introduce(other, from, two, one);
        }
    }

    /// Those that a machine could be introduced to, the least busy first.
    fn strangers_to(&self, machine: ConnectionId) -> Vec<ConnectionId> {
        let Some(own) = self.members.get(&machine).filter(|it| it.shares) else {
            return Vec::new();
        };
        let load = |id: ConnectionId, other: &Member| {
            let standing =
                other.standing.as_ref().filter(|it| !it.introduced.contains(&machine))?;
            let met = standing.introduced.iter();
            let load = match standing.role {
                Role::Downloading => standing.headway.peers.map(|_| met.len())?,
                Role::Holding => met.filter(|&&it| self.download(it).is_some()).count(),
                Role::Apart => return None,
            };
            let can_meet = may_dial(own.address.ip(), other.address)
                && may_dial(other.address.ip(), own.address);
            (id != machine && other.shares && can_meet && load < MAX_PEERS).then_some((load, id))
        };
        let found: BTreeSet<_> = self.members.iter().filter_map(|(&id, it)| load(id, it)).collect();
        found.into_iter().map(|it| it.1).collect()
    }

    fn token(&mut self) -> Token {
        let (key, count) = &mut self.tokens;
        *count += 1;
        let mut token = Token([0; 16]);
        blake3::Hasher::new_keyed(key)
            .update(&count.to_le_bytes())
            .finalize_xof()
            .fill(&mut token.0);
        token
    }

    fn introduce(&mut self, to: ConnectionId, other: ConnectionId, show: Token, expect: Token) {
        let introduction = Introduction { address: self.members[&other].address, show, expect };
        if let Some(standing) = self.members.get_mut(&to).and_then(|it| it.standing.as_mut()) {
            standing.introduced.insert(other);
            self.output.push((to, ToClient::Introduce { attempt: standing.attempt, introduction }));
        }
    }

    /// Sends what may go now. Call it each tick, after the game's own packets, so that the line
    /// has the most time to clear before the next of those.
    pub fn upload(&mut self, now: Duration) {
        while let Some((to, part)) = self.uploader.next(self.upload_kbit, now) {
            let parcel = self.bundle.as_ref().and_then(|it| it.parcel(part));
            if let Some((attempt, parcel)) = self.download(to).map(|it| it.attempt).zip(parcel) {
                self.output.push((to, ToClient::Parcel { attempt, parcel }));
            }
        }
    }

    /// For the machines' streams.
    pub fn take_output(&mut self) -> Vec<(ConnectionId, ToClient)> {
        std::mem::take(&mut self.output)
    }
}
