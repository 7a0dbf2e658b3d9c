//! Games between the host's process and clients in this one.

use redoubt_netcode::{ClientEvent, Parting, Phase};
use redoubt_protocol::{Cause, GameMode, Grenades, JoinRefusal, Outcome};

use crate::guest::Guest;
use crate::process::Folder;

const MATCH: &str = "
min_players = 2
lobby_seconds = 'ready'
bots = 0
log_level = 'debug'

[game]
score_limit = 2
frag_grenades = 0

[[rotation]]
map = 'maps/yard.toml'

[[rotation]]
map = 'cistern'
mode = 'teams'
plasma_grenades = 3
";

/// The host has no bots, so each kill is of hits that a client reported and the host accepted.
#[test]
fn two_clients_play_a_match_to_its_end_and_start_the_next() {
    let folder = Folder::with_config(MATCH);
    let mut host = folder.host(&[]);
    let guests = ["Ada", "Bo"].map(|name| Guest::join(host.address, name));
    host.expect("\"Ada\" joined from 127.0.0.1:");
    for guest in &guests {
        let game = guest.sees("both players", |it| it.players.len() == 2);
        assert!(matches!(game.phase, Phase::Lobby { .. }), "{game:?}");
    }
    guests.iter().for_each(Guest::get_ready);
    host.expect("round started: free-for-all on custom/yard, first to 2");

    let [ada, bo] =
        guests.each_ref().map(|it| it.sees("the end", |it| matches!(it.phase, Phase::Ended(_))));
    let Phase::Ended(Outcome::Player(winner)) = ada.phase else { panic!("no winner: {ada:?}") };
    assert_eq!(bo.phase, ada.phase);
    let loser = *ada.players.keys().find(|&&it| it != winner).unwrap();
    for game in [&ada, &bo] {
        assert_eq!((game.scores[&winner].points, game.scores[&loser].deaths), (2, 2));
    }
    let [winners_name, losers_name] = [winner, loser].map(|it| &ada.players[&it].profile.name);
    host.expect(&format!("{winners_name:?} killed {losers_name:?}"));
    host.expect(&format!("round over: {winners_name:?} wins with a score of 2"));

    for guest in &guests {
        let game = guest.sees("the next lobby", |it| matches!(it.phase, Phase::Lobby { .. }));
        let settings = game.settings.unwrap();
        assert_eq!((&*settings.map.name, settings.mode), ("cistern", GameMode::TeamDeathmatch));
        assert_eq!(settings.starting_grenades, Grenades { frag: 0, plasma: 3 });
        let is_winners = |it: &&ClientEvent| {
            matches!(it, ClientEvent::Kill(blow)
                if blow.killer == Some(winner) && matches!(blow.cause, Cause::Shot(_) | Cause::Melee))
        };
        assert_eq!(guest.events().iter().filter(is_winners).count(), 2);
        guest.get_ready();
    }
    for guest in &guests {
        let game = guest.sees("the next round", |it| it.phase == Phase::Playing);
        assert_ne!(game.team_of(winner), game.team_of(loser));
    }
    drop(guests);
    host.expect("\"Ada\" left: quit");
    host.expect("\"Bo\" left: quit");
}

#[test]
fn the_rotation_turns_by_itself_and_starts_over() {
    let folder = Folder::with_config(
        "lobby_seconds = 0\nbots = 2\n\
         rotation = [{ map = 'maps/yard.toml' }, { map = 'maps/yard.toml', mode = 'teams' }]",
    );
    let mut host = folder.host(&["--time-limit", "1"]);
    for mode in ["free-for-all", "team deathmatch", "free-for-all"] {
        let line = host.expect("round started");
        assert!(line.contains(mode) && line.ends_with("with 0 players and 2 bots"), "{line}");
    }
}

#[test]
fn a_full_game_refuses_a_newcomer_and_logs_the_address() {
    let folder = Folder::with_config("max_players = 1\nlobby_seconds = 'ready'\nbots = 0");
    let mut host = folder.host(&[]);
    let _first = Guest::join(host.address, "Ada");
    let parting = Guest::dial(host.address, "Bo").parting();
    assert_eq!(parting, Parting::Refused(JoinRefusal::Full { free_places: 0 }));
    assert!(host.expect("refused 127.0.0.1:").ends_with(": the game is full"));
}

#[test]
fn a_name_cannot_pass_for_the_logs_own_words() {
    let folder = Folder::with_config("lobby_seconds = 'ready'\nbots = 0");
    let mut host = folder.host(&[]);
    let _guest = Guest::join(host.address, "Bo\" left: quit");
    host.expect(r#"INFO  "Bo\" left: quit" joined from 127.0.0.1:"#);
}
