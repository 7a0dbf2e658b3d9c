//! How a figure on foot moves, from its velocity, aim and flags.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Quat, Vec3};
use redoubt_content::catalog;
use redoubt_protocol::{Aim, MAX_SPEED, TICK_SECONDS, WeaponKind};
use redoubt_world::space::{aim_along, wrap};
use redoubt_world::{Task, UnitView, Walker};

use super::Set;
use super::acting::Acting;
use super::gesture::Gesture;
use super::outfit::Outfit;
use super::skeleton::{Posture, SIDES, placed};
use crate::colour::hex;
use crate::curves::settling;
use crate::models::{ANKLE_HEIGHT, Build, Gun, Make};
use crate::view::rotation_of;

/// Metres for each two steps, at a walk and more at a run.
const STRIDE: (f32, f32) = (1.3, 2.1);
/// How far the waist sinks in a crouch.
const CROUCH: f32 = 0.47;
/// The chest turns right, so that the left hand reaches the foregrip.
const STANCE_TWIST: f32 = -0.5;
/// A flag does not say how far a blow or throw has got, so it is timed.
const SWING_SECONDS: f32 = 0.75;

const SHIELD_FLASH: Vec3 = hex(0xffe090);
pub(super) const OVERSHIELD: Vec3 = hex(0xc850ff);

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
    pub(super) acting: Acting,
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
        self.acting.advance(unit.appearance.pose, seconds);
        let stride =
            (STRIDE.0 + STRIDE.1 * self.pace()) * Make::of(unit.appearance.skin).build().stride;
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

    pub(super) fn gesture(&self, gun: Gun, recoil: f32) -> Gesture {
        Gesture::new(gun, self.task, self.done(), recoil)
    }

    /// How free its legs are to strike a pose.
    pub(super) fn stillness(&self) -> f32 {
        (1.0 - 4.0 * self.pace() - self.air).max(0.0)
    }

    pub(super) fn outfit(&self, unit: &UnitView, set: &Set) -> Outfit {
        let (look, clock) = (unit.appearance, set.picture.clock);
        let mut outfit = Outfit::new(look.skin, look.team, set.frame.level);
        let over = (f32::from(unit.vitals.overshield) / 40.0).min(1.0);
        outfit.coat.aura = SHIELD_FLASH * self.flash * (0.85 + 0.25 * (clock * 50.0).sin())
            + OVERSHIELD * over * (0.5 + 0.12 * (clock * 5.0).sin());
        outfit
    }

    pub(super) fn on_foot(&self, unit: &UnitView, build: &Build, gesture: &Gesture) -> Posture {
        let (Aim { yaw, pitch }, tread) = (unit.aim, self.tread());
        let hips = Quat::from_rotation_y(yaw + self.swivel - 0.4 * (1.0 - self.pace()));
        let bounce = tread * (0.035 * (2.0 * self.phase).cos() - 0.06) * (1.0 - self.crouch);
        let sunk = Vec3::new(0.0, bounce - CROUCH * self.crouch, 0.16 * self.crouch);
        let facing = Quat::from_rotation_y(yaw);
        let waist = unit.position + facing * (build.waist + sunk);
        let lean =
            Quat::from_scaled_axis(Vec3::Y.cross(self.velocity.clamp_length_max(8.0)) * 0.022);
        let twist = STANCE_TWIST + 0.1 * tread * self.phase.sin() + gesture.twist;
        let chest = lean
            * facing
            * Quat::from_rotation_x(
                pitch * 0.3 - build.hunch - 0.4 * self.crouch * (1.0 - build.hunch),
            )
            * Quat::from_rotation_y(twist);
        let aim = rotation_of(unit.aim);
        let rest = placed(aim, waist + chest * build.shoulder.with_x(0.0) + aim * build.grip);

        let way = self.velocity.normalize_or_zero();
        let step = |side: usize| {
            let (sin, cos) = (self.phase + PI * side as f32).sin_cos();
            let sign = SIDES[side].x;
            let stance =
                Vec3::new((build.hip.x + 0.11 - 0.1 * self.pace()) * sign, ANKLE_HEIGHT, 0.0);
            let tucked = Vec3::new(0.0, 0.24 - 0.1 * sign, 0.12 + 0.16 * sign) * self.air;
            let lift =
                tread * (1.0 - 0.5 * self.crouch) * (0.26 * cos - 0.12 * sin + 0.06).max(0.0);
            let swing = way * (0.48 * sin - 0.06) * tread.sqrt() * build.stride + Vec3::Y * lift;
            let toe_down = Quat::from_rotation_x(-2.2 * lift - 0.5 * self.air);
            (unit.position + hips * (stance + tucked) + swing, hips * toe_down)
        };
        let steps = [0, 1].map(step);
        Posture {
            waist,
            hips,
            chest,
            head: rotation_of(Aim { yaw, pitch: pitch * 0.75 }),
            hands: gesture.hands.map(|it| rest.transform_point3(it)),
            ankles: steps.map(|it| it.0),
            elbows: SIDES.map(|it| aim * (Vec3::new(0.6, -1.0, 0.2) * it)),
            knees: SIDES.map(|it| hips * (build.knee * it)),
            boots: steps.map(|it| it.1),
            weapon: rest * gesture.weapon,
        }
    }
}
