//! What the legs do in a tick.

use glam::Vec3;
use redoubt_protocol::{Aim, Buttons, Input};
use redoubt_world::space::heading;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gait {
    /// Level, and of length one for a run.
    pub way: Vec3,
    pub jump: bool,
    pub crouch: bool,
}

impl Gait {
    pub(crate) fn along(way: Vec3) -> Gait {
        Gait { way: way.with_y(0.0).normalize_or_zero(), ..Gait::default() }
    }

    /// No faster than this share of a run.
    pub(crate) fn slowed(self, pace: f32) -> Gait {
        Gait { way: self.way.clamp_length_max(pace), ..self }
    }

    /// The input that does it, whichever way the walker looks.
    pub fn input(self, aim: Aim) -> Input {
        let ahead = heading(aim.yaw);
        let movement = [ahead.cross(Vec3::Y), ahead].map(|it| self.way.dot(it).clamp(-1.0, 1.0));
        let buttons = Buttons { jump: self.jump, crouch: self.crouch, ..Buttons::default() };
        Input { movement, aim, buttons }
    }
}
