//! The config and the flags.

use crate::process::{Folder, LOOPBACK, Running};

const FORMAT_1: &str = include_str!("../samples/format-1.toml");

const FORMAT_1_MEANS: &str = "\
name        Friday night
address     127.0.0.1:0
discovery   off
players     2 to 24
lobby       until every player is ready
bots        fill to 12, hard
bandwidth   128 kbit/s
log         debug, also to friday.log
votes       2m played to start one, 1m to vote, kept out for 30m
            after one fails, its starter waits 5m and its target is safe for 2m
voice       team-and-enemies-near, near is 20 m, 24 kbit/s, also in the lobby
sharing     custom maps, at up to 8000 kbit/s
bans        0 in redoubt-bans.toml
round 1     team deathmatch on foundry, first to 50, time limit 10:00
            4 frag and 1 plasma grenades, vehicles: light, friendly fire
round 2     free-for-all on custom/yard
            0 frag and 0 plasma grenades, vehicles: none
";

fn meaning(config: impl AsRef<[u8]>, flags: &[&str]) -> String {
    let folder = Folder::new();
    folder.write("redoubt-host.toml", config);
    folder.output(&[&["--check-config"], flags].concat())
}

/// Without the file's name.
fn error_in(config: impl AsRef<[u8]>) -> String {
    let folder = Folder::new();
    folder.write("redoubt-host.toml", config);
    let error = folder.error(2, &LOOPBACK);
    error.strip_prefix("error: redoubt-host.toml:").expect(&error).to_owned()
}

fn rounds(settings: &str) -> Vec<&str> {
    let rounds = settings.lines().filter(|it| it.starts_with("round"));
    rounds.map(|it| it[12..].split(',').next().unwrap()).collect()
}

#[test]
fn a_config_of_format_1_keeps_its_meaning() {
    assert_eq!(meaning(FORMAT_1, &[]), FORMAT_1_MEANS);
}

#[test]
fn each_key_of_votes_voice_sharing_and_co_op_has_its_own_effect() {
    let settings = meaning(include_str!("../samples/format-1-coop.toml"), &[]);
    let wanted = "\
votes       1m 30s played to start one, 45s to vote, kept out for 1day
            after one fails, its starter waits 10m and its target is safe for 3m
voice       team-near, near is 35 m, 64 kbit/s, not in the lobby
sharing     custom maps, at up to 500 kbit/s
bans        0 in kept/bans.toml
round 1     co-op on custom/post, hard, 50% more enemies for each player past the first
";
    assert!(settings.contains(wanted) && settings.contains("easy, 3 times"), "{settings}");
}

#[test]
fn a_config_hosts_from_anywhere_with_paths_from_its_own_folder() {
    let (home, elsewhere) = (Folder::new(), Folder::with_config("this is not read"));
    home.write("friday.toml", FORMAT_1);
    std::fs::remove_file(elsewhere.path("maps/yard.toml")).unwrap();
    let mut host = Running::start(elsewhere.command(&["--config"]).arg(home.path("friday.toml")));
    assert!(host.ask("maps").contains("then        free-for-all on custom/yard"));
    assert!(home.path("friday.log").exists());
    host.ask("ban 203.0.113.7\nyes");
    assert!(home.path("redoubt-bans.toml").exists());
}

#[test]
fn the_ways_that_windows_saves_text_read_the_same() {
    let windows = format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n"));
    assert_eq!(meaning(&windows, &[]), FORMAT_1_MEANS);
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(meaning(utf16, &[]), FORMAT_1_MEANS);
}

#[test]
fn the_printed_sample_loads_and_holds_the_defaults() {
    let folder = Folder::new();
    let sample = folder.output(&["--print-config"]);
    assert_eq!(meaning(&sample, &[]), folder.output(&["--check-config"]));
    let (settings, rest) = sample.split_once("# [[rotation]]").unwrap();
    let examples = rest.split_once("# A map file").unwrap().0.replace("# ", "");
    assert_eq!(rounds(&meaning(format!("{settings}[[rotation]]{examples}"), &[])).len(), 3);
}

#[test]
fn with_no_config_each_built_in_map_is_played_in_both_modes() {
    let settings = Folder::new().output(&["--check-config"]);
    let rounds = rounds(&settings);
    assert_eq!(rounds.len(), 2 * redoubt_content::built_in_maps().count());
    for map in redoubt_content::built_in_maps() {
        for mode in ["free-for-all", "team deathmatch"] {
            assert!(rounds.contains(&format!("{mode} on {map}").as_str()), "{settings}");
        }
    }
    assert!(settings.contains("[::]:27450\ndiscovery   the local network\n"), "{settings}");
}

#[test]
fn flags_override_the_config_and_each_of_its_rounds() {
    let flags = "--name Other --port 9 --bind ::1 --max-players 3 --bots 0 --bot-skill easy \
                 --log-level warn --log-file x.log --mode teams --score-limit 7 --time-limit 61 \
                 --no-votes --no-sharing --voice off --ban-file x.toml";
    let settings = meaning(FORMAT_1, &flags.split(' ').collect::<Vec<_>>());
    for wanted in [
        "Other",
        "[::1]:9",
        "2 to 3",
        "fill to 0, easy",
        "votes       off\nvoice       off\nsharing     off\n",
        "0 in x.toml",
        "warn, also to x.log",
        "team deathmatch on custom/yard, first to 7, time limit 1:01",
    ] {
        assert!(settings.contains(wanted), "{wanted} is not in:\n{settings}");
    }
    let settings = meaning(FORMAT_1, &["--map", "Cistern", "--map", "maps/yard.toml"]);
    assert_eq!(rounds(&settings), ["team deathmatch on cistern", "team deathmatch on custom/yard"]);
}

