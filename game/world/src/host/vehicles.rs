//! Vehicles as the host keeps them: seats, parking, running units over, and wrecks.

use glam::Vec3;
use redoubt_content::{Harm, catalog};
use redoubt_map::VehicleSpot;
use redoubt_protocol::{
    BreakableId, Cause, DamageFlags, Explosion, Grant, Input, ObjectId, Position, Seat, SeatRole,
    TICKS_PER_SECOND, Target, Tick, UnitId, VehicleKind,
};

use super::damage::{Attacker, Blow};
use super::objects::{Object, Thing};
use super::{Event, World};
use crate::physics::driving::{SAG, drive};
use crate::{Body, Probe, Surroundings, Walker, hull_balls};

const WRECK_TICKS: u32 = 8 * TICKS_PER_SECOND;
/// A vehicle left empty this long goes, so that its spot is filled again.
const ABANDONED_TICKS: u32 = 45 * TICKS_PER_SECOND;
/// A vehicle slower than this only nudges.
pub const HARMLESS_SPEED: f32 = 5.0;
/// In shields for each metre a second beyond that. At 11 it kills.
const RAMMING_HARM: f32 = 0.3;
/// A unit gives way to a hull, so a hit is counted from a little outside it.
const RAMMING_MARGIN: f32 = 0.35;

#[derive(Clone)]
pub(super) struct Vehicle {
    pub(super) kind: VehicleKind,
    pub(super) health: f32,
    pub(super) light_on: bool,
    /// It never goes for having been left.
    pub(super) is_kept: bool,
}

impl Vehicle {
    pub(super) fn at(spot: &VehicleSpot) -> Object {
        let def = catalog().vehicle(spot.kind);
        let body = Body::at(spot.position + Vec3::Y * (def.wheel.reach - SAG), spot.yaw);
        let vehicle =
            Vehicle { kind: spot.kind, health: def.health, light_on: false, is_kept: false };
        Object { body, thing: Thing::Vehicle(vehicle), expires: None }
    }

    pub(super) fn is_wrecked(&self) -> bool {
        self.health <= 0.0
    }
}

impl World {
    fn riders(&self, vehicle: ObjectId) -> Vec<UnitId> {
        self.units.ids(|unit| {
            unit.is_alive() && unit.pawn.stance.ride().is_some_and(|it| it.seat.vehicle == vehicle)
        })
    }

    /// Whether nobody sits there, or has been told that they may.
    pub(super) fn is_free(&self, wanted: Seat) -> bool {
        let mut offers = self.players.values().flat_map(|it| &it.offers);
        let mut living = self.units.iter().filter(|it| it.1.is_alive());
        !offers.any(|it| matches!(it.0, Grant::Board { seat, .. } if seat == wanted))
            && !living.any(|it| it.1.pawn.stance.ride().is_some_and(|ride| ride.seat == wanted))
    }

    pub(super) fn step_vehicles(&mut self) {
        let seated: Vec<(UnitId, Seat, Option<Attacker>, bool)> = (self.units.iter())
            .filter(|it| it.1.is_alive())
            .filter_map(|(id, it)| {
                let actor = it.appearance.team.map(|side| Attacker::Actor(id, side));
                let rider = it.appearance.player.map(Attacker::Player).or(actor);
                Some((id, it.pawn.stance.ride()?.seat, rider, it.pawn.light_on))
            })
            .collect();
        for id in self.objects.ids(|it| matches!(it.thing, Thing::Vehicle(_))) {
            let Some(Object { body, thing: Thing::Vehicle(vehicle), expires }) =
                self.objects.get_mut(id)
            else {
                continue;
            };
            let driver =
                seated.iter().find(|it| it.1 == Seat { vehicle: id, role: SeatRole::Driver });
            vehicle.light_on = driver.is_some_and(|it| it.3);
            if driver.is_none() {
                let around =
                    Surroundings { level: &self.level, obstacles: &self.obstacles, unit: None };
                drive(body, (id, catalog().vehicle(vehicle.kind)), &Input::default(), around);
            }
            if !vehicle.is_wrecked()
                && !vehicle.is_kept
                && seated.iter().any(|it| it.1.vehicle == id)
            {
                *expires = Some(self.tick + ABANDONED_TICKS);
            }
            let (body, kind) = (*body, vehicle.kind);
            if self.level.is_lost(body.position) {
                self.riders(id)
                    .into_iter()
                    .for_each(|it| self.slay(it, &Blow::by_nature(Cause::Fall, 0.0)));
                self.objects.remove(id, self.tick);
            } else if body.velocity.length() > HARMLESS_SPEED {
                self.ram(&body, kind, driver.and_then(|it| it.2));
            }
        }
        // The vehicle went, or was wrecked, between the offer of the seat and its taking.
        for (unit, seat, rider, _) in seated {
            let whole = matches!(self.objects.get(seat.vehicle).map(|it| &it.thing),
                Some(Thing::Vehicle(vehicle)) if !vehicle.is_wrecked());
            let told = |id| self.players.get(&id).is_some_and(|it| !it.offers.is_empty());
            match rider.filter(|_| !whole) {
                Some(Attacker::Player(player)) if !told(player) => {
                    self.offer(player, Grant::Alight)
                }
                Some(Attacker::Actor(..)) => _ = self.seat_actor(unit, None),
                _ => {}
            }
        }
    }

