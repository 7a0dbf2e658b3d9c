//! Items, missiles and teleporter pads.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3};
use redoubt_map::Pad;
use redoubt_protocol::{GrenadeKind, Item, MissileKind};
use redoubt_world::ObjectView;

use super::motion::OVERSHIELD;
use super::skeleton::placed;
use super::{Key, Set};
use crate::colour::hex;
use crate::curves::hump;
use crate::effects::{PLASMA, Stamp, TELEPORT};
use crate::lights::Light;
use crate::models::{Gun, Model, Thing};
use crate::picture::Coat;

const EXHAUST: Vec3 = hex(0xffa040);
/// A placed item is larger than life, so that it is seen from across a room.
const PLACED_WEAPON_SCALE: f32 = 1.35;
const PLACED_GRENADE_SCALE: f32 = 1.9;
/// A missile starts at its thrower's eye, and would fill their screen.
const NEAREST_MISSILE: f32 = 0.7;

pub(super) fn item(object: &ObjectView, item: Item, set: &mut Set) {
    let (model, colour, scale) = match item {
        Item::Weapon(kind) => (Model::Gun(Gun::of(kind)), hex(0xffc860), PLACED_WEAPON_SCALE),
        Item::Grenade(GrenadeKind::Frag) => {
            (Model::Thing(Thing::Frag), hex(0xff9840), PLACED_GRENADE_SCALE)
        }
        Item::Grenade(GrenadeKind::Plasma) => {
            (Model::Thing(Thing::Plasma), PLASMA, PLACED_GRENADE_SCALE)
        }
        Item::Health => (Model::Thing(Thing::Health), hex(0x50f088), 1.1),
        Item::Overshield => (Model::Thing(Thing::Overshield), OVERSHIELD, 1.2),
    };
    let (body, is_placed) = (&object.body, object.flags.placed);
    let time = set.picture.clock + f32::from(object.id.slot);
    let coat = Coat { aura: colour * if is_placed { 0.2 } else { 0.1 }, ..Coat::default() };
    let Some(subject) = set.subject(Key::Object(object.id), body.position, 0.7, coat) else {
        return;
    };
    let mut place = placed(body.rotation, body.position);
    if is_placed {
        let at = body.position + Vec3::Y * (0.1 + 0.05 * (time * 2.0).sin());
        place = placed(Quat::from_rotation_y(time * 1.5), at)
            * Affine3A::from_scale(Vec3::splat(scale));
        set.picture.glow(at, 0.7, colour * 0.25);
        set.mark_floor(Stamp::Ring, body.position, 0.55, colour * 0.7);
    }
    if let Model::Gun(gun) = model {
        place *= Affine3A::from_translation(gun.handling().muzzle * Vec3::new(0.0, -0.6, -0.3));
    }
    set.picture.part(subject, model, place);
}

/// `before` is where it was in the last frame.
pub(super) fn missile(object: &ObjectView, kind: MissileKind, before: Vec3, set: &mut Set) {
    let (thing, at, clock) = (Thing::missile(kind), object.body.position, set.picture.clock);
    if at.distance(set.picture.view.eye) < NEAREST_MISSILE {
        return;
    }
    let mut rotation = object.body.rotation;
    set.effects.trail(thing, [before, at], set.stage);
    match thing {
        Thing::Frag => {
            rotation *= Quat::from_rotation_x(
                clock * -12.0 * f32::from(object.body.velocity.length() > 1.0),
            );
            set.picture.glow(at, 0.3, EXHAUST * (0.45 + 0.35 * (clock * 18.0).sin()));
        }
        Thing::Plasma => {
            let pulse = 1.0 + 0.2 * (clock * if object.flags.stuck { 40.0 } else { 15.0 }).sin();
            set.picture.glow(at, 0.55 * pulse, PLASMA);
            set.picture.lights.push(Light::all_round(at + Vec3::Y * 0.2, PLASMA * pulse, 3.5));
        }
        _ => {
            let tail = [1.6, 0.2].map(|it| object.body.point(Vec3::Z * it));
            set.picture.streak(Stamp::Streak, tail, 0.12, hex(0xffc060).extend(0.8));
            set.picture.glow(tail[1], 0.6, EXHAUST * 0.8);
            set.picture.lights.push(Light::all_round(at, EXHAUST * 1.2, 5.0));
        }
    }
    if let Some(subject) = set.subject(Key::Object(object.id), at, 0.4, Coat::default()) {
        set.picture.part(subject, Model::Thing(thing), placed(rotation, at));
    }
}

/// A pad that only receives is dimmer, and has no rings.
pub(super) fn pad(key: Key, pad: &Pad, sends: bool, set: &mut Set) {
    const HEIGHT: f32 = 2.3;
    let (foot, clock) = (pad.position + Vec3::Y * 0.09, set.picture.clock);
    let Some(subject) = set.subject(key, foot + Vec3::Y, 1.6, Coat::default()) else { return };
    let size = Affine3A::from_scale(Vec3::new(Pad::RADIUS, 1.0, Pad::RADIUS));
    set.picture.part(
        subject,
        Model::Thing(Thing::Pad),
        Affine3A::from_translation(pad.position) * size,
    );
    let colour = TELEPORT * set.stage.daylight.clearness(foot.distance(set.picture.view.eye));
    let flat = |radius: f32| [Vec3::X * radius, Vec3::Z * radius];
    let strength = if sends { 0.9 + 0.1 * (clock * 6.0).sin() } else { 0.45 };
    set.picture.quad(Stamp::Blob, foot, flat(Pad::RADIUS), (colour * strength).extend(0.0));
    if !sends {
        return;
    }
    let column = [foot + Vec3::Y * HEIGHT, foot - Vec3::Y * 0.3];
    set.picture.streak(Stamp::Streak, column, Pad::RADIUS, colour.extend(0.8) * 0.4);
    let risen =
        |index: u8, count: f32, speed: f32| (clock * speed + f32::from(index) / count).fract();
    let fade = |share| hump([0.0, 0.1, 0.3, 1.0], share);
    for share in (0..3).map(|it| risen(it, 3.0, 0.45)) {
        let (centre, colour) = (foot + Vec3::Y * HEIGHT * share, colour.extend(0.8) * fade(share));
        set.picture.quad(Stamp::Ring, centre, flat(Pad::RADIUS * (1.0 - 0.25 * share)), colour);
    }
    for mote in 0..10 {
        let share = risen(mote, 10.0, 0.6);
        let turn = Quat::from_rotation_y(f32::from(mote) * 0.382 * TAU + clock);
        let at = foot + turn * Vec3::new(0.65, HEIGHT * share, 0.0);
        let colour = (colour + 0.3).extend(0.6) * fade(share);
        set.picture.streak(Stamp::Streak, [at, at + Vec3::Y * 0.3], 0.02, colour);
    }
}
