//! The poses that a script has a figure keep up, each laid over whatever else it is doing.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Quat, Vec3, vec3};
use redoubt_protocol::Pose;

use super::skeleton::{Posture, SIDES, placed};
use crate::curves::settling;
use crate::models::{ANKLE_HEIGHT, Build};

const POSES: [Pose; 6] =
    [Pose::Salute, Pose::Point, Pose::Wave, Pose::Kneel, Pose::Work, Pose::Cheer];
/// A pose is all but struck in half a second.
const BLENDING: f32 = 7.0;
/// Of a console, from the floor.
const DESK_HEIGHT: f32 = 1.1;

/// How far a figure has gone into each of [`POSES`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Acting([f32; POSES.len()]);

/// Where and when a figure acts.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) feet: Vec3,
    pub(super) facing: Quat,
    pub(super) aim: Quat,
    /// How free its legs are, from 0 when it runs or sits to 1.
    pub(super) still: f32,
    /// In seconds, and different for each figure, so that a squad does not move as one.
    pub(super) time: f32,
}

impl Acting {
    pub(super) fn advance(&mut self, pose: Option<Pose>, seconds: f32) {
        for (share, it) in self.0.iter_mut().zip(POSES) {
            *share += (f32::from(pose == Some(it)) - *share) * settling(BLENDING, seconds);
        }
    }

    pub(super) fn over(&self, plain: Posture, build: &Build, spot: &Spot) -> Posture {
        let begun = POSES.into_iter().zip(self.0).filter(|it| it.1 > 0.002);
        begun.fold(plain, |so_far, (pose, share)| {
            so_far.blend(&struck(pose, plain, build, spot), share)
        })
    }
}

/// Squared up, with the legs that the pose asks for.
fn stance(pose: Pose, plain: Posture, build: &Build, spot: &Spot) -> Posture {
    let (Spot { feet, facing, .. }, mut it) = (*spot, plain);
    let foot =
        |side: Vec3, z: f32| feet + facing * (vec3(build.hip.x + 0.02, ANKLE_HEIGHT, z) * side);
    (it.hips, it.knees) = (facing, SIDES.map(|side| facing * (build.knee * side)));
    match pose {
        Pose::Salute => {
            it.waist.y += 0.04;
            (it.ankles, it.boots) = (SIDES.map(|side| foot(side, 0.0)), [facing; 2]);
        }
        Pose::Kneel => {
            it.waist = feet + facing * build.waist.with_y(build.leg[0] + 0.07);
            it.ankles = [foot(SIDES[0], -0.38), foot(SIDES[1], build.leg[1]) + Vec3::Y * 0.05];
            it.boots = [facing, facing * Quat::from_rotation_x(-1.2)];
        }
        Pose::Cheer => {
            it = Posture {
                waist: it.waist - Vec3::Y * 0.04 * (1.0 + (spot.time * 9.0).cos()),
                ..plain
            }
        }
        Pose::Point | Pose::Wave | Pose::Work => it = plain,
    }
    let (bow, twist) = match pose {
        Pose::Salute | Pose::Wave => (0.0, 0.0),
        Pose::Point => (0.05, -0.45),
        Pose::Kneel => (0.2, -0.4),
        Pose::Work => (0.25, 0.0),
        Pose::Cheer => (-0.15, 0.0),
    };
    let chest = facing * Quat::from_rotation_x(-bow - build.hunch) * Quat::from_rotation_y(twist);
    Posture { chest, ..plain.blend(&it, spot.still) }
}

fn struck(pose: Pose, plain: Posture, build: &Build, spot: &Spot) -> Posture {
    let (mut it, Spot { facing, time, .. }) = (stance(pose, plain, build, spot), *spot);
    let [left, right] = SIDES.map(|side| it.waist + it.chest * (build.shoulder * side));
    let arm = build.arm[0] + build.arm[1];
    let from = |shoulder: Vec3, way: Vec3| shoulder + facing * way * arm;
    let held = |hand: Vec3, pitch: f32| placed(facing * Quat::from_rotation_x(pitch), hand);
    let hanging = [from(left, vec3(-0.12, -0.92, -0.1)), from(right, vec3(0.12, -0.92, -0.1))];
    it.elbows = SIDES.map(|side| facing * (vec3(0.6, -0.4, 0.7) * side));
    match pose {
        Pose::Salute => {
            let brow =
                it.waist + it.chest * build.neck + it.head * vec3(0.13, build.eye.y + 0.04, -0.13);
            (it.hands, it.weapon) = ([hanging[0], brow], held(hanging[0], -1.0));
            it.elbows[1] = facing * vec3(1.0, -0.2, -0.2);
        }
        Pose::Point => {
            (it.hands, it.weapon) = (
                [left + spot.aim * vec3(-0.1, 0.2, -1.0) * arm, hanging[1]],
                held(hanging[1], -0.8),
            );
        }
        Pose::Wave => {
            let hand = from(left, vec3(-0.4 + 0.25 * (time * 8.0).sin(), 0.72, -0.15));
            (it.hands, it.weapon) = ([hand, hanging[1]], held(hanging[1], -0.8));
            it.elbows[0] = facing * vec3(-1.0, -0.6, 0.0);
        }
        Pose::Kneel => {
            let carried = Affine3A::from_translation(
                it.waist - plain.waist + facing * vec3(0.0, -0.06, -0.06),
            );
            (it.hands, it.weapon) =
                (plain.hands.map(|it| carried.transform_point3(it)), carried * plain.weapon);
            it.elbows = plain.elbows;
        }
        Pose::Work => {
            it.hands = [(left, 0.0), (right, 2.1)].map(|(shoulder, beat): (Vec3, f32)| {
                let busy = vec3(
                    0.05 * (time * 1.7 + beat).sin(),
                    0.025 * (time * 11.0 + beat).sin(),
                    -0.62 * arm,
                );
                shoulder.lerp(left.midpoint(right), 0.3).with_y(spot.feet.y + DESK_HEIGHT)
                    + facing * busy
            });
            it.head = facing
                * Quat::from_rotation_y(0.2 * (time * 0.9).sin())
                * Quat::from_rotation_x(-0.45);
            // Slung across its back.
            let slant = Quat::from_rotation_z(0.5)
                * Quat::from_rotation_x(FRAC_PI_2)
                * Quat::from_rotation_z(FRAC_PI_2);
            it.weapon = placed(it.chest, it.waist)
                * placed(slant, vec3(0.14, 0.22, 0.24 + 0.08 * build.girth));
        }
        Pose::Cheer => {
            let pump = 0.12 * (time * 9.0).cos();
            it.hands = [
                from(left, vec3(-0.35, 0.75 - pump, -0.1)),
                from(right, vec3(0.3, 0.82 - pump, -0.1)),
            ];
            (it.weapon, it.head) = (held(it.hands[1], 1.2), facing * Quat::from_rotation_x(0.35));
            it.elbows = SIDES.map(|side| facing * (vec3(1.0, -0.3, -0.2) * side));
        }
    }
    it
}
