//! What things give off for as long as they last: trails, smoke, fire and dust.

use glam::Vec3;
use redoubt_map::Material;

use super::explosions::{FIRE, SOOT};
use super::particle::{Form, Particle};
use super::{Effects, PLASMA, Spray, Stamp};
use crate::colour::hex;
use crate::models::Thing;
use crate::stage::{Stage, materials};

/// A missile that has jumped farther than this in a frame leaves a trail only at the end.
const LONGEST_TRAIL: f32 = 8.0;

impl Effects {
    /// A whole number that is `mean` on average.
    fn about(&mut self, mean: f32) -> usize {
        (mean + self.rng.f32()) as usize
    }

    fn rise(&mut self, particle: Particle, each_second: f32, stage: &Stage) {
        let count = self.about(each_second * self.seconds);
        if count > 0 {
            let particle = Particle {
                probe: stage.probe(particle.position),
                gravity: -3.0,
                drag: 1.5,
                ..particle
            };
            self.spray(particle, Spray { count, bias: Vec3::Y, speed: 0.6..1.8 });
        }
    }

    pub(crate) fn trail(&mut self, missile: Thing, [from, to]: [Vec3; 2], stage: &Stage) {
        let smoke = hex(0xf4f0ec).extend(1.0) * 0.85;
        let (each_metre, particle) = match missile {
            Thing::Rocket => (3.0, Particle::new(Form::Smoke, to, [0.2, 0.5], smoke, 0.9)),
            Thing::Plasma => (
                7.0,
                Particle::new(
                    Form::Sprite(Stamp::Glow),
                    to,
                    [0.25, 0.08],
                    PLASMA.extend(0.0),
                    0.35,
                ),
            ),
            _ => (5.0, Particle::new(Form::Smoke, to, [0.1, 0.2], smoke * 0.5, 0.35)),
        };
        let from = to.move_towards(from, LONGEST_TRAIL);
        let (count, probe) = (self.about(each_metre * from.distance(to)), stage.probe(to));
        for index in 0..count {
            let position = from.lerp(to, index as f32 / count as f32);
            let spray = Spray { count: 1, bias: Vec3::Y * 0.5, speed: 0.1..0.5 };
            self.spray(Particle { position, probe, ..particle }, spray);
        }
    }

    pub(crate) fn smoulder(&mut self, at: Vec3, stage: &Stage) {
        self.rise(
            Particle::new(Form::Smoke, at, [0.2, 0.7], SOOT.extend(1.0) * 0.7, 1.4),
            9.0,
            stage,
        );
    }

    pub(crate) fn blaze(&mut self, at: Vec3, stage: &Stage) {
        let at = at + self.any_way() * Vec3::new(0.5, 0.1, 0.5);
        self.rise(Particle::new(Form::Flame, at, [0.3, 0.22], FIRE.extend(1.0), 0.7), 22.0, stage);
        let smoke =
            Particle::new(Form::Smoke, at + Vec3::Y * 0.5, [0.4, 1.2], SOOT.extend(1.0) * 0.8, 2.6);
        self.rise(smoke, 6.0, stage);
    }

    pub(crate) fn raise_dust(&mut self, at: Vec3, ground: Material, stage: &Stage) {
        if matches!(ground, Material::Sand | Material::Snow | Material::Grass | Material::Rock) {
            let colour = materials::chip(ground).extend(1.0) * 0.6;
            self.rise(Particle::new(Form::Smoke, at, [0.3, 0.9], colour, 0.8), 12.0, stage);
        }
    }
}
