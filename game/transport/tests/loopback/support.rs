//! Waiting for events, and packets that can be told apart.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use redoubt_protocol::*;
use redoubt_transport::*;

/// Only a failing test waits this long.
pub(crate) fn deadline() -> Instant {
    Instant::now() + Duration::from_secs(90)
}

pub(crate) fn soon() -> Instant {
    Instant::now() + Duration::from_millis(20)
}

/// Tries until `attempt` gives something.
#[track_caller]
pub(crate) fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = deadline();
    loop {
        if let Some(result) = attempt() {
            return result;
        }
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(2));
    }
}

pub(crate) fn any_port() -> SocketAddr {
    ([127, 0, 0, 1], 0).into()
}

pub(crate) fn listener() -> Listener {
    Listener::bind(any_port()).unwrap()
}

#[track_caller]
pub(crate) fn at_host(host: &mut Listener) -> HostEvent {
    host.wait(deadline()).expect("the host heard nothing")
}

#[track_caller]
pub(crate) fn at_client(client: &mut Dialer) -> ClientEvent {
    client.wait(deadline()).expect("the client heard nothing")
}

#[track_caller]
pub(crate) fn accepted(host: &mut Listener) -> ConnectionId {
    match at_host(host) {
        HostEvent::Connected { connection, .. } => connection,
        other => panic!("{other:?}"),
    }
}

pub(crate) fn join_at(host: &mut Listener, address: SocketAddr) -> (Dialer, ConnectionId) {
    let mut client = Dialer::connect(address).unwrap();
    assert_eq!(at_client(&mut client), ClientEvent::Connected);
    (client, accepted(host))
}

pub(crate) fn join(host: &mut Listener) -> (Dialer, ConnectionId) {
    join_at(host, host.local_address())
}

pub(crate) fn ping(number: u16) -> Packet<ToClient> {
    Packet::Stream(ToClient::Ping(number))
}

pub(crate) fn pong(number: u16) -> Packet<ToHost> {
    Packet::Stream(ToHost::Pong(number))
}

/// A ping with that number, filled up to exactly the limit.
pub(crate) fn full_datagram(number: u16) -> Packet<ToClient> {
    let filling = ToClient::Broken(vec![BreakableId(0); 920]);
    let packet =
        Packet::Datagram(vec![ToClient::Ping(number), filling, ToClient::Round(RoundId(0))]);
    assert_eq!(packet.encode().unwrap().len(), MAX_DATAGRAM_BYTES);
    packet
}
