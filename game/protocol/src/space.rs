//! Places, motions and orientations, each at the precision that play needs. Y is up.

use std::f32::consts::{FRAC_PI_2, PI};

use netfmt::Wire;

use crate::{CELLS_PER_METRE, MAX_SPEED, WORLD_EDGE};

/// A point in the map, in steps of 4 mm.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
pub struct Position(#[wire(range = -WORLD_EDGE..=WORLD_EDGE, bits = 18)] pub [f32; 3]);

/// In steps of 3 cm a second, which is 1 mm over a tick.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
pub struct Velocity(#[wire(range = -MAX_SPEED..=MAX_SPEED, bits = 12)] pub [f32; 3]);

/// Angular velocity about each axis, in radians a second.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
pub struct Spin(#[wire(range = -32.0..=32.0, bits = 10)] pub [f32; 3]);

/// A direction to within a degree. The receiver normalises it, and it may be zero.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
pub struct Direction(#[wire(range = -1.0..=1.0, bits = 8)] pub [f32; 3]);

/// A quaternion as x, y, z and w. The receiver normalises it, and refuses one that is zero.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub struct Rotation(#[wire(range = -1.0..=1.0, bits = 11)] pub [f32; 4]);

impl Default for Rotation {
    fn default() -> Self {
        Rotation([0.0, 0.0, 0.0, 1.0])
    }
}

/// Where a player looks, in steps of 4 cm at 100 m. A yaw of zero is along -Z and more turns left;
/// a positive pitch is up.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
pub struct Aim {
    /// The sender wraps it into the range, since a float outside a range is clamped.
    #[wire(range = -PI..=PI, bits = 14)]
    pub yaw: f32,
    #[wire(range = -FRAC_PI_2..=FRAC_PI_2, bits = 13)]
    pub pitch: f32,
}

/// A point on the grid of [`CELLS_PER_METRE`]. Whole numbers let a move be sent with no drift.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell(#[wire(bits = 18)] pub [i32; 3]);

/// Where another unit looks, to within a third of a degree: enough to draw it.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Facing {
    #[wire(bits = 10)]
    pub yaw: i16,
    #[wire(bits = 9)]
    pub pitch: i16,
}

#[netfmt::agreed]
impl Cell {
    pub fn at(point: [f32; 3]) -> Cell {
        Cell(point.map(|it| (it.clamp(-WORLD_EDGE, WORLD_EDGE) * CELLS_PER_METRE).round() as i32))
    }

    pub fn point(self) -> [f32; 3] {
        self.0.map(|it| it as f32 / CELLS_PER_METRE)
    }
}

#[netfmt::agreed]
impl Facing {
    const STEPS_PER_RADIAN: f32 = 510.0 / PI;

    pub fn of(aim: Aim) -> Facing {
        let steps = |angle: f32, most: f32| {
            (angle.clamp(-most, most) * Self::STEPS_PER_RADIAN).round() as i16
        };
        Facing { yaw: steps(aim.yaw, PI), pitch: steps(aim.pitch, FRAC_PI_2) }
    }

    pub fn aim(self) -> Aim {
        let radians = |steps: i16| f32::from(steps) / Self::STEPS_PER_RADIAN;
        Aim { yaw: radians(self.yaw), pitch: radians(self.pitch) }
    }
}
