//! A living figure, on foot or in a seat, and its lights.

use glam::{Quat, Vec3};
use redoubt_content::catalog;
use redoubt_protocol::{Aim, SeatRole};
use redoubt_world::UnitView;
use redoubt_world::space::{aim_along, direction};

use super::acting::Spot;
use super::motion::Motion;
use super::shots::Shooter;
use super::skeleton::{Form, Posture, SIDES, Sighting, placed};
use super::vehicle::Turret;
use super::{Key, Set};
use crate::colour::hex;
use crate::curves::ramp;
use crate::lights::Light;
use crate::models::{ANKLE_HEIGHT, Build, Gun, Limb, Make, Model};
use crate::view::rotation_of;

const RADIUS: f32 = 1.3;
/// Units can pass through each other, and a helmet this near would fill the screen.
const INSIDE_THE_HELMET: f32 = 0.5;

const LANTERN: Vec3 = hex(0xffe6a8);
/// Dimmer, and with little colour of its own, which would hide a machine's rank.
const MACHINE_LANTERN: Vec3 = hex(0xc8c0b8);
const LANTERN_REACH: f32 = 7.0;
const EYE: Vec3 = hex(0xff4018);
/// In metres of radius. Between these, an eye's halo grows so as to keep to so many pixels.
const EYE_HALO: (f32, f32) = (0.24, 0.6);
const EYE_PIXELS: f32 = 5.0;

/// None if its vehicle is not in the scene.
fn seated(unit: &UnitView, build: &Build, set: &Set) -> Option<Posture> {
    let seat = unit.seat?;
    let vehicle = set.frame.scene.object(seat.vehicle)?;
    let kind = vehicle.vehicle_kind()?;
    let (base, hands) = match seat.role {
        SeatRole::Driver => {
            let base =
                placed(vehicle.body.rotation, vehicle.body.point(catalog().vehicle(kind).driver));
            (base, SIDES.map(|it| base.transform_point3(Vec3::new(0.16, 0.6, -0.32) * it)))
        }
        SeatRole::Gunner => {
            let Turret { base, gun } = Turret::new(kind, &vehicle.body, unit.aim);
            (base, SIDES.map(|it| gun.transform_point3(Vec3::new(0.13, 0.0, 0.2) * it)))
        }
    };
    let rotation = Quat::from_mat3a(&base.matrix3);
    let look = aim_along(rotation.inverse() * direction(unit.aim));
    let look = Aim { yaw: look.yaw.clamp(-1.2, 1.2), pitch: look.pitch * 0.75 };
    Some(Posture {
        waist: base.transform_point3(Vec3::new(0.0, 0.94 - build.neck.y, 0.12)),
        hips: rotation,
        chest: rotation * Quat::from_rotation_x(-0.12),
        head: rotation * rotation_of(look),
        hands,
        ankles: SIDES.map(|it| base.transform_point3(Vec3::new(0.2, ANKLE_HEIGHT, -0.42) * it)),
        elbows: SIDES.map(|it| rotation * (Vec3::new(0.6, -1.0, 0.2) * it)),
        knees: SIDES.map(|it| rotation * (Vec3::new(0.3, 1.0, -1.0) * it)),
        boots: [rotation; 2],
        weapon: base,
    })
}

/// Its flashlight or built-in light. The player's own flashlight follows the camera.
fn shine(unit: &UnitView, own: bool, set: &mut Set) {
    let view = set.picture.view;
    if catalog().skin(unit.appearance.skin).built_in_light {
        // A machine has it in its chest, and a soldier on a mast.
        let (offset, colour) = match Make::of(unit.appearance.skin).is_machine() {
            true => (Vec3::new(0.08, -0.34, -0.32), MACHINE_LANTERN),
            false => (Vec3::new(-0.22, 0.16, 0.14), LANTERN),
        };
        let at = unit.eye() + Quat::from_rotation_y(unit.aim.yaw) * offset;
        set.picture.lights.push(Light::all_round(at, colour * 1.1, LANTERN_REACH));
        if !own {
            set.picture.glow(at, 0.4, colour * 0.8);
        }
    } else if own {
        set.flashlight(view.eye + view.right * 0.1, view.ahead, false);
    } else {
        let at = unit.eye() + rotation_of(unit.aim) * Vec3::new(0.15, 0.03, -0.2);
        set.flashlight(at, direction(unit.aim), true);
    }
}

/// A machine's. It is brightest when it looks this way.
fn eye(make: Make, posture: &Posture, seen: Sighting, set: &mut Set) {
    let (head, view) = (posture.head(make.build()), set.picture.view);
    if seen.form == Form::Jointed {
        set.picture.part(seen.subject, Model::Limb(make, Limb::Eye), head);
    }
    let at = head.transform_point3(make.build().eye);
    let (to_camera, distance) = (view.eye - at).normalize_and_length();
    let facing = ramp(-0.5, 0.6, to_camera.dot(posture.head * Vec3::NEG_Z));
    // It shows farther through fog than the machine does.
    let strength = facing * set.stage.daylight.clearness(distance).sqrt();
    if strength > 0.0 {
        let radius = (EYE_PIXELS * distance * view.pixel).clamp(EYE_HALO.0, EYE_HALO.1);
        set.picture.glow(at, radius, EYE * strength * (0.5 + 0.5 * ramp(3.0, 15.0, distance)));
    }
}

pub(super) fn draw(unit: &UnitView, motion: &Motion, set: &mut Set) {
    let own = set.frame.first_person.is_some_and(|it| Some(it.player) == unit.appearance.player);
    if unit.flags.light_on {
        shine(unit, own, set);
    }
    if own || unit.eye().distance(set.picture.view.eye) < INSIDE_THE_HELMET {
        return;
    }
    let (outfit, shooter) = (motion.outfit(unit, set), Shooter::of(unit));
    let (build, gun) = (outfit.make.build(), unit.appearance.weapon_in_hand.map(Gun::of));
    let mut spot = Spot {
        feet: unit.position,
        facing: Quat::from_rotation_y(unit.aim.yaw),
        aim: rotation_of(unit.aim),
        still: motion.stillness(),
        time: set.picture.clock + f32::from(unit.id.slot),
    };
    let (posture, gun) = match seated(unit, build, set) {
        Some(posture) => {
            (spot.facing, spot.still) = (posture.hips, 0.0);
            (posture, None)
        }
        None => {
            let gesture = motion.gesture(gun.unwrap_or(Gun::Pistol), set.shots.recoil(shooter));
            (motion.on_foot(unit, build, &gesture), gun)
        }
    };
    let posture = motion.acting.over(posture, build, &spot);
    if let Some(gun) = gun {
        set.muzzle(shooter, gun, posture.weapon);
    }
    let Some(seen) = set.figure(Key::Unit(unit.id), unit.centre(), RADIUS, outfit.coat) else {
        return;
    };
    posture.draw(outfit, gun, seen, set.picture);
    if outfit.make.is_machine() {
        eye(outfit.make, &posture, seen, set);
    }
    if unit.seat.is_none() && seen.form == Form::Jointed {
        set.figure_shadow(unit);
    }
}
