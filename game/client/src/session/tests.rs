//! Sessions that download from a real host on loopback.

use std::fs;
use std::path::Path;
use std::time::Instant;

use redoubt_netcode::{HostOptions, RoundPlan, Sharing};
use redoubt_protocol::Skin;
use redoubt_server::{Announce, Setup};
use redoubt_world::{Level, Rules};
use tempfile::TempDir;

use super::*;

/// Only a broken test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

const MAP: &str = "format = 2\ntitle = 'Dock'\npacks = ['quay']
place = [{ piece = 'quay', at = [0, 0, 0] }]\nspawns = [{ at = [0, 0, 0] }]\n";
const PACK: &str =
    "format = 2\n[pieces.quay]\nsolids = [{ from = [-9, -1, -9], to = [9, 0, 9] }]\n";

fn write_dock(data: &Path) {
    let notes: String = (0..40_000).map(|it| format!("# note {it}\r\n")).collect();
    fs::create_dir_all(data.join("maps/packs")).unwrap();
    fs::write(data.join("maps/dock.toml"), MAP).unwrap();
    fs::write(data.join("maps/packs/quay.toml"), PACK.to_owned() + notes.as_str()).unwrap();
}

fn host_dock(sharing: Sharing) -> Server {
    let data = TempDir::new().unwrap();
    write_dock(data.path());
    let arena = Library::new(data.path()).arena("custom/dock").unwrap();
    let setup = Setup {
        address: (Ipv4Addr::LOCALHOST, 0).into(),
        announce: Announce::Off,
        options: HostOptions { lobby_wait: Some(Duration::ZERO), sharing, ..Default::default() },
        first: RoundPlan { arena, rules: Rules::default() },
        rest: Vec::new(),
    };
    Server::start(setup).unwrap()
}

struct Guest {
    session: Session,
    library: Library,
    began: Instant,
    shown: Vec<Progress>,
}

impl Guest {
    fn join(server: &Server, data: &Path) -> Guest {
        let profile = Profile { name: "Guest".to_owned(), skin: Skin(0) };
        let session = Session::join(server.address().to_string(), profile);
        Guest { session, library: Library::new(data), began: Instant::now(), shown: Vec::new() }
    }

    /// Returns whether it is in the round.
    fn frame(&mut self) -> Result<bool, String> {
        assert!(self.began.elapsed() < PATIENCE, "{:?}", self.shown.last());
        std::thread::sleep(Duration::from_millis(5));
        self.session.share(&self.library, true);
        self.session.receive(self.began.elapsed())?;
        if let Some(map) = self.session.custom_map().cloned() {
            self.session.client_mut().unwrap().load(Level::new(map));
        }
        self.session.step(self.began.elapsed(), |_| Input::default())?;
        self.shown.extend(self.session.download());
        Ok(self.session.phase() == Phase::Playing)
    }

    fn enter(&mut self) -> Result<(), String> {
        while !self.frame()? {}
        Ok(())
    }
}

#[test]
fn a_map_and_its_pack_are_downloaded_once_and_the_players_own_of_that_name_is_left_alone() {
    let (server, data) = (host_dock(Sharing::default()), TempDir::new().unwrap());
    let own = data.path().join("maps/dock.toml");
    write_dock(data.path());
    fs::write(&own, MAP.replace("Dock", "Mine")).unwrap();

    let mut guest = Guest::join(&server, data.path());
    guest.enter().unwrap();
    assert_eq!(guest.session.client().unwrap().level().unwrap().map().title, "Dock");
    assert!(guest.shown.is_sorted_by_key(|it| it.done_bytes));
    assert!(guest.shown.iter().any(|it| {
        (1..it.total_bytes).contains(&it.done_bytes) && it.bytes_per_second > 0 && it.sources == 1
    }));
    assert_eq!(fs::read_to_string(own).unwrap(), MAP.replace("Dock", "Mine"));

    let mut again = Guest::join(&server, data.path());
    again.enter().unwrap();
    assert_eq!(again.shown, []);
}

#[test]
fn a_player_in_the_round_serves_a_joiner_directly() {
    // By itself this host would take over a minute.
    let server = host_dock(Sharing { enabled: true, upload_kbit: 64 });
    let (with, without) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    write_dock(with.path());
    let mut holder = Guest::join(&server, with.path());
    holder.enter().unwrap();
    let mut joiner = Guest::join(&server, without.path());
    while !joiner.frame().unwrap() {
        assert!(holder.frame().unwrap());
    }
    assert!(joiner.shown.iter().any(|it| it.sources == 2));
    let from_host_at_most = joiner.began.elapsed().as_secs_f64() * 8000.0;
    assert!(from_host_at_most < joiner.shown.last().unwrap().total_bytes as f64);
}

#[test]
fn a_host_that_does_not_share_and_a_store_that_cannot_be_made_are_explained() {
    let data = TempDir::new().unwrap();
    let server = host_dock(Sharing { enabled: false, ..Sharing::default() });
    assert_eq!(
        Guest::join(&server, data.path()).enter().unwrap_err(),
        "You do not have the map \"custom/dock\" as the host plays it. The host does not share it. \
         Ask for its files, and put them in your maps folder."
    );
    fs::write(data.path().join("downloads"), "").unwrap();
    let words = Guest::join(&host_dock(Sharing::default()), data.path()).enter().unwrap_err();
    assert!(
        words.contains("The download cannot be saved in ") && words.contains("downloads"),
        "{words}"
    );
}
