//! Hosting the campaign.

use redoubt_content::built_in_levels;
use redoubt_netcode::{ClientEvent, Phase};
use redoubt_protocol::{Difficulty, GameMode, Outcome};
use redoubt_world::PLAYERS_SIDE;

use crate::guest::Guest;
use crate::process::{Folder, LOOPBACK, POST};

fn rounds(settings: &str) -> Vec<&str> {
    settings.lines().filter(|it| it.starts_with("round")).map(|it| &it[12..]).collect()
}

#[test]
fn the_mode_alone_plays_the_built_in_campaign_in_order_with_no_bots() {
    let settings = Folder::new().output(&["--check-config", "--mode", "coop"]);
    let usual = "normal, 25% more enemies for each player past the first";
    let levels: Vec<_> = built_in_levels().map(|it| format!("co-op on {it}, {usual}")).collect();
    assert_eq!(rounds(&settings), levels);
    assert!(settings.contains("1 to 128") && settings.contains("fill to 0"), "{settings}");
    let asked = Folder::new().output(&["--check-config", "--mode", "coop", "--bots", "3"]);
    assert!(asked.contains("fill to 3"), "{asked}");
}

#[test]
fn the_campaign_waits_for_a_player_and_takes_in_a_late_one() {
    let folder = Folder::with_config("lobby_seconds = 0");
    let mut host = folder.host(&["--mode", "coop", "--difficulty", "easy"]);
    assert!(host.ask("status").contains("in the lobby, waiting for 1 more player"));
    let ada = Guest::join(host.address, "Ada");
    assert!(host.expect("round started: co-op on ").ends_with("with 1 player and 0 bots"));
    ada.sees("the level", |it| it.phase == Phase::Playing);
    let bo = Guest::join(host.address, "Bo");
    let settings = bo.sees("the level", |it| it.phase == Phase::Playing).settings.unwrap();
    assert_eq!(Some(&*settings.map.name), built_in_levels().next());
    assert_eq!((settings.mode, settings.difficulty), (GameMode::Coop, Difficulty::Easy));
}

#[test]
fn a_level_is_played_through_its_zones_and_logged_and_the_rotation_goes_on() {
    let folder = Folder::with_config("lobby_seconds = 0\nrotation = ['maps/post.toml', 'cistern']");
    let mut host = folder.host(&[]);
    let ada = Guest::join(host.address, "Ada");
    let won = ada.hears("the end", |it| match it {
        ClientEvent::RoundEnded(outcome) => Some(outcome),
        _ => None,
    });
    assert_eq!(won, Outcome::Team(PLAYERS_SIDE));
    host.expect("objective: \"Go inside\"");
    host.expect("\"Ada\" leads the way to zone \"hall\"");
    host.expect("round over: the level is finished");
    host.expect("lobby open for free-for-all on cistern");
}

#[test]
fn a_script_that_goes_wrong_in_play_is_logged_with_its_line_and_the_host_goes_on() {
    let folder = Folder::with_config("lobby_seconds = 0\nmin_players = 0\nbots = 1");
    // Only a game on hard gets as far as the fault, so the check at the start passes.
    let faulty = "on_start(\"yard\", || { if difficulty() == 2 && players() == 1 { wait(1 / get(\"none\")); } });";
    folder.write(
        "maps/post.toml",
        POST.replace("'''\non_start", &format!("'''\n{faulty}\non_start")),
    );
    let mut host = folder.host(&["--map", "maps/post.toml", "--difficulty", "hard"]);
    host.expect("ERROR the script of custom/post went wrong at line 5: ");
    host.expect("round over: the level is finished");
}

#[test]
fn each_round_may_have_its_own_difficulty_and_extra_enemies_and_flags_override_them() {
    let folder = Folder::with_config(
        "rotation = ['maps/post.toml', { map = 'maps/post.toml', extra_enemies = ' X3', \
         difficulty = 'easy' }, { map = 'maps/post.toml', mode = 'teams' }]\n\
         [game]\ndifficulty = 'hard'\nextra_enemies = '100 %'",
    );
    assert_eq!(
        rounds(&folder.output(&["--check-config"])),
        [
            "co-op on custom/post, hard, 100% more enemies for each player past the first",
            "co-op on custom/post, easy, 3 times the enemies",
            "team deathmatch on custom/post, first to 25, time limit 12:00",
        ]
    );
    let flags = ["--check-config", "--difficulty", "merciless", "--extra-enemies", "0%"];
    let wanted = "co-op on custom/post, merciless, no extra enemies";
    assert_eq!(rounds(&folder.output(&flags))[..2], [wanted; 2]);
}

#[test]
fn co_op_on_a_map_with_no_script_is_an_error_at_the_line_that_names_it() {
    let lack = "co-op needs a campaign level, and `cistern` has no script";
    let folder = Folder::with_config("[[rotation]]\nmap = 'cistern'\nmode = 'coop'");
    let error = folder.error(2, &LOOPBACK);
    assert!(error.starts_with(&format!("error: redoubt-host.toml:3:7: {lack}")), "{error}");
    let error = folder.error(2, &["--check-config", "--mode", "coop", "--map", "cistern"]);
    assert!(error.starts_with(&format!("error: {lack}")), "{error}");
}

#[test]
fn a_script_that_does_not_compile_is_an_error_with_its_file_and_line() {
    let folder = Folder::waiting("");
    folder.write("maps/post.toml", POST.replace("finish();", "finish(;"));
    let start = [&LOOPBACK[..], &["--map", "maps/post.toml"]].concat();
    for flags in [&start[..], &["--check-map", "maps/post.toml"]] {
        let error = folder.error(2, flags);
        assert!(error.starts_with("error: maps/post.toml:12:"), "{error}");
    }
    let mut host = folder.host(&[]);
    let before = host.ask("status");
    assert!(host.ask("map maps/post.toml").starts_with("maps/post.toml:12:"));
    assert!(before.contains("on custom/yard") && !host.ask("maps").contains("on custom/post"));
}

#[test]
fn a_multiplayer_game_on_a_level_runs_no_script_and_stays_in_the_first_zone() {
    let folder = Folder::with_config("lobby_seconds = 0\nbots = 0");
    let mut host = folder.host(&["--map", "maps/post.toml", "--mode", "ffa"]);
    let ada = Guest::join(host.address, "Ada");
    let game = ada.sees("the round", |it| it.phase == Phase::Playing);
    assert_eq!((game.settings.unwrap().mode, game.show.objective), (GameMode::FreeForAll, None));
    assert!(host.ask("status").contains("into the round"));
}

#[test]
fn the_console_changes_to_co_op_and_sends_away_bots_that_nobody_asked_for() {
    let folder = Folder::with_config("lobby_seconds = 'ready'\nrotation = ['maps/yard.toml']");
    let mut host = folder.host(&[]);
    let ada = Guest::join(host.address, "Ada");
    ada.sees("the bots", |it| it.players.len() == 8);
    assert_eq!(
        host.ask("map maps/post.toml 2x Hard"),
        "up next: co-op on custom/post, hard, 2 times the enemies\n\
         the bots leave for co-op; `bots N` adds them"
    );
    let game = ada.sees("no bots", |it| it.players.len() == 1);
    assert_eq!(game.settings.unwrap().difficulty, Difficulty::Hard);
    host.ask("bots 2");
    assert!(host.ask("map custom/post coop easy").ends_with("easy, 2 times the enemies"));
    assert!(host.ask("map whiteout").ends_with("whiteout, easy, 2 times the enemies"));
    assert!(host.ask("status").contains("fill to 2"));
}
