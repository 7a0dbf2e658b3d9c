//! A rigid body made of balls, which falls, tumbles, slides and comes to rest.

use glam::{Quat, Vec3};
use redoubt_protocol::{MAX_SPEED, TICK_SECONDS};

use super::level::Level;
use crate::space::GRAVITY;

/// Its mass is one, so an impulse is a change of speed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    /// Of the centre of mass.
    pub position: Vec3,
    pub rotation: Quat,
    pub velocity: Vec3,
    pub spin: Vec3,
    /// The ticks for which it has hardly moved.
    pub calm: u8,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape<'a> {
    pub(crate) radius: f32,
    pub(crate) centres: &'a [Vec3],
    /// About any axis, in square metres.
    pub(crate) inertia: f32,
    pub(crate) friction: f32,
    /// The share of its spin that it loses in a second of touching something.
    pub(crate) drag: f32,
}

#[netfmt::agreed]
impl Body {
    pub const CALM_TO_REST: u8 = 8;
    /// Contacts leave a body that lies still with about half of these.
    const CALM_SPEED: f32 = 0.3;
    const CALM_SPIN: f32 = 0.7;
    const BOUNCE: f32 = 0.25;
    /// Slower contacts do not bounce, or nothing would settle.
    const LEAST_BOUNCE_SPEED: f32 = 1.5;
    const MOST_SPIN: f32 = 20.0;

    pub fn at(position: Vec3, yaw: f32) -> Body {
        Body { position, rotation: Quat::from_rotation_y(yaw), ..Body::default() }
    }

    pub fn is_at_rest(&self) -> bool {
        self.calm >= Self::CALM_TO_REST
    }

    pub fn rest(&mut self) {
        (self.velocity, self.spin, self.calm) = (Vec3::ZERO, Vec3::ZERO, Self::CALM_TO_REST);
    }

    pub(crate) fn wake(&mut self) {
        self.calm = 0;
    }

    /// Where a point of the body is in the world.
    pub fn point(&self, local: Vec3) -> Vec3 {
        self.position + self.rotation * local
    }

    /// `arm` goes from the centre of mass to the point, in the world's axes.
    pub(crate) fn velocity_at(&self, arm: Vec3) -> Vec3 {
        self.velocity + self.spin.cross(arm)
    }

    pub(crate) fn push_at(&mut self, arm: Vec3, impulse: Vec3, shape: &Shape) {
        self.velocity += impulse;
        self.spin += arm.cross(impulse) / shape.inertia;
    }

    /// The impulse along the unit vector `way` that changes a point's speed that way by one.
    pub(crate) fn mass_at(arm: Vec3, way: Vec3, shape: &Shape) -> f32 {
        (1.0 + arm.cross(way).length_squared() / shape.inertia).recip()
    }

    /// One tick. `forces` acts for each part of it, and returns whether it holds the body up.
    pub(crate) fn step(
        &mut self,
        shape: &Shape,
        level: &Level,
        mut forces: impl FnMut(&mut Body, f32) -> bool,
    ) {
        if self.is_at_rest() {
            return;
        }
        // Springs need four parts; a small, fast ball needs more, not to get through a floor.
        let parts = (self.velocity.length() * TICK_SECONDS / shape.radius).ceil().clamp(4.0, 24.0);
        let seconds = TICK_SECONDS / parts;
        let mut held_up = false;
        for _ in 0..parts as u32 {
            self.velocity.y -= GRAVITY * seconds;
            held_up |= forces(self, seconds);
            self.velocity = self.velocity.clamp_length_max(MAX_SPEED);
            self.spin = self.spin.clamp_length_max(Self::MOST_SPIN);
            self.position += self.velocity * seconds;
            self.rotation =
                (Quat::from_scaled_axis(self.spin * seconds) * self.rotation).normalize();
            if self.collide(shape, level) {
                self.spin *= 1.0 - shape.drag * seconds;
                held_up = true;
            }
        }
        let slow =
            self.velocity.length() < Self::CALM_SPEED && self.spin.length() < Self::CALM_SPIN;
        self.calm = if held_up && slow { self.calm + 1 } else { 0 };
        if self.is_at_rest() {
            self.rest();
        }
    }

    fn collide(&mut self, shape: &Shape, level: &Level) -> bool {
        let mut touched = false;
        for &centre in shape.centres {
            let ball = self.rotation * centre;
            let moved = level.expel(self.position + ball, shape.radius, |overlap| {
                self.rebound(ball - overlap.normal * shape.radius, overlap.normal, shape);
                touched = true;
                overlap.normal * overlap.depth
            });
            self.position += moved;
        }
        touched
    }

    fn rebound(&mut self, arm: Vec3, normal: Vec3, shape: &Shape) {
        let closing = -self.velocity_at(arm).dot(normal);
        if closing <= 0.0 {
            return;
        }
        let bounce = if closing > Self::LEAST_BOUNCE_SPEED { Self::BOUNCE } else { 0.0 };
        let impulse = closing * (1.0 + bounce) * Self::mass_at(arm, normal, shape);
        self.push_at(arm, normal * impulse, shape);

        let (way, speed) =
            self.velocity_at(arm).reject_from_normalized(normal).normalize_and_length();
        let friction = (speed * Self::mass_at(arm, way, shape)).min(impulse * shape.friction);
        self.push_at(arm, -way * friction, shape);
    }
}
