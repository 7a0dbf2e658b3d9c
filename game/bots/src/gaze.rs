//! Where a bot looks. It turns no faster than a hand could, and its aim wanders.

use glam::{Vec2, Vec3};
use redoubt_protocol::Aim;
use redoubt_world::space::{aim_along, direction, wrap};

use crate::awareness::Foe;
use crate::situation::{Situation, either_way};

/// The share of a turn that is made in a tick, so that it slows as it comes on target.
pub(crate) const EASING: f32 = 0.5;
/// Its aim starts this many times as far off as it ends, and settles over this long.
const FIRST_ERROR: f32 = 2.2;
const SETTLING_TICKS: f32 = 30.0;
/// Within the edge of what the protocol carries.
const STEEPEST: f32 = 1.5;

#[derive(Clone, Default)]
pub(crate) struct Gaze {
    /// In shares of the greatest error, to the side and up.
    error: Vec2,
}

impl Gaze {
    /// Where it believes that it has to aim, to shoot along `way`. `steadiness` divides its error.
    pub(crate) fn waver(
        &mut self,
        now: &Situation,
        foe: &Foe,
        way: Vec3,
        steadiness: Vec2,
        rng: &mut fastrand::Rng,
    ) -> Aim {
        if now.every(9) {
            self.error = Vec2::new(either_way(rng), either_way(rng) * 0.6);
        }
        let settled = ((now.tick - foe.engaged_at) as f32 / SETTLING_TICKS).min(1.0);
        let most =
            now.talent.aim_error.to_radians() * (FIRST_ERROR + (1.0 - FIRST_ERROR) * settled);
        let (aim, error) = (aim_along(way), self.error * most / steadiness);
        Aim { yaw: aim.yaw + error.x, pitch: aim.pitch + error.y }
    }
}

/// This tick's aim, on the way to another.
pub(crate) fn turn(now: &Situation, to: Aim) -> Aim {
    let from = now.pawn.aim;
    let whole = Vec2::new(wrap(to.yaw - from.yaw), to.pitch - from.pitch);
    let turn = (whole * EASING).clamp_length_max(now.talent.turn.to_radians());
    Aim { yaw: wrap(from.yaw + turn.x), pitch: (from.pitch + turn.y).clamp(-STEEPEST, STEEPEST) }
}

/// The angle between two aims.
pub(crate) fn between(a: Aim, b: Aim) -> f32 {
    direction(a).distance(direction(b))
}