    fn ram(&mut self, body: &Body, kind: VehicleKind, driver: Option<Attacker>) {
        let now = self.tick;
        let (ahead, speed) = body.velocity.normalize_and_length();
        let harm = |speed: f32| (speed - HARMLESS_SPEED) * RAMMING_HARM;
        for (ball, radius) in hull_balls(kind, *body) {
            let reach = radius + Walker::RADIUS + RAMMING_MARGIN;
            let in_front = self.units.ids(|unit| {
                let apart = unit.pawn.stance.feet() + Vec3::Y * Walker::HEIGHT / 2.0 - ball;
                apart.length_squared() < reach * reach
                    && apart.dot(ahead) > 0.0
                    && unit.pawn.stance.ride().is_none()
                    && now >= unit.safe_from_vehicles_until
            });
            for id in in_front {
                self.run_over(id, driver, (ahead, speed), harm);
            }
            let reach = radius + speed * 0.15;
            if let Some(id) = self.breakable_ahead(ball, ahead, reach) {
                self.chip(id, harm(speed));
            }
        }
    }

    fn breakable_ahead(&self, from: Vec3, ahead: Vec3, reach: f32) -> Option<BreakableId> {
        self.level.ray(from, ahead, reach, Probe::Body)?.breakable
    }

    fn run_over(
        &mut self,
        id: UnitId,
        attacker: Option<Attacker>,
        (ahead, speed): (Vec3, f32),
        harm: impl Fn(f32) -> f32,
    ) {
        let until: Tick = self.tick + TICKS_PER_SECOND / 2;
        let Some(unit) = self.units.get_mut(id) else { return };
        let closing = speed - unit.pawn.stance.velocity().dot(ahead).max(0.0);
        if closing > HARMLESS_SPEED {
            unit.safe_from_vehicles_until = until;
            let harm = Harm { amount: harm(closing), push: closing, ..Harm::default() };
            let way = (ahead + Vec3::Y * 0.4).normalize_or_zero();
            self.wound(id, &Blow { attacker, cause: Cause::Collision, harm, head: false, way });
        }
    }

    pub(super) fn dent(&mut self, id: ObjectId, blow: &Blow) {
        let riders = self.riders(id);
        if self.outcome.is_some() || riders.iter().any(|&it| self.is_spared(it, blow.attacker)) {
            return;
        }
        let Some(Object { body, thing: Thing::Vehicle(vehicle), expires }) =
            self.objects.get_mut(id)
        else {
            return;
        };
        if blow.shoves() {
            body.velocity += blow.way * blow.harm.push / catalog().vehicle(vehicle.kind).mass;
            body.wake();
        }
        if vehicle.is_wrecked() {
            return;
        }
        let amount = blow.harm.amount * blow.harm.vehicle;
        vehicle.health = (vehicle.health - amount).max(0.0);
        let flags = DamageFlags { hit_health: true, ..DamageFlags::default() };
        let damage = blow.damage(Target::Vehicle(id), amount, flags);
        self.events.push(Event::Damaged { damage, at: body.position });
        if vehicle.is_wrecked() {
            *expires = Some(self.tick + WRECK_TICKS);
            body.velocity.y += 5.0;
            body.wake();
            let explosion = Explosion { missile: None, centre: Position(body.position.into()) };
            self.events.push(Event::Exploded { explosion, thrower: None });
            let harm = Harm { push: 8.0, ..Harm::default() };
            let thrown_clear =
                Blow { cause: Cause::Wreck, harm, way: Vec3::Y, head: false, ..*blow };
            riders.into_iter().for_each(|rider| self.slay(rider, &thrown_clear));
        }
    }
}
