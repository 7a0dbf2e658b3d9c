//! Whether a player is one to appear beside: on firm ground, and out of danger.

use std::collections::BTreeMap;

use glam::Vec3;
use redoubt_content::catalog;
use redoubt_map::DeviceKind;
use redoubt_protocol::{ObjectId, ObjectKind, TICKS_PER_SECOND, Target, Tick, UnitId};
use redoubt_world::{ENEMY_SIDE, Event, Stance, Walker, World};

use crate::exits::Exits;
use crate::ground::{floor_under, is_within, widened};
use crate::stage::{Living, Stage};

const ENEMY_REACH: f32 = 15.0;
const MISSILE_REACH: f32 = 10.0;
/// One who was hit this lately is under fire.
const UNDER_FIRE_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// An actor that was hit this lately stays awake, however far off the players are.
const REMEMBERED_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// A vehicle that is faster than this would leave a newcomer behind, or run into one.
const SAFE_SPEED: f32 = 9.0;

/// The least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Danger {
    None,
    Speed,
    EnemyNear,
    UnderFire,
    Missile,
}

/// When units and vehicles were last hit.
#[derive(Default)]
pub(crate) struct Hits {
    units: BTreeMap<UnitId, Tick>,
    vehicles: BTreeMap<ObjectId, Tick>,
}

impl Hits {
    pub(crate) fn note(&mut self, events: &[Event], now: Tick) {
        self.units.retain(|_, at| now.since(*at) < REMEMBERED_TICKS);
        self.vehicles.retain(|_, at| now.since(*at) < REMEMBERED_TICKS);
        for event in events {
            let Event::Damaged { damage, .. } = event else { continue };
            match damage.target {
                Target::Unit { unit, .. } => self.units.insert(unit, now),
                Target::Vehicle(vehicle) => self.vehicles.insert(vehicle, now),
                Target::Breakable(_) => None,
            };
        }
    }

    /// On a unit, or on the vehicle that it rides.
    pub(crate) fn latest(&self, unit: UnitId, stance: &Stance) -> Option<Tick> {
        let on_vehicle = stance.ride().and_then(|it| self.vehicles.get(&it.seat.vehicle));
        self.units.get(&unit).max(on_vehicle).copied()
    }
}

/// A player on firm ground.
#[derive(Clone, Copy)]
pub(crate) struct Anchor {
    pub(crate) who: Living,
    /// Under their feet, or their vehicle.
    pub(crate) floor: Vec3,
    pub(crate) danger: Danger,
}

pub(crate) fn rides_an_actors_vehicle(world: &World, who: &Living) -> bool {
    who.stance.ride().is_some_and(|ride| {
        let mut actors = world.scene().living().filter(|it| it.appearance.player.is_none());
        actors.any(|it| it.seat.is_some_and(|seat| seat.vehicle == ride.seat.vehicle))
    })
}

/// None for one who is in the air, outside the zone, on a moving lift or in an actor's vehicle.
pub(crate) fn footing(world: &World, exits: &Exits, who: &Living) -> Option<Vec3> {
    let level = world.level();
    let floor = match who.stance {
        Stance::OnFoot(walker) => {
            // One who has only just come down may be jumping on.
            let has_stood = world.scene().unit(who.unit).is_some_and(|it| !it.flags.airborne);
            (walker.grounded && has_stood).then_some(walker.position)?
        }
        Stance::Seated(ride) => {
            let wheel = &catalog().vehicle(ride.kind).wheel;
            floor_under(level, ride.body.position, wheel.reach + 0.1)?
        }
    };
    let mut lifts = level.devices().filter(|it| it.1.kind == DeviceKind::Lift);
    let is_on_a_moving_lift = lifts.any(|(id, device, placing)| {
        let holds = |it| is_within(widened(it, Walker::RADIUS), floor - Vec3::Y * Walker::STEP);
        placing.is_moving(device) && level.device_bounds(id).is_some_and(holds)
    });
    let is_unfit = is_on_a_moving_lift
        || exits.is_in_one(level, who)
        || exits.is_outside(level, who)
        || rides_an_actors_vehicle(world, who);
    (!is_unfit).then_some(floor)
}

/// The safest first, and among equals the host's players.
pub(crate) fn anchors(stage: &Stage, exits: &Exits, hits: &Hits) -> Vec<Anchor> {
    let (scene, now) = (stage.world.scene(), stage.world.tick());
    let enemies = scene.living().filter(|it| it.appearance.team == Some(ENEMY_SIDE));
    let enemies: Vec<Vec3> = enemies.map(|it| it.position).collect();
    let missiles = scene.objects.iter().filter(|it| matches!(it.kind, ObjectKind::Missile(_)));
    let missiles: Vec<Vec3> = missiles.map(|it| it.body.position).collect();
    let anchors = stage.living.iter().filter_map(|&who| {
        let floor = footing(stage.world, exits, &who)?;
        let is_near = |all: &[Vec3], reach: f32| {
            all.iter().any(|it| it.distance_squared(floor) < reach * reach)
        };
        let hit = hits.latest(who.unit, &who.stance);
        let danger = match () {
            () if is_near(&missiles, MISSILE_REACH) => Danger::Missile,
            () if hit.is_some_and(|at| now.since(at) < UNDER_FIRE_TICKS) => Danger::UnderFire,
            () if is_near(&enemies, ENEMY_REACH) => Danger::EnemyNear,
            () if who.stance.velocity().length() > SAFE_SPEED => Danger::Speed,
            () => Danger::None,
        };
        Some(Anchor { who, floor, danger })
    });
    let mut anchors: Vec<Anchor> = anchors.collect();
    anchors.sort_by_key(|it| it.danger);
    anchors
}
