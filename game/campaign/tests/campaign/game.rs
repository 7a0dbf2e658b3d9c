//! Runs a campaign as a host does, with players who do only what a test tells them.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use redoubt_bots::Navigation;
use redoubt_campaign::{Campaign, Member, News, ScriptError};
use redoubt_content::load_map;
use redoubt_map::Map;
use redoubt_protocol::{
    Command, Difficulty, GameMode, Grant, Happening, Input, MachineId, ObjectId, PlayerId, Seat,
    SeatRole, Show, Skin, Step, TICKS_PER_SECOND, Team,
};
use redoubt_world::{
    CoopRules, ENEMY_SIDE, Entrant, Event, ExtraEnemies, Level, PLAYERS_SIDE, Placing, Rules,
    UnitView, World,
};

pub(crate) const HOST: PlayerId = PlayerId(0);
pub(crate) const GUEST: PlayerId = PlayerId(1);
pub(crate) const THIRD: PlayerId = PlayerId(2);

/// The line of the map's file that a test's script starts on.
pub(crate) const FIRST_LINE: usize = 4;

/// Two zones on one long floor. In the first, a wall with a door closes off the west end.
pub(crate) const FIELD: &str = r#"
solids = [{ from = [-60, -1, -30], to = [260, 0, 30] }]

[[zones]]
name = "yard"
solids = [{ from = [-41, 0, -30], to = [-40, 6, 30], holes = [{ from = [-41, 0, -2], to = [-40, 4, 2] }] }]
spawns = [{ at = [0, 0, 0], facing = -90 }]
pickups = [{ at = [0, 0, 28], item = "launcher" }]
marks = [
  { name = "near", at = [12, 0, 12], facing = 90 },
  { name = "middle", at = [40, 0, 12] },
  { name = "far", at = [200, 0, 0] },
  { name = "vault", at = [-52, 0, 0] },
]
triggers = [{ name = "porch", from = [20, 0, -30], to = [22, 4, -20] }]
squads = [
  { name = "guards", at = [60, 0, 0], members = ["sentry", "sentry", "sentry", "warden"] },
  { name = "lookout", at = [30, 0, 0], members = ["sentry"] },
  { name = "reserve", at = [220, 0, 0], members = ["sentry", "stalker"] },
  { name = "escort", at = [4, 0, -8], members = ["sergeant", "trooper"] },
  { name = "taxi", at = [-20, 0, 15], facing = -90, members = ["trooper"], vehicle = "jackal" },
]
breakables = [
  { name = "panes", from = [10, 0, -28], to = [12, 2, -27.9], kind = "glass" },
  { name = "panes", from = [13, 0, -28], to = [15, 2, -27.9], kind = "glass" },
  { name = "mast", from = [5, 0, -28], to = [6, 3, -27], kind = "scenery" },
]
devices = [
  { name = "door", kind = "door", travel = [0, 4, 0], solids = [{ from = [-40.8, 0, -2], to = [-40.2, 4, 2] }] },
  { name = "lift", kind = "lift", travel = [0, 6, 0], seconds = 20, solids = [{ from = [-14, -0.2, -24], to = [-10, 0.2, -20] }] },
  { name = "lever", kind = "switch", solids = [{ from = [-5, 0, 20], to = [-4.5, 1.3, 20.5] }] },
  { name = "dish", kind = "prop", turn = 360, repeats = true, solids = [{ from = [0, 9, 0], to = [2, 10, 1] }] },
]
exits = [{ from = [100, 0, -10], to = [104, 4, 10], zone = "hall" }]

[[zones]]
name = "hall"
spawns = [{ at = [150, 0, 0] }]
marks = [{ name = "altar", at = [160, 0, 0] }]
exits = [{ from = [90, 0, -10], to = [94, 4, 10], zone = "yard" }]
"#;

