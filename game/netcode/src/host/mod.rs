//! The host: it takes machines in, runs the lobby and the rounds, and has the last word.

mod arena;
mod company;
mod coop;
mod event;
mod joining;
mod lobby;
mod machines;
mod options;
mod roster;
mod round;
mod scoreboard;
mod sharing;

use std::net::SocketAddr;
use std::time::Duration;

use redoubt_protocol::{
    ConnectionId, Farewell, MAX_PLAYERS, Packet, Player, PlayerId, RoundId, ToClient, ToHost,
};
use redoubt_share::Tracker;
use redoubt_world::World;

pub use self::arena::Arena;
use self::company::{Absent, Bars, Votes};
pub use self::company::{Ban, Immune, VoteRules};
pub use self::coop::ZONE_WAIT;
pub use self::event::{HostEvent, Output};
use self::lobby::Lobby;
use self::machines::{Machines, Stage};
use self::options::usual_bandwidth;
pub use self::options::{HostOptions, RoundPlan};
use self::roster::Roster;
use self::round::Round;
pub use self::round::{Refusal, Verdict};
use self::scoreboard::Scoreboard;
use crate::{MOST_CATCH_UP, ticks_due, tidy_name};

/// Take its output and events after each call of [`Host::advance`], or they pile up.
pub struct Host {
    options: HostOptions,
    /// Never empty. The first is being played or is up next, and goes to the back afterwards.
    rotation: Vec<RoundPlan>,
    now: Duration,
    next_tick: Duration,
    machines: Machines,
    roster: Roster,
    scoreboard: Scoreboard,
    lobby: Lobby,
    /// None while the lobby is open.
    round: Option<Round>,
    last_round: RoundId,
    bars: Bars,
    votes: Votes,
    absent: Absent,
    tracker: Tracker,
    events: Vec<HostEvent>,
}

impl Host {
    /// It plays `first`, then each of `rest`, and then starts over.
    pub fn new(
        options: HostOptions,
        first: RoundPlan,
        rest: Vec<RoundPlan>,
        now: Duration,
    ) -> Host {
        let mut host = Host {
            tracker: sharing::tracker(options.sharing),
            options: HostOptions { name: tidy_name(&options.name), ..options },
            rotation: [first].into_iter().chain(rest).collect(),
            now,
            next_tick: now,
            machines: Machines::default(),
            roster: Roster::default(),
            scoreboard: Scoreboard::default(),
            lobby: Lobby::default(),
            round: None,
            last_round: RoundId::default(),
            bars: Bars::default(),
            votes: Votes::default(),
            absent: Absent::default(),
            events: Vec::new(),
        };
        host.open_lobby();
        host
    }

    pub fn options(&self) -> &HostOptions {
        &self.options
    }

    /// The round that is being played or is up next, and then those after it.
    pub fn rotation(&self) -> &[RoundPlan] {
        &self.rotation
    }

