//! Objects as the host keeps them, and the loose ones among them: dropped items and fallen bodies.

use glam::Vec3;
use redoubt_content::catalog;
use redoubt_protocol::{
    GrenadeKind, Inventory, Item, ObjectFlags, ObjectId, ObjectKind, Skin, TICKS_PER_SECOND, Team,
    Tick, Weapon,
};

use super::World;
use super::missiles::Thrown;
use super::vehicles::Vehicle;
use crate::physics::rigid::Shape;
use crate::space::heading;
use crate::{Body, ObjectView, UnitView};

/// A placed item floats this high, to be seen.
pub const ITEM_HEIGHT: f32 = 0.6;
const BODY_TICKS: u32 = 15 * TICKS_PER_SECOND;
const DROPPED_TICKS: u32 = 25 * TICKS_PER_SECOND;

/// Flat, so that it does not roll.
const ITEM: Shape = Shape {
    radius: 0.09,
    centres: &[Vec3::new(0.0, 0.0, -0.3), Vec3::new(0.0, -0.12, 0.2), Vec3::new(0.0, 0.12, 0.2)],
    inertia: 0.06,
    friction: 1.1,
    drag: 8.0,
};

/// Feet, head and shoulders.
const FALLEN: Shape = Shape {
    radius: 0.18,
    centres: &[
        Vec3::new(0.0, -0.72, 0.0),
        Vec3::new(0.0, 0.68, 0.0),
        Vec3::new(-0.25, 0.3, 0.0),
        Vec3::new(0.25, 0.3, 0.0),
    ],
    inertia: 0.2,
    friction: 1.1,
    drag: 3.0,
};

#[derive(Clone)]
pub(super) struct Object {
    pub(super) body: Body,
    pub(super) thing: Thing,
    pub(super) expires: Option<Tick>,
}

#[derive(Clone)]
pub(super) enum Thing {
    Item {
        stock: Stock,
        /// It waits where the map puts it, and nothing moves it.
        placed: bool,
    },
    Fallen {
        skin: Skin,
        team: Option<Team>,
    },
    Vehicle(Vehicle),
    Missile(Thrown),
}

/// An item, with the rounds that are in it.
#[derive(Clone, Copy)]
pub(super) enum Stock {
    Weapon(Weapon),
    Grenade(GrenadeKind),
    Health,
    Overshield,
}

impl Stock {
    pub(super) fn new(item: Item) -> Stock {
        match item {
            Item::Weapon(kind) => Stock::Weapon(catalog().new_weapon(kind)),
            Item::Grenade(kind) => Stock::Grenade(kind),
            Item::Health => Stock::Health,
            Item::Overshield => Stock::Overshield,
        }
    }

    fn item(self) -> Item {
        match self {
            Stock::Weapon(weapon) => Item::Weapon(weapon.kind),
            Stock::Grenade(kind) => Item::Grenade(kind),
            Stock::Health => Item::Health,
            Stock::Overshield => Item::Overshield,
        }
    }
}

impl Body {
    /// A unit's body as its fall begins: upright, and tipping the way that it was pushed.
    pub fn falling(unit: &UnitView, push: Vec3) -> Body {
        let way = push.with_y(0.0).normalize_or(-heading(unit.aim.yaw));
        let hips = unit.position + Vec3::Y * 0.92;
        Body { velocity: push, spin: Vec3::Y.cross(way) * 3.0, ..Body::at(hips, unit.aim.yaw) }
    }
}

impl Object {
    /// An item that waits over this point of the floor.
    pub(super) fn placed(item: Item, floor: Vec3) -> Object {
        let mut body = Body::at(floor + Vec3::Y * ITEM_HEIGHT, 0.0);
        body.rest();
        Object { body, thing: Thing::Item { stock: Stock::new(item), placed: true }, expires: None }
    }

