//! Ending a connection without losing its last words.

use redoubt_protocol::*;
use redoubt_transport::*;

use crate::support::*;

fn assert_hears_pings_then_the_end(client: &mut Dialer, count: u16) {
    for number in 0..count {
        assert_eq!(at_client(client), ClientEvent::Received(ping(number)));
    }
    assert_eq!(at_client(client), ClientEvent::Closed(Closed::ByPeer));
    assert_eq!(client.poll(), None);
}

#[test]
fn a_client_that_polls_late_still_reads_all_that_came_before_the_close() {
    let mut host = listener();
    let (mut client, id) = join(&mut host);
    // More than its inbox holds, so some of it is still in QUIC when the connection ends.
    (0..3000).for_each(|number| host.send(id, &ping(number)));
    host.shut_down();
    assert_hears_pings_then_the_end(&mut client, 3000);
}

#[test]
fn a_connection_that_the_host_closes_gets_its_stream_and_gives_no_more_events() {
    let mut host = listener();
    let (mut client, id) = join(&mut host);
    client.send(&pong(0));
    (0..100).for_each(|number| host.send(id, &ping(number)));
    host.close(id);
    host.send(id, &ping(100));
    assert_hears_pings_then_the_end(&mut client, 100);
    assert_eq!(host.wait(soon()), None);
}

#[test]
fn a_client_that_closes_or_is_dropped_is_heard_to_the_end() {
    let mut host = listener();
    for end in [Dialer::close, drop] {
        let (mut client, id) = join(&mut host);
        let leave = Packet::Stream(ToHost::Leave(Farewell::Quit));
        client.send(&leave);
        end(client);
        assert_eq!(at_host(&mut host), HostEvent::Received(id, leave));
        assert_eq!(at_host(&mut host), HostEvent::Closed(id, Closed::ByPeer));
    }
}

#[test]
fn shutting_down_tells_every_client_and_frees_the_port() {
    // No other test takes ports on this address, where the system has it.
    let own = Listener::bind(([127, 0, 0, 2], 0).into());
    let mut host = own.unwrap_or_else(|_| listener());
    let address = host.local_address();
    let (mut known, id) = join(&mut host);
    let mut unseen = Dialer::connect(address).unwrap();
    assert_eq!(at_client(&mut unseen), ClientEvent::Connected);
    host.send(id, &ping(0));
    host.shut_down();
    // On a busy machine QUIC's round trips grow, and it can keep the port for longer than that waits.
    eventually(|| Listener::bind(address).ok());
    assert_hears_pings_then_the_end(&mut known, 1);
    assert_hears_pings_then_the_end(&mut unseen, 0);
}

#[test]
fn a_stream_message_that_cannot_be_encoded_ends_the_connection() {
    let mut host = listener();
    let (mut client, id) = join(&mut host);
    host.send(id, &Packet::Stream(ToClient::Broken(vec![BreakableId(u16::MAX)])));
    host.send(id, &ping(0));
    let reason = Closed::Unsendable(netfmt::EncodeError::DoesNotFit);
    assert_eq!(at_host(&mut host), HostEvent::Closed(id, reason));
    assert_hears_pings_then_the_end(&mut client, 0);
}

#[test]
fn a_datagram_that_is_too_long_is_dropped_and_the_connection_goes_on() {
    let mut host = listener();
    let (mut client, id) = join(&mut host);
    let heard = eventually(|| {
        host.send(id, &Packet::Datagram(vec![ToClient::Ping(0); MAX_DATAGRAM_BYTES / 4 + 1]));
        host.send(id, &full_datagram(1));
        client.wait(soon())
    });
    assert_eq!(heard, ClientEvent::Received(full_datagram(1)));
}