#[test]
fn a_rotation_may_be_a_list_of_maps() {
    let settings =
        meaning("format = 1\nrotation = ['foundry', { map = 'cistern', mode = 'teams' }]", &[]);
    assert_eq!(rounds(&settings), ["free-for-all on foundry", "team deathmatch on cistern"]);
}

#[test]
fn an_error_gives_its_line_and_cause() {
    for (lines, wanted) in [
        ("prot = 1", "2:1: unknown key `prot`; did you mean `port`?"),
        ("zzz = 1\naaa = 1", "2:1: unknown key `zzz`; the choices are `game`, `rotation`, `votes`"),
        ("port = 70000", "2:8: `port`: expected a whole number from 0 to 65535, and found 70000"),
        ("bots = '8'", "2:8: `bots`: expected \"auto\" or a whole number from 0 to 128, and found"),
        ("max_players = 0", "2:15: `max_players`: expected a whole number from 1 to 128"),
        ("lobby_seconds = -1", "2:17: `lobby_seconds`: expected \"ready\" or a whole number"),
        ("min_players = 3\nmax_players = 2", "2:15: no round could start"),
        ("bind = '127.0.0.1:9'", "2:8: `bind`: expected an IP address with no port"),
        ("name = \"a\\u001b\"", "2:8: `name`: expected 1 to 63 bytes, with no control"),
        ("bot_skill = 'hrad'", "2:13: `bot_skill`: unknown skill `hrad`; did you mean `hard`?"),
        ("discovery = 'no'", "2:13: `discovery`: expected true or false"),
        ("mode = 'teams'", "2:1: `mode` belongs under [game] or [[rotation]]"),
        ("[game]\nport = 1", "3:1: `port` belongs above the first [heading]"),
        (
            "[game]\ntime_limit = 1",
            "3:1: unknown key `time_limit`; did you mean `time_limit_seconds`?",
        ),
        ("[game]\nfrag_grenades = 5", "3:17: `frag_grenades`: expected a whole number from 0 to 4"),
        (
            "[voice]\nquality_kbit = 65",
            "3:16: `quality_kbit`: expected a whole number from 8 to 64",
        ),
        (
            "[voice]\nmode = 'teams'",
            "3:8: `mode`: unknown voice mode `teams`; did you mean `team`?",
        ),
        ("[voice]\nenabled = false", "3:1: `enabled` belongs under [votes], or under [sharing]"),
        ("[votes]\nkept_out = 1", "3:1: unknown key `kept_out`; did you mean `kept_out_seconds`?"),
        ("voice = 'off'", "2:9: expected a [voice] heading, and found text"),
        ("[game]\nextra_enemies = 2", "3:17: `extra_enemies`: expected \"0%\" to \"700%\" more"),
        ("[game]\ndifficulty = 'mercy'", "3:14: `difficulty`: unknown difficulty `mercy`"),
        ("[rotation]\nmap = 'cistern'", "2:1: expected a [[rotation]] heading"),
        ("[[rotation]]\nmode = 'ffa'", "2:1: this round has no `map`"),
        ("[[rotation]]\nmap = 'fuondry'", "3:7: unknown map `fuondry`; did you mean `foundry`?"),
        ("[[rotation]]\nmap = 'gone.toml'", "3:7: gone.toml: cannot be read"),
        ("rotation = []", "2:12: the rotation is empty"),
        ("port = 1\nport = 2", "3:1: duplicate key"),
        ("\"a\\n\\u001b[2J\" = 1", "2:1: unknown key `a\\n\\u{1b}[2J`"),
    ] {
        let error = error_in(format!("format = 1\n{lines}\n"));
        assert!(error.starts_with(wanted), "{lines}\n{error}");
    }
}

#[test]
fn a_file_that_is_no_config_of_ours_is_explained() {
    assert_eq!(error_in(""), "1:1: a config must start with `format = 1`");
    assert!(error_in("format = 2\nnew_key = 1").contains("format 2, and this build reads up to"));
    assert!(error_in("format = 1\nname = “Ours”").contains("U+201C"));
    assert!(error_in(b"format = 1\nname = 'caf\xe9'").starts_with("2:12: this is not UTF-8"));
    assert!(error_in("#".repeat(2 << 20)).contains("over the limit of 1 MiB"));
    assert!(error_in(format!("format = 1\nbots = {}", "[".repeat(100_000))).starts_with("2:"));
    let missing = Folder::new().error(2, &["--check-config", "--config", "gone.toml"]);
    assert!(missing.starts_with("error: gone.toml: cannot be read"), "{missing}");
}

#[test]
fn a_bad_flag_is_a_usage_error() {
    for (flags, wanted) in [
        (["--bots", "129"], "from 0 to 128"),
        (["--bots", "-1"], "from 0 to 128"),
        (["--mode", "taems"], "did you mean `teams`?"),
        (["--map", "cistren"], "did you mean `cistern`?"),
        (["--prot", "1"], "'--port'"),
    ] {
        let error = Folder::new().error(2, &[&["--check-config"][..], &flags].concat());
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn the_version_gives_the_network_version() {
    let wanted = format!("(network version {})\n", redoubt_protocol::NETWORK_VERSION);
    assert!(Folder::new().output(&["--version"]).ends_with(&wanted));
}
