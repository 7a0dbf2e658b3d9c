//! Units, objects and cues for a staged scene. The examples use them too.

use std::sync::Arc;

use glam::Vec3;
use redoubt_content::{catalog, load_map};
use redoubt_protocol::{
    Aim, Appearance, Explosion, Grant, Life, ObjectId, ObjectKind, PlayerId, Position, Skin, Step,
    UnitId, Vitals, WeaponKind,
};
use redoubt_world::{
    Arms, Attack, Body, Cue, Deed, Level, ObjectView, Owner, Pawn, Task, UnitView,
};

pub(crate) fn level(text: &str) -> Level {
    Level::new(Arc::new(load_map(text).expect("a sound map")))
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
