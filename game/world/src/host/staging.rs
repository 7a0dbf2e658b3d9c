//! What a campaign does to a world, beside running its actors and devices.

use glam::Vec3;
use redoubt_map::VehicleSpot;
use redoubt_protocol::{BreakableId, Explosion, Item, ObjectId, PlayerId, Position};

use super::objects::{Object, Thing};
use super::vehicles::Vehicle;
use super::{Event, World};
use crate::Stance;

impl World {
    /// It stays until it is wrecked or removed. None if the world has all the objects that it can.
    pub fn add_vehicle(&mut self, spot: &VehicleSpot) -> Option<ObjectId> {
        let mut object = Vehicle::at(spot);
        if let Thing::Vehicle(vehicle) = &mut object.thing {
            vehicle.is_kept = true;
        }
        self.objects.insert(object, self.tick)
    }

    /// One that is as battered as a vehicle of another world. None if that is wrecked or gone.
    pub fn add_vehicle_from(
        &mut self,
        (other, id): (&World, ObjectId),
        spot: &VehicleSpot,
    ) -> Option<ObjectId> {
        let Thing::Vehicle(vehicle) = &other.objects.get(id)?.thing else { return None };
        let vehicle = Some(vehicle.clone()).filter(|it| !it.is_wrecked())?;
        let thing = Thing::Vehicle(Vehicle { is_kept: true, ..vehicle });
        let added = self.objects.insert(Object { thing, ..Vehicle::at(spot) }, self.tick);
        self.refresh_scene();
        added
    }

    /// Stands a vehicle somewhere else, with its riders.
    pub fn put_vehicle(&mut self, id: ObjectId, spot: &VehicleSpot) {
        let Some(object) = self.objects.get_mut(id) else { return };
        object.body = Vehicle::at(spot).body;
        for (_, unit) in self.units.iter_mut() {
            if let Stance::Seated(ride) = &mut unit.pawn.stance
                && ride.seat.vehicle == id
            {
                ride.body = object.body;
                unit.jostle(self.tick);
            }
        }
    }

    /// It waits over this point of the floor until it is taken or removed.
    pub fn add_item(&mut self, item: Item, floor: Vec3) -> Option<ObjectId> {
        self.objects.insert(Object::placed(item, floor), self.tick)
    }

    /// Whoever rides in it is let out.
    pub fn remove_object(&mut self, id: ObjectId) {
        self.objects.remove(id, self.tick);
    }

    pub fn smash(&mut self, id: BreakableId) {
        self.chip(id, f32::INFINITY);
    }

    /// One that is seen and heard, and harms nothing.
    pub fn stage_explosion(&mut self, centre: Vec3) {
        let explosion = Explosion { missile: None, centre: Position(centre.into()) };
        self.events.push(Event::Exploded { explosion, thrower: None });
    }

    /// While it holds, no blow harms a player or their vehicle.
    pub fn set_truce(&mut self, truce: bool) {
        self.truce = truce;
    }

    /// Makes this world, a new one or a copy from before, the one that play goes on in. The players
    /// have to be added again, and keep the standings that they had in `last`.
    pub fn take_over_from(&mut self, last: &World) {
        self.players
            .keys()
            .copied()
            .collect::<Vec<PlayerId>>()
            .into_iter()
            .for_each(|it| self.remove_player(it));
        self.inherited = last.inherited.clone();
        self.inherited.extend(last.players.iter().map(|(&id, it)| (id, it.standing)));
        // Their throwers' machines no longer fly them, and would not be sent them.
        for id in self
            .objects
            .ids(|it| matches!(&it.thing, Thing::Missile(it) if it.thrower.player().is_some()))
        {
            self.objects.remove(id, self.tick);
        }
        self.events.clear();
        self.refresh_scene();
    }
}
