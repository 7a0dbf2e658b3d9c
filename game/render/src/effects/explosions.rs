//! Explosions. A frag is a sharp crack of dirt and shrapnel, plasma a blue burst with no smoke, a
//! rocket a ball of fire, and a wreck a larger one that rises black and throws parts.

use glam::{Vec3, Vec4};
use redoubt_protocol::Explosion;
use redoubt_world::Level;
use redoubt_world::space::GRAVITY;

use super::particle::{Form, Particle};
use super::{Effects, PLASMA, Spray, Stamp, floor, ground};
use crate::colour::hex;
use crate::models::Thing;
use crate::stage::Stage;

pub(super) const FIRE: Vec3 = hex(0xff9428);
pub(super) const SOOT: Vec3 = hex(0x45403e);

struct Recipe {
    /// Of the cloud.
    radius: f32,
    seconds: f32,
    fire: Vec3,
    smoke: Vec3,

    flames: usize,
    fumes: usize,
    sparks: usize,
    bolts: usize,
    chunks: usize,
    chunk_size: f32,
}

fn recipe(missile: Option<Thing>) -> Recipe {
    let rocket = Recipe {
        radius: 2.8,
        seconds: 0.6,
        fire: FIRE,
        smoke: hex(0x5c5652),
        flames: 32,
        fumes: 9,
        sparks: 22,
        bolts: 0,
        chunks: 6,
        chunk_size: 0.08,
    };
    match missile {
        Some(Thing::Frag) => {
            let (fire, smoke) = (hex(0xffb848), hex(0xa0978c));
            Recipe {
                radius: 2.3,
                seconds: 0.36,
                fire,
                smoke,
                flames: 16,
                fumes: 10,
                sparks: 40,
                chunks: 12,
                ..rocket
            }
        }
        Some(Thing::Plasma) => Recipe {
            radius: 2.2,
            seconds: 0.42,
            fire: PLASMA,
            flames: 18,
            fumes: 0,
            bolts: 10,
            chunks: 0,
            ..rocket
        },
        Some(_) => rocket,
        None => Recipe {
            radius: 4.0,
            seconds: 0.95,
            smoke: SOOT,
            flames: 44,
            fumes: 12,
            chunks: 14,
            chunk_size: 0.26,
            ..rocket
        },
    }
}

impl Effects {
    pub(crate) fn explode(&mut self, explosion: &Explosion, level: &Level, stage: &Stage) {
        let it = recipe(explosion.missile.map(Thing::missile));
        let (centre, radius) = (Vec3::from(explosion.centre.0), it.radius);
        let (above, glow) = (centre + Vec3::Y * 0.4, it.fire.extend(0.0));
        let (probe, floor) = (stage.probe(above), floor(level, centre));

        let smoke = it.smoke.extend(1.0) * 0.9;
        let fume = Particle::new(
            Form::Smoke,
            above,
            [radius * 0.25, radius * 0.65],
            smoke,
            it.seconds * 2.4,
        );
        let fume = Particle { drag: 5.0, gravity: -2.2 * radius, probe, ..fume };
        self.spray(
            fume,
            Spray { count: it.fumes, bias: Vec3::Y * 0.9, speed: radius * 1.5..radius * 4.5 },
        );
        let flame =
            Particle::new(Form::Flame, above, [radius * 0.12, radius * 0.25], glow, it.seconds);
        let flame = Particle { drag: 9.0, gravity: -6.0 * radius, ..flame };
        self.spray(
            flame,
            Spray { count: it.flames, bias: Vec3::Y * 0.6, speed: radius * 2.0..radius * 8.0 },
        );

        // Soft tongues around the solid flames.
        let size = [radius * 0.5, radius * 0.75];
        let flare = Particle {
            form: Form::Sprite(Stamp::Dust),
            size,
            colour: it.fire.extend(0.7),
            life: it.seconds * 1.2,
            ..flame
        };
        self.spray(flare, Spray { count: 5, bias: Vec3::Y, speed: radius * 4.0..radius * 7.0 });

        let spark =
            Particle::new(Form::Spark, centre, [0.035, 0.015], (it.fire + 0.2).extend(0.4), 0.6);
        let spark = Particle { gravity: 10.0, drag: 1.5, floor, ..spark };
        self.spray(spark, Spray { count: it.sparks, bias: Vec3::Y * 0.5, speed: 8.0..22.0 });
        let chunk = Particle::new(Form::Chunk, above, [it.chunk_size; 2], SOOT.extend(1.0), 1.8);
        let chunk = Particle { gravity: GRAVITY, floor, probe, ..chunk };
        self.spray(chunk, Spray { count: it.chunks, bias: Vec3::Y, speed: 5.0..12.0 });
        for _ in 0..it.bolts {
            let to = above + self.any_way() * radius * 1.7;
            self.add(Particle::new(Form::Bolt { to }, centre, [0.03, 0.01], glow, 0.25));
        }

        self.add(Particle::new(
            Form::Light,
            above + Vec3::Y * 0.5,
            [radius * 4.0; 2],
            glow * 2.4,
            it.seconds * 0.8,
        ));
        self.add(Particle::new(
            Form::Sprite(Stamp::Glow),
            above,
            [radius * 1.6; 2],
            glow * 0.7,
            it.seconds * 0.7,
        ));
        self.add(Particle::new(
            Form::Sprite(Stamp::Star),
            above,
            [radius, radius * 1.4],
            Vec4::ONE,
            0.1,
        ));
        if let Some(ground) = ground(level, centre, radius) {
            let wave = (it.fire * 0.45 + 0.15).extend(0.5);
            self.add(Particle::new(
                Form::Wave,
                ground.point + Vec3::Y * 0.15,
                [0.5, radius * 2.0],
                wave,
                0.3,
            ));
            self.mark(ground.point, ground.normal, radius * 0.8, 0.65);
        }
    }
}
