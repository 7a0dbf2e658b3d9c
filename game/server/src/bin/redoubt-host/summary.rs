//! What `--check-config` and `--check-map` print when all is well.

use std::net::SocketAddr;
use std::path::Path;

use redoubt_netcode::{Arena, Ban, HostOptions, RoundPlan, Sharing, VoteRules};
use redoubt_protocol::{GameMode, Grenades, Team, VoiceMode, VoiceSettings};
use redoubt_server::Announce;
use redoubt_server::words::{self, count, wait};

use crate::choice::Choice;
use crate::config::Config;

pub(crate) fn row(label: &str, text: impl AsRef<str>) -> String {
    format!("{label:<12}{}", text.as_ref())
}

pub(crate) fn of_config(config: &Config, bans: &[Ban]) -> Vec<String> {
    let options = &config.host_options();
    let discovery = match config.announce() {
        Announce::Off => "off",
        Announce::Loopback => "this machine only",
        Announce::Lan => "the local network",
    };
    let lobby = options.lobby_wait.map(|it| count(it.as_secs() as usize, "second"));
    let file = config.log_file.as_ref().map(|it| format!(", also to {}", it.display()));
    let mut lines = vec![
        row("name", &options.name),
        row("address", SocketAddr::new(config.bind, config.port).to_string()),
        row("discovery", discovery),
        row("players", format!("{} to {}", options.min_players, options.max_players)),
        row("lobby", lobby.unwrap_or("until every player is ready".to_owned())),
        row("bots", format!("fill to {}, {}", options.fill_to, options.bot_skill.name())),
        row("bandwidth", options.bandwidth.map_or("auto".to_owned(), |it| format!("{it} kbit/s"))),
        row("log", config.log_level.name().to_owned() + file.as_deref().unwrap_or_default()),
    ];
    lines.extend(company(options));
    lines.push(row(
        "bans",
        match &config.ban_file {
            Some(file) => format!("{} in {}", bans.len(), file.display()),
            None => "kept only until the host stops".to_owned(),
        },
    ));
    lines.extend(bans.iter().map(|it| row("", ban(it))));
    let (first, rest) = config.plans();
    for (plan, number) in [&first].into_iter().chain(&rest).zip(1..) {
        lines.extend([row(&format!("round {number}"), words::round(plan)), row("", extras(plan))]);
    }
    lines
}

/// With all that the file says of it.
fn ban(ban: &Ban) -> String {
    let id = ban.address.and(ban.hardware).map(|it| format!(" and computer {}", words::hex(&it.0)));
    words::ban(ban) + id.as_deref().unwrap_or_default()
}

/// How the host deals with its players: votes, voice and sharing maps.
pub(crate) fn company(options: &HostOptions) -> Vec<String> {
    let mut lines = votes(options.votes);
    lines.push(row("voice", voice(options.voice)));
    let Sharing { enabled, upload_kbit } = options.sharing;
    let limit = enabled.then(|| format!("custom maps, at up to {upload_kbit} kbit/s"));
    lines.push(row("sharing", limit.unwrap_or("off".to_owned())));
    lines
}

fn votes(rules: VoteRules) -> Vec<String> {
    if !rules.allowed {
        return vec![row("votes", "off")];
    }
    let to_start = wait(rules.played_to_start.max(rules.played_to_vote));
    let (to_vote, out) = (wait(rules.played_to_vote), wait(rules.kept_out));
    let (starter, target) = (wait(rules.starter_cooldown), wait(rules.target_cooldown));
    vec![
        row(
            "votes",
            format!("{to_start} played to start one, {to_vote} to vote, kept out for {out}"),
        ),
        row(
            "",
            format!(
                "after one fails, its starter waits {starter} and its target is safe for {target}"
            ),
        ),
    ]
}

pub(crate) fn voice(settings: VoiceSettings) -> String {
    let VoiceSettings { mode, near_metres, kbit, in_lobby } = settings;
    if mode == VoiceMode::Off {
        return "off".to_owned();
    }
    let lobby = if in_lobby { "also" } else { "not" };
    format!("{}, near is {near_metres} m, {kbit} kbit/s, {lobby} in the lobby", mode.name())
}

/// The rules that [`words::round`] leaves out.
pub(crate) fn extras(plan: &RoundPlan) -> String {
    let (rules, Grenades { frag, plasma }) = (plan.rules, plan.rules.starting_grenades);
    let friendly_fire = match (rules.mode, rules.friendly_fire) {
        (GameMode::FreeForAll, _) => "",
        (_, true) => ", friendly fire",
        (_, false) => ", no friendly fire",
    };
    format!(
        "{frag} frag and {plasma} plasma grenades, vehicles: {}{friendly_fire}",
        rules.vehicles.name()
    )
}

pub(crate) fn of_map(path: &Path, arena: &Arena) -> Vec<String> {
    let map = arena.level().map();
    let mut lines = vec![
        format!("{} is a valid map.", path.display()),
        row("title", &map.title),
        row("known as", arena.name()),
        row("hash", words::hex(&map.hash.0)),
    ];
    if let Some(mission) = &map.mission {
        let script = count(mission.script.lines().count(), "line");
        lines.push(row("script", format!("{script}, so it can be played in co-op")));
    }
    for (index, zone) in map.zones.iter().enumerate() {
        if map.zones.len() > 1 {
            let note = if index == 0 || map.mission.is_some() {
                ""
            } else {
                " (a multiplayer game stays in the first)"
            };
            lines.push(row("zone", format!("{}{note}", zone.name)));
        }
        let [red, blue] =
            Team::BOTH.map(|team| zone.spawns.iter().filter(|it| it.team == Some(team)).count());
        let kept =
            if red + blue > 0 { format!(" ({red} red, {blue} blue)") } else { String::new() };
        let things = [
            (zone.solids.len(), "solid"),
            (zone.breakables.len(), "breakable"),
            (zone.pickups.len(), "pickup"),
            (zone.vehicles.len(), "vehicle"),
            (zone.teleporters.len(), "teleporter"),
            (zone.lights.len(), "light"),
        ];
        lines.push(row("spawns", format!("{}{kept}", zone.spawns.len())));
        lines.push(row("holds", things.map(|(number, noun)| count(number, noun)).join(", ")));
        if map.mission.is_some() {
            let named = [
                (zone.squads.len(), "squad"),
                (zone.devices.len(), "device"),
                (zone.triggers.len(), "trigger"),
                (zone.marks.len(), "mark"),
                (zone.exits.len(), "exit"),
            ];
            lines.push(row("", named.map(|(number, noun)| count(number, noun)).join(", ")));
        }
    }
    lines
}
