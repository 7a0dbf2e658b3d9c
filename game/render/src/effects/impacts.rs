//! Tracers, what flies off the things that are hit or broken, and the glitter of teleports and pickups.

use glam::{Vec3, Vec4};
use redoubt_map::{Breakable, Material};
use redoubt_protocol::{Cause, Damage, Target};
use redoubt_world::space::GRAVITY;
use redoubt_world::{Impact, Level, Scene, Trail};

use super::particle::{Form, Particle};
use super::{Effects, Spray, Stamp, TELEPORT, floor};
use crate::colour::{hex, paint};
use crate::models::Gun;
use crate::stage::{Stage, materials};

const SPARK: Vec3 = hex(0xffd080);
const SHIELD: Vec3 = hex(0xffe070);
const GLASS: Vec4 = Vec4::new(0.62, 0.8, 0.88, 0.55);
/// Slower than a bullet, so that the eye can follow it.
const TRACER_SPEED: f32 = 170.0;
const LEAST_TRACER_SECONDS: f32 = 0.09;

impl Effects {
    pub(crate) fn tracer(&mut self, gun: Gun, from: Vec3, to: Vec3) {
        let colour = gun.handling().fire.extend(0.8);
        let running = |radius, length| {
            let life = (from.distance(to) / TRACER_SPEED).max(LEAST_TRACER_SECONDS);
            Particle::new(Form::Tracer { to, length }, from, [radius; 2], colour, life)
        };
        let trail =
            |size, colour, life| Particle::new(Form::Trail { to }, from, size, colour, life);
        match gun {
            Gun::Arc => self.add(Particle::new(Form::Bolt { to }, from, [0.012; 2], colour, 0.07)),
            Gun::LongRifle => {
                self.add(trail([0.02, 0.07], colour * 0.6, 0.9));
                self.add(trail([0.03, 0.01], Vec4::ONE, 0.15));
            }
            Gun::Pistol => {
                self.add(trail([0.008, 0.015], colour * 0.35, 0.2));
                self.add(running(0.02, 5.0));
            }
            Gun::Scatter => self.add(running(0.012, 3.0)),
            Gun::Chain => self.add(running(0.045, 8.0)),
            _ => self.add(running(0.022, 6.0)),
        }
    }

    pub(super) fn sparks(&mut self, at: Vec3, bias: Vec3, colour: Vec3, count: usize) {
        let spark = Particle::new(Form::Spark, at, [0.014, 0.008], colour.extend(0.4), 0.3);
        self.spray(Particle { gravity: 12.0, ..spark }, Spray { count, bias, speed: 2.0..6.5 });
        self.add(Particle::new(
            Form::Sprite(Stamp::Glow),
            at,
            [0.3, 0.2],
            colour.extend(0.0),
            0.09,
        ));
    }

    /// A shot of many pellets has a `share` below 1, and makes less of each.
    pub(crate) fn impact(&mut self, gun: Gun, trail: &Trail, share: f32, stage: &Stage) {
        let count = |whole: f32| (whole * share).ceil() as usize;
        for &(_, at) in trail.panes.iter().take(4) {
            let shard = Particle::new(Form::Shard, at, [0.04; 2], GLASS, 0.6);
            let spray = Spray { count: count(4.0), bias: Vec3::ZERO, speed: 0.5..2.0 };
            self.spray(Particle { gravity: GRAVITY * 0.6, ..shard }, spray);
        }
        let spark = if gun == Gun::Arc { gun.handling().fire } else { SPARK };
        let (normal, material, breakable) = match trail.impact {
            Some(Impact::Level { normal, material, breakable }) => (normal, material, breakable),
            Some(Impact::Thing(_)) => {
                return self.sparks(trail.end, Vec3::Y * 0.3, spark, count(4.0));
            }
            None => return,
        };
        let at = trail.end + normal * 0.05;
        if breakable.is_none() {
            self.mark(trail.end, normal, 0.075, 0.8);
        }
        let rings = matches!(
            material,
            Material::Metal | Material::Grating | Material::Hazard | Material::Glow
        );
        if rings || gun == Gun::Arc {
            return self.sparks(at, normal * 1.1, spark, count(6.0));
        }
        let (chip, probe) = (materials::chip(material), stage.probe(at));
        let loose = matches!(material, Material::Sand | Material::Grass | Material::Snow);
        let colour = (chip.lerp(Vec3::ONE, 0.3) * probe.shade(&stage.daylight)).extend(1.0) * 0.8;
        let dust = Particle::new(Form::Sprite(Stamp::Dust), at, [0.08, 0.36], colour, 0.55);
        let speed = if loose { 1.5..5.0 } else { 0.5..2.2 };
        self.spray(
            Particle { drag: 4.0, ..dust },
            Spray { count: count(2.0), bias: normal * 3.0, speed },
        );
        let chunk = Particle::new(Form::Chunk, at, [0.028; 2], (chip * 0.8).extend(1.0), 0.5);
        let spray = Spray { count: count(3.0), bias: normal * 1.3, speed: 2.0..4.5 };
        self.spray(Particle { gravity: GRAVITY, probe, ..chunk }, spray);
        if !loose {
            self.sparks(at, normal, spark, 1);
        }
    }

