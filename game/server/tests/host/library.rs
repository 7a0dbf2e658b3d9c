//! A `Server` in this process, as the game's window has one.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use redoubt_content::load_map;
use redoubt_netcode::{Arena, HostOptions, Parting, RoundPlan};
use redoubt_protocol::Farewell;
use redoubt_server::{Announce, Error, Server, Setup};
use redoubt_world::Rules;

use crate::guest::Guest;
use crate::process::YARD;

fn start(port: u16) -> Result<Server, Error> {
    let arena = Arena::new("custom/yard", Arc::new(load_map(YARD).unwrap()));
    Server::start(Setup {
        address: SocketAddr::from((Ipv4Addr::LOCALHOST, port)),
        announce: Announce::Off,
        options: HostOptions { lobby_wait: None, ..HostOptions::default() },
        first: RoundPlan { arena, rules: Rules::default() },
        rest: Vec::new(),
    })
}

#[test]
fn dropping_it_tells_the_clients() {
    let server = start(0).unwrap();
    assert!(matches!(start(server.address().port()), Err(Error::PortInUse(_))));
    let guest = Guest::join(server.address(), "Ada");
    assert_eq!(server.with_host(|host| host.players().count()), Some(1));
    drop(server);
    assert_eq!(guest.parting(), Parting::SentAway(Farewell::HostClosing));
}

#[test]
fn a_host_that_is_always_late_for_its_tick_still_hears_its_clients() {
    let server = start(0).unwrap();
    thread::scope(|scope| {
        let joining = scope.spawn(|| Guest::join(server.address(), "Ada"));
        while !joining.is_finished() {
            server.with_host(|_| thread::sleep(Duration::from_millis(100)));
        }
        let _guest = joining.join().unwrap();
        assert_eq!(server.with_host(|host| host.players().count()), Some(1));
    });
}

#[test]
fn once_the_host_has_panicked_there_is_none() {
    let server = start(0).unwrap();
    assert_eq!(server.with_host(|_| -> u8 { panic!("on purpose") }), None);
    assert_eq!(server.with_host(|host| host.players().count()), None);
    server.shut_down();
}
