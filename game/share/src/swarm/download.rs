//! One download, from the manifest to the last piece, and the host's part in it.

use std::sync::Arc;
use std::time::Duration;

use redoubt_protocol::{HASHES_PER_PAGE, Headway, PIECE_BYTES, Parcel, Part, PartRequest, PieceId};

use super::Progress;
use super::meter::Meter;
use super::pieces::Pieces;
use super::source::Source;
use crate::{Listing, Trouble};

/// While peers send less than this in a second, the host is asked even for what they have.
const BRISK_BYTES: u64 = 256 * 1024;
/// It is under the host's own limit, so that the player is told the true reason.
const STALL_LIMIT: Duration = Duration::from_secs(45);
const REPORT_EVERY: Duration = Duration::from_secs(1);

pub(super) enum Step {
    Manifest {
        is_asked: bool,
    },
    Hashes {
        listing: Listing,
        pages_asked: u16,
    },
    /// The disk is being searched for pieces from an earlier try.
    Resuming(Arc<Listing>),
    Pieces(Pieces),
}

/// What a parcel from the host has brought.
pub(super) enum Brought {
    Nothing,
    Listing(Arc<Listing>),
    Piece(PieceId, Vec<u8>),
}

pub(super) struct Download {
    pub(super) step: Step,
    /// None once the host has sent a bad piece.
    host: Option<Source>,
    pub(super) from_peers: Meter,
    from_host: Meter,
    /// The parts that were here when their number last rose, and when that was.
    headway: (u16, Duration),
    next_report: Duration,
}

impl Download {
    pub(super) fn new(now: Duration) -> Download {
        Download {
            step: Step::Manifest { is_asked: false },
            host: Some(Source::default()),
            from_peers: Meter::default(),
            from_host: Meter::default(),
            headway: (0, now),
            next_report: now + REPORT_EVERY,
        }
    }

    pub(super) fn resume(&mut self, kept: Vec<(PieceId, Arc<[u8]>)>, seed: u64) {
        if let Step::Resuming(listing) = &self.step {
            let mut pieces = Pieces::new(listing.clone(), seed);
            kept.into_iter().for_each(|(piece, bytes)| _ = pieces.put(piece, bytes));
            (self.step, self.next_report) = (Step::Pieces(pieces), Duration::ZERO);
        }
    }

    pub(super) fn take(&mut self, parcel: Parcel, now: Duration) -> Result<Brought, Trouble> {
        let Some(host) = &mut self.host else { return Ok(Brought::Nothing) };
        match (&mut self.step, host.arrived(now), parcel) {
            (Step::Manifest { .. }, Some(_), Parcel::Manifest(manifest)) => {
                self.step = Step::Hashes { listing: Listing::new(manifest)?, pages_asked: 0 };
            }
            (Step::Hashes { listing, .. }, Some(_), Parcel::Hashes(page))
                if page.len() == HASHES_PER_PAGE.min(listing.pieces() - listing.hashes.len()) =>
            {
                listing.hashes.extend(page);
                if listing.hashes.len() == listing.pieces() {
                    let listing = Arc::new(listing.clone());
                    self.step = Step::Resuming(listing.clone());
                    return Ok(Brought::Listing(listing));
                }
            }
            (Step::Pieces(pieces), Some(Part::Piece(piece)), Parcel::Piece(bytes))
                if pieces.listing.vouches_for(piece, &bytes) =>
            {
                self.from_host.add(bytes.len(), now);
                return Ok(Brought::Piece(piece, bytes));
            }
            (Step::Pieces(pieces), asked, _) => {
                asked.into_iter().chain(host.abandon()).for_each(|it| pieces.give_up(it));
                self.host = None;
            }
            _ => return Err(Trouble::BadManifest),
        }
        Ok(Brought::Nothing)
    }

    pub(super) fn request(&mut self, now: Duration) -> Option<PartRequest> {
        if let (Some(host), Step::Pieces(pieces)) = (&mut self.host, &mut self.step) {
            while let Some(part) = host.next_overdue(now) {
                pieces.give_up(part);
            }
        }
        let peers_are_slow = self.from_peers.bytes_per_second(now) < BRISK_BYTES;
        self.host.as_mut()?.request(now, || match &mut self.step {
            Step::Manifest { is_asked } => {
                (!std::mem::replace(is_asked, true)).then_some(Part::Manifest)
            }
            Step::Hashes { listing, pages_asked } => (usize::from(*pages_asked) < listing.pages())
                .then(|| {
                    *pages_asked += 1;
                    Part::Hashes(*pages_asked - 1)
                }),
            Step::Resuming(_) => None,
            Step::Pieces(pieces) => pieces.pick_for_host(peers_are_slow),
        })
    }

    /// The listing, and how many of its pieces are here.
    fn standing(&self) -> Option<(&Listing, usize)> {
        match &self.step {
            Step::Manifest { .. } => None,
            Step::Hashes { listing, .. } => Some((listing, 0)),
            Step::Resuming(listing) => Some((listing, 0)),
            Step::Pieces(pieces) => Some((&pieces.listing, pieces.held)),
        }
    }

    /// Returns word for the host when some is due.
    pub(super) fn watch(
        &mut self,
        peers: usize,
        now: Duration,
    ) -> Result<Option<Headway>, Trouble> {
        let parts =
            self.standing().map(|(it, held)| it.hashes.len().div_ceil(HASHES_PER_PAGE) + held);
        let parts = parts.unwrap_or(0) as u16;
        if parts > self.headway.0 {
            self.headway = (parts, now);
        }
        let has_stalled = now > self.headway.1 + STALL_LIMIT;
        if self.host.is_none() && (peers == 0 || has_stalled) {
            return Err(Trouble::BadPiece);
        } else if has_stalled {
            return Err(Trouble::Stalled);
        }
        Ok((now >= self.next_report).then(|| {
            self.next_report = now + REPORT_EVERY;
            Headway { parts, peers: matches!(self.step, Step::Pieces(_)).then_some(peers as u8) }
        }))
    }

    pub(super) fn progress(&self, peers: usize, now: Duration) -> Progress {
        let (total, held) = self.standing().map_or((0, 0), |(it, held)| (it.bytes, held));
        Progress {
            done_bytes: total.min(held * PIECE_BYTES) as u64,
            total_bytes: total as u64,
            bytes_per_second: self.from_host.bytes_per_second(now)
                + self.from_peers.bytes_per_second(now),
            sources: peers + usize::from(self.host.is_some()),
        }
    }
}
