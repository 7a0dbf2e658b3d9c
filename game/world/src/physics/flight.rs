//! A grenade, rocket or shell against the level. Whom it hits on the way is its thrower's to say.

use glam::Vec3;
use redoubt_content::{Contact, catalog};
use redoubt_protocol::{Aim, Cell, MissileKind, TICK_SECONDS};

use super::level::{Level, Probe};
use crate::space::{GRAVITY, direction};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Missile {
    pub kind: MissileKind,
    pub position: Vec3,
    pub velocity: Vec3,
    /// The steps since its launch.
    pub age: u16,
    /// It lies on the ground, or holds on to something.
    pub stopped: bool,
}

#[netfmt::agreed]
impl Missile {
    /// How far it keeps from a surface, so that its blast is not born inside a wall.
    const CLEARANCE: f32 = 0.08;
    /// The shares of its speed into and along a surface that a bounce leaves it.
    const BOUNCE: f32 = 0.3;
    const SKID: f32 = 0.5;
    const STOPPING_SPEED: f32 = 1.2;

    pub fn launch(kind: MissileKind, eye: Vec3, aim: Aim) -> Missile {
        let def = catalog().missile(kind);
        let lob = def.lob.to_radians() * aim.pitch.cos();
        let velocity = direction(Aim { pitch: aim.pitch + lob, ..aim }) * def.speed;
        let position = Cell::at(eye.into()).point().into();
        Missile { kind, position, velocity, age: 0, stopped: false }
    }

    pub fn stop(&mut self) {
        (self.velocity, self.stopped) = (Vec3::ZERO, true);
    }

    /// Returns whether it explodes now.
    pub fn step(&mut self, level: &Level) -> bool {
        let def = catalog().missile(self.kind);
        self.age = self.age.saturating_add(1);
        let due = self.age >= def.fuse;
        if self.stopped {
            return due;
        }
        self.velocity.y -= GRAVITY * def.gravity * TICK_SECONDS;
        let (way, reach) = (self.velocity * TICK_SECONDS).normalize_and_length();
        let Some(surface) = level.ray(self.position, way, reach + Self::CLEARANCE, Probe::Shot)
        else {
            self.position += way * reach;
            return due;
        };
        // Back along its own path, which is free, and then off the surface as far as is free.
        let before = surface.point - way * surface.distance.min(Self::CLEARANCE);
        let lifted = before + surface.normal * Self::CLEARANCE / 2.0;
        self.position = if level.is_clear(before, lifted, 0.0) { lifted } else { before };
        match def.contact {
            Contact::Explode => return true,
            Contact::Stick => self.stop(),
            Contact::Bounce => {
                let into = self.velocity.project_onto_normalized(surface.normal);
                self.velocity = (self.velocity - into) * Self::SKID - into * Self::BOUNCE;
                if self.velocity.length() < Self::STOPPING_SPEED && surface.normal.y > 0.5 {
                    self.stop();
                }
            }
        }
        due
    }
}
