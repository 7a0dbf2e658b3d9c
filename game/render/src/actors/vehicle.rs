//! A vehicle: its hull, wheels, turret and lights, or its wreck.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3};
use redoubt_content::{VehicleDef, catalog};
use redoubt_protocol::{Aim, Seat, SeatRole, VehicleKind};
use redoubt_world::space::{aim_along, direction};
use redoubt_world::{Body, ObjectView, Probe, wheel_mounts};

use super::outfit::team_colour;
use super::shots::Shooter;
use super::skeleton::{SIDES, placed};
use super::{Key, Set};
use crate::colour::hex;
use crate::curves::settling;
use crate::effects::Stamp;
use crate::lights::{Beam, Light};
use crate::models::{Chassis, Gun, Model, Thing};
use crate::picture::{Coat, SubjectId};

const HEADLIGHT: Vec3 = hex(0xfff0cc);
const HEADLIGHT_REACH: f32 = 30.0;
const FIRE: Vec3 = hex(0xff7828);
/// Below this share of its health it smokes.
const DAMAGED: f32 = 0.4;
/// Faster than this it raises dust.
const DUSTY_SPEED: f32 = 6.0;
/// A wreck sits on its broken springs, with its wheels splayed.
const WRECK_SAG: f32 = 0.3;

pub(super) struct Turret {
    /// About the gunner's feet.
    pub(super) base: Affine3A,
    pub(super) gun: Affine3A,
}

/// An aim as the vehicle has it.
fn aboard(body: &Body, aim: Aim) -> Aim {
    aim_along(body.rotation.inverse() * direction(aim))
}

impl Turret {
    pub(super) fn new(kind: VehicleKind, body: &Body, aim: Aim) -> Turret {
        Turret::turned(kind, body, aboard(body, aim))
    }

    fn turned(kind: VehicleKind, body: &Body, Aim { yaw, pitch }: Aim) -> Turret {
        let seat = body.point(catalog().vehicle(kind).gunner);
        let base = placed(body.rotation * Quat::from_rotation_y(yaw), seat);
        let tilt = Quat::from_rotation_x(pitch.clamp(-0.5, 1.2));
        Turret { base, gun: base * placed(tilt, Chassis::of(kind).pivot()) }
    }
}

/// What a vehicle carries from frame to frame.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Running {
    roll: f32,
    steering: f32,
    /// Where its last gunner left the turret.
    aim: Aim,
}

impl Running {
    /// The driver's input is not in the scene, so the steering is told from how it turns.
    fn advance(&mut self, body: &Body, def: &VehicleDef, seconds: f32) {
        let speed = body.velocity.dot(body.rotation * Vec3::NEG_Z);
        let turning = body.spin.dot(body.rotation * Vec3::Y) * 2.0 * def.wheel.mount.z;
        if (speed + turning).is_finite() {
            self.roll = (self.roll - speed / def.wheel.radius * seconds) % TAU;
            let lock = def.steering.to_radians();
            let steering = (1.3 * turning * speed / (speed * speed + 0.5)).clamp(-lock, lock);
            self.steering += (steering - self.steering) * settling(10.0, seconds);
        }
    }

