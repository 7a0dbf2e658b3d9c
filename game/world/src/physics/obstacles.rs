//! The moving things that are in the way: other units, and vehicles.
//!
//! A client sees these in the past, so its prediction may be a little off near them.

use glam::Vec3;
use redoubt_content::catalog;
use redoubt_protocol::{ObjectId, UnitId};

use super::level::Level;
use crate::{Scene, hull_balls};

#[derive(Clone, Debug, Default)]
pub struct Obstacles {
    /// The feet of each unit that is on foot.
    pub(crate) units: Vec<(UnitId, Vec3)>,
    pub(crate) hulls: Vec<HullBall>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct HullBall {
    pub(crate) vehicle: ObjectId,
    pub(crate) centre: Vec3,
    pub(crate) radius: f32,
    pub(crate) velocity: Vec3,
    pub(crate) mass: f32,
}

/// All that one unit's step depends on, beside its own state and input.
#[derive(Clone, Copy, Debug)]
pub struct Surroundings<'a> {
    pub level: &'a Level,
    pub obstacles: &'a Obstacles,
    /// The unit that moves, which is not in its own way.
    pub unit: Option<UnitId>,
}

impl Obstacles {
    #[netfmt::agreed]
    pub fn of(scene: &Scene) -> Obstacles {
        let on_foot = scene.units.iter().filter(|it| it.flags.alive && it.seat.is_none());
        let mut hulls = Vec::new();
        for (vehicle, kind) in scene.vehicles() {
            let def = catalog().vehicle(kind);
            hulls.extend(hull_balls(kind, vehicle.body).map(|(centre, radius)| HullBall {
                vehicle: vehicle.id,
                centre,
                radius,
                velocity: vehicle.body.velocity,
                mass: def.mass,
            }));
        }
        Obstacles { units: on_foot.map(|it| (it.id, it.position)).collect(), hulls }
    }

    /// Whether something but `unit` is near enough to these feet that a client may have it touching.
    pub(crate) fn crowd(&self, unit: UnitId, feet: Vec3) -> bool {
        const UNIT_REACH: f32 = 3.0;
        const HULL_REACH: f32 = 7.0;
        let near = |point: Vec3, reach: f32| point.distance_squared(feet) < reach * reach;
        self.units.iter().any(|&(other, at)| other != unit && near(at, UNIT_REACH))
            || self.hulls.iter().any(|ball| near(ball.centre, HULL_REACH))
    }
}
