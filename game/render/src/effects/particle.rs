//! One short-lived thing: how it moves and how it is drawn.

use glam::{Affine3A, Quat, Vec3, Vec4};

use super::Stamp;

use crate::curves::{hump, ramp};
use crate::lights::Light;
use crate::models::{Detail, Model, Thing};
use crate::picture::{Coat, Picture, Subject};
use crate::stage::{Daylight, Probe};

#[derive(Clone, Copy, Debug)]
pub(super) enum Form {
    /// It faces the camera and fades.
    Sprite(Stamp),
    /// A streak along its motion.
    Spark,
    /// A flat ring that spreads over the ground.
    Wave,
    /// A tumbling sliver of glass.
    Shard,
    /// A cloud that thins away.
    Smoke,
    /// A solid ball of fire that swells, cools and shrinks away.
    Flame,
    Chunk,
    /// A streak this long that runs to a point.
    Tracer {
        to: Vec3,
        length: f32,
    },
    /// A line to a point, which fades.
    Trail {
        to: Vec3,
    },
    /// A crooked one.
    Bolt {
        to: Vec3,
    },
    /// A dynamic light, whose reach is the size.
    Light,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Particle {
    pub(super) form: Form,
    pub(super) position: Vec3,
    pub(super) velocity: Vec3,
    /// Downwards. Smoke's is below zero.
    pub(super) gravity: f32,
    pub(super) drag: f32,
    /// The height at which it bounces.
    pub(super) floor: f32,
    /// Its radius when it starts and when it ends.
    pub(super) size: [f32; 2],
    /// Premultiplied.
    pub(super) colour: Vec4,
    pub(super) probe: Probe,
    pub(super) age: f32,
    pub(super) life: f32,
    /// From 0 to 1. It sets the angle and the tumble.
    pub(super) luck: f32,
}

impl Particle {
    pub(super) fn new(form: Form, position: Vec3, size: [f32; 2], colour: Vec4, life: f32) -> Self {
        Particle {
            form,
            position,
            velocity: Vec3::ZERO,
            gravity: 0.0,
            drag: 0.0,
            floor: f32::MIN,
            size,
            colour,
            probe: Probe::default(),
            age: 0.0,
            life,
            luck: 0.0,
        }
    }

    /// Returns whether it lives on.
    pub(super) fn advance(&mut self, seconds: f32) -> bool {
        self.age += seconds;
        self.velocity =
            (self.velocity - Vec3::Y * self.gravity * seconds) * (-self.drag * seconds).exp();
        self.position += self.velocity * seconds;
        if self.position.y < self.floor {
            self.position.y = self.floor;
            self.velocity *= Vec3::new(0.5, -0.3, 0.5);
        }
        self.age < self.life
    }

    /// It stops turning as it settles.
    fn tumble(&self, speed: f32) -> Quat {
        let axis = Quat::from_rotation_y(self.luck * 40.0) * Vec3::new(0.8, 0.6, 0.0);
        Quat::from_axis_angle(axis, self.luck * 90.0 + speed * (1.0 - (-1.5 * self.age).exp()))
    }

    fn solid(&self, thing: Thing, radius: f32, rotation: Quat, coat: Coat, picture: &mut Picture) {
        if radius > 0.0 && picture.view.sees(self.position, radius) {
            let Particle { position: centre, probe, .. } = *self;
            let subject = picture.subject(Subject {
                centre,
                probe,
                coat,
                detail: Detail::Coarse,
                lens: None,
            });
            let size = Vec3::new(1.2 - 0.4 * self.luck, 0.75 + 0.4 * self.luck, 1.0) * radius;
            let place = Affine3A::from_scale_rotation_translation(size, rotation, centre);
            picture.part(subject, Model::Thing(thing), place);
        }
    }

