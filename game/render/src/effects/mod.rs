//! Particles and marks. There is a limit to each, and the farthest particles give way first.

mod explosions;
mod fumes;
mod impacts;
mod particle;
mod stamps;

use std::collections::VecDeque;
use std::ops::Range;

use glam::{Vec3, Vec4};
use redoubt_world::{Level, Surface};

use self::particle::Particle;
pub(crate) use self::stamps::Stamp;
use crate::colour::hex;
use crate::curves::ramp;
use crate::picture::Picture;
use crate::stage::{Decal, Stage};

pub(crate) const PLASMA: Vec3 = hex(0x48a8ff);
pub(crate) const TELEPORT: Vec3 = hex(0x48f0b0);

const MOST_MARKS: usize = 96;
const MARK_SECONDS: f32 = 14.0;

pub(crate) struct Effects {
    particles: Vec<Particle>,
    most: usize,
    /// Each with its age, oldest first.
    marks: VecDeque<(Decal, f32)>,
    rng: fastrand::Rng,
    /// Of the last frame.
    eye: Vec3,
    seconds: f32,
}

/// A handful of like particles that fly apart.
struct Spray {
    count: usize,
    /// Added to a random unit vector, to make each one's direction.
    bias: Vec3,
    speed: Range<f32>,
}

impl Effects {
    pub(crate) fn new(most: usize) -> Effects {
        let (particles, marks, rng) = (Vec::new(), VecDeque::new(), fastrand::Rng::with_seed(1));
        Effects { particles, most, marks, rng, eye: Vec3::ZERO, seconds: 0.0 }
    }

    fn between(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.rng.f32()
    }

    fn any_way(&mut self) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.between(-1.0..1.0))).normalize_or(Vec3::Y)
    }

    fn add(&mut self, particle: Particle) {
        if (particle.position + particle.velocity + particle.life).is_finite() {
            self.particles.push(Particle { luck: self.rng.f32(), ..particle });
        }
        // Cues may come for a long time with no frame.
        if self.particles.len() > 4 * self.most {
            self.thin();
        }
    }

    fn thin(&mut self) {
        if self.particles.len() > self.most {
            let distance = |it: &Particle| it.position.distance_squared(self.eye);
            self.particles
                .select_nth_unstable_by(self.most, |a, b| distance(a).total_cmp(&distance(b)));
            self.particles.truncate(self.most);
        }
    }

    fn spray(&mut self, particle: Particle, Spray { count, bias, speed }: Spray) {
        for _ in 0..count {
            let way = (self.any_way() + bias).normalize_or_zero();
            let velocity = particle.velocity + way * self.between(speed.clone());
            let (scale, life) = (self.between(0.65..1.25), particle.life * self.between(0.7..1.2));
            self.add(Particle {
                velocity,
                size: particle.size.map(|it| it * scale),
                life,
                ..particle
            });
        }
    }

    fn mark(&mut self, point: Vec3, normal: Vec3, radius: f32, strength: f32) {
        let x = normal.cross(self.any_way()).normalize_or_zero() * radius;
        let axes = [x, normal.cross(x), normal * radius * 0.3];
        let colour = Vec4::new(0.03, 0.025, 0.02, 1.0) * strength;
        if self.marks.len() == MOST_MARKS {
            self.marks.pop_front();
        }
        self.marks.push_back((Decal { stamp: Stamp::Scorch, centre: point, axes, colour }, 0.0));
    }

    /// Draws before it ages anything, so that even at a low frame rate all is seen once.
    pub(crate) fn draw(
        &mut self,
        level: &Level,
        stage: &Stage,
        seconds: f32,
        picture: &mut Picture,
    ) {
        (self.eye, self.seconds) = (picture.view.eye, seconds);
        self.thin();
        self.particles.retain_mut(|particle| {
            particle.draw(&stage.daylight, picture);
            particle.advance(seconds)
        });
        self.marks.retain_mut(|(decal, age)| {
            let colour = decal.colour * ramp(MARK_SECONDS, MARK_SECONDS - 3.0, *age);
            stage.mark(level, Decal { colour, ..*decal }, picture);
            *age += seconds;
            *age < MARK_SECONDS
        });
    }
}

fn ground(level: &Level, at: Vec3, reach: f32) -> Option<Surface> {
    level.ray(at + Vec3::Y * 0.1, Vec3::NEG_Y, reach, redoubt_world::Probe::Shot)
}

/// The height at which debris from here comes to rest.
fn floor(level: &Level, at: Vec3) -> f32 {
    ground(level, at, 30.0).map_or(f32::MIN, |it| it.point.y + 0.04)
}