    pub(super) fn draw(&mut self, object: &ObjectView, kind: VehicleKind, set: &mut Set) {
        let (def, chassis) = (catalog().vehicle(kind), Chassis::of(kind));
        let mut body = object.body;
        body.position = body.point(Vec3::NEG_Y * WRECK_SAG * f32::from(object.flags.wrecked));
        let body = &body;
        let rider = |role| set.frame.scene.rider(Seat { vehicle: object.id, role });
        let (gunner, wrecked) = (rider(SeatRole::Gunner), object.flags.wrecked);
        let team = rider(SeatRole::Driver).or(gunner).and_then(|it| it.appearance.team);
        let shooter = gunner.and_then(Shooter::of);
        self.advance(body, def, set.frame.seconds);
        self.aim = gunner.map_or(self.aim, |it| aboard(body, it.aim));

        let gun = Gun::of(catalog().gun_of(kind));
        let aim = if wrecked { Aim { yaw: self.aim.yaw + 0.7, pitch: -0.3 } } else { self.aim };
        let turret = Turret::turned(kind, body, aim);
        let recoil = Vec3::Z * 0.035 * gun.handling().kick * set.shots.recoil(shooter);
        set.muzzle(shooter, gun, turret.gun);
        if wrecked {
            burn(body, set);
        } else if object.flags.light_on {
            headlights(body, chassis, set);
        }

        let (main, trim) = match chassis {
            Chassis::Jackal => (hex(0xc9a45c), hex(0x4a5260)),
            Chassis::Bulwark => (hex(0x6b7d5a), hex(0xdcd8c4)),
        };
        let trim = team.map_or(trim, team_colour);
        let coat = Coat { main, trim, charred: f32::from(wrecked), ..Coat::default() };
        let (centre, radius) = (body.point(Vec3::Y * 0.6), def.wheel.mount.length() + 1.2);
        let Some(subject) = set.subject(Key::Object(object.id), centre, radius, coat) else {
            return;
        };
        set.picture.part(subject, Model::Hull(chassis), placed(body.rotation, body.position));
        set.picture.part(subject, Model::Turret(chassis), turret.base);
        set.picture.part(subject, Model::Gun(gun), turret.gun * Affine3A::from_translation(recoil));
        self.wheels(object, def, subject, set);
        let half = [def.wheel.mount.x + 0.75, def.wheel.mount.z + 1.2];
        set.shadow(Stamp::Slab, body.position, body.rotation * Vec3::Z, half, 0.6);
        if !wrecked && object.health.is_some_and(|it| it < DAMAGED) {
            set.effects.smoulder(body.point(Vec3::new(0.0, 0.7, -def.wheel.mount.z)), set.stage);
        }
    }

    fn wheels(&self, object: &ObjectView, def: &VehicleDef, subject: SubjectId, set: &mut Set) {
        let (body, wheel, wrecked) = (&object.body, &def.wheel, object.flags.wrecked);
        let down = body.rotation * Vec3::NEG_Y;

        for mount in wheel_mounts(def) {
            let ground = set.frame.level.ray(body.point(mount), down, wheel.reach, Probe::Body);
            let drop = (ground.map_or(wheel.reach, |it| it.distance) - wheel.radius).max(0.1);
            let steering = if mount.z < 0.0 { self.steering } else { 0.0 };
            let rotation = body.rotation
                * Quat::from_rotation_y(steering)
                * Quat::from_rotation_z(0.45 * mount.x.signum() * f32::from(wrecked))
                * Quat::from_rotation_x(self.roll);
            let place = placed(rotation, body.point(mount) + down * drop);
            let size = Affine3A::from_scale(Vec3::splat(wheel.radius));
            set.picture.part(subject, Model::Thing(Thing::Wheel), place * size);
            if let Some(ground) =
                ground.filter(|_| mount.z > 0.0 && body.velocity.length() > DUSTY_SPEED)
            {
                set.effects.raise_dust(ground.point, ground.material, set.stage);
            }
        }
    }
}

/// Both lamps share one beam.
fn headlights(body: &Body, chassis: Chassis, set: &mut Set) {
    let (lamp, way) =
        (chassis.headlight(), body.rotation * Vec3::new(0.0, -0.25, -1.0).normalize());
    set.picture.lights.push(Light {
        position: body.point(lamp.with_x(0.0) + Vec3::Y * 0.4),
        colour: HEADLIGHT * 2.4,
        reach: HEADLIGHT_REACH,
        beam: Some(Beam { way, spread: 0.62 }),
    });
    for side in SIDES {
        set.glare(body.point(lamp * side), way, HEADLIGHT, 1.6);
    }
}

fn burn(body: &Body, set: &mut Set) {
    let (at, clock) = (body.position + Vec3::Y * 0.9, set.picture.clock);
    let flicker = 1.0 + 0.15 * (clock * 17.0).sin() + 0.1 * (clock * 29.0).sin();
    set.picture.lights.push(Light::all_round(at + Vec3::Y, FIRE * flicker * 0.8, 6.0));
    set.picture.glow(at, 1.5, FIRE * 0.4 * flicker);
    set.effects.blaze(at, set.stage);
}
