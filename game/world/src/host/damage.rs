//! What a hit does to a unit or a breakable, and how a unit dies.

use glam::Vec3;
use redoubt_content::{Burst, Harm, catalog};
use redoubt_protocol::{
    BreakableId, Cause, Damage, DamageFlags, Direction, Effect, KillingBlow, PlayerId,
    TICKS_PER_SECOND, Target, Team, UnitId, Velocity,
};

use super::spawning::RESPAWN_TICKS;
use super::{Event, World};
use crate::Hit;
use crate::space::heading;

/// A fall of seven metres.
const SAFE_LANDING_SPEED: f32 = 16.0;
/// In shields for each metre a second beyond that. A fall of twenty metres kills.
const LANDING_HARM: f32 = 0.16;
/// A fall within this long of a hit is the attacker's kill.
const CREDIT_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// Enough to kill through a full shield.
const FROM_BEHIND: f32 = 2.0;
/// Every blow tips a body over, however little it pushes.
const LEAST_DEATH_PUSH: f32 = 1.5;
/// Objects this near a thing that breaks may have lain on it, and units may be leaning on it.
const RUBBLE_REACH: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attacker {
    Player(PlayerId),
    Actor(UnitId, Team),
}

impl Attacker {
    pub(super) fn player(self) -> Option<PlayerId> {
        match self {
            Attacker::Player(player) => Some(player),
            Attacker::Actor(..) => None,
        }
    }
}

/// Harm on its way to a target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blow {
    pub(super) attacker: Option<Attacker>,
    pub(super) cause: Cause,
    pub(super) harm: Harm,
    pub(super) head: bool,
    /// A unit vector, or zero.
    pub(super) way: Vec3,
}

impl Blow {
    pub(super) fn by_nature(cause: Cause, amount: f32) -> Blow {
        let harm = Harm { amount, ..Harm::default() };
        Blow { attacker: None, cause, harm, head: false, way: Vec3::ZERO }
    }

    pub(super) fn of_landing(speed: f32) -> Option<Blow> {
        let excess = speed - SAFE_LANDING_SPEED;
        (excess > 0.0).then(|| Blow::by_nature(Cause::Fall, excess * LANDING_HARM))
    }

    fn player(&self) -> Option<PlayerId> {
        self.attacker?.player()
    }

    /// Whether it moves what it does not kill.
    pub(super) fn shoves(&self) -> bool {
        matches!(self.cause, Cause::Missile(_, Effect::ShockWave) | Cause::Collision)
    }

    pub(super) fn damage(&self, target: Target, amount: f32, flags: DamageFlags) -> Damage {
        let (Blow { cause, way, .. }, attacker) = (*self, self.player());
        Damage { target, attacker, cause, amount, direction: Direction(way.into()), flags }
    }
}

/// The harm of one effect of an explosion, this far from its centre.
pub(super) fn burst_harm(burst: &Burst, distance: f32) -> Harm {
    burst.harm.scaled((1.5 * (1.0 - distance / burst.radius)).clamp(0.0, 1.0))
}

fn harm_of(cause: Cause, distance: f32) -> Option<Harm> {
    match cause {
        Cause::Shot(weapon) => {
            catalog().weapon(weapon).bullets().map(|it| it.harm.scaled(it.strength_at(distance)))
        }
        Cause::Melee => Some(catalog().melee()),
        Cause::Missile(kind, Effect::Blast) => {
            Some(burst_harm(&catalog().missile(kind).blast, distance))
        }
        Cause::Missile(kind, Effect::ShockWave) => {
            Some(burst_harm(&catalog().missile(kind).shock_wave, distance))
        }
        Cause::Missile(_, Effect::Stick) | Cause::Collision | Cause::Wreck | Cause::Fall => None,
    }
}

impl World {
    /// Deals a hit that is known to be true. One on what is already dead or broken does nothing.
    pub fn strike(&mut self, attacker: PlayerId, hit: &Hit) {
        self.deal(Attacker::Player(attacker), hit);
    }

