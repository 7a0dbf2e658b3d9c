//! How a sound's place changes what the listener hears of it.

use std::f32::consts::FRAC_PI_4;

use glam::Vec3;
use redoubt_world::space::heading;

use crate::Hearing;

/// Nearer than this many metres, a sound grows no louder and moves to the middle.
const CLOSE: f32 = 1.0;
/// A sound has faded to nothing at this many times its reach.
const HORIZON: f32 = 20.0;
/// The far ear is 14 dB down at most, since a silent one is tiring on headphones.
const WIDEST_PAN: f32 = 0.75;
const BRIGHTEST_HZ: f32 = 20_000.0;
/// The air halves the cutoff over this many metres.
const AIR: f32 = 22.0;
/// What is left of the gain and of the cutoff straight behind, and through a wall.
const BEHIND: (f32, f32) = (0.8, 0.3);
const WALL: (f32, f32) = (0.45, 0.07);
const DULLEST_HZ: f32 = 450.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ear {
    pub(crate) position: Vec3,
    pub(crate) yaw: f32,
    /// From 0 in the open to 1 in a room.
    pub(crate) indoors: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Place {
    Interface,
    /// Like the interface, but its note carries its volume.
    Music,
    /// It moves with the listener. The side is from -1 on the left to 1.
    Head {
        side: f32,
    },
    /// The cover is from 0 in plain sight to 1 behind a wall.
    World {
        point: Vec3,
        cover: f32,
    },
}

impl Place {
    pub(crate) const OWN: Place = Place::Head { side: 0.0 };

    pub(crate) fn at(point: Vec3) -> Place {
        Place::World { point, cover: 0.0 }
    }
}

/// A sound as it arrives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Arrival {
    pub(crate) gain: f32,
    pub(crate) side: f32,
    pub(crate) cutoff: f32,
    /// The gain of what goes to the room's echo.
    pub(crate) echo: f32,
}

impl Arrival {
    /// The left and right gains, whose power is the same from any side.
    pub(crate) fn pan(&self) -> [f32; 2] {
        let (right, left) = ((1.0 + self.side * WIDEST_PAN) * FRAC_PI_4).sin_cos();
        [left * self.gain, right * self.gain]
    }
}

impl Ear {
    /// None if the listener is nowhere. One NaN would stay in the mixer's filters for good.
    pub(crate) fn of(hearing: &Hearing) -> Option<Ear> {
        let (position, yaw) = (hearing.eye, hearing.aim.yaw);
        let is_somewhere = position.length().is_finite() && yaw.is_finite();
        is_somewhere.then_some(Ear { position, yaw, indoors: 0.0 })
    }

    pub(crate) fn right(&self) -> Vec3 {
        heading(self.yaw).cross(Vec3::Y)
    }

    /// Of length one, or less for a point that is close.
    pub(crate) fn way_to(&self, point: Vec3) -> Vec3 {
        (point - self.position) / point.distance(self.position).max(CLOSE)
    }

    pub(crate) fn hear(&self, place: Place, reach: f32) -> Arrival {
        let plain = Arrival { gain: 1.0, side: 0.0, cutoff: BRIGHTEST_HZ, echo: 0.0 };
        let (point, cover) = match place {
            Place::Interface | Place::Music => return plain,
            Place::Head { side } => return Arrival { side, echo: 0.6, ..plain },
            Place::World { point, cover } => (point, cover),
        };
        let way = self.way_to(point);
        let distance = (point.distance(self.position) - CLOSE).max(0.0);
        let behind = (-way.dot(heading(self.yaw))).max(0.0);
        let spread = reach / (reach + distance);
        let left = (1.0 - (distance / (reach * HORIZON)).powi(2)).max(0.0);
        let gain = spread * left * BEHIND.0.powf(behind) * WALL.0.powf(cover);
        let clarity = AIR / (AIR + distance) * BEHIND.1.powf(behind) * WALL.1.powf(cover);
        Arrival {
            gain,
            side: way.dot(self.right()),
            cutoff: (BRIGHTEST_HZ * clarity).max(DULLEST_HZ),
            // The echo falls off more slowly than the sound, which is how a distance is heard.
            echo: 0.6 * gain / spread.powf(0.4),
        }
    }
}
