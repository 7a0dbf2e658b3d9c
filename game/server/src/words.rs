//! The words for a game's settings, shared by the log, the beacon and the console.

use redoubt_netcode::{Host, RoundPlan};
use redoubt_protocol::{GameMode, Team};

pub fn mode(mode: GameMode) -> &'static str {
    match mode {
        GameMode::FreeForAll => "free-for-all",
        GameMode::TeamDeathmatch => "team deathmatch",
        GameMode::Coop => "co-op",
    }
}

pub fn team(team: Team) -> &'static str {
    match team {
        Team::Red => "red",
        Team::Blue => "blue",
    }
}

/// Such as `12:00`.
pub fn clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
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
    if plan.rules.score_limit > 0 {
        text += &format!(", first to {}", plan.rules.score_limit);
    }
    if let Some(seconds) = plan.rules.time_limit_seconds {
        text += &format!(", time limit {}", clock(seconds.into()));
    }
    text
}