    pub(super) fn deal(&mut self, attacker: Attacker, hit: &Hit) {
        self.follow_report(attacker, hit);
        let (way, distance) = (hit.point - hit.origin).normalize_and_length();
        let Some(harm) = harm_of(hit.cause, distance) else { return };
        let harm = Harm { amount: harm.amount * self.share_of_harm(attacker), ..harm };
        let mut blow = Blow { attacker: Some(attacker), cause: hit.cause, harm, head: false, way };
        if matches!(hit.cause, Cause::Missile(..)) {
            // An explosion lifts, or the ground would take the push out of it.
            blow.way = (way.with_y(way.y.max(0.0)) + Vec3::Y * 0.6).normalize_or(Vec3::Y);
        }
        match hit.target {
            Target::Unit { unit, head } => {
                let faces = self.units.get(unit).map_or(Vec3::ZERO, |it| heading(it.pawn.aim.yaw));
                if hit.cause == Cause::Melee && faces.dot(way) > 0.6 {
                    blow.harm = harm.scaled(FROM_BEHIND);
                }
                self.wound(unit, &Blow { head: head && harm.head > 1.0, ..blow });
            }
            Target::Vehicle(vehicle) => self.dent(vehicle, &blow),
            Target::Breakable(id) => self.chip(id, harm.amount),
        }
    }

    /// Whether the rules keep this attacker from harming this unit.
    pub(super) fn is_spared(&self, id: UnitId, attacker: Option<Attacker>) -> bool {
        let Some(unit) = self.units.get(id).map(|it| it.appearance) else { return false };
        match attacker {
            _ if self.truce && unit.player.is_some() => true,
            Some(Attacker::Player(player)) => {
                !self.rules.friendly_fire
                    && unit.player != Some(player)
                    && self.are_teammates(player, unit.team)
            }
            Some(Attacker::Actor(_, side)) => unit.team == Some(side),
            None => false,
        }
    }

    pub(super) fn wound(&mut self, id: UnitId, blow: &Blow) {
        if self.outcome.is_some() || self.is_spared(id, blow.attacker) {
            return;
        }
        let Some(unit) = self.units.get_mut(id).filter(|it| it.is_alive()) else { return };
        let (amount, flags) = unit.health.suffer(blow.harm, blow.head);
        if let Some(attacker) = blow.player().filter(|&it| Some(it) != unit.appearance.player) {
            unit.last_attacker = Some((attacker, self.tick));
        }
        let damage = blow.damage(Target::Unit { unit: id, head: blow.head }, amount, flags);
        self.events.push(Event::Damaged { damage, at: unit.pawn.stance.feet() });
        if unit.health.is_gone() {
            self.slay(id, blow);
        } else if blow.shoves() {
            unit.push(blow.way * blow.harm.push, self.tick);
        }
    }

    pub(super) fn slay(&mut self, id: UnitId, blow: &Blow) {
        let now = self.tick;
        let Some(unit) = self.units.get_mut(id).filter(|it| it.is_alive()) else { return };
        let mut view = unit.view(id);
        (view.flags.alive, view.flags.still, view.flags.flashing) = (false, true, false);
        (view.vitals, view.seat) = (Default::default(), None);
        unit.death = Some((now, view));

        let lately = unit.last_attacker.filter(|it| now.since(it.1) < CREDIT_TICKS);
        let killer = blow.attacker.map_or(lately.map(|it| it.0), Attacker::player);
        let (victim_player, inventory) = (unit.appearance.player, unit.pawn.arms.inventory);
        let push = view.velocity * 0.7 + blow.way * blow.harm.push.max(LEAST_DEATH_PUSH);
        let body = self.drop_body(&view, push);
        self.drop_inventory(&inventory, view.centre(), push / 2.0);
        self.events.push(Event::Killed(KillingBlow {
            tick: now + 1,
            victim: id,
            victim_player,
            killer,
            cause: blow.cause,
            headshot: blow.head,
            push: Velocity(push.into()),
            body,
        }));
        if let Some(victim) = victim_player {
            self.players.entry(victim).and_modify(|it| it.spawn_at = Some(now + RESPAWN_TICKS));
            if self.outcome.is_none() {
                self.score_death(victim, killer);
            }
        } else if let Some(killer) = killer {
            self.score_actor(view.appearance, killer);
        }
    }

    pub(super) fn chip(&mut self, id: BreakableId, amount: f32) {
        let Some(health) = self.breakable_health.get_mut(usize::from(id.0)) else { return };
        *health -= amount;
        if *health > 0.0 || !self.level.shatter(id) {
            return;
        }
        self.events.push(Event::Broke(id));
        let (min, max) = self.level.zone().breakables[usize::from(id.0)].solid.bounds();
        self.stir(|point| point.distance(point.clamp(min, max)) < RUBBLE_REACH);
    }

    /// Wakes the objects and jostles the units near where the level has changed.
    pub(super) fn stir(&mut self, near: impl Fn(Vec3) -> bool) {
        for (_, object) in self.objects.iter_mut().filter(|it| near(it.1.body.position)) {
            object.disturb(Vec3::ZERO);
        }
        for (_, unit) in self.units.iter_mut().filter(|it| near(it.1.pawn.stance.feet())) {
            unit.jostle(self.tick);
        }
    }
}
