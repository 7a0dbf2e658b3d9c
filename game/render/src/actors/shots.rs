//! Who has just fired. A tracer waits here for the frame that says where its muzzle is.

use std::collections::HashMap;

use glam::Vec3;
use redoubt_protocol::{PlayerId, UnitId};
use redoubt_world::{Attack, UnitView};

use crate::effects::Effects;
use crate::models::Gun;
use crate::view::rotation_of;

/// A flash is drawn in one frame at least.
const FLASH_SECONDS: f32 = 0.04;
/// How fast a weapon comes back from its recoil.
const RECOVERY: f32 = 13.0;
/// For one shooter between two frames, so that a window that is not drawing hoards nothing.
const MOST_TRACERS: usize = 24;
/// From the eye, for a shooter who is not in the scene.
const USUAL_MUZZLE: Vec3 = Vec3::new(0.15, -0.2, -0.8);

/// By now the recoil is over.
const MEMORY_SECONDS: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Shooter {
    Player(PlayerId),
    /// By its unit's slot, of which there are few.
    Actor(u16),
}

impl Shooter {
    fn new(player: Option<PlayerId>, unit: Option<UnitId>) -> Option<Shooter> {
        player.map(Shooter::Player).or(unit.map(|it| Shooter::Actor(it.slot)))
    }

    pub(super) fn of(unit: &UnitView) -> Option<Shooter> {
        Shooter::new(unit.appearance.player, Some(unit.id))
    }
}

#[derive(Default)]
pub(crate) struct Shots(HashMap<Option<Shooter>, Shot>);

struct Shot {
    age: f32,
    /// Of the flash, which differs from shot to shot.
    angle: f32,
    muzzle: Vec3,
    tracers: Vec<(Gun, Vec3)>,
}

impl Shots {
    pub(crate) fn fire(&mut self, attack: &Attack, gun: Gun, ends: impl Iterator<Item = Vec3>) {
        let shooter = Shooter::new(attack.by.player, attack.by.unit);
        let mut tracers = self.0.remove(&shooter).map_or_else(Vec::new, |it| it.tracers);
        tracers.extend(ends.map(|end| (gun, end)));
        tracers.drain(..tracers.len().saturating_sub(MOST_TRACERS));
        let muzzle = attack.eye + rotation_of(attack.aim) * USUAL_MUZZLE;
        let angle = fastrand::Rng::with_seed(attack.step.0.into()).f32() * std::f32::consts::TAU;
        self.0.insert(shooter, Shot { age: 0.0, angle, muzzle, tracers });
    }

    /// From 1 at a shot down to 0.
    pub(super) fn recoil(&self, shooter: Option<Shooter>) -> f32 {
        shooter.and(self.0.get(&shooter)).map_or(0.0, |it| (-RECOVERY * it.age).exp())
    }

    /// Returns the angle of the flash, while there is one.
    pub(super) fn fired_from(&mut self, shooter: Option<Shooter>, muzzle: Vec3) -> Option<f32> {
        let shot = shooter.and(self.0.get_mut(&shooter))?;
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
        self.0.retain(|_, shot| shot.age < MEMORY_SECONDS);
    }
}
