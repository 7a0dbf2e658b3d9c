//! The room that a walker or a vehicle needs.

use redoubt_content::VehicleDef;
use redoubt_world::Walker;

#[derive(Clone, Copy, Debug)]
pub(super) struct Gauge {
    /// It jumps, drops and takes teleporters.
    pub(super) on_foot: bool,
    /// How far its centre keeps from a wall.
    pub(super) radius: f32,
    pub(super) height: f32,
    /// The least height that it can make itself.
    pub(super) ducked: f32,
    /// The highest step that it goes up.
    pub(super) step: f32,
    /// The least Y in the normal of ground that it can use.
    pub(super) flat_enough: f32,
    /// The widest crack that it goes over without noticing.
    pub(super) crack: f32,
    /// How much wider of a corner it goes where there is room.
    pub(super) berth: f32,
}

impl Gauge {
    pub(super) const WALKER: Gauge = Gauge {
        on_foot: true,
        radius: Walker::RADIUS + 0.02,
        height: Walker::HEIGHT - 0.01,
        ducked: Walker::CROUCHED_HEIGHT - 0.01,
        step: Walker::STEP - 0.01,
        flat_enough: Walker::FLAT_ENOUGH,
        crack: 0.25,
        berth: 0.5,
    };

    pub(super) fn of_vehicle(def: &VehicleDef) -> Gauge {
        /// A vehicle is longer than it is wide, and seldom goes through a gap quite straight.
        const SLACK: f32 = 0.65;
        let reach = def.hull.centres.iter().fold(glam::Vec3::ZERO, |most, it| most.max(it.abs()));
        let height = def.wheel.reach + reach.y + def.hull.radius;
        Gauge {
            on_foot: false,
            radius: (reach.x + def.hull.radius).max(def.wheel.mount.x) + SLACK,
            height,
            ducked: height,
            step: 0.36,
            // 30 degrees.
            flat_enough: 0.865,
            crack: 0.25,
            berth: 2.0,
        }
    }

    /// How far its centre keeps from a thing this high above the ground. It is narrower low down,
    /// or it could not come up to a ramp or a stair.
    pub(super) fn radius_at(&self, height: f32, of_a_slope: bool) -> f32 {
        let (least, flare) = self.underside(of_a_slope);
        (least + (height - self.step) * flare).min(self.radius)
    }

    /// The height at which it has its full radius.
    pub(super) fn waist(&self, of_a_slope: bool) -> f32 {
        let (least, flare) = self.underside(of_a_slope);
        self.step + (self.radius - least) / flare
    }

    /// Its radius at the height of a step, and how much that grows for each metre up.
    fn underside(&self, of_a_slope: bool) -> (f32, f32) {
        match (self.on_foot, of_a_slope) {
            (true, _) => (0.2, 0.9),
            (false, true) => (0.5, 1.7),
            (false, false) => (self.radius, 1.0),
        }
    }
}
