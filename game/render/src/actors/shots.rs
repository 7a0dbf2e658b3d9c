//! Who has just fired. A tracer waits here for the frame that says where its muzzle is.

use std::collections::HashMap;

use glam::Vec3;
use redoubt_protocol::PlayerId;
use redoubt_world::Attack;

use crate::effects::Effects;
use crate::models::Gun;
use crate::view::rotation_of;

/// A flash is drawn in one frame at least.
const FLASH_SECONDS: f32 = 0.04;
/// How fast a weapon comes back from its recoil.
const RECOVERY: f32 = 13.0;
/// For one player between two frames, so that a window that is not drawing hoards nothing.
const MOST_TRACERS: usize = 24;
/// From the eye, for a shooter who is not in the scene.
const USUAL_MUZZLE: Vec3 = Vec3::new(0.15, -0.2, -0.8);

#[derive(Default)]
pub(crate) struct Shots(HashMap<Option<PlayerId>, Shot>);

struct Shot {
    age: f32,
    /// Of the flash, which differs from shot to shot.
    angle: f32,
    muzzle: Vec3,
    tracers: Vec<(Gun, Vec3)>,
}

impl Shots {
    pub(crate) fn fire(&mut self, attack: &Attack, gun: Gun, ends: impl Iterator<Item = Vec3>) {
        let mut tracers = self.0.remove(&attack.by.player).map_or_else(Vec::new, |it| it.tracers);
        tracers.extend(ends.map(|end| (gun, end)));
        tracers.drain(..tracers.len().saturating_sub(MOST_TRACERS));
        let muzzle = attack.eye + rotation_of(attack.aim) * USUAL_MUZZLE;
        let angle = fastrand::Rng::with_seed(attack.step.0.into()).f32() * std::f32::consts::TAU;
        self.0.insert(attack.by.player, Shot { age: 0.0, angle, muzzle, tracers });
    }

    /// From 1 at a shot down to 0.
    pub(super) fn recoil(&self, player: Option<PlayerId>) -> f32 {
        player.and(self.0.get(&player)).map_or(0.0, |it| (-RECOVERY * it.age).exp())
    }

    /// Returns the angle of the flash, while there is one.
    pub(super) fn fired_from(&mut self, player: Option<PlayerId>, muzzle: Vec3) -> Option<f32> {
        let shot = player.and(self.0.get_mut(&player))?;
        shot.muzzle = muzzle;
        (shot.age < FLASH_SECONDS).then_some(shot.angle)
    }

    pub(super) fn end_frame(&mut self, seconds: f32, effects: &mut Effects) {
        for shot in self.0.values_mut() {
            shot.age += seconds;
            for (gun, end) in shot.tracers.drain(..) {
                effects.tracer(gun, shot.muzzle, end);
            }
        }
    }
}