pub(crate) fn map(body: &str, script: &str) -> Map {
    let text = format!("format = 3\ntitle = \"Test\"\nscript = '''\n{script}\n'''\n{body}");
    load_map(&text).unwrap_or_else(|it| panic!("{it}"))
}

pub(crate) fn check(map: &Map) -> Result<(), ScriptError> {
    redoubt_campaign::check(&std::sync::Arc::new(map.clone()))
}

pub(crate) fn rules(difficulty: Difficulty, extra_enemies: ExtraEnemies) -> Rules {
    Rules {
        mode: GameMode::Coop,
        coop: CoopRules { difficulty, extra_enemies },
        ..Rules::default()
    }
}

pub(crate) fn at(x: i32, z: i32) -> Vec3 {
    Vec3::new(x as f32, 0.0, z as f32)
}

pub(crate) struct Game {
    pub(crate) campaign: Campaign,
    pub(crate) world: World,
    pub(crate) navigation: Navigation,
    pub(crate) party: Vec<Member>,
    pub(crate) inputs: BTreeMap<PlayerId, Input>,
    /// The world's, of the last tick.
    pub(crate) events: Vec<Event>,
    /// All since the start.
    pub(crate) news: Vec<News>,
    /// Where each player was last offered a unit, until a test clears it.
    pub(crate) spawns: BTreeMap<PlayerId, Vec3>,
}

impl Game {
    /// On the field, with no extra enemies, once the players are in.
    pub(crate) fn start(players: u8, script: &str) -> Game {
        Game::new(map(FIELD, script), rules(Difficulty::Easy, ExtraEnemies::Times(1))).with(players)
    }

    pub(crate) fn new(map: Map, rules: Rules) -> Game {
        let map = Arc::new(map);
        let level = Level::new(map.clone());
        let (party, inputs, events, news, spawns) = Default::default();
        let (navigation, campaign) = (Navigation::new(&level), Campaign::new(map, rules, 7));
        Game {
            campaign,
            world: World::new(level, rules, 7),
            navigation,
            party,
            inputs,
            events,
            news,
            spawns,
        }
    }

    /// Each has a machine of their own, and the first is the host's.
    pub(crate) fn with(mut self, players: u8) -> Game {
        (0..players).for_each(|it| self.join(PlayerId(it)));
        self.run(1.5);
        self
    }

    pub(crate) fn join(&mut self, player: PlayerId) {
        self.party.push(Member {
            player,
            machine: Some(MachineId(player.0)),
            is_hosts: player == HOST,
        });
        self.add(player);
    }

    fn add(&mut self, player: PlayerId) {
        self.world
            .add_player(player, Entrant { skin: Skin(0), team: Some(PLAYERS_SIDE), hosted: true });
    }

    pub(crate) fn leave(&mut self, player: PlayerId) {
        self.party.retain(|it| it.player != player);
        self.world.remove_player(player);
    }

    pub(crate) fn tick(&mut self) {
        if let Some(zone) = self.campaign.next_zone() {
            let level = Level::of_zone(self.world.level().map().clone(), zone).unwrap();
            self.navigation = Navigation::new(&level);
            self.world = self.campaign.change(&self.world, level);
            self.party.clone().into_iter().for_each(|it| self.add(it.player));
        }
        for &Member { player, .. } in &self.party {
            let input = self.inputs.get(&player).copied().unwrap_or_default();
            let command = Command { input, grants: self.world.grants_offered(player) };
            self.world.command(player, Step(self.world.tick().0), &command);
        }
        self.events = self.world.take_events();
        for event in &self.events {
            if let &Event::Granted { player, grant: Grant::Spawn { position, .. } } = event {
                self.spawns.insert(player, position.into());
            }
        }
        self.campaign.step(&mut self.world, &self.navigation, &self.party, &self.events);
        self.news.extend(self.campaign.take_news());
        self.world.step();
    }

    pub(crate) fn run(&mut self, seconds: f32) {
        (0..(seconds * TICKS_PER_SECOND as f32).round() as u32).for_each(|_| self.tick());
    }

