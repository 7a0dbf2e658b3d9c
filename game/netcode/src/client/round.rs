//! A round as a client has it: the host's world a moment ago, with its own players in the present.

use std::time::Duration;

use redoubt_protocol::{
    Appearance, Input, Item, MAX_BATCH, MAX_OBJECTS, Moment, ObjectFlags, ObjectId, ObjectKind,
    Packet, PlayerId, RoundId, SeatRole, Snapshot, Tick, ToClient, ToHost, Vitals,
};
use redoubt_world::{Cue, Level, ObjectView, Obstacles, Pawn, Scene, Stance, seat_position};

use super::clock::{Arrival, Clock};
use super::local::{Local, Stage};
use super::receipts::Receipts;
use super::replica::Replica;
use super::{ClientEvent, Game, Outbox, Phase, Sight};
use crate::{MOST_CATCH_UP, TICK, ticks_due};

/// Until the host's first state of a new unit.
const UNHURT: Vitals = Vitals { health: 100, shield: 100, overshield: 0 };

pub(super) struct Round {
    pub(super) id: RoundId,
    pub(super) level: Level,
    pub(super) scene: Scene,
    pub(super) showing: Moment,
    pub(super) next_step: Duration,
    clock: Clock,
    receipts: Receipts,
    replica: Replica,
    locals: Vec<Local>,
}

impl Round {
    pub(super) fn new(
        id: RoundId,
        level: Level,
        own: &[PlayerId],
        tick: Tick,
        now: Duration,
    ) -> Round {
        Round {
            id,
            level,
            scene: Scene::default(),
            showing: tick.into(),
            next_step: now,
            clock: Clock::new(tick, now),
            receipts: Receipts::default(),
            replica: Replica::default(),
            locals: own.iter().copied().map(Local::new).collect(),
        }
    }

    pub(super) fn pawn(&self, player: PlayerId) -> Option<&Pawn> {
        Some(&self.locals.iter().find(|it| it.player == player)?.life.as_ref()?.pawn)
    }

    fn local(&mut self, player: Option<PlayerId>) -> Option<&mut Local> {
        self.locals.iter_mut().find(|it| Some(it.player) == player)
    }

    pub(super) fn on_stream(
        &mut self,
        message: ToClient,
        game: &Game,
        now: Duration,
        out: &mut Outbox,
    ) {
        match message {
            ToClient::Grant { player, grant } => {
                let skin = game.players.get(&player).map(|it| it.profile.skin).unwrap_or_default();
                if let Some(local) = self.locals.iter_mut().find(|it| it.player == player) {
                    local.take(grant, skin, (&self.level, &self.replica), &mut out.events);
                }
            }
            ToClient::Broken(ids) => {
                let newly = ids.into_iter().filter(|&id| self.level.shatter(id));
                out.events.extend(newly.map(|id| ClientEvent::Cue(Cue::Broke(id))));
            }
            ToClient::Devices(states) => {
                states.into_iter().for_each(|it| self.level.set_device(it.0, it.1))
            }
            ToClient::Killed(_) => self.on_datagram(message, now, out),
            _ => {}
        }
    }

    pub(super) fn on_datagram(&mut self, message: ToClient, now: Duration, out: &mut Outbox) {
        match message {
            ToClient::Snapshot(snapshot) => self.on_snapshot(&snapshot, now, out),
            ToClient::Correction(correction) if self.clock.has_come(correction.tick, now) => {
                self.local(Some(correction.player))
                    .into_iter()
                    .for_each(|it| it.note_correction(correction));
            }
            ToClient::Effects { tick, damage, explosions } if self.clock.has_come(tick, now) => {
                // Damage is shown at once, since a shooter waits for it.
                out.events.extend(damage.into_iter().map(|it| ClientEvent::Cue(Cue::Damage(it))));
                explosions.into_iter().for_each(|it| self.replica.schedule(tick, it));
            }
            ToClient::Killed(blow) => {
                if self.replica.deaths.note_blow(blow, now)
                    && let Some(local) = self.local(blow.victim_player)
                {
                    local.life.take_if(|life| life.unit.is_none_or(|unit| unit == blow.victim));
                }
            }
            _ => {}
        }
    }

    fn on_snapshot(&mut self, snapshot: &Snapshot, now: Duration, out: &mut Outbox) {
        match self.clock.arrived(snapshot.tick, now) {
            Arrival::Likely => {}
            Arrival::Outlandish => return,
            Arrival::Reset => {
                self.replica.forget_after(snapshot.tick);
                self.locals.iter_mut().for_each(Local::restart_corrections);
            }
        }
        let vitals_of = |replica: &Replica, local: &Local| {
            replica.units.newest(local.unit()).map(|it| it.vitals)
        };
        let before: Vec<_> = self.locals.iter().map(|it| vitals_of(&self.replica, it)).collect();
        self.receipts.note(snapshot.sequence);
        self.replica.read(snapshot);
        for (local, before) in self.locals.iter_mut().zip(before) {
            let Some(newest) = self.replica.units.newest(local.unit()) else { continue };
            let (before, after) = (before.unwrap_or(UNHURT), newest.vitals);
            let gains = [
                (Item::Health, after.health > before.health),
                (Item::Overshield, after.overshield > before.overshield),
            ];
            let items = gains.into_iter().filter(|it| it.1);
            out.events.extend(
                items.map(|(item, _)| {
                    ClientEvent::Cue(Cue::PickedUp { player: local.player, item })
                }),
            );
            if !newest.flags.alive {
                local.life = None;
            }
        }
    }

