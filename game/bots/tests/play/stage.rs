//! An arena for co-op: a level with devices in it, players on one side, and actors.

use std::sync::Arc;

use glam::Vec3;
use redoubt_bots::{Actor, Duty, Orders, Skill};
use redoubt_content::catalog;
use redoubt_map::{Device, DeviceKind, Map, Zone};
use redoubt_protocol::{Cause, Difficulty, GameMode, Goal, Input, PlayerId, UnitId};
use redoubt_world::{CoopRules, Event, PLAYERS_SIDE, Rules, UnitView};

use crate::arena::{Arena, NO_GRENADES, map, yard};

pub(crate) struct Cast {
    pub(crate) unit: UnitId,
    pub(crate) actor: Actor,
    pub(crate) orders: Orders,
    /// Its latest.
    pub(crate) input: Input,
}

/// The map with its first zone changed.
pub(crate) fn level(map: &Map, change: impl FnOnce(&mut Zone)) -> Arc<Map> {
    let mut map = map.clone();
    change(&mut map.zones[0]);
    Arc::new(map)
}

pub(crate) fn field(half: u32, solids: &str) -> Arc<Map> {
    level(&yard(half, solids, ""), |_| {})
}

/// An automatic box that takes a second over each 3 m.
pub(crate) fn device(kind: DeviceKind, from: [f32; 3], to: [f32; 3], travel: [f32; 3]) -> Device {
    let text = format!(
        "solids = [{{ from = {from:?}, to = {to:?} }}, {{ from = [90, -1, 90], to = [99, 0, 99] }}]
         spawns = [{{ at = [95, 0, 95] }}]"
    );
    let (solids, travel) = (map(&text).zones[0].solids[..1].to_vec(), Vec3::from(travel));
    Device {
        name: "it".into(),
        title: "It".into(),
        kind,
        solids,
        travel,
        turn: 0.0,
        pivot: Vec3::ZERO,
        seconds: travel.length() / 3.0,
        automatic: kind != DeviceKind::Switch,
        repeats: false,
        locked: false,
        hidden: false,
    }
}

/// A wall along X, with a door 3 m wide in its middle. The spawns are at positive Z.
pub(crate) fn gatehouse(change: impl FnOnce(&mut Device)) -> Arc<Map> {
    let wall = "{ from = [-20, 0, -0.5], to = [-1.5, 9, 0.5] }, { from = [1.5, 0, -0.5], to = [20, 9, 0.5] },
                { from = [-1.5, 3, -0.5], to = [1.5, 9, 0.5] }";
    let mut door = device(DeviceKind::Door, [-1.5, 0.0, -0.2], [1.5, 3.0, 0.2], [0.0, 3.0, 0.0]);
    change(&mut door);
    level(&yard(20, wall, ""), |zone| zone.devices.push(door))
}

/// The half at negative Z is 7.5 m up, too far to drop. A lift 4 m square stands against it.
pub(crate) fn terrace(change: impl FnOnce(&mut Device)) -> Arc<Map> {
    let mut lift = device(DeviceKind::Lift, [-2.0, 0.0, 0.0], [2.0, 0.2, 4.0], [0.0, 7.3, 0.0]);
    change(&mut lift);
    level(&yard(20, "{ from = [-20, 0, -20], to = [20, 7.5, 0] }", ""), |zone| {
        zone.devices.push(lift)
    })
}

pub(crate) fn guard(at: [f32; 3], radius: f32) -> Orders {
    Orders::Guard { at: at.into(), radius }
}

impl Arena {
    pub(crate) fn coop_on(map: Arc<Map>, difficulty: Difficulty, seed: u64) -> Arena {
        let coop = CoopRules { difficulty, ..CoopRules::default() };
        let rules = Rules {
            mode: GameMode::Coop,
            starting_grenades: NO_GRENADES,
            coop,
            ..Rules::default()
        };
        Arena::with_rules(map, rules, seed)
    }

    pub(crate) fn coop(map: Arc<Map>, seed: u64) -> Arena {
        Arena::coop_on(map, Difficulty::Normal, seed)
    }

    /// A player who stands here facing -Z, and does nothing.
    pub(crate) fn hero(&mut self, feet: [f32; 3]) -> PlayerId {
        let id = self.join(Some(PLAYERS_SIDE));
        self.world.spawn(id, feet.into(), 0.0, None);
        (0..2).for_each(|_| self.tick());
        id
    }

    /// One whom nothing harms.
    pub(crate) fn decoy(&mut self, feet: [f32; 3]) -> PlayerId {
        self.world.set_truce(true);
        self.hero(feet)
    }

    pub(crate) fn companion(&mut self, feet: [f32; 3]) -> PlayerId {
        let id = self.hero(feet);
        self.wake(id, Skill::Normal);
        self.player(id).bot.iter_mut().for_each(|it| it.set_duty(Duty::Mission(None)));
        id
    }

    pub(crate) fn set_goal(&mut self, goal: Option<Goal>) {
        self.players
            .iter_mut()
            .flat_map(|it| &mut it.bot)
            .for_each(|it| it.set_duty(Duty::Mission(goal)));
    }

    /// It faces +Z.
    pub(crate) fn bring(&mut self, name: &str, feet: [f32; 3], orders: Orders) -> UnitId {
        let skin = catalog().actor_named(name).unwrap();
        let unit = self.world.add_actor(skin, feet.into(), std::f32::consts::PI).unwrap();
        let seed = self.seed * 1000 + self.cast.len() as u64;
        let actor = Actor::new(skin, self.world.rules().coop.difficulty, seed);
        self.cast.push(Cast { unit, actor, orders, input: Input::default() });
        unit
    }

    pub(crate) fn part(&mut self, unit: UnitId) -> &mut Cast {
        self.cast.iter_mut().find(|it| it.unit == unit).unwrap()
    }

    pub(crate) fn view(&self, unit: UnitId) -> &UnitView {
        self.world.scene().unit(unit).filter(|it| it.flags.alive).expect("it is alive")
    }

    pub(crate) fn at(&self, unit: UnitId) -> Vec3 {
        self.view(unit).position
    }

    pub(crate) fn is_dead(&self, unit: UnitId) -> bool {
        self.world.actor(unit).is_none()
    }

    pub(crate) fn until_it_fires(&mut self, unit: UnitId, seconds: u32) -> Option<u32> {
        self.until(seconds, |it| it.part(unit).input.buttons.fire)
    }

    /// Of the blows that no player dealt.
    pub(crate) fn blows(&self, wanted: impl Fn(Cause) -> bool) -> usize {
        self.count(|it| matches!(it, Event::Damaged { damage, .. } if damage.attacker.is_none() && wanted(damage.cause)))
    }
}
