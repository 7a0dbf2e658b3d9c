//! The items and vehicles that a map puts down, and units taking items.

use glam::Vec3;
use redoubt_content::catalog;
use redoubt_map::{Pickup, VehicleSpot, Zone};
use redoubt_protocol::{Grant, Grenades, ObjectId, PlayerId, TICKS_PER_SECOND, Tick, VehicleSet};

use super::objects::{ITEM_HEIGHT, Object, Stock, Thing};
use super::vehicles::Vehicle;
use super::{Event, World};
use crate::{Arms, Interaction};

/// From a unit's knees to an item that it takes in passing.
const REACH: f32 = 1.2;
const VEHICLE_RESPAWN_SECONDS: f32 = 15.0;

/// A place that is filled again some time after its object has gone.
#[derive(Clone)]
pub(super) struct Spot {
    stocks: Stocks,
    state: SpotState,
}

#[derive(Clone, Copy)]
enum Stocks {
    Item(Pickup),
    Vehicle(VehicleSpot),
}

#[derive(Clone)]
enum SpotState {
    Filled(ObjectId),
    DueAt(Tick),
}

impl Spot {
    pub(super) fn all(zone: &Zone, set: VehicleSet) -> Vec<Spot> {
        let vehicles = zone.vehicles.iter().filter(|spot| match set {
            VehicleSet::None => false,
            VehicleSet::Light => catalog().vehicle(spot.kind).light,
            VehicleSet::All => true,
        });
        let stocks = zone.pickups.iter().copied().map(Stocks::Item);
        let stocks = stocks.chain(vehicles.copied().map(Stocks::Vehicle));
        stocks.map(|stocks| Spot { stocks, state: SpotState::DueAt(Tick(0)) }).collect()
    }
}

impl Stocks {
    fn wait(self) -> u32 {
        let seconds = match self {
            Stocks::Item(pickup) => pickup.respawn_seconds,
            Stocks::Vehicle(_) => VEHICLE_RESPAWN_SECONDS,
        };
        (seconds.min(u16::MAX.into()) * TICKS_PER_SECOND as f32) as u32
    }

    fn object(self) -> Object {
        match self {
            Stocks::Item(pickup) => Object::placed(pickup.item, pickup.position),
            Stocks::Vehicle(spot) => Vehicle::at(&spot),
        }
    }
}

/// The grant for an item that these hands take without being asked.
fn grant_in_passing(arms: &Arms, stock: Stock) -> Option<Grant> {
    match stock {
        Stock::Weapon(weapon) => match arms.carried(weapon.kind) {
            Some(own) => own.spare < catalog().weapon(own.kind).most_spare(),
            None => arms.inventory.weapons.contains(&None),
        }
        .then_some(Grant::Weapon(weapon)),
        Stock::Grenade(kind) => {
            (arms.inventory.grenades.of(kind) < Grenades::MOST).then_some(Grant::Grenade(kind))
        }
        Stock::Health | Stock::Overshield => None,
    }
}

impl World {
    pub(super) fn restock(&mut self) {
        for spot in &mut self.spots {
            match spot.state {
                SpotState::Filled(id) if self.objects.get(id).is_none() => {
                    spot.state = SpotState::DueAt(self.tick + spot.stocks.wait());
                }
                SpotState::DueAt(due) if due <= self.tick => {
                    let object = spot.stocks.object();
                    let parked_on = matches!(spot.stocks, Stocks::Vehicle(_))
                        && self.obstacles.hulls.iter().any(|ball| {
                            ball.centre.distance(object.body.position) < 2.0 * ball.radius
                        });
                    if !parked_on && let Some(id) = self.objects.insert(object, self.tick) {
                        spot.state = SpotState::Filled(id);
                    }
                }
                _ => {}
            }
        }
    }

    /// A player takes one thing at a time, and only when the host knows what they hold.
    pub(super) fn pick_up(&mut self) {
        let items: Vec<(ObjectId, Vec3, Stock)> = (self.objects.iter())
            .filter_map(|(id, object)| match object.thing {
                Thing::Item { stock, .. } => Some((id, object.body.position, stock)),
                _ => None,
            })
            .collect();
        let free = self.players.iter().filter(|it| it.1.offers.is_empty());
        for (player, unit) in free.filter_map(|(&id, it)| Some((id, it.unit?))).collect::<Vec<_>>()
        {
            let Some(unit) = self.units.get_mut(unit) else { continue };
            if !unit.is_alive() || unit.pawn.stance.ride().is_some() {
                continue;
            }
            let knees = unit.pawn.stance.feet() + Vec3::Y * ITEM_HEIGHT;
            let near = items.iter().filter(|it| it.1.distance_squared(knees) < REACH * REACH);
            let mut there = near.filter(|it| {
                self.objects.get(it.0).is_some() && self.level.is_clear(knees, it.1, 0.0)
            });
            let taken = there.find_map(|&(id, _, stock)| match stock {
                Stock::Health => unit.health.heal().then_some((id, None)),
                Stock::Overshield => {
                    unit.health.overcharge();
                    Some((id, None))
                }
                _ => grant_in_passing(&unit.pawn.arms, stock).map(|grant| (id, Some(grant))),
            });
            if let Some((id, grant)) = taken {
                self.objects.remove(id, self.tick);
                grant.into_iter().for_each(|grant| self.offer(player, grant));
            }
        }
    }

    pub(super) fn interact(&mut self, player: PlayerId) {
        let Some((_, unit)) = self.living_unit(player) else { return };
        if self.players.get(&player).is_some_and(|it| !it.offers.is_empty()) {
            return;
        }
        let grant =
            match Interaction::find(&unit.pawn, unit.appearance.team, &self.level, &self.scene) {
                Some(Interaction::Use(switch)) => {
                    self.move_device(switch, true);
                    return self.events.push(Event::Used { player, switch });
                }
                Some(Interaction::Alight) => Grant::Alight,
                Some(Interaction::Board(seat, kind)) if self.is_free(seat) => {
                    Grant::Board { seat, kind }
                }
                Some(Interaction::Swap(id, _)) => match self.objects.remove(id, self.tick) {
                    Some(Object {
                        thing: Thing::Item { stock: Stock::Weapon(weapon), .. },
                        ..
                    }) => Grant::Weapon(weapon),
                    _ => return,
                },
                _ => return,
            };
        self.offer(player, grant);
    }
}
