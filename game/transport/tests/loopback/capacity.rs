//! The limits on connections, and on those that never finish opening.

use std::time::{Duration, Instant};

use redoubt_transport::*;

use crate::raw::{Raw, run};
use crate::support::*;

#[test]
fn a_host_at_either_limit_refuses_until_a_place_is_free() {
    let roomy = Capacity::default();
    for capacity in [Capacity { connections: 2, ..roomy }, Capacity { per_address: 2, ..roomy }] {
        let mut host = Listener::with_capacity(any_port(), capacity).unwrap();
        let address = host.local_address();
        let attempt = || at_client(&mut Dialer::connect(address).unwrap());
        let (_stays, (leaves, id)) = (join(&mut host), join(&mut host));
        assert_eq!(attempt(), ClientEvent::Closed(Closed::Refused));

        // A connection counts until the game loop has seen it end.
        leaves.close();
        assert_eq!(attempt(), ClientEvent::Closed(Closed::Refused));
        assert_eq!(at_host(&mut host), HostEvent::Closed(id, Closed::ByPeer));
        eventually(|| (attempt() == ClientEvent::Connected).then_some(()));
        assert!(accepted(&mut host) > id);
    }
}

#[test]
fn a_peer_that_never_says_hello_holds_its_place_only_for_a_time() {
    let capacity = Capacity { handshakes: 1, ..Capacity::default() };
    let mut host = Listener::with_capacity(any_port(), capacity).unwrap();
    let mut silent = Raw::dial(host.local_address());
    silent.write(&[0]);
    let mut waiting = Dialer::connect(host.local_address()).unwrap();
    assert_eq!(waiting.wait(Instant::now() + Duration::from_millis(300)), None);
    drop(waiting);
    let reason = run(silent.connection.closed());
    assert!(matches!(reason, quinn::ConnectionError::ApplicationClosed(_)), "{reason:?}");
    join(&mut host);
}
