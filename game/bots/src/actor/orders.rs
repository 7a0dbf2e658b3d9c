//! What an actor is told to do.

use glam::Vec3;
use redoubt_protocol::UnitId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Orders {
    /// It stands, and does not fight.
    Idle,
    /// It fights from within a circle.
    Guard { at: Vec3, radius: f32 },
    /// It seeks out the other side.
    Hunt,
    /// It fights on the way, and then guards the place.
    Advance(Vec3),
    /// It fights from near a unit, and keeps out of its way.
    Follow(UnitId),
    /// It takes no notice of enemies.
    Walk(Vec3),
}

impl Orders {
    pub(super) fn allow_fighting(self) -> bool {
        !matches!(self, Orders::Idle | Orders::Walk(_))
    }
}

/// The circle that its orders keep it in.
#[derive(Clone, Copy)]
pub(super) struct Leash {
    pub(super) centre: Vec3,
    pub(super) radius: f32,
}

impl Leash {
    pub(super) const NONE: Leash = Leash { centre: Vec3::ZERO, radius: f32::INFINITY };

    pub(super) fn holds(self, place: Vec3) -> bool {
        place.distance(self.centre) <= self.radius
    }

    pub(super) fn widened(self, by: f32) -> Leash {
        Leash { radius: self.radius + by, ..self }
    }
}
