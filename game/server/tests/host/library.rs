//! A `Server` in this process, as the game's window has one.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use redoubt_content::load_map;
use redoubt_netcode::{Arena, HostOptions, Parting, RoundPlan};
use redoubt_protocol::{Bar, Farewell, Player, PlayerId, Profile, Skin};
use redoubt_server::{Announce, BanList, Error, Server, Setup, choose_player};
use redoubt_world::Rules;

use crate::guest::Guest;
use crate::process::{Folder, YARD};

fn start(port: u16) -> Result<Server, Error> {
    Server::start(setup(port))
}

fn setup(port: u16) -> Setup {
    let arena = Arena::new("custom/yard", Arc::new(load_map(YARD).unwrap()));
    Setup {
        address: SocketAddr::from((Ipv4Addr::LOCALHOST, port)),
        announce: Announce::Off,
        options: HostOptions { lobby_wait: None, ..HostOptions::default() },
        first: RoundPlan { arena, rules: Rules::default() },
        rest: Vec::new(),
    }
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

#[test]
fn the_hosts_own_player_cannot_be_banned_and_gets_in_past_a_ban_on_their_address() {
    let folder = Folder::new();
    let start = || {
        let mut setup = setup(0);
        setup.options.has_own_player = true;
        let bans = BanList::open(&folder.path("not/made/yet.toml")).unwrap();
        Server::start_with_bans(setup, bans).unwrap()
    };
    let server = start();
    let guests = ["Ada", "Bo"].map(|name| Guest::join(server.address(), name));
    let [ada, bo] = guests.each_ref().map(|it| it.sees("its player", |_| true).own[0]);
    assert_eq!(server.ban(ada).unwrap_err(), "\"Ada\" is the host's own player");
    let ban = server.ban(bo).unwrap();
    assert_eq!(server.kick(bo).unwrap_err(), "that player has left");
    drop(server);

    let server = start();
    assert_eq!(server.bans(), [ban]);
    let _ada = Guest::join(server.address(), "Ada");
    assert_eq!(Guest::dial(server.address(), "Bo").parting(), Parting::Barred(Bar::Banned));
    assert_eq!(server.unban("bo"), Ok(1));
    Guest::join(server.address(), "Bo");
}

#[test]
fn a_player_is_chosen_by_name_start_or_number_and_never_by_a_guess() {
    let player = |(name, id): (&str, u8)| Player {
        id: PlayerId(id),
        machine: None,
        profile: Profile { name: name.to_owned(), skin: Skin(0) },
        team: None,
        ready: false,
    };
    let names = ["Ada", "Adam", "ADA", "Jörð Two", "#1", "2", "99 Red"];
    let players: Vec<Player> = names.into_iter().zip(0..).map(player).collect();
    let choose = |text: &str| choose_player(text, &players).map(|it| it.profile.name.as_str());
    for (text, name) in [
        (" Ada ", "Ada"),
        ("adam", "Adam"),
        ("JÖR", "Jörð Two"),
        ("'jörð two'", "Jörð Two"),
        ("#1", "Ada"),
        ("\"#1\"", "#1"),
        ("4", "Jörð Two"),
        ("\"2\"", "2"),
    ] {
        assert_eq!(choose(text), Ok(name), "{text}");
    }
    for (text, error) in [
        ("ada", "\"ada\" could be #1 \"Ada\", #3 \"ADA\"; give the number, with its #"),
        ("2", "\"2\" could be #2 \"Adam\", #6 \"2\"; give the number, with its #"),
        ("99", "no player is called \"99\""),
        ("#0", "no player has the number 0"),
        ("''", "name a player, or give their number"),
    ] {
        assert_eq!(choose(text).unwrap_err(), error);
    }
}
