//! Compares the host's world with what each client shows. It asks the netcode for no opinion of itself.

mod histogram;
mod teleports;
mod truth;

use std::collections::BTreeSet;
use std::time::Duration;

use redoubt_netcode::{Client, ClientEvent, HostEvent, Verdict};
use redoubt_protocol::{ObjectId, PlayerId, TICKS_PER_SECOND, Tick};
use redoubt_world::{Cue, Deed, Event, Scene, UnitView, World};

use self::histogram::Histogram;
use self::teleports::Teleports;
use self::truth::Truth;
use crate::{Machine, Report};

/// How far from its resting place an object hangs.
const HANGING: f32 = 0.5;
/// Objects are looked over once in this many ticks. One that hangs for less would go unseen anyway.
const HANGING_EVERY: u32 = TICKS_PER_SECOND / 10;

#[derive(Default)]
pub(crate) struct Observer {
    pub(crate) rounds_ended: u32,
    counts: Report,
    truth: Truth,
    teleports: Teleports,
    view_errors: Histogram,
    tick_times: Histogram,
    /// Each counts once for each machine and each time that it came to rest.
    hanging: BTreeSet<(usize, ObjectId, Tick)>,
}

impl Observer {
    pub(crate) fn host_event(&mut self, event: &HostEvent, world: Option<&World>) {
        let counts = &mut self.counts;
        match event {
            HostEvent::LobbyOpened | HostEvent::RoundStarted | HostEvent::ZoneStarted(_) => {
                (self.truth, self.teleports, self.hanging) = Default::default();
            }
            HostEvent::Judged { verdict, .. } => {
                counts.hit_reports += 1;
                if let Verdict::Refused(refusal) = verdict {
                    counts.hit_reports_refused += 1;
                    *counts.refusals.entry(refusal.name().to_owned()).or_default() += 1;
                }
            }
            HostEvent::World(Event::Attacked { attack, .. }) => {
                counts.throws_host += u64::from(matches!(attack.deed, Deed::Threw(_)));
            }
            HostEvent::World(Event::Killed(blow)) => {
                counts.deaths += 1;
                counts.kills +=
                    u64::from(blow.killer.is_some() && blow.killer != blow.victim_player);
            }
            HostEvent::World(Event::Teleported { unit, pads, .. }) => {
                counts.teleports += 1;
                self.teleports.note(*unit, *pads, world.map(World::tick).unwrap_or_default());
            }
            HostEvent::World(Event::Ended(_)) => self.rounds_ended += 1,
            _ => {}
        }
    }

    pub(crate) fn host_tick(&mut self, world: Option<&World>, took: Duration) {
        let Some(world) = world else { return };
        self.truth.record(world);
        self.counts.teleport_bounces += self.teleports.settle(&self.truth);
        if world.outcome().is_none() {
            self.tick_times.add(took.as_secs_f64() * 1000.0);
        }
    }

    pub(crate) fn client_event(&mut self, event: &ClientEvent, own: &[PlayerId]) {
        match event {
            ClientEvent::Cue(Cue::Attack(attack))
                if attack.by.player.is_some_and(|it| own.contains(&it)) =>
            {
                self.counts.throws_client += u64::from(matches!(attack.deed, Deed::Threw(_)));
            }
            ClientEvent::Cue(Cue::Died { blow: None, .. }) => self.counts.deaths_without_blow += 1,
            _ => {}
        }
    }

    pub(crate) fn client_step(&mut self, machine: usize, client: &Client) {
        let Some((scene, moment)) = client.scene().zip(client.showing()) else { return };
        let mut shown: Vec<&UnitView> = scene.units.iter().collect();
        shown.sort_by_key(|it| it.id);
        let is_other = |unit: &UnitView| {
            unit.appearance.player.is_none_or(|it| !client.game().own.contains(&it))
        };
        for (unit, place) in self.truth.places(moment).filter(|it| is_other(it.0)) {
            // A player who is not shown at all is as far off as can be.
            let found = shown.binary_search_by_key(&unit.id, |it| it.id).ok();
            self.view_errors
                .add(found.map_or(f32::INFINITY, |it| shown[it].position.distance(place)).into());
        }
        self.teleports.watch(machine, scene, self.truth.now);
        if self.truth.now.0.is_multiple_of(HANGING_EVERY) {
            self.look_for_hanging(machine, scene);
        }
    }

    fn look_for_hanging(&mut self, machine: usize, scene: &Scene) {
        for object in &scene.objects {
            if let Some((place, since)) = self.truth.settled(object.id)
                && object.body.position.distance(place) > HANGING
                && self.hanging.insert((machine, object.id, since))
            {
                self.counts.hanging_bodies += 1;
            }
        }
    }

    pub(crate) fn report(&self, machines: &[Machine]) -> Report {
        let kbit =
            |it: &Machine| it.down.bytes as f64 * 0.008 / it.connected_for.as_secs_f64().max(1.0);
        Report {
            view_error_p50_m: self.view_errors.quantile(0.5),
            view_error_p95_m: self.view_errors.quantile(0.95),
            host_tick_p99_ms: self.tick_times.quantile(0.99),
            down_kbit_per_client: (machines.iter().map(kbit).fold(0.0, f64::max) * 10.0).round()
                / 10.0,
            disconnects: machines.iter().map(|it| it.disconnects).sum(),
            ..self.counts.clone()
        }
    }
}
