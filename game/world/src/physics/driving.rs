//! A vehicle: a rigid hull on four sprung wheels, each a ray to the ground.

use glam::Vec3;
use redoubt_content::VehicleDef;
use redoubt_protocol::{Input, ObjectId};

use super::level::Probe;
use super::obstacles::Surroundings;
use super::rigid::{Body, Shape};
use crate::space::GRAVITY;

/// How far the springs give under the vehicle's own weight.
pub(crate) const SAG: f32 = 0.25;
const SPRING: f32 = GRAVITY / 4.0 / SAG;
/// About two thirds of what would stop all bouncing.
const DAMPER: f32 = 2.8;
const BRAKING: f32 = 20.0;
const COASTING: f32 = 4.0;
/// With no throttle, the brakes come on below this speed, so that it parks on a slope.
const PARKING_SPEED: f32 = 2.5;
const REVERSE_SHARE: f32 = 0.5;
/// How hard a vehicle with its wheels off the ground turns upright. It never stays on its roof.
const RIGHTING: f32 = 14.0;

/// The top of each wheel's spring. The first two steer.
#[netfmt::agreed]
pub fn wheel_mounts(def: &VehicleDef) -> [Vec3; 4] {
    [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)]
        .map(|(x, z)| def.wheel.mount * Vec3::new(x, 1.0, z))
}

/// One tick of a vehicle. The jump button is its handbrake.
#[netfmt::agreed]
pub(crate) fn drive(
    body: &mut Body,
    (id, def): (ObjectId, &VehicleDef),
    input: &Input,
    around: Surroundings,
) {
    let shape = Shape {
        radius: def.hull.radius,
        centres: &def.hull.centres,
        inertia: def.wheel.mount.length_squared() * 0.45,
        friction: 0.15,
        drag: 1.0,
    };
    if input.movement[1] != 0.0 {
        body.wake();
    }
    bump(body, (id, def), &shape, around);
    body.step(&shape, around.level, |body, seconds| {
        let on_ground = wheel_mounts(def)
            .into_iter()
            .filter(|&mount| turn_wheel(body, mount, (def, &shape), input, around, seconds))
            .count();
        if on_ground < 3 {
            right(body, seconds);
        }
        on_ground > 0
    });
}

/// Returns whether the wheel is on the ground.
fn turn_wheel(
    body: &mut Body,
    mount: Vec3,
    (def, shape): (&VehicleDef, &Shape),
    input: &Input,
    around: Surroundings,
    seconds: f32,
) -> bool {
    let (arm, up) = (body.rotation * mount, body.rotation * Vec3::Y);
    let ground = around.level.ray(body.position + arm, -up, def.wheel.reach, Probe::Body);
    let Some(ground) = ground.filter(|it| it.normal.y > 0.5) else { return false };
    let rising = body.velocity_at(arm).dot(ground.normal);
    let spring = (def.wheel.reach - ground.distance) * SPRING - rising * DAMPER;
    body.push_at(arm, ground.normal * spring.max(0.0) * seconds, shape);

    let [steering, throttle] = input.movement;
    // The wheels turn less at speed, or the slightest touch would spin the vehicle.
    let lock = def.steering.to_radians() / (1.0 + body.velocity.length() / 12.0);
    let angle = if mount.z < 0.0 { steering * lock } else { 0.0 };
    let ahead = (body.rotation * Vec3::new(angle.sin(), 0.0, -angle.cos()))
        .reject_from_normalized(ground.normal)
        .normalize_or_zero();
    let side = ahead.cross(ground.normal);
    let velocity = body.velocity_at(arm);
    let (speed, slip) = (velocity.dot(ahead), velocity.dot(side));

    // Each wheel does a quarter, and pushes at the height of the mount, so a turn does not roll it.
    let share = seconds / 4.0;
    let stop = |speed: f32, most: f32| (-speed / 4.0).clamp(-most * share, most * share);
    let top_speed = def.top_speed * if throttle < 0.0 { REVERSE_SHARE } else { 1.0 };
    let along = if input.buttons.jump || throttle * speed < -1.0 {
        stop(speed, BRAKING)
    } else if throttle == 0.0 {
        stop(speed, if speed.abs() < PARKING_SPEED { BRAKING } else { COASTING })
    } else {
        let headroom = ((top_speed * throttle.abs() - speed.abs()) / 2.0).clamp(-0.3, 1.0);
        throttle.signum() * def.acceleration * headroom * share
    };
    // The rear holds better than the front, so that it runs wide rather than spins.
    let grip = def.grip * if mount.z < 0.0 { 1.0 } else { 1.3 };
    body.push_at(arm, ahead * along + side * stop(slip, grip), shape);
    true
}

fn right(body: &mut Body, seconds: f32) {
    let up = body.rotation * Vec3::Y;
    let axis = if up.y > 0.0 { up.cross(Vec3::Y) } else { body.rotation * Vec3::Z };
    body.spin += (axis * RIGHTING - body.spin * 2.0) * seconds;
    if up.y < 0.5 {
        body.wake();
    }
}

/// Each of two vehicles that meet takes its own share of the knock, in its own step.
fn bump(body: &mut Body, (id, def): (ObjectId, &VehicleDef), shape: &Shape, around: Surroundings) {
    for other in around.obstacles.hulls.iter().filter(|it| it.vehicle != id) {
        let share = other.mass / (other.mass + def.mass);
        for &centre in shape.centres {
            let arm = body.rotation * centre;
            let (away, distance) = (body.position + arm - other.centre).normalize_and_length();
            let depth = shape.radius + other.radius - distance;
            if depth > 0.02 {
                let closing = (other.velocity - body.velocity_at(arm)).dot(away).max(0.0);
                let impulse = closing * 1.3 * share * Body::mass_at(arm, away, shape);
                body.push_at(arm, away * impulse, shape);
                body.position += away * (depth * share).min(0.15);
                body.wake();
            }
        }
    }
}
