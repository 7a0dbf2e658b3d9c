//! The observer of co-op. It goes by the host's scenes and the clients', and not by the campaign's word.

use std::time::Duration;

use glam::Vec3;
use redoubt_campaign::News;
use redoubt_netcode::HostEvent;
use redoubt_protocol::{Grant, Outcome, PlayerId, Seat, SeatRole, TICKS_PER_SECOND, Tick, ZoneId};
use redoubt_world::{Event, Level, PLAYERS_SIDE, Scene, UnitView, World};

use super::absences::Absences;
use super::enemies::{Enemies, has_footing};
use super::{Attempt, Report};
use crate::Session;

/// From a spawn to the teammate whom it is beside, and so much more for each player of a crowd.
/// Nobody appears on a bridge that can move, so it is as far as from the middle of one to its end.
const BESIDE: f32 = 11.0;
const BESIDE_PER_PLAYER: f32 = 0.2;
/// The team comes in about one point for this long, with no teammate who has landed yet.
const ARRIVING_TICKS: u32 = 3 * TICKS_PER_SECOND / 2;
/// From a crossing to the switch, the screen may fade for this long.
const CROSSING_TICKS: u32 = 3 * TICKS_PER_SECOND;
const ABSENCES_EVERY: u32 = TICKS_PER_SECOND / 2;

pub struct Watch {
    report: Report,
    level: Attempt,
    level_began: Duration,
    hosts_players: Vec<PlayerId>,
    round: Round,
}

#[derive(Default)]
struct Round {
    /// At the last look.
    tick: Option<Tick>,
    zone: ZoneId,
    scene: Scene,
    /// Where its first player spawned.
    arrival: Option<Vec3>,
    /// Since a player first lived in it.
    ticks_played: u32,
    /// When a player of the host's last stood in an exit, or none of them lived.
    could_switch_at: Option<Tick>,
    is_reverting: bool,
    enemies: Enemies,
    absences: Absences,
}

impl Watch {
    /// The first machine is the host's own. From now on the watch takes the session's events.
    pub fn new(session: &mut Session) -> Watch {
        session.keeps_events = true;
        Watch {
            report: Report::default(),
            level: Attempt::default(),
            level_began: session.now(),
            hosts_players: session
                .machines
                .first()
                .map(|it| it.players().to_vec())
                .unwrap_or_default(),
            round: Round::default(),
        }
    }

    /// Call it at least once a tick.
    pub fn look(&mut self, session: &mut Session) {
        session.client_events.clear();
        let events = std::mem::take(&mut session.host_events);
        let Some(world) = session.host.world() else { return };
        let players = session.host.players().count();
        events.iter().for_each(|it| self.note(it, world, players));
        let round = &mut self.round;
        if round.tick.replace(world.tick()) == Some(world.tick()) {
            return;
        }
        round.zone = world.level().zone_id();
        round.scene.clone_from(world.scene());
        let has_begun = round.ticks_played > 0 || round.scene.living().any(is_player);
        round.ticks_played += u32::from(has_begun);
        round.enemies.look(world, &mut self.report);
        let in_exit = |unit: &UnitView| is_by_an_exit(world.level(), unit.centre(), 1.5);
        let mut own =
            self.hosts_players.iter().filter_map(|&it| world.scene().unit_of(it)).peekable();
        if own.peek().is_none() || own.any(in_exit) {
            round.could_switch_at = round.tick;
        }
        if world.tick().0.is_multiple_of(ABSENCES_EVERY) {
            let machines = session.machines.iter().enumerate();
            round
                .absences
                .look(world, machines.filter_map(|(index, it)| Some((index, it.client.as_ref()?))));
        }
    }

    fn note(&mut self, event: &HostEvent, world: &World, players: usize) {
        match event {
            HostEvent::World(Event::Granted { player, grant: Grant::Spawn { position, .. } }) => {
                self.report.respawns += 1;
                let reach = BESIDE + BESIDE_PER_PLAYER * players as f32;
                let is_safe = self.round.is_safe(*player, (*position).into(), reach, world.level());
                self.report.unsafe_respawns += u64::from(!is_safe);
            }
            HostEvent::World(Event::Killed(blow)) => {
                self.level.deaths += u64::from(blow.victim_player.is_some())
            }
            HostEvent::Campaign(News::Ordered { count, .. }) => self.round.enemies.order(*count),
            HostEvent::Campaign(News::Reverted) => self.round.is_reverting = true,
            HostEvent::Campaign(News::ScriptFailed(error)) => {
                self.report.script_errors.push(error.to_string())
            }
            HostEvent::ZoneStarted(_) => {
                let Round { tick, could_switch_at, is_reverting, .. } = self.round;
                let could = tick
                    .zip(could_switch_at)
                    .is_some_and(|(now, at)| now.since(at) <= CROSSING_TICKS);
                self.level.reverts += u64::from(is_reverting);
                self.report.zone_switches += u64::from(!is_reverting);
                self.report.zone_switches_by_clients += u64::from(!is_reverting && !could);
                self.close_round();
            }
            _ => {}
        }
    }

