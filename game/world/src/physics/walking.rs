//! A unit on foot: running, jumping, crouching, slopes, steps and teleporters.
//!
//! Its trunk is a stack of balls that walls push on. Its legs are rays that hold the trunk above the
//! ground, so a step or a ramp is never in its way.

use glam::Vec3;
use redoubt_map::{Pad, Teleporter};
use redoubt_protocol::{Input, MAX_SPEED, TICK_SECONDS};

use super::level::{Level, Probe};
use super::obstacles::Surroundings;
use crate::space::{GRAVITY, heading};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walker {
    /// Of the feet.
    pub position: Vec3,
    pub velocity: Vec3,
    pub grounded: bool,
    pub crouched: bool,
    /// The steps until a pad takes it again. It stays above zero until the unit has left the pad.
    pub pad_wait: u8,
    /// Flips each time that it is moved without crossing the space between.
    pub teleport_parity: bool,
}

/// What happened in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stride {
    pub jumped: bool,
    /// How fast it was falling.
    pub landed: Option<f32>,
    /// The pad that it left, and the one that it came to.
    pub teleported: Option<[Pad; 2]>,
}

#[netfmt::agreed]
impl Walker {
    pub const RADIUS: f32 = 0.4;
    pub const HEIGHT: f32 = 1.8;
    pub const CROUCHED_HEIGHT: f32 = 1.25;
    /// The highest step that it walks up, and the deepest that it walks down without a fall.
    pub const STEP: f32 = 0.45;
    /// The least Y in the normal of ground that it stands on: a little over 45 degrees.
    pub const FLAT_ENOUGH: f32 = 0.69;
    pub const RUN_SPEED: f32 = 7.0;
    const CROUCH_SPEED: f32 = 3.0;
    /// It rises 1.1 m, and the legs reach a step more.
    const JUMP_SPEED: f32 = 6.4;
    /// Full speed takes an eighth of a second.
    const GROUND_ACCELERATION: f32 = 55.0;
    const AIR_ACCELERATION: f32 = 11.0;
    /// The centre of the lowest ball, where the legs begin.
    const HIP: f32 = Self::STEP + Self::RADIUS;
    /// The outer legs keep it on a ledge that its centre has passed.
    const STANCE: f32 = 0.28;
    /// No move is longer, so that a ball's centre never gets past a thin wall.
    const LONGEST_MOVE: f32 = 0.25;
    /// After a teleport. A scuffle at a pad's edge is where a prediction is least sure, and without
    /// the wait it would send units to and fro.
    const PAD_WAIT: u8 = 45;
    /// From a pad's centre: nearer than the first it is still on the pad, and past the second it
    /// has gone away and need not wait.
    const PAD_RIM: f32 = Pad::RADIUS + 0.4;
    const PAD_GROUNDS: f32 = 4.5;

    /// A unit put down here. If that is on a pad, the pad leaves it be.
    pub fn at(position: Vec3) -> Walker {
        Walker {
            position,
            velocity: Vec3::ZERO,
            grounded: false,
            crouched: false,
            pad_wait: 1,
            teleport_parity: false,
        }
    }

    pub fn height(crouched: bool) -> f32 {
        if crouched { Self::CROUCHED_HEIGHT } else { Self::HEIGHT }
    }

    /// How far the eyes are above the feet.
    pub fn eye_height(crouched: bool) -> f32 {
        Self::height(crouched) - 0.18
    }

    /// Whether a unit with its feet here is clear of walls and ceilings.
    pub fn fits(level: &Level, feet: Vec3, crouched: bool) -> bool {
        // A unit that leans on a wall is exactly its radius from it.
        Self::trunk(crouched).all(|up| level.has_room(feet + up, Self::RADIUS - 0.02))
    }

    fn trunk(crouched: bool) -> impl Iterator<Item = Vec3> {
        let top = Self::HEIGHT - Self::RADIUS;
        let balls = [Self::HIP, Self::HIP.midpoint(top), top];
        balls.into_iter().take(if crouched { 1 } else { 3 }).map(|height| Vec3::Y * height)
    }

    /// Puts it somewhere else, as a teleporter does.
    pub fn put(&mut self, position: Vec3) {
        let teleport_parity = !self.teleport_parity;
        *self = Walker { teleport_parity, pad_wait: Self::PAD_WAIT, ..Walker::at(position) };
    }

    pub fn push(&mut self, velocity: Vec3) {
        self.velocity += velocity;
        self.grounded &= velocity.y <= 0.0;
    }

    pub fn step(&mut self, input: &Input, around: Surroundings) -> Stride {
        self.crouched = input.buttons.crouch
            || (self.crouched && !Self::fits(around.level, self.position, false));
        self.steer(input);
        let jumped = self.grounded && input.buttons.jump;
        if jumped {
            self.push(Vec3::Y * Self::JUMP_SPEED);
        }
        self.make_way(around);

        let moves = (self.velocity.length() * TICK_SECONDS / Self::LONGEST_MOVE).ceil().max(1.0);
        let mut landed = None;
        for _ in 0..moves as u32 {
            let seconds = TICK_SECONDS / moves;
            let fall = if self.grounded { 0.0 } else { GRAVITY * seconds };
            self.position += (self.velocity - Vec3::Y * fall / 2.0) * seconds;
            self.velocity.y -= fall;
            if self.grounded {
                self.mount_step(around.level);
            }
            self.slide(around.level);
            landed = landed.or(self.find_footing(around.level));
        }
        Stride { jumped, landed, teleported: self.teleport(around.level) }
    }

