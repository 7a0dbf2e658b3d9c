//! The host's world: the one that decides damage, deaths, spawns, pickups and scores.

mod actors;
mod damage;
mod devices;
mod event;
mod health;
mod missiles;
mod objects;
mod pickups;
mod players;
mod pool;
mod rules;
mod scoring;
mod spawning;
mod staging;
mod units;
mod vehicles;

use std::collections::BTreeMap;

use redoubt_protocol::{MAX_OBJECTS, MAX_UNITS, ObjectId, Outcome, PlayerId, Tick, UnitId};

pub use self::actors::{ENEMY_SIDE, PLAYERS_SIDE};
use self::damage::Attacker;
pub use self::event::Event;
pub use self::objects::ITEM_HEIGHT;
use self::objects::Object;
use self::pickups::Spot;
pub use self::players::Entrant;
use self::players::Player;
use self::pool::Pool;
pub use self::rules::{CoopRules, ExtraEnemies, Rules};
pub use self::scoring::Standing;
pub use self::spawning::Kit;
use self::units::Unit;
pub use self::vehicles::HARMLESS_SPEED;
use crate::{Level, Obstacles, Scene, Shooter};

/// One round. Each tick, give it the players' commands and then [`World::step`] it.
#[derive(Clone)]
pub struct World {
    rules: Rules,
    level: Level,
    tick: Tick,
    rng: fastrand::Rng,
    players: BTreeMap<PlayerId, Player>,
    /// Of players who were in the world before this one, and have yet to be added.
    inherited: BTreeMap<PlayerId, Standing>,
    /// Of each actor that has missiles in the air.
    actors_shots: BTreeMap<UnitId, (Attacker, Shooter)>,
    truce: bool,
    units: Pool<UnitId, Unit>,
    objects: Pool<ObjectId, Object>,
    /// One for each of the zone's pickups, and one for each of its vehicles in the rules' set.
    spots: Vec<Spot>,
    /// When each spawn point was last given out.
    spawns_used: Vec<Option<Tick>>,
    breakable_health: Vec<f32>,
    team_points: [i32; 2],
    outcome: Option<Outcome>,
    scene: Scene,
    obstacles: Obstacles,
    events: Vec<Event>,
}

impl World {
    /// The same seed and commands give the same round.
    pub fn new(level: Level, rules: Rules, seed: u64) -> World {
        let zone = level.zone();
        let mut world = World {
            tick: Tick(0),
            rng: fastrand::Rng::with_seed(seed),
            players: BTreeMap::new(),
            inherited: BTreeMap::new(),
            actors_shots: BTreeMap::new(),
            truce: false,
            units: Pool::new(MAX_UNITS),
            objects: Pool::new(MAX_OBJECTS),
            spots: Spot::all(zone, rules.vehicles),
            spawns_used: vec![None; zone.spawns.len()],
            breakable_health: zone.breakables.iter().map(|it| it.health).collect(),
            team_points: [0; 2],
            outcome: None,
            scene: Scene::default(),
            obstacles: Obstacles::default(),
            events: Vec::new(),
            rules,
            level,
        };
        world.restock();
        world.refresh_scene();
        world
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// As the last step left it. Units and objects are in the order of their slots.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Those that have yet to be taken.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// What has happened since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Runs all that commands do not, and ends the tick.
    pub fn step(&mut self) {
        self.step_devices();
        self.step_actors_shots();
        self.step_objects();
        self.step_missiles();
        self.step_vehicles();
        self.step_units();
        self.pick_up();
        self.restock();
        self.step_players();
        self.tick = self.tick + 1;
        self.level.set_time(self.tick.0.into());
        self.watch_the_clock();
        self.refresh_scene();
    }

    fn refresh_scene(&mut self) {
        self.scene.units.clear();
        self.scene.units.extend(self.units.iter_mut().map(|(id, unit)| unit.publish(id)));
        self.scene.objects.clear();
        self.scene.objects.extend(self.objects.iter().map(|(id, object)| object.view(id)));
        self.obstacles = Obstacles::of(&self.scene);
    }
}