    pub(super) fn view(&self, id: ObjectId) -> ObjectView {
        let mut flags = ObjectFlags::default();
        let (mut health, mut thrower) = (None, None);
        let kind = match &self.thing {
            Thing::Item { stock, placed } => {
                flags.placed = *placed;
                ObjectKind::Item(stock.item())
            }
            &Thing::Fallen { skin, team } => ObjectKind::Body { skin, team },
            Thing::Vehicle(vehicle) => {
                (flags.wrecked, flags.light_on) = (vehicle.is_wrecked(), vehicle.light_on);
                health = Some(vehicle.health / catalog().vehicle(vehicle.kind).health);
                ObjectKind::Vehicle(vehicle.kind)
            }
            Thing::Missile(thrown) => {
                (flags.stuck, thrower) = (thrown.holding.is_some(), thrown.thrower.player());
                ObjectKind::Missile(thrown.missile.kind)
            }
        };
        ObjectView { id, kind, flags, body: self.body, health, thrower }
    }

    fn loose_shape(&self) -> Option<&'static Shape<'static>> {
        match self.thing {
            Thing::Item { placed: false, .. } => Some(&ITEM),
            Thing::Fallen { .. } => Some(&FALLEN),
            _ => None,
        }
    }

    /// Wakes it, and throws it if it is light.
    pub(super) fn disturb(&mut self, push: Vec3) {
        if self.loose_shape().is_some() {
            self.body.velocity += push;
            self.body.spin += Vec3::Y.cross(push);
            self.body.wake();
        } else if matches!(self.thing, Thing::Vehicle(_)) {
            self.body.wake();
        }
    }
}

impl World {
    /// Returns None if the world holds all the objects that it can.
    pub fn drop_item(&mut self, item: Item, position: Vec3, velocity: Vec3) -> Option<ObjectId> {
        self.drop_stock(Stock::new(item), position, velocity)
    }

    fn drop_stock(&mut self, stock: Stock, position: Vec3, velocity: Vec3) -> Option<ObjectId> {
        let mut random = || self.rng.f32() * 2.0 - 1.0;
        let body = Body {
            velocity: velocity + Vec3::new(random(), 1.5, random()),
            spin: Vec3::new(random(), random(), random()) * 5.0,
            ..Body::at(position, random() * 3.0)
        };
        let thing = Thing::Item { stock, placed: false };
        self.objects
            .insert(Object { body, thing, expires: Some(self.tick + DROPPED_TICKS) }, self.tick)
    }

    pub(super) fn drop_weapon(&mut self, weapon: Weapon, position: Vec3, velocity: Vec3) {
        if weapon.loaded > 0 || weapon.spare > 0 {
            self.drop_stock(Stock::Weapon(weapon), position, velocity);
        }
    }

    /// The weapon in hand, and one grenade. More would carpet a crowded map.
    pub(super) fn drop_inventory(&mut self, inventory: &Inventory, position: Vec3, velocity: Vec3) {
        if let Some(&Some(weapon)) = inventory.weapons.get(usize::from(inventory.in_hand)) {
            self.drop_weapon(weapon, position, velocity);
        }
        if inventory.grenades.of(inventory.next_grenade) > 0 {
            self.drop_stock(Stock::Grenade(inventory.next_grenade), position, velocity);
        }
    }

    pub(super) fn drop_body(&mut self, unit: &UnitView, push: Vec3) -> Option<ObjectId> {
        let body = Body::falling(unit, push);
        let thing = Thing::Fallen { skin: unit.appearance.skin, team: unit.appearance.team };
        self.objects
            .insert(Object { body, thing, expires: Some(self.tick + BODY_TICKS) }, self.tick)
    }

    pub(super) fn step_objects(&mut self) {
        for (_, object) in self.objects.iter_mut() {
            if let Some(shape) = object.loose_shape() {
                object.body.step(shape, &self.level, |_, _| false);
            }
        }
        let over = |object: &Object| {
            object.expires.is_some_and(|at| at <= self.tick)
                || (object.loose_shape().is_some() && self.level.is_lost(object.body.position))
        };
        for id in self.objects.ids(over) {
            self.objects.remove(id, self.tick);
        }
    }
}
