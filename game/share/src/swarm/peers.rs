//! The other players' machines that a client trades pieces with.

use std::collections::{BTreeMap, BTreeSet};
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use redoubt_protocol::{
    ConnectionId, Introduction, MAX_ANNOUNCED, Parcel, Part, PeerOrder, PieceId, ToPeer,
};

use super::MAX_PEERS;
use super::pieces::Pieces;
use super::source::Source;
use crate::Bundle;
use crate::scope::may_dial;
use crate::uploader::Uploader;

/// A host can have a client dial this many addresses at once, and then one in each such time.
const DIAL_BURST: u32 = 2 * MAX_PEERS as u32;
const DIAL_EVERY: Duration = Duration::from_secs(3);
/// New pieces are announced together, since each message has its headers.
const ANNOUNCE_EVERY: Duration = Duration::from_millis(100);
/// A peer that trades nothing for this long gives up its place.
const IDLE_LIMIT: Duration = Duration::from_secs(60);

/// What this machine has to give.
pub(super) enum Stock<'a> {
    Some(&'a mut Pieces),
    All(&'a Bundle),
}

impl Stock<'_> {
    fn get(&self, piece: PieceId) -> Option<&Arc<[u8]>> {
        match self {
            Stock::Some(pieces) => pieces.get(piece),
            Stock::All(bundle) => bundle.piece(piece),
        }
    }
}

struct Peer {
    address: SocketAddr,
    is_open: bool,
    traded_at: Duration,
    source: Source,
    /// Kept only while this machine downloads: what the peer has, and of that what may be needed.
    has: BTreeSet<PieceId>,
    offers: Vec<PieceId>,
    has_all: bool,
    announced: usize,
}

#[derive(Default)]
pub(super) struct Peers {
    pub(super) orders: Vec<PeerOrder>,
    all: BTreeMap<ConnectionId, Peer>,
    dialled: u64,
    /// When all the dialling so far would be done, at the steady rate.
    dialling_until: Duration,
    /// Those that have sent a bad piece of this map, or broken the protocol.
    shunned: BTreeSet<SocketAddr>,
    unannounced: Vec<PieceId>,
    next_announcement: Duration,
    uploader: Uploader,
}

impl Peers {
    pub(super) fn open(&self) -> usize {
        self.all.values().filter(|it| it.is_open).count()
    }

    pub(super) fn meet(&mut self, host: IpAddr, introduction: Introduction, now: Duration) {
        let address = introduction.address;
        let until = self.dialling_until.max(now) + DIAL_EVERY;
        if !may_dial(host, address)
            || self.shunned.contains(&address)
            || self.all.len() >= MAX_PEERS
            || until > now + DIAL_EVERY * DIAL_BURST
        {
            return;
        }
        (self.dialled, self.dialling_until) = (self.dialled + 1, until);
        let peer = Peer {
            address,
            is_open: false,
            traded_at: now,
            source: Source::default(),
            has: BTreeSet::new(),
            offers: Vec::new(),
            has_all: false,
            announced: 0,
        };
        self.all.insert(ConnectionId(self.dialled), peer);
        self.orders.push(PeerOrder::Meet(ConnectionId(self.dialled), introduction));
    }

    pub(super) fn met(&mut self, id: ConnectionId, stock: &Stock) {
        let Some(peer) = self.all.get_mut(&id) else { return };
        peer.is_open = true;
        match stock {
            Stock::All(_) => self.orders.push(PeerOrder::Send(id, ToPeer::HaveAll)),
            Stock::Some(pieces) => {
                let held: Vec<_> =
                    pieces.listing.ids().filter(|&it| pieces.get(it).is_some()).collect();
                self.orders.extend(announcements(id, &held));
            }
        }
    }

    pub(super) fn close(&mut self, id: ConnectionId, stock: &mut Stock) {
        let Some(mut peer) = self.all.remove(&id) else { return };
        if let Stock::Some(pieces) = stock {
            peer.source.abandon().for_each(|it| pieces.give_up(it));
            peer.has.into_iter().for_each(|it| pieces.lose_holder(it));
        }
        self.uploader.forget(id);
        self.orders.push(PeerOrder::Close(id));
    }

    pub(super) fn close_all(&mut self, stock: &mut Stock) {
        while let Some(&id) = self.all.keys().next() {
            self.close(id, stock);
        }
        self.shunned.clear();
        self.unannounced.clear();
    }

