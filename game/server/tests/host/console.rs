//! Each command of the console.

use redoubt_netcode::Phase;
use redoubt_protocol::GameMode;

use crate::guest::Guest;
use crate::process::Folder;

#[test]
fn help_lists_each_command() {
    let folder = Folder::waiting("");
    let help = folder.host(&[]).ask("help");
    let listed: Vec<_> = help
        .lines()
        .take_while(|it| !it.is_empty())
        .map(|it| it.split(' ').next().unwrap())
        .collect();
    assert_eq!(
        listed.join(" "),
        "status players where downloads maps map start end next bots kick ban unban bans voice help quit"
    );
}

#[test]
fn a_slip_gets_a_hint_and_changes_nothing() {
    let folder = Folder::waiting("");
    let mut host = folder.host(&[]);
    let before = host.ask("maps");
    for (slip, hint) in [
        ("stauts", "unknown command `stauts`; did you mean `status`?"),
        ("xyzzy", "unknown command `xyzzy`; the choices are `status`, `players`"),
        ("\u{1b}[2J", "unknown command `\\u{1b}[2J`"),
        ("quit smoking", "`quit` takes nothing after it"),
        ("bots many", "`bots N`: expected a whole number from 0 to 128"),
        ("kick", "name a player"),
        ("kick Zed", "no player is called \"Zed\""),
        ("ban #9", "no player has the number 9"),
        ("unban Zed", "no ban is for \"Zed\""),
        ("voice taem", "unknown voice mode `taem`; did you mean `team`?"),
        ("map", "`map NAME [MODE]`: name a map"),
        ("map fundry", "unknown map `fundry`; did you mean `foundry`?"),
        ("map foundry taems", "unknown mode or difficulty `taems`; did you mean `teams`?"),
        ("map foundry coop", "co-op needs a campaign level, and `foundry` has no script"),
        ("map foundry teams hard", "a difficulty and extra enemies are for `coop`"),
        ("map foundry coop 9x", "extra enemies: expected \"0%\" to \"700%\" more"),
        ("map foundry easy hard", "`hard` is the second of its kind"),
    ] {
        let answer = host.ask(slip);
        assert!(answer.starts_with(hint), "{answer}");
    }
    assert_eq!(host.ask(&"x".repeat(100_000)), "");
    host.expect("ignored a line");
    assert_eq!(host.ask("maps"), before);
}

#[test]
fn start_end_and_next_drive_the_rounds_and_status_follows() {
    let folder = Folder::waiting("");
    let mut host = folder.host(&["--name", "Ours"]);
    let status = host.ask("status");
    for wanted in ["Ours", &host.address.to_string(), "in the lobby", "0 players and 0 bots"] {
        assert!(status.contains(wanted), "{status}");
    }
    assert!(host.ask("end").starts_with("no round is being played"));
    assert_eq!(host.ask("start"), "started");
    host.expect("round started: free-for-all on custom/yard");
    assert!(host.ask("start").starts_with("a round has started already"));
    assert!(host.ask("status").contains("into the round"));
    assert!(host.ask("next").starts_with("up next: free-for-all on cistern"));
    host.ask("start");
    assert_eq!(host.ask("end"), "ended");
    host.expect("round over: a draw");
}

#[test]
fn bots_come_and_go_and_players_lists_everyone() {
    let folder = Folder::waiting("");
    let mut host = folder.host(&["--mode", "teams"]);
    assert_eq!(host.ask("players"), "nobody is playing");
    let guest = Guest::join(host.address, "Ada");
    assert_eq!(host.ask("bots 4"), "bots fill the game to 4");
    guest.sees("three bots", |it| it.players.len() == 4);
    let players = host.ask("players");
    let rows: Vec<Vec<_>> = players.lines().map(|it| it.split_whitespace().collect()).collect();
    assert_eq!(rows[0], ["#", "score", "kills", "deaths", "team", "ping", "name"]);
    assert!(matches!(rows[1][..], ["#1", "0", "0", "0", "red", _, "ms", "Ada"]), "{players}");
    assert_eq!(rows.iter().filter(|it| it[5] == "bot").count(), 3);
    assert_eq!(rows.iter().filter(|it| it[4] == "blue").count(), 2);
    host.ask("bots 0");
    guest.sees("no bots", |it| it.players.len() == 1);
}

#[test]
fn map_turns_the_rotation_or_adds_to_it_and_takes_the_players_along() {
    let folder = Folder::waiting("");
    let mut host = folder.host(&["--score-limit", "0", "--time-limit", "0"]);
    let guest = Guest::join(host.address, "Ada");
    host.ask("start");
    guest.sees("the round", |it| it.phase == Phase::Playing);
    assert_eq!(host.ask("map cistern"), "up next: free-for-all on cistern");
    assert_eq!(host.ask("map foundry teams"), "up next: team deathmatch on foundry");
    let maps = host.ask("maps");
    let levels = redoubt_content::built_in_levels().collect::<Vec<_>>().join(", ");
    let wanted = [
        "now         team deathmatch on foundry",
        "then        free-for-all on custom/yard",
        "            free-for-all on cistern",
        &format!("maps        cistern, foundry, saltflat, {levels}, custom/yard"),
    ];
    assert_eq!(maps, wanted.join("\n"));
    let game = guest.sees("the map", |it| it.settings.as_ref().unwrap().map.name == "foundry");
    assert_eq!(game.settings.unwrap().mode, GameMode::TeamDeathmatch);
    guest.sees("the lobby", |it| matches!(it.phase, Phase::Lobby { .. }));
}

#[test]
fn quit_stops_the_host() {
    let folder = Folder::waiting("");
    let mut host = folder.host(&[]);
    host.process.type_in("quit");
    host.expect("stopped");
    assert_eq!(host.process.exit_code(), Some(0));
}
