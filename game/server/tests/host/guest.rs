//! A machine with one player, whom a bot plays, on a thread of the test's.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::{Duration, Instant};

use redoubt_bots::{Bot, Duty, Senses, Skill};
use redoubt_content::{built_in_map, load_map};
use redoubt_netcode::{Arena, Client, ClientEvent, Game, Parting};
use redoubt_protocol::{HardwareId, Input, Profile, Skin};
use redoubt_transport::{ClientEvent as Arrival, Dialer};

use crate::process::{POST, YARD, eventually};

const FRAME: Duration = Duration::from_millis(10);

type Order = Box<dyn FnOnce(&mut Client) + Send>;

#[derive(Default)]
struct Shared {
    game: Game,
    events: Vec<ClientEvent>,
    orders: Vec<Order>,
}

/// It quits the game when it is dropped. Of custom maps, it has the yard and the post.
pub(crate) struct Guest(Arc<Mutex<Shared>>);

impl Guest {
    pub(crate) fn dial(address: SocketAddr, name: &str) -> Guest {
        let guest = Guest(Arc::default());
        let profile = Profile { name: name.to_owned(), skin: Skin(0) };
        let shared = Arc::downgrade(&guest.0);
        thread::spawn(move || play(Dialer::connect(address).unwrap(), profile, &shared));
        guest
    }

    pub(crate) fn join(address: SocketAddr, name: &str) -> Guest {
        let guest = Guest::dial(address, name);
        guest.sees("its settings", |it| it.settings.is_some());
        guest
    }

    pub(crate) fn get_ready(&self) {
        self.does(|client| client.choose(client.game().own[0], None, true));
    }

    /// In its next frame.
    pub(crate) fn does(&self, order: impl FnOnce(&mut Client) + Send + 'static) {
        self.0.lock().unwrap().orders.push(Box::new(order));
    }

    /// The game, once it is as wanted.
    #[track_caller]
    pub(crate) fn sees(&self, what: &str, wanted: impl Fn(&Game) -> bool) -> Game {
        eventually(what, || {
            let Shared { game, events, .. } = &*self.0.lock().unwrap();
            if let Some(ClientEvent::Parted(why)) = events.last() {
                panic!("parted before {what}: {why}");
            }
            wanted(game).then(|| game.clone())
        })
    }

    pub(crate) fn parting(&self) -> Parting {
        eventually("the parting", || match self.0.lock().unwrap().events.last() {
            Some(ClientEvent::Parted(why)) => Some(why.clone()),
            _ => None,
        })
    }

    /// What `pick` makes of the first event that it takes.
    #[track_caller]
    pub(crate) fn hears<T>(&self, what: &str, pick: impl Fn(ClientEvent) -> Option<T>) -> T {
        eventually(what, || self.events().into_iter().find_map(&pick))
    }

    pub(crate) fn events(&self) -> Vec<ClientEvent> {
        self.0.lock().unwrap().events.clone()
    }
}

/// Guests whose names start with the same letter are at the same computer.
fn hardware_of(name: &str) -> HardwareId {
    HardwareId([name.as_bytes()[0]; 16])
}

fn arena_named(name: &str) -> Option<Arc<Arena>> {
    let own = [("custom/yard", YARD), ("custom/post", POST)].into_iter().find(|it| it.0 == name);
    own.map(|it| Arc::new(load_map(it.1).unwrap()))
        .or_else(|| built_in_map(name))
        .map(|map| Arena::new(name, map))
}

fn play(mut dialer: Dialer, profile: Profile, shared: &Weak<Mutex<Shared>>) {
    assert_eq!(eventually("an answer", || dialer.poll()), Arrival::Connected);
    let started = Instant::now();
    let mut bot = Bot::new(Skill::Hard, profile.name.bytes().map(u64::from).sum());
    let hardware = hardware_of(&profile.name);
    let mut client = Client::new(&[profile], Duration::ZERO).identified(hardware);
    let mut arena: Option<Arc<Arena>> = None;
    while let Some(shared) = shared.upgrade() {
        thread::sleep(FRAME);
        while let Some(Arrival::Received(packet)) = dialer.poll() {
            client.received(packet, started.elapsed());
        }
        let game = client.game();
        bot.set_duty(
            game.settings.as_ref().map_or(Duty::Match, |it| Duty::of(it.mode, &game.show)),
        );
        client.advance(started.elapsed(), |sight| match &arena {
            None => Input::default(),
            Some(arena) => bot.think(&Senses {
                player: sight.player,
                team: sight.team,
                pawn: sight.pawn,
                level: sight.level,
                scene: sight.scene,
                navigation: arena.navigation_of(sight.level),
            }),
        });
        let events = client.take_events();
        for event in &events {
            if let ClientEvent::LoadMap(map) = event {
                arena = arena_named(&map.name);
                match arena.as_ref().zip(client.zone_to_load()).and_then(|(it, id)| it.zone(id)) {
                    Some(level) => client.load(level.clone()),
                    None => client.lack_map(),
                }
            }
        }
        let mut shared = shared.lock().unwrap();
        shared.orders.drain(..).for_each(|order| order(&mut client));
        client.take_output().iter().for_each(|it| dialer.send(it));
        shared.game = client.game().clone();
        shared.events.extend(events);
        if let Some(ClientEvent::Parted(_)) = shared.events.last() {
            break;
        }
    }
    client.leave();
    client.take_output().iter().for_each(|it| dialer.send(it));
    dialer.close();
}
