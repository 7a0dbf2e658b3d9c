//! A unit as the host keeps it, from its spawn until a little after its death.

use glam::Vec3;
use redoubt_protocol::{Appearance, Cause, PlayerId, TICKS_PER_SECOND, Tick, UnitId};

use super::World;
use super::damage::Blow;
use super::health::Health;
use crate::{Pawn, Stance, UnitView};

/// How long a dead unit still runs its player's commands. They were given before the player could
/// know, so a last grenade is thrown on both sides or on neither.
const DYING_TICKS: u32 = TICKS_PER_SECOND / 2;
/// How long a dead unit stays, so that every client hears that it died and not that it left.
const LINGER_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// A correction has reached its client, and the answer has come back, well within this.
const JOSTLE_TICKS: u32 = TICKS_PER_SECOND;

#[derive(Clone)]
pub(super) struct Unit {
    pub(super) pawn: Pawn,
    pub(super) health: Health,
    pub(super) appearance: Appearance,
    /// When it died, and how it looked then.
    pub(super) death: Option<(Tick, UnitView)>,
    /// Who gets the kill if it now falls to its death.
    pub(super) last_attacker: Option<(PlayerId, Tick)>,
    /// No vehicle harms it before this: it has just been hit by one, or has just left one.
    pub(super) safe_from_vehicles_until: Tick,
    jostled_until: Tick,
    published_at: Option<Vec3>,
}

impl Unit {
    pub(super) fn new(pawn: Pawn, appearance: Appearance) -> Unit {
        Unit {
            pawn,
            health: Health::FULL,
            appearance,
            death: None,
            last_attacker: None,
            safe_from_vehicles_until: Tick(0),
            jostled_until: Tick(0),
            published_at: None,
        }
    }

    pub(super) fn is_alive(&self) -> bool {
        self.death.is_none()
    }

    pub(super) fn is_living_actor(&self) -> bool {
        self.is_alive() && self.appearance.player.is_none()
    }

    pub(super) fn takes_commands(&self, now: Tick) -> bool {
        self.death.is_none_or(|(died, _)| now.since(died) <= DYING_TICKS)
    }

    pub(super) fn jostle(&mut self, now: Tick) {
        self.jostled_until = now + JOSTLE_TICKS;
    }

    pub(super) fn is_jostled(&self, now: Tick) -> bool {
        now < self.jostled_until
    }

    pub(super) fn push(&mut self, velocity: Vec3, now: Tick) {
        if let Stance::OnFoot(walker) = &mut self.pawn.stance {
            walker.push(velocity);
            self.jostle(now);
        }
    }

    pub(super) fn view(&self, id: UnitId) -> UnitView {
        let mut view = self.pawn.view(id, self.health.vitals(), self.appearance);
        view.flags.flashing = self.health.is_flashing();
        view
    }

    /// Its view for this tick's scene.
    pub(super) fn publish(&mut self, id: UnitId) -> UnitView {
        if let Some((_, view)) = self.death {
            return view;
        }
        let mut view = self.view(id);
        view.flags.still = self.published_at.replace(view.position) == Some(view.position);
        view
    }
}

impl World {
    pub(super) fn step_units(&mut self) {
        let now = self.tick;
        for (_, unit) in self.units.iter_mut() {
            unit.health.step();
            if let Stance::Seated(ride) = &mut unit.pawn.stance
                && let Some(vehicle) = self.objects.get(ride.seat.vehicle)
                && unit.death.is_none()
            {
                ride.body = vehicle.body;
            }
        }
        for id in self.units.ids(|it| it.is_alive() && self.level.is_lost(it.pawn.stance.feet())) {
            self.slay(id, &Blow::by_nature(Cause::Fall, 0.0));
        }
        let forgotten = |unit: &Unit| unit.death.is_some_and(|it| now.since(it.0) > LINGER_TICKS);
        for id in self.units.ids(forgotten) {
            self.units.remove(id, now);
        }
    }
}