    pub(crate) fn damage(&mut self, damage: &Damage, scene: &Scene) {
        let (Target::Unit { .. }, Some(at)) = (damage.target, scene.centre_of(damage.target))
        else {
            return;
        };
        if damage.flags.broke_shield {
            self.sparks(at, Vec3::Y * 0.3, SHIELD, 16);
            self.add(Particle::new(
                Form::Sprite(Stamp::Ring),
                at,
                [0.5, 1.3],
                SHIELD.extend(0.2) * 0.7,
                0.25,
            ));
        } else if matches!(damage.cause, Cause::Melee | Cause::Collision) {
            self.sparks(at + Vec3::Y * 0.3, Vec3::from(damage.direction.0), SPARK, 8);
        }
    }

    /// Where a machine has been killed.
    pub(crate) fn short_out(&mut self, at: Vec3, stage: &Stage) {
        self.sparks(at + Vec3::Y * 0.4, Vec3::Y * 0.6, hex(0xff8040), 12);
        let colour = (hex(0x484848) * stage.probe(at).shade(&stage.daylight)).extend(1.0) * 0.7;
        let smoke = Particle::new(Form::Sprite(Stamp::Dust), at, [0.2, 0.6], colour, 0.8);
        self.spray(smoke, Spray { count: 2, bias: Vec3::Y * 2.0, speed: 0.6..1.4 });
    }

    pub(crate) fn shatter(
        &mut self,
        Breakable { solid, .. }: &Breakable,
        level: &Level,
        stage: &Stage,
    ) {
        let ((min, max), centre) = (solid.bounds(), solid.centre());
        let corners: Vec<Vec3> = solid.corners().collect();
        let (probe, floor) = (stage.probe(centre), floor(level, centre));
        let colour = materials::chip(solid.material) * paint(solid.tint);
        let pieces = (min.distance(max) * 14.0).clamp(12.0, 60.0) as usize;
        for index in 0..pieces {
            let mut corner = || self.rng.choice(&corners).copied().unwrap_or(centre);
            let [a, b, c] = [corner(), corner(), corner()];
            let at = a.lerp(b, self.rng.f32()).lerp(c, self.rng.f32() * 0.6);
            let piece = match solid.material {
                Material::Glass => Particle::new(Form::Shard, at, [0.17; 2], GLASS, 1.6),
                _ if index % 5 == 0 => {
                    let dust = (colour * probe.shade(&stage.daylight)).extend(1.0) * 0.6;
                    self.add(Particle::new(Form::Sprite(Stamp::Dust), at, [0.3, 0.8], dust, 0.8));
                    continue;
                }
                _ => Particle::new(Form::Chunk, at, [0.18; 2], colour.extend(1.0), 2.2),
            };
            let spray =
                Spray { count: 1, bias: (at - centre) * 0.5 + Vec3::Y * 0.5, speed: 0.5..3.8 };
            self.spray(Particle { gravity: GRAVITY * 0.7, floor, probe, ..piece }, spray);
        }
    }

    /// Where a unit has left or arrived.
    pub(crate) fn teleport(&mut self, feet: Vec3) {
        let (centre, colour) = (feet + Vec3::Y, TELEPORT.extend(0.6));
        self.add(Particle::new(Form::Light, centre, [6.0; 2], colour * 1.6, 0.4));
        self.add(Particle::new(Form::Sprite(Stamp::Glow), centre, [1.8, 1.0], colour + 0.3, 0.35));
        for height in [0.2, 1.0, 1.8] {
            self.add(Particle::new(Form::Wave, feet + Vec3::Y * height, [0.4, 1.6], colour, 0.45));
        }
        for _ in 0..18 {
            let at = centre + self.any_way() * Vec3::new(0.5, 0.9, 0.5);
            let mote = Particle::new(Form::Spark, at, [0.02; 2], colour + 0.3, 0.5);
            self.spray(mote, Spray { count: 1, bias: Vec3::Y * 6.0, speed: 2.0..7.0 });
        }
    }

    pub(crate) fn pick_up(&mut self, feet: Vec3) {
        let colour = SPARK.extend(0.1) * 0.7;
        self.add(Particle::new(Form::Wave, feet + Vec3::Y * 0.15, [0.5, 1.8], colour, 0.35));
    }
}
