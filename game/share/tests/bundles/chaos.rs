//! Seeded nonsense from players, and in the store: nothing panics, and the right map still comes.

use std::fs;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use fastrand::Rng;
use redoubt_protocol::{
    Attempt, ConnectionId, Headway, Introduction, Parcel, Part, PartRequest, PeerEvent, PeerOrder,
    PieceId, ToClient, ToHost, ToPeer, Token,
};
use redoubt_share::Tracker;
use tempfile::tempdir;

use crate::support::{Guest, Offer, dock};

fn address(port: u16) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, 2000 + port).into()
}

/// The dock has ten.
fn piece(rng: &mut Rng) -> PieceId {
    PieceId(if rng.u8(..30) == 0 { rng.u16(..) } else { rng.u16(..10) })
}

fn request(rng: &mut Rng) -> PartRequest {
    let count = if rng.u8(..10) == 0 { 128 } else { rng.usize(..4) };
    let parts = (0..count).map(|_| match rng.u8(..20) {
        0 => Part::Manifest,
        1 => Part::Hashes(rng.u16(..3)),
        _ => Part::Piece(piece(rng)),
    });
    PartRequest { parts: parts.collect(), arrived: rng.u8(..) >> rng.u8(..8) }
}

fn peer_event(rng: &mut Rng, from: ConnectionId, offer: &Offer) -> PeerEvent {
    let message = match rng.u8(..12) {
        0..3 => return PeerEvent::Met(from),
        3 => return PeerEvent::Closed(from),
        4..7 => ToPeer::Have((0..rng.u8(..6)).map(|_| piece(rng)).collect()),
        7 => ToPeer::HaveAll,
        8 => ToPeer::Request(request(rng)),
        9 => ToPeer::Parcel(Parcel::Piece(vec![rng.u8(..); 4096])),
        _ => offer.bundle.parcel(Part::Piece(piece(rng))).map_or(ToPeer::Chosen, ToPeer::Parcel),
    };
    PeerEvent::Received(from, message)
}

#[test]
fn whatever_other_players_send_the_host_can_still_finish_the_download() {
    let (offer, mut dealings) = (dock("Dock"), 0);
    for seed in 0..100 {
        let (folder, mut rng) = (tempdir().unwrap(), Rng::with_seed(seed));
        let mut guest = Guest::at(folder.path());
        guest.swarm.set_sharing(Some(Ipv4Addr::LOCALHOST.into()));
        let mut held_back = Vec::new();
        let all_but_pieces = |part| match part {
            Part::Piece(_) => {
                held_back.push(part);
                None
            }
            _ => offer.bundle.parcel(part),
        };
        assert_eq!(guest.ask(&offer.map, all_but_pieces), Ok(false));
        let (attempt, mut peers) = (guest.attempt, Vec::new());
        for turn in 0..300 {
            guest.now += Duration::from_millis(rng.u64(..100));
            if turn % 15 == 0 {
                let (show, expect) = (Token([1; 16]), Token([2; 16]));
                let introduction = Introduction { address: address(turn), show, expect };
                guest.swarm.received(ToClient::Introduce { attempt, introduction }, guest.now);
            }
            if let Some(&from) = rng.choice(peers.iter().rev().take(3)) {
                guest.swarm.peer_event(peer_event(&mut rng, from, &offer), guest.now);
            }
            guest.swarm.advance(rng.bool(), guest.now).unwrap();
            for order in guest.swarm.take_peer_orders() {
                match order {
                    PeerOrder::Meet(id, _) => peers.push(id),
                    PeerOrder::Send(..) => dealings += 1,
                    PeerOrder::Close(_) => {}
                }
            }
        }
        for parcel in held_back.into_iter().filter_map(|it| offer.bundle.parcel(it)) {
            guest.swarm.received(ToClient::Parcel { attempt, parcel }, guest.now);
        }
        // Those that were asked of a peer are late by then.
        guest.now += Duration::from_secs(4);
        assert!(guest.fetch(&offer).is_ok(), "seed {seed}");
    }
    assert!(dealings > 500, "{dealings}");
}

#[test]
fn whatever_machines_send_the_host_keeps_to_its_upload_limit() {
    const KBIT: u32 = 400;
    let (offer, mut all_pieces) = (dock("Dock"), 0);
    for seed in 0..100 {
        let (mut tracker, mut rng) = (Tracker::new(KBIT, [7; 32]), Rng::with_seed(seed));
        tracker.follow(&offer.map, Some(&offer.bundle));
        let (mut now, mut bytes) = (Duration::ZERO, 0);
        for _ in 0..500 {
            now += Duration::from_millis(rng.u64(..30));
            let (number, attempt, map) = (rng.u16(..4), Attempt(rng.u16(..2)), offer.map.hash);
            let from = ConnectionId(number.into());
            let message = match rng.u8(..16) {
                0 | 1 => {
                    tracker.leave(from);
                    tracker.join(from, address(number), rng.bool());
                    ToHost::WantMap { attempt, map }
                }
                2 => ToHost::HaveMap { attempt, map, bundle: offer.bundle.id() },
                3 => ToHost::Shares(rng.bool()),
                4 => ToHost::Headway(Headway { parts: rng.u16(..), peers: Some(rng.u8(..)) }),
                5 => ToHost::WantMap { attempt, map },
                _ => ToHost::Request(request(&mut rng)),
            };
            if !tracker.received(from, message, now) {
                tracker.leave(from);
            }
            tracker.upload(now);
            assert!(tracker.progress(from).is_none_or(|it| it <= 1.0));
            for (_, message) in tracker.take_output() {
                if let ToClient::Parcel { parcel: Parcel::Piece(piece), .. } = message {
                    (bytes, all_pieces) = (bytes + piece.len(), all_pieces + 1);
                }
            }
        }
        assert!(bytes as f64 <= now.as_secs_f64() * f64::from(KBIT) * 125.0, "seed {seed}");
    }
    assert!(all_pieces > 1000, "{all_pieces}");
}

#[test]
fn however_a_stored_file_is_damaged_the_hosts_map_is_what_loads() {
    let (folder, offer, mut rng) = (tempdir().unwrap(), dock("Dock"), Rng::with_seed(1));
    Guest::at(folder.path()).fetch(&offer).unwrap();
    let path = fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
    let (sound, mut fetched_again) = (fs::read(&path).unwrap(), 0);
    for _ in 0..100 {
        // The header, the map and the start of the pack are within this.
        let (mut bytes, at) = (sound.clone(), rng.usize(..250));
        match rng.u8(..4) {
            0 => bytes.truncate(at),
            1 => bytes[at] = rng.u8(..),
            2 => _ = bytes.remove(at),
            _ => _ = bytes.splice(at..at, *b"99999999999\n"),
        }
        fs::write(&path, bytes).unwrap();
        fetched_again += u32::from(Guest::at(folder.path()).fetch(&offer).unwrap() > 0);
    }
    assert!(fetched_again > 50, "{fetched_again}");
}