    /// Returns a piece that has come and is sound.
    pub(super) fn received(
        &mut self,
        from: ConnectionId,
        message: ToPeer,
        stock: &mut Stock,
        now: Duration,
    ) -> Option<(PieceId, Vec<u8>)> {
        let peer = self.all.get_mut(&from).filter(|it| it.is_open)?;
        let is_fair = match (message, &mut *stock) {
            (ToPeer::Request(request), stock) => {
                let is_here = |it: &Part| matches!(*it, Part::Piece(it) if stock.get(it).is_some());
                if !request.parts.is_empty() {
                    peer.traded_at = now;
                }
                request.parts.iter().all(is_here) && self.uploader.take(from, request, now)
            }
            (ToPeer::Have(ids), Stock::Some(pieces)) => peer.note(ids, pieces),
            (ToPeer::HaveAll, Stock::Some(pieces)) => {
                !std::mem::replace(&mut peer.has_all, true)
                    && peer.note(pieces.listing.ids(), pieces)
            }
            (ToPeer::Parcel(parcel), Stock::Some(pieces)) => {
                match (peer.source.arrived(now), parcel) {
                    (Some(Part::Piece(piece)), Parcel::Piece(bytes))
                        if pieces.listing.vouches_for(piece, &bytes) =>
                    {
                        peer.traded_at = now;
                        return Some((piece, bytes));
                    }
                    (asked, _) => {
                        asked.into_iter().for_each(|it| pieces.give_up(it));
                        false
                    }
                }
            }
            (ToPeer::HaveAll, Stock::All(_)) => {
                peer.has_all = true;
                true
            }
            (ToPeer::Have(_) | ToPeer::Parcel(_), Stock::All(_)) => true,
            (ToPeer::Hello(_) | ToPeer::Chosen, _) => false,
        };
        if !is_fair {
            log::info!("stopped sharing with a player who sent a bad piece or message");
            self.shunned.insert(peer.address);
            self.close(from, stock);
        }
        None
    }

    pub(super) fn announce(&mut self, piece: PieceId) {
        self.unannounced.push(piece);
    }

    pub(super) fn announce_all(&mut self) {
        let open = self.all.iter().filter(|it| it.1.is_open);
        self.orders.extend(open.map(|it| PeerOrder::Send(*it.0, ToPeer::HaveAll)));
        self.unannounced.clear();
    }

    /// Asks, announces and sends. `kbit` is the most to upload in a second.
    pub(super) fn trade(&mut self, stock: &mut Stock, kbit: u32, now: Duration) {
        let is_whole = matches!(stock, Stock::All(_));
        let is_spent = |it: &Peer| (is_whole && it.has_all) || now > it.traded_at + IDLE_LIMIT;
        while let Some((&id, _)) = self.all.iter().find(|it| is_spent(it.1)) {
            self.close(id, stock);
        }
        if let Stock::Some(pieces) = stock {
            self.ask(pieces, now);
        }
        while let Some((to, Part::Piece(piece))) = self.uploader.next(kbit, now) {
            let parcel = stock.get(piece).map(|it| ToPeer::Parcel(Parcel::Piece(it.to_vec())));
            self.orders.extend(parcel.map(|it| PeerOrder::Send(to, it)));
        }
    }

    fn ask(&mut self, pieces: &mut Pieces, now: Duration) {
        let mut news = Vec::new();
        if now >= self.next_announcement {
            (news, self.next_announcement) =
                (std::mem::take(&mut self.unannounced), now + ANNOUNCE_EVERY);
        }
        for (&id, peer) in self.all.iter_mut().filter(|it| it.1.is_open) {
            let Peer { source, has, offers, .. } = peer;
            while let Some(part) = source.next_overdue(now) {
                pieces.give_up(part);
            }
            let pick =
                || pieces.pick_from(offers).or_else(|| pieces.pick_failed(|it| has.contains(&it)));
            let request = source.request(now, pick);
            self.orders.extend(request.map(|it| PeerOrder::Send(id, ToPeer::Request(it))));
            let lacked: Vec<_> = news.iter().copied().filter(|it| !has.contains(it)).collect();
            self.orders.extend(announcements(id, &lacked));
        }
    }
}

impl Peer {
    /// Returns false if there is no such piece, or the peer goes on and on. An honest one names a
    /// piece three times at most: on meeting, as news, and as one of all.
    fn note(&mut self, ids: impl IntoIterator<Item = PieceId>, pieces: &mut Pieces) -> bool {
        ids.into_iter().all(|piece| {
            let count = pieces.listing.pieces();
            self.announced += 1;
            let is_fair = usize::from(piece.0) < count && self.announced <= 3 * count;
            if is_fair && self.has.insert(piece) {
                pieces.gain_holder(piece);
                self.offers.push(piece);
            }
            is_fair
        })
    }
}

fn announcements(to: ConnectionId, held: &[PieceId]) -> impl Iterator<Item = PeerOrder> {
    held.chunks(MAX_ANNOUNCED).map(move |it| PeerOrder::Send(to, ToPeer::Have(it.to_vec())))
}
