//! How many a squad has, of what ranks, and how they get onto the ground.

use std::collections::VecDeque;

use glam::Vec3;
use redoubt_bots::Actor;
use redoubt_content::catalog;
use redoubt_map::VehicleSpot;
use redoubt_protocol::{
    Difficulty, MAX_PLAYERS, ObjectId, Seat, SeatRole, Skin, TICKS_PER_SECOND, UnitId,
};
use redoubt_world::{ExtraEnemies, World};

use super::{Soldier, Squad, Squads, vehicle_of};
use crate::News;
use crate::action::Order;
use crate::ground::{Kind, Search, parking};
use crate::objects::Objects;
use crate::stage::Stage;

/// Growth by the player stops at this many times the squad.
const MOST_GROWTH: usize = 8;
/// What multiplies the chance of a higher rank in a game of one, two and three players. The higher
/// ranks have weapons that kill outright, and a lone player's death is the whole team's.
const SMALL_TEAM_PROMOTIONS: [f32; 3] = [0.3, 0.6, 0.8];
const EXTRAS_PER_TICK: usize = 12;
/// The units that extras leave for the level's own actors: as many as the zone has, within these.
const OWN_ROOM: (usize, usize) = (128, 512);
const MOST_WAVES: usize = 256;
/// Extras that found all the ground taken look again after this long.
const RETRY_TICKS: u32 = 2 * TICKS_PER_SECOND;

/// Those of one bringing who have yet to appear.
#[derive(Clone)]
pub(super) struct Wave {
    /// The level's own, who come first.
    own: VecDeque<Skin>,
    /// Each extra is a copy of the next of these.
    patterns: Vec<Skin>,
    extras: usize,
    yaw: f32,
    /// A vehicle that has yet to be found a spot.
    to_park: Option<VehicleSpot>,
    seats: Vec<Seat>,
    search: Search,
    pause: u32,
}

pub(crate) fn is_ally(skin: Skin) -> bool {
    catalog().skin(skin).actor.as_ref().is_some_and(|it| it.ally)
}

fn extras(rule: ExtraEnemies, enemies: usize, players: usize) -> usize {
    match rule {
        ExtraEnemies::PerPlayer(percent) => {
            let hundredths = enemies * usize::from(percent) * players.saturating_sub(1);
            ((hundredths + 50) / 100).min(enemies * (MOST_GROWTH - 1))
        }
        ExtraEnemies::Times(times) => enemies * usize::from(times.saturating_sub(1)),
    }
}

/// The same enemy, or by chance the next rank up.
fn promoted(stage: &mut Stage, skin: Skin) -> Skin {
    let chance = match stage.world.rules().coop.difficulty {
        Difficulty::Easy | Difficulty::Normal => 0.0,
        Difficulty::Hard => 0.3,
        Difficulty::Merciless => 0.65,
    };
    let chance =
        chance * SMALL_TEAM_PROMOTIONS.get(stage.party.len().saturating_sub(1)).unwrap_or(&1.0);
    let def = catalog().skin(skin).actor.as_ref().filter(|it| !it.ally && stage.rng.f32() < chance);
    def.and_then(|it| catalog().actor_named(it.promotion.as_ref()?)).unwrap_or(skin)
}

impl Soldier {
    fn enlist(world: &mut World, skin: Skin, post: Vec3, yaw: f32, seed: u64) -> Option<Soldier> {
        let unit = world.add_actor(skin, post, yaw)?;
        let mind = Actor::new(skin, world.rules().coop.difficulty, seed);
        Some(Soldier { unit, skin, mind, post, leg: 0, leader: None })
    }
}

impl Wave {
    fn new(own: VecDeque<Skin>, start: Vec3, yaw: f32) -> Wave {
        let (patterns, seats, search) = (Vec::new(), Vec::new(), Search::new(start, Kind::Actors));
        Wave { own, patterns, extras: 0, yaw, to_park: None, seats, search, pause: 0 }
    }

    pub(super) fn left(&self) -> usize {
        self.own.len() + self.extras
    }

    pub(super) fn start_from(&mut self, start: Vec3) {
        (self.search, self.pause) = (Search::new(start, Kind::Actors), 0);
    }

    fn park(&mut self, stage: &mut Stage, spot: &VehicleSpot) -> Option<ObjectId> {
        let vehicle = stage.world.add_vehicle(spot)?;
        stage.crowd().park(spot);
        self.seats = [SeatRole::Gunner, SeatRole::Driver].map(|role| Seat { vehicle, role }).into();
        Some(vehicle)
    }

    fn next_own(&mut self, stage: &mut Stage) -> Option<Soldier> {
        let skin = self.own.pop_front_if(|_| stage.world.room_for_units() > MAX_PLAYERS)?;
        let seat = self.seats.pop();
        let post = match seat {
            Some(_) => self.search.start,
            None => self.search.take_or_share(stage, |_| true),
        };
        let skin = promoted(stage, skin);
        let soldier = Soldier::enlist(stage.world, skin, post, self.yaw, stage.rng.u64(..))?;
        if seat.is_some() {
            stage.world.seat_actor(soldier.unit, seat);
        }
        Some(soldier)
    }

    fn next_extra(&mut self, stage: &mut Stage, reserve: usize) -> Option<Soldier> {
        if self.extras == 0 || self.pause > 0 || stage.world.room_for_units() <= reserve {
            return None;
        }
        let Some(post) = self.search.take(stage, |_| true) else {
            self.start_from(self.search.start);
            self.pause = RETRY_TICKS;
            return None;
        };
        self.extras -= 1;
        let skin = promoted(stage, self.patterns[0]);
        self.patterns.rotate_left(1);
        Soldier::enlist(stage.world, skin, post, self.yaw, stage.rng.u64(..))
    }
}

