//! A living soldier, posed from its velocity, aim and flags.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Affine3A, Quat, Vec3};
use redoubt_content::catalog;
use redoubt_protocol::{Aim, MAX_SPEED, SeatRole, TICK_SECONDS, WeaponKind};
use redoubt_world::space::{aim_along, direction, wrap};
use redoubt_world::{Task, UnitView, Walker};

use super::gesture::Gesture;
use super::skeleton::{Pose, SHOULDER, SIDES, placed, uniform};
use super::vehicle::Turret;
use super::{Key, Set};
use crate::colour::hex;
use crate::curves::settling;
use crate::lights::Light;
use crate::models::soldier::ANKLE_HEIGHT;
use crate::models::{Gun, Limb, Model};
use crate::picture::Coat;
use crate::view::rotation_of;

/// Metres for each two steps, at a walk and more at a run.
const STRIDE: (f32, f32) = (1.3, 2.1);
/// Of the waist, standing and crouched.
const WAIST_HEIGHT: (f32, f32) = (0.93, 0.46);
/// The chest turns right, so that the left hand reaches the foregrip.
const STANCE_TWIST: f32 = -0.5;
/// Of a weapon at rest, from between the shoulders.
const GRIP: Vec3 = Vec3::new(0.15, -0.13, -0.27);
/// A flag does not say how far a blow or throw has got, so it is timed.
const SWING_SECONDS: f32 = 0.75;
const RADIUS: f32 = 1.3;
/// Units can pass through each other, and a helmet this near would fill the screen.
const INSIDE_THE_HELMET: f32 = 0.5;

const SHIELD_FLASH: Vec3 = hex(0xffe090);
pub(super) const OVERSHIELD: Vec3 = hex(0xc850ff);
const LANTERN: Vec3 = hex(0xffe6a8);
const LANTERN_REACH: f32 = 7.0;

/// What a figure carries from frame to frame.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Motion {
    /// The angle of the running cycle.
    pub(super) phase: f32,
    velocity: Vec3,
    crouch: f32,
    air: f32,
    /// Of the hips from the aim, towards the way that it runs.
    swivel: f32,
    flash: f32,
    weapon: Option<WeaponKind>,
    task: Task,
    task_seconds: f32,
}

impl Motion {
    pub(super) fn new(unit: &UnitView) -> Motion {
        let mut motion = Motion { weapon: unit.appearance.weapon_in_hand, ..Motion::default() };
        motion.advance(unit, 1.0);
        Motion { task_seconds: 0.0, ..motion }
    }

    pub(super) fn advance(&mut self, unit: &UnitView, seconds: f32) {
        let (flags, share) = (unit.flags, settling(12.0, seconds));
        let velocity = Some(unit.velocity.with_y(0.0)).filter(|it| it.length() < 2.0 * MAX_SPEED);
        self.velocity = self.velocity.lerp(velocity.unwrap_or_default(), share);
        self.crouch += (f32::from(flags.crouched) - self.crouch) * share;
        self.air += (f32::from(flags.airborne) - self.air) * share;
        self.flash = f32::from(flags.flashing).max(self.flash * (1.0 - share));
        let stride = STRIDE.0 + STRIDE.1 * self.pace();
        self.phase = (self.phase + self.velocity.length() / stride * TAU * seconds) % TAU;
        let off_aim = wrap(aim_along(self.velocity).yaw - unit.aim.yaw);
        let off_line = if off_aim.abs() > FRAC_PI_2 + 0.2 { wrap(off_aim + PI) } else { off_aim };
        self.swivel += (off_line * 0.5 * self.pace().sqrt() - self.swivel) * share;

        let weapon = unit.appearance.weapon_in_hand;
        let changed = std::mem::replace(&mut self.weapon, weapon) != weapon;
        let tasks = [
            (flags.striking, Task::Striking),
            (flags.throwing, Task::Throwing),
            (flags.reloading, Task::Reloading),
            (changed || (self.task == Task::Readying && self.done() < 1.0), Task::Readying),
        ];
        let task = tasks.into_iter().find(|it| it.0).map_or(Task::None, |it| it.1);
        let goes_on = task == self.task && self.done() < 1.0;
        (self.task, self.task_seconds) =
            (task, if goes_on { self.task_seconds + seconds } else { 0.0 });
    }

