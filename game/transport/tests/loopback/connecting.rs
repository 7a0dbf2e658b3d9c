//! Opening a connection, and carrying packets both ways.

use std::collections::HashSet;
use std::net::{SocketAddr, UdpSocket};

use redoubt_protocol::*;
use redoubt_transport::*;

use crate::support::*;

#[test]
fn stream_messages_arrive_in_order_both_ways() {
    let mut host = listener();
    let (mut client, id) = join(&mut host);
    for number in 0..500 {
        client.send(&pong(number));
        host.send(id, &ping(number));
    }
    for number in 0..500 {
        assert_eq!(at_host(&mut host), HostEvent::Received(id, pong(number)));
        assert_eq!(at_client(&mut client), ClientEvent::Received(ping(number)));
    }
    assert_eq!((host.poll(), client.wait(soon())), (None, None));
}

#[test]
fn datagrams_arrive_whole_both_ways_up_to_the_limit() {
    let mut host = listener();
    let (mut client, id) = join(&mut host);
    let up = Packet::Datagram(vec![ToHost::Round(RoundId(1)), ToHost::Pong(2)]);
    let heard = eventually(|| {
        client.send(&up);
        host.wait(soon())
    });
    assert_eq!(heard, HostEvent::Received(id, up));
    let heard = eventually(|| {
        host.send(id, &full_datagram(3));
        client.wait(soon())
    });
    assert_eq!(heard, ClientEvent::Received(full_datagram(3)));
}

#[test]
fn what_is_sent_while_connecting_follows_the_hello() {
    let mut host = listener();
    let mut client = Dialer::connect(host.local_address()).unwrap();
    client.send(&pong(1));
    let id = accepted(&mut host);
    assert_eq!(at_host(&mut host), HostEvent::Received(id, pong(1)));
}

#[test]
fn a_dual_stack_host_sees_each_client_at_its_own_loopback_address() {
    let mut host = Listener::bind("[::]:0".parse().unwrap()).unwrap();
    let has_ipv6 = UdpSocket::bind("[::1]:0").is_ok();
    for ip in ["127.0.0.1", "::ffff:127.0.0.1"].into_iter().chain(has_ipv6.then_some("::1")) {
        let target = SocketAddr::new(ip.parse().unwrap(), host.local_address().port());
        let client = Dialer::connect(target).unwrap();
        let HostEvent::Connected { connection, address } = at_host(&mut host) else { panic!() };
        assert_eq!(address, client.local_address());
        assert_eq!(address.ip(), target.ip().to_canonical());
        host.close(connection);
    }
}

#[test]
fn two_full_games_of_machines_join_at_once_from_one_address() {
    let mut host = listener();
    let dial = |_| Dialer::connect(host.local_address()).unwrap();
    let mut clients: Vec<_> = (0..2 * MAX_PLAYERS).map(dial).collect();
    for client in &mut clients {
        assert_eq!(at_client(client), ClientEvent::Connected);
    }
    let ids: HashSet<_> = clients.iter().map(|_| accepted(&mut host)).collect();
    assert_eq!(ids.len(), clients.len());
    ids.iter().for_each(|id| host.send(*id, &ping(7)));
    for client in &mut clients {
        assert_eq!(at_client(client), ClientEvent::Received(ping(7)));
    }
}

#[test]
fn an_address_where_nothing_answers_is_unreachable() {
    let silent = UdpSocket::bind(any_port()).unwrap();
    let mut client = Dialer::connect(silent.local_addr().unwrap()).unwrap();
    assert_eq!(at_client(&mut client), ClientEvent::Closed(Closed::Unreachable));
}

#[test]
fn a_port_in_use_is_named() {
    let host = listener();
    let error = Listener::bind(host.local_address()).err().unwrap().to_string();
    assert!(error.starts_with(&format!("Port {} is in use", host.local_address().port())));
}

#[test]
fn port_zero_cannot_be_dialled() {
    assert!(matches!(Dialer::connect(any_port()), Err(Error::BadAddress { .. })));
}
