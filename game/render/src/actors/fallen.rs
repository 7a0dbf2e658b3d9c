//! A fallen body. The world moves its trunk; its hands and feet dangle from that.

use glam::{Affine3A, Quat, Vec3};
use redoubt_protocol::{Skin, Team};
use redoubt_world::space::GRAVITY;
use redoubt_world::{Body, ObjectView, Probe};

use super::outfit::Outfit;
use super::skeleton::{Form, Posture, SIDES};
use super::{Key, Set};
use crate::curves::{ramp, settling};
use crate::effects::Stamp;
use crate::models::{Build, Make, PERSON};

const RADIUS: f32 = 1.2;
/// A machine burns out as it falls, so that it is not taken for a live one.
const BURNT_OUT: f32 = 0.7;
/// Each limb is drawn this weakly to its sprawl, so that it never folds into the trunk.
const SPRAWL_PULL: f32 = 40.0;
/// Of a wrist or an ankle that lies on the ground.
const THICKNESS: f32 = 0.08;
/// In seconds. Longer steps would make the limbs shake.
const LONGEST_STEP: f32 = 0.04;

/// Hands and then feet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limbs {
    places: [Vec3; 4],
    velocities: [Vec3; 4],
    /// From -1 to 1. They make each body lie in its own way.
    quirks: [f32; 5],
    age: f32,
    make: Make,
}

fn roots(Build { shoulder, hip, .. }: &Build) -> [Vec3; 4] {
    [shoulder * SIDES[0], *shoulder, hip * SIDES[0], *hip]
}

fn length(limb: usize, build: &Build) -> f32 {
    let [upper, lower] = if limb < 2 { build.arm } else { build.leg };
    upper + lower - 0.01
}

impl Limbs {
    pub(super) fn new(object: &ObjectView, skin: Skin) -> Limbs {
        let mut rng = fastrand::Rng::with_seed(object.id.slot.into());
        let standing =
            [[-0.1, 0.3, -0.45], [0.2, 0.3, -0.3], [-0.15, -0.8, 0.0], [0.15, -0.8, 0.0]];
        let mut limbs = Limbs {
            places: standing.map(|it| object.body.point(it.into())),
            velocities: [Vec3::ZERO; 4],
            quirks: [(); 5].map(|()| rng.f32() * 2.0 - 1.0),
            age: 0.0,
            make: Make::of(skin),
        };
        if object.body.is_at_rest() {
            limbs.places = [0, 1, 2, 3].map(|it| object.body.point(limbs.sprawl(it)));
            limbs.age = 1.0;
        }
        limbs
    }

    fn sprawl(&self, limb: usize) -> Vec3 {
        let quirk = self.quirks[limb];
        let reach = match limb {
            0 | 1 => Vec3::new(0.36, 0.4 * quirk - 0.1, 0.0),
            _ => Vec3::new(0.14 + 0.1 * quirk, 0.08 * quirk - 0.74, 0.0),
        };
        let build = self.make.build();
        roots(build)[limb] + reach * SIDES[limb % 2] * length(limb, build) / length(limb, &PERSON)
    }

    fn step(&mut self, body: &Body, ground: f32, seconds: f32) {
        self.age += seconds;
        for (limb, root) in
            roots(self.make.build()).map(|it| body.point(it)).into_iter().enumerate()
        {
            let pull = (body.point(self.sprawl(limb)) - self.places[limb]) * SPRAWL_PULL;
            let (place, velocity) = (&mut self.places[limb], &mut self.velocities[limb]);
            *velocity += (pull - Vec3::Y * GRAVITY * 0.6) * seconds;
            *velocity = velocity.lerp(body.velocity, settling(5.0, seconds));
            let length = length(limb, self.make.build());
            *place = root + (*place + *velocity * seconds - root).clamp_length_max(length);
            if place.y < ground + THICKNESS {
                (place.y, velocity.y) = (ground + THICKNESS, 0.0);
            }
        }
    }

    pub(super) fn draw(
        &mut self,
        object: &ObjectView,
        skin: Skin,
        team: Option<Team>,
        set: &mut Set,
    ) {
        let body = &object.body;
        let below = set.frame.level.ray(body.position, Vec3::NEG_Y, RADIUS, Probe::Body);
        let steps = (set.frame.seconds / LONGEST_STEP).ceil();
        for _ in 0..steps as u32 {
            self.step(body, below.map_or(f32::MIN, |it| it.point.y), set.frame.seconds / steps);
        }
        let centre = body.position + Vec3::Y * 0.15;
        let (limp, trunk) = (ramp(0.0, 0.6, self.age), body.rotation);
        let mut outfit = Outfit { lantern: false, ..Outfit::new(skin, team, set.frame.level) };
        outfit.coat.charred = BURNT_OUT * limp * f32::from(outfit.make.is_machine());
        let Some(seen) = set.figure(Key::Object(object.id), centre, RADIUS, outfit.coat) else {
            return;
        };
        let loll = Quat::from_rotation_y(self.quirks[4] * limp)
            * Quat::from_rotation_z(0.3 * self.quirks[0] * limp);
        let splay = |side: Vec3| {
            Quat::from_rotation_y(-0.9 * side.x * limp) * Quat::from_rotation_x(-0.6 * limp)
        };
        let posture = Posture {
            waist: body.position,
            hips: trunk,
            chest: trunk * Quat::from_rotation_z(0.15 * self.quirks[4] * limp),
            head: trunk * loll,
            hands: [self.places[0], self.places[1]],
            ankles: [self.places[2], self.places[3]],
            elbows: SIDES.map(|it| trunk * (Vec3::new(1.0, -0.6, 0.0) * it)),
            knees: SIDES.map(|it| trunk * (Vec3::new(1.0, 0.0, -0.3) * it)),
            boots: SIDES.map(|it| trunk * splay(it)),
            weapon: Affine3A::IDENTITY,
        };
        posture.draw(outfit, None, seen, set.picture);
        if seen.form == Form::Jointed {
            set.shadow(Stamp::Blob, body.position, trunk * Vec3::Y, [0.65, 1.15], 0.5);
        }
    }
}