    /// From 0 at rest to 1 at a run.
    fn pace(&self) -> f32 {
        (self.velocity.length() / Walker::RUN_SPEED).min(1.0)
    }

    /// The pace, while its feet are on the ground.
    pub(super) fn tread(&self) -> f32 {
        self.pace() * (1.0 - self.air)
    }

    fn done(&self) -> f32 {
        let length = match (self.task, self.weapon.map(|it| catalog().weapon(it))) {
            (Task::Reloading, Some(def)) => f32::from(def.reload) * TICK_SECONDS,
            (Task::Readying, Some(def)) => f32::from(def.ready) * TICK_SECONDS,
            _ => SWING_SECONDS,
        };
        (self.task_seconds / length).min(1.0)
    }

    pub(super) fn coat(&self, unit: &UnitView, clock: f32) -> Coat {
        let over = (f32::from(unit.vitals.overshield) / 40.0).min(1.0);
        let aura = SHIELD_FLASH * self.flash * (0.85 + 0.25 * (clock * 50.0).sin())
            + OVERSHIELD * over * (0.5 + 0.12 * (clock * 5.0).sin());
        Coat { aura, ..uniform(unit.appearance.skin, unit.appearance.team) }
    }

    /// With the place of its weapon.
    fn on_foot(&self, unit: &UnitView, gesture: &Gesture) -> (Pose, Affine3A) {
        let (Aim { yaw, pitch }, tread) = (unit.aim, self.tread());
        let hips = Quat::from_rotation_y(yaw + self.swivel - 0.4 * (1.0 - self.pace()));
        let bounce = tread * (0.035 * (2.0 * self.phase).cos() - 0.06) * (1.0 - self.crouch);
        let height = WAIST_HEIGHT.0 + (WAIST_HEIGHT.1 - WAIST_HEIGHT.0) * self.crouch + bounce;
        let facing = Quat::from_rotation_y(yaw);
        let waist = unit.position + facing * Vec3::new(0.0, height, 0.16 * self.crouch);
        let lean =
            Quat::from_scaled_axis(Vec3::Y.cross(self.velocity.clamp_length_max(8.0)) * 0.022);
        let twist = STANCE_TWIST + 0.1 * tread * self.phase.sin() + gesture.twist;
        let chest = lean
            * facing
            * Quat::from_rotation_x(pitch * 0.3 - 0.4 * self.crouch)
            * Quat::from_rotation_y(twist);
        let aim = rotation_of(unit.aim);
        let rest = placed(aim, waist + chest * SHOULDER.with_x(0.0) + aim * GRIP);

        let way = self.velocity.normalize_or_zero();
        let step = |side: usize| {
            let (sin, cos) = (self.phase + PI * side as f32).sin_cos();
            let sign = SIDES[side].x;
            let stance = Vec3::new((0.22 - 0.1 * self.pace()) * sign, ANKLE_HEIGHT, 0.0);
            let tucked = Vec3::new(0.0, 0.24 - 0.1 * sign, 0.12 + 0.16 * sign) * self.air;
            let lift =
                tread * (1.0 - 0.5 * self.crouch) * (0.26 * cos - 0.12 * sin + 0.06).max(0.0);
            let swing = way * (0.48 * sin - 0.06) * tread.sqrt() + Vec3::Y * lift;
            let toe_down = Quat::from_rotation_x(-2.2 * lift - 0.5 * self.air);
            (unit.position + hips * (stance + tucked) + swing, hips * toe_down)
        };
        let steps = [0, 1].map(step);
        let pose = Pose {
            waist,
            hips,
            chest,
            head: rotation_of(Aim { yaw, pitch: pitch * 0.75 }),
            hands: gesture.hands.map(|it| rest.transform_point3(it)),
            ankles: steps.map(|it| it.0),
            elbows: SIDES.map(|it| aim * (Vec3::new(0.6, -1.0, 0.2) * it)),
            knees: SIDES.map(|it| hips * (Vec3::new(0.3, 0.2, -1.0) * it)),
            boots: steps.map(|it| it.1),
        };
        (pose, rest * gesture.weapon)
    }
}