    pub fn players(&self) -> impl Iterator<Item = &Player> {
        self.roster.all()
    }

    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.roster.get(id)
    }

    /// None for a bot.
    pub fn round_trip(&self, player: PlayerId) -> Option<Duration> {
        Some(self.machines.all[&self.machines.owner_of(player)?].round_trip)
    }

    /// None in the lobby.
    pub fn world(&self) -> Option<&World> {
        self.round.as_ref().map(|it| &it.world)
    }

    /// For the host's own word, such as moving a player or ending the round.
    pub fn world_mut(&mut self) -> Option<&mut World> {
        self.round.as_mut().map(|it| &mut it.world)
    }

    pub fn fill_to(&mut self, players: usize) {
        self.options.fill_to = players;
    }

    /// When [`Host::advance`] next has work.
    pub fn next_tick(&self) -> Duration {
        self.next_tick
    }

    pub fn take_output(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.machines.output)
    }

    pub fn take_events(&mut self) -> Vec<HostEvent> {
        std::mem::take(&mut self.events)
    }

    /// A machine of the same network version has connected, from an address that it has proved.
    pub fn connected(&mut self, connection: ConnectionId, address: SocketAddr, now: Duration) {
        self.machines.add(connection, address, now);
    }

    /// The transport has lost a connection.
    pub fn disconnected(&mut self, connection: ConnectionId, reason: Farewell) {
        self.forget(connection, reason);
    }

    /// Sends every machine away.
    pub fn shut_down(&mut self) {
        let connections: Vec<ConnectionId> = self.machines.all.keys().copied().collect();
        // All are told before any is forgotten, so that none hears the others leave.
        for &connection in &connections {
            self.machines.send(connection, ToClient::Goodbye(Farewell::HostClosing));
            self.machines.output.push(Output::Close(connection));
        }
        self.machines.all.clear();
    }

    pub fn received(&mut self, from: ConnectionId, packet: Packet<ToHost>, now: Duration) {
        let Some(machine) = self.machines.all.get_mut(&from) else { return };
        (self.now, machine.heard_at) = (now, now);
        let cost: usize = packet.messages().iter().map(round::cost_of).sum();
        let allowed = machine.allowance.take(cost.max(1) as f32);
        match packet {
            Packet::Stream(message) if allowed => self.on_stream(from, message),
            Packet::Stream(_) => self.send_away(from, Farewell::Misbehaved),
            Packet::Datagram(messages) if allowed => self.on_datagram(from, messages),
            Packet::Datagram(_) => {}
        }
    }

    fn on_stream(&mut self, from: ConnectionId, message: ToHost) {
        let machine = &self.machines.all[&from];
        match (message, machine.stage()) {
            (ToHost::Join(request), Stage::Connected) => self.join(from, request),
            (ToHost::Identify(hardware), Stage::Connected) => {
                self.machines
                    .all
                    .entry(from)
                    .and_modify(|it| it.identity.hardware = Some(hardware));
            }
            (ToHost::Leave(reason), _) => {
                let reason = if reason == Farewell::MissingMap { reason } else { Farewell::Quit };
                self.forget(from, reason);
                self.machines.output.push(Output::Close(from));
            }
            (ToHost::Join(_), _) | (_, Stage::Connected) => {
                self.send_away(from, Farewell::Misbehaved)
            }
            (ToHost::Choose { player, team, ready }, Stage::InLobby)
                if machine.players.contains(&player) =>
            {
                self.roster.choose(player, team, ready);
            }
            (ToHost::Loaded(round), _) => self.queue_for_round(from, round),
            (ToHost::CallVote { starter, target }, _) => self.call_vote(from, starter, target),
            (ToHost::Vote { vote, yes }, _) => self.take_ballot(from, vote, yes),
            (ToHost::Listen(on), _) => {
                self.machines.all.entry(from).and_modify(|it| it.line.listens = on);
            }
            (ToHost::Watch(player), _) => {
                self.round.iter_mut().for_each(|it| it.watch(from, player))
            }
            (ToHost::Skip(cutscene), _) => self.vote_to_skip(from, cutscene),
            (ToHost::Hits(reports), _) => {
                let taken =
                    self.round.as_mut().is_none_or(|round| round.take_reports(from, reports));
                if !taken {
                    self.send_away(from, Farewell::Misbehaved);
                }
            }
            (
                message @ (ToHost::WantMap { .. }
                | ToHost::HaveMap { .. }
                | ToHost::Request(_)
                | ToHost::Headway(_)
                | ToHost::Shares(_)),
                _,
            ) => self.on_sharing(from, message),
            // A wish that crossed the start of a round, or a kind that belongs in a datagram.
            _ => {}
        }
    }

    fn on_datagram(&mut self, from: ConnectionId, messages: Vec<ToHost>) {
        let mut stamp = None;
        for message in messages {
            let round = self.round.as_mut().filter(|it| Some(it.id) == stamp);
            match (message, round) {
                (ToHost::Round(id), _) => stamp = Some(id),
                (ToHost::Pong(number), _) => {
                    self.machines.all.entry(from).and_modify(|it| it.pong(number, self.now));
                }
                (ToHost::Speak { key, frame }, _) => self.relay(from, key, frame),
                (ToHost::Inputs(run), Some(round)) => round.take_inputs(from, &run),
                (ToHost::Acknowledge(acknowledgement), Some(round)) => {
                    round.acknowledge(from, acknowledgement)
                }
                _ => {}
            }
        }
    }

    /// Runs the ticks that are due.
    pub fn advance(&mut self, now: Duration) {
        self.now = now;
        let due = ticks_due(&mut self.next_tick, now);
        if let Some(round) = self.round.as_mut().filter(|_| due > MOST_CATCH_UP) {
            round.allow_for_stall(due - MOST_CATCH_UP);
        }
        for _ in 0..due.min(MOST_CATCH_UP) {
            self.tick();
        }
    }

    fn tick(&mut self) {
        self.machines.refill();
        self.drop_the_silent();
        self.balance_bots();
        if self.round.is_none() {
            self.run_lobby();
        }
        self.send_roster_changes();
        self.open_zone();
        self.admit_from_queue();
        self.run_round();
        self.change_zone();
        self.follow_speakers();
        self.run_vote();
        self.upload();
        // A machine in the round has had its ping with its snapshot.
        for (&to, machine) in &mut self.machines.all {
            let ping = machine.ping_due(self.now).map(|it| Packet::Datagram(vec![it]));
            self.machines.output.extend(ping.map(|it| Output::Send(to, it)));
        }
    }

    fn send_roster_changes(&mut self) {
        let changed = self.roster.take_changes();
        if !changed.is_empty() {
            self.machines.broadcast(&ToClient::Players(changed));
        }
    }

    fn run_round(&mut self) {
        let Some(round) = self.round.as_mut().filter(|it| !it.is_waiting()) else { return };
        let was_over = round.is_over();
        round.count_time_played(&mut self.machines);
        round.play(&mut self.machines, &mut self.events);
        let outcome = round.world.outcome().filter(|_| !was_over);
        self.scoreboard.update(&round.world, &self.roster, &mut self.machines, outcome.is_some());
        if let Some(outcome) = outcome {
            self.machines.broadcast(&ToClient::RoundEnded(outcome));
        }
        let actors =
            round.world.scene().living().filter(|it| it.appearance.player.is_none()).count();
        let crowd = (self.roster.len() + actors).min(MAX_PLAYERS);
        let bandwidth = self.options.bandwidth.unwrap_or(usual_bandwidth(crowd));
        round.send_states(&mut self.machines, bandwidth, self.now);
        if round.has_been_shown() {
            self.next_round();
        }
    }
}