    fn close_round(&mut self) {
        let Round { enemies, absences, .. } = std::mem::take(&mut self.round);
        self.report.enemies_left_out += enemies.left_out();
        self.report.objects_missing_on_clients += absences.count();
    }

    /// When the level has ended, or its time is up.
    pub fn close_level(&mut self, session: &Session) {
        let world = session.host.world();
        let is_finished = world.and_then(World::outcome) == Some(Outcome::Team(PLAYERS_SIDE));
        self.report.levels_finished += u64::from(is_finished);
        self.report.levels.push(Attempt {
            name: session.host.rotation()[0].arena.name().to_owned(),
            seconds: (session.now() - std::mem::replace(&mut self.level_began, session.now()))
                .as_secs(),
            stopped_at: world.filter(|_| !is_finished).map(|it| standing_of(it, session)),
            ..std::mem::take(&mut self.level)
        });
        self.close_round();
    }

    pub fn report(self, session: &Session) -> Report {
        let crate::Report {
            hit_reports,
            hit_reports_refused,
            host_tick_p99_ms,
            down_kbit_per_client,
            disconnects,
            ..
        } = session.report();
        Report {
            hit_reports,
            hit_reports_refused,
            host_tick_p99_ms,
            down_kbit_per_client,
            disconnects,
            ..self.report
        }
    }
}

impl Round {
    /// The campaign chose the place by the scene of the last look.
    fn is_safe(&mut self, player: PlayerId, feet: Vec3, reach: f32, level: &Level) -> bool {
        let (scene, arrival) = (&self.scene, *self.arrival.get_or_insert(feet));
        let is_driven_by_ai = |seat: Seat| {
            scene.rider(Seat { role: SeatRole::Driver, ..seat }).is_some_and(|it| !is_player(it))
        };
        let is_fit = |unit: &UnitView| {
            !unit.flags.airborne
                && !unit.seat.is_some_and(is_driven_by_ai)
                && !is_by_an_exit(level, unit.position, 0.0)
                && !level.is_lost(unit.position)
        };
        let mut teammates =
            scene.living().filter(|it| it.appearance.player.is_some_and(|it| it != player));
        let is_beside = |point: Vec3| point.distance(feet) < reach;
        let with_the_first = self.ticks_played <= ARRIVING_TICKS && is_beside(arrival);
        has_footing(level, feet)
            && (with_the_first || teammates.any(|it| is_fit(it) && is_beside(it.position)))
    }
}

fn is_player(unit: &UnitView) -> bool {
    unit.appearance.player.is_some()
}

fn is_by_an_exit(level: &Level, point: Vec3, reach: f32) -> bool {
    level.zone().exits.iter().any(|it| point.distance(point.clamp(it.min, it.max)) <= reach)
}

/// For whoever has to find out why the bots got no further.
fn standing_of(world: &World, session: &Session) -> String {
    /// More would not fit a screen.
    const LISTED: usize = 6;
    let places = |is_wanted: fn(&UnitView) -> bool| {
        let all: Vec<String> = world
            .scene()
            .living()
            .filter(|it| is_wanted(it))
            .map(|it| format!("{:.0}", it.position))
            .collect();
        format!("{}: {}", all.len(), all[..all.len().min(LISTED)].join(" "))
    };
    let objective = session.host.show().and_then(|it| it.objective.as_ref());
    let objective = objective
        .map_or("no objective".to_owned(), |it| format!("{:?} ({:.0?})", it.text, it.goal));
    let players = places(is_player);
    let enemies = places(|it| it.appearance.team != Some(PLAYERS_SIDE));
    format!(
        "{} at {objective}\n    players {players}\n    enemies {enemies}",
        world.level().zone().name
    )
}
