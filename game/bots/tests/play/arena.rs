//! A round with no network: bots, actors, and puppets that a test moves itself.

use std::sync::Arc;

use glam::Vec3;
use redoubt_bots::{ActorSenses, Bot, Navigation, Senses, Skill};
use redoubt_content::{catalog, load_map};
use redoubt_map::Map;
use redoubt_protocol::{
    Command, Grant, Grenades, Input, Inventory, PlayerId, Skin, Step, TICKS_PER_SECOND, Team,
    Vitals,
};
use redoubt_world::{Entrant, Event, Level, Pawn, Rules, World};

use crate::stage::Cast;

pub(crate) const NO_GRENADES: Grenades = Grenades { frag: 0, plasma: 0 };

pub(crate) fn map(body: &str) -> Arc<Map> {
    let text = format!("format = 1\ntitle = \"Test\"\n{body}");
    Arc::new(load_map(&text).unwrap_or_else(|error| panic!("{error}")))
}

/// A walled square that reaches `half` metres each way, with more solids in it and more keys after.
pub(crate) fn yard(half: u32, solids: &str, rest: &str) -> Arc<Map> {
    let outer = half + 1;
    map(&format!(
        "solids = [
           {{ from = [-{outer}, -1, -{outer}], to = [{outer}, 9, {outer}],
              holes = [{{ from = [-{half}, 0, -{half}], to = [{half}, 9, {half}] }}] }},
           {solids}
         ]
         spawns = [{{ at = [{near}, 0, {near}] }}, {{ at = [-{near}, 0, {near}] }}]
         {rest}",
        near = half - 1
    ))
}

pub(crate) struct Player {
    pub(crate) id: PlayerId,
    pub(crate) team: Option<Team>,
    pub(crate) bot: Option<Bot>,
    /// A bot's latest, or what a puppet keeps doing.
    pub(crate) input: Input,
}

pub(crate) struct Arena {
    pub(crate) world: World,
    pub(crate) navigation: Navigation,
    pub(crate) players: Vec<Player>,
    pub(crate) cast: Vec<Cast>,
    pub(crate) events: Vec<Event>,
    pub(crate) seed: u64,
}

impl Arena {
    pub(crate) fn with_rules(map: Arc<Map>, rules: Rules, seed: u64) -> Arena {
        let level = Level::new(map);
        let navigation = Navigation::new(&level);
        let world =
            World::new(level, Rules { score_limit: 0, time_limit_seconds: None, ..rules }, seed);
        Arena { world, navigation, players: Vec::new(), cast: Vec::new(), events: Vec::new(), seed }
    }

    /// Nobody starts with grenades, and teammates can harm each other.
    pub(crate) fn new(map: Arc<Map>, seed: u64) -> Arena {
        let rules =
            Rules { starting_grenades: NO_GRENADES, friendly_fire: true, ..Rules::default() };
        Arena::with_rules(map, rules, seed)
    }

    pub(crate) fn join(&mut self, team: Option<Team>) -> PlayerId {
        let id = PlayerId(self.players.len() as u8);
        self.world.add_player(id, Entrant { skin: Skin(0), team, hosted: true });
        self.players.push(Player { id, team, bot: None, input: Input::default() });
        id
    }

    /// A player who stands here with this yaw, and does nothing.
    pub(crate) fn puppet(&mut self, team: Option<Team>, feet: [f32; 3], yaw: f32) -> PlayerId {
        let id = self.join(team);
        self.player(id).input.aim.yaw = yaw;
        (0..2).for_each(|_| self.tick());
        self.world.place(id, Vec3::from(feet));
        self.tick();
        id
    }

    /// Gives a player a mind.
    pub(crate) fn wake(&mut self, id: PlayerId, skill: Skill) {
        self.player(id).bot = Some(Bot::new(skill, self.seed * 1000 + u64::from(id.0)));
    }

    pub(crate) fn arm(&mut self, id: PlayerId, weapons: &[&str], grenades: Grenades) {
        let weapon = |name: &&str| catalog().new_weapon(catalog().weapon_named(name).unwrap());
        let weapons = [0, 1].map(|slot| weapons.get(slot).map(weapon));
        self.world
            .offer(id, Grant::Inventory(Inventory { weapons, grenades, ..Inventory::default() }));
        self.tick();
    }

    pub(crate) fn player(&mut self, id: PlayerId) -> &mut Player {
        &mut self.players[usize::from(id.0)]
    }

    pub(crate) fn pawn(&self, id: PlayerId) -> &Pawn {
        self.world.pawn(id).expect("it is alive").1
    }

    pub(crate) fn feet(&self, id: PlayerId) -> Vec3 {
        self.pawn(id).stance.feet()
    }

    pub(crate) fn vitals(&self, id: PlayerId) -> Vitals {
        self.world.scene().unit_of(id).map_or_else(Vitals::default, |it| it.vitals)
    }

    pub(crate) fn tick(&mut self) {
        let (world, navigation) = (&mut self.world, &self.navigation);
        for Player { id, team, bot, input } in &mut self.players {
            if let Some(bot) = bot {
                let (pawn, level, scene) =
                    (world.pawn(*id).map(|it| it.1), world.level(), world.scene());
                *input =
                    bot.think(&Senses { player: *id, team: *team, pawn, level, scene, navigation });
            }
            let command = Command { input: *input, grants: world.grants_offered(*id) };
            world.command(*id, Step(world.tick().0 + 1), &command);
        }
        for Cast { unit, actor, orders, input } in &mut self.cast {
            let Some(pawn) = world.actor(*unit) else { continue };
            let (level, scene) = (world.level(), world.scene());
            *input =
                actor.think(&ActorSenses { unit: *unit, pawn, level, scene, navigation }, *orders);
            world.drive(*unit, input);
        }
        world.step();
        self.events.extend(world.take_events());
    }

    /// The ticks until something holds, if it does within some seconds.
    pub(crate) fn until(
        &mut self,
        seconds: u32,
        mut holds: impl FnMut(&mut Arena) -> bool,
    ) -> Option<u32> {
        (1..=seconds * TICKS_PER_SECOND).find(|_| {
            self.tick();
            holds(self)
        })
    }

    pub(crate) fn run(&mut self, seconds: u32) {
        self.until(seconds, |_| false);
    }

    pub(crate) fn count(&self, wanted: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|it| wanted(it)).count()
    }
}
