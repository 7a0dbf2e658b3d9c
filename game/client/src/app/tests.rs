//! The game without a window, against real hosts on loopback.

mod company;

use std::net::{Ipv4Addr, UdpSocket};
use std::time::Instant;

use redoubt_content::built_in_map;
use redoubt_netcode::{Arena, HostOptions, RoundPlan};
use redoubt_protocol::{Packet, ToClient};
use redoubt_server::{Announce, Server, Setup};
use redoubt_world::{Level, Rules};
use tempfile::TempDir;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use super::*;
use crate::controls::{Source, Trigger};
use crate::play::own_pawn;
use crate::settings::Within;

/// Only a broken test waits this long.
pub(crate) const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) struct Bench {
    pub(crate) app: App,
    folder: TempDir,
    began: Instant,
    stepped: Duration,
    map: Option<(Wanted, Result<Level, String>)>,
}

impl Bench {
    pub(crate) fn new() -> Bench {
        let folder = tempfile::tempdir().unwrap();
        let app = App::new(Store::new(folder.path()), Library::new(folder.path()), true);
        Bench { app, folder, began: Instant::now(), stepped: Duration::ZERO, map: None }
    }

    /// As the window would run it.
    pub(crate) fn frame(&mut self) {
        let now = self.began.elapsed();
        // On a machine that stalls, words that show for a time must not go unseen.
        let seconds = (now - std::mem::replace(&mut self.stepped, now)).as_secs_f32().min(0.25);
        self.app.update(now, seconds);
        let wanted = self.app.wanted_map();
        self.map.take_if(|it| it.0 != wanted);
        let load = || (wanted.clone(), self.app.map_loader()().and_then(|it| wanted.level_of(it)));
        let (_, level) = self.map.get_or_insert_with(load);
        self.app.offer_map(level.as_ref().map_err(|it| &**it));
        self.app.speak(Vec::new());
    }

    #[track_caller]
    pub(crate) fn until(&mut self, done: impl Fn(&App) -> bool) {
        self.beside(&mut [], done);
    }

    /// The others keep running too, or their host would drop them.
    #[track_caller]
    fn beside(&mut self, others: &mut [&mut Bench], done: impl Fn(&App) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !done(&self.app) {
            assert!(Instant::now() < deadline, "{:?} {:?}", self.app.screen(), self.app.notice());
            std::thread::sleep(Duration::from_millis(5));
            others.iter_mut().for_each(|it| it.frame());
            self.frame();
        }
    }

    /// As if the host had sent it.
    pub(crate) fn hear(&mut self, message: ToClient) {
        let client = self.app.session.as_mut().unwrap().client_mut().unwrap();
        client.received(Packet::Stream(message), self.began.elapsed());
    }

    #[track_caller]
    pub(crate) fn reach(&mut self, screen: Screen) {
        self.until(|it| it.screen() == screen);
    }

    pub(crate) fn command(&mut self, line: &str) {
        self.app.console.typed = line.to_owned();
        self.app.enter_command();
    }

    pub(crate) fn choose_free_port(&mut self) {
        let port = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap().local_addr().unwrap().port();
        self.app.settings.hosting.port = Within::nearest(port.into());
    }

    /// Saves it as `custom/post`, under a line with the format.
    pub(crate) fn write_map(&self, text: &str) {
        let text = format!("format = {}\n{text}", redoubt_map::FORMAT);
        redoubt_files::replace_text(&self.folder.path().join("maps/post.toml"), &text).unwrap();
    }

    pub(crate) fn quick_play(&mut self) {
        self.app.obey(Order::QuickPlay("cistern".to_owned()));
        self.until(|it| it.client().and_then(own_pawn).is_some());
    }

    pub(crate) fn press(&mut self, trigger: Trigger) -> bool {
        self.app.press(Source::Desk(trigger), false)
    }

    /// The title and text of the next notice, and the screen that it is over.
    fn told(&mut self) -> (String, Screen) {
        self.until(|it| it.notice().is_some());
        let Notice { title, text } = self.app.notices.pop_front().unwrap();
        (format!("{title}: {text}"), self.app.screen())
    }

    fn join(&mut self, server: &Server) {
        self.app.obey(Order::Open(Page::Join));
        self.app.obey(Order::Join(server.address().to_string()));
    }
}

fn server(arena: std::sync::Arc<Arena>, max_players: usize) -> Server {
    let setup = Setup {
        address: (Ipv4Addr::LOCALHOST, 0).into(),
        announce: Announce::Off,
        options: HostOptions {
            max_players,
            lobby_wait: Some(Duration::ZERO),
            ..HostOptions::default()
        },
        first: RoundPlan { arena, rules: Rules::default() },
        rest: Vec::new(),
    };
    Server::start(setup).unwrap()
}

fn cistern() -> std::sync::Arc<Arena> {
    Arena::new("cistern", built_in_map("cistern").unwrap())
}