    /// Returns the seconds that it took.
    #[track_caller]
    pub(crate) fn until(&mut self, seconds: u32, mut is_so: impl FnMut(&Game) -> bool) -> f32 {
        for ticks in 0..seconds * TICKS_PER_SECOND {
            if is_so(self) {
                return ticks as f32 / TICKS_PER_SECOND as f32;
            }
            self.tick();
        }
        panic!("not so after {seconds} s; the errors are {:?}", self.errors());
    }

    /// Moves a player, and lets the campaign notice.
    pub(crate) fn go(&mut self, player: PlayerId, feet: Vec3) {
        self.world.place(player, feet);
        self.run(0.2);
    }

    pub(crate) fn kill(&mut self, player: PlayerId) {
        self.world.kill(self.world.pawn(player).unwrap().0);
        self.spawns.remove(&player);
    }

    pub(crate) fn kill_enemies(&mut self, count: usize) {
        self.enemies().into_iter().take(count).for_each(|it| self.world.kill(it.id));
        self.run(0.2);
    }

    /// Seats a player, and returns the vehicle.
    pub(crate) fn board(&mut self, player: PlayerId, role: SeatRole) -> ObjectId {
        let (&vehicle, kind) = self.world.scene().vehicles().next().unwrap();
        self.go(player, vehicle.body.position.with_y(0.0) + Vec3::Z * 4.0);
        self.world.offer(player, Grant::Board { seat: Seat { vehicle: vehicle.id, role }, kind });
        self.run(0.2);
        assert_eq!(self.seat(player).map(|it| it.role), Some(role));
        vehicle.id
    }

    pub(crate) fn seat(&self, player: PlayerId) -> Option<Seat> {
        self.world.scene().unit_of(player)?.seat
    }

    pub(crate) fn lives(&self, player: PlayerId) -> bool {
        self.world.pawn(player).is_some()
    }

    #[track_caller]
    pub(crate) fn feet(&self, player: PlayerId) -> Vec3 {
        self.world.pawn(player).expect("a living player").1.stance.feet()
    }

    fn actors(&self, side: Team) -> Vec<UnitView> {
        let actors = self.world.scene().living().filter(|it| it.appearance.player.is_none());
        actors.filter(|it| it.appearance.team == Some(side)).copied().collect()
    }

    pub(crate) fn enemies(&self) -> Vec<UnitView> {
        self.actors(ENEMY_SIDE)
    }

    pub(crate) fn allies(&self) -> Vec<UnitView> {
        self.actors(PLAYERS_SIDE)
    }

    pub(crate) fn device(&self, name: &str) -> Placing {
        *self.world.level().devices().find(|it| it.1.name == name).unwrap().2
    }

    pub(crate) fn zone(&self) -> &str {
        &self.world.level().zone().name
    }

    pub(crate) fn show(&self) -> &Show {
        self.campaign.show()
    }

    /// The tests' scripts tell what has happened by setting it.
    pub(crate) fn objective(&self) -> &str {
        self.show().objective.as_ref().map_or("", |it| &it.text)
    }

    pub(crate) fn count(&self, news: &News) -> usize {
        self.news.iter().filter(|it| *it == news).count()
    }

    pub(crate) fn checkpoints(&self) -> usize {
        self.count(&News::Happened(Happening::Checkpoint))
    }

    pub(crate) fn errors(&self) -> Vec<&ScriptError> {
        let errors = self.news.iter().map(|it| match it {
            News::ScriptFailed(error) => Some(error),
            _ => None,
        });
        errors.flatten().collect()
    }
}

/// The least distance between two of them.
pub(crate) fn closest(places: &[Vec3]) -> f32 {
    let pairs = (0..places.len()).flat_map(|a| (0..a).map(move |b| places[a].distance(places[b])));
    pairs.fold(f32::INFINITY, f32::min)
}
