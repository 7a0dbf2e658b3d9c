//! One round: the world, and the machines and bots that play in it.

mod commands;
mod feed;
mod history;
mod news;
mod referee;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use redoubt_bots::{Bot, Duty, Senses, Skill};
use redoubt_campaign::Member;
use redoubt_protocol::{
    Acknowledgement, Command, ConnectionId, GameMode, HitReport, InputRun, Player, PlayerId,
    RoundId, Step, TICKS_PER_SECOND, Team, Tick, ToClient, ToHost,
};
use redoubt_world::{Entrant, Event, World};

use self::commands::Commands;
use self::feed::{Feed, Source, Stillness};
use self::history::History;
use self::news::{Audience, News};
use self::referee::Referee;
pub use self::referee::{Refusal, Verdict};
use super::coop::Coop;
use super::machines::Machines;
use super::{Arena, HostEvent};
use crate::{TICK, TIMEOUT};

/// How long the final scores stay up.
const AFTERMATH_TICKS: u32 = 8 * TICKS_PER_SECOND;
/// Four explosions in the midst of a full game make this many.
const MOST_WAITING_REPORTS: usize = 1024;
/// A report waits this long for its command, which comes by another road.
const REPORT_PATIENCE: u32 = 2 * TICKS_PER_SECOND;

pub(super) struct Round {
    pub(super) id: RoundId,
    pub(super) world: World,
    pub(super) coop: Option<Coop>,
    /// Machines that have loaded it, and have yet to enter.
    pub(super) queue: VecDeque<ConnectionId>,
    arena: Arc<Arena>,
    seed: u64,
    guests: BTreeMap<ConnectionId, Guest>,
    bots: BTreeMap<PlayerId, (Bot, Option<Team>)>,
    history: History,
    stillness: Stillness,
    referee: Referee,
    news: News,
    ended_at: Option<Tick>,
}

/// A machine that has entered.
struct Guest {
    players: Vec<Commands>,
    /// Each with the tick at which it came.
    reports: VecDeque<(HitReport, Tick)>,
    feed: Feed,
    watched: Option<PlayerId>,
}

/// What a message takes from its machine's allowance.
pub(super) fn cost_of(message: &ToHost) -> usize {
    match message {
        ToHost::Hits(reports) => 1 + reports.len(),
        // These make the host tell everyone.
        ToHost::Choose { .. } | ToHost::CallVote { .. } => 40,
        _ => 1,
    }
}

