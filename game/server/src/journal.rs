//! Puts what happens in the game into the log.

use std::collections::{BTreeMap, HashMap};
use std::net::SocketAddr;
use std::time::Duration;

use log::Level;
use redoubt_campaign::{News, ScriptError};
use redoubt_netcode::{Host, HostEvent, Refusal, Verdict};
use redoubt_protocol::{
    Bar, Cause, ConnectionId, Farewell, GameMode, Happening, JoinRefusal, KillingBlow, Outcome,
    Player, PlayerId, Tally, VoteState, ZoneId,
};
use redoubt_transport::Closed;
use redoubt_world::Event;

use crate::words::{self, quote};

/// A cheat can have hundreds of reports refused a second, so they are counted and not listed.
const SUMMARY_EVERY: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(crate) struct Journal {
    addresses: HashMap<ConnectionId, SocketAddr>,
    /// The connection of each person in the game.
    people: HashMap<PlayerId, ConnectionId>,
    /// The machine that was last put out, whose players are the next to leave.
    barred: Option<(ConnectionId, Bar)>,
    reports: Reports,
    summed_up_at: Duration,
}

impl Journal {
    pub(crate) fn connected(&mut self, connection: ConnectionId, address: SocketAddr) {
        log::debug!("{address} connected");
        self.addresses.insert(connection, address);
    }

    /// There is no cause if the host closed it.
    pub(crate) fn closed(&mut self, connection: ConnectionId, cause: Option<Closed>) {
        if let Some((address, cause)) = self.addresses.remove(&connection).zip(cause) {
            let ordinary = matches!(cause, Closed::ByPeer | Closed::TimedOut);
            let level = if ordinary { Level::Debug } else { Level::Warn };
            log::log!(level, "{address} disconnected: {cause}");
        }
    }

    fn address(&self, connection: ConnectionId) -> String {
        self.addresses
            .get(&connection)
            .map_or("a closed connection".to_owned(), |it| it.to_string())
    }

    pub(crate) fn record(&mut self, event: &HostEvent, host: &Host) {
        match event {
            HostEvent::Joined { player, connection: Some(connection) } => {
                self.people.insert(player.id, *connection);
                log::info!("{} joined from {}", quoted(player), self.address(*connection));
            }
            HostEvent::Joined { player, connection: None } => {
                log::debug!("bot {} joined", quoted(player));
            }
            HostEvent::Left { player, .. } if player.machine.is_none() => {
                log::debug!("bot {} left", quoted(player));
            }
            HostEvent::Left { player, reason } => {
                let connection = self.people.remove(&player.id);
                let bar = self.barred.filter(|it| Some(it.0) == connection);
                let why = bar.map_or(farewell(*reason).to_owned(), |it| barred(it.1));
                log::info!("{} left: {why}", quoted(player));
            }
            HostEvent::Refused { connection, reason } => {
                log::info!("refused {}: {}", self.address(*connection), refusal(*reason));
            }
            HostEvent::Entered(player) => log::debug!("{} entered the round", name(host, *player)),
            HostEvent::Barred { connection, bar } => {
                self.barred = Some((*connection, *bar));
                if !self.people.values().any(|it| it == connection) {
                    log::info!("refused {}: {}", self.address(*connection), barred(*bar));
                }
            }
            HostEvent::Vote(tally) => log::info!("{}", vote(tally)),
            HostEvent::LobbyOpened => {
                log::info!("lobby open for {}", words::game(&host.rotation()[0]));
            }
            HostEvent::RoundStarted => {
                log::info!(
                    "round started: {}, with {}",
                    words::round(&host.rotation()[0]),
                    words::crowd(host)
                );
            }
            HostEvent::Judged { verdict, .. } => self.reports.add(*verdict),
            HostEvent::World(Event::Killed(blow)) => log::debug!("{}", kill(host, blow)),
            HostEvent::World(Event::Ended(outcome)) => {
                log::info!("round over: {}", result(host, *outcome));
            }
            HostEvent::ZoneStarted(id) => log::debug!("play goes on in zone {}", zone(host, *id)),
            HostEvent::Campaign(news) => record_news(news, host),
            HostEvent::World(_) => {}
        }
    }

    pub(crate) fn sum_up(&mut self, now: Duration) {
        if now - self.summed_up_at >= SUMMARY_EVERY {
            self.summed_up_at = now;
            if let Some(summary) = std::mem::take(&mut self.reports).summary() {
                log::info!("{summary}");
            }
        }
    }
}

/// The hit reports that were judged since the last summary.
#[derive(Default)]
struct Reports {
    all: usize,
    refused: BTreeMap<Refusal, usize>,
}

impl Reports {
    fn add(&mut self, verdict: Verdict) {
        self.all += 1;
        if let Verdict::Refused(why) = verdict {
            *self.refused.entry(why).or_default() += 1;
        }
    }

