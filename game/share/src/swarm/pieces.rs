//! The pieces of a download: which are here, and which to ask whom for.

use std::sync::Arc;

use fastrand::Rng;
use redoubt_protocol::{Part, PieceId};

use crate::{Bundle, Listing};

#[derive(Clone, Default)]
struct Slot {
    bytes: Option<Arc<[u8]>>,
    is_asked: bool,
    /// The peers that have it.
    holders: u8,
}

/// Each machine goes through the pieces in an order of its own, so that those who start together
/// get different ones from the host and have them to trade.
pub(super) struct Pieces {
    pub(super) listing: Arc<Listing>,
    pub(super) held: usize,
    slots: Vec<Slot>,
    rng: Rng,
    /// What to ask the host for, from the back: those that a peer has failed to send, those that no
    /// peer may have, and any. Every piece that is neither here nor asked for is in the first or
    /// the last.
    failed: Vec<PieceId>,
    rare: Vec<PieceId>,
    any: Vec<PieceId>,
}

impl Pieces {
    pub(super) fn new(listing: Arc<Listing>, seed: u64) -> Pieces {
        let (mut any, mut rng) = (listing.ids().collect::<Vec<_>>(), Rng::with_seed(seed));
        rng.shuffle(&mut any);
        let slots = vec![Slot::default(); any.len()];
        Pieces { listing, held: 0, slots, rng, failed: Vec::new(), rare: any.clone(), any }
    }

    fn slot(&mut self, piece: PieceId) -> &mut Slot {
        &mut self.slots[usize::from(piece.0)]
    }

    pub(super) fn get(&self, piece: PieceId) -> Option<&Arc<[u8]>> {
        self.slots.get(usize::from(piece.0))?.bytes.as_ref()
    }

    /// The bytes have been checked. Returns whether they are new.
    pub(super) fn put(&mut self, piece: PieceId, bytes: Arc<[u8]>) -> bool {
        let is_new = self.slot(piece).bytes.replace(bytes).is_none();
        self.held += usize::from(is_new);
        is_new
    }

    pub(super) fn whole(&self) -> Option<Bundle> {
        let pieces = self.slots.iter().filter_map(|it| it.bytes.clone());
        (self.held == self.slots.len())
            .then(|| Bundle::of_checked(self.listing.clone(), pieces.collect()))
    }

    pub(super) fn gain_holder(&mut self, piece: PieceId) {
        self.slot(piece).holders += 1;
    }

    pub(super) fn lose_holder(&mut self, piece: PieceId) {
        let slot = self.slot(piece);
        slot.holders -= 1;
        if slot.holders == 0 && slot.bytes.is_none() {
            self.rare.push(piece);
        }
    }

    /// The source that was asked for this is no longer counted on.
    pub(super) fn give_up(&mut self, part: Part) {
        if let Part::Piece(piece) = part {
            self.slot(piece).is_asked = false;
            self.failed.push(piece);
        }
    }

    fn claim(&mut self, piece: PieceId) -> Option<Part> {
        let slot = self.slot(piece);
        let is_free = slot.bytes.is_none() && !std::mem::replace(&mut slot.is_asked, true);
        is_free.then_some(Part::Piece(piece))
    }

    /// One of those that a peer has offered, which it takes off that list.
    pub(super) fn pick_from(&mut self, offers: &mut Vec<PieceId>) -> Option<Part> {
        while !offers.is_empty() {
            let piece = offers.swap_remove(self.rng.usize(..offers.len()));
            if let Some(part) = self.claim(piece) {
                return Some(part);
            }
        }
        None
    }

    /// One for a peer that has room and nothing new to offer, out of those that another failed to send.
    pub(super) fn pick_failed(&mut self, has: impl Fn(PieceId) -> bool) -> Option<Part> {
        while let Some(index) = self.failed.iter().rposition(|&it| has(it)) {
            let piece = self.failed.swap_remove(index);
            if let Some(part) = self.claim(piece) {
                return Some(part);
            }
        }
        None
    }

    pub(super) fn pick_for_host(&mut self, peers_are_slow: bool) -> Option<Part> {
        loop {
            let piece = match self.failed.pop() {
                Some(piece) => piece,
                None => match self.rare.pop() {
                    Some(piece) if self.slot(piece).holders > 0 => continue,
                    Some(piece) => piece,
                    None => self.any.pop_if(|_| peers_are_slow)?,
                },
            };
            if let Some(part) = self.claim(piece) {
                return Some(part);
            }
        }
    }
}
