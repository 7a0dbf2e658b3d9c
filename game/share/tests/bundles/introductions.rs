//! Whom a host introduces, and whom a client would dial. Nothing here has a socket.

use std::time::Duration;

use redoubt_protocol::{
    Attempt, ConnectionId, Headway, Introduction, PeerEvent, PeerOrder, ToClient, ToHost, Token,
};
use redoubt_share::Tracker;
use tempfile::tempdir;

use crate::support::{Guest, dock};

/// A client that has the map, and a host at this address if it shares.
fn guest_of(host: Option<&str>) -> Guest {
    let (folder, offer) = (tempdir().unwrap(), dock("Dock"));
    let mut guest = Guest::at(folder.path());
    guest.swarm.set_sharing(host.map(|it| it.parse().unwrap()));
    assert_eq!(guest.ask(&offer.map, |it| offer.bundle.parcel(it)), Ok(true));
    guest
}

fn dials(guest: &mut Guest, address: &str) -> Option<ConnectionId> {
    let (show, expect) = (Token([1; 16]), Token([2; 16]));
    let introduction = Introduction { address: address.parse().unwrap(), show, expect };
    guest.swarm.received(ToClient::Introduce { attempt: guest.attempt, introduction }, guest.now);
    guest.swarm.take_peer_orders().into_iter().find_map(|order| match order {
        PeerOrder::Meet(id, _) => Some(id),
        _ => None,
    })
}

#[test]
fn a_client_dials_only_addresses_of_the_kind_that_its_host_has() {
    let kinds = [
        ("192.0.2.1", &["198.51.100.7:5000", "[::ffff:198.51.100.7]:5000"][..]),
        ("2001:db8::1", &["[2001:db8::2]:5000"]),
        ("192.168.7.1", &["10.7.7.7:5000", "100.64.7.7:5000", "[::ffff:172.16.7.7]:5000"]),
        ("127.0.0.1", &["127.0.0.7:5000", "[::ffff:127.0.0.1]:5000"]),
        ("::1", &["[::1]:5000"]),
        ("fd77::1", &["[fd77::2]:5000"]),
        ("fe80::1", &["[fe80::2]:5000"]),
    ];
    let never = [
        "0.0.0.0:5000",
        "224.7.7.7:5000",
        "255.255.255.255:5000",
        "[::]:5000",
        "[ff02::7]:5000",
        "198.51.100.7:53",
    ];
    for (host, allowed) in kinds {
        let mut guest = guest_of(Some(host));
        for address in kinds.iter().flat_map(|it| it.1).chain(&never) {
            assert_eq!(
                dials(&mut guest, address).is_some(),
                allowed.contains(address),
                "{host}: {address}"
            );
        }
    }
}

#[test]
fn a_client_with_sharing_off_dials_nobody() {
    assert_eq!(dials(&mut guest_of(None), "198.51.100.7:5000"), None);
}

#[test]
fn a_host_cannot_make_a_client_dial_many_addresses_or_dial_fast() {
    let mut guest = guest_of(Some("192.0.2.1"));
    assert_eq!((0..100).filter_map(|_| dials(&mut guest, "198.51.100.7:5000")).count(), 12);

    let (mut guest, mut dialled) = (guest_of(Some("192.0.2.1")), 0);
    for _ in 0..=600 {
        if let Some(id) = dials(&mut guest, "198.51.100.7:5000") {
            guest.swarm.peer_event(PeerEvent::Closed(id), guest.now);
            dialled += 1;
        }
        guest.now += Duration::from_millis(100);
    }
    assert_eq!(dialled, 24 + 60 / 3);
}

/// What a downloader on the internet has been told of these holders, after so many seconds
/// in which it reaches none.
fn introductions(holders: impl IntoIterator<Item = String>, seconds: u64) -> Vec<Introduction> {
    let (offer, mut tracker) = (dock("Dock"), Tracker::new(1000, [7; 32]));
    let (attempt, map, joiner) = (Attempt(1), offer.map.hash, ConnectionId(0));
    tracker.follow(&offer.map, Some(&offer.bundle));
    for (address, id) in holders.into_iter().zip((1..).map(ConnectionId)) {
        tracker.join(id, address.parse().unwrap(), true);
        tracker.received(
            id,
            ToHost::HaveMap { attempt, map, bundle: offer.bundle.id() },
            Duration::ZERO,
        );
    }
    tracker.join(joiner, "192.0.2.9:5000".parse().unwrap(), true);
    for now in (0..seconds).map(Duration::from_secs) {
        tracker.received(joiner, ToHost::WantMap { attempt, map }, now);
        tracker.received(joiner, ToHost::Headway(Headway { parts: 1, peers: Some(0) }), now);
    }
    let told = tracker.take_output().into_iter().filter_map(|output| match output {
        (to, ToClient::Introduce { introduction, .. }) if to == joiner => Some(introduction),
        _ => None,
    });
    told.collect()
}

#[test]
fn a_host_tells_no_stranger_of_an_address_on_its_own_computer_or_network() {
    let holders = ["127.0.0.1:5000", "192.168.7.7:5000", "198.51.100.7:5000"].map(String::from);
    let told: Vec<_> = introductions(holders, 60).iter().map(|it| it.address.to_string()).collect();
    assert_eq!(told, ["198.51.100.7:5000"]);
}

#[test]
fn a_machine_that_reaches_nobody_is_introduced_to_more_up_to_a_limit_and_each_with_new_tokens() {
    let told = |seconds| introductions((1..100).map(|it| format!("198.51.100.{it}:5000")), seconds);
    assert_eq!([5, 15, 300].map(|it| told(it).len()), [8, 12, 24]);
    let tokens = told(300).into_iter().flat_map(|it| [it.show, it.expect]);
    assert_eq!(tokens.collect::<std::collections::BTreeSet<_>>().len(), 48);
}