impl Round {
    pub(super) fn new(id: RoundId, arena: Arc<Arena>, world: World, seed: u64) -> Round {
        Round {
            id,
            referee: Referee::new(world.level().clone()),
            world,
            coop: None,
            queue: VecDeque::new(),
            arena,
            seed,
            guests: BTreeMap::new(),
            bots: BTreeMap::new(),
            history: History::default(),
            stillness: Stillness::default(),
            news: News::default(),
            ended_at: None,
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.ended_at.is_some()
    }

    /// Whether it stands still for machines that are loading.
    pub(super) fn is_waiting(&self) -> bool {
        self.coop.as_ref().is_some_and(Coop::is_waiting)
    }

    /// Whether it is over, and its final scores have been up for long enough.
    pub(super) fn has_been_shown(&self) -> bool {
        self.ended_at.is_some_and(|at| self.world.tick().since(at) >= AFTERMATH_TICKS)
    }

    /// Whether a player has let a grant wait as long as a silent machine may be silent.
    pub(super) fn has_waited_out(&self, player: PlayerId) -> bool {
        u64::from(self.world.grant_wait(player) / TICKS_PER_SECOND) > TIMEOUT.as_secs()
    }

    pub(super) fn add_bot(&mut self, player: &Player, skill: Skill) {
        let Player { id, team, .. } = *player;
        self.world.add_player(id, Entrant { skin: player.profile.skin, team, hosted: true });
        self.bots.insert(id, (Bot::new(skill, self.seed << 8 | u64::from(id.0)), team));
    }

    /// Returns the messages that tell the machine so, and how things stand.
    pub(super) fn admit(&mut self, connection: ConnectionId, players: &[&Player]) -> Vec<ToClient> {
        for player in players {
            let entrant = Entrant { skin: player.profile.skin, team: player.team, hosted: false };
            self.world.add_player(player.id, entrant);
        }
        let players = players.iter().map(|it| Commands::new(it.id)).collect();
        self.guests.insert(
            connection,
            Guest { players, reports: VecDeque::new(), feed: Feed::default(), watched: None },
        );
        let level = self.world.level();
        let mut messages =
            vec![ToClient::Entered { tick: self.world.tick(), broken: level.broken().collect() }];
        let devices: Vec<_> = level.devices().map(|(id, _, it)| (id, it.state)).collect();
        messages.extend((!devices.is_empty()).then_some(ToClient::Devices(devices)));
        messages.extend(self.coop.as_ref().map(|it| ToClient::Show(Box::new(it.show.clone()))));
        messages
    }

    pub(super) fn watch(&mut self, from: ConnectionId, player: Option<PlayerId>) {
        // In any other game it would show where an enemy is.
        let player = player.filter(|_| self.world.rules().mode == GameMode::Coop);
        self.guests.entry(from).and_modify(|it| it.watched = player);
    }

    pub(super) fn dismiss(&mut self, connection: ConnectionId) {
        self.guests.remove(&connection);
        self.queue.retain(|&it| it != connection);
    }

    pub(super) fn remove_player(&mut self, player: PlayerId) {
        self.world.remove_player(player);
        self.referee.forget(player);
        self.bots.remove(&player);
    }

    pub(super) fn take_inputs(&mut self, from: ConnectionId, run: &InputRun) {
        let mut players = self.guests.get_mut(&from).into_iter().flat_map(|it| &mut it.players);
        if let Some(commands) = players.find(|it| it.player == run.player) {
            commands.take(run);
        }
    }

    pub(super) fn acknowledge(&mut self, from: ConnectionId, acknowledgement: Acknowledgement) {
        self.guests.entry(from).and_modify(|it| it.feed.acknowledge(acknowledgement));
    }

    /// Returns false if the machine has more waiting than any honest one.
    pub(super) fn take_reports(&mut self, from: ConnectionId, reports: Vec<HitReport>) -> bool {
        // Reports from the round before come ahead of the machine's word that it has loaded this one.
        let Some(guest) = self.guests.get_mut(&from) else { return true };
        guest.reports.extend(reports.into_iter().map(|it| (it, self.world.tick())));
        guest.reports.len() <= MOST_WAITING_REPORTS
    }

    pub(super) fn allow_for_stall(&mut self, ticks: u32) {
        self.guests.values_mut().flat_map(|it| &mut it.players).for_each(|it| it.allow_for(ticks));
    }

    pub(super) fn count_time_played(&self, machines: &mut Machines) {
        for &connection in self.guests.keys() {
            machines.all.entry(connection).and_modify(|it| it.played += TICK);
        }
    }

    /// One tick of the world.
    pub(super) fn play(&mut self, machines: &mut Machines, events: &mut Vec<HostEvent>) {
        self.news.next_tick(self.world.tick() + 1);
        for commands in self.guests.values_mut().flat_map(|it| &mut it.players) {
            commands.run(&mut self.world);
        }
        self.run_bots();
        self.pass_on_events(machines, events);
        self.judge_reports(events);
        self.run_campaign(machines, events);
        self.world.step();
        self.pass_on_events(machines, events);
        self.history.record(self.world.tick(), self.world.scene());
    }

    fn run_campaign(&mut self, machines: &mut Machines, events: &mut Vec<HostEvent>) {
        // So that it hears of what this tick's reports have killed and broken.
        self.pass_on_events(machines, events);
        let Some(coop) = &mut self.coop else { return };
        let bots =
            self.bots.keys().map(|&player| Member { player, machine: None, is_hosts: false });
        let guests = self.guests.keys().filter_map(|it| machines.all.get(it)).flat_map(|it| {
            it.players.iter().map(|&player| Member {
                player,
                machine: it.id,
                is_hosts: it.is_hosts,
            })
        });
        let party: Vec<Member> = guests.chain(bots).collect();
        let navigation = self.arena.navigation_of(self.world.level());
        let messages = coop.take_turn((&mut self.world, navigation), &party, events);
        self.tell_guests(machines, messages);
    }

    fn run_bots(&mut self) {
        let show = self.coop.as_ref().map(|it| &it.show);
        let stands_still = self.ended_at.is_some() || show.is_some_and(|it| it.cutscene.is_some());
        for (&player, (bot, team)) in &mut self.bots {
            let world = &mut self.world;
            let pawn = world.pawn(player).map(|it| it.1);
            bot.set_duty(show.map_or(Duty::Match, |it| Duty::of(world.rules().mode, it)));
            let input = match pawn {
                Some(pawn) if stands_still => {
                    redoubt_protocol::Input { aim: pawn.aim, ..Default::default() }
                }
                _ => bot.think(&Senses {
                    player,
                    team: *team,
                    pawn,
                    level: world.level(),
                    scene: world.scene(),
                    navigation: self.arena.navigation_of(world.level()),
                }),
            };
            let command = Command { input, grants: world.grants_offered(player) };
            world.command(player, Step(world.tick().0), &command);
        }
    }

    fn judge_reports(&mut self, events: &mut Vec<HostEvent>) {
        let now = self.world.tick();
        for Guest { players, reports, .. } in self.guests.values_mut() {
            let commands_of =
                |report: &HitReport| players.iter().find(|it| it.player == report.shooter);
            let is_due = |(report, came): &mut (HitReport, Tick)| {
                commands_of(report).is_none_or(|it| report.step + report.flight.into() <= it.step)
                    || now.since(*came) > REPORT_PATIENCE
            };
            while let Some((report, _)) = reports.pop_front_if(is_due) {
                let Some(commands) = commands_of(&report) else {
                    events.push(HostEvent::Judged {
                        report,
                        verdict: Verdict::Refused(Refusal::NotItsPlayer),
                    });
                    continue;
                };
                let verdict = self.referee.judge(&report, &mut self.world, &self.history);
                let out_of_step = matches!(
                    verdict,
                    Verdict::Refused(Refusal::NoSuchAttack | Refusal::WrongWeapon)
                );
                if out_of_step && report.step > commands.doubted_until {
                    self.world.distrust_hands(report.shooter);
                }
                events.push(HostEvent::Judged { report, verdict });
            }
        }
    }

    fn pass_on_events(&mut self, machines: &mut Machines, events: &mut Vec<HostEvent>) {
        let (now, mut broken) = (self.world.tick(), Vec::new());
        let (mut for_all, mut devices) = (Vec::new(), BTreeMap::new());
        for event in self.world.take_events() {
            match event {
                Event::Granted { player, grant } if !self.bots.contains_key(&player) => {
                    // After the blows so far, so that no client hears of a spawn before the death.
                    self.tell_guests(machines, std::mem::take(&mut for_all));
                    if let Some(owner) = machines.owner_of(player) {
                        machines.send(owner, ToClient::Grant { player, grant });
                    }
                }
                Event::Attacked { player, attack, jostled } if !self.bots.contains_key(&player) => {
                    self.referee.note_attack(player, attack, jostled, now);
                }
                Event::Killed(blow) => for_all.push(ToClient::Killed(blow)),
                Event::Broke(id) => {
                    self.referee.note_break(id, now);
                    broken.push(id);
                }
                Event::Device(id, state) => {
                    self.referee.note_device(id, state, now);
                    devices.insert(id, state);
                }
                Event::Ended(_) => self.ended_at = Some(now),
                _ => {}
            }
            self.news.note(&event);
            self.coop.iter_mut().for_each(|it| it.events.push(event));
            events.push(HostEvent::World(event));
        }
        for_all.extend(
            (!devices.is_empty()).then(|| ToClient::Devices(devices.into_iter().collect())),
        );
        for_all.extend((!broken.is_empty()).then_some(ToClient::Broken(broken)));
        self.tell_guests(machines, for_all);
    }

    fn tell_guests(&self, machines: &mut Machines, messages: Vec<ToClient>) {
        for message in messages {
            self.guests.keys().for_each(|&to| machines.send(to, message.clone()));
        }
    }

    /// Sends each machine its datagrams for the tick just played. `bandwidth` is in kbit/s.
    pub(super) fn send_states(&mut self, machines: &mut Machines, bandwidth: u32, now: Duration) {
        let Some(mut source) =
            Source::new(self.id, &self.world, &self.history, &mut self.stillness, bandwidth)
        else {
            return;
        };
        let cutscene = self.coop.as_ref().and_then(|it| it.show.cutscene);
        for (&to, guest) in &mut self.guests {
            let Some(machine) = machines.all.get_mut(&to) else { continue };
            let audience =
                Audience::of(&machine.players, guest.watched, self.world.scene()).at(cutscene);
            let mut first: Vec<ToClient> =
                guest.players.iter().filter_map(|it| news::correction(&self.world, it)).collect();
            first.extend(self.news.for_audience(&audience));
            first.extend(machine.ping_due(now));
            for datagram in
                guest.feed.datagrams(&mut source, &audience, first, machine.take_stream_bytes())
            {
                machines.send_datagram(to, datagram);
            }
        }
    }
}