    fn summary(&self) -> Option<String> {
        let refused: usize = self.refused.values().sum();
        let kinds: Vec<_> = self.refused.iter().map(|(why, it)| format!("{it} {why:?}")).collect();
        let (all, kinds) = (words::count(self.all, "hit report"), kinds.join(", "));
        (refused > 0).then(|| format!("refused {refused} of {all} in the last minute: {kinds}"))
    }
}

fn record_news(news: &News, host: &Host) {
    match news {
        News::ScriptFailed(error) => log::error!("{}", script_error(host, error)),
        News::Crossed { by, to } => {
            log::info!("{} leads the way to zone {}", name(host, *by), zone(host, *to))
        }
        News::Reverted => log::info!("back to the last checkpoint"),
        News::Happened(Happening::Checkpoint) => log::info!("checkpoint"),
        News::Happened(Happening::Sound { .. }) => {}
        News::Ordered { squad, count } => {
            log::debug!("squad {} comes in, {count} strong", quote(squad))
        }
    }
}

pub(crate) fn script_error(host: &Host, error: &ScriptError) -> String {
    format!("the script of {} went wrong at {error}", host.rotation()[0].arena.name())
}

fn zone(host: &Host, id: ZoneId) -> String {
    let zone = host.rotation()[0].arena.level().map().zones.get(id.0 as usize);
    quote(zone.map_or("", |it| &it.name))
}

fn quoted(player: &Player) -> String {
    quote(&player.profile.name)
}

fn name(host: &Host, player: PlayerId) -> String {
    host.player(player).map_or("a player who has left".to_owned(), quoted)
}

fn vote(tally: &Tally) -> String {
    let Tally { yes, no, needed, .. } = tally;
    let (starter, target) = (quote(&tally.starter_name), quote(&tally.target_name));
    let result = match tally.state {
        VoteState::Open { .. } => return format!("{starter} started a vote to kick {target}"),
        VoteState::Passed => "passed",
        VoteState::Failed => "failed",
    };
    format!("the vote to kick {target} {result}: {yes} for and {no} against, with {needed} needed")
}

fn barred(bar: Bar) -> String {
    match bar {
        Bar::Kicked => "kicked".to_owned(),
        Bar::VotedOut { seconds } => {
            format!(
                "voted out, and kept out for {}",
                words::wait(Duration::from_secs(seconds.into()))
            )
        }
        Bar::Banned => "banned".to_owned(),
    }
}

fn farewell(reason: Farewell) -> &'static str {
    match reason {
        Farewell::Quit => "quit",
        Farewell::TimedOut => "timed out",
        Farewell::HostClosing => "the host is closing",
        Farewell::MissingMap => "their copy of the map is missing or different",
        Farewell::Misbehaved => "their game broke the protocol",
    }
}

fn refusal(reason: JoinRefusal) -> &'static str {
    match reason {
        JoinRefusal::Full { .. } => "the game is full",
        JoinRefusal::DifferentContent => "its weapon and unit definitions are not this host's",
        JoinRefusal::NoPlayers => "it brought no players",
        JoinRefusal::BadName => "a player's name is empty or holds control characters",
    }
}

fn kill(host: &Host, blow: &KillingBlow) -> String {
    let victim = blow.victim_player.map_or("an enemy".to_owned(), |it| name(host, it));
    let cause = match blow.cause {
        Cause::Shot(_) if blow.headshot => "headshot",
        Cause::Shot(_) => "shot",
        Cause::Melee => "melee",
        Cause::Missile(..) => "explosion",
        Cause::Collision => "run over",
        Cause::Wreck => "wreck",
        Cause::Fall => "fall",
    };
    match blow.killer.filter(|&it| Some(it) != blow.victim_player) {
        Some(killer) => format!("{} killed {victim} ({cause})", name(host, killer)),
        None => format!("{victim} died ({cause})"),
    }
}

fn result(host: &Host, outcome: Outcome) -> String {
    let is_coop = host.rotation()[0].rules.mode == GameMode::Coop;
    match outcome {
        Outcome::Draw if is_coop => "the level is left unfinished".to_owned(),
        _ if is_coop => "the level is finished".to_owned(),
        Outcome::Player(winner) => {
            let points = host.world().and_then(|it| it.standing(winner)).unwrap_or_default().points;
            format!("{} wins with a score of {points}", name(host, winner))
        }
        Outcome::Team(team) => {
            let points = host.world().and_then(|it| it.team_points()).unwrap_or_default();
            let (won, lost) = (points[team.index()], points[1 - team.index()]);
            format!("{} wins, {won} to {lost}", words::team(team))
        }
        Outcome::Draw => "a draw".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hit_reports_are_summed_up_only_if_some_were_refused() {
        let mut reports = Reports::default();
        reports.add(Verdict::Dealt);
        reports.add(Verdict::TooLate);
        assert_eq!(reports.summary(), None);
        for why in [Refusal::Blocked, Refusal::TooFar, Refusal::Blocked] {
            reports.add(Verdict::Refused(why));
        }
        assert_eq!(
            reports.summary().unwrap(),
            "refused 3 of 5 hit reports in the last minute: 1 TooFar, 2 Blocked"
        );
    }
}
