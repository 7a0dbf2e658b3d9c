//! Units, objects and cues for a staged scene. The examples use them too.

use std::sync::Arc;

use glam::Vec3;
use redoubt_content::{catalog, load_map};
use redoubt_map::{Device, DeviceKind, Map, Mission};
use redoubt_protocol::{
    Aim, Appearance, Explosion, Grant, Life, ObjectId, ObjectKind, PlayerId, Pose, Position, Skin,
    Step, UnitId, Vitals, WeaponKind,
};
use redoubt_world::{
    Arms, Attack, Body, Cue, Deed, ENEMY_SIDE, Level, ObjectView, Owner, PLAYERS_SIDE, Pawn, Task,
    UnitView,
};

pub(crate) const MACHINES: [&str; 4] = ["sentry", "stalker", "warden", "marksman"];
pub(crate) const POSES: [Pose; 6] =
    [Pose::Salute, Pose::Point, Pose::Wave, Pose::Kneel, Pose::Work, Pose::Cheer];

pub(crate) fn skin(actor: &str) -> Skin {
    catalog().actor_named(actor).expect("an actor's name")
}

/// The same with an empty script.
pub(crate) fn in_campaign(level: &Level) -> Level {
    let mission = Some(Mission { script: String::new(), first_line: 1 });
    Level::new(Arc::new(Map { mission, ..Map::clone(level.map()) }))
}

pub(crate) fn level(text: &str) -> Level {
    Level::new(Arc::new(load_map(text).expect("a sound map")))
}

/// The same with its last so many solids made into a device.
pub(crate) fn with_device(
    level: &Level,
    kind: DeviceKind,
    solids: usize,
    change: impl Fn(&mut Device),
) -> Level {
    let mut map = Map::clone(level.map());
    let zone = &mut map.zones[0];
    let mut device = Device {
        name: String::new(),
        title: String::new(),
        kind,
        solids: zone.solids.split_off(zone.solids.len() - solids),
        travel: Vec3::ZERO,
        turn: 0.0,
        pivot: Vec3::ZERO,
        seconds: 1.0,
        automatic: false,
        repeats: false,
        locked: false,
        hidden: false,
    };
    change(&mut device);
    zone.devices.push(device);
    Level::new(Arc::new(map))
}

/// It holds a carbine.
pub(crate) fn soldier(player: u8, feet: Vec3, yaw: f32) -> UnitView {
    let id = UnitId { slot: player.into(), life: Life(0) };
    let vitals = Vitals { health: 100, shield: 100, overshield: 0 };
    let appearance = Appearance { player: Some(PlayerId(player)), ..Appearance::default() };
    let mut unit = Pawn::spawn(feet, yaw, Skin(0)).view(id, vitals, appearance);
    (unit.flags.airborne, unit.appearance.weapon_in_hand) = (false, Some(catalog().first_weapon()));
    unit
}

/// An enemy or ally, with its own weapon.
pub(crate) fn actor(slot: u16, skin: Skin, feet: Vec3, yaw: f32) -> UnitView {
    let (mut unit, def) = (soldier(0, feet, yaw), catalog().skin(skin));
    let actor = def.actor.as_ref().expect("an actor's skin");
    let team = Some(if actor.ally { PLAYERS_SIDE } else { ENEMY_SIDE });
    let weapon_in_hand = catalog().weapon_named(&actor.weapon);
    unit.appearance = Appearance { team, skin, weapon_in_hand, ..Appearance::default() };
    (unit.id.slot, unit.flags.light_on) = (slot, def.built_in_light);
    unit
}

/// 65 players and then 300 enemies, in rows 2.5 m apart that go back along -Z from `front`.
pub(crate) fn crowd(front: f32) -> Vec<UnitView> {
    let enemies: Vec<_> = catalog().actors().filter(|it| !it.2.ally).map(|it| it.0).collect();
    let member = |slot: u16| {
        let feet =
            Vec3::new(f32::from(slot % 19) * 2.5 - 22.5, 0.0, front - f32::from(slot / 19) * 2.5);
        if slot >= 65 {
            return actor(slot, enemies[usize::from(slot) % enemies.len()], feet, 3.0);
        }
        let mut player = soldier(slot as u8, feet, 0.0);
        (player.appearance.skin, player.appearance.team) =
            (Skin(slot as u8 % 8), Some(PLAYERS_SIDE));
        player
    };
    (0..365).map(member).collect()
}

pub(crate) fn object(slot: u16, kind: ObjectKind, at: Vec3, yaw: f32) -> ObjectView {
    let (id, body) = (ObjectId { slot, life: Life(0) }, Body::at(at, yaw));
    ObjectView { id, kind, flags: Default::default(), body, health: None, thrower: None }
}

/// With the weapon up and ready.
pub(crate) fn holding(weapon: WeaponKind, level: &Level) -> Arms {
    let mut pawn = Pawn::spawn(Vec3::ZERO, 0.0, Skin(0));
    pawn.take(Grant::Weapon(catalog().new_weapon(weapon)), level, |_| None);
    pawn.arms.task = Task::None;
    pawn.arms
}

pub(crate) fn shot(player: u8, weapon: WeaponKind, eye: Vec3, aim: Aim) -> Cue {
    let by = Owner { player: Some(PlayerId(player)), unit: None, vehicle: None };
    Cue::Attack(Attack { by, step: Step(7), deed: Deed::Fired(weapon), eye, aim })
}

/// A name that no missile has stands for a wreck.
pub(crate) fn explosion(missile: &str, at: Vec3) -> Cue {
    Cue::Explosion(Explosion {
        missile: catalog().missile_named(missile),
        centre: Position(at.into()),
    })
}
