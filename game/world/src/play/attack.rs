//! One shot, blow or throw, and where its bullets go.

use std::f32::consts::TAU;

use glam::Vec3;
use redoubt_content::catalog;
use redoubt_map::Material;
use redoubt_protocol::{Aim, BreakableId, Step, Target};

use super::arms::Deed;
use crate::space::direction;
use crate::{Level, Owner, Probe, Scene};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attack {
    pub by: Owner,
    pub step: Step,
    pub deed: Deed,
    pub eye: Vec3,
    pub aim: Aim,
}

/// The path of one bullet.
#[derive(Clone, Debug, PartialEq)]
pub struct Trail {
    pub end: Vec3,
    /// None if it ran out of range.
    pub impact: Option<Impact>,
    /// The glass that it went through, and where.
    pub panes: Vec<(BreakableId, Vec3)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Impact {
    Level { normal: Vec3, material: Material, breakable: Option<BreakableId> },
    Thing(Target),
}

#[netfmt::agreed]
impl Attack {
    /// From the eye to the nearest part of a target.
    pub const MELEE_REACH: f32 = 1.7;
    /// The cosine of the widest angle from the aim at which a blow lands: 50 degrees.
    pub const MELEE_ARC: f32 = 0.64;
}

impl Attack {
    /// Empty unless it fires bullets.
    pub fn trails(&self, level: &Level, scene: &Scene) -> Vec<Trail> {
        let Deed::Fired(weapon) = self.deed else { return Vec::new() };
        let def = catalog().weapon(weapon);
        let Some(bullets) = def.bullets() else { return Vec::new() };
        let ahead = direction(self.aim);
        let (right, up) = ahead.any_orthonormal_pair();
        let mut rng = fastrand::Rng::with_seed(self.step.0.into());
        let mut stray = || {
            let (sin, cos) = (rng.f32() * TAU).sin_cos();
            (right * cos + up * sin) * def.spread.to_radians().tan() * rng.f32().sqrt()
        };
        (0..bullets.count)
            .map(|_| self.trail((ahead + stray()).normalize(), bullets.range, level, scene))
            .collect()
    }

    pub(crate) fn trail(&self, way: Vec3, range: f32, level: &Level, scene: &Scene) -> Trail {
        let surface = level.ray(self.eye, way, range, Probe::Shot);
        let reach = surface.map_or(range, |it| it.distance);
        let struck = scene.ray(self.eye, way, reach, self.by);
        let reach = struck.map_or(reach, |it| it.distance);
        let on_level = surface.map(|it| Impact::Level {
            normal: it.normal,
            material: it.material,
            breakable: it.breakable,
        });
        Trail {
            end: self.eye + way * reach,
            impact: struck.map(|it| Impact::Thing(it.target)).or(on_level),
            panes: level.panes(self.eye, way, reach),
        }
    }
}
