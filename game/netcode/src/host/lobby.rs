//! The wait between rounds, and the turning of the rotation.

use std::time::Duration;

use redoubt_campaign::Campaign;
use redoubt_protocol::{ConnectionId, GameMode, RoundId, ToClient};
use redoubt_world::World;

use super::coop::Coop;
use super::round::Round;
use super::scoreboard::Scoreboard;
use super::{Host, HostEvent, RoundPlan};

/// Long enough for someone who clicked Ready to take it back.
const READY_COUNTDOWN: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct Lobby {
    /// Since when there have been enough people, and since when all of them have been ready.
    enough_since: Option<Duration>,
    ready_since: Option<Duration>,
    /// What the machines were last told.
    starts_in_seconds: Option<u8>,
}

impl Lobby {
    pub(super) fn message(&self) -> ToClient {
        ToClient::Lobby { starts_in_seconds: self.starts_in_seconds }
    }
}

impl Host {
    /// Starts the next round at once. Returns false if one is being played.
    pub fn start(&mut self) -> bool {
        if self.round.is_some() {
            return false;
        }
        self.balance_bots();
        self.send_roster_changes();
        let (RoundPlan { arena, rules }, seed) = (&self.rotation[0], self.next_seed());
        let level = arena.level().clone();
        let campaign = (rules.mode == GameMode::Coop)
            .then(|| Campaign::new(level.map().clone(), *rules, seed));
        self.scoreboard = Scoreboard::default();
        self.events.push(HostEvent::RoundStarted);
        self.begin_round(World::new(level, *rules, seed), campaign);
        true
    }

    fn next_seed(&self) -> u64 {
        self.options.seed.wrapping_add(self.last_round.0.wrapping_add(1).into())
    }

    pub(super) fn begin_round(&mut self, world: World, campaign: Option<Campaign>) {
        let (seed, arena) = (self.next_seed(), self.rotation[0].arena.clone());
        self.last_round = RoundId(self.last_round.0.wrapping_add(1));
        let mut round = Round::new(self.last_round, arena, world, seed);
        round.coop = campaign.map(|it| Coop::new(it, self.now));
        for bot in self.roster.all().filter(|it| it.machine.is_none()) {
            round.add_bot(bot, self.options.bot_skill);
        }
        self.round = Some(round);
        self.brief_everyone();
    }

    /// Leaves any round that is being played, and opens the lobby for a new rotation.
    pub fn set_rotation(&mut self, first: RoundPlan, rest: Vec<RoundPlan>) {
        self.rotation = [first].into_iter().chain(rest).collect();
        self.open_lobby();
    }

    /// Leaves any round that is being played, and opens the lobby for the next in the rotation.
    pub fn next_round(&mut self) {
        self.rotation.rotate_left(1);
        self.open_lobby();
    }

    pub(super) fn open_lobby(&mut self) {
        (self.round, self.lobby) = (None, Lobby::default());
        self.roster.prepare(self.rotation[0].rules.mode);
        if self.options.fill_to > 0 {
            // Here, where the moment that it takes holds nobody up.
            self.rotation[0].arena.navigation();
        }
        self.events.push(HostEvent::LobbyOpened);
        self.brief_everyone();
    }

    fn brief_everyone(&mut self) {
        for connection in self.machines.joined().map(|it| it.0).collect::<Vec<ConnectionId>>() {
            self.brief(connection);
        }
    }

    pub(super) fn run_lobby(&mut self) {
        let people = self.roster.people().count();
        let enough = people >= self.options.min_players;
        let asked = || self.roster.people().filter(|it| self.counts_in_lobby(it));
        let ready = enough && asked().next().is_some() && asked().all(|it| it.ready);
        let lobby = &mut self.lobby;
        lobby.enough_since = enough.then(|| lobby.enough_since.unwrap_or(self.now));
        lobby.ready_since = ready.then(|| lobby.ready_since.unwrap_or(self.now));

        let by_wait =
            lobby.enough_since.zip(self.options.lobby_wait).map(|(since, wait)| since + wait);
        let by_readiness = lobby.ready_since.map(|since| since + READY_COUNTDOWN);
        let left =
            by_wait.into_iter().chain(by_readiness).min().map(|at| at.saturating_sub(self.now));
        if left == Some(Duration::ZERO) {
            self.start();
            return;
        }
        let seconds = left.map(|it| it.as_secs_f32().ceil() as u8);
        if std::mem::replace(&mut lobby.starts_in_seconds, seconds) != seconds {
            self.machines.broadcast(&lobby.message());
        }
    }
}
