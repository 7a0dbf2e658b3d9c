//! Directions and angles. Y is up, and a yaw of zero faces -Z.

use std::f32::consts::{PI, TAU};

use glam::Vec3;
use redoubt_protocol::Aim;

/// In metres a second, each second. Nearly twice the Earth's, so that a jump is soon over.
#[netfmt::agreed]
pub const GRAVITY: f32 = 18.0;

#[netfmt::agreed]
pub fn direction(aim: Aim) -> Vec3 {
    (heading(aim.yaw) * aim.pitch.cos()).with_y(aim.pitch.sin())
}

/// The level direction of a yaw.
#[netfmt::agreed]
pub fn heading(yaw: f32) -> Vec3 {
    Vec3::new(-yaw.sin(), 0.0, -yaw.cos())
}

pub fn aim_along(way: Vec3) -> Aim {
    Aim { yaw: (-way.x).atan2(-way.z), pitch: way.y.atan2(way.with_y(0.0).length()) }
}

/// The same angle, from -π to π.
pub fn wrap(angle: f32) -> f32 {
    (angle + PI).rem_euclid(TAU) - PI
}

/// The aim that is `share` of the short way from one to the other.
pub fn turn_towards(from: Aim, to: Aim, share: f32) -> Aim {
    Aim {
        yaw: wrap(from.yaw + wrap(to.yaw - from.yaw) * share),
        pitch: from.pitch + (to.pitch - from.pitch) * share,
    }
}