    fn steer(&mut self, input: &Input) {
        let ahead = heading(input.aim.yaw);
        let [right, forwards] = input.movement;
        let wish = (ahead.cross(Vec3::Y) * right + ahead * forwards).clamp_length_max(1.0);
        let speed =
            if self.crouched && self.grounded { Self::CROUCH_SPEED } else { Self::RUN_SPEED };
        let acceleration = match self.grounded {
            true => Self::GROUND_ACCELERATION,
            false => Self::AIR_ACCELERATION * wish.length(),
        };
        let level =
            self.velocity.with_y(0.0).move_towards(wish * speed, acceleration * TICK_SECONDS);
        self.velocity = level.with_y(self.velocity.y).clamp_length_max(MAX_SPEED);
    }

    /// Units are soft to each other, so that a crowd in a doorway never locks. Vehicles are hard.
    fn make_way(&mut self, around: Surroundings) {
        let mut shove = Vec3::ZERO;
        for &(other, feet) in &around.obstacles.units {
            let apart = self.position - feet;
            let width = 2.0 * Self::RADIUS;
            let close = apart.with_y(0.0).length_squared() < width * width;
            if close && apart.y.abs() < Self::CROUCHED_HEIGHT && Some(other) != around.unit {
                let (away, distance) = apart.with_y(0.0).normalize_and_length();
                // Two on the very same spot are given the same way, so one takes the opposite.
                let turns = distance == 0.0 && around.unit.is_some_and(|it| it.slot < other.slot);
                shove += if turns { -away } else { away } * (width - distance) / 2.0;
            }
        }
        for ball in &around.obstacles.hulls {
            let apart = self.position + Vec3::Y * Self::HIP - ball.centre;
            let depth = ball.radius + Self::RADIUS - apart.length();
            if depth > 0.0 {
                let away = apart.with_y(0.0).normalize_or(Vec3::X);
                shove += away * depth;
                self.velocity -= away * self.velocity.dot(away).min(0.0);
            }
        }
        if shove != Vec3::ZERO {
            self.position += shove.clamp_length_max(Self::LONGEST_MOVE);
            self.slide(around.level);
        }
    }

    fn slide(&mut self, level: &Level) {
        for up in Self::trunk(self.crouched) {
            self.position += level.expel(self.position + up, Self::RADIUS, |overlap| {
                // On the ground it is only pushed sideways, or it would creep up what it leans on.
                let (sideways, share) = overlap.normal.with_y(0.0).normalize_and_length();
                let (away, depth) = match self.grounded && share > 0.2 {
                    true => (sideways, (overlap.depth / share).min(Self::LONGEST_MOVE)),
                    false => (overlap.normal, overlap.depth),
                };
                self.velocity -= away * self.velocity.dot(away).min(0.0);
                away * depth
            });
        }
    }

    /// This comes before the trunk is pushed, or on a steep stair the second step would push it back
    /// off the first.
    fn mount_step(&mut self, level: &Level) {
        let knee = self.position + Vec3::Y * Self::STEP;
        let ground = level.ray(knee, Vec3::NEG_Y, Self::STEP, Probe::Body);
        if let Some(ground) = ground.filter(|it| it.normal.y >= Self::FLAT_ENOUGH) {
            self.position.y = ground.point.y;
        }
    }

    /// Stands it on the ground, if its legs reach any. Returns its speed if that ends a fall.
    fn find_footing(&mut self, level: &Level) -> Option<f32> {
        let reach = Self::HIP + if self.grounded { Self::STEP } else { 0.0 };
        let leg = |out: Vec3| {
            let hip = self.position + out * Self::STANCE + Vec3::Y * Self::HIP;
            let ground = level.ray(hip, Vec3::NEG_Y, reach, Probe::Body)?;
            (ground.normal.y >= Self::FLAT_ENOUGH).then_some(ground.point.y)
        };
        let outer = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].into_iter().filter_map(leg);
        let within_a_step = |height: &f32| *height <= self.position.y + Self::STEP;
        let Some(height) = leg(Vec3::ZERO).or_else(|| outer.filter(within_a_step).reduce(f32::max))
        else {
            self.grounded = false;
            return None;
        };
        self.position.y = height;
        if self.velocity.y > 0.0 && !self.grounded {
            return None;
        }
        let landed = (!self.grounded).then_some(-self.velocity.y);
        (self.grounded, self.velocity.y) = (true, 0.0);
        landed
    }

    fn teleport(&mut self, level: &Level) -> Option<[Pad; 2]> {
        let mut routes = level.zone().teleporters.iter().flat_map(Teleporter::routes);
        if self.pad_wait > 0 {
            // Height counts for half, so that a jump on the spot does not leave the pad.
            let distances =
                routes.map(|[from, _]| (from.position - self.position) * Vec3::new(1.0, 0.5, 1.0));
            let nearest = distances.map(Vec3::length).fold(f32::INFINITY, f32::min);
            let least = u8::from(nearest < Self::PAD_RIM);
            self.pad_wait =
                if nearest > Self::PAD_GROUNDS { 0 } else { (self.pad_wait - 1).max(least) };
            return None;
        }
        let [from, to] = routes.find(|[from, _]| Pad::holds(from, self.position))?;
        let speed = self.velocity.with_y(0.0).length();
        self.put(to.position);
        self.velocity = heading(to.yaw) * speed;
        Some([from, to])
    }
}