    pub(super) fn advance(
        &mut self,
        now: Duration,
        game: &Game,
        mut controls: impl FnMut(&Sight) -> Input,
        out: &mut Outbox,
    ) {
        self.showing = self.clock.showing(now);
        self.replica.show(self.showing, now, &game.own, &mut self.scene, &mut out.events);
        for _ in 0..ticks_due(&mut self.next_step, now).min(MOST_CATCH_UP) {
            self.put_in_own(game, None);
            self.place_devices(1.0);
            self.step(game, &mut controls, out);
        }
        let left = self.next_step.saturating_sub(now).as_secs_f32() / TICK.as_secs_f32();
        self.put_in_own(game, Some(1.0 - left.min(1.0)));
        self.place_devices(-left.min(1.0));
    }

    /// Devices are where the machine's own player meets them, or a lift would leave its rider behind.
    fn place_devices(&mut self, steps_on: f32) {
        let own = self.locals.iter().find_map(Local::host_time);
        self.level.set_time(own.map_or(self.showing.ticks(), |it| it + f64::from(steps_on)));
    }

    fn step(&mut self, game: &Game, controls: &mut impl FnMut(&Sight) -> Input, out: &mut Outbox) {
        let (level, scene, obstacles) = (&self.level, &self.scene, &Obstacles::of(&self.scene));
        let stage = Stage { level, scene, obstacles, showing: self.showing };
        let (mut datagram, mut reports) = (vec![ToHost::Round(self.id)], Vec::new());
        for (index, local) in self.locals.iter_mut().enumerate() {
            let (player, pawn) = (local.player, local.life.as_ref().map(|it| &it.pawn));
            let mut input =
                controls(&Sight { index, player, team: game.team_of(player), pawn, level, scene });
            if game.phase != Phase::Playing || game.show.cutscene.is_some() {
                input = Input { aim: input.aim, ..Input::default() };
            }
            datagram.push(ToHost::Inputs(local.step(input, &stage, &mut reports, &mut out.events)));
        }
        datagram.extend(self.receipts.acknowledgement().map(ToHost::Acknowledge));
        out.packets.push(Packet::Datagram(datagram));
        out.packets
            .extend(reports.chunks(MAX_BATCH).map(|it| Packet::Stream(ToHost::Hits(it.to_vec()))));
    }

    /// Puts the machine's own players, their vehicles and their missiles in the scene: exactly as
    /// predicted, or smoothly at `share` of the way through a step.
    fn put_in_own(&mut self, game: &Game, share: Option<f32>) {
        let scene = &mut self.scene;
        scene.units.retain(|unit| unit.appearance.player.is_none_or(|it| !game.own.contains(&it)));
        scene.objects.retain(|it| it.thrower.is_none());
        for local in &self.locals {
            scene.objects.extend(missiles_of(local, share.unwrap_or(1.0)));
            let Some(life) = &local.life else { continue };
            let mut pawn = life.pawn;
            pawn.stance =
                share.map_or(pawn.stance, |share| life.prediction.shown(pawn.stance, share));
            if let Stance::Seated(ride) = pawn.stance
                && ride.seat.role == SeatRole::Driver
                && let Some(vehicle) =
                    scene.objects.iter_mut().find(|it| it.id == ride.seat.vehicle)
            {
                (vehicle.body, vehicle.flags.light_on) = (ride.body, pawn.light_on);
            }
            let (newest, player) =
                (self.replica.units.newest(local.unit()), game.players.get(&local.player));
            let appearance = Appearance {
                player: Some(local.player),
                team: player.and_then(|it| it.team),
                skin: player.map(|it| it.profile.skin).unwrap_or_default(),
                ..Appearance::default()
            };
            let mut view =
                pawn.view(local.unit(), newest.map_or(UNHURT, |it| it.vitals), appearance);
            view.flags.flashing = newest.is_some_and(|it| it.flags.flashing);
            scene.units.push(view);
        }
        for unit in &mut scene.units {
            let vehicle =
                unit.seat.and_then(|seat| scene.objects.iter().find(|it| it.id == seat.vehicle));
            if let Some((seat, vehicle)) = unit.seat.zip(vehicle)
                && let Some(kind) = vehicle.vehicle_kind()
            {
                (unit.position, unit.velocity) =
                    (seat_position(kind, &vehicle.body, seat.role), vehicle.body.velocity);
            }
        }
    }
}

/// Their ids are ones that the host never uses.
fn missiles_of(local: &Local, share: f32) -> impl Iterator<Item = ObjectView> {
    local.shooter.missiles().map(move |(step, missile)| {
        let mut body = missile.body();
        if missile.age > 0 {
            body.position -= missile.velocity * TICK.as_secs_f32() * (1.0 - share);
        }
        let slot = MAX_OBJECTS as u16 + u16::from(local.player.0) * 256 + u16::from(step.0 as u8);
        ObjectView {
            id: ObjectId { slot, life: Default::default() },
            kind: ObjectKind::Missile(missile.kind),
            flags: ObjectFlags::default(),
            body,
            health: None,
            thrower: Some(local.player),
        }
    })
}
