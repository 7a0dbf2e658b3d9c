//! The words for a game's settings, shared by the log, the beacon and the console.

use std::time::Duration;

use redoubt_netcode::{Ban, Host, Immune, RoundPlan};
use redoubt_protocol::{Difficulty, GameMode, Team};
use redoubt_world::{CoopRules, ExtraEnemies};

pub fn mode(mode: GameMode) -> &'static str {
    match mode {
        GameMode::FreeForAll => "free-for-all",
        GameMode::TeamDeathmatch => "team deathmatch",
        GameMode::Coop => "co-op",
    }
}

pub fn difficulty(difficulty: Difficulty) -> &'static str {
    match difficulty {
        Difficulty::Easy => "easy",
        Difficulty::Normal => "normal",
        Difficulty::Hard => "hard",
        Difficulty::Merciless => "merciless",
    }
}

fn coop(rules: CoopRules) -> String {
    let enemies = match rules.extra_enemies {
        ExtraEnemies::PerPlayer(0) | ExtraEnemies::Times(1) => "no extra enemies".to_owned(),
        ExtraEnemies::PerPlayer(it) => format!("{it}% more enemies for each player past the first"),
        ExtraEnemies::Times(it) => format!("{it} times the enemies"),
    };
    format!("{}, {enemies}", difficulty(rules.difficulty))
}

pub fn team(team: Team) -> &'static str {
    match team {
        Team::Red => "red",
        Team::Blue => "blue",
    }
}

/// A player's name is always quoted, so that it cannot pass for the words around it.
pub fn quote(name: &str) -> String {
    format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|it| format!("{it:02x}")).collect()
}

/// Such as `"Ada" at 203.0.113.7`.
pub fn ban(ban: &Ban) -> String {
    let place = match (ban.address, ban.hardware) {
        (Some(address), _) => address.to_string(),
        (None, id) => format!("computer {}", id.map_or(String::new(), |it| hex(&it.0))),
    };
    if ban.name.is_empty() { place } else { format!("{} at {place}", quote(&ban.name)) }
}

/// Why a player cannot be put out.
pub fn immune(name: &str, why: Immune) -> String {
    match why {
        Immune::NoSuchPlayer => "that player has left".to_owned(),
        Immune::Bot => format!("{} is a bot; `bots N` sets how many play", quote(name)),
        Immune::HostsPlayer => format!("{} is the host's own player", quote(name)),
    }
}

/// Such as `12:00`.
pub fn clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// In whole seconds, such as `1h 30m`.
pub fn wait(time: Duration) -> String {
    humantime::format_duration(Duration::from_secs(time.as_secs())).to_string()
}

/// Such as `1 bot` or `7 bots`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Such as `1 player and 7 bots`.
pub fn crowd(host: &Host) -> String {
    let bots = host.players().filter(|it| it.machine.is_none()).count();
    format!("{} and {}", count(host.players().count() - bots, "player"), count(bots, "bot"))
}

/// Such as `free-for-all on cistern`.
pub fn game(plan: &RoundPlan) -> String {
    format!("{} on {}", mode(plan.rules.mode), plan.arena.name())
}

/// Such as `free-for-all on cistern, first to 25, time limit 12:00`.
pub fn round(plan: &RoundPlan) -> String {
    let mut text = game(plan);
    if plan.rules.mode == GameMode::Coop {
        return format!("{text}, {}", coop(plan.rules.coop));
    }
    if plan.rules.score_limit > 0 {
        text += &format!(", first to {}", plan.rules.score_limit);
    }
    if let Some(seconds) = plan.rules.time_limit_seconds {
        text += &format!(", time limit {}", clock(seconds.into()));
    }
    text
}
