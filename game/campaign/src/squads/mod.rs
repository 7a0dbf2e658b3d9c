//! The squads that a script has brought, and what it tells them.

mod marching;
mod muster;

use std::collections::BTreeMap;

use glam::Vec3;
use redoubt_bots::Actor;
use redoubt_map::VehicleSpot;
use redoubt_protocol::{ObjectId, Pose, Skin, UnitId};
use redoubt_world::World;

pub(crate) use self::marching::Conditions;
use self::muster::Wave;
pub(crate) use self::muster::is_ally;
use crate::action::{Directive, Occasion, Order, Place};
use crate::ground::{Kind, Search, floor_under};
use crate::stage::Stage;

/// How far above the floor a mark that a squad is put at may be.
const MARK_HEIGHT: f32 = 3.0;

#[derive(Clone, Default)]
pub(crate) struct Squads(BTreeMap<String, Squad>);

#[derive(Clone)]
struct Squad {
    soldiers: Vec<Soldier>,
    /// Those who have yet to appear. Each goes, with its list of places, once it is used up.
    waves: Vec<Wave>,
    /// How many it has had since it was last empty.
    strength: usize,
    order: Order,
    /// How many of its route's places the script has been told of.
    announced: usize,
    /// It walks by a cutscene's word, and has to be there when that ends.
    is_staged: bool,
    pose: Option<Pose>,
}

#[derive(Clone)]
struct Soldier {
    unit: UnitId,
    skin: Skin,
    mind: Actor,
    /// Where it first stood.
    post: Vec3,
    /// How many of its route's places it has been to.
    leg: usize,
    /// The player that it follows.
    leader: Option<UnitId>,
}

impl Squads {
    pub(crate) fn bury(&mut self, world: &World) {
        for squad in self.0.values_mut() {
            squad.soldiers.retain(|it| world.actor(it.unit).is_some());
        }
    }

    /// Of each that has been brought.
    pub(crate) fn left(&self) -> BTreeMap<String, usize> {
        self.0.iter().map(|(name, it)| (name.clone(), it.left())).collect()
    }

    pub(crate) fn is_down_to(&self, name: &str, percent: u8) -> bool {
        self.0.get(name).is_some_and(|it| it.left() * 100 <= it.strength * usize::from(percent))
    }

    pub(crate) fn yet_to_appear(&self) -> usize {
        self.0.values().flat_map(|it| &it.waves).map(Wave::left).sum()
    }

    pub(crate) fn units(&self, name: &str) -> impl Iterator<Item = UnitId> {
        self.0.get(name).into_iter().flat_map(|it| &it.soldiers).map(|it| it.unit)
    }

    pub(crate) fn tell(
        &mut self,
        stage: &mut Stage,
        name: &str,
        word: &Directive,
        is_staged: bool,
    ) {
        let Some(squad) = self.0.get_mut(name) else { return };
        match word {
            // There is no need to be seen at the first route's end.
            Directive::Order(Order::Travel { fights: false, .. }) if squad.is_staged => {
                squad.announce(stage, name, usize::MAX);
            }
            _ => squad.end_staged_walk(stage, name),
        }
        let units: Vec<UnitId> = squad.soldiers.iter().map(|it| it.unit).collect();
        match word {
            Directive::Order(order) => {
                squad.order(stage.world, order.clone(), None);
                squad.is_staged = is_staged && matches!(order, Order::Travel { fights: false, .. });
            }
            Directive::Pose(pose) => squad.order(stage.world, Order::Idle, *pose),
            Directive::Put(place) => squad.put(stage, place, usize::MAX),
            Directive::Unload => {
                units.into_iter().for_each(|it| _ = stage.world.seat_actor(it, None))
            }
            Directive::Kill => {
                units.into_iter().for_each(|it| stage.world.kill(it));
                (squad.soldiers, squad.waves) = (Vec::new(), Vec::new());
            }
            Directive::Dismiss => {
                for unit in units {
                    let vehicle = vehicle_of(stage.world, unit);
                    vehicle.into_iter().for_each(|it| stage.world.remove_object(it));
                    stage.world.remove_actor(unit);
                }
                self.0.remove(name);
            }
        }
    }

