//! What `status`, `players`, `where`, `downloads` and `maps` show.

use std::cmp::Reverse;
use std::net::SocketAddr;
use std::time::Duration;

use redoubt_content::catalog;
use redoubt_netcode::{Host, RoundPlan};
use redoubt_protocol::{Player, TICKS_PER_SECOND};
use redoubt_server::player_number;
use redoubt_server::words::{self, count, quote};

use crate::choice::Choice;
use crate::summary::{company, extras, row};

pub(super) fn status(host: &Host, address: SocketAddr, uptime: Duration) -> Vec<String> {
    let (options, rotation) = (host.options(), host.rotation());
    let downloading = match host.players().filter_map(|it| host.download_of(it.id)).count() {
        0 => String::new(),
        some => format!(", {some} downloading"),
    };
    let game = vec![
        row("name", &options.name),
        row("address", address.to_string()),
        row("uptime", words::wait(uptime)),
        row("round", words::round(&rotation[0])),
        row("", extras(&rotation[0])),
        row("state", state(host)),
        row(
            "playing",
            format!("{}{downloading}; up to {} may join", words::crowd(host), options.max_players),
        ),
        row("bots", format!("fill to {}, {}", options.fill_to, options.bot_skill.name())),
        row("next", words::game(&rotation[1 % rotation.len()])),
    ];
    [game, company(options)].concat()
}

fn state(host: &Host) -> String {
    let Some(world) = host.world() else {
        let people = host.players().filter(|it| it.machine.is_some()).count();
        return match (host.options().min_players.saturating_sub(people), host.options().lobby_wait)
        {
            (0, Some(_)) => "in the lobby, counting down".to_owned(),
            (0, None) => "in the lobby, until every player is ready".to_owned(),
            (lacking, _) => format!("in the lobby, waiting for {}", count(lacking, "more player")),
        };
    };
    let teams = world.team_points().map(|[red, blue]| format!("; red {red}, blue {blue}"));
    let stage = match world.outcome() {
        None if let Some(show) = host.show() => {
            let objective =
                show.objective.as_ref().map(|it| format!("; objective {}", quote(&it.text)));
            format!(
                "in zone {}{}",
                quote(&world.level().zone().name),
                objective.unwrap_or_default()
            )
        }
        Some(_) => "over, showing the scores".to_owned(),
        None => format!("{} into the round", words::clock(world.tick().0 / TICKS_PER_SECOND)),
    };
    stage + teams.as_deref().unwrap_or_default()
}

/// The name comes last, where neither its width nor its words can pass for another column.
pub(super) fn players(host: &Host) -> Vec<String> {
    let standing =
        |it: &Player| host.world().and_then(|world| world.standing(it.id)).unwrap_or_default();
    let mut players: Vec<&Player> = host.players().collect();
    if players.is_empty() {
        return vec!["nobody is playing".to_owned()];
    }
    players.sort_by_key(|it| Reverse(standing(it).points));
    let line = |player: &Player| {
        let (standing, team) = (standing(player), player.team.map_or("-", words::team));
        let ping = host.round_trip(player.id).map(|it| format!("{} ms", it.as_millis()));
        let (ping, name) = (ping.as_deref().unwrap_or("bot"), &player.profile.name);
        let (points, kills, deaths) = (standing.points, standing.kills, standing.deaths);
        let number = format!("#{}", player_number(player.id));
        format!("{number:>4}  {points:>5} {kills:>6} {deaths:>7}  {team:<4} {ping:>7}  {name}")
    };
    let heading = "   #  score  kills  deaths  team    ping  name".to_owned();
    [heading].into_iter().chain(players.into_iter().map(line)).collect()
}

/// In a map file's terms: metres, and degrees to the left of north.
pub(super) fn places(host: &Host) -> Vec<String> {
    let line = |player: &Player| {
        let (_, pawn) = host.world()?.pawn(player.id)?;
        let [x, y, z] = pawn.stance.feet().to_array();
        let facing = pawn.aim.yaw.to_degrees().round() as i32;
        let held = pawn.arms.held().map(|it| (&*catalog().weapon(it.kind).name, it.loaded));
        let ((weapon, loaded), name) = (held.unwrap_or(("-", 0)), &player.profile.name);
        Some(format!("{x:7.1} {y:7.1} {z:7.1} {facing:7}  {weapon:<10} {loaded:6}  {name}"))
    };
    let heading = "      x       y       z  facing  weapon     loaded  name".to_owned();
    [heading].into_iter().chain(host.players().filter_map(line)).collect()
}

pub(super) fn downloads(host: &Host) -> Vec<String> {
    let line = |player: &Player| {
        let percent = (host.download_of(player.id)? * 100.0) as u32;
        let number = format!("#{}", player_number(player.id));
        Some(format!("{number:>4}  {percent:>3}%  {}", player.profile.name))
    };
    match host.players().filter_map(line).collect::<Vec<_>>() {
        lines if lines.is_empty() => vec!["nobody is downloading".to_owned()],
        lines => [vec!["   #   has  name".to_owned()], lines].concat(),
    }
}

pub(super) fn maps<'a>(
    rotation: &[RoundPlan],
    names: impl Iterator<Item = &'a str>,
) -> Vec<String> {
    let labels = ["now", "then"].into_iter().chain(std::iter::repeat(""));
    let rounds = labels.zip(rotation).map(|(label, plan)| row(label, words::round(plan)));
    rounds.chain([row("maps", names.collect::<Vec<_>>().join(", "))]).collect()
}