    pub(super) fn draw(&self, daylight: &Daylight, picture: &mut Picture) {
        let (at, done) = (self.position, self.age / self.life);
        let radius = self.size[0] + (self.size[1] - self.size[0]) * (1.0 - (1.0 - done).powi(3));
        let distance = at.distance(picture.view.eye);
        let clear = self.colour * daylight.clearness(distance);
        let faded = clear * ramp(1.0, 0.0, done);
        match self.form {
            Form::Sprite(Stamp::Glow) => picture.glow(at, radius, faded.truncate()),
            Form::Sprite(stamp) => picture.sprite(stamp, at, radius, self.luck * 7.0, faded),
            Form::Spark => {
                let ends = [at - self.velocity * 0.035, at];
                picture.streak(Stamp::Streak, ends, radius, clear * ramp(1.0, 0.5, done));
            }
            Form::Wave => {
                picture.quad(Stamp::Ring, at, [Vec3::X * radius, Vec3::Z * radius], faded)
            }
            Form::Shard => {
                let [x, y, z] = Vec3::AXES.map(|it| self.tumble(14.0) * it);
                let glint = 0.6 + 0.8 * z.dot(picture.view.ahead).powi(4);
                picture.quad(
                    Stamp::Shard,
                    at,
                    [x * radius, y * radius],
                    clear * glint * ramp(1.0, 0.7, done),
                );
            }
            Form::Smoke => {
                // It forms as a fire dies down, and thins near the eye so that it blinds nobody.
                let thickness =
                    hump([-0.02, 0.16, 0.3, 1.0], done) * ramp(radius, 3.0 * radius, distance);
                let colour = (clear.truncate() * self.probe.shade(daylight)).extend(clear.w);
                if thickness > 0.02 {
                    let angle = (self.luck - 0.5) * (1.6 + done);
                    picture.sprite(Stamp::Smoke, at, radius, angle, colour * thickness);
                }
            }
            Form::Flame => {
                let radius = (radius * ramp(1.0, 0.45, done)).min(distance * 0.4 - 0.3);
                self.solid(Thing::Flame, radius, self.tumble(2.5), self.heat(done), picture);
            }
            Form::Chunk => {
                let coat = Coat { main: self.colour.truncate(), ..Coat::default() };
                self.solid(
                    Thing::Chunk,
                    radius * ramp(1.0, 0.75, done),
                    self.tumble(12.0),
                    coat,
                    picture,
                );
            }
            Form::Tracer { to, length } => {
                let tail = at.lerp(to, done * done.sqrt());
                picture.streak(Stamp::Streak, [tail, tail.move_towards(to, length)], radius, clear);
            }
            Form::Trail { to } => picture.streak(Stamp::Ribbon, [at, to], radius, faded),
            Form::Bolt { to } => self.bolt(to, radius, clear, picture),
            Form::Light => {
                let colour = self.colour.truncate() * (1.0 - done);
                picture.lights.push(Light::all_round(at, colour, radius));
            }
        }
    }

    /// From white heat through its own colour to embers.
    fn heat(&self, done: f32) -> Coat {
        let (fire, cooled) = (self.colour.truncate(), done * 0.7 + 0.4 * self.luck);
        let hot = (fire + 0.45).min(Vec3::ONE).lerp(fire, ramp(0.0, 0.4, cooled));
        let main = hot.lerp(fire * fire * 0.8, ramp(0.35, 0.95, cooled));
        Coat { main, shine: 1.0, ..Coat::default() }
    }

    fn bolt(&self, to: Vec3, radius: f32, colour: Vec4, picture: &mut Picture) {
        const JOINTS: u8 = 12;
        let mut rng = fastrand::Rng::with_seed(self.luck.to_bits().into());
        let (mut from, stray) = (self.position, (self.position.distance(to) * 0.05).min(0.45));
        for share in (1..=JOINTS).map(|it| (f32::from(it) / f32::from(JOINTS)).powf(1.5)) {
            let kink = (Vec3::new(rng.f32(), rng.f32(), rng.f32()) - 0.5) * stray;
            let next = self.position.lerp(to, share) + kink * hump([-0.1, 0.25, 0.85, 1.0], share);
            picture.streak(Stamp::Ribbon, [from, next], radius * 3.5, colour * 0.6);
            picture.streak(Stamp::Ribbon, [from, next], radius, Vec4::ONE);
            from = next;
        }
    }
}