#[test]
fn quick_play_goes_straight_to_a_round_and_its_host_obeys_the_console() {
    let mut bench = Bench::new();
    bench.app.obey(Order::QuickPlay("cistern".to_owned()));
    bench.until(|it| matches!(it.screen(), Screen::Playing | Screen::Lobby));
    assert_eq!(bench.app.screen(), Screen::Playing);
    bench.command("bots 3");
    bench.until(|it| it.client().unwrap().game().players.len() == 3);
    bench.command("end");
    bench.reach(Screen::Ended);
    bench.command("map Foundry");
    bench.command("start");
    bench.reach(Screen::Playing);
    assert_eq!(bench.app.client().unwrap().level().unwrap().map().title, "Foundry");
    bench.command("disconnect");
    assert_eq!((bench.app.screen(), bench.app.notice()), (Screen::Main, None));
}

#[test]
fn a_full_game_and_a_bad_address_lead_back_to_the_join_screen() {
    let (mut bench, mut other, server) = (Bench::new(), Bench::new(), server(cistern(), 1));
    other.join(&server);
    other.reach(Screen::Playing);
    bench.join(&server);
    assert_eq!(
        bench.told(),
        ("Could not join: The game is full.".into(), Screen::Page(Page::Join))
    );
    bench.app.obey(Order::Join("127.0.0.1:port".to_owned()));
    let (words, screen) = bench.told();
    assert!(words.contains("the port must be a number") && screen == Screen::Page(Page::Join));
}

#[test]
fn a_host_that_closes_is_explained_at_the_main_menu() {
    let (mut bench, server) = (Bench::new(), server(cistern(), 4));
    bench.join(&server);
    bench.reach(Screen::Playing);
    bench.command("end");
    assert_eq!(bench.app.console.lines().last(), Some("That takes a game that you host."));
    server.shut_down();
    assert_eq!(bench.told(), ("Disconnected: The host has closed the game.".into(), Screen::Main));
}

#[test]
fn a_map_that_is_missing_shows_its_download_which_can_be_cancelled_and_taken_up_again() {
    let (hosts, text) =
        (tempfile::tempdir().unwrap(), include_str!("../../../map/tests/samples/format-1.toml"));
    let notes: String = (0..20_000).map(|it| format!("# note {it}\n")).collect();
    std::fs::write(hosts.path().join("yard.toml"), text.to_owned() + notes.as_str()).unwrap();
    let (mut bench, server) =
        (Bench::new(), server(Arena::read(&hosts.path().join("yard.toml")).unwrap(), 4));
    bench.join(&server);
    bench.reach(Screen::Downloading);
    assert_eq!(bench.app.wanted_map().hash, None);
    bench.press(Trigger::Key(KeyCode::Escape));
    assert_eq!((bench.app.screen(), bench.app.notice()), (Screen::Main, None));
    bench.join(&server);
    bench.reach(Screen::Playing);
    assert_eq!(bench.app.wanted_map().name, "custom/yard");
    bench.app.obey(Order::Leave);
    bench.until(|it| it.wanted_map().name == FIRST_BACKDROP);
}

#[test]
fn a_busy_port_is_explained_and_a_freed_one_can_be_hosted_on_twice_running() {
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let mut bench = Bench::new();
    let port = socket.local_addr().unwrap().port();
    bench.app.settings.hosting.port = Within::nearest(port.into());
    bench.app.obey(Order::Host);
    assert!(bench.told().0.starts_with(&format!("Could not host: Port {port} is in use")));
    drop(socket);
    for _ in 0..2 {
        bench.app.obey(Order::Host);
        bench.reach(Screen::Lobby);
    }
}

#[test]
fn escape_a_lost_focus_and_a_right_click_on_the_scores_each_free_the_mouse() {
    let mut bench = Bench::new();
    bench.quick_play();
    let ways: [fn(&mut Bench); 3] = [
        |it| _ = it.press(Trigger::Key(KeyCode::Escape)),
        |it| it.app.lose_focus(),
        |it| {
            _ = it.press(Trigger::Key(KeyCode::Tab)) && it.press(Trigger::Mouse(MouseButton::Right))
        },
    ];
    for way in ways {
        bench.press(Trigger::Key(KeyCode::KeyW));
        way(&mut bench);
        assert!(!bench.app.is_playing());
        bench.until(|it| !it.controls.holds(Action::Forward));
        bench.press(Trigger::Key(KeyCode::Escape));
        assert!(bench.app.is_playing());
    }
}

#[test]
fn a_new_key_is_saved_and_a_name_from_the_command_line_is_not() {
    let mut bench = Bench::new();
    bench.app.borrow_name("Guest".to_owned());
    bench.app.rebinding = Some((Action::Jump, 0));
    assert!(bench.press(Trigger::WheelUp));
    assert_eq!(bench.app.settings.profile().name, "Guest");
    bench.app.finish();
    let (saved, _) = Store::new(bench.folder.path()).load();
    assert_eq!(
        (&*saved.name, saved.keys.action(Trigger::WheelUp)),
        ("Recruit", Some(Action::Jump))
    );
}