impl Squad {
    /// Takes in all the level's own that there is room for, and up to `extras` of the others.
    /// Returns the vehicle that has come along with it, once that is parked.
    fn muster(
        &mut self,
        stage: &mut Stage,
        reserve: usize,
        extras: &mut usize,
    ) -> Option<ObjectId> {
        let mut parked = None;
        for wave in &mut self.waves {
            if let Some(spot) = wave.to_park.take().and_then(|it| parking(stage, it)) {
                parked = wave.park(stage, &spot);
            }
            let before = self.soldiers.len();
            self.soldiers.extend(std::iter::from_fn(|| wave.next_own(stage)));
            while *extras > 0
                && let Some(soldier) = wave.next_extra(stage, reserve)
            {
                self.soldiers.push(soldier);
                *extras -= 1;
            }
            self.soldiers[before..].iter().for_each(|it| stage.world.set_pose(it.unit, self.pose));
        }
        self.waves.retain(|it| it.left() > 0);
        parked
    }
}

impl Squads {
    /// The level's own appear at once. Returns their vehicle.
    pub(crate) fn bring(
        &mut self,
        stage: &mut Stage,
        index: usize,
    ) -> Result<Option<ObjectId>, String> {
        if self.0.values().map(|it| it.waves.len()).sum::<usize>() >= MOST_WAVES {
            return Err(format!("{MOST_WAVES} squads are waiting to appear already"));
        }
        let plan = stage.world.level().zone().squads[index].clone();
        let mut wave = Wave::new(plan.members.iter().copied().collect(), plan.position, plan.yaw);
        wave.patterns = plan.members.iter().copied().filter(|&it| !is_ally(it)).collect();
        let rule = stage.world.rules().coop.extra_enemies;
        wave.extras = extras(rule, wave.patterns.len(), stage.party.len());
        let spot =
            plan.vehicle.map(|kind| VehicleSpot { position: plan.position, yaw: plan.yaw, kind });
        let vehicle = spot.and_then(|it| wave.park(stage, &it));
        stage.news.push(News::Ordered { squad: plan.name.clone(), count: wave.left() });

        let fresh = Squad::new(if wave.patterns.is_empty() { Order::Follow } else { Order::Hold });
        let squad = self.0.entry(plan.name).or_insert_with(|| fresh.clone());
        if squad.left() == 0 {
            *squad = fresh;
        }
        squad.strength += wave.left();
        squad.waves.push(wave);
        squad.muster(stage, 0, &mut 0);
        Ok(vehicle)
    }

    /// Puts down this tick's share of those who are waiting.
    pub(crate) fn muster(&mut self, stage: &mut Stage, objects: &mut Objects) {
        let own: usize = stage.world.level().zone().squads.iter().map(|it| it.members.len()).sum();
        let (reserve, mut extras) =
            (MAX_PLAYERS + own.clamp(OWN_ROOM.0, OWN_ROOM.1), EXTRAS_PER_TICK);
        for (name, squad) in &mut self.0 {
            squad.waves.iter_mut().for_each(|it| it.pause = it.pause.saturating_sub(1));
            if let Some(vehicle) = squad.muster(stage, reserve, &mut extras) {
                objects.name(name.clone(), vehicle, true);
            }
        }
    }

    /// The allies who go on to the next zone: those who follow, and any in the vehicle that crossed,
    /// which is given as it was in `last` and as it is in `world`.
    pub(crate) fn go_along(
        &self,
        (last, world): (&World, &mut World),
        (at, yaw): (Vec3, f32),
        crossed: Option<(ObjectId, ObjectId)>,
        rng: &mut fastrand::Rng,
    ) -> Squads {
        let mut squads = Squads::default();
        let ride = |unit: UnitId| last.actor(unit).and_then(|it| it.stance.ride());
        for (name, squad) in &self.0 {
            let follows = matches!(squad.order, Order::Follow);
            let mut next = Squad::new(if follows { Order::Follow } else { Order::Hold });
            let mut wave = Wave::new(VecDeque::new(), at, yaw);
            let allies = squad.soldiers.iter().filter(|it| is_ally(it.skin));
            for &Soldier { unit, skin, .. } in allies.filter(|it| last.actor(it.unit).is_some()) {
                let crossed = crossed.filter(|it| vehicle_of(last, unit) == Some(it.0));
                if let Some(((_, vehicle), ride)) = crossed.zip(ride(unit)) {
                    let rider = Soldier::enlist(world, skin, at, yaw, rng.u64(..));
                    let seat = Some(Seat { vehicle, ..ride.seat });
                    next.soldiers.extend(rider.inspect(|it| _ = world.seat_actor(it.unit, seat)));
                } else if follows {
                    let spot =
                        ride(unit).map(|it| VehicleSpot { position: at, yaw, kind: it.kind });
                    wave.to_park = wave.to_park.or(spot);
                    wave.own.push_back(skin);
                }
            }
            next.waves.extend(Some(wave).filter(|it| it.left() > 0));
            next.strength = next.left();
            // Allies who have all died stay dead to the script.
            if next.strength > 0 || (follows && squad.soldiers.iter().all(|it| is_ally(it.skin))) {
                squads.0.insert(name.clone(), next);
            }
        }
        squads
    }
}
