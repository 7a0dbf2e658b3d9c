//! Connections between clients.

use std::net::{SocketAddr, UdpSocket};

use redoubt_protocol::*;
use redoubt_transport::*;

use crate::support::*;

const PEER: ConnectionId = ConnectionId(7);

fn meet(client: &mut Dialer, address: SocketAddr, show: u8, expect: u8) {
    let introduction =
        Introduction { address, show: Token([show; 16]), expect: Token([expect; 16]) };
    client.obey(PeerOrder::Meet(PEER, introduction));
}

fn next(client: &mut Dialer) -> PeerEvent {
    eventually(|| client.poll_peers())
}

fn assert_talk(one: &mut Dialer, other: &mut Dialer) {
    for (client, number) in [(&mut *one, 1), (&mut *other, 2)] {
        assert_eq!(next(client), PeerEvent::Met(PEER));
        client.obey(PeerOrder::Send(PEER, ToPeer::Have(vec![PieceId(number)])));
    }
    for (client, number) in [(one, 2), (other, 1)] {
        assert_eq!(next(client), PeerEvent::Received(PEER, ToPeer::Have(vec![PieceId(number)])));
    }
}

#[test]
fn clients_that_both_dial_the_addresses_that_the_host_sees_get_one_connection() {
    let mut host = listener();
    let mut arrive = || {
        let client = Dialer::connect(host.local_address()).unwrap();
        let HostEvent::Connected { address, .. } = at_host(&mut host) else { panic!() };
        (client, address)
    };
    let ((mut one, one_address), (mut other, other_address)) = (arrive(), arrive());
    meet(&mut one, other_address, 1, 2);
    meet(&mut other, one_address, 2, 1);
    assert_talk(&mut one, &mut other);
    one.obey(PeerOrder::Close(PEER));
    assert_eq!(next(&mut other), PeerEvent::Closed(PEER));
    assert_eq!((one.poll_peers(), other.poll_peers()), (None, None));
}

#[test]
fn it_is_enough_that_either_side_gets_through() {
    for (show, expect) in [(1, 2), (2, 1)] {
        let (mut host, deaf) = (listener(), UdpSocket::bind(any_port()).unwrap());
        let (mut one, mut other) = (join(&mut host).0, join(&mut host).0);
        meet(&mut one, other.local_address(), show, expect);
        meet(&mut other, deaf.local_addr().unwrap(), expect, show);
        assert_talk(&mut one, &mut other);
    }
}

#[test]
fn only_the_right_token_opens_a_connection_whichever_side_dials() {
    let (mut host, deaf) = (listener(), UdpSocket::bind(any_port()).unwrap());
    let mut clients = [(); 6].map(|()| join(&mut host).0);
    let [waiting, stranger, dialling, impostor, uninvited, private] = &mut clients;
    meet(waiting, deaf.local_addr().unwrap(), 1, 2);
    meet(stranger, waiting.local_address(), 9, 1);
    meet(dialling, impostor.local_address(), 1, 2);
    meet(impostor, deaf.local_addr().unwrap(), 0, 1);
    meet(uninvited, private.local_address(), 1, 2);
    for client in [waiting, stranger, dialling, uninvited] {
        assert_eq!(next(client), PeerEvent::Closed(PEER));
    }
    assert_eq!(private.poll_peers(), None);
}