    /// The vehicles that a squad rides.
    pub(crate) fn vehicles(&self, world: &World, name: &str) -> Vec<ObjectId> {
        self.units(name).filter_map(|it| vehicle_of(world, it)).collect()
    }

    pub(crate) fn end_staged_walks(&mut self, stage: &mut Stage) {
        self.0.iter_mut().for_each(|(name, it)| it.end_staged_walk(stage, name));
    }
}

fn vehicle_of(world: &World, unit: UnitId) -> Option<ObjectId> {
    Some(world.actor(unit)?.stance.ride()?.seat.vehicle)
}

impl Squad {
    fn new(order: Order) -> Squad {
        let (soldiers, waves) = (Vec::new(), Vec::new());
        Squad { soldiers, waves, strength: 0, order, announced: 0, is_staged: false, pose: None }
    }

    fn left(&self) -> usize {
        self.soldiers.len() + self.waves.iter().map(Wave::left).sum::<usize>()
    }

    fn order(&mut self, world: &mut World, order: Order, pose: Option<Pose>) {
        (self.order, self.pose, self.announced, self.is_staged) = (order, pose, 0, false);
        for soldier in &mut self.soldiers {
            soldier.leg = 0;
            world.set_pose(soldier.unit, pose);
        }
    }

    fn route(&self) -> &[Place] {
        match &self.order {
            Order::Travel { route, .. } => route,
            _ => &[],
        }
    }

    /// Tells the script of the marks among the first `legs` places of its route.
    fn announce(&mut self, stage: &mut Stage, name: &str, legs: usize) {
        for place in self.route().iter().take(legs).skip(self.announced) {
            let arrival =
                |it: &(String, f32)| Occasion::Arrive { squad: name.into(), mark: it.0.clone() };
            stage.occasions.extend(place.mark.as_ref().map(arrival));
        }
        self.announced = self.announced.max(legs);
    }

    fn end_staged_walk(&mut self, stage: &mut Stage, name: &str) {
        if let Some(end) = self.route().last().filter(|_| self.is_staged).cloned() {
            self.announce(stage, name, usize::MAX);
            self.put(stage, &end, self.route().len());
            self.order(stage.world, Order::Idle, None);
        }
    }

    /// Moves its vehicles, the walkers who have not done so many legs, and the start of those to come.
    fn put(&mut self, stage: &mut Stage, place: &Place, legs: usize) {
        let position = place.position;
        let position = floor_under(stage.world.level(), position, MARK_HEIGHT).unwrap_or(position);
        self.waves.iter_mut().for_each(|it| it.start_from(position));
        let all =
            self.soldiers.iter_mut().filter_map(|it| Some((*stage.world.actor(it.unit)?, it)));
        let moved = all.filter(|(pawn, it)| it.leg < legs || pawn.stance.ride().is_some());
        let mut moved: Vec<_> = moved.collect();
        moved.sort_by_key(|it| it.0.stance.ride().is_none());
        moved.iter().for_each(|it| stage.crowd().remove(it.0.stance.feet()));
        let mut search = Search::new(position, Kind::Actors);
        for (pawn, soldier) in moved {
            let yaw = place.yaw().unwrap_or(pawn.aim.yaw);
            if let Some(ride) = pawn.stance.ride() {
                let spot = VehicleSpot { position, yaw, kind: ride.kind };
                stage.world.put_vehicle(ride.seat.vehicle, &spot);
                stage.crowd().park(&spot);
                soldier.post = position;
            } else {
                soldier.post = search.take_or_share(stage, |_| true);
                stage.world.put_actor(soldier.unit, soldier.post, yaw);
            }
        }
    }
}