/// None if its vehicle is not in the scene.
fn seated(unit: &UnitView, set: &Set) -> Option<Pose> {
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
    Some(Pose {
        waist: base.transform_point3(Vec3::new(0.0, 0.38, 0.12)),
        hips: rotation,
        chest: rotation * Quat::from_rotation_x(-0.12),
        head: rotation * rotation_of(look),
        hands,
        ankles: SIDES.map(|it| base.transform_point3(Vec3::new(0.2, ANKLE_HEIGHT, -0.42) * it)),
        elbows: SIDES.map(|it| rotation * (Vec3::new(0.6, -1.0, 0.2) * it)),
        knees: SIDES.map(|it| rotation * (Vec3::new(0.3, 1.0, -1.0) * it)),
        boots: [rotation; 2],
    })
}

/// Its flashlight or built-in light. The player's own flashlight follows the camera.
fn shine(unit: &UnitView, own: bool, set: &mut Set) {
    let view = set.picture.view;
    if catalog().skin(unit.appearance.skin).built_in_light {
        let at = unit.eye() + Quat::from_rotation_y(unit.aim.yaw) * Vec3::new(-0.22, 0.16, 0.14);
        set.picture.lights.push(Light::all_round(at, LANTERN * 1.1, LANTERN_REACH));
        if !own {
            set.picture.glow(at, 0.4, LANTERN * 0.8);
        }
    } else if own {
        set.flashlight(view.eye + view.right * 0.1, view.ahead, false);
    } else {
        let at = unit.eye() + rotation_of(unit.aim) * Vec3::new(0.15, 0.03, -0.2);
        set.flashlight(at, direction(unit.aim), true);
    }
}

pub(super) fn draw(unit: &UnitView, motion: &Motion, set: &mut Set) {
    let player = unit.appearance.player;
    let own = set.frame.first_person.is_some_and(|it| Some(it.player) == player);
    if unit.flags.light_on {
        shine(unit, own, set);
    }
    if own || unit.eye().distance(set.picture.view.eye) < INSIDE_THE_HELMET {
        return;
    }
    let gun = unit.appearance.weapon_in_hand.map(Gun::of);
    let recoil = set.shots.recoil(player);
    let gesture = Gesture::new(gun.unwrap_or(Gun::Pistol), motion.task, motion.done(), recoil);
    let (pose, armed) = match seated(unit, set) {
        Some(pose) => (pose, None),
        None => {
            let (pose, place) = motion.on_foot(unit, &gesture);
            (pose, gun.map(|gun| (gun, place)))
        }
    };
    if let Some((gun, place)) = armed {
        set.muzzle(player, gun, place);
    }
    let coat = motion.coat(unit, set.picture.clock);
    let Some(subject) = set.subject(Key::Unit(unit.id), unit.centre(), RADIUS, coat) else {
        return;
    };
    pose.draw(subject, set.picture);
    if let Some((gun, place)) = armed {
        set.picture.part(subject, Model::Gun(gun), place);
    }
    if catalog().skin(unit.appearance.skin).built_in_light {
        set.picture.part(subject, Model::Limb(Limb::Lantern), placed(pose.chest, pose.waist));
    }
    if unit.seat.is_none() {
        set.figure_shadow(unit);
    }
}
