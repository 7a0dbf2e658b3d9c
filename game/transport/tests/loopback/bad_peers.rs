//! Peers that send nonsense, send too much, or read nothing.

use std::time::Duration;

use netfmt::DecodeError;
use redoubt_protocol::*;
use redoubt_transport::*;
use tokio::time::timeout;

use crate::raw::{Raw, run};
use crate::support::*;

/// A pong with one of its two bytes.
const CUT_SHORT: [u8; 3] = [9, 1, 0];

/// The header of a message of an unknown kind, which takes `length` bytes in all.
fn header(length: usize) -> [u8; 3] {
    let payload = length - 3;
    [0x7f, payload as u8 | 0x80, u8::try_from(payload >> 7).unwrap()]
}

#[test]
fn a_malformed_stream_message_closes_the_connection_after_the_good_ones() {
    let mut host = listener();
    let (mut peer, id) = Raw::join(&mut host);
    peer.write(&[&pong(1).encode().unwrap()[..], &CUT_SHORT].concat());
    assert_eq!(at_host(&mut host), HostEvent::Received(id, pong(1)));
    let fault = Fault::Undecodable(DecodeError::UnexpectedEnd);
    assert_eq!(at_host(&mut host), HostEvent::Closed(id, Closed::Malformed(fault)));
    run(peer.connection.closed());
}

#[test]
fn a_stream_message_may_reach_the_limit_and_one_over_is_refused_by_its_header() {
    let mut host = listener();
    let (mut peer, id) = Raw::join(&mut host);
    peer.write(&header(MAX_MESSAGE_BYTES));
    peer.write(&[0; MAX_MESSAGE_BYTES - 3]);
    peer.write(&header(MAX_MESSAGE_BYTES + 1));
    let fault = Fault::TooLong(MAX_MESSAGE_BYTES + 1);
    assert_eq!(at_host(&mut host), HostEvent::Closed(id, Closed::Malformed(fault)));
}

#[test]
fn a_malformed_datagram_is_dropped_whole() {
    let mut host = listener();
    let (peer, id) = Raw::join(&mut host);
    let heard = eventually(|| {
        peer.datagram(&[&pong(1).encode().unwrap()[..], &CUT_SHORT].concat());
        peer.datagram(&pong(2).encode().unwrap());
        host.wait(soon())
    });
    assert_eq!(heard, HostEvent::Received(id, Packet::Datagram(vec![ToHost::Pong(2)])));
}

#[test]
fn a_flooded_stream_is_held_back_loses_nothing_and_delays_no_one_else() {
    let mut host = listener();
    let (mut flooder, flooder_id) = Raw::join(&mut host);
    let (mut other, other_id) = Raw::join(&mut host);

    let hit = HitReport {
        shooter: PlayerId(0),
        step: Step(1),
        flight: 0,
        seen: Moment::default(),
        cause: Cause::Melee,
        target: Target::Breakable(BreakableId(0)),
        eye: Cell::default(),
        centre: None,
        point: Position::default(),
    };
    let hits = Packet::Stream(ToHost::Hits(vec![hit; MAX_BATCH]));
    let bytes = hits.encode().unwrap();
    let mut sent = 0;
    let patience = Duration::from_millis(500);
    while run(async { timeout(patience, flooder.send.write_all(&bytes)).await }).is_ok() {
        sent += 1;
        assert!(sent * bytes.len() < 1024 * 1024, "the host takes whatever it is sent");
    }

    // The host ends the connection only after it has queued the pong.
    other.write(&pong(1).encode().unwrap());
    other.send.finish().unwrap();
    run(other.connection.closed());
    let first_two = [at_host(&mut host), at_host(&mut host)];
    assert!(first_two.contains(&HostEvent::Received(other_id, pong(1))));
    host.close(other_id);
    for _ in 1..sent {
        assert_eq!(at_host(&mut host), HostEvent::Received(flooder_id, hits.clone()));
    }
}

#[test]
fn of_a_flood_of_datagrams_only_the_newest_few_are_kept() {
    let mut host = listener();
    let (mut flooder, id) = Raw::join(&mut host);
    // Tiny messages, which take the most memory for their bytes.
    for number in 0..200 {
        flooder.datagram(&Packet::Datagram(vec![ToHost::Pong(number); 250]).encode().unwrap());
    }
    // QUIC sends waiting datagrams before the end of the stream.
    flooder.send.finish().unwrap();
    run(flooder.connection.closed());
    let mut kept = Vec::new();
    while let HostEvent::Received(from, Packet::Datagram(messages)) = at_host(&mut host) {
        assert_eq!(from, id);
        kept.push(messages[0].clone());
    }
    assert!((1..20).contains(&kept.len()), "{kept:?}");
    assert!(!kept.contains(&ToHost::Pong(0)));
}

#[test]
fn a_client_that_reads_nothing_is_given_up_on() {
    let mut host = listener();
    let (mut client, id) = join(&mut host);
    let large = Packet::Stream(ToClient::Broken(vec![BreakableId(0); MAX_BREAKABLES]));
    // Two megabytes, slowly enough that a client which polled would keep up.
    for _ in 0..160 {
        (0..10).for_each(|_| host.send(id, &large));
        std::thread::sleep(Duration::from_millis(10));
    }
    assert_eq!(at_host(&mut host), HostEvent::Closed(id, Closed::Overloaded));
    let mut events = std::iter::repeat_with(|| at_client(&mut client));
    let last = events.find(|it| !matches!(it, ClientEvent::Received(_)));
    assert_eq!(last, Some(ClientEvent::Closed(Closed::Overloaded)));
}
